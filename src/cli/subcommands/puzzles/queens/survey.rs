//! `turtle queens --all-starts`: how far a method gets with its first queen on each square.

use std::io::Write;

use indicatif::HumanCount;
use serde::Serialize;
use turtle_logo::puzzles::Outcome;
use turtle_logo::puzzles::queens::{self, Options, SurveyEntry};

use super::{QueensSearch, seed};
use crate::report::Failure;
use crate::subcommands::puzzles::flags::SharedFlags;
use crate::subcommands::puzzles::json::{self, StatusKeys};
use crate::subcommands::puzzles::output::{self, Output};
use crate::subcommands::puzzles::progress::with_progress;
use crate::subcommands::puzzles::tables;
use crate::words::{message, words};

const LARGEST_SIZE: u32 = 100;

pub fn all_starts(options: &Options, flags: &SharedFlags, out: &mut Output) -> Result<(), Failure> {
    let (size, method) = (options.size, options.method.name());
    if size > LARGEST_SIZE {
        return Err(Failure::Usage(words!("too-many-first-queens", most = LARGEST_SIZE)));
    }
    let starts = with_progress(method, |interrupt| queens::survey(options, interrupt))?;
    let solved = starts.iter().filter(|entry| entry.outcome == Outcome::Solved).count();
    let outcome = if solved > 0 {
        Outcome::Solved
    } else if starts.iter().all(|entry| matches!(entry.outcome, Outcome::Impossible(_))) {
        Outcome::Impossible(message!("no-solution"))
    } else {
        Outcome::Stuck(message!("no-solution-from-any-square"))
    };
    if flags.json {
        let report = |&SurveyEntry { start, ref outcome, queens, tries, .. }: &_| {
            let start = json::square(start, flags.origin());
            QueensStart { start, status: outcome.into(), queens, tries }
        };
        let starts = (!flags.quiet).then(|| starts.iter().map(report).collect());
        json::print(&QueensSurvey { search: QueensSearch::new(options, &outcome), solved, starts }, out)?;
        return output::exit_status(&outcome);
    }
    if !flags.quiet {
        writeln!(out, "{}", words!("first-queens-legend"))?;
        let cell = |entry: &SurveyEntry| match entry.outcome {
            Outcome::Impossible(_) => "x".to_owned(),
            _ => entry.queens.to_string(),
        };
        let mut cells = vec!["#".to_owned(); (size * size) as usize];
        starts.iter().for_each(|entry| cells[(entry.start.row * size + entry.start.column) as usize] = cell(entry));
        tables::grid(&cells, size as usize, flags.origin(), out)?;
        if cells.iter().any(|cell| cell == "x") {
            writeln!(out, "{}", words!("first-queens-cross"))?;
        }
    }
    let summary = words!("first-queens-summary", size, method, solved, squares = starts.len());
    let summary = output::with_seed(summary, seed(options));
    match starts.iter().filter(|entry| matches!(entry.outcome, Outcome::OutOfBudget(_))).count() as u64 {
        0 => writeln!(out, "{summary}")?,
        cut_short => writeln!(out, "{}", words!("first-queens-cut-short", summary, squares = HumanCount(cut_short)))?,
    }
    output::exit_status(&outcome)
}

#[derive(Serialize)]
struct QueensSurvey {
    #[serde(flatten)]
    search: QueensSearch,
    solved: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    starts: Option<Vec<QueensStart>>,
}

#[derive(Serialize)]
struct QueensStart {
    start: [u32; 2],
    #[serde(flatten)]
    status: StatusKeys,
    queens: usize,
    tries: u64,
}
