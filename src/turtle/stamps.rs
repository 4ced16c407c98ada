//! Stamping at the turtle's place: its own shape, blocks of colour, and the clipboard's pixels.

use std::sync::Arc;

use super::World;
use crate::drawing::{Color, PenMode, Point};

/// A turtle's outline, with y growing ahead of it and x to its right.
#[derive(Clone, Default, PartialEq)]
pub enum TurtleShape {
    #[default]
    Triangle,
    Turtle,
    Arrow,
    Square,
    Circle,
    Star,
    Corners(Arc<[Point]>),
}

impl TurtleShape {
    pub const NAMED: [(&str, Self); 6] = [
        ("triangle", Self::Triangle),
        ("turtle", Self::Turtle),
        ("arrow", Self::Arrow),
        ("square", Self::Square),
        ("circle", Self::Circle),
        ("star", Self::Star),
    ];

    pub fn corners(&self) -> Vec<Point> {
        let around = |count: u32, radius: &dyn Fn(u32) -> f64| {
            (0..count)
                .map(|index| Point::towards(360.0 * f64::from(index) / f64::from(count)) * radius(index))
                .collect()
        };
        let right_half: &[(f64, f64)] = match self {
            Self::Corners(corners) => return corners.to_vec(),
            Self::Circle => return around(48, &|_| 10.0),
            Self::Star => return around(10, &|index| if index % 2 == 0 { 12.0 } else { 4.6 }),
            Self::Triangle => &[(0.0, 14.0), (8.0, -6.0)],
            Self::Arrow => &[(0.0, 14.0), (8.0, 3.0), (3.0, 3.0), (3.0, -10.0)],
            Self::Square => &[(10.0, 10.0), (10.0, -10.0)],
            Self::Turtle => &[
                (1.5, 15.0),
                (3.0, 12.5),
                (2.0, 9.0),
                (4.5, 7.5),
                (9.0, 10.0),
                (11.0, 7.0),
                (7.0, 4.0),
                (7.5, 0.0),
                (7.0, -4.0),
                (10.0, -8.0),
                (8.0, -10.5),
                (4.5, -7.0),
                (1.5, -8.5),
                (0.0, -13.0),
            ],
        };
        let left_half = right_half.iter().rev().filter(|&&(x, _)| x != 0.0).map(|&(x, y)| (-x, y));
        right_half.iter().copied().chain(left_half).map(|(x, y)| Point { x, y }).collect()
    }
}

/// A rectangle of pixels, in rows from the bottom.
pub struct Clipboard {
    pub width: usize,
    pub colors: Vec<Color>,
}

impl Clipboard {
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.colors)
    }
}

impl World {
    pub fn set_shape(&mut self, shape: TurtleShape) {
        self.drawing.turtle_shape = (shape != TurtleShape::Turtle).then(|| shape.corners());
        self.turtle.shape = shape;
    }

    /// Prints the turtle's shape in the pen's colour, whether or not the pen is down. On the floor that marks its cell.
    pub fn stamp(&mut self) {
        let pose = self.turtle.pose;
        self.has_drawn = true;
        if self.is_floor() {
            return self.dot(pose.position);
        }
        let corners: Vec<_> =
            self.turtle.shape.corners().into_iter().map(|corner| pose.position.offset(pose.heading, corner)).collect();
        self.work += corners.len();
        self.patch(corners, self.paint_color());
    }

    /// What the pen leaves on a blank surface.
    pub fn paint_color(&self) -> Color {
        if self.turtle.mode == PenMode::Erase { self.background.color } else { self.turtle.pen().color }
    }

    /// Draws the sides of a polygon on the canvas, or its corners on the floor. The turtle stays.
    pub fn outline(&mut self, corners: &[Point]) {
        self.work += corners.len();
        if self.is_floor() {
            return corners.iter().for_each(|&corner| self.dot(corner));
        }
        if corners.iter().all(|corner| corner.is_finite()) {
            self.polyline(&[corners, &corners[..1]].concat());
        }
    }

    /// Fills a polygon, without an outline.
    pub fn patch(&mut self, corners: Vec<Point>, color: Color) {
        let was_down = std::mem::replace(&mut self.turtle.pen_down, false);
        self.fill_shape(corners, color);
        self.turtle.pen_down = was_down;
    }

    /// Fills a rectangle of pixels, whose lower left one is `corner` away from the pixel under the turtle.
    pub fn block(&mut self, corner: Point, width: f64, height: f64, color: Color) {
        let here = self.turtle.pose.position;
        let (left, bottom) = (here.x.round() + corner.x - 0.5, here.y.round() + corner.y - 0.5);
        let corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)];
        self.patch(corners.map(|(x, y)| Point { x: left + x, y: bottom + y }).into(), color);
    }

    /// Pastes one row of the clipboard, whose lower left corner goes to the turtle.
    pub fn paste_row(&mut self, row: usize, colors: &[Color]) {
        let mut column = 0;
        for run in colors.chunk_by(|a, b| a == b) {
            self.block(Point { x: column as f64, y: row as f64 }, run.len() as f64, 1.0, run[0]);
            column += run.len();
        }
        self.work += colors.len();
    }
}
