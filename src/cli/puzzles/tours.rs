//! `turtle knight --all`.

use std::cell::RefCell;
use std::io::{self, Write};

use indicatif::HumanCount;
use turtle_logo::Interrupt;
use turtle_logo::puzzles::Outcome;
use turtle_logo::puzzles::knight::{self, Options, Path};

use super::flags::SharedFlags;
use super::json::{self, Streamed};
use super::listing::Listing;
use super::output::{self, Output};
use super::tour_search::{self, TourSearch};
use crate::failure::Failure;
use crate::words::words;

pub fn list(options: &Options, flags: &SharedFlags, out: &mut Output) -> Result<(), Failure> {
    let listing = RefCell::new(Listing::new(|number| words!("tour-heading", number), "tours", flags, out));
    let mut add = |tour: &Path| {
        let squares = Streamed(|| tour.squares().map(|square| json::square(square, flags.origin())));
        let board = || tour_search::board(options, tour.squares().map(Into::into).collect(), tour.is_closed());
        listing.borrow_mut().add(squares, board)
    };
    let outcome =
        knight::each_tour(options, &mut add, &Interrupt::new(|progress| listing.borrow_mut().should_stop(progress)))?;
    listing.into_inner().end(TourSearch::new(options, &outcome), |count, out| sum_up(options, &outcome, count, out))?;
    output::exit_status(&outcome)
}

fn sum_up(options: &Options, outcome: &Outcome, count: u64, out: &mut Output) -> io::Result<()> {
    let is_limit = options.limit == Some(count);
    let count = HumanCount(count);
    let tours = if options.closed { words!("closed-tours", count) } else { words!("tours", count) };
    let summary = match outcome {
        Outcome::Solved => words!("tours-listed", tours, board = tour_search::subject(options), is_limit),
        _ => output::unsolved_summary(outcome, &words!("found-some-tours", tours)),
    };
    writeln!(out, "{}", output::with_seed(summary, tour_search::seed(options)))?;
    if matches!(outcome, Outcome::OutOfBudget(_)) {
        output::hint(outcome, &words!("leave-out-budget"), out)?;
    }
    Ok(())
}
