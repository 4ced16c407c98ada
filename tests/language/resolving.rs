//! A check, an editor and a run agree on what a name means when a procedure, a built-in and a variable share it.

use proptest::prelude::*;
use proptest::sample::select;
use turtle_logo::ide::{Document, Highlight};
use turtle_logo::{Diagnostic, Dialect, Session};

use crate::common::generators::dialect;

const VOCABULARIES: &[&str] = &["", "--like ucblogo", "--like fmslogo", "--lang fr"];
/// Names without inputs, each with the vocabularies in which it is a built-in.
const NAMES: &[(&str, &[&str])] =
    &[("heading", VOCABULARIES), ("pi", &["", "--like fmslogo", "--lang fr"]), ("cap", &["--lang fr"]), ("size", &[])];
/// Places for the call, which stands for `$`. The compiler reaches each at another time.
const CONTEXTS: &[&str] =
    &["$", "repeat 1 [$]", "to main\n$\nend\nmain", "foreach [1] [$]", "to main\nif 1 < 2 [$]\nend\nmain"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Meaning {
    Procedure,
    Builtin,
    Variable,
    Unknown,
}

properties! {
    #[cases(quick = 150, full = 3000)]
    fn a_check_an_editor_and_a_run_agree_on_a_clashing_name(
        (dialect, flags, (name, vocabularies)) in (dialect(), select(VOCABULARIES), select(NAMES)),
        (context, procedure_is_above) in (select(CONTEXTS), prop::option::weighted(0.3, any::<bool>())),
        (has_variable, has_extra_input) in (prop::bool::weighted(0.7), prop::bool::weighted(0.3)),
    ) {
        let is_logo = dialect == Dialect::Logo || flags.starts_with("--like");
        let expected = match procedure_is_above {
            Some(_) => Meaning::Procedure,
            None if vocabularies.contains(&flags) => Meaning::Builtin,
            None if has_variable && is_logo => Meaning::Variable,
            None => Meaning::Unknown,
        };
        let part = |is_there: bool, text: &str| if is_there { text.replace('$', name) } else { String::new() };
        let procedure = |is_above| part(procedure_is_above == Some(is_above), "to $\noutput \"procedure\nend");
        let call = format!("print {name} {}", part(has_extra_input, "\"extra"));
        let variable = part(has_variable, "make \"$ \"variable");
        let script = [format!("; turtle: {flags}"), procedure(true), variable, context.replace('$', &call), procedure(false)];
        let script = script.join("\n");

        let mut session = Session::with_dialect(dialect);
        let (document, offset) = (Document::new(&session, "", &script), script.find(&call).unwrap() + "print ".len());
        let in_editor = match document.highlights().into_iter().find(|(range, _)| range.start == offset) {
            Some((_, Highlight::Procedure)) => Meaning::Procedure,
            Some((_, Highlight::Builtin)) => Meaning::Builtin,
            Some((_, Highlight::Variable)) => Meaning::Variable,
            _ => Meaning::Unknown,
        };
        prop_assert_eq!(in_editor, expected, "{}", script);

        // An extra input shows whether each of them has parsed the call with the same number of inputs.
        let is_wrong = has_extra_input || expected == Meaning::Unknown;
        prop_assert_eq!(session.check("", &script).iter().any(Diagnostic::is_error), is_wrong, "{}", script);
        prop_assert_eq!(session.run(&script).is_err(), is_wrong, "{}", script);
        let in_run = match session.output().trim() {
            "procedure" => Meaning::Procedure,
            "variable" => Meaning::Variable,
            "" => Meaning::Unknown,
            _ => Meaning::Builtin,
        };
        // The turtle dialect refuses a wrong script before it prints anything.
        prop_assert_eq!(in_run, if is_wrong && !is_logo { Meaning::Unknown } else { expected }, "{}", script);
    }
}

#[test]
fn an_entry_may_call_a_builtin_under_any_name_and_through_procedures() {
    let mut session = Session::new();
    session.run("; turtle: --lang fr\nto ask.name\noutput first rl\nend\nto again\nagain\nend\nto rw\nend").unwrap();
    for (entry, expected) in [
        ("print ask.name", true),
        ("run [ramène \"lib]", true),
        ("载入 \"lib", true),
        ("again print :load ; load", false),
        ("rw", false),
    ] {
        assert_eq!(
            Document::of_entry(&session, entry).may_call(&["load", "readlist", "readword"]),
            expected,
            "{entry}"
        );
    }
}
