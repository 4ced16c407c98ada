//! The floor as a picture: tiles and text on a grid, with real boards where puzzles were drawn.

use super::Detail;
use super::board::BoardLayout;
use crate::drawing::{BOARD_SQUARE, Cell, Color, Floor, Mark, Point, Shape, TextRun, cell_corner, place};
use crate::geometry::{Bounds, point};
use crate::interrupt::{Interrupt, Interruptible};
use crate::render::graphics::font;
use crate::render::graphics::scene::ShapeSink;
use crate::render::subject::{BoardCells, boards};

const CELL: f64 = BOARD_SQUARE;
/// Smaller cells, in pixels, get no grid and no text.
const SMALLEST_DETAILED_CELL: f64 = 8.0;
const TILE_GAP: f64 = 3.0;
/// A label of more columns than this would have to shrink too far to fit its cell.
pub(in crate::render) const LONGEST_IN_CELL: usize = 4;
const SMALLEST_CAPTION_PIXELS: f64 = 14.0;
const SLATE: Color = Color::rgb(38, 50, 72);

pub(super) fn bounds(floor: &Floor) -> Bounds {
    let min = cell_corner(Point::default());
    let (width, height) = (floor.columns() as f64 * CELL, floor.rows() as f64 * CELL);
    let max = point(min.x + width, min.y + height);
    Bounds { min, max }
}

fn middle((row, column): (usize, usize)) -> Point {
    point(column as f64 * CELL, row as f64 * CELL)
}

pub(super) fn paint(
    floor: &Floor,
    marks: &[Mark],
    background: Color,
    detail: Detail,
    interrupt: &Interrupt,
    paint: &mut impl ShapeSink,
) -> Interruptible {
    paint_grid(floor, background, detail, paint)?;
    for (board, position) in boards(marks, interrupt)? {
        BoardLayout::new(board, cell_corner(place(true, position)), detail, interrupt).paint_unframed(paint)?;
    }
    let covered = BoardCells::of(floor, marks, interrupt)?;
    let mut cells = floor.marked_cells().peekable();
    while let Some((row, first, cell)) = cells.next() {
        let mut last = first;
        if covered.contains(row, first) {
            interrupt.work(2)?;
        } else if let (Cell::Label(text, _), true) = (cell, floor.has_caption(row, first, LONGEST_IN_CELL)) {
            let text = caption(floor, (row, first), text, ink(cell, background), detail, interrupt)?;
            // The grid is blanked behind the caption, or it would strike that through.
            let (y, reach) = (middle((row, first)).y, CELL / 2.0 - 1.5 / detail.scale);
            let end = text.anchor.x + font::width(text.text) * text.size;
            if is_detailed(detail) && detail.backdrop {
                paint(Shape::rectangle(point(text.anchor.x, y - reach), point(end, y + reach), background))?;
            }
            paint(Shape::Text(text))?;
        } else if is_detailed(detail) {
            paint_cell((row, first), cell, background, detail, interrupt, paint)?;
        } else {
            while !covered.contains(row, last + 1) && cells.next_if_eq(&(row, last + 1, cell)).is_some() {
                interrupt.work(2)?;
                last += 1;
            }
            paint(tiles((row, first), (row, last), 0.0, ink(cell, background)))?;
        }
    }
    Ok(())
}

/// A label that runs on over the blank cells to its right. If those are too few, it takes some on its left too.
fn caption<'a>(
    floor: &Floor,
    (row, column): (usize, usize),
    text: &'a str,
    color: Color,
    detail: Detail,
    interrupt: &Interrupt,
) -> Interruptible<TextRun<'a>> {
    let is_marked = |&other: &usize| floor.is_marked(row, other);
    let end = (column + 1..floor.columns()).find(is_marked).unwrap_or(floor.columns());
    // Another caption may have spread over the cells on the left.
    let first = match (0..column).rfind(is_marked) {
        Some(other) if floor.has_caption(row, other, LONGEST_IN_CELL) => column,
        other => other.map_or(0, |other| other + 1),
    };
    interrupt.work(end - first)?;
    let edge = |column: usize| (column as f64 - 0.5) * CELL;
    let (width, room) = (font::measure(text, interrupt)?, edge(end) - edge(first) - 2.0 * TILE_GAP);
    let size = (0.55 * CELL).max(SMALLEST_CAPTION_PIXELS / detail.scale).min(room / width);
    let left = (edge(column) + TILE_GAP).min(edge(end) - TILE_GAP - width * size);
    let upright = TextRun::around(point(left, middle((row, column)).y), text, size, color);
    Ok(TextRun { is_centred: false, ..upright })
}

fn is_detailed(detail: Detail) -> bool {
    CELL * detail.scale >= SMALLEST_DETAILED_CELL
}

pub(super) fn paint_grid(
    floor: &Floor,
    background: Color,
    detail: Detail,
    paint: &mut impl ShapeSink,
) -> Interruptible {
    if !detail.backdrop {
        return Ok(());
    }
    let Bounds { min, max } = bounds(floor);
    let color = background.mix(background.contrasting(), 30);
    let pixel = 1.0 / detail.scale;
    // Without room for the grid, only its outermost lines are drawn.
    let lines = |count: usize, start: f64| {
        let stride = if is_detailed(detail) { 1 } else { count.max(1) };
        let indices = (0..=count).step_by(stride);
        indices.map(move |index| start + index as f64 * CELL)
    };
    for y in lines(floor.rows(), min.y) {
        let end = point(max.x + pixel, y + pixel);
        paint(Shape::rectangle(point(min.x, y), end, color))?;
    }
    for x in lines(floor.columns(), min.x) {
        let end = point(x + pixel, max.y);
        paint(Shape::rectangle(point(x, min.y), end, color))?;
    }
    Ok(())
}

/// Paints a cell over what it held before.
pub(super) fn repaint_cell(
    place: (usize, usize),
    cell: &Cell,
    background: Color,
    detail: Detail,
    interrupt: &Interrupt,
    paint: &mut impl ShapeSink,
) -> Interruptible {
    if is_detailed(detail) {
        paint(tiles(place, place, TILE_GAP, background))?;
        paint_cell(place, cell, background, detail, interrupt, paint)
    } else {
        paint(tiles(place, place, 0.0, ink(cell, background)))
    }
}

fn paint_cell(
    place: (usize, usize),
    cell: &Cell,
    background: Color,
    detail: Detail,
    interrupt: &Interrupt,
    paint: &mut impl ShapeSink,
) -> Interruptible {
    let color = ink(cell, background);
    let text = match cell {
        Cell::Blank => return Ok(()),
        Cell::Glyph('*', _) => {
            let gap = if detail.backdrop { TILE_GAP } else { 0.0 };
            return paint(tiles(place, place, gap, color));
        }
        Cell::Glyph(glyph, _) => &glyph.to_string(),
        Cell::Number(number) => &number.to_string(),
        Cell::Label(text, _) | Cell::Caption(text) => &**text,
    };
    let size = (0.8 * CELL / font::measure(text, interrupt)?).min(0.6 * CELL);
    paint(Shape::Text(TextRun::around(middle(place), text, size, color)))
}

fn ink(cell: &Cell, background: Color) -> Color {
    match (cell, cell.color()) {
        (Cell::Blank, _) => background,
        (_, Some(color)) => color,
        _ if background == Color::WHITE => SLATE,
        _ => background.contrasting(),
    }
}

fn tiles(first: (usize, usize), last: (usize, usize), gap: f64, color: Color) -> Shape<'static> {
    let (first, last, reach) = (middle(first), middle(last), CELL / 2.0 - gap);
    let min = point(first.x - reach, first.y - reach);
    Shape::rectangle(min, point(last.x + reach, last.y + reach), color)
}
