//! The few shapes that every picture is made of. They are in turtle steps, with y growing downward.

use crate::drawing::{Color, Pen, Point};
use crate::interrupt::Interruptible;

pub(super) const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

/// One thing to paint. An erasing pen already holds the background's colour.
#[derive(Clone, Copy)]
pub(super) enum Shape<'a> {
    /// A line with round ends.
    Line(Point, Point, Pen),
    Arc(Ellipse, Pen),
    /// Filled by the even-odd rule.
    Polygon(&'a [Point], Color),
    /// From its top left to its bottom right corner, with sharp edges.
    Rectangle(Point, Point, Color),
    Text(Text<'a>),
    Flood(Point, Color),
}

/// What shapes are handed to.
pub(super) trait Paint: FnMut(Shape) -> Interruptible {}

impl<F: FnMut(Shape) -> Interruptible> Paint for F {}

impl Shape<'_> {
    pub fn line(from: Point, to: Point, width: f64, color: Color) -> Self {
        let pen = Pen { color, width, ..Pen::default() };
        Self::Line(from, to, pen)
    }

    pub fn disc(centre: Point, radius: f64, color: Color) -> Self {
        Self::line(centre, centre, 2.0 * radius, color)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Text<'a> {
    pub text: &'a str,
    /// The start of the baseline, or its middle if `centred`.
    pub anchor: Point,
    pub centred: bool,
    pub size: f64,
    /// Degrees clockwise.
    pub rotation: f64,
    pub color: Color,
}

impl<'a> Text<'a> {
    /// Upright text whose digits and capitals are centred on a point.
    pub fn around(centre: Point, text: &'a str, size: f64, color: Color) -> Self {
        Self { text, anchor: point(centre.x, centre.y + 0.36 * size), centred: true, size, rotation: 0.0, color }
    }
}

/// Part of an ellipse, from the end of the radius ahead and `sweep` degrees clockwise.
#[derive(Clone, Copy)]
pub(super) struct Ellipse {
    pub centre: Point,
    pub heading: f64,
    pub radius_ahead: f64,
    pub radius_across: f64,
    pub sweep: f64,
}

impl Ellipse {
    /// The ends of `pieces` equal parts of the sweep, starting with its beginning.
    pub fn points(self, pieces: u32) -> impl Iterator<Item = Point> {
        let turn = Rotation::new(self.heading);
        let step = Rotation::new(self.sweep / f64::from(pieces));
        let directions = std::iter::successors(Some(point(0.0, -1.0)), move |&direction| {
            Some(step.about(Point::default(), direction))
        });
        directions.take(pieces as usize + 1).map(move |direction| {
            let (x, y) = (self.radius_across, self.radius_ahead);
            turn.about(self.centre, point(direction.x * x, direction.y * y))
        })
    }

    pub fn longer_radius(self) -> f64 {
        self.radius_ahead.abs().max(self.radius_across.abs())
    }
}

/// A clockwise turn.
#[derive(Clone, Copy)]
pub(super) struct Rotation {
    pub sin: f64,
    pub cos: f64,
}

impl Rotation {
    pub fn new(degrees: f64) -> Self {
        let (sin, cos) = libm::sincos((degrees % 360.0).to_radians());
        Self { sin, cos }
    }

    /// Where `offset` from `centre` ends up.
    pub fn about(self, centre: Point, offset: Point) -> Point {
        point(
            centre.x + offset.x * self.cos - offset.y * self.sin,
            centre.y + offset.x * self.sin + offset.y * self.cos,
        )
    }
}

/// The same line whichever way it was walked, so that reversing it twice meets the same pixels.
pub(super) fn undirected(a: Point, b: Point) -> (Point, Point) {
    if (b.x - a.x) + 0.37 * (b.y - a.y) < 0.0 { (b, a) } else { (a, b) }
}

pub(super) fn distance(a: Point, b: Point) -> f64 {
    let (x, y) = (b.x - a.x, b.y - a.y);
    (x * x + y * y).sqrt()
}

/// The point a `fraction` of the way from `a` to `b`.
pub(super) fn between(a: Point, b: Point, fraction: f64) -> Point {
    point(a.x + (b.x - a.x) * fraction, a.y + (b.y - a.y) * fraction)
}
