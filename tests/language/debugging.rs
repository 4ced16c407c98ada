//! Stopping a run, looking inside it, and going back.

use std::time::Duration;

use turtle_logo::{Breakpoint, Dialect, Goal, Report, RunOptions, Session, Shape, Status, Stop, Value};

use crate::common::disk::Disk;

const TREE: &str = "to tree :size
  if :size < 20 [stop]
  forward :size
  tree :size / 2
  back :size
end
make \"trunk 40
tree :trunk
print \"done";

fn debugged(source: &str) -> Session {
    let mut session = Session::with_dialect(Dialect::Logo);
    session.set_host(Disk::default());
    session.debug("script", source).unwrap();
    assert_eq!(session.proceed(), Status::Stopped(Stop::Goal));
    session
}

fn started(source: &str) -> Session {
    let mut session = Session::with_dialect(Dialect::Logo);
    session.start("script", source, RunOptions::default()).unwrap();
    session
}

/// The line of each call, from the innermost out.
fn lines(session: &Session) -> Vec<usize> {
    session.calls().map(|call| call.location.unwrap().span.start.line).collect()
}

fn go(session: &mut Session, goal: Goal) -> Vec<usize> {
    session.unfinished_run().unwrap().set_goal(goal);
    session.proceed();
    lines(session)
}

fn go_to(session: &mut Session, step: u64) {
    assert!(session.go_to_step(step));
    assert!(matches!(session.proceed(), Status::Stopped(_)));
    assert_eq!(Report::of(session).step, step);
}

#[test]
fn a_run_says_why_it_has_returned() {
    let mut session = started("wait 30 print word readword readchar forever []");
    assert_eq!(session.resume(100), Status::Sleeping(Duration::from_millis(500)));
    assert_eq!(session.resume(100), Status::NeedsInput);
    session.supply_input("tur\n");
    assert_eq!(session.resume(100), Status::NeedsInput);
    session.supply_input("n");
    assert_eq!((session.resume(100), session.output()), (Status::Yielded, "turn\n"));
    assert!(session.unfinished_run().is_some());
    session.unfinished_run().unwrap().abandon().unwrap();
    assert_eq!(session.resume(100), Status::Ended(Ok(())));
}

#[test]
fn a_slice_ends_in_the_middle_of_a_solver() {
    let mut session = started("print first queenssearch [size 20 method backtrack] print queenscount 24");
    let slices = std::iter::repeat_with(|| (session.resume(1000), session.output().is_empty()));
    assert!(slices.take_while(|slice| *slice == (Status::Yielded, true)).count() > 2);
    assert_eq!(session.resume(10_000), Status::Yielded);
    assert_eq!((session.evaluate("queenscount 6"), session.output()), (Ok(Some(4.into())), "solved\n"));
    assert_eq!(session.resume(10_000), Status::Yielded);
}

#[test]
fn no_other_script_runs_until_the_unfinished_one_has_ended() {
    let mut session = started("to f :x pause print :x end\nf 1");
    session.proceed();
    for refused in [session.run("make \"x 2").unwrap_err(), session.call("f", &[2.into()]).unwrap_err()] {
        assert_eq!(refused.diagnostics()[0].code(), "run-unfinished");
    }
    session.unfinished_run().unwrap().run_entry("typed", ":x + 10").unwrap();
    session.unfinished_run().unwrap().finish().unwrap();
    session.run("print 3").unwrap();
    assert_eq!(session.output(), "11\n1\n3\n");
}

#[test]
fn finishing_a_debugged_run_passes_its_stops() {
    let mut session = debugged(TREE);
    session.breakpoints_mut().push(Breakpoint::Procedure("tree".into()));
    session.unfinished_run().unwrap().finish().unwrap();
    assert!(session.unfinished_run().is_none());
    assert_eq!(session.output(), "done\n");
}

#[test]
fn goals_go_into_over_and_out_of_calls() {
    let mut session = debugged(TREE);
    assert_eq!(lines(&session), [7]);
    assert_eq!(go(&mut session, Goal::Next), [8]);
    assert_eq!(go(&mut session, Goal::Step), [2, 8]);
    for line in [3, 4, 5] {
        assert_eq!(go(&mut session, Goal::Next), [line, 8]);
    }
    go_to(&mut session, 6);
    assert_eq!(lines(&session), [2, 4, 8]);
    assert_eq!(go(&mut session, Goal::Out), [5, 8]);
    assert_eq!(go(&mut session, Goal::Out), [9]);
}

#[test]
fn each_call_shows_its_own_variables_and_code_runs_in_the_innermost() {
    let mut session = debugged(TREE);
    session.breakpoints_mut().push(Breakpoint::Line("script".into(), 5));
    assert_eq!(session.proceed(), Status::Stopped(Stop::Breakpoint));
    let variables: Vec<_> = session.calls().map(|call| call.variables).collect();
    let holding = |name: &str, value: i32| vec![(name.to_owned(), Some(Value::from(value)))];
    assert_eq!(variables, [holding("size", 20), holding("size", 40), holding("trunk", 40)]);

    assert_eq!(session.evaluate(":size + ycor"), Ok(Some(80.into())));
    assert!(session.evaluate("print 1 / 0").is_err());
    session.evaluate("make \"size 5").unwrap();
    session.breakpoints_mut().clear();
    assert_eq!(session.proceed(), Status::Ended(Ok(())));
    assert_eq!((session.turtle().position.y, session.output()), (15.0, "done\n"));
}

#[test]
fn a_procedure_breakpoint_stops_in_each_call() {
    let mut session = debugged(TREE);
    session.breakpoints_mut().push(Breakpoint::Procedure("TREE".into()));
    let mut sizes = Vec::new();
    while session.proceed() == Status::Stopped(Stop::Breakpoint) {
        sizes.push(session.get("size").unwrap());
    }
    assert_eq!(sizes, [40, 20, 10].map(Value::from));
}

#[test]
fn going_back_restores_everything_and_repeats_nothing() {
    let source = "make \"a {0 0}
        setitem 1 :a random 1000000
        setitem 2 :a readword
        print :a
        openappend \"log setwrite \"log print :a setwrite [] close \"log
        forward 10
        print readword";
    let mut session = debugged(source);
    session.supply_input("first\nsecond\n");
    session.breakpoints_mut().push(Breakpoint::Line("script".into(), 7));
    session.proceed();
    let (last, array) = (Report::of(&session).step, session.get("a").unwrap().to_string());

    go_to(&mut session, 2);
    assert_eq!((session.get("a").unwrap().to_string(), session.marks().count()), ("{0 0}".into(), 0));
    go_to(&mut session, last);
    assert_eq!((session.get("a").unwrap().to_string(), session.marks().count()), (array.clone(), 1));
    assert_eq!(session.proceed(), Status::Ended(Ok(())));
    assert_eq!(session.output(), format!("{array}\nsecond\n"));
    assert_eq!(session.take_host::<Disk>().unwrap().files["log"], format!("{array}\n").as_bytes());
}

#[test]
fn leaving_an_earlier_moment_does_not_write_its_files() {
    let mut session = debugged("openwrite \"o setwrite \"o print 1 print 2 close \"o");
    session.proceed();
    go_to(&mut session, 4);
    session.unfinished_run().unwrap().abandon().unwrap();
    assert_eq!(session.take_host::<Disk>().unwrap().files["o"], b"1\n2\n");
}

#[test]
fn going_back_keeps_a_change_that_was_made_at_an_earlier_stop() {
    let mut session = debugged("make \"x 1\nprint :x\nprint :x + 1\nprint :x + 2");
    go(&mut session, Goal::Step);
    session.evaluate("make \"x 10").unwrap();
    go(&mut session, Goal::Step);
    go(&mut session, Goal::Step);
    go_to(&mut session, 3);
    assert_eq!((session.proceed(), session.output()), (Status::Ended(Ok(())), "10\n11\n12\n"));
}

#[test]
fn an_error_stops_with_the_variables_intact() {
    let mut session = debugged("to share :n\n  print 6 / :n\n  share :n - 1\nend\ncatch \"error [print 1 / 0] share 2");
    let Status::Stopped(Stop::Error(error)) = session.proceed() else { panic!("it should stop at the error") };
    assert_eq!((session.get("n"), lines(&session)), (Some(0.into()), vec![2, 3, 3, 5]));
    assert_eq!(session.proceed(), Status::Ended(Err(error)));
    assert_eq!((session.get("n"), session.output()), (None, "3\n6\n"));
}

#[test]
fn every_kind_of_mark_knows_what_drew_it() {
    let source = "setfloor 5 5 pendown\nforward 1\nqueens 4\n";
    let mut session = debugged(source);
    session.proceed();
    let mut kinds = origins(&session);
    let source = "forward 10\narc 90 5\nlabel \"hi\nfill\nfilled 2 [fd 5 rt 90 fd 5]\nqueens 4";
    let mut session = debugged(source);
    session.proceed();
    kinds.extend(origins(&session));
    insta::assert_snapshot!("origins", kinds.join("\n"));

    let arc = session.marks().find(|mark| matches!(mark.shape, Shape::Arc { .. })).unwrap().step.unwrap();
    go_to(&mut session, arc);
    assert_eq!((lines(&session), session.marks().count()), (vec![2], 1));
}

fn origins(session: &Session) -> Vec<String> {
    let origins = session.marks().map(|mark| {
        let kind: String = format!("{:?}", mark.shape).chars().take_while(char::is_ascii_alphabetic).collect();
        format!("{kind} by {} at step {}", mark.location.unwrap(), mark.step.unwrap())
    });
    let mut origins: Vec<_> = origins.collect();
    origins.dedup();
    origins
}

#[test]
fn pause_waits_for_continue_and_outputs_its_value() {
    let mut session = started("to f :x\n  print :x + pause\nend\nf 1");
    assert_eq!(session.proceed(), Status::Stopped(Stop::Pause(None)));
    session.evaluate("make \"x 100 print :x").unwrap();
    assert!(!session.unfinished_run().unwrap().should_resume());
    session.evaluate("continue 5").unwrap();
    assert!(session.unfinished_run().unwrap().should_resume());
    assert_eq!((session.proceed(), session.output()), (Status::Ended(Ok(())), "100\n6\n"));
}

#[test]
fn pause_is_an_error_where_nobody_can_answer() {
    let error = Session::new().run("pause").unwrap_err();
    assert!(error.to_string().contains("pause needs someone to answer it"), "{error}");
}

#[test]
fn erract_runs_at_an_error_and_may_give_a_better_value() {
    let mut session = started("make \"erract [pause]\nto f :x\n  print 1 + first :x\nend\nf []");
    assert!(matches!(session.proceed(), Status::Stopped(Stop::Pause(Some(_)))));
    assert_eq!(session.get("x").unwrap().to_string(), "[]");
    session.evaluate("continue [41]").unwrap();
    assert_eq!((session.proceed(), session.output()), (Status::Ended(Ok(())), "42\n"));

    let mut session = Session::with_dialect(Dialect::Logo);
    assert!(session.run("make \"erract [print \"oops] catch \"error [foo] print 1 + \"a print 2").is_err());
    assert!(session.output().ends_with("oops\n"), "{}", session.output());
}

#[test]
fn a_stepped_procedure_stops_before_each_statement() {
    let mut session = started("to f\n  print 1\n  g\nend\nto g\n  print 2\nend\nstep \"f f unstep \"f f");
    let mut stops = Vec::new();
    while session.proceed() == Status::Stopped(Stop::Stepped) {
        stops.push(lines(&session)[0]);
    }
    assert_eq!((stops, session.output()), (vec![2, 3], "1\n2\n1\n2\n"));
}

#[test]
fn a_breakpoint_stops_in_templates_and_conditions() {
    for form in
        ["show map [\n? * 2] [1 2]", "show filter [\n? > 1] [1 2]", "make \"i 0 while [\n:i < 1\n] [make \"i 1]"]
    {
        let mut session = debugged(form);
        session.breakpoints_mut().push(Breakpoint::Line("script".into(), 2));
        let stops =
            std::iter::repeat_with(|| session.proceed()).take_while(|status| matches!(status, Status::Stopped(_)));
        assert_eq!(stops.count(), 2, "{form}");
    }
}

#[test]
fn stop_is_refused_at_a_stop() {
    let mut session = started("to f pause end\nf");
    session.proceed();
    assert_eq!(session.evaluate("stop").unwrap_err().diagnostics()[0].code(), "return-at-stop");
}
