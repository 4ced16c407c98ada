//! Help while a line is typed: completion, colours, matching brackets and hints of inputs.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::ops::Range;

use rustyline::completion::Completer;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::Validator;
use rustyline::{Context, Helper};
use turtle_logo::Session;
use turtle_logo::ide::{Document, Highlight};

use super::help::{self, COMMANDS};

/// The most bytes of an entry's earlier lines that are used, since they are analysed again at each key.
const LONGEST_CONTEXT: usize = 4000;
const FAINT: &str = "2";
const PROCEDURE: &str = "36";
const MATCHED: &str = "1;4";

#[derive(Default)]
pub struct LineHelper {
    /// The REPL's session, on loan while code is typed. At other times it is a placeholder.
    session: RefCell<Session>,
    is_helping: bool,
    /// The entry's lines above this one, which may declare its variables.
    above: String,
    /// The line that was last analysed, with its analysis.
    read: RefCell<Option<(String, Document)>>,
    /// The line as it was last shown.
    pub last_line: Cell<String>,
    /// Whether the line has been entered, so that a bracket's partner is no longer worth showing.
    is_entered: Cell<bool>,
}

impl LineHelper {
    /// Borrows the session and starts to help, or gives it back and stops.
    pub fn exchange(&mut self, session: &mut Session, above: &str) {
        self.above = if above.len() <= LONGEST_CONTEXT { above.into() } else { String::new() };
        std::mem::swap(self.session.get_mut(), session);
        (self.is_helping, self.read) = (!self.is_helping, None.into());
    }

    /// Asks about the lines above and this one together. `None` while a script reads its input.
    fn ask<T>(&self, line: &str, question: impl FnOnce(&Document) -> T) -> Option<T> {
        let mut read = self.is_helping.then(|| self.read.borrow_mut())?;
        read.take_if(|(known, _)| known != line);
        let analyse = || (line.into(), Document::of_entry(&self.session.borrow(), &(self.above.clone() + line)));
        Some(question(&read.get_or_insert_with(analyse).1))
    }

    /// Converts a range in the whole entry to one in the line. `None` if it starts in an earlier line.
    fn in_line(&self, range: Range<usize>) -> Option<Range<usize>> {
        Some(range.start.checked_sub(self.above.len())?..range.end - self.above.len())
    }

    /// The inputs of the REPL command that `text` names, unless a procedure has that name.
    fn inputs_of_command(&self, text: &str) -> Option<&'static str> {
        let command = COMMANDS.iter().find(|(name, ..)| name.eq_ignore_ascii_case(help::english(text)));
        command
            .map(|&(_, _, inputs, _)| inputs)
            .filter(|_| self.is_helping && !self.session.borrow_mut().workspace().has_procedure(text))
    }
}

fn color(highlight: Highlight) -> Option<&'static str> {
    match highlight {
        Highlight::Comment => Some(FAINT),
        Highlight::Number | Highlight::Opcode => Some("33"),
        Highlight::Text => Some("32"),
        Highlight::Variable | Highlight::Input => Some("35"),
        Highlight::Keyword | Highlight::Builtin | Highlight::Procedure => Some(PROCEDURE),
        _ => None,
    }
}

impl Completer for LineHelper {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<String>)> {
        let mut found = self.ask(line, |document| document.completions(self.above.len() + cursor)).unwrap_or_default();
        found.range = self.in_line(found.range).unwrap_or_default();
        let (before, typed) = (&line[..found.range.start], line[found.range.clone()].to_lowercase());
        if typed.is_empty() && !before.ends_with([':', '：', '"']) {
            return Ok((cursor, Vec::new()));
        }
        let commands = COMMANDS.iter().flat_map(|&(name, chinese, ..)| [name, chinese]);
        let commands = commands.filter(|name| before.trim().is_empty() && name.starts_with(&typed));
        let mut names: Vec<_> =
            found.items.into_iter().map(|item| item.name).chain(commands.map(String::from)).collect();
        names.sort();
        names.dedup();
        Ok((found.range.start, names))
    }
}

/// A hint that the right arrow does not type in.
pub struct InputsHint(String);

impl Hint for InputsHint {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for LineHelper {
    type Hint = InputsHint;

    /// The inputs that the last call still lacks.
    fn hint(&self, line: &str, cursor: usize, _: &Context<'_>) -> Option<InputsHint> {
        self.last_line.set(line.into());
        let of_call = || {
            let signature = self.ask(line, |document| document.signature(self.above.len() + cursor))??;
            let is_begun = !line.ends_with(' ') && !line.to_lowercase().ends_with(&signature.name.to_lowercase());
            Some(signature.inputs[signature.active + usize::from(is_begun)..].join(" "))
        };
        let inputs = self.inputs_of_command(line.trim()).map(String::from).or_else(of_call);
        let gap = if line.ends_with(' ') { "" } else { " " };
        inputs
            .filter(|inputs| !inputs.is_empty() && cursor == line.len())
            .map(|inputs| InputsHint(format!("{gap}{inputs}")))
    }
}

impl Highlighter for LineHelper {
    fn highlight<'l>(&self, line: &'l str, cursor: usize) -> Cow<'l, str> {
        let pieces = self.ask(line, |document| {
            let partner = document
                .partner(self.above.len() + cursor)
                .filter(|_| !self.is_entered.get())
                .map(|partner| (partner, MATCHED));
            let pieces =
                document.highlights().into_iter().filter_map(|(range, highlight)| Some((range, color(highlight)?)));
            pieces.chain(partner).filter_map(|(range, color)| Some((self.in_line(range)?, color))).collect::<Vec<_>>()
        });
        let (mut pieces, first) = (pieces.unwrap_or_default(), line.split(' ').next().unwrap_or_default());
        pieces.extend(self.inputs_of_command(first).map(|_| (0..first.len(), PROCEDURE)));
        pieces.sort_by_key(|(range, _)| range.start);
        let (mut colored, mut done) = (String::new(), 0);
        for (range, color) in pieces {
            if range.start >= done {
                colored += &format!("{}\x1b[{color}m{}\x1b[0m", &line[done..range.start], &line[range.clone()]);
                done = range.end;
            }
        }
        (colored + &line[done..]).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        format!("\x1b[{FAINT}m{hint}\x1b[0m").into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        self.is_entered.set(kind == CmdKind::ForcedRefresh);
        true
    }
}

impl Validator for LineHelper {}

impl Helper for LineHelper {}
