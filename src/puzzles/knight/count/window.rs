//! The state of the frontier on a whole rectangle, which is a window over the next squares in reading order.

use super::tally::TallyKey;

pub(super) const UNTOUCHED: u64 = 0;
pub(super) const FULL: u64 = 1;
/// The tip of a piece whose other tip is an end of the tour.
pub(super) const LEADS_TO_END: u64 = 2;
/// From here up, the two tips of a piece share a number.
const FIRST_PAIR: u64 = 3;
pub(super) const NEW_PAIR: u64 = 15;

/// A 1 in every slot.
pub(super) const LOW_BITS: u64 = 0x1111_1111_1111_1111;

/// Counts fewer than 16 low bits, faster than `count_ones` where that is not one instruction.
pub(super) fn count_slots(low_bits: u64) -> i32 {
    (low_bits.wrapping_mul(LOW_BITS) >> 60) as i32
}

/// The state of each of the next 16 squares, in four bits each.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Window(u64);

impl TallyKey for Window {
    fn scrambled(self) -> u64 {
        self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

impl Window {
    pub const SLOTS: u32 = 16;

    pub fn full(slots: u32) -> Self {
        Self((LOW_BITS * FULL) >> (4 * (Self::SLOTS - slots)))
    }

    pub fn get(self, slot: u32) -> u64 {
        self.0 >> (4 * slot) & 15
    }

    pub fn with(self, slot: u32, state: u64) -> Self {
        Self(self.0 & !(15 << (4 * slot)) | state << (4 * slot))
    }

    /// The low bit of each slot that is in that state.
    pub fn slots_in(self, state: u64) -> u64 {
        let differences = self.0 ^ (LOW_BITS * state);
        let folded = differences | differences >> 2;
        !(folded | folded >> 1) & LOW_BITS
    }

    pub fn ends(self) -> i32 {
        count_slots(self.slots_in(LEADS_TO_END))
    }

    pub fn renamed(self, old: u64, new: u64) -> Self {
        Self(self.0 ^ (self.slots_in(old) * (old ^ new)))
    }

    /// The low bit of each slot that is not full.
    pub fn open_slots(self) -> u64 {
        LOW_BITS & !self.slots_in(FULL)
    }

    /// Drops slot 0.
    pub fn advanced(self) -> Self {
        Self(self.0 >> 4)
    }

    /// Mirrors a window that holds two whole lines.
    pub fn mirrored(self, width: u32) -> Self {
        (0..2 * width).fold(self, |mirrored, slot| {
            let line = slot / width * width;
            mirrored.with(line + width - 1 - slot % width, self.get(slot))
        })
    }

    /// Numbers the pairs in their order, so that equal windows look equal.
    pub fn renumbered(self) -> Self {
        let unpaired = self.slots_in(UNTOUCHED) | self.slots_in(FULL) | self.slots_in(LEADS_TO_END);
        let mut tips = LOW_BITS & !unpaired;
        let mut new = self.0 & (unpaired * 15);
        let mut number = FIRST_PAIR;
        while tips != 0 {
            let pair = self.slots_in(self.get(tips.trailing_zeros() / 4));
            new |= pair * number;
            tips &= !pair;
            number += 1;
        }
        Self(new)
    }
}
