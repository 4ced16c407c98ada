//! Solving, listing and counting n queens, against published results.

use std::collections::HashSet;
use std::ops::ControlFlow;

use turtle_logo::Interrupt;
use turtle_logo::puzzles::queens::{self, Attempt, Kernel, Method, Options};
use turtle_logo::puzzles::{Error, Outcome, Square};

use crate::{numbers, stop_after};

/// OEIS A000170 and A002562, from 1.
const TOTAL: [u128; 14] = [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365_596];
const UNIQUE: [u128; 14] = [1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752];

fn by(method: Method, size: u32) -> Options {
    let mut options = Options::new(size);
    options.method = method;
    options
}

fn around(given: &[(u32, u32)], mut options: Options) -> Options {
    options.place = given.iter().map(|&(r, c)| Square::new(r, c)).collect();
    options
}

/// Solves, and checks that the queens are in peace and are what the outcome says.
fn solve(options: &Options) -> Attempt {
    checked(options, queens::solve(options, &Interrupt::never()).unwrap())
}

fn checked(options: &Options, attempt: Attempt) -> Attempt {
    let size = options.size as usize;
    let mut held = vec![[false; 3]; 2 * size];
    for queen in attempt.placement.squares() {
        let (row, column) = (queen.row as usize, queen.column as usize);
        assert!(row < size && column < size);
        for (kind, line) in [column, row + column, size + row - column].into_iter().enumerate() {
            assert!(!std::mem::replace(&mut held[line][kind], true), "{options:?}");
        }
    }
    let columns: Vec<_> = attempt.placement.columns().collect();
    for given in &options.place {
        assert_eq!(columns[given.row as usize], Some(given.column));
    }
    let is_full = attempt.placement.len() == size;
    assert_eq!(attempt.outcome == Outcome::Solved, is_full, "{options:?}");
    attempt
}

fn solution(options: &Options) -> Vec<u32> {
    let attempt = solve(options);
    assert_eq!(attempt.outcome, Outcome::Solved, "{options:?}");
    attempt.placement.columns().flatten().collect()
}

fn list(options: &Options) -> Vec<Vec<u32>> {
    let mut all = Vec::new();
    let mut keep = |columns: &[u32]| {
        all.push(columns.to_vec());
        ControlFlow::Continue(())
    };
    let outcome = queens::each_solution(options, &mut keep, &Interrupt::never()).unwrap();
    assert_ne!(outcome.status(), "gave-up");
    all
}

fn count(options: &Options) -> u128 {
    queens::count(options, &Interrupt::never()).unwrap()
}

fn the_list_for_eight_is_the_reference_one(methods: &[Method]) {
    let expected: Vec<_> = include_str!("data/queens8.txt").lines().map(numbers).collect();
    for &method in methods {
        assert_eq!(list(&by(method, 8)), expected);
        assert_eq!(solution(&by(method, 8)), expected[0]);
    }
}

sizes!(the_list_for_eight_is_the_reference_one, quick(&[Method::Auto, Method::Backtrack]), full(&[Method::Exhaustive]));

#[test]
fn auto_solves_every_size_but_two_and_three() {
    for size in (4..600).chain([1, 1_000_000]) {
        assert_eq!(solution(&Options::new(size)).len(), size as usize);
    }
    for &method in Method::ALL {
        for size in [2, 3] {
            assert_eq!(solve(&by(method, size)).outcome.status(), "impossible");
        }
        assert_eq!(solution(&by(method, 1)), [0]);
    }
}

#[test]
fn min_conflicts_solves_small_and_huge_boards() {
    for size in (4..200).chain([1_000_000]) {
        assert_eq!(solution(&by(Method::MinConflicts, size)).len(), size as usize);
    }
}

#[test]
fn seeded_solutions_are_pinned_and_differ() {
    let seeded = |method, size, seed| {
        let mut options = by(method, size);
        options.seed = seed;
        solution(&options)
    };
    assert_eq!(
        [seeded(Method::Random, 8, 1), seeded(Method::MinConflicts, 8, 1)],
        [[3, 0, 4, 7, 5, 2, 6, 1], [5, 2, 6, 1, 3, 7, 0, 4]]
    );
    let solutions = (0..20).map(|seed| seeded(Method::MinConflicts, 50, seed));
    assert_eq!(solutions.collect::<HashSet<_>>().len(), 20);
}

#[test]
fn elimination_succeeds_from_thirteen_first_squares() {
    let numbers = queens::elimination_numbers(&Options::new(8)).unwrap();
    assert_eq!((numbers[0], numbers[27]), (22, 28));
    let reach = |row, column| {
        let options = around(&[(row, column)], by(Method::Elimination, 8));
        solve(&options).placement.len()
    };
    let reaches: Vec<_> = (0..64).map(|index| reach(index / 8, index % 8)).collect();
    let starts_reaching = |queens| reaches.iter().filter(|&&reach| reach == queens).count();
    assert_eq!((starts_reaching(8), starts_reaching(7), reaches[5]), (13, 51, 8));
    let from_nothing = solve(&by(Method::Elimination, 8));
    assert!(matches!(from_nothing.outcome, Outcome::Stuck(_)));
}

#[test]
fn a_budget_ends_a_search_with_its_best() {
    for &method in &Method::ALL[1..] {
        let mut options = by(method, 40);
        options.budget = Some(30);
        let attempt = solve(&options);
        assert!(matches!(attempt.outcome, Outcome::OutOfBudget(_)), "{method}");
        assert_eq!(attempt.tries, 30);
    }
}

fn every_kernel_gets_the_published_counts(largest: u32) {
    for kernel in Kernel::available() {
        for (size, expected) in (1..=largest).zip(TOTAL.into_iter().zip(UNIQUE)) {
            let mut options = Options::new(size);
            (options.kernel, options.threads) = (kernel, 1 + size as usize % 3);
            let total = count(&options);
            options.unique = true;
            assert_eq!((total, count(&options)), expected, "{kernel:?}");
        }
    }
}

sizes!(every_kernel_gets_the_published_counts, quick(11), full(14));

/// The smallest board that is counted by halves, unless a shard or a hole calls for the search.
#[test]
#[ignore = "slow"]
fn sixteen_queens_are_counted_by_halves_and_by_the_search_alike() {
    let mut options = Options::new(16);
    (options.threads, options.unique) = (2, true);
    assert_eq!(count(&options), 1_846_955);
    (options.shard, options.unique) = ("7/100".parse().ok(), false);
    assert_eq!(count(&options), 138_088);
    options.shard = None;
    options.holes = (1..16).flat_map(|column| [Square::new(0, column), Square::new(column, 0)]).collect();
    assert_eq!(count(&options), count(&around(&[(0, 0)], Options::new(16))));
}

#[test]
#[ignore = "slow"]
fn larger_boards_have_the_published_counts() {
    for (size, expected) in (17..).zip([95_815_104, 666_090_624]) {
        assert_eq!(count(&Options::new(size)), expected);
    }
}

#[test]
fn unique_lists_have_the_published_lengths() {
    for (size, expected) in (1..=10).zip(UNIQUE) {
        let mut options = Options::new(size);
        options.unique = true;
        assert_eq!(list(&options).len() as u128, expected);
    }
}

#[test]
fn shards_add_up_and_are_of_similar_size() {
    for (size, given, unique) in
        [(1, None, false), (6, None, false), (13, None, false), (13, None, true), (13, Some((6, 2)), false)]
    {
        let mut options = around(given.as_slice(), Options::new(size));
        options.unique = unique;
        let total = count(&options);
        let parts: Vec<_> = (1..=5)
            .map(|part| {
                options.shard = format!("{part}/5").parse().ok();
                count(&options)
            })
            .collect();
        assert_eq!(parts.iter().sum::<u128>(), total);
        assert!(size < 13 || parts.iter().all(|&part| part > total / 7), "{parts:?}");
    }
}

/// Parts that were counted by different builds must still add up.
#[test]
fn the_division_into_shards_is_pinned() {
    let mut options = Options::new(12);
    options.shard = "2/3".parse().ok();
    assert_eq!(count(&options), 4756);
}

#[test]
fn counts_and_completions_around_given_queens_agree_with_the_list() {
    let all = list(&Options::new(10));
    for (first, second) in (0..10).flat_map(|a| (0..10).map(move |b| (a, b))) {
        let options = around(&[(2, first), (7, second)], Options::new(10));
        if first == second || first.abs_diff(second) == 5 {
            assert!(matches!(queens::count(&options, &Interrupt::never()), Err(Error::Attack(..))));
            continue;
        }
        let keeps = |columns: &&Vec<u32>| columns[2] == first && columns[7] == second;
        let expected: Vec<_> = all.iter().filter(keeps).cloned().collect();
        assert_eq!(count(&options), expected.len() as u128);
        assert_eq!(list(&options), expected);
        let status = if expected.is_empty() { "impossible" } else { "solved" };
        assert_eq!(solve(&options).outcome.status(), status);
    }
}

/// A solution with all but `free` of its queens given.
fn thinned(size: u32, free: u32) -> Options {
    let columns = solution(&by(Method::MinConflicts, size));
    let is_given = |&(row, _): &(u32, u32)| row * 7919 % size >= free;
    let given: Vec<_> = (0..).zip(columns).filter(is_given).collect();
    around(&given, Options::new(size))
}

#[test]
fn large_boards_are_completed_and_counted() {
    for (size, free) in [(30, 29), (40, 12), (100, 25), (100, 50), (1000, 30), (1000, 500), (100_000, 99_990)] {
        assert_eq!(solution(&thinned(size, free)).len(), size as usize);
    }
    // 32 columns fill the kernel's lanes; 70 need more than one word in the plain search.
    for (size, free) in [(32, 16), (70, 18)] {
        let mut options = thinned(size, free);
        let solutions = list(&options).len() as u128;
        assert!(solutions > 0);
        for kernel in Kernel::available() {
            options.kernel = kernel;
            assert_eq!(count(&options), solutions);
        }
    }
}

#[test]
fn large_completions_are_called_impossible_only_when_they_are() {
    let mut statuses = HashSet::new();
    for seed in 0..30 {
        // A search that is cut short leaves non-attacking queens that seldom belong to a solution.
        let mut cut_short = by(Method::MinConflicts, 40);
        (cut_short.seed, cut_short.budget) = (seed, Some(45));
        let mut options = Options::new(40);
        options.place = solve(&cut_short).placement.squares().collect();
        let mut any = false;
        let mut first = |_: &[u32]| {
            any = true;
            ControlFlow::Break(())
        };
        queens::each_solution(&options, &mut first, &Interrupt::never()).unwrap();
        let status = solve(&options).outcome.status();
        assert_eq!(status, if any { "solved" } else { "impossible" });
        statuses.insert(status);
    }
    assert_eq!(statuses.len(), 2);
}

fn the_interrupt_stops_all_long_work(work_of_a_count: u64) {
    for &method in Method::ALL {
        let attempt = queens::solve(&by(method, 1_000_000), &stop_after(800_000)).unwrap();
        assert_eq!(attempt.outcome, Outcome::Interrupted, "{method}");
    }
    for (size, threads) in [(19, 1), (19, 2), (24, 1), (24, 2)] {
        let mut options = Options::new(size);
        options.threads = threads;
        let count = queens::count(&options, &stop_after(work_of_a_count));
        assert_eq!(count, Err(Error::Interrupted));
    }
}

sizes!(the_interrupt_stops_all_long_work, quick(400_000), full(40_000_000));

#[test]
fn the_interrupt_stops_the_set_up_of_the_largest_board() {
    let last = queens::MAX_SIZE - 1;
    for &method in Method::ALL {
        let options = around(&[(last, 5)], by(method, queens::MAX_SIZE));
        let attempt = queens::solve(&options, &stop_after(1)).unwrap();
        assert_eq!((attempt.outcome, attempt.tries, attempt.placement.len()), (Outcome::Interrupted, 0, 1), "{method}");
    }
}

#[test]
fn a_stopped_local_search_leaves_its_queens_unattacked() {
    let options = around(&[(7, 5)], by(Method::MinConflicts, 50_000));
    let stopped = (1..30).map(|reports| queens::solve(&options, &stop_after(reports << 18)).unwrap());
    let stopped = stopped.filter(|attempt| attempt.outcome == Outcome::Interrupted);
    let most = stopped.map(|attempt| checked(&options, attempt).placement.len()).max();
    assert!(most > Some(49_000), "{most:?}");
}

#[test]
fn holes_only_forbid_their_squares() {
    let all = list(&Options::new(10));
    for stride in [3, 7, 11, 13, 29, 47] {
        let mut options = Options::new(10);
        options.holes =
            (stride % 5..100).step_by(stride as usize).map(|at| Square::new(at / 10, at % 10)).rev().collect();
        let avoids_holes =
            |columns: &&Vec<u32>| options.holes.iter().all(|hole| columns[hole.row as usize] != hole.column);
        let expected: Vec<_> = all.iter().filter(avoids_holes).cloned().collect();
        assert_eq!((list(&options), count(&options)), (expected.clone(), expected.len() as u128), "{stride}");
        for &method in Method::ALL {
            (options.method, options.budget) = (method, Some(20_000));
            assert!(solve(&options).placement.squares().all(|queen| !options.holes.contains(&queen)), "{method}");
        }
    }
}

#[test]
fn a_large_board_is_solved_around_its_holes() {
    let mut options = Options::new(200);
    options.holes = solve(&options).placement.squares().collect();
    let attempt = solve(&options);
    assert!(
        attempt.outcome == Outcome::Solved && attempt.placement.squares().all(|queen| !options.holes.contains(&queen))
    );
}

#[test]
fn unique_solutions_around_a_hole_are_one_of_each_family() {
    // The four solutions for 6 are one family, and the hole forbids its first.
    let mut options = Options::new(6);
    (options.holes, options.unique) = (vec![Square::new(0, 1)], true);
    assert_eq!(list(&options), [[2, 5, 1, 4, 0, 3]]);
}
