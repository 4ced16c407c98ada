//! Decodes each format into pixels.

use std::io::Cursor;

use resvg::{tiny_skia, usvg};

pub type Rgb = [u8; 3];

pub const BLACK: Rgb = [0, 0, 0];
pub const WHITE: Rgb = [255, 255, 255];
pub const RED: Rgb = [255, 0, 0];
pub const BLUE: Rgb = [0, 0, 255];

#[derive(Clone)]
pub struct Image {
    pub size: (u32, u32),
    pub pixels: Vec<Rgb>,
}

impl Image {
    pub fn from_png(bytes: &[u8]) -> Self {
        let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
        let mut buffer = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut buffer).unwrap();
        Self { size: reader.info().size(), pixels: buffer.as_chunks().0.to_vec() }
    }

    /// Paints an SVG with `resvg`, which is built without fonts, so it leaves out text.
    pub fn from_svg(bytes: &[u8]) -> Self {
        let tree = usvg::Tree::from_data(bytes, &Default::default()).unwrap();
        let size = tree.size().to_int_size().dimensions();
        let mut pixmap = tiny_skia::Pixmap::new(size.0, size.1).unwrap();
        resvg::render(&tree, usvg::Transform::identity(), &mut pixmap.as_mut());
        let pixels = pixmap.pixels().iter();
        let pixels = pixels.map(|p| [p.red(), p.green(), p.blue()]).collect();
        Self { size, pixels }
    }

    /// Each frame as a viewer shows it, with its delay in hundredths of a second.
    pub fn from_gif(bytes: &[u8]) -> Vec<(Self, u16)> {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut decoder = options.read_info(bytes).unwrap();
        let size = (u32::from(decoder.width()), u32::from(decoder.height()));
        let pixels = vec![BLACK; (size.0 * size.1) as usize];
        let (mut screen, mut frames) = (Self { size, pixels }, Vec::new());
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            for (index, &[red, green, blue, alpha]) in (0..).zip(frame.buffer.as_chunks().0) {
                let x = u32::from(frame.left) + index % u32::from(frame.width);
                let y = u32::from(frame.top) + index / u32::from(frame.width);
                if alpha > 0 {
                    screen.pixels[(y * size.0 + x) as usize] = [red, green, blue];
                }
            }
            frames.push((screen.clone(), frame.delay));
        }
        frames
    }

    /// The pixel at a turtle's position on a bounded canvas.
    pub fn at(&self, x: i32, y: i32) -> Rgb {
        let (width, height) = (self.size.0 as i32, self.size.1 as i32);
        self.pixels[((height / 2 - y) * width + width / 2 + x) as usize]
    }

    pub fn count(&self, color: Rgb) -> usize {
        self.pixels.iter().filter(|&&pixel| pixel == color).count()
    }

    /// The share of pixels that differ by more than two ways of smoothing an edge would.
    pub fn difference(&self, other: &Self) -> f64 {
        assert_eq!(self.size, other.size);
        let differ = |(a, b): &(&Rgb, &Rgb)| (0..3).any(|i| a[i].abs_diff(b[i]) > 80);
        let pairs = self.pixels.iter().zip(&other.pixels);
        pairs.filter(differ).count() as f64 / self.pixels.len() as f64
    }
}
