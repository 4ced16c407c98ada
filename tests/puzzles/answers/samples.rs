//! Whole outputs of programs, with their prompts and prose.

use turtle_logo::answers::{Puzzle, floors_in};
use turtle_logo::decode;

use super::{judged, outline};
use crate::common::project;

fn sample(name: &str) -> String {
    let bytes = std::fs::read(project(&format!("tests/puzzles/data/answers/{name}.txt"))).unwrap();
    decode(&bytes, None, Some("zh-CN")).unwrap().text
}

fn knight(name: &str, expected: &str) {
    assert_eq!(judged(Puzzle::Knight, &sample(&format!("knight/{name}"))), expected);
}

fn queens(name: &str, expected: &str) {
    assert_eq!(judged(Puzzle::Queens, &sample(&format!("queens/{name}"))), expected);
}

fn floor(name: &str, side: usize) {
    assert_eq!(floors_in(&sample(&format!("floor/{name}")), 20, 20), [outline(side)]);
}

cases! { knight:
    number_twice("number-twice", "invalid: the number 1 appears twice");
    closed_with_statistics("closed-with-statistics", "valid: a closed tour of 8×8");
    from_zero("from-zero", "valid: an open tour of 8×8");
    chess_notation("chess-notation", "valid: an open tour of 8×8");
    stuck_with_rulers("stuck-with-rulers", "invalid: stops at 60 of 64");
    zero_padded("zero-padded", "valid: a closed tour of 8×8");
    no_tour("no-answer", "unreadable: I found no table of moves and no list of squares");
    framed_from_zero("framed-from-zero", "valid: an open tour of 7×7");
    prompts("prompts-5x6", "valid: an open tour of 5×6");
    python_pairs("python-pairs", "valid: an open tour of 5×5");
    ranks_descending("ranks-descending", "valid: a closed tour of 6×6");
    every_board_on_the_way("every-board-on-the-way", "valid: an open tour of 5×5");
    illegal_jump("illegal-jump", "invalid: 44 to 45 is no knight's move");
    prompt_in_first_row("prompt-in-first-row", "valid: an open tour of 8×8");
    false_claim("false-claim", "invalid: stops at 61 of 64");
    four_tours("four-tours", "valid: 4 different tours; the last is an open tour of 5×5");
}

cases! { queens:
    discs_and_boxes("discs-and-boxes", "valid: 4 solutions, all different");
    framed_attack("framed-attack", "invalid: the queens on row 1, column 8 and row 5, column 4 share a diagonal (counting from 1)");
    no_queens("no-answer", "unreadable: I found no board of queens and no list of their columns or squares");
    stars_are_empty("stars-are-empty", "invalid: answer 2: the queens on row 2, column 4 and row 3, column 3 share a diagonal (counting from 1)");
    seven_of_eight("seven-of-eight", "invalid: has 7 queens on a board of 8");
    columns_and_count("columns-and-count", "valid: 3 solutions, all different");
    hill_climbing("hill-climbing", "valid: a solution for 8 queens");
    rulers("rulers", "valid: a solution for 8 queens");
    tabs_and_blank_lines("tabs-and-blank-lines", "valid: 10 solutions, all different");
    all_92("all-92", "valid: 92 solutions, all different");
    python_strings("python-strings", "valid: 2 solutions, all different");
    repeated_answer("repeated-answer", "invalid: answer 58 repeats answer 24");
    python_lists("python-lists", "valid: 40 solutions, all different");
    two_colours("two-colours", "valid: a solution for 9 queens");
}

cases! { floor:
    dots("dots", 12);
    one_cell_too_far("one-cell-too-far", 13);
    ones_and_zeros("ones-and-zeros", 12);
    two_wide("two-wide", 12);
    prompts_on_one_line("prompts-on-one-line", 12);
}

#[test]
fn menus_and_frame() {
    let open_on_the_left: Vec<_> =
        outline(12).into_iter().filter(|&(row, column)| column > 0 || row % 11 == 0).collect();
    assert_eq!(floors_in(&sample("floor/menus-and-frame"), 20, 20)[0], open_on_the_left);
}
