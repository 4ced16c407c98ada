//! The full-width characters that a Chinese input method types.
//!
//! In code, each means the same as its ASCII counterpart. In data, it stays as it is.

use std::borrow::Cow;

/// The ASCII counterpart of a full-width character. Any other character is returned unchanged.
pub(super) fn narrow(character: char) -> char {
    match character {
        '\u{FF01}'..='\u{FF5E}' => char::from((character as u32 - 0xFEE0) as u8),
        '、' => ',',
        other => other,
    }
}

pub fn narrowed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.chars().map(narrow).collect() }
}

/// Whether `text` starts with `“` and a Chinese character, which quotes a word because an input method has no straight
/// quote. Before other letters a curly quote comes from a word processor, and is reported.
pub(super) fn is_chinese_quotation(text: &str) -> bool {
    text.strip_prefix('“').is_some_and(|rest| rest.starts_with(|c| matches!(c, '\u{3400}'..='\u{9FFF}')))
}

/// The offset of the first `）` that closes a parenthesis from before the word.
pub(super) fn unpaired_parenthesis(word: &str) -> Option<usize> {
    let mut open = 0;
    word.find(|character| {
        open += i64::from(character == '（') - i64::from(character == '）');
        open < 0
    })
}
