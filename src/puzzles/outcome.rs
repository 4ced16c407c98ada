//! How a request ends: with an answer of some kind, or refused.

use std::fmt;

use super::Square;
use super::progress::{Halt, Stopped};
use crate::message::{Message, PuzzleMessage};

/// How a search ended. Each reason is a sentence without a capital or a full stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The result is a whole solution.
    Solved,
    /// It is proved that there is no solution.
    Impossible(Message),
    /// The method has nothing left to try, but another may succeed.
    Stuck(Message),
    /// The method used all its tries.
    OutOfBudget(Message),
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
    pub fn reason(&self) -> Option<Message> {
        match self {
            Self::Solved => None,
            Self::Impossible(reason) | Self::Stuck(reason) | Self::OutOfBudget(reason) => Some(reason.clone()),
            Self::Stopped => Some(PuzzleMessage::SearchInterrupted.into()),
        }
    }

    pub(super) fn halted(halt: Halt, method: &'static str, tries: u64) -> Self {
        match halt {
            Halt::Stopped => Self::Stopped,
            Halt::OutOfBudget => Self::OutOfBudget(PuzzleMessage::BudgetUsedUp { method, tries }.into()),
        }
    }
}

impl From<Stopped> for Outcome {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// Why a request has no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A size, square, name, option or solution is wrong.
    Invalid(Message),
    /// Two queens that were given attack each other.
    Attack(Square, Square),
    /// A count needs more time, memory or digits than there are.
    TooLarge(Message),
    /// A count that goes one by one used all its tries.
    OutOfBudget(Message),
    /// The watcher stopped the work before it had anything to show.
    Stopped,
}

impl Error {
    /// What it displays as.
    pub fn message(&self) -> Message {
        match self {
            Self::Invalid(message) | Self::TooLarge(message) | Self::OutOfBudget(message) => message.clone(),
            Self::Attack(first, second) => attack(*first, *second).into(),
            Self::Stopped => PuzzleMessage::WorkInterrupted.into(),
        }
    }

    /// Names attacking queens as a board with this origin does.
    pub(crate) fn counted_from(self, origin: u32) -> Self {
        match self {
            Self::Attack(first, second) => Self::Attack(first.counted_from(origin), second.counted_from(origin)),
            other => other,
        }
    }
}

impl From<Stopped> for Error {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl From<Error> for Message {
    fn from(error: Error) -> Self {
        error.message()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl std::error::Error for Error {}

fn attack(one: Square, other: Square) -> PuzzleMessage {
    let (first, second) = (one.to_string(), other.to_string());
    match (one.row == other.row, one.column == other.column) {
        (true, _) => PuzzleMessage::AttackAlongRow { first, second },
        (_, true) => PuzzleMessage::AttackAlongColumn { first, second },
        _ => PuzzleMessage::AttackAlongDiagonal { first, second },
    }
}
