//! Tracks what is still open in text that arrives a line at a time, without reading it again from its start.

use super::lexer::Brackets;
use super::{Dialect, Lexeme, Opener, Syntax};

/// The brackets, bars and definition that the lines so far have left open.
#[derive(Clone, Debug, Default)]
pub struct OpenBrackets {
    depth: usize,
    brackets: Brackets,
    in_bars: bool,
    definition: Option<Opener>,
}

impl OpenBrackets {
    /// Adds a line of data, as `readlist` takes it.
    pub fn push_data(&mut self, line: &str) {
        self.brackets = Brackets::IN_DATA;
        // In data a `;` starts no comment.
        self.push_line(&line.replace(';', "_"), Dialect::Logo.into());
    }

    /// Adds a line of code.
    pub fn push_line(&mut self, line: &str, syntax: Syntax) {
        let reopened = self.in_bars.then(|| format!("|{line}"));
        let line = reopened.as_deref().unwrap_or(line);
        self.in_bars = false;
        for (index, (lexeme, range)) in syntax.lex_within(line, &mut self.brackets).enumerate() {
            let word = &line[range.clone()];
            match lexeme {
                Lexeme::OpenList | Lexeme::OpenArray => self.depth += 1,
                Lexeme::CloseList | Lexeme::CloseArray => self.depth = self.depth.saturating_sub(1),
                Lexeme::OpenBar => self.in_bars = true,
                Lexeme::Word if self.depth > 0 => {}
                Lexeme::Word if index == 0 && syntax.opener(word).is_some() => {
                    self.definition = syntax.opener(word).filter(|_| range.end < line.trim_end().len())
                }
                Lexeme::Word => self.definition = self.definition.filter(|&opener| !syntax.closes(opener, word)),
                Lexeme::LineEnd | Lexeme::Comment | Lexeme::Continuation => {}
            }
        }
    }

    pub fn is_in_list(&self) -> bool {
        self.depth > 0
    }

    pub fn is_any_open(&self) -> bool {
        self.is_in_list() || self.in_bars || self.definition.is_some()
    }
}
