//! Under `wrap`: absolute moves, curves and filled shapes that pass an edge.
//!
//! Each is worked out on an endless plane, which is then cut into copies of the surface.

use super::painting::MOST_LAPS;
use super::{Blocked, Edge, Stroke, World, canvas, floor};
use crate::drawing::{Color, Mark, Point, Polygon, Surface};

impl World {
    /// Where a point of the endless plane lies on the surface. Only `wrap` moves it.
    pub(super) fn wrapped(&self, point: Point) -> Point {
        match self.drawing.surface {
            _ if self.edge != Edge::Wrap => point,
            Surface::Floor(ref floor) => floor::wrapped(floor, point),
            Surface::Canvas { edges } => edges.map_or(point, |size| canvas::wrapped(size, point)),
        }
    }

    /// A graph that leaves by one edge goes on from where its last point was meant to be. But after
    /// `setx xcor + 1` the turtle's own place is meant, so each coordinate takes the nearer start.
    pub(super) fn go_round_to(&mut self, x: Option<f64>, y: Option<f64>) -> Result<(), Blocked> {
        let here = self.turtle.pose.position;
        let meant = self.turtle.unwrapped.unwrap_or(here);
        let along = |goal: Option<f64>, here: f64, meant: f64| match goal {
            Some(goal) if (goal - meant).abs() < (goal - here).abs() => (here + (goal - meant), goal),
            Some(goal) => (goal, goal),
            None => (here, meant),
        };
        let (across, up) = (along(x, here.x, meant.x), along(y, here.y, meant.y));
        self.travel(Point { x: across.0, y: up.0 }, Stroke::Steps)?;
        let goal = Point { x: across.1, y: up.1 };
        self.turtle.unwrapped = Some(goal).filter(|&goal| !self.holds(goal));
        Ok(())
    }

    /// Follows a move that was aimed at `target`.
    pub(super) fn note_wrapping(&mut self, target: Point) {
        let here = self.turtle.pose.position;
        self.turtle.unwrapped = None;
        if !self.outlines.is_empty() {
            self.drift = Point { x: self.drift.x + (target.x - here.x), y: self.drift.y + (target.y - here.y) };
        }
    }

    /// Draws lines through points of the canvas, or of the endless plane. The turtle stays.
    pub(super) fn trace(&mut self, points: &[Point]) {
        let (own, edge) = (self.turtle.pose.position, self.edge);
        // As with an arc, only wrapping heeds the edges.
        self.edge = if edge == Edge::Wrap { edge } else { Edge::Window };
        let work = self.work;
        for pair in points.windows(2) {
            let from = self.wrapped(pair[0]);
            let to = Point { x: from.x + (pair[1].x - pair[0].x), y: from.y + (pair[1].y - pair[0].y) };
            if to.x.is_finite() && to.y.is_finite() && self.work - work < points.len() + canvas::MOST_CROSSINGS {
                self.turtle.pose.position = from;
                _ = self.cross_canvas(to);
            }
        }
        (self.turtle.pose.position, self.edge) = (own, edge);
    }

    /// Fills the part of a shape that falls on each copy of the canvas.
    pub(super) fn fill_round(&mut self, corners: &[Point], fill: Color, (width, height): (f64, f64)) {
        let laps = |coordinate: fn(&Point) -> f64, size: f64| {
            let lap = |at: f64| (at / size).round();
            let first = lap(corners.iter().map(coordinate).fold(f64::INFINITY, f64::min));
            let last = lap(corners.iter().map(coordinate).fold(f64::NEG_INFINITY, f64::max));
            (0..=(last - first).min(MOST_LAPS) as usize).map(move |index| (first + index as f64) * size)
        };
        for x in laps(|corner| corner.x, width) {
            let strip =
                within(corners.iter().map(|corner| Point { x: corner.x - x, ..*corner }).collect(), |at| at.x, width);
            for y in laps(|corner| corner.y, height) {
                self.work += strip.len();
                let part = within(
                    strip.iter().map(|corner| Point { y: corner.y - y, ..*corner }).collect(),
                    |at| at.y,
                    height,
                );
                if part.len() > 2 && part.iter().all(|corner| corner.x.is_finite() && corner.y.is_finite()) {
                    self.record(Mark::Polygon(Box::new(Polygon { corners: part, fill, outlined: false })));
                }
            }
        }
        if self.turtle.pen_down {
            self.trace(&[corners, &corners[..1]].concat());
        }
    }
}

/// The part of a polygon whose `coordinate` is within half of `size` from 0: Sutherland and Hodgman's clipping.
fn within(corners: Vec<Point>, coordinate: fn(Point) -> f64, size: f64) -> Vec<Point> {
    [1.0, -1.0].into_iter().fold(corners, |corners, side| {
        let excess = |point| side * coordinate(point) - size / 2.0;
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        sides
            .flat_map(|(&a, &b)| {
                let crossing = ((excess(a) <= 0.0) != (excess(b) <= 0.0))
                    .then(|| super::between(a, b, excess(a) / (excess(a) - excess(b))));
                (excess(a) <= 0.0).then_some(a).into_iter().chain(crossing)
            })
            .collect()
    })
}
