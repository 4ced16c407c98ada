//! What must hold for any generated script: its layout and the way it is compiled change nothing, and it never panics.

use proptest::prelude::*;
use proptest::sample::select;
use turtle_logo::{Diagnostic, Dialect, Entry, ErrorKind};

use crate::common::generators::{FRAGMENTS, block, dialect};
use crate::common::small_session;

/// Whole statements, among them ones that end as a declaration of an array does.
#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "forward 6", "right 90", "pendown", "2", "5,3", "3", "print pos = [6 0]", "assert pos = [1 3]", "show pos = [0, 0]",
    "ignore heading = {1 2}", "make \"x pos = [1]", "print int xcor = [2]", "print not pos = [9 9]", "setpos [1 3]",
    "repeat 2 [5,2 3]", "print first [1] = [1]", "show list pos pos = [4 0]", "show {1, 2}",
];

properties! {
    #[cases(quick = 100, full = 1500)]
    fn joining_lines_changes_nothing_and_drops_nothing(lines in prop::collection::vec(select(STATEMENTS), 1..5)) {
        let outcome = |texts: &[String]| {
            let mut session = small_session(Dialect::Turtle);
            let result = texts.iter().try_for_each(|text| session.run(text)).map_err(|error| error.diagnostics()[0].message().to_string());
            (result, session.output().to_owned(), session.turtle(), session.floor().cloned())
        };
        // With a command after it, no statement could be taken for an array.
        let one_by_one = outcome(&lines.iter().map(|line| format!("{line} ignore 0")).collect::<Vec<_>>());
        prop_assert_eq!(&outcome(&[lines.join("\n")]), &one_by_one);
        prop_assert_eq!(&outcome(&[lines.join(" ")]), &one_by_one);
    }

    #[cases(quick = 100, full = 1500)]
    fn any_text_gives_a_result_or_a_diagnostic(
        pieces in prop::collection::vec(select(FRAGMENTS), 0..30),
        noise in ".{0,4}",
        dialect in dialect(),
    ) {
        let (mut session, source) = (small_session(dialect), pieces.concat() + &noise);
        Entry::default().add_line(&source, &mut session);
        let found = session.check("script", &source);
        if let Err(error) = session.run(&source) {
            prop_assert!(error.to_string().starts_with("error: "));
            prop_assert!(error.kind() != ErrorKind::Refused || found.iter().any(Diagnostic::is_error));
        }
    }

    #[cases(quick = 100, full = 1500)]
    fn inlined_and_computed_blocks_agree((inline, computed) in block()) {
        let bump = "to bump make \"x :x + 1 output 1 end";
        let outcome = |body: &str| {
            let mut session = small_session(Dialect::Turtle);
            let result = session.run(&format!("{bump}\nto main :x\n{body}\noutput \"end\nend\nprint main 0"));
            let message = result.err().map(|error| error.diagnostics()[0].message().to_string());
            (session.output().to_owned(), message, session.workspace().variables())
        };
        prop_assert_eq!(outcome(&inline), outcome(&computed));
    }
}
