//! Cutting a saved workspace into direct lines and ordinary code.

use std::ops::Range;
use std::rc::Rc;

use super::line::recognize;
use super::{DRAWING_HEADING, FORMAT_MARK, NEWEST_FORMAT};
use crate::diagnostic::ErrorNumber;
use crate::message::FileMessage;
use crate::runtime::{Fallible, Fault, Runtime};
use crate::source::{Origin, unified};
use crate::syntax::{Dialect, Lexeme, Opener, Part, SavedLines, Script, Settings, Syntax, unescape};

/// A line of code, with the lines that its brackets and `~`s take in.
#[derive(Default)]
struct Line {
    length: usize,
    words: usize,
    title: Option<Opener>,
    starts_with_end: bool,
    /// Whether an `end` follows its first word, or in a title the procedure's name.
    has_end: bool,
    heading: Option<Dialect>,
}

impl Line {
    /// `opener` is that of the definition which it is in.
    fn at(text: &str, syntax: Syntax, opener: Option<Opener>) -> Self {
        let mut line = Self { length: text.len(), heading: Dialect::of_workspace(text), ..Self::default() };
        let (mut depth, mut is_continued) = (0_usize, false);
        for (lexeme, range) in syntax.lex(text) {
            match lexeme {
                Lexeme::LineEnd if !std::mem::take(&mut is_continued) && depth == 0 => {
                    return Self { length: range.end, ..line };
                }
                Lexeme::Comment => is_continued = text[range].ends_with('~') && line.words > 0,
                Lexeme::CloseList | Lexeme::CloseArray => depth = depth.saturating_sub(1),
                Lexeme::OpenList | Lexeme::OpenArray => (line.words, depth) = (line.words + 1, depth + 1),
                Lexeme::Word if depth == 0 => {
                    line.title = if line.words == 0 { syntax.opener(&text[range.clone()]) } else { line.title };
                    let is_end = syntax.closes(line.title.or(opener).unwrap_or(Opener::To), &text[range]);
                    line.starts_with_end |= line.words == 0 && is_end;
                    line.has_end |= line.words > usize::from(line.title.is_some()) && is_end;
                    line.words += 1;
                }
                Lexeme::Word | Lexeme::LineEnd | Lexeme::Continuation | Lexeme::OpenBar => {}
            }
        }
        line
    }
}

/// The length of the definition that `text` starts with, by the rule that `Script` follows: an `end`
/// on the title's line, or else the first that starts a line, or else the first of all.
fn definition_length(text: &str, title: &Line, syntax: Syntax) -> usize {
    let (mut length, mut first_end) = (title.length, None);
    while !title.has_end && length < text.len() {
        let line = Line::at(&text[length..], syntax, title.title);
        // An older workspace may have a procedure with the Chinese name of `to`.
        if line.title.is_some_and(|opener| opener == Opener::To || title.title == line.title) {
            break;
        }
        length += line.length;
        if line.starts_with_end {
            return length;
        }
        first_end = first_end.or(line.has_end.then_some(length));
    }
    first_end.unwrap_or(length)
}

fn format_of(text: &str, dialect: Dialect) -> u32 {
    let number = text[dialect.heading().len()..].strip_prefix(FORMAT_MARK).and_then(|rest| rest.split_once('.'));
    number.and_then(|(number, _)| number.parse().ok()).unwrap_or(1)
}

/// Whether a text is a workspace with nothing in it that saving it again would lose, such as a note or a command.
pub fn is_as_saved(text: &str) -> bool {
    let text = unified(text);
    let Some(mut dialect) = Dialect::of_workspace(&text) else { return false };
    let (format, mut rest) = (format_of(&text, dialect), &*text);
    let language = Settings::of_script(&text).language.unwrap_or_default();
    while !rest.is_empty() {
        let length = recognize(rest, dialect, format).map(|direct| direct.length).or_else(|| {
            let syntax = Syntax { language, ..dialect.into() };
            let line = Line::at(rest, syntax, None);
            dialect = line.heading.unwrap_or(dialect);
            let is_own = line.heading.is_some()
                || ["", DRAWING_HEADING].contains(&rest[..line.length].trim())
                || Settings::is_line(&rest[..line.length]);
            if line.title.is_some() {
                Some(definition_length(rest, &line, syntax))
            } else {
                is_own.then_some(line.length)
            }
        });
        let Some(length) = length else { return false };
        rest = &rest[length..];
    }
    true
}

struct Reader<'a> {
    runtime: &'a mut Runtime,
    name: &'a str,
    text: Rc<String>,
    script: Script,
    /// Code that has been passed, and not yet read.
    code: Range<usize>,
    /// A place in the text, and the number of lines above it.
    counted: (usize, usize),
}

impl Reader<'_> {
    fn read_code(&mut self, dialect: Dialect) -> Fallible<()> {
        let code = std::mem::take(&mut self.code);
        if !code.is_empty() {
            let (from, line) = self.counted;
            self.counted = (code.start, line + self.text[from..code.start].matches('\n').count());
            let source = self.runtime.keep_source(
                self.name,
                &self.text[code.clone()],
                Origin { offset: code.start, lines: self.counted.1 },
            )?;
            self.runtime.within_limits(|workspace, interrupt| {
                self.script.append(&source, workspace.vocabulary.syntax(dialect), &mut workspace.symbols, interrupt);
            })?;
        }
        Ok(())
    }

    /// The run of direct lines that ends with `range`.
    fn direct_lines(&mut self, range: Range<usize>, dialect: Dialect) -> Option<&mut SavedLines> {
        if !matches!(self.script.parts.last(), Some(Part::Saved(lines)) if lines.dialect == dialect && lines.range.end == range.start)
        {
            let (text, range) = (Rc::clone(&self.text), range.clone());
            let lines = SavedLines { text, range, dialect, variables: Vec::new(), defines_procedures: false };
            self.script.parts.push(Part::Saved(lines));
        }
        let Some(Part::Saved(lines)) = self.script.parts.last_mut() else { return None };
        lines.range.end = range.end;
        Some(lines)
    }
}

/// Reads a text that starts with the heading of `dialect`. Only its code is kept as a source.
pub fn read(runtime: &mut Runtime, name: &str, text: &str, mut dialect: Dialect) -> Fallible<Script> {
    let text = Rc::new(unified(text).into_owned());
    let format = format_of(&text, dialect);
    if format > NEWEST_FORMAT {
        return Err(Fault::new(ErrorNumber::File, FileMessage::NewerWorkspace { name: name.into(), format })
            .hint(FileMessage::InstallNewest));
    }
    let mut script = Script::empty(dialect);
    script.is_workspace = true;
    let mut reader = Reader { runtime, name, text: Rc::clone(&text), script, code: 0..0, counted: (0, 0) };
    let mut at = 0;
    while at < text.len() {
        let rest = &text[at..];
        reader.runtime.spend(1)?;
        if let Some(direct) = recognize(rest, dialect, format) {
            reader.read_code(dialect)?;
            let variable = direct.name.filter(|_| direct.builtin == "Make");
            let variable = variable.map(|name| reader.runtime.workspace.intern(&unescape(name)));
            if let Some(lines) = reader.direct_lines(at..at + direct.length, dialect) {
                lines.variables.extend(variable);
                lines.defines_procedures |= matches!(direct.builtin, "copydef" | "Define" | ".Defmacro");
            }
            at += direct.length;
            continue;
        }
        let syntax = reader.runtime.workspace.vocabulary.syntax(dialect);
        let line = Line::at(rest, syntax, None);
        let length = if line.title.is_some() { definition_length(rest, &line, syntax) } else { line.length };
        if let Some(next) = line.heading {
            reader.read_code(std::mem::replace(&mut dialect, next))?;
        } else if line.words > 0 || !reader.code.is_empty() || !rest[..length].trim().is_empty() {
            reader.code = if reader.code.is_empty() { at } else { reader.code.start }..at + length;
        }
        at += length;
    }
    reader.read_code(dialect)?;
    reader.runtime.workspace.give_slots();
    Ok(reader.script)
}
