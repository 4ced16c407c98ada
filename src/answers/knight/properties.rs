//! Describes a valid tour: whether it is closed, its symmetry, and whether it is magic.

use super::Route;
use crate::answers::judgement::size_name;
use crate::message::{AnswerMessage, Message};
use crate::puzzles::Square;

pub(super) fn describe(route: &Route, is_closed: bool) -> Message {
    let size = size_name(route.size);
    let mut tour =
        Message::from(if is_closed { AnswerMessage::ClosedTour { size } } else { AnswerMessage::OpenTour { size } });
    if route.length == 1 {
        return tour;
    }
    let table = MoveTable::new(route, is_closed);
    if let Some(symmetry) = table.symmetry() {
        tour = AnswerMessage::SymmetricTour { tour, symmetry }.into();
    }
    match table.magic() {
        Some(magic) => AnswerMessage::MagicTour { tour, magic }.into(),
        None => tour,
    }
}

/// The number of each square's move from 1, in reading order. A hole has 0.
struct MoveTable<'a> {
    path: &'a [Square],
    numbers: Vec<usize>,
    rows: u32,
    columns: u32,
    is_closed: bool,
}

impl<'a> MoveTable<'a> {
    fn new(route: &'a Route, is_closed: bool) -> Self {
        let (path, rows, columns) = (&route.squares[..route.length], route.size.rows(), route.size.columns());
        let mut numbers = vec![0; route.size.area()];
        for (number, square) in (1..).zip(path) {
            numbers[(square.row * columns + square.column) as usize] = number;
        }
        Self { path, numbers, rows, columns, is_closed }
    }

    fn at(&self, (row, column): (u32, u32)) -> usize {
        self.numbers[(row * self.columns + column) as usize]
    }

    /// Whether the image of every move is a move of the tour too.
    fn is_kept_by(&self, image: &dyn Fn(u32, u32) -> (u32, u32)) -> bool {
        let is_move = |from: Square, to: Square| {
            let (from, to) = (self.at(image(from.row, from.column)), self.at(image(to.row, to.column)));
            from.min(to) > 0 && (from.abs_diff(to) == 1 || self.is_closed && from.abs_diff(to) == self.path.len() - 1)
        };
        self.path.array_windows().all(|&[from, to]| is_move(from, to))
    }

    fn symmetry(&self) -> Option<&'static str> {
        let (bottom, right, is_square) = (self.rows - 1, self.columns - 1, self.rows == self.columns);
        if is_square && self.is_kept_by(&|row, column| (column, right - row)) {
            return Some("quarter-turn");
        }
        if self.is_kept_by(&|row, column| (bottom - row, right - column)) {
            return Some("half-turn");
        }
        let is_mirrored = self.is_kept_by(&|row, column| (bottom - row, column))
            || self.is_kept_by(&|row, column| (row, right - column))
            || is_square && self.is_kept_by(&|row, column| (column, row))
            || is_square && self.is_kept_by(&|row, column| (right - column, bottom - row));
        is_mirrored.then_some("mirror")
    }

    /// A tour is semi-magic if its rows have one sum and its columns have one, and magic if both diagonals have it too.
    fn magic(&self) -> Option<&'static str> {
        let sum = |length: u32, square: &dyn Fn(u32) -> (u32, u32)| {
            (0..length).map(|at| self.at(square(at)) as u64).sum::<u64>()
        };
        let row_sum = |row| sum(self.columns, &|column| (row, column));
        let column_sum = |column| sum(self.rows, &|row| (row, column));
        let (across, down) = (row_sum(0), column_sum(0));
        if (0..self.rows).any(|row| row_sum(row) != across)
            || (0..self.columns).any(|column| column_sum(column) != down)
        {
            return None;
        }
        let is_magic = self.rows == self.columns
            && sum(self.rows, &|at| (at, at)) == across
            && sum(self.rows, &|at| (at, self.rows - 1 - at)) == across;
        Some(if is_magic { "magic" } else { "semi-magic" })
    }
}
