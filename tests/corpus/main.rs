//! The tests that come from files: each case, script, example of the manual and example of a built-in.
//!
//! Each is a test of its own, named for its check, its file and itself. So `cargo test floor::a_diagonal` puts one
//! case through every check, and `cargo test slices::` puts every program through one check.

#[path = "../common/mod.rs"]
mod common;

mod analysis;
mod builtins;
mod cases;
mod formatting;
mod manual;
mod mistakes;
mod renaming;
mod scripts;
mod slices;

use std::collections::HashSet;
use std::fs;

use libtest_mimic::{Arguments, Trial};

fn main() {
    let (cases, scripts) = (cases::all(), scripts::all());
    let trials = [
        cases::trials(&cases),
        scripts::trials(&scripts),
        mistakes::trials(&scripts),
        analysis::trials(&cases, &scripts),
        formatting::trials(&cases, &scripts),
        renaming::trials(&scripts),
        slices::trials(&cases, &scripts),
        manual::trials(),
        builtins::trials(),
    ];
    let trials: Vec<_> = trials.into_iter().flatten().collect();
    let mut names = HashSet::new();
    trials.iter().for_each(|trial| assert!(names.insert(trial.name()), "two tests are called {}", trial.name()));
    libtest_mimic::run(&Arguments::from_args(), trials).exit()
}

/// A test that fails by panicking, as a `#[test]` does.
fn trial(name: String, test: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name, move || {
        test();
        Ok(())
    })
}

/// Turns a title into a part of a test's name that needs no quotes in a shell.
fn identifier(title: &str) -> String {
    let title = title.to_lowercase().replace('\'', "");
    title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}

/// The name and text of each file in a folder of the project that has one of these extensions, in order.
fn files_in(folder: &str, extensions: &[&str]) -> Vec<(String, String)> {
    let paths = fs::read_dir(common::project(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|extension| extensions.iter().any(|&wanted| extension == wanted)))
        .map(|path| (path.file_name().unwrap().to_str().unwrap().to_owned(), fs::read_to_string(&path).unwrap()))
        .collect();
    files.sort();
    files
}
