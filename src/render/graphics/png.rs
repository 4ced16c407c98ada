//! Writes PNG files.
//!
//! Rows are filtered and compressed here, one at a time. The `png` crate's own ways either take the
//! whole picture at once and cannot be stopped, or give other bytes for the same picture.

use std::io::{self, Write};
use std::rc::Rc;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::raster::Raster;
use super::scene::Scene;
use super::typesetter::Typesetter;
use crate::drawing::Color;
use crate::interrupt::Interrupt;
use crate::message::DrawingMessage;

const CHANNELS: usize = 3;

pub(super) fn write(
    scene: Scene,
    size: Option<(u32, u32)>,
    typesetter: &Rc<Typesetter>,
    out: &mut dyn Write,
) -> io::Result<Vec<DrawingMessage>> {
    let (extent, view) = scene.still(size)?;
    let mut raster = Raster::new(&scene, &extent, view)?.with_typesetter(typesetter);
    raster.paint_scene(&scene)?;
    let (compressed, warning) = (compress(&raster, scene.interrupt)?, raster.warning());
    drop(raster);

    let mut encoder = png::Encoder::new(out, view.width, view.height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_chunk(png::chunk::IDAT, &compressed)?;
    writer.finish()?;
    Ok(Vec::from_iter(warning))
}

fn compress(raster: &Raster, interrupt: &Interrupt) -> io::Result<Vec<u8>> {
    let width = raster.view.width as usize;
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::default());
    // Each row starts with a black pixel, which is what the filters take to lie left of the picture.
    let [mut above, mut row] = [(); 2].map(|()| vec![0; CHANNELS * (1 + width)]);
    let [mut best, mut trial] = [(); 2].map(|()| vec![0; CHANNELS * width]);
    for colors in raster.pixels.rows(width) {
        for (bytes, color) in row[CHANNELS..].as_chunks_mut().0.iter_mut().zip(colors) {
            *bytes = Color::channels(color);
        }
        let (mut chosen, mut least) = (Filter::Up, u32::MAX);
        // The PNG specification's advice: take the filter that leaves the smallest differences.
        for filter in [Filter::Up, Filter::Sub, Filter::Average, Filter::Paeth] {
            filter.apply(&row, &above, &mut trial);
            let cost = trial.iter().map(|&byte| u32::from((byte as i8).unsigned_abs())).sum();
            if cost <= least {
                (chosen, least) = (filter, cost);
                std::mem::swap(&mut best, &mut trial);
            }
            if cost == 0 {
                break;
            }
        }
        zlib.write_all(&[chosen as u8])?;
        zlib.write_all(&best)?;
        std::mem::swap(&mut above, &mut row);
        interrupt.work(8 * width)?;
    }
    zlib.finish()
}

/// How a byte is predicted from its neighbours. The numbers are the specification's.
#[derive(Clone, Copy)]
enum Filter {
    Sub = 1,
    Up = 2,
    Average = 3,
    Paeth = 4,
}

impl Filter {
    fn apply(self, row: &[u8], above: &[u8], out: &mut [u8]) {
        match self {
            Self::Sub => subtract(row, above, out, |left, _, _| left),
            Self::Up => subtract(row, above, out, |_, up, _| up),
            Self::Average => subtract(row, above, out, |left, up, _| left.midpoint(up)),
            Self::Paeth => subtract(row, above, out, paeth),
        }
    }
}

fn subtract(row: &[u8], above: &[u8], out: &mut [u8], predict: impl Fn(u8, u8, u8) -> u8) {
    let neighbours = row.iter().zip(&above[CHANNELS..]).zip(above);
    for ((out, byte), ((&left, &up), &corner)) in out.iter_mut().zip(&row[CHANNELS..]).zip(neighbours) {
        *out = byte.wrapping_sub(predict(left, up, corner));
    }
}

/// The neighbour nearest to `left + up - corner`.
fn paeth(left: u8, up: u8, corner: u8) -> u8 {
    let (across, down) = (i16::from(up) - i16::from(corner), i16::from(left) - i16::from(corner));
    let (from_left, from_up, from_corner) = (across.abs(), down.abs(), (across + down).abs());
    if from_left <= from_up.min(from_corner) {
        left
    } else if from_up <= from_corner {
        up
    } else {
        corner
    }
}
