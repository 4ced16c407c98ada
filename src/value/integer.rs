//! Whole numbers of any size.
//!
//! A whole number with more than 15 digits is a word that spells it, so taking it apart, printing it and saving it need
//! no case of their own. The result of a calculation keeps its binary form, and is spelled out only when something reads it.

use std::cell::OnceCell;

use dashu_int::IBig;
use dashu_int::ops::{BitTest, UnsignedAbs};

use super::{Charge, memory};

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

/// A long whole number in binary form, whose text is made when it is first read.
pub(super) struct Integer {
    pub value: IBig,
    text: OnceCell<String>,
    /// Covers the text before it is made, since a read cannot fail.
    _charge: Charge,
}

impl Integer {
    /// Also returns the length that its text will have. `value` must not be 0.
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
