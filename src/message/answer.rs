//! What a check says about an answer to a puzzle.

use super::Message;
use super::declare::messages;

messages! {
    pub enum AnswerMessage {
        "answer-no-tour" => NoTour,
        "answer-no-queens" => NoQueens,
        "answer-no-tour-drawn" => NoTourDrawn,
        "answer-no-queens-drawn" => NoQueensDrawn,
        "answer-readings-disagree" => ReadingsDisagree { one: Message, other: Message },
        "answer-or-step" => AnswerOrStep { number: usize, fault: Message },
        "answer-too-many-to-count" => TooManyToCount { size: String },
        "answer-numbered" => InAnswer { number: usize, fault: Message },
        "answer-square" => SquareName { row: u64, column: u64 },
        "answer-wrong-board" => WrongBoard { found: String, demanded: String },
        "answer-uneven-row" => UnevenRow { row: usize, width: usize, columns: usize },
        "answer-closed-tour" => ClosedTour { size: String },
        "answer-open-tour" => OpenTour { size: String },
        "answer-symmetric-tour" => SymmetricTour { tour: Message, symmetry: &'static str },
        "answer-magic-tour" => MagicTour { tour: Message, magic: &'static str },
        "answer-several-tours" => SeveralTours { count: usize, last: Message },
        "answer-stops-short" => StopsShort { length: usize, area: usize },
        "answer-number-twice" => NumberTwice { number: i64 },
        "answer-number-missing" => NumberMissing { number: i64 },
        "answer-no-knight-move" => NoKnightMove { from: i64, to: i64 },
        "answer-no-leap" => NoLeap { from: i64, to: i64, leaper: String },
        "answer-step-off-board" => StepOffBoard { step: i64 },
        "answer-step-on-hole" => StepOnHole { step: i64 },
        "answer-same-square" => SameSquare { earlier: i64, step: i64 },
        "answer-wrong-start" => WrongStart { found: Message, demanded: Message },
        "answer-wrong-end" => WrongEnd { found: Message, demanded: Message },
        "answer-not-closed" => NotClosed { reason: Message },
        "answer-one-solution" => OneSolution { side: u32 },
        "answer-solutions" => Solutions { count: usize },
        "answer-not-square" => NotSquare { size: String },
        "answer-queen-off-board" => QueenOffBoard { number: usize },
        "answer-queens-attack" => QueensAttack { first: Message, second: Message, line: &'static str },
        "answer-queen-in-hole" => QueenInHole { square: Message },
        "answer-queens-missing" => QueensMissing { count: usize, side: u32 },
        "answer-given-queen-missing" => GivenQueenMissing { square: Message },
        "answer-repeats" => AnswerRepeats { number: usize, earlier: usize },
        "answer-solutions-missing" => SolutionsMissing { count: usize, total: u128 },
        "answer-counts-from-one" => CountsFromOne,
    }
}
