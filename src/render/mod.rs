//! Turns a [`Drawing`](crate::Drawing) into text or a picture.

mod text;

pub use text::{Style, board_table};
