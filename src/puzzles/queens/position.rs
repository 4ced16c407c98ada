//! The board during a search: its queens, the lines they hold, and the best that was seen.

use super::Options;
use super::placement::{EMPTY, Placement};
use crate::puzzles::{Error, Square};

pub(super) struct Position {
    pub size: u32,
    /// Each row's queen, or `EMPTY`.
    pub columns: Vec<u32>,
    /// The rows without a given queen.
    pub free_rows: Vec<u32>,
    held_columns: Bits,
    held_rising: Bits,
    held_falling: Bits,
    /// The queens that the search has placed, in order.
    added: Vec<Square>,
    /// The longest that `added` has been, and how far the two agree now.
    best: Vec<Square>,
    shared: usize,
    trace: Vec<Square>,
    trace_limit: usize,
}

impl Position {
    /// The board with the given queens on it.
    pub fn new(options: &Options) -> Result<Self, Error> {
        let size = options.size;
        let mut position = Self {
            size,
            columns: vec![EMPTY; size as usize],
            free_rows: Vec::new(),
            held_columns: Bits::new(size),
            held_rising: Bits::new(2 * size),
            held_falling: Bits::new(2 * size),
            added: Vec::new(),
            best: Vec::new(),
            shared: 0,
            trace: Vec::new(),
            trace_limit: options.trace,
        };
        for (index, &queen) in options.place.iter().enumerate() {
            queen.check_on(size, size)?;
            if position.columns[queen.row as usize] != EMPTY || !position.is_safe(queen) {
                let earlier = options.place[..index].iter();
                return Err(match earlier.copied().find(|&other| attack(other, queen)) {
                    Some(other) if other != queen => Error::Attack(other, queen),
                    _ => Error::Invalid("the same square is given for two queens".into()),
                });
            }
            position.toggle(queen, queen.column);
        }
        let is_free = |&row: &u32| position.columns[row as usize] == EMPTY;
        position.free_rows = (0..size).filter(is_free).collect();
        Ok(position)
    }

    pub fn holds_column(&self, column: u32) -> bool {
        self.held_columns.get(column)
    }

    pub fn free_columns(&self) -> Vec<u32> {
        let is_free = |&column: &u32| !self.holds_column(column);
        (0..self.size).filter(is_free).collect()
    }

    /// The numbers of the square's two diagonals, each below twice the size.
    #[inline]
    pub fn diagonals(&self, square: Square) -> (u32, u32) {
        let Square { row, column } = square;
        (row + column, self.size - 1 - row + column)
    }

    /// Whether no queen holds the square's column or diagonals. Its row is the caller's concern.
    #[inline]
    pub fn is_safe(&self, square: Square) -> bool {
        let (rising, falling) = self.diagonals(square);
        !(self.held_columns.get(square.column) | self.held_rising.get(rising) | self.held_falling.get(falling))
    }

    /// A bit for each of the 64 squares from `first` rightward that is safe. Bits beyond the board's
    /// edge mean nothing.
    #[inline]
    pub fn safe_squares(&self, first: Square) -> u64 {
        let (rising, falling) = self.diagonals(first);
        !(self.held_columns.word_from(first.column)
            | self.held_rising.word_from(rising)
            | self.held_falling.word_from(falling))
    }

    /// How many queens the search has standing.
    #[inline]
    pub fn depth(&self) -> usize {
        self.added.len()
    }

    /// Places a queen on a safe square of an empty row.
    #[inline]
    pub fn place(&mut self, queen: Square) {
        self.toggle(queen, queen.column);
        self.added.push(queen);
        if self.added.len() > self.best.len() {
            self.best.truncate(self.shared);
            self.best.extend(&self.added[self.shared..]);
            self.shared = self.added.len();
        }
    }

    /// Removes the search's latest queen.
    #[inline]
    pub fn take_back(&mut self) -> Option<Square> {
        let queen = self.added.pop()?;
        self.toggle(queen, EMPTY);
        self.shared = self.shared.min(self.added.len());
        Some(queen)
    }

    /// Removes all but the given queens.
    #[inline]
    pub fn clear(&mut self) {
        while self.take_back().is_some() {}
    }

    /// For a method that keeps its own board: queens in peace with each other and the given ones.
    pub fn offer(&mut self, queens: Vec<Square>) {
        if queens.len() > self.best.len() {
            (self.best, self.shared) = (queens, 0);
        }
    }

    /// For a method whose steps would make no sense to watch.
    pub fn stop_tracing(&mut self) {
        (self.trace, self.trace_limit) = (Vec::new(), 0);
    }

    /// The most queens that stood at once, and the trace.
    pub fn into_best(mut self) -> (Placement, Vec<Square>) {
        for queen in self.added {
            self.columns[queen.row as usize] = EMPTY;
        }
        for queen in self.best {
            self.columns[queen.row as usize] = queen.column;
        }
        let columns = self.columns;
        (Placement { columns }, self.trace)
    }

    #[inline]
    fn toggle(&mut self, square: Square, entry: u32) {
        let (rising, falling) = self.diagonals(square);
        self.columns[square.row as usize] = entry;
        self.held_columns.toggle(square.column);
        self.held_rising.toggle(rising);
        self.held_falling.toggle(falling);
        if self.trace.len() < self.trace_limit {
            self.trace.push(square);
        }
    }
}

pub(super) fn attack(one: Square, other: Square) -> bool {
    let (down, across) = (one.row.abs_diff(other.row), one.column.abs_diff(other.column));
    down == 0 || across == 0 || down == across
}

struct Bits(Vec<u64>);

impl Bits {
    /// The spare words let `word_from` read past the end.
    fn new(length: u32) -> Self {
        Self(vec![0; length as usize / 64 + 2])
    }

    #[inline]
    fn get(&self, index: u32) -> bool {
        self.0[index as usize / 64] >> (index % 64) & 1 == 1
    }

    #[inline]
    fn toggle(&mut self, index: u32) {
        self.0[index as usize / 64] ^= 1 << (index % 64);
    }

    #[inline]
    fn word_from(&self, index: u32) -> u64 {
        let word = index as usize / 64;
        let both = u128::from(self.0[word + 1]) << 64 | u128::from(self.0[word]);
        (both >> (index % 64)) as u64
    }
}
