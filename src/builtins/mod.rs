//! The one table of built-ins. Adding one is a single record in the file of its topic.

mod arithmetic;
mod arrays;
mod boards;
mod clock;
mod common_cases;
mod control;
mod debugging;
mod files;
mod folders;
mod foreign;
pub mod integers;
mod iteration;
mod lists;
pub mod merge;
mod motion;
mod names;
mod pen;
mod placing;
mod printf;
mod printout;
mod puzzle_options;
mod puzzles;
mod reading;
mod reference;
mod saving;
pub mod schools;
mod stamps;
mod surface;
mod text;
mod translation;
mod variables;
mod words;
mod workspace;

pub use arithmetic::{INT_QUOTIENT, ROUND_QUOTIENT, next_count};
pub use arrays::COPIED_ARRAY;
pub use control::{BOTH, EITHER, condition};
pub use files::close_all;
pub use iteration::{COMBINATIONS, ITERABLE, LIKE_DATA, NUMBERED_VARIABLES, REVERSED_DATA, SPLICED};
pub use motion::position;
pub use pen::{BEGIN_SHAPE, END_SHAPE};
pub use printout::named_source;
pub use reference::Builtin;
pub use saving::workspace_source;
pub use surface::print_floor;

use crate::runtime::{Fallible, Primitive};
use crate::value::Value;

/// What a command outputs.
const DONE: Fallible = Ok(Value::Nothing);

/// In the order of the reference, which puts the most used first.
#[rustfmt::skip]
static TOPICS: &[Topic] = &[
    Topic { key: "moving", title: "Moving", primitives: motion::MOTION },
    Topic { key: "drawing", title: "The pen", primitives: pen::PEN },
    Topic { key: "stamps", title: "Stamps and blocks", primitives: stamps::STAMPS },
    Topic { key: "surfaces", title: "The floor and the canvas", primitives: surface::SURFACE },
    Topic { key: "reading", title: "Reading the drawing", primitives: reading::READING },
    Topic { key: "control", title: "Control", primitives: control::CONTROL },
    Topic { key: "printing", title: "Printing and reading", primitives: text::TEXT },
    Topic { key: "variables", title: "Variables and property lists", primitives: variables::VARIABLES },
    Topic { key: "arithmetic", title: "Arithmetic", primitives: arithmetic::ARITHMETIC },
    Topic { key: "lists", title: "Lists", primitives: lists::LISTS },
    Topic { key: "words", title: "Words", primitives: words::WORDS },
    Topic { key: "arrays", title: "Arrays and changes in place", primitives: arrays::ARRAYS },
    Topic { key: "templates", title: "Templates", primitives: iteration::TEMPLATES },
    Topic { key: "puzzles", title: "Puzzles", primitives: puzzles::PUZZLES },
    Topic { key: "boards", title: "Boards", primitives: boards::BOARDS },
    Topic { key: "workspace", title: "The workspace", primitives: workspace::WORKSPACE },
    Topic { key: "listings", title: "Printing the workspace", primitives: printout::PRINTOUT },
    Topic { key: "debugging", title: "Debugging", primitives: debugging::DEBUGGING },
    Topic { key: "files", title: "Files", primitives: files::FILES },
    Topic { key: "folders", title: "Folders", primitives: folders::FOLDERS },
    Topic { key: "system", title: "The clock and the system", primitives: clock::CLOCK },
    Topic { key: "", title: "Accepted without effect", primitives: foreign::WITHOUT_EFFECT },
    Topic { key: "", title: "Left out", primitives: foreign::LEFT_OUT },
];

struct Topic {
    /// What `help` takes for it.
    key: &'static str,
    title: &'static str,
    primitives: &'static [Primitive],
}

pub fn all() -> impl Iterator<Item = &'static Primitive> {
    TOPICS.iter().flat_map(|topic| topic.primitives)
}
