//! Turns a [`Drawing`] into text or a picture.
//!
//! ```
//! use turtle_logo::render::{self, Format};
//! use turtle_logo::{Board, Drawing};
//!
//! let queens = Board::queens(4, vec![(0, 1), (1, 3), (2, 0), (3, 2)], Vec::new());
//! let mut svg = Vec::new();
//! let warnings = render::picture(&Drawing::from(queens), Format::Svg, None, &mut svg)?;
//! assert!(warnings.is_empty() && svg.ends_with(b"</svg>\n"));
//! # Ok::<(), std::io::Error>(())
//! ```

// Marks become shapes in `scene`, a `view` places those in the picture, and `svg` or `raster`
// paints them. PNG, GIF and the Braille preview all read the raster.

mod file_type;
mod font;
#[cfg(feature = "raster")]
mod gif;
mod lettering;
pub mod live;
mod memory;
mod parity;
#[cfg(feature = "raster")]
mod pdf;
#[cfg(feature = "raster")]
mod png;
pub(crate) mod probe;
mod raster;
mod scene;
mod shape;
mod svg;
#[cfg(test)]
mod tests;
mod text;
mod view;

use std::io::{self, Write};

pub use file_type::{FileType, Format};
pub(crate) use font::{displayed, label_size};
pub use lettering::{Font, Fonts};
pub(crate) use memory::working_memory;
pub use text::{Style, board_table, preview, preview_until, text, text_until};

use crate::drawing::Drawing;
use crate::interrupt::Interrupt;
use crate::message::DrawingMessage;

/// The columns and rows that a canvas may take in a text file.
const TEXT_PAGE: (usize, usize) = (100, 50);
/// How to make a picture.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Its exact width and height in pixels. Without them it fits the drawing.
    pub size: Option<(u32, u32)>,
    /// How many times as fast as usual a GIF plays, from 0.01 to 100.
    pub speed: f64,
    /// For the characters of labels that the built-in font lacks.
    pub fonts: Option<Fonts>,
}

impl Default for Options {
    fn default() -> Self {
        Self { size: None, speed: 1.0, fonts: None }
    }
}

/// Writes a picture of the drawing, and returns warnings for the user.
///
/// The picture is exactly `size` pixels wide and high if that is given, and otherwise fits the
/// drawing. The same drawing always gives the same bytes.
///
/// # Errors
/// Those of `out` and of [`Format::check_size`], and `Unsupported` for PNG and GIF without the
/// feature `raster`.
pub fn picture(
    drawing: &Drawing,
    format: Format,
    size: Option<(u32, u32)>,
    out: &mut impl Write,
) -> io::Result<Vec<String>> {
    picture_until(drawing, format, size, out, &Interrupt::never())
}

/// Like [`picture`], but asks the `interrupt` at the start and as it goes.
///
/// # Errors
/// Also `Interrupted`, as soon as the `interrupt` stops it. `out` may then hold part of a picture.
pub fn picture_until(
    drawing: &Drawing,
    format: Format,
    size: Option<(u32, u32)>,
    out: &mut impl Write,
    interrupt: &Interrupt,
) -> io::Result<Vec<String>> {
    picture_with(drawing, format, &Options { size, ..Options::default() }, out, interrupt)
}

/// Like [`picture_until`], with more to choose than the size.
///
/// # Errors
/// As for [`picture_until`].
pub fn picture_with(
    drawing: &Drawing,
    format: impl Into<FileType>,
    options: &Options,
    out: &mut impl Write,
    interrupt: &Interrupt,
) -> io::Result<Vec<String>> {
    let warnings = write_picture(drawing, format.into(), options, out, interrupt)?;
    Ok(warnings.iter().map(ToString::to_string).collect())
}

/// [`picture_with`], with its warnings not yet worded.
pub(crate) fn write_picture(
    drawing: &Drawing,
    format: FileType,
    options: &Options,
    out: &mut impl Write,
    interrupt: &Interrupt,
) -> io::Result<Vec<DrawingMessage>> {
    let size = options.size;
    if let Some(size) = size {
        format.check_size(size)?;
    }
    interrupt.ask()?;
    let mut warnings = match format {
        FileType::Text => text::write(drawing, Style::Plain, TEXT_PAGE, out, interrupt).map(|()| Vec::new())?,
        FileType::Svg => svg::write(drawing, size, out, interrupt)?,
        #[cfg(feature = "raster")]
        FileType::Png => png::write(drawing, options, out, interrupt)?,
        #[cfg(feature = "raster")]
        FileType::Gif => gif::write(drawing, options, out, interrupt)?,
        #[cfg(feature = "raster")]
        FileType::Pdf => pdf::write(drawing, options, out, interrupt)?,
        #[cfg(not(feature = "raster"))]
        FileType::Png | FileType::Gif | FileType::Pdf => {
            let problem = DrawingMessage::RasterFeatureMissing;
            return Err(io::Error::new(io::ErrorKind::Unsupported, crate::message::Message::from(problem)));
        }
    };
    let shows_earlier_scenes = format == FileType::Gif && drawing.is_paced();
    if drawing.is_blank() && !shows_earlier_scenes {
        warnings.push(DrawingMessage::EmptyPicture);
    } else if drawing.is_invisible() && !shows_earlier_scenes {
        warnings.push(DrawingMessage::InvisiblePicture);
    }
    Ok(warnings)
}
