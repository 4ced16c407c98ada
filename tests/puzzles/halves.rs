//! Counting tours by halves. Its agreement on the smallest boards is tested beside its code.

use turtle_logo::puzzles::knight::{self, Options, Start};
use turtle_logo::puzzles::{Error, Square};
use turtle_logo::{Interrupt, Progress};

use crate::stop_after;

fn open(size: &str) -> Options {
    let mut options = Options::new(size.parse().unwrap());
    options.count_memory = 1 << 30;
    options
}

fn closed(size: &str) -> Options {
    let mut options = open(size);
    options.closed = true;
    options
}

fn count(options: &Options) -> u128 {
    knight::count(options, &Interrupt::never()).unwrap().to_u128().unwrap()
}

/// Counts the open tours from each start, up to symmetry.
fn sum_over_starts(mut options: Options) -> u128 {
    let (rows, columns) = (options.size.rows(), options.size.columns());
    let images = |index: u32, side: u32| if 2 * index + 1 == side { 1 } else { 2 };
    let mut tours = 0;
    for row in 0..rows.div_ceil(2) {
        for column in 0..columns.div_ceil(2) {
            options.start = Start::At(Square::new(row, column));
            tours += images(row, rows) * images(column, columns) * count(&options);
        }
    }
    tours
}

/// The mebibytes that a count asks for when it is given too few, and the work that it does until then.
fn refusal(mut options: Options, mebibytes: usize) -> (usize, u64) {
    let mut work = 0;
    options.count_memory = mebibytes << 20;
    let record = |progress: Progress| {
        work += progress.work;
        false
    };
    let refusal = knight::count(&options, &Interrupt::new(record));
    let Err(Error::TooLarge(message)) = refusal else { panic!("{refusal:?}") };
    (message.argument("mebibytes").unwrap().to_string().parse().unwrap(), work)
}

fn between(size: &str, start: (u32, u32), end: (u32, u32)) -> Options {
    let mut options = open(size);
    (options.start, options.end) = (Start::At(Square::new(start.0, start.1)), Some(Square::new(end.0, end.1)));
    options
}

fn sum_of_shards(mut options: Options, parts: u32) -> u128 {
    let part = |part| {
        options.shard = format!("{part}/{parts}").parse().ok();
        count(&options)
    };
    (1..=parts).map(part).sum()
}

#[test]
fn shards_add_up_to_the_whole() {
    let (mut holed, mut from_start, mut camel) = (open("5x5"), open("5x6"), open("5x6"));
    (holed.holes, from_start.start) = (vec![Square::new(2, 2)], Start::At(Square::new(1, 2)));
    camel.leaper = "0,1".parse().unwrap();
    for options in
        [open("5x5"), open("3x8"), open("1x1"), closed("5x6"), between("5x5", (0, 0), (4, 4)), holed, from_start, camel]
    {
        assert!(count(&options) > 0 && sum_of_shards(options.clone(), 7) == count(&options), "{options:?}");
    }
}

#[test]
#[ignore = "slow"]
fn the_shards_of_six_by_seven_add_up_to_the_published_count() {
    assert_eq!(sum_of_shards(open("6x7"), 3), 779_938_932);
}

/// A corner has two moves, so each closed tour is one path from it to either neighbour.
#[test]
fn tours_from_a_corner_to_its_neighbour_are_the_closed_ones() {
    assert_eq!(count(&between("6x7", (5, 0), (3, 1))), 1_067_638);
    assert_eq!(count(&between("8x6", (0, 0), (1, 2))), 55_488_142);
}

#[test]
fn open_tours_are_the_sum_over_their_starts() {
    assert_eq!(count(&open("7x5")), sum_over_starts(open("7x5")));
}

#[test]
#[ignore = "slow"]
fn open_tours_of_larger_boards_are_the_sum_over_their_starts() {
    for size in ["5x8", "5x9", "5x10"] {
        assert_eq!(count(&open(size)), sum_over_starts(open(size)), "{size}");
    }
}

#[test]
fn threads_and_starts_do_not_change_a_closed_count() {
    for (threads, start) in [(1, Start::Unspecified), (2, Start::Random), (5, Start::At(Square::new(2, 3)))] {
        for (size, cycles) in [("7x6", 1_067_638), ("6x8", 55_488_142)] {
            let mut options = closed(size);
            (options.threads, options.start) = (threads, start);
            assert_eq!(count(&options), cycles, "{size} on {threads} threads");
        }
    }
}

#[test]
#[ignore = "slow"]
fn the_famous_counts_match_the_published_ones() {
    let famous = [
        (open("6x7"), 779_938_932),
        (open("6x8"), 49_929_787_608),
        (open("7x7"), 165_575_218_320),
        (closed("7x8"), 34_524_432_316),
        (closed("8x8"), 13_267_364_410_532),
    ];
    for (mut options, tours) in famous {
        options.threads = 2;
        assert_eq!(count(&options), tours, "{}", options.size);
    }
}

#[test]
fn a_count_that_cannot_fit_is_refused_early_with_its_need() {
    let mut notched = closed("8x8");
    notched.holes = vec![Square::new(0, 0), Square::new(0, 1)];
    // The peaks that these counts have with room enough.
    let peaks = [(open("7x7"), 246), (open("7x9"), 1212), (closed("8x8"), 945), (closed("8x9"), 4721), (notched, 1922)];
    for (options, peak) in peaks.into_iter().chain([(between("8x8", (0, 0), (1, 2)), 1641), (open("8x8"), 3500)]) {
        let (named, work) = refusal(options, peak * 2 / 3);
        assert!((peak..5 * peak / 2).contains(&named) && work < 1 << 27, "{named} MiB for {peak} after {work}");
    }
}

#[test]
#[ignore = "slow"]
fn a_count_that_holes_keep_small_is_not_refused() {
    let mut options = closed("8x12");
    options.holes =
        [(7, 5), (7, 1), (4, 0), (7, 3), (0, 7), (3, 8), (3, 10), (3, 4)].map(|(r, c)| Square::new(r, c)).into();
    options.count_memory = 256 << 20;
    assert_eq!(count(&options), 97_198_136_064_720_525);

    let mut walled = between("8x9", (6, 4), (4, 3));
    walled.holes = [(1, 5), (0, 5), (3, 5), (7, 6)].map(|(row, column)| Square::new(row, column)).into();
    walled.count_memory = 256 << 20;
    assert_eq!(count(&walled), 3_183_836_372_768);
}

#[test]
#[ignore = "slow"]
fn a_count_fits_in_the_memory_that_its_refusal_asks_for() {
    for mut options in [between("7x7", (6, 6), (0, 0)), between("7x8", (1, 1), (2, 5)), closed("7x8"), open("6x6")] {
        options.count_memory = refusal(options.clone(), 1).0 << 20;
        assert!(knight::count(&options, &Interrupt::never()).is_ok(), "{options:?}");
    }
}

#[test]
fn a_refusal_names_more_than_the_limit() {
    assert!(refusal(open("8x126"), 2800).0 > 2800);
}

#[test]
fn a_shard_whose_ends_allow_no_tour_needs_no_memory() {
    let mut options = open("8x9");
    (options.holes, options.shard) = (vec![Square::new(1, 2), Square::new(7, 7)], "100/400".parse().ok());
    assert_eq!(count(&options), 0);
}

#[test]
#[ignore = "slow"]
fn a_count_move_by_move_that_cannot_fit_is_refused_from_samples() {
    let mut ring = open("9x9");
    ring.holes = (0..9).map(|index| Square::new(3 + index / 3, 3 + index % 3)).collect();
    let (named, work) = refusal(ring, 1024);
    assert!(named > 2500 && work < 1 << 30, "{named} MiB after {work}");
}

#[test]
fn a_count_keeps_to_its_memory() {
    for size in ["5x8", "6x6", "6x7"] {
        for mebibytes in [1, 4, 16] {
            let mut options = open(size);
            options.count_memory = mebibytes << 20;
            let taken = allocation_counter::measure(|| drop(knight::count(&options, &Interrupt::never()))).bytes_max;
            // The limit is checked after each shard of a table.
            assert!(taken <= options.count_memory as u64 * 5 / 4, "{size}: took {taken} bytes of {mebibytes} MiB");
        }
    }
}

#[test]
fn the_interrupt_hears_of_progress_and_can_stop_any_threads() {
    let mut fractions = Vec::new();
    let record = |progress: Progress| {
        assert!(progress.work < 1 << 21, "{progress:?}");
        fractions.extend(progress.fraction);
        false
    };
    knight::count(&closed("6x8"), &Interrupt::new(record)).unwrap();
    assert!(fractions.len() > 10 && fractions.is_sorted() && fractions.last() <= Some(&1.0), "{fractions:?}");

    let mut options = closed("8x8");
    options.threads = 2;
    assert_eq!(knight::count(&options, &stop_after(8_000_000)), Err(Error::Interrupted));
}
