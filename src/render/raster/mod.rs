//! Paints shapes into pixels, within a bounded amount of work.
//!
//! A pixel on a soft edge remembers the solid colour under the ink and how much of it shows. A
//! flood can therefore recolour right up to a line, and leaves no pale seam beside it.

mod fill;
mod flood;
mod stroke;

use std::collections::BTreeSet;
use std::ops::Range;

pub(super) use flood::Puddle;

use super::shape::Shape;
use super::view::{Extent, Framing, View};
use crate::drawing::{Color, Pen};

/// The work that a picture may start with, counted in pixels touched. It earns as much again,
/// spread over its shapes, so that an overloaded drawing is thinned evenly instead of cut short.
const WORK: i64 = 300_000_000;
/// The topmost shapes are the ones that show, so these are painted whatever they cost.
const LAST_SHAPES: u64 = 16;

#[derive(Clone, Copy)]
pub(super) struct Pixel {
    pub color: Color,
    /// The last colour that covered it wholly, and how much of that shows, up to 255.
    pub under: Color,
    through: u8,
    /// How much of it the current stroke covers.
    stroked: u8,
}

impl Pixel {
    /// A line one pixel wide covers half of some pixel wherever one tries to cross it.
    const MOSTLY_CLEAR: u8 = 140;

    fn solid(color: Color) -> Self {
        Self { color, under: color, through: 255, stroked: 0 }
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

#[derive(Clone)]
pub(super) struct Raster {
    pub view: View,
    pub pixels: Vec<Pixel>,
    /// The columns and rows that a flood may reach.
    canvas: (Range<usize>, Range<usize>),
    /// The pen of the current stroke, and the pixels on its soft edges.
    stroke: Option<Pen>,
    stroke_edge: Vec<u32>,
    /// For each pixel, the number of the shape that last covered it wholly. Empty unless floods
    /// are being traced.
    layers: Vec<u32>,
    puddles: Vec<Puddle>,
    painted: u64,
    expected: u64,
    credit: i64,
    spent: usize,
    thinned: bool,
    missing_characters: BTreeSet<char>,
}

impl Raster {
    pub fn new(extent: &Extent, view: View, background: Color) -> Self {
        let mut canvas = (0..view.width as usize, 0..view.height as usize);
        if extent.framing == Framing::Edges {
            let (min, max) = (view.pixel(extent.bounds.min), view.pixel(extent.bounds.max));
            // A pixel whose middle is on the very edge belongs to the canvas.
            let span = |start: f64, end: f64, count| pixels_between(start - 0.01, end + 0.01, count);
            canvas = (span(min.x, max.x, view.width), span(min.y, max.y, view.height));
        }
        Self {
            view,
            canvas,
            pixels: vec![Pixel::solid(background); view.area()],
            stroke: None,
            stroke_edge: Vec::new(),
            layers: Vec::new(),
            puddles: Vec::new(),
            painted: 0,
            expected: extent.shapes.max(1),
            credit: WORK + 8 * view.area() as i64,
            spent: 0,
            thinned: false,
            missing_characters: BTreeSet::new(),
        }
    }

    pub fn paint(&mut self, shape: Shape) {
        self.painted += 1;
        let to_come = self.expected.checked_sub(self.painted);
        if to_come.is_some() {
            self.credit += WORK / self.expected as i64;
        }
        if self.credit < 0 && to_come.is_none_or(|to_come| to_come >= LAST_SHAPES) {
            self.thinned = true;
            return;
        }
        if !matches!(shape, Shape::Line(..) | Shape::Arc(..)) {
            self.end_stroke();
        }
        match shape {
            Shape::Line(from, to, pen) => {
                self.line(self.view.pixel(from), self.view.pixel(to), pen);
            }
            Shape::Arc(arc, pen) => self.arc(arc, pen),
            Shape::Polygon(corners, color) => self.polygon(corners, color),
            Shape::Rectangle(min, max, color) => self.rectangle(min, max, color),
            Shape::Text(text) => self.text(text),
            Shape::Flood(at, color) => self.flood(self.view.pixel(at), color),
        }
    }

    pub fn thinning_warning(&self) -> Option<String> {
        let warning = "the drawing paints over itself so often that some of it was left out";
        self.thinned.then(|| warning.into())
    }

    /// What the user should know about how the picture falls short.
    #[cfg(feature = "raster")]
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::from_iter(self.thinning_warning());
        if !self.missing_characters.is_empty() {
            let characters = self.missing_characters.iter();
            let names = characters.map(|&c| format!("{} (U+{:04X})", c.escape_debug(), c as u32));
            let names = names.collect::<Vec<_>>().join(", ");
            warnings
                .push(format!("the font for PNG and GIF has no character {names}; an SVG keeps every label as text"));
        }
        warnings
    }

    /// Takes over the picture of a raster of the same size, and starts with fresh credit.
    #[cfg(feature = "raster")]
    pub fn copy_pixels(&mut self, other: &Self) {
        self.pixels.clone_from(&other.pixels);
        self.stroke_edge.clone_from(&other.stroke_edge);
        (self.stroke, self.credit) = (other.stroke, WORK);
    }

    /// The work done so far.
    #[cfg(feature = "raster")]
    pub fn spent(&self) -> usize {
        self.spent
    }

    fn spend(&mut self, work: usize) {
        self.spent += work;
        self.credit -= work as i64;
    }

    /// Lays `amount` of 255 parts of a colour over a pixel.
    #[inline]
    fn blend(&mut self, index: usize, color: Color, amount: u8) {
        let pixel = &mut self.pixels[index];
        if amount == 255 {
            *pixel = Pixel::solid(color);
            if let Some(layer) = self.layers.get_mut(index) {
                *layer = self.painted as u32;
            }
        } else {
            pixel.color = pixel.color.mix(color, amount);
            pixel.through = (u32::from(pixel.through) * u32::from(255 - amount) / 255) as u8;
        }
    }
}

/// The pixels of a row or column of `count` whose middles lie from `start` to `end`.
#[inline]
fn pixels_between(start: f64, end: f64, count: u32) -> Range<usize> {
    let edge = |at: f64| ((at + 0.5) as u32).min(count) as usize;
    edge(start)..edge(end)
}
