//! Moving on the floor, where lines become cells.

use std::str::FromStr;

use super::painting::Painting;
use super::{Blocked, EdgeRule, World};
use crate::drawing::{Board, Cell, Color, EllipticArc, Floor, Mark, PenMode, Pieces, Point};
use crate::geometry::{Bounds, clip_line};
use crate::message::{DrawingMessage, Message};

/// How opcode `5,N` counts. Courses differ, and so do their pictures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StrokeRule {
    /// Marks N cells from the one that the turtle stands on, and so moves N−1.
    #[default]
    Cells,
    /// Moves N and marks both ends, as `forward` does.
    Steps,
    /// Moves N and marks the cells that it enters.
    Enter,
    /// Moves N and marks the cells that it leaves.
    Leave,
}

impl StrokeRule {
    const NAMES: [(&str, Self); 4] =
        [("cells", Self::Cells), ("steps", Self::Steps), ("enter", Self::Enter), ("leave", Self::Leave)];

    pub(crate) fn named(name: &str) -> Result<Self, DrawingMessage> {
        let found = Self::NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|&(_, rule)| rule).ok_or(DrawingMessage::StrokeRules)
    }

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

impl FromStr for StrokeRule {
    type Err = Message;

    fn from_str(name: &str) -> Result<Self, Message> {
        Self::named(name).map_err(Message::from)
    }
}

/// The row or column that a coordinate lies in. The 1e-9 keeps rounding errors from deciding an exact half.
fn nearest(coordinate: f64) -> f64 {
    (coordinate + 0.5 + 1e-9).floor()
}

fn centre(point: Point) -> Point {
    Point { x: nearest(point.x), y: nearest(point.y) }
}

/// The row and column under a point.
pub fn cell_at(floor: &Floor, point: Point) -> Option<(usize, usize)> {
    let Point { x, y } = centre(point);
    ((0.0..floor.rows() as f64).contains(&y) && (0.0..floor.columns() as f64).contains(&x))
        .then_some((y as usize, x as usize))
}

pub fn wrapped(floor: &Floor, point: Point) -> Point {
    let wrap = |at: f64, size: usize| {
        let cell = nearest(at);
        cell.rem_euclid(size as f64) + (at - cell).clamp(-0.5, 0.499_999)
    };
    Point { x: wrap(point.x, floor.columns()), y: wrap(point.y, floor.rows()) }
}

impl World {
    /// The columns and rows of the floor.
    pub(super) fn floor_size(&self) -> Point {
        self.drawing
            .floor()
            .map_or_else(Point::default, |floor| Point { x: floor.columns() as f64, y: floor.rows() as f64 })
    }

    pub fn cell_under(&self, point: Point) -> Option<(usize, usize)> {
        cell_at(self.drawing.floor()?, point)
    }

    pub(super) fn walk_floor(&mut self, target: Point, rule: StrokeRule) -> Result<(), Blocked> {
        let (from, size) = (self.turtle.pose.position, self.floor_size());
        let (mut to, mut result) = (target, Ok(()));
        if matches!(self.edge, EdgeRule::Wall | EdgeRule::Fence) && !self.is_on_surface(target) {
            // The box takes in the start, which may lie a little past the outer cells' centres.
            let low = Point { x: from.x.min(0.0), y: from.y.min(0.0) };
            let high = Point { x: from.x.max(size.x - 1.0), y: from.y.max(size.y - 1.0) };
            let (_, leave) = clip_line([from, target], Bounds { min: low, max: high }).unwrap_or((0.0, 0.0));
            let stop = from.lerp(target, leave);
            to = Point { x: stop.x.clamp(low.x, high.x), y: stop.y.clamp(low.y, high.y) };
            result = Err(if self.edge == EdgeRule::Wall { Blocked::Wall } else { Blocked::Fence });
        }
        if self.turtle.pen_down {
            self.mark_line(centre(from), centre(to), rule);
        }
        self.turtle.pose.position = self.wrapped(to);
        result
    }

    fn mark_line(&mut self, from: Point, to: Point, rule: StrokeRule) {
        let size = self.floor_size();
        let steps = (to.x - from.x).abs().max((to.y - from.y).abs());
        let (mut first, mut last) =
            (f64::from(rule == StrokeRule::Enter), steps - f64::from(rule == StrokeRule::Leave));
        if self.edge == EdgeRule::Wrap {
            // After so many cells, a wrapping line is back at its start.
            last = last.min(if from.x == to.x || from.y == to.y { 2.0 * size.x.max(size.y) } else { size.x * size.y });
        } else {
            let Some((enter, leave)) = clip_line([from, to], Bounds { min: Point { x: -1.0, y: -1.0 }, max: size })
            else {
                return;
            };
            first = first.max((enter * steps).floor());
            last = last.min((leave * steps).ceil()).min(first + size.x + size.y + 4.0);
        }
        let step = Point { x: (to.x - from.x) / steps.max(1.0), y: (to.y - from.y) / steps.max(1.0) };
        self.paintings.push_back(Painting::Line { from, step, along: first, left: (last - first + 1.0) as usize });
    }

    pub(super) fn mark_cell_at(&mut self, point: Point) {
        self.work += 1;
        let Some((row, column)) = self.cell_under(self.wrapped(point)) else {
            return;
        };
        let cell = match self.turtle.mode {
            PenMode::Erase => Cell::Blank,
            PenMode::Reverse if self.is_marked(row, column) => Cell::Blank,
            _ => Cell::Glyph(self.turtle.glyph, self.turtle.color()),
        };
        self.set_cell(row, column, cell);
    }

    pub(super) fn is_marked(&self, row: usize, column: usize) -> bool {
        self.drawing.floor().is_some_and(|floor| floor.is_marked(row, column))
    }

    pub(super) fn set_cell(&mut self, row: usize, column: usize, cell: Cell) {
        self.has_drawn = true;
        self.drawing.push(Mark::Cell { row: row as u16, column: column as u16, cell });
    }

    pub(super) fn arc_on_floor(&mut self, arc: &EllipticArc) {
        let around = self.turtle.pose.position;
        let radius = arc.radius_ahead.max(arc.radius_across) * self.scrunch.0.abs().max(self.scrunch.1.abs());
        let samples = (radius * arc.sweep.abs().to_radians() * 2.0).clamp(1.0, 100_000.0).ceil();
        let mut cells: Vec<Point> = (0..=samples as usize)
            .map(|sample| self.offset_along(arc, arc.sweep * sample as f64 / samples))
            // Rounding the offset, not the sum, keeps a circle symmetric.
            .map(|(x, y)| Point { x: around.x + x.round(), y: around.y - y.round() })
            .collect();
        self.work += cells.len();
        cells.dedup();
        if cells.len() > 1 && cells.first() == cells.last() {
            cells.pop();
        }
        cells.retain(|cell| cell.is_finite());
        self.paintings.push_back(Painting::Cells(cells.into_iter()));
    }

    pub(super) fn label_cell(&mut self, text: &str) {
        // Every cell is printed as wide as the widest label.
        const LONGEST: usize = 80;
        if let Some((row, column)) = self.cell_under(self.turtle.pose.position) {
            let text: String = text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c }).collect();
            let cell = if text.is_empty() { Cell::Blank } else { Cell::Label(text.into(), self.turtle.color()) };
            self.set_cell(row, column, cell);
        }
    }

    /// Flood-fills the cells that equal the turtle's own and are connected to it by their sides.
    pub(super) fn flood_floor(&mut self, color: Option<Color>) {
        let (Some(floor), Some(start)) = (self.drawing.floor(), self.cell_under(self.turtle.pose.position)) else {
            return;
        };
        let new = if self.turtle.mode == PenMode::Erase { Cell::Blank } else { Cell::Glyph(self.turtle.glyph, color) };
        let old = floor.cell(start.0, start.1).clone();
        if old != new {
            self.paintings.push_back(Painting::Flood { old, new, frontier: [start].into() });
        }
    }

    pub(super) fn fill_cells_within(&mut self, corners: Vec<Point>, color: Color) {
        let Bounds { min, max } = Bounds::around(corners.iter().copied());
        let (row, left) = self.visible_range(min.y, max.y, self.floor_size().y);
        self.paintings.push_back(Painting::Polygon { corners, color, row, left });
    }

    /// The rows and columns from the turtle to the floor's bottom right corner. `None` on the canvas.
    pub fn room(&self) -> Option<(usize, usize)> {
        let floor = self.drawing.floor()?;
        let corner = cell_at(floor, self.turtle.pose.position);
        Some(corner.map_or((0, 0), |(row, column)| (floor.rows() - row, floor.columns() - column)))
    }

    pub(super) fn board_on_floor(&mut self, mut board: Board) {
        let area = board.rows as usize * board.columns as usize;
        let blanks = if board.squares().len() < area { area } else { 0 };
        let corner = centre(self.turtle.pose.position);
        if let Pieces::Scripted { corner: cell, .. } = &mut board.pieces {
            *cell = (corner.y as u32, corner.x as u32);
        }
        self.paintings.push_back(Painting::Board { board: Some(Box::new(board)), corner, blanks, done: 0 });
    }
}
