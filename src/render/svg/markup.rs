//! Writes XML quickly: numbers, colours and escaped text, through one buffer.

use std::io::{self, Write};

use crate::drawing::Color;
use crate::render::font;

const BUFFER_BYTES: usize = 1 << 16;

pub(super) struct Markup<'a> {
    buffer: Vec<u8>,
    out: &'a mut dyn Write,
    /// The first error. It waits for `finish`, so that painting need not be fallible.
    outcome: io::Result<()>,
}

impl<'a> Markup<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self {
            buffer: Vec::with_capacity(2 * BUFFER_BYTES),
            out,
            outcome: Ok(()),
        }
    }

    #[inline]
    pub fn raw(&mut self, markup: &str) -> &mut Self {
        self.buffer.extend_from_slice(markup.as_bytes());
        self
    }

    /// A number to two decimals, without trailing zeros.
    #[inline]
    pub fn number(&mut self, number: f64) -> &mut Self {
        let hundredths = (number.abs() * 100.0 + 0.5) as u32;
        if number < 0.0 && hundredths > 0 {
            self.buffer.push(b'-');
        }
        let whole = hundredths / 100;
        match whole {
            0..10 => self.buffer.push(digit(whole)),
            10..100 => self.buffer.extend([whole / 10, whole].map(digit)),
            100..1000 => (self.buffer).extend([whole / 100, whole / 10, whole].map(digit)),
            _ => drop(self.raw(itoa::Buffer::new().format(whole))),
        }
        match [digit(hundredths / 10), digit(hundredths)] {
            [b'0', b'0'] => {}
            [tenths, b'0'] => self.buffer.extend([b'.', tenths]),
            [tenths, rest] => self.buffer.extend([b'.', tenths, rest]),
        }
        self
    }

    /// An attribute that holds a number, with the space in front.
    pub fn attribute(&mut self, name: &str, number: f64) -> &mut Self {
        self.raw(" ").raw(name).raw("=\"").number(number).raw("\"")
    }

    /// An attribute that holds a colour, with the space in front.
    pub fn color(&mut self, name: &str, color: Color) -> &mut Self {
        self.raw(" ").raw(name).raw("=\"#");
        for channel in color.channels() {
            let digits = [channel >> 4, channel & 15];
            (self.buffer).extend(digits.map(|digit| b"0123456789abcdef"[usize::from(digit)]));
        }
        self.raw("\"")
    }

    /// Character data, which stays text whatever it holds.
    pub fn text(&mut self, text: &str) -> &mut Self {
        for character in text.chars().map(font::displayed) {
            match character {
                '&' => self.raw("&amp;"),
                '<' => self.raw("&lt;"),
                '>' => self.raw("&gt;"),
                _ => self.raw(character.encode_utf8(&mut [0; 4])),
            };
            self.spill();
        }
        self
    }

    /// Writes the buffer out if it is full.
    #[inline]
    pub fn spill(&mut self) {
        if self.buffer.len() >= BUFFER_BYTES {
            if self.outcome.is_ok() {
                self.outcome = self.out.write_all(&self.buffer);
            }
            self.buffer.clear();
        }
    }

    pub fn finish(self) -> io::Result<()> {
        self.outcome?;
        self.out.write_all(&self.buffer)
    }
}

/// The last digit of a number.
#[inline]
fn digit(number: u32) -> u8 {
    b'0' + (number % 10) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_short_and_never_minus_zero() {
        let mut out = Vec::new();
        let mut markup = Markup::new(&mut out);
        for number in [-0.001, 7.0, -12.5, 100.049, 99.999, 12345.678] {
            markup.number(number).raw(" ");
        }
        markup.finish().unwrap();
        assert_eq!(out, b"0 7 -12.5 100.05 100 12345.68 ");
    }
}
