//! `Session`, as a Rust test uses it.

use turtle_logo::{ErrorKind, Point, Session, Value};

#[test]
fn values_pass_both_ways() {
    let mut session = Session::new();
    session.set("items", vec![Value::from(1), "two".into(), vec![true].into()]);
    session.run("to swap :a :b output list :b :a end make \"n count :items").unwrap();
    assert_eq!(session.get("N"), Some(3.into()));
    assert_eq!(session.call("swap", &[1.into(), "x".into()]).unwrap().unwrap().to_string(), "[x 1]");
    assert_eq!(session.call("forward", &[2.into()]).unwrap(), None);
    assert_eq!(session.turtle().position, Point { x: 2.0, y: 0.0 });
    assert_eq!(session.evaluate("first last :items").unwrap().and_then(|value| value.as_bool()), Some(true));
    assert_eq!(session.evaluate("3").unwrap(), Some(3.into()));
    assert!(session.call("swap", &[]).unwrap_err().to_string().contains("not enough inputs to swap"));
}

#[test]
fn a_closure_keeps_state_and_raises_catchable_errors() {
    let mut session = Session::new();
    let mut total = 0.0;
    session.register("tally", 1, move |inputs| {
        total += inputs[0].as_number().ok_or("not a number")?;
        Ok(Some(total.into()))
    });
    session.run("show map \"tally [1 2 3] catch \"error [print tally \"x] print item 2 error").unwrap();
    assert_eq!(session.output(), "[1 3 6]\nnot a number\n");
}

#[test]
fn a_failed_run_leaves_no_locals_and_no_unreached_definitions() {
    let mut session = Session::new();
    let error = session.run("make \"x 1 f 2\nto f :x repeat 2 [print 1 / 0] end").unwrap_err();
    assert_eq!((error.kind(), error.diagnostics()[0].line()), (ErrorKind::Runtime, Some(2)));
    assert_eq!(session.evaluate("(list :x repcount procedures)").unwrap().unwrap().to_string(), "[1 -1 []]");
    assert_eq!(session.run("to g end\nfoward").unwrap_err().kind(), ErrorKind::Refused);
    assert_eq!(session.workspace().procedures(), [""; 0]);
}

#[test]
fn the_defaults_grant_nothing_and_repeat() {
    assert!(turtle_logo::run("openread \"Cargo.toml").unwrap_err().to_string().contains("not been granted"));
    assert_eq!(Session::new().limits_mut().steps, Some(20_000_000));
    // Pinned, because scripts' expected outputs depend on it.
    assert_eq!(
        turtle_logo::run("repeat 5 [type random 100 type \"| |] print pick [a b c]").unwrap().output,
        "70 46 69 6 87 b\n"
    );
}

#[test]
#[ignore = "slow"]
fn an_endless_script_ends_by_default() {
    assert_eq!(turtle_logo::run("forever [wait 600]").unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
#[should_panic(expected = "-****\n+***\n")]
fn a_floor_that_differs_shows_how() {
    turtle_logo::run("2 5,3").unwrap().floor.assert_picture("****");
}

#[test]
fn sessions_on_one_thread_do_not_pay_for_each_other() {
    let mut large = Session::new();
    large.run("make \"big iseq 1 500000").unwrap();
    let mut small = Session::new();
    small.limits_mut().memory = 4 << 20;
    small.run("make \"a iseq 1 50000").unwrap();
    assert_eq!(small.run("make \"b iseq 1 50000").unwrap_err().kind(), ErrorKind::Limit);
}
