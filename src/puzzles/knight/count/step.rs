//! The choices of moves for one square, and the test that prunes most of the windows that cannot be completed.

use super::window::{FULL, LEADS_TO_END, LOW_BITS, NEW_PAIR, UNTOUCHED, Window, count_slots};
use super::{Sweep, TourKind};
use crate::puzzles::knight::MOVES;

/// The choices for one square, which is slot 0 of the window.
pub(super) struct SquareStep {
    /// The slots of its later neighbours.
    ahead: Vec<u32>,
    closed: bool,
    /// How many ends the tour may have up to and including this square.
    free_ends: i32,
    must_end: bool,
    /// The window in which all squares from here on are full, if it can hold them.
    finished: Option<Window>,
    feasibility: Feasibility,
}

pub(super) enum WindowSuccessor {
    Partial(Window),
    Complete,
}

impl SquareStep {
    pub fn new(sweep: &Sweep, index: u32) -> Self {
        let (free_ends, must_end) = match sweep.kind {
            TourKind::Closed => (0, false),
            TourKind::From(start) if index < start => (1, false),
            TourKind::From(start) => (2, index == start),
            TourKind::Open => (2, false),
        };
        let later = neighbours(sweep, index).filter(|&other| other > index);
        let left = sweep.area() - index;
        Self {
            ahead: later.map(|other| other - index).collect(),
            closed: sweep.kind == TourKind::Closed,
            free_ends,
            must_end,
            finished: (left <= Window::SLOTS).then(|| Window::full(left)),
            feasibility: Feasibility::new(sweep, index + 1),
        }
    }

    pub fn choose(&self, window: Window, emit: &mut impl FnMut(WindowSuccessor)) {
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

    /// Gives slot 0 the moves it lacks, in every way. The recursion is at most two deep.
    fn fill(&self, window: Window, targets: &[u32], emit: &mut impl FnMut(WindowSuccessor)) {
        let here = window.get(0);
        if here == FULL {
            let next = window.advanced();
            if self.feasibility.is_feasible(next) {
                emit(WindowSuccessor::Partial(next.renumbered()));
            }
            return;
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

    fn complete(&self, window: Window, emit: &mut impl FnMut(WindowSuccessor)) {
        if Some(window) == self.finished {
            emit(WindowSuccessor::Complete);
        }
    }
}

fn neighbours(sweep: &Sweep, index: u32) -> impl Iterator<Item = u32> {
    MOVES.into_iter().filter_map(move |(down, right)| {
        let row = (index / sweep.width).wrapping_add_signed(down);
        let column = (index % sweep.width).wrapping_add_signed(right);
        (row < sweep.length && column < sweep.width).then(|| row * sweep.width + column)
    })
}

/// What must be known of the squares ahead to see that a window cannot be completed.
///
/// Each move serves one square of each colour, so any difference between what the colours lack must
/// be made up by ends of the tour. So must whatever a square lacks beyond its open neighbours.
/// And once a colour has no end to spare, a square with just enough open neighbours needs them all.
struct Feasibility {
    ends: i32,
    /// For each colour, the low bits of its slots, and the moves that it lacks beyond the window.
    colours: [(u64, i32); 2],
    tight_squares: Vec<TightSquare>,
}

/// A square with fewer than two neighbours beyond the window.
struct TightSquare {
    slot: u32,
    colour: usize,
    /// The low bits of its neighbours' slots.
    inside: u64,
    outside: i32,
}

impl Feasibility {
    fn new(sweep: &Sweep, first: u32) -> Self {
        let colour = |index: u32| ((index / sweep.width + index % sweep.width) % 2) as usize;
        let bit = |index: u32| 1 << (4 * (index - first));
        let window = first..sweep.area().min(first + Window::SLOTS);
        let mut colours = [(0, 0); 2];
        let mut tight_squares = Vec::new();
        for index in window.clone() {
            colours[colour(index)].0 |= bit(index);
            let inside = neighbours(sweep, index).filter(|other| window.contains(other));
            let outside = neighbours(sweep, index).filter(|&other| other >= window.end);
            let tight = TightSquare {
                slot: index - first,
                colour: colour(index),
                inside: inside.map(bit).sum(),
                outside: outside.count() as i32,
            };
            tight_squares.extend((tight.outside < 2).then_some(tight));
        }
        // Only the difference matters, and two whole lines make none.
        let beyond = (sweep.area() - window.end) % (2 * sweep.width);
        for index in window.end..window.end + beyond {
            colours[colour(index)].1 += 2;
        }
        Self { ends: if sweep.kind == TourKind::Closed { 0 } else { 2 }, colours, tight_squares }
    }

    fn is_feasible(&self, window: Window) -> bool {
        let (open, untouched) = (window.open_slots(), window.slots_in(UNTOUCHED));
        // In each slot, the moves it lacks: one if it is open, and another if it is untouched.
        let lacking = open + untouched;
        let [first, second] =
            self.colours.map(|(slots, beyond)| count_slots(open & slots) + count_slots(untouched & slots) + beyond);
        let ends = self.ends - window.ends();
        let mut spare_ends = [(ends + first - second) / 2, (ends + second - first) / 2];
        // In each slot, how many squares of that colour cannot do without it.
        let mut claims = [0; 2];
        for tight in &self.tight_squares {
            let lacks = (lacking >> (4 * tight.slot) & 3) as i32;
            let at_hand = tight.outside + count_slots(open & tight.inside);
            spare_ends[tight.colour] -= (lacks - at_hand).max(0);
            claims[tight.colour] += u64::from(lacks >= at_hand) * (open & tight.inside);
        }
        // Adding 7 - lacking carries into a slot's top bit just when its claims exceed what it lacks.
        let is_overclaimed = |claims| (claims + (7 * LOW_BITS - lacking)) & (8 * LOW_BITS) != 0;
        let is_enough = |(spare, claims)| spare > 0 || spare == 0 && !is_overclaimed(claims);
        spare_ends.into_iter().zip(claims).all(is_enough)
    }
}
