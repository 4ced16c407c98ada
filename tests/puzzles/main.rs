//! The puzzle solvers, through the library and through the command line.
//!
//! `data/` holds reference results. Solutions are checked here, not by the library.

#[macro_use]
#[path = "../common/mod.rs"]
mod common;

mod answers;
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

use turtle_logo::Interrupt;

/// Stops a solver after that much work.
fn stop_after(mut work: u64) -> Interrupt<'static> {
    Interrupt::new(move |progress| {
        work = work.saturating_sub(progress.work);
        work == 0
    })
}

fn numbers(line: &str) -> Vec<u32> {
    let words = line.split_whitespace();
    words.map(|word| word.parse().unwrap()).collect()
}
