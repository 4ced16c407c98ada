//! Paints the frames of an animation, each building on the one before.

use std::rc::Rc;

use unicode_width::UnicodeWidthStr;

use super::timeline::FrameTime;
use crate::drawing::{Cell, Color, Drawing, EllipticArc, Mark, Point, Shape};
use crate::geometry::{Rotation, point};
use crate::interrupt::Interruptible;
use crate::message::DrawingMessage;
use crate::render::graphics::raster::Raster;
use crate::render::graphics::scene::{Detail, LONGEST_IN_CELL, Plotter, Scene, ShapeSink};
use crate::render::graphics::typesetter::Typesetter;
use crate::render::graphics::view::{SceneExtent, View};
use crate::render::subject::Subject;

/// Painting a pixel takes about this many times as long as copying and comparing it.
const PAINTING: usize = 3;

const SHELL: Color = Color::rgb(40, 150, 80);
const RIM: Color = Color::rgb(18, 84, 48);
const SKIN: Color = Color::rgb(130, 204, 96);

pub(super) struct FramePainter<'a> {
    /// Its background is that of the moment that has been reached.
    scene: Scene<'a>,
    extent: SceneExtent,
    paced: bool,
    /// The first `done` marks, of which those before `scene_start` have been cleared away.
    finished: Raster<'a>,
    done: usize,
    scene_start: usize,
    plotter: Plotter<'a>,
    /// The drawing as it was after those marks, if some mark cannot just be painted on top of the others.
    replica: Option<Drawing>,
    /// The finished marks with the turtle and its unfinished mark on top.
    frame: Raster<'a>,
    turtle: TurtleSprite,
    work: usize,
    /// The warning of a raster that has since been replaced.
    earlier_warning: Option<DrawingMessage>,
}

impl<'a> FramePainter<'a> {
    pub fn new(
        scene: Scene<'a>,
        extent: SceneExtent,
        view: View,
        paced: bool,
        typesetter: &Rc<Typesetter>,
    ) -> Interruptible<Self> {
        // A script that does not time its own frames is shown on its final background throughout.
        let scene = if paced { Scene { background: Color::WHITE, ..scene } } else { scene };
        Ok(Self {
            scene,
            extent,
            paced,
            finished: Self::blank(&scene, &extent, view, typesetter)?,
            frame: Self::blank(&scene, &extent, view, typesetter)?,
            done: 0,
            scene_start: 0,
            plotter: Plotter::new(&scene, Detail::full(&view)),
            replica: scene.drawing.history().iter().any(needs_repainting).then(|| scene.drawing.blank_copy()),
            turtle: TurtleSprite::default(),
            work: 0,
            earlier_warning: None,
        })
    }

    /// A raster with only what lies under every mark, which is a floor's grid.
    fn blank(
        scene: &Scene<'a>,
        extent: &SceneExtent,
        view: View,
        typesetter: &Rc<Typesetter>,
    ) -> Interruptible<Raster<'a>> {
        let mut raster = Raster::new(scene, extent, view)?.with_typesetter(typesetter);
        if let Subject::Floor(floor) = scene.subject {
            Plotter::new(scene, Detail::full(&view)).plot_grid(floor, &mut |shape| raster.paint(shape))?;
        }
        Ok(raster)
    }

    /// The pixels handled so far, beyond painting each mark once.
    pub fn work(&self) -> usize {
        self.work
    }

    /// The warning that shapes were skipped, if any were.
    pub fn warning(self) -> Option<DrawingMessage> {
        self.earlier_warning.or(self.finished.warning())
    }

    /// The frame for a moment that is no earlier than the last.
    pub fn frame(&mut self, moment: &FrameTime) -> Interruptible<&Raster<'a>> {
        self.paint_up_to(moment.done)?;
        self.frame.copy_pixels(&self.finished)?;
        let spent = self.frame.spent();
        let mut turtle = self.turtle;
        if !self.paced {
            let mark = &self.scene.drawing.history()[moment.done];
            self.paint_unfinished(mark, moment.part, &mut turtle)?;
        }
        let hidden = self.paced && self.scene.drawing.turtles.is_empty();
        if !hidden && !matches!(self.scene.subject, Subject::Board(_)) {
            let scale = self.frame.view.scale;
            turtle.paint(scale, self.scene.drawing.turtle_shape.as_deref(), &mut |shape| self.frame.paint(shape))?;
        }
        self.work += self.frame.view.area() + PAINTING * (self.frame.spent() - spent);
        Ok(&self.frame)
    }

    /// The whole drawing, without the turtle.
    pub fn finished(&mut self) -> Interruptible<&Raster<'a>> {
        self.paint_up_to(self.scene.drawing.history().len())?;
        Ok(&self.finished)
    }

    fn paint_up_to(&mut self, end: usize) -> Interruptible {
        let marks = self.scene.drawing.history();
        let (mut start, mut starts_over) = (self.done, false);
        if let Some(replica) = &mut self.replica {
            self.scene
                .interrupt
                .in_chunks(&marks[start..end], |marks| marks.iter().for_each(|mark| replica.replay(mark)))?;
        }
        for (index, mark) in (self.done..end).zip(&marks[self.done..]) {
            self.scene.interrupt.work(1)?;
            match *mark {
                Mark::Clear => self.scene_start = index + 1,
                Mark::Background(color) if self.paced && color != self.scene.background => {
                    self.scene.background = color
                }
                _ => continue,
            }
            starts_over = true;
        }
        if starts_over {
            let view = self.finished.view;
            self.earlier_warning = self.earlier_warning.take().or(self.finished.warning());
            self.work += PAINTING * self.finished.spent();
            self.finished = Self::blank(&self.scene, &self.extent, view, &self.frame.typesetter)?;
            self.plotter = Plotter::new(&self.scene, Detail::full(&view));
            self.turtle = TurtleSprite::default();
            start = self.scene_start;
        }
        for mark in &marks[start..end] {
            self.plotter.plot(mark, &mut |s| if self.replica.is_some() { Ok(()) } else { self.finished.paint(s) })?;
            match *mark {
                Mark::Line(to) | Mark::Jump(to) => self.turtle.walk_to(self.scene.drawing.place(to)),
                Mark::Cell { row, column, .. } => {
                    let cell = point(column.into(), row.into());
                    self.turtle.walk_to(self.scene.drawing.place(cell));
                }
                _ => {}
            }
        }
        self.done = end;
        self.repaint()
    }

    fn repaint(&mut self) -> Interruptible {
        let Some(replica) = &mut self.replica else { return Ok(()) };
        replica.background = self.scene.background;
        let mut raster =
            Raster::new(&self.scene, &self.extent, self.finished.view)?.with_typesetter(&self.frame.typesetter);
        raster.paint_scene(&Scene::whole(replica, self.scene.interrupt))?;
        self.work += raster.spent() / 4 + replica.scene().len();
        self.finished = raster;
        Ok(())
    }

    fn paint_unfinished(&mut self, mark: &Mark, part: f64, turtle: &mut TurtleSprite) -> Interruptible {
        let mut plotter = self.plotter.clone();
        match mark {
            Mark::Board(board) => {
                let steps = board.steps_after(part);
                self.work += 4 * plotter.plot_steps(board, steps, &mut |s| self.frame.paint(s))?;
                Ok(())
            }
            Mark::Line(_) | Mark::Arc(_) => plotter.plot(mark, &mut |shape| match shape {
                Shape::Line { from, to, pen } => {
                    turtle.walk_to(to);
                    turtle.position = from.lerp(to, part);
                    self.frame.paint(Shape::Line { from, to: turtle.position, pen })
                }
                Shape::Arc { centre, arc, pen } => {
                    let sweep = arc.sweep * part;
                    self.frame.paint(Shape::Arc { centre, arc: EllipticArc { sweep, ..arc }, pen })
                }
                _ => Ok(()),
            }),
            _ if needs_repainting(mark) => Ok(()),
            _ => plotter.plot(mark, &mut |shape| self.frame.paint(shape)),
        }
    }
}

/// Whether a mark cannot just be painted on top: a board changes under what was drawn on it later, and a caption
/// spreads beyond its cell.
fn needs_repainting(mark: &Mark) -> bool {
    match mark {
        Mark::BoardChange(_) => true,
        Mark::Cell { cell: Cell::Label(text, _), .. } => text.width() > LONGEST_IN_CELL,
        _ => false,
    }
}

/// The turtle in an animation. Marks record no turns, so it faces the way it last walked.
#[derive(Clone, Copy, Default)]
struct TurtleSprite {
    position: Point,
    last_step: Point,
}

impl TurtleSprite {
    fn walk_to(&mut self, to: Point) {
        if to != self.position {
            self.last_step = to - self.position;
            self.position = to;
        }
    }

    /// Paints the shape that a script chose, or else a turtle of the same size in pixels whatever the scale.
    fn paint(&self, scale: f64, shape: Option<&[Point]>, paint: &mut impl ShapeSink) -> Interruptible {
        let Point { x, y } = self.last_step;
        let turn = Rotation::new(libm::atan2(x, 0.0 - y).to_degrees());
        if let Some(shape) = shape {
            let corner = |at: &Point| turn.about(self.position, point(at.x.clamp(-1e6, 1e6), -at.y.clamp(-1e6, 1e6)));
            return paint(Shape::polygon(&shape.iter().map(corner).collect::<Vec<_>>(), SHELL));
        }
        let mut limb = |from: (f64, f64), to: (f64, f64), width: f64, color| {
            let at = |(x, y)| turn.about(self.position, point(x / scale, y / scale));
            paint(Shape::line(at(from), at(to), width / scale, color))
        };
        for (outline, color) in [(2.0, RIM), (0.0, SKIN)] {
            limb((0.0, -12.0), (0.0, -14.0), 7.0 + outline, color)?;
            limb((0.0, 8.0), (0.0, 13.0), 1.5 + outline, color)?;
            for side in [-1.0, 1.0] {
                limb((5.0 * side, -4.0), (10.0 * side, -8.0), 4.0 + outline, color)?;
                limb((5.0 * side, 5.0), (8.0 * side, 9.0), 4.0 + outline, color)?;
            }
        }
        for (width, color) in [(18.0, RIM), (15.0, SHELL), (8.0, RIM), (6.0, SHELL)] {
            limb((0.0, -1.5), (0.0, 1.5), width, color)?;
        }
        Ok(())
    }
}
