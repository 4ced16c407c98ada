//! A framed floor fits its window.

use turtle_logo::Interrupt;
use turtle_logo::render::{self, Style};

use crate::common::drawn;

/// What `text` and `preview` write for a window with that many columns.
fn shown(code: &str, style: Style, columns: usize) -> [String; 2] {
    let (drawing, mut text, mut preview) = (drawn(&format!("ht {code}")), Vec::new(), Vec::new());
    render::text(&drawing, style, (columns, 24), &mut text, &Interrupt::never()).unwrap();
    render::preview(&drawing, style, (columns, 24), &mut preview, &Interrupt::never()).unwrap();
    [text, preview].map(|bytes| String::from_utf8(bytes).unwrap())
}

const STROKE: &str = "setfloor 1 4 ht pd fd 1";

#[test]
fn cells_are_square_while_they_fit_and_then_one_column_wide() {
    assert_eq!(shown(STROKE, Style::Boxed, 10), ["┌────────┐\n│████· · │\n└────────┘\n"; 2]);
    for columns in [9, 6] {
        assert_eq!(shown(STROKE, Style::Boxed, columns), ["┌────┐\n│██··│\n└────┘\n"; 2]);
    }
}

#[test]
fn a_floor_that_is_still_too_wide_becomes_dots() {
    for text in shown("setfloor 20 60 pd fd 59", Style::Boxed, 30) {
        assert!(text.lines().all(|line| line.chars().count() == 30) && text.contains("⠒⠒⠒"), "{text}");
    }
}

#[test]
fn text_on_a_floor_is_printed_in_strips() {
    let [text, _] = shown("setfloor 1 4 ht pu label 12 fd 3 label 34", Style::Boxed, 11);
    assert_eq!(text, "┌──────┐\n│ 12  ·│\n└──────┘\n┌──────┐\n│  · 34│\n└──────┘\n");
    let [text, _] = shown("setfloor 1 1 ht label \"abcdefghij", Style::Boxed, 8);
    assert_eq!(text, "┌──────┐\n│abcde…│\n└──────┘\n");
}

#[test]
fn the_plain_floor_ignores_the_window() {
    assert_eq!(shown(STROKE, Style::Plain, 3)[0], "**  \n");
}
