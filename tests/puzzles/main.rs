//! The puzzle solvers, through the library and through the command line.
//!
//! `data/` holds reference results. Solutions are checked here, not by the library.

#[macro_use]
#[path = "../common/mod.rs"]
mod common;

mod any_board;
#[cfg(feature = "cli")]
mod command;
mod halves;
mod input;
mod knight;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod memory;
mod queens;
mod steps;

use std::ops::ControlFlow;

use turtle_logo::puzzles::Progress;

fn go_on(_: Progress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// A watcher that stops the work after that many steps.
fn stop_after(mut steps: u64) -> impl FnMut(Progress) -> ControlFlow<()> {
    move |progress| {
        steps = steps.saturating_sub(progress.steps);
        match steps {
            0 => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        }
    }
}

fn numbers(line: &str) -> Vec<u32> {
    let words = line.split_whitespace();
    words.map(|word| word.parse().unwrap()).collect()
}
