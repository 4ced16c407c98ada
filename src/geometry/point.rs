//! Points, which also serve as vectors.

use std::ops::{Add, Mul, Sub};

/// A place in the plane.
///
/// For a turtle, y grows upward on the canvas, and on the floor x is the column and y the row. In a
/// [`Shape`](crate::Shape), y always grows downward.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// The horizontal coordinate, which grows to the right.
    pub x: f64,
    /// The vertical coordinate.
    pub y: f64,
}

pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

impl Point {
    #[inline]
    pub(crate) fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    /// The nearest point whose coordinates are within `limit` of 0.
    #[inline]
    pub(crate) fn clamped(self, limit: f64) -> Self {
        point(self.x.clamp(-limit, limit), self.y.clamp(-limit, limit))
    }

    /// A hash key that is equal for points that differ only by floating-point error.
    ///
    /// The offset of 0.37 keeps round numbers, which scripts like, away from the borders between keys.
    pub(crate) fn key(self) -> [u64; 2] {
        [self.x, self.y].map(|at| (at * 100.0 + 0.37).floor().to_bits())
    }

    #[inline]
    pub(crate) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product, which is positive if `other` points to the left of this vector when y grows upward.
    #[inline]
    pub(crate) fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    #[inline]
    pub(crate) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    #[inline]
    pub(crate) fn distance(self, other: Self) -> f64 {
        (other - self).length()
    }

    /// The point a `fraction` of the way to `end`. At 1 it is exactly `end`.
    #[inline]
    pub(crate) fn lerp(self, end: Self, fraction: f64) -> Self {
        if fraction == 1.0 { end } else { self + (end - self) * fraction }
    }
}
