//! The floor as text: plain for pipes, or framed with square cells.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::terminal::{BOTTOM, Line, Style, TOP, TURTLE_INK, Tint, arrow, printable};
use crate::drawing::{Cell, Drawing, Floor};

/// A longer label pushes its own row aside instead of widening every cell.
const WIDEST_CELL: usize = 40;

/// How wide the cells must be to line up.
struct Layout {
    width: usize,
    /// Whether a space stands between cells, as numbers and labels need.
    spaced: bool,
}

impl Layout {
    fn of(floor: &Floor) -> Self {
        let (mut width, mut spaced) = (1, false);
        for (_, _, cell) in floor.marked_cells() {
            spaced |= matches!(cell, Cell::Number(_) | Cell::Label(..));
            width = width.max(contents(cell).width().min(WIDEST_CELL));
        }
        Self { width, spaced }
    }

    /// Two columns make a square.
    fn framed_width(&self) -> usize {
        (self.width + usize::from(self.spaced)).max(2)
    }
}

fn contents(cell: &Cell) -> Cow<'_, str> {
    match cell {
        Cell::Blank => " ".into(),
        Cell::Glyph('*', _) => "*".into(),
        Cell::Glyph(glyph, _) if glyph.is_control() => " ".into(),
        Cell::Glyph(glyph, _) => glyph.to_string().into(),
        Cell::Number(number) => number.to_string().into(),
        Cell::Label(text, _) => printable(text),
    }
}

impl fmt::Display for Floor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Layout { width, spaced } = Layout::of(self);
        let mut line = String::new();
        for row in 0..self.rows() {
            line.clear();
            for column in 0..self.columns() {
                let text = contents(self.cell(row, column));
                let gap = width.saturating_sub(text.width()) + usize::from(spaced && column > 0);
                line.extend(std::iter::repeat_n(' ', gap));
                line.push_str(&text);
            }
            writeln!(f, "{line}")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Floor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Floor {}x{}", self.rows(), self.columns())?;
        let text = self.to_string();
        text.lines().try_for_each(|line| writeln!(f, "|{line}|"))
    }
}

/// The columns and rows that the framed floor takes.
pub(super) fn framed_size(floor: &Floor) -> (usize, usize) {
    let columns = floor.columns() * Layout::of(floor).framed_width();
    (columns + 2, floor.rows() + 2)
}

pub(super) fn write_framed(drawing: &Drawing, floor: &Floor, style: Style, out: &mut impl Write) -> io::Result<()> {
    let layout = Layout::of(floor);
    let width = layout.framed_width();
    let tint = |ink| Tint::new(ink, drawing.background);
    let mut line = Line::new(style);
    line.rule(TOP, width * floor.columns()).finish(out)?;
    for row in 0..floor.rows() {
        let turtles = drawing.turtles.iter();
        let turtles: Vec<_> = turtles.filter(|turtle| turtle.position.y.round() == row as f64).collect();
        line.wall();
        for column in 0..floor.columns() {
            let cell = floor.cell(row, column);
            let (text, ink) = match cell {
                Cell::Blank => ("·".into(), Tint::FAINT.ink),
                Cell::Glyph('*', ink) => ("█".repeat(width).into(), *ink),
                _ => (contents(cell), cell.color()),
            };
            let turtle = (turtles.iter()).find(|t| t.position.x.round() == column as f64);
            // The turtle shares its cell, but never hides what is written there.
            let (text, turtle) = match (cell, turtle) {
                (Cell::Glyph('*', _), Some(_)) => ("█".repeat(width - 1).into(), turtle),
                (Cell::Blank, Some(_)) => ("".into(), turtle),
                _ if text.width() >= width => (text, None),
                _ => (text, turtle),
            };
            if let Some(turtle) = turtle {
                line.tint(tint(Some(TURTLE_INK))).push(arrow(turtle.heading));
            }
            let gap = width.saturating_sub(text.width() + usize::from(turtle.is_some()));
            line.tint(tint(ink));
            if layout.spaced {
                line.repeat(' ', gap).push(&text);
            } else {
                line.push(&text).repeat(' ', gap);
            }
        }
        line.wall().finish(out)?;
    }
    line.rule(BOTTOM, width * floor.columns()).finish(out)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn floor_with(cells: [(usize, usize, Cell); 2]) -> String {
        let mut floor = Floor::new(2, 3);
        for (row, column, cell) in cells {
            floor.set(row, column, cell);
        }
        floor.to_string()
    }

    const STAR: Cell = Cell::Glyph('*', None);

    #[test]
    fn a_plain_floor_has_one_character_a_cell() {
        assert_eq!(floor_with([(0, 0, STAR), (1, 1, STAR)]), "*  \n * \n");
    }

    #[test]
    fn numbers_widen_every_cell() {
        let text = floor_with([(0, 0, STAR), (1, 2, Cell::Number(12))]);
        assert_eq!(text, " *      \n      12\n");
    }

    #[test]
    fn wide_glyphs_stay_aligned() {
        let text = floor_with([(0, 1, Cell::Glyph('龟', None)), (1, 2, STAR)]);
        assert_eq!(text, "  龟  \n     *\n");
    }
}
