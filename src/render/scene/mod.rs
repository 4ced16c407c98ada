//! Turns a drawing's marks into shapes.

mod board;
mod floor;
mod plotter;

pub(super) use plotter::Plotter;

use super::shape::Shape;
use super::view::{Bounds, Extent, Framing, View};
use crate::drawing::{Board, Color, Drawing, Floor, Mark, Point, Surface};

/// The side beyond which a still picture is scaled down.
const LONGEST_SIDE: f64 = 2000.0;

/// How much a picture can show.
#[derive(Clone, Copy)]
pub(super) struct Detail {
    /// Pixels a step.
    pub scale: f64,
    /// Whether to paint a board's squares and the floor's grid, which would drown Braille dots.
    pub backdrop: bool,
}

impl Detail {
    pub fn full(view: &View) -> Self {
        Self { scale: view.scale, backdrop: true }
    }
}

/// A drawing as it is now.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub drawing: &'a Drawing,
    pub subject: Subject<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Subject<'a> {
    Canvas,
    Floor(&'a Floor),
    /// A board with nothing else, on either surface.
    Board(&'a Board),
}

impl<'a> Scene<'a> {
    /// The drawing, or just its board if there is nothing else to see.
    pub fn of(drawing: &'a Drawing) -> Self {
        let marks = drawing.scene();
        let board = match drawing.floor() {
            Some(floor) => floor::lone_board(floor, marks),
            None => {
                let mut visible = marks.iter().filter(|mark| mark.is_visible());
                match (visible.next(), visible.next()) {
                    (Some(Mark::Board(board)), None) => Some(&**board),
                    _ => None,
                }
            }
        };
        board.map_or(Self::whole(drawing), |board| Self { drawing, subject: Subject::Board(board) })
    }

    /// The drawing with all of its surface.
    pub fn whole(drawing: &'a Drawing) -> Self {
        let subject = drawing.floor().map_or(Subject::Canvas, Subject::Floor);
        Self { drawing, subject }
    }

    pub fn background(&self) -> Color {
        self.drawing.background
    }

    /// What a still picture must show, and a view of it.
    pub fn still(&self, size: Option<(u32, u32)>) -> (Extent, View) {
        let extent = self.extent(self.drawing.scene());
        (extent, View::new(&extent, size, LONGEST_SIDE))
    }

    /// The room that it takes to show these marks of the drawing.
    pub fn extent(&self, marks: &[Mark]) -> Extent {
        let squares = |bounds| Extent { bounds, framing: Framing::Squares, shapes: 0 };
        match self.subject {
            Subject::Board(board) => squares(board::bounds(board, Point::default())),
            Subject::Floor(floor) => squares(floor::bounds(floor)),
            Subject::Canvas => self.canvas_extent(marks),
        }
    }

    fn canvas_extent(&self, marks: &[Mark]) -> Extent {
        let (mut bounds, mut shapes) = (Bounds::EMPTY, 0);
        let detail = Detail { scale: 0.0, backdrop: false };
        let mut plotter = Plotter::new(self, self.background(), detail);
        for mark in marks {
            if let Mark::Board(board) = mark {
                let Bounds { min, max } = board::bounds(board, plotter.position);
                bounds.include(min, 0.0);
                bounds.include(max, 0.0);
                shapes += 3 * board.squares().len() as u64;
            } else {
                plotter.plot(mark, &mut |shape| {
                    bounds.include_shape(shape);
                    shapes += 1;
                });
            }
        }
        let (bounds, framing) = match self.drawing.surface {
            Surface::Canvas { edges: Some((width, height)) } => {
                let (width, height) = (plotter::tame(width), plotter::tame(height));
                (Bounds::centred(width, height), Framing::Edges)
            }
            _ if bounds.is_empty() => (Bounds::centred(90.0, 90.0), Framing::Lines),
            _ => (bounds, Framing::Lines),
        };
        Extent { bounds, framing, shapes }
    }

    /// Hands over every shape, from the bottom up.
    pub fn paint(&self, detail: Detail, paint: &mut impl FnMut(Shape)) {
        match self.subject {
            Subject::Board(board) => board::paint_framed(board, Point::default(), detail, paint),
            Subject::Floor(floor) => {
                floor::paint(floor, self.drawing.scene(), self.background(), detail, paint);
            }
            Subject::Canvas => {
                let mut plotter = Plotter::new(self, self.background(), detail);
                for mark in self.drawing.scene() {
                    plotter.plot(mark, paint);
                }
            }
        }
    }

    /// Where a turtle's position is among the shapes.
    pub fn place(&self, position: Point) -> Point {
        Plotter::place(self.drawing.floor().is_some(), position)
    }

    /// Hands over what lies under every mark.
    #[cfg(feature = "raster")]
    pub fn paint_backdrop(&self, background: Color, detail: Detail, paint: &mut impl FnMut(Shape)) {
        if let Subject::Floor(floor) = self.subject {
            floor::paint_grid(floor, background, detail, paint);
        }
    }
}
