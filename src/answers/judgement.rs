//! What a check says about an answer.

use crate::drawing::{Board, Change, Color, Drawing, NamedColor};
use crate::message::{AnswerMessage, Message};
use crate::puzzles::{Size, Square};

const FAULT_COLOR: Color = Color::rgb(230, 40, 40);
/// The share of an answer that breaks no rule until its very end, such as an open tour that should be closed.
const LARGEST_INVALID_SHARE: f64 = 0.99;

/// Whether an answer is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It solves the puzzle and meets every demand.
    Valid,
    /// It breaks a rule, is unfinished, or misses a demand.
    Invalid,
    /// No answer was found, or two readings disagree.
    Unreadable,
}

impl Verdict {
    /// `valid`, `invalid` or `unreadable`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Valid => "valid",
            Self::Invalid => "invalid",
            Self::Unreadable => "unreadable",
        }
    }
}

/// A verdict, its reason, and what was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// Whether the answer is right.
    pub verdict: Verdict,
    /// What the answer is, or its first fault.
    pub message: Message,
    /// For the knight, whether the path is a closed tour.
    pub closed: Option<bool>,
    /// For the knight, the number of squares on the path.
    pub length: Option<usize>,
    /// The number of solutions, or of different tours.
    pub count: Option<usize>,
    /// The answer's board.
    pub size: Option<Size>,
    /// For the knight, the first square.
    pub start: Option<Square>,
    /// How much of the answer is right before its fault, from 0 to 1. It is 1 only for a valid answer.
    pub share: f64,
    /// The answer, with its fault marked.
    pub picture: Option<Drawing>,
}

impl Judgement {
    /// The judgement of an answer that could not be read, such as a file that is not text.
    pub fn unreadable(reason: impl Into<Message>) -> Self {
        Self {
            verdict: Verdict::Unreadable,
            message: reason.into(),
            closed: None,
            length: None,
            count: None,
            size: None,
            start: None,
            share: 0.0,
            picture: None,
        }
    }

    pub(super) fn valid(description: impl Into<Message>) -> Self {
        Self { verdict: Verdict::Valid, share: 1.0, ..Self::unreadable(description) }
    }

    /// An answer that has `right` of its `whole` parts right before the fault.
    pub(super) fn invalid(fault: impl Into<Message>, right: usize, whole: usize) -> Self {
        let share = (right as f64 / whole.max(1) as f64).min(LARGEST_INVALID_SHARE);
        Self { verdict: Verdict::Invalid, share, ..Self::unreadable(fault) }
    }

    /// The judgement of a text that gives its answer in two ways, of which only one is valid.
    pub(super) fn disagreement(one: &Self, other: &Self) -> Self {
        Self::unreadable(AnswerMessage::ReadingsDisagree { one: one.message.clone(), other: other.message.clone() })
    }

    /// Whether something like an answer was found, even if it could not be judged.
    #[cfg(feature = "grading")]
    pub(crate) fn has_answer(&self) -> bool {
        ![AnswerMessage::NoTour, AnswerMessage::NoQueens].map(Message::from).contains(&self.message)
    }

    pub(super) fn is_valid(&self) -> bool {
        self.verdict == Verdict::Valid
    }

    /// Says which of several answers has the fault. They are numbered from 1.
    pub(super) fn of_answer(self, number: usize) -> Self {
        Self { message: AnswerMessage::InAnswer { number, fault: self.message }.into(), ..self }
    }
}

/// A rule that an answer breaks.
pub(super) struct Fault {
    pub message: Message,
    /// The number of moves or queens that come before the fault.
    pub right: usize,
    /// The squares that the picture paints.
    pub squares: Vec<Square>,
}

impl Fault {
    pub fn new(message: impl Into<Message>, right: usize, squares: &[Square]) -> Self {
        Self { message: message.into(), right, squares: squares.to_vec() }
    }

    /// The fault of an answer on another board than the demanded one, if it is.
    pub fn of_size(found: Size, demanded: Option<Size>) -> Option<Self> {
        let demanded = demanded.filter(|&demanded| demanded != found)?;
        Some(Self::new(AnswerMessage::WrongBoard { found: size_name(found), demanded: size_name(demanded) }, 0, &[]))
    }

    /// Paints the fault's squares, and numbers the board's rows and columns as messages do.
    pub fn paint(&self, board: &mut Board) {
        board.origin = Some(1);
        for square in self.squares.iter().filter(|square| square.row < board.rows && square.column < board.columns) {
            board.markings.apply(&Change::Paint((*square).into(), Some(NamedColor { color: FAULT_COLOR, name: None })));
        }
    }
}

pub(super) fn size_name(size: Size) -> String {
    format!("{}×{}", size.rows(), size.columns())
}

/// A square in words. Rows and columns are counted from 1, since the printed answer may count in any way.
pub(super) fn square_name(square: Square) -> Message {
    AnswerMessage::SquareName { row: u64::from(square.row) + 1, column: u64::from(square.column) + 1 }.into()
}
