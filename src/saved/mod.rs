//! Saved workspaces: writing them, and reading them back.
//!
//! A workspace is Logo source under a heading that names its dialect. Procedures stand as they were
//! typed. Everything else is a *direct line*: one call of a built-in on written-out values, such as
//! `Make "side 5`. A direct line always means the built-in, whatever names the workspace has taken,
//! and it is read without the parser, so its values may have any size and depth.
//!
//! The first line gives the format. Format 1 has only `Make`, `Pprop` and `copydef` lines, with literal values. Format 2 adds values
//! that are built, such as `(word "a (char 13))`, shared values, and the drawing. Format 3 adds the
//! lines in `format3.rs`. All three are read, and the newest is written.

mod board;
mod drawing;
mod format3;
mod line;
mod procedure;
mod read;
mod sharing;
mod value;
mod write;

pub use line::execute;
pub use procedure::{procedure_source, title};
pub use read::{is_as_saved, read};
pub use write::{Extent, write};

/// What follows the heading on the first line, before the format's number.
const FORMAT_MARK: &str = " Format ";
const DRAWING_HEADING: &str = "; The drawing and the turtle.";
const NEWEST_FORMAT: u32 = 3;
