//! The pixels of a raster, in four bytes each.
//!
//! Where it is asked for, a pixel on a soft edge also remembers the solid colour under the ink and
//! how much of it shows. A flood can then recolour right up to a line, and leaves no pale seam.

use std::ops::Range;

use super::sparse::{BLOCK, Sparse};
use crate::drawing::Color;
use crate::interrupt::{Interrupt, Interruptible};

#[derive(Clone, Copy)]
pub(in crate::render) struct Pixel {
    pub color: Color,
    /// The last colour that covered it wholly, and how much of that shows, up to 255.
    pub under: Color,
    pub(super) through: u8,
}

impl Pixel {
    /// A flood passes a pixel through which more than this shows. That is over a half, since any way across a line of
    /// one pixel's width meets a pixel that is half covered.
    pub(super) const MOSTLY_CLEAR: u8 = 140;

    pub(super) fn solid(color: Color) -> Self {
        Self { color, under: color, through: 255 }
    }

    /// Its colour if edges were sharp.
    pub fn unblended(&self) -> Color {
        if self.through > Self::MOSTLY_CLEAR {
            return self.under;
        }
        let through = i32::from(self.through);
        let (color, under) = (self.color.channels(), self.under.channels());
        Color::from_channels(std::array::from_fn(|channel| {
            let ink = i32::from(color[channel]) * 255 - i32::from(under[channel]) * through;
            (ink / (255 - through)).clamp(0, 255) as u8
        }))
    }
}

/// A colour in the low three bytes, and above it how much of the pixel the current stroke covers. It is one number, of
/// which the processor can compare several at once.
#[derive(Clone, Copy)]
struct TopLayer(u32);

impl TopLayer {
    const COLOR: u32 = 0xFF_FFFF;

    #[inline(always)]
    fn new(Color { red, green, blue }: Color, stroked: u8) -> Self {
        Self(u32::from_le_bytes([red, green, blue, stroked]))
    }

    #[inline(always)]
    fn color(self) -> Color {
        let [red, green, blue, _] = self.0.to_le_bytes();
        Color { red, green, blue }
    }

    #[inline(always)]
    fn stroked(self) -> u8 {
        (self.0 >> 24) as u8
    }
}

/// The colour under a soft edge, and how much of it is hidden. The default stands for a solid pixel.
#[derive(Clone, Copy, Default, PartialEq)]
struct Underlay {
    color: [u8; 3],
    hidden: u8,
}

/// All pixels of a raster, in reading order.
pub(in crate::render) struct PixelBuffer {
    tops: Vec<TopLayer>,
    /// If this is `None`, every pixel reads as solid.
    underlay: Option<Sparse<Underlay>>,
    /// The pixels on the soft edges of the current stroke, until there are too many to list.
    stroke_edge: Vec<u32>,
}

impl PixelBuffer {
    pub fn new(count: usize, background: Color, interrupt: &Interrupt) -> Interruptible<Self> {
        let tops = interrupt.filled(TopLayer::new(background, 0), count)?;
        Ok(Self { tops, underlay: None, stroke_edge: Vec::new() })
    }

    /// Starts remembering what lies under soft edges.
    pub fn keep_underlay(&mut self) {
        self.underlay = Some(Sparse::new(self.tops.len()));
    }

    #[inline]
    pub fn get(&self, index: usize) -> Pixel {
        let color = self.tops[index].color();
        match self.underlay.as_ref().map(|underlay| underlay.get(index)) {
            None | Some(Underlay { hidden: 0, .. }) => Pixel::solid(color),
            Some(below) => Pixel { color, under: Color::from_channels(below.color), through: 255 - below.hidden },
        }
    }

    #[inline]
    pub(super) fn set(&mut self, index: usize, Pixel { color, under, through }: Pixel) {
        self.tops[index] = TopLayer::new(color, self.stroked(index));
        if let Some(underlay) = &mut self.underlay {
            let color = if through == 255 { [0; 3] } else { under.channels() };
            underlay.set(index, Underlay { color, hidden: 255 - through });
        }
    }

    #[inline]
    pub(super) fn has_soft_edges(&self) -> bool {
        self.underlay.is_some()
    }

    /// Whether the `N` pixels from `start` on are known to be solid and of this colour. A single one is always known.
    #[inline(always)]
    fn are_solid<const N: usize>(&self, start: usize, color: Color) -> bool {
        let wanted = TopLayer::new(color, 0).0;
        let differences = self.tops[start..][..N].iter().fold(0, |differences, top| differences | top.0 ^ wanted);
        differences & TopLayer::COLOR == 0
            && match &self.underlay {
                None => true,
                Some(underlay) if N == 1 => underlay.get(start).hidden == 0,
                Some(underlay) => underlay.is_untouched(start) && underlay.is_untouched(start + N - 1),
            }
    }

    /// How many of `most` pixels are solid and of this colour, before the first that is not. `start_of` gives the first
    /// of some pixels that are next, from how many have passed and how many they are.
    #[inline(always)]
    fn count_solid(&self, most: usize, color: Color, start_of: impl Fn(usize, usize) -> usize) -> usize {
        let mut count = 0;
        if most == 0 || !self.are_solid::<1>(start_of(0, 1), color) {
            return 0;
        }
        while count + BLOCK <= most && self.are_solid::<BLOCK>(start_of(count, BLOCK), color) {
            count += BLOCK;
        }
        while count + 4 <= most && self.are_solid::<4>(start_of(count, 4), color) {
            count += 4;
        }
        while count < most && self.are_solid::<1>(start_of(count, 1), color) {
            count += 1;
        }
        count
    }

    /// How many pixels at the start of a span are solid and of this colour.
    #[inline(always)]
    pub(super) fn leading(&self, span: Range<usize>, color: Color) -> usize {
        self.count_solid(span.len(), color, |passed, _| span.start + passed)
    }

    /// How many pixels at the end of a span are solid and of this colour.
    #[inline(always)]
    pub(super) fn trailing(&self, span: Range<usize>, color: Color) -> usize {
        self.count_solid(span.len(), color, |passed, next| span.end - passed - next)
    }

    /// Gives solid pixels another colour.
    #[inline]
    pub(super) fn recolor_solid(&mut self, span: Range<usize>, color: Color) {
        // Painting ends its stroke before a flood, so no pixel is marked as stroked.
        self.tops[span].fill(TopLayer::new(color, 0));
    }

    /// The colours of each row.
    pub fn rows(&self, width: usize) -> impl Iterator<Item = impl Iterator<Item = Color>> {
        self.tops.chunks(width).map(|row| row.iter().map(|top| top.color()))
    }

    pub(super) fn copy_from(&mut self, other: &Self, interrupt: &Interrupt) -> Interruptible {
        self.tops.clear();
        interrupt.in_chunks(&other.tops, |chunk| self.tops.extend_from_slice(chunk))?;
        self.underlay.clone_from(&other.underlay);
        self.stroke_edge.clone_from(&other.stroke_edge);
        Ok(())
    }

    #[inline]
    pub(super) fn stroked(&self, index: usize) -> u8 {
        self.tops[index].stroked()
    }

    /// Notes how much of a pixel the current stroke covers.
    #[inline]
    pub(super) fn set_stroked(&mut self, index: usize, share: u8) {
        let before = self.tops[index];
        self.tops[index] = TopLayer::new(before.color(), share);
        if before.stroked() == 0 && !self.is_edge_list_full() {
            self.stroke_edge.push(index as u32);
        }
    }

    pub(super) fn end_stroke(&mut self, interrupt: &Interrupt) -> Interruptible {
        if self.is_edge_list_full() {
            for chunk in self.tops.chunks_mut(1 << 16) {
                chunk.iter_mut().for_each(|top| top.0 &= TopLayer::COLOR);
                interrupt.work(chunk.len())?;
            }
        } else {
            let tops = &mut self.tops;
            interrupt.in_chunks(&self.stroke_edge, |edge| {
                edge.iter().for_each(|&at| tops[at as usize].0 &= TopLayer::COLOR)
            })?;
        }
        self.stroke_edge.clear();
        Ok(())
    }

    /// Whether so many pixels are listed that going over all pixels is about as quick.
    #[inline]
    fn is_edge_list_full(&self) -> bool {
        self.stroke_edge.len() > self.tops.len() / 16
    }
}
