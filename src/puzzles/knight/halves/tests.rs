//! Checks the count by halves against the count move by move on random boards, and its two tests for a cycle against each other.

use std::collections::BTreeSet;

use super::state::{CountedMatching, Degrees, LANES, Matching, MatchingBatch, SLOTS};
use super::{Options, cycles};
use crate::interrupt::{Interrupt, block_on};
use crate::puzzles::Square;
use crate::puzzles::knight::count::count_move_by_move;
use crate::puzzles::knight::puzzle::Puzzle;
use crate::puzzles::knight::{self, Start};
use crate::puzzles::meter::WorkMeter;
use crate::puzzles::random::Random;

/// Boards of up to 8 by 9, with so many squares that are no holes. Some are symmetric, since the halves make use of that.
fn compare_on_random_boards(boards: u32, most_squares: u32) {
    let (never, mut solvable) = (&Interrupt::never(), 0);
    for seed in 0.. {
        let random = &mut Random::new(seed, 0);
        let (rows, columns) = (3 + random.below(6), 3 + random.below(7));
        let (symmetry, kind, holes) = (random.below(4), random.below(5), random.below(3));
        let mut square = || Square::new(random.below(rows), random.below(columns));
        let mut options = Options::new(format!("{rows}x{columns}").parse().unwrap());
        let image = |Square { row, column }| match symmetry {
            0 => Square::new(rows - 1 - row, column),
            1 => Square::new(row, columns - 1 - column),
            _ => Square::new(row, column),
        };
        while (options.holes.len() as u32) < holes.max((rows * columns).saturating_sub(most_squares)) {
            let hole = square();
            options.holes = Vec::from_iter(BTreeSet::from_iter(options.holes.into_iter().chain([hole, image(hole)])));
        }
        let (start, end) = (square(), square());
        options.start = if kind & 1 == 1 { Start::At(start) } else { Start::Unspecified };
        options.end = (kind & 2 == 2).then_some(if symmetry < 2 { image(start) } else { end });
        options.closed = kind == 4;
        let Ok(puzzle) = Puzzle::new(&options) else { continue };
        let expected = block_on(count_move_by_move(&puzzle, &mut WorkMeter::new(never))).unwrap();
        // Only a shard is sure to be counted by pairs of ends.
        let by_pairs = Options { shard: "1/1".parse().ok().filter(|_| seed % 4 == 0), ..options.clone() };
        assert_eq!(knight::count(&by_pairs, never).unwrap().0, expected, "{by_pairs:?}");
        solvable += u32::from(!expected.is_zero());
        if solvable == boards {
            return;
        }
    }
}

#[test]
fn halves_agree_with_the_count_move_by_move() {
    compare_on_random_boards(60, 26);
}

#[test]
#[ignore = "slow"]
fn halves_agree_with_the_count_move_by_move_on_larger_boards() {
    compare_on_random_boards(300, 33);
}

#[test]
fn counts_that_outgrow_the_tables_are_exact() {
    let never = &Interrupt::never();
    for (size, closed) in [("3x61", false), ("3x80", true), ("30x4", false), ("3x130", true)] {
        let options = Options { closed, ..Options::new(size.parse().unwrap()) };
        let expected =
            block_on(count_move_by_move(&Puzzle::new(&options).unwrap(), &mut WorkMeter::new(never))).unwrap();
        assert!(
            expected > (1_u128 << 64).into() && knight::count(&options, never).unwrap().0 == expected,
            "{size}: {expected}"
        );
    }
}

fn shuffle(slots: &mut [u8], random: &mut Random) {
    for last in 1..slots.len() {
        slots.swap(last, random.below(last as u32 + 1) as usize);
    }
}

fn random_entry(tips: &mut [u8], random: &mut Random) -> CountedMatching {
    shuffle(tips, random);
    let both_ways = |pair: &[u8]| u64::from(pair[0]) << (4 * pair[1]) | u64::from(pair[1]) << (4 * pair[0]);
    CountedMatching { matching: Matching(tips.chunks(2).map(both_ways).sum()), ways: u32::MAX - random.below(1000) }
}

#[test]
fn halves_find_the_same_cycles_on_any_processor() {
    let random = &mut Random::new(1, 0);
    let mut slots: Vec<_> = (0..SLOTS as u8).collect();
    for paths in 1..=SLOTS / 2 {
        shuffle(&mut slots, random);
        let tips = &mut slots[..2 * paths];
        let degrees = Degrees(tips.iter().copied().map(Degrees::unit).sum());
        let entries: Vec<_> = (0..40).map(|_| random_entry(tips, random)).collect();
        let batch = |_| {
            let lanes: [_; LANES] = std::array::from_fn(|_| random_entry(tips, random));
            MatchingBatch {
                mates: lanes.map(|entry| entry.matching.mates()),
                ways: lanes.map(|entry| entry.ways.into()),
            }
        };
        let batches: Vec<_> = (0..10).map(batch).collect();
        let walked = cycles::count_by_walking(degrees, &entries, &batches);
        assert!(walked > 0);
        assert_eq!(cycles::count(degrees, &entries, &batches), walked, "{paths} paths");
    }
}
