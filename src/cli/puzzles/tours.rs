//! `turtle knight --all`: tours printed as they are found.

use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;

use serde::Serialize;
use turtle_logo::puzzles::knight::{self, Options, Path};
use turtle_logo::puzzles::{Outcome, Progress};
use turtle_logo::render::{Style, board_table};

use super::flags::SharedFlags;
use super::json::{self, Count, Streamed};
use super::output::{self, Output, counted};
use super::tour_search::{self, TourSearch};
use super::watch::Watch;
use crate::failure::Failure;
use crate::{report, terminal};

pub fn list(options: &Options, flags: &SharedFlags, out: &mut Output) -> Result<(), Failure> {
    out.get_mut().is_watched = true;
    let is_on_screen = io::stdout().is_terminal() && !flags.quiet;
    let mut watch = Watch::new("listing");
    // A bar would overwrite the one long line of JSON.
    watch.may_show &= !(is_on_screen && flags.json);
    let style = terminal::style();
    let list = RefCell::new(TourList { options, flags, out, style, is_on_screen, watch, count: 0, written: Ok(()) });
    let outcome = knight::each_tour(options, &mut |tour| list.borrow_mut().add(tour), &mut |progress| {
        list.borrow_mut().update(progress)
    })?;
    list.into_inner().end(&outcome)?;
    output::exit_status(&outcome)
}

/// The keys that follow the tours.
#[derive(Serialize)]
struct Summary<'a> {
    #[serde(flatten)]
    search: TourSearch<'a>,
    #[serde(flatten)]
    count: Count,
}

struct TourList<'a> {
    options: &'a Options,
    flags: &'a SharedFlags,
    out: &'a mut Output,
    style: Style,
    /// Whether the tours share the terminal with the progress bar.
    is_on_screen: bool,
    watch: Watch<'static>,
    count: u64,
    written: io::Result<()>,
}

impl TourList<'_> {
    fn add(&mut self, tour: &Path) -> ControlFlow<()> {
        self.count += 1;
        if self.is_on_screen {
            self.watch.hide();
        }
        if !self.flags.quiet {
            self.written = self.print(tour);
        }
        self.go_on()
    }

    fn update(&mut self, progress: Progress) -> ControlFlow<()> {
        self.go_on()?;
        self.watch.update(progress)?;
        // Tours can be minutes apart, and must not wait in the buffer.
        self.written = self.out.flush();
        self.go_on()
    }

    fn go_on(&self) -> ControlFlow<()> {
        if self.written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn print(&mut self, tour: &Path) -> io::Result<()> {
        let origin = self.flags.origin;
        if self.flags.json {
            self.out.write_all(if self.count == 1 { br#"{"tours":["# } else { b"," })?;
            let squares = Streamed(|| tour.squares().map(|square| json::square(square, origin)));
            return Ok(serde_json::to_writer(&mut *self.out, &squares)?);
        }
        let board = tour_search::board(self.options, tour.squares().map(Into::into).collect(), tour.is_closed());
        writeln!(self.out, "Tour {}", self.count)?;
        board_table(&board, origin, self.style, self.out)?;
        writeln!(self.out)?;
        if self.is_on_screen { self.out.flush() } else { Ok(()) }
    }

    fn end(mut self, outcome: &Outcome) -> io::Result<()> {
        self.watch.hide();
        self.written?;
        let (options, count, out) = (self.options, self.count, self.out);
        if self.flags.json {
            let summary = Summary { search: TourSearch::new(options, outcome), count: u128::from(count).into() };
            if self.flags.quiet {
                return json::print(&summary, out);
            }
            // The solver drives the list, so its object is already open: the summary's keys join it.
            let tours_end = if count == 0 { r#"{"tours":[]"# } else { "]" };
            return writeln!(out, "{tours_end},{}", &serde_json::to_string(&summary)?[1..]);
        }
        let tours = if options.closed {
            counted(count, "closed tour", "closed tours")
        } else {
            counted(count, "tour", "tours")
        };
        let seed = tour_search::seed(options).map(|seed| format!(" Seed: {seed}.")).unwrap_or_default();
        if *outcome == Outcome::Solved {
            let limited = if options.limit == Some(count) { ", which is the limit" } else { "" };
            return writeln!(out, "{tours} of {}{limited}.{seed}", tour_search::subject(options));
        }
        writeln!(out, "{}{seed}", output::unsolved_summary(outcome, &format!("it found {tours}")))?;
        if matches!(outcome, Outcome::OutOfBudget(_)) {
            out.flush()?;
            report::say("hint: there may be more to find: raise --budget, or leave it out");
        }
        Ok(())
    }
}
