//! Straight strokes, and the form in which their order, direction and splitting no longer show.

use rustc_hash::FxHashMap;

use super::geometry::{Span, Vector, vector};
use crate::drawing::{Arc, Color, Painter};

/// How far the pieces of an arc may stray from it, in steps.
const ARC_ERROR: f64 = 0.02;
/// More points of one stroke than a bitmap's diagonal has pixels.
const MOST_SIFTED: usize = 2000;
/// A curve has at least this many equal steps, and the sine of the turn between them is at most that of 15 degrees.
const CURVE: (usize, f64) = (20, 0.26);
/// The sine of the turn up to which half a step is about 1% of a circle's diameter.
const FINE_TURN: f64 = 0.04;

#[derive(Clone, Copy, Debug)]
pub(super) struct Stroke {
    /// A dot has the same two ends.
    pub ends: [Vector; 2],
    pub color: Color,
    /// As it is compared, which for a line whose pen may differ is 1.
    pub width: f32,
    /// The width of the pen that drew it.
    pub pen: f32,
    /// The sine of the angle by which rounding may have turned it. It is 0 unless its ends lie on whole steps.
    pub wobble: f32,
    /// The place in the scene of the last mark that drew any of it.
    pub order: u32,
    /// Whether it is a step of a curve that the turtle walked.
    pub is_walked: bool,
}

impl Stroke {
    pub fn thin(ends: [Vector; 2], color: Color) -> Self {
        Self { ends, color, width: 1.0, pen: 1.0, wobble: 0.0, order: u32::MAX, is_walked: false }
    }

    /// Equal for strokes that paint the same pixels.
    pub fn key(&self) -> ([[u64; 2]; 2], u32) {
        (self.undirected().ends.map(Vector::key), self.pen.to_bits())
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
        if lengths > 0.0 { self.way().cross(other.way()).abs() / lengths } else { 0.0 }
    }

    /// The step of length 1 to its left.
    pub fn normal(&self) -> Vector {
        vector(-self.unit().y, self.unit().x)
    }

    /// The runs of it whose points `keeps`, which is asked about every `spacing`.
    pub fn sift(&self, spacing: f64, keeps: impl Fn(Vector) -> bool) -> Vec<Self> {
        let count = ((self.length() / spacing).ceil() as usize).clamp(1, MOST_SIFTED);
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

    pub fn way(&self) -> Vector {
        self.ends[1] - self.ends[0]
    }

    pub fn length(&self) -> f64 {
        self.way().length()
    }

    pub fn at(&self, fraction: f64) -> Vector {
        if fraction == 1.0 { self.ends[1] } else { self.ends[0] + self.way() * fraction }
    }

    pub fn part(&self, (start, end): Span) -> Self {
        Self { ends: [self.at(start), self.at(end)], ..*self }
    }

    /// The same whichever way it was walked. No common heading lies on the dividing line.
    pub fn undirected(self) -> Self {
        let (way, [from, to]) = (self.way(), self.ends);
        if way.x + 0.37 * way.y < 0.0 { Self { ends: [to, from], ..self } } else { self }
    }

    /// Equal for the pieces of one line in one pen, but for the rare line that rounding puts on the edge of two keys.
    fn line_key(&self) -> (u64, i64, u64) {
        let [red, green, blue] = self.color.channels();
        let pen = u64::from(u32::from_be_bytes([0, red, green, blue])) << 32 | u64::from(self.pen.to_bits());
        let unit = self.unit();
        let offset = (unit.cross(self.ends[0]) * 1e4 + 0.37).floor();
        (pen, (unit.heading() * 1e5 + 0.37).floor() as i64, offset.to_bits())
    }

    pub fn unit(&self) -> Vector {
        if self.length() > 0.0 { self.way() * self.length().recip() } else { Vector::towards(90.0) }
    }
}

pub(super) fn is_circle(arc: &Arc) -> bool {
    arc.sweep.abs() == 360.0 && arc.radius_ahead == arc.radius_across
}

/// The ends of the straight pieces that stand for an arc. `most` bounds their number.
pub(super) fn along_arc(centre: Vector, arc: &Arc, most: usize) -> impl Iterator<Item = Vector> {
    let radius = arc.radius_ahead.max(arc.radius_across);
    let pieces =
        ((arc.sweep.abs().to_radians() * (radius / 8.0 / ARC_ERROR).sqrt()).ceil() as usize).clamp(4, most.max(4));
    let heading = if is_circle(arc) { 0.0 } else { arc.heading };
    let (ahead, right) = (Vector::towards(heading), Vector::towards(heading + 90.0));
    (0..=pieces).map(move |piece| {
        let turn = Vector::towards(arc.sweep * piece as f64 / pieces as f64);
        let at = centre + ahead * (turn.y * arc.radius_ahead) + right * (turn.x * arc.radius_across);
        crate::drawing::Point::from(at).into()
    })
}

/// Leaves `is_walked` only on the steps of curves such as `repeat 360 [fd 1 rt 1]`, and says how far one of those may
/// lie from the curve that was meant.
///
/// It starts half a step off, which is forgiven only in a fine one. And its sides cut the bends.
pub(super) fn find_curves(strokes: &mut [Stroke]) -> f64 {
    let goes_on = |a: &Stroke, b: &Stroke| {
        let is_bend = || (1e-6..CURVE.1).contains(&a.sine_to(b)) && a.way().dot(b.way()) > 0.0;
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
