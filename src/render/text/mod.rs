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
use crate::interrupt::Interrupt;
use floor::Layout;

/// Writes a drawing as text: every cell of a floor, a lone board as its table, and any other
/// canvas in Braille dots that fit the `window`'s columns and rows.
///
/// A framed floor is never wider than the window. Its cells narrow to one column, and if that is
/// not enough, it is written in strips if it holds text, and otherwise in Braille dots.
///
/// # Errors
/// Those of `out`.
pub fn text(drawing: &Drawing, style: Style, window: (usize, usize), out: &mut impl Write) -> io::Result<()> {
    text_until(drawing, style, window, out, &Interrupt::never())
}

/// Like [`text`], but asks the `interrupt` at the start and as it goes.
///
/// # Errors
/// Those of `out`, and `Interrupted` as soon as the `interrupt` stops it.
pub fn text_until(
    drawing: &Drawing,
    style: Style,
    window: (usize, usize),
    out: &mut impl Write,
    interrupt: &Interrupt,
) -> io::Result<()> {
    interrupt.ask()?;
    write(drawing, style, window, out, interrupt)
}

/// Like [`text`], but always fits the `window`: too large a floor or board becomes Braille dots.
///
/// # Errors
/// Those of `out`.
pub fn preview(drawing: &Drawing, style: Style, window: (usize, usize), out: &mut impl Write) -> io::Result<()> {
    preview_until(drawing, style, window, out, &Interrupt::never())
}

/// Like [`preview`], but asks the `interrupt` at the start and as it goes.
///
/// # Errors
/// Those of `out`, and `Interrupted` as soon as the `interrupt` stops it.
pub fn preview_until(
    drawing: &Drawing,
    style: Style,
    window: (usize, usize),
    out: &mut impl Write,
    interrupt: &Interrupt,
) -> io::Result<()> {
    interrupt.ask()?;
    let fits = |(columns, rows)| columns <= window.0 && rows < window.1;
    let scene = Scene::of(drawing, interrupt)?;
    match scene.subject {
        Subject::Board(board) if fits(board::table_size(board, style)) => {
            board::write(board, board.origin.unwrap_or(0), style, out, interrupt)
        }
        Subject::Floor(floor)
            if fits(Layout::of(floor, interrupt)?.with_room_for(drawing).framed_size(style, window.0)) =>
        {
            write(drawing, style, window, out, interrupt)
        }
        _ => braille::write(&scene, style, window, out),
    }
}

pub(super) fn write(
    drawing: &Drawing,
    style: Style,
    window: (usize, usize),
    out: &mut impl Write,
    interrupt: &Interrupt,
) -> io::Result<()> {
    if let Some(floor) = drawing.floor() {
        let layout = Layout::of(floor, interrupt)?;
        let layout = if style == Style::Plain { layout } else { layout.with_room_for(drawing) };
        return if style == Style::Plain {
            layout.write_plain(interrupt, |text| out.write_all(text.as_bytes()))
        } else if layout.has_text || layout.framed_size(style, window.0).0 <= window.0 {
            layout.write_framed(drawing, style, window.0, out, interrupt)
        } else {
            // A printed floor may scroll, so only the width is bound.
            braille::write(&Scene::whole(drawing, interrupt), style, (window.0, usize::MAX), out)
        };
    }
    let scene = Scene::of(drawing, interrupt)?;
    match scene.subject {
        Subject::Board(board) => board::write(board, board.origin.unwrap_or(0), style, out, interrupt),
        _ => braille::write(&scene, style, window, out),
    }
}
