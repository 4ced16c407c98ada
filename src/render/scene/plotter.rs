//! Follows the marks one by one, keeping the current point and pen.

use super::{Detail, Scene, board, floor};
use crate::drawing::{Arc, BOARD_SQUARE, Color, Mark, Pen, PenMode, Point};
use crate::render::shape::{Ellipse, Shape, Text, point};

/// Keeps a length small enough that sums and squares of lengths stay finite.
#[inline]
pub(super) fn tame(length: f64) -> f64 {
    length.clamp(-1e140, 1e140)
}

#[derive(Clone)]
pub(in crate::render) struct Plotter {
    /// The current point, among the shapes.
    pub position: Point,
    pen: Pen,
    background: Color,
    on_floor: bool,
    detail: Detail,
}

impl Plotter {
    pub fn new(scene: &Scene, background: Color, detail: Detail) -> Self {
        let on_floor = scene.drawing.floor().is_some();
        Self { position: Self::place(on_floor, Point::default()), pen: Pen::default(), background, on_floor, detail }
    }

    /// On the floor, a cell's middle is its column and row times `BOARD_SQUARE`.
    #[inline]
    pub(super) fn place(on_floor: bool, Point { x, y }: Point) -> Point {
        if on_floor { point(tame(x) * BOARD_SQUARE, tame(y) * BOARD_SQUARE) } else { point(tame(x), -tame(y)) }
    }

    /// Hands over the shapes of one mark.
    #[inline]
    pub fn plot(&mut self, mark: &Mark, paint: &mut impl FnMut(Shape)) {
        match mark {
            Mark::Jump(to) => self.position = Self::place(self.on_floor, *to),
            Mark::Line(to) => {
                let to = Self::place(self.on_floor, *to);
                paint(Shape::Line(self.position, to, self.pen));
                self.position = to;
            }
            Mark::Pen(pen) => {
                self.pen = *pen;
                self.pen.width = tame(pen.width);
                if pen.mode == PenMode::Erase {
                    self.pen.color = self.background;
                }
            }
            Mark::Arc(arc) => paint(Shape::Arc(self.ellipse(arc), self.pen)),
            Mark::Label(label) => paint(Shape::Text(Text {
                text: &label.text,
                anchor: self.position,
                centred: false,
                size: tame(label.height).abs(),
                rotation: label.rotation % 360.0,
                color: self.pen.color,
            })),
            Mark::Flood(color) => paint(Shape::Flood(self.position, *color)),
            Mark::Polygon(polygon) => {
                let corners = polygon.corners.iter();
                let corners: Vec<_> = corners.map(|&p| Self::place(self.on_floor, p)).collect();
                paint(Shape::Polygon(&corners, polygon.fill));
                if polygon.outlined {
                    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                        paint(Shape::Line(from, to, self.pen));
                    }
                }
            }
            Mark::Cell { row, column, cell } => {
                let place = (usize::from(*row), usize::from(*column));
                floor::repaint_cell(place, cell, self.background, self.detail, paint);
            }
            Mark::Board(board) if self.on_floor => {
                board::paint(board, floor::corner(self.position), self.detail, paint);
            }
            Mark::Board(board) => board::paint_framed(board, self.position, self.detail, paint),
            Mark::Clear => (self.position, self.pen) = (Point::default(), Pen::default()),
            Mark::Background(_) | Mark::Pause(_) => {}
        }
    }

    fn ellipse(&self, arc: &Arc) -> Ellipse {
        Ellipse {
            centre: self.position,
            heading: arc.heading,
            radius_ahead: tame(arc.radius_ahead),
            radius_across: tame(arc.radius_across),
            sweep: arc.sweep,
        }
    }
}
