//! What a name means: the warnings of a clash, and definitions that change under running code.

use proptest::prelude::*;
use turtle_logo::{Dialect, Report, Session};

use crate::common::disk::Disk;

fn session(library: &str) -> Session {
    let mut session = Session::with_dialect(Dialect::Logo);
    session.set_host(Disk::with(&[("lib.lg", library)]));
    session
}

#[test]
fn check_a_run_and_load_warn_of_the_same_clashes() {
    for (library, script, fix) in [
        ("", "make \"max 5 print (list max 3 4)", Some(":max")),
        ("", "make \"width 5 setwidth 6", Some("make \"width")),
        ("", "to f :count\nfd count\nend", Some(":count")),
        ("to f :sign\nprint 3 * sign 2\nend", "load \"lib.lg", Some(":sign")),
        ("make \"pi 3", "load \"lib.lg print pi", Some(":pi")),
        ("to f\nprint pi\nend", "load \"lib.lg make \"pi 3", Some(":pi")),
        ("", "make \"max 5 print max :max 7", None),
        ("", "to f :list :word :color\nsetcolor :color output list first :list word :word 1\nend", None),
        ("", "make \"heading heading print :heading", None),
        ("", "to max\noutput 1\nend\nmake \"max 5 print max", None),
    ] {
        let fixes = |diagnostics: &[turtle_logo::Diagnostic]| -> Vec<String> {
            let clashes = diagnostics.iter().filter(|diagnostic| diagnostic.code().starts_with("builtin-hides"));
            clashes.map(|clash| clash.fix().unwrap().replacement).collect()
        };
        let (expected, mut running) = (Vec::from_iter(fix), session(library));
        assert_eq!(fixes(&session(library).check("", script)), expected, "{script}");
        running.run(script).unwrap();
        assert_eq!(fixes(Report::of(&running).warnings), expected, "{script}");
    }
}

#[derive(Clone, Debug)]
enum Step {
    /// Makes `max` add up so many inputs, or with `None` makes it the built-in again.
    Define(Option<usize>),
    /// Prints a list of what becomes of `max 1 2 3`.
    Print,
    /// Steps inside a loop of two turns, a condition, a `catch` or a computed list. The number chooses which.
    Block(u8, Vec<Step>),
}

fn step() -> impl Strategy<Value = Step> {
    let leaf = prop_oneof![prop::option::of(0..4_usize).prop_map(Step::Define), Just(Step::Print)];
    leaf.prop_recursive(3, 20, 4, |inner| {
        (0..6_u8, prop::collection::vec(inner, 1..4)).prop_map(|(kind, steps)| Step::Block(kind, steps))
    })
}

fn code(steps: &[Step], separator: &str) -> String {
    let statement = |step: &Step| match step {
        Step::Define(None) => "erase \"max".into(),
        Step::Define(Some(count)) => {
            format!("define \"max [[{}] [output (sum 10 {})]]", &"a b c "[..2 * count], &":a :b :c "[..3 * count])
        }
        Step::Print => "show (list max 1 2 3)".into(),
        Step::Block(kind, steps) => {
            let head = ["repeat 2", "for [i 1 2]", "foreach [1 2]", "if \"true", "catch \"x", "run sentence []"];
            format!("{} [{}]", head[usize::from(*kind)], code(steps, separator))
        }
    };
    steps.iter().map(statement).collect::<Vec<_>>().join(separator)
}

fn model(steps: &[Step], inputs: &mut Option<usize>, printed: &mut String) {
    for step in steps {
        match step {
            Step::Define(count) => *inputs = *count,
            Step::Print => {
                *printed +=
                    inputs.map_or("[2 3]\n", |count| ["[10 1 2 3]\n", "[11 2 3]\n", "[13 3]\n", "[16]\n"][count])
            }
            Step::Block(kind, steps) => (0..1 + u8::from(*kind < 3)).for_each(|_| model(steps, inputs, printed)),
        }
    }
}

properties! {
    #[cases(quick = 100, full = 500)]
    fn running_code_sees_each_definition_at_once(steps in prop::collection::vec(step(), 1..6), is_one_line: bool) {
        let (mut session, mut expected) = (session(""), String::new());
        session.run(&format!("to main\n{}\nend\nmain", code(&steps, if is_one_line { " " } else { "\n" }))).unwrap();
        model(&steps, &mut None, &mut expected);
        prop_assert_eq!(session.output(), expected);
    }
}
