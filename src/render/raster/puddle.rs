//! The record of a flood, from which an SVG draws the same region.

use std::ops::Range;

use super::sparse::Sparse;
use crate::drawing::Color;
use crate::interrupt::{ITEM, Interrupt, Interruptible};
use crate::render::view::View;

/// The order of rectangles does not show, and sorting more would keep the interrupt waiting.
const MOST_SORTED: usize = 1 << 19;

/// A flooded region, as rectangles of pixels.
pub(in crate::render) struct Puddle {
    /// It lies on top of this many shapes, and under the rest.
    pub layer: u32,
    pub color: Color,
    /// The columns and rows of each rectangle.
    pub rectangles: Vec<(Range<u16>, Range<u16>)>,
}

/// Follows each flood, and keeps its puddles.
pub(super) struct Tracer {
    /// For each pixel, the number of the shape that last covered it wholly.
    pub layers: Sparse<u32>,
    width: usize,
    /// The pixels of the current flood, and those together with the lines around it.
    inside: Region,
    with_shore: Region,
    /// The lowest and the highest layer inside it.
    depths: (u32, u32),
    /// How many runs and single pixels have been added for it.
    pub pieces: usize,
    puddles: Vec<Puddle>,
}

impl Tracer {
    pub fn new(view: &View) -> Self {
        Self {
            layers: Sparse::new(view.area()),
            width: view.width as usize,
            inside: Region::new(view),
            with_shore: Region::new(view),
            depths: (u32::MAX, 0),
            pieces: 0,
            puddles: Vec::new(),
        }
    }

    pub fn add_inside(&mut self, row: usize, columns: Range<usize>) {
        for column in columns {
            let layer = self.layers.get(row * self.width + column);
            self.depths = (self.depths.0.min(layer), self.depths.1.max(layer));
            self.inside.insert(row, column);
            self.with_shore.insert(row, column);
        }
        self.pieces += 1;
    }

    pub fn add_shore(&mut self, row: usize, column: usize) {
        self.with_shore.insert(row, column);
        self.pieces += 1;
    }

    /// Slips the region under the lines that bound it, so that they keep their smooth edges.
    pub fn end_flood(&mut self, color: Color, interrupt: &Interrupt) -> Interruptible {
        let (lowest, highest) = std::mem::replace(&mut self.depths, (u32::MAX, 0));
        self.pieces = 0;
        let rectangles = self.with_shore.take_rectangles(interrupt)?;
        self.puddles.push(Puddle { layer: lowest, color, rectangles });
        let rectangles = self.inside.take_rectangles(interrupt)?;
        // It also covers something painted later in the same colour, such as an erased line.
        if highest > lowest {
            for (columns, rows) in &rectangles {
                for start in rows.clone().map(|row| usize::from(row) * self.width) {
                    columns.clone().for_each(|column| self.layers.set(start + usize::from(column), highest));
                    interrupt.work(columns.len())?;
                }
            }
            self.puddles.push(Puddle { layer: highest, color, rectangles });
        }
        Ok(())
    }

    pub fn into_puddles(mut self) -> Vec<Puddle> {
        self.puddles.sort_by_key(|puddle| puddle.layer);
        self.puddles
    }
}

/// A set of pixels, at one bit each however ragged it is.
struct Region {
    words_a_row: usize,
    words: Vec<u64>,
    /// The first row that holds a pixel, and the one after the last.
    top: usize,
    bottom: usize,
}

impl Region {
    fn new(view: &View) -> Self {
        // At least one spare bit ends every run.
        let words_a_row = view.width as usize / 64 + 1;
        Self { words_a_row, words: vec![0; words_a_row * view.height as usize], top: usize::MAX, bottom: 0 }
    }

    #[inline]
    fn insert(&mut self, row: usize, column: usize) {
        self.words[row * self.words_a_row + column / 64] |= 1 << (column % 64);
        (self.top, self.bottom) = (self.top.min(row), self.bottom.max(row + 1));
    }

    /// Empties the set into rectangles: equal runs in neighbouring rows become one.
    fn take_rectangles(&mut self, interrupt: &Interrupt) -> Interruptible<Vec<(Range<u16>, Range<u16>)>> {
        let mut rectangles: Vec<(Range<u16>, Range<u16>)> = Vec::new();
        // The rectangles that reach the row above, from left to right.
        let mut open: Vec<usize> = Vec::new();
        for row in std::mem::replace(&mut self.top, usize::MAX)..std::mem::take(&mut self.bottom) {
            let words = &mut self.words[row * self.words_a_row..][..self.words_a_row];
            let mut above = std::mem::take(&mut open).into_iter().peekable();
            for &[start, end] in take_run_ends(words).as_chunks().0 {
                while above.next_if(|&index| rectangles[index].0.start < start).is_some() {}
                let index = above.next_if(|&index| rectangles[index].0 == (start..end)).unwrap_or_else(|| {
                    rectangles.push((start..end, row as u16..row as u16));
                    rectangles.len() - 1
                });
                rectangles[index].1.end += 1;
                open.push(index);
            }
            interrupt.work(words.len() + ITEM * open.len())?;
        }
        if rectangles.len() <= MOST_SORTED {
            rectangles.sort_unstable_by_key(|(columns, rows)| (columns.start, columns.end, rows.start));
        }
        rectangles.shrink_to_fit();
        Ok(rectangles)
    }
}

/// Clears a row, and returns the start and the end of each run of bits that it had.
fn take_run_ends(words: &mut [u64]) -> Vec<u16> {
    let (mut ends, mut carry) = (Vec::new(), 0);
    for (first, word) in (0..).step_by(64).zip(words.iter_mut().map(std::mem::take)) {
        let mut changes = word ^ (word << 1 | carry);
        carry = word >> 63;
        while changes != 0 {
            ends.push(first + changes.trailing_zeros() as u16);
            changes &= changes - 1;
        }
    }
    ends
}
