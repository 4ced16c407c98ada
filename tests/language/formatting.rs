//! The formatter's style, and that it changes nothing else.

use proptest::prelude::*;
use proptest::sample::select;
use turtle_logo::ide::Document;
use turtle_logo::{Dialect, Session};

use crate::properties::{FRAGMENTS, block};
use crate::slices::plain;
use crate::{Program, cases, dialect, scripts_in, seeded, small_session};

fn formatted(dialect: Dialect, text: &str) -> Result<String, String> {
    Document::new(&Session::with_dialect(dialect), "script", text).formatted()
}

#[test]
fn the_style() {
    let pairs = [
        ("to sq :n\nrepeat  4[ fd  :n*2  ]\n      end\nsq 5", "to sq :n\n  repeat 4 [fd :n * 2]\nend\n\nsq 5\n"),
        ("\n\nFD 1\n\n\n\nRt   90 \n\n", "FD 1\n\nRt 90\n"),
        ("repeat 2 [\nrepeat 3 [\nfd 1\n]\n    ]", "repeat 2 [\n  repeat 3 [\n    fd 1\n  ]\n]\n"),
        ("fd 1 ; one\nright 90;two\n", "fd 1      ; one\nright 90  ;two\n"),
        ("fd 1\n; A dot.\nto dot\nend\n", "fd 1\n\n; A dot.\nto dot\nend\n"),
        ("show list 3 -1\nshow [2+3]\nshow (2+3)*-4\n", "show list 3 -1\nshow [2+3]\nshow (2 + 3) * -4\n"),
        ("setxy xcor + 1  ycor + 2\nfd 1  rt 2\n", "setxy xcor + 1  ycor + 2\nfd 1 rt 2\n"),
        ("print sum 1 ~\n2\n", "print sum 1 ~\n  2\n"),
        ("print  \"|a   b|\r\nto f\r\nfd 1\r\nend", "print \"|a   b|\r\n\r\nto f\r\n  fd 1\r\nend\r\n"),
        ("make \"m [\n[1  10]\n[10  1]\n]\n", "make \"m [\n  [1  10]\n  [10  1]\n]\n"),
        ("make  \"m [[1  0]\n          [0 10]]\n", "make \"m [[1  0]\n         [0 10]]\n"),
        ("show list \"ab~\nc  [1 2\n    3 4]\n", "show list \"ab~\nc [1 2\n   3 4]\n"),
        ("print (2\n%)\n", "print (2\n  %)\n"),
        // The program can see how its procedure is written.
        ("to f\nfd 1+2\nend\n\nshow  text \"f\n", "to f\n  fd 1+2\nend\n\nshow text \"f\n"),
        ("to f\nfd  1\nend\n\npo  \"f\n", "to f\nfd  1\nend\n\npo \"f\n"),
        ("to f\nfd 1+2\nend\n\nshow  map \"text [f]\n", "to f\nfd 1+2\nend\n\nshow map \"text [f]\n"),
        ("to f\nfd  1\nend\n\nhelp  \"f\n", "to f\nfd  1\nend\n\nhelp \"f\n"),
        ("to f\nfd  1\nend\n\nrun  list word \"p \"o [f]\n", "to f\nfd  1\nend\n\nrun list word \"p \"o [f]\n"),
        ("to f :b\nrun  :b\nend\n\nf [po \"f]\n", "to f :b\nrun  :b\nend\n\nf [po \"f]\n"),
        (
            "to f\nfd 1+2\nend\n\npprop  1 2 [show text \"f]\nif gprop 1 2 [fd 1]\n",
            "to f\nfd 1+2\nend\n\npprop 1 2 [show text \"f]\nif gprop 1 2 [fd 1]\n",
        ),
        // It only runs data.
        ("to f :b\nrun  :b\nend\n\nf [fd 1+2]\n", "to f :b\n  run :b\nend\n\nf [fd 1+2]\n"),
        ("", ""),
    ];
    for (before, after) in pairs {
        assert_eq!(formatted(Dialect::Logo, before).as_deref(), Ok(after));
    }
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

#[test]
fn every_program_prints_and_draws_the_same() {
    let is_quick =
        |case: &toml::Value| case.get("args").is_none() && case.get("source").is_some() && case.get("status").is_none();
    let mut changed = 0;
    for program in scripts_in(&["tests/programs", "tests/mistakes", "programs", "programs/gallery"])
        .into_iter()
        .chain(cases(is_quick))
    {
        let source = match formatted(program.dialect, &program.source) {
            Ok(source) => source,
            Err(reason) => {
                let found = Session::with_dialect(program.dialect).check("script", &program.source);
                assert!(!found.is_empty(), "{}: {reason}", program.name);
                continue;
            }
        };
        assert_eq!(formatted(program.dialect, &source).as_ref(), Ok(&source), "{}", program.name);
        if source.trim_end() != program.source.trim_end() {
            changed += 1;
            let before = plain(&program);
            let program = Program { source, ..program };
            assert_eq!(plain(&program), before, "{}", program.name);
        }
    }
    assert!(changed > 100, "only {changed} programs were changed");
}

fn keeps_its_meaning(dialect: Dialect, source: &str) -> Result<(), TestCaseError> {
    let Ok(tidy) = formatted(dialect, source) else { return Ok(()) };
    prop_assert_eq!(formatted(dialect, &tidy), Ok(tidy.clone()));
    let outcome = |source: &str| {
        let mut session = small_session(dialect);
        let code = session.run(source).map_err(|error| error.diagnostics()[0].code());
        (code, session.take_output(), session.drawing().segments().collect::<Vec<_>>(), session.floor().cloned())
    };
    prop_assert_eq!(outcome(&tidy), outcome(source));
    Ok(())
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_text_keeps_its_meaning(pieces in prop::collection::vec(select(FRAGMENTS), 0..14), dialect in dialect()) {
        keeps_its_meaning(dialect, &pieces.concat())?;
    }

    #[test]
    fn generated_programs_keep_their_meaning(
        (body, _) in block(),
        gaps in prop::collection::vec(select(&[" ", " ", " ", " ", "  ", "\t", "", " ~\n"][..]), 1..20),
    ) {
        let body: String = body.split(' ').zip(gaps.iter().cycle()).flat_map(|(word, gap)| [word, gap]).collect();
        let source = format!("to bump\nmake \"x :x+1 output 1\nend\nto main :x\n{body}\noutput 0\nend\nprint main 0");
        keeps_its_meaning(Dialect::Turtle, &source)?;
    }
}
