//! Counts the ways to fill some rows with queens, many partial placements at a time.
//!
//! It is the usual bitmask search, with its stack turned sideways: each depth has a stack of partial
//! placements, kept as four arrays. One pass takes the top of a stack, a vector at a time and without
//! branches. Each placement tries its lowest untried column; the parents that have more to try are
//! packed back in place, and the children that have any are packed onto the next depth's stack.
//! Every (placement, column) is thus tried exactly once, only in another order. The last two rows
//! have two columns left between them, and are finished in registers.
//!
//! [`join`] does the work of a count by halves with the same vectors.

pub(super) mod join;
mod lanes;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::future::poll_fn;
use std::task::{Poll, ready};

use lanes::{Lanes, MAX_LANES, Portable};

use crate::interrupt::Interruptible;
use crate::puzzles::meter::WorkMeter;

/// A row's columns are the bits of one lane.
pub(super) const MAX_COLUMNS: u32 = u32::BITS;
/// One row to search, and two to finish.
pub(super) const MIN_ROWS: usize = 3;

/// The most placements in one pass. A stack is fed only while it holds fewer, so twice this is room.
const BATCH: usize = 256;
const CAPACITY: usize = 2 * BATCH;

/// The instructions that count queens. Only those that this processor has can be obtained.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel(Instructions);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128,
    Portable,
    /// A kernel that miscounts, for testing the fallback.
    #[cfg(test)]
    Faulty,
}

impl Kernel {
    const PORTABLE: Self = Self(Instructions::Portable);

    /// All that this processor offers, the fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let offered = [
            #[cfg(target_arch = "x86_64")]
            x86::Avx512::detect().map(Instructions::Avx512),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::detect().map(Instructions::Avx2),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(Instructions::Simd128),
            Some(Instructions::Portable),
        ];
        offered.into_iter().flatten().map(Self)
    }

    pub(super) fn fastest() -> Self {
        Self::available().next().unwrap_or(Self::PORTABLE)
    }

    /// This kernel if it agrees with the portable one on two small boards, and otherwise the portable one. The tests
    /// may never have run on the processor at hand.
    pub(super) async fn or_portable_if_wrong(self, meter: &mut WorkMeter<'_>) -> Interruptible<Self> {
        if self == Self::PORTABLE {
            return Ok(self);
        }
        // Nine rows fill whole batches. The second board has gaps, and the top bits of a lane.
        let plain = std::array::from_fn(|row| FreeRow { number: row as u32, allowed: 0x1ff });
        let gapped = [0, 1, 3, 4, 5, 8, 9, 10, 30].map(|number| FreeRow { number, allowed: 0xf780_0001 });
        let (mut own, mut portable) = (Counter::new(self), Counter::new(Self::PORTABLE));
        for rows in [plain, gapped] {
            if own.count(&rows, meter).await? != portable.count(&rows, meter).await? {
                return Ok(Self::PORTABLE);
            }
        }
        Ok(self)
    }
}

/// A row to fill.
#[derive(Clone, Copy)]
pub(super) struct FreeRow {
    pub number: u32,
    /// The columns that the queens outside the search leave it.
    pub allowed: u32,
}

/// The result of a count, or `Pending` if it has paused.
type Solutions = Poll<Interruptible<u128>>;

/// A kernel with its stacks, which serve one count after another.
pub(super) struct Counter {
    kernel: Kernel,
    stacks: Vec<Stack>,
    /// The solutions that the current count has found.
    total: u128,
}

impl Counter {
    pub fn new(kernel: Kernel) -> Self {
        Self { kernel, stacks: Vec::new(), total: 0 }
    }

    /// The ways to fill the rows. There must be at least `MIN_ROWS` of them, in order, and no more columns than rows.
    pub async fn count(&mut self, rows: &[FreeRow], meter: &mut WorkMeter<'_>) -> Interruptible<u128> {
        self.start(rows);
        poll_fn(|_| self.advance(rows, meter)).await
    }

    /// Leaves only the empty placement on the stacks, or nothing if the rows cannot be filled.
    fn start(&mut self, rows: &[FreeRow]) {
        self.total = 0;
        self.stacks.resize_with(rows.len() - 2, Stack::new);
        for stack in &mut self.stacks {
            stack.len = 0;
        }
        let columns = rows.iter().fold(0, |columns, row| columns | row.allowed);
        let root = [columns, 0, 0, rows[0].allowed];
        for (field, value) in self.stacks[0].fields.iter_mut().zip(root) {
            field[0] = value;
        }
        self.stacks[0].len = usize::from(rows[0].allowed != 0 && columns.count_ones() as usize >= rows.len());
    }

    fn advance(&mut self, rows: &[FreeRow], meter: &mut WorkMeter) -> Solutions {
        match self.kernel.0 {
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(lanes) => lanes.search(rows, self, meter),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(lanes) => lanes.search(rows, self, meter),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Instructions::Simd128 => search(wasm::Simd128, rows, self, meter),
            Instructions::Portable => search(Portable::<8>, rows, self, meter),
            #[cfg(test)]
            Instructions::Faulty => search(Portable::<8>, rows, self, meter).map_ok(|count| count - count / 8),
        }
    }
}

/// One array of a stack. The slack lets a whole vector be written at the very top.
type Field = [u32; CAPACITY + MAX_LANES];

/// Partial placements, as they look from the row that they are about to fill.
#[repr(C, align(64))]
struct Stack {
    /// The free columns, those attacked along each kind of diagonal, and those still to try.
    fields: [Field; 4],
    len: usize,
}

impl Stack {
    fn new() -> Self {
        Self { fields: [[0; _]; 4], len: 0 }
    }

    /// Takes off the placements for one pass, and pads them to whole vectors with ones that have no
    /// free column, and so no children.
    #[inline(always)]
    fn take_batch(&mut self) -> std::ops::Range<usize> {
        let batch = self.len.saturating_sub(BATCH)..self.len;
        let [free, _, _, untried] = &mut self.fields;
        window(free, batch.end).fill(0);
        window(untried, batch.end).fill(0);
        batch
    }

    #[inline(always)]
    fn load<L: Lanes>(&mut self, lanes: L, at: usize) -> [L::Vector; 4] {
        let [free, left, right, untried] = &mut self.fields;
        [
            lanes.load(window(free, at)),
            lanes.load(window(left, at)),
            lanes.load(window(right, at)),
            lanes.load(window(untried, at)),
        ]
    }

    /// Writes the placements that have a column to try, and returns where they end.
    #[inline(always)]
    fn pack<L: Lanes>(&mut self, lanes: L, at: usize, placements: [L::Vector; 4]) -> usize {
        let (selection, count) = lanes.select_nonzero(placements[3]);
        for (field, vector) in self.fields.iter_mut().zip(placements) {
            lanes.store_selected(window(field, at), vector, selection);
        }
        at + count
    }
}

/// `at` is always below `CAPACITY`: the remainder only shows that to the compiler.
#[inline(always)]
fn window(field: &mut Field, at: usize) -> &mut [u32; MAX_LANES] {
    let window = field[at % CAPACITY..].first_chunk_mut();
    window.expect("a field has slack for one vector")
}

/// Inlined into each caller, so that it is compiled for that caller's instructions.
#[inline(always)]
fn search<L: Lanes>(lanes: L, rows: &[FreeRow], counter: &mut Counter, meter: &mut WorkMeter) -> Solutions {
    let stacks = counter.stacks.as_mut_slice();
    // All stacks above `top` are empty for good, so `top` is drained even in small batches.
    // Climbing from the deepest stack finds the place where a paused search left off.
    let (mut top, mut depth) = (0, stacks.len() - 1);
    while let Some((stack, deeper)) = stacks[depth..].split_first_mut() {
        if stack.len < BATCH && depth > top {
            depth -= 1;
        } else if stack.len == 0 {
            top += 1;
            depth = top;
        } else {
            ready!(meter.poll_pause());
            meter.work(stack.len.min(BATCH) as u64 / 2 + 1)?;
            if let Some(next) = deeper.first_mut() {
                extend(lanes, &rows[depth..], stack, next);
                depth += usize::from(next.len >= BATCH);
            } else {
                counter.total += u128::from(finish(lanes, &rows[depth..], stack));
            }
        }
    }
    Poll::Ready(Ok(counter.total))
}

/// The way from one row to the next one to fill.
#[derive(Clone, Copy)]
struct Descent<V> {
    gap: V,
    allowed: V,
}

impl<V: Copy> Descent<V> {
    #[inline(always)]
    fn new<L: Lanes<Vector = V>>(lanes: L, from: FreeRow, to: FreeRow) -> Self {
        Self { gap: lanes.splat(to.number - from.number), allowed: lanes.splat(to.allowed) }
    }

    /// Puts a queen on each placement's lowest untried column. Returns the parents and the children.
    #[inline(always)]
    fn branch<L: Lanes<Vector = V>>(self, lanes: L, parents: [V; 4]) -> ([V; 4], [V; 4]) {
        let [free, left, right, untried] = parents;
        let rest = lanes.without_lowest(untried);
        let queen = lanes.xor(untried, rest);
        let diagonals = [lanes.or(left, queen), lanes.or(right, queen)];
        let children = self.arrive(lanes, lanes.xor(free, queen), diagonals);
        ([free, left, right, rest], children)
    }

    #[inline(always)]
    fn arrive<L: Lanes<Vector = V>>(self, lanes: L, free: V, [left, right]: [V; 2]) -> [V; 4] {
        let left = lanes.shift_left(left, self.gap);
        let right = lanes.shift_right(right, self.gap);
        let safe = lanes.and_not(lanes.and(free, self.allowed), lanes.or(left, right));
        [free, left, right, safe]
    }
}

#[inline(always)]
fn extend<L: Lanes>(lanes: L, rows: &[FreeRow], stack: &mut Stack, next: &mut Stack) {
    let descent = Descent::new(lanes, rows[0], rows[1]);
    let batch = stack.take_batch();
    let (mut at, mut kept, mut added) = (batch.start, batch.start, next.len);
    while at < batch.end {
        let (parents, children) = descent.branch(lanes, stack.load(lanes, at));
        kept = stack.pack(lanes, kept, parents);
        added = next.pack(lanes, added, children);
        at += L::COUNT;
    }
    (stack.len, next.len) = (kept, added);
}

/// A pass over the third row from the end. Returns the solutions that it completes.
#[inline(always)]
fn finish<L: Lanes>(lanes: L, rows: &[FreeRow], stack: &mut Stack) -> u32 {
    let descent = Descent::new(lanes, rows[0], rows[1]);
    let last = Descent::new(lanes, rows[1], rows[2]);
    let batch = stack.take_batch();
    let (mut at, mut kept, mut solutions) = (batch.start, batch.start, 0);
    while at < batch.end {
        let (parents, children) = descent.branch(lanes, stack.load(lanes, at));
        kept = stack.pack(lanes, kept, parents);
        // Two columns are left, so a child has at most two to try.
        let (rest, first) = last.branch(lanes, children);
        let (_, second) = last.branch(lanes, rest);
        solutions += lanes.count_both_nonzero(children[3], first[3]);
        solutions += lanes.count_both_nonzero(rest[3], second[3]);
        at += L::COUNT;
    }
    stack.len = kept;
    solutions
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::interrupt::{Interrupt, block_on};
    use crate::puzzles::queens::{Options, count};

    #[test]
    fn a_kernel_that_miscounts_gives_way_to_portable_code() {
        let options = Options { kernel: Kernel(Instructions::Faulty), ..Options::new(13) };
        assert_eq!(count(&options, &Interrupt::never()), Ok(73_712));
    }

    /// Without this, the fallback would hide a wrong kernel from every other test.
    #[test]
    fn the_kernels_of_this_processor_pass_the_check() {
        let never = &Interrupt::never();
        for kernel in Kernel::available() {
            assert_eq!(block_on(kernel.or_portable_if_wrong(&mut WorkMeter::new(never))).ok(), Some(kernel));
        }
    }

    /// AVX-512 has 16 lanes, and not every machine that runs the tests has AVX-512.
    #[test]
    fn sixteen_lanes_count_right() {
        for (size, expected) in [(4, 2), (8, 92), (11, 2680), (12, 14200)] {
            let allowed = (1 << size) - 1;
            let rows: Vec<_> = (0..size).map(|number| FreeRow { number, allowed }).collect();
            let mut counter = Counter::new(Kernel::PORTABLE);
            counter.start(&rows);
            let never = &Interrupt::never();
            let meter = &mut WorkMeter::new(never);
            let total = block_on(poll_fn(|_| search(Portable::<16>, &rows, &mut counter, meter)));
            assert_eq!(total.ok(), Some(expected));
        }
    }
}
