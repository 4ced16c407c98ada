//! Reduces a program's output to plain characters, so that the readers need to know only one form of each.

use std::str::Chars;

/// The text without terminal escapes, with `\n` for every line ending, and with ASCII for wide and box-drawing signs.
pub fn plain_text(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        match character {
            '\x1b' => {
                if skip_escape(&mut characters) && !plain.is_empty() && !plain.ends_with('\n') {
                    plain.push('\n');
                }
            }
            '\r' if characters.as_str().starts_with(['\n', '\r']) => {}
            '\r' | '\x0c' => plain.push('\n'),
            '\n' | '\t' => plain.push(character),
            '\u{FEFF}' | '\u{FE0E}' | '\u{FE0F}' | '\u{200B}' => {}
            _ if character.is_control() => {}
            _ => plain.push(ascii_form(character)),
        }
    }
    plain
}

/// Skips what follows an escape character, and says whether it clears the screen or sends the cursor elsewhere.
fn skip_escape(characters: &mut Chars) -> bool {
    match characters.next() {
        Some('[') => matches!(characters.find(|last| !(' '..='?').contains(last)), Some('H' | 'J' | 'f')),
        Some('(') => characters.next().is_none(),
        other => other == Some('c'),
    }
}

fn ascii_form(character: char) -> char {
    match character {
        '！'..='～' => char::from((character as u32 - 0xFEE0) as u8),
        '、' => ',',
        '【' | '〔' => '[',
        '】' | '〕' => ']',
        '−' | '–' | '—' | '─' | '━' | '═' | '┄' | '┈' | '╌' => '-',
        '│' | '┃' | '║' | '┆' | '┊' | '¦' => '|',
        '┌'..='╋' | '╒'..='╰' => '+',
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}
