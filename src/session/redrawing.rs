//! A drawing as text: the saved workspace that draws it exactly. Snapshots and handouts hold their drawings so.

use super::Session;
use crate::diagnostic::Error;
use crate::drawing::Drawing;
use crate::turtle::World;

/// A saved workspace that has nothing but this drawing's last picture.
pub fn commands_for(drawing: &Drawing) -> Result<String, Error> {
    let mut session = Session::new();
    (session.limits_mut().steps, session.limits_mut().memory) = (None, usize::MAX / 2);
    session.runtime_mut().world = World::around(drawing.clone());
    session.workspace().save()
}

/// What such a workspace draws within `memory` bytes, or `None` if it fails.
pub fn drawn_by(commands: &str, memory: usize) -> Option<Drawing> {
    let mut session = Session::new();
    // The text may have been edited, so even a loop in it must end.
    (session.limits_mut().steps, session.limits_mut().memory) =
        (Some(200_000_000 + 100 * commands.len() as u64), memory);
    session.run(commands).ok().map(|()| session.drawing().clone())
}
