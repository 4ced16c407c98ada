//! A block of rows as a grid of squares, without its labels and its border.

use std::ops::RangeInclusive;

use super::is_ruler;
use super::rows::{Cell, PlacedCell, Row};
use crate::answers::Puzzle;
use crate::puzzles::{Size, Square};

#[derive(Clone, Debug)]
pub struct Grid {
    /// The indices of the lines that it was read from.
    pub lines: RangeInclusive<usize>,
    pub rows: usize,
    pub columns: usize,
    /// The squares in reading order. Those that were left blank may be missing.
    pub cells: Vec<(Square, Cell)>,
    /// The first row that is shorter or longer than most, and its width, if the cells do not line up either.
    pub uneven_row: Option<(usize, usize)>,
    pub has_prose: bool,
}

impl Grid {
    /// `rows` is not empty.
    pub(super) fn of_rows(mut rows: Vec<Row>, puzzle: Puzzle) -> Self {
        let lines = rows[0].line..=rows[rows.len() - 1].line;
        strip_border(&mut rows);
        strip_guard_cells(&mut rows);
        strip_labels(&mut rows);
        let columns = super::tally(rows.iter().map(Row::width))[0].1;
        let uneven_row = rows.iter().map(Row::width).enumerate().find(|&(_, width)| width != columns);
        let has_prose = rows.iter().any(Row::has_prose);
        let cells = place(&rows, |index, _| index);
        let counted = Self { lines, rows: rows.len(), columns, cells, uneven_row, has_prose };
        let may_have_blanks = uneven_row.is_some() || puzzle == Puzzle::Queens && rows.len() != columns;
        let aligned = may_have_blanks.then(|| counted.aligned(&rows, puzzle)).flatten();
        aligned.unwrap_or(counted)
    }

    /// The grid in which each cell has the column that it stands in on the screen, for boards whose empty squares are blank.
    fn aligned(&self, rows: &[Row], puzzle: Puzzle) -> Option<Self> {
        let edges: [fn(&PlacedCell) -> usize; 2] = [|cell| cell.end, |cell| cell.start];
        edges.into_iter().find_map(|edge| {
            let positions = || rows.iter().flat_map(|row| &row.cells).map(edge);
            let (left, right) = (positions().min()?, positions().max()?);
            let pitch = positions().fold(0, |pitch, position| greatest_common_divisor(pitch, position - left)).max(1);
            let columns = (right - left) / pitch + 1;
            let is_board = match puzzle {
                Puzzle::Knight => pitch > 1,
                Puzzle::Queens => {
                    columns.abs_diff(rows.len()) <= usize::from(self.uneven_row.is_some() || self.columns == 1)
                }
            };
            let cells = || place(rows, |_, cell| (edge(cell) - left) / pitch);
            is_board.then(|| Self { columns, cells: cells(), uneven_row: None, lines: self.lines.clone(), ..*self })
        })
    }

    pub fn size(&self) -> Option<Size> {
        Size::new(self.rows as u64, self.columns as u64).ok()
    }

    pub fn numbers(&self) -> impl Iterator<Item = (Square, i64)> {
        self.cells.iter().filter_map(|&(square, cell)| Some((square, cell.number()?)))
    }

    /// The boards of `height` rows that it holds, if they were printed with nothing between them.
    pub fn unstacked(self, height: usize) -> Vec<Self> {
        if self.uneven_row.is_some() || self.rows <= height || !self.rows.is_multiple_of(height) {
            return vec![self];
        }
        self.regrouped(height, self.columns)
    }

    /// Its cells in reading order, dealt into boards of another shape. Neither side may be 0.
    pub fn regrouped(&self, rows: usize, columns: usize) -> Vec<Self> {
        let board = |cells: &[(Square, Cell)]| {
            let square = |index: usize| Square::new((index / columns) as u32, (index % columns) as u32);
            let cells = cells.iter().enumerate().map(|(index, &(_, cell))| (square(index), cell)).collect();
            Self { rows, columns, cells, lines: self.lines.clone(), ..*self }
        };
        self.cells.chunks(rows * columns).map(board).collect()
    }
}

fn place(rows: &[Row], column: impl Fn(usize, &PlacedCell) -> usize) -> Vec<(Square, Cell)> {
    let mut cells = Vec::new();
    for (number, row) in (0..).zip(rows) {
        let placed = row.cells.iter().enumerate();
        cells.extend(placed.map(|(index, at)| (Square::new(number, column(index, at) as u32), at.cell)));
    }
    cells
}

fn greatest_common_divisor(mut one: usize, mut other: usize) -> usize {
    while other != 0 {
        (one, other) = (other, one % other);
    }
    one
}

/// Takes off the numbers or letters that name the rows, on either side.
fn strip_labels(rows: &mut [Row]) {
    let has_labels = |rows: &[Row], label: fn(&Row) -> Option<&PlacedCell>| {
        let ordinals: Option<Vec<_>> = rows.iter().map(|row| label(row)?.cell.ordinal()).collect();
        rows.len() >= 3 && ordinals.is_some_and(|ordinals| is_ruler(&ordinals))
    };
    if has_labels(rows, |row| row.cells.first()) {
        rows.iter_mut().for_each(|row| drop(row.cells.drain(..1)));
    }
    if has_labels(rows, |row| row.cells.last()) {
        rows.iter_mut().for_each(|row| row.cells.truncate(row.width() - 1));
    }
}

/// Takes off a border of one sign, such as `#`, that occurs nowhere inside it.
fn strip_border(rows: &mut Vec<Row>) {
    let Some(sign) = rows[0].cells.first().map(|first| first.cell).filter(|first| first.number().is_none()) else {
        return;
    };
    let is_edge = |row: &Row| row.only_sign() == Some(sign);
    let is_enclosed = |row: &Row| match &row.cells[..] {
        [left, inner @ .., right] => left.cell == sign && right.cell == sign && inner.iter().all(|at| at.cell != sign),
        _ => false,
    };
    if rows.iter().filter(|row| is_enclosed(row)).count() >= 3
        && rows.iter().all(|row| is_edge(row) || is_enclosed(row))
    {
        rows.retain(is_enclosed);
        rows.iter_mut().for_each(|row| row.cells.retain(|at| at.cell != sign));
    }
}

/// Takes off a border of one number that is two cells wide, by which a program keeps its knight on the board.
fn strip_guard_cells(rows: &mut Vec<Row>) {
    let (height, width, guard) = (rows.len(), rows[0].width(), rows[0].values().next());
    let is_inside = |row: usize, column: usize| (2..height - 2).contains(&row) && (2..width - 2).contains(&column);
    let is_guarded = |(index, row): (usize, &Row)| {
        row.width() == width && row.values().enumerate().all(|(at, cell)| (Some(cell) == guard) != is_inside(index, at))
    };
    let is_unvisited = guard.and_then(Cell::number).is_none_or(|number| number == 0);
    if height.min(width) > 6 && !is_unvisited && rows.iter().enumerate().all(is_guarded) {
        *rows = rows.drain(2..height - 2).collect();
        rows.iter_mut().for_each(|row| row.cells = row.cells[2..width - 2].to_vec());
    }
}
