//! Counts the disjoint pairs in two lists of sets, with one bit of a vector for each pair.
//!
//! One list is taken in *blocks* of as many sets as a vector has bits. A block is transposed, to give
//! for each member the vector of the sets that have it. From these, as in the method of the Four Russians,
//! a table gives for each value of a byte the sets that have none of its members. A set of the other
//! list is then tested against the whole block by one look-up for each of its bytes.
//!
//! Both lists are sorted by their keys. The sets of a block then have members in common, and whole
//! buckets of the other list are passed over because they have one of those too.

use super::super::lanes::{JoinLanes, MAX_LANES};
use super::KEY_BITS;
use super::unions::window;
use crate::interrupt::Interruptible;
use crate::puzzles::meter::WorkMeter;

const KEYS: usize = 1 << KEY_BITS;
/// A bit that is stored with each key, to tell a set from the padding of the last block.
const PRESENT: u32 = 1 << KEY_BITS;
/// The sets in the widest block.
const MAX_BLOCK: usize = 32 * MAX_LANES;
/// A byte of a tally gains at most 8 from each set.
const SETS_PER_TALLY: usize = 255 / 8;

/// The keys in the order of a Gray code, so that the sets of a block agree in most bits of theirs.
fn keys() -> impl Iterator<Item = usize> {
    (0..KEYS).map(|rank| rank ^ (rank >> 1))
}

/// A list, sorted by its keys.
pub(super) struct Buckets {
    /// The low word of each set. Like `keys`, it is padded with a block.
    words: Vec<u32>,
    keys: Vec<u32>,
    /// Where the sets with each key start and end.
    ranges: [(usize, usize); KEYS],
    len: usize,
}

impl Buckets {
    pub fn new() -> Self {
        Self { words: Vec::new(), keys: Vec::new(), ranges: [(0, 0); KEYS], len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// A counting sort.
    #[inline(always)]
    pub fn sort(&mut self, low: &[u32], high: &[u32]) {
        let mut next = [0; KEYS];
        for &high in high {
            next[high as usize % KEYS] += 1;
        }
        self.len = 0;
        self.keys.clear();
        for key in keys() {
            let start = self.len;
            self.len += std::mem::replace(&mut next[key], start);
            self.ranges[key] = (start, self.len);
            self.keys.resize(self.len, key as u32 | PRESENT);
        }
        self.keys.resize(self.len + MAX_BLOCK, 0);
        self.words.resize(self.len + MAX_BLOCK, 0);
        let words = self.words.as_mut_slice();
        for (&low, &high) in low.iter().zip(high) {
            let next = &mut next[high as usize % KEYS];
            words[*next] = low;
            *next += 1;
        }
    }
}

/// `indexed` is cut into blocks, which costs more for each set, and so should be the shorter list.
#[inline(always)]
pub(super) fn count_disjoint<L: JoinLanes>(
    lanes: L,
    indexed: &Buckets,
    probing: &Buckets,
    meter: &mut WorkMeter,
) -> Interruptible<u64> {
    // A table need go no further than the bytes that are looked up in it.
    let members = probing.words[..probing.len].iter().fold(0, |members, word| members | word);
    let widths = members.to_le_bytes().map(|byte| (u8::BITS - byte.leading_zeros()) as usize);
    let all = lanes.splat(u32::MAX);
    let (mut by_byte, mut by_key) = ([[all; 256]; 4], [all; KEYS]);
    let mut total = 0;
    for start in (0..indexed.len).step_by(32 * L::COUNT) {
        let planes = transpose(lanes, &indexed.words[start..]);
        for (byte, table) in by_byte.iter_mut().enumerate() {
            tabulate(lanes, table, &planes[8 * byte..][..widths[byte]]);
        }
        let planes = transpose(lanes, &indexed.keys[start..]);
        by_key[0] = planes[KEY_BITS as usize];
        tabulate(lanes, &mut by_key, &planes[..KEY_BITS as usize]);
        for (&candidates, &(start, end)) in by_key.iter().zip(&probing.ranges) {
            if lanes.is_zero(candidates) {
                continue;
            }
            for words in probing.words[start..end].chunks(SETS_PER_TALLY) {
                let mut tally = lanes.splat(0);
                for word in words {
                    let mut disjoint = candidates;
                    for (table, byte) in by_byte.iter().zip(word.to_le_bytes()) {
                        disjoint = lanes.and(disjoint, table[usize::from(byte)]);
                    }
                    tally = lanes.tally_ones(tally, disjoint);
                }
                total += u64::from(lanes.sum_bytes(tally));
            }
        }
        meter.work(probing.len as u64 / 4 + 64)?;
    }
    Ok(total)
}

/// For each member, the sets of the block that have it. Each lane transposes its own 32×32 bits, which
/// shuffles the sets, but always in the same way.
#[inline(always)]
fn transpose<L: JoinLanes>(lanes: L, block: &[u32]) -> [L::Vector; 32] {
    let mut rows = [lanes.splat(0); 32];
    for (index, row) in rows.iter_mut().enumerate() {
        *row = lanes.load(window(block, index * L::COUNT));
    }
    // Each square of `2 * side` rows and bits exchanges the two quarters that are off its diagonal.
    for side in [16, 8, 4, 2, 1] {
        let (shift, low_bits) = (lanes.splat(side as u32), lanes.splat(u32::MAX / ((1 << side) + 1)));
        for pair in 0..16 {
            let upper = pair + (pair & !(side - 1));
            let lower = upper + side;
            let difference = lanes.and(lanes.xor(lanes.shift_right(rows[upper], shift), rows[lower]), low_bits);
            rows[upper] = lanes.xor(rows[upper], lanes.shift_left(difference, shift));
            rows[lower] = lanes.xor(rows[lower], difference);
        }
    }
    rows
}

/// For each choice among some members, the sets of `table[0]` that have none of the chosen.
#[inline(always)]
fn tabulate<L: JoinLanes>(lanes: L, table: &mut [L::Vector], planes: &[L::Vector]) {
    for (member, &plane) in planes.iter().enumerate() {
        let (without, with) = table.split_at_mut(1 << member);
        for (with, &without) in with.iter_mut().zip(&*without) {
            *with = lanes.and_not(without, plane);
        }
    }
}
