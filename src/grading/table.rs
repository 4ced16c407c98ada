//! A class's marks as CSV.

use std::io::{self, Write};

use csv::{QuoteStyle, WriterBuilder};

use super::course::Course;
use super::grader::Graded;
use super::mark::Verdict;
use crate::diagnostic::printable;
use crate::message::Language;

/// How the two kinds of table start, by which an earlier one among the class's files is known.
pub(super) const HEADINGS: [&str; 2] = [r#""file","verdict","score""#, r#""student","right","#];

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn without_formula(text: &str) -> String {
    let text = printable(text);
    let is_formula =
        text.starts_with(['\t', '\n']) || text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{text}") } else { text }
}

/// Writes a row for each student, from their names and their results in the course's order.
///
/// For one exercise, the row has the verdict and the message. For several, it has how many are right, and a score
/// for each that was answered.
///
/// # Errors
///
/// If `out` fails.
pub fn csv<'a>(
    course: &Course,
    students: impl IntoIterator<Item = (&'a str, &'a [Graded])>,
    language: Language,
    out: &mut dyn Write,
) -> io::Result<()> {
    // Without a byte order mark, Excel garbles every name that is not ASCII.
    out.write_all("\u{feff}".as_bytes())?;
    // Text is always quoted, for spreadsheets that also split at semicolons.
    let mut table = WriterBuilder::new().quote_style(QuoteStyle::NonNumeric).from_writer(out);
    if let [_] = course.exercises[..] {
        table.write_record(["file", "verdict", "score", "message", "student"])?;
    } else {
        let titles = course.exercises.iter().map(|exercise| without_formula(&exercise.text.title));
        table.write_record(["student", "right"].map(String::from).into_iter().chain(titles))?;
    }
    for (student, results) in students {
        let row: Vec<_> = match results {
            [] => continue,
            [Graded { file, mark, .. }] => {
                let message = without_formula(&mark.sentence().in_language(language));
                vec![
                    without_formula(file),
                    mark.verdict.key().into(),
                    mark.score.to_string(),
                    message,
                    without_formula(student),
                ]
            }
            _ => {
                let right = results.iter().filter(|graded| graded.mark.verdict == Verdict::Same).count();
                let score =
                    |graded: &Graded| if graded.is_answered { graded.mark.shown_score() } else { String::new() };
                let who = [without_formula(student), right.to_string()];
                who.into_iter().chain(results.iter().map(score)).collect()
            }
        };
        table.write_record(row)?;
    }
    table.flush()
}
