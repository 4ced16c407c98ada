//! Fills a polygon of any number of corners by the even-odd rule, in bounded memory.
//!
//! Each pixel has four by four samples. An edge flips one bit on each line of samples that it
//! crosses, and a sample is inside if an odd number of bits are set up to it on its line. Edges are
//! never sorted or stored, so their number and their crossings cost no memory.

use super::view::View;
use crate::drawing::Point;
use crate::interrupt::{Interrupt, Interruptible};

/// Samples along each side of a pixel.
const SIDE: usize = 4;
/// The samples that a pixel has.
pub(super) const SAMPLES: u8 = (SIDE * SIDE) as u8;
/// The picture is filled in bands of about this many pixels, at two bytes each.
const BAND_PIXELS: usize = 1 << 19;

/// How many rows of pixels the polygon's edges cross in all, without the edge that closes it.
pub(super) fn rows_crossed(corners: &[Point], view: &View, interrupt: &Interrupt) -> Interruptible<f64> {
    let (mut rows, mut previous) = (0.0, None);
    interrupt.in_chunks(corners, |corners| {
        for &corner in corners {
            let row = view.pixel(corner).y.clamp(0.0, view.height.into());
            rows += previous.replace(row).map_or(0.0, |previous: f64| (row - previous).abs());
        }
    })?;
    Ok(rows)
}

/// Hands `visit` each row that an edge crosses, with how many samples of each pixel are inside.
pub(super) fn fill(
    corners: &[Point],
    view: &View,
    interrupt: &Interrupt,
    mut visit: impl FnMut(usize, &[u8]) -> Interruptible,
) -> Interruptible {
    let (width, height) = (view.width as usize, view.height as usize);
    let band_rows = (BAND_PIXELS / width).clamp(1, height);
    let mut counts = vec![0; width];
    for top in (0..height).step_by(band_rows) {
        let mut band = Band::new(width, top, band_rows.min(height - top));
        let mut from = corners.last().map_or(Point::default(), |&last| view.pixel(last));
        for &corner in corners {
            let to = view.pixel(corner);
            interrupt.work(2 + band.add_edge(from, to))?;
            from = to;
        }
        for (row, flips) in (top..).zip(band.flips.chunks(width + 1)) {
            interrupt.work(width)?;
            if flips.iter().any(|&flips| flips != 0) {
                count_samples(flips, &mut counts);
                visit(row, &counts)?;
            }
        }
    }
    Ok(())
}

struct Band {
    width: usize,
    /// Its lines of samples, counted from the top of the picture.
    lines: std::ops::Range<usize>,
    /// For each pixel, four bits for each of its lines. A spare pixel ends each row.
    flips: Vec<u16>,
}

impl Band {
    fn new(width: usize, top: usize, rows: usize) -> Self {
        Self { width, lines: top * SIDE..(top + rows) * SIDE, flips: vec![0; (width + 1) * rows] }
    }

    /// Returns how many lines of samples the edge crosses.
    #[inline]
    fn add_edge(&mut self, from: Point, to: Point) -> usize {
        let (top, bottom) = if from.y < to.y { (from, to) } else { (to, from) };
        let next_sample = |pixels: f64| (pixels * SIDE as f64 + 0.5) as usize;
        let lines = next_sample(top.y).max(self.lines.start)..next_sample(bottom.y).min(self.lines.end);
        let slope = (bottom.x - top.x) / (bottom.y - top.y);
        for line in lines.clone() {
            let y = (line as f64 + 0.5) / SIDE as f64;
            let sample = next_sample(top.x + (y - top.y) * slope).min(self.width * SIDE);
            let pixel = (line - self.lines.start) / SIDE * (self.width + 1) + sample / SIDE;
            self.flips[pixel] ^= 1 << (line % SIDE * SIDE + sample % SIDE);
        }
        lines.len()
    }
}

fn count_samples(flips: &[u16], counts: &mut [u8]) {
    // All four bits of a line are set while that line is inside.
    let mut entering = 0;
    for (&flips, count) in flips.iter().zip(counts) {
        // A running exclusive-or within each group of four bits.
        let pairs = flips ^ (flips << 1 & 0xeeee);
        let inside = pairs ^ (pairs << 2 & 0xcccc) ^ entering;
        *count = inside.count_ones() as u8;
        entering = (inside >> 3 & 0x1111) * 15;
    }
}
