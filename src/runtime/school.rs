//! The description of a *school*: another Logo implementation that `--like` imitates. `builtins::schools` has them all.

use super::Primitive;
use crate::drawing::{Color, NamedColor, Viewport};
use crate::syntax::{Dialect, Like, Rules};
use crate::turtle::{EdgeRule, World};

pub struct School {
    pub like: Option<Like>,
    /// Its name, as its makers spell it.
    pub title: &'static str,
    pub rules: Rules,
    /// The width and height of its window.
    pub window: Option<(f64, f64)>,
    pub edge: EdgeRule,
    pub palette: &'static [Color],
    /// The colour numbers of the background and the pen at the start.
    pub background: usize,
    pub pen: usize,
    /// The brightest red, green or blue in a list.
    pub full_color: f64,
    pub color_reply: ColorReply,
    pub labels: Labels,
    /// How far from the turtle's heading an arc starts.
    pub arc_start: f64,
    /// Whether all turtles have one colour, width and mode.
    pub shares_pen: bool,
    pub numbers_are_conditions: bool,
    /// Whether `stop` in a loop leaves only that.
    pub stop_leaves_loop: bool,
    /// Whether the standard built-ins that UCBLogo lacks are hidden.
    pub has_only_ucblogo_words: bool,
    /// Its own built-ins, which outrank the standard ones of the same name.
    pub words: &'static [Primitive],
    /// Its other names for standard built-ins, as [`names::entries`](crate::syntax::names::entries) reads them.
    pub synonyms: &'static str,
    /// Whether a line that has failed, in lower case and cut at blanks and brackets, has a form that
    /// only this Logo has.
    pub recognizes: fn(&[&str]) -> bool,
}

/// What `pencolor` and the other colour queries output.
#[derive(Clone, Copy)]
pub enum ColorReply {
    AsGiven,
    Rgb,
    /// A number as it was given, and otherwise a list.
    NumberOrRgb,
    /// A name as it was given, one of these for a number, and otherwise `#rrggbb`.
    Css(&'static [&'static str]),
}

#[derive(Clone, Copy)]
pub struct Labels {
    pub height: f64,
    /// The heading at which they are level, if they turn with the turtle.
    pub level_at: Option<f64>,
    /// Whether the turtle is at their top left corner, rather than on their baseline.
    pub hang: bool,
}

impl School {
    /// `turtle` itself.
    pub const PLAIN: Self = Self {
        like: None,
        title: "turtle",
        rules: Rules::PLAIN,
        window: None,
        edge: EdgeRule::Window,
        palette: &Color::NUMBERED,
        background: 7,
        pen: 0,
        full_color: 255.0,
        color_reply: ColorReply::AsGiven,
        labels: Labels { height: 16.0, level_at: None, hang: false },
        arc_start: 0.0,
        shares_pen: false,
        numbers_are_conditions: false,
        stop_leaves_loop: false,
        has_only_ucblogo_words: false,
        words: &[],
        synonyms: "",
        recognizes: |_| false,
    };

    /// Numbers past the palette wrap around, since programs step through colours with a counter.
    pub fn color(&self, number: usize) -> Color {
        self.palette[number % self.palette.len()]
    }

    pub fn ink(&self, number: usize) -> NamedColor {
        NamedColor::numbered(number, self.color(number))
    }

    /// The pen's colour at the start. `None` is black in pictures, and the terminal's own on the floor.
    pub fn first_ink(&self) -> Option<NamedColor> {
        self.like.map(|_| self.ink(self.pen))
    }

    pub fn starting_world(&self, dialect: Dialect) -> World {
        if self.like.is_none() {
            return if dialect == Dialect::Turtle { World::on_floor(20, 20) } else { World::on_canvas() };
        }
        let mut world = World::on_canvas();
        self.window.into_iter().for_each(|(width, height)| world.set_canvas_size(width, height));
        world.set_edge(self.edge);
        // Nobody chose that window, so a picture need not show all of it.
        world.set_viewport(Viewport::Drawing);
        (world.palette, world.label_height, world.turtle.ink) =
            (self.palette.into(), self.labels.height, self.first_ink());
        if self.color(self.background) == Color::WHITE {
            world.background = self.ink(self.background);
        } else {
            world.set_background(self.ink(self.background));
        }
        world.mark_seen();
        world
    }
}
