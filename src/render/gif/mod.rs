//! GIF files that show a drawing being made, and hold it at the end.

mod encoder;
mod palette;
mod stage;
mod timeline;

use std::io::{self, Write};

use encoder::Encoder;
use stage::Stage;

use super::poller::Poller;
use super::scene::{LONGEST_ANIMATED_SIDE, Scene, Subject};
use super::view::View;
use crate::drawing::{Drawing, Mark};
use crate::message::DrawingMessage;

/// Frames are dropped so that the file stays near this size.
const MOST_BYTES: usize = 6_000_000;
/// Frames are also dropped so that the pixels handled stay near this number.
const MOST_WORK: usize = 600_000_000;
/// How long the finished drawing shows, in hundredths of a second.
const HOLD: u32 = 300;

pub(super) fn write(
    drawing: &Drawing,
    size: Option<(u32, u32)>,
    out: &mut impl Write,
    poller: &Poller,
) -> io::Result<Vec<DrawingMessage>> {
    let marks = drawing.history();
    let paced = timeline::is_paced(marks);
    let scene = if paced { Scene::whole(drawing, poller) } else { Scene::of(drawing, poller)? };
    // A lone board plays at the origin, without the cells that spell it on a floor.
    if let Subject::Board(board) = scene.subject
        && !matches!((drawing.floor(), marks), (None, [Mark::Board(_)]))
    {
        let mut alone = Drawing::from(board.clone());
        alone.background = drawing.background;
        return write(&alone, size, out, poller);
    }
    let extent = scene.extent(marks)?;
    let view = View::new(&extent, size, LONGEST_ANIMATED_SIDE);
    let moments = if paced { timeline::at_pauses(marks) } else { timeline::at_even_pace(&scene, &view)? };

    let mut encoder = Encoder::new(out, &view, poller)?;
    let mut stage = Stage::new(scene, extent, view, paced)?;
    for (index, moment) in moments.iter().enumerate() {
        let share = |total: usize| total / 8 + total / 8 * 7 / moments.len() * index;
        let is_last = index + 1 == moments.len();
        let affordable = encoder.bytes() <= share(MOST_BYTES) && stage.work() <= share(MOST_WORK);
        if affordable || (paced && is_last) {
            encoder.show(stage.frame(moment)?)?;
        }
        encoder.wait(moment.delay);
    }
    // A script that ends by waiting has said how long its last frame shows, and loops smoothly.
    if !paced || !timeline::ends_with_pause(marks) {
        encoder.show(stage.finished()?)?;
        encoder.wait(HOLD);
    }
    encoder.finish()?;
    let mut warnings = stage.into_warnings();
    if drawing.lacks_frames() {
        warnings.push(DrawingMessage::FramesLeftOut);
    }
    Ok(warnings)
}
