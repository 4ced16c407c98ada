//! A mistake as the interpreter finds it, before its place is looked up.

use crate::limits::MAX_NESTING;
use crate::source::Span;

/// The kinds of error, numbered as Logo's `error` reports them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    Warning = 0,
    Limit = 1,
    Memory = 2,
    OutOfBounds = 3,
    BadValue = 4,
    NoOutput = 5,
    TooFewInputs = 6,
    BadInput = 7,
    TooManyInputs = 8,
    UnusedValue = 9,
    Syntax = 10,
    NoValue = 11,
    UnknownProcedure = 13,
    NoCatch = 14,
    File = 18,
    ThrownError = 21,
    NoTest = 25,
    MacroResult = 29,
    OutsideProcedure = 31,
    UserError = 35,
    Assertion = 100,
    Puzzle = 101,
    NoDistance = 102,
    NoEnd = 103,
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub code: Code,
    pub span: Span,
    pub message: String,
    pub hints: Vec<String>,
}

impl Code {
    /// Whether `catch` must let it pass.
    pub fn is_limit(self) -> bool {
        matches!(self, Self::Limit | Self::Memory)
    }
}

impl Problem {
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        let (message, hints) = (message.into(), Vec::new());
        Self { code, span, message, hints }
    }

    pub fn syntax(span: Span, message: impl Into<String>) -> Self {
        Self::new(Code::Syntax, span, message)
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self::new(Code::Warning, span, message)
    }

    pub fn too_deep(span: Span) -> Self {
        let limit = MAX_NESTING;
        let message = format!("brackets and calls nest more than {limit} deep here");
        Self::new(Code::Limit, span, message).hint("move the inner part into a procedure or a variable")
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    pub fn maybe_hint(mut self, hint: Option<String>) -> Self {
        self.hints.extend(hint);
        self
    }

    pub fn is_error(&self) -> bool {
        self.code != Code::Warning
    }
}
