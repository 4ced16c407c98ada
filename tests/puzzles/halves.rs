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
    knight::count(options, &Interrupt::never()).unwrap()
}

/// Counts the open tours from each start, up to symmetry. A count from a given start does not use the halves.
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

/// The mebibytes that a count asks for when it is given none, before it does any work.
fn mebibytes_needed(mut options: Options) -> usize {
    options.count_memory = 0;
    let refusal = knight::count(&options, &Interrupt::new(|_| panic!("the count began")));
    let Err(Error::TooLarge(message)) = refusal else { panic!("{refusal:?}") };
    message.to_string().split(' ').find_map(|word| word.replace(',', "").parse().ok()).unwrap()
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
fn a_refusal_names_the_memory_that_lets_the_count_begin() {
    for mut options in [open("6x8"), open("7x7"), closed("8x7"), closed("8x8")] {
        let needed = mebibytes_needed(options.clone()) << 20;
        options.count_memory = needed - 1;
        assert!(matches!(knight::count(&options, &Interrupt::never()), Err(Error::TooLarge(_))));
        options.count_memory = needed;
        assert_eq!(knight::count(&options, &stop_after(1)), Err(Error::Interrupted));
    }
}

#[test]
fn a_count_keeps_to_the_memory_that_it_names() {
    for mut options in [open("5x7"), open("5x8"), open("6x6"), closed("6x7"), closed("6x8"), closed("6x9")] {
        options.count_memory = mebibytes_needed(options.clone()) << 20;
        // There is no room for a second thread, so all the memory is taken on this one.
        options.threads = 8;
        let taken = allocation_counter::measure(|| assert!(count(&options) > 0)).bytes_max;
        assert!(taken <= options.count_memory as u64, "{}: took {taken} bytes", options.size);
        assert!(taken > options.count_memory as u64 / 4, "{}: took only {taken} bytes", options.size);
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
