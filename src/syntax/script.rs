//! A whole text: its definitions, and the instructions between them.

use std::ops::Range;
use std::rc::Rc;

use super::reader::read;
use super::{Definition, Dialect, Group, Item, Token, TokenKind, tokenize};
use crate::diagnostic::{ErrorNumber, Problem};
use crate::message::SyntaxMessage;
use crate::poll::Poll;
use crate::source::{Source, Span};
use crate::value::{Charge, Symbol, Symbols, Value};

pub enum Part {
    Definition(Rc<Definition>),
    Instructions(Rc<[Token]>),
    Saved(SavedLines),
}

/// Lines of a saved workspace that each give written-out values to a built-in. They may be of any
/// size, so they are read only as they are carried out.
pub struct SavedLines {
    pub text: Rc<String>,
    pub range: Range<usize>,
    pub dialect: Dialect,
    /// The variables that they set.
    pub variables: Vec<Symbol>,
    pub defines_procedures: bool,
}

pub struct Script {
    pub dialect: Dialect,
    pub parts: Vec<Part>,
    /// Mistakes in its shape. With an error among them, none of it may run.
    pub problems: Vec<Problem>,
    /// Whether `save` wrote it.
    pub is_workspace: bool,
    /// Whether its last part is not in its text, but runs `:startup`.
    pub runs_startup: bool,
    pub comments: Vec<Span>,
    unfinished: bool,
    /// For its tokens.
    charge: Charge,
}

impl Script {
    pub fn empty(dialect: Dialect) -> Self {
        let (parts, problems, comments, charge) = Default::default();
        Self { dialect, parts, problems, is_workspace: false, runs_startup: false, comments, unfinished: false, charge }
    }

    pub fn refused(dialect: Dialect, problem: Problem) -> Self {
        Self { problems: vec![problem], ..Self::empty(dialect) }
    }

    pub fn read(source: &Rc<Source>, dialect: Dialect, symbols: &mut Symbols, poll: &Poll<'_>) -> Self {
        let mut script = Self::empty(dialect);
        script.append(source, dialect, symbols, poll);
        script
    }

    /// Reads more of it.
    pub fn append(&mut self, source: &Rc<Source>, dialect: Dialect, symbols: &mut Symbols, poll: &Poll<'_>) {
        let (parts, problems, comments) = (self.parts.len(), self.problems.len(), self.comments.len());
        // A missing `]` and a later stray one balance, and hide the `end` between them.
        for lacks_end in [false, true] {
            let reading = read(source, dialect, lacks_end, self.is_workspace, poll);
            self.parts.truncate(parts);
            self.problems.splice(problems.., reading.problems);
            self.comments.splice(comments.., reading.comments);
            self.unfinished = reading.unfinished;
            self.split(&reading.items, dialect, symbols, poll);
            if self.problems[problems..].iter().all(|problem| problem.code != ErrorNumber::NoEnd) {
                break;
            }
        }
    }

    /// A file that says `make "startup [...]` has that list run at its end.
    pub fn add_startup(&mut self, symbols: &mut Symbols) {
        let make = symbols.intern("make");
        let sets_startup = |pair: &[Token]| match (&pair[0].kind, &pair[1].kind) {
            (TokenKind::Name(name), TokenKind::Literal(Value::Word(variable))) => {
                *name == make && variable.text().eq_ignore_ascii_case("startup")
            }
            _ => false,
        };
        let span = self.parts.iter().find_map(|part| match part {
            Part::Instructions(tokens) => tokens.windows(2).find(|pair| sets_startup(pair)).map(|pair| pair[1].span),
            Part::Definition(_) | Part::Saved(_) => None,
        });
        let is_saved = |part: &Part| match part {
            Part::Saved(lines) => {
                lines.variables.iter().any(|&name| symbols.name(name).eq_ignore_ascii_case("startup"))
            }
            Part::Definition(_) | Part::Instructions(_) => false,
        };
        if let Some(span) = span.or(self.parts.iter().any(is_saved).then(Default::default)) {
            self.runs_startup = true;
            let kinds = [TokenKind::Name(symbols.intern("run")), TokenKind::Variable(symbols.intern("startup"))];
            self.parts.push(Part::Instructions(kinds.map(|kind| Token { kind, span, starts_line: false }).into()));
        }
    }

    fn split(&mut self, mut items: &[Item], dialect: Dialect, symbols: &mut Symbols, poll: &Poll<'_>) {
        while let Some(first) = items.first().filter(|_| poll.tick()) {
            if is_title(first) {
                items = &items[self.definition(items, dialect, symbols)..];
                continue;
            }
            let length = next_title(items);
            let tokens = tokenize(&items[..length], dialect, symbols, poll);
            self.charge.add(size_of_val(&*tokens));
            self.parts.push(Part::Instructions(tokens.into()));
            items = &items[length..];
        }
    }

    /// Reads the definition that `items` start with, and gives the number of items that it took.
    fn definition(&mut self, items: &[Item], dialect: Dialect, symbols: &mut Symbols) -> usize {
        let line_length = items.iter().skip(1).take_while(|item| !item.starts_line).count() + 1;
        let on_one_line = items[..line_length].iter().skip(2).position(|item| item.is_word("end")).map(|at| at + 2);
        // In Logo `end` may also be a variable, so one that starts a line is preferred.
        let reach = &items[..if on_one_line.is_some() { line_length } else { next_title(items) }];
        let ends = || reach.iter().enumerate().skip(line_length).filter(|(_, item)| item.is_word("end"));
        let end = on_one_line
            .or_else(|| ends().find(|(_, item)| item.starts_line).or_else(|| ends().next()).map(|(at, _)| at));
        let taken = end.map_or(reach.len(), |end| end + 1);
        let title = &items[..line_length.min(end.unwrap_or(line_length))];

        let name = title.get(1).map(Item::value);
        let name = name.as_ref().filter(|name| name.number().is_none()).and_then(|name| name.text());
        let Some(name) = name.filter(|name| !name.starts_with([':', '"']) && !name.contains(['(', ')'])) else {
            let problem = Problem::syntax(title[title.len().min(2) - 1].span, SyntaxMessage::BadProcedureName);
            self.problems.push(problem.hint(SyntaxMessage::DefinitionExample));
            return taken;
        };
        let has_minus = |item: &&Item| {
            let word = item.spelling().filter(|word| !word.contains(['|', '\\'])).unwrap_or_default();
            word.split_once('-')
                .is_some_and(|(before, after)| before.len() > 1 && after.starts_with(char::is_alphabetic))
        };
        let names = title[1..].iter().enumerate().take_while(|(index, item)| *index == 0 || is_marked_input(item));
        if let Some(item) = names.map(|(_, item)| item).find(has_minus) {
            let joined = item.spelling().unwrap_or_default().replace('-', "_");
            let warning = Problem::warning(item.span, SyntaxMessage::MinusInName);
            self.problems.push(warning.hint(SyntaxMessage::JoinName { joined }));
        }
        if end.is_none() && !self.unfinished {
            let problem = Problem::new(
                ErrorNumber::NoEnd,
                title[0].span.to(title[1].span),
                SyntaxMessage::MissingEnd { name: name.to_string() },
            );
            self.problems.push(problem.hint(SyntaxMessage::AddEnd));
            self.unfinished = taken == items.len();
        }
        let blank = Definition {
            is_macro: title[0].is_word(".macro"),
            span: title[0].span.to(items[taken - 1].span),
            name_span: title[1].span,
            ..Definition::new(symbols.intern(&name), dialect)
        };
        let mut with_inputs = |count: usize| {
            let mut definition = blank.clone();
            definition.read_inputs(&title[2..2 + count], symbols)?;
            definition.body = Group::written(items[2 + count..end.unwrap_or(taken)].into());
            Ok::<_, Problem>(definition)
        };
        // A body may start on the title's line, after the inputs that have their colons.
        let marked = title[2..].iter().take_while(|item| is_marked_input(item)).count();
        let whole = with_inputs(title.len() - 2);
        let has_body = on_one_line.is_some()
            || whole.is_err()
                && title[2 + marked..].iter().any(|item| item.group().is_some() && !is_marked_input(item));
        let definition = if has_body { with_inputs(marked) } else { whole }.unwrap_or_else(|problem| {
            self.problems.push(problem);
            // Any call fits it, so that the mistake in the title is reported alone.
            Definition { rest: Some(blank.name), usual_count: marked, ..blank.clone() }
        });
        self.parts.push(Part::Definition(Rc::new(definition)));
        taken
    }

    /// The first hundred mistakes in its shape, in order.
    pub fn take_problems(&mut self) -> Vec<Problem> {
        self.problems.sort_by_key(|problem| problem.span.start);
        self.problems.drain(..).take(100).collect()
    }

    pub fn definitions(&self) -> impl Iterator<Item = &Rc<Definition>> {
        self.parts.iter().filter_map(|part| match part {
            Part::Definition(definition) => Some(definition),
            Part::Instructions(_) | Part::Saved(_) => None,
        })
    }
}

fn is_title(item: &Item) -> bool {
    item.is_word("to") || item.is_word(".macro")
}

fn next_title(items: &[Item]) -> usize {
    1 + items[1..].iter().take_while(|item| !(item.starts_line && is_title(item))).count()
}

fn is_marked_input(item: &Item) -> bool {
    let name = item.group().map_or(Some(item), |group| group.items().first());
    name.and_then(Item::spelling).is_some_and(|name| name.starts_with(':'))
}

/// Whether `text` stops inside a bracket, a parenthesis or a definition, or after a `~`.
pub fn is_unfinished(text: &str, dialect: Dialect) -> bool {
    let source = Source::unplaced(text.to_owned());
    let script = Script::read(&source, dialect, &mut Symbols::default(), &Poll::never());
    let open_parenthesis = |token: &Token| matches!(token.kind, TokenKind::Open { is_closed: false });
    script.unfinished
        || matches!(script.parts.last(), Some(Part::Instructions(tokens)) if tokens.iter().any(open_parenthesis))
}
