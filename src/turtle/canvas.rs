//! Moving on the canvas.

use super::{Blocked, EdgeRule, World};
use crate::drawing::{Mark, Point, Surface};
use crate::geometry::{Bounds, clip_line};

pub const DEFAULT_SIZE: (f64, f64) = (1000.0, 1000.0);

/// A wrapping move is drawn across at most this many edges. By then it only retraces ink that it has left.
pub const MOST_CROSSINGS: usize = 10_000;

pub fn is_within((width, height): (f64, f64), point: Point) -> bool {
    // Rounding must not push a turtle over an edge that it walked up to.
    point.x.abs() <= width / 2.0 + 1e-7 && point.y.abs() <= height / 2.0 + 1e-7
}

pub fn wrapped((width, height): (f64, f64), point: Point) -> Point {
    let wrap =
        |at: f64, size: f64| if at.abs() <= size / 2.0 { at } else { (at + size / 2.0).rem_euclid(size) - size / 2.0 };
    Point { x: wrap(point.x, width), y: wrap(point.y, height) }
}

impl World {
    pub fn set_canvas_size(&mut self, width: f64, height: f64) {
        self.drawing.surface = Surface::Canvas { edges: Some((width, height)) };
    }

    #[inline]
    pub(super) fn cross_canvas(&mut self, target: Point) -> Result<(), Blocked> {
        match self.drawing.surface {
            Surface::Canvas { edges: Some(size) } if self.edge != EdgeRule::Window && !is_within(size, target) => {
                self.meet_edge(size, target)
            }
            _ => {
                self.line_to(target);
                Ok(())
            }
        }
    }

    #[inline]
    fn line_to(&mut self, target: Point) {
        if self.turtle.pen_down {
            self.record(Mark::Line(target));
        }
        self.turtle.pose.position = target;
    }

    #[cold]
    fn meet_edge(&mut self, (width, height): (f64, f64), mut target: Point) -> Result<(), Blocked> {
        let edges = Bounds::centred(width, height);
        let end = wrapped((width, height), target);
        for _ in 0..MOST_CROSSINGS {
            self.work += 1;
            if is_within((width, height), target) {
                self.line_to(target);
                return Ok(());
            }
            let from = self.turtle.pose.position;
            let at_edge = from.lerp(target, clip_line([from, target], edges).map_or(0.0, |(_, leave)| leave));
            if at_edge != from {
                self.line_to(at_edge);
            }
            if self.edge == EdgeRule::Fence {
                return Err(Blocked::Fence);
            }
            let position = &mut self.turtle.pose.position;
            for (at, goal, size) in [(&mut position.x, &mut target.x, width), (&mut position.y, &mut target.y, height)]
            {
                let side = goal.signum();
                if goal.abs() > size / 2.0 && *at * side >= size / 2.0 - 1e-7 {
                    (*at, *goal) = (-side * size / 2.0, *goal - side * size);
                }
            }
        }
        self.turtle.pose.position = end;
        Ok(())
    }
}
