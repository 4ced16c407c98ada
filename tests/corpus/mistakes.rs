//! The warnings and the error that each program in `tests/mistakes` gets, against a snapshot.

use libtest_mimic::Trial;
use turtle_logo::{Report, RunOptions, Session, UnfinishedRun};

use crate::scripts::Script;

pub fn trials(scripts: &[Script]) -> Vec<Trial> {
    scripts.iter().filter(|script| script.is_mistake()).map(|script| script.trial("mistakes", is_explained)).collect()
}

fn is_explained(Script { program, .. }: &Script) {
    let mut session = Session::with_dialect(program.dialect);
    let error = session
        .start(&program.name, &program.source, RunOptions::default())
        .and_then(UnfinishedRun::finish)
        .err()
        .map(|error| error.to_string());
    let messages: Vec<_> = Report::of(&session).warnings.iter().map(ToString::to_string).chain(error).collect();
    insta::with_settings!({
        snapshot_path => "../mistakes/snapshots", prepend_module_to_snapshot => false, omit_expression => true
    }, {
        insta::assert_snapshot!(program.name.clone(), messages.join("\n\n"));
    });
}
