//! What has been drawn, shape by shape, and what drew it.

use std::ops::Range;

use super::Session;
use crate::drawing::Shape;
use crate::source::{Location, Span};
use crate::turtle::StepOrigin;

/// One thing that a script drew, with its origin.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawnShape<'a> {
    /// What was drawn. A cell of the floor, a board, and a change to one of its squares are the rectangles that they
    /// cover. The last two have the background's colour.
    pub shape: Shape<'a>,
    /// The call that drew it. For code that the script computed, it is the call that ran that code.
    pub location: Option<Location>,
    /// The step at which it was drawn, if that was in a [debugged](Session::debug) run.
    pub step: Option<u64>,
}

#[cfg(feature = "raster")]
impl<'a> DrawnShape<'a> {
    /// What a click at a point means: the topmost shape there, or a line or an arc that passes within `reach` steps.
    ///
    /// The point is in the coordinates of a [`Shape`]. A drawing with flood fills is painted to find where they went.
    ///
    /// ```
    /// use turtle_logo::{Dialect, DrawnShape, Point, Session};
    ///
    /// let mut session = Session::with_dialect(Dialect::Logo);
    /// session.run("forward 50\nright 90\nforward 50")?;
    /// let picked = DrawnShape::pick(&session, Point { x: 25.0, y: -51.0 }, 3.0).unwrap();
    /// assert_eq!(picked.location.unwrap().span.start.line, 3);
    /// # Ok::<(), turtle_logo::Error>(())
    /// ```
    pub fn pick(session: &'a Session, at: crate::Point, reach: f64) -> Option<Self> {
        let picked = crate::render::graphics::pick(session.drawing(), at, reach)?;
        session.marks_where(|index, _, _| index == picked).next()
    }
}

impl Session {
    /// All that was drawn since the drawing was last cleared, in order.
    pub fn marks(&self) -> impl Iterator<Item = DrawnShape<'_>> {
        self.marks_where(|_, _, _| true)
    }

    /// What was drawn by the calls that start in these bytes of a script. After a [debugged](Self::debug) run, that
    /// includes what was drawn by the procedures that they called.
    pub fn marks_of(&self, script: &str, bytes: Range<usize>) -> impl Iterator<Item = DrawnShape<'_>> {
        let (runtime, mut known) = (&self.machine.runtime, rustc_hash::FxHashMap::default());
        let mut is_inside = move |span: Span| {
            let is_wanted = |place: Location| place.file == script && bytes.contains(&place.span.start.offset);
            *known.entry(span.start).or_insert_with(|| runtime.sources.locate(span).is_some_and(is_wanted))
        };
        self.marks_where(move |_, span, origin| {
            is_inside(span)
                || origin.is_some_and(|origin| self.machine.call_chains.calls(origin.callers).any(&mut is_inside))
        })
    }

    /// `is_wanted` gets a mark's index in the scene, the span of its call, and what a debugged run knows of it.
    fn marks_where(
        &self,
        mut is_wanted: impl FnMut(usize, Span, Option<StepOrigin>) -> bool,
    ) -> impl Iterator<Item = DrawnShape<'_>> {
        let (origins, sources) = (&self.machine.runtime.world.origins, &self.machine.runtime.sources);
        let marks = self.drawing().shapes().zip(origins.spans().zip(origins.step_origins())).enumerate();
        marks.filter_map(move |(index, (shape, (span, origin)))| {
            let shape = shape.filter(|_| is_wanted(index, span, origin))?;
            Some(DrawnShape { shape, location: sources.locate(span), step: origin.map(|origin| origin.step) })
        })
    }
}
