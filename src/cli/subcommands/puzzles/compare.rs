//! `--compare`: every method on one board, in one table.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use indicatif::HumanCount;
use serde::Serialize;
use turtle_logo::Interrupt;
use turtle_logo::puzzles::{Error, Outcome};

use super::flags::SharedFlags;
use super::json::{self, StatusKeys};
use super::output::{Output, exit_status, unsolved_summary};
use super::progress::with_progress;
use crate::report::Failure;
use crate::report::columns::{left_aligned, right_aligned};
use crate::words::words;

/// How one method did.
pub struct MethodRun {
    pub outcome: Outcome,
    /// The squares visited, or the queens placed.
    pub reached: usize,
    pub tries: u64,
}

/// A method's name, its result, and the time that it took.
type MethodRow = (String, MethodRun, Duration);

/// Runs `solve` with each method, and prints the results. `reached` names what [`MethodRun::reached`] counts.
pub fn compare<M: Copy + Display>(
    methods: &[M],
    reached: &str,
    mut solve: impl FnMut(M, &Interrupt) -> Result<MethodRun, Error>,
    seed: u64,
    flags: &SharedFlags,
    out: &mut Output,
) -> Result<(), Failure> {
    flags.say_seed(seed);
    let mut lines = Vec::new();
    for &method in methods {
        let (name, started) = (method.to_string(), Instant::now());
        let run = with_progress(&name, |interrupt| solve(method, interrupt))?;
        let is_interrupted = run.outcome == Outcome::Interrupted;
        lines.push((name, run, started.elapsed()));
        if is_interrupted {
            break;
        }
    }
    let outcome = overall(lines.iter().map(|(_, run, _)| &run.outcome));
    if flags.json {
        print_json(&lines, reached, &outcome, seed, out)?;
    } else {
        print_table(&lines, reached, &outcome, out)?;
    }
    exit_status(&outcome)
}

/// The outcome of the whole comparison.
fn overall<'a>(outcomes: impl Iterator<Item = &'a Outcome>) -> Outcome {
    let rank = |outcome: &&Outcome| match outcome {
        Outcome::Interrupted => 0,
        Outcome::Solved => 1,
        Outcome::Impossible(_) => 2,
        Outcome::Stuck(_) | Outcome::OutOfBudget(_) => 3,
    };
    outcomes.min_by_key(rank).cloned().unwrap_or(Outcome::Interrupted)
}

fn print_table(lines: &[MethodRow], reached: &str, outcome: &Outcome, out: &mut Output) -> io::Result<()> {
    let mut print = |[method, outcome, reached, tries, time]: [String; 5]| {
        let names = [left_aligned(&method, 14), left_aligned(&outcome, 10)];
        let numbers = [right_aligned(&reached, 11), right_aligned(&tries, 15), right_aligned(&time, 10)];
        writeln!(out, "{} {}", names.join(" "), numbers.join(" "))
    };
    print([
        words!("column-method"),
        words!("column-outcome"),
        words!("column-reached", pieces = reached),
        words!("column-tries"),
        words!("column-time"),
    ])?;
    for (method, run, time) in lines {
        print([
            method.clone(),
            words!("outcome", status = run.outcome.status()),
            HumanCount(run.reached as u64).to_string(),
            HumanCount(run.tries).to_string(),
            words!("seconds", seconds = format!("{:.4}", time.as_secs_f64())),
        ])?;
    }
    match outcome {
        Outcome::Impossible(_) => writeln!(out, "{}", unsolved_summary(outcome, "")),
        _ => Ok(()),
    }
}

#[derive(Serialize)]
struct ComparisonReport<'a> {
    #[serde(flatten)]
    status: StatusKeys,
    seed: u64,
    methods: Vec<MethodReport<'a>>,
}

#[derive(Serialize)]
struct MethodReport<'a> {
    method: &'a str,
    #[serde(flatten)]
    status: StatusKeys,
    /// How far the method got, under the key `squares` or `queens`.
    #[serde(flatten)]
    reached: BTreeMap<&'a str, usize>,
    tries: u64,
    seconds: f64,
}

fn print_json(lines: &[MethodRow], reached: &str, outcome: &Outcome, seed: u64, out: &mut Output) -> io::Result<()> {
    let methods = lines.iter().map(|(method, run, time)| MethodReport {
        method,
        status: (&run.outcome).into(),
        reached: [(reached, run.reached)].into(),
        tries: run.tries,
        seconds: time.as_secs_f64(),
    });
    json::print(&ComparisonReport { status: outcome.into(), seed, methods: methods.collect() }, out)
}
