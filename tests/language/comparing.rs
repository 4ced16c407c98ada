//! `compare` calls two drawings the same when they look the same, and otherwise says what differs.

use proptest::prelude::*;
use turtle_logo::compare::{Allowed, compare};

use crate::common::{drawn, koch};

const STAR: &str = "repeat 5 [fd 100 rt 144]";
const SQUARE: &str = "repeat 4 [fd 100 rt 90]";
const FLAG: &str = "fd 100 rt 120 fd 40 rt 120 fd 40";
const CIRCLE: &str = "circle 57.296";
const RED_SQUARE: &str = "filled \"red [repeat 4 [fd 100 rt 90]]";
const FACE: &str = "setpc 6 setpensize 100 fd 0 setpc 0 pu fd 25 pd setpensize 20 fd 0";
const HOLED: &str = "setpensize 200 setpc 6 fd 0 pu fd 50 pe setpensize 12 fd 0";
const DIAL: &str =
    "setpensize 200 fd 0 setpensize 30 repeat 12 [pu fd 70 pd setpc ifelse repcount = 1 [4] [6] fd 0 pu bk 70 rt 30]";
const ROAD: &str = "setpensize 40 fd 200 setpensize 4 setpc 7 repeat 5 [pu bk 20 pd bk 20]";
const ANIMATION: &str = "repeat 10 [cs rt 36*repcount fd 100 wait 10]";
const RUBBED: &str = "repeat 4 [circle 20 wait 9 pe circle 20 pu fd 30 ppt]";
const ROLLING: &str = "repeat 6 [cs pu setx 30*repcount pd circle 20 wait 9]";
const FLOOR: &str = "setfloor 20 20 pd repeat 4 [fd 11 rt 90]";

/// Checks the strict verdict, its sentence unless that is empty, and what must be allowed for the drawings to be the
/// same. `None` means that no allowance of size or place is enough.
fn check_pair(expected: &str, actual: &str, sentence: &str, needed: Option<&str>) {
    let (expected, actual) = (drawn(expected), drawn(actual));
    let under = |allowed: &str| compare(&expected, &actual, allowed.parse().unwrap());
    let (strict, is_same) = (under(""), needed == Some(""));
    assert_eq!((strict.is_same(), strict.score() == 1.0), (is_same, is_same), "{strict}");
    assert!(sentence.is_empty() || strict.to_string() == sentence, "{strict}");
    if !is_same {
        let lenient = under(needed.unwrap_or("shift,turn,mirror,scale"));
        assert_eq!(lenient.is_same(), needed.is_some(), "{lenient}");
    }
}

cases! {
    check_pair:
    star_split_and_overdrawn(STAR, "repeat 15 [fd 30 fd 70 rt 144]", "the same drawing", Some(""));
    star_backwards(STAR, "rt 36 repeat 5 [fd 100 lt 144]", "the same drawing", Some(""));
    star_rounded(STAR, "setxy 0 100 setxy 59 19 setxy (-36) 50 setxy 59 81 setxy 0 0", "the same drawing", Some(""));
    star_larger(STAR, "repeat 5 [fd 110 rt 144]", "the same shape, 1.1 times the size", Some("scale"));
    star_moved(STAR, "pu setx 40 pd repeat 5 [fd 100 rt 144]", "the same shape, moved 40 right", Some("shift"));
    star_turned(STAR, "rt 17.5 repeat 5 [fd 100 rt 144]", "the same shape, turned 17.5 degrees right", Some("turn"));
    star_in_another_pen(STAR, "setpc 4 setpensize 3 repeat 5 [fd 100 rt 144]", "the same shape, in another colour, pen or lettering", Some("colour"));
    star_without_a_stroke(STAR, "repeat 4 [fd 100 rt 144]", "one stroke is missing", None);
    star_without_part_of_a_stroke(STAR, "repeat 4 [fd 100 rt 144] fd 60", "part of one stroke is missing", None);
    star_with_a_stroke_too_long(STAR, "pu bk 30 pd fd 30 repeat 5 [fd 100 rt 144]", "one stroke is too long", None);
    star_and_pentagon(STAR, "repeat 5 [fd 100 rt 72]", "another shape", None);
    star_and_nothing(STAR, "pu fd 100", "nothing was drawn", None);
    star_and_floor(STAR, FLOOR, "it is drawn on the floor, and should be on the canvas", None);
    square_a_step_larger(SQUARE, "repeat 4 [fd 101 rt 90]", "the same shape, 1.01 times the size", Some("scale"));
    square_with_a_diagonal(SQUARE, "repeat 4 [fd 100 rt 90] rt 45 fd 141", "one stroke is extra", None);
    square_with_an_erased_stroke(SQUARE, "repeat 4 [fd 100 rt 90] rt 45 fd 50 pe bk 50", "the same drawing", Some(""));
    square_with_a_reversed_stroke(SQUARE, "repeat 4 [fd 100 rt 90] rt 45 px fd 50 bk 50", "the same drawing", Some(""));
    square_with_a_side_painted_white(SQUARE, "repeat 4 [fd 100 rt 90] setpc 7 fd 100", "one stroke is missing", None);
    square_over_another_colour(SQUARE, "setpc 4 repeat 4 [fd 100 rt 90] setpc 0 repeat 4 [fd 100 rt 90]", "the same drawing", Some(""));
    square_on_another_background(SQUARE, "setbg 6 repeat 4 [fd 100 rt 90]", "the same shape, in another colour, pen or lettering", Some("colour"));
    extra_stroke_and_wrong_background("setbg 6 fd 100", "fd 100 rt 90 fd 30", "one stroke is extra; the background is #ffffff, and should be #ffff00", None);
    flag_mirrored(FLAG, "fd 100 lt 120 fd 40 lt 120 fd 40", "the same shape, mirrored left to right", Some("mirror"));
    flag_changed_in_every_way(FLAG, "pu setxy 30 (-20) pd rt 90 fd 50 lt 120 fd 20 lt 120 fd 20", "", Some("shift,turn,mirror,scale"));
    circle_walked(CIRCLE, "pu setx -57.296 pd repeat 360 [rt 0.5 fd 1 rt 0.5]", "the same drawing", Some(""));
    circle_from_two_arcs(CIRCLE, "arc 100 57.296 rt 100 arc 260 57.296", "the same drawing", Some(""));
    circle_of_36_sides(CIRCLE, "repeat 36 [fd 10 rt 10]", "", Some("shift"));
    circle_and_arc(CIRCLE, "arc 270 57.296", "one stroke is missing", None);
    radius_turned("circle 50 fd 30", "circle 50 rt 33.3 fd 30", "the same shape, turned 33.3 degrees right", Some("turn"));
    comb_without_a_tooth("repeat 50 [fd 50 pu bk 50 setx repcount pd]", "repeat 50 [if repcount <> 20 [fd 50] pu setxy repcount 0 pd]", "one stroke is missing", None);
    fill_by_flood(RED_SQUARE, "repeat 4 [fd 100 rt 90] pu setxy 5 5 setfc \"red fill", "the same drawing", Some(""));
    fill_over_a_stroke(RED_SQUARE, "setxy 50 50 home filled \"red [repeat 4 [fd 100 rt 90]]", "the same drawing", Some(""));
    fill_under_a_stroke(RED_SQUARE, "filled \"red [repeat 4 [fd 100 rt 90]] setxy 50 50", "one stroke is extra", None);
    fill_missing(RED_SQUARE, SQUARE, "a filled area is missing", None);
    fill_in_another_colour(RED_SQUARE, "filled \"blue [repeat 4 [fd 100 rt 90]]", "the same shape, in another colour, pen or lettering", Some("colour"));
    fill_turned_and_smaller(RED_SQUARE, "rt 30 filled \"red [repeat 4 [fd 50 rt 90]]", "", Some("turn,scale"));
    label_before_its_line("fd 50 label \"Hi", "pu fd 50 label \"Hi pd home", "the same drawing", Some(""));
    label_with_other_text("fd 50 label \"Hi", "fd 50 label \"Ho", "the label `Hi` is missing; the label `Ho` is extra", None);
    label_moved("fd 50 label \"Hi", "fd 50 pu fd 5 label \"Hi", "the label `Hi` has another place, size or colour", None);
    circle_overdrawn_3000_times("circle 40", "repeat 3000 [circle 40 rt 1]", "the same drawing", Some(""));
    fill_hatched_inside_an_outline("filled 4 [repeat 4 [fd 50 rt 90]]", "setpc 4 repeat 50 [fd 50 bk 50 setx xcor + 1] home setpc 0 repeat 4 [fd 50 rt 90]", "the same drawing", Some(""));
    fill_hatched("setpc 4 filled 4 [repeat 4 [fd 100 rt 90]]", "setpc 4 repeat 101 [pu setxy repcount-1 0 pd fd 100]", "the same drawing", Some(""));
    queens_drawn_by_hand("queens 4", "drawboard 4 drawqueens [1 3 0 2]", "the same drawing", Some(""));
    tour_drawn_by_hand("knight 5", "drawboard 5 drawtour knighttour 5", "the same drawing", Some(""));
    queen_missing("queens 4", "drawboard 4 drawqueens [1 3 0]", "one square of a board differs", None);
    queens_mirrored("queens 4", "drawqueens [2 0 3 1]", "", Some("mirror"));
    queens_on_another_board("queens 4", "queens 5", "", None);
    board_of_another_size("drawboard 4", "drawboard 5", "a board is missing or extra, or has another size or place", None);
    board_painted_over("queens 4", "queens 4 setpensize 500 setpc 7 pd fd 0", "nothing was drawn", None);
    face_turned(FACE, &format!("rt 30 {FACE}"), "", Some("turn"));
    disc_with_a_hole_turned(HOLED, &format!("rt 133 {HOLED}"), "", Some("turn"));
    dial_turned(DIAL, &format!("rt 222 {DIAL}"), "", Some("turn"));
    face_turned_a_little(FACE, &format!("rt 5 {FACE}"), "", Some("turn"));
    #[ignore = "slow"]
    octagon_with_a_dot_moved_and_mirrored(
        "setpensize 3 rt 16 filled 4 [repeat 8 [fd 104 rt 45]] setpc 2 setpensize 39 fd 0",
        "pu setxy 10.5 7.25 pd setpensize 3 rt 16 filled 4 [repeat 8 [fd 104 lt 45]] setpc 2 setpensize 39 fd 0",
        "", Some("shift,turn,mirror"));
    crescent_and_disc("setpensize 100 setpc 6 fd 0 pu setx 30 pe fd 0", "setpensize 100 setpc 6 fd 0", "a filled area is extra", None);
    road_without_its_marks(ROAD, "setpensize 40 fd 200", "", None);
    thick_line_without_its_white_line("setpensize 40 fd 200 setpensize 1 setpc 7 bk 200", "setpensize 40 fd 200", "one stroke is missing", None);
    thick_line_not_quite_erased("setpensize 10 fd 200 setpensize 8 pe bk 200 ppt rt 90 fd 50", "setpensize 8 rt 90 fd 50", "", None);
    white_label_with_other_text("setpensize 80 fd 100 pu bk 50 setpc 7 label \"STOP", "setpensize 80 fd 100 pu bk 50 setpc 7 label \"GO", "the label `STOP` is missing; the label `GO` is extra", None);
    label_covered("fd 50 label \"Hi setpensize 90 fd 0", "fd 50 setpensize 90 fd 0", "the same drawing", Some(""));
    label_erased("fd 50 label \"你 pe label \"你 ppt label \"好", "fd 50 label \"好", "the same drawing", Some(""));
    rings_in_the_wrong_order("foreach [4 14 6 2 1] [setpc ? setpensize 120-20*# fd 0]", "foreach [1 2 6 14 4] [setpc ? setpensize 20*# fd 0]", "", None);
    dot_and_filled_circle("setpensize 100 fd 0", "filled 0 [circle 49.5]", "the same drawing", Some(""));
    ring_and_erased_dot("setpensize 20 circle 40", "setpensize 100 fd 0 setpensize 60 pe fd 0", "the same drawing", Some(""));
    other_colour_on_top("setpc 4 fd 100 setpc 1 bk 100", "setpc 1 fd 100 setpc 4 bk 100", "the same shape, in another colour, pen or lettering", Some("colour"));
    line_over_another_colour("setpc 1 fd 100", "setpc 4 fd 100 setpc 1 bk 100", "the same drawing", Some(""));
    circle_over_another_colour("setpc 1 circle 50", "setpc 4 arc 100 50 setpc 1 circle 50", "the same drawing", Some(""));
    background_by_flood("setbg 6 fd 100", "setfc 6 fill fd 100", "the same drawing", Some(""));
    far_stroke_erased(SQUARE, "repeat 4 [fd 100 rt 90] pu setx 1e6 pd fd 10 pe bk 10", "the same drawing", Some(""));
    far_stroke_erased_and_a_side_missing(SQUARE, "repeat 3 [fd 100 rt 90] pu setx 1e6 pd fd 10 pe bk 10", "one stroke is missing", None);
    pen_twice_as_wide(SQUARE, "setpensize 2 repeat 4 [fd 100 rt 90]", "the same shape, in another colour, pen or lettering", Some("colour"));
    thick_pen_wider("setpensize 5 repeat 4 [fd 100 rt 90]", "setpensize 7 repeat 4 [fd 100 rt 90]", "the same shape, in another colour, pen or lettering", Some("colour"));
    thick_pen_kept_at_twice_the_size("setpensize 5 repeat 4 [fd 100 rt 90]", "setpensize 5 repeat 4 [fd 200 rt 90]", "the same shape, 2 times the size", Some("scale"));
    thick_pen_scaled_too("setpensize 5 repeat 4 [fd 100 rt 90]", "setpensize 10 repeat 4 [fd 200 rt 90]", "", Some("scale"));
    solid_for_dashed("repeat 50 [fd 3 pu fd 1 pd]", "fd 199", "a line is solid, and should have gaps", None);
    dashed_for_solid("fd 199", "repeat 50 [fd 3 pu fd 1 pd]", "a line has gaps, and should be solid", None);
    dashed_by_the_eraser("fd 199", "repeat 50 [fd 3 pe fd 1 ppt]", "", None);
    circle_dashed(CIRCLE, "pu setx -57.296 repeat 120 [pd repeat 2 [rt 0.5 fd 1 rt 0.5] pu rt 0.5 fd 1 rt 0.5]", "", None);
    circle_rounded(CIRCLE, "pu setxy 0 57 pd repeat 720 [setxy round 57.296 * sin repcount / 2 round 57.296 * cos repcount / 2]", "the same drawing", Some(""));
    eleven_sides_for_twelve("repeat 12 [fd 20 rt 30]", "repeat 11 [fd 20 rt 360/11]", "", None);
    eleven_short_sides_for_twelve("repeat 12 [fd 10 rt 30]", "repeat 11 [fd 10 rt 360/11]", "", None);
    star_as_a_speck(STAR, "repeat 5 [fd 0.001 rt 144]", "", None);
    star_too_small(STAR, "repeat 5 [fd 3 rt 144]", "", None);
    star_as_a_blob(STAR, "setpensize 90 repeat 5 [fd 100 rt 144]", "", None);
    star_with_lines_that_merge(STAR, "setpensize 30 repeat 5 [fd 100 rt 144]", "", None);
    label_too_small("fd 50 label \"Hi", "fd 50 setlabelheight 0.1 label \"Hi", "", None);
    animation_and_its_last_picture(ANIMATION, "fd 100", "it shows one picture, and should show 10, one after another", None);
    animation_with_more_waits(ANIMATION, "repeat 10 [cs rt 36*repcount fd 50 wait 1 fd 50 wait 1]", "the same drawing", Some(""));
    animation_with_pictures_repeated(ANIMATION, "repeat 20 [cs rt 36*int (repcount+1)/2 pu fd 100 pd bk 100 + 0*repcount if 0 = remainder repcount 2 [fd 9] wait 1]", "the same drawing", Some(""));
    animation_mirrored(ANIMATION, "repeat 10 [cs lt 36*repcount fd 100 wait 10]", "in picture 1 of 10: the same shape, turned 72 degrees left", Some("mirror"));
    animation_without_waits(ANIMATION, "repeat 10 [cs rt 36*repcount fd 100]", "", None);
    erased_animation_and_nothing(RUBBED, "pu fd 1", "", None);
    flooded_animation_that_blinks_once_more("setfc 6 repeat 2 [fill fd 50 wait 5 cs fill wait 5 cs] fill fd 50", "setfc 6 repeat 3 [fill fd 50 wait 5 cs fill wait 5 cs] fill fd 50", "the same drawing", Some(""));
    flooded_picture_missing("setpc 4 fill wait 9 cs setpc 0 fd 50", "fd 50", "", None);
    animation_that_blinks_once_more("repeat 3 [fd 50 wait 9 pe bk 50 wait 9 ppt] fd 50", "repeat 4 [fd 50 wait 9 pe bk 50 wait 9 ppt] fd 50", "the same drawing", Some(""));
    wiped_floor_and_itself("setfloor 9 9 pd fd 4 printfloor cs", "setfloor 9 9 pd fd 4 printfloor cs", "the same drawing", Some(""));
    picture_after_erased_attempts("rt 20 repeat 4 [fd 100 rt 90]", "repeat 2 [ppt repeat 4 [fd 100 rt 90] pe repeat 4 [fd 100 rt 90] rt 10] ppt repeat 4 [fd 100 rt 90]", "the same drawing", Some(""));
    animation_erased_instead_of_cleaned("repeat 4 [repeat 5 [fd 100 rt 144] wait 5 clean rt 10]", "repeat 4 [ppt repeat 5 [fd 100 rt 144] wait 5 pe repeat 5 [fd 100 rt 144] rt 10]", "the same drawing", Some(""));
    animation_erased_in_one_stroke("repeat 4 [fd 80 bk 80 wait 5 clean rt 30]", "repeat 4 [ppt fd 40 fd 40 wait 5 pe bk 80 rt 30]", "the same drawing", Some(""));
    animation_with_blank_pictures("repeat 4 [fd 80 bk 80 wait 5 clean rt 30]", "repeat 4 [ppt fd 40 fd 40 wait 5 pe bk 80 wait 5 rt 30]", "the same drawing", Some(""));
    erased_animation_larger("repeat 4 [ppt fd 80 wait 9 pe bk 80 rt 30]", "repeat 4 [ppt fd 120 wait 9 pe bk 120 rt 30]", "", Some("scale"));
    growing_animation_larger("repeat 5 [cs make \"n 5*repcount repeat 4 [fd :n rt 90] wait 5]", "repeat 5 [cs make \"n 10*repcount repeat 4 [fd :n rt 90] wait 5]", "", Some("scale"));
    growing_animation_smaller("repeat 5 [cs make \"n 10*repcount repeat 4 [fd :n rt 90] wait 5]", "repeat 5 [cs make \"n 5*repcount repeat 4 [fd :n rt 90] wait 5]", "", Some("scale"));
    erased_animation_and_cleaned(RUBBED, "repeat 4 [clean pd circle 20 wait 9 pu fd 30] clean", "the same drawing", Some(""));
    erased_animation_and_reversed(RUBBED, "repeat 4 [px circle 20 wait 9 circle 20 pu fd 30]", "the same drawing", Some(""));
    erasing_after_a_wait_that_shapes_the_picture("setpensize 100 fd 0 wait 9 pu setx 30 pe fd 0", "setpensize 100 fd 0 pu setx 30 pe fd 0", "the same drawing", Some(""));
    rolling_moved(ROLLING, "repeat 6 [cs pu setxy 30*repcount 50 pd circle 20 wait 9]", "", Some("shift"));
    rolling_changed_in_every_way(ROLLING, "repeat 6 [cs pu sety 60*repcount pd circle 40 wait 9]", "", Some("shift,turn,scale"));
    rolling_out_of_order(ROLLING, "repeat 6 [cs pu setx 30*modulo repcount*4 7 pd circle 20 wait 9]", "", None);
    growing_and_shrinking("repeat 6 [cs circle 10*repcount wait 9]", "repeat 6 [cs circle 70-10*repcount wait 9]", "", None);
    floor_stairs_with_more_steps("setfloor 20 20 pd repeat 4 [fd 2 rt 90 fd 2 lt 90]", "setfloor 20 20 pd repeat 8 [fd 2 rt 90 fd 2 lt 90]", "", None);
    floor_circle_and_square("setfloor 20 20 setxy 9 9 pd circle 8", "setfloor 20 20 pd repeat 4 [fd 4 rt 90]", "", None);
    pen_12_for_10("setpensize 10 repeat 4 [fd 100 rt 90]", "setpensize 12 repeat 4 [fd 100 rt 90]", "", Some("colour"));
    pen_22_for_20("setpensize 20 repeat 4 [fd 200 rt 90]", "setpensize 22 repeat 4 [fd 200 rt 90]", "", Some("colour"));
    star_in_a_thick_pen(STAR, "setpensize 8 repeat 5 [fd 100 rt 144]", "", Some("colour"));
    thick_star_smaller("setpensize 5 repeat 5 [fd 100 rt 144]", "setpensize 5 repeat 5 [fd 60 rt 144]", "", Some("scale"));
    thick_square_smaller("setpensize 10 repeat 4 [fd 100 rt 90]", "setpensize 10 repeat 4 [fd 50 rt 90]", "", Some("scale"));
    picture_and_an_animation_that_ends_in_it("fd 100", ANIMATION, "the same drawing", Some(""));
    wait_without_wiping("fd 50 wait 9 fd 50", "fd 100", "the same drawing", Some(""));
    picture_before_a_reset_missing("fd 50 wait 9 resetdrawing fd 100", "fd 100", "", None);
    wiped_floor_and_nothing("setfloor 9 9 pd fd 4 printfloor cs", "setfloor 9 9", "nothing was drawn", None);
    wiped_floor_and_kept_floor("setfloor 9 9 pd fd 4 printfloor cs", "setfloor 9 9 pd fd 4", "the same drawing", Some(""));
    earlier_floor_missing("setfloor 9 9 pd fd 4 printfloor setfloor 8 8 fd 2", "setfloor 8 8 pd fd 2", "", None);
    floor_square_and_corner(FLOOR, "setfloor 20 20 pd repeat 2 [fd 1 rt 90]", "", None);
    floor_square_left_open(FLOOR, "setfloor 20 20 pd repeat 3 [fd 17 rt 90] fd 15", "", None);
    floor_square_and_rectangle(FLOOR, "setfloor 20 20 pd repeat 2 [fd 4 rt 90 fd 5 rt 90]", "", None);
    floor_square_smaller(FLOOR, "setfloor 20 20 pd repeat 4 [fd 4 rt 90]", "", Some("scale"));
    floor_square_smallest(FLOOR, "setfloor 20 20 pd repeat 4 [fd 2 rt 90]", "", Some("scale"));
    floor_triangle_smaller("setfloor 20 20 pd fd 12 rt 90 fd 12 setxy 0 0", "setfloor 20 20 pd fd 5 rt 90 fd 5 setxy 0 0", "", Some("scale"));
    floor_rectangle_smaller("setfloor 20 20 pd repeat 2 [fd 11 rt 90 fd 5 rt 90]", "setfloor 20 20 pd repeat 2 [fd 5 rt 90 fd 2 rt 90]", "", Some("scale"));
    floor_square_backwards_on_a_smaller_floor(FLOOR, "setfloor 15 15 pd rt 90 repeat 4 [fd 11 lt 90]", "the same drawing", Some(""));
    floor_square_moved(FLOOR, "setfloor 20 20 setxy 2 3 pd repeat 4 [fd 11 rt 90]", "the same shape, moved 2 right, moved 3 down", Some("shift"));
    floor_square_a_cell_larger(FLOOR, "setfloor 20 20 pd repeat 4 [fd 12 rt 90]", "the same shape, 1.09 times the size", Some("scale"));
    floor_square_in_another_character(FLOOR, "setfloor 20 20 setpenchar \"o pd repeat 4 [fd 11 rt 90]", "the same shape, in another colour, pen or lettering", Some("colour"));
    floor_square_without_a_cell(FLOOR, "setfloor 20 20 pd repeat 3 [fd 11 rt 90] fd 9", "one cell is missing", None);
}

fn differ_whatever_is_allowed(expected: &str, actual: &str) {
    let comparison = compare(&drawn(expected), &drawn(actual), "shift,turn,mirror,scale,colour".parse().unwrap());
    assert!(!comparison.is_same(), "{comparison}");
}

cases! {
    differ_whatever_is_allowed:
    stripes_and_one_block("foreach [1 2 4] [setfc ? bitblock 50 100 pu setx xcor+50]", "bitblock 150 100");
    narrow_stripes_and_one_block("foreach [1 2 4] [setfc ? bitblock 30 100 pu setx xcor+30]", "bitblock 90 100");
    flood_inside_and_outside("setpc 4 circle 50 fill", "setpc 4 circle 50 pu fd 55 fill");
    filled_polygon_and_small_dot("setpc 4 filled 4 [repeat 10 [fd 50 rt 36]]", "setpensize 9 fd 0");
    #[ignore = "slow"]
    filled_polygon_and_large_dot("setpc 4 filled 4 [repeat 10 [fd 50 rt 36]]", "setpensize 30 fd 0");
    comb_with_teeth_that_merge("repeat 11 [fd 100 pu setxy 10*repcount 0 pd]", "setpensize 10 repeat 11 [fd 100 pu setxy 10*repcount 0 pd]");
    floor_square_in_spaces(FLOOR, "setfloor 20 20 setpenchar \"| | pd repeat 4 [fd 11 rt 90]");
}

#[test]
fn an_animation_scores_for_each_picture_and_is_allowed_one_change_for_all() {
    let under = |actual, allowed: &str| compare(&drawn(ANIMATION), &drawn(actual), allowed.parse().unwrap());
    assert_eq!(under("repeat 10 [cs rt 36*repcount if repcount = 1 [rt 90] fd 100 wait 10]", "").score(), 0.9);
    let hand = |fast| drawn(&format!("repeat 360 [ppt fd 80 wait 1 pe bk 80 rt ifelse repcount < 350 [1] [{fast}]]"));
    assert!(!compare(&hand(1), &hand(3), Allowed::default()).is_same());
    assert!(under("repeat 10 [cs rt 20 + 36*repcount fd 100 wait 10]", "turn").is_same());
    assert!(!under("repeat 10 [cs lt 36*repcount fd 100 wait 10]", "turn").is_same());
}

fn any_two_animations_are_compared_and_each_equals_itself(rounds: usize) {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    let steps = ["ppt fd 5 bk 5", "pe fd 5 bk 5", "px fd 5 bk 5", "wait 1", "wait 1", "clean", "rt 90"];
    let rng = &mut rand::rngs::ChaCha8Rng::seed_from_u64(1);
    for round in 0..rounds {
        let surface = if round % 2 == 0 { "setfloor 20 20 setxy 9 9 pd" } else { "" };
        let steps: Vec<_> = steps.iter().filter(|step| surface.is_empty() || !step.starts_with("px")).collect();
        let [a, b] = [(); 2].map(|()| {
            let chosen: Vec<_> = (0..rng.random_range(0..12)).map(|_| **steps.choose(rng).unwrap()).collect();
            format!("{surface} {}", chosen.join(" "))
        });
        let allowed = ["", "shift,turn"][round / 2 % 2].parse().unwrap();
        assert!(compare(&drawn(&a), &drawn(&a), allowed).is_same(), "{a}");
        let comparison = compare(&drawn(&a), &drawn(&b), allowed);
        assert_eq!(comparison.is_same(), comparison.score() == 1.0, "{a} | {b}");
    }
}

sizes!(any_two_animations_are_compared_and_each_equals_itself, quick(16), full(300));

#[test]
fn the_score_is_the_share_of_the_ink_and_the_picture_shows_the_rest() {
    let comparison =
        compare(&drawn(SQUARE), &drawn("repeat 3 [fd 100 rt 90] pu setx 150 pd fd 20"), Allowed::default());
    assert!((comparison.score() - 600.0 / 720.0).abs() < 0.005, "{}", comparison.score());
    let length = |color: &str| -> f64 {
        let across = |shape| match shape {
            turtle_logo::Shape::Line { from, to, pen } if pen.color.to_string() == color => (to.x - from.x).abs(),
            _ => 0.0,
        };
        comparison.picture().segments().map(across).sum::<f64>().round()
    };
    assert_eq!((length("#dc2626"), length("#1e64e6")), (100.0, 20.0));
}

fn is_same_after_drift(expected: &str, actual: &str) -> bool {
    let mut allowed = Allowed::default();
    allowed.drift = true;
    compare(&drawn(expected), &drawn(actual), allowed).is_same()
}

const WALKED_CIRCLE: &str = "pu setx -100 pd repeat 360 [fd 2*pi*100/360 rt 1]";

#[test]
fn drift_counts_unless_it_is_allowed() {
    assert!(!compare(&drawn("circle 100"), &drawn(WALKED_CIRCLE), Allowed::default()).is_same());
}

/// A circle of 360 steps. Its centre is half a step from home.
fn walked(radius: u32) -> String {
    format!("pu setxy -{radius} 0 pd repeat 360 [fd 2*pi*{radius}/360 rt 1] ")
}

fn labelled_square(start: &str, side: u32) -> String {
    format!("{start} pd filled 4 [repeat 4 [fd {side} rt 90]] label \"A")
}

fn check_drift(expected: &str, actual: &str, is_same: bool) {
    assert_eq!(is_same_after_drift(expected, actual), is_same);
}

cases! {
    check_drift:
    drift_of_a_walked_circle("circle 100", WALKED_CIRCLE, true);
    drift_of_three_walked_circles("circle 50 circle 100 circle 150", &[50, 100, 150].map(walked).concat(), true);
    drift_excuses_no_wrong_circle_among_three("circle 50 circle 100 circle 150", &[50, 104, 150].map(walked).concat(), false);
    drift_of_a_circle_beside_a_line("fd 40 bk 40 circle 100", &format!("fd 40 {}", walked(100)), true);
    drift_excuses_no_short_line("fd 40 bk 40 circle 100", &format!("fd 36 {}", walked(100)), false);
    drift_excuses_no_larger_circle("circle 100", &walked(102), false);
    drift_excuses_no_wrong_detail("repeat 360 [fd 3 rt 1] circle 20", "repeat 360 [fd 3 rt 1] circle 23", false);
    drift_excuses_no_longer_sides("repeat 360 [fd 1 rt 1] repeat 4 [fd 100 rt 90]", "repeat 360 [fd 1 rt 1] repeat 4 [fd 101 rt 90]", false);
    drift_of_a_circle_of_24_sides("circle 200", "pu setx -200 pd rt 7.5 repeat 24 [fd 400 * sin 7.5 rt 15]", true);
    drift_excuses_no_circle_of_20_sides("circle 200", "pu setx -200 pd rt 9 repeat 20 [fd 400 * sin 9 rt 18]", false);
    drift_of_a_rosette_that_turns_first("repeat 8 [repeat 360 [fd 2 rt 1] rt 45]", "repeat 8 [repeat 360 [rt 1 fd 2] rt 45]", true);
    drift_of_a_circle_that_turns_first("repeat 360 [fd 2 rt 1]", "repeat 360 [rt 1 fd 2]", true);
    drift_of_5_steps_in_400(&labelled_square("", 400), &labelled_square("pu setxy 3 4", 400), true);
    #[ignore = "slow"]
    drift_excuses_no_7_steps_in_400(&labelled_square("", 400), &labelled_square("pu setxy 5 5", 400), false);
    #[ignore = "slow"]
    drift_of_half_a_degree(&labelled_square("", 400), &labelled_square("rt 0.5", 400), true);
    drift_excuses_no_whole_degree(&labelled_square("", 400), &labelled_square("rt 1", 400), false);
    #[ignore = "slow"]
    drift_excuses_no_larger_fill(&labelled_square("", 400), &labelled_square("", 404), false);
    drift_excuses_no_larger_square(SQUARE, "repeat 4 [fd 101 rt 90]", false);
    drift_of_a_line_by_half_a_degree("fd 200", "rt 0.5 fd 200", true);
    drift_excuses_no_longer_line("fd 200", "fd 202", false);
    drift_excuses_no_missing_tooth("repeat 300 [fd 50 bk 50 pu setx repcount * 2 pd]", "repeat 299 [fd 50 bk 50 pu setx repcount * 2 pd]", false);
}

fn detail_finer_than_rounding_counts(depth: u32) {
    for start in ["", "filled 2 [repeat 4 [fd 9 lt 90]]"] {
        let drawing = |depth| format!("{start}\n{}", koch(depth));
        assert!(!is_same_after_drift(&drawing(depth), &drawing(depth + 1)), "{start}");
        assert!(!is_same_after_drift(&drawing(depth + 1), &drawing(depth)), "{start}");
    }
}

sizes!(detail_finer_than_rounding_counts, quick(2), full(4));

fn no_stroke_is_lost_among_many(count: u32) {
    let chords = |place: &str, stem: &str| {
        let end = |angle: &str| format!("setxy {place} 200 * sin {angle} {place} 200 * cos {angle}");
        let (from, to) = (end(&format!("repcount * 360 / {count}")), end(&format!("repcount * 37 * 360 / {count}")));
        format!("repeat {count} [pu {from} pd {to}] pu setxy 0 200 pd {stem}")
    };
    assert!(is_same_after_drift(&chords("", "fd 200"), &chords("round", "fd 200")));
    assert!(!is_same_after_drift(&chords("", "fd 200"), &chords("round", "")));
}

sizes!(no_stroke_is_lost_among_many, quick(100), full(3000));

#[test]
fn a_blank_picture_earns_nothing() {
    let moon = drawn("circle 100 setpensize 100 setpc 6 fd 0 pu setx 30 pe fd 0");
    assert_eq!(compare(&moon, &drawn(""), Allowed::default()).score(), 0.0);
}

#[test]
fn a_board_earns_nothing_by_itself() {
    for surface in ["", "setfloor 9 9"] {
        let score = |code: &str| {
            let solution = drawn(&format!("{surface} drawqueens [0 4 7 5 2 6 1 3]"));
            compare(&solution, &drawn(&format!("{surface} {code}")), Allowed::default()).score()
        };
        assert_eq!(score("drawboard 8"), 0.0);
        assert_eq!(score("drawboard 8 drawqueens [0 4 7 5]"), 0.666);
    }
}

fn extremes_are_compared_without_a_panic(count: usize) {
    let extremes = [
        "",
        "fd 0",
        "fd 1e300 rt 1 bk 1e-300",
        "setpensize 1e200 arc 0.001 1e200",
        "fd 1e-200 rt 90 fd 1e-200",
        "setlabelheight 1e300 label 1",
    ];
    for (expected, actual) in extremes[..count].iter().flat_map(|&a| extremes[..count].iter().map(move |&b| (a, b))) {
        let comparison = compare(&drawn(expected), &drawn(actual), "shift,scale".parse().unwrap());
        assert!(
            (0.0..=1.0).contains(&comparison.score()) && (expected != actual || comparison.is_same()),
            "{expected} | {actual}"
        );
    }
}

sizes!(extremes_are_compared_without_a_panic, quick(3), full(6));

type Line = ([f64; 4], u8);

fn lines() -> impl Strategy<Value = Vec<Line>> {
    prop::collection::vec((prop::array::uniform4(-200.0..200.0), 0..3_u8), 3..25)
}

fn script(lines: &[Line]) -> String {
    lines
        .iter()
        .map(|([a, b, c, d], color)| format!("pu setxy ({a}) ({b}) setpc {color} pd setxy ({c}) ({d})\n"))
        .collect()
}

properties! {
    #[cases(quick = 4, full = 60)]
    fn order_direction_splitting_overdrawing_and_rounding_do_not_count(
        (lines, shuffled) in lines().prop_flat_map(|lines| (Just(lines.clone()), Just(lines).prop_shuffle())),
        cut in 0.0..1.0, is_rounded: bool,
    ) {
        let split = |(index, &([a, b, c, d], color)): (usize, &Line)| {
            let (x, y) = (a + (c - a) * cut, b + (d - b) * cut);
            [([c, d, x, y], color), ([a, b, x, y], color)].into_iter().chain((index % 3 == 0).then_some(([c, d, a, b], color)))
        };
        let round = |(ends, color): Line| (if is_rounded { ends.map(f64::round) } else { ends }, color);
        let other: Vec<_> = shuffled.iter().enumerate().flat_map(split).map(round).collect();
        let comparison = compare(&drawn(&script(&lines)), &drawn(&script(&other)), Allowed::default());
        prop_assert!(comparison.is_same(), "{comparison}");
    }

    #[cases(quick = 4, full = 60)]
    fn a_removed_stroke_counts(lines in lines()) {
        let [a, b, c, d] = lines[0].0;
        prop_assume!((c - a).hypot(d - b) > 10.0);
        let comparison = compare(&drawn(&script(&lines)), &drawn(&script(&lines[1..])), "shift,turn,mirror,scale,colour".parse().unwrap());
        prop_assert!(!comparison.is_same() && comparison.score() < 1.0);
    }

    #[cases(quick = 4, full = 60)]
    fn any_similar_drawing_is_found(lines in lines(), angle in 0.0..std::f64::consts::TAU, scale in 0.3..3.0, shift in -300.0..300.0, is_mirrored: bool) {
        let moved = |x: f64, y: f64| {
            let x = if is_mirrored { -x } else { x };
            [scale * (x * angle.cos() - y * angle.sin()) + shift, scale * (x * angle.sin() + y * angle.cos())]
        };
        let other: Vec<Line> = lines.iter().map(|&([a, b, c, d], color)| ([moved(a, b), moved(c, d)].concat().try_into().unwrap(), color)).collect();
        let (expected, actual) = (drawn(&script(&lines)), drawn(&script(&other)));
        prop_assert!(compare(&expected, &actual, "shift,turn,mirror,scale".parse().unwrap()).is_same());
        prop_assert!(compare(&expected, &actual, Allowed::default()).to_string().starts_with("the same shape, "));
    }
}
