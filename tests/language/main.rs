//! The language, through the library.

mod diagnostics;
mod docs;
mod embedding;
mod limits;
mod mistakes;
mod properties;
mod saving;
mod work;

use std::path::{Path, PathBuf};

use proptest::prelude::Strategy;
use proptest::test_runner::{Config, RngSeed};
use turtle_logo::{Dialect, Session};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn dialect() -> impl Strategy<Value = Dialect> {
    proptest::sample::select(&[Dialect::Turtle, Dialect::Logo][..])
}

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The name and text of each file in a folder of the project, in order.
fn files_in(folder: &str) -> Vec<(String, String)> {
    let paths =
        std::fs::read_dir(project(folder)).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let mut files: Vec<_> = paths
        .map(|path| {
            (
                path.file_name().unwrap().to_string_lossy().into_owned(),
                String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned(),
            )
        })
        .collect();
    files.sort();
    files
}

/// A session that reaches its limits at once.
fn small_session(dialect: Dialect) -> Session {
    let mut session = Session::with_dialect(dialect);
    let limits = session.limits_mut();
    (limits.steps, limits.depth, limits.memory) = (Some(50_000), 2000, 8 << 20);
    session
}
