//! Polygons, in paths that viewers can open.
//!
//! A line can be cut anywhere, but parts of a polygon do not add up to it under the even-odd rule.
//! So one with too many corners first loses those that are too close to tell apart. If there are
//! still too many, it is written as the pixels that it covers.

use super::{LONGEST_PATH, PathKind, Svg};
use crate::drawing::{Color, Point};
use crate::geometry::point;
use crate::interrupt::{ITEM, Interruptible};
use crate::render::graphics::even_odd::{self, SAMPLES};

/// The corners of one path. So many take at most 5 MB, and libxml2 refuses an attribute of 10 MB.
const MOST_CORNERS: usize = 200_000;
/// The length of the blank line that is put between long paths.
///
/// libxml2 also gives up when its buffer reaches 10 MB. It empties that buffer only when one of its reads ends near the
/// end of a tag or inside text, which is sure to happen in a blank line that is longer than one read.
const BLANK_LINE: usize = 8192;
/// Corners that are fewer pixels apart than this cannot be told apart.
const CLOSEST_CORNERS: f64 = 0.25;
/// Finding the pixels of a polygon whose edges cross more rows would take over ten seconds.
const MOST_ROWS_CROSSED: f64 = 1e9;

impl Svg<'_> {
    pub(super) fn polygon(&mut self, corners: &[Point], color: Color) -> Interruptible {
        if corners.len() <= MOST_CORNERS {
            self.outline(corners, color)
        } else if let Some(corners) = self.simplified(corners)? {
            self.outline(&corners, color)
        } else if even_odd::rows_crossed(corners, &self.view, self.interrupt)? <= MOST_ROWS_CROSSED {
            self.covered_pixels(corners, color)
        } else {
            self.is_thinned = true;
            Ok(())
        }
    }

    fn outline(&mut self, corners: &[Point], color: Color) -> Interruptible {
        let Some((&first, rest)) = corners.split_first() else {
            return Ok(());
        };
        self.end_path();
        if corners.len() > LONGEST_PATH {
            self.unbroken_corners += corners.len();
            if self.unbroken_corners > MOST_CORNERS {
                self.markup.raw(&" ".repeat(BLANK_LINE)).raw("\n");
                self.unbroken_corners = corners.len();
            }
        }
        self.markup.raw("<path").color("fill", color);
        self.go(" fill-rule=\"evenodd\" d=\"M", first);
        for &corner in rest {
            self.interrupt.work(ITEM)?;
            self.go("L", corner);
        }
        self.markup.raw("Z\"/>\n");
        Ok(())
    }

    /// The corners that can be told apart, if they fit one path.
    fn simplified(&self, corners: &[Point]) -> Interruptible<Option<Vec<Point>>> {
        let mut kept: Vec<Point> = Vec::new();
        for &corner in corners {
            self.interrupt.work(2)?;
            if kept.last().is_none_or(|&last| self.view.length(last.distance(corner)) >= CLOSEST_CORNERS) {
                if kept.len() == MOST_CORNERS {
                    return Ok(None);
                }
                kept.push(corner);
            }
        }
        Ok(Some(kept))
    }

    fn covered_pixels(&mut self, corners: &[Point], color: Color) -> Interruptible {
        // Runs of pixels wait until there are enough with the same coverage to fill a path.
        let mut waiting = [const { Vec::new() }; SAMPLES as usize + 1];
        let view = self.view;
        even_odd::fill(corners, &view, self.interrupt, |row, counts| {
            let mut left = 0;
            for run in counts.chunk_by(u8::eq) {
                let (samples, right) = (run[0], left + run.len());
                let runs = &mut waiting[usize::from(samples)];
                if samples > 0 {
                    runs.push([point(left as f64, row as f64), point(right as f64, (row + 1) as f64)]);
                }
                if runs.len() == LONGEST_PATH {
                    self.shade(runs, color, samples)?;
                }
                left = right;
            }
            Ok(())
        })?;
        (0..).zip(&mut waiting).try_for_each(|(samples, runs)| self.shade(runs, color, samples))
    }

    fn shade(&mut self, runs: &mut Vec<[Point; 2]>, color: Color, samples: u8) -> Interruptible {
        self.interrupt.work(ITEM * runs.len())?;
        for [min, max] in runs.drain(..) {
            self.join(PathKind::Shaded(color, samples));
            self.rectangle(min, max);
        }
        Ok(())
    }
}
