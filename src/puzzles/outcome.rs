//! The results that both puzzles share: how a search ended, and why a request was refused.

use std::fmt;

use super::Square;
use super::meter::Halt;
use crate::interrupt::Interrupted;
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
    /// The interrupt stopped the search.
    Interrupted,
}

impl Outcome {
    /// `solved`, `impossible` or `gave-up`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Impossible(_) => "impossible",
            Self::Stuck(_) | Self::OutOfBudget(_) | Self::Interrupted => "gave-up",
        }
    }

    /// Why there is no solution to show. It is `None` if the puzzle was solved.
    pub fn reason(&self) -> Option<Message> {
        match self {
            Self::Solved => None,
            Self::Impossible(reason) | Self::Stuck(reason) | Self::OutOfBudget(reason) => Some(reason.clone()),
            Self::Interrupted => Some(PuzzleMessage::SearchInterrupted.into()),
        }
    }

    pub(super) fn halted(halt: Halt, method: &'static str, tries: u64) -> Self {
        match halt {
            Halt::Interrupted => Self::Interrupted,
            Halt::OutOfBudget => Self::OutOfBudget(PuzzleMessage::BudgetUsedUp { method, tries }.into()),
        }
    }
}

impl From<Interrupted> for Outcome {
    fn from(_: Interrupted) -> Self {
        Self::Interrupted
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
    /// The interrupt stopped the work before it had anything to show.
    Interrupted,
}

impl Error {
    pub(super) fn invalid(message: PuzzleMessage) -> Self {
        Self::Invalid(message.into())
    }

    pub(super) fn too_large(message: PuzzleMessage) -> Self {
        Self::TooLarge(message.into())
    }

    /// The error as a message, which can be translated.
    pub fn message(&self) -> Message {
        match self {
            Self::Invalid(message) | Self::TooLarge(message) | Self::OutOfBudget(message) => message.clone(),
            Self::Attack(first, second) => attack(*first, *second).into(),
            Self::Interrupted => PuzzleMessage::WorkInterrupted.into(),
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

impl From<Interrupted> for Error {
    fn from(_: Interrupted) -> Self {
        Self::Interrupted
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
