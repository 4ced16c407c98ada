//! A coarse map of the distance to a drawing's ink, which says quickly whether another drawing might fit on it.

use super::ink::Ink;
use super::pixels::is_like;
use crate::geometry::{Point, point};

const MOST_CELLS_A_SIDE: f64 = 160.0;
/// A drawing with more ink gets larger cells.
const MOST_WORK: f64 = 1e7;
const MOST_SAMPLES: usize = 200;

pub(super) struct DistanceMap {
    corner: Point,
    pub cell: f64,
    side: usize,
    /// For each cell, the distance in cells to the nearest one with ink.
    distances: Vec<f32>,
    /// Evenly spread points of the ink.
    pub samples: Vec<Point>,
}

impl DistanceMap {
    pub fn of(ink: &Ink) -> Self {
        let map = Self::empty(ink);
        let (cell, side) = (map.cell, map.side);
        let along = ink.strokes.iter().flat_map(|stroke| {
            let pieces = ((stroke.length() / cell) as usize).min(2 * side) + 1;
            (0..=pieces).map(move |piece| stroke.at(piece as f64 / pieces as f64))
        });
        let filled = ink.pixels.iter().flat_map(|pixels| pixels.samples().map(|index| pixels.middle(index)));
        map.with_ink(along.chain(filled).chain(ink.elements.iter().map(|element| element.at)))
    }

    /// The map of the places where two colours of ink meet. Only these tell how a round face is turned.
    pub fn of_inner_edges(ink: &Ink) -> Self {
        Self::empty(ink).with_ink(ink.pixels.iter().flat_map(|pixels| {
            let meets_other = move |&index: &usize| {
                let is_other = |near| pixels.is_ink(near) && !is_like(pixels.color(near), pixels.color(index));
                pixels.next_samples(index).into_iter().any(is_other)
            };
            pixels.samples().filter(meets_other).map(|index| pixels.middle(index))
        }))
    }

    fn empty(ink: &Ink) -> Self {
        let middle = ink.measure().middle;
        let radius = ink.radius_from(middle).max(1e-9);
        let length: f64 = ink.strokes.iter().map(|stroke| stroke.length()).sum();
        let cell = (2.0 * radius / MOST_CELLS_A_SIDE).max(length / MOST_WORK).min(radius / 4.0);
        let side = (2.0 * radius / cell) as usize + 2;
        let (corner, distances) = (middle - point(radius, radius), vec![f32::MAX; side * side]);
        Self { corner, cell, side, distances, samples: Vec::new() }
    }

    fn with_ink(mut self, points: impl Iterator<Item = Point>) -> Self {
        for at in points {
            let (index, beyond) = self.locate(at);
            if beyond == 0.0 && std::mem::replace(&mut self.distances[index], 0.0) > 0.0 {
                self.samples.push(at);
            }
        }
        self.samples = self.samples.iter().copied().step_by(self.samples.len() / MOST_SAMPLES + 1).collect();
        if !self.samples.is_empty() {
            self.spread();
        }
        self
    }

    /// The nearest cell, and how many cells outside the map the point lies.
    fn locate(&self, at: Point) -> (usize, f64) {
        let at = (at - self.corner) * self.cell.recip();
        let inside = point(at.x.clamp(0.0, self.side as f64 - 0.5), at.y.clamp(0.0, self.side as f64 - 0.5));
        (inside.y as usize * self.side + inside.x as usize, (at.x - inside.x).abs() + (at.y - inside.y).abs())
    }

    /// The chamfer transform: one pass down and one back up.
    fn spread(&mut self) {
        let side = self.side;
        for _ in 0..2 {
            let mut above = vec![f32::MAX; side + 2];
            for row in self.distances.chunks_mut(side) {
                let mut left = f32::MAX;
                for (distance, above) in row.iter_mut().zip(above.windows(3)) {
                    left = distance.min(above[0].min(above[2]) + 1.4).min(above[1] + 1.0).min(left + 1.0);
                    *distance = left;
                }
                above[1..=side].copy_from_slice(row);
            }
            self.distances.reverse();
        }
    }

    /// The distance from a point to the ink, in cells.
    pub fn distance(&self, at: Point) -> f64 {
        let (index, beyond) = self.locate(at);
        f64::from(self.distances[index]) + beyond
    }
}
