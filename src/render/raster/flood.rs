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
    /// If it is traced: the pixels of the region, and those of the soft edges around it.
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

    /// Floods row by row from a place given in pixels, or from the nearest one in the picture.
    pub(super) fn flood(&mut self, at: Point, new: Color) {
        let (width, height) = (self.view.width as usize, self.view.height as usize);
        let seed = (at.y as usize).min(height - 1) * width + (at.x as usize).min(width - 1);
        let Pixel { color, under, .. } = self.pixels[seed];
        let is_clear = self.pixels[seed].through > Pixel::MOSTLY_CLEAR;
        let mut flood = Flood {
            old: if is_clear { under } else { color },
            new,
            inside: Vec::new(),
            shore: Vec::new(),
        };
        if flood.old == new {
            return;
        }
        let traced = !self.layers.is_empty();
        let mut seeds = vec![seed];
        while let Some(seed) = seeds.pop() {
            if !flood.enters(&self.pixels[seed]) {
                continue;
            }
            let row = seed - seed % width..seed - seed % width + width;
            let enters = |pixel: &&Pixel| flood.enters(pixel);
            let left = self.pixels[row.start..seed].iter().rev().take_while(enters);
            let right = self.pixels[seed..row.end].iter().take_while(enters);
            let run = seed - left.count()..seed + right.count();
            for pixel in &mut self.pixels[run.clone()] {
                flood.soak(pixel);
            }
            let around = run.start.saturating_sub(1).max(row.start)..(run.end + 1).min(row.end);
            let above = (row.start > 0).then_some(-(width as isize));
            let below = (row.end < self.pixels.len()).then_some(width as isize);
            for offset in [above, Some(0), below].into_iter().flatten() {
                let mut in_run = false;
                for beside in around.clone() {
                    let index = beside.wrapping_add_signed(offset);
                    let pixel = &mut self.pixels[index];
                    let enters = flood.enters(pixel);
                    // Touching by a corner is not enough to flow through.
                    let flows = enters && run.contains(&beside);
                    if flows && !in_run {
                        seeds.push(index);
                    } else if !enters && pixel.under == flood.old {
                        flood.soak(pixel);
                        flood.shore.extend(traced.then_some(index..index + 1));
                    }
                    in_run = flows;
                }
            }
            self.spend(2 * run.len() + 20);
            flood.inside.extend(traced.then_some(run));
        }
        if traced {
            self.keep_puddle(flood);
        }
    }

    /// Slips the region under the lines that bound it, so that they keep their smooth edges.
    fn keep_puddle(&mut self, flood: Flood) {
        let layers = flood
            .inside
            .iter()
            .flat_map(|run| &self.layers[run.clone()]);
        let (lowest, highest) = layers.fold((u32::MAX, 0), |(lowest, highest), &layer| {
            (lowest.min(layer), highest.max(layer))
        });
        let whole = [flood.inside.as_slice(), &flood.shore].concat();
        self.spend(RUN_WORK * whole.len());
        self.add_puddle(whole, lowest, flood.new);
        // It also covers something painted later in the same colour, such as an erased line.
        if highest > lowest {
            self.add_puddle(flood.inside, highest, flood.new);
        }
    }

    fn add_puddle(&mut self, mut runs: Vec<Range<usize>>, layer: u32, color: Color) {
        let width = self.view.width as usize;
        for run in &runs {
            self.layers[run.clone()].fill(layer);
        }
        runs.sort_unstable_by_key(|run| run.start);
        runs.dedup_by(|next, run| {
            let joins = run.end == next.start && next.start % width != 0;
            if joins {
                run.end = next.end;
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
        self.puddles.push(Puddle {
            layer,
            color,
            rectangles,
        });
    }
}
