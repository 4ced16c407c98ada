//! The flags that both puzzles take.

use std::ffi::OsStr;
use std::str::FromStr;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Args, Command};
use turtle_logo::Board;
use turtle_logo::puzzles::Error;

use crate::args::whole_number;
use crate::pictures::PictureArgs;
use crate::report;
use crate::system::machine;

#[derive(Args)]
pub struct SharedFlags {
    /// Run every method on the same board, and print one table
    #[arg(long, conflicts_with_all = ["method", "count"])]
    pub compare: bool,

    /// Make the random choices repeatable
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = at_least(0))]
    seed: Option<u64>,

    /// Count rows and columns from 0 or from 1, in squares, rulers, pictures and JSON [default: 0]
    #[arg(long, value_name = "0|1", allow_negative_numbers = true)]
    #[arg(value_parser = whole_number(0_u32, 1))]
    origin: Option<u32>,

    /// Print each piece that the method placed and took back, with a heuristic's scores
    #[arg(long, conflicts_with_all = ["compare", "count", "all", "all_starts"])]
    pub steps: bool,

    /// Threads for counts, random walks and --all-starts [default: all cores]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = whole_number(1_u32, 1024))]
    threads: Option<u32>,

    /// Give up after this many tries [default: a few seconds' worth]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = at_least(1))]
    pub budget: Option<u64>,

    /// Print one JSON object
    #[arg(long)]
    pub json: bool,

    /// Print only the summary line; with --json, leave out the solution
    #[arg(long, short, conflicts_with = "compare")]
    pub quiet: bool,
}

pub fn at_least(least: u64) -> impl Fn(&str) -> Result<u64, String> + Clone {
    whole_number(least, u64::MAX)
}

/// Reads a method as the library does, with its error message, and tells the shells every name.
#[derive(Clone)]
pub struct MethodParser<M: 'static>(pub &'static [M], pub fn(M) -> &'static str);

impl<M: Copy + Send + Sync + FromStr<Err = Error>> TypedValueParser for MethodParser<M> {
    type Value = M;

    fn parse_ref(&self, command: &Command, flag: Option<&Arg>, value: &OsStr) -> Result<M, clap::Error> {
        M::from_str.parse_ref(command, flag, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(|&method| self.1(method).into())))
    }
}

impl SharedFlags {
    pub fn origin(&self) -> u32 {
        self.origin.unwrap_or(0)
    }

    /// Gives a board the look that the flags ask for.
    pub fn styled(&self, board: Board, pictures: &PictureArgs) -> Board {
        let board = board.with_style(pictures.board_style.unwrap_or_default());
        if let Some(origin) = self.origin { board.with_origin(origin) } else { board }
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(machine::fresh_seed)
    }

    /// Reports a seed that the user did not choose, for a result that has no summary line to name it.
    pub fn say_seed(&self, seed: u64) {
        if self.seed.is_none() && !self.json {
            report::seed(seed);
        }
    }

    pub fn threads(&self) -> usize {
        self.threads.map_or_else(machine::cores, |threads| threads as usize)
    }
}
