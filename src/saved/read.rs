//! Cutting a saved workspace into direct lines and ordinary code.

use std::ops::Range;
use std::rc::Rc;

use super::line::recognize;
use super::{DRAWING_HEADING, FORMAT_MARK, NEWEST_FORMAT};
use crate::diagnostic::ErrorNumber;
use crate::message::FileMessage;
use crate::runtime::{Fallible, Fault, Runtime};
use crate::source::{FileOffset, unified};
use crate::syntax::{Dialect, Part, SavedLines, Script, Settings, Syntax, unescape};

fn format_of(text: &str, dialect: Dialect) -> u32 {
    let number = text[dialect.heading().len()..].strip_prefix(FORMAT_MARK).and_then(|rest| rest.split_once('.'));
    number.and_then(|(number, _)| number.parse().ok()).unwrap_or(1)
}

/// Whether a text is a workspace with nothing in it that saving it again would lose, such as a note or a command.
pub fn is_as_saved(text: &str) -> bool {
    let text = unified(text);
    let Some(mut dialect) = Dialect::of_workspace(&text) else { return false };
    let (format, mut rest) = (format_of(&text, dialect), &*text);
    let language = Settings::of_script(&text).commands.unwrap_or_default();
    while !rest.is_empty() {
        let length = recognize(rest, dialect, format).map(|direct| direct.length).or_else(|| {
            let syntax = Syntax { language, ..dialect.into() };
            let (line, heading) = (&rest[..syntax.line_length(rest)], Dialect::of_workspace(rest));
            dialect = heading.unwrap_or(dialect);
            let is_own = heading.is_some() || ["", DRAWING_HEADING].contains(&line.trim()) || Settings::is_line(line);
            syntax.definition_length(rest).or(is_own.then_some(line.len()))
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
    /// The ordinary code that has been passed over, and is still to be parsed.
    code: Range<usize>,
    /// An offset in the text and the number of lines above it, so that lines are counted only once.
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
                FileOffset { offset: code.start, lines: self.counted.1 },
            )?;
            self.runtime.within_limits(|workspace, interrupt| {
                self.script.append(&source, workspace.vocabulary.syntax(dialect), &mut workspace.symbols, interrupt);
            })?;
        }
        Ok(())
    }

    /// Adds the line at `range` to the direct lines just before it, or starts a new run of them, and gives that run.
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
        let length = syntax.definition_length(rest).unwrap_or_else(|| syntax.line_length(rest));
        if let Some(next) = Dialect::of_workspace(rest) {
            reader.read_code(std::mem::replace(&mut dialect, next))?;
        } else if !reader.code.is_empty() || !rest[..length].trim().is_empty() {
            reader.code = if reader.code.is_empty() { at } else { reader.code.start }..at + length;
        }
        at += length;
    }
    reader.read_code(dialect)?;
    reader.runtime.workspace.give_slots();
    Ok(reader.script)
}
