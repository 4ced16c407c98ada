//! The flags that cut holes in a board.

use std::path::PathBuf;

use clap::Args;
use turtle_logo::puzzles::{Square, parse_board};

use crate::args::ReadingArgs;
use crate::report::{Failure, reasons};
use crate::script::ScriptFile;
use crate::words::words;

#[derive(Args)]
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
    /// Whether the flags describe a board, and so demand its size of an answer.
    pub fn is_given(&self) -> bool {
        self.board.is_some() || !self.hole.is_empty()
    }

    /// The board's rows and columns, which are `sides` unless a file gives them, and its holes in reading order.
    /// The sides are not a `Size`, since a queens' board may be larger than that allows.
    pub fn read(&self, sides: (u32, u32), origin: u32) -> Result<((u32, u32), Vec<Square>), Failure> {
        let ((rows, columns), mut holes) = match &self.board {
            None => (sides, Vec::new()),
            Some(path) => {
                let file =
                    ScriptFile::read(path, &ReadingArgs { logo: false, like: None, encoding: self.encoding.clone() })?;
                let (size, holes) = parse_board(&file.text).map_err(|error| {
                    Failure::Usage(words!("bad-board-file", name = file.name, reason = reasons::translated(error)))
                })?;
                ((size.rows(), size.columns()), holes)
            }
        };
        for hole in &self.hole {
            holes.push(Square::parse(hole, rows, columns, origin)?);
        }
        holes.sort_unstable();
        holes.dedup();
        Ok(((rows, columns), holes))
    }
}
