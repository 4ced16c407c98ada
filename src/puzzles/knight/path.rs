//! A knight's path, and the check of one that somebody else made.

use super::puzzle::Puzzle;
use super::{Leaper, Options};
use crate::message::PuzzleMessage;
use crate::puzzles::bits::Bits;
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

/// Checks that `squares` is a path, whole or partial, on the board and by the leaper of the options, or says what is wrong.
pub fn check(options: &Options, squares: &[Square]) -> Result<Path, Error> {
    let (puzzle, size) = (Puzzle::new(options)?, options.size);
    let mut visited = Bits::new(size.area() as u32);
    for (before, &square) in squares.iter().enumerate() {
        let step = before + 1;
        square.check_counted_from(options.origin, size.rows, size.columns)?;
        if !puzzle.contains(square) {
            return Err(Error::invalid(PuzzleMessage::StepIntoHole { step, square: options.name(square) }));
        }
        if visited.get(size.index(square)) {
            let earlier = 1 + squares.iter().take_while(|&&other| other != square).count();
            return Err(Error::invalid(PuzzleMessage::SquareVisitedTwice {
                square: options.name(square),
                earlier,
                step,
            }));
        }
        visited.toggle(size.index(square));
        if let Some(&from) = squares[..before].last()
            && !puzzle.leaper.joins(from, square)
        {
            let (from, square) = (options.name(from), options.name(square));
            return Err(Error::invalid(match puzzle.leaper {
                Leaper::KNIGHT => PuzzleMessage::NotAKnightMove { step, from, square },
                other => PuzzleMessage::NotALeap { step, from, square, leaper: other.to_string() },
            }));
        }
    }
    let indices = squares.iter().map(|&square| size.index(square)).collect();
    Ok(Path::new(&puzzle, indices))
}
