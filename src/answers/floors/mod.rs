//! Reads the floor that a program printed for the textbook's turtle.

mod cells;
mod find;

use super::read::plain_text;

/// A line of a printed floor, without tabs.
type TextRow = Vec<char>;

/// The marked cells, as `(row, column)` in reading order, of the last floor of about that size in a text.
///
/// There is an entry for each plausible reading, the likeliest first: a cell may be one to three characters wide, a
/// sign may be the mark or the empty cell, and blank lines may be rows or spacing. A text without a floor has none.
pub fn floors_in(text: &str, rows: usize, columns: usize) -> Vec<Vec<(usize, usize)>> {
    if rows == 0 || columns == 0 {
        return Vec::new();
    }
    // No floor is wider or taller than its text is long, and that bound keeps the arithmetic from overflowing.
    let (rows, columns) = (rows.min(text.len() + 64), columns.min(text.len() + 64));
    let mut readings = Vec::new();
    let truths = [("true", "1"), ("True", "1"), ("false", "0"), ("False", "0")];
    let text = truths.iter().fold(plain_text(text), |text, (word, bit)| text.replace(word, bit));
    let blocks = find::last_floor(&text, rows, columns);
    for reading in blocks.into_iter().flat_map(|block| cells::readings(block, rows, columns)) {
        if !readings.contains(&reading) {
            readings.push(reading);
        }
    }
    readings
}

/// A floor may be this many cells larger than asked for, as when a program counts from 0 to 20.
const SLACK: usize = 2;

fn is_blank(row: &[char]) -> bool {
    row.iter().all(|&sign| sign == ' ')
}
