//! The pictures that a script showed and then wiped. Two animations are compared by these, and by their last pictures.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Color, Drawing, Floor, Mark, Pen, PenMode, Point, Surface, Viewport, history};

/// Pictures beyond this many bytes are only counted, so that an endless animation takes bounded memory.
const MOST_BYTES: usize = 4 << 20;

/// A scene, as it was when it was last shown.
#[derive(Debug, PartialEq)]
pub(crate) struct WipedPicture {
    /// A floor's rows and columns.
    floor: Option<(usize, usize)>,
    edges: Option<(f64, f64)>,
    viewport: Viewport,
    background: Color,
    marks: Box<[Mark]>,
}

impl WipedPicture {
    fn of(drawing: &Drawing, marks: &[Mark], background: Color) -> Self {
        let floor = drawing.floor().map(|floor| (floor.rows(), floor.columns()));
        Self { floor, edges: drawing.edges(), viewport: drawing.viewport, background, marks: marks.into() }
    }

    pub fn drawing(&self) -> Drawing {
        let floor = self.floor.map(|(rows, columns)| Surface::Floor(Floor::new(rows, columns)));
        let mut drawing = Drawing::new(floor.unwrap_or(Surface::Canvas { edges: self.edges }));
        self.marks.iter().for_each(|mark| drawing.replay(mark));
        (drawing.viewport, drawing.background) = (self.viewport, self.background);
        drawing
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct WipedPictures {
    /// The first pictures, in order. Blank ones and repetitions are left out.
    pub pictures: Vec<Arc<WipedPicture>>,
    /// How many later pictures were only counted.
    pub dropped: usize,
    pub(super) bytes: usize,
    /// How many of the current scene's marks were last shown, and on what background.
    shown: Option<(usize, Color)>,
}

impl WipedPictures {
    pub fn is_empty(&self) -> bool {
        self.pictures.is_empty() && self.dropped == 0
    }

    /// Forgets the pictures, and says whether that freed any memory.
    pub(super) fn free_memory(&mut self) -> bool {
        self.dropped += std::mem::take(&mut self.pictures).len();
        std::mem::take(&mut self.bytes) > 0
    }

    /// Adds the picture that a range of the scene's marks makes. The marks `start` set up the pen and point for it.
    fn keep(&mut self, drawing: &Drawing, start: &[Mark], marks: Range<usize>, background: Color) {
        let marks = &drawing.scene()[marks];
        let is_seen = |mark: &Mark| mark.is_visible() || matches!(mark, Mark::BoardChange(_));
        let Some(last) = marks.iter().rposition(is_seen) else { return };
        let marks = &marks[..=last];
        let bytes = || size_of::<WipedPicture>() + history::bytes(marks);
        if self.dropped > 0 || self.bytes + bytes() > MOST_BYTES {
            self.dropped += 1;
            return;
        }
        let picture = WipedPicture::of(drawing, &[start, marks].concat(), background);
        if self.pictures.last().is_none_or(|last| **last != picture) {
            self.pictures.push(Arc::new(picture));
            self.bytes += bytes();
        }
    }

    /// Adds the pictures that were shown in a pause and then rubbed out: drawn over, mark for mark, with the eraser,
    /// the reversing pen or the background's colour. Other erasing only shapes a picture, as it does a crescent.
    fn keep_rubbed_out(&mut self, drawing: &Drawing) {
        let may_erase = |mark: &Mark| match mark {
            Mark::Pen(pen) => pen.mode != PenMode::Paint || pen.color == drawing.background,
            Mark::Polygon(polygon) => polygon.fill == drawing.background,
            _ => false,
        };
        if !drawing.paused || !drawing.scene().iter().any(may_erase) {
            return;
        }
        let (mut shown, mut unshown, mut pause) = (FxHashMap::default(), Vec::new(), None);
        // Once everything is rubbed out, later pictures start at that mark. Otherwise each would hold all earlier marks.
        let (mut first, mut start, mut has_remains) = (0, Vec::new(), false);
        for (index, (mark, at, pen)) in drawing.marks_with_pens().enumerate() {
            if matches!(mark, Mark::Pause(_)) && !unshown.is_empty() {
                shown.extend(unshown.drain(..));
                pause = Some(index);
            }
            let Some(place) = retrace_key(mark, at) else {
                has_remains |= mark.is_visible();
                continue;
            };
            let color = if let Mark::Polygon(polygon) = mark { polygon.fill } else { pen.color };
            let is_blank = color == drawing.background;
            if (is_blank || pen.mode == PenMode::Reverse)
                && let Some(Pen { width, .. }) = shown.remove(&place)
            {
                if let Some(end) = pause.take() {
                    self.keep(drawing, &start, first..end, drawing.background);
                }
                has_remains |= pen.width < width;
                if shown.is_empty() && unshown.is_empty() && !has_remains {
                    let end = if let Mark::Line(to) = mark { *to } else { at };
                    (first, start) = (index + 1, vec![Mark::Pen(pen), Mark::Jump(end)]);
                }
            } else if !is_blank {
                unshown.push((place, pen));
            }
        }
    }
}

/// A hash that is equal for a mark and one that retraces it. For the offset of 0.37, see [`Point::key`].
fn retrace_key(mark: &Mark, at: Point) -> Option<u64> {
    let rounded = |pair: [f64; 2]| pair.map(|number| (number * 1e3 + 0.37).floor() as i64);
    let point = |at: Point| rounded([at.x, at.y]);
    let (kind, [a, b]) = match mark {
        Mark::Line(to) => (0, [point(at), point(*to)]),
        Mark::Arc(arc) => (1, [point(at), rounded([arc.radius_ahead, arc.radius_across])]),
        Mark::Label(label) => (2, [point(at), rounded([label.height, label.rotation])]),
        Mark::Polygon(polygon) => (3, [point(*polygon.corners.first()?), point(*polygon.corners.get(1)?)]),
        _ => return None,
    };
    Some(FxBuildHasher.hash_one((kind, a.min(b), a.max(b))))
}

impl Drawing {
    /// Notes that the user sees the scene as it is now: the script waits, asks, or prints the floor.
    pub(crate) fn show(&mut self) {
        self.wiped.shown = Some((self.scene().len(), self.background));
    }

    /// Keeps what was last shown of the scene, which is about to be wiped.
    pub(crate) fn keep_shown(&mut self) {
        let Some((length, background)) = self.wiped.shown.take() else { return };
        let mut wiped = std::mem::take(&mut self.wiped);
        wiped.keep_rubbed_out(self);
        wiped.keep(self, &[], 0..length, background);
        self.wiped = wiped;
    }

    /// All that was wiped so far, also by rubbing out within the current scene.
    pub(crate) fn all_wiped(&self) -> WipedPictures {
        let mut wiped = self.wiped.clone();
        wiped.keep_rubbed_out(self);
        wiped
    }

    /// The wiped pictures, followed by the picture at each pause of the current scene.
    ///
    /// `None` if the scene has no pause or more than `most`, or if some picture could not be kept.
    pub(crate) fn with_pauses(&self, most: usize) -> Option<WipedPictures> {
        let pauses = || self.scene().iter().enumerate().filter(|(_, mark)| matches!(mark, Mark::Pause(_)));
        let mut wiped = (1..=most).contains(&pauses().count()).then(|| self.wiped.clone())?;
        pauses().for_each(|(end, _)| wiped.keep(self, &[], 0..end, self.background));
        Some(wiped).filter(|wiped| wiped.dropped == 0)
    }

    /// Makes `shown` the next of the pictures that were shown and wiped before this one.
    pub(crate) fn add_wiped(&mut self, shown: &Self) {
        self.wiped.pictures.push(Arc::new(WipedPicture::of(shown, shown.scene(), shown.background)));
    }

    /// Whether the script showed a picture and then wiped it.
    pub fn has_wiped_pictures(&self) -> bool {
        !self.all_wiped().is_empty()
    }
}
