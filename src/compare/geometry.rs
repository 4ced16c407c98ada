//! Points and lines in the plane, with y growing upward.

use std::ops::{Add, Mul, Sub};

use crate::drawing::Point;

/// Farther out, squares of lengths would overflow.
const FARTHEST: f64 = 1e100;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Vector {
    pub x: f64,
    pub y: f64,
}

pub(super) const fn vector(x: f64, y: f64) -> Vector {
    Vector { x, y }
}

impl From<Point> for Vector {
    fn from(Point { x, y }: Point) -> Self {
        vector(x.clamp(-FARTHEST, FARTHEST), y.clamp(-FARTHEST, FARTHEST))
    }
}

impl From<Vector> for Point {
    fn from(Vector { x, y }: Vector) -> Self {
        Self { x, y }
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        vector(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        vector(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        vector(self.x * factor, self.y * factor)
    }
}

impl Vector {
    /// The step of length 1 at a compass heading.
    pub fn towards(degrees: f64) -> Self {
        vector(crate::turtle::sine(degrees), crate::turtle::cosine(degrees))
    }

    /// Equal for points that only the error of floating point parts. No common number lies between two keys.
    pub fn key(self) -> [u64; 2] {
        [self.x, self.y].map(|at| (at * 100.0 + 0.37).floor().to_bits())
    }

    pub fn heading(self) -> f64 {
        libm::atan2(self.x, self.y).to_degrees()
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive if `other` points to its left.
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }
}

/// A range of fractions along a line.
pub(super) type Span = (f64, f64);

/// The fractions for which `start + change * fraction` lies from `low` to `high`.
pub(super) fn span_between(start: f64, change: f64, low: f64, high: f64) -> Option<Span> {
    if change == 0.0 {
        return (low..=high).contains(&start).then_some((f64::NEG_INFINITY, f64::INFINITY));
    }
    let (a, b) = ((low - start) / change, (high - start) / change);
    Some((a.min(b), a.max(b)))
}

pub(super) fn overlap(a: Span, b: Span) -> Option<Span> {
    Some((a.0.max(b.0), a.1.min(b.1))).filter(|(start, end)| start <= end)
}

/// The part of a line that is within `reach` of another. That region is convex, so the part is in one piece.
pub(super) fn span_near([from, to]: [Vector; 2], other: [Vector; 2], reach: f64) -> Option<Span> {
    let (way, length) = (to - from, (to - from).length());
    let in_disc = |centre: Vector| {
        if length == 0.0 {
            return ((centre - from).length() <= reach).then_some((0.0, 1.0));
        }
        let (along, across) = (way.dot(centre - from) / length, way.cross(centre - from) / length);
        let half = (reach * reach - across * across).sqrt();
        (across.abs() <= reach).then(|| ((along - half) / length, (along + half) / length))
    };
    let beside = || {
        let other_length = Some((other[1] - other[0]).length()).filter(|&length| length > 0.0)?;
        let (unit, start) = ((other[1] - other[0]) * other_length.recip(), from - other[0]);
        let along = span_between(unit.dot(start), unit.dot(way), 0.0, other_length)?;
        overlap(along, span_between(unit.cross(start), unit.cross(way), -reach, reach)?)
    };
    let parts = [in_disc(other[0]), in_disc(other[1]), beside()].into_iter().flatten();
    overlap(parts.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?, (0.0, 1.0))
}

/// The corners of the smallest convex polygon around the points, by Andrew's monotone chain.
pub(super) fn hull(mut points: Vec<Vector>) -> Vec<Vector> {
    points.sort_unstable_by(|a, b| (a.x + 0.0).total_cmp(&(b.x + 0.0)).then(a.y.total_cmp(&b.y)));
    points.dedup();
    let chain = |points: &mut dyn Iterator<Item = &Vector>| {
        let mut chain: Vec<Vector> = Vec::new();
        for &point in points {
            while matches!(chain[..], [.., a, b] if (b - a).cross(point - a) <= 0.0) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        chain
    };
    if points.len() < 2 { points } else { [chain(&mut points.iter()), chain(&mut points.iter().rev())].concat() }
}
