//! Cuts plain text into lines of numbers, words and signs. Lists that share a line each get a line of their own.

use unicode_width::UnicodeWidthStr;

/// Numbers are cut to this size, so that no sum or difference of two overflows.
const LARGEST_NUMBER: i64 = 1 << 61;
const TAB_STOP: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Number(i64),
    /// A run of letters, or a number with a fraction, which is never part of an answer.
    Word,
    Sign(char),
    /// A comma, a semicolon, an arrow or a quotation mark.
    Separator,
    Colon,
    Bar,
    Open,
    Close,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// The screen column that it starts in.
    pub start: usize,
}

impl Token<'_> {
    /// The screen column after its last character.
    pub fn end(&self) -> usize {
        self.start + self.text.width()
    }

    pub fn number(&self) -> Option<i64> {
        if let Kind::Number(number) = self.kind { Some(number) } else { None }
    }

    /// Whether it is a word that spells squares of a board, such as `Q` or `xxQx`.
    pub fn spells_cells(&self) -> bool {
        let is_cell_letter = |letter| "QqXxOo皇后空口〇十".contains(letter);
        let has_two_letters = || {
            let mut others = self.text.bytes().filter(|&letter| letter != self.text.as_bytes()[0]);
            let second = others.next();
            self.text.len() >= 4
                && self.text.bytes().all(|letter| letter.is_ascii_uppercase())
                && others.all(|letter| Some(letter) == second)
        };
        self.kind == Kind::Word && (self.text.len() == 1 || self.text.chars().all(is_cell_letter) || has_two_letters())
    }

    pub fn is_prose(&self) -> bool {
        self.kind == Kind::Word && !self.spells_cells()
    }
}

pub type Line<'a> = Vec<Token<'a>>;

pub fn lines(text: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    for line in text.lines() {
        split_lists(tokens(line), &mut lines);
    }
    lines
}

fn tokens(line: &str) -> Line<'_> {
    let (mut tokens, mut rest, mut column, mut previous) = (Vec::new(), line, 0, ' ');
    while let Some(first) = rest.chars().next() {
        let (kind, length) = first_token(rest, first, previous);
        let (text, after) = rest.split_at(length);
        tokens.extend(kind.map(|kind| Token { kind, text, start: column }));
        column = if first == '\t' { (column / TAB_STOP + 1) * TAB_STOP } else { column + text.width() };
        (rest, previous) = (after, text.chars().next_back().unwrap_or(first));
    }
    tokens
}

/// The kind of the token that `text` starts with, or `None` for a blank, and its length in bytes.
fn first_token(text: &str, first: char, previous: char) -> (Option<Kind>, usize) {
    let after = &text[first.len_utf8()..];
    let kind = match first {
        ' ' | '\t' => return (None, 1),
        '0'..='9' => return number(text, previous),
        '-' if digits(after) > 0 && previous.is_ascii_digit() => Kind::Separator,
        '-' if digits(after) > 0 && previous != '-' && !previous.is_ascii_alphabetic() => {
            return number(text, previous);
        }
        '-' if after.starts_with("->") => return (Some(Kind::Separator), 3),
        '-' | '=' if after.starts_with('>') => return (Some(Kind::Separator), 2),
        // Logo shows the origin of an array after it, as in `{1 2}@0`.
        '@' if previous == '}' => return (None, 1 + digits(after)),
        ',' | ';' | '\'' | '"' | '→' | '>' | '⇒' => Kind::Separator,
        ':' | '?' => Kind::Colon,
        '|' => Kind::Bar,
        '(' | '[' | '{' => Kind::Open,
        ')' | ']' | '}' => Kind::Close,
        _ if first.is_alphabetic() => return word(text, first),
        _ => Kind::Sign(first),
    };
    (Some(kind), first.len_utf8())
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// A whole number may end in `.` or `.0`, as numpy and Java print one.
fn number(text: &str, previous: char) -> (Option<Kind>, usize) {
    let length = 1 + digits(&text[1..]);
    let value = text[..length].parse().unwrap_or(LARGEST_NUMBER).clamp(-LARGEST_NUMBER, LARGEST_NUMBER);
    let fraction = text[length..].strip_prefix('.').filter(|_| previous != '.');
    match fraction.map(|fraction| fraction.split_at(digits(fraction))) {
        Some(("" | "0", after)) if after.is_empty() || after.starts_with([' ', ',', ']']) => {
            (Some(Kind::Number(value)), text.len() - after.len())
        }
        Some((fraction, after)) if !fraction.is_empty() => (Some(Kind::Word), text.len() - after.len()),
        _ => (Some(Kind::Number(value)), length),
    }
}

fn word(text: &str, first: char) -> (Option<Kind>, usize) {
    let is_inside = |letter: char| letter.is_alphabetic() && (letter < '\u{2E80}') == (first < '\u{2E80}');
    let length = text.find(|letter| !is_inside(letter)).unwrap_or(text.len());
    let kind = match &text[..length] {
        "True" | "true" => Kind::Number(1),
        "False" | "false" => Kind::Number(0),
        "None" | "null" => Kind::Sign('.'),
        _ => Kind::Word,
    };
    (Some(kind), length)
}

/// Breaks a line between lists of three or more cells, and between strings of cells. A blank line follows a list of lists.
fn split_lists<'a>(tokens: Line<'a>, lines: &mut Vec<Line<'a>>) {
    let is_quote = |token: &Token| matches!(token.text, "'" | "\"");
    // For each open bracket, the number of cells and of lists that came before it.
    let (mut open, mut cells, mut lists) = (Vec::new(), 0, 0);
    let (mut line, mut cells_in_string) = (Vec::new(), 0);
    for (index, token) in tokens.iter().enumerate() {
        line.push(*token);
        let next = || tokens[index + 1..].iter().find(|next| next.text != ",");
        let width = match token.kind {
            Kind::Sign('=') => 0,
            Kind::Number(_) | Kind::Sign(_) => 1,
            _ if token.spells_cells() && !matches!(token.text, "x" | "y" | "r" | "c") => token.text.chars().count(),
            _ => 0,
        };
        cells += width;
        match token.kind {
            Kind::Open => open.push((cells, lists)),
            Kind::Close => {
                let (cells_before, lists_before) = open.pop().unwrap_or((cells, lists));
                if cells - cells_before >= 3 && next().is_some_and(|next| next.kind == Kind::Open) {
                    lines.push(std::mem::take(&mut line));
                    lines.extend((lists > lists_before).then(Vec::new));
                    lists += 1;
                }
            }
            _ if is_quote(token) && cells_in_string >= 3 && next().is_some_and(is_quote) => {
                lines.push(std::mem::take(&mut line));
                lists += 1;
            }
            _ => {}
        }
        cells_in_string = if width == 0 { 0 } else { cells_in_string + width };
    }
    lines.push(line);
}
