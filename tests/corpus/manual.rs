//! The Logo examples in the manual.
//!
//! A `turtle` or `logo` block must run. A `text` block right after it is what it prints, and an `error` block there
//! is a part of the error that it must end with, in any language.

use libtest_mimic::Trial;
use turtle_logo::{Dialect, Language, RunOptions, Session, UnfinishedRun, difference};

use crate::{files_in, trial};

/// The fenced blocks are named for their page and their first line, as in `manual::grammar.md:46`.
pub fn trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for (name, page) in [files_in(".", &["md"]), files_in("docs", &["md"])].concat() {
        // The parts alternate between prose and fenced blocks.
        let parts: Vec<_> = page.split("```").collect();
        let block = |index: usize| parts.get(index).and_then(|part| part.split_once('\n'));
        for index in (1..parts.len()).step_by(2) {
            let Some((language @ ("turtle" | "logo"), source)) = block(index) else { continue };
            let expected = match block(index + 2).filter(|_| parts[index + 1].trim().is_empty()) {
                Some(("text", printed)) => Expected::Output(printed.into()),
                Some(("error", message)) => Expected::Error(message.trim().into()),
                _ => Expected::Success,
            };
            let dialect = if language == "logo" { Dialect::Logo } else { Dialect::Turtle };
            let (line, source) = (parts[..index].concat().matches('\n').count() + 1, source.to_owned());
            trials.push(trial(format!("manual::{name}:{line}"), move || check(dialect, &source, expected)));
        }
    }
    assert!(trials.len() >= 15, "only {} examples were found", trials.len());
    trials
}

enum Expected {
    Success,
    Output(String),
    Error(String),
}

fn check(dialect: Dialect, source: &str, expected: Expected) {
    let mut session = Session::with_dialect(dialect);
    let result = session.start("example", source, RunOptions::default()).and_then(UnfinishedRun::finish);
    match expected {
        Expected::Success => result.unwrap(),
        Expected::Output(printed) => assert_eq!(result.map(|()| difference(&printed, session.output())), Ok(None)),
        Expected::Error(part) => {
            let error = result.unwrap_err();
            let says_it = |language| error.diagnostics()[0].in_language(language).contains(&part);
            assert!(Language::all().any(says_it), "{error}");
        }
    }
}
