//! Logo's data: words (numbers and truth values among them), lists and arrays.
//!
//! Values may nest a million deep, so nothing here recurses into them.

mod array;
mod compare;
mod free_list;
mod integer;
mod journal;
mod list;
mod memory;
mod number;
mod print;
mod symbol;
mod text_buffer;
mod word;

use std::borrow::Cow;
use std::mem::ManuallyDrop;

use compact_str::CompactString;
use dashu_int::IBig;

pub use array::Array;
pub use compare::{contains, equal, equal_fast_path, lists_known_acyclic};
pub use integer::{is_long_integer, sign_and_digits, split_exponent};
pub use journal::{Changed, Changes, Journal};
pub use list::{Cursor, Extension, List, ListBuilder, Seek};
pub use memory::{Charge, live_bytes};
pub use number::{FIRST_LONG, Float, number_text, parse_number, small_integer, spelled_integer, write_number};
pub use print::{Digits, Notation, write_value};
pub use symbol::{Symbol, Symbols, fold_case};
pub use word::Word;

use crate::interrupt::Interrupt;

/// A walk over a value can be endless or exponential, so it asks its [`Interrupt`] after this many items.
pub const WALK_INTERVAL: usize = 256;

#[derive(Default)]
#[repr(u64)]
pub enum Value {
    /// Always finite.
    Number(Float),
    /// A word that spells a number just as that prints. It differs from the number only in how it
    /// compares with other words.
    Numeral(Float),
    /// What a command outputs and an unset variable holds. It is never inside a list or an array.
    #[default]
    Nothing,
    False,
    True,
    List(List),
    Word(Word),
    Array(Array),
}

impl Clone for Value {
    /// Not derived, so that it is always inlined and tests the commonest variants first.
    #[inline(always)]
    fn clone(&self) -> Self {
        if let Self::Number(number) = self {
            return Self::Number(*number);
        }
        if let Self::List(list) = self {
            return Self::List(list.clone());
        }
        match self {
            Self::Word(word) => Self::Word(word.clone()),
            Self::Array(array) => Self::Array(array.clone()),
            Self::Numeral(number) => Self::Numeral(*number),
            Self::False => Self::False,
            Self::True => Self::True,
            _ => Self::Nothing,
        }
    }
}

impl Value {
    pub const EMPTY_LIST: Self = Self::List(List::EMPTY);

    #[inline(always)]
    pub fn assign(&mut self, value: Self) {
        // In WebAssembly it is quicker not to load the old value unless it has something to free.
        if cfg!(target_arch = "wasm32") && !matches!(self, Self::List(_) | Self::Word(_) | Self::Array(_)) {
            return std::mem::forget(std::mem::replace(self, value));
        }
        std::mem::replace(self, value).discard();
    }

    #[inline(always)]
    pub fn assign_number(&mut self, number: f64) {
        match self {
            Self::Number(own) => *own = Float::new(number),
            _ => {
                std::hint::cold_path();
                self.assign(number.into());
            }
        }
    }

    /// Drops the value. Unlike `drop`, it makes no call when there is nothing to free, and it feeds the free lists.
    #[inline(always)]
    pub fn discard(self) {
        // Moving the list out would leave a call that drops the rest, for which the value would have to be in memory.
        let mut value = ManuallyDrop::new(self);
        match &mut *value {
            Self::Number(_) | Self::Numeral(_) | Self::Nothing | Self::False | Self::True => {}
            Self::List(list) => std::mem::take(list).discard(),
            _ => match ManuallyDrop::into_inner(value) {
                Self::Word(word) => word.discard(),
                Self::Array(array) => drop(array),
                other => std::mem::forget(other),
            },
        }
    }

    /// The value's number, if it is stored as a float. Unlike `number`, this does not parse a word.
    #[inline(always)]
    pub fn float(&self) -> Option<f64> {
        if let Self::Number(number) | Self::Numeral(number) = self { Some(number.get()) } else { None }
    }

    /// The value's number, if it is stored as a float and prints as a whole number.
    #[inline(always)]
    pub fn short_integer(&self) -> Option<i64> {
        self.float().filter(|number| number.abs() < FIRST_LONG).and_then(small_integer)
    }

    #[inline(always)]
    pub fn is_nothing(&self) -> bool {
        matches!(self, Self::Nothing)
    }

    pub fn is_word(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Numeral(_) | Self::False | Self::True | Self::Word(_))
    }

    #[inline(always)]
    pub fn is_long_word(&self) -> bool {
        matches!(self, Self::Word(word) if !word.is_short())
    }

    /// Whether the value can hold others: it is an array, or a list that is not empty.
    #[inline(always)]
    pub fn is_container(&self) -> bool {
        match self {
            Self::List(list) => !list.is_empty(),
            other => matches!(other, Self::Array(_)),
        }
    }

    /// Whether it is the empty word or the empty list.
    #[inline]
    pub fn is_empty(&self) -> bool {
        match self {
            Self::List(list) => list.is_empty(),
            Self::Word(word) => word.len() == 0,
            _ => false,
        }
    }

    #[inline]
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Word(word) => word.number(),
            other => other.float(),
        }
    }

    /// The value as a whole number, if all its digits are known and it fits.
    #[inline(always)]
    pub fn whole(&self) -> Option<i64> {
        match (self.number()?, self) {
            (number, _) if number.abs() < FIRST_LONG => small_integer(number),
            (_, Self::Word(word)) if word.len() <= 20 => word.text().parse().ok(),
            _ => None,
        }
    }

    /// Whether it is a whole number with more than 15 digits.
    #[inline]
    pub fn is_long_integer(&self) -> bool {
        matches!(self, Self::Word(word) if word.len() > 15 && (word.integer().is_some() || word.with_text(is_long_integer)))
    }

    /// The value as a whole number of any size, if all its digits are known. A float past 15 digits has lost some.
    pub fn integer(&self) -> Option<Cow<'_, IBig>> {
        match self {
            Self::Word(word) if let Some(integer) = word.integer() => Some(Cow::Borrowed(integer)),
            Self::Word(word) if self.is_long_integer() => word
                .with_text(|text| text.parse::<i128>().map(IBig::from).ok().or_else(|| text.parse().ok()))
                .map(Cow::Owned),
            _ => self.whole().map(|whole| Cow::Owned(whole.into())),
        }
    }

    /// The value's number, which is infinite for a whole number beyond the range of floats.
    pub fn magnitude(&self) -> Option<f64> {
        self.number().or_else(|| {
            let word = self.word().filter(|_| self.is_long_integer())?;
            let is_negative = word.integer().map_or_else(|| word.first() == Some('-'), |number| *number < IBig::ZERO);
            Some(if is_negative { f64::NEG_INFINITY } else { f64::INFINITY })
        })
    }

    pub fn truth(&self) -> Option<bool> {
        match self {
            Self::True => Some(true),
            Self::False => Some(false),
            Self::Word(word) if word.text().eq_ignore_ascii_case("true") => Some(true),
            Self::Word(word) if word.text().eq_ignore_ascii_case("false") => Some(false),
            _ => None,
        }
    }

    /// The text of any kind of word.
    #[inline]
    pub fn text(&self) -> Option<Cow<'_, str>> {
        match self {
            Self::Number(number) | Self::Numeral(number) => Some(number_text(number.get()).into()),
            Self::True => Some("true".into()),
            Self::False => Some("false".into()),
            Self::Word(word) => Some(word.text().into()),
            _ => None,
        }
    }

    /// The text of any kind of word, without an allocation if it is short.
    #[inline]
    pub fn compact_text(&self) -> Option<CompactString> {
        match self.short_integer() {
            Some(whole) => Some(itoa::Buffer::new().format(whole).into()),
            None => self.text().map(CompactString::from),
        }
    }

    /// Lends `read` the text of a whole number, or of a short word that was written without bars or backslashes.
    #[inline(always)]
    pub fn with_short_text<T>(&self, read: impl FnOnce(&str) -> T) -> Option<T> {
        let mut digits = itoa::Buffer::new();
        Some(read(match self {
            Self::Word(word) => Some(word).filter(|word| word.is_short() && word.spelling().is_none())?.text(),
            _ => match self.short_integer()? {
                digit @ 0..10 => &"0123456789"[digit as usize..=digit as usize],
                whole => digits.format(whole),
            },
        }))
    }

    pub fn word(&self) -> Option<Word> {
        match self {
            Self::Word(word) => Some(word.clone()),
            other => other.compact_text().map(Word::new),
        }
    }

    /// A number that two words, lists or arrays share exactly if they are one object in memory.
    #[inline]
    pub fn identity(&self) -> Option<usize> {
        match self {
            Self::List(list) => Some(list.identity()),
            Self::Array(array) => Some(array.identity()),
            Self::Word(word) => Some(word.identity()),
            _ => None,
        }
    }

    /// Whether one could be a copy of the other. Unlike `equalp` it takes constant time, or that of comparing two words.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Word(a), Self::Word(b)) => a.identity() == b.identity() || a.text() == b.text(),
            _ if self.float().is_some() => self.float() == other.float(),
            _ => std::mem::discriminant(self) == std::mem::discriminant(other) && self.identity() == other.identity(),
        }
    }

    /// The value's identity, unless it is a list that has no holder but the one that it was cloned from.
    pub fn shared_identity(&self) -> Option<usize> {
        self.identity().filter(|_| self.list().is_none_or(List::is_shared))
    }

    pub fn list(&self) -> Option<&List> {
        match self {
            Self::List(list) => Some(list),
            _ => None,
        }
    }

    /// The item or letter at Logo's index, if there is one and little work finds it.
    #[inline(never)]
    pub fn near_item(&self, index: i64) -> Option<Self> {
        let offset = || usize::try_from(index - 1).ok();
        match self {
            Self::List(list) => list.near_item(offset()?),
            Self::Array(array) => array.get(array.offset_of_whole(index)),
            Self::Word(word) if word.is_ascii() || word.is_short() => word.character(offset()?).map(Self::from),
            other => other.with_short_text(|digits| digits.chars().nth(offset()?))?.map(Self::from),
        }
    }

    /// The value as `show` prints it, cut short to fit in a message.
    pub fn brief(&self) -> String {
        match self {
            Self::Word(word) if word.text().is_empty() => "||".into(),
            other => other.abridged(Notation::SHOW, 60),
        }
    }

    /// What goes before the value when it is typed as an input: a quote, if it is a word and no number.
    pub fn quote(&self) -> &'static str {
        if self.is_word() && self.float().is_none() { "\"" } else { "" }
    }

    /// The value's text, ending in `...` where it passes `length` bytes.
    pub fn abridged(&self, notation: Notation, length: usize) -> String {
        let (mut text, notation) = (String::new(), Notation { longest_word: length, ..notation });
        let when_too_long = Interrupt::new(|progress| progress.bytes > length);
        if write_value(&mut text, self, notation, &when_too_long).is_err() || text.len() > length {
            text.truncate(text.floor_char_boundary(length));
            text.push_str("...");
        }
        text
    }
}

/// Drops an item of a list, without recursing into it.
#[inline(always)]
fn discard_item(item: Value) {
    let is_last_holder = item.is_container() && !item.list().is_some_and(List::has_other_holder);
    if is_last_holder { drop_iteratively(item) } else { item.discard() }
}

/// Drops a value without recursing.
fn drop_iteratively(mut value: Value) {
    let mut pending = Vec::new();
    loop {
        match value {
            Value::List(list) => list.drain_into(&mut pending),
            Value::Array(array) => array.drain_into(&mut pending),
            _ => {}
        }
        match pending.pop() {
            Some(next) => value = next,
            None => return,
        }
    }
}

impl From<f64> for Value {
    #[inline(always)]
    fn from(number: f64) -> Self {
        Self::Number(Float::new(number))
    }
}

impl From<usize> for Value {
    fn from(number: usize) -> Self {
        (number as f64).into()
    }
}

impl From<i128> for Value {
    fn from(number: i128) -> Self {
        match i64::try_from(number).map(|number| number as f64) {
            Ok(short) if short.abs() < FIRST_LONG => short.into(),
            _ => Word::new(itoa::Buffer::new().format(number)).into_number().into(),
        }
    }
}

impl From<IBig> for Value {
    fn from(number: IBig) -> Self {
        i128::try_from(&number).map_or_else(|_| Word::of_integer(number).into(), Self::from)
    }
}

impl From<bool> for Value {
    #[inline(always)]
    fn from(truth: bool) -> Self {
        if truth { Self::True } else { Self::False }
    }
}

impl From<char> for Value {
    #[inline]
    fn from(character: char) -> Self {
        match character.to_digit(10) {
            Some(digit) => Self::Numeral(Float::new(digit.into())),
            None => Word::letter(character).into(),
        }
    }
}

impl From<&str> for Value {
    /// The digits of a long whole number give that number.
    fn from(text: &str) -> Self {
        let is_number = is_long_integer(text) && !text.trim_start_matches('-').starts_with('0');
        Self::Word(if is_number { Word::new(text).into_number() } else { Word::new(text) })
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Word(Word::new(text))
    }
}

impl From<Word> for Value {
    fn from(word: Word) -> Self {
        Self::Word(word)
    }
}

impl From<List> for Value {
    #[inline(always)]
    fn from(list: List) -> Self {
        Self::List(list)
    }
}

impl From<Array> for Value {
    fn from(array: Array) -> Self {
        Self::Array(array)
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Self::List(values.into_iter().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_two_machine_words() {
        assert_eq!(size_of::<Value>(), 16);
    }

    #[test]
    fn discarded_values_stop_counting_and_leave_shared_ones_whole() {
        let before = live_bytes();
        let kept: List = ["shared", "tail"].into_iter().collect();
        for length in [3, 10_000, 3] {
            let words = (0..length).map(|number| Value::from(format!("word {number}")));
            Value::from(words.fold(kept.clone(), |rest, word| List::cons(word, rest))).discard();
        }
        assert_eq!(Value::from(kept).brief(), "[shared tail]");
        assert_eq!(live_bytes(), before);
    }

    #[test]
    fn dropping_deep_shared_values_gives_all_memory_back() {
        let before = live_bytes();
        let mut list = List::EMPTY;
        for _ in 0..200_000 {
            let array = Array::new(vec![list.clone().into(), "word".into()], 1);
            list = List::cons(list.clone().into(), List::cons(array.into(), list));
        }
        assert!(live_bytes() > before);
        drop(list);
        assert_eq!(live_bytes(), before);
    }
}
