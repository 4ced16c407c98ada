//! The sentence on a wrong drawing's first wrong move.

use super::{check, exercise};

fn check_move(solution: &str, rules: &str, answer: &str, sentence: &str) {
    check(&exercise(solution, "", rules), answer, &format!("different: {sentence}"));
}

const SQUARE: &str = "repeat 4 [fd 100 rt 90]";
const DASHES: &str = "repeat 3 [fd 20 pu fd 10 pd]";
const BOX: &str = "to b :s\nrepeat 4 [fd :s rt 90]\nend";
const ROOF: &str = "to r\nrepeat 3 [fd 80 rt 120]\nend";
const TREE: &str = "to t :s\nif :s < 20 [stop]\nfd :s\nlt 30 t :s / 2\nrt 60 t :s / 2\nlt 30 bk :s\nend\nt 80";

cases! {
    check_move:
    a_wrong_turn(SQUARE, "", "repeat 4 [fd 100\nrt 80]", "your first side is right; then line 2 turns 80, not 90");
    a_turn_to_the_wrong_side(SQUARE, "", "repeat 4 [fd 100\nlt 90]", "your first side is right; then line 2 turns left 90, not right 90");
    a_missing_turn(SQUARE, "", "fd 100 rt 90 fd 100\nfd 100", "your first side is right; then line 2 goes the wrong way: the turtle should first turn right 90");
    a_turn_before_the_first_side("fd 100", "", "rt 45\nfd 100", "line 1 turns, where the turtle should go straight on");
    a_turn_by_a_procedures_output(SQUARE, "", "to a\nop 70\nend\nrepeat 4 [fd 100\nrt a]", "your first side is right; then line 5 turns 70, not 90");
    a_rounded_turn("repeat 7 [fd 100 rt 360 / 7]", "", "repeat 7 [fd 100 rt 51]", "your first side is right; then line 1 turns 51, not 51.43");
    a_long_side(SQUARE, "", "fd 100 rt 90 fd 100 rt 90\nfd 120", "your first 2 sides are right; then line 2 goes 120, not 100");
    a_short_side(SQUARE, "", "fd 100 rt 90\nfd 80\nrt 90 fd 100", "your first side is right; then line 2 goes 80, not 100");
    a_short_last_side("fd 100", "", "fd 30", "line 1 goes 30, not 100");
    the_other_way_round(SQUARE, "", "rt 90 fd 100 lt 90 fd 100\nlt 60\nfd 100", "your first 2 sides are right; then line 2 turns 60, not 90");
    too_few_sides(SQUARE, "", "repeat 3 [fd 100 rt 90]", "your first 3 sides are right; then the drawing stops after line 1, and the target has more");
    one_side_too_many(SQUARE, "", "repeat 4 [fd 100 rt 90]\nbk 50", "your first 4 sides are right; then line 2 draws where the target has nothing");
    a_gap_that_is_too_long(DASHES, "", "repeat 3 [fd 20 pu\nfd 15 pd]", "your first side is right; then line 2 goes 15, not 10");
    a_gap_that_ends_at_a_dashs_end(DASHES, "", "repeat 3 [fd 20 pu\nfd 30 pd]", "your first side is right; then line 2 goes 30, not 10");
    a_call_in_the_wrong_place(&format!("{BOX}\n{ROOF}\nb 80 fd 80 rt 30 r"), "", &format!("{BOX}\n{ROOF}\nb 80\nr"), "your first 4 sides are right; then the call on line 8 draws its shape in the wrong place or at the wrong angle");
    another_first_side("repeat 2 [fd 50 rt 90 fd 100 rt 90]", "allow shift turn", "rt 90 fd 100 rt 90 fd 50 rt 90 fd 100 rt 90\nfd 40", "your first 3 sides are right; then line 2 goes 40, not 50");
    a_gap_before_the_first_dash(DASHES, "", "repeat 3 [pu fd 10 pd fd 20]", "line 1 starts drawing in the wrong place");
    a_side_that_is_begun_late("fd 100", "", "pu fd 10 pd fd 90", "line 1 starts drawing in the wrong place");
    a_gap_of_two_moves(DASHES, "", "fd 20 pu fd 2 fd 3 pd\nfd 20", "your first side is right; then the gap before line 2 is 5 long, not 10");
    a_gap_to_the_side(DASHES, "", "fd 20 pu rt 90 fd 10 lt 90 pd\nfd 20", "your first side is right; then line 2 starts drawing in the wrong place");
    a_pen_that_stays_up(DASHES, "", "repeat 3 [fd 20\npu fd 10]", "your first side is right; then the drawing stops after line 1, and the pen stays up");
    a_missing_move_between_calls(&format!("{BOX}\nb 50 fd 50 b 40"), "", &format!("{BOX}\nb 50\nb 40"), "your first 4 sides are right; then line 5 starts to draw too soon: the turtle should first go 50 further");
    a_wrong_turn_between_calls(&format!("{BOX}\nrepeat 12 [b 50 rt 30]"), "", &format!("{BOX}\nrepeat 12 [b 50\nrt 20]"), "your first 4 sides are right; then line 5 turns 20, not 30");
    a_way_back_after_a_missing_turn(TREE, "", &TREE.replace("lt 30 bk", "bk"), "your first 3 sides are right; then the turns on lines 4, 5 together end 30 degrees too far right");
    a_pen_that_stays_down(DASHES, "", "fd 20\nfd 10 fd 20", "line 2 draws where the target has nothing");
    another_colour("fd 50 setpc \"red rt 90 fd 50", "", "fd 50 setpc \"blue rt 90\nfd 50", "your first side is right; then line 2 draws in blue, not red");
    another_pen("setpensize 5 fd 50", "", "fd 50", "line 1 draws with a pen of size 1, not 5");
    another_circle("circle 50", "", "circle 60", "line 1 does not follow the target's curve");
    in_a_recursion(TREE, "", &TREE.replace("rt 60", "rt 50"), "your first 3 sides are right; then the turns on lines 4, 5, 6 together end 10 degrees too far left");
    where_the_place_and_size_are_free(SQUARE, "allow shift turn scale", "pu fd 7 pd rt 20\nrepeat 4 [fd 30\nrt 100]", "your first side is right; then line 3 turns 100, not 90");
    the_lines_are_right("fd 50 label \"a", "", "fd 50", "the label `a` is missing");
}

#[test]
fn a_tests_own_move_shows_where_the_answer_left_the_turtle() {
    let answer = "to b :s\nrepeat 3 [fd :s rt 90]\nfd :s\nend";
    let expected = "different: `b 80 bk 50`: after line 3, the turtle stands in the wrong place or faces the wrong way";
    check(&exercise(BOX, "b 80 bk 50", ""), answer, expected);
}

fn check_floor(answer: &str, sentence: &str) {
    check("# Floor\n```turtle solution\n2 5,12 3 5,12 3 5,12 3 5,12\n```", answer, &format!("different: {sentence}"));
}

cases! {
    check_floor:
    a_cell_too_far("2\n5,13 3 5,13", "line 2 goes one cell too far");
    cells_short("2 5,12 3\n5,9 3 5,12", "your first side is right; then line 2 stops 3 cells short");
    a_wrong_opcode("2 5,12 3 5,12\n4\n5,5", "your first 2 sides are right; then line 2 turns left 90, not right 90");
}
