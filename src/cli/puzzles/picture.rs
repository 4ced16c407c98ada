//! A puzzle's board as a picture or an animation.

use turtle_logo::puzzles::Outcome;
use turtle_logo::{Board, Drawing};

use crate::failure::Failure;
use crate::pictures::PictureArgs;
use crate::report;

/// Refuses what would fail only after the search. `modes` names the flags that leave no board.
pub fn check(pictures: &PictureArgs, has_no_board: bool, modes: &str) -> Result<(), Failure> {
    if has_no_board && pictures.wanted() {
        return Err(Failure::Usage(format!("-o and --animate show one board, so they don't go with {modes}")));
    }
    pictures.check()
}

/// Plays and saves the board, even a partial one. It comes before the printing, so that a closed
/// pipe cannot cost the picture.
pub fn deliver(
    pictures: &PictureArgs,
    board: Option<impl FnOnce() -> Result<Board, Failure>>,
    outcome: &Outcome,
) -> Result<(), Failure> {
    if !pictures.wanted() {
        return Ok(());
    }
    let note = match board.map(|board| board()).transpose()?.map(Drawing::from) {
        None => "there is nothing to draw, so no picture was saved",
        Some(drawing) => {
            match outcome {
                Outcome::Stopped => pictures.save(&drawing, None)?,
                _ => pictures.deliver(&drawing)?,
            }
            "the picture was saved, and shows how far the search got"
        }
    };
    if *outcome != Outcome::Solved && pictures.has_files() {
        report::say(&format!("note: {note}"));
    }
    Ok(())
}
