//! What has been drawn, mark by mark, and what drew it.

use std::ops::Range;

use super::Session;
use crate::drawing::{Board, Color, Mark, PenMode, Point};
use crate::source::{Location, Span};
use crate::turtle::MarkOrigin;

/// One thing that was drawn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawnMark<'a> {
    /// What it is, and where.
    pub figure: Figure<'a>,
    /// The pen's colour, or the background's if the pen was erasing. For a cell or a flood, its own.
    pub color: Color,
    /// The pen's width.
    pub width: f64,
    /// Whether the pen inverted what it crossed.
    pub is_reversed: bool,
    /// The call that drew it, if that was in a [debugged](Session::debug) run.
    pub location: Option<Location>,
    /// The [step](crate::Report::step) of that run at which it did.
    pub step: Option<u64>,
}

/// The shape of a [`DrawnMark`]. Angles are in degrees, clockwise.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Figure<'a> {
    /// A straight line on the canvas. One of no length is a dot.
    Line { from: Point, to: Point },
    /// Part of an ellipse, from `heading` on. One radius lies along that, and one across it.
    Arc { centre: Point, heading: f64, radius_ahead: f64, radius_across: f64, sweep: f64 },
    /// Text whose baseline starts `at` a point.
    Label { at: Point, text: &'a str, height: f64, rotation: f64 },
    /// A `fill` of the region around a point.
    Flood { at: Point },
    /// A filled shape, which the pen may have outlined.
    Polygon { corners: &'a [Point], fill: Color, is_outlined: bool },
    /// A change to a cell of the floor. The text is empty if it was rubbed out.
    Cell { row: usize, column: usize, text: String },
    /// A chessboard by its top left corner. On the floor, the cells that show it come just before.
    Board { corner: Point, board: &'a Board },
    /// A change to a square of the board at `corner`, which `drawboard` drew. That board is as all its changes left it.
    Square { corner: Point, row: u32, column: u32 },
}

impl Session {
    /// Every mark since the drawing was last cleared, in the order in which they were made.
    pub fn marks(&self) -> impl Iterator<Item = DrawnMark<'_>> {
        self.marks_where(|_| true)
    }

    /// The marks of [debugged](Self::debug) runs that were made by the statements that start in these bytes of
    /// a script, or by the procedures that those called.
    pub fn marks_of(&self, script: &str, bytes: Range<usize>) -> impl Iterator<Item = DrawnMark<'_>> {
        let (sources, mut known) = (&self.runtime().sources, rustc_hash::FxHashMap::default());
        let mut is_inside = move |span: &Span| {
            let place = || {
                sources
                    .locate(*span)
                    .is_some_and(|place| place.file == script && bytes.contains(&place.span.start.offset))
            };
            *known.entry(span.start).or_insert_with(place)
        };
        self.marks_where(move |origin| {
            origin.is_some_and(|origin| [origin.span].iter().chain(&*origin.callers).any(&mut is_inside))
        })
    }

    fn marks_where(
        &self,
        mut is_wanted: impl FnMut(Option<&MarkOrigin>) -> bool,
    ) -> impl Iterator<Item = DrawnMark<'_>> {
        let runtime = &self.machine.runtime;
        let mut corners = Vec::new();
        self.drawing().marks_with_pens().enumerate().filter_map(move |(index, (mark, at, pen))| {
            let figure = match mark {
                Mark::Line(to) => Figure::Line { from: at, to: *to },
                Mark::Arc(arc) => Figure::Arc {
                    centre: at,
                    heading: arc.heading,
                    radius_ahead: arc.radius_ahead,
                    radius_across: arc.radius_across,
                    sweep: arc.sweep,
                },
                Mark::Label(label) => {
                    Figure::Label { at, text: &label.text, height: label.height, rotation: label.rotation }
                }
                Mark::Flood(_) => Figure::Flood { at },
                Mark::Polygon(polygon) => {
                    Figure::Polygon { corners: &polygon.corners, fill: polygon.fill, is_outlined: polygon.outlined }
                }
                Mark::Cell { row, column, cell } => {
                    Figure::Cell { row: (*row).into(), column: (*column).into(), text: cell.text() }
                }
                Mark::Board(board) => {
                    corners.extend(board.is_scripted().then_some((at, board)));
                    Figure::Board { corner: at, board }
                }
                Mark::BoardChange(edit) => {
                    let &(corner, board) = corners.get(edit.board)?;
                    let (row, column) = board.place_of(&edit.change);
                    Figure::Square { corner, row, column }
                }
                Mark::Jump(_) | Mark::Pen(_) | Mark::Background(_) | Mark::Pause(_) | Mark::Clear => return None,
            };
            let color = match mark {
                Mark::Flood(color) => *color,
                Mark::Cell { cell, .. } => cell.color().unwrap_or(Color::BLACK),
                _ => pen.color,
            };
            let origin = runtime.world.origin_of(index);
            is_wanted(origin).then_some(())?;
            let (location, step) =
                (origin.and_then(|origin| runtime.sources.locate(origin.span)), origin.map(|origin| origin.step));
            Some(DrawnMark {
                figure,
                color,
                width: pen.width,
                is_reversed: pen.mode == PenMode::Reverse,
                location,
                step,
            })
        })
    }
}
