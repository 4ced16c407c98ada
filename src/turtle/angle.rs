//! Trigonometry in degrees, exact at multiples of 90 and the same on every platform.

/// From 0 up to 360.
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
