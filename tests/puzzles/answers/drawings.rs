//! Answers that scripts draw.

use turtle_logo::answers::Puzzle::{Knight, Queens};
use turtle_logo::answers::{Demands, Puzzle, check_drawing};

use super::summary;
use crate::common::drawn;

fn starts(puzzle: Puzzle, code: &str, expected: &str) {
    let found = summary(&check_drawing(&Demands::new(puzzle), &drawn(code)));
    assert!(found.starts_with(expected), "{found}");
}

cases! { starts:
    a_solvers_tour(Knight, "knight 6", "valid: a closed tour of 6×6");
    only_the_last_board_counts(Knight, "knight 6 drawtour [[0 0] [1 2]]", "invalid: stops at 2 of 6");
    a_tour_on_a_scripts_board(Knight, "drawboard 5 drawtour knighttour 5", "valid");
    the_boards_own_leaper_is_no_rule(Knight, "knight [size 10 leaper zebra]", "invalid: 1 to 2 is no knight's move");
    the_boards_own_holes_are_no_rule(Knight, "knight [size 5 holes [a1]]", "invalid: stops at 24 of 25");
    queens_put_on_a_board(Queens, "drawboard 4 foreach [a2 b4 c1 d3] [putpiece ? \"queen]", "valid");
    rooks_are_no_queens(Queens, "drawboard 4 foreach [a2 b4 c1 d3] [putpiece ? \"rook]", "unreadable");
    queens_on_the_floor(Queens, "setfloor 6 6 foreach [[1 0] [3 1] [0 2] [2 3]] [setpos ? label \"Q]", "valid");
    no_board(Knight, "forward 10", "unreadable");
}

#[test]
fn a_solved_puzzle_gives_its_demands() {
    for start in ["", "setfloor 20 20"] {
        let demands = Demands::of_drawing(&drawn(&format!("{start} knight [size 10 leaper zebra]"))).unwrap();
        assert_eq!(
            (demands.puzzle, demands.size, demands.leaper),
            (Knight, "10".parse().ok(), "zebra".parse().unwrap())
        );
        let demands = Demands::of_drawing(&drawn(&format!("{start} queens [size 6 holes [a1]]"))).unwrap();
        assert_eq!((demands.puzzle, demands.holes.len()), (Queens, 1));
    }
    for code in ["forward 10", "queens 8 forward 10", "queens 4 queens 5", "drawtour [[0 0] [1 2]]", "drawboard 4"] {
        assert_eq!(Demands::of_drawing(&drawn(code)), None, "{code}");
    }
}
