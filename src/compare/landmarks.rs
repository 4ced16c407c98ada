//! Landmarks: the points of a picture that a turn about its middle would change.
//!
//! A dial or a target fits itself at nearly every angle. Only its few landmarks tell which angle is right.

use super::ink::Ink;
use super::pixels::{Pixels, is_like};
use crate::drawing::Color;
use crate::geometry::{Point, Rotation, point};

/// The picture is searched on a grid of this many points a side.
const GRID: i32 = 160;
/// A landmark's colour is absent after most of these turns, in degrees. No common symmetry keeps any of them.
const TURNS: [f64; 3] = [47.0, 139.0, 251.0];
const MOST_COLORS: usize = 12;
const MOST_POINTS_A_COLOR: usize = 16;

/// The landmarks by colour, so that a small mark weighs as much as a large one.
#[derive(Default)]
pub(super) struct Landmarks(Vec<(Color, Vec<Point>)>);

impl Landmarks {
    pub fn of(ink: &Ink) -> Self {
        let Some(pixels) = &ink.pixels else { return Self::default() };
        let (middle, turns) = (ink.measure().middle, TURNS.map(Rotation::new));
        let (radius, mut groups) = (ink.radius_from(middle), Vec::<(Color, Vec<Point>)>::new());
        let grid = (-GRID / 2..=GRID / 2).flat_map(|x| (-GRID / 2..=GRID / 2).map(move |y| point(x.into(), y.into())));
        for offset in grid.map(|at| at * (2.0 * radius / f64::from(GRID))).filter(|at| at.length() <= radius) {
            let color = pixels.color(pixels.index(middle + offset));
            let changes = |turn: &&Rotation| {
                let there = pixels.index(turn.about(middle, offset));
                !pixels.any_color_near(there, 2.0 * pixels.side(), |near| is_like(near, color))
            };
            if turns.iter().filter(changes).count() < 2 {
                continue;
            }
            match groups.iter().position(|&(known, _)| known == color) {
                Some(index) => groups[index].1.push(middle + offset),
                None if groups.len() < MOST_COLORS => groups.push((color, vec![middle + offset])),
                None => {}
            }
        }
        for (_, points) in &mut groups {
            *points = points.iter().copied().step_by(points.len() / MOST_POINTS_A_COLOR + 1).collect();
        }
        Self(groups)
    }

    /// The share of the landmarks, from 0 to 1, whose colour `other` lacks at the place that `map` gives.
    pub fn share_missing(&self, other: &Pixels, map: impl Fn(Point) -> Point) -> f64 {
        let share = |(color, points): &(Color, Vec<Point>)| {
            points.iter().filter(|&&at| !other.shows(map(at), *color)).count() as f64 / points.len() as f64
        };
        self.0.iter().map(share).sum::<f64>() / self.0.len().max(1) as f64
    }
}
