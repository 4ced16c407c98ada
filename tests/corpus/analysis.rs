//! In a program that works, `check` finds no unset variable, and an error only where the syntax tree has one.

use libtest_mimic::Trial;
use turtle_logo::{Diagnostic, NodeKind, Session, parse};

use crate::cases::Case;
use crate::common::outcome::Program;
use crate::scripts::Script;

pub fn trials(cases: &[Case], scripts: &[Script]) -> Vec<Trial> {
    let cases = cases.iter().filter(|case| case.status == 0 && case.err.is_none() && case.args.is_empty());
    let scripts = scripts.iter().filter(|script| !script.is_mistake());
    let cases = cases.map(|case| case.trial("analysis", |case| check(&case.program())));
    cases.chain(scripts.map(|script| script.trial("analysis", |script| check(&script.program)))).collect()
}

fn check(program: &Program) {
    let diagnostics = Session::with_dialect(program.dialect).check(&program.name, &program.source);
    if let Some(unset) = diagnostics.iter().find(|diagnostic| diagnostic.code() == "unset-variable") {
        panic!("{unset}");
    }
    let tree = parse(&program.source, program.dialect);
    let has_mistake = tree.walk().any(|node| matches!(node.kind(), NodeKind::Mistake { .. }));
    assert_eq!(has_mistake, diagnostics.iter().any(Diagnostic::is_error));
}
