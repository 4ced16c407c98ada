//! Questions about what a drawing shows.

use super::{Board, Color, Drawing, Mark, Pen, PenMode, Point};

/// A straight line on the canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Segment {
    /// Where it starts.
    pub from: Point,
    /// Where it ends.
    pub to: Point,
    /// The pen's colour, or the background's if the pen was erasing.
    pub color: Color,
    /// The pen's width.
    pub width: f64,
}

impl Drawing {
    /// Whether nothing has been drawn since it was last cleared.
    pub fn is_blank(&self) -> bool {
        match self.floor() {
            Some(floor) => floor.is_blank(),
            None => !self.scene().iter().any(Mark::is_visible),
        }
    }

    /// Whether something was drawn, but all of it in the background's colour.
    pub fn is_invisible(&self) -> bool {
        let hidden = match self.floor() {
            Some(floor) => (floor.marked_cells()).all(|(_, _, cell)| cell.color() == Some(self.background)),
            None => self.marks_with_pens().all(|(mark, _, pen)| {
                let pen_is_hidden = pen.mode != PenMode::Reverse && pen.color == self.background;
                match mark {
                    Mark::Line(_) | Mark::Arc(_) | Mark::Label(_) => pen_is_hidden,
                    Mark::Flood(color) => *color == self.background,
                    Mark::Polygon(polygon) => polygon.fill == self.background && (pen_is_hidden || !polygon.outlined),
                    _ => !mark.is_visible(),
                }
            }),
        };
        hidden && !self.is_blank()
    }

    pub(crate) fn has_floods(&self) -> bool {
        self.scene().iter().any(|mark| matches!(mark, Mark::Flood(_)))
    }

    /// Whether the script has waited, and so times its own animation.
    pub fn is_paced(&self) -> bool {
        self.paused
    }

    /// The lines that the turtle walked on the canvas since it was last cleared, in order.
    pub fn segments(&self) -> impl Iterator<Item = Segment> {
        self.marks_with_pens().filter_map(|(mark, from, pen)| {
            let &Mark::Line(to) = mark else { return None };
            let Pen { color, width, .. } = pen;
            Some(Segment { from, to, color, width })
        })
    }

    /// The board that was drawn last, if nothing has been drawn since.
    pub fn newest_board(&self) -> Option<&Board> {
        match self.scene() {
            [.., Mark::Board(board)] | [.., Mark::Board(board), Mark::Jump(_)] => Some(board),
            _ => None,
        }
    }

    /// Each mark of the scene, with the point that it starts at and its pen.
    pub(crate) fn marks_with_pens(&self) -> impl Iterator<Item = (&Mark, Point, Pen)> {
        let (mut position, mut pen) = (Point::default(), Pen::default());
        self.scene().iter().map(move |mark| {
            let start = position;
            match *mark {
                Mark::Jump(to) | Mark::Line(to) => position = to,
                Mark::Pen(new) => pen = new,
                _ => {}
            }
            if pen.mode == PenMode::Erase {
                pen.color = self.background;
            }
            (mark, start, pen)
        })
    }
}
