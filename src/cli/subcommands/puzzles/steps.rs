//! `--steps`: what a method did, printed as it does it.

use std::io::{self, Write};
use std::ops::ControlFlow;

use serde::Serialize;
use turtle_logo::puzzles::{Error, OnStep};
use turtle_logo::{Interrupt, SearchStep};

use super::flags::SharedFlags;
use super::json;
use super::output::Output;
use crate::report::Failure;
use crate::system::interrupt;
use crate::words::words;

/// A puzzle's `each_step`, with its options given. It runs the search again, so that no step has to be stored.
pub type EachStep<'a> = &'a dyn Fn(OnStep, &Interrupt) -> Result<(), Error>;

fn print_each(search: EachStep, print: &mut dyn FnMut(&SearchStep) -> io::Result<()>) -> Result<(), Failure> {
    let mut written = Ok(());
    let mut on_step = |step| {
        written = print(&step);
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    search(&mut on_step, &interrupt::at_ctrl_c_or(None))?;
    Ok(written?)
}

/// Prints a line for each step, if the flags ask for steps.
pub fn print_lines(search: EachStep, flags: &SharedFlags, out: &mut Output) -> Result<(), Failure> {
    if !flags.steps {
        return Ok(());
    }
    let shown = |(row, column): (u32, u32)| format!("{},{}", row + flags.origin(), column + flags.origin());
    let (place, take_back) = (words!("step-place"), words!("step-take-back"));
    let from = format!("  {}", words!("step-candidates"));
    print_each(search, &mut |step| {
        write!(out, "{} {}", if step.is_taken_back { &take_back } else { &place }, shown(step.square))?;
        for (index, &(square, score)) in step.candidates.iter().flatten().enumerate() {
            write!(out, "{} {}={score}", if index == 0 { &from } else { "" }, shown(square))?;
        }
        writeln!(out)
    })
}

/// Prints a search's JSON object, with `steps` in it if the flags ask for them.
/// A step has the form that `knightsteps` and `queenssteps` give to a script.
pub fn print_json(
    report: &impl Serialize,
    search: EachStep,
    flags: &SharedFlags,
    out: &mut Output,
) -> Result<(), Failure> {
    if !flags.steps {
        return Ok(json::print(report, out)?);
    }
    // The solver drives the list, so the object is left open for it.
    let (object, origin) = (serde_json::to_string(report).map_err(io::Error::from)?, flags.origin());
    write!(out, r#"{},"steps":["#, &object[..object.len() - 1])?;
    let mut separator = "";
    print_each(search, &mut |step| {
        out.write_all(std::mem::replace(&mut separator, ",").as_bytes())?;
        let (action, row, column) = (step.action(), step.square.0 + origin, step.square.1 + origin);
        Ok(match &step.candidates {
            None => serde_json::to_writer(&mut *out, &(action, row, column)),
            Some(candidates) => {
                let scores = || candidates.iter().map(|&((row, column), score)| (row + origin, column + origin, score));
                serde_json::to_writer(&mut *out, &(action, row, column, json::Streamed(scores)))
            }
        }?)
    })?;
    Ok(writeln!(out, "]}}")?)
}
