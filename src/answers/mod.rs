//! Judges answers to the knight's tour and the queens: what any program printed, or what a script drew.
//!
//! The readers find boards and lists among prompts and prose, and the rules of [`puzzles`](crate::puzzles) judge them.
//! No claim in the prose is believed. Where two readings disagree, the verdict is [`Verdict::Unreadable`].
//!
//! ```
//! use turtle_logo::answers::{Demands, Puzzle, Verdict, check_text};
//!
//! let judgement = check_text(&Demands::new(Puzzle::Queens), "Solution 1: 2 4 1 3\nSolution 2: 3 1 4 2\n");
//! assert_eq!(judgement.verdict, Verdict::Valid);
//! assert_eq!(judgement.message.to_string(), "2 solutions, all different");
//! ```

mod drawn;
mod floors;
mod judgement;
mod knight;
mod queens;
mod read;

pub use drawn::check_drawing;
pub use floors::floors_in;
pub use judgement::{Judgement, Verdict};
pub(crate) use knight::path_of_table;

use crate::puzzles::knight::Leaper;
use crate::puzzles::{Size, Square};

/// The puzzle that an answer is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Puzzle {
    /// The knight's tour.
    Knight,
    /// N queens.
    Queens,
}

/// What an answer must meet. Each puzzle ignores the other's demands.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Demands {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The board, or `None` for a board of any size.
    pub size: Option<Size>,
    /// The squares that are missing from the board.
    pub holes: Vec<Square>,
    /// The piece that makes the tour.
    pub leaper: Leaper,
    /// Whether the tour must end a move away from its start.
    pub closed: bool,
    /// The tour's first square.
    pub start: Option<Square>,
    /// The tour's last square.
    pub end: Option<Square>,
    /// The queens that every solution must keep.
    pub place: Vec<Square>,
    /// Whether every solution of the queens' board must be there.
    pub all: bool,
}

impl Demands {
    /// Demands that any solution on any whole board meets.
    pub fn new(puzzle: Puzzle) -> Self {
        Self {
            puzzle,
            size: None,
            holes: Vec::new(),
            leaper: Leaper::KNIGHT,
            closed: false,
            start: None,
            end: None,
            place: Vec::new(),
            all: false,
        }
    }
}

/// Finds the answer in what a program printed, and judges it.
pub fn check_text(demands: &Demands, text: &str) -> Judgement {
    let text = read::plain_text(text);
    let lines = read::lines(&text);
    match demands.puzzle {
        Puzzle::Knight => knight::check_lines(demands, &lines),
        Puzzle::Queens => queens::check_lines(demands, &lines),
    }
}
