//! A drawing as shapes for your own painter, while it is being drawn.
//!
//! Places are in turtle steps, with y growing downward. A cell of the floor and a square of a board are
//! [`SQUARE`] wide, and the middle of the floor's first cell is the origin.
//!
//! ```
//! use turtle_logo::render::live::{Follower, Shape};
//! use turtle_logo::{Dialect, Session};
//!
//! let (mut session, mut follower) = (Session::with_dialect(Dialect::Logo), Follower::default());
//! for (script, lines) in [("repeat 3 [fd 50 rt 120]", 3), ("fd 10", 1)] {
//!     session.run(script)?;
//!     let mut new = 0;
//!     follower.catch_up(session.drawing(), 1.0, |shape| new += usize::from(matches!(shape, Shape::Line { .. })));
//!     assert_eq!(new, lines);
//! }
//! # Ok::<(), turtle_logo::Error>(())
//! ```

use super::raster::Raster;
use super::scene::{Detail, Plotter, Scene, Subject};
use super::shape::{Shape as Plain, point};
use super::view::{Bounds, Framing};
use crate::drawing::{BOARD_SQUARE, Color, Drawing, Mark, Pen, PenMode, Point, Pose};
use crate::interrupt::{Interrupt, Interruptible};

/// The side of a cell or a square.
pub const SQUARE: f64 = BOARD_SQUARE;

/// One thing to paint, over all before it. Angles are in degrees, clockwise.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Shape<'a> {
    /// All earlier shapes are void, and the picture starts again.
    Wipe,
    /// With round ends, so one of no length is a dot.
    Line { from: Point, to: Point, nib: Nib },
    /// Part of an ellipse, from `heading` on. One radius lies along that, and one across it.
    Arc { centre: Point, heading: f64, radius_ahead: f64, radius_across: f64, sweep: f64, nib: Nib },
    /// Filled by the even-odd rule.
    Polygon { corners: &'a [Point], color: Color },
    /// By its top left and bottom right corners, with sharp edges.
    Rectangle { corners: [Point; 2], color: Color },
    /// What a `fill` reaches in the PNG, as such rectangles.
    Flooded { rectangles: &'a [[Point; 2]], color: Color },
    /// In DejaVu Sans, from the start of its baseline or from the middle of that.
    Text { text: &'a str, anchor: Point, is_centred: bool, size: f64, rotation: f64, color: Color },
}

/// What a line is drawn with. No line should be thinner than a pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Nib {
    /// The background's, if it erases.
    pub color: Color,
    /// In steps.
    pub width: f64,
    /// An eraser should be two pixels wider, to take the soft edges of what it retraces.
    pub erases: bool,
    /// Whether it inverts what it crosses.
    pub reverses: bool,
}

/// What the shapes lie on, and who stands there.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sheet {
    /// Its colour.
    pub background: Color,
    /// The top left and bottom right corners of what is to be shown, if there is anything.
    pub corners: Option<[Point; 2]>,
    /// Whether the picture is cut off there.
    pub has_edges: bool,
    /// Whether it is a canvas that goes on for ever, rather than a floor, a board or a bounded canvas.
    pub is_endless: bool,
    /// The turtles that are shown.
    pub turtles: Vec<Pose>,
    /// The outline that `setshape` gave them, around the origin and facing up.
    pub turtle_shape: Option<Vec<Point>>,
}

/// Remembers how much of a drawing a painter has.
#[derive(Debug, Default)]
pub struct Follower {
    /// The scene, its revision and the scale, at the last call.
    last: Option<(u64, u64, f64)>,
    /// How many marks are painted, and the last jump or line and the last pen among them.
    done: usize,
    resumption: [Option<usize>; 2],
    bounds: Option<[Point; 2]>,
    has_boards: bool,
    /// Whether the shapes stand for the whole scene, so that none can be added.
    is_closed: bool,
}

impl Follower {
    /// Hands over the shapes that are new since the last call. `scale` is in pixels a step, and decides how much
    /// detail floors and boards get.
    pub fn catch_up(&mut self, drawing: &Drawing, scale: f64, mut paint: impl FnMut(Shape<'_>)) -> Sheet {
        let interrupt = &Interrupt::never();
        let scene = Scene::of(drawing, interrupt).unwrap_or(Scene::whole(drawing, interrupt));
        let now = (drawing.scene_number(), drawing.revision(), if self.has_boards { scale } else { 0.0 });
        if self.last != Some(now) {
            // Nothing stops this interrupt.
            _ = self.paint(&scene, Detail { scale, backdrop: true }, &mut paint);
            self.last = Some((now.0, now.1, if self.has_boards { scale } else { 0.0 }));
        }
        let frame = scene.extent(&[]).ok().filter(|extent| extent.framing != Framing::Lines);
        let shift = lone_corner(&scene);
        let turtles = drawing.turtles.iter().filter(|_| !matches!(scene.subject, Subject::Board(_)));
        Sheet {
            background: drawing.background,
            corners: frame
                .map(|extent| [extent.bounds.min, extent.bounds.max].map(|at| moved(at, shift)))
                .or(self.bounds),
            has_edges: frame.is_some_and(|extent| extent.framing == Framing::Edges),
            is_endless: frame.is_none(),
            turtles: turtles.map(|&pose| Pose { position: scene.place(pose.position), ..pose }).collect(),
            turtle_shape: drawing
                .turtle_shape
                .as_ref()
                .map(|shape| shape.iter().map(|at| point(at.x, -at.y)).collect()),
        }
    }

    fn paint(&mut self, scene: &Scene, detail: Detail, paint: &mut impl FnMut(Shape<'_>)) -> Interruptible {
        let (marks, is_closed) = (scene.drawing.scene(), !matches!(scene.subject, Subject::Canvas));
        let changes_the_past =
            |mark: &Mark| matches!(mark, Mark::Background(_) | Mark::Flood(_) | Mark::BoardChange(_));
        let goes_on = self.last.is_some_and(|(number, _, scale)| {
            number == scene.drawing.scene_number() && (!self.has_boards || scale == detail.scale)
        });
        if !goes_on || is_closed || self.is_closed || marks[self.done..].iter().any(changes_the_past) {
            *self = Self { is_closed, has_boards: is_closed, ..Self::default() };
            paint(Shape::Wipe);
        }
        if is_closed {
            let shift = lone_corner(scene);
            return scene.paint(detail, &mut |shape| {
                hand_over(shape, shift, paint);
                Ok(())
            });
        }
        // The next jump may still replace a last one.
        let end = marks.len() - usize::from(matches!(marks.last(), Some(Mark::Jump(_))));
        let has_floods = marks[self.done..end].iter().any(|mark| matches!(mark, Mark::Flood(_)));
        let mut floods = if has_floods { floods(scene)? } else { Vec::new() }.into_iter().peekable();
        let mut plotter = Plotter::new(scene, scene.background(), detail);
        self.resumption.into_iter().flatten().try_for_each(|index| plotter.plot(&marks[index], &mut |_| Ok(())))?;
        let (mut bounds, mut layer) = (self.bounds.map_or(Bounds::EMPTY, |[min, max]| Bounds { min, max }), 0);
        for (index, mark) in marks.iter().enumerate().take(end).skip(self.done) {
            match mark {
                Mark::Jump(_) | Mark::Line(_) => self.resumption[0] = Some(index),
                Mark::Pen(_) => self.resumption[1] = Some(index),
                Mark::Board(_) => self.has_boards = true,
                _ => {}
            }
            plotter.plot(mark, &mut |shape| {
                while let Some((_, color, rectangles)) = floods.next_if(|(below, ..)| *below <= layer) {
                    paint(Shape::Flooded { rectangles: &rectangles, color });
                }
                layer += 1;
                hand_over(shape, Point::default(), paint);
                bounds.include_shape(shape, scene.interrupt)
            })?;
        }
        (self.done, self.bounds) = (end, (!bounds.is_empty()).then_some([bounds.min, bounds.max]));
        Ok(())
    }
}

/// How many shapes lie under a flood, its colour and its rectangles.
type Flood = (u32, Color, Vec<[Point; 2]>);

fn floods(scene: &Scene) -> Interruptible<Vec<Flood>> {
    let (extent, view) = scene.still(None)?;
    let origin = view.pixel(extent.bounds.min);
    let place = |column: u16, row: u16| {
        moved(
            extent.bounds.min,
            point((f64::from(column) - origin.x) / view.scale, (f64::from(row) - origin.y) / view.scale),
        )
    };
    let floods = Raster::puddles(scene, &extent, view)?.0.into_iter().map(|puddle| {
        let rectangles = puddle
            .rectangles
            .iter()
            .map(|(columns, rows)| [place(columns.start, rows.start), place(columns.end, rows.end)]);
        (puddle.layer, puddle.color, rectangles.collect())
    });
    Ok(floods.collect())
}

/// A picture puts a lone board at the origin.
/// Here it stays where it was drawn, so that it does not jump when it gets company.
fn lone_corner(scene: &Scene) -> Point {
    let Subject::Board(_) = scene.subject else { return Point::default() };
    let before = scene.drawing.scene().iter().take_while(|mark| !matches!(mark, Mark::Board(_)));
    let at = scene.place(
        before.filter_map(|mark| if let Mark::Jump(to) = mark { Some(*to) } else { None }).last().unwrap_or_default(),
    );
    let edge = |at: f64| ((at / SQUARE).round() - 0.5) * SQUARE;
    if scene.drawing.floor().is_some() { point(edge(at.x), edge(at.y)) } else { at }
}

fn moved(at: Point, by: Point) -> Point {
    point(at.x + by.x, at.y + by.y)
}

#[inline]
fn hand_over(shape: Plain<'_>, shift: Point, paint: &mut impl FnMut(Shape<'_>)) {
    let at = |place| moved(place, shift);
    let nib = |Pen { color, mode, width }| Nib {
        color,
        width,
        erases: mode == PenMode::Erase,
        reverses: mode == PenMode::Reverse,
    };
    match shape {
        Plain::Line(from, to, pen) => paint(Shape::Line { from: at(from), to: at(to), nib: nib(pen) }),
        Plain::Arc(arc, pen) => {
            let super::shape::Ellipse { centre, heading, radius_ahead, radius_across, sweep } = arc;
            paint(Shape::Arc { centre: at(centre), heading, radius_ahead, radius_across, sweep, nib: nib(pen) });
        }
        Plain::Polygon(corners, color) => {
            paint(Shape::Polygon { corners: &corners.iter().copied().map(at).collect::<Vec<_>>(), color })
        }
        Plain::Rectangle(min, max, color) => paint(Shape::Rectangle { corners: [at(min), at(max)], color }),
        Plain::Text(text) => {
            let super::shape::Text { text, anchor, centred, size, rotation, color } = text;
            let text = &text.chars().map(super::font::displayed).collect::<String>();
            paint(Shape::Text { text, anchor: at(anchor), is_centred: centred, size, rotation, color });
        }
        Plain::Flood(..) => {}
    }
}
