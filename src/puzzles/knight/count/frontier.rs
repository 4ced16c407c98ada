//! The state of the frontier on a board of any shape. The frontier is the squares with both decided and undecided moves.

use super::tally::TallyKey;

pub(super) type FrontierSlot = u8;

/// The state of a square that has both its moves, and of a slot that no square has. A state below `SLOTS` is the slot
/// of the other tip of the square's piece of path. For an untouched square that is its own slot.
const FULL: u8 = 31;
/// The tip of a piece whose other tip is an end of the tour.
const LEADS_TO_END: u8 = 30;

/// A 1 in every slot.
const LOW_BITS: u128 = (u128::MAX >> 3) / 31;

/// Every slot holds its own number.
const ALL_UNTOUCHED: u128 = {
    let (mut states, mut slot) = (0, 0);
    while slot < Frontier::SLOTS {
        states |= (slot as u128) << (5 * slot);
        slot += 1;
    }
    states
};

/// The state of each slot, in five bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Frontier(u128);

/// What a choice makes of a frontier.
#[derive(Clone, Copy)]
pub(super) enum Successor {
    Partial(Frontier),
    /// One path or cycle holds every square met so far, and cannot grow.
    Complete,
    Dead,
}

impl TallyKey for Frontier {
    fn scrambled(self) -> u64 {
        (self.0 as u64 ^ (self.0 >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

impl Frontier {
    pub const SLOTS: FrontierSlot = 25;
    pub const EMPTY: Self = Self(u128::MAX);

    fn get(self, slot: FrontierSlot) -> u8 {
        (self.0 >> (5 * slot)) as u8 & 31
    }

    fn with(self, slot: FrontierSlot, state: u8) -> Self {
        Self(self.0 & !(31 << (5 * slot)) | u128::from(state) << (5 * slot))
    }

    /// The frontier with a new square in a free slot.
    pub fn entered(self, slot: FrontierSlot, is_end: bool) -> Self {
        self.with(slot, if is_end { LEADS_TO_END } else { slot })
    }

    /// The frontier after the move between two squares is taken.
    pub fn joined(self, one: FrontierSlot, other: FrontierSlot, closed: bool) -> Successor {
        let both_full = self.with(one, FULL).with(other, FULL);
        match (self.get(one), self.get(other)) {
            (FULL, _) | (_, FULL) => Successor::Dead,
            (LEADS_TO_END, LEADS_TO_END) => both_full.finished(),
            (LEADS_TO_END, tip) | (tip, LEADS_TO_END) => Successor::Partial(both_full.with(tip, LEADS_TO_END)),
            (tip, _) if tip == other && closed => both_full.finished(),
            (tip, _) if tip == other => Successor::Dead,
            (first, second) => Successor::Partial(both_full.with(first, second).with(second, first)),
        }
    }

    /// The frontier with an end of the tour on a square that is not full, in place of one of its moves.
    pub fn ended(self, slot: FrontierSlot) -> Successor {
        match self.get(slot) {
            LEADS_TO_END => self.with(slot, FULL).finished(),
            tip => Successor::Partial(self.with(slot, FULL).with(tip, LEADS_TO_END)),
        }
    }

    /// How many more moves a square needs.
    pub fn lacking(self, slot: FrontierSlot) -> u32 {
        let state = self.get(slot);
        u32::from(state != FULL) + u32::from(state == slot)
    }

    pub fn bit(slot: FrontierSlot) -> u128 {
        1 << (5 * slot)
    }

    /// The bit of each slot that is not full.
    pub fn open_slots(self) -> u128 {
        LOW_BITS & !(self.full_or_leading_to_end() & self.0)
    }

    /// Whether any slot lacks fewer moves than `claims` holds for it, which is at most 8.
    pub fn is_overclaimed(self, claims: u128) -> bool {
        let same = !(self.0 ^ ALL_UNTOUCHED);
        let lacking = self.open_slots() + (same & same >> 1 & same >> 2 & same >> 3 & same >> 4 & LOW_BITS);
        // Adding 15 - lacking carries into a slot's top bit just when its claims exceed what it lacks.
        (claims + (15 * LOW_BITS - lacking)) & (16 * LOW_BITS) != 0
    }

    /// How many ends of the tour have been placed.
    pub fn ends(self) -> u32 {
        (self.full_or_leading_to_end() & !self.0).count_ones()
    }

    /// The bit of each slot that is `FULL` or `LEADS_TO_END`, the only states with all four high bits set.
    fn full_or_leading_to_end(self) -> u128 {
        self.0 >> 1 & self.0 >> 2 & self.0 >> 3 & self.0 >> 4 & LOW_BITS
    }

    fn finished(self) -> Successor {
        if self == Self::EMPTY { Successor::Complete } else { Successor::Dead }
    }
}
