//! Checks the count by halves against the whole sweep on small boards, and its two tests for a cycle against each other.

use super::state::{CountedMatching, Degrees, LANES, Matching, MatchingBatch, SLOTS};
use super::{Options, Rectangle, count, cycles};
use crate::interrupt::{Interrupt, block_on};
use crate::puzzles::knight;
use crate::puzzles::meter::WorkMeter;
use crate::puzzles::random::Random;

fn compare_with_the_whole_sweep(largest_area: usize) {
    let open = [(3, 4..=14), (4, 4..=9), (5, 5..=6)].map(|(width, lengths)| (width, lengths, false));
    let closed = [(3, 4..=16), (4, 4..=8), (5, 5..=8), (6, 6..=6)].map(|(width, lengths)| (width, lengths, true));
    let never = &Interrupt::never();
    for (shorter, lengths, closed) in open.into_iter().chain(closed) {
        let widest = if closed { 8 } else { 6 };
        for longer in lengths.filter(|&longer| shorter * longer <= largest_area) {
            let mut options = Options::new(format!("{shorter}x{longer}").parse().unwrap());
            options.closed = closed;
            let by_halves = block_on(count(&options, &mut WorkMeter::new(never)));
            assert_eq!(by_halves, Ok(None), "this would compare the method with itself");
            let expected = knight::count(&options, never).unwrap();
            // Cutting along the board as well tries the widest frontiers.
            let boards =
                [(shorter, longer), (longer, shorter)].map(|(width, length)| Rectangle { width, length, closed });
            for board in boards.into_iter().filter(|board| board.length >= 4 && board.width <= widest) {
                let counted = block_on(board.count(1, &mut WorkMeter::new(never))).unwrap();
                assert_eq!(counted, expected, "{board:?}");
            }
        }
    }
}

#[test]
fn halves_agree_with_the_whole_sweep() {
    compare_with_the_whole_sweep(24);
}

#[test]
#[ignore = "slow"]
fn halves_agree_with_the_whole_sweep_on_larger_boards() {
    compare_with_the_whole_sweep(usize::MAX);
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
