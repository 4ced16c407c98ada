//! Errors of a running program that concern no file, drawing or puzzle.

use super::entry::messages;

messages! {
    pub enum RunMessage {
        "number-too-big" => NumberTooBig,
        "largest-number" => LargestNumber,
        "unknown-procedure" => UnknownProcedure { name: String },
        "is-primitive" => IsPrimitive { name: String },
        "see-help" => SeeHelp { name: String },
        "thrown-error" => ThrownError,
        "user-error" => UserError { text: String },
        "assert-failed" => AssertFailed,
        "assert-failed-with-reason" => AssertFailedWithReason { reason: String },
        "assert-equal-failed" => AssertEqualFailed { actual: String, expected: String, padding: String },
    }
}
