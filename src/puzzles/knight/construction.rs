//! Builds a tour from any start that has one, in time and memory linear in the board.
//!
//! **The plan.** Cut the rows and the columns so that one small block, the *core*, holds the start.
//! Search the core for a tour. Then add the other blocks one by one, each beside a finished one:
//! first up and down from the core, then left and right from each block of that column.
//!
//! **A splice.** A corner has only two moves, so a path that does not end in a block's corner uses
//! both. One of them, `a`–`b` below, is taken out, and a path through the whole new block from
//! `A` to `B` goes in its place. That leaves one path, with the same ends. The new block's corners
//! are not ends of its path either, so it can take further blocks on its other sides.
//!
//! ```text
//!   . . a | . . .
//!   . . . | B . .
//!   . b . | A . .
//! ```
//!
//! Beside a side of 3, blocks are 4 long. Beside a side of 4, no single path fits, so blocks are
//! 3 long and hold two, spliced in at both corners. Other blocks are 6, 8 or 10 long.
//!
//! **Why it is complete.** A board with a closed tour gets one, and that serves every start.
//! Otherwise the core holds the start, away from any side that is to be extended. Added blocks have
//! an even area, and on an odd board even lengths, so the core has the board's parity and the start
//! keeps its colour. What remains is that each block has the path asked of it. But no block is
//! longer than 14, so there are finitely many cases. Every one of them occurs on a board of up to
//! 30×30, and the tests build all of those boards from all starts.

use std::collections::hash_map::Entry;
use std::future::poll_fn;
use std::ops::Range;
use std::task::{Poll, ready};

use rustc_hash::FxHashMap;

use super::{Leaper, MOVES, Path, block, existence};
use crate::interrupt::Interruptible;
use crate::puzzles::meter::{Halt, SearchEnd, WorkMeter};
use crate::puzzles::{Size, Square};

/// One of the two paths through a block 4 broad and 3 long, as (along, depth). The other is its
/// mirror image.
const HALF_OF_4_BY_3: [(i32, i32); 6] = [(1, 1), (3, 2), (2, 0), (0, 1), (2, 2), (3, 0)];

/// Fills `path` with a tour from `start`, where `existence` must have found no obstacle.
pub(super) async fn build(start: Square, path: &mut Path, meter: &mut WorkMeter<'_>) -> Result<SearchEnd, Halt> {
    let size = path.size;
    let closed = existence::has_tour(size, true);
    let anchor = if closed { Square::default() } else { start };
    let core = Block {
        rows: CutRule::beside(size.columns).core(size.rows, anchor.row),
        columns: CutRule::beside(size.rows).core(size.columns, anchor.column),
    };
    let mut builder = TourBuilder { links: Links::new(size), patterns: FxHashMap::default(), meter };
    builder.fill_core(&core, anchor, closed)?;
    builder.extend_row(&core).await?;
    for side in [BlockSide::Top, BlockSide::Bottom] {
        let mut block = core.clone();
        while let Some(added) = builder.add_block(&block, side)? {
            builder.extend_row(&added).await?;
            block = added;
            builder.meter.pause().await;
        }
    }
    let (links, mut next) = (builder.links, (size.index(start), 0));
    path.indices.reserve_exact(size.area());
    poll_fn(|_| links.follow(&mut next, &mut path.indices, meter)).await?;
    Ok(SearchEnd::Solved)
}

/// How one direction of the board is cut, which depends on the board's breadth across it.
struct CutRule {
    /// The lengths of added blocks: the multiples of `step` from `shortest` to `longest`.
    shortest: u32,
    longest: u32,
    step: u32,
    /// Shorter cores lack tours from some starts.
    shortest_core: u32,
}

impl CutRule {
    fn beside(breadth: u32) -> Self {
        let (shortest, longest, step, shortest_core) = match breadth {
            3 => (4, 4, 4, 10),
            4 => (3, 3, 3, 6),
            _ => (6, 10, 2, 7),
        };
        Self { shortest, longest, step, shortest_core }
    }

    /// The lines of the core: what is left of `0..length` when as much as possible is cut from
    /// both ends, with a line to spare between `anchor` and each cut.
    fn core(&self, length: u32, anchor: u32) -> Range<u32> {
        let cut = |room: u32| match room - room % self.step {
            lines if lines < self.shortest => 0,
            lines => lines,
        };
        let spare = length.saturating_sub(self.shortest_core);
        let before = cut(anchor.saturating_sub(1).min(spare));
        let after = cut((length - anchor).saturating_sub(2).min(spare - before));
        before..length - after
    }

    /// The length of the next block, such that the rest of `room` can be cut too.
    fn next_length(&self, room: u32) -> u32 {
        if room <= self.longest { room } else { self.longest.min(room - self.shortest) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum BlockSide {
    Top,
    Bottom,
    Left,
    Right,
}

#[derive(Clone)]
struct Block {
    rows: Range<u32>,
    columns: Range<u32>,
}

impl Block {
    fn size(&self) -> Size {
        Size { rows: self.rows.len() as u32, columns: self.columns.len() as u32 }
    }

    /// The block to add on that side, unless the board ends there.
    fn neighbour(&self, side: BlockSide, board: Size) -> Option<Self> {
        let mut next = self.clone();
        let (lines, length, rule) = match side {
            BlockSide::Top | BlockSide::Bottom => (&mut next.rows, board.rows, CutRule::beside(board.columns)),
            BlockSide::Left | BlockSide::Right => (&mut next.columns, board.columns, CutRule::beside(board.rows)),
        };
        *lines = match side {
            BlockSide::Top | BlockSide::Left => lines.start - rule.next_length(lines.start)..lines.start,
            _ => lines.end..lines.end + rule.next_length(length - lines.end),
        };
        (lines.start < lines.end).then_some(next)
    }
}

/// Coordinates in an added block: *along* the seam with the block before, and *depth* away from it.
/// Negative depths are in the block before.
struct Seam {
    /// The side of the block before.
    side: BlockSide,
    size: Size,
}

impl Seam {
    /// The breadth along the seam, and the length.
    fn extent(&self) -> (u32, u32) {
        match self.side {
            BlockSide::Top | BlockSide::Bottom => (self.size.columns, self.size.rows),
            BlockSide::Left | BlockSide::Right => (self.size.rows, self.size.columns),
        }
    }

    /// The square, if the block's top left is `origin`.
    fn square(&self, origin: Square, (along, depth): (i32, i32)) -> Square {
        let backward = self.extent().1 as i32 - 1 - depth;
        let (down, right) = match self.side {
            BlockSide::Top => (backward, along),
            BlockSide::Bottom => (depth, along),
            BlockSide::Left => (along, backward),
            BlockSide::Right => (along, depth),
        };
        let row = origin.row.wrapping_add_signed(down);
        Square::new(row, origin.column.wrapping_add_signed(right))
    }

    /// For each path through the block, the squares `a`, `A`, `B` and `b` of its splice.
    fn splices(&self) -> &'static [[(i32, i32); 4]] {
        match self.extent().0 {
            4 => &[[(0, -1), (1, 1), (3, 0), (2, -2)], [(3, -1), (2, 1), (0, 0), (1, -2)]],
            _ => &[[(0, -1), (2, 0), (1, 0), (2, -2)]],
        }
    }

    /// The moves inside the block.
    fn pattern(&self, meter: &mut WorkMeter) -> Interruptible<Links> {
        let square = |place| self.square(Square::default(), place);
        let mut links = Links::new(self.size);
        if self.extent().0 == 4 {
            links.toggle_path(&HALF_OF_4_BY_3.map(square));
            links.toggle_path(&HALF_OF_4_BY_3.map(|(along, depth)| square((3 - along, depth))));
        } else {
            let [_, first, last, _] = self.splices()[0].map(square);
            links.toggle_path(&block::path(self.size, first, |end| end == last, meter)?);
        }
        Ok(links)
    }
}

struct TourBuilder<'a, 'w> {
    links: Links,
    /// A board has few kinds of block, and each is searched once.
    patterns: FxHashMap<(BlockSide, Size), Links>,
    meter: &'a mut WorkMeter<'w>,
}

impl TourBuilder<'_, '_> {
    fn fill_core(&mut self, core: &Block, anchor: Square, closed: bool) -> Interruptible {
        let (size, board) = (core.size(), self.links.size);
        let first = Square::new(anchor.row - core.rows.start, anchor.column - core.columns.start);
        let is_spliced_corner = |square: Square| {
            let (top, bottom) = (square.row == 0, square.row == size.rows - 1);
            let (left, right) = (square.column == 0, square.column == size.columns - 1);
            let sides = [
                (top, BlockSide::Top),
                (bottom, BlockSide::Bottom),
                (left, BlockSide::Left),
                (right, BlockSide::Right),
            ];
            let is_spliced = |&(on, side): &_| on && core.neighbour(side, board).is_some();
            (top || bottom) && (left || right) && sides.iter().any(is_spliced)
        };
        let may_end = |square| match closed {
            true => Leaper::KNIGHT.joins(square, first),
            false => !is_spliced_corner(square),
        };
        let mut tour = block::path(size, first, may_end, self.meter)?;
        tour.extend(closed.then_some(first));
        let mut pattern = Links::new(size);
        pattern.toggle_path(&tour);
        self.links.stamp(core, &pattern);
        Ok(())
    }

    async fn extend_row(&mut self, from: &Block) -> Interruptible {
        for side in [BlockSide::Left, BlockSide::Right] {
            let mut block = from.clone();
            while let Some(added) = self.add_block(&block, side)? {
                block = added;
                self.meter.pause().await;
            }
        }
        Ok(())
    }

    fn add_block(&mut self, beside: &Block, side: BlockSide) -> Interruptible<Option<Block>> {
        let Some(block) = beside.neighbour(side, self.links.size) else {
            return Ok(None);
        };
        let size = block.size();
        let seam = Seam { side, size };
        let pattern = match self.patterns.entry((side, size)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(seam.pattern(self.meter)?),
        };
        self.links.stamp(&block, pattern);
        let origin = Square::new(block.rows.start, block.columns.start);
        for splice in seam.splices() {
            let [a, first, last, b] = splice.map(|place| seam.square(origin, place));
            self.links.toggle_path(&[first, a, b, last]);
        }
        self.meter.work(16)?;
        Ok(Some(block))
    }
}

/// The moves in use: for each square, a bit for each move that leaves it.
struct Links {
    size: Size,
    moves: Vec<u8>,
}

impl Links {
    fn new(size: Size) -> Self {
        let moves = vec![0; size.area()];
        Self { size, moves }
    }

    /// Adds each move of the path, or removes it if it is there.
    fn toggle_path(&mut self, squares: &[Square]) {
        for &[from, to] in squares.array_windows() {
            let down = to.row as i32 - from.row as i32;
            let right = to.column as i32 - from.column as i32;
            let number = MOVES.iter().position(|&step| step == (down, right));
            let number = number.expect("blocks and splices are made of knight's moves");
            self.moves[self.size.index(from) as usize] ^= 1 << number;
            self.moves[self.size.index(to) as usize] ^= 1 << (number ^ 4);
        }
    }

    fn stamp(&mut self, block: &Block, pattern: &Links) {
        let lines = pattern.moves.chunks_exact(block.columns.len());
        for (row, line) in block.rows.clone().zip(lines) {
            let first = self.size.index(Square::new(row, block.columns.start)) as usize;
            self.moves[first..first + line.len()].copy_from_slice(line);
        }
    }

    /// Extends `path` to the whole tour. `next` is the square to add next, and the bit of the move back from it.
    fn follow(&self, next: &mut (u32, u8), path: &mut Vec<u32>, meter: &mut WorkMeter) -> Poll<Interruptible> {
        const BATCH: usize = 1 << 14;
        let area = self.size.area();
        let offsets = MOVES.map(|(down, right)| down * self.size.columns as i32 + right);
        while path.len() < area {
            ready!(meter.poll_pause());
            let (mut index, mut way_back) = *next;
            let batch = BATCH.min(area - path.len());
            path.extend((0..batch).map(|_| {
                let here = index;
                let number = (self.moves[here as usize] & !way_back).trailing_zeros() % 8;
                index = here.wrapping_add_signed(offsets[number as usize]);
                way_back = 1 << (number ^ 4);
                here
            }));
            *next = (index, way_back);
            meter.tries = path.len() as u64;
            meter.work(batch as u64)?;
        }
        Poll::Ready(Ok(()))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// All that a block's search depends on, in one direction of the boards up to `longest`: the
    /// core, the start in it, which sides are extended, and the lengths of the added blocks.
    fn cases(rule: &CutRule, longest: u32) -> BTreeSet<[u32; 4]> {
        let mut cases = BTreeSet::new();
        for (length, anchor) in (1..=longest).flat_map(|n| (0..n).map(move |anchor| (n, anchor))) {
            let core = rule.core(length, anchor);
            let rooms = [core.start, length - core.end];
            assert!(core.contains(&anchor) && core.len() <= 14);
            let [before, after] = rooms.map(|room| room.min(1));
            cases.insert([core.len() as u32, anchor - core.start, before, after]);
            for (side, mut room) in (0..).zip(rooms) {
                while room > 0 {
                    let added = rule.next_length(room);
                    cases.insert([0, length % 2, side, added]);
                    room -= added;
                }
            }
        }
        cases
    }

    /// Beyond 30 the cuts only repeat, with the period of a rule's lengths.
    #[test]
    fn larger_boards_bring_no_new_case() {
        for rule in [3, 4, 5].map(CutRule::beside) {
            assert_eq!(cases(&rule, 30), cases(&rule, 200));
        }
    }
}
