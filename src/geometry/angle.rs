//! Angles in degrees: trigonometry that is exact at multiples of 90, headings and rotations.

use super::point::{Point, point};

/// The same direction as an angle from 0 up to 360.
#[inline]
pub fn normalize(degrees: f64) -> f64 {
    let turned = match degrees {
        0.0..360.0 => degrees,
        360.0..720.0 => degrees - 360.0,
        -360.0..0.0 => degrees + 360.0,
        _ => degrees.rem_euclid(360.0),
    };
    if turned == 360.0 { 0.0 } else { turned + 0.0 }
}

pub fn sine(degrees: f64) -> f64 {
    let (angle, sign) = (normalize(degrees.abs()), degrees.signum());
    let (angle, sign) = if angle >= 180.0 { (angle - 180.0, -sign) } else { (angle, sign) };
    let angle = if angle > 90.0 { 180.0 - angle } else { angle };
    let size = match angle {
        0.0 => return 0.0,
        90.0 => 1.0,
        ..=45.0 => libm::sin(angle.to_radians()),
        _ => libm::cos((90.0 - angle).to_radians()),
    };
    sign * size
}

pub fn cosine(degrees: f64) -> f64 {
    sine(90.0 - normalize(degrees.abs()))
}

// Headings are a turtle's: degrees clockwise from up, with y growing upward.
impl Point {
    /// The unit vector of a heading.
    pub(crate) fn towards(heading: f64) -> Self {
        point(sine(heading), cosine(heading))
    }

    /// The heading of this vector, from -180 to 180.
    pub(crate) fn heading(self) -> f64 {
        libm::atan2(self.x, self.y).to_degrees()
    }

    /// The point that is `by.x` to the right and `by.y` ahead, for a turtle that stands here with this heading.
    pub(crate) fn offset(self, heading: f64, by: Self) -> Self {
        let ahead = Self::towards(heading);
        point(self.x + by.y * ahead.x + by.x * ahead.y, self.y + by.y * ahead.y - by.x * ahead.x)
    }
}

/// A clockwise turn in a picture, where y grows downward.
#[derive(Clone, Copy)]
pub struct Rotation {
    pub sin: f64,
    pub cos: f64,
}

impl Rotation {
    pub fn new(degrees: f64) -> Self {
        let (sin, cos) = libm::sincos((degrees % 360.0).to_radians());
        Self { sin, cos }
    }

    /// Where the point at `offset` from `centre` ends up.
    pub fn about(self, centre: Point, offset: Point) -> Point {
        point(
            centre.x + offset.x * self.cos - offset.y * self.sin,
            centre.y + offset.x * self.sin + offset.y * self.cos,
        )
    }
}
