//! Judging printed and drawn answers. The samples in `data/answers/` are model-written.

#[cfg(feature = "cli")]
mod command;
mod drawings;
mod floors;
mod generated;
mod layouts;
#[cfg(feature = "encodings")]
mod samples;
mod traps;

use turtle_logo::answers::{Demands, Judgement, Puzzle, check_text};

/// `verdict: message`.
fn summary(judgement: &Judgement) -> String {
    format!("{}: {}", judgement.verdict.name(), judgement.message)
}

fn judged(puzzle: Puzzle, text: &str) -> String {
    summary(&check_text(&Demands::new(puzzle), text))
}

/// The outline of a square at the top left, in reading order.
fn outline(side: usize) -> Vec<(usize, usize)> {
    let cells = (0..side).flat_map(|row| (0..side).map(move |column| (row, column)));
    cells.filter(|(row, column)| [0, side - 1].iter().any(|edge| edge == row || edge == column)).collect()
}
