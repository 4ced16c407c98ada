//! Writes frames, each holding only the pixels that changed.

use std::io::{self, Write};

use gif::{DisposalMethod, EncodingError, Frame, Repeat};

use super::palette::Palette;
use crate::drawing::Color;
use crate::render::raster::Raster;
use crate::render::view::View;

pub(super) struct Encoder<W: Write> {
    gif: gif::Encoder<W>,
    width: usize,
    /// What the viewer has been sent. Empty before the first frame.
    shown: Vec<Color>,
    /// The latest frame, held back until its delay is known.
    pending: Option<Frame<'static>>,
    bytes: usize,
}

impl<W: Write> Encoder<W> {
    pub fn new(out: W, view: &View) -> io::Result<Self> {
        let (width, height) = (view.width as u16, view.height as u16);
        let mut gif = gif::Encoder::new(out, width, height, &[]).map_err(io_error)?;
        gif.set_repeat(Repeat::Infinite).map_err(io_error)?;
        Ok(Self { gif, width: width.into(), shown: Vec::new(), pending: None, bytes: 0 })
    }

    /// About how large the file is so far.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Starts a frame, unless it looks like the last one.
    pub fn show(&mut self, raster: &Raster) -> io::Result<()> {
        let colors = raster.pixels.iter().map(|pixel| pixel.color);
        let mut changes = Vec::new();
        if self.shown.is_empty() {
            self.shown.extend(colors);
            changes.extend(0..self.shown.len() as u32);
        } else {
            for (index, (shown, color)) in (0..).zip(self.shown.iter_mut().zip(colors)) {
                if std::mem::replace(shown, color) != color {
                    changes.push(index);
                }
            }
        }
        let Some(mut frame) = self.frame_of(&changes) else {
            return Ok(());
        };
        frame.make_lzw_pre_encoded();
        self.bytes += frame.buffer.len() + frame.palette.as_ref().map_or(0, Vec::len);
        self.write_pending()?;
        self.pending = Some(frame);
        Ok(())
    }

    /// Shows the current frame for this many more hundredths of a second.
    pub fn wait(&mut self, delay: u32) {
        if let Some(frame) = &mut self.pending {
            frame.delay = (u32::from(frame.delay) + delay).min(u16::MAX.into()) as u16;
        }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.write_pending()?;
        self.gif.into_inner().map(drop).map_err(io_error)
    }

    /// The smallest rectangle that holds the changed pixels, transparent between them.
    fn frame_of(&self, changes: &[u32]) -> Option<Frame<'static>> {
        let place = |&index: &u32| (index as usize % self.width, index as usize / self.width);
        let (top, bottom) = (place(changes.first()?).1, place(changes.last()?).1);
        let columns = changes.iter().map(|index| place(index).0);
        let (left, right) = (columns.clone().min()?, columns.max()?);
        let (width, height) = (right - left + 1, bottom - top + 1);

        let colors = changes.iter().map(|&index| self.shown[index as usize]);
        let palette = Palette::of(colors.clone());
        let transparent = palette.colors.len() as u8;
        let mut buffer = vec![transparent; width * height];
        for ((column, row), color) in changes.iter().map(place).zip(colors) {
            buffer[(row - top) * width + column - left] = palette.index(color);
        }
        let entries = palette.colors.into_iter().chain([Color::WHITE]);
        Some(Frame {
            left: left as u16,
            top: top as u16,
            width: width as u16,
            height: height as u16,
            dispose: DisposalMethod::Keep,
            transparent: self.pending.is_some().then_some(transparent),
            palette: Some(entries.flat_map(Color::channels).collect()),
            buffer: buffer.into(),
            ..Frame::default()
        })
    }

    fn write_pending(&mut self) -> io::Result<()> {
        let Some(frame) = self.pending.take() else {
            return Ok(());
        };
        (self.gif.write_lzw_pre_encoded_frame(&frame)).map_err(io_error)
    }
}

fn io_error(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
