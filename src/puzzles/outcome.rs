//! How a request ends: with an answer of some kind, or refused.

use std::fmt;
use std::sync::LazyLock;

use super::Square;
use crate::message::PuzzleMessage;

/// How a search ended. Each reason is a sentence without a capital or a full stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The result is a whole solution.
    Solved,
    /// It is proved that there is no solution.
    Impossible(String),
    /// The method has nothing left to try, but another may succeed.
    Stuck(String),
    /// The method used all its tries.
    OutOfBudget(String),
    /// The watcher stopped the search.
    Stopped,
}

impl Outcome {
    /// `solved`, `impossible` or `gave-up`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Impossible(_) => "impossible",
            Self::Stuck(_) | Self::OutOfBudget(_) | Self::Stopped => "gave-up",
        }
    }

    /// Why there is no solution to show, unless there is one.
    pub fn reason(&self) -> Option<&str> {
        static INTERRUPTED: LazyLock<String> = LazyLock::new(|| PuzzleMessage::SearchInterrupted.to_string());
        match self {
            Self::Solved => None,
            Self::Impossible(reason) | Self::Stuck(reason) | Self::OutOfBudget(reason) => Some(reason),
            Self::Stopped => Some(&INTERRUPTED),
        }
    }
}

/// Why a request has no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A size, square, name, option or solution is wrong.
    Invalid(String),
    /// Two queens that were given attack each other.
    Attack(Square, Square),
    /// A count needs more time, memory or digits than there are.
    TooLarge(String),
    /// A count that goes one by one used all its tries.
    OutOfBudget(String),
    /// The watcher stopped the work before it had anything to show.
    Stopped,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(message) | Self::TooLarge(message) | Self::OutOfBudget(message) => f.write_str(message),
            Self::Attack(first, second) => attack(*first, *second).fmt(f),
            Self::Stopped => PuzzleMessage::WorkInterrupted.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

pub(super) fn attack(one: Square, other: Square) -> PuzzleMessage {
    let (first, second) = (one.to_string(), other.to_string());
    match (one.row == other.row, one.column == other.column) {
        (true, _) => PuzzleMessage::AttackAlongRow { first, second },
        (_, true) => PuzzleMessage::AttackAlongColumn { first, second },
        _ => PuzzleMessage::AttackAlongDiagonal { first, second },
    }
}
