//! Filled shapes: rectangles, polygons and the letters of a label.

use tiny_skia::{FillRule, Mask, Path, PathBuilder, Transform};

use super::{Raster, WORK, pixels_between};
use crate::drawing::{Color, Pen, Point};
use crate::render::font;
use crate::render::shape::{Rotation, Text, point};

/// A warning names at most this many characters.
const MOST_MISSING: usize = 8;
/// What it costs to look up and fill a letter, beyond its pixels.
const LETTER_WORK: usize = 2000;

impl Raster {
    /// Fills whole pixels, and at least one.
    pub(super) fn rectangle(&mut self, min: Point, max: Point, color: Color) {
        let (min, max) = (self.view.pixel(min), self.view.pixel(max));
        let columns = pixels_between(min.x, max.x.max(min.x + 1.0), self.view.width);
        for row in pixels_between(min.y, max.y.max(min.y + 1.0), self.view.height) {
            self.spend(columns.len());
            for column in columns.clone() {
                self.blend(row * self.view.width as usize + column, color, 255);
            }
        }
    }

    pub(super) fn polygon(&mut self, corners: &[Point], color: Color) {
        let height = f64::from(self.view.height);
        let mut path = PathBuilder::new();
        let (mut rows_crossed, mut previous) = (0.0, None);
        for &corner in corners {
            let Point { x, y } = self.view.pixel(corner);
            let row = y.clamp(0.0, height);
            if let Some(previous) = previous.replace(row) {
                rows_crossed += (row - previous).abs();
                path.line_to(x as f32, y as f32);
            } else {
                path.move_to(x as f32, y as f32);
            }
        }
        // Every edge is stepped down its rows, and sorted among the others on those rows.
        let work = rows_crossed * (8.0 + corners.len() as f64 / height / 4.0);
        if work > WORK as f64 {
            self.thinned = true;
        } else if let Some(path) = path.finish() {
            self.spend(work as usize);
            self.fill(&path, FillRule::EvenOdd, color);
        }
    }

    pub(super) fn text(&mut self, text: Text) {
        let (size, turn) = (self.view.length(text.size), Rotation::new(text.rotation));
        let width = font::width(text.text);
        let indent = if text.centred { -width / 2.0 } else { 0.0 };
        let anchor = self.view.pixel(text.anchor);
        let along = |offset: f64| turn.about(anchor, point((indent + offset) * size, 0.0));
        self.spend(50 * text.text.len());
        if size < 1.0 {
            // Too small to read: a hairline shows where it is.
            let pen = Pen { color: text.color, width: 0.0, ..Pen::default() };
            return self.line(along(0.0), along(width), pen);
        }
        let (sin, cos) = ((turn.sin * size) as f32, (turn.cos * size) as f32);
        let near = |at: f64, side: u32| (-2.0 * size..f64::from(side) + 2.0 * size).contains(&at);
        let least_credit = self.credit.min(0) - WORK / 16;
        for glyph in font::glyphs(text.text) {
            if glyph.is_missing() && self.missing_characters.len() < MOST_MISSING {
                self.missing_characters.insert(glyph.character);
            }
            let Point { x, y } = along(glyph.start);
            if self.credit < least_credit {
                self.thinned = true;
                return;
            } else if near(x, self.view.width) && near(y, self.view.height) {
                self.spend(LETTER_WORK);
                let place = Transform::from_row(cos, sin, -sin, cos, x as f32, y as f32);
                if let Some(outline) = glyph.outline().and_then(|path| path.transform(place)) {
                    self.fill(&outline, FillRule::Winding, text.color);
                }
            }
        }
    }

    /// Fills a path given in pixels.
    fn fill(&mut self, path: &Path, rule: FillRule, color: Color) {
        let bounds = path.bounds();
        let span = |start: f32, end: f32, count| pixels_between(f64::from(start) - 1.0, f64::from(end) + 1.0, count);
        let columns = span(bounds.left(), bounds.right(), self.view.width);
        let rows = span(bounds.top(), bounds.bottom(), self.view.height);
        let Some(mut mask) = Mask::new(columns.len() as u32, rows.len() as u32) else {
            return;
        };
        let shift = Transform::from_translate(-(columns.start as f32), -(rows.start as f32));
        mask.fill_path(path, rule, true, shift);
        self.spend(mask.data().len() + 200);
        for (row, shares) in rows.zip(mask.data().chunks(columns.len())) {
            let start = row * self.view.width as usize + columns.start;
            for (index, &share) in (start..).zip(shares).filter(|(_, share)| **share > 0) {
                self.blend(index, color, share);
            }
        }
    }
}
