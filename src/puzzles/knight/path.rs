//! A knight's path, and the check of one that somebody else made.

use super::puzzle::Puzzle;
use super::{Leaper, Options};
use crate::message::PuzzleMessage;
use crate::puzzles::bits::Bits;
use crate::puzzles::square::off_board;
use crate::puzzles::{Error, Size, Square};

/// Different squares, each a move from the one before. It takes four bytes a square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    pub(super) size: Size,
    leaper: Leaper,
    tour_length: usize,
    /// The squares, numbered in reading order.
    pub(super) indices: Vec<u32>,
}

impl Path {
    pub(super) fn new(puzzle: &Puzzle, indices: Vec<u32>) -> Self {
        Self { size: puzzle.size, leaper: puzzle.leaper, tour_length: puzzle.area, indices }
    }

    /// The number of squares that a tour of its board visits: all but the holes.
    pub fn tour_length(&self) -> usize {
        self.tour_length
    }

    /// The number of squares visited.
    pub fn len(&self) -> usize {
        self.indices.len()
    }

    /// Whether it lacks even a first square.
    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    /// The squares, in the order of their visits.
    pub fn squares(&self) -> impl ExactSizeIterator<Item = Square> + DoubleEndedIterator {
        self.indices.iter().map(|&index| self.size.square(index))
    }

    /// Whether it visits every square.
    pub fn is_tour(&self) -> bool {
        self.len() == self.tour_length
    }

    /// Whether it is a tour that ends a move away from its start.
    pub fn is_closed(&self) -> bool {
        let mut squares = self.squares();
        let ends = squares.next().zip(squares.next_back());
        // Going there and back by one move closes nothing.
        self.is_tour() && self.len() > 2 && ends.is_some_and(|(first, last)| self.leaper.joins(first, last))
    }
}

/// The rule that a step of a path breaks.
pub(crate) enum Misstep {
    OffBoard,
    Hole,
    /// The square was visited before, at this index.
    Revisit(usize),
    NoLeap,
}

/// The index of the first square that breaks a rule, and that rule. It is an error if the options make no board.
pub(crate) fn first_misstep(options: &Options, squares: &[Square]) -> Result<Option<(usize, Misstep)>, Error> {
    let (puzzle, size) = (Puzzle::new(options)?, options.size);
    let mut visited = Bits::new(size.area() as u32);
    for (index, &square) in squares.iter().enumerate() {
        let misstep = if square.row >= size.rows || square.column >= size.columns {
            Misstep::OffBoard
        } else if !puzzle.contains(square) {
            Misstep::Hole
        } else if visited.get(size.index(square)) {
            Misstep::Revisit(squares.iter().take_while(|&&other| other != square).count())
        } else if index > 0 && !puzzle.leaper.joins(squares[index - 1], square) {
            Misstep::NoLeap
        } else {
            visited.toggle(size.index(square));
            continue;
        };
        return Ok(Some((index, misstep)));
    }
    Ok(None)
}

/// Checks that `squares` is a path, whole or partial, on the board and by the leaper of the options, or says what is wrong.
pub fn check(options: &Options, squares: &[Square]) -> Result<Path, Error> {
    let size = options.size;
    let Some((index, misstep)) = first_misstep(options, squares)? else {
        let indices = squares.iter().map(|&square| size.index(square)).collect();
        return Ok(Path::new(&Puzzle::new(options)?, indices));
    };
    let (step, square) = (index + 1, options.name(squares[index]));
    let from = || options.name(squares[index - 1]);
    Err(Error::invalid(match (misstep, options.leaper) {
        (Misstep::OffBoard, _) => off_board(&square, size.rows, size.columns, options.origin),
        (Misstep::Hole, _) => PuzzleMessage::StepIntoHole { step, square },
        (Misstep::Revisit(earlier), _) => PuzzleMessage::SquareVisitedTwice { square, earlier: earlier + 1, step },
        (Misstep::NoLeap, Leaper::KNIGHT) => PuzzleMessage::NotAKnightMove { step, from: from(), square },
        (Misstep::NoLeap, other) => PuzzleMessage::NotALeap { step, from: from(), square, leaper: other.to_string() },
    }))
}
