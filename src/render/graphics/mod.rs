//! All rendering that needs pixels or fonts, and so the feature `raster`.
//!
//! A `scene` turns marks into shapes, a `view` places those in the picture, and `svg`, `pdf` or `raster` paints them.
//! PNG, GIF, the Braille preview and `sampling` all read the raster.

mod braille;
mod even_odd;
pub(crate) mod font;
mod gif;
pub mod live;
mod memory;
mod pdf;
mod picking;
mod png;
mod raster;
pub(crate) mod sampling;
mod scene;
mod svg;
#[cfg(test)]
mod tests;
mod typesetter;
mod view;

use std::io::{self, Write};

pub(super) use braille::write as braille;
pub(crate) use memory::working_memory;
pub(crate) use picking::pick;
pub(crate) use sampling::{bitmap, color_at};

use super::{Format, Options};
use crate::drawing::Drawing;
use crate::interrupt::Interrupt;
use crate::message::DrawingMessage;

/// Writes any format but text, and returns the warnings.
pub(super) fn write(
    drawing: &Drawing,
    format: Format,
    options: &Options,
    out: &mut dyn Write,
    interrupt: &Interrupt,
) -> io::Result<Vec<DrawingMessage>> {
    interrupt.ask()?;
    match format {
        Format::Png => png::write(drawing, options, out, interrupt),
        Format::Gif => gif::write(drawing, options, out, interrupt),
        Format::Pdf => pdf::write(drawing, options, out, interrupt),
        Format::Svg | Format::Text => svg::write(drawing, options.size, out, interrupt),
    }
}

/// The width of a label at the font size `height`. It fails only in a build without graphics.
pub(crate) fn label_width(text: &str, height: f64) -> io::Result<f64> {
    Ok(font::label_width(text, height))
}
