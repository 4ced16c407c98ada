//! A script does the same after all of its names have been renamed.

use std::collections::BTreeSet;

use libtest_mimic::Trial;

use crate::common::outcome::Program;
use crate::common::renaming::{behaviour, document, names_in, rename};
use crate::scripts::Script;
use crate::trial;

pub fn trials(scripts: &[Script]) -> Vec<Trial> {
    let scripts: Vec<_> = scripts.iter().filter(|script| !script.is_mistake()).cloned().collect();
    let mut trials: Vec<_> = scripts.iter().map(|script| script.trial("renaming", check)).collect();
    trials
        .push(trial("renaming::most_are_accepted".into(), move || most_are_accepted(&scripts)).with_ignored_flag(true));
    trials
}

struct Renamed {
    source: String,
    accepted: usize,
    refusals: Vec<String>,
}

/// Renames each name in turn. It first tries the name that it gave last, to provoke clashes, and then a fresh one.
fn rename_all(program: &Program) -> Renamed {
    let mut renamed = Renamed { source: program.source.clone(), accepted: 0, refusals: Vec::new() };
    let (mut current, mut names) = (document(program.dialect, &program.source), names_in(&program.source));
    let (mut tried, mut previous) = (BTreeSet::new(), String::from("x"));
    for (number, (name, _)) in names.clone().into_iter().enumerate().rev() {
        let Some(&(_, cursor)) = names.get(number).filter(|(now, _)| *now == name && !tried.contains(&name)) else {
            continue;
        };
        if !current.references("script", cursor).iter().any(|place| place.is_definition) {
            continue;
        }
        tried.insert(name.clone());
        let to = |name: String| rename(&current, cursor, &name).map(|after| (after, name));
        match to(previous.clone()).or_else(|_| to(format!("zz{number}"))) {
            Ok((after, name)) => {
                (current, names, previous) = (document(program.dialect, &after), names_in(&after), name);
                renamed.source = after;
                renamed.accepted += 1;
            }
            Err(reason) => renamed.refusals.push(format!("{name}: {reason}")),
        }
    }
    renamed
}

fn check(Script { program, .. }: &Script) {
    let Renamed { source, refusals, .. } = rename_all(program);
    // The examples in the turtle dialect use no data as code, so they give no cause for a refusal.
    assert!(!program.name.ends_with(".turtle") || refusals.is_empty(), "{refusals:?}");
    if source != program.source {
        assert_eq!(behaviour(program.dialect, &source), behaviour(program.dialect, &program.source), "{source}");
    }
}

/// Refusing every rename would pass the other tests.
fn most_are_accepted(scripts: &[Script]) {
    let all: Vec<_> = scripts.iter().map(|script| rename_all(&script.program)).collect();
    let accepted: usize = all.iter().map(|renamed| renamed.accepted).sum();
    let refused: usize = all.iter().map(|renamed| renamed.refusals.len()).sum();
    assert!(accepted > 2 * refused, "{accepted} were accepted, and {refused} refused");
}
