//! Prints a grid of numbers and a histogram, for the puzzles' reports.

use std::io::{self, Write};

use super::output::Output;
use crate::report::columns;

const MOST_LINES: usize = 100;
const LONGEST_BAR: u64 = 40;

/// Prints an entry for each square, in reading order, with rulers like a board's.
pub fn grid(entries: &[String], columns: usize, origin: u32, out: &mut Output) -> io::Result<()> {
    let digits = |count: usize| (count - 1 + origin as usize).to_string().len();
    let ruler = digits(entries.len() / columns);
    let width = 1 + entries.iter().map(String::len).fold(digits(columns), usize::max);
    write!(out, "{:ruler$} ", "")?;
    for column in (origin..).take(columns) {
        write!(out, "{column:>width$}")?;
    }
    for (row, entries) in (origin..).zip(entries.chunks(columns)) {
        write!(out, "\n{row:>ruler$} ")?;
        for entry in entries {
            write!(out, "{entry:>width$}")?;
        }
    }
    writeln!(out)
}

/// Prints a histogram and the mean. `lengths[n]` is the number of trials that reached length `n`.
/// If there are many lengths, each line covers several.
pub fn histogram(
    lengths: &[u64],
    headings: [String; 2],
    on_mean: fn(String) -> String,
    out: &mut Output,
) -> io::Result<()> {
    let Some(shortest) = lengths.iter().position(|&walks| walks > 0) else {
        return Ok(());
    };
    let span = (lengths.len() - shortest).div_ceil(MOST_LINES);
    let groups = lengths[shortest..].chunks(span);
    let lines: Vec<u64> = groups.map(|group| group.iter().sum()).collect();
    let most = lines.iter().copied().fold(1, u64::max);
    writeln!(out, "{}", headings.map(|heading| columns::right_aligned(&heading, 11)).join(" "))?;
    for (first, walks) in (shortest..).step_by(span).zip(lines) {
        let label = match span {
            1 => first.to_string(),
            _ => format!("{first}-{}", first + span - 1),
        };
        let bar = "#".repeat((walks * LONGEST_BAR).div_ceil(most) as usize);
        let line = format!("{label:>11} {walks:>11} {bar}");
        writeln!(out, "{}", line.trim_end())?;
    }
    let by_length = (0..).zip(lengths);
    let squares: f64 = by_length.map(|(length, &n)| f64::from(length) * n as f64).sum();
    let mean = squares / lengths.iter().sum::<u64>() as f64;
    writeln!(out, "{}\n", on_mean(format!("{mean:.1}")))
}
