//! Drawings as text: the floor, a board's table and the Braille preview.

mod board;
mod floor;
mod terminal;

pub use board::board_table;
pub use terminal::Style;
