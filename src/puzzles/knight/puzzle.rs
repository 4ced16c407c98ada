//! A knight's puzzle whose options have been checked, with the squares that a tour must visit.

use super::{Leaper, Options, Start, existence};
use crate::message::PuzzleMessage;
use crate::puzzles::bits::Bits;
use crate::puzzles::random::Random;
use crate::puzzles::{Error, Size, Square};

#[derive(Clone)]
pub(super) struct Puzzle<'a> {
    pub options: &'a Options,
    pub size: Size,
    pub leaper: Leaper,
    /// How many squares are not holes: at least one.
    pub area: usize,
    holes: Option<Bits>,
}

impl<'a> Puzzle<'a> {
    /// Refuses options that make no sense.
    pub fn new(options: &'a Options) -> Result<Self, Error> {
        options.check()?;
        let size = options.size;
        let mut puzzle = Self { options, size, leaper: options.leaper, area: size.area(), holes: None };
        for &hole in &options.holes {
            hole.check_on(size.rows, size.columns)?;
            if puzzle.contains(hole) {
                puzzle.holes.get_or_insert_with(|| Bits::new(size.area() as u32)).toggle(size.index(hole));
                puzzle.area -= 1;
            }
        }
        if puzzle.area == 0 {
            return Err(Error::invalid(PuzzleMessage::OnlyHoles));
        }
        match options.given_ends().find(|&square| !puzzle.contains(square)) {
            Some(hole) => Err(Error::invalid(PuzzleMessage::TourEndsInHole { square: options.name(hole) })),
            None => Ok(puzzle),
        }
    }

    pub fn contains(&self, square: Square) -> bool {
        let is_on_board = square.row < self.size.rows && square.column < self.size.columns;
        is_on_board && !self.holes.as_ref().is_some_and(|holes| holes.get(self.size.index(square)))
    }

    /// The squares that are not holes, in reading order.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        (0..self.size.area() as u32).map(|index| self.size.square(index)).filter(|&square| self.contains(square))
    }

    /// The start that the options give or imply.
    pub fn first_square(&self) -> Square {
        let options = self.options;
        let mut random = Random::new(options.seed, u64::MAX);
        let others = || self.squares().filter(|&square| Some(square) != options.end);
        let chosen = match options.start {
            Start::At(square) => Some(square),
            Start::Unspecified => others().next(),
            Start::Random if options.is_plain() => {
                // Where any tour exists, one starts in the corner and on about half of the squares.
                let works = |square| existence::obstacle(self.size, square, options.closed).is_none();
                let is_unsolvable = !works(Square::default());
                let draws = std::iter::repeat_with(|| self.size.square(random.below(self.area as u32)));
                draws.into_iter().find(|&square| is_unsolvable || works(square))
            }
            Start::Random => others().nth(random.below(others().count() as u32) as usize),
        };
        // Only on a board of one square is there none but the end.
        chosen.or(options.end).unwrap_or_default()
    }
}
