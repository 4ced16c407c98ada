//! A canvas as pixels with sharp edges, and which mark painted each, for questions that the marks alone cannot answer.

use super::{Color, Point};

#[derive(Debug)]
pub(crate) struct Bitmap {
    /// The top left corner of the first pixel.
    pub corner: Point,
    /// Pixels a step.
    pub scale: f64,
    pub width: usize,
    pub height: usize,
    /// In reading order. There is at least one.
    pub colors: Vec<Color>,
}

impl Bitmap {
    /// The index of the pixel under a point, or of the nearest one.
    pub fn index(&self, at: Point) -> usize {
        let (column, row) = ((at.x - self.corner.x) * self.scale, (self.corner.y - at.y) * self.scale);
        (row as usize).min(self.height - 1) * self.width + (column as usize).min(self.width - 1)
    }

    pub fn middle(&self, index: usize) -> Point {
        let (column, row) = ((index % self.width) as f64 + 0.5, (index / self.width) as f64 + 0.5);
        Point { x: self.corner.x + column / self.scale, y: self.corner.y - row / self.scale }
    }
}

/// The mark that painted a pixel last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Painter(u32);

/// The kind of ink that a [`Painter`] left.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum InkKind {
    Area,
    ThinLine,
    Label,
}

impl Painter {
    /// For the background and for floods, which cover nothing.
    pub const NONE: Self = Self(0);
    /// The widest pen that draws lines rather than areas.
    pub const THIN: f64 = 2.0;

    /// `order` is the mark's index in the scene.
    pub fn new(order: usize, kind: InkKind) -> Self {
        Self((order as u32) << 2 | kind as u32)
    }

    pub fn order(self) -> u32 {
        self.0 >> 2
    }

    pub fn ink_kind(self) -> InkKind {
        [InkKind::Area, InkKind::ThinLine, InkKind::Label, InkKind::Label][self.0 as usize & 3]
    }
}
