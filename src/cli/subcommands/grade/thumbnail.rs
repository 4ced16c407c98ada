//! Renders a drawing as a picture that the HTML report embeds.

use base64::prelude::{BASE64_STANDARD, Engine};
use turtle_logo::render::{self, Format};
use turtle_logo::{Drawing, Interrupt};

use crate::system::{fonts, interrupt};

/// A larger SVG would slow the page down, so it gives way to pixels.
const LARGEST_SVG: usize = 400_000;
const SIZE: (u32, u32) = (600, 600);

/// A submission's picture may take this many times the work of a target's, and always the `LEAST_WORK`.
const SLACK: u32 = 20;
const LEAST_WORK: u32 = 400;
const TARGET_WORK: u32 = 60_000;

/// The picture of an exercise's target, and the work that its submissions' pictures may take.
pub struct Thumbnails {
    pub target: Option<String>,
    work: u32,
}

impl Thumbnails {
    pub fn new(target: Option<&Drawing>) -> Self {
        let mut work_left = TARGET_WORK;
        let target = target.and_then(|drawing| picture(drawing, &mut work_left));
        Self { target, work: ((TARGET_WORK - work_left) * SLACK).max(LEAST_WORK) }
    }

    pub fn of_submission(&self, drawing: &Drawing) -> Option<String> {
        picture(drawing, &mut { self.work })
    }
}

/// The picture's `data:` URL. `None` if the drawing is blank, or needs more than the `work` that is left.
///
/// A unit of work is what the renderer does between two questions whether to stop: about a millisecond, but the same
/// on every machine.
fn picture(drawing: &Drawing, work: &mut u32) -> Option<String> {
    let interrupt = Interrupt::new(|_| {
        *work = work.saturating_sub(1);
        *work == 0 || interrupt::pressed()
    });
    let (size, fonts) = (Some(SIZE), Some(fonts::of_system()));
    let options = render::PictureOptions { size, fonts, interrupt: Some(&interrupt), ..Default::default() };
    let render = |format: Format| {
        let mut bytes = Vec::new();
        render::picture(drawing, format, options.clone(), &mut bytes).ok().map(|_| bytes)
    };
    // A browser drops lines of a floor's sharp grid when it shrinks an SVG.
    let suits_svg = drawing.floor().is_none() && drawing.segments().nth(LARGEST_SVG / 10).is_none();
    let (kind, bytes) = match suits_svg.then(|| render(Format::Svg)).flatten().filter(|svg| svg.len() <= LARGEST_SVG) {
        _ if drawing.is_blank() => return None,
        Some(svg) => ("svg+xml", svg),
        None => ("png", render(Format::Png)?),
    };
    Some(format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(bytes)))
}
