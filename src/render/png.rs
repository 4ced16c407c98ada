//! PNG files.

use std::io::{self, Write};

use super::raster::Raster;
use super::scene::{Detail, Scene};
use crate::drawing::Drawing;

pub(super) fn write(drawing: &Drawing, size: Option<(u32, u32)>, out: &mut impl Write) -> io::Result<Vec<String>> {
    let scene = Scene::of(drawing);
    let (extent, view) = scene.still(size);
    let mut raster = Raster::new(&extent, view, scene.background());
    scene.paint(Detail::full(&view), &mut |shape| raster.paint(shape));

    let pixels = raster.pixels.iter();
    let bytes: Vec<u8> = pixels.flat_map(|pixel| pixel.color.channels()).collect();
    let mut encoder = png::Encoder::new(out, view.width, view.height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&bytes)?;
    writer.finish()?;
    Ok(raster.warnings())
}
