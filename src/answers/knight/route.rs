//! A knight's path as somebody gave it, from a table of move numbers or a list of squares.

use crate::answers::judgement::Fault;
use crate::answers::read::{Grid, SquareList};
use crate::answers::{Demands, Puzzle};
use crate::message::{AnswerMessage, Message};
use crate::puzzles::knight::Options;
use crate::puzzles::{Size, Square};

/// A path that may break any rule.
pub struct Route {
    pub size: Size,
    /// The squares in the order of their visits. For a table, they end where its numbering goes wrong.
    pub squares: Vec<Square>,
    /// The number of squares that it gives, also after a fault.
    pub length: usize,
    /// The number of the first square, as messages name it.
    pub first_number: i64,
    /// A table's numbered squares, in the order of their numbers.
    pub numbers: Vec<(i64, Square)>,
    /// What keeps a table from being one path.
    pub flaw: Option<AnswerMessage>,
}

impl Route {
    /// The start may be repeated at the end, to show that a tour is closed. That step is still checked.
    pub fn of_squares(size: Size, squares: Vec<Square>) -> Self {
        let returns = squares.len() > 3 && squares.first() == squares.last();
        let length = squares.len() - usize::from(returns);
        Self { size, squares, length, first_number: 1, numbers: Vec::new(), flaw: None }
    }

    pub(super) fn of_list(demands: &Demands, mut list: SquareList) -> Option<Self> {
        if let Some(start) = list.named_before.filter(|start| !list.pairs[..list.pairs.len() - 1].contains(start)) {
            let (down, across) = (start.0.abs_diff(list.pairs[0].0), start.1.abs_diff(list.pairs[0].1));
            let (short, long) = demands.leaper.leap();
            if (down.min(across), down.max(across)) == (short.into(), long.into()) {
                list.pairs.insert(0, start);
            }
        }
        let size = demands.size.or_else(|| likely_size(&list))?;
        Some(Self::of_squares(size, list.squares(size)))
    }

    pub(super) fn of_grid(demands: &Demands, grid: &Grid) -> Option<Self> {
        let mut route = Self::of_table(demands, grid.size()?, grid.numbers());
        if let Some((index, width)) = grid.uneven_row {
            route.squares.clear();
            route.flaw = Some(AnswerMessage::UnevenRow { row: index + 1, width, columns: grid.columns });
        }
        Some(route)
    }

    /// Squares that are not visited have no number, a negative one, or 0. A single 0 is the start if other squares are
    /// left empty in another way, or if 1 is a move away from it.
    pub fn of_table(demands: &Demands, size: Size, table: impl Iterator<Item = (Square, i64)>) -> Self {
        let mut holes = demands.holes.clone();
        holes.sort_unstable();
        let is_visit =
            |&(number, square): &(i64, Square)| number > 0 || number == 0 && holes.binary_search(&square).is_err();
        let mut numbers: Vec<_> = table.map(|(square, number)| (number, square)).filter(is_visit).collect();
        numbers.sort_unstable();
        let counts_from_zero = match numbers[..] {
            [(0, zero), (1, one), ..] => demands.leaper.joins(zero, one) || numbers.len() + holes.len() < size.area(),
            [(0, _)] => true,
            _ => false,
        };
        let first_number = i64::from(!counts_from_zero);
        numbers.retain(|&(number, _)| number >= first_number);
        let in_order = (first_number..).zip(&numbers).take_while(|(expected, (number, _))| expected == number).count();
        let expected = first_number + in_order as i64;
        let flaw = numbers.get(in_order).map(|&(number, _)| match number < expected {
            true => AnswerMessage::NumberTwice { number },
            false => AnswerMessage::NumberMissing { number: expected },
        });
        // Of two squares with one number, neither is known to be on the path.
        let certain = in_order - usize::from(matches!(flaw, Some(AnswerMessage::NumberTwice { .. })));
        let squares = numbers[..certain].iter().map(|&(_, square)| square).collect();
        Self { size, squares, length: numbers.len(), first_number, numbers, flaw }
    }

    /// The number of squares that a tour of its board visits.
    pub(super) fn area(&self, demands: &Demands) -> usize {
        let mut holes = demands.holes.clone();
        holes.sort_unstable();
        holes.dedup();
        self.size.area().saturating_sub(holes.len())
    }

    /// Whether it is offered as a whole tour, and not as a board on the way to one.
    pub(super) fn is_finished(&self, demands: &Demands) -> bool {
        let area = self.area(demands);
        self.length >= area || self.numbers.last().is_some_and(|&(last, _)| last == area as i64)
    }

    pub(super) fn table_fault(&self) -> Option<Fault> {
        let (flaw, right) = (self.flaw.clone()?, self.squares.len());
        let around = match flaw {
            AnswerMessage::NumberTwice { .. } => right..right + 2,
            AnswerMessage::NumberMissing { .. } => right.saturating_sub(1)..right + 1,
            _ => 0..0,
        };
        let squares: Vec<_> = self.numbers[around].iter().map(|&(_, square)| square).collect();
        Some(Fault::new(flaw, right, &squares))
    }
}

/// The squares of a table in the order of their numbers, or what is wrong with its size or its numbering.
/// The moves are not checked. `board` is the board that the table is for, if that is known.
pub fn path_of_table(board: Option<&Options>, size: Size, table: Vec<(Square, i64)>) -> Result<Vec<Square>, Message> {
    let mut demands = Demands::new(Puzzle::Knight);
    if let Some(board) = board {
        (demands.size, demands.holes, demands.leaper) = (Some(board.size), board.holes.clone(), board.leaper);
    }
    let route = Route::of_table(&demands, size, table.into_iter());
    Fault::of_size(size, demands.size)
        .or_else(|| route.table_fault())
        .map_or(Ok(route.squares), |fault| Err(fault.message))
}

/// The smallest board that holds a list's squares. If the list has as many squares as a square board that it strays
/// from, it is that board, so that the fault is the stray square.
fn likely_size(list: &SquareList) -> Option<Size> {
    let ((rows, columns), length) = (list.extent(), list.pairs.len() as u64);
    let side = length.isqrt();
    let strays = side * side == length && rows.min(columns) == side && rows.max(columns) > side && side >= 5;
    if strays { Size::new(side, side).ok() } else { Size::new(rows, columns).ok() }
}
