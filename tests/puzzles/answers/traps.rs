//! Outputs that could be misread, above all wrong answers that have a right one inside them.

use turtle_logo::answers::Puzzle::{Knight, Queens};
use turtle_logo::answers::{Demands, Puzzle, check_text};
use turtle_logo::puzzles::Square;

use super::{judged, summary};

const TABLE: &str = " 1  4  7 10\n12  9  2  5\n 3  6 11  8\n";
const PATH: &str = "(0,0) (1,2) (2,0) (0,1) (1,3) (2,1) (0,2) (2,3) (1,1) (0,3) (2,2) (1,0)\n";
const BOARD: &str = ".Q..\n...Q\nQ...\n..Q.\n";
const WRONG_BOARD: &str = "Q...\n.Q..\n...Q\n..Q.\n";
/// William Beverley's tour of 1848.
const BEVERLEY: &str = "1 30 47 52 5 28 43 54\n48 51 2 29 44 53 6 27\n31 46 49 4 25 8 55 42\n50 3 32 45 56 41 26 7\n\
    33 62 15 20 9 24 39 58\n16 19 34 61 40 57 10 23\n63 14 17 36 21 12 59 38\n18 35 64 13 60 37 22 11\n";

fn starts(puzzle: Puzzle, text: &str, expected: &str) {
    let found = judged(puzzle, text);
    assert!(found.starts_with(expected), "{found}");
}

cases! { starts:
    a_row_of_zeros_is_part_of_the_board(Knight, &format!("{TABLE} 0  0  0  0\n"), "invalid: stops at 12 of 16");
    a_row_of_dots_is_part_of_the_board(Knight, &format!("{TABLE} .  .  .  .\n"), "invalid: stops at 12 of 16");
    a_column_of_zeros_is_no_ruler(Knight, &TABLE.replace('\n', " 0\n"), "invalid: stops at 12 of 15");
    a_last_board_that_is_cut_short_counts(Knight, &format!("{TABLE}\nNext:\n 1  4  7 10\n"), "invalid");
    a_short_row(Knight, "1 4 7 10\n12 9 2\n3 6 11 8\n", "invalid: row 2 has 3 squares, not 4");
    a_zero_that_starts(Knight, "0 3 6 9\n11 8 1 4\n2 5 10 7\n", "valid");
    a_zero_that_is_left_over(Knight, &TABLE.replace("12", " 0"), "invalid: stops at 11 of 12");
    blank_squares(Knight, " 1  4  7 10\n    9  2  5\n 3  6     8\n", "invalid: stops at 10 of 12");
    a_number_left_out(Knight, &TABLE.replace("12", "13"), "invalid: the number 12 is missing");
    an_earlier_wrong_tour(Knight, &format!("1 4 7 10\n12 9 2 5\n3 6 8 11\n\n{TABLE}"), "invalid: answer 1: 7 to 8 is no");
    boards_with_nothing_between(Knight, &BEVERLEY.repeat(2), "valid");
    accessibility_is_no_tour(Knight, &format!("{TABLE}\n2 3 3 2\n2 2 2 2\n2 3 3 2\n"), "valid");
    numbers_that_run_together(Knight, " 1 4 710\n12 9 2 5\n 3 611 8\n", "valid");
    labels_with_letters(Knight, "   C1 C2 C3 C4\nR1  1  4  7 10\nR2 12  9  2  5\nR3  3  6 11  8\n", "valid");
    tall_boxes(Knight, &format!("|{}", BEVERLEY.replace(' ', "|").replace('\n', "|\n| | | | | | | | |\n|")), "valid");
    lengths_from_each_start(Knight, &format!("{TABLE}\n12 12 12 12\n12 10 10 12\n12 12 12 12\n"), "valid");
    no_accessibility_is_left(Knight, &format!("{TABLE}\nNow:\n{}", "0 0 0 0\n".repeat(3)), "valid");
    guard_cells(Knight, &format!("{0}-1 -1 {1}{0}", "-1 -1 -1 -1 -1 -1 -1 -1\n".repeat(2), TABLE.replace('\n', " -1 -1\n").replacen('\n', "\n-1 -1 ", 2)), "valid: an open tour of 3×4");
    a_table_that_only_counts(Knight, "1 2 3 4\n5 6 7 8\n9 10 11 12\n", "invalid: 1 to 2 is no");
    elimination_numbers(Queens, &format!("10 10 10 10\n10 12 12 10\n10 12 12 10\n10 10 10 10\n\n{BOARD}"), "valid");
    a_heading_that_denies_conflicts(Queens, &format!("第1种不冲突的摆法:\n{WRONG_BOARD}\n第2种不冲突的摆法:\n{BOARD}"), "invalid: answer 1");
    a_heading_that_counts_steps(Queens, &format!("Board 1, found in 9 steps:\n{WRONG_BOARD}\nBoard 2, found in 9 steps:\n{BOARD}"), "invalid: answer 1");
    a_starred_last_square(Knight, &TABLE.replace("12 ", "12* "), "valid");
    the_leaps_above_a_table(Knight, &format!("down: [-1, -2, -2, -1, 1, 2, 2, 1]\n{BEVERLEY}"), "valid");
    queens_with_their_numbers(Queens, ". Q1 . .\n. . . Q2\nQ3 . . .\n. . Q4 .\n", "valid");
    a_queens_number_as_a_label(Queens, "Q1 (0,1)\nQ2 (1,3)\nQ3 (2,0)\nQ4 (3,2)\n", "valid");
    moves_from_and_to(Knight, "a3-c2 c2-a1 a1-b3 b3-d2 d2-b1 b1-c3 c3-d1 d1-b2 b2-d3 d3-c1 c1-a2", "valid");
    a_last_list_off_the_board(Queens, "2 4 1 3\n13 11 14 12\n", "invalid: answer 2");
    a_last_list_that_is_cut_short(Queens, "1 5 8 6 3 7 2 4\n1 6 8\n", "invalid: answer 2");
    digits_that_are_cut_short(Queens, "15863724\n1683742\n", "invalid: answer 2");
    a_counter_after_each_list(Queens, "2 4 1 3  1\n3 1 4 2  2\n", "valid: 2 solutions");
    boards_side_by_side(Queens, ".Q..  ..Q.\n...Q  Q...\nQ...  ...Q\n..Q.  .Q..\n", "valid: 2 solutions");
    assignments(Queens, "q[0]=1 q[1]=3 q[2]=0 q[3]=2", "valid");
    numpy_floats(Knight, "[[ 1.  4.  7. 10.]\n [12.  9.  2.  5.]\n [ 3.  6. 11.  8.]]", "valid");
    a_table_on_one_line(Knight, &BEVERLEY.replace('\n', " "), "valid");
    semi_magic(Knight, BEVERLEY, "valid: an open tour of 8×8; it is semi-magic");
    symmetric(Knight, "1 4 7 10\n8 11 2 5\n3 6 9 12\n", "valid: an open tour of 3×4, symmetric under a half turn");
    a_table_and_its_list(Knight, &format!("{TABLE}{PATH}"), "valid");
    a_table_and_a_wrong_list(Knight, &format!("{TABLE}\n{}", PATH.replace("(2,2) (1,0)", "(1,0) (2,2)")), "unreadable");
    a_start_on_its_own_line(Knight, &format!("Start at {}", PATH.trim().replace(' ', "\nMoved to ")), "valid");
    a_return_that_is_no_move(Knight, &PATH.replace('\n', " (0,0)"), "invalid: the tour is not closed: 12 to 1");
    a_square_twice(Knight, &PATH.replace("(1,0)", "(0,1)"), "invalid: steps 4 and 12 visit the same square");
    an_empty_row_is_part_of_the_board(Queens, &format!("{BOARD}....\n"), "invalid: the board is 5×4");
    an_empty_column_is_part_of_the_board(Queens, &BOARD.replace('\n', ".\n"), "invalid: the board is 4×5");
    a_wrong_last_board(Queens, &format!("{BOARD}\n{WRONG_BOARD}"), "invalid: answer 2");
    a_wrong_board_without_a_heading(Queens, &format!("{WRONG_BOARD}\n{BOARD}"), "unreadable: the last board is right");
    an_initial_board(Queens, &format!("Initial board\n{WRONG_BOARD}Final board\n{BOARD}"), "valid");
    queens_placed_one_by_one(Queens, &format!(".Q..\n....\n....\n....\n\n.Q..\n...Q\n....\n....\n\n{BOARD}"), "valid");
    a_board_and_a_wrong_list(Queens, &format!("{BOARD}\n1 3 2 0\n"), "unreadable: the answer is given in two ways");
    a_diagonal_is_no_ruler(Queens, "1 3 0 2\n0 1 2 3\n", "invalid: answer 2");
    a_list_that_lacks_a_queen(Queens, "1 3 5 0 2 4\n0 2 4 1 3\n", "invalid: answer 2: has 5 queens");
    a_counter_before_each_list(Queens, "1  2 4 1 3\n2  3 1 4 2\n", "valid: 2 solutions");
    first_columns_that_count(Queens, "1 3 5 0 2 4\n2 5 1 4 0 3\n3 0 4 1 5 2\n4 2 0 5 3 1\n", "valid: 4 solutions");
    boards_with_only_queens(Queens, "  Q\n      Q\nQ\n    Q\n", "valid");
    boards_with_nothing_between_them(Queens, &format!("{BOARD}..Q.\nQ...\n...Q\n.Q..\n"), "valid: 2 solutions");
    a_logo_list_of_words(Queens, "[.Q.. ...Q Q... ..Q.]", "valid");
    lists_of_pairs_on_one_line(Queens, "[[(0, 1), (1, 3), (2, 0), (3, 2)], [(0, 2), (1, 0), (2, 3), (3, 1)]]", "valid: 2");
    a_wrong_first_list(Queens, "Starting to backtrack\n1 2 4 3\n2 4 1 3\n3 1 4 2\n", "invalid: answer 1");
    a_numbered_solution_is_no_step(Queens, &format!("Solution 1\nNow:\n{WRONG_BOARD}Solution 2\nNow:\n{BOARD}"), "invalid: answer 1");
    a_dictionary(Queens, "{0: 1, 1: 3, 2: 0, 3: 2}", "valid");
    numbered_queens(Queens, "0 1 0 0\n0 0 0 2\n3 0 0 0\n0 0 4 0\n", "valid");
    a_border(Queens, "######\n#.Q..#\n#...Q#\n#Q...#\n#..Q.#\n######\n", "valid");
    boxes_with_floors(Queens, "|_|Q|_|_|\n|_|_|_|Q|\n|Q|_|_|_|\n|_|_|Q|_|\n", "valid");
    a_row_for_each_queen(Queens, "Row 1: column 2\nRow 2: column 4\nRow 3: column 1\nRow 4: column 3\n", "valid");
}

fn demanding(puzzle: Puzzle, text: &str, demand: fn(&mut Demands), expected: &str) {
    let mut demands = Demands::new(puzzle);
    demand(&mut demands);
    assert_eq!(summary(&check_text(&demands, text)), format!("invalid: {expected}"));
}

cases! { demanding:
    a_smaller_table(Knight, TABLE, |demands| demands.size = "8".parse().ok(), "the board is 3×4, not 8×8");
    a_smaller_list(Knight, PATH, |demands| demands.size = "8".parse().ok(), "stops at 12 of 64");
    an_open_tour(Knight, TABLE, |demands| demands.closed = true, "the tour is not closed: 12 to 1 is no knight's move");
    a_hole(Knight, TABLE, |demands| demands.holes = vec![Square::new(0, 1)], "step 4 lands on a hole");
    another_leaper(Knight, TABLE, |demands| demands.leaper = "camel".parse().unwrap(), "1 to 2 is no move of the leaper camel");
    another_end(Knight, TABLE, |demands| demands.end = Some(Square::new(0, 1)),
        "the tour ends on row 2, column 1, not on row 1, column 2 (counting from 1)");
    fewer_queens(Queens, "2 4 1 3", |demands| demands.size = "8".parse().ok(), "the board is 4×4, not 8×8");
    not_all_solutions(Queens, BOARD, |demands| demands.all = true, "has only 1 of the 2 solutions");
    a_given_queen(Queens, BOARD, |demands| demands.place = vec![Square::new(0, 2)],
        "the given queen on row 1, column 3 is missing (counting from 1)");
}
