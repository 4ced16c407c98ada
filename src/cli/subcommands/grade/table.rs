//! The report that is printed: a line for each student and exercise.

use turtle_logo::grading::{Course, Graded, Verdict};
use turtle_logo::printable;
use unicode_width::UnicodeWidthStr;

use super::graded::{Student, sentence, word};
use crate::report::columns::left_aligned;
use crate::words::words;

/// The width of a column of names. A longer name shifts the message in its own row only.
const WIDEST_NAME: usize = 40;

pub fn summary<'a>(all: impl Iterator<Item = &'a Graded> + Clone) -> String {
    let [same, different, error, limit] =
        Verdict::ALL.map(|verdict| all.clone().filter(|graded| graded.mark.verdict == verdict).count());
    words!("grade-summary", total = all.count(), same, different, error, limit)
}

pub fn text(course: &Course, students: &[Student<'_>]) -> String {
    let one_line = |text: &str| printable(text).replace('\n', "␊");
    let mut rows = Vec::new();
    for Student { submission, results, .. } in students {
        for (graded, exercise) in results.iter().zip(&course.exercises) {
            let names = match results.len() {
                1 => vec![one_line(&graded.file)],
                _ => vec![one_line(&submission.student), one_line(&exercise.text.title)],
            };
            rows.push((graded, names));
        }
    }
    let widest = |column: usize| rows.iter().filter_map(|row| Some(row.1.get(column)?.width().min(WIDEST_NAME))).max();
    let widths: Vec<_> = (0..2).filter_map(widest).collect();
    let line = |(graded, names): &(&Graded, Vec<String>)| {
        let names: Vec<_> = names.iter().zip(&widths).map(|(name, &width)| left_aligned(name, width)).collect();
        let (verdict, score) = (left_aligned(&word(graded.mark.verdict), 9), graded.mark.shown_score());
        format!("{verdict}  {score}  {}  {}\n", names.join("  "), one_line(&sentence(graded)))
    };
    rows.iter().map(line).collect::<String>() + &summary(rows.iter().map(|row| row.0)) + "\n"
}
