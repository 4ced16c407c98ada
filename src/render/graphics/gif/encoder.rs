//! Writes frames, each holding only the pixels that changed.

use std::io::{self, Write};

use gif::{DisposalMethod, EncodingError, Frame, Repeat};
use weezl::{BitOrder, LzwStatus};

use super::palette::Palette;
use crate::drawing::Color;
use crate::interrupt::{ITEM, Interrupt, Interruptible};
use crate::render::graphics::raster::Raster;
use crate::render::graphics::view::View;

pub(super) struct Encoder<'a, W: Write> {
    gif: gif::Encoder<W>,
    width: usize,
    /// What the viewer has been sent. Empty before the first frame.
    shown: Vec<Color>,
    /// The latest frame, held back until its delay is known.
    pending: Option<Frame<'static>>,
    bytes: usize,
    interrupt: &'a Interrupt<'a>,
}

impl<'a, W: Write> Encoder<'a, W> {
    pub fn new(out: W, view: &View, interrupt: &'a Interrupt<'a>) -> io::Result<Self> {
        let (width, height) = (view.width as u16, view.height as u16);
        let mut gif = gif::Encoder::new(out, width, height, &[]).map_err(io_error)?;
        gif.set_repeat(Repeat::Infinite).map_err(io_error)?;
        Ok(Self { gif, width: width.into(), shown: Vec::new(), pending: None, bytes: 0, interrupt })
    }

    /// About how large the file is so far.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Starts a frame, unless it looks like the last one.
    pub fn show(&mut self, raster: &Raster) -> io::Result<()> {
        let (mut changes, is_first) = (Vec::new(), self.shown.is_empty());
        for (start, colors) in (0..).step_by(self.width).zip(raster.pixels.rows(self.width)) {
            self.interrupt.work(self.width)?;
            if is_first {
                self.shown.extend(colors);
                changes.extend(start as u32..self.shown.len() as u32);
                continue;
            }
            for (index, (shown, color)) in (start as u32..).zip(self.shown[start..].iter_mut().zip(colors)) {
                if std::mem::replace(shown, color) != color {
                    changes.push(index);
                }
            }
        }
        let Some(mut frame) = self.frame_of(&changes)? else {
            return Ok(());
        };
        frame.buffer = self.compress(&frame.buffer)?.into();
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
    fn frame_of(&self, changes: &[u32]) -> Interruptible<Option<Frame<'static>>> {
        let place = |&index: &u32| (index as usize % self.width, index as usize / self.width);
        let (Some((_, top)), Some((_, bottom))) = (changes.first().map(place), changes.last().map(place)) else {
            return Ok(None);
        };
        let (mut left, mut right) = (self.width, 0);
        self.interrupt.in_chunks(changes, |changes| {
            for (column, _) in changes.iter().map(place) {
                (left, right) = (left.min(column), right.max(column));
            }
        })?;
        let (width, height) = (right - left + 1, bottom - top + 1);

        let colors = changes.iter().map(|&index| self.shown[index as usize]);
        let palette = Palette::of(colors.clone(), self.interrupt)?;
        let transparent = palette.colors.len() as u8;
        let mut buffer = vec![transparent; width * height];
        for ((column, row), color) in changes.iter().map(place).zip(colors) {
            self.interrupt.work(2)?;
            buffer[(row - top) * width + column - left] = palette.index(color);
        }
        let entries = palette.colors.into_iter().chain([Color::WHITE]);
        Ok(Some(Frame {
            left: left as u16,
            top: top as u16,
            width: width as u16,
            height: height as u16,
            dispose: DisposalMethod::Keep,
            transparent: self.pending.is_some().then_some(transparent),
            palette: Some(entries.flat_map(Color::channels).collect()),
            buffer: buffer.into(),
            ..Frame::default()
        }))
    }

    /// What `Frame::make_lzw_pre_encoded` makes, but in pieces, so that it can be stopped.
    fn compress(&self, mut indices: &[u8]) -> io::Result<Vec<u8>> {
        // The format's smallest code size is 2.
        let code_size = indices.iter().copied().fold(3, u8::max).ilog2() as u8 + 1;
        let mut compressed = vec![code_size];
        let mut lzw = weezl::encode::Encoder::new(BitOrder::Lsb, code_size);
        let mut buffer = [0; 4096];
        loop {
            if indices.is_empty() {
                lzw.finish();
            }
            let step = lzw.encode_bytes(&indices[..indices.len().min(1 << 16)], &mut buffer);
            compressed.extend_from_slice(&buffer[..step.consumed_out]);
            indices = &indices[step.consumed_in..];
            self.interrupt.work(ITEM + 2 * step.consumed_in)?;
            if let LzwStatus::Done = step.status.map_err(io::Error::other)? {
                return Ok(compressed);
            }
        }
    }

    fn write_pending(&mut self) -> io::Result<()> {
        let Some(frame) = self.pending.take() else {
            return Ok(());
        };
        self.gif.write_lzw_pre_encoded_frame(&frame).map_err(io_error)
    }
}

fn io_error(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
