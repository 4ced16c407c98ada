//! The flags that cut holes in a board.

use std::path::PathBuf;

use clap::Args;
use turtle_logo::puzzles::{Size, Square, parse_board};

use crate::args::ReadingArgs;
use crate::failure::Failure;
use crate::script::ScriptFile;

#[derive(Args, Debug)]
pub struct BoardFlags {
    /// Squares that are missing from the board
    #[arg(long, alias = "holes", value_name = "SQUARE", num_args = 1..)]
    hole: Vec<String>,

    /// Read the board from a file, or - for standard input: a line for each row, . for a square and # for a hole
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    board: Option<PathBuf>,

    /// The encoding of that file [default: UTF-8, or a guess]
    #[arg(long, value_name = "NAME", requires = "board")]
    encoding: Option<String>,
}

impl BoardFlags {
    /// The board's size, which is `size` unless a file gives it, and its holes in reading order.
    pub fn read(&self, size: Size, origin: u32) -> Result<(Size, Vec<Square>), Failure> {
        let (size, mut holes) = match &self.board {
            None => (size, Vec::new()),
            Some(path) => {
                let file = ScriptFile::read(path, &ReadingArgs { logo: false, encoding: self.encoding.clone() })?;
                parse_board(&file.text).map_err(|error| Failure::Usage(format!("{}: {error}", file.name)))?
            }
        };
        for hole in &self.hole {
            holes.push(Square::parse(hole, size.rows(), size.columns(), origin)?);
        }
        holes.sort_unstable();
        holes.dedup();
        Ok((size, holes))
    }
}
