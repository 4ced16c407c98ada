//! Makes a puzzle's board, and saves it as a picture or plays it as an animation.

use turtle_logo::puzzles::{Outcome, knight, queens};
use turtle_logo::{Board, Drawing};

use crate::pictures::PictureArgs;
use crate::report::{self, Failure};
use crate::words::words;

pub fn tour_board(options: &knight::Options, path: Vec<(u32, u32)>, closed: bool) -> Board {
    let holes = options.holes.iter().map(|&hole| hole.into());
    Board::tour(options.size.rows(), options.size.columns(), path, closed).with_holes(holes)
}

pub fn queens_board(options: &queens::Options, queens: Vec<(u32, u32)>) -> Board {
    Board::queens(options.size, queens).with_holes(options.holes.iter().map(|&hole| hole.into()))
}

/// Refuses what would fail only after the search. `refusal` names the flags that leave no board.
pub fn check(pictures: &PictureArgs, has_no_board: bool, refusal: fn() -> String) -> Result<(), Failure> {
    if has_no_board && pictures.wanted() {
        return Err(Failure::Usage(refusal()));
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
        None => words!("nothing-to-draw"),
        Some(drawing) => {
            match outcome {
                Outcome::Interrupted => pictures.save(&drawing, None)?,
                _ => pictures.play_and_save(&drawing)?,
            }
            words!("partial-picture")
        }
    };
    if *outcome != Outcome::Solved && pictures.has_files() {
        report::note(&note);
    }
    Ok(())
}
