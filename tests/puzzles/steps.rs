//! A search's steps, played one after the other, are the search.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use turtle_logo::puzzles::{Error, OnStep, Outcome, Square, knight, queens};
use turtle_logo::{Interrupt, SearchStep};

use crate::stop_after;

/// The pieces that stand at the end, in the order of their placing, and how many were placed in all.
fn play(search: impl FnOnce(OnStep) -> Result<(), Error>, is_heuristic: bool) -> (Vec<(u32, u32)>, u64) {
    let (mut standing, mut placed) = (Vec::new(), 0);
    search(&mut |step: SearchStep| {
        let found = standing.iter().rposition(|&square| square == step.square);
        assert_eq!(found.is_some(), step.is_taken_back, "{step:?}");
        assert_eq!(step.candidates.is_some(), is_heuristic && !step.is_taken_back, "{step:?}");
        if let Some(least) = step.candidates.iter().flatten().map(|&(_, score)| score).min() {
            assert!(step.candidates.as_ref().unwrap().contains(&(step.square, least)), "{step:?}");
        }
        match found {
            Some(index) => _ = standing.remove(index),
            None => standing.push(step.square),
        }
        placed += u64::from(!step.is_taken_back);
        ControlFlow::Continue(())
    })
    .unwrap();
    (standing, placed)
}

#[test]
fn the_knights_steps_end_in_its_tour() {
    use knight::Method::{Accessibility, Backtrack, Lookahead, Warnsdorff};
    let mut solved = 0;
    for &method in knight::Method::ALL {
        for (size, end, hole) in
            [("3x4", None, None), ("4", None, None), ("3x4", Some((2, 3)), None), ("3", None, Some((1, 1)))]
        {
            let mut options = knight::Options::new(size.parse().unwrap());
            let square = |(row, column)| Square::new(row, column);
            (options.method, options.end, options.threads) = (method, end.map(square), 2);
            (options.holes, options.budget) = (Vec::from_iter(hole.map(square)), Some(5000));
            let attempt = knight::solve(&options, &Interrupt::never()).unwrap();
            let is_heuristic = matches!(method, Accessibility | Lookahead | Warnsdorff);
            let (standing, placed) =
                play(|on_step| knight::each_step(&options, on_step, &Interrupt::never()), is_heuristic);
            if attempt.outcome == Outcome::Solved {
                solved += 1;
                assert!(attempt.path.squares().map(<(u32, u32)>::from).eq(standing), "{options:?}");
            }
            if matches!(method, Backtrack | Warnsdorff) && end.is_none() {
                assert_eq!(placed, attempt.tries, "{options:?}");
            }
        }
    }
    assert!(solved >= 12, "{solved}");
}

#[test]
fn the_queens_steps_end_in_their_solution() {
    let mut solved = 0;
    for &method in queens::Method::ALL {
        for (size, given, trials) in
            [(5, None, None), (6, Some(1), None), (5, None, Some(200)), (30, Some(3), None), (30, None, None)]
        {
            let mut options = queens::Options::new(size);
            (options.method, options.budget) =
                (method, Some(200_000).filter(|_| size < 30 || method != queens::Method::Exhaustive).or(Some(10)));
            options.place.extend(given.map(|column| Square::new(0, column)));
            options.trials = trials.filter(|_| method == queens::Method::Random);
            let attempt = queens::solve(&options, &Interrupt::never()).unwrap();
            // A completion on a large board takes turns between two methods.
            if attempt.outcome != Outcome::Solved || method == queens::Method::Auto && size == 30 && given.is_some() {
                continue;
            }
            solved += 1;
            let is_heuristic = matches!(method, queens::Method::Elimination | queens::Method::MinConflicts);
            let (standing, _) = play(|on_step| queens::each_step(&options, on_step, &Interrupt::never()), is_heuristic);
            assert_eq!(
                BTreeSet::from_iter(standing),
                attempt.placement.squares().map(Into::into).collect(),
                "{options:?}"
            );
        }
    }
    assert!(solved >= 18, "{solved}");
}

#[test]
fn a_limit_ends_the_steps_and_an_interrupt_stops_them() {
    let mut options = knight::Options::new("8".parse().unwrap());
    options.method = knight::Method::Backtrack;
    let go = &mut |_| ControlFlow::Continue(());
    assert_eq!(knight::each_step(&options, go, &stop_after(1)), Err(Error::Interrupted));
    options.limit = Some(30);
    assert_eq!(play(|on_step| knight::each_step(&options, on_step, &Interrupt::never()), false).1, 30);
}
