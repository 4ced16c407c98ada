//! From a sentence in English back to its message, for the results whose public type is a `String`.
//!
//! Each message is worded once with a marker for every argument, which gives its template: pieces of
//! fixed text with gaps between them. A sentence belongs to the template that it fits with the most
//! fixed text, and what fills the gaps is its arguments. A test takes every message there and back.

use std::sync::LazyLock;

use super::*;

type Declaration = (&'static str, &'static [(&'static str, &'static str)]);

pub(super) const DECLARED: &[&[Declaration]] = &[
    CheckMessage::DECLARED,
    CompareMessage::DECLARED,
    DrawingMessage::DECLARED,
    FileMessage::DECLARED,
    HelpMessage::DECLARED,
    IdeMessage::DECLARED,
    Needs::DECLARED,
    PasteMessage::DECLARED,
    PuzzleMessage::DECLARED,
    ReportMessage::DECLARED,
    RunMessage::DECLARED,
    SchoolMessage::DECLARED,
    SyntaxMessage::DECLARED,
    Unusable::DECLARED,
];

const MARKER: char = '\0';

struct Template {
    declaration: Declaration,
    /// The argument that is 1, if these are the words for a singular.
    singular: Option<&'static str>,
    /// One more than there are gaps.
    fixed: Vec<String>,
    /// The argument in each gap.
    gaps: Vec<String>,
}

static TEMPLATES: LazyLock<Vec<Template>> = LazyLock::new(|| {
    let mut templates: Vec<_> = DECLARED.concat().into_iter().flat_map(Template::all).collect();
    // One that has no words of its own would fit any text.
    templates.retain(|template| template.fixed.iter().any(|piece| !piece.trim().is_empty()));
    templates.sort_by_cached_key(|template| std::cmp::Reverse(template.fixed.iter().map(String::len).sum::<usize>()));
    templates
});

impl Template {
    /// The usual one, and one for each argument that changes the words when it is 1.
    fn all(declaration: Declaration) -> Vec<Self> {
        let (code, arguments) = declaration;
        let marked = |name: &str| format!("{MARKER}{name}{MARKER}");
        let worded = |singular: Option<&str>| {
            let value = |name| if singular == Some(name) { Message::from("1") } else { marked(name).into() };
            Message::new(&LIBRARY, code, arguments.iter().map(|&(name, _)| (name, value(name))).collect()).to_string()
        };
        let template = |singular, text: &str| {
            let pieces = || text.split(MARKER).map(String::from);
            let (fixed, gaps) = (pieces().step_by(2).collect(), pieces().skip(1).step_by(2).collect());
            Self { declaration, singular, fixed, gaps }
        };
        let usual = worded(None);
        let singulars = arguments.iter().filter_map(|&(name, _)| {
            let text = worded(Some(name));
            (text != usual.replace(&marked(name), "1")).then(|| template(Some(name), &text))
        });
        singulars.chain([template(None, &usual)]).collect()
    }

    /// What fills each gap, if the sentence fits.
    fn fit<'a>(&self, sentence: &'a str) -> Option<Vec<&'a str>> {
        let (first, others) = self.fixed.split_first()?;
        let rest = sentence.strip_prefix(first)?;
        let Some((last, between)) = others.split_last() else { return rest.is_empty().then(Vec::new) };
        let (mut rest, mut fillings) = (rest.strip_suffix(last)?, Vec::new());
        for piece in between {
            let (filling, after) = rest.split_once(piece)?;
            fillings.push(filling);
            rest = after;
        }
        fillings.push(rest);
        Some(fillings)
    }
}

fn recognize(sentence: &str) -> Option<(&'static Template, Vec<&str>)> {
    TEMPLATES.iter().find_map(|template| Some((template, template.fit(sentence)?)))
}

/// The [code](crate::Diagnostic::code) of a sentence that the library gave as plain text, such as an error of
/// [`decode`](crate::decode).
pub fn message_code(sentence: &str) -> Option<&'static str> {
    recognize(sentence).map(|(template, _)| template.declaration.0)
}

/// `depth` is how many levels of messages within messages to follow.
fn translate(sentence: &str, language: Language, depth: u32) -> String {
    let Some((template, fillings)) = recognize(sentence).filter(|_| depth > 0) else { return sentence.into() };
    let (code, declared) = template.declaration;
    let mut arguments: Vec<_> = template.singular.map(|name| (name, "1".into())).into_iter().collect();
    for (name, filling) in template.gaps.iter().zip(fillings) {
        let Some(&(name, kind)) = declared.iter().find(|(known, _)| known == name) else { continue };
        let text = if kind == "Message" { translate(filling, language, depth - 1) } else { filling.into() };
        arguments.push((name, text.into()));
    }
    Message::new(&LIBRARY, code, arguments).in_language(language)
}

impl Language {
    /// Translates a sentence that the library gave as plain text: a puzzle's reason or error, a picture's warning,
    /// or the error of [`decode`](crate::decode) or of a `parse`. Text that it does not know stays as it is.
    ///
    /// ```
    /// use turtle_logo::{Language, puzzles::Size};
    ///
    /// let error = "big".parse::<Size>().unwrap_err().to_string();
    /// assert!(Language::Chinese.translate(&error).starts_with("`big` 不是棋盘的大小"));
    /// ```
    pub fn translate(self, sentence: &str) -> String {
        if self.index() == 0 { sentence.into() } else { translate(sentence, self, 4) }
    }
}
