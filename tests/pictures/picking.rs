//! The shapes of a drawing, their origins in the source, and picking one by a point.

use proptest::prelude::*;
use turtle_logo::render::{self, Format};
use turtle_logo::{Color, Dialect, DrawnShape, Point, Session, Shape};

use crate::common::generators::seeded;
use crate::image::Image;

fn after(dialect: Dialect, source: &str) -> Session {
    let mut session = Session::with_dialect(dialect);
    session.run(source).unwrap();
    session
}

/// The line of the call that drew what is picked at a turtle's position.
fn line_at(session: &Session, x: f64, y: f64, reach: f64) -> Option<usize> {
    let picked = DrawnShape::pick(session, session.drawing().place(Point { x, y }), reach)?;
    Some(picked.location.unwrap().span.start.line)
}

fn lines(session: &Session) -> Vec<usize> {
    session.marks().map(|mark| mark.location.unwrap().span.start.line).collect()
}

#[test]
fn a_plain_run_knows_what_drew_each_shape() {
    let source = "to side\nfd 5\nend\nrepeat 2 [side rt 90\nbk 1]\nrun (list \"fd 3)\nforeach [1 2] \"fd\nlabel \"hi";
    let session = after(Dialect::Logo, source);
    assert_eq!(lines(&session), [2, 5, 2, 5, 6, 7, 7, 8]);
    assert!(session.marks().all(|mark| mark.step.is_none()));
    let script = session.marks().next().unwrap().location.unwrap().file;
    assert_eq!(session.marks_of(&script, 8..12).count(), 2);
}

#[test]
fn origins_start_again_with_the_scene_and_survive_an_error() {
    assert_eq!(lines(&after(Dialect::Logo, "fd 1 fd 2 wait 1\ncs\nfd 3")), [3]);
    let source = "(setcanvas 100 100) fence\ncatch \"error [fd 500]\nbk 5";
    assert_eq!(lines(&after(Dialect::Logo, source)), [2, 3]);
}

#[test]
fn shapes_have_y_growing_downward() {
    let session = after(Dialect::Logo, "fd 10");
    let ends = |shape| if let Shape::Line { from, to, .. } = shape { (from.y, to.y) } else { unreachable!() };
    assert_eq!(session.drawing().segments().map(ends).collect::<Vec<_>>(), [(0.0, -10.0)]);
}

#[test]
fn the_nearest_stroke_within_reach_is_picked_unless_it_is_covered() {
    let session = after(Dialect::Logo, "fd 100\npu setxy 6 0 pd fd 100\narc 360 200\npu setxy 0 80 stamp");
    assert_eq!([1.0, 5.0, 12.0].map(|x| line_at(&session, x, 50.0, 4.0)), [Some(1), Some(2), None]);
    assert_eq!([204.0, 150.0].map(|x| line_at(&session, x, 100.0, 4.0)), [Some(3), None]);
    assert_eq!(line_at(&session, 0.0, 80.0, 4.0), Some(4));
}

#[test]
fn a_label_is_as_wide_as_its_letters() {
    let (narrow, wide) = (after(Dialect::Logo, "label \"iiii"), after(Dialect::Logo, "label \"MMMM"));
    assert_eq!([15.0, 22.0].map(|x| line_at(&narrow, x, 5.0, 0.0)), [Some(1), None]);
    assert_eq!([52.0, 58.0].map(|x| line_at(&wide, x, 5.0, 0.0)), [Some(1), None]);
}

#[test]
fn a_flood_is_picked_where_it_ran() {
    let session = after(Dialect::Logo, "repeat 4 [fd 50 rt 90]\npu setxy 9 9 setpc \"red fill");
    assert_eq!([25.0, 48.0, 54.0].map(|x| line_at(&session, x, 25.0, 3.0)), [Some(2), Some(1), None]);
}

#[test]
fn cells_and_squares_are_picked() {
    let floor = after(Dialect::Turtle, "pendown forward 2\nright 90 forward 2");
    assert_eq!([(1.0, 0.0), (2.0, 2.0), (0.0, 2.0)].map(|(x, y)| line_at(&floor, x, y, 0.0)), [Some(1), Some(2), None]);
    let board = after(Dialect::Logo, "pu setxy 100 0 drawboard 4\nputpiece [1 2] \"queen");
    assert_eq!([90.0, 120.0, 200.0].map(|x| line_at(&board, x, -60.0, 0.0)), [None, Some(1), Some(2)]);
}

#[test]
fn no_point_or_reach_makes_picking_fail() {
    let session = after(Dialect::Logo, "fd 1e300 arc 90 1e300 label \"a stamp");
    for number in [f64::NAN, f64::INFINITY, f64::MIN, -1.0] {
        _ = DrawnShape::pick(&session, Point { x: number, y: number }, number);
    }
}

/// Commands that draw one thing with the pen's colour.
fn figure() -> impl Strategy<Value = String> {
    let place = (-40..40, -40..40, 0..360, 3..12);
    let start =
        place.prop_map(|(x, y, heading, pen)| format!("pu setpos [{x} {y}] seth {heading} setpensize {pen} pd"));
    let command = prop_oneof![
        (5..70).prop_map(|length| format!("fd {length}")),
        (30..360, 10..40).prop_map(|(sweep, radius)| format!("arc {sweep} {radius}")),
        (10..50).prop_map(|side| format!("pu filled pencolor [fd {side} rt 100 fd {side} rt 150 fd 60]")),
        Just("stamp".to_owned()),
        Just("fill".to_owned()),
    ];
    (start, command).prop_map(|(start, command)| format!("{start} {command}"))
}

fn color_of(shape: &Shape) -> [u8; 3] {
    let Color { red, green, blue } = match shape {
        Shape::Line { pen, .. } | Shape::Arc { pen, .. } => pen.color,
        Shape::Polygon { color, .. } | Shape::Flood { color, .. } => *color,
        other => panic!("{other:?}"),
    };
    [red, green, blue]
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn what_is_picked_has_the_colour_of_the_pixel(figures in prop::collection::vec(figure(), 1..7)) {
        let colored = (1..).zip(figures).map(|(color, figure)| format!("setpc {color} {figure}\n"));
        let session = after(Dialect::Logo, &format!("(setcanvas 120 120)\n{}", colored.collect::<String>()));
        let mut png = Vec::new();
        render::picture(session.drawing(), Format::Png, None, &mut png).unwrap();
        let image = Image::from_png(&png);
        for (x, y) in (-3..=3).flat_map(|x| (-3..=3).map(move |y| (13 * x, 13 * y))) {
            // On an edge the pixel is a blend.
            if (-1..=1).all(|right| (-1..=1).all(|up| image.at(x + right, y + up) == image.at(x, y))) {
                let picked = DrawnShape::pick(&session, Point { x: x.into(), y: (-y).into() }, 0.0);
                prop_assert_eq!(picked.map_or([255; 3], |mark| color_of(&mark.shape)), image.at(x, y), "at {} {}", x, y);
            }
        }
    }
}
