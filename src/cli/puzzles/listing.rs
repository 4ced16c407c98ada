//! `--all`: a puzzle's answers, printed as they are found.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;

use serde::Serialize;
use turtle_logo::render::{Style, board_table};
use turtle_logo::{Board, Progress};

use super::flags::SharedFlags;
use super::json::{self, Count};
use super::output::Output;
use super::watch::Watch;
use crate::terminal;
use crate::words::words;

pub struct Listing<'a> {
    /// The line above the board with this number.
    heading: fn(u64) -> String,
    /// The JSON key of the list.
    key: &'static str,
    flags: &'a SharedFlags,
    out: &'a mut Output,
    style: Style,
    /// Whether the answers share the terminal with the progress bar.
    is_on_screen: bool,
    watch: Watch,
    count: u64,
    written: io::Result<()>,
}

/// The keys that follow the list.
#[derive(Serialize)]
struct Summary<Search> {
    #[serde(flatten)]
    search: Search,
    #[serde(flatten)]
    count: Count,
}

impl<'a> Listing<'a> {
    pub fn new(heading: fn(u64) -> String, key: &'static str, flags: &'a SharedFlags, out: &'a mut Output) -> Self {
        out.get_mut().is_watched = true;
        let is_on_screen = io::stdout().is_terminal() && !flags.quiet;
        let mut watch = Watch::new(words!("listing"));
        // A bar would overwrite the one long line of JSON.
        watch.may_show &= !(is_on_screen && flags.json);
        Self { heading, key, flags, out, style: terminal::style(), is_on_screen, watch, count: 0, written: Ok(()) }
    }

    /// Takes one answer, as JSON has it and as a board.
    pub fn add(&mut self, answer: impl Serialize, board: impl FnOnce() -> Board) -> ControlFlow<()> {
        self.count += 1;
        if self.is_on_screen {
            self.watch.hide();
        }
        if !self.flags.quiet {
            self.written = if self.flags.json { self.print_json(&answer) } else { self.print_board(&board()) };
        }
        if self.written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    /// Updates the bar, and says whether Ctrl-C was pressed or the output has failed.
    pub fn should_stop(&mut self, progress: Progress) -> bool {
        if self.written.is_err() || self.watch.should_stop(progress) {
            return true;
        }
        // Answers can be minutes apart, and must not wait in the buffer.
        self.written = self.out.flush();
        self.written.is_err()
    }

    fn print_json(&mut self, answer: &impl Serialize) -> io::Result<()> {
        match self.count {
            1 => write!(self.out, r#"{{"{}":["#, self.key)?,
            _ => self.out.write_all(b",")?,
        }
        Ok(serde_json::to_writer(&mut *self.out, answer)?)
    }

    fn print_board(&mut self, board: &Board) -> io::Result<()> {
        writeln!(self.out, "{}", (self.heading)(self.count))?;
        board_table(board, self.flags.origin(), self.style, self.out)?;
        writeln!(self.out)?;
        if self.is_on_screen { self.out.flush() } else { Ok(()) }
    }

    /// Ends JSON with the keys of `search` and the count, and text with what `sum_up` says of the count.
    pub fn end(
        mut self,
        search: impl Serialize,
        sum_up: impl FnOnce(u64, &mut Output) -> io::Result<()>,
    ) -> io::Result<()> {
        self.watch.hide();
        self.written?;
        if !self.flags.json {
            return sum_up(self.count, self.out);
        }
        let summary = Summary { search, count: u128::from(self.count).into() };
        if self.flags.quiet {
            return json::print(&summary, self.out);
        }
        if self.count == 0 {
            write!(self.out, r#"{{"{}":["#, self.key)?;
        }
        // The solver drives the list, so its object is already open: the summary's keys join it.
        writeln!(self.out, "],{}", &serde_json::to_string(&summary)?[1..])
    }
}
