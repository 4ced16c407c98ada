//! `turtle grade` judges a drawing by what is seen.

use crate::common::folder::Folder;
use crate::common::koch;

fn check_verdict(extension: &str, solution: &str, submission: &str, allowed: &str, verdict: &str) {
    let names = ["solution", "submission"].map(|name| format!("{name}.{extension}"));
    let folder = Folder::with(&[(&names[0], solution), (&names[1], submission)]);
    let ran = folder.run(&["grade", &names[0], &names[1], "--json", "--allow", allowed]);
    assert_eq!(ran.json()["results"][0]["verdict"], verdict, "{ran:?}");
}

cases! {
    check_verdict:
    a_crescent_is_no_disc("lg", "setpensize 100 setpc 6 fd 0 pu setx 30 pe fd 0", "setpensize 100 setpc 6 fd 0", "", "different");
    a_road_without_its_white_marks("lg", "setpensize 40 fd 200 setpensize 4 setpc 7 repeat 5 [pu bk 20 pd bk 20]", "setpensize 40 fd 200", "", "different");
    another_white_label("lg", "setpensize 80 fd 100 pu bk 50 setpc 7 label \"STOP", "setpensize 80 fd 100 pu bk 50 setpc 7 label \"GO", "", "different");
    rings_in_the_wrong_order_hide_each_other("lg", "foreach [4 14 6 2 1] [setpc ? setpensize 120-20*# fd 0]", "foreach [1 2 6 14 4] [setpc ? setpensize 20*# fd 0]", "", "different");
    the_colour_on_top_counts("lg", "setpc 4 fd 100 setpc 1 bk 100", "setpc 1 fd 100 setpc 4 bk 100", "", "different");
    dashes_are_no_line("lg", "repeat 50 [fd 3 pu fd 1 pd]", "fd 199", "", "different");
    one_level_more("lg", &koch(4), &koch(5), "", "different");
    an_animation_is_not_its_last_scene("lg", "repeat 10 [cs rt 36*repcount fd 100 wait 10]", "fd 100", "", "different");
    a_floor_that_was_printed_and_wiped("turtle", "2 5,5 6 cs print \"done", "print \"done", "", "different");
    three_stars_are_no_square("turtle", "2 5,12 3 5,12 3 5,12 3 5,12", "2 5,2 3 5,2", "scale", "different");
    an_open_square("turtle", "2 5,12 3 5,12 3 5,12 3 5,12", "2 5,18 3 5,18 3 5,18 3 5,16", "scale", "different");
    eleven_sides_are_not_twelve("lg", "repeat 12 [fd 20 rt 30]", "repeat 11 [fd 20 rt 360/11]", "shift,scale,turn", "different");
    a_star_too_small_to_see("lg", "repeat 5 [fd 100 rt 144]", "repeat 5 [fd 0.001 rt 144]", "shift,turn,mirror,scale,colour", "different");
    a_circle_by_repeat("lg", "circle 100", "pu setx -100 pd repeat 360 [fd 2*pi*100/360 rt 1]", "", "same");
    turning_before_the_step("lg", "repeat 360 [fd 2 rt 1]", "repeat 360 [rt 1 fd 2]", "", "same");
    hidden_ink_makes_no_difference("lg", "setpc 1 fd 100", "setpc 4 fd 100 setpc 1 bk 100", "", "same");
    a_smaller_square_on_the_floor("turtle", "2 5,12 3 5,12 3 5,12 3 5,12", "2 5,5 3 5,5 3 5,5 3 5,5", "scale", "same");
}
