//! Values as an embedding program sees them.

use std::fmt;
use std::str::FromStr;

use dashu_int::IBig;

use crate::interrupt::Interrupt;
use crate::value::{self, Notation};

/// How much of a value's text is written, since shared sublists can make it enormous.
const LONGEST_TEXT: usize = 16 << 20;

/// A word, a number, a truth value, a list or an array.
///
/// It displays as `show` prints it, and compares as `equalp` does but with letter case counting.
/// Make one with `into()` from a number, a `bool`, a string or a `Vec`.
#[derive(Clone)]
pub struct Value(pub(super) value::Value);

impl Value {
    /// The whole number that it is or spells, with all its digits, if that fits into `T`: an `i64`, a `u128`, or the
    /// big integer of any crate.
    pub fn as_integer<T: FromStr>(&self) -> Option<T> {
        self.0.integer()?.to_string().parse().ok()
    }

    /// The number that it is or spells, or the nearest float.
    pub fn as_number(&self) -> Option<f64> {
        self.0.number()
    }

    /// Its truth, if it is the word `true` or `false`.
    pub fn as_bool(&self) -> Option<bool> {
        self.0.truth()
    }

    /// Its text, if it is a word. Numbers are words.
    pub fn as_word(&self) -> Option<String> {
        self.0.text().map(Into::into)
    }

    /// Its items, if it is a list or an array.
    pub fn as_list(&self) -> Option<Vec<Self>> {
        match &self.0 {
            value::Value::Array(array) => Some(array.iter().map(Self).collect()),
            other => Some(other.list()?.iter().map(Self).collect()),
        }
    }

    /// The index of its first item. That is 1, except in an array with another origin.
    pub fn origin(&self) -> i64 {
        if let value::Value::Array(array) = &self.0 { array.origin() } else { 1 }
    }

    pub(super) fn of(value: value::Value) -> Option<Self> {
        (!value.is_nothing()).then_some(Self(value))
    }
}

impl From<f64> for Value {
    /// Infinity and NaN are no numbers in Logo, and become words.
    fn from(number: f64) -> Self {
        if number.is_finite() { Self(number.into()) } else { number.to_string().into() }
    }
}

/// A whole number keeps all its digits: past 15 of them it is a word that spells it, as in a script.
macro_rules! from_integers {
    ($($integer:ty)*) => {$(
        impl From<$integer> for Value {
            fn from(number: $integer) -> Self {
                Self(IBig::from(number).into())
            }
        }
    )*};
}

from_integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self(truth.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self(text.into())
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        Self(items.into_iter().map(|item| item.into().0).collect())
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        // Two circular lists would be compared for ever.
        let mut questions = 0..LONGEST_TEXT / 16;
        value::equal(&self.0, &other.0, false, &Interrupt::new(|_| questions.next().is_none())) == Ok(true)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // With a precision only the start is wanted, and a character has at most four bytes.
        let longest = f.precision().map_or(LONGEST_TEXT, |characters| 4 * characters + 16);
        f.pad(&self.0.abridged(Notation::SHOW, longest))
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // With a precision, the text ends in dots after that many bytes.
        f.write_str(&self.0.abridged(Notation::READABLE, f.precision().unwrap_or(LONGEST_TEXT)))
    }
}
