//! Bounding boxes.

use super::point::{Point, point};

/// A rectangle with upright sides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The corner with the least coordinates, which in a picture is the top left.
    pub min: Point,
    /// The opposite corner.
    pub max: Point,
}

impl Bounds {
    /// The box that holds no point.
    pub(crate) const EMPTY: Self =
        Self { min: point(f64::INFINITY, f64::INFINITY), max: point(f64::NEG_INFINITY, f64::NEG_INFINITY) };

    /// The box of this size around the origin.
    pub(crate) fn centred(width: f64, height: f64) -> Self {
        Self { min: point(-width / 2.0, -height / 2.0), max: point(width / 2.0, height / 2.0) }
    }

    /// The smallest box that holds the points.
    pub(crate) fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let mut bounds = Self::EMPTY;
        points.into_iter().for_each(|at| bounds.include(at, 0.0));
        bounds
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.min.x > self.max.x
    }

    /// Grows to hold everything within `reach` of a point.
    #[inline]
    pub(crate) fn include(&mut self, Point { x, y }: Point, reach: f64) {
        let Self { min, max } = *self;
        if x - reach < min.x || y - reach < min.y || x + reach > max.x || y + reach > max.y {
            self.min = point(min.x.min(x - reach), min.y.min(y - reach));
            self.max = point(max.x.max(x + reach), max.y.max(y + reach));
        }
    }

    /// The width and height, which are never so small that dividing by them overflows.
    pub(crate) fn size(&self) -> (f64, f64) {
        let side = |min: f64, max: f64| (max - min).max(1e-3);
        (side(self.min.x, self.max.x), side(self.min.y, self.max.y))
    }

    /// The four corners, in order around the box from `min`.
    pub(crate) fn corners(self) -> [Point; 4] {
        let Self { min, max } = self;
        [min, point(max.x, min.y), max, point(min.x, max.y)]
    }

    pub(crate) fn moved(self, by: Point) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }
}
