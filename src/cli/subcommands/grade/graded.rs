//! One student's result, which is a row in every report.

use serde::Serialize;

use crate::words::words;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Same,
    Different,
    Error,
    Limit,
}

impl Verdict {
    pub const ALL: [Self; 4] = [Self::Same, Self::Different, Self::Error, Self::Limit];

    /// The verdict's name in JSON and CSV, which is never translated.
    pub fn key(self) -> &'static str {
        ["same", "different", "error", "limit"][self as usize]
    }

    pub fn word(self) -> String {
        match self {
            Self::Same => words!("grade-same"),
            Self::Different => words!("grade-different"),
            Self::Error => words!("grade-error"),
            Self::Limit => words!("grade-limit"),
        }
    }
}

#[derive(Serialize)]
pub struct Graded {
    /// The program that was run, or else the student's folder.
    pub file: String,
    pub verdict: Verdict,
    pub score: f64,
    /// One line on what differs, or on the error.
    pub message: String,
    /// The error's line in the submission.
    pub line: Option<usize>,
    /// The student's folder or file, without what all of them start with.
    pub student: String,
    #[serde(skip)]
    pub details: Details,
}

impl Graded {
    /// The row of something that could not be run.
    pub fn unusable(file: &str, message: String) -> Self {
        let (line, student, details) = Default::default();
        Self { file: file.into(), verdict: Verdict::Error, score: 0.0, message, line, student, details }
    }

    /// The score rounded down to two decimals, so that only a perfect one shows as 1.00.
    pub fn shown_score(&self) -> String {
        format!("{:.2}", (self.score * 100.0 + 1e-6).floor() / 100.0)
    }
}

/// The parts of a result that only the HTML report shows. Pictures are `data:` URLs.
#[derive(Default)]
pub struct Details {
    /// The names of all the student's files.
    pub files: Vec<String>,
    pub source: String,
    pub picture: Option<String>,
    pub difference: Option<String>,
    pub error: Option<String>,
    pub text_difference: Option<String>,
}
