//! Drawings as text: the floor, a board's table and the Braille preview.

mod board;
mod braille;
mod floor;
mod terminal;

use std::io::{self, Write};

pub use board::board_table;
pub use terminal::Style;

use super::scene::{Scene, Subject};
use crate::drawing::Drawing;

/// Writes a drawing as text: every cell of a floor, a lone board as its table, and any other
/// canvas in Braille dots that fit the `window`'s columns and rows.
///
/// # Errors
/// Those of `out`.
pub fn text(drawing: &Drawing, style: Style, window: (usize, usize), out: &mut impl Write) -> io::Result<()> {
    if let Some(floor) = drawing.floor() {
        return match style {
            Style::Plain => write!(out, "{floor}"),
            Style::Boxed | Style::Colored => floor::write_framed(drawing, floor, style, out),
        };
    }
    let scene = Scene::of(drawing);
    match scene.subject {
        Subject::Board(board) => board_table(board, 0, style, out),
        _ => braille::write(&scene, style, window, out),
    }
}

/// Like [`text`], but always fits the `window`: too large a floor or board becomes Braille dots.
///
/// # Errors
/// Those of `out`.
pub fn preview(drawing: &Drawing, style: Style, window: (usize, usize), out: &mut impl Write) -> io::Result<()> {
    let fits = |(columns, rows)| columns <= window.0 && rows < window.1;
    let scene = Scene::of(drawing);
    match scene.subject {
        Subject::Board(board) if fits(board::table_size(board, style)) => board_table(board, 0, style, out),
        Subject::Floor(floor) if fits(floor::framed_size(floor)) => text(drawing, style, window, out),
        _ => braille::write(&scene, style, window, out),
    }
}
