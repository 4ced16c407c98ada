//! The pictures that a script showed and then wiped. They are part of its result.

use std::sync::Arc;

use super::{Color, Drawing, Floor, Frame, Mark, Surface};

/// Later pictures are only counted, so that an endless animation takes bounded memory.
const MOST_BYTES: usize = 4 << 20;

/// A scene, as it was when it was last shown.
#[derive(Debug, PartialEq)]
pub(crate) struct Still {
    /// A floor's rows and columns.
    floor: Option<(usize, usize)>,
    edges: Option<(f64, f64)>,
    frame: Frame,
    background: Color,
    marks: Box<[Mark]>,
}

impl Still {
    fn of(drawing: &Drawing, marks: &[Mark], background: Color) -> Self {
        let floor = drawing.floor().map(|floor| (floor.rows(), floor.columns()));
        Self { floor, edges: drawing.edges(), frame: drawing.frame, background, marks: marks.into() }
    }

    pub fn drawing(&self) -> Drawing {
        let floor = self.floor.map(|(rows, columns)| Surface::Floor(Floor::new(rows, columns)));
        let mut drawing = Drawing::new(floor.unwrap_or(Surface::Canvas { edges: self.edges }));
        self.marks.iter().for_each(|mark| drawing.replay(mark));
        (drawing.frame, drawing.background) = (self.frame, self.background);
        drawing
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Wiped {
    /// The first pictures, in order. Blank ones and repetitions are left out.
    pub stills: Vec<Arc<Still>>,
    /// How many more came after those.
    pub unkept: usize,
    pub(super) bytes: usize,
    /// How many of the current scene's marks were last shown, and on what background.
    shown: Option<(usize, Color)>,
}

impl Wiped {
    /// Forgets the pictures, and says whether that freed any memory.
    pub(super) fn shed(&mut self) -> bool {
        self.unkept += std::mem::take(&mut self.stills).len();
        std::mem::take(&mut self.bytes) > 0
    }
}

impl Drawing {
    /// Notes that the user sees the scene as it is now: the script waits, asks, or prints the floor.
    pub(crate) fn show(&mut self) {
        self.wiped.shown = Some((self.scene().len(), self.background));
    }

    /// Keeps what was last shown of the scene, which is about to be wiped.
    pub(crate) fn keep_shown(&mut self) {
        let Some((length, background)) = self.wiped.shown.take() else { return };
        let is_seen = |mark: &Mark| mark.is_visible() || matches!(mark, Mark::BoardChange(_));
        let Some(last) = self.scene()[..length].iter().rposition(is_seen) else { return };
        let marks = &self.scene()[..=last];
        let bytes = size_of::<Still>() + size_of_val(marks) + marks.iter().map(Mark::heap_bytes).sum::<usize>();
        if self.wiped.unkept > 0 || self.wiped.bytes + bytes > MOST_BYTES {
            self.wiped.unkept += 1;
            return;
        }
        let still = Still::of(self, marks, background);
        if self.wiped.stills.last().is_none_or(|last| **last != still) {
            self.wiped.stills.push(Arc::new(still));
            self.wiped.bytes += bytes;
        }
    }

    /// Makes `shown` the next of the pictures that were shown and wiped before this one.
    pub(crate) fn add_wiped(&mut self, shown: &Self) {
        self.wiped.stills.push(Arc::new(Still::of(shown, shown.scene(), shown.background)));
    }

    /// Whether the script showed a picture and then wiped it.
    pub fn has_wiped_pictures(&self) -> bool {
        !self.wiped.stills.is_empty() || self.wiped.unkept > 0
    }
}
