//! The keys of property lists. A word caches its key, so that a look-up seldom reads a text.

use std::borrow::Cow;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::value::{Value, Word, fold_case, spelled_integer};

/// A short name's code is its bytes. The other codes have one of these three top bytes, which UTF-8 lacks.
const WHOLE: u64 = 0xFD << 56;
const HASHED: u64 = 0xFE << 56;
/// The word is no plain key: it is long, has capitals, or is how a whole number prints.
const UNUSUAL: u64 = 0xFF << 56;
const LONGEST_PLAIN: usize = 63;

/// A property's name, spelled so that equal names have the same key.
#[derive(Clone)]
pub struct PropertyKey {
    code: u64,
    /// The name, if the code is only a hash of it.
    text: Option<Word>,
}

#[inline(never)]
fn code_of(text: &str) -> u64 {
    let is_plain = text.len() <= LONGEST_PLAIN && fold_case(text) == text && spelled_integer(text).is_none();
    if is_plain && (1..=8).contains(&text.len()) && !text.contains('\0') {
        return text.bytes().rev().fold(0, |code, byte| code << 8 | u64::from(byte));
    }
    FxBuildHasher.hash_one(text) >> 8 | if is_plain { HASHED } else { UNUSUAL }
}

#[inline(always)]
fn cached_code(word: &Word) -> u64 {
    if word.cached_key().get() == 0 {
        word.cached_key().set(code_of(word.text()));
    }
    word.cached_key().get()
}

impl PropertyKey {
    pub fn new(text: &str) -> Self {
        spelled_integer(text).map_or_else(|| Self::of_word(&Word::new(text)), Self::of_whole)
    }

    #[inline(always)]
    fn of_word(word: &Word) -> Self {
        let code = cached_code(word);
        Self { code, text: (code >= HASHED).then(|| word.clone()) }
    }

    /// The number has at most 15 digits, and so fits under the top byte.
    #[inline(always)]
    fn of_whole(number: i64) -> Self {
        Self { code: WHOLE | number.cast_unsigned() << 8 >> 8, text: None }
    }

    /// The key of a whole number or a short word. A word with capitals has none here unless its case is ignored.
    #[inline(always)]
    pub fn of_short(name: &Value, ignores_case: impl FnOnce() -> bool) -> Option<Self> {
        match name {
            Value::Word(word) if word.len() > LONGEST_PLAIN => None,
            Value::Word(word) if cached_code(word) < UNUSUAL => Some(Self::of_word(word)),
            Value::Word(word) => ignores_case().then(|| Self::of_folded(word)),
            _ => name.short_integer().map(Self::of_whole),
        }
    }

    #[inline(never)]
    fn of_folded(word: &Word) -> Self {
        let whole = word.number().and_then(|_| spelled_integer(word.text()));
        whole.map_or_else(|| Self::of_word(word.folded()), Self::of_whole)
    }

    pub fn text(&self) -> Cow<'_, str> {
        match &self.text {
            Some(word) => word.text().into(),
            None if self.code >= WHOLE => (self.code.cast_signed() << 8 >> 8).to_string().into(),
            None => String::from_utf8_lossy(&self.code.to_le_bytes()).trim_end_matches('\0').to_owned().into(),
        }
    }

    #[inline(always)]
    pub fn hash(&self) -> u64 {
        // The hasher multiplies, which mixes the last letters too little by itself.
        FxBuildHasher.hash_one(self.code ^ self.code >> 29)
    }
}

impl PartialEq for PropertyKey {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        #[inline(never)]
        fn have_one_text(a: &PropertyKey, b: &PropertyKey) -> bool {
            a.text
                .as_ref()
                .zip(b.text.as_ref())
                .is_some_and(|(a, b)| a.identity() == b.identity() || a.text() == b.text())
        }
        self.code == other.code && (self.code < HASHED || have_one_text(self, other))
    }
}
