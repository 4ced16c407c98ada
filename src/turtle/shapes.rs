//! Arcs, and the shapes that `filled` fills.

use super::{Blocked, World, cosine, normalize, sine};
use crate::drawing::{Arc, Color, Mark, Point, Polygon};

/// A `filled` shape that is being drawn.
#[derive(Clone)]
pub(super) struct Outline {
    /// The corners of the turtle's walk.
    pub walk: Vec<Point>,
    /// The corners of the disc or slice within each arc.
    sectors: Vec<Vec<Point>>,
    sector_bytes: usize,
}

impl Outline {
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.walk) + self.sector_bytes
    }
}

/// How far right of and above its centre an arc is, after `degrees` of it.
pub(super) fn offset_along(arc: &Arc, degrees: f64) -> (f64, f64) {
    let (across, up) = (sine(arc.heading), cosine(arc.heading));
    let (ahead, aside) = (arc.radius_ahead * cosine(degrees), arc.radius_across * sine(degrees));
    (ahead * across + aside * up, ahead * up - aside * across)
}

impl World {
    /// Part of an ellipse around the turtle, clockwise from its heading.
    pub fn arc(&mut self, sweep: f64, radius_ahead: f64, radius_across: f64) {
        let (heading, sweep) = (self.turtle.pose.heading, sweep.clamp(-360.0, 360.0));
        let heading = if radius_ahead < 0.0 { normalize(heading + 180.0) } else { heading };
        let arc = Arc { heading, radius_ahead: radius_ahead.abs(), radius_across: radius_across.abs(), sweep };
        self.add_sector(&arc);
        match (self.turtle.pen_down, self.is_floor()) {
            (false, _) => self.has_moved = true,
            (true, true) => self.arc_on_floor(&arc),
            (true, false) => self.record(Mark::Arc(Box::new(arc))),
        }
    }

    /// Walks part of a circle whose centre is `radius` to the turtle's right.
    pub fn walk_arc(&mut self, sweep: f64, radius: f64) -> Result<(), Blocked> {
        let (heading, side) = (self.turtle.pose.heading, radius.signum());
        self.turtle.face(heading + 90.0);
        self.hop(radius)?;
        self.turtle.face(heading - 90.0);
        self.arc(sweep * side, radius, radius);
        self.turtle.face(heading - 90.0 + sweep % 360.0 * side);
        self.hop(radius)?;
        self.turtle.face(heading + sweep % 360.0 * side);
        Ok(())
    }

    /// Goes forward without drawing, and whatever the edges.
    fn hop(&mut self, distance: f64) -> Result<(), Blocked> {
        let target = Some(self.ahead(distance)).filter(|target| target.x.is_finite() && target.y.is_finite());
        self.turtle.pose.position = target.ok_or(Blocked::Overflow)?;
        Ok(())
    }

    fn add_sector(&mut self, arc: &Arc) {
        let (centre, up) = (self.turtle.pose.position, if self.is_floor() { -1.0 } else { 1.0 });
        let Some(outline) = self.outlines.last_mut() else { return };
        let steps = arc.sweep.abs().ceil().max(1.0);
        let rim = (0..=steps as usize).map(|step| offset_along(arc, arc.sweep * step as f64 / steps));
        let rim = rim.map(|(x, y)| Point { x: centre.x + x, y: centre.y + up * y });
        let corners: Vec<_> = rim.chain((arc.sweep.abs() < 360.0).then_some(centre)).collect();
        self.work += corners.len();
        if corners.iter().all(|corner| corner.x.is_finite() && corner.y.is_finite()) {
            outline.sector_bytes += size_of_val(&*corners);
            outline.sectors.push(corners);
        }
    }

    pub fn begin_shape(&mut self) {
        self.outlines.push(Outline { walk: vec![self.turtle.pose.position], sectors: Vec::new(), sector_bytes: 0 });
    }

    /// Fills the shape that the turtle has walked since `begin_shape`, and the arcs that it drew.
    pub fn end_shape(&mut self, fill: Color) {
        let Some(outline) = self.outlines.pop() else { return };
        for corners in [outline.walk].into_iter().chain(outline.sectors).filter(|corners| corners.len() > 2) {
            if self.is_floor() {
                self.fill_cells_within(&corners, fill);
            } else {
                self.record(Mark::Polygon(Box::new(Polygon { corners, fill, outlined: self.turtle.pen_down })));
            }
        }
    }

    /// Forgets the shapes that an error or a `stop` left unfinished.
    pub fn abandon_shapes(&mut self) {
        self.outlines.clear();
    }
}
