//! Line segments, each given by its two ends: clipping them, and distances to them.

use super::bounds::Bounds;
use super::point::Point;

/// A part of a line, as the fractions of its length at which the part starts and ends.
pub type Interval = (f64, f64);

/// The ends in an order that does not depend on the direction in which the line was walked.
///
/// The slope of 0.37 keeps common headings off the border between the two orders.
pub fn undirected([a, b]: [Point; 2]) -> [Point; 2] {
    if (b.x - a.x) + 0.37 * (b.y - a.y) < 0.0 { [b, a] } else { [a, b] }
}

pub fn distance_to_line(at: Point, [from, to]: [Point; 2]) -> f64 {
    let way = to - from;
    let nearest = (at - from).dot(way) / way.dot(way).max(f64::MIN_POSITIVE);
    at.distance(from.lerp(to, nearest.clamp(0.0, 1.0)))
}

/// The fractions for which `start + change * fraction` lies from `low` to `high`.
fn interval_between(start: f64, change: f64, low: f64, high: f64) -> Option<Interval> {
    if change == 0.0 {
        return (low..=high).contains(&start).then_some((f64::NEG_INFINITY, f64::INFINITY));
    }
    let (a, b) = ((low - start) / change, (high - start) / change);
    Some((a.min(b), a.max(b)))
}

fn overlap(a: Interval, b: Interval) -> Option<Interval> {
    Some((a.0.max(b.0), a.1.min(b.1))).filter(|(start, end)| start <= end)
}

/// The part of a line that lies within a box, by Liang and Barsky's algorithm.
#[inline]
pub fn clip_line([from, to]: [Point; 2], Bounds { min, max }: Bounds) -> Option<Interval> {
    let across = overlap((0.0, 1.0), interval_between(from.x, to.x - from.x, min.x, max.x)?)?;
    overlap(across, interval_between(from.y, to.y - from.y, min.y, max.y)?)
}

/// The part of a line that is within `reach` of another line.
///
/// The points within reach make a rectangle with a disc at each end. That region is convex, so the part is in one piece.
pub fn part_near([from, to]: [Point; 2], other: [Point; 2], reach: f64) -> Option<Interval> {
    let (way, length) = (to - from, from.distance(to));
    let in_disc = |centre: Point| {
        if length == 0.0 {
            return (from.distance(centre) <= reach).then_some((0.0, 1.0));
        }
        let (along, across) = (way.dot(centre - from) / length, way.cross(centre - from) / length);
        let half = (reach * reach - across * across).sqrt();
        (across.abs() <= reach).then(|| ((along - half) / length, (along + half) / length))
    };
    let in_rectangle = || {
        let other_length = Some(other[0].distance(other[1])).filter(|&length| length > 0.0)?;
        let (unit, start) = ((other[1] - other[0]) * other_length.recip(), from - other[0]);
        let along = interval_between(unit.dot(start), unit.dot(way), 0.0, other_length)?;
        overlap(along, interval_between(unit.cross(start), unit.cross(way), -reach, reach)?)
    };
    let parts = [in_disc(other[0]), in_disc(other[1]), in_rectangle()].into_iter().flatten();
    overlap(parts.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?, (0.0, 1.0))
}
