//! A solution for any size from 4 up, written down directly.
//!
//! Counting columns from 1, give the rows the even columns in order and then the odd ones. Within
//! each half the queens are knight's moves apart, and so do not attack. The halves share a diagonal only
//! if the size leaves 2 or 3 when divided by 6, and moving three columns mends that:
//!
//! | remainder | even columns | odd columns |
//! |---|---|---|
//! | 2 | 2, 4, 6, … | 3, 1, 7, 9, …, 5 |
//! | 3 | 4, 6, …, 2 | 5, 7, …, 1, 3 |

use std::future::poll_fn;
use std::task::{Poll, ready};

use super::{Attempt, Placement};
use crate::interrupt::Interruptible;
use crate::puzzles::meter::WorkMeter;
use crate::puzzles::{Outcome, Square};

pub(super) async fn build(size: u32, meter: &mut WorkMeter<'_>) -> Attempt {
    let (first_even, late_even, early_odd, first_odd, late_odd): (_, &[_], &[_], _, &[_]) = match size % 6 {
        2 => (2, &[], &[3, 1], 7, &[5]),
        3 => (4, &[2], &[], 5, &[1, 3]),
        _ => (2, &[], &[], 1, &[]),
    };
    let mut from_one = (first_even..=size)
        .step_by(2)
        .chain(late_even.iter().chain(early_odd).copied())
        .chain((first_odd..=size).step_by(2))
        .chain(late_odd.iter().copied());
    let mut placement = Placement::empty(size);
    meter.reached(0, 1);
    let built = poll_fn(|_| place(&mut from_one, &mut placement, meter)).await;
    let outcome = if built.is_ok() { Outcome::Solved } else { Outcome::Interrupted };
    Attempt { outcome, tries: placement.len() as u64, placement, lengths: Vec::new() }
}

/// Gives the next rows these columns, which are counted from 1.
fn place(columns: impl Iterator<Item = u32>, placement: &mut Placement, meter: &mut WorkMeter) -> Poll<Interruptible> {
    for column in columns {
        let queen = Square::new(placement.len() as u32, column - 1);
        meter.work(1)?;
        meter.placed(|| queen)?;
        placement.add(queen);
        ready!(meter.poll_pause());
    }
    Poll::Ready(Ok(()))
}
