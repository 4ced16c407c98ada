//! Describes the search that was run, for the knight's reports in text and in JSON.

use indicatif::HumanCount;
use serde::Serialize;
use turtle_logo::puzzles::Outcome;
use turtle_logo::puzzles::knight::{Leaper, Options};

use crate::subcommands::puzzles::json::{self, StatusKeys};
use crate::words::words;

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
pub struct TourSearch {
    #[serde(flatten)]
    status: StatusKeys,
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

impl TourSearch {
    pub fn new(options: &Options, outcome: &Outcome) -> Self {
        let size = [options.size.rows(), options.size.columns()];
        let square = |square| json::square(square, options.origin);
        let (holes, end) = (options.holes.iter().copied().map(square).collect(), options.end.map(square));
        let leaper = (options.leaper != Leaper::KNIGHT).then(|| options.leaper.leap());
        Self { status: outcome.into(), size, holes, leaper, end, method: options.method.name(), seed: seed(options) }
    }
}
