//! How the knight's reports show the board, and name the search that was run.

use indicatif::HumanCount;
use serde::Serialize;
use turtle_logo::Board;
use turtle_logo::puzzles::Outcome;
use turtle_logo::puzzles::knight::{Leaper, Options};

use super::json::{self, Status};
use crate::words::words;

pub fn board(options: &Options, path: Vec<(u32, u32)>, closed: bool) -> Board {
    let holes = options.holes.iter().map(|&hole| hole.into());
    Board::tour(options.size.rows(), options.size.columns(), path, closed).with_holes(holes)
}

/// `8x8`, or `8x8 with 4 holes for the leaper camel`.
pub fn subject(options: &Options) -> String {
    let board = words!("board", size = options.size, holes = HumanCount(options.holes.len() as u64));
    if options.leaper == Leaper::KNIGHT { board } else { words!("board-for-leaper", board, leaper = options.leaper) }
}

/// The seed, if the result depends on it.
pub fn seed(options: &Options) -> Option<u64> {
    options.uses_seed().then_some(options.seed)
}

/// The keys that open each JSON object.
#[derive(Serialize)]
pub struct TourSearch<'a> {
    #[serde(flatten)]
    status: Status<'a>,
    size: [u32; 2],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    holes: Vec<[u32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    leaper: Option<(u32, u32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    end: Option<[u32; 2]>,
    method: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
}

impl<'a> TourSearch<'a> {
    pub fn new(options: &Options, outcome: &'a Outcome) -> Self {
        let size = [options.size.rows(), options.size.columns()];
        let square = |square| json::square(square, options.origin);
        let (holes, end) = (options.holes.iter().copied().map(square).collect(), options.end.map(square));
        let leaper = (options.leaper != Leaper::KNIGHT).then(|| options.leaper.leap());
        Self { status: outcome.into(), size, holes, leaper, end, method: options.method.name(), seed: seed(options) }
    }
}
