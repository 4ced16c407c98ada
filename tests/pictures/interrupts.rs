//! Every renderer keeps asking whether to stop, and stops at once. Polls are counted, not timed.

use std::io::{self, ErrorKind};

use turtle_logo::render::{self, Format, Style};
use turtle_logo::{Board, Drawing, Interrupt};

use crate::common::drawn;

/// Checks that a rendering polls at least that often, and can be stopped anywhere along its way.
#[track_caller]
fn check(fewest_polls: usize, render: impl Fn(&Interrupt) -> io::Result<()>) {
    let run = |stop_at| {
        let mut polls = 0;
        let result = render(&Interrupt::new(|_| {
            polls += 1;
            polls == stop_at
        }));
        (result.map_err(|error| error.kind()), polls)
    };
    let (result, polls) = run(0);
    assert!(result.is_ok() && polls >= fewest_polls, "{result:?} after {polls} polls");
    for stop_at in [1, polls / 2, polls] {
        assert_eq!(run(stop_at), (Err(ErrorKind::Interrupted), stop_at));
    }
}

#[track_caller]
fn check_picture(drawing: &Drawing, format: Format, size: (u32, u32), fewest_polls: usize) {
    check(fewest_polls, |stop| render::picture_until(drawing, format, Some(size), &mut io::sink(), stop).map(drop));
}

#[track_caller]
fn check_every_renderer(drawing: &Drawing, fewest_polls: usize) {
    // So small that the polls come from the drawing, and not from the pixels.
    for format in [Format::Svg, Format::Png, Format::Gif, Format::Text] {
        check_picture(drawing, format, (20, 20), fewest_polls);
    }
    check(fewest_polls, |stop| render::text_until(drawing, Style::Boxed, (2000, 24), &mut io::sink(), stop));
    check(fewest_polls, |stop| render::preview_until(drawing, Style::Colored, (80, 24), &mut io::sink(), stop));
}

#[test]
fn many_lines() {
    check_every_renderer(&drawn("repeat 100000 [fd 1 rt 1]"), 20);
}

#[test]
fn one_huge_label() {
    check_every_renderer(&drawn("make \"w \"abcdefgh repeat 14 [make \"w word :w :w] label :w"), 15);
}

#[test]
fn one_huge_polygon() {
    check_every_renderer(&drawn("pu filled \"red [repeat 1000000 [fd 0.01 rt 0.001]]"), 10);
}

#[test]
fn a_huge_floor() {
    check_every_renderer(&drawn("setfloor 1500 900 fill"), 10);
}

#[test]
fn a_huge_board() {
    let queens = (0..1_500_000).map(|row| (row, row)).collect();
    let drawing = Drawing::from(Board::queens(1_500_000, queens, Vec::new()));
    for format in [Format::Svg, Format::Png, Format::Text] {
        check_picture(&drawing, format, (20, 20), 6);
    }
    let one_row = Drawing::from(Board::tour(1, 500_000, vec![(0, 0)], false));
    check(150, |stop| render::text_until(&one_row, Style::Boxed, (80, 24), &mut io::sink(), stop));
}

#[test]
fn one_shape_on_many_pixels() {
    // A poll for every 250,000 pixels, in each pass over them.
    let (line, flood) = (drawn("setpensize 1000 fd 1"), drawn("(setcanvas 1600 25) fill"));
    check_picture(&line, Format::Png, (1000, 1000), 30);
    check_picture(&flood, Format::Svg, (16_000, 250), 40);
    check_picture(&drawn("setpensize 1000 fd 0 wait 1 fd 0"), Format::Gif, (1000, 1000), 50);
}
