//! `turtle queens --all`: solutions printed as they are found.

use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;

use serde::Serialize;
use turtle_logo::Board;
use turtle_logo::puzzles::queens::{self, Options};
use turtle_logo::puzzles::{Outcome, Progress, Square};
use turtle_logo::render::{Style, board_table};

use super::flags::SharedFlags;
use super::json::{self, Count, Status, Streamed};
use super::output::{self, Output};
use super::watch::Watch;
use crate::failure::Failure;
use crate::terminal;

pub fn list(options: &Options, flags: &SharedFlags, out: &mut Output) -> Result<(), Failure> {
    out.get_mut().is_watched = true;
    let is_on_screen = io::stdout().is_terminal() && !flags.quiet;
    let mut watch = Watch::new("listing");
    // A bar would overwrite the one long line of JSON.
    watch.may_show &= !(is_on_screen && flags.json);
    let listing = RefCell::new(Listing {
        holes: &options.holes,
        flags,
        out,
        style: terminal::style(),
        is_on_screen,
        watch,
        count: 0,
        written: Ok(()),
    });
    let outcome = queens::each_solution(options, &mut |columns| listing.borrow_mut().add(columns), &mut |progress| {
        listing.borrow_mut().update(progress)
    })?;
    listing.into_inner().end(options, &outcome)?;
    output::exit_status(&outcome)
}

/// The keys that follow the solutions.
#[derive(Serialize)]
struct Summary<'a> {
    #[serde(flatten)]
    status: Status<'a>,
    size: u32,
    #[serde(flatten)]
    count: Count,
}

struct Listing<'a> {
    holes: &'a [Square],
    flags: &'a SharedFlags,
    out: &'a mut Output,
    style: Style,
    /// Whether the solutions share the terminal with the progress bar.
    is_on_screen: bool,
    watch: Watch<'static>,
    count: u64,
    written: io::Result<()>,
}

impl Listing<'_> {
    fn add(&mut self, columns: &[u32]) -> ControlFlow<()> {
        self.count += 1;
        if self.is_on_screen {
            self.watch.hide();
        }
        if !self.flags.quiet {
            self.written = self.print(columns);
        }
        self.go_on()
    }

    fn update(&mut self, progress: Progress) -> ControlFlow<()> {
        self.go_on()?;
        self.watch.update(progress)?;
        // Solutions can be minutes apart, and must not wait in the buffer.
        self.written = self.out.flush();
        self.go_on()
    }

    fn go_on(&self) -> ControlFlow<()> {
        match self.written {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    }

    fn print(&mut self, columns: &[u32]) -> io::Result<()> {
        let origin = self.flags.origin;
        if self.flags.json {
            let lead = match self.count {
                1 => r#"{"solutions":["#,
                _ => ",",
            };
            self.out.write_all(lead.as_bytes())?;
            let columns = Streamed(|| columns.iter().map(|column| column + origin));
            return Ok(serde_json::to_writer(&mut *self.out, &columns)?);
        }
        let queens = (0..).zip(columns.iter().copied()).collect();
        let board = Board::queens(columns.len() as u32, queens, Vec::new())
            .with_holes(self.holes.iter().map(|&hole| hole.into()));
        writeln!(self.out, "Solution {}", self.count)?;
        board_table(&board, origin, self.style, self.out)?;
        writeln!(self.out)?;
        if self.is_on_screen {
            self.out.flush()?;
        }
        Ok(())
    }

    fn end(mut self, options: &Options, outcome: &Outcome) -> io::Result<()> {
        self.watch.hide();
        self.written?;
        let (size, count, out) = (options.size, self.count, self.out);
        if self.flags.json {
            let summary = Summary { status: outcome.into(), size, count: u128::from(count).into() };
            if self.flags.quiet {
                return json::print(&summary, out);
            }
            // The solver drives the list, so its object is already open: the summary's keys join it.
            let solutions_end = if count == 0 { r#"{"solutions":[]"# } else { "]" };
            return writeln!(out, "{solutions_end},{}", &serde_json::to_string(&summary)?[1..]);
        }
        let solutions = format!("{count} solution{}", if count == 1 { "" } else { "s" });
        if *outcome != Outcome::Solved {
            let best = format!("it found {solutions}");
            writeln!(out, "{}", output::unsolved_summary(outcome, &best))?;
            return output::hint(outcome, "leave out both it and --method", out);
        }
        let unique = if options.unique { ", up to turns and mirror images" } else { "" };
        let limited = if options.limit == Some(count) { ", which is the limit" } else { "" };
        writeln!(out, "{solutions} on the {size}x{size} board{unique}{limited}.")
    }
}
