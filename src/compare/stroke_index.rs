//! A spatial index of strokes, which finds the parts of other strokes that lie along none of them.
//!
//! Nearly every stroke has a twin with the same ends, which a hash of the ends finds at once. Only for the rest is a
//! tree of boxes built. Long strokes that all cross each other defeat that tree, so its work is bounded: past the
//! bound, a stroke without a twin is left over whole, and marked as unchecked.

use std::cell::{Cell, OnceCell};

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree, SelectionFunction};
use rustc_hash::FxHashMap;

use super::strokes::Stroke;
use crate::geometry::{Bounds, Interval, clip_line, part_near, point};

/// The boxes that may be looked at: this many for each stroke, and at least so many in all.
const BOXES: (usize, usize) = (100, 3_000_000);
/// An uncovered part of a stroke is ignored if it is shorter than this fraction of `nearness`.
const SLIVER: f64 = 0.2;
const MOST_TWINS_TRIED: usize = 256;

type IndexedBox = GeomWithData<Rectangle<[f64; 2]>, u32>;

pub(super) struct StrokeIndex<'a> {
    strokes: &'a [Stroke],
    /// How near a twin's ends are. `reach` is never less.
    nearness: f64,
    /// For each cell of both ends, the last stroke in it; and for each stroke, the one before it in its cell.
    last: FxHashMap<[i64; 4], u32>,
    earlier: Vec<Option<u32>>,
    tree: OnceCell<RTree<IndexedBox>>,
}

/// What is left of one stroke.
pub(super) struct Leftover {
    pub whole: Stroke,
    pub parts: Vec<Stroke>,
    /// False if the work ran out before its turn.
    pub is_checked: bool,
}

impl<'a> StrokeIndex<'a> {
    pub fn new(strokes: &'a [Stroke], nearness: f64) -> Self {
        let mut cover =
            Self { strokes, nearness, last: FxHashMap::default(), earlier: Vec::new(), tree: OnceCell::new() };
        for (index, stroke) in (0..).zip(strokes) {
            let key = coordinates(stroke).map(|at| cover.cell(at));
            cover.earlier.push(cover.last.insert(key, index));
        }
        cover
    }

    fn cell(&self, at: f64) -> i64 {
        (at / (8.0 * self.nearness) + 0.37).floor() as i64
    }

    /// The parts of `strokes` that the indexed strokes do not cover.
    ///
    /// `reach(stroke, indexed)` says how far from its middle line `indexed` covers `stroke`, if it does at all. That must
    /// not exceed `nearness` by more than half the width of `indexed`.
    pub fn leftovers(&self, strokes: &[Stroke], reach: impl Fn(&Stroke, &Stroke) -> Option<f64>) -> Vec<Leftover> {
        let (boxes, most) = (Cell::new(0), BOXES.1 + BOXES.0 * strokes.len());
        let leftover = |&whole: &Stroke| {
            let is_checked = boxes.get() < most;
            let parts = if is_checked { self.uncovered(&whole, &reach, &boxes) } else { vec![whole] };
            (!parts.is_empty()).then_some(Leftover { whole, parts, is_checked })
        };
        strokes.iter().filter(|stroke| !self.has_twin(stroke, &reach)).filter_map(leftover).collect()
    }

    fn has_twin(&self, stroke: &Stroke, reach: impl Fn(&Stroke, &Stroke) -> Option<f64>) -> bool {
        let [from, to] = stroke.ends;
        [[from, to], [to, from]].into_iter().any(|ends| {
            let own = coordinates(&Stroke { ends, ..*stroke });
            let (low, high) =
                (own.map(|at| self.cell(at - self.nearness)), own.map(|at| self.cell(at + self.nearness)));
            let varying = (0..4).filter(|&axis| low[axis] != high[axis]).fold(0, |bits, axis| bits | 1 << axis);
            let keys = (0..16).filter(|bits| bits & !varying == 0);
            let keys =
                keys.map(|bits| std::array::from_fn(|axis| if bits >> axis & 1 == 1 { high[axis] } else { low[axis] }));
            let in_cell = |key: [i64; 4]| {
                std::iter::successors(self.last.get(&key).copied(), |&index| self.earlier[index as usize])
            };
            keys.flat_map(|key| in_cell(key).take(MOST_TWINS_TRIED)).map(|index| &self.strokes[index as usize]).any(
                |other| {
                    (0..2).all(|end| (other.ends[end] - ends[end]).length() <= self.nearness)
                        && reach(stroke, other).is_some()
                },
            )
        })
    }

    fn uncovered(
        &self,
        stroke: &Stroke,
        reach: impl Fn(&Stroke, &Stroke) -> Option<f64>,
        boxes: &Cell<usize>,
    ) -> Vec<Stroke> {
        let tree = self.tree.get_or_init(|| {
            let entry = |(index, stroke): (u32, &Stroke)| {
                let ([a, b, c, d], margin) = (coordinates(stroke), self.nearness + f64::from(stroke.width) / 2.0);
                let corners = ([a.min(c) - margin, b.min(d) - margin], [a.max(c) + margin, b.max(d) + margin]);
                IndexedBox::new(Rectangle::from_corners(corners.0, corners.1), index)
            };
            RTree::bulk_load((0..).zip(self.strokes).map(entry).collect())
        });
        let mut intervals: Vec<Interval> = Vec::new();
        for entry in tree.locate_with_selection_function(Crossed { stroke, boxes }) {
            let other = &self.strokes[entry.data as usize];
            boxes.set(boxes.get() + 4);
            match reach(stroke, other).and_then(|reach| part_near(stroke.ends, other.ends, reach)) {
                Some((0.0, 1.0)) => return Vec::new(),
                span => intervals.extend(span),
            }
        }
        if intervals.is_empty() {
            return vec![*stroke];
        }
        intervals.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let (mut gaps, mut reached) = (Vec::new(), 0.0_f64);
        for (start, end) in intervals.into_iter().chain([(1.0, 1.0)]) {
            if (start - reached) * stroke.length() > SLIVER * self.nearness {
                gaps.push(stroke.part((reached, start)));
            }
            reached = reached.max(end);
        }
        gaps
    }
}

fn coordinates(Stroke { ends: [from, to], .. }: &Stroke) -> [f64; 4] {
    [from.x, from.y, to.x, to.y]
}

/// Selects the boxes that a stroke passes through.
struct Crossed<'a> {
    stroke: &'a Stroke,
    boxes: &'a Cell<usize>,
}

impl SelectionFunction<IndexedBox> for Crossed<'_> {
    fn should_unpack_parent(&self, bounds: &AABB<[f64; 2]>) -> bool {
        self.boxes.set(self.boxes.get() + 1);
        let [min, max] = [bounds.lower(), bounds.upper()].map(|[x, y]| point(x, y));
        clip_line(self.stroke.ends, Bounds { min, max }).is_some()
    }
}
