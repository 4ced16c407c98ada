//! Finds short gaps in lines, so that a dashed line differs from a solid one.
//!
//! Such a gap is too short to count as missing ink, since rounding may move ink as far. But rounding never opens a line.

use rustc_hash::FxHashMap;

use super::stroke_index::StrokeIndex;
use super::strokes::Stroke;
use crate::geometry::{Point, point};

/// The longest gap, as a multiple of the tolerance. A longer one counts as missing ink.
const LONGEST: f64 = 3.0;
/// The cosine of the angle by which a line may bend at a gap.
const STRAIGHT: f64 = 0.9;
/// Fewer gaps than this are ignored, since a curve with rounded steps may fail to close at one place.
const FEWEST: usize = 2;
const MOST_TRIED: usize = 32;

/// The ends of strokes that no other stroke starts from, each with its stroke, by their cells.
struct OpenEnds<'a> {
    cell: f64,
    ends: FxHashMap<[i64; 2], Vec<(Point, &'a Stroke)>>,
}

impl<'a> OpenEnds<'a> {
    fn of(strokes: &'a [Stroke], cell: f64) -> Self {
        let mut owners = FxHashMap::default();
        for stroke in strokes {
            for end in &stroke.ends[..if stroke.length() > 0.0 { 2 } else { 1 }] {
                owners.entry(end.key()).and_modify(|owner| *owner = None).or_insert(Some((*end, stroke)));
            }
        }
        let mut open = Self { cell, ends: FxHashMap::default() };
        for (end, stroke) in owners.into_values().flatten() {
            open.ends.entry(open.key(end)).or_default().push((end, stroke));
        }
        open
    }

    fn key(&self, at: Point) -> [i64; 2] {
        [at.x, at.y].map(|at| (at / self.cell).floor() as i64)
    }

    /// The open ends within a cell's side of a point.
    fn near(&self, at: Point) -> impl Iterator<Item = (Point, &'a Stroke)> {
        let offsets = [-1.0, 0.0, 1.0].into_iter().flat_map(|x| [-1.0, 0.0, 1.0].map(|y| point(x, y) * self.cell));
        let cells = offsets.filter_map(move |offset| self.ends.get(&self.key(at + offset)));
        let ends = cells.flat_map(|ends| ends.iter().take(MOST_TRIED)).copied();
        ends.filter(move |&(end, _)| (end - at).length() <= self.cell)
    }
}

/// Whether a stroke points from its end towards a place.
fn faces(stroke: &Stroke, end: Point, place: Point) -> bool {
    let (out, on) = (end - stroke.at(0.5), place - end);
    out.dot(on) >= STRAIGHT * out.length() * on.length()
}

/// The gaps in `strokes` through which `others` run unbroken.
pub(super) fn bridged(strokes: &[Stroke], others: &[Stroke], tolerance: f64) -> Vec<Stroke> {
    let open = OpenEnds::of(strokes, LONGEST * tolerance);
    let mut gaps = Vec::new();
    for &(end, stroke) in open.ends.values().flatten() {
        let is_across = |&(other_end, other): &(Point, &Stroke)| {
            end.key() < other_end.key() && faces(stroke, end, other_end) && faces(other, other_end, end)
        };
        gaps.extend(
            open.near(end).filter(is_across).map(|(other_end, _)| Stroke { ends: [end, other_end], ..*stroke }),
        );
    }
    if gaps.len() < FEWEST {
        return Vec::new();
    }
    let (own, other) = (StrokeIndex::new(strokes, tolerance / 100.0), StrokeIndex::new(others, tolerance));
    let other_open = OpenEnds::of(others, LONGEST * tolerance);
    gaps.retain(|gap| {
        let middle = [gap.part((0.5, 0.5))];
        // The round ends of a pen close a gap that is narrower than about half of it.
        let is_blank = || !own.leftovers(&middle, |_, near| Some(0.3 * f64::from(near.width))).is_empty();
        let is_bridged = || other.leftovers(&middle, |_, _| Some(tolerance)).is_empty();
        other_open.near(gap.at(0.5)).next().is_none() && is_blank() && is_bridged()
    });
    if gaps.len() < FEWEST { Vec::new() } else { gaps }
}
