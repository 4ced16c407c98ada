//! Filled shapes: rectangles, polygons and the letters of a label.

use std::rc::Rc;

use tiny_skia::{FillRule, Mask, Path, PathBuilder, Transform};

use super::{Raster, WORK, pixels_between};
use crate::drawing::{Color, Pen, Point, TextRun};
use crate::geometry::{Rotation, point};
use crate::interrupt::Interruptible;
use crate::render::graphics::{even_odd, font};

/// What it costs to look up and fill a letter, beyond its pixels.
const LETTER_WORK: usize = 2000;
/// tiny-skia cannot be stopped and stores every edge, so it gets only polygons that are quickly
/// filled: with this many corners, rows crossed by edges, and edges crossed by edges.
const MOST_CORNERS: usize = 1 << 16;
const MOST_ROWS_CROSSED: f64 = 2e6;
const MOST_CROSSINGS: f64 = 2e7;

impl Raster<'_> {
    /// Fills whole pixels, and at least one.
    pub(super) fn rectangle(&mut self, min: Point, max: Point, color: Color) -> Interruptible {
        let (min, max) = (self.view.pixel(min), self.view.pixel(max));
        let columns = pixels_between(min.x, max.x.max(min.x + 1.0), self.view.width);
        for row in pixels_between(min.y, max.y.max(min.y + 1.0), self.view.height) {
            self.spend(columns.len())?;
            for column in columns.clone() {
                self.blend(row * self.view.width as usize + column, color, 255);
            }
        }
        Ok(())
    }

    pub(super) fn polygon(&mut self, corners: &[Point], color: Color) -> Interruptible {
        let view = self.view;
        let rows_crossed = even_odd::rows_crossed(corners, &view, self.interrupt)?;
        // Every edge is stepped down its rows, and sorted among the others on those rows.
        let work = rows_crossed * (8.0 + corners.len() as f64 / f64::from(view.height) / 4.0);
        if work > WORK as f64 {
            self.thinned = true;
            return Ok(());
        }
        if corners.len() > MOST_CORNERS || rows_crossed > MOST_ROWS_CROSSED || self.may_cross_often(corners) {
            self.spend(work as usize)?;
            return even_odd::fill(corners, &view, self.interrupt, |row, counts| {
                let share = |&count: &u8| (u32::from(count) * 255 / u32::from(even_odd::SAMPLES)) as u8;
                self.blend_row(row * counts.len(), counts.iter().map(share), color);
                self.spend(counts.len())
            });
        }
        let mut path = PathBuilder::new();
        for Point { x, y } in corners.iter().map(|&corner| view.pixel(corner)) {
            if path.is_empty() {
                path.move_to(x as f32, y as f32);
            } else {
                path.line_to(x as f32, y as f32);
            }
        }
        let Some(path) = path.finish() else {
            return Ok(());
        };
        self.spend(work as usize)?;
        self.fill(&path, FillRule::EvenOdd, color)
    }

    /// Only edges that share a row can cross.
    fn may_cross_often(&self, corners: &[Point]) -> bool {
        let pairs = |edges: f64| edges * edges / 2.0;
        if pairs(corners.len() as f64) <= MOST_CROSSINGS {
            return false;
        }
        let height = self.view.height as usize;
        let mut changes = vec![0.0; height + 2];
        for edge in corners.array_windows::<2>() {
            let [from, to] = edge.map(|corner| (self.view.pixel(corner).y as usize).min(height));
            changes[from.min(to)] += 1.0;
            changes[from.max(to) + 1] -= 1.0;
        }
        let on_each_row = changes.iter().scan(0.0, |edges, change| {
            *edges += change;
            Some(*edges)
        });
        on_each_row.map(pairs).sum::<f64>() > MOST_CROSSINGS
    }

    pub(super) fn text(&mut self, text: TextRun) -> Interruptible {
        let (size, turn) = (self.view.length(text.size), Rotation::new(text.rotation));
        let width = font::measure(text.text, self.interrupt)?;
        let indent = if text.is_centred { -width / 2.0 } else { 0.0 };
        let anchor = self.view.pixel(text.anchor);
        let along = |offset: f64| turn.about(anchor, point((indent + offset) * size, 0.0));
        self.spend(50 * text.text.len())?;
        if size < 1.0 {
            // Too small to read: a hairline shows where it is.
            let pen = Pen { color: text.color, width: 0.0, ..Pen::default() };
            return self.line(along(0.0), along(width), pen);
        }
        let (sin, cos) = ((turn.sin * size) as f32, (turn.cos * size) as f32);
        let near = |at: f64, side: u32| (-2.0 * size..f64::from(side) + 2.0 * size).contains(&at);
        let least_budget = self.budget.min(0) - WORK / 16;
        Rc::clone(&self.typesetter).set(text.text, self.interrupt, |glyph| {
            let Point { x, y } = along(glyph.start());
            if self.budget < least_budget {
                self.thinned = true;
                return Ok(false);
            } else if near(x, self.view.width) && near(y, self.view.height) {
                self.spend(LETTER_WORK)?;
                let place = Transform::from_row(cos, sin, -sin, cos, x as f32, y as f32);
                if let Some(outline) = glyph.outline().and_then(|path| path.transform(place)) {
                    self.fill(&outline, FillRule::Winding, text.color)?;
                }
            }
            Ok(true)
        })
    }

    /// Fills a path given in pixels.
    fn fill(&mut self, path: &Path, rule: FillRule, color: Color) -> Interruptible {
        let bounds = path.bounds();
        let span = |start: f32, end: f32, count| pixels_between(f64::from(start) - 1.0, f64::from(end) + 1.0, count);
        let columns = span(bounds.left(), bounds.right(), self.view.width);
        let rows = span(bounds.top(), bounds.bottom(), self.view.height);
        let Some(mut mask) = Mask::new(columns.len() as u32, rows.len() as u32) else {
            return Ok(());
        };
        let shift = Transform::from_translate(-(columns.start as f32), -(rows.start as f32));
        mask.fill_path(path, rule, true, shift);
        self.spend(200)?;
        for (row, shares) in rows.zip(mask.data().chunks(columns.len())) {
            self.blend_row(row * self.view.width as usize + columns.start, shares.iter().copied(), color);
            self.spend(shares.len())?;
        }
        Ok(())
    }

    fn blend_row(&mut self, start: usize, shares: impl Iterator<Item = u8>, color: Color) {
        for (index, share) in (start..).zip(shares).filter(|&(_, share)| share > 0) {
            self.blend(index, color, share);
        }
    }
}
