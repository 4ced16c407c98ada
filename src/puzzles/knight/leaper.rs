//! The knight and its relatives.

use std::fmt;
use std::str::FromStr;

use crate::message::PuzzleMessage;
use crate::puzzles::size::whole_number;
use crate::puzzles::{Error, Square};

/// The searches surround the board with a border as wide as a leap.
const LONGEST_LEAP: u32 = 20;

const NAMED: [(&str, Leaper); 5] = [
    ("knight", Leaper::KNIGHT),
    ("camel", Leaper { short: 1, long: 3 }),
    ("zebra", Leaper { short: 2, long: 3 }),
    ("giraffe", Leaper { short: 1, long: 4 }),
    ("antelope", Leaper { short: 3, long: 4 }),
];

/// A piece that jumps so many squares one way and so many at right angles to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Leaper {
    short: u32,
    long: u32,
}

impl Leaper {
    /// The leaper that goes 1 and 2.
    pub const KNIGHT: Self = Self { short: 1, long: 2 };

    /// The two distances of a leap, the shorter first.
    pub fn leap(self) -> (u32, u32) {
        (self.short, self.long)
    }

    /// The leaper whose [`leap`](Self::leap) this is.
    pub(crate) fn of_leap((short, long): (u32, u32)) -> Self {
        Self { short, long }
    }

    /// Moves 0–7 as (rows down, columns right), in the knight's order.
    pub(super) const fn moves(self) -> [(i32, i32); 8] {
        let (a, b) = (self.short as i32, self.long as i32);
        [(-a, b), (-b, a), (-b, -a), (-a, -b), (a, -b), (b, -a), (b, a), (a, b)]
    }

    /// The moves that differ, one bit each: a straight or a diagonal leap has only four.
    pub(super) fn distinct_moves(self) -> u8 {
        if self.short == 0 || self.short == self.long { 0b0101_0101 } else { u8::MAX }
    }

    /// The moves that differ, in the knight's order.
    pub(crate) fn leaps(self) -> impl Iterator<Item = (i32, i32)> {
        (0..).zip(self.moves()).filter(move |(index, _)| self.distinct_moves() >> index & 1 == 1).map(|(_, leap)| leap)
    }

    pub(crate) fn joins(self, from: Square, to: Square) -> bool {
        let (down, across) = (from.row.abs_diff(to.row), from.column.abs_diff(to.column));
        (down.min(across), down.max(across)) == self.leap()
    }

    pub(super) fn changes_color(self) -> bool {
        (self.short + self.long) % 2 == 1
    }
}

impl FromStr for Leaper {
    type Err = Error;

    /// Reads `A,B` with distances up to 20, or `knight`, `camel`, `zebra`, `giraffe` or `antelope`.
    fn from_str(text: &str) -> Result<Self, Error> {
        let named = NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|&(_, leaper)| leaper);
        let by_distances = || {
            let (one, other) = text.split_once([',', '，'])?;
            let (one, other) = (whole_number(one)?, whole_number(other)?);
            let leaper = Self { short: one.min(other) as u32, long: one.max(other) as u32 };
            (1..=LONGEST_LEAP.into()).contains(&one.max(other)).then_some(leaper)
        };
        named.or_else(by_distances).ok_or_else(|| {
            let names = NAMED.map(|(name, _)| name).join(", ");
            Error::invalid(PuzzleMessage::NotALeaper { text: text.into(), longest: LONGEST_LEAP, names })
        })
    }
}

impl fmt::Display for Leaper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match NAMED.iter().find(|(_, leaper)| leaper == self) {
            Some((name, _)) => f.write_str(name),
            None => write!(f, "{},{}", self.short, self.long),
        }
    }
}
