//! Judges positions of queens by the rules and the demands.

use std::collections::BTreeMap;

use crate::answers::judgement::{Fault, size_name, square_name};
use crate::answers::{Demands, Judgement, Puzzle};
use crate::drawing::Board;
use crate::interrupt::Interrupt;
use crate::message::AnswerMessage;
use crate::puzzles::{Error, Size, Square, queens};

/// A count takes a moment up to this many free rows, and seven times as long for each further one.
const MOST_ROWS_TO_COUNT: usize = 15;

/// Queens that may break any rule.
#[derive(PartialEq)]
pub struct Position {
    pub size: Size,
    /// In reading order.
    pub queens: Vec<Square>,
    /// The index and the width of a printed row that is not as wide as the board.
    pub uneven_row: Option<(usize, usize)>,
}

impl Position {
    pub fn new(size: Size, mut queens: Vec<Square>) -> Self {
        queens.sort_unstable();
        Self { size, queens, uneven_row: None }
    }

    fn has(&self, queen: &Square) -> bool {
        self.queens.binary_search(queen).is_ok()
    }

    pub(super) fn is_solution(&self) -> bool {
        self.queens.len() == self.size.rows() as usize && self.fault(&Demands::new(Puzzle::Queens)).is_none()
    }

    /// Whether one step of a search leads from one position to the other: it moves one queen, or takes some back.
    pub(super) fn is_a_step_from(&self, other: &Self) -> bool {
        let only_in = |one: &Self, other: &Self| one.queens.iter().filter(|queen| !other.has(queen)).count();
        let is_partial = self.queens.len() < self.size.rows() as usize;
        self.size == other.size && (only_in(self, other) <= 1 || is_partial && only_in(other, self) <= 1)
    }

    fn fault(&self, demands: &Demands) -> Option<Fault> {
        let (side, columns, count) = (self.size.rows(), self.size.columns() as usize, self.queens.len());
        let before = |queen: &Square| self.queens.partition_point(|other| other < queen);
        if let Some((index, width)) = self.uneven_row {
            return Some(Fault::new(AnswerMessage::UnevenRow { row: index + 1, width, columns }, 0, &[]));
        }
        if side as usize != columns {
            return Some(Fault::new(AnswerMessage::NotSquare { size: size_name(self.size) }, 0, &[]));
        }
        if let Some(fault) = Fault::of_size(self.size, demands.size) {
            return Some(fault);
        }
        if let Some(index) = self.queens.iter().position(|queen| queen.row >= side || queen.column >= side) {
            return Some(Fault::new(AnswerMessage::QueenOffBoard { number: index + 1 }, index, &[]));
        }
        match queens::check(side, &self.queens) {
            Err(Error::Attack(one, other)) => {
                return Some(Fault::new(attack(one, other), before(&other), &[one, other]));
            }
            Err(other) => return Some(Fault::new(other, 0, &[])),
            Ok(_) => {}
        }
        if let Some(hole) = demands.holes.iter().find(|hole| self.has(hole)) {
            return Some(Fault::new(AnswerMessage::QueenInHole { square: square_name(*hole) }, before(hole), &[*hole]));
        }
        if count < side as usize {
            return Some(Fault::new(AnswerMessage::QueensMissing { count, side }, count, &[]));
        }
        let given = *demands.place.iter().find(|given| !self.has(given))?;
        Some(Fault::new(AnswerMessage::GivenQueenMissing { square: square_name(given) }, before(&given), &[given]))
    }

    fn picture(&self, demands: &Demands, fault: Option<&Fault>) -> Board {
        let side = self.size.rows().max(self.size.columns());
        let queens = self.queens.iter().filter(|queen| queen.row < side && queen.column < side);
        let holes = demands.holes.iter().map(|&hole| hole.into());
        let mut board = Board::queens(side, queens.map(|&queen| queen.into()).collect()).with_holes(holes);
        if let Some(fault) = fault {
            fault.paint(&mut board);
        }
        board
    }
}

fn attack(one: Square, other: Square) -> AnswerMessage {
    let line = match (one.row == other.row, one.column == other.column) {
        (true, _) => "row",
        (_, true) => "column",
        _ => "diagonal",
    };
    AnswerMessage::QueensAttack { first: square_name(one), second: square_name(other), line }
}

/// Judges answers that must all be solutions, and all different. `None` if there are none.
pub fn judge(demands: &Demands, answers: &[&Position]) -> Option<Judgement> {
    let (last, count) = (*answers.last()?, answers.len());
    let about = |position: &Position, fault: Option<&Fault>, judgement: Judgement| Judgement {
        count: Some(count),
        size: Some(position.size),
        picture: Some(position.picture(demands, fault).into()),
        ..judgement
    };
    let mut numbers = BTreeMap::new();
    for (index, &position) in answers.iter().enumerate() {
        if let Some(fault) = position.fault(demands) {
            let side = position.size.rows() as usize;
            let judgement = Judgement::invalid(
                fault.message.clone(),
                index.saturating_mul(side).saturating_add(fault.right),
                count.saturating_mul(side),
            );
            return Some(about(
                position,
                Some(&fault),
                if count > 1 { judgement.of_answer(index + 1) } else { judgement },
            ));
        }
        if let Some(earlier) = numbers.insert(&position.queens, index + 1) {
            let repeat = AnswerMessage::AnswerRepeats { number: index + 1, earlier };
            return Some(about(position, None, Judgement::invalid(repeat, index, count)));
        }
    }
    let shortfall = demands
        .all
        .then(|| shortfall(demands, last.size, answers.iter().filter(|answer| answer.size == last.size).count()));
    let solved = || match count {
        1 => Judgement::valid(AnswerMessage::OneSolution { side: last.size.rows() }),
        _ => Judgement::valid(AnswerMessage::Solutions { count }),
    };
    Some(about(last, None, shortfall.flatten().unwrap_or_else(solved)))
}

/// The judgement of `count` different solutions, unless they are all that the board has.
fn shortfall(demands: &Demands, size: Size, count: usize) -> Option<Judgement> {
    let mut options = queens::Options::new(size.rows());
    (options.place, options.holes) = (demands.place.clone(), demands.holes.clone());
    if size.rows() as usize > MOST_ROWS_TO_COUNT + demands.place.len() {
        return Some(Judgement::unreadable(AnswerMessage::TooManyToCount { size: size_name(size) }));
    }
    match queens::count(&options, &Interrupt::never()) {
        Ok(total) if total == count as u128 => None,
        Ok(total) => Some(Judgement::invalid(AnswerMessage::SolutionsMissing { count, total }, count, total as usize)),
        Err(refusal) => Some(Judgement::unreadable(refusal)),
    }
}
