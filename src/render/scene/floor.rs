//! The floor as a picture: tiles and text on a grid, with real boards where puzzles were drawn.

use super::board::Layout;
use super::{Detail, Plotter};
use crate::drawing::{BOARD_SQUARE, Board, Cell, Color, Floor, Mark, Pieces, Point};
use crate::interrupt::{ITEM, Interrupt, Interruptible};
use crate::render::font;
use crate::render::shape::{Paint, Shape, Text, point};
use crate::render::view::Bounds;

const CELL: f64 = BOARD_SQUARE;
/// Smaller cells, in pixels, get no grid and no text.
const SMALLEST_DETAILED_CELL: f64 = 8.0;
const TILE_GAP: f64 = 3.0;
/// A label of more columns than this would have to shrink too far to fit its cell.
pub(in crate::render) const LONGEST_IN_CELL: usize = 4;
const SMALLEST_CAPTION_PIXELS: f64 = 14.0;
const SLATE: Color = Color::rgb(38, 50, 72);

pub(super) fn bounds(floor: &Floor) -> Bounds {
    let min = corner(Point::default());
    let (width, height) = (floor.columns() as f64 * CELL, floor.rows() as f64 * CELL);
    let max = point(min.x + width, min.y + height);
    Bounds { min, max }
}

fn middle((row, column): (usize, usize)) -> Point {
    point(column as f64 * CELL, row as f64 * CELL)
}

/// The top left corner of the cell that holds a point.
pub(super) fn corner(inside: Point) -> Point {
    let edge = |at: f64| ((at / CELL).round() - 0.5) * CELL;
    point(edge(inside.x), edge(inside.y))
}

/// Each board with the position of its top left cell.
fn boards<'a>(marks: &'a [Mark], interrupt: &Interrupt) -> Interruptible<Vec<(&'a Board, Point)>> {
    let (mut boards, mut position) = (Vec::new(), Point::default());
    for mark in marks {
        interrupt.work(1)?;
        match mark {
            Mark::Jump(to) => position = *to,
            Mark::Board(board) => boards.push((&**board, position)),
            _ => {}
        }
    }
    Ok(boards)
}

/// Which cells a board was the last to draw on.
struct Covered {
    columns: usize,
    /// In reading order. Empty if there is no board.
    cells: Vec<bool>,
}

impl Covered {
    fn of(floor: &Floor, marks: &[Mark], interrupt: &Interrupt) -> Interruptible<Self> {
        let (rows, columns) = (floor.rows(), floor.columns());
        let (mut cells, mut position, mut corners) = (Vec::new(), Point::default(), Vec::new());
        for mark in marks {
            interrupt.work(1)?;
            match mark {
                Mark::Jump(to) => position = *to,
                Mark::Board(board) => {
                    if let Pieces::Scripted { corner, .. } = board.pieces {
                        corners.push((corner, board));
                    }
                    if cells.is_empty() {
                        cells = vec![false; rows * columns];
                    }
                    let span = |start: f64, length: u32, most: usize| {
                        let end = start.round() + f64::from(length);
                        (start.round() as usize).min(most)..(end as usize).min(most)
                    };
                    for row in span(position.y, board.rows, rows) {
                        interrupt.work(ITEM)?;
                        cells[row * columns..][span(position.x, board.columns, columns)].fill(true);
                    }
                }
                Mark::BoardChange(edit) => {
                    let (corner, board) = corners[edit.board];
                    let square = board.place_of(&edit.change);
                    // The last row has none below it for a caption.
                    if let Some(cell) =
                        cells.get_mut((corner.0 + square.0) as usize * columns + (corner.1 + square.1) as usize)
                    {
                        *cell = true;
                    }
                }
                Mark::Cell { row, column, .. } if !cells.is_empty() => {
                    cells[usize::from(*row) * columns + usize::from(*column)] = false;
                }
                _ => {}
            }
        }
        Ok(Self { columns, cells })
    }

    fn contains(&self, row: usize, column: usize) -> bool {
        self.cells.get(row * self.columns + column) == Some(&true)
    }
}

/// The floor's only board, if nothing else is on it.
pub(super) fn lone_board<'a>(
    floor: &Floor,
    marks: &'a [Mark],
    interrupt: &Interrupt,
) -> Interruptible<Option<&'a Board>> {
    let [(board, _)] = boards(marks, interrupt)?[..] else {
        return Ok(None);
    };
    let covered = Covered::of(floor, marks, interrupt)?;
    for (row, column, _) in floor.marked_cells() {
        interrupt.work(2)?;
        if !covered.contains(row, column) {
            return Ok(None);
        }
    }
    Ok(Some(board))
}

pub(super) fn paint(
    floor: &Floor,
    marks: &[Mark],
    background: Color,
    detail: Detail,
    interrupt: &Interrupt,
    paint: &mut impl Paint,
) -> Interruptible {
    paint_grid(floor, background, detail, paint)?;
    for (board, position) in boards(marks, interrupt)? {
        Layout::new(board, corner(Plotter::place(true, position)), detail, interrupt).paint_unframed(paint)?;
    }
    let covered = Covered::of(floor, marks, interrupt)?;
    let mut cells = floor.marked_cells().peekable();
    while let Some((row, first, cell)) = cells.next() {
        let mut last = first;
        if covered.contains(row, first) {
            interrupt.work(2)?;
        } else if let (Cell::Label(text, _), true) = (cell, floor.has_caption(row, first, LONGEST_IN_CELL)) {
            let text = caption(floor, (row, first), text, ink(cell, background), detail, interrupt)?;
            // The grid would strike it through.
            let (y, reach) = (middle((row, first)).y, CELL / 2.0 - 1.5 / detail.scale);
            let end = text.anchor.x + font::width(text.text) * text.size;
            if is_detailed(detail) && detail.backdrop {
                paint(Shape::Rectangle(point(text.anchor.x, y - reach), point(end, y + reach), background))?;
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
) -> Interruptible<Text<'a>> {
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
    let centred = Text::around(point(left, middle((row, column)).y), text, size, color);
    Ok(Text { centred: false, ..centred })
}

fn is_detailed(detail: Detail) -> bool {
    CELL * detail.scale >= SMALLEST_DETAILED_CELL
}

pub(super) fn paint_grid(floor: &Floor, background: Color, detail: Detail, paint: &mut impl Paint) -> Interruptible {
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
        paint(Shape::Rectangle(point(min.x, y), end, color))?;
    }
    for x in lines(floor.columns(), min.x) {
        let end = point(x + pixel, max.y);
        paint(Shape::Rectangle(point(x, min.y), end, color))?;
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
    paint: &mut impl Paint,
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
    paint: &mut impl Paint,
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
    paint(Shape::Text(Text::around(middle(place), text, size, color)))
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
    Shape::Rectangle(min, point(last.x + reach, last.y + reach), color)
}
