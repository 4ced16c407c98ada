//! The language, through the library.

mod analysis;
mod comparing;
mod comparing_pixels;
mod debugging;
mod diagnostics;
mod docs;
mod editing;
mod embedding;
mod formatting;
mod integers;
mod limits;
mod mistakes;
mod names;
mod properties;
mod renaming;
mod saving;
mod slices;
mod testing;
mod work;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use proptest::prelude::Strategy;
use proptest::test_runner::{Config, RngSeed};
use turtle_logo::{Dialect, Host, Session};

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

/// A script, and the standard input that it is run with.
struct Program {
    name: String,
    source: String,
    dialect: Dialect,
    input: String,
}

impl Program {
    fn new(name: &str, source: &str, input: &str) -> Self {
        let dialect = if name.ends_with(".turtle") { Dialect::Turtle } else { Dialect::Logo };
        Self { name: name.into(), source: source.into(), dialect, input: input.into() }
    }
}

fn scripts_in(folders: &[&str]) -> Vec<Program> {
    let files = folders.iter().flat_map(|folder| files_in(folder));
    let scripts = files.filter(|(name, _)| name.ends_with(".lg") || name.ends_with(".turtle"));
    scripts.map(|(name, source)| Program::new(&name, &source, "")).collect()
}

/// The programs in `tests/cases` that `wanted` picks.
fn cases(wanted: impl Fn(&toml::Value) -> bool) -> Vec<Program> {
    let tables = files_in("tests/cases").into_iter().map(|(_, text)| text.parse::<toml::Table>().unwrap());
    let cases = tables.flat_map(|table| table["case"].as_array().unwrap().clone()).filter(wanted);
    let program = |case: toml::Value| {
        let text = |key| case.get(key).and_then(toml::Value::as_str);
        let name = format!("{}.{}", text("name").unwrap(), text("ext").unwrap_or("turtle").trim_start_matches('.'));
        Program::new(&name, text("source").unwrap(), text("input").unwrap_or_default())
    };
    cases.map(program).collect()
}

/// A host whose files are in memory.
#[derive(Debug, Default, PartialEq)]
struct Disk {
    files: BTreeMap<String, Vec<u8>>,
    writes: usize,
}

impl Disk {
    fn with(files: &[(&str, &str)]) -> Self {
        Self { files: files.iter().map(|&(name, text)| (name.into(), text.into())).collect(), writes: 0 }
    }
}

impl Host for Disk {
    fn read_script(&mut self, name: &str) -> io::Result<Vec<u8>> {
        self.read_file(name)
    }

    fn read_file(&mut self, name: &str) -> io::Result<Vec<u8>> {
        self.files.get(name).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn write_file(&mut self, name: &str, contents: &[u8]) -> io::Result<()> {
        self.writes += 1;
        self.files.insert(name.into(), contents.into());
        Ok(())
    }
}
