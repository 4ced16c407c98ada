//! Text that arrives a line at a time, and must not be read again from its start after each.

use super::{Dialect, Lexeme, lex};

/// What the lines so far have left open.
#[derive(Clone, Debug, Default)]
pub struct OpenBrackets {
    depth: usize,
    in_bars: bool,
    in_definition: bool,
}

impl OpenBrackets {
    pub fn push_line(&mut self, line: &str, dialect: Dialect) {
        let reopened = self.in_bars.then(|| format!("|{line}"));
        let line = reopened.as_deref().unwrap_or(line);
        self.in_bars = false;
        for (index, (lexeme, range)) in lex(line, dialect).enumerate() {
            let is = |keyword: &str| self.depth == 0 && line[range.clone()].eq_ignore_ascii_case(keyword);
            match lexeme {
                Lexeme::OpenList | Lexeme::OpenArray => self.depth += 1,
                Lexeme::CloseList | Lexeme::CloseArray => self.depth = self.depth.saturating_sub(1),
                Lexeme::OpenBar => self.in_bars = true,
                Lexeme::Word if index == 0 && (is("to") || is(".macro")) => {
                    self.in_definition = range.end < line.trim_end().len()
                }
                Lexeme::Word if is("end") => self.in_definition = false,
                Lexeme::Word | Lexeme::LineEnd | Lexeme::Comment | Lexeme::Continuation => {}
            }
        }
    }

    pub fn is_in_list(&self) -> bool {
        self.depth > 0
    }

    pub fn is_any_open(&self) -> bool {
        self.is_in_list() || self.in_bars || self.in_definition
    }
}
