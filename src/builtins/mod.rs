//! The one table of built-ins. Adding one is a single record in the file of its topic.

mod arithmetic;
mod arrays;
mod control;
mod files;
mod foreign;
mod iteration;
mod lists;
mod motion;
mod pen;
mod printf;
mod printout;
mod puzzle_options;
mod puzzles;
mod reference;
mod surface;
mod text;
mod variables;
mod words;
mod workspace;

pub use arrays::COPIED_ARRAY;
pub use iteration::{COMBINATIONS, ITERABLE, LIKE_DATA, REVERSED_DATA, SPLICED};
pub use motion::position;
pub use pen::{BEGIN_SHAPE, END_SHAPE};
pub use printout::workspace_source;
pub use reference::Builtin;
pub use surface::print_floor;

use crate::runtime::{Outcome, Primitive};
use crate::value::Value;

/// What a command outputs.
const DONE: Outcome = Ok(Value::Nothing);

/// In the order of the reference, which puts the most used first.
static TOPICS: &[(&str, &[Primitive])] = &[
    ("Moving", motion::MOTION),
    ("The pen", pen::PEN),
    ("The floor and the canvas", surface::SURFACE),
    ("Control", control::CONTROL),
    ("Printing and reading", text::TEXT),
    ("Variables and property lists", variables::VARIABLES),
    ("Arithmetic", arithmetic::ARITHMETIC),
    ("Lists", lists::LISTS),
    ("Words", words::WORDS),
    ("Arrays and changes in place", arrays::ARRAYS),
    ("Templates", iteration::TEMPLATES),
    ("Puzzles", puzzles::PUZZLES),
    ("The workspace", workspace::WORKSPACE),
    ("Printing the workspace", printout::PRINTOUT),
    ("Files", files::FILES),
    ("Accepted without effect", foreign::WITHOUT_EFFECT),
    ("Left out", foreign::LEFT_OUT),
];

pub fn all() -> impl Iterator<Item = &'static Primitive> {
    TOPICS.iter().flat_map(|&(_, primitives)| primitives)
}
