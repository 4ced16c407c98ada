//! Whole numbers of any size.
//!
//! One with more than 15 digits is a word that spells it, so all that takes words apart, prints or saves them works on
//! it unchanged. The result of a calculation keeps its binary form, and is spelled out only when something reads it.

use std::borrow::Cow;
use std::cell::OnceCell;

use dashu_int::IBig;
use dashu_int::ops::{BitTest, UnsignedAbs};

use super::{Charge, FIRST_LONG, Value, Word, memory};

/// Whether a text is a whole number that a float could not print in full.
pub fn is_long_integer(text: &str) -> bool {
    let (_, digits) = sign_and_digits(text);
    digits.len() > 15 && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a whole number's text is negative, and its digits without the zeros before them.
pub fn sign_and_digits(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix('-').unwrap_or(text).trim_start_matches('0'))
}

/// A number's size as `mantissa * 2^exponent`, with an even exponent, even where no float could hold it.
pub fn split_exponent(number: &IBig) -> (f64, usize) {
    let exponent = number.bit_len().saturating_sub(128) & !1;
    ((number >> exponent).to_f64().value().abs(), exponent)
}

pub(super) struct Integer {
    pub value: IBig,
    text: OnceCell<String>,
    /// It covers the text from the start, since any reader may ask for that.
    _charge: Charge,
}

impl Integer {
    /// With the length of its text. It must not be 0.
    pub fn new(value: IBig) -> (Self, usize) {
        let (mantissa, exponent) = split_exponent(&value);
        let logarithm = libm::log10(mantissa) + exponent as f64 * std::f64::consts::LOG10_2;
        let nearest = logarithm.round() as usize;
        // Only beside a power of ten can the logarithm's error change the count.
        let digits = match (logarithm - logarithm.round()).abs() < 1e-6 {
            true => nearest + usize::from((&value).unsigned_abs() >= dashu_int::UBig::from(10_u8).pow(nearest)),
            false => logarithm as usize + 1,
        };
        let length = digits + usize::from(value < IBig::ZERO);
        let _charge = Charge::new(length + value.bit_len() / 8 + size_of::<Self>() + 3 * memory::OVERHEAD);
        (Self { value, text: OnceCell::new(), _charge }, length)
    }

    pub fn text(&self) -> &str {
        self.text.get_or_init(|| self.value.to_string())
    }
}

impl Value {
    /// Whether it is a whole number with more than 15 digits.
    #[inline]
    pub fn is_long_integer(&self) -> bool {
        matches!(self, Self::Word(word) if word.len() > 15 && (word.integer().is_some() || word.with_text(is_long_integer)))
    }

    /// The whole number that it is, if all its digits are known. A float past 15 digits has lost some.
    pub fn integer(&self) -> Option<Cow<'_, IBig>> {
        match self {
            Self::Word(word) if let Some(integer) = word.integer() => Some(Cow::Borrowed(integer)),
            Self::Word(word) if self.is_long_integer() => word
                .with_text(|text| text.parse::<i128>().map(IBig::from).ok().or_else(|| text.parse().ok()))
                .map(Cow::Owned),
            _ => self.whole().map(|whole| Cow::Owned(whole.into())),
        }
    }

    /// Its number, which for a whole number past all floats is infinite.
    pub fn magnitude(&self) -> Option<f64> {
        self.number().or_else(|| {
            let word = self.word().filter(|_| self.is_long_integer())?;
            let is_negative = word.integer().map_or_else(|| word.first() == Some('-'), |number| *number < IBig::ZERO);
            Some(if is_negative { f64::NEG_INFINITY } else { f64::INFINITY })
        })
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
