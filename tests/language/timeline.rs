//! The timeline: entries in the past, searches for earlier moments, stops, recordings, and the script of the entries.

use turtle_logo::{
    Breakpoint, Dialect, DrawnShape, Earlier, Goal, Moment, Passage, Point, Recording, Report, ScriptChange, Session,
    Status, Stop, Value, parse,
};

use crate::common::disk::Disk;

const SCRIPT: &str = "script";

fn opened(dialect: Dialect, source: &str) -> Session {
    let mut session = Session::with_dialect(dialect);
    session.timeline().open(SCRIPT, source, &Recording::default());
    session.proceed();
    session
}

/// A timeline that has gone as far as it can by itself.
fn played(source: &str) -> Session {
    let mut session = opened(Dialect::Logo, source);
    session.proceed();
    session
}

fn seek(session: &mut Session, step: u64) {
    session.timeline().seek(step);
    session.proceed();
}

fn go_back(session: &mut Session, earlier: Earlier) -> Status {
    session.timeline().go_back(earlier);
    session.proceed()
}

/// Enters code, and lets it run for a while. What has not ended by then is stopped.
fn enter(session: &mut Session, code: &str) {
    session.timeline().enter(code);
    let mut status = session.resume(1000);
    if status == Status::Stopped(Stop::Entered) {
        status = session.resume(1000);
    }
    if status == Status::Yielded {
        session.timeline().stop();
        session.proceed();
    }
}

/// The statement that is about to run.
fn statement(session: &Session) -> String {
    let call = session.calls().next().unwrap();
    let span = call.location.unwrap().span;
    call.line.chars().take(span.end.column - 1).skip(span.start.column - 1).collect()
}

fn text(session: &mut Session) -> String {
    let piece = |passage: &Passage| match passage {
        Passage::Printed(text) | Passage::Answer(text) => text.clone(),
        Passage::Entry(text) => format!("? {text}\n"),
        Passage::Problem(diagnostic) => format!("{}\n", diagnostic.message()),
        other => format!("{other:?}\n"),
    };
    session.timeline().transcript().map(piece).collect()
}

fn why(source: &str, variable: &str) -> String {
    let mut session = played(source);
    go_back(&mut session, Earlier::Change { variable: variable.into(), call: 0 });
    statement(&session)
}

#[test]
fn an_entry_at_a_pause_is_there_each_time() {
    let mut session = played("make \"size 10 pause forward :size");
    enter(&mut session, "make \"size 120");
    session.proceed();
    seek(&mut session, 1);
    seek(&mut session, u64::MAX);
    assert_eq!((session.turtle().position.y, text(&mut session)), (120.0, "? make \"size 120\n".into()));
}

#[test]
fn reading_the_past_and_stopping_there_change_nothing() {
    let mut session = opened(Dialect::Logo, "make \"n 1 make \"name readword print random 1000 print :name");
    session.supply_input("Ada\n");
    session.proceed();
    let end = text(&mut session);
    seek(&mut session, 2);
    enter(&mut session, "print :n + 0 * random 9");
    assert_eq!(text(&mut session), "? print :n + 0 * random 9\n1\n");
    session.timeline().stop();
    session.proceed();
    assert_eq!((session.timeline().step(), session.timeline().branches()), (2, 0));
    assert_eq!((session.proceed(), text(&mut session)), (Status::Ended(Ok(())), end));
}

#[test]
fn an_entry_that_changes_the_past_starts_a_future_that_can_be_undone() {
    let mut session = played("make \"n 1 print :n");
    enter(&mut session, "print :n + 1");
    seek(&mut session, 2);
    enter(&mut session, "make \"n 7");
    session.proceed();
    assert_eq!((text(&mut session), session.timeline().branches()), ("? make \"n 7\n7\n".into(), 1));
    assert!(session.timeline().undo());
    session.proceed();
    assert_eq!(session.timeline().step(), 2);
    session.proceed();
    assert_eq!((text(&mut session), session.output()), ("1\n? print :n + 1\n2\n".into(), "1\n2\n7\n"));
}

#[test]
fn an_entry_takes_the_place_of_one_that_was_stepped_back_over() {
    let mut session = played("forward 1");
    enter(&mut session, "forward 10");
    seek(&mut session, 3);
    enter(&mut session, "forward 100");
    assert_eq!((session.turtle().position.y, text(&mut session)), (101.0, "? forward 100\n".into()));
}

#[test]
fn after_an_error_an_entry_sees_the_local_variables_that_it_names() {
    let mut session = played("to f :n\nif :n = 0 [print 1 / :n]\nf :n - 1\nend\nmake \"g 5 f 500");
    enter(&mut session, "print :n + :g");
    assert!(text(&mut session).ends_with("? print :n + :g\n5\n"));
    assert_eq!(session.calls().nth(session.calls().len() - 1).unwrap().variables, [("g".into(), Some(5.into()))]);
    enter(&mut session, "forward 5");
    assert_eq!(*session.timeline().moment(), Moment::End(None));
}

#[test]
fn why_finds_the_statement_that_gave_a_variable_its_value() {
    let procedures = "to twice :n output 2 * :n end\nto set make \"x 9 end\nto own :x print :x end\n";
    for (code, expected) in [
        ("make \"x 1 make \"x 2 make \"x 2 print :x", "make \"x 2"),
        ("make \"x twice 4 print 1", "make \"x twice 4"),
        ("make \"x 1 set own 3", "make \"x 9"),
        ("make \"x map [twice ?] [1 2] print 1", "make \"x map [twice ?] [1 2]"),
        ("make \"x array 3 setitem 2 :x 5 make \"y {1} setitem 1 :y 2", "setitem 2 :x 5"),
        ("make \"x mdarray [2 2] mdsetitem [1 2] :x 5 print 1", "mdsetitem [1 2] :x 5"),
        ("make \"x [] push \"x 1 repeat 99999 [right 1]", "push \"x 1"),
        ("for [x 1 3] [own 7 if :x = 2 [pause]]", "for [x 1 3] [own 7 if :x = 2 [pause]]"),
        ("to f :x pause end\nmake \"x 4 f twice 2", "f twice 2"),
    ] {
        assert_eq!(why(&format!("{procedures}{code}"), "x"), expected, "{code}");
    }
}

#[test]
fn why_follows_the_variable_of_a_caller_and_says_if_there_is_no_answer() {
    let mut session = played("to f :x\nif :x = 1 [pause]\nf :x - 1\nprint 0\nend\nf 3");
    let step = session.timeline().step();
    assert_eq!(
        go_back(&mut session, Earlier::Change { variable: "y".into(), call: 0 }),
        Status::Stopped(Stop::NotFound)
    );
    assert_eq!(session.timeline().step(), step);
    go_back(&mut session, Earlier::Change { variable: "x".into(), call: 2 });
    assert_eq!(statement(&session), "f 3");
}

#[test]
fn previous_steps_back_over_calls_and_rewind_goes_to_the_last_breakpoint() {
    let mut session = played("to side :n\nforward :n\nend\nside 1\nrepeat 99999 [side 2]\nside 3\nside 4");
    go_back(&mut session, Earlier::Statement);
    go_back(&mut session, Earlier::Statement);
    assert_eq!(statement(&session), "side 3");
    session.breakpoints_mut().push(Breakpoint::Line(SCRIPT.into(), 4));
    assert_eq!(
        (go_back(&mut session, Earlier::Breakpoint), statement(&session)),
        (Status::Stopped(Stop::Breakpoint), "side 1".into())
    );
}

#[test]
fn a_condition_chooses_its_stop_and_may_only_read() {
    let stop = |condition: &str| {
        let mut session = opened(Dialect::Logo, "to f :n\nprint :n\nend\nrepeat 5 [f repcount]");
        session.breakpoints_mut().push(Breakpoint::If(Breakpoint::Procedure("f".into()).into(), condition.into()));
        let code = match session.proceed() {
            Status::Stopped(Stop::BadCondition(error)) => error.diagnostics()[0].code().to_owned(),
            other => format!("{other:?}"),
        };
        (code, session.get("n").unwrap().to_string(), session.turtle().heading)
    };
    assert_eq!(stop(":n = 3"), ("Stopped(Breakpoint)".into(), "3".into(), 0.0));
    for (condition, code) in [
        ("run [right 9 \"true]", "condition-changes"),
        ("run [make \"n 9 \"true]", "condition-changes"),
        (":n", "condition-not-truth"),
        ("print 1", "condition-is-command"),
        ("run [forever [] \"true]", "condition-too-long"),
        (":m = 1", "variable-has-no-value"),
    ] {
        assert_eq!(stop(condition), (code.into(), "1".into(), 0.0), "{condition}");
    }
}

#[test]
fn a_watch_stops_at_changes_and_not_at_returns() {
    let mut session =
        opened(Dialect::Logo, "to f :x print :x end\nmake \"x 1 make \"x 1 f 2 print 0 make \"x 3 print 0");
    session.breakpoints_mut().push(Breakpoint::Variable("X".into()));
    let mut values = Vec::new();
    while let Status::Stopped(Stop::Changed(name)) = session.proceed() {
        values.extend(session.get(&name));
    }
    assert_eq!(values, [1, 2, 3].map(Value::from));
}

#[test]
fn a_stop_after_a_call_has_its_output() {
    let mut session = opened(Dialect::Logo, "to f :n output 2 * :n end\nmake \"x f f 3 print 1 print 2");
    for output in [Some(("f".into(), 12.into())), None] {
        session.timeline().set_goal(Goal::Next);
        session.proceed();
        assert_eq!(session.timeline().last_output(), output);
    }
}

#[test]
fn a_tail_call_takes_no_memory_and_next_steps_over_it() {
    let mut session = opened(Dialect::Logo, "to f :n\nif :n = 0 [stop]\nf :n - 1\nend\nf 100000\nprint 1");
    session.limits_mut().depth = 100;
    seek(&mut session, 1001);
    assert_eq!(statement(&session), "f :n - 1");
    session.timeline().set_goal(Goal::Next);
    assert_eq!((session.proceed(), statement(&session)), (Status::Stopped(Stop::Goal), "print 1".into()));
}

#[test]
fn a_solver_is_stopped_with_all_that_came_before() {
    let mut session = opened(Dialect::Logo, "make \"n 5 print timemilli print queenscount 24");
    while session.timeline().step() < 3 || session.resume(10_000) != Status::Yielded {
        session.resume(1);
    }
    let before = text(&mut session);
    enter(&mut session, "print :n");
    session.resume(10_000);
    session.timeline().stop();
    session.proceed();
    assert_eq!(
        (session.timeline().moment().clone(), text(&mut session)),
        (Moment::Stopped, before + "? print :n\n5\n")
    );
}

#[test]
fn going_back_does_not_repeat_a_long_search() {
    let mut session = played("print 1 print first queenssearch [size 20 method backtrack]");
    let work = Report::of(&session).steps_used;
    seek(&mut session, 1);
    let slices = std::iter::repeat_with(|| session.resume(work / 10)).take_while(|status| *status == Status::Yielded);
    assert_eq!((slices.count(), text(&mut session)), (0, "1\nsolved\n".into()));
}

#[test]
fn a_limit_ends_the_run_at_the_same_step_each_time() {
    let mut session = opened(Dialect::Logo, "make \"l [] forever [make \"l fput array 500 :l]");
    session.limits_mut().memory = 4 << 20;
    let Status::Stopped(Stop::Error(error)) = session.proceed() else { panic!("it should run out of memory") };
    let step = session.timeline().step();
    seek(&mut session, 1);
    assert_eq!((session.proceed(), session.timeline().step()), (Status::Stopped(Stop::Error(error)), step));
}

#[test]
fn checkpoints_do_not_bring_the_memory_limit_nearer() {
    let mut session = opened(Dialect::Logo, "repeat 20 [make \"a [] make \"a array 200000]");
    session.limits_mut().memory = 4 << 20;
    assert_eq!(session.proceed(), Status::Ended(Ok(())));
}

#[test]
fn a_recording_keeps_its_format() {
    let stored = r#"{"runs":[{"stop":5,"entries":[{"text":"make \"n 2","step":3,"pause":1}],"answers":{"inputs":[{"line":"Ada\n"}],"keys":{"length":1,"changes":[[0,false]]},"clock":{"length":1,"changes":[[0,77]]}}},{"text":"print :n"}],"steps":8}"#;
    let mut session = Session::with_dialect(Dialect::Logo);
    let source = "print (list readword keyp timemilli) pause print :n print 0";
    session.timeline().open(SCRIPT, source, &serde_json::from_str(stored).unwrap());
    session.timeline().catch_up();
    session.proceed();
    assert_eq!(text(&mut session), "Ada\nAda false 77\n? make \"n 2\n2\n? print :n\n2\n");
    assert_eq!(serde_json::to_string(&session.timeline().recording()).unwrap(), stored);
}

#[test]
fn the_script_of_the_entries_draws_what_they_drew() {
    let joined = |dialect, source: &str, entries: &[&str]| {
        let mut session = opened(dialect, source);
        session.proceed();
        entries.iter().for_each(|entry| enter(&mut session, entry));
        let joined = session.timeline().to_script(|| Session::with_dialect(dialect));
        joined.map_or_else(|reason| reason.code().to_owned(), |(script, _)| script)
    };
    let (logo, floor) = (Dialect::Logo, Dialect::Turtle);
    assert_eq!(joined(logo, "fd 1", &["rt 90 foward 5", "3 + 4", "fd 2"]), "fd 1\nrt 90\nshow 3 + 4\nfd 2\n");
    assert_eq!(
        joined(logo, "", &["repeat 9 [fd 1 rt -2 if repcount = 4 [oops]]"]),
        "repeat 4 [forward 1 right (-2)]\n"
    );
    assert!(joined(logo, "", &["lt 5 forever [fd 1]", "fd 3"]).starts_with("lt 5\nrepeat "));
    assert_eq!(joined(logo, "make \"n 1 pause fd :n", &["make \"n 5 continue"]), "entry-unfinished");
    assert_eq!(joined(logo, "fd 1 oops", &["fd 2"]), "script-unfinished");
    assert_eq!(joined(floor, "2 5,3 9 ; the end", &["3", "5,2 9 5,1", "oops", "4"]), "2 5,3\n3\n5,2\n4\n9 ; the end");
    assert_eq!(joined(floor, "int a[] = {2, 5, 3, // go\n 9};", &["3 5,2"]), "2\n5,3\n3 5,2\n9\n");
}

#[test]
fn a_breakpoint_moves_to_a_line_that_runs() {
    let tree = parse("to f\n  fd 1\n\n  repeat 2 [\n    rt 1\n  ]\nend\n; go\nf\n\n", Dialect::Logo);
    let lines: Vec<_> = (1..=10).filter_map(|line| tree.stop_line(line)).collect();
    assert_eq!(lines, [1, 2, 4, 4, 5, 5, 5, 9, 9, 9]);
}

#[test]
fn a_click_on_a_retraced_line_finds_its_first_stroke_and_a_line_has_all_that_it_led_to() {
    let source =
        "to twig :n\nif :n = 0 [stop]\nforward 10 right 20 twig :n - 1 left 20\nback 10\nend\ntwig 3\nforward -5";
    let session = played(source);
    let picked = DrawnShape::pick(&session, Point { x: 0.5, y: -5.0 }, 2.0).unwrap();
    assert_eq!(picked.location.unwrap().span.start.line, 3);
    let call = source.find("twig 3").unwrap();
    assert_eq!(session.marks_of(SCRIPT, call..call + 6).count(), 6);
}

fn played_on_disk(source: &str) -> Session {
    let mut session = Session::with_dialect(Dialect::Logo);
    session.set_host(Disk::with(&[("in", "a\nb\nc\n")]));
    session.debug(SCRIPT, source).unwrap().proceed();
    session.proceed();
    session
}

fn file(session: &mut Session, name: &str) -> String {
    String::from_utf8(session.host_mut::<Disk>().unwrap().files[name].clone()).unwrap()
}

#[test]
fn leaving_from_an_earlier_step_loses_no_text_of_a_file() {
    for closing in ["", "close \"out"] {
        let mut session = played_on_disk(&format!("openappend \"out setwrite \"out print 1 print 2 {closing} pause"));
        seek(&mut session, 4);
        enter(&mut session, "make \"x 1");
        session.timeline().undo();
        session.proceed();
        session.unfinished_run().unwrap().abandon().unwrap();
        assert_eq!(file(&mut session, "out"), "1\n2\n", "{closing}");
    }
}

#[test]
fn an_entry_prints_past_the_scripts_files_and_changes_the_run_if_it_reads_one() {
    let mut session = played_on_disk("openappend \"out setwrite \"out print 1 close \"out");
    seek(&mut session, 3);
    enter(&mut session, "print 77");
    assert_eq!(text(&mut session), "? print 77\n77\n");
    session.proceed();
    assert_eq!((file(&mut session, "out"), session.timeline().branches()), ("1\n".into(), 0));

    let mut session = played_on_disk("openread \"in setread \"in make \"x readword");
    seek(&mut session, 3);
    assert_eq!(session.timeline().inspect("readword"), Ok(None));
    enter(&mut session, "print readword");
    session.proceed();
    assert_eq!((session.get("x"), session.timeline().branches()), (Some("b".into()), 1));
}

#[test]
fn a_command_that_refuses_its_input_starts_no_future() {
    let mut session = played("forward 1 forward 2");
    seek(&mut session, 2);
    enter(&mut session, "forward \"far");
    assert_eq!(session.timeline().branches(), 0);
    enter(&mut session, "right 1 forward \"far");
    assert_eq!(session.timeline().branches(), 1);
}

#[test]
fn a_pixel_is_the_same_each_time() {
    let mut session = played("rt 30 fd 100 bitcopy 2 2 repeat 200000 [] ignore 1 make \"x pixel [9.1 17]");
    let (first, end) = (session.get("x"), session.timeline().step());
    seek(&mut session, end - 1);
    session.proceed();
    assert_eq!(session.get("x"), first);
}

#[test]
fn why_sees_a_change_deep_inside_a_value() {
    for (value, change) in [
        ("mdarray [2 2 2]", "mdsetitem [2 2 2] :v 9"),
        ("(list \"name array 2)", "setitem 1 last :v 5"),
        ("array 20 setitem 20 :v {1 2}", "setitem 1 item 20 :v 5"),
        ("iseq 1 20", ".setfirst bf bf :v 9"),
        ("[a [b c]]", ".setbf last :v []"),
    ] {
        let mut session = played(&format!("make \"v {value}\n{change}\nsetitem 1 array 1 0 .setfirst [1] 2"));
        go_back(&mut session, Earlier::Change { variable: "v".into(), call: 0 });
        assert_eq!(statement(&session), change);
    }
}

fn change<'a>(old: &'a str, new: &'a str) -> ScriptChange<'a> {
    ScriptChange { name: SCRIPT, old, new, new_session: &|| Session::with_dialect(Dialect::Logo) }
}

#[test]
fn an_entry_stays_at_its_statement_when_the_script_changes() {
    let old = "repeat 14 [rt 1] make \"s 10 repeat 3 [type :s] pause";
    let mut session = played(old);
    let pause = session.timeline().step();
    seek(&mut session, pause - 2);
    enter(&mut session, "make \"s 7");
    for (new, printed) in [
        (old.replace("14", "16"), "10107"),
        (old.replace("14", "6").replace("10", "2"), "227"),
        (format!("fd 1\n{old}"), "10107"),
        (old.replace("pause", "type 0"), "101070"),
        (format!("rt 0 rt 0 {}", old.replace("14", "20").replace("pause", "type 0 type 1")), "1010701"),
        (old.replace("repeat 14 [rt 1]", "").replace("pause", ""), "10107"),
        (old.replace('3', "2"), "107"),
    ] {
        let recording = change(old, &new).move_entries(&session.timeline().recording());
        let mut other = Session::with_dialect(Dialect::Logo);
        other.timeline().open(SCRIPT, &new, &recording);
        while matches!(other.proceed(), Status::Stopped(Stop::Goal)) {}
        assert_eq!(other.output(), printed, "{new}");
    }
}

#[test]
fn a_recording_reaches_as_far_as_its_run_and_a_stop_keeps_its_unread_answers() {
    let source = "repeat 2 [repeat 9 [fd 1] print readword]";
    let mut session = opened(Dialect::Logo, source);
    session.supply_input("one\n");
    assert_eq!(session.resume(1000), Status::NeedsInput);
    let (recording, mut other) = (session.timeline().recording(), Session::with_dialect(Dialect::Logo));
    other.timeline().open(SCRIPT, source, &recording);
    assert_eq!(other.timeline().length(), session.timeline().step());

    other.timeline().open(SCRIPT, source, &change(source, source).remove_stops(&recording));
    seek(&mut other, 3);
    other.timeline().stop();
    other.proceed();
    assert_eq!((other.resume(1000), other.output()), (Status::NeedsInput, "one\n"));
}

#[test]
fn an_entry_at_a_pause_joins_the_script_there() {
    let mut session = played("make \"s 10\npause\nfd :s");
    enter(&mut session, "make \"s 120");
    session.proceed();
    let (script, _) = session.timeline().to_script(|| Session::with_dialect(Dialect::Logo)).unwrap();
    assert_eq!(script, "make \"s 10\nmake \"s 120\npause\nfd :s\n");
}

#[test]
fn a_changed_script_keeps_its_stop_only_if_it_would_not_end() {
    let mut session = opened(Dialect::Logo, "forever [right 1]");
    seek(&mut session, 10);
    session.timeline().stop();
    session.proceed();
    enter(&mut session, "print heading");
    for (changed, heading) in [("forever [right 2]", "16\n"), ("repeat 100 [right 2]", "200\n")] {
        let recording = change("forever [right 1]", changed).remove_stops(&session.timeline().recording());
        let mut other = Session::with_dialect(Dialect::Logo);
        other.timeline().open(SCRIPT, changed, &recording);
        other.unfinished_run().unwrap().finish().unwrap();
        assert_eq!(other.output(), heading);
    }
}

#[test]
fn why_sees_a_change_through_an_input_of_the_same_name() {
    let mut session = played("to f :a\nsetitem 1 :a 9\nend\nmake \"a {1 2} f :a f {3} fd 1");
    go_back(&mut session, Earlier::Change { variable: "a".into(), call: 0 });
    assert_eq!((statement(&session), session.get("a").unwrap().to_string()), ("setitem 1 :a 9".into(), "{1 2}".into()));
}

#[test]
fn a_file_that_is_chosen_at_a_stop_gets_what_is_printed_there() {
    let mut session = played_on_disk("openwrite \"own setwrite \"own pause");
    ["dribble \"first", "print 0", "nodribble"].into_iter().for_each(|entry| enter(&mut session, entry));
    assert_eq!(file(&mut session, "first"), "0\n");
    for entry in
        ["openwrite \"out", "setwrite \"out", "print 1", "close \"out", "dribble \"log", "print 2", "nodribble"]
    {
        enter(&mut session, entry);
    }
    assert_eq!([file(&mut session, "out"), file(&mut session, "log")], ["1\n", "2\n"], "{}", text(&mut session));
}

#[test]
fn later_answers_wait_for_the_script_through_entries_and_undo() {
    let mut session = opened(Dialect::Logo, "fd 1 fd 2 make \"answer readword");
    session.supply_input("old\n");
    session.proceed();
    for step in [2, 1] {
        seek(&mut session, step);
        enter(&mut session, "right 1");
    }
    session.timeline().undo();
    session.proceed();
    session.supply_input("new\n");
    enter(&mut session, "make \"own readword");
    session.proceed();
    assert_eq!([session.get("answer"), session.get("own")], [Some("old".into()), Some("new".into())]);
}
