//! The formatter's style, and that it changes nothing else.

use proptest::prelude::*;
use proptest::sample::select;
use turtle_logo::Dialect;

use crate::common::generators::{FRAGMENTS, block, dialect};
use crate::common::renaming::document;
use crate::common::small_session;

fn formatted(dialect: Dialect, text: &str) -> Result<String, String> {
    document(dialect, text).formatted(&[]).map_err(|reason| reason.to_string())
}

fn becomes(before: &str, after: &str) {
    assert_eq!(formatted(Dialect::Logo, before).as_deref(), Ok(after));
}

cases! {
    becomes:
    a_procedure_is_indented_and_spaced("to sq :n\nrepeat  4[ fd  :n*2  ]\n      end\nsq 5", "to sq :n\n  repeat 4 [fd :n * 2]\nend\n\nsq 5\n");
    blank_lines_shrink_to_one("\n\nFD 1\n\n\n\nRt   90 \n\n", "FD 1\n\nRt 90\n");
    nested_blocks_are_indented("repeat 2 [\nrepeat 3 [\nfd 1\n]\n    ]", "repeat 2 [\n  repeat 3 [\n    fd 1\n  ]\n]\n");
    comments_line_up("fd 1 ; one\nright 90;two\n", "fd 1      ; one\nright 90  ;two\n");
    a_comment_stays_with_its_procedure("fd 1\n; A dot.\nto dot\nend\n", "fd 1\n\n; A dot.\nto dot\nend\n");
    operators_are_spaced_in_code_only("show list 3 -1\nshow [2+3]\nshow (2+3)*-4\n", "show list 3 -1\nshow [2+3]\nshow (2 + 3) * -4\n");
    two_spaces_stay_between_sums("setxy xcor + 1  ycor + 2\nfd 1  rt 2\n", "setxy xcor + 1  ycor + 2\nfd 1 rt 2\n");
    a_word_that_runs_over_lines_gets_no_blanks("print 5%2+~\n2\n", "print 5%2+~\n2\n");
    a_continued_line_is_indented("print sum 1 ~\n2\n", "print sum 1 ~\n  2\n");
    line_ends_and_barred_words_stay("print  \"|a   b|\r\nto f\r\nfd 1\r\nend", "print \"|a   b|\r\n\r\nto f\r\n  fd 1\r\nend\r\n");
    columns_of_data_stay("make \"m [\n[1  10]\n[10  1]\n]\n", "make \"m [\n  [1  10]\n  [10  1]\n]\n");
    hanging_data_moves_with_its_bracket("make  \"m [[1  0]\n          [0 10]]\n", "make \"m [[1  0]\n         [0 10]]\n");
    hanging_data_after_a_continued_word("show list \"ab~\nc  [1 2\n    3 4]\n", "show list \"ab~\nc [1 2\n   3 4]\n");
    an_operator_alone_on_a_line("print (2\n%)\n", "print (2\n  %)\n");
    a_procedure_that_text_shows_keeps_its_words("to f\nfd 1+2\nend\n\nshow  text \"f\n", "to f\n  fd 1+2\nend\n\nshow text \"f\n");
    a_procedure_that_po_shows_keeps_its_layout("to f\nfd  1\nend\n\npo  \"f\n", "to f\nfd  1\nend\n\npo \"f\n");
    a_procedure_that_a_template_shows_keeps_its_layout("to f\nfd 1+2\nend\n\nshow  map \"text [f]\n", "to f\nfd 1+2\nend\n\nshow map \"text [f]\n");
    a_procedure_that_help_shows_keeps_its_layout("to f\nfd  1\nend\n\nhelp  \"f\n", "to f\nfd  1\nend\n\nhelp \"f\n");
    built_code_may_show_a_procedure("to f\nfd  1\nend\n\nrun  list word \"p \"o [f]\n", "to f\nfd  1\nend\n\nrun list word \"p \"o [f]\n");
    a_block_that_is_passed_on_may_show_a_procedure("to f :b\nrun  :b\nend\n\nf [po \"f]\n", "to f :b\nrun  :b\nend\n\nf [po \"f]\n");
    a_stored_condition_may_show_a_procedure("to f\nfd 1+2\nend\n\npprop  1 2 [show text \"f]\nif gprop 1 2 [fd 1]\n", "to f\nfd 1+2\nend\n\npprop 1 2 [show text \"f]\nif gprop 1 2 [fd 1]\n");
    a_block_that_only_draws_shows_no_procedure("to f :b\nrun  :b\nend\n\nf [fd 1+2]\n", "to f :b\n  run :b\nend\n\nf [fd 1+2]\n");
    an_empty_script_stays_empty("", "");
}

#[test]
fn opcodes_keep_their_commas() {
    assert_eq!(formatted(Dialect::Turtle, "pd   5,12 3 # side\n").as_deref(), Ok("pd 5,12 3  # side\n"));
}

#[test]
fn listings_and_broken_scripts_are_left_alone() {
    let listing = "int commands[] = {2,   5,12,\n     3, 6,9};\n";
    assert_eq!(formatted(Dialect::Turtle, listing).as_deref(), Ok(listing));
    for broken in ["fd 1\nrepeat 4 [fd  1\n", "fd 1\nfd  1]\n", "fd 1\nto f\nfd  1\n"] {
        assert!(formatted(Dialect::Logo, broken).unwrap_err().contains("line 2"), "{broken}");
    }
}

fn keeps_its_meaning(dialect: Dialect, source: &str) -> Result<(), TestCaseError> {
    let Ok(tidy) = formatted(dialect, source) else { return Ok(()) };
    prop_assert_eq!(formatted(dialect, &tidy), Ok(tidy.clone()));
    let outcome = |source: &str| {
        let mut session = small_session(dialect);
        let code = session.run(source).map_err(|error| error.diagnostics()[0].code());
        (
            code,
            session.output().to_owned(),
            session.drawing().segments().map(|line| format!("{line:?}")).collect::<Vec<_>>(),
            session.floor().cloned(),
        )
    };
    prop_assert_eq!(outcome(&tidy), outcome(source));
    Ok(())
}

properties! {
    #[cases(quick = 40, full = 1000)]
    fn any_text_keeps_its_meaning(pieces in prop::collection::vec(select(FRAGMENTS), 0..14), dialect in dialect()) {
        keeps_its_meaning(dialect, &pieces.concat())?;
    }

    #[cases(quick = 40, full = 1000)]
    fn generated_programs_keep_their_meaning(
        (body, _) in block(),
        gaps in prop::collection::vec(select(&[" ", " ", " ", " ", "  ", "\t", "", " ~\n"][..]), 1..20),
    ) {
        let body: String = body.split(' ').zip(gaps.iter().cycle()).flat_map(|(word, gap)| [word, gap]).collect();
        let source = format!("to bump\nmake \"x :x+1 output 1\nend\nto main :x\n{body}\noutput 0\nend\nprint main 0");
        keeps_its_meaning(Dialect::Turtle, &source)?;
    }
}
