//! Finds where a line of code or a definition ends, both among items and in text that has not been read yet.

use std::ops::Range;

use super::{Lexeme, Opener, Syntax};

impl Syntax {
    /// Finds the last word of a definition, and says whether that is its `end`.
    ///
    /// `words` are those outside brackets after the opener at `start`: each with its place, whether it starts a line, and
    /// its spelling. The search stops before the next title, which `is_opener` recognises.
    ///
    /// The definition ends at an `end` on the title's line, or else at the first that starts a line, or else at the first
    /// of all. The order matters because `end` in the middle of a line may be a variable without its colon.
    pub(super) fn definition_end<'a>(
        self,
        (opener, start): (Opener, usize),
        words: impl Iterator<Item = (usize, bool, &'a str)>,
        is_opener: impl Fn(&str) -> bool,
    ) -> (usize, bool) {
        let ignores_lines = self.rules.defines_anywhere;
        let (mut last, mut first_end, mut is_title_line) = (start, None, true);
        for (place, starts_line, word) in words {
            if (starts_line || ignores_lines) && is_opener(word) {
                break;
            }
            is_title_line &= !starts_line;
            let is_name = last == start && (is_title_line || ignores_lines);
            if !is_name && self.closes(opener, word) {
                if is_title_line || starts_line || ignores_lines {
                    return (place, true);
                }
                first_end = first_end.or(Some(place));
            }
            last = place;
        }
        (first_end.unwrap_or(last), first_end.is_some())
    }

    /// The length of the whole lines that a definition takes, if the first line of `text` starts one.
    pub fn definition_length(self, text: &str) -> Option<usize> {
        let mut lexemes = self.outer_lexemes(text);
        let (_, first) = lexemes.next()?;
        let (opener, mut follows_line_end) = (self.opener(&text[first.clone()])?, false);
        let words = lexemes.filter_map(|(lexeme, range)| {
            let starts_line = std::mem::replace(&mut follows_line_end, lexeme == Lexeme::LineEnd);
            (!follows_line_end).then(|| (range.start, starts_line, &text[range]))
        });
        // In a definition that `to` has opened, the Chinese opener may be the name of another procedure.
        let is_opener = |word: &str| self.opener(word).is_some_and(|next| next == Opener::To || next == opener);
        let (last, _) = self.definition_end((opener, first.start), words, is_opener);
        Some(last + self.line_length(&text[last..]))
    }

    /// The length of the first line of `text`, with the lines that its brackets and `~`s join to it.
    pub fn line_length(self, text: &str) -> usize {
        self.outer_lexemes(text).find(|(lexeme, _)| *lexeme == Lexeme::LineEnd).map_or(text.len(), |(_, end)| end.end)
    }

    /// The words and opening brackets outside all brackets, and the line ends there that no `~` cancels.
    fn outer_lexemes(self, text: &str) -> impl Iterator<Item = (Lexeme, Range<usize>)> {
        let (mut depth, mut has_code, mut is_continued) = (0_usize, false, false);
        self.lex(text).filter(move |(lexeme, range)| {
            let is_outer = depth == 0;
            match lexeme {
                Lexeme::LineEnd => {
                    let ends_line = !std::mem::take(&mut is_continued) && is_outer;
                    has_code &= !ends_line;
                    return ends_line;
                }
                Lexeme::Comment => is_continued = has_code && text[range.clone()].ends_with('~'),
                Lexeme::OpenList | Lexeme::OpenArray => (depth, has_code) = (depth + 1, true),
                Lexeme::CloseList | Lexeme::CloseArray => depth = depth.saturating_sub(1),
                Lexeme::Word => has_code = true,
                Lexeme::Continuation | Lexeme::OpenBar => {}
            }
            is_outer && matches!(lexeme, Lexeme::Word | Lexeme::OpenList | Lexeme::OpenArray)
        })
    }
}
