//! Drawings as text for a terminal or a file: the floor, a board's table, or else Braille dots.

mod board;
mod floor;

use std::io::{self, Write};

pub use board::board_table;
use floor::FloorLayout;

use super::graphics::braille;
use super::subject::Subject;
use super::terminal::Style;
use crate::drawing::Drawing;
use crate::interrupt::Interrupt;

/// Writes a drawing as text: every cell of a floor, a lone board as its table, and any other
/// canvas in Braille dots that fit the `window`'s columns and rows.
///
/// A framed floor is never wider than the window. Its cells narrow to one column, and if that is
/// not enough, it is written in strips if it holds text, and otherwise in Braille dots.
///
/// # Errors
/// Those of `out`, `Interrupted` as soon as the `interrupt` stops it, and `Unsupported` for Braille dots without the
/// feature `raster`.
pub fn text(
    drawing: &Drawing,
    style: Style,
    window: (usize, usize),
    out: &mut impl Write,
    interrupt: &Interrupt,
) -> io::Result<()> {
    interrupt.ask()?;
    let Some(floor) = drawing.floor() else {
        return match Subject::of(drawing, interrupt)? {
            Subject::Board(board) => board::write(board, board.origin.unwrap_or(0), style, out, interrupt),
            canvas => braille(drawing, canvas, style, window, out, interrupt),
        };
    };
    let layout = FloorLayout::of(floor, interrupt)?;
    if style == Style::Plain {
        return layout.write_plain(interrupt, |text| out.write_all(text.as_bytes()));
    }
    let layout = layout.with_room_for(drawing);
    if layout.has_text || layout.framed_size(style, window.0).0 <= window.0 {
        layout.write_framed(drawing, style, window.0, out, interrupt)
    } else {
        // A printed floor may scroll, so only its width is limited.
        braille(drawing, Subject::Floor(floor), style, (window.0, usize::MAX), out, interrupt)
    }
}

/// Like [`text`], but always fits the `window`: too large a floor or board becomes Braille dots.
///
/// # Errors
/// As for [`text`].
pub fn preview(
    drawing: &Drawing,
    style: Style,
    window: (usize, usize),
    out: &mut impl Write,
    interrupt: &Interrupt,
) -> io::Result<()> {
    interrupt.ask()?;
    let fits = |(columns, rows)| columns <= window.0 && rows < window.1;
    match Subject::of(drawing, interrupt)? {
        Subject::Board(board) if fits(board::table_size(board, style, interrupt)) => {
            board::write(board, board.origin.unwrap_or(0), style, out, interrupt)
        }
        Subject::Floor(floor)
            if fits(FloorLayout::of(floor, interrupt)?.with_room_for(drawing).framed_size(style, window.0)) =>
        {
            text(drawing, style, window, out, interrupt)
        }
        subject => braille(drawing, subject, style, window, out, interrupt),
    }
}
