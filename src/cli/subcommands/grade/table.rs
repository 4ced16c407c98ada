//! The reports that are tables: lines of text, and CSV.

use std::io::{self, Write};

use turtle_logo::printable;
use unicode_width::UnicodeWidthStr;

use super::graded::{Graded, Verdict};
use crate::report::columns::left_aligned;
use crate::words::words;

/// The width of the column of names. A longer name shifts the message in its own row only.
const WIDEST_NAME: usize = 40;

/// Whether a text starts as the CSV does, or as the lines of text do when they are kept in a file.
pub fn is_report(text: &str) -> bool {
    let mut words = text.split_whitespace();
    let (verdict, score) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    let is_verdict = Verdict::ALL.iter().any(|known| verdict == known.key() || verdict == known.word());
    text.starts_with(r#""file","verdict","score""#) || (is_verdict && score.len() == 4 && score.parse::<f64>().is_ok())
}

pub fn summary(all: &[Graded]) -> String {
    let [same, different, error, limit] =
        Verdict::ALL.map(|verdict| all.iter().filter(|graded| graded.verdict == verdict).count());
    words!("grade-summary", total = all.len(), same, different, error, limit)
}

/// A result's message, with the line of the error if there is one.
pub fn message(graded: &Graded) -> String {
    let message = &graded.message;
    graded.line.map_or_else(|| message.clone(), |line| words!("grade-at-line", line, message))
}

pub fn text(all: &[Graded]) -> String {
    let one_line = |text: &str| printable(text).replace('\n', "␊");
    let widest = all.iter().map(|graded| graded.file.width().min(WIDEST_NAME)).max().unwrap_or(0);
    let line = |graded: &Graded| {
        let (verdict, name) = (left_aligned(&graded.verdict.word(), 9), left_aligned(&one_line(&graded.file), widest));
        format!("{verdict}  {}  {name}  {}\n", graded.shown_score(), one_line(&message(graded)))
    };
    all.iter().map(line).collect::<String>() + &summary(all) + "\n"
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn without_formula(text: &str) -> String {
    let text = printable(text);
    let is_formula =
        text.starts_with(['\t', '\n']) || text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{text}") } else { text }
}

pub fn csv(all: &[Graded], out: &mut dyn Write) -> io::Result<()> {
    // Without a byte order mark, Excel garbles every name that is not ASCII.
    out.write_all("\u{feff}".as_bytes())?;
    // Text is always quoted, for spreadsheets that also split at semicolons.
    let mut table = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(out);
    table.write_record(["file", "verdict", "score", "message", "student"])?;
    for graded in all {
        table.write_record([
            without_formula(&graded.file),
            graded.verdict.key().into(),
            graded.score.to_string(),
            without_formula(&message(graded)),
            without_formula(&graded.student),
        ])?;
    }
    table.flush()
}
