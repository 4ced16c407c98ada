//! The walk over a script: its definitions, statements and data.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::tree::Piece;
use super::{Accessor, Callable, Environment, Exports, MOST_PROBLEMS, NodeKind, Options, Reference, Values};
use crate::diagnostic::{ErrorNumber, Problem};
use crate::interrupt::Interrupt;
use crate::limits::MAX_NESTING;
use crate::message::CheckMessage;
use crate::source::Span;
use crate::syntax::{
    Context, Definition, Dialect, ExprKind, Item, Part, Quality, Role, Script, Statement, Token, TokenKind, parse,
    tokenize,
};
use crate::value::{Symbol, Symbols, Value};

/// How many statements are parsed at a time. In the logo dialect, those after them know their variables.
const BATCH: usize = 64;

/// What becomes of an expression's value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    Discarded,
    Needed,
    /// It is the procedure's output, which a block may give by leaving the procedure itself.
    Output,
    Optional,
    /// Optional, at a REPL, where a lone number is still an opcode.
    Shown,
}

/// Where the walk is. A part of the walk that changes it puts it back.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub dialect: Dialect,
    pub depth: u32,
    /// The call whose input this is.
    pub consumer: Option<Symbol>,
    /// Whether this is outside all procedures and blocks.
    pub is_top_level: bool,
    /// Whether a `goto` could not come here: outside procedures, or in a loop.
    pub refuses_tags: bool,
    /// Whether its mistakes go unreported, since they may only follow from another, or it may not be code.
    pub is_muted: bool,
    /// Whether the statement has an unknown name, which may be why its inputs are off.
    pub has_unknown: bool,
}

/// What the statement before leaves to the next.
#[derive(Default)]
struct Aftermath {
    /// It had a mistake, so the values that follow may be inputs that it failed to take.
    was_wrong: bool,
    /// It ended with a call that could have taken more inputs.
    was_open_ended: bool,
}

pub(super) struct Walker<'a> {
    pub environment: &'a mut dyn Environment,
    interrupt: &'a Interrupt<'a>,
    /// The script's procedures, as they will be at this point of it.
    pub definitions: FxHashMap<Symbol, Rc<Definition>>,
    pub exports: Exports,
    pub place: Place,
    pub problems: Vec<Problem>,
    /// Calls that fit no procedure. They are mistakes unless procedures change as the script runs.
    pub misfits: Vec<Problem>,
    pub unknown: Vec<Reference>,
    pub reads: Vec<Reference>,
    pub checks_variables: bool,
    pub pieces: Option<Vec<Piece>>,
}

impl<'a> Walker<'a> {
    pub fn new(
        script: &Script,
        environment: &'a mut dyn Environment,
        options: &Options<'_>,
        interrupt: &'a Interrupt<'a>,
    ) -> Self {
        let (mut exports, mut definitions) = (Exports::default(), FxHashMap::default());
        let imports = options.imports.unwrap_or_default();
        for import in imports {
            exports.variables.include(&import.variables);
            exports.defines_procedures |= import.defines_procedures;
        }
        // A call may come before its procedure, and then means the first definition.
        for definition in script.definitions().chain(imports.iter().flat_map(|import| &import.definitions)) {
            let earlier =
                environment.callable(definition.name).filter(|earlier| !matches!(earlier, Callable::Builtin(_)));
            let is_reshaped = earlier.is_some_and(|earlier| earlier.signature().arity != definition.arity());
            let first: &Rc<Definition> = definitions.entry(definition.name).or_insert_with(|| Rc::clone(definition));
            exports.defines_procedures |= is_reshaped && script.parts.len() > 1 || first.arity() != definition.arity();
            exports.variables.declare(definition.inputs());
        }
        let place = Place {
            dialect: script.dialect,
            depth: 0,
            consumer: None,
            is_top_level: true,
            refuses_tags: true,
            is_muted: false,
            has_unknown: false,
        };
        let (problems, misfits, unknown, reads) = Default::default();
        let (checks_variables, pieces) = (options.checks_variables, options.builds_tree.then(Vec::new));
        Self {
            environment,
            interrupt,
            definitions,
            exports,
            place,
            problems,
            misfits,
            unknown,
            reads,
            checks_variables,
            pieces,
        }
    }

    pub fn symbols(&self) -> &Symbols {
        self.environment.symbols()
    }

    pub fn script(&mut self, script: &Script, values: Values) {
        for (index, part) in script.parts.iter().enumerate() {
            let is_last = index + 1 == script.parts.len();
            match (part, values) {
                (Part::Definition(definition), _) => self.top_level_definition(definition, script, values),
                (Part::Instructions(tokens), _) if is_last && script.runs_startup => {
                    self.unwritten(|this| this.statements(tokens, Use::Discarded))
                }
                (Part::Instructions(tokens), Values::Shown) => self.statements(tokens, Use::Shown),
                (Part::Instructions(tokens), Values::LastIsResult) if is_last => self.statements(tokens, Use::Optional),
                (Part::Instructions(tokens), Values::LastIsResult | Values::Forbidden) => {
                    self.statements(tokens, Use::Discarded)
                }
                (Part::Saved(lines), _) => {
                    self.exports.variables.declare(lines.variables.iter().copied());
                    self.exports.variables.builds_names = true;
                    self.exports.defines_procedures |= lines.defines_procedures;
                }
            }
        }
        script.comments.iter().for_each(|&span| self.note(span, |_| NodeKind::Comment));
    }

    fn top_level_definition(&mut self, definition: &Rc<Definition>, script: &Script, values: Values) {
        self.definitions.insert(definition.name, Rc::clone(definition));
        let name = |symbols: &Symbols| NodeKind::Definition { name: symbols.name(definition.name).into() };
        self.note_named(definition.span, definition.name_span, name);
        let (problems, misfits, unknown) = (self.problems.len(), self.misfits.len(), self.unknown.len());
        self.procedure(definition);
        // A saved procedure that has a mistake must not keep the others from coming back.
        if script.is_workspace {
            self.problems[problems..].iter_mut().for_each(|problem| problem.code = ErrorNumber::Warning);
        }
        // At the REPL a procedure may call one that is yet to be typed, and so may a saved one.
        if values == Values::Shown || script.is_workspace {
            self.misfits.truncate(misfits);
            self.unknown.truncate(unknown);
        }
    }

    pub fn procedure(&mut self, definition: &Definition) {
        self.inputs(definition.inputs().zip(definition.input_spans.iter().copied()));
        let place = Place {
            dialect: definition.dialect,
            consumer: Some(definition.name),
            is_top_level: false,
            refuses_tags: false,
            ..self.place
        };
        self.within(place, |this| {
            definition.optional.iter().for_each(|(_, default)| this.code(default, Use::Needed));
            this.code(definition.body.items(), Use::Discarded);
        });
    }

    pub fn inputs(&mut self, inputs: impl Iterator<Item = (Symbol, Span)>) {
        for (name, span) in inputs {
            self.exports.variables.declare([name]);
            self.note(span, |symbols| NodeKind::Input { name: symbols.name(name).into() });
        }
    }

    pub fn within(&mut self, place: Place, walk: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.place, place);
        walk(self);
        self.place = outer;
    }

    /// Walks code that does not stand in the text as such, and so has no nodes.
    pub fn unwritten(&mut self, walk: impl FnOnce(&mut Self)) {
        let pieces = self.pieces.take();
        walk(self);
        self.pieces = pieces;
    }

    /// Words and lists that are run. `usage` is for the value of the last statement.
    pub fn code(&mut self, items: &[Item], usage: Use) {
        if self.place.depth > MAX_NESTING {
            return self.report(Problem::too_deep(items.first().map(|item| item.span).unwrap_or_default()));
        }
        let tokens = self.tokenize(items);
        self.within(Place { is_top_level: false, ..self.place }, |this| this.statements(&tokens, usage));
    }

    pub fn tokenize(&mut self, items: &[Item]) -> Vec<Token> {
        tokenize(items, self.environment.syntax(self.place.dialect), self.environment.symbols_mut(), self.interrupt)
    }

    pub fn parse(&self, tokens: &[Token], dialect: Dialect, wants_value: bool, limit: usize) -> Vec<Statement> {
        let signature = &|name| {
            self.callable(name)
                .map(|callable| callable.signature())
                .or_else(|| self.accessor(name).map(Accessor::signature))
        };
        let joins_lines = self.environment.syntax(self.place.dialect).rules.joins_lines;
        parse(tokens, &Context { dialect, signature, joins_lines, wants_value, depth: self.place.depth, limit })
    }

    pub fn callable(&self, name: Symbol) -> Option<Callable> {
        self.definitions.get(&name).cloned().map(Callable::Defined).or_else(|| self.environment.callable(name))
    }

    pub fn accessor(&self, name: Symbol) -> Option<Accessor> {
        let environment = &self.environment;
        let is_variable = |name| {
            self.exports.variables.is_declared(name) || environment.is_global(name) || environment.has_value(name)
        };
        Accessor::of(name, self.symbols(), is_variable).filter(|_| self.place.dialect == Dialect::Logo)
    }

    fn statements(&mut self, tokens: &[Token], usage: Use) {
        self.parentheses(tokens);
        let (mut from, mut before) = (0, Aftermath::default());
        while from < tokens.len() && (self.problems.len() < MOST_PROBLEMS || self.pieces.is_some()) {
            if !(if from > 0 { self.interrupt.ask().is_ok() } else { self.interrupt.tick() }) {
                return;
            }
            let wants_value = matches!(usage, Use::Needed | Use::Output | Use::Optional);
            let (batch, start) = (self.parse(&tokens[from..], self.place.dialect, wants_value, BATCH), from);
            for statement in batch {
                from = start + statement.tokens.end;
                let is_each_shown = usage == Use::Shown && self.place.is_top_level;
                let usage = if from == tokens.len() || is_each_shown { usage } else { Use::Discarded };
                self.statement(&statement, &tokens[..from], start + statement.tokens.start, usage, &mut before);
            }
        }
    }

    /// The statement is `tokens[start..]`.
    fn statement(&mut self, statement: &Statement, tokens: &[Token], start: usize, usage: Use, before: &mut Aftermath) {
        let (earlier, first) = (&tokens[..start], &tokens[start]);
        self.note(first.span.to(tokens[tokens.len() - 1].span), |_| NodeKind::Statement);
        let is_command = match &statement.expr.kind {
            ExprKind::Call(call) | ExprKind::WrongCount(call) => {
                !matches!(self.callable(call.name), Some(Callable::Builtin(builtin)) if builtin.role == Role::Operation)
            }
            // Of several unknown words in a row, such as a title, the first is enough.
            ExprKind::Unknown(_) => !matches!(earlier.last(), Some(Token { kind: TokenKind::Name(_), .. })),
            _ => false,
        };
        let starts_afresh = is_command || first.starts_line && !matches!(first.kind, TokenKind::List(_));
        if before.was_wrong && !starts_afresh {
            return self.within(Place { is_muted: true, ..self.place }, |this| this.expr(&statement.expr, usage));
        }
        if matches!(statement.expr.kind, ExprKind::Opcode(..)) && !first.starts_line {
            self.check_opcode_is_meant(first.span, earlier, before);
        }
        let found = self.problems.len() + self.misfits.len();
        self.within(Place { has_unknown: statement.has_unknown, ..self.place }, |this| {
            this.expr(&statement.expr, usage)
        });
        // A wrong opcode takes no inputs, so what follows it stands by itself.
        let has_mistake =
            self.problems.len() + self.misfits.len() > found && !matches!(first.kind, TokenKind::Number(_));
        *before =
            Aftermath { was_wrong: statement.has_unknown || has_mistake, was_open_ended: statement.is_open_ended };
    }

    fn check_opcode_is_meant(&mut self, span: Span, earlier: &[Token], before: &Aftermath) {
        let follows_board_side = match earlier {
            [.., Token { kind: TokenKind::Name(name), .. }, Token { kind: TokenKind::Number(_), .. }] => {
                matches!(self.callable(*name), Some(Callable::Builtin(builtin)) if builtin.has(Quality::TakesTwoSides))
            }
            _ => false,
        };
        let warning = || Problem::warning(span, CheckMessage::OpcodeAfterCall);
        if follows_board_side {
            self.report(warning().hint(CheckMessage::SidesInList));
        } else if before.was_open_ended {
            self.report(warning().hint(CheckMessage::MoreInputsInParentheses));
        }
    }

    pub fn parentheses(&mut self, tokens: &[Token]) {
        let mut open = Vec::new();
        for token in tokens.iter().take(if self.pieces.is_some() { usize::MAX } else { 0 }) {
            match token.kind {
                TokenKind::Open { is_closed: true } => open.push(token.span),
                TokenKind::Close => {
                    open.pop().into_iter().for_each(|open| self.note(open.to(token.span), |_| NodeKind::Parentheses))
                }
                _ => {}
            }
        }
    }

    /// A word or a list that is not run here.
    pub fn data(&mut self, item: &Item) {
        if self.pieces.is_none() && !self.checks_variables || !item.span.is_known() {
            return;
        }
        match item.group() {
            Some(group) => {
                self.note(item.span, |_| NodeKind::List);
                group.items().iter().for_each(|item| self.data(item));
            }
            None => self.atom(&item.value(), item.span),
        }
    }

    pub fn atom(&mut self, value: &Value, span: Span) {
        if let Some(text) = value.text().filter(|_| self.checks_variables && value.float().is_none()) {
            let name =
                self.environment.symbols_mut().intern(text.trim_start_matches(['"', '(', ',']).trim_end_matches(')'));
            self.exports.variables.mention(name);
        }
        self.note(span, |_| {
            match (value.float().or(value.magnitude().filter(|_| value.is_long_integer())), value.text()) {
                (Some(number), _) => NodeKind::Number(number),
                (None, Some(text)) => NodeKind::Word(text.into()),
                (None, None) => NodeKind::Array,
            }
        });
    }

    pub fn report(&mut self, problem: Problem) {
        if !self.place.is_muted && self.problems.len() < MOST_PROBLEMS {
            self.problems.push(problem);
        }
    }

    pub fn report_misfit(&mut self, problem: Problem) {
        if !self.place.is_muted && !self.place.has_unknown && self.misfits.len() < MOST_PROBLEMS {
            self.misfits.push(problem);
        }
    }

    /// Adds a node to the tree, if one is being built.
    pub fn note(&mut self, span: Span, kind: impl FnOnce(&Symbols) -> NodeKind) {
        self.note_named(span, Span::default(), kind);
    }

    pub fn note_named(&mut self, span: Span, name: Span, kind: impl FnOnce(&Symbols) -> NodeKind) {
        if let Some(pieces) = self.pieces.as_mut().filter(|_| span.is_known()) {
            pieces.push(Piece { kind: kind(self.environment.symbols()), span, name });
        }
    }
}
