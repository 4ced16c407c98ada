//! The syntax tree. Lists stay unparsed in it: which of them are code follows from the built-ins that take them.

use std::ops::Range;
use std::rc::Rc;

use super::{Group, Operator};
use crate::diagnostic::Problem;
use crate::source::Span;
use crate::value::{Array, Symbol, Value};

/// The name of the built-in that an opcode calls. Opcodes 3 and 4 pass it 90 degrees.
pub fn opcode_builtin(opcode: u8) -> Option<&'static str> {
    Some(match opcode {
        1 => "penup",
        2 => "pendown",
        3 => "right",
        4 => "left",
        5 => "span",
        6 => "printfloor",
        9 => "halt",
        _ => return None,
    })
}

/// An expression: a value, a call, or a mistake.
#[derive(Clone)]
pub struct Expr {
    pub kind: ExprKind,
    /// The text that an error in the expression points to.
    pub span: Span,
    /// `span`, extended over any parentheses around the expression.
    pub outer: Span,
    /// Whether evaluating the expression might change a variable.
    pub may_assign: bool,
}

#[derive(Clone)]
pub enum ExprKind {
    Literal(Value),
    List(Rc<Group>),
    /// An array literal. Each evaluation makes a new array.
    Array(Array),
    Variable(Symbol),
    Call(Call),
    /// Infix operators applied from left to right. The chain is flat, so `1+1+…` may be of any length.
    Chain(Box<Expr>, Vec<(Operator, Span, Expr)>),
    Negate(Box<Expr>),
    /// One of the textbook's opcodes. Opcode 5 holds its distance.
    Opcode(u8, Option<Box<Expr>>),
    /// A name that resolves to nothing. It has inputs only if the call is in parentheses.
    Unknown(Call),
    /// A mistake, reported before the run or when it is reached.
    Mistake(Box<Problem>),
    /// A call without enough inputs, or with too many.
    WrongCount(Call),
}

#[derive(Clone)]
pub struct Call {
    pub name: Symbol,
    pub name_span: Span,
    pub inputs: Vec<Expr>,
}

impl Expr {
    pub fn new(kind: ExprKind, span: Span) -> Self {
        let may_assign =
            !matches!(kind, ExprKind::Literal(_) | ExprKind::List(_) | ExprKind::Array(_) | ExprKind::Variable(_));
        Self { kind, span, outer: span, may_assign }
    }

    /// The value of a literal word, number, list or array.
    pub fn literal(&self) -> Option<Value> {
        match &self.kind {
            ExprKind::Literal(value) => Some(value.clone()),
            ExprKind::List(group) => Some(group.value().clone().into()),
            ExprKind::Array(array) => Some(array.clone().into()),
            _ => None,
        }
    }

    pub fn mistake(problem: Problem) -> Self {
        let span = problem.span;
        Self::new(ExprKind::Mistake(Box::new(problem)), span)
    }

    /// An expression that gives `value`.
    pub fn constant(value: Value, span: Span) -> Self {
        match value {
            Value::List(list) => Self::new(ExprKind::List(Group::computed(list)), span),
            atom => Self::new(ExprKind::Literal(atom), span),
        }
    }
}

/// An expression that is not an input of another.
pub struct Statement {
    pub expr: Expr,
    /// The indexes of the tokens that the statement was parsed from.
    pub tokens: Range<usize>,
    /// Whether the statement has an unresolved name, whose number of inputs the parser had to guess.
    pub has_unknown: bool,
    /// Whether the statement ends with a call that could have taken more inputs in parentheses.
    pub is_open_ended: bool,
}
