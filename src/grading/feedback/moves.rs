//! The moves that an answer has drawn, each with its line and its step.

use crate::drawing::{Pen, PenMode, Shape};
use crate::geometry::{Point, point};
use crate::session::Session;
use crate::timeline::{ENTRY_NAME, Moment, Recording};
use crate::turtle::StrokeRule;

/// Only so many moves are looked at, and on the floor so many steps.
pub(super) const MOST_MOVES: usize = 3000;
const MOST_FLOOR_STEPS: u64 = 5000;

/// A straight stroke, with y growing downward. On the floor, a unit is a cell.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub from: Point,
    pub to: Point,
    pub pen: Pen,
    /// Whether it is a piece of an arc.
    pub is_curved: bool,
    /// `None` if it was drawn by code outside the answer's own file.
    pub line: Option<usize>,
    pub step: u64,
    /// Whether the test itself has drawn it.
    pub is_of_test: bool,
}

impl Move {
    pub fn new(from: Point, to: Point) -> Self {
        Self { from, to, pen: Pen::default(), is_curved: false, line: None, step: 0, is_of_test: false }
    }

    /// The pieces of a line or an arc that have a length. Other shapes have none.
    pub fn of_shape(shape: &Shape<'_>) -> Vec<Self> {
        let (Shape::Line { pen, .. } | Shape::Arc { pen, .. }) = *shape else { return Vec::new() };
        let is_curved = matches!(shape, Shape::Arc { .. });
        let outline = shape.outline();
        let pieces = outline.array_windows().map(|&[from, to]| Self { pen, is_curved, ..Self::new(from, to) });
        pieces.filter(|piece| piece.length() > 1e-6).collect()
    }

    pub fn ends(&self) -> [Point; 2] {
        [self.from, self.to]
    }

    pub fn length(&self) -> f64 {
        self.from.distance(self.to)
    }

    /// A vector of length 1.
    pub fn direction(&self) -> Point {
        (self.to - self.from) * self.length().recip()
    }

    pub fn is_joined_to(&self, next: &Self) -> bool {
        self.to.distance(next.from) < 1e-6
    }

    /// Whether the next move goes straight on from this one, so that the two make one side.
    pub fn is_continued_by(&self, next: &Self) -> bool {
        self.is_joined_to(next) && self.direction().dot(next.direction()) > 1.0 - 1e-9
    }
}

/// Counts the sides that are whole before a move.
pub(super) fn sides_before(moves: &[Move], index: usize) -> usize {
    let ends_side = |&before: &usize| moves.get(before + 1).is_none_or(|next| !moves[before].is_continued_by(next));
    (0..index).filter(ends_side).filter(|&before| !moves[before].is_curved).count()
}

pub(super) fn seek(session: &mut Session, step: u64) {
    session.timeline().seek(step);
    session.proceed();
}

/// Runs the whole timeline, and gives the first step of its last run, which is the test if there is one.
pub(super) fn first_judged_step(session: &mut Session, recording: &Recording) -> u64 {
    let mut first = 1;
    if *recording != Recording::default() {
        while session.timeline().step() == 0 || !matches!(session.timeline().moment(), Moment::End(_) | Moment::Stopped)
        {
            session.proceed();
        }
        first = session.timeline().step() + 1;
    }
    seek(session, u64::MAX);
    first
}

/// The moves of the drawing that the session has. There are none if any rubs out, since what is wrong may not show.
pub(super) fn on_canvas(session: &Session, name: &str) -> Option<Vec<Move>> {
    let mut moves = Vec::new();
    for mark in session.marks().filter(|_| session.floor().is_none()) {
        let is_of_test = mark.location.as_ref().is_some_and(|place| place.file == ENTRY_NAME);
        let line = mark.location.filter(|place| place.file == name).map(|place| place.span.start.line);
        moves.extend(Move::of_shape(&mark.shape).into_iter().map(|piece| Move {
            line,
            step: mark.step.unwrap_or(1),
            is_of_test,
            ..piece
        }));
        if moves.len() > MOST_MOVES {
            break;
        }
    }
    let background = session.drawing().background;
    moves.iter().all(|own| own.pen.mode == PenMode::Paint && own.pen.color != background).then_some(moves)
}

/// The floor keeps cells and no moves, so these come from watching the turtle. There are none unless the cells are
/// just those of moves along rows and columns.
pub(super) fn on_floor(session: &mut Session, name: &str, first_step: u64) -> Option<Vec<Move>> {
    let (floor, last) = (session.floor()?.clone(), session.timeline().step());
    let marks_both_ends = matches!(session.runtime().world.stroke, StrokeRule::Cells | StrokeRule::Steps);
    if last.saturating_sub(first_step) > MOST_FLOOR_STEPS || !marks_both_ends {
        return None;
    }
    let (mut moves, cell) = (Vec::new(), |at: Point| point(at.x.round(), at.y.round()));
    seek(session, first_step);
    for step in first_step..last {
        let (before, place) = (session.turtle(), session.calls().next().and_then(|call| call.location));
        seek(session, step + 1);
        let (from, to) = (cell(before.position), cell(session.turtle().position));
        if from != to && before.is_pen_down {
            let line = place.filter(|place| place.file == name).map(|place| place.span.start.line);
            moves.push(Move { line, step, ..Move::new(from, to) });
        }
    }
    let is_marked = |at: Point| at.x >= 0.0 && at.y >= 0.0 && floor.is_marked(at.y as usize, at.x as usize);
    let is_plain =
        |own: &Move| (own.from.x == own.to.x || own.from.y == own.to.y) && own.ends().into_iter().all(is_marked);
    moves.iter().all(is_plain).then_some(moves)
}
