//! A chessboard with a knight's path or with queens, as something to draw.

use std::collections::BTreeSet;

/// A chessboard and what stands on it. Squares are `(row, column)` from the top left.
#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    pub(crate) rows: u32,
    pub(crate) columns: u32,
    pub(crate) pieces: Pieces,
    /// The missing squares, each once and in reading order.
    pub(crate) holes: Vec<(u32, u32)>,
    /// False for a moment in the middle of an animation.
    pub(crate) is_finished: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Pieces {
    /// The squares in the order of their visits; fewer than all if the knight got stuck.
    Tour { path: Vec<(u32, u32)>, closed: bool },
    /// The queens that stand at the end, and the search that led there.
    Queens { placed: Vec<(u32, u32)>, search: Vec<(u32, u32)> },
}

impl Board {
    /// A knight's path, whole or partial. `closed` adds the move back to the start.
    pub fn tour(rows: u32, columns: u32, path: Vec<(u32, u32)>, closed: bool) -> Self {
        let pieces = Pieces::Tour { path, closed };
        Self { rows, columns, pieces, holes: Vec::new(), is_finished: true }
    }

    /// Queens on a square board. `search` is what an animation shows: each square in turn gets a
    /// queen if it is empty, or loses the one it has. It may be empty, or stop short of the end.
    pub fn queens(size: u32, placed: Vec<(u32, u32)>, search: Vec<(u32, u32)>) -> Self {
        let pieces = Pieces::Queens { placed, search };
        Self { rows: size, columns: size, pieces, holes: Vec::new(), is_finished: true }
    }

    /// The same board without these squares. Any that are not on it are ignored.
    #[must_use]
    pub fn with_holes(mut self, holes: impl IntoIterator<Item = (u32, u32)>) -> Self {
        self.holes.extend(holes.into_iter().filter(|&(row, column)| row < self.rows && column < self.columns));
        self.holes.sort_unstable();
        self.holes.dedup();
        self
    }

    /// How many steps its animation has: the knight's squares, or the queens placed and taken back.
    pub fn steps(&self) -> usize {
        match &self.pieces {
            Pieces::Queens { search, .. } if !search.is_empty() => search.len(),
            _ => self.squares().len(),
        }
    }

    /// The board after this many [`steps`](Self::steps). After all of them, it is this board.
    pub fn after(&self, steps: usize) -> Self {
        if steps >= self.steps() {
            return self.clone();
        }
        let mut board = match &self.pieces {
            Pieces::Tour { path, .. } => Self::tour(self.rows, self.columns, path[..steps].to_vec(), false),
            Pieces::Queens { placed, search } if search.is_empty() => {
                Self::queens(self.rows, placed[..steps].to_vec(), Vec::new())
            }
            Pieces::Queens { search, .. } => {
                let mut standing = BTreeSet::new();
                for &square in &search[..steps] {
                    if !standing.insert(square) {
                        standing.remove(&square);
                    }
                }
                Self::queens(self.rows, standing.into_iter().collect(), Vec::new())
            }
        };
        board.holes.clone_from(&self.holes);
        board.is_finished = false;
        board
    }

    /// The knight's path, or where the queens stand.
    pub(crate) fn squares(&self) -> &[(u32, u32)] {
        match &self.pieces {
            Pieces::Tour { path, .. } => path,
            Pieces::Queens { placed, .. } => placed,
        }
    }

    pub(crate) fn is_hole(&self, square: (u32, u32)) -> bool {
        self.holes.binary_search(&square).is_ok()
    }

    /// The number of squares that are not holes.
    pub(crate) fn area(&self) -> u64 {
        u64::from(self.rows) * u64::from(self.columns) - self.holes.len() as u64
    }

    /// As in chess, the bottom left square is dark.
    pub(crate) fn is_dark(&self, row: u32, column: u32) -> bool {
        (self.rows ^ row ^ column) & 1 == 1
    }

    pub(super) fn bytes(&self) -> usize {
        let squares = match &self.pieces {
            Pieces::Tour { path, .. } => path.len(),
            Pieces::Queens { placed, search } => placed.len() + search.len(),
        };
        size_of::<Self>() + (squares + self.holes.len()) * size_of::<(u32, u32)>()
    }
}
