//! A saved workspace loads as the same values, procedures, drawing and turtles.

use proptest::prelude::*;
use proptest::sample::select;
use turtle_logo::{Dialect, Session, Value, render};

use crate::common::generators::dialect;

#[rustfmt::skip]
const LETTERS: &[&str] = &[
    "a", "Z", "5", " ", "\n", "\r", "\t", "\0", "\u{85}", "\u{2028}", "\u{FEFF}", "\x1b", "\u{A0}", "é", "你", "[", "]", "{",
    "}", "(", ")", "|", "\\", "~", ";", "#", "#!", "//", "\"", ":", "-", "+", ",", "@", ".", "end", "to", "1e3",
    "\n\n; A workspace in the logo dialect.\n", "\nend\n",
];

/// Each changes the workspace, using `:w` and `:v`, which may be any word and any value.
#[rustfmt::skip]
const CHANGES: &[&str] = &[
    "name :v :w", "pprop :w :v :v", "pprop \"p :w :w", "name listtoarray (list :v :w) \"a name list :a :a \"b",
    "name (listtoarray (list :v) -3) \"c", "name cascade 150 [list ? :v] [] \"deep", "name cascade 40 [list ? ?] :v \"wide",
    "name (list 1 :v) \"r .setbf butfirst :r :r", "name {1} \"s .setitem 1 :s list :s :v", "name (list :v) \"t .setfirst :t :t",
    "name iseq 1 300 \"long name fput :v :long \"longer name :long \"shared.1",
    "define \"f (list [] (list \"output quoted :w))", "define \"g (list [x [y 2] [z]] (list \"output (list :v)))",
    "define word \"h :w [[] [output 1]]", "define \"e [[] [output [end]] [end] [to]]", "copydef \"z \"first copydef \"first \"last",
    "copydef \"make \"ignore", "define \"pprop2 [[] [op 1]] copydef \"char \"pprop2", "name [|a b| a\\+b (|c| || \\#] \"spelled",
    "name first [a\\+b] \"guarded", "bury [[] [v]]",
    "bury [[absent] [] []]", "name \"false \"caseignoredp pprop \"p \"Z 1 pprop \"p \"z 2", "name \"true \"caseignoredp", "pprop \"p \"A 3",
];

#[rustfmt::skip]
const DRAWING: &[&str] = &[
    "pendown", "penup", "forward 7", "back 3", "right 37", "left 90", "setxy 4 6", "setpencolor 4", "setpencolor \"teal",
    "setpensize 3", "penerase", "penreverse", "penpaint", "arc 100 3", "ellipse 2 5", "arc2 90 2", "label [a |b c|]", "fill",
    "filled 2 [repeat 3 [forward 5 right 120]]", "setbackground 6", "setpenchar \"o", "dot [2 2]", "setturtle 2", "setturtle 0",
    "hideturtle", "wrap", "window", "setscrunch 2 1", "setlabelheight 30 setlabelangle 20", "setfloodcolor 5", "clean",
    "setfloor 9 12", "(setcanvas 40 30)", "setcanvas", "home queens 4", "home knight 5", "setpalette 20 [1 2 3]", "setstroke \"enter",
    "fence", "arc2 130 (-25)", "home queens [size 4 holes [[0 1]]]", "setboardstyle \"print", "home queens [size 5 origin 1]",
    "home drawboard 4 putpiece [0 1] \"whiterook paintsquare [2 2] 20 labelsquare [2 3] [a b] linksquares [0 0] [3 3]",
    "home drawboard [size 4 5 origin 1 leaper camel holes [a1]] drawtour [[1 1] [2 4]]", "drawqueens [[] 1]", "setboard 0", "labelboard [a b]",
    "home (drawqueens [[] 1] [size 3])",
];

fn word() -> impl Strategy<Value = String> {
    prop::collection::vec(select(LETTERS), 0..4).prop_map(|letters| letters.concat())
}

fn value() -> impl Strategy<Value = Value> {
    let atom = prop_oneof![
        word().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        any::<i32>().prop_map(Value::from),
        any::<bool>().prop_map(Value::from)
    ];
    atom.prop_recursive(5, 12, 3, |inner| prop::collection::vec(inner, 0..4).prop_map(Value::from))
}

fn restored(state: &str, dialect: Dialect) -> Session {
    let mut session = Session::with_dialect(dialect);
    session.run(state).unwrap_or_else(|error| panic!("{error}\n{state}"));
    session
}

fn svg(session: &Session) -> String {
    let mut bytes = Vec::new();
    render::picture(session.drawing(), render::Format::Svg, None, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

properties! {
    #[cases(quick = 20, full = 600)]
    fn a_workspace_comes_back_equal(w in word(), v in value(), changes in prop::collection::vec(select(CHANGES), 0..5), dialect in dialect()) {
        let mut first = Session::with_dialect(dialect);
        first.set("w", w.clone());
        first.set("v", v);
        for change in changes {
            // The empty word and a few others are no names, and then nothing changes.
            _ = first.run(change);
        }
        let state = first.workspace().save().unwrap();
        let mut second = restored(&state, dialect);
        for name in ["w", "v", &w, "deep", "longer", "spelled"] {
            let shown = |session: &Session| session.get(name).map(|value| value.to_string());
            prop_assert!(name == "a" || first.get(name) == second.get(name) && shown(&first) == shown(&second), "{name} in\n{state}");
        }
        let questions = [
            "contents", "buried", "plist :w", "plist \"p", "gprop \"p \"Z", "gprop \"p \"a", "f", "g 1", "text \"e", "z [1 2]", "first [1 2]", ":a = last :b", ":a",
            ":c", "item 9 :r", ":s = item 1 item 1 :s", ".eq :t item 1 :t", "count :wide", "run (list :guarded)", "invoke word \"h :w",
        ];
        for question in questions {
            let answer = |session: &mut Session| {
                session.evaluate(question).map(|value| value.map(|value| value.to_string())).map_err(|error| error.kind())
            };
            prop_assert_eq!(answer(&mut first), answer(&mut second), "{} in\n{}", question, state);
        }
    }

    #[cases(quick = 20, full = 600)]
    fn a_drawing_comes_back_with_its_turtles(commands in prop::collection::vec(select(DRAWING), 0..14), dialect in dialect()) {
        let mut first = Session::with_dialect(dialect);
        commands.iter().for_each(|command| _ = first.run(command));
        first.run("to setxy :x :y\nend\nto label\nend").unwrap();
        let state = first.workspace().save().unwrap();
        let mut second = restored(&state, dialect);
        let again = second.workspace().save().unwrap();
        prop_assert_eq!(&restored(&again, dialect).workspace().save().unwrap(), &again);
        prop_assert_eq!((first.floor(), first.turtle()), (second.floor(), second.turtle()), "{}", state);
        let question = "(list pen who turtles shownp turtlemode stroke scrunch floodcolor background palette 20 labelsize)";
        prop_assert_eq!(first.evaluate(question).unwrap(), second.evaluate(question).unwrap(), "{}", state);
        prop_assert_eq!(svg(&first), svg(&second), "{}", state);
    }
}

#[test]
fn a_board_comes_back_with_its_holes_and_its_leaper() {
    let mut first = Session::with_dialect(Dialect::Turtle);
    first.run("knight [size 2 4 leaper 0 1 holes [[0 0] [1 0]]]").unwrap();
    let second = restored(&first.workspace().save().unwrap(), Dialect::Turtle);
    assert_eq!((first.floor(), svg(&first)), (second.floor(), svg(&second)));
}

#[test]
fn a_piece_comes_back_even_if_a_procedure_has_the_name_putpiece() {
    let mut first = Session::with_dialect(Dialect::Turtle);
    first.run("drawboard 2 putpiece [0 1] \"queen").unwrap();
    first.run("to putpiece :square :piece\nend").unwrap();
    let mut second = restored(&first.workspace().save().unwrap(), Dialect::Turtle);
    assert_eq!(second.evaluate("pieceat [0 1]").unwrap(), Some("queen".into()));
}

#[test]
fn a_pen_keeps_its_color_though_its_number_has_been_given_another() {
    let mut first = Session::with_dialect(Dialect::Logo);
    first.run("setpalette 1 [1 2 3] setpencolor 1 setfloodcolor 1 setpalette 1 [200 0 0]").unwrap();
    let mut second = restored(&first.workspace().save().unwrap(), Dialect::Logo);
    assert_eq!(second.evaluate("list pencolor floodcolor").unwrap(), Some(vec![vec![1, 2, 3]; 2].into()));
}

#[test]
fn a_turtle_comes_back_to_where_an_arc_took_it_past_a_wall() {
    for source in ["left 90 arc2 90 2", "pendown (setcanvas 40 30) fence arc2 130 (-25)", "arc2 200 (-3) setturtle 1"] {
        let mut first = Session::with_dialect(Dialect::Turtle);
        first.run(source).unwrap();
        let mut second = restored(&first.workspace().save().unwrap(), Dialect::Turtle);
        let question = "make \"who who setturtle 0 (list :who pos heading pendownp)";
        assert_eq!(first.evaluate(question).unwrap(), second.evaluate(question).unwrap(), "{source}");
    }
}
