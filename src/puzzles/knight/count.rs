//! Counts tours without listing them, by dynamic programming over a frontier.
//!
//! A tour is a set of moves that gives every square two (an end of an open tour, one) and is
//! connected. Take the squares in reading order, short side across, and choose for each its moves to
//! later squares. Those reach at most two lines ahead, and all that matters for the rest is how the
//! squares in that window stand: untouched, full, or the tip of a piece of path, and which tips
//! belong together. Choices that leave the same window are counted together. Joining a piece to
//! itself, or the two ends of the tour to each other, is allowed only when no square is left over.

use rustc_hash::FxHashMap;

use super::{Method, Options, Start, existence};
use crate::puzzles::progress::{Meter, UNLIMITED};
use crate::puzzles::{Error, Square, Watcher};

/// On wider boards the windows run to hundreds of millions.
const MAX_WIDTH: u32 = 7;
/// An entry and its control byte, in a table that may be half empty and is copied to grow.
const BYTES_PER_WINDOW: usize = 64;

/// The number of directed tours, from every square or from the start that is given. If they must
/// be closed, the number of undirected cycles, all of which pass through any start.
pub fn count(options: &Options, watcher: Watcher) -> Result<u128, Error> {
    options.check()?;
    if options.method != Method::Auto || options.budget.is_some() {
        let problem = "tours are counted without a search, so a count takes no method or budget";
        return Err(Error::Invalid(problem.into()));
    }
    let size = options.size;
    if existence::obstacle(size, options.first_square(), options.closed).is_some() {
        return Ok(0);
    }
    if size.area() == 1 {
        return Ok(1);
    }
    let (width, length) = existence::sides(size);
    let too_large = |why| Error::TooLarge(format!("I can't count the tours of {size}: {why}"));
    if width > MAX_WIDTH {
        return Err(too_large(format!(
            "the shorter side can be from 1 to {MAX_WIDTH}"
        )));
    }
    let start = options.first_square();
    let kind = match options.start {
        _ if options.closed => Kind::Closed,
        Start::Unspecified => Kind::Open,
        _ if size.columns == width => Kind::From(later_image(start, width, length)),
        _ => Kind::From(later_image(
            Square::new(start.column, start.row),
            width,
            length,
        )),
    };
    let sweep = Sweep {
        width,
        length,
        kind,
        max_windows: options.count_memory / BYTES_PER_WINDOW,
    };
    let mut meter = Meter::new(watcher, UNLIMITED);
    sweep.run(&mut meter).map_err(|failure| match failure {
        Error::TooLarge(why) => too_large(why),
        other => other,
    })
}

/// The index of the start or of its mirror image, whichever the sweep meets later: until then only
/// one end of the tour is free, which means fewer windows.
fn later_image(start: Square, width: u32, length: u32) -> u32 {
    start.row.max(length - 1 - start.row) * width + start.column
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Closed,
    Open,
    From(u32),
}

struct Sweep {
    width: u32,
    length: u32,
    kind: Kind,
    max_windows: usize,
}

impl Sweep {
    fn run(&self, meter: &mut Meter) -> Result<u128, Error> {
        let overflow = || Error::TooLarge("the numbers outgrow 38 digits".into());
        let area = self.width * self.length;
        let mut windows = FxHashMap::from_iter([(Window(0), 1_u128)]);
        let mut tours = 0_u128;
        for index in 0..area {
            meter.reached(index.into(), area.into());
            let step = self.step(index);
            let mut next = FxHashMap::<Window, u128>::default();
            next.reserve(windows.len());
            for (&window, &ways) in &windows {
                let mut overflowed = false;
                step.choose(window, &mut |choice| {
                    let total = match choice {
                        Choice::GoesOn(window) => next.entry(window).or_default(),
                        Choice::Completes => &mut tours,
                    };
                    let (sum, carry) = total.overflowing_add(ways);
                    *total = sum;
                    overflowed |= carry;
                });
                meter.work(32)?;
                if overflowed {
                    return Err(overflow());
                }
                if windows.len() + next.len() > self.max_windows {
                    let mebibytes = (self.max_windows * BYTES_PER_WINDOW) >> 20;
                    return Err(Error::TooLarge(format!(
                        "it takes more than {mebibytes} MiB of memory"
                    )));
                }
            }
            windows = next;
        }
        let directions = if self.kind == Kind::Open { 2 } else { 1 };
        tours.checked_mul(directions).ok_or_else(overflow)
    }

    /// How far ahead the later neighbours of a square are.
    fn ahead(&self, index: u32) -> Vec<u32> {
        let (row, column) = (index / self.width, index % self.width);
        let moves = [(1, -2), (1, 2), (2, -1), (2, 1)].into_iter();
        moves
            .filter(|&(down, right)| {
                row + down < self.length && column.wrapping_add_signed(right) < self.width
            })
            .map(|(down, right)| (down * self.width).wrapping_add_signed(right))
            .collect()
    }

    fn step(&self, index: u32) -> Step {
        let (free_ends, must_end) = match self.kind {
            Kind::Closed => (0, false),
            Kind::From(start) if index < start => (1, false),
            Kind::From(start) => (2, index == start),
            Kind::Open => (2, false),
        };
        let left = self.width * self.length - index;
        Step {
            ahead: self.ahead(index),
            closed: self.kind == Kind::Closed,
            free_ends,
            must_end,
            finished: (left <= Window::SLOTS).then(|| Window::full(left)),
        }
    }
}

/// The choices for one square, which is slot 0 of the window.
struct Step {
    ahead: Vec<u32>,
    closed: bool,
    /// How many ends the tour may have up to and including this square.
    free_ends: u32,
    must_end: bool,
    /// The window in which all squares from here on are full, if it can hold them.
    finished: Option<Window>,
}

enum Choice {
    GoesOn(Window),
    Completes,
}

impl Step {
    fn choose(&self, window: Window, emit: &mut impl FnMut(Choice)) {
        let state = window.get(0);
        if !self.must_end {
            self.fill(window, &self.ahead, emit);
        }
        if state == FULL || window.ends() >= self.free_ends {
            return;
        }
        // The tour ends here: that uses up one of the square's two moves.
        match state {
            UNTOUCHED => self.fill(window.with(0, LEADS_TO_END), &self.ahead, emit),
            LEADS_TO_END => self.complete(window.with(0, FULL), emit),
            pair => {
                let ended = window.with(0, FULL).renamed(pair, LEADS_TO_END);
                self.fill(ended, &[], emit);
            }
        }
    }

    /// Gives slot 0 the moves it lacks, in every way. It calls itself at most twice over.
    fn fill(&self, window: Window, targets: &[u32], emit: &mut impl FnMut(Choice)) {
        let here = window.get(0);
        if here == FULL {
            return emit(Choice::GoesOn(window.advanced()));
        }
        for (position, &slot) in targets.iter().enumerate() {
            let there = window.get(slot);
            let both_full = window.with(0, FULL).with(slot, FULL);
            let joined = match (here, there) {
                (_, FULL) => continue,
                (UNTOUCHED, UNTOUCHED) => window.with(0, NEW_PAIR).with(slot, NEW_PAIR),
                (UNTOUCHED, tip) => both_full.with(0, tip),
                (tip, UNTOUCHED) => both_full.with(slot, tip),
                _ if here == there => {
                    if self.closed || here == LEADS_TO_END {
                        self.complete(both_full, emit);
                    }
                    continue;
                }
                _ => both_full.renamed(here.max(there), here.min(there)),
            };
            self.fill(joined, &targets[position + 1..], emit);
        }
    }

    fn complete(&self, window: Window, emit: &mut impl FnMut(Choice)) {
        if Some(window) == self.finished {
            emit(Choice::Completes);
        }
    }
}

const UNTOUCHED: u64 = 0;
const FULL: u64 = 1;
/// The tip of a piece whose other tip is an end of the tour.
const LEADS_TO_END: u64 = 2;
/// From here up, the two tips of a piece share a number.
const FIRST_PAIR: u64 = 3;
const NEW_PAIR: u64 = 15;

/// How the next 16 squares stand, in four bits each.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Window(u64);

impl Window {
    const SLOTS: u32 = 16;
    const LOW_BITS: u64 = 0x1111_1111_1111_1111;

    fn full(slots: u32) -> Self {
        Self((Self::LOW_BITS * FULL) >> (4 * (Self::SLOTS - slots)))
    }

    fn get(self, slot: u32) -> u64 {
        self.0 >> (4 * slot) & 15
    }

    fn with(self, slot: u32, state: u64) -> Self {
        Self(self.0 & !(15 << (4 * slot)) | state << (4 * slot))
    }

    /// The low bit of each slot that is in that state.
    fn slots_in(self, state: u64) -> u64 {
        let differences = self.0 ^ (Self::LOW_BITS * state);
        let folded = differences | differences >> 2;
        !(folded | folded >> 1) & Self::LOW_BITS
    }

    fn ends(self) -> u32 {
        self.slots_in(LEADS_TO_END).count_ones()
    }

    fn renamed(self, old: u64, new: u64) -> Self {
        Self(self.0 ^ (self.slots_in(old) * (old ^ new)))
    }

    /// Drops slot 0, and numbers the pairs in their order so that equal windows look equal.
    fn advanced(self) -> Self {
        let old = Self(self.0 >> 4);
        let unpaired = old.slots_in(UNTOUCHED) | old.slots_in(FULL) | old.slots_in(LEADS_TO_END);
        let mut tips = Self::LOW_BITS & !unpaired;
        let mut new = old.0 & (unpaired * 15);
        let mut number = FIRST_PAIR;
        while tips != 0 {
            let pair = old.slots_in(old.get(tips.trailing_zeros() / 4));
            new |= pair * number;
            tips &= !pair;
            number += 1;
        }
        Self(new)
    }
}
