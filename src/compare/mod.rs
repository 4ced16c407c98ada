//! Whether two drawings look the same.
//!
//! Only what is seen counts. Ink that is covered or rubbed out makes no difference, and nor do the order of the
//! strokes, their direction, how they are split, or rounding to whole steps. Size, place and colour do, unless they
//! are [allowed](Allowed) to differ. If the expected script showed pictures and wiped them, so must the other.
//!
//! ```
//! use turtle_logo::compare::{Allowed, compare};
//!
//! let square = turtle_logo::run("setcanvas repeat 4 [fd 100 rt 90]")?.drawing;
//! let moved = turtle_logo::run("setcanvas pu setx 140 pd repeat 4 [fd 50 fd 50 lt 90]")?.drawing;
//! assert_eq!(compare(&square, &moved, Allowed::default()).to_string(), "the same shape, moved 40 right");
//! assert!(compare(&square, &moved, "shift".parse()?).is_same());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// A picture is first reduced to its `ink`: the strokes that show, its `elements` (labels, cells and squares), and its
// `pixels`. Lines are compared by geometry, which sees a gap or a bend that is finer than a pixel. Areas are compared as
// pixels, which know what covers what and how far a flood ran. `alignment` proposes ways to lay one ink on the other,
// `overlay` finds what is unmatched under each, `verdict` chooses among them, and `explanation` words the result.

mod alignment;
mod allowed;
mod difference;
mod distance_map;
mod elements;
mod explanation;
mod gaps;
mod grid;
mod ink;
mod landmarks;
mod overlay;
mod picture;
mod pixels;
mod sequence;
mod stroke_index;
mod strokes;
mod text;
mod verdict;

use std::fmt;

pub use allowed::Allowed;
use ink::HullMeasure;
pub use text::difference;
use verdict::InkCache;

use crate::drawing::Drawing;
use crate::interrupt::{Interrupt, Interrupted};
use crate::message::Message;

/// How a drawing differs from the expected one. It displays as a sentence that says so.
#[derive(Clone, Debug)]
pub struct Comparison {
    is_same: bool,
    score: f64,
    pub(crate) explanation: Message,
    picture: Drawing,
    /// The hulls of the expected picture and of the actual one, if the two are the same and not blank.
    hulls: Option<[HullMeasure; 2]>,
}

impl Comparison {
    /// Whether the two are the same, but for what was allowed.
    pub fn is_same(&self) -> bool {
        self.is_same
    }

    /// The part of both drawings' ink that they share, from 0 to 1. It is 1 only if they are the same.
    pub fn score(&self) -> f64 {
        self.score
    }

    /// The sentence on what differs, which is what the comparison displays as.
    pub fn message(&self) -> &Message {
        &self.explanation
    }

    /// The shared ink in grey, what is missing in red, and what is extra in blue.
    pub fn picture(&self) -> &Drawing {
        &self.picture
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.explanation.fmt(f)
    }
}

/// Compares two drawings. The work is bounded by their size, and the result depends on nothing else.
pub fn compare(expected: &Drawing, actual: &Drawing, allowed: Allowed) -> Comparison {
    sequence::compare_sequences((expected, &InkCache::default()), actual, allowed, &Interrupt::never())
        .expect("nothing stops it")
}

/// A drawing that many others are compared with. It is painted once for them all.
pub struct Target {
    drawing: Drawing,
    cache: InkCache,
}

impl Target {
    /// Makes a drawing the expected one.
    pub fn new(drawing: Drawing) -> Self {
        Self { drawing, cache: InkCache::default() }
    }

    /// The expected drawing.
    pub fn drawing(&self) -> &Drawing {
        &self.drawing
    }

    /// Does what [`compare`] does, but asks the `interrupt` between its stages.
    ///
    /// # Errors
    /// If the `interrupt` stops it.
    pub fn compare(
        &self,
        actual: &Drawing,
        allowed: Allowed,
        interrupt: &Interrupt,
    ) -> Result<Comparison, Interrupted> {
        sequence::compare_sequences((&self.drawing, &self.cache), actual, allowed, interrupt)
    }
}

impl fmt::Debug for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Target").field(&self.drawing).finish()
    }
}
