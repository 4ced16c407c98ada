//! Errors and warnings, as users read them.

mod fix;
mod problem;
mod suggest;

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

pub use fix::Fix;
pub(crate) use problem::{ErrorNumber, Problem};
pub(crate) use suggest::closest;

use crate::message::{Language, Message, ReportMessage};
use crate::source::{Location, SourceSpan, Sources};

/// One error or warning. It displays in English, with its place, the marked source line and its hints.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostic {
    is_error: bool,
    message: Message,
    place: Option<Excerpt>,
    hints: Vec<Message>,
    fix: Option<Fix>,
    callers: Vec<Caller>,
}

/// One of the calls that were running when an error happened.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Caller {
    /// The procedure that was called. `None` for a file that was loaded.
    pub procedure: Option<String>,
    /// The call. `None` if it is in code that the program computed.
    pub location: Option<Location>,
    /// How many such calls there were in a row, as in a recursion.
    pub times: usize,
    /// How many other calls are left out between this one and the one listed before it.
    pub skipped_before: usize,
}

impl Caller {
    fn notes(&self, language: Language) -> impl Iterator<Item = String> {
        let times = self.times;
        let call = match (self.procedure.clone(), self.location.as_ref().map(Location::to_string)) {
            (Some(procedure), Some(location)) => ReportMessage::CalledAt { procedure, times, location },
            (Some(procedure), None) => ReportMessage::CalledByComputedCode { procedure, times },
            (None, Some(location)) => ReportMessage::LoadedAt { times, location },
            (None, None) => ReportMessage::LoadedByComputedCode { times },
        };
        let skipped = (self.skipped_before > 0).then_some(ReportMessage::CallsLeftOut { count: self.skipped_before });
        skipped.into_iter().chain([call]).map(move |note| Message::from(note).in_language(language))
    }
}

/// The line of source that a diagnostic shows.
#[derive(Clone, PartialEq, Eq)]
struct Excerpt {
    file: String,
    span: SourceSpan,
    text: String,
    /// The bytes of `text` that are underlined.
    marked: Range<usize>,
}

impl Diagnostic {
    pub(crate) fn new(problem: Problem, sources: &Sources, callers: Vec<Caller>) -> Self {
        let place = sources.find(problem.span).map(|source| {
            let range = source.range(problem.span);
            let around = source.line_around(range.start);
            // Only so much of a very long line can be shown.
            let cut = source.text.floor_char_boundary(range.start + 400);
            let end = around.end.min(cut);
            Excerpt {
                file: source.name.clone(),
                span: source.resolve(problem.span),
                text: source.text[around.start..end].to_owned(),
                marked: range.start - around.start..range.end.min(end) - around.start,
            }
        });
        let (is_error, fix) = (problem.is_error(), Fix::of(&problem, sources));
        Self { is_error, message: problem.message, place, hints: problem.hints, fix, callers }
    }

    /// Whether this is an error rather than a warning.
    pub fn is_error(&self) -> bool {
        self.is_error
    }

    /// The name of this kind of message, such as `unknown-procedure`. It stays the same when the wording changes.
    pub fn code(&self) -> &'static str {
        self.message.code()
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> &Message {
        &self.message
    }

    /// The name of the script, if the diagnostic has a place.
    pub fn file(&self) -> Option<&str> {
        self.place.as_ref().map(|place| &*place.file)
    }

    /// The line, from 1.
    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.span.start.line)
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.span.start.column)
    }

    /// The piece of the script that is at fault.
    pub fn span(&self) -> Option<SourceSpan> {
        self.place.as_ref().map(|place| place.span)
    }

    /// The calls that were running, from the innermost out.
    pub fn callers(&self) -> &[Caller] {
        &self.callers
    }

    /// What might mend it.
    pub fn hints(&self) -> &[Message] {
        &self.hints
    }

    /// The edit that a hint describes, if it describes just one.
    pub fn fix(&self) -> Option<Fix> {
        self.fix.clone()
    }

    /// A copy in which each hint is replaced by what `replacement` gives for it, if that gives one.
    ///
    /// Hints name the library's settings, such as `Dialect::Logo`. This lets an application name its own.
    pub fn reworded(&self, mut replacement: impl FnMut(&Message) -> Option<Message>) -> Self {
        let hints = self.hints.iter().map(|hint| replacement(hint).unwrap_or_else(|| hint.clone())).collect();
        Self { hints, ..self.clone() }
    }

    /// The text as it displays, in a language.
    pub fn in_language(&self, language: Language) -> String {
        self.render(&Renderer::plain(), language)
    }

    /// The text of [`in_language`](Self::in_language), with a terminal's colour codes.
    pub fn colored(&self, language: Language) -> String {
        self.render(&Renderer::styled(), language)
    }

    fn render(&self, renderer: &Renderer, language: Language) -> String {
        let named = |level: Level<'static>, label| level.with_name(Message::from(label).in_language(language));
        let (help, note) = (named(Level::HELP, ReportMessage::HelpLabel), named(Level::NOTE, ReportMessage::NoteLabel));
        let level = match self.is_error {
            true => named(Level::ERROR, ReportMessage::ErrorLabel),
            false => named(Level::WARNING, ReportMessage::WarningLabel),
        };
        let message = self.message.in_language(language);
        let (title, details) = message.split_once('\n').unwrap_or((&message, ""));
        let mut group = Group::with_title(level.primary_title(printable(title)));
        if let Some(place) = &self.place {
            let shifted = |offset: usize| printable(&place.text[..offset]).len();
            let marked = AnnotationKind::Primary.span(shifted(place.marked.start)..shifted(place.marked.end));
            let snippet = Snippet::source(printable(&place.text)).line_start(place.span.start.line);
            group = group.element(snippet.path(printable(&place.file).replace('\n', "␊")).annotation(marked));
        }
        let details = Some(details).filter(|details| !details.is_empty());
        let calls = self.callers.iter().flat_map(|caller| caller.notes(language));
        let notes = details.map(str::to_owned).into_iter().chain(calls);
        let group = group
            .elements(self.hints.iter().map(|hint| help.clone().message(printable(&hint.in_language(language)))))
            .elements(notes.map(|text| note.clone().message(printable(&text))));
        renderer.render(&[group])
    }
}

/// The text with a visible sign in place of each control character but tabs and line ends, so that a
/// script's text or a file's name cannot steer the terminal that shows it.
pub fn printable(text: &str) -> String {
    let sign = |c: char| match c {
        '\t' | '\n' => c,
        '\0'..='\x1f' => char::from_u32(0x2400 + u32::from(c)).unwrap_or(c),
        '\x7f'..='\u{9f}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        _ => c,
    };
    text.chars().map(sign).collect()
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_language(Language::ENGLISH))
    }
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}\n")
    }
}

/// Why a run failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The script has mistakes, and none of it ran.
    Refused,
    /// The script went wrong as it ran.
    Runtime,
    /// The script passed one of its [`Limits`](crate::Limits).
    Limit,
    /// The host interrupted it.
    Interrupted,
    /// The host could not take its output.
    Output(std::io::ErrorKind),
}

/// A failed run. Under `unwrap` or `?` it reads as it would on the command line.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    pub(crate) kind: ErrorKind,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl Error {
    /// Why the run failed.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Every mistake of a refused script, or the one error that ended a run. Never empty.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let texts: Vec<_> = self.diagnostics.iter().map(Diagnostic::to_string).collect();
        f.write_str(&texts.join("\n\n"))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}\n")
    }
}

impl std::error::Error for Error {}
