//! How the reports on one tour and on all starts name the search that was run.

use serde::Serialize;
use turtle_logo::puzzles::Outcome;
use turtle_logo::puzzles::knight::{Method, Options, Start};

use super::json::Status;

/// The seed, if the result depends on it.
pub fn seed(options: &Options) -> Option<u64> {
    (options.method == Method::Random || options.start == Start::Random).then_some(options.seed)
}

/// The keys that open either JSON object.
#[derive(Serialize)]
pub struct TourSearch<'a> {
    #[serde(flatten)]
    status: Status<'a>,
    size: [u32; 2],
    method: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
}

impl<'a> TourSearch<'a> {
    pub fn new(options: &Options, outcome: &'a Outcome) -> Self {
        let size = [options.size.rows(), options.size.columns()];
        Self { status: outcome.into(), size, method: options.method.name(), seed: seed(options) }
    }
}
