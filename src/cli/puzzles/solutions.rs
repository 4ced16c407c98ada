//! `turtle queens --all`.

use std::cell::RefCell;
use std::io::{self, Write};

use serde::Serialize;
use turtle_logo::puzzles::Outcome;
use turtle_logo::puzzles::queens::{self, Options};
use turtle_logo::{Board, Interrupt};

use super::flags::SharedFlags;
use super::json::{Status, Streamed};
use super::listing::Listing;
use super::output::{self, Output};
use crate::failure::Failure;
use crate::words::words;

#[derive(Serialize)]
struct Search<'a> {
    #[serde(flatten)]
    status: Status<'a>,
    size: u32,
}

pub fn list(options: &Options, flags: &SharedFlags, out: &mut Output) -> Result<(), Failure> {
    let listing = RefCell::new(Listing::new(|number| words!("solution-heading", number), "solutions", flags, out));
    let mut add = |columns: &[u32]| {
        let board = || {
            let queens = (0..).zip(columns.iter().copied()).collect();
            Board::queens(options.size, queens, Vec::new()).with_holes(options.holes.iter().map(|&hole| hole.into()))
        };
        listing.borrow_mut().add(Streamed(|| columns.iter().map(|column| column + flags.origin())), board)
    };
    let outcome = queens::each_solution(
        options,
        &mut add,
        &Interrupt::new(|progress| listing.borrow_mut().should_stop(progress)),
    )?;
    let search = Search { status: (&outcome).into(), size: options.size };
    listing.into_inner().end(search, |count, out| sum_up(options, &outcome, count, out))?;
    output::exit_status(&outcome)
}

fn sum_up(options: &Options, outcome: &Outcome, count: u64, out: &mut Output) -> io::Result<()> {
    let solutions = words!("solutions", count);
    if *outcome != Outcome::Solved {
        let best = words!("found-some-solutions", solutions);
        writeln!(out, "{}", output::unsolved_summary(outcome, &best))?;
        return output::hint(outcome, &words!("leave-out-budget-and-method"), out);
    }
    let (size, is_limit) = (options.size, options.limit == Some(count));
    let summary = match options.unique {
        true => words!("unique-solutions-listed", solutions, size, is_limit),
        false => words!("solutions-listed", solutions, size, is_limit),
    };
    writeln!(out, "{summary}")
}
