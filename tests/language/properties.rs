//! Seeded properties of the whole language.

use proptest::prelude::*;
use proptest::sample::select;

use turtle_logo::{Builtin, Diagnostic, Dialect, ErrorKind};

use crate::{dialect, seeded, small_session};

#[rustfmt::skip]
const ODD_INPUTS: &[&str] = &[
    "0", "1", "(-1)", "2.5", "3", "1e308", "(-1e308)", "1e-320", "9223372036854775808", "4294967296", "\"", "\"a",
    "\"x", "\"f", "\"é你", "\"|a b|", "\"true", "\"sum", "\"repeat", "[]", "[[]]", "[1 2]", "[1e308 -1e308]",
    "[a [b]]", "[?]", "[[x] :x]", "[[x] [output :x]]", "[i 1 2]", "[stop]", "[[[1] 2] [else]]", "{}", "{1 2}@0",
    ":x", ":ring",
];

#[rustfmt::skip]
pub const FRAGMENTS: &[&str] = &[
    " ", " ", " ", "\n", "[", "]", "(", ")", "{", "}", "@", "\"", ":", "|", "\\", "~", ";", "#", "//", ",", "-",
    "+", "=", "<", "5", "9", "2", "1e", ".", "x", "é", "，", "to f :x", "\nend\n", " f ", "print ", "fd ", "if ",
    "repeat 2 ", "run ", "map ", "?", "`", "output ", "catch \"error ", "make \"x ",
];

/// Whole statements, among them ones that end as a declaration of an array does.
#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "forward 6", "right 90", "pendown", "2", "5,3", "3", "print pos = [6 0]", "assert pos = [1 3]", "show pos = [0, 0]",
    "ignore heading = {1 2}", "make \"x pos = [1]", "print int xcor = [2]", "print not pos = [9 9]", "setpos [1 3]",
    "repeat 2 [5,2 3]", "print first [1] = [1]", "show list pos pos = [4 0]", "show {1, 2}",
];

/// A block of statements, and the same with each block inside it computed at run time.
pub fn block() -> impl Strategy<Value = (String, String)> {
    let simple = select(
        &[
            "print :x",
            "make \"x :x + 1",
            "type repcount",
            "localmake \"y :x",
            "print :x * 2 + bump",
            "if :x > 6 [output :x]",
            "throw \"out",
            "print 1 / (:x - 3)",
            "5,2 3",
            "show pos",
        ][..],
    );
    simple.prop_map(|text| (text.to_owned(), text.to_owned())).prop_recursive(4, 24, 3, |inner| {
        let heads = &[
            "repeat 2",
            "if :x < 4",
            "ifelse :x > 2 [type \"a]",
            "for [i 1 2]",
            "foreach [1 2]",
            "catch \"out",
            "catch \"error",
            "run",
            "test :x = 1 iffalse",
        ][..];
        (select(heads), prop::collection::vec(inner, 1..4)).prop_map(|(head, statements)| {
            let (inline, computed): (Vec<_>, Vec<_>) = statements.into_iter().unzip();
            (format!("{head} [{}]", inline.join(" ")), format!("{head} (sentence [] [{}])", computed.join(" ")))
        })
    })
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn joining_lines_changes_nothing_and_drops_nothing(lines in prop::collection::vec(select(STATEMENTS), 1..5)) {
        let outcome = |texts: &[String]| {
            let mut session = small_session(Dialect::Turtle);
            let result = texts.iter().try_for_each(|text| session.run(text)).map_err(|error| error.diagnostics()[0].message().to_owned());
            (result, session.take_output(), session.turtle(), session.floor().cloned())
        };
        // With a command after it, no statement could be taken for an array.
        let one_by_one = outcome(&lines.iter().map(|line| format!("{line} ignore 0")).collect::<Vec<_>>());
        prop_assert_eq!(&outcome(&[lines.join("\n")]), &one_by_one);
        prop_assert_eq!(&outcome(&[lines.join(" ")]), &one_by_one);
    }

    #[test]
    fn any_text_gives_a_result_or_a_diagnostic(
        pieces in prop::collection::vec(select(FRAGMENTS), 0..30),
        noise in ".{0,4}",
        dialect in dialect(),
    ) {
        let (mut session, source) = (small_session(dialect), pieces.concat() + &noise);
        session.is_unfinished(&source);
        let found = session.check("script", &source);
        if let Err(error) = session.run(&source) {
            prop_assert!(error.to_string().starts_with("error: "));
            prop_assert!(error.kind() != ErrorKind::Refused || found.iter().any(Diagnostic::is_error));
        }
    }

    #[test]
    fn inlined_and_computed_blocks_agree((inline, computed) in block()) {
        let bump = "to bump make \"x :x + 1 output 1 end";
        let outcome = |body: &str| {
            let mut session = small_session(Dialect::Turtle);
            let result = session.run(&format!("{bump}\nto main :x\n{body}\noutput \"end\nend\nprint main 0"));
            let message = result.err().map(|error| error.diagnostics()[0].message().to_owned());
            (session.take_output(), message, session.variables())
        };
        prop_assert_eq!(outcome(&inline), outcome(&computed));
    }


}

#[test]
fn every_built_in_survives_any_inputs() {
    let mut runner = proptest::test_runner::TestRunner::deterministic();
    let calls = (prop::collection::vec(select(ODD_INPUTS), 6), dialect(), any::<bool>());
    for builtin in Builtin::all() {
        let (name, usual) = (
            builtin.names().next().unwrap(),
            builtin.inputs().split_whitespace().filter(|input| *input != "...").count(),
        );
        for round in 0..(8 + 50 * usual) {
            let (inputs, dialect, is_computed) =
                proptest::strategy::ValueTree::current(&calls.new_tree(&mut runner).unwrap());
            let inputs = inputs[..(usual + usize::from(round % 8 == 0)).min(6)].join(" ");
            let call =
                if is_computed { format!("apply \"{name} (list {inputs})") } else { format!("({name} {inputs})") };
            let mut session = small_session(dialect);
            let source = format!(
                "to f :x output :x end\nmake \"x [1 2] make \"ring [1] .setbf :ring :ring pendown\nshow runresult \
             [{call}] show pos"
            );
            let result = session.run(&source);
            assert!(
                result.is_err() || !session.output().contains("NaN") && !session.output().contains("inf]"),
                "{call}"
            );
            assert_eq!(session.evaluate("1 + 2"), Ok(Some(3.into())), "after {call}");
        }
    }
}
