//! A whole text: its definitions, and the instructions between them.

use std::rc::Rc;

use super::listing::read_listing;
use super::reader::read;
use super::{Definition, Dialect, Item, Token, TokenKind, comments, tokenize};
use crate::diagnostic::{Code, Problem};
use crate::source::Source;
use crate::value::{Symbols, Value};

pub enum Part {
    Definition(Rc<Definition>),
    Instructions(Rc<[Token]>),
}

pub struct Script {
    pub dialect: Dialect,
    pub parts: Vec<Part>,
    /// Mistakes in its shape. With an error among them, none of it may run.
    pub problems: Vec<Problem>,
    /// Whether `save` wrote it.
    pub is_workspace: bool,
    unfinished: bool,
}

impl Script {
    pub fn read(source: &Rc<Source>, dialect: Dialect, interactive: bool, symbols: &mut Symbols) -> Self {
        let second_heading = || source.text.rfind(&format!("\n\n{}\n", dialect.other().heading()));
        let Some(at) = source.text.starts_with(dialect.heading()).then(second_heading).flatten() else {
            return Self::read_in_one_dialect(source, dialect, interactive, symbols);
        };
        let mut script = Self::read_in_one_dialect(&source.section(0..at), dialect, interactive, symbols);
        let rest = Self::read_in_one_dialect(&source.section(at..source.text.len()), dialect.other(), false, symbols);
        script.parts.extend(rest.parts);
        script.problems.extend(rest.problems);
        script
    }

    fn read_in_one_dialect(source: &Rc<Source>, dialect: Dialect, interactive: bool, symbols: &mut Symbols) -> Self {
        let is_workspace = Dialect::of_workspace(&source.text).is_some();
        let mut script = Self { dialect, parts: Vec::new(), problems: Vec::new(), is_workspace, unfinished: false };
        if source.text.starts_with("kturtle-script-v") {
            let problem = Problem::syntax(source.span, "this is a KTurtle file, and KTurtle's language is not Logo");
            script.problems.push(
                problem.hint("in Logo, `repeat 4 { forward 100 turnright 90 }` is `repeat 4 [forward 100 right 90]`"),
            );
            return script;
        }
        let mut source = Rc::clone(source);
        if dialect == Dialect::Turtle {
            source = script.without_listing_punctuation(source, interactive);
            script.problems.extend(comments::suspicious(&source));
        }
        let earlier = script.problems.len();
        // A missing `]` and a later stray one balance, and hide the `end` between them.
        for lacks_end in [false, true] {
            let reading = read(&source, dialect, lacks_end);
            script.parts.clear();
            script.problems.splice(earlier.., reading.problems);
            script.unfinished = reading.unfinished;
            script.split(&reading.items, symbols);
            if script.problems.iter().all(|problem| problem.code != Code::NoEnd) {
                break;
            }
        }
        // Each colour code opens a bracket, and the mistakes that follow from that would hide the cause.
        if let Some(at) = script.problems.iter().any(Problem::is_error).then(|| source.text.find("\x1b[")).flatten() {
            let problem = Problem::syntax(source.span.part(at, at + 2), "this text holds a terminal's colour codes");
            script.problems = vec![problem.hint("copy the program as plain text, or print it without colours")];
            script.parts.clear();
        }
        if dialect == Dialect::Logo && !interactive {
            script.add_startup(symbols);
        }
        script
    }

    /// A file that says `make "startup [...]` has that list run at its end.
    fn add_startup(&mut self, symbols: &mut Symbols) {
        let make = symbols.intern("make");
        let sets_startup = |pair: &[Token]| match (&pair[0].kind, &pair[1].kind) {
            (TokenKind::Name(name), TokenKind::Literal(Value::Word(variable))) => {
                *name == make && variable.text().eq_ignore_ascii_case("startup")
            }
            _ => false,
        };
        let span = self.parts.iter().find_map(|part| match part {
            Part::Instructions(tokens) => tokens.windows(2).find(|pair| sets_startup(pair)).map(|pair| pair[1].span),
            Part::Definition(_) => None,
        });
        if let Some(span) = span {
            let kinds = [TokenKind::Name(symbols.intern("run")), TokenKind::Variable(symbols.intern("startup"))];
            self.parts.push(Part::Instructions(kinds.map(|kind| Token { kind, span, starts_line: false }).into()));
        }
    }

    fn without_listing_punctuation(&mut self, source: Rc<Source>, interactive: bool) -> Rc<Source> {
        let mut listing = read_listing(&source.text, !interactive);
        if let Some((nine, true)) = listing.halt {
            let span = source.span.part(nine.start, nine.end);
            let warning = Problem::warning(span, "9 ends the program, so what follows it was not read");
            self.problems.push(warning.hint("remove this 9 if the rest should run"));
            listing.text.truncate(nine.end);
        } else if listing.is_partial || !listing.is_balanced {
            return source;
        }
        if let Some(five) = listing.lone_five {
            let span = source.span.part(five.start, five.end);
            let warning = Problem::warning(span, "this 5 has no distance in its brackets, so it takes the next number");
            self.problems.push(warning.hint("write it as {5,10}"));
        }
        Rc::new(Source { name: String::new(), text: listing.text, span: source.span })
    }

    fn split(&mut self, mut items: &[Item], symbols: &mut Symbols) {
        while let Some(first) = items.first() {
            if is_title(first) {
                items = &items[self.definition(items, symbols)..];
                continue;
            }
            let length = next_title(items);
            let tokens = tokenize(&items[..length], self.dialect, symbols);
            self.parts.push(Part::Instructions(tokens.into()));
            items = &items[length..];
        }
    }

    /// Reads the definition that `items` start with, and gives the number of items that it took.
    fn definition(&mut self, items: &[Item], symbols: &mut Symbols) -> usize {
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
            let problem =
                Problem::syntax(title[title.len().min(2) - 1].span, "`to` needs a plain word as the procedure's name");
            self.problems.push(problem.hint("a definition starts like `to square :size`"));
            return taken;
        };
        if end.is_none() && !self.unfinished {
            let problem = Problem::new(
                Code::NoEnd,
                title[0].span.to(title[1].span),
                format!("the procedure {name} has no `end`"),
            );
            self.problems.push(problem.hint("put `end` on a line of its own after the procedure's last line"));
            self.unfinished = taken == items.len();
        }
        let blank = Definition {
            is_macro: title[0].is_word(".macro"),
            span: title[0].span.to(items[taken - 1].span),
            ..Definition::new(symbols.intern(&name), self.dialect)
        };
        let mut with_inputs = |count: usize| {
            let mut definition = blank.clone();
            definition.read_inputs(&title[2..2 + count], symbols)?;
            definition.body = items[2 + count..end.unwrap_or(taken)].into();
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

    pub fn definitions(&self) -> impl Iterator<Item = &Rc<Definition>> {
        self.parts.iter().filter_map(|part| match part {
            Part::Definition(definition) => Some(definition),
            Part::Instructions(_) => None,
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
    let script = Script::read(&source, dialect, true, &mut Symbols::default());
    let open_parenthesis = |token: &Token| matches!(token.kind, TokenKind::Open { is_closed: false });
    script.unfinished
        || matches!(script.parts.last(), Some(Part::Instructions(tokens)) if tokens.iter().any(open_parenthesis))
}
