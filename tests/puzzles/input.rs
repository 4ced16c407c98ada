//! Sizes, squares, names and solutions that come from people.

use proptest::prelude::*;
use turtle_logo::puzzles::{Error, Size, Square, knight, queens};

fn complaint<T: std::fmt::Debug>(result: Result<T, Error>) -> String {
    result.unwrap_err().to_string()
}

fn squares(pairs: &[(u32, u32)]) -> Vec<Square> {
    pairs.iter().map(|&(r, c)| Square::new(r, c)).collect()
}

#[test]
fn sizes_are_read_rows_first() {
    for text in ["5x6", "5X6", "5*6", "5×6", "5 x 6"] {
        assert_eq!(text.parse(), Size::new(5, 6));
    }
    for text in ["", "0", "-3", "5x", "2.5", "5x6x7", "10001", "4294967297", "99999999999999999999"] {
        assert!(complaint(text.parse::<Size>()).contains("1 to 100,000,000"));
    }
    assert_eq!(queens::parse_size("8x8"), Ok(8));
    for text in ["0", "5x6", "100000001", "eight"] {
        assert!(complaint(queens::parse_size(text)).contains("1 to 100,000,000"));
    }
}

#[test]
fn squares_are_read_in_both_notations() {
    let read = |text, origin| Square::parse(text, 5, 6, origin);
    for (text, origin) in [("4,0", 0), ("5, 1", 1), ("a1", 0), ("A1", 1)] {
        assert_eq!(read(text, origin), Ok(Square::new(4, 0)));
    }
    assert!(complaint(read("5,0", 0)).contains("rows go from 0 to 4 and columns from 0 to 5"));
    assert!(complaint(read("0,1", 1)).contains("rows go from 1 to 5"));
    for text in ["a0", "a6", "g1"] {
        assert!(complaint(read(text, 0)).contains("a1 to f5"));
    }
    assert!(complaint(read("-1,0", 0)).contains("not a square"));
}

#[test]
fn methods_are_found_by_name_or_listed() {
    for &method in knight::Method::ALL {
        assert_eq!(method.name().to_uppercase().parse(), Ok(method));
    }
    assert!(complaint("greedy".parse::<queens::Method>()).contains("min-conflicts"));
}

#[test]
fn a_false_tour_is_explained() {
    let check = |pairs| knight::check(&knight::Options::new(Size::CHESSBOARD), &squares(pairs));
    assert!(!check(&[(0, 0), (1, 2)]).unwrap().is_tour());
    assert_eq!(complaint(check(&[(0, 0), (1, 1)])), "step 2, from 0,0 to 1,1, is not a knight's move");
    assert!(complaint(check(&[(0, 0), (1, 2), (0, 0)])).contains("twice, at steps 1 and 3"));
    assert!(complaint(check(&[(8, 0)])).contains("not on the 8x8 board"));
}

#[test]
fn false_queens_are_explained() {
    let check = |pairs| queens::check(4, &squares(pairs));
    assert_eq!(check(&[(0, 1), (1, 3), (2, 0), (3, 2)]).unwrap().len(), 4);
    assert_eq!(
        complaint(check(&[(0, 1), (1, 3), (3, 1)])),
        "the queens on 0,1 and 3,1 attack each other along a column"
    );
    assert!(complaint(check(&[(0, 0), (0, 3)])).contains("row"));
    assert!(complaint(check(&[(0, 0), (0, 0)])).contains("same square"));
    assert!(complaint(check(&[(0, 4)])).contains("not on the 4x4 board"));
}

properties! {
    #[cases(quick = 256, full = 5000)]
    fn any_text_is_a_square_on_the_board_or_refused(text in "[0-9a-jé,， -]{0,6}", origin in 0..2_u32) {
        match Square::parse(&text, 7, 9, origin) {
            Ok(square) => prop_assert!(square.row < 7 && square.column < 9),
            Err(error) => prop_assert!(error.to_string().contains(&text)),
        }
    }
}
