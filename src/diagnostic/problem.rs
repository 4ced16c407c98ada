//! A mistake as the interpreter finds it, before its place is looked up.

use crate::limits::MAX_NESTING;
use crate::message::{Message, ReportMessage};
use crate::source::Span;

/// The kinds of error, numbered as Logo's `error` reports them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorNumber {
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

/// An error or a warning with a raw span. It becomes a [`Diagnostic`](super::Diagnostic) when it is shown.
#[derive(Clone, Debug)]
pub struct Problem {
    pub code: ErrorNumber,
    pub span: Span,
    pub message: Message,
    pub hints: Vec<Message>,
    /// A span and the text to put there, if a hint describes exactly that edit.
    pub fix: Option<(Span, String)>,
}

impl ErrorNumber {
    /// Whether the error is a passed limit, which `catch` cannot take.
    pub fn is_limit(self) -> bool {
        matches!(self, Self::Limit | Self::Memory)
    }
}

impl Problem {
    pub fn new(code: ErrorNumber, span: Span, message: impl Into<Message>) -> Self {
        let (message, hints) = (message.into(), Vec::new());
        Self { code, span, message, hints, fix: None }
    }

    pub fn syntax(span: Span, message: impl Into<Message>) -> Self {
        Self::new(ErrorNumber::Syntax, span, message)
    }

    pub fn warning(span: Span, message: impl Into<Message>) -> Self {
        Self::new(ErrorNumber::Warning, span, message)
    }

    pub fn too_deep(span: Span) -> Self {
        let message = ReportMessage::NestedTooDeep { limit: MAX_NESTING };
        Self::new(ErrorNumber::Limit, span, message).hint(ReportMessage::MoveInnerPart)
    }

    pub fn hint(mut self, hint: impl Into<Message>) -> Self {
        self.hints.push(hint.into());
        self
    }

    pub fn maybe_hint(mut self, hint: Option<Message>) -> Self {
        self.hints.extend(hint);
        self
    }

    pub fn fix(self, span: Span, replacement: impl Into<String>) -> Self {
        Self { fix: Some((span, replacement.into())), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.code != ErrorNumber::Warning
    }
}
