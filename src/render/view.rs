//! Which part of the plane a picture shows, and how large.

use super::font;
use super::shape::{Rotation, Shape, point};
use crate::drawing::{Pen, PenMode, Point};
use crate::interrupt::{Interrupt, Interruptible};

/// A small drawing is enlarged by a whole factor, which keeps its lines sharp, up to this size.
const COMFORTABLE_SIDE: f64 = 1000.0;
const GREATEST_ZOOM: f64 = 4.0;
const SMALLEST_SIDE: f64 = 120.0;
const MARGIN: f64 = 20.0;
/// In pixels. Anything farther out is pulled in, because painters lose precision beyond it.
const HORIZON: f64 = 1e6;

/// A box around some shapes.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    pub const EMPTY: Self =
        Self { min: point(f64::INFINITY, f64::INFINITY), max: point(f64::NEG_INFINITY, f64::NEG_INFINITY) };

    pub fn centred(width: f64, height: f64) -> Self {
        Self { min: point(-width / 2.0, -height / 2.0), max: point(width / 2.0, height / 2.0) }
    }

    pub fn is_empty(&self) -> bool {
        self.min.x > self.max.x
    }

    /// Grows to hold everything within `reach` of a point.
    #[inline]
    pub fn include(&mut self, Point { x, y }: Point, reach: f64) {
        let Self { min, max } = *self;
        if x - reach < min.x || y - reach < min.y || x + reach > max.x || y + reach > max.y {
            self.min = point(min.x.min(x - reach), min.y.min(y - reach));
            self.max = point(max.x.max(x + reach), max.y.max(y + reach));
        }
    }

    /// Grows to hold a shape. Erasing and flooding need no room of their own.
    #[inline]
    pub fn include_shape(&mut self, shape: Shape, interrupt: &Interrupt) -> Interruptible {
        match shape {
            Shape::Line(.., pen) | Shape::Arc(_, pen) if pen.mode == PenMode::Erase => {}
            Shape::Flood(..) => {}
            Shape::Line(from, to, pen) => {
                self.include(from, pen.width / 2.0);
                self.include(to, pen.width / 2.0);
            }
            Shape::Arc(arc, pen) => arc.points(48).for_each(|p| self.include(p, pen.width / 2.0)),
            Shape::Polygon(corners, _) => {
                interrupt.in_chunks(corners, |corners| corners.iter().for_each(|&p| self.include(p, 0.0)))?;
            }
            Shape::Rectangle(min, max, _) => {
                self.include(min, 0.0);
                self.include(max, 0.0);
            }
            Shape::Text(text) => {
                let (turn, width) = (Rotation::new(text.rotation), font::measure(text.text, interrupt)?);
                let start = if text.centred { -width / 2.0 } else { 0.0 };
                for x in [start, start + width] {
                    for y in [-font::ASCENT, font::DESCENT] {
                        let corner = point(x * text.size, y * text.size);
                        self.include(turn.about(text.anchor, corner), 0.0);
                    }
                }
            }
        }
        Ok(())
    }

    pub fn size(&self) -> (f64, f64) {
        let side = |min: f64, max: f64| (max - min).max(1e-3);
        (side(self.min.x, self.max.x), side(self.min.y, self.max.y))
    }
}

/// What a picture must show.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub bounds: Bounds,
    pub framing: Framing,
    /// About how many shapes there are.
    pub shapes: u64,
    pub has_floods: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Framing {
    /// With a margin, and with whole coordinates in the middle of a sharp line.
    Lines,
    /// With a margin, and with whole coordinates between pixels.
    Squares,
    /// A bounded canvas: the picture ends at its edges, and is not enlarged unasked.
    Edges,
}

/// A picture's size, and the mapping from turtle steps to its pixels.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub width: u32,
    pub height: u32,
    /// Pixels a step.
    pub scale: f64,
    /// A point near the middle, and its place in pixels.
    centre: Point,
    centre_pixel: Point,
}

impl View {
    /// A view of exactly `size`, or else one that suits the drawing, up to `longest_side`.
    pub fn new(extent: &Extent, size: Option<(u32, u32)>, longest_side: f64) -> Self {
        let (width, height) = extent.bounds.size();
        let bounded = extent.framing == Framing::Edges;
        if let Some(size) = size {
            let (across, down) = (f64::from(size.0), f64::from(size.1));
            let margins = if bounded { 0.0 } else { across.min(down) / 14.0 };
            let scale = ((across - margins) / width).min((down - margins) / height);
            return Self::centred(extent, size, scale);
        }
        let side = width.max(height);
        let (margins, smallest, zoom) = if bounded {
            (0.0, 1.0, 1.0)
        } else {
            let zoom = (COMFORTABLE_SIDE / side).floor().clamp(1.0, GREATEST_ZOOM);
            (2.0 * MARGIN, SMALLEST_SIDE, zoom)
        };
        let scale = zoom.min(longest_side / side);
        let pixels = |steps: f64| (steps * scale + margins).round().max(smallest) as u32;
        Self::centred(extent, (pixels(width), pixels(height)), scale)
    }

    /// A view with hardly any margin that is no larger than `room`, and never enlarges.
    pub fn within(extent: &Extent, room: (u32, u32)) -> Self {
        let (width, height) = extent.bounds.size();
        let margins = if extent.framing == Framing::Edges { 0.0 } else { 2.0 };
        let fit = |pixels: u32, steps: f64| (f64::from(pixels) - margins).max(1.0) / steps;
        let scale = fit(room.0, width).min(fit(room.1, height)).min(1.0);
        let pixels = |steps: f64, most: u32| ((steps * scale + margins).round() as u32).clamp(1, most);
        let size = (pixels(width, room.0), pixels(height, room.1));
        Self::centred(extent, size, scale)
    }

    fn centred(extent: &Extent, (width, height): (u32, u32), scale: f64) -> Self {
        let Bounds { min, max } = extent.bounds;
        let odd_lines = extent.framing != Framing::Squares && scale.round().max(1.0) % 2.0 == 1.0;
        let nudge = if odd_lines { 0.5 } else { 0.0 };
        let axis = |min: f64, max: f64, pixels: u32| {
            let middle = (min + max) / 2.0;
            let pixel = f64::from(pixels) / 2.0 + (middle.round() - middle) * scale;
            (middle.round(), (pixel - nudge).round() + nudge)
        };
        let (x, y) = (axis(min.x, max.x, width), axis(min.y, max.y, height));
        Self { width, height, scale, centre: point(x.0, y.0), centre_pixel: point(x.1, y.1) }
    }

    /// One pixel, around a point.
    pub fn magnifying(centre: Point, scale: f64) -> Self {
        Self { width: 1, height: 1, scale, centre, centre_pixel: point(0.5, 0.5) }
    }

    /// The most pixels that [`new`](Self::new) chooses by itself.
    pub fn largest_area(longest_side: f64) -> usize {
        ((longest_side + 2.0 * MARGIN) as usize).pow(2)
    }

    pub fn area(&self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Where a point falls, in pixels from the top left.
    #[inline]
    pub fn pixel(&self, at: Point) -> Point {
        let (x, y) = (at.x - self.centre.x, at.y - self.centre.y);
        let reach = x.abs().max(y.abs());
        let scale = if reach * self.scale > HORIZON { HORIZON / reach } else { self.scale };
        point(self.centre_pixel.x + x * scale, self.centre_pixel.y + y * scale)
    }

    /// A length in pixels.
    pub fn length(&self, steps: f64) -> f64 {
        (steps.abs() * self.scale).min(HORIZON)
    }

    /// A pen's width in pixels. No line is thinner than one, so none fades or lets a flood through.
    #[inline]
    pub fn pen_width(&self, pen: Pen) -> f64 {
        // An eraser also takes the soft edges of the line that it retraces.
        let extra = if pen.mode == PenMode::Erase { 2.0 } else { 0.0 };
        self.length(pen.width).max(1.0) + extra
    }
}
