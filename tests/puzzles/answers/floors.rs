//! Printed floors in many layouts.

use turtle_logo::answers::floors_in;

use super::outline;

/// Prints marked cells with the signs for a mark and for an empty cell.
type Layout = fn(&[(usize, usize)], [&str; 2]) -> String;

const MENU: &str = "********************\n1. pen up\n2. pen down\n********************\nCommand: 6\n";

/// A floor of 20×20 with these cells marked. `row` dresses each line.
fn print(cells: &[(usize, usize)], [mark, empty]: [&str; 2], row: impl Fn(usize, String) -> String) -> String {
    let line = |index| (0..20).map(|column| if cells.contains(&(index, column)) { mark } else { empty }).collect();
    (0..20).map(|index| row(index, line(index)) + "\n").collect()
}

#[test]
fn every_layout_has_the_right_reading() {
    let signs = [
        ["*", " "],
        ["* ", "  "],
        [" * ", "   "],
        ["**", "  "],
        ["*", "."],
        ["1 ", "0 "],
        ["#", "-"],
        ["■", "□"],
        ["■", "  "],
        ["＊", "　"],
        ["*\t", "\t"],
        ["X ", "o "],
        ["true ", "false "],
    ];
    let layouts: [Layout; 9] = [
        |cells, signs| print(cells, signs, |_, line| line),
        |cells, signs| print(cells, signs, |_, line| line.trim_end().into()),
        |cells, signs| print(cells, signs, |_, line| line.trim_end().into()).trim_end().into(),
        |cells, signs| format!("{MENU}{}{MENU}", print(cells, signs, |_, line| line)),
        |cells, signs| format!("Command: {}Bye\n", print(cells, signs, |_, line| line)),
        |cells, signs| format!("+{0}+\n{1}+{0}+\n", "-".repeat(20), print(cells, signs, |_, line| format!("|{line}|"))),
        |cells, signs| print(cells, signs, |index, line| format!("{index:2} {line}")),
        |cells, signs| {
            format!("{}Again:\n{}", print(&outline(3), signs, |_, line| line), print(cells, signs, |_, line| line))
        },
        |cells, signs| {
            format!("{}\n{}", print(&outline(3), signs, |_, line| line), print(cells, signs, |_, line| line))
        },
    ];
    let moved: Vec<_> = outline(5).into_iter().map(|(row, column)| (row + 3, column + 4)).collect();
    let mut misread = Vec::new();
    for cells in [outline(12), outline(20), moved] {
        for (signs, (index, layout)) in
            signs.iter().flat_map(|signs| layouts.iter().enumerate().map(move |layout| (signs, layout)))
        {
            // Tabs cannot line up with a frame.
            let is_printable = signs[1] != "\t" || index != 5;
            if is_printable && !floors_in(&layout(&cells, *signs), 20, 20).contains(&cells) {
                misread.push((cells.len(), signs, index));
            }
        }
    }
    assert!(misread.is_empty(), "{misread:?}");
}

#[test]
fn a_drawing_in_another_place_is_not_read_as_in_the_corner() {
    for (down, right) in [(0, 1), (1, 0), (3, 4)] {
        let moved: Vec<_> = outline(5).into_iter().map(|(row, column)| (row + down, column + right)).collect();
        assert_eq!(floors_in(&print(&moved, ["*", " "], |_, line| line), 20, 20), [moved]);
    }
}

#[test]
fn a_turtle_may_hide_a_mark() {
    let text = print(&outline(4), ["*", "."], |_, line| line).replacen('*', ">", 1);
    assert_eq!(floors_in(&text, 20, 20), [outline(4), outline(4)[1..].to_vec()]);
}

#[test]
fn menus_and_prose_are_no_floor() {
    for text in ["", "Hello\n", MENU, &MENU.repeat(3), "2\n5,12\n3\n5,12\n1\n6\n9\n"] {
        assert!(floors_in(text, 20, 20).is_empty(), "{text}");
    }
}
