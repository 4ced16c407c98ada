//! A formatted program does what it did before, and formatting it again changes nothing.

use libtest_mimic::Trial;
use turtle_logo::Session;

use crate::cases::Case;
use crate::common::outcome::Program;
use crate::common::renaming::document;
use crate::scripts::Script;
use crate::trial;

pub fn trials(cases: &[Case], scripts: &[Script]) -> Vec<Trial> {
    let cases = cases.iter().filter(|case| case.status == 0 && case.args.is_empty());
    let mut trials: Vec<_> = cases.map(|case| case.trial("formatting", |case| check(&case.program()))).collect();
    trials.extend(scripts.iter().map(|script| script.trial("formatting", |script| check(&script.program))));
    let scripts = scripts.to_vec();
    trials.push(trial("formatting::most_scripts_change".into(), move || most_scripts_change(&scripts)));
    trials
}

fn check(program: &Program) {
    let source = match document(program.dialect, &program.source).formatted(&[]) {
        Ok(source) => source,
        Err(reason) => {
            let diagnostics = Session::with_dialect(program.dialect).check("script", &program.source);
            return assert!(!diagnostics.is_empty(), "a correct program was refused: {reason}");
        }
    };
    assert_eq!(document(program.dialect, &source).formatted(&[]).as_ref(), Ok(&source));
    if source.trim_end() != program.source.trim_end() {
        assert_eq!(Program { source, ..program.clone() }.run(), program.run());
    }
}

/// A formatter that changed nothing would pass the other tests.
fn most_scripts_change(scripts: &[Script]) {
    let changes = |Script { program, .. }: &&Script| {
        document(program.dialect, &program.source).formatted(&[]).is_ok_and(|source| source != program.source)
    };
    let changed = scripts.iter().filter(changes).count();
    assert!(2 * changed > scripts.len(), "only {changed} scripts were changed");
}
