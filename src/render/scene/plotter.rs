//! Follows the marks one by one, keeping the current point and pen.

use super::board::Layout;
use super::{Detail, Scene, floor};

use crate::drawing::{Arc, BOARD_SQUARE, Board, Color, Label, Mark, Pen, PenMode, Point, Polygon};
use crate::interrupt::{ITEM, Interrupt, Interruptible};
use crate::render::shape::{Ellipse, Paint, Shape, Text, point};

/// Keeps a length small enough that sums and squares of lengths stay finite.
#[inline]
pub(super) fn tame(length: f64) -> f64 {
    length.clamp(-1e140, 1e140)
}

#[derive(Clone)]
pub(in crate::render) struct Plotter<'a> {
    /// The current point, among the shapes.
    pub position: Point,
    pen: Pen,
    background: Color,
    on_floor: bool,
    detail: Detail,
    interrupt: &'a Interrupt<'a>,
}

impl<'a> Plotter<'a> {
    pub fn new(scene: &Scene<'a>, background: Color, detail: Detail) -> Self {
        let on_floor = scene.drawing.floor().is_some();
        Self {
            position: Self::place(on_floor, Point::default()),
            pen: Pen::default(),
            background,
            on_floor,
            detail,
            interrupt: scene.interrupt,
        }
    }

    /// On the floor, a cell's middle is its column and row times `BOARD_SQUARE`.
    #[inline]
    pub(super) fn place(on_floor: bool, Point { x, y }: Point) -> Point {
        if on_floor { point(tame(x) * BOARD_SQUARE, tame(y) * BOARD_SQUARE) } else { point(tame(x), -tame(y)) }
    }

    /// Hands over the shapes of one mark.
    #[inline]
    pub fn plot(&mut self, mark: &Mark, paint: &mut impl Paint) -> Interruptible {
        self.interrupt.work(ITEM)?;
        match mark {
            Mark::Jump(to) => self.position = Self::place(self.on_floor, *to),
            Mark::Line(to) => {
                let to = Self::place(self.on_floor, *to);
                paint(Shape::Line(self.position, to, self.pen))?;
                self.position = to;
            }
            Mark::Pen(pen) => {
                self.pen = *pen;
                self.pen.width = tame(pen.width);
                if pen.mode == PenMode::Erase {
                    self.pen.color = self.background;
                }
            }
            Mark::Arc(arc) => paint(Shape::Arc(self.ellipse(arc), self.pen))?,
            Mark::Label(label) => self.label(label, paint)?,
            Mark::Flood(color) => paint(Shape::Flood(self.position, *color))?,
            Mark::Polygon(polygon) => self.polygon(polygon, paint)?,
            Mark::Cell { row, column, cell } => {
                let place = (usize::from(*row), usize::from(*column));
                floor::repaint_cell(place, cell, self.background, self.detail, self.interrupt, paint)?;
            }
            Mark::Board(board) => self.paint_board(&self.layout(board), paint)?,
            Mark::Clear => (self.position, self.pen) = (Point::default(), Pen::default()),
            Mark::BoardChange(_) | Mark::Background(_) | Mark::Pause(_) => {}
        }
        Ok(())
    }

    /// Hands over the shapes of `board.after(steps)`, and returns how many pieces that shows.
    #[cfg(feature = "raster")]
    pub fn plot_steps(&self, board: &Board, steps: usize, paint: &mut impl Paint) -> Interruptible<usize> {
        let earlier;
        let layout = if steps >= board.steps() {
            self.layout(board)
        } else if board.search.is_empty() {
            // A path may be too long to copy for every frame.
            self.layout(board).first_pieces(steps)
        } else {
            earlier = board.after(steps);
            self.layout(&earlier)
        };
        self.paint_board(&layout, paint)?;
        Ok(layout.pieces.len())
    }

    fn layout<'b>(&'b self, board: &'b Board) -> Layout<'b> {
        let corner = if self.on_floor { floor::corner(self.position) } else { self.position };
        Layout::new(board, corner, self.detail, self.interrupt)
    }

    fn paint_board(&self, layout: &Layout, paint: &mut impl Paint) -> Interruptible {
        if self.on_floor { layout.paint_unframed(paint) } else { layout.paint_framed(paint) }
    }

    fn label(&self, label: &Label, paint: &mut impl Paint) -> Interruptible {
        let (size, rotation) = (tame(label.height).abs(), label.rotation % 360.0);
        let text =
            Text { text: &label.text, anchor: self.position, centred: false, size, rotation, color: self.pen.color };
        // An eraser also takes the soft edges of the letters that it writes over.
        if self.pen.mode == PenMode::Erase && self.detail.scale > 0.0 {
            for (right, down) in
                [(-1.0, -1.0), (-1.0, 0.0), (-1.0, 1.0), (0.0, -1.0), (0.0, 1.0), (1.0, -1.0), (1.0, 0.0), (1.0, 1.0)]
            {
                let anchor =
                    point(self.position.x + right / self.detail.scale, self.position.y + down / self.detail.scale);
                paint(Shape::Text(Text { anchor, ..text }))?;
            }
        }
        paint(Shape::Text(text))
    }

    fn polygon(&self, polygon: &Polygon, paint: &mut impl Paint) -> Interruptible {
        let mut corners = Vec::with_capacity(polygon.corners.len());
        let place = |&corner: &Point| Self::place(self.on_floor, corner);
        self.interrupt.in_chunks(&polygon.corners, |chunk| corners.extend(chunk.iter().map(place)))?;
        paint(Shape::Polygon(&corners, polygon.fill))?;
        if polygon.outlined {
            for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                self.interrupt.work(ITEM)?;
                paint(Shape::Line(from, to, self.pen))?;
            }
        }
        Ok(())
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
