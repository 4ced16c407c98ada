//! Formatting that never changes what a program does: a new layout is kept only if it reads back as the same tree.

use super::layout::{Freedom, lay_out};
use super::obstacles::{Cause, Obstacle};
use super::purpose::is_among;
use super::{Document, File, ancestors};
use crate::analysis::NodeKind;
use crate::message::IdeMessage;
use crate::syntax::{Lexeme, is_blank};

/// With one of these mistakes, nobody knows what the lines belong to.
const BROKEN: [&str; 9] = [
    "unclosed-bracket",
    "stray-bracket",
    "mismatched-bracket",
    "unclosed-bar",
    "unclosed-parenthesis",
    "stray-parenthesis",
    "missing-end",
    "nested-too-deep",
    "not-a-setting",
];
/// The built-ins that show a procedure as it was typed, and those that show its words.
const SHOW_LAYOUT: &str = "printout poall pops pot pots fulltext def save savel step help";
const SHOW_WORDS: &str = "text error";

impl Document {
    /// The script in the one style. A pasted listing and a saved workspace stay as they are.
    ///
    /// # Errors
    ///
    /// A sentence on why it must be left alone: a bracket is broken, or the result might be another program.
    pub fn formatted(&self) -> Result<String, String> {
        self.formatted_for(&[])
    }

    /// The same, for a script that these programs load. They too must find its procedures as they were.
    ///
    /// # Errors
    ///
    /// As for [`formatted`](Self::formatted).
    pub fn formatted_for(&self, loaders: &[Self]) -> Result<String, String> {
        let script = self.script();
        if script.is_verbatim {
            return Ok(script.text.clone());
        }
        self.check_shape(script)?;
        // The files that it loads may change how it is parsed, so they are read again too.
        let same = |text: String| {
            let new = self.edited([(0, 0..script.text.len(), &*text)].into_iter());
            let is_same = script.is_same_program(new.script())
                && self.diagnostics.iter().map(|old| old.code()).eq(new.diagnostics.iter().map(|new| new.code()));
            is_same.then_some(text)
        };
        let freedom = loaders.iter().map(Self::freedom).fold(self.freedom(), Freedom::max);
        let careful = || (freedom == Freedom::All).then(|| same(lay_out(script, Freedom::KeepWords))).flatten();
        same(lay_out(script, freedom)).or_else(careful).ok_or_else(|| self.worded(IdeMessage::CannotProveSame))
    }

    /// Fails if one of its files is so broken that nobody knows what its lines belong to.
    pub(super) fn check_shape(&self, file: &File) -> Result<(), String> {
        let broken = self.diagnostics.iter().find(|diagnostic| match diagnostic.file() {
            Some(name) => name == file.name && BROKEN.contains(&diagnostic.code()),
            None => diagnostic.is_error(),
        });
        broken.map_or(Ok(()), |broken| {
            let (line, problem) = (broken.line().unwrap_or(1), broken.message().into());
            Err(self.worded(IdeMessage::BrokenShape { line, problem }))
        })
    }

    /// A program that can look at its own procedures must find them as they were.
    fn freedom(&self) -> Freedom {
        let of_obstacle = |obstacle: &Obstacle| match &obstacle.cause {
            _ if obstacle.is_unknown_code() => Freedom::KeepProcedures,
            Cause::Shown(name) => match self.builtin(name) {
                Some(shower) if is_among(SHOW_LAYOUT, shower) => Freedom::KeepProcedures,
                Some(shower) if is_among(SHOW_WORDS, shower) => Freedom::KeepWords,
                _ => Freedom::All,
            },
            // A procedure that is made as it runs may take for data what the tree has as a block.
            Cause::Defines(_) => Freedom::KeepWords,
            _ => Freedom::All,
        };
        self.names().obstacles.iter().map(of_obstacle).max().unwrap_or(Freedom::All)
    }
}

impl File {
    fn is_same_program(&self, other: &Self) -> bool {
        fn shape(file: &File) -> impl Iterator<Item = (&NodeKind, usize)> {
            file.tree.walk().map(|node| (node.kind(), ancestors(node).take(200).count()))
        }
        // What each line has, which the tree does not tell of arrays, comments and skipped words.
        fn lines(file: &File) -> Vec<String> {
            let ends = |(lexeme, range): (Lexeme, std::ops::Range<usize>)| match lexeme {
                Lexeme::LineEnd => "\n".into(),
                _ => file.text[range].replace(is_blank, ""),
            };
            let text: String = file.lexemes().into_iter().map(ends).collect();
            text.lines().filter(|line| !line.is_empty()).map(String::from).collect()
        }
        !other.is_verbatim && shape(self).eq(shape(other)) && lines(self) == lines(other)
    }
}
