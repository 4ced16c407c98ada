//! Straight strokes, and their normal form, which does not depend on their order, direction or splitting.

use rustc_hash::FxHashMap;

use crate::drawing::{Color, EllipticArc, Painter};
use crate::geometry::{Interval, Point, point, undirected};

/// How far the pieces of an arc may stray from it, in steps.
const ARC_ERROR: f64 = 0.02;
/// The most points at which one stroke is tested. That is more than a bitmap's diagonal has pixels.
const MOST_TESTED: usize = 2000;
/// A curve has at least this many equal steps, and the sine of the turn between them is at most that of 15 degrees.
const CURVE: (usize, f64) = (20, 0.26);
/// The sine of the turn up to which half a step is about 1% of a circle's diameter.
const FINE_TURN: f64 = 0.04;

/// A point of a drawing, pulled in so far that products of lengths cannot overflow.
pub(super) fn clamped(at: Point) -> Point {
    at.clamped(1e100)
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Stroke {
    /// A dot has the same two ends.
    pub ends: [Point; 2],
    pub color: Color,
    /// The width at which it is compared. For a line whose pen may differ, that is 1.
    pub width: f32,
    /// The width of the pen that drew it.
    pub pen: f32,
    /// The sine of the angle by which rounding may have turned it. It is 0 unless its ends lie on whole steps.
    pub angle_error: f32,
    /// The place in the scene of the last mark that drew any of it.
    pub order: u32,
    /// Whether it is a step of a curve that the turtle walked.
    pub is_walked: bool,
}

impl Stroke {
    pub fn thin(ends: [Point; 2], color: Color) -> Self {
        Self { ends, color, width: 1.0, pen: 1.0, angle_error: 0.0, order: u32::MAX, is_walked: false }
    }

    /// Equal for strokes that paint the same pixels.
    pub fn key(&self) -> ([[u64; 2]; 2], u32) {
        (self.undirected().ends.map(Point::key), self.pen.to_bits())
    }

    pub fn is_thin(&self) -> bool {
        f64::from(self.width) <= Painter::THIN
    }

    pub fn is_on_whole_steps(&self) -> bool {
        self.ends.iter().flat_map(|end| [end.x, end.y]).all(|at| (at - at.round()).abs() < 1e-6)
    }

    /// The sine of the angle between the two, which for a dot is 0.
    pub fn sine_to(&self, other: &Self) -> f64 {
        let lengths = self.length() * other.length();
        if lengths > 0.0 { self.vector().cross(other.vector()).abs() / lengths } else { 0.0 }
    }

    /// The step of length 1 to its left.
    pub fn normal(&self) -> Point {
        point(-self.unit().y, self.unit().x)
    }

    /// The parts of the stroke at whose points `keeps` is true. It is asked about once in every `spacing` steps.
    pub fn parts_where(&self, spacing: f64, keeps: impl Fn(Point) -> bool) -> Vec<Self> {
        let count = ((self.length() / spacing).ceil() as usize).clamp(1, MOST_TESTED);
        let (mut runs, mut start) = (Vec::new(), None);
        for piece in 0..=count {
            let is_kept = piece < count && keeps(self.at((piece as f64 + 0.5) / count as f64));
            let here = piece as f64 / count as f64;
            match (start, is_kept) {
                (None, true) => start = Some(here),
                (Some(from), false) => {
                    runs.push(self.part((from, here)));
                    start = None;
                }
                _ => {}
            }
        }
        runs
    }

    pub fn vector(&self) -> Point {
        self.ends[1] - self.ends[0]
    }

    pub fn length(&self) -> f64 {
        self.vector().length()
    }

    pub fn at(&self, fraction: f64) -> Point {
        self.ends[0].lerp(self.ends[1], fraction)
    }

    pub fn part(&self, (start, end): Interval) -> Self {
        Self { ends: [self.at(start), self.at(end)], ..*self }
    }

    pub fn undirected(self) -> Self {
        Self { ends: undirected(self.ends), ..self }
    }

    /// Equal for the pieces of one line in one pen, but for the rare line that rounding puts on the edge of two keys.
    fn line_key(&self) -> (u64, i64, u64) {
        let [red, green, blue] = self.color.channels();
        let pen = u64::from(u32::from_be_bytes([0, red, green, blue])) << 32 | u64::from(self.pen.to_bits());
        let unit = self.unit();
        let offset = (unit.cross(self.ends[0]) * 1e4 + 0.37).floor();
        (pen, (unit.heading() * 1e5 + 0.37).floor() as i64, offset.to_bits())
    }

    pub fn unit(&self) -> Point {
        if self.length() > 0.0 { self.vector() * self.length().recip() } else { Point::towards(90.0) }
    }
}

pub(super) fn is_circle(arc: &EllipticArc) -> bool {
    arc.sweep.abs() == 360.0 && arc.radius_ahead == arc.radius_across
}

/// The ends of the straight pieces that stand for an arc. `most` bounds their number.
pub(super) fn along_arc(centre: Point, arc: &EllipticArc, most: usize) -> impl Iterator<Item = Point> {
    let radius = arc.radius_ahead.max(arc.radius_across);
    let pieces =
        ((arc.sweep.abs().to_radians() * (radius / 8.0 / ARC_ERROR).sqrt()).ceil() as usize).clamp(4, most.max(4));
    let heading = if is_circle(arc) { 0.0 } else { arc.heading };
    let (ahead, right) = (Point::towards(heading), Point::towards(heading + 90.0));
    (0..=pieces).map(move |piece| {
        let turn = Point::towards(arc.sweep * piece as f64 / pieces as f64);
        let at = centre + ahead * (turn.y * arc.radius_ahead) + right * (turn.x * arc.radius_across);
        clamped(at)
    })
}

/// Leaves `is_walked` only on the steps of curves such as `repeat 360 [fd 1 rt 1]`, and says how far one of those may
/// lie from the curve that was meant.
///
/// A walked curve starts half a step off, which is forgiven only if its turns are fine. A coarser one is forgiven the
/// distance by which its sides cut the bends.
pub(super) fn find_curves(strokes: &mut [Stroke]) -> f64 {
    let goes_on = |a: &Stroke, b: &Stroke| {
        let is_bend = || (1e-6..CURVE.1).contains(&a.sine_to(b)) && a.vector().dot(b.vector()) > 0.0;
        a.is_walked && b.is_walked && is_bend() && (b.length() / a.length() - 1.0).abs() < 1e-3
    };
    let drift = |run: &mut [Stroke]| {
        if run.len() < CURVE.0 {
            run.iter_mut().for_each(|stroke| stroke.is_walked = false);
            return 0.0;
        }
        let sine = run[0].sine_to(&run[1]);
        run[0].length() * if sine < FINE_TURN { 0.5 } else { sine / 8.0 }
    };
    strokes.chunk_by_mut(goes_on).map(drift).fold(0.0, f64::max)
}

/// Joins the strokes of one pen that overlap or meet along one line.
pub(super) fn joined(strokes: Vec<Stroke>) -> Vec<Stroke> {
    let keyed = strokes.into_iter().map(Stroke::undirected).map(|stroke| (stroke.line_key(), stroke.unit(), stroke));
    let mut keyed: Vec<_> = keyed.map(|(key, unit, stroke)| (key, unit.dot(stroke.ends[0]), stroke)).collect();
    keyed.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let mut joined: Vec<Stroke> = Vec::new();
    for line in keyed.chunk_by(|a, b| a.0 == b.0) {
        let (first, unit) = (joined.len(), line[0].2.unit());
        for &(.., stroke) in line {
            match joined[first..].last_mut().filter(|last| unit.dot(stroke.ends[0] - last.ends[1]) < 1e-6) {
                Some(last) if unit.dot(stroke.ends[1] - last.ends[1]) > 0.0 => {
                    (last.ends[1], last.order) = (stroke.ends[1], last.order.max(stroke.order));
                }
                Some(last) => last.order = last.order.max(stroke.order),
                None => joined.push(stroke),
            }
        }
    }
    joined
}

/// How many strokes a person would count: those that meet in a smooth curve are one.
pub(super) fn count_smooth(strokes: &[Stroke]) -> usize {
    let mut leader: Vec<_> = (0..strokes.len()).collect();
    let find = |leader: &mut [usize], mut index: usize| {
        while leader[index] != index {
            (leader[index], index) = (leader[leader[index]], leader[index]);
        }
        index
    };
    let (mut at_point, mut count) = (FxHashMap::<_, usize>::default(), strokes.len());
    for (index, stroke) in strokes.iter().enumerate() {
        for end in stroke.ends {
            let Some(other) = at_point.insert(end.key(), index) else { continue };
            let (own, theirs) = (find(&mut leader, index), find(&mut leader, other));
            if own != theirs && stroke.unit().dot(strokes[other].unit()).abs() > 0.93 {
                (leader[own], count) = (theirs, count - 1);
            }
        }
    }
    count
}
