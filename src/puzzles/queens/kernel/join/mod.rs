//! Counts the pairs of disjoint sets in two lists, each of which is made of unions of smaller sets.
//!
//! [`unions`] writes out the lists, and [`pairs`] counts the pairs.

mod pairs;
mod unions;

use super::lanes::{JoinLanes, Portable};
use super::{Instructions, Kernel};
use crate::interrupt::Interruptible;
use crate::puzzles::meter::WorkMeter;
use pairs::Buckets;
pub use unions::{Family, Product, Sets};

/// The width of a key. A set is the bits of a `u64`, which are in three groups from the lowest up:
///
/// - 32 that are looked up, a byte at a time. It is quickest if they fill each byte from its low end.
/// - The key, by which the lists are sorted. It is quickest if these are the commonest members.
/// - The rest, which count within a union, but not between the two lists.
pub const KEY_BITS: u32 = 6;

/// A kernel with its lists, which serve one join after another.
pub struct Joiner {
    kernel: Kernel,
    unsorted: Sets,
    lists: [Buckets; 2],
}

impl Joiner {
    pub fn new(kernel: Kernel) -> Self {
        Self { kernel, unsorted: Sets::default(), lists: [Buckets::new(), Buckets::new()] }
    }

    /// The ways to take a union from each side, so that the two are disjoint.
    pub fn count(&mut self, sides: [&[Product]; 2], meter: &mut WorkMeter) -> Interruptible<u64> {
        match self.kernel.0 {
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(lanes) => lanes.avx2().join(self, sides, meter),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(lanes) => lanes.join(self, sides, meter),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Instructions::Simd128 => self.join(super::wasm::Simd128, sides, meter),
            Instructions::Portable => self.join(Portable::<8>, sides, meter),
            #[cfg(test)]
            Instructions::Faulty => self.join(Portable::<8>, sides, meter).map(|count| count - count / 8),
        }
    }

    /// Inlined into each caller, so that it is compiled for that caller's instructions. Not so in
    /// WebAssembly, whose engines would have to optimise the unused versions as well.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    #[cfg_attr(target_arch = "wasm32", inline(never))]
    pub(super) fn join<L: JoinLanes>(
        &mut self,
        lanes: L,
        sides: [&[Product]; 2],
        meter: &mut WorkMeter,
    ) -> Interruptible<u64> {
        for (list, products) in self.lists.iter_mut().zip(sides) {
            let len = unions::list(lanes, products, &mut self.unsorted);
            list.sort(&self.unsorted.low[..len], &self.unsorted.high[..len]);
            meter.work(len as u64 + 1)?;
        }
        let [first, second] = &self.lists;
        let (short, long) = if first.len() < second.len() { (first, second) } else { (second, first) };
        pairs::count_disjoint(lanes, short, long, meter)
    }
}
