//! The file in which a pupil hands in all their answers to a course.
//!
//! Version 1 is `{"turtle-answers": 1, "name", "course", "answers": [{"exercise", "code"}]}`. It holds no marks, since
//! those come from running the code again.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::message::{GradeMessage, Message};

const VERSION: u32 = 1;
const KEY: &str = "\"turtle-answers\"";

/// A pupil's name and answers. It displays as its file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HandIn {
    /// The pupil's name.
    pub name: String,
    /// The course's name, for telling a teacher who has opened another.
    pub course: String,
    /// One for each exercise that was tried.
    pub answers: Vec<Answer>,
}

/// The answer to one exercise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    /// The exercise's [id](super::ExerciseText::id).
    pub exercise: String,
    /// The script.
    pub code: String,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    #[serde(rename = "turtle-answers")]
    version: u32,
    #[serde(flatten)]
    rest: T,
}

impl HandIn {
    /// Whether a text is such a file, even one that was renamed or cut short.
    pub fn is_meant(text: &str) -> bool {
        text.trim_start().strip_prefix('{').is_some_and(|rest| {
            rest.trim_start().starts_with(KEY)
                || rest.trim_start().starts_with('"') && rest.contains(&format!("{KEY}:"))
        })
    }

    /// Reads the file.
    ///
    /// # Errors
    ///
    /// If it is damaged, or from a newer turtle.
    pub fn parse(text: &str) -> Result<Self, Message> {
        #[derive(Deserialize)]
        struct Anything {}
        if serde_json::from_str(text).is_ok_and(|file: Versioned<Anything>| file.version > VERSION) {
            return Err(GradeMessage::HandInTooNew.into());
        }
        serde_json::from_str(text)
            .map(|file: Versioned<Self>| file.rest)
            .map_err(|_| GradeMessage::HandInDamaged.into())
    }
}

impl fmt::Display for HandIn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = serde_json::to_string_pretty(&Versioned { version: VERSION, rest: self });
        writeln!(f, "{}", file.map_err(|_| fmt::Error)?)
    }
}
