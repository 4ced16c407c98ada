//! A whole text: its definitions, and the instructions between them.

use std::ops::Range;
use std::rc::Rc;

use super::reader::read;
use super::{Definition, Dialect, Group, Item, Opener, Syntax, Token, TokenKind, tokenize, wide_names};
use crate::diagnostic::{ErrorNumber, Problem};
use crate::interrupt::Interrupt;
use crate::message::SyntaxMessage;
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
    /// Whether it is, or ends with, an array pasted from another language.
    pub has_listing: bool,
    /// Whether its last part is not in its text, but runs `:startup`.
    pub runs_startup: bool,
    pub comments: Vec<Span>,
    unfinished: bool,
    /// Whether it has a procedure of its own under the Chinese name of `to`.
    redefines_opener: bool,
    /// Counts the memory of its tokens.
    charge: Charge,
}

impl Script {
    pub fn empty(dialect: Dialect) -> Self {
        let (parts, problems, comments, charge, unfinished, redefines_opener) = Default::default();
        let (is_workspace, runs_startup) = (false, false);
        let has_listing = false;
        Self {
            dialect,
            parts,
            problems,
            is_workspace,
            has_listing,
            runs_startup,
            comments,
            unfinished,
            redefines_opener,
            charge,
        }
    }

    pub fn refused(dialect: Dialect, problem: Problem) -> Self {
        Self { problems: vec![problem], ..Self::empty(dialect) }
    }

    pub fn read(source: &Rc<Source>, syntax: Syntax, symbols: &mut Symbols, interrupt: &Interrupt) -> Self {
        let mut script = Self::empty(syntax.dialect);
        script.append(source, syntax, symbols, interrupt);
        script
    }

    /// Reads `source`, and adds its definitions and instructions to the script.
    pub fn append(&mut self, source: &Rc<Source>, syntax: Syntax, symbols: &mut Symbols, interrupt: &Interrupt) {
        let (parts, problems, comments) = (self.parts.len(), self.problems.len(), self.comments.len());
        // A missing `]` and a later stray one balance, and hide the `end` between them.
        for lacks_end in [false, true] {
            let reading = read(source, syntax, lacks_end, self.is_workspace, interrupt);
            wide_names::intern(&reading.items, symbols, interrupt);
            self.parts.truncate(parts);
            self.problems.splice(problems.., reading.problems);
            self.comments.splice(comments.., reading.comments);
            self.unfinished = reading.unfinished;
            self.split(&reading.items, syntax, symbols, interrupt);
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
            self.parts.push(Part::Instructions(kinds.map(|kind| Token::new(kind, span)).into()));
        }
    }

    fn split(&mut self, mut items: &[Item], syntax: Syntax, symbols: &mut Symbols, interrupt: &Interrupt) {
        while let Some(first) = items.first().filter(|_| interrupt.tick()) {
            if let Some(opener) = self.opener(first, syntax) {
                items = &items[self.definition(items, opener, syntax, symbols)..];
                continue;
            }
            let length = self.next_title(items, syntax);
            let tokens = tokenize(&items[..length], syntax, symbols, interrupt);
            self.charge.add(size_of_val(&*tokens));
            self.parts.push(Part::Instructions(tokens.into()));
            items = &items[length..];
        }
    }

    fn opener(&self, item: &Item, syntax: Syntax) -> Option<Opener> {
        syntax.opener(item.spelling()?).filter(|&opener| opener != Opener::Chinese || !self.redefines_opener)
    }

    fn next_title(&self, items: &[Item], syntax: Syntax) -> usize {
        let is_title =
            |item: &Item| (item.starts_line || syntax.rules.defines_anywhere) && self.opener(item, syntax).is_some();
        1 + items[1..].iter().take_while(|item| !is_title(item)).count()
    }

    /// The length of the title's line, the place of the `end`, and how many items the definition takes.
    fn extent(&self, items: &[Item], opener: Opener, syntax: Syntax) -> (usize, Option<usize>, usize) {
        let is_end = |item: &Item| item.spelling().is_some_and(|word| syntax.closes(opener, word));
        if syntax.rules.defines_anywhere {
            let reach = self.next_title(items, syntax);
            let marked = (2 + items.iter().skip(2).take_while(|item| is_marked_input(item)).count()).min(reach);
            let count = items[marked..reach].first().filter(|item| item.value().number().is_some());
            let end = (marked..reach).find(|&at| is_end(&items[at]));
            return (marked + count.iter().count(), end, end.map_or(reach, |end| end + 1));
        }
        let line_length = items.iter().skip(1).take_while(|item| !item.starts_line).count() + 1;
        let on_one_line = items[..line_length].iter().skip(2).position(is_end).map(|at| at + 2);
        // In Logo `end` may also be a variable, so one that starts a line is preferred.
        let reach = &items[..if on_one_line.is_some() { line_length } else { self.next_title(items, syntax) }];
        let ends = || reach.iter().enumerate().skip(line_length).filter(|(_, item)| is_end(item));
        let end = on_one_line
            .or_else(|| ends().find(|(_, item)| item.starts_line).or_else(|| ends().next()).map(|(at, _)| at));
        (line_length, end, end.map_or(reach.len(), |end| end + 1))
    }

    /// Reads the definition that `items` start with, and gives the number of items that it took.
    fn definition(&mut self, items: &[Item], opener: Opener, syntax: Syntax, symbols: &mut Symbols) -> usize {
        let (line_length, end, taken) = self.extent(items, opener, syntax);
        let is_one_line = end.is_some_and(|end| end < line_length);
        let (title, body) = items[..end.unwrap_or(taken)].split_at(line_length.min(end.unwrap_or(line_length)));
        let title: Vec<_> = match opener {
            Opener::To => title.into(),
            Opener::Chinese => title.iter().flat_map(parted_at_colons).collect(),
        };
        let name = title.get(1).map(Item::value);
        let name = name.as_ref().filter(|name| name.number().is_none()).and_then(|name| name.text());
        let Some(name) = name.filter(|name| {
            !name.starts_with([':', '"'])
                && !name.contains(['(', ')'])
                && (opener == Opener::To || !name.contains('（'))
        }) else {
            let problem = Problem::syntax(title[title.len().min(2) - 1].span, SyntaxMessage::BadProcedureName);
            self.problems.push(problem.hint(SyntaxMessage::DefinitionExample));
            return taken;
        };
        self.redefines_opener |= syntax.opener(&name) == Some(Opener::Chinese);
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
            ..Definition::new(symbols.intern(&name), syntax.dialect)
        };
        let mut with_inputs = |count: usize| {
            let mut definition = blank.clone();
            definition.read_inputs(&title[2..2 + count], symbols)?;
            definition.body = Group::written([&title[2 + count..], body].concat());
            Ok::<_, Problem>(definition)
        };
        // A body may start on the title's line, after the inputs that have their colons.
        let marked = title[2..].iter().take_while(|item| is_marked_input(item)).count();
        let whole = with_inputs(title.len() - 2);
        let has_body = is_one_line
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

/// A full-width colon looks as if a blank stood before it, so people leave that out.
fn parted_at_colons(item: &Item) -> Vec<Item> {
    let Some(word) = item.spelling() else { return vec![item.clone()] };
    let colons = word.match_indices('：').map(|(at, _)| at).filter(|&at| at > 0);
    let edges: Vec<_> = [0].into_iter().chain(colons).chain([word.len()]).collect();
    edges.array_windows().map(|&[start, end]| item.part(start..end)).collect()
}

fn is_marked_input(item: &Item) -> bool {
    let name = item.group().map_or(Some(item), |group| group.items().first());
    name.and_then(Item::spelling).is_some_and(|name| name.starts_with([':', '：']))
}

/// Whether `text` stops inside a bracket, a parenthesis or a definition, or after a `~`.
pub fn is_unfinished(text: &str, syntax: Syntax) -> bool {
    let source = Source::unplaced(text.to_owned());
    let script = Script::read(&source, syntax, &mut Symbols::default(), &Interrupt::never());
    let open_parenthesis = |token: &Token| matches!(token.kind, TokenKind::Open { is_closed: false });
    script.unfinished
        || matches!(script.parts.last(), Some(Part::Instructions(tokens)) if tokens.iter().any(open_parenthesis))
}
