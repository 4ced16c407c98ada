//! The results of a class, as every report shows them.

use serde_json::{Value, json};
use turtle_logo::grading::{Course, Graded, Submission, Verdict};

use super::thumbnail::Thumbnails;
use crate::report::flag_hints;
use crate::words;

/// The characters of a source or an error that the report shows.
const LONGEST_SHOWN: usize = 20_000;

/// One student's results, in the course's order.
pub struct Student<'a> {
    pub submission: &'a Submission,
    /// Without their drawings and sources, which would fill the memory.
    pub results: Vec<Graded>,
    pub details: Vec<Details>,
}

/// The parts of a result that only the HTML report shows. Pictures are `data:` URLs.
#[derive(Default)]
pub struct Details {
    pub source: String,
    pub picture: Option<String>,
    pub difference: Option<String>,
    pub error: Option<String>,
}

impl Details {
    /// Takes the large parts out of a result. Without `thumbnails` they are dropped.
    pub fn take(graded: &mut Graded, thumbnails: Option<&Thumbnails>) -> Self {
        let (source, mark) = (std::mem::take(&mut graded.source), &mut graded.mark);
        let (drawing, difference, error) = (mark.drawing.take(), mark.difference.take(), mark.error.take());
        let Some(thumbnails) = thumbnails else { return Self::default() };
        let [picture, difference] = [drawing, difference].map(|drawing| thumbnails.of_submission(&drawing?));
        let error = error.map(|error| shortened(&flag_hints::error_text(&error)));
        Self { source: shortened(&source), picture, difference, error }
    }
}

pub fn shortened(text: &str) -> String {
    let kept = &text[..text.floor_char_boundary(LONGEST_SHOWN)];
    format!("{kept}{}", if kept.len() < text.len() { "\n…" } else { "" })
}

pub fn word(verdict: Verdict) -> String {
    verdict.word().in_language(words::language())
}

/// A result's message, with the line at fault if there is one.
pub fn sentence(graded: &Graded) -> String {
    flag_hints::undecodable(&graded.mark.sentence())
}

impl Student<'_> {
    /// A row for each result. Those of a Markdown file name their exercise.
    pub fn json(&self, course: &Course) -> impl Iterator<Item = Value> {
        self.results.iter().zip(&course.exercises).map(|(Graded { file, mark, .. }, exercise)| {
            let mut row = json!({
                "file": file,
                "verdict": mark.verdict,
                "score": mark.score,
                "message": flag_hints::undecodable(&mark.message),
                "line": mark.line,
                "student": self.submission.student,
            });
            if !course.is_script {
                row["exercise"] = exercise.text.title.as_str().into();
            }
            row
        })
    }
}
