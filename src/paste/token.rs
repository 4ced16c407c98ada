//! The tokens of an opcode listing, which `listing` finds and `opcodes` turns into Logo.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ListingToken {
    Number,
    Open,
    Close,
    Comma,
    LineEnd,
    LineComment,
    /// `None` or `null`.
    Padding,
    /// `new int[]`, or the `np.array` or `vec!` before a bracket.
    Constructor,
    /// A quote or a block comment.
    Filler,
}

/// An array of opcodes, as another programming language or a spreadsheet writes it.
pub struct Listing {
    /// The byte of the script at which the listing starts. The tokens' ranges count from there.
    pub start: usize,
    pub tokens: Vec<(ListingToken, Range<usize>)>,
    /// Whether text that is no listing follows. That is allowed only after opcode 9, which ends the program.
    pub is_cut_short: bool,
}
