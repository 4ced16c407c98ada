//! Counts the solutions of an empty board by meeting in the middle.
//!
//! A solution gives some columns to the top half of the board and the others to the bottom half.
//! Once that *split* is fixed, the halves can clash only on a diagonal. So a split's solutions are the
//! pairs of a placement of the top and one of the bottom whose sets of diagonals are disjoint, and the
//! kernel's [`Joiner`] counts such pairs hundreds at a time. Each solution has one split and is one
//! pair, so it is counted once.
//!
//! The placements of a half are far too many to keep, but they come about in the same way from those
//! of its two *bands* of rows, which are few. Only the bands are kept, and each split lists its halves
//! afresh. An odd board has a row between the halves, whose queen is placed first: see [`case`].

mod case;
mod columns;
mod diagonals;
mod half;
mod memory;

use crate::interrupt::Interruptible;
use crate::puzzles::meter::WorkMeter;
use crate::puzzles::parallel::add_up;
use crate::puzzles::queens::kernel::Kernel;
use crate::puzzles::queens::kernel::join::Joiner;
use case::{Case, Split};
use diagonals::DiagonalBits;
use half::Half;
pub(super) use memory::threads_within;

/// `size` is from 4 to 21.
pub(super) async fn count(size: u32, kernel: Kernel, threads: usize, meter: &mut WorkMeter<'_>) -> Interruptible<u128> {
    let cases = Case::all(size);
    let mut total = 0;
    for (earlier, case) in (0..).zip(&cases) {
        let (squares, columns) = (case.squares(), case.columns());
        let diagonals = DiagonalBits::new(size, &squares);
        let [top_rows, bottom_rows] = case.rows();
        let top_half = &Half::new(top_rows, columns, &squares[0], &diagonals, meter).await?;
        let bottom_half = &Half::new(bottom_rows, columns, &squares[1], &diagonals, meter).await?;
        let splits = &case.splits();
        let new_worker = || {
            let (mut joiner, mut tops, mut bottoms) = (Joiner::new(kernel), Vec::new(), Vec::new());
            async move |index: u64, meter: &mut WorkMeter| {
                let Split { top, images } = splits[index as usize];
                tops.clear();
                tops.extend(top_half.products(top));
                bottoms.clear();
                bottoms.extend(bottom_half.products(columns ^ top));
                Ok(u128::from(images) * u128::from(joiner.count([&tops, &bottoms], meter)?))
            }
        };
        // Progress is reported as if every case had as many jobs as this one.
        let jobs = splits.len() as u64;
        let (own, all) = (earlier * jobs..(earlier + 1) * jobs, cases.len() as u64 * jobs);
        total += add_up(threads, own, all, meter, new_worker).await?;
    }
    Ok(total)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::interrupt::{Interrupt, block_on};

    fn count_with(size: u32, kernel: Kernel, threads: usize) -> u128 {
        let never = &Interrupt::never();
        block_on(count(size, kernel, threads, &mut WorkMeter::new(never))).unwrap()
    }

    /// OEIS A000170.
    #[test]
    fn every_kernel_gets_the_published_counts() {
        for kernel in Kernel::available() {
            for (size, expected) in (4..).zip([2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365_596]) {
                assert_eq!(count_with(size, kernel, 1 + size as usize % 3), expected, "{kernel:?}");
            }
        }
    }

    #[test]
    fn the_diagonals_of_every_listed_board_have_bits() {
        for size in (1..=32).filter(|&size| threads_within(size, usize::MAX).is_some()) {
            for case in Case::all(size) {
                DiagonalBits::new(size, &case.squares());
            }
        }
    }

    #[test]
    #[ignore = "slow"]
    fn a_count_keeps_to_the_memory_that_it_declares() {
        let taken = allocation_counter::measure(|| assert_eq!(count_with(16, Kernel::fastest(), 1), 14_772_512));
        assert_eq!(threads_within(16, taken.bytes_max as usize), None);
        assert_eq!([2, 5].map(|mebibytes| threads_within(16, mebibytes << 20)), [Some(1), Some(4)]);
    }
}
