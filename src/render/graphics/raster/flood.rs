//! Logo's `fill`: a scanline flood fill that also recolours what shows through the soft edges around its region.

use std::ops::Range;

use super::{Pixel, Raster};
use crate::drawing::{Color, Point};
use crate::interrupt::Interruptible;

/// What it costs to keep and write out one run of a traced region.
const RUN_WORK: usize = 200;

/// One flood in progress.
struct FloodFill {
    old: Color,
    new: Color,
    /// The layer that it started on, if it is traced.
    layer: u32,
    seeds: Vec<u32>,
}

impl FloodFill {
    fn enters(&self, pixel: Pixel) -> bool {
        pixel.color == self.old || (pixel.under == self.old && pixel.through > Pixel::MOSTLY_CLEAR)
    }

    /// Changes the colour under a pixel's ink.
    #[inline]
    fn recolor(&self, mut pixel: Pixel) -> Pixel {
        if pixel.color == self.old {
            return Pixel::solid(self.new);
        }
        let [color, old, new] = [pixel.color, self.old, self.new].map(Color::channels);
        pixel.color = Color::from_channels(std::array::from_fn(|channel| {
            let change = i32::from(new[channel]) - i32::from(old[channel]);
            let value = i32::from(color[channel]) + change * i32::from(pixel.through) / 255;
            value.clamp(0, 255) as u8
        }));
        pixel.under = self.new;
        pixel
    }
}

impl Raster<'_> {
    /// Floods row by row from a place given in pixels, or from the nearest one on the canvas.
    pub(super) fn flood(&mut self, at: Point, new: Color) -> Interruptible {
        let width = self.view.width as usize;
        let (columns, rows) = self.canvas.clone();
        if columns.is_empty() || rows.is_empty() {
            return Ok(());
        }
        let nearest = |at: f64, span: &Range<usize>| (at as usize).clamp(span.start, span.end - 1);
        let seed = nearest(at.y, &rows) * width + nearest(at.x, &columns);
        let Pixel { color, under, through } = self.pixels.get(seed);
        let mut flood = FloodFill {
            old: if through > Pixel::MOSTLY_CLEAR { under } else { color },
            new,
            layer: self.tracer.as_ref().map_or(0, |tracer| tracer.layers.get(seed)),
            seeds: vec![seed as u32],
        };
        if flood.old == new {
            return Ok(());
        }
        if !self.pixels.has_soft_edges() {
            return self.flood_sharply(&flood, seed / width, seed % width);
        }
        while let Some(seed) = flood.seeds.pop() {
            let row = seed as usize / width;
            if !flood.enters(self.pixels.get(seed as usize)) {
                self.interrupt.work(4)?;
                continue;
            }
            let run = self.flood_row(&flood, row * width + columns.start..row * width + columns.end, seed as usize);
            let run = run.start - row * width..run.end - row * width;
            for beside in widened(&(row..row + 1), &rows) {
                self.spread(&mut flood, beside, &run);
            }
            self.spend(2 * run.len() + 20)?;
            if let Some(tracer) = &mut self.tracer {
                tracer.add_inside(row, run);
            }
        }
        let Some(tracer) = &mut self.tracer else {
            return Ok(());
        };
        let work = RUN_WORK * tracer.pieces;
        tracer.end_flood(new, self.interrupt)?;
        self.spend(work)
    }

    /// Recolours the pixels of a row that the flood reaches from `seed`, and gives their span.
    fn flood_row(&mut self, flood: &FloodFill, row: Range<usize>, seed: usize) -> Range<usize> {
        let (pixels, mut run) = (&mut self.pixels, seed..seed);
        loop {
            let left = pixels.trailing(row.start..run.start, flood.old);
            let right = pixels.leading(run.end..row.end, flood.old);
            pixels.recolor_solid(run.start - left..run.start, flood.new);
            pixels.recolor_solid(run.end..run.end + right, flood.new);
            run = run.start - left..run.end + right;
            let enters = |&index: &usize| row.contains(&index) && flood.enters(pixels.get(index));
            let Some(soft) = [run.end, run.start.wrapping_sub(1)].into_iter().find(enters) else { break };
            pixels.set(soft, flood.recolor(pixels.get(soft)));
            run = run.start.min(soft)..run.end.max(soft + 1);
        }
        run
    }

    /// Floods pixels that have no soft edges, and so none to recolour or trace. It looks at most pixels only once.
    #[inline(never)]
    fn flood_sharply(&mut self, flood: &FloodFill, row: usize, column: usize) -> Interruptible {
        let (width, (columns, rows)) = (self.view.width as usize, self.canvas.clone());
        // Each is a row, its columns that touch the flood, and whether the flood comes from above or from below.
        let mut spans = vec![(row, column..column + 1, 1), (row.wrapping_sub(1), column..column + 1, -1)];
        while let Some((row, span, way)) = spans.pop() {
            let mut column = if rows.contains(&row) { span.start } else { span.end };
            while column < span.end {
                let (start, index) = (row * width, row * width + column);
                let right = self.pixels.leading(index..start + columns.end, flood.old);
                if right > 0 {
                    let left = self.pixels.trailing(start + columns.start..index, flood.old);
                    self.pixels.recolor_solid(index - left..index + right, flood.new);
                    self.painters.iter_mut().for_each(|all| all[index - left..index + right].fill(self.painter));
                    let (run, behind) = (column - left..column + right, row.wrapping_add_signed(-way));
                    for overhang in [run.start..span.start, span.end..run.end] {
                        if !overhang.is_empty() {
                            spans.push((behind, overhang, -way));
                        }
                    }
                    self.spend(2 * run.len() + 20)?;
                    spans.push((row.wrapping_add_signed(way), run, way));
                }
                column += right + 1;
            }
        }
        Ok(())
    }

    /// Looks at the pixels of a row that touch a flooded run of columns.
    fn spread(&mut self, flood: &mut FloodFill, row: usize, run: &Range<usize>) {
        let (mut was_flowing, mut columns) = (false, widened(run, &self.canvas.0));
        while let Some(column) = columns.next() {
            let index = row * self.view.width as usize + column;
            let pixel = self.pixels.get(index);
            let enters = flood.enters(pixel);
            // Touching by a corner is not enough to flow through.
            let flows = enters && run.contains(&column);
            if flows && !was_flowing {
                flood.seeds.push(index as u32);
            }
            was_flowing = flows;
            let is_soft_edge = !enters && pixel.under == flood.old;
            if is_soft_edge {
                self.pixels.set(index, flood.recolor(pixel));
            }
            let is_other_ink = !enters && pixel.color != flood.new;
            if let Some(tracer) = &mut self.tracer
                && (is_soft_edge || (is_other_ink && tracer.layers.get(index) > flood.layer))
            {
                tracer.add_border(row, column);
            }
            // The solid pixels that follow need nothing if they are flooded already, or will be from this one.
            if flows || !enters && pixel.color == flood.new {
                let alike = if flows { flood.old } else { flood.new };
                columns.start += self.pixels.leading(index + 1..index + 1 + columns.len(), alike);
            }
        }
    }
}

/// A span with one more at each end, as far as `limits` allow.
fn widened(span: &Range<usize>, limits: &Range<usize>) -> Range<usize> {
    span.start.saturating_sub(1).max(limits.start)..(span.end + 1).min(limits.end)
}
