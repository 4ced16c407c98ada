//! Writing values as the inputs of direct lines: as literals where those read back the same, and otherwise as
//! expressions such as `(list …)` that build them.

use std::fmt::Write;

use super::sharing::Container;
use super::write::Writer;
use crate::runtime::Fallible;
use crate::syntax::{Dialect, Lexeme, lex, unescape};
use crate::value::{Cursor, Value, Word, parse_number, write_number};

/// Deeper than this, the items of a built list are not tried as literals. Each try may fail near its end, which would
/// take quadratic time.
const DEEPEST_TRY: usize = 3;

/// A character that reading a file would change or refuse, or that would steer a terminal.
fn needs_char(c: char) -> bool {
    c.is_control() && !matches!(c, '\n' | '\t') || matches!(c, '\u{2028}' | '\u{2029}')
}

/// A character that ends a word or changes its reading.
fn is_special(c: char) -> bool {
    !c.is_alphanumeric() && !c.is_ascii_graphic() || "[]{};|\\~".contains(c)
}

fn may_start_comment(text: &str) -> bool {
    text.contains("//") || text.starts_with('#') || text.ends_with('#')
}

/// Whether bars around it would change what it does as code.
fn has_code_signs(text: &str) -> bool {
    text.starts_with(['"', ':']) || text.contains(['+', '-', '*', '/', '=', '<', '>', '(', ')', ',', '，'])
}

/// How the word was written, if both dialects read that as this word.
fn spelling(word: &Word) -> Option<&str> {
    word.spelling().filter(|&spelling| {
        let is_whole = |dialect| lex(spelling, dialect).eq([(Lexeme::Word, 0..spelling.len())]);
        is_whole(Dialect::Turtle) && is_whole(Dialect::Logo) && unescape(spelling) == word.text()
    })
}

impl Writer<'_> {
    fn name_of(&self, value: &Value) -> Option<&String> {
        if self.names.is_empty() { None } else { self.names.get(&value.shared_identity()?) }
    }

    /// The variable that holds the rest of an open list.
    fn name_of_rest(&self, open: &Container) -> Option<&String> {
        let Container::List(rest) = open else { return None };
        self.names.get(&rest.remainder()?.identity())
    }

    /// Writes a value as it stands inside brackets. If that cannot be done within `deepest` levels,
    /// it writes nothing and says so.
    pub fn literal(&mut self, value: &Value, deepest: usize) -> Fallible<bool> {
        let (start, mut open, mut next) = (self.text.len(), Vec::new(), Some(value.clone()));
        loop {
            self.reserve(0)?;
            let is_written = match next {
                Some(item) if !open.is_empty() && self.name_of(&item).is_some() => false,
                Some(item) => {
                    self.text += if open.is_empty() || self.text.ends_with(['[', '{']) && !self.ends_escaped() {
                        ""
                    } else {
                        " "
                    };
                    open.extend(Container::of(&item));
                    open.len() <= deepest && self.start_literal(&item)?
                }
                None => {
                    match open.pop() {
                        Some(Container::Array(array, _)) if array.origin() != 1 => {
                            _ = write!(self.text, "}}@{}", array.origin())
                        }
                        Some(Container::Array(..)) => self.text.push('}'),
                        _ => self.text.push(']'),
                    }
                    true
                }
            };
            let Some(innermost) = open.last_mut().filter(|_| is_written) else {
                self.text.truncate(if is_written { self.text.len() } else { start });
                return Ok(is_written);
            };
            next = innermost.next();
            if open.last().is_some_and(|innermost| self.name_of_rest(innermost).is_some()) {
                self.text.truncate(start);
                return Ok(false);
            }
        }
    }

    /// Whether the last character has a backslash of its own, and so belongs to a word.
    fn ends_escaped(&self) -> bool {
        self.text.bytes().rev().skip(1).take_while(|&byte| byte == b'\\').count() % 2 == 1
    }

    fn start_literal(&mut self, value: &Value) -> Fallible<bool> {
        match value {
            Value::List(_) => self.text.push('['),
            Value::Array(_) => self.text.push('{'),
            Value::Number(number) | Value::Numeral(number) => return Ok(self.short_number(number.get())),
            Value::Word(word) => {
                self.reserve(word.text().len())?;
                if word.text().contains(needs_char) {
                    return Ok(false);
                }
                match spelling(word) {
                    Some(spelling) => self.text += spelling,
                    None => self.escaped(word.text(), may_start_comment(word.text()), "#/")?,
                }
            }
            Value::True | Value::False | Value::Nothing => self.text += &value.text().unwrap_or_default(),
        }
        Ok(true)
    }

    /// Writes a number as it prints, and says whether those digits give it back.
    fn short_number(&mut self, number: f64) -> bool {
        let start = self.text.len();
        write_number(&mut self.text, number);
        parse_number(&self.text[start..]) == Some(number)
    }

    /// Writes a word with the bars or backslashes that it needs. With `guards`, the characters of `also` need them too.
    fn escaped(&mut self, text: &str, guards: bool, also: &str) -> Fallible<()> {
        let is_odd = |c: char| is_special(c) || guards && also.contains(c);
        let has_bars = text.is_empty() || text.contains(is_odd) && !has_code_signs(text);
        self.text.extend(has_bars.then_some('|'));
        for (index, character) in text.chars().enumerate() {
            if index % 4096 == 4095 {
                self.reserve(8192)?;
            }
            let needs_backslash = if has_bars { matches!(character, '|' | '\\') } else { is_odd(character) };
            self.text.extend(needs_backslash.then_some('\\').into_iter().chain([character]));
        }
        self.text.extend(has_bars.then_some('|'));
        Ok(())
    }

    fn word(&mut self, word: &Word) -> Fallible<()> {
        self.reserve(word.text().len())?;
        if word.text().contains(needs_char) {
            self.text += "(word";
            for piece in word.text().split_inclusive(needs_char) {
                self.reserve(16)?;
                let plain = piece.trim_end_matches(needs_char);
                if !plain.is_empty() {
                    self.text += " \"";
                    self.escaped(plain, true, "()")?;
                }
                if let Some(control) = piece[plain.len()..].chars().next() {
                    _ = write!(self.text, " (char {})", u32::from(control));
                }
            }
            self.text.push(')');
            return Ok(());
        }
        let is_barred = |spelling: &str| {
            let inside = spelling.strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
            inside.is_some_and(|inside| !inside.contains('|'))
        };
        match spelling(word) {
            Some(spelling) if is_barred(spelling) => _ = write!(self.text, "\"{spelling}"),
            // In a quoted word the backslashes would be dropped, and running the word later would split it.
            Some(spelling) if has_code_signs(word.text()) => {
                _ = write!(self.text, "(first [{spelling}])");
            }
            _ => {
                self.text.push('"');
                self.escaped(word.text(), true, "()")?;
            }
        }
        Ok(())
    }

    /// Writes an expression for a value. Without `by_name`, a shared value is written out and not by its variable.
    pub fn input(&mut self, value: &Value, mut by_name: bool) -> Fallible<()> {
        let (mut open, mut next) = (Vec::new(), Some(value.clone()));
        loop {
            self.reserve(0)?;
            match next {
                Some(item) => {
                    self.text += if open.is_empty() { "" } else { " " };
                    match self.name_of(&item).filter(|_| by_name) {
                        Some(name) => self.text += &format!(":{name}"),
                        None => open.extend(self.start_input(&item, open.len())?),
                    }
                    by_name = true;
                }
                None => match open.pop() {
                    Some((Container::Array(array, _), _)) => _ = write!(self.text, ") {})", array.origin()),
                    Some((_, Some(rest))) => _ = write!(self.text, ") :{rest})"),
                    _ => self.text.push(')'),
                },
            }
            let Some((innermost, _)) = open.last_mut() else { return Ok(()) };
            next = innermost.next();
            if self.name_of_rest(innermost).is_some() {
                *innermost = Container::List(Cursor::default());
            }
        }
    }

    /// Writes a value whole, or else the start of the call that builds it, with the variable that holds its tail.
    fn start_input(&mut self, value: &Value, depth: usize) -> Fallible<Option<(Container, Option<String>)>> {
        let Some(open) = Container::of(value) else {
            let start = self.text.len();
            match (value.float(), value.word()) {
                (Some(number), _) if !self.short_number(number) => {
                    self.text.replace_range(start.., &format!("{number:?}"))
                }
                (None, Some(word)) => self.word(&word)?,
                _ => {}
            }
            return Ok(None);
        };
        if (depth < DEEPEST_TRY || value.is_empty()) && self.literal(value, usize::MAX)? {
            return Ok(None);
        }
        let mut ahead = Container::of(value).filter(|_| value.list().is_some() && !self.names.is_empty());
        let mut tails = std::iter::from_fn(|| {
            let ahead = ahead.as_mut()?;
            ahead.next().map(|_| self.name_of_rest(ahead).cloned())
        });
        let tail = tails.find_map(|name| name);
        self.text += match (&open, &tail) {
            (Container::Array(..), _) => "(listtoarray (list",
            (Container::List(_), Some(_)) => "(sentence (list",
            (Container::List(_), None) => "(list",
        };
        Ok(Some((open, tail)))
    }
}
