//! A listing, cut into pieces.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Piece {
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

pub struct Listing {
    /// The byte where it starts. Its pieces' ranges count from there.
    pub start: usize,
    pub pieces: Vec<(Piece, Range<usize>)>,
    /// Whether other text follows it, which a `9` in it keeps from running.
    pub is_cut_short: bool,
}
