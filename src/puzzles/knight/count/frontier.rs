//! How the squares between the decided moves and the undecided ones stand, on a board of any shape.

use super::tally::Key;

pub(super) type Slot = u8;

/// Also the state of a slot that no square has. A lower state is the slot of the other tip of the
/// square's piece of path, which for an untouched square is its own.
const FULL: u8 = 31;
/// The tip of a piece whose other tip is an end of the tour.
const LEADS_TO_END: u8 = 30;

/// The state of each slot, in five bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Frontier(u128);

/// What a choice makes of a frontier.
pub(super) enum Grown {
    GoesOn(Frontier),
    /// One path or cycle holds every square met so far, and cannot grow.
    Whole,
    Dead,
}

impl Key for Frontier {
    fn scrambled(self) -> u64 {
        (self.0 as u64 ^ (self.0 >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

impl Frontier {
    pub const SLOTS: Slot = 25;
    pub const EMPTY: Self = Self(u128::MAX);

    fn get(self, slot: Slot) -> u8 {
        (self.0 >> (5 * slot)) as u8 & 31
    }

    fn with(self, slot: Slot, state: u8) -> Self {
        Self(self.0 & !(31 << (5 * slot)) | u128::from(state) << (5 * slot))
    }

    /// With a new square in a free slot.
    pub fn entered(self, slot: Slot, is_end: bool) -> Self {
        self.with(slot, if is_end { LEADS_TO_END } else { slot })
    }

    /// With the move between two squares.
    pub fn joined(self, one: Slot, other: Slot, closed: bool) -> Grown {
        let both_full = self.with(one, FULL).with(other, FULL);
        match (self.get(one), self.get(other)) {
            (FULL, _) | (_, FULL) => Grown::Dead,
            (LEADS_TO_END, LEADS_TO_END) => both_full.finished(),
            (LEADS_TO_END, tip) | (tip, LEADS_TO_END) => Grown::GoesOn(both_full.with(tip, LEADS_TO_END)),
            (tip, _) if tip == other && closed => both_full.finished(),
            (tip, _) if tip == other => Grown::Dead,
            (first, second) => Grown::GoesOn(both_full.with(first, second).with(second, first)),
        }
    }

    /// A square that lacks more moves than it has left must be an end of the tour.
    pub fn with_moves_left(self, slot: Slot, moves_left: u8, most_ends: usize) -> Grown {
        let state = self.get(slot);
        let lacking = u8::from(state != FULL) + u8::from(state == slot);
        if lacking <= moves_left {
            return Grown::GoesOn(self);
        }
        if lacking > moves_left + 1 || most_ends == 0 || self.ends() >= most_ends {
            return Grown::Dead;
        }
        match state {
            LEADS_TO_END => self.with(slot, FULL).finished(),
            tip => Grown::GoesOn(self.with(slot, FULL).with(tip, LEADS_TO_END)),
        }
    }

    fn ends(self) -> usize {
        (0..Self::SLOTS).filter(|&slot| self.get(slot) == LEADS_TO_END).count()
    }

    fn finished(self) -> Grown {
        if self == Self::EMPTY { Grown::Whole } else { Grown::Dead }
    }
}
