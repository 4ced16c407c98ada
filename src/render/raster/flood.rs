//! Logo's `fill`, and the record of it from which an SVG draws the same region.

use std::ops::Range;

use super::{Pixel, Raster};
use crate::drawing::{Color, Point};

/// What it costs to keep and write out one run of a puddle.
const RUN_WORK: usize = 200;

/// A flooded region, as rectangles of pixels.
#[derive(Clone)]
pub(in crate::render) struct Puddle {
    /// It lies on top of this many shapes, and under the rest.
    pub layer: u32,
    pub color: Color,
    /// The columns and rows of each rectangle.
    pub rectangles: Vec<(Range<u32>, Range<u32>)>,
}

/// One flood in progress.
struct Flood {
    old: Color,
    new: Color,
    /// The layer that it started on, if it is traced.
    layer: Option<u32>,
    seeds: Vec<usize>,
    /// If it is traced: the pixels of the region, and those of the lines around it.
    inside: Vec<Range<usize>>,
    shore: Vec<Range<usize>>,
}

impl Flood {
    fn enters(&self, pixel: &Pixel) -> bool {
        pixel.color == self.old || (pixel.under == self.old && pixel.through > Pixel::MOSTLY_CLEAR)
    }

    /// Changes the colour under a pixel's ink.
    #[inline]
    fn soak(&self, pixel: &mut Pixel) {
        if pixel.color == self.old {
            *pixel = Pixel::solid(self.new);
            return;
        }
        let [color, old, new] = [pixel.color, self.old, self.new].map(Color::channels);
        pixel.color = Color::from_channels(std::array::from_fn(|channel| {
            let change = i32::from(new[channel]) - i32::from(old[channel]);
            let value = i32::from(color[channel]) + change * i32::from(pixel.through) / 255;
            value.clamp(0, 255) as u8
        }));
        pixel.under = self.new;
    }
}

impl Raster {
    /// Starts keeping a [`Puddle`] for each flood.
    pub fn trace_floods(&mut self) {
        self.layers = vec![0; self.pixels.len()];
    }

    /// The traced floods, from the bottom up.
    pub fn take_puddles(&mut self) -> Vec<Puddle> {
        self.puddles.sort_by_key(|puddle| puddle.layer);
        std::mem::take(&mut self.puddles)
    }

    /// Floods row by row from a place given in pixels, or from the nearest one on the canvas.
    pub(super) fn flood(&mut self, at: Point, new: Color) {
        let width = self.view.width as usize;
        let (columns, rows) = self.canvas.clone();
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        let nearest = |at: f64, span: &Range<usize>| (at as usize).clamp(span.start, span.end - 1);
        let seed = nearest(at.y, &rows) * width + nearest(at.x, &columns);
        let Pixel { color, under, .. } = self.pixels[seed];
        let is_clear = self.pixels[seed].through > Pixel::MOSTLY_CLEAR;
        let mut flood = Flood {
            old: if is_clear { under } else { color },
            new,
            layer: self.layers.get(seed).copied(),
            seeds: vec![seed],
            inside: Vec::new(),
            shore: Vec::new(),
        };
        if flood.old == new {
            return;
        }
        while let Some(seed) = flood.seeds.pop() {
            if !flood.enters(&self.pixels[seed]) {
                continue;
            }
            let (row, column) = (seed / width, seed % width);
            let pixels = &mut self.pixels[row * width..];
            let enters = |pixel: &&Pixel| flood.enters(pixel);
            let left = pixels[columns.start..column].iter().rev().take_while(enters);
            let right = pixels[column..columns.end].iter().take_while(enters);
            let run = column - left.count()..column + right.count();
            for pixel in &mut pixels[run.clone()] {
                flood.soak(pixel);
            }
            for beside in widened(&(row..row + 1), &rows) {
                self.spread(&mut flood, beside, &run);
            }
            self.spend(2 * run.len() + 20);
            if flood.layer.is_some() {
                flood.inside.push(row * width + run.start..row * width + run.end);
            }
        }
        if flood.layer.is_some() {
            self.keep_puddle(flood);
        }
    }

    /// Looks at the pixels of a row that touch a flooded run of columns.
    fn spread(&mut self, flood: &mut Flood, row: usize, run: &Range<usize>) {
        let mut was_flowing = false;
        for column in widened(run, &self.canvas.0) {
            let index = row * self.view.width as usize + column;
            let pixel = &mut self.pixels[index];
            let enters = flood.enters(pixel);
            // Touching by a corner is not enough to flow through.
            let flows = enters && run.contains(&column);
            if flows && !was_flowing {
                flood.seeds.push(index);
            }
            was_flowing = flows;
            let is_soft_edge = !enters && pixel.under == flood.old;
            if is_soft_edge {
                flood.soak(pixel);
            }
            let is_other_ink = !enters && pixel.color != flood.new;
            if let Some(layer) = flood.layer
                && (is_soft_edge || (is_other_ink && self.layers[index] > layer))
            {
                flood.shore.push(index..index + 1);
            }
        }
    }

    /// Slips the region under the lines that bound it, so that they keep their smooth edges.
    fn keep_puddle(&mut self, flood: Flood) {
        let layers = flood.inside.iter().flat_map(|run| &self.layers[run.clone()]);
        let (lowest, highest) =
            layers.fold((u32::MAX, 0), |(lowest, highest), &layer| (lowest.min(layer), highest.max(layer)));
        let whole = [flood.inside.as_slice(), &flood.shore].concat();
        self.spend(RUN_WORK * whole.len());
        self.add_puddle(whole, lowest, flood.new);
        // It also covers something painted later in the same colour, such as an erased line.
        if highest > lowest {
            for run in &flood.inside {
                self.layers[run.clone()].fill(highest);
            }
            self.add_puddle(flood.inside, highest, flood.new);
        }
    }

    fn add_puddle(&mut self, mut runs: Vec<Range<usize>>, layer: u32, color: Color) {
        let width = self.view.width as usize;
        runs.sort_unstable_by_key(|run| run.start);
        runs.dedup_by(|next, run| {
            let joins = run.end >= next.start && run.start / width == next.start / width;
            if joins {
                run.end = run.end.max(next.end);
            }
            joins
        });
        let mut rectangles: Vec<_> = (runs.into_iter())
            .map(|run| {
                let (row, column) = ((run.start / width) as u32, (run.start % width) as u32);
                (column..column + run.len() as u32, row..row + 1)
            })
            .collect();
        rectangles.sort_unstable_by_key(|(columns, rows)| (columns.start, columns.end, rows.start));
        rectangles.dedup_by(|next, (columns, rows)| {
            let joins = *columns == next.0 && rows.end == next.1.start;
            if joins {
                rows.end = next.1.end;
            }
            joins
        });
        self.puddles.push(Puddle { layer, color, rectangles });
    }
}

/// A span with one more at each end, as far as `limits` allow.
fn widened(span: &Range<usize>, limits: &Range<usize>) -> Range<usize> {
    span.start.saturating_sub(1).max(limits.start)..(span.end + 1).min(limits.end)
}
