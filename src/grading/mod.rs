//! Exercises, and the marks of those who answer them. `turtle grade`, `turtle test` and the playground all mark here.
//!
//! A [`Course`] is read from Markdown, or is one plain solution. A [`Grader`] runs its solutions once, and then gives
//! each answer a [`Mark`]. A [`Class`] divides a folder or a zip into one [`Submission`] for each student.
//!
//! ~~~
//! use turtle_logo::grading::{Course, Grader, GradingOptions, Verdict};
//!
//! let course = Course::parse("square.md", "# A square\n```logo solution\nrepeat 4 [fd 100 rt 90]\n```")?;
//! let grader = Grader::new(course, GradingOptions::default())?;
//! let mark = grader.check(0, "repeat 4 [fd 100\nrt 80]")?;
//! assert_eq!(mark.verdict, Verdict::Different);
//! assert_eq!(mark.message.to_string(), "your first side is right; then line 2 turns 80, not 90");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ~~~

mod class;
mod course;
mod expected;
mod feedback;
mod grader;
mod hand_in;
mod handout;
mod judge;
mod mark;
mod markdown;
mod printed;
mod prose;
mod rule_checks;
mod rules;
mod running;
mod scoring;
mod table;

pub use class::{Class, REPORT_POLICY, Submission, make_distinct};
pub use course::{Course, Exercise, ExerciseText};
pub use grader::{Graded, Grader};
pub use hand_in::{Answer, HandIn};
pub use mark::{Mark, Replay, Verdict};
pub use prose::{Prose, prose};
pub use running::{GradingOptions, Loader};
pub use table::csv;
