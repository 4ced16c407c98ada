//! `turtle knight --all-starts`: how far a method gets from each square.

use std::io::Write;

use indicatif::HumanCount;
use serde::Serialize;
use turtle_logo::puzzles::Outcome;
use turtle_logo::puzzles::knight::{self, Options, SurveyEntry};

use super::search::{self, TourSearch};
use crate::report::Failure;
use crate::subcommands::puzzles::flags::SharedFlags;
use crate::subcommands::puzzles::json::{self, StatusKeys};
use crate::subcommands::puzzles::output::{self, Output};
use crate::subcommands::puzzles::progress::with_progress;
use crate::subcommands::puzzles::tables;
use crate::words::{message, words};

pub fn all_starts(options: &Options, flags: &SharedFlags, out: &mut Output) -> Result<(), Failure> {
    let label = options.method.name();
    let starts = with_progress(label, |interrupt| knight::survey(options, interrupt))?;
    let (size, area) = (options.size, starts.len());
    let full = starts.iter().filter(|entry| entry.length == area).count();
    let closed = starts.iter().filter(|entry| entry.closed).count();
    let outcome = survey_outcome(&starts);
    if flags.json {
        let starts = starts.iter().map(|&SurveyEntry { start, ref outcome, length, closed, tries, .. }| {
            let start = json::square(start, flags.origin());
            TourStart { start, status: outcome.into(), length, closed, tries }
        });
        let (search, starts) = (TourSearch::new(options, &outcome), (!flags.quiet).then(|| starts.collect()));
        json::print(&TourSurvey { search, full_tours: full, closed_tours: closed, starts }, out)?;
        return output::exit_status(&outcome);
    }
    if !flags.quiet {
        writeln!(out, "{}", words!("starts-legend"))?;
        let mut entries = vec!["#".to_owned(); size.area()];
        for entry in &starts {
            entries[(entry.start.row * size.columns() + entry.start.column) as usize] = survey_entry(entry);
        }
        tables::grid(&entries, size.columns() as usize, flags.origin(), out)?;
    }
    let board = search::subject(options);
    let summary = words!("starts-summary", board, method = label, full, area, closed);
    let summary = output::with_seed(summary, search::seed(options));
    let cut_short: Vec<_> = starts.iter().filter(|entry| matches!(entry.outcome, Outcome::OutOfBudget(_))).collect();
    if let Some(first) = cut_short.first() {
        let (starts, tries) = (HumanCount(cut_short.len() as u64), HumanCount(first.tries));
        writeln!(out, "{}", words!("starts-cut-short", summary, starts, tries))?;
        output::hint(&first.outcome, &words!("take-one-start"), out)?;
    } else {
        writeln!(out, "{summary}")?;
    }
    output::exit_status(&outcome)
}

fn survey_outcome(starts: &[SurveyEntry]) -> Outcome {
    let mut outcomes = starts.iter().map(|entry| &entry.outcome);
    if outcomes.clone().any(|outcome| *outcome == Outcome::Solved) {
        Outcome::Solved
    } else if outcomes.all(|outcome| matches!(outcome, Outcome::Impossible(_))) {
        starts[0].outcome.clone()
    } else {
        Outcome::Stuck(message!("no-tour-from-any-square"))
    }
}

fn survey_entry(entry: &SurveyEntry) -> String {
    match entry.outcome {
        Outcome::Impossible(_) if entry.length == 0 => "x".to_owned(),
        Outcome::Impossible(_) => format!("x{}", entry.length),
        _ if entry.closed => format!("*{}", entry.length),
        _ => entry.length.to_string(),
    }
}

#[derive(Serialize)]
struct TourSurvey {
    #[serde(flatten)]
    search: TourSearch,
    full_tours: usize,
    closed_tours: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    starts: Option<Vec<TourStart>>,
}

#[derive(Serialize)]
struct TourStart {
    start: [u32; 2],
    #[serde(flatten)]
    status: StatusKeys,
    length: usize,
    closed: bool,
    tries: u64,
}
