//! What to ask of the knight.

use std::fmt;
use std::str::FromStr;

use super::existence;
use crate::message::PuzzleMessage;
use crate::puzzles::progress::UNLIMITED;
use crate::puzzles::random::Random;
use crate::puzzles::{Error, Refusal, Size, Square, method};

/// The bytes that do not grow with the board, such as the search of one block.
const SMALL_TABLES: u64 = 64 << 10;

/// A way to look for a tour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// A construction that always decides, in time linear in the board.
    #[default]
    Auto,
    /// Greedy: go to the free square with the fewest free neighbours.
    Accessibility,
    /// The same, with ties going to the square whose own next move reaches the lowest count.
    Lookahead,
    /// Depth-first search in move order.
    Backtrack,
    /// Depth-first search, fewest onward moves first.
    Warnsdorff,
    /// Random moves until stuck, again and again.
    Random,
}

impl Method {
    /// Every method.
    pub const ALL: &[Self] =
        &[Self::Auto, Self::Accessibility, Self::Lookahead, Self::Backtrack, Self::Warnsdorff, Self::Random];

    /// The name that [`str::parse`] reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Accessibility => "accessibility",
            Self::Lookahead => "lookahead",
            Self::Backtrack => "backtrack",
            Self::Warnsdorff => "warnsdorff",
            Self::Random => "random",
        }
    }

    pub(crate) fn parse_typed(name: &str) -> Result<Self, Refusal> {
        method::named(name, Self::ALL, Self::name, |name, methods| PuzzleMessage::UnknownKnightMethod { name, methods })
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Ok(Self::parse_typed(name)?)
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Where the knight starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Start {
    /// The top left for a tour; every square for a count.
    #[default]
    Unspecified,
    /// This square.
    At(Square),
    /// A square chosen by the seed, among those where a tour starts if there are any.
    Random,
}

/// A board, and what to do on it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The board.
    pub size: Size,
    /// The first square.
    pub start: Start,
    /// Whether the tour must end a move away from its start.
    pub closed: bool,
    /// How to look for it.
    pub method: Method,
    /// Decides every random choice.
    pub seed: u64,
    /// The most tries. The default ends a search within seconds, except that random walks on 8×8
    /// go on until one is a tour. [`Method::Auto`] does not search, and ignores it.
    pub budget: Option<u64>,
    /// For [`Method::Random`]: take exactly this many walks, and keep the best.
    pub trials: Option<u64>,
    /// The most threads to work on. With 1, none is started. Results never depend on it.
    pub threads: usize,
    /// The most bytes that a count may use.
    pub count_memory: usize,
}

impl Options {
    /// Any tour from the top left by [`Method::Auto`]: seed 0, one thread, 256 MiB for a count.
    pub fn new(size: Size) -> Self {
        Self {
            size,
            start: Start::Unspecified,
            closed: false,
            method: Method::Auto,
            seed: 0,
            budget: None,
            trials: None,
            threads: 1,
            count_memory: 256 << 20,
        }
    }

    /// The most bytes that [`solve`](super::solve) needs, its result included.
    pub fn memory(&self) -> u64 {
        let area = self.size.area() as u64;
        let grid = (u64::from(self.size.rows) + 4) * (u64::from(self.size.columns) + 4);
        let tables = match self.method {
            Method::Auto => 5 * area,
            Method::Accessibility | Method::Lookahead => grid + 4 * area,
            Method::Backtrack | Method::Warnsdorff => grid + 9 * area,
            // A random walk traps itself within thousands of moves, however large the board.
            Method::Random => (grid + 32 * area.min(100_000)).saturating_mul(self.threads.max(1) as u64),
        };
        tables.saturating_add(SMALL_TABLES)
    }

    pub(super) fn check(&self) -> Result<(), Refusal> {
        if let Start::At(square) = self.start {
            square.check_on(self.size.rows, self.size.columns)?;
        }
        let problem = match self.trials {
            Some(0) => PuzzleMessage::ZeroTrials,
            Some(_) if self.method != Method::Random => PuzzleMessage::TrialsWithoutRandom,
            _ if self.budget == Some(0) => PuzzleMessage::ZeroBudget,
            _ => return Ok(()),
        };
        Err(Refusal::Invalid(problem))
    }

    pub(super) fn first_square(&self) -> Square {
        match self.start {
            Start::Unspecified => Square::default(),
            Start::At(square) => square,
            Start::Random => {
                // Where any tour exists, one starts in the corner and on about half of the squares.
                let works = |square| existence::obstacle(self.size, square, self.closed).is_none();
                let hopeless = !works(Square::default());
                let mut random = Random::new(self.seed, u64::MAX);
                loop {
                    let square = self.size.square(random.below(self.size.area() as u32));
                    if hopeless || works(square) {
                        return square;
                    }
                }
            }
        }
    }

    /// On a `hopeless` board a method runs only long enough to show how far it gets.
    pub(super) fn budget_or_default(&self, hopeless: bool) -> u64 {
        let area = self.size.area() as u64;
        let share = if hopeless { 100 } else { 1 };
        let default = match self.method {
            // It takes exactly this many, so they measure its progress.
            Method::Auto => return area,
            Method::Accessibility | Method::Lookahead => area,
            Method::Backtrack => (200_000_000 / share).max(2 * area),
            Method::Warnsdorff => (50_000_000 / share).max(2 * area),
            Method::Random if self.trials.is_some() || self.size == Size::CHESSBOARD => UNLIMITED,
            // Walks grow with the board, up to about 3,000 squares.
            Method::Random => 400_000_000 / share / area.clamp(20, 4000),
        };
        self.budget.unwrap_or(default)
    }
}
