//! Two drawings are the same when their ink is.

use proptest::prelude::*;
use turtle_logo::compare::{Allowed, compare};
use turtle_logo::{Dialect, Drawing, Session};

use crate::seeded;

pub fn drawn(code: &str) -> Drawing {
    let mut session = Session::with_dialect(Dialect::Logo);
    session.run(code).unwrap();
    session.drawing().clone()
}

const STAR: &str = "repeat 5 [fd 100 rt 144]";
const SQUARE: &str = "repeat 4 [fd 100 rt 90]";
const FLAG: &str = "fd 100 rt 120 fd 40 rt 120 fd 40";
const CIRCLE: &str = "circle 57.296";
const RED_SQUARE: &str = "filled \"red [repeat 4 [fd 100 rt 90]]";
const ROAD: &str = "setpensize 40 fd 200 setpensize 4 setpc 7 repeat 5 [pu bk 20 pd bk 20]";
const ANIMATION: &str = "repeat 10 [cs rt 36*repcount fd 100 wait 10]";
const RUBBED: &str = "repeat 4 [circle 20 wait 9 pe circle 20 pu fd 30 ppt]";
const ROLLING: &str = "repeat 6 [cs pu setx 30*repcount pd circle 20 wait 9]";
const FLOOR: &str = "setfloor 20 20 pd repeat 4 [fd 11 rt 90]";

/// The expected drawing, the actual one, what is said of them, and what must be allowed for them to be the same.
#[rustfmt::skip]
const PAIRS: &[(&str, &str, &str, Option<&str>)] = &[
    (STAR, "repeat 15 [fd 30 fd 70 rt 144]", "the same drawing", Some("")),
    (STAR, "rt 36 repeat 5 [fd 100 lt 144]", "the same drawing", Some("")),
    (STAR, "setxy 0 100 setxy 59 19 setxy (-36) 50 setxy 59 81 setxy 0 0", "the same drawing", Some("")),
    (STAR, "repeat 5 [fd 110 rt 144]", "the same shape, 1.1 times the size", Some("scale")),
    (STAR, "pu setx 40 pd repeat 5 [fd 100 rt 144]", "the same shape, moved 40 right", Some("shift")),
    (STAR, "rt 17.5 repeat 5 [fd 100 rt 144]", "the same shape, turned 17.5 degrees right", Some("turn")),
    (STAR, "setpc 4 setpensize 3 repeat 5 [fd 100 rt 144]", "the same shape, in another colour, pen or lettering", Some("colour")),
    (STAR, "repeat 4 [fd 100 rt 144]", "one stroke is missing", None),
    (STAR, "repeat 4 [fd 100 rt 144] fd 60", "part of one stroke is missing", None),
    (STAR, "pu bk 30 pd fd 30 repeat 5 [fd 100 rt 144]", "one stroke is too long", None),
    (STAR, "repeat 5 [fd 100 rt 72]", "another shape", None),
    (STAR, "pu fd 100", "nothing was drawn", None),
    (STAR, FLOOR, "it is drawn on the floor, and should be on the canvas", None),
    (SQUARE, "repeat 4 [fd 101 rt 90]", "the same shape, 1.01 times the size", Some("scale")),
    (SQUARE, "repeat 4 [fd 100 rt 90] rt 45 fd 141", "one stroke is extra", None),
    (SQUARE, "repeat 4 [fd 100 rt 90] rt 45 fd 50 pe bk 50", "the same drawing", Some("")),
    (SQUARE, "repeat 4 [fd 100 rt 90] rt 45 px fd 50 bk 50", "the same drawing", Some("")),
    (SQUARE, "repeat 4 [fd 100 rt 90] setpc 7 fd 100", "one stroke is missing", None),
    (SQUARE, "setpc 4 repeat 4 [fd 100 rt 90] setpc 0 repeat 4 [fd 100 rt 90]", "the same drawing", Some("")),
    (SQUARE, "setbg 6 repeat 4 [fd 100 rt 90]", "the same shape, in another colour, pen or lettering", Some("colour")),
    ("setbg 6 fd 100", "fd 100 rt 90 fd 30", "one stroke is extra; the background is #ffffff, and should be #ffff00", None),
    (FLAG, "fd 100 lt 120 fd 40 lt 120 fd 40", "the same shape, mirrored left to right", Some("mirror")),
    (FLAG, "pu setxy 30 (-20) pd rt 90 fd 50 lt 120 fd 20 lt 120 fd 20", "", Some("shift,turn,mirror,scale")),
    (CIRCLE, "pu setx -57.296 pd repeat 360 [rt 0.5 fd 1 rt 0.5]", "the same drawing", Some("")),
    (CIRCLE, "arc 100 57.296 rt 100 arc 260 57.296", "the same drawing", Some("")),
    (CIRCLE, "repeat 36 [fd 10 rt 10]", "", Some("shift")),
    (CIRCLE, "arc 270 57.296", "one stroke is missing", None),
    ("circle 50 fd 30", "circle 50 rt 33.3 fd 30", "the same shape, turned 33.3 degrees right", Some("turn")),
    ("repeat 50 [fd 50 pu bk 50 setx repcount pd]", "repeat 50 [if repcount <> 20 [fd 50] pu setxy repcount 0 pd]", "one stroke is missing", None),
    (RED_SQUARE, "repeat 4 [fd 100 rt 90] pu setxy 5 5 setfc \"red fill", "the same drawing", Some("")),
    (RED_SQUARE, "setxy 50 50 home filled \"red [repeat 4 [fd 100 rt 90]]", "the same drawing", Some("")),
    (RED_SQUARE, "filled \"red [repeat 4 [fd 100 rt 90]] setxy 50 50", "one stroke is extra", None),
    (RED_SQUARE, SQUARE, "a filled area is missing", None),
    (RED_SQUARE, "filled \"blue [repeat 4 [fd 100 rt 90]]", "the same shape, in another colour, pen or lettering", Some("colour")),
    (RED_SQUARE, "rt 30 filled \"red [repeat 4 [fd 50 rt 90]]", "", Some("turn,scale")),
    ("fd 50 label \"Hi", "pu fd 50 label \"Hi pd home", "the same drawing", Some("")),
    ("fd 50 label \"Hi", "fd 50 label \"Ho", "the label `Hi` is missing; the label `Ho` is extra", None),
    ("fd 50 label \"Hi", "fd 50 pu fd 5 label \"Hi", "the label `Hi` has another place, size or colour", None),
    ("circle 40", "repeat 3000 [circle 40 rt 1]", "the same drawing", Some("")),
    ("filled 4 [repeat 4 [fd 50 rt 90]]", "setpc 4 repeat 50 [fd 50 bk 50 setx xcor + 1] home setpc 0 repeat 4 [fd 50 rt 90]", "the same drawing", Some("")),
    ("setpc 4 filled 4 [repeat 4 [fd 100 rt 90]]", "setpc 4 repeat 101 [pu setxy repcount-1 0 pd fd 100]", "the same drawing", Some("")),
    ("queens 4", "drawboard 4 drawqueens [1 3 0 2]", "the same drawing", Some("")),
    ("knight 5", "drawboard 5 drawtour knighttour 5", "the same drawing", Some("")),
    ("queens 4", "drawboard 4 drawqueens [1 3 0]", "one square of a board differs", None),
    ("queens 4", "drawqueens [2 0 3 1]", "", Some("mirror")),
    ("queens 4", "queens 5", "", None),
    ("drawboard 4", "drawboard 5", "a board is missing or extra, or has another size or place", None),
    ("queens 4", "queens 4 setpensize 500 setpc 7 pd fd 0", "nothing was drawn", None),
    ("setpensize 100 setpc 6 fd 0 pu setx 30 pe fd 0", "setpensize 100 setpc 6 fd 0", "a filled area is extra", None),
    (ROAD, "setpensize 40 fd 200", "", None),
    ("setpensize 40 fd 200 setpensize 1 setpc 7 bk 200", "setpensize 40 fd 200", "one stroke is missing", None),
    ("setpensize 10 fd 200 setpensize 8 pe bk 200 ppt rt 90 fd 50", "setpensize 8 rt 90 fd 50", "", None),
    ("setpensize 80 fd 100 pu bk 50 setpc 7 label \"STOP", "setpensize 80 fd 100 pu bk 50 setpc 7 label \"GO", "the label `STOP` is missing; the label `GO` is extra", None),
    ("fd 50 label \"Hi setpensize 90 fd 0", "fd 50 setpensize 90 fd 0", "the same drawing", Some("")),
    ("fd 50 label \"你 pe label \"你 ppt label \"好", "fd 50 label \"好", "the same drawing", Some("")),
    ("foreach [4 14 6 2 1] [setpc ? setpensize 120-20*# fd 0]", "foreach [1 2 6 14 4] [setpc ? setpensize 20*# fd 0]", "", None),
    ("setpensize 100 fd 0", "filled 0 [circle 49.5]", "the same drawing", Some("")),
    ("setpensize 20 circle 40", "setpensize 100 fd 0 setpensize 60 pe fd 0", "the same drawing", Some("")),
    ("setpc 4 fd 100 setpc 1 bk 100", "setpc 1 fd 100 setpc 4 bk 100", "the same shape, in another colour, pen or lettering", Some("colour")),
    ("setpc 1 fd 100", "setpc 4 fd 100 setpc 1 bk 100", "the same drawing", Some("")),
    ("setpc 1 circle 50", "setpc 4 arc 100 50 setpc 1 circle 50", "the same drawing", Some("")),
    ("setbg 6 fd 100", "setfc 6 fill fd 100", "the same drawing", Some("")),
    (SQUARE, "repeat 4 [fd 100 rt 90] pu setx 1e6 pd fd 10 pe bk 10", "the same drawing", Some("")),
    (SQUARE, "repeat 3 [fd 100 rt 90] pu setx 1e6 pd fd 10 pe bk 10", "one stroke is missing", None),
    (SQUARE, "setpensize 2 repeat 4 [fd 100 rt 90]", "the same shape, in another colour, pen or lettering", Some("colour")),
    ("setpensize 5 repeat 4 [fd 100 rt 90]", "setpensize 7 repeat 4 [fd 100 rt 90]", "the same shape, in another colour, pen or lettering", Some("colour")),
    ("setpensize 5 repeat 4 [fd 100 rt 90]", "setpensize 5 repeat 4 [fd 200 rt 90]", "the same shape, 2 times the size", Some("scale")),
    ("setpensize 5 repeat 4 [fd 100 rt 90]", "setpensize 10 repeat 4 [fd 200 rt 90]", "", Some("scale")),
    ("repeat 50 [fd 3 pu fd 1 pd]", "fd 199", "a line is solid, and should have gaps", None),
    ("fd 199", "repeat 50 [fd 3 pu fd 1 pd]", "a line has gaps, and should be solid", None),
    ("fd 199", "repeat 50 [fd 3 pe fd 1 ppt]", "", None),
    (CIRCLE, "pu setx -57.296 repeat 120 [pd repeat 2 [rt 0.5 fd 1 rt 0.5] pu rt 0.5 fd 1 rt 0.5]", "", None),
    (CIRCLE, "pu setxy 0 57 pd repeat 720 [setxy round 57.296 * sin repcount / 2 round 57.296 * cos repcount / 2]", "the same drawing", Some("")),
    ("repeat 12 [fd 20 rt 30]", "repeat 11 [fd 20 rt 360/11]", "", None),
    ("repeat 12 [fd 10 rt 30]", "repeat 11 [fd 10 rt 360/11]", "", None),
    (STAR, "repeat 5 [fd 0.001 rt 144]", "", None),
    (STAR, "repeat 5 [fd 3 rt 144]", "", None),
    (STAR, "setpensize 90 repeat 5 [fd 100 rt 144]", "", None),
    (STAR, "setpensize 30 repeat 5 [fd 100 rt 144]", "", None),
    ("fd 50 label \"Hi", "fd 50 setlabelheight 0.1 label \"Hi", "", None),
    (ANIMATION, "fd 100", "it shows one picture, and should show 10, one after another", None),
    (ANIMATION, "repeat 10 [cs rt 36*repcount fd 50 wait 1 fd 50 wait 1]", "the same drawing", Some("")),
    (ANIMATION, "repeat 20 [cs rt 36*int (repcount+1)/2 pu fd 100 pd bk 100 + 0*repcount if 0 = remainder repcount 2 [fd 9] wait 1]", "the same drawing", Some("")),
    (ANIMATION, "repeat 10 [cs lt 36*repcount fd 100 wait 10]", "in picture 1 of 10: the same shape, turned 72 degrees left", Some("mirror")),
    (ANIMATION, "repeat 10 [cs rt 36*repcount fd 100]", "", None),
    (RUBBED, "pu fd 1", "", None),
    ("setfc 6 repeat 2 [fill fd 50 wait 5 cs fill wait 5 cs] fill fd 50", "setfc 6 repeat 3 [fill fd 50 wait 5 cs fill wait 5 cs] fill fd 50", "the same drawing", Some("")),
    ("setpc 4 fill wait 9 cs setpc 0 fd 50", "fd 50", "", None),
    ("repeat 3 [fd 50 wait 9 pe bk 50 wait 9 ppt] fd 50", "repeat 4 [fd 50 wait 9 pe bk 50 wait 9 ppt] fd 50", "the same drawing", Some("")),
    ("setfloor 9 9 pd fd 4 printfloor cs", "setfloor 9 9 pd fd 4 printfloor cs", "the same drawing", Some("")),
    ("rt 20 repeat 4 [fd 100 rt 90]", "repeat 2 [ppt repeat 4 [fd 100 rt 90] pe repeat 4 [fd 100 rt 90] rt 10] ppt repeat 4 [fd 100 rt 90]", "the same drawing", Some("")),
    ("repeat 4 [repeat 5 [fd 100 rt 144] wait 5 clean rt 10]", "repeat 4 [ppt repeat 5 [fd 100 rt 144] wait 5 pe repeat 5 [fd 100 rt 144] rt 10]", "the same drawing", Some("")),
    ("repeat 4 [fd 80 bk 80 wait 5 clean rt 30]", "repeat 4 [ppt fd 40 fd 40 wait 5 pe bk 80 rt 30]", "the same drawing", Some("")),
    ("repeat 4 [fd 80 bk 80 wait 5 clean rt 30]", "repeat 4 [ppt fd 40 fd 40 wait 5 pe bk 80 wait 5 rt 30]", "the same drawing", Some("")),
    ("repeat 4 [ppt fd 80 wait 9 pe bk 80 rt 30]", "repeat 4 [ppt fd 120 wait 9 pe bk 120 rt 30]", "", Some("scale")),
    ("repeat 5 [cs make \"n 5*repcount repeat 4 [fd :n rt 90] wait 5]", "repeat 5 [cs make \"n 10*repcount repeat 4 [fd :n rt 90] wait 5]", "", Some("scale")),
    ("repeat 5 [cs make \"n 10*repcount repeat 4 [fd :n rt 90] wait 5]", "repeat 5 [cs make \"n 5*repcount repeat 4 [fd :n rt 90] wait 5]", "", Some("scale")),
    (RUBBED, "repeat 4 [clean pd circle 20 wait 9 pu fd 30] clean", "the same drawing", Some("")),
    (RUBBED, "repeat 4 [px circle 20 wait 9 circle 20 pu fd 30]", "the same drawing", Some("")),
    ("setpensize 100 fd 0 wait 9 pu setx 30 pe fd 0", "setpensize 100 fd 0 pu setx 30 pe fd 0", "the same drawing", Some("")),
    (ROLLING, "repeat 6 [cs pu setxy 30*repcount 50 pd circle 20 wait 9]", "", Some("shift")),
    (ROLLING, "repeat 6 [cs pu sety 60*repcount pd circle 40 wait 9]", "", Some("shift,turn,scale")),
    (ROLLING, "repeat 6 [cs pu setx 30*modulo repcount*4 7 pd circle 20 wait 9]", "", None),
    ("repeat 6 [cs circle 10*repcount wait 9]", "repeat 6 [cs circle 70-10*repcount wait 9]", "", None),
    ("setfloor 20 20 pd repeat 4 [fd 2 rt 90 fd 2 lt 90]", "setfloor 20 20 pd repeat 8 [fd 2 rt 90 fd 2 lt 90]", "", None),
    ("setfloor 20 20 setxy 9 9 pd circle 8", "setfloor 20 20 pd repeat 4 [fd 4 rt 90]", "", None),
    ("setpensize 10 repeat 4 [fd 100 rt 90]", "setpensize 12 repeat 4 [fd 100 rt 90]", "", Some("colour")),
    ("setpensize 20 repeat 4 [fd 200 rt 90]", "setpensize 22 repeat 4 [fd 200 rt 90]", "", Some("colour")),
    (STAR, "setpensize 8 repeat 5 [fd 100 rt 144]", "", Some("colour")),
    ("setpensize 5 repeat 5 [fd 100 rt 144]", "setpensize 5 repeat 5 [fd 60 rt 144]", "", Some("scale")),
    ("setpensize 10 repeat 4 [fd 100 rt 90]", "setpensize 10 repeat 4 [fd 50 rt 90]", "", Some("scale")),
    ("fd 100", ANIMATION, "the same drawing", Some("")),
    ("fd 50 wait 9 fd 50", "fd 100", "the same drawing", Some("")),
    ("fd 50 wait 9 resetdrawing fd 100", "fd 100", "", None),
    ("setfloor 9 9 pd fd 4 printfloor cs", "setfloor 9 9", "nothing was drawn", None),
    ("setfloor 9 9 pd fd 4 printfloor cs", "setfloor 9 9 pd fd 4", "the same drawing", Some("")),
    ("setfloor 9 9 pd fd 4 printfloor setfloor 8 8 fd 2", "setfloor 8 8 pd fd 2", "", None),
    (FLOOR, "setfloor 20 20 pd repeat 2 [fd 1 rt 90]", "", None),
    (FLOOR, "setfloor 20 20 pd repeat 3 [fd 17 rt 90] fd 15", "", None),
    (FLOOR, "setfloor 20 20 pd repeat 2 [fd 4 rt 90 fd 5 rt 90]", "", None),
    (FLOOR, "setfloor 20 20 pd repeat 4 [fd 4 rt 90]", "", Some("scale")),
    (FLOOR, "setfloor 20 20 pd repeat 4 [fd 2 rt 90]", "", Some("scale")),
    ("setfloor 20 20 pd fd 12 rt 90 fd 12 setxy 0 0", "setfloor 20 20 pd fd 5 rt 90 fd 5 setxy 0 0", "", Some("scale")),
    ("setfloor 20 20 pd repeat 2 [fd 11 rt 90 fd 5 rt 90]", "setfloor 20 20 pd repeat 2 [fd 5 rt 90 fd 2 rt 90]", "", Some("scale")),
    (FLOOR, "setfloor 15 15 pd rt 90 repeat 4 [fd 11 lt 90]", "the same drawing", Some("")),
    (FLOOR, "setfloor 20 20 setxy 2 3 pd repeat 4 [fd 11 rt 90]", "the same shape, moved 2 right, moved 3 down", Some("shift")),
    (FLOOR, "setfloor 20 20 pd repeat 4 [fd 12 rt 90]", "the same shape, 1.09 times the size", Some("scale")),
    (FLOOR, "setfloor 20 20 setpenchar \"o pd repeat 4 [fd 11 rt 90]", "the same shape, in another colour, pen or lettering", Some("colour")),
    (FLOOR, "setfloor 20 20 pd repeat 3 [fd 11 rt 90] fd 9", "one cell is missing", None),
];

#[test]
fn each_difference_is_named_and_can_be_allowed() {
    let mut wrong = Vec::new();
    for &(expected, actual, account, needed) in PAIRS {
        let (expected_drawing, drawing) = (drawn(expected), drawn(actual));
        let under = |allowed: &str| compare(&expected_drawing, &drawing, allowed.parse().unwrap());
        let strict = under("");
        let verdicts =
            (strict.is_same(), under(needed.unwrap_or("shift,turn,mirror,scale")).is_same(), strict.score() == 1.0);
        if verdicts != (needed == Some(""), needed.is_some(), needed == Some(""))
            || !account.is_empty() && strict.to_string() != account
        {
            wrong.push(format!("{expected} | {actual}: {strict} {verdicts:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn no_allowance_makes_these_the_same() {
    for (expected, actual) in [
        ("foreach [1 2 4] [setfc ? bitblock 50 100 pu setx xcor+50]", "bitblock 150 100"),
        ("foreach [1 2 4] [setfc ? bitblock 30 100 pu setx xcor+30]", "bitblock 90 100"),
        ("setpc 4 circle 50 fill", "setpc 4 circle 50 pu fd 55 fill"),
        ("setpc 4 filled 4 [repeat 10 [fd 50 rt 36]]", "setpensize 9 fd 0"),
        ("setpc 4 filled 4 [repeat 10 [fd 50 rt 36]]", "setpensize 30 fd 0"),
        ("repeat 11 [fd 100 pu setxy 10*repcount 0 pd]", "setpensize 10 repeat 11 [fd 100 pu setxy 10*repcount 0 pd]"),
        (FLOOR, "setfloor 20 20 setpenchar \"| | pd repeat 4 [fd 11 rt 90]"),
    ] {
        let comparison = compare(&drawn(expected), &drawn(actual), "shift,turn,mirror,scale,colour".parse().unwrap());
        assert!(!comparison.is_same(), "{expected} | {actual}: {comparison}");
    }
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

#[test]
fn any_two_animations_are_compared_and_each_equals_itself() {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    let steps = ["ppt fd 5 bk 5", "pe fd 5 bk 5", "px fd 5 bk 5", "wait 1", "wait 1", "clean", "rt 90"];
    let rng = &mut rand::rngs::ChaCha8Rng::seed_from_u64(1);
    for round in 0..300 {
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

#[test]
fn the_score_is_the_share_of_the_ink_and_the_picture_shows_the_rest() {
    let comparison =
        compare(&drawn(SQUARE), &drawn("repeat 3 [fd 100 rt 90] pu setx 150 pd fd 20"), Allowed::default());
    assert!((comparison.score() - 600.0 / 720.0).abs() < 0.005, "{}", comparison.score());
    let length = |color: &str| -> f64 {
        let own = comparison.picture().segments().filter(|segment| segment.color.to_string() == color);
        own.map(|segment| (segment.to.x - segment.from.x).abs()).sum::<f64>().round()
    };
    assert_eq!((length("#dc2626"), length("#1e64e6")), (100.0, 20.0));
}

fn is_same_after_drift(expected: &str, actual: &str) -> bool {
    let mut allowed = Allowed::default();
    allowed.drift = true;
    compare(&drawn(expected), &drawn(actual), allowed).is_same()
}

#[test]
fn a_drift_of_a_hundredth_can_be_forgiven() {
    let circle = "pu setx -100 pd repeat 360 [fd 2*pi*100/360 rt 1]";
    assert!(!compare(&drawn("circle 100"), &drawn(circle), Allowed::default()).is_same());
    let walked = |radius| format!("pu setxy -{radius} 0 pd repeat 360 [fd 2*pi*{radius}/360 rt 1] ");
    let large = |start: &str, side| format!("{start} pd filled 4 [repeat 4 [fd {side} rt 90]] label \"A");
    for (expected, actual, is_same) in [
        ("circle 100", circle, true),
        ("circle 50 circle 100 circle 150", &[50, 100, 150].map(walked).concat(), true),
        ("circle 50 circle 100 circle 150", &[50, 104, 150].map(walked).concat(), false),
        ("fd 40 bk 40 circle 100", &format!("fd 40 {}", walked(100)), true),
        ("fd 40 bk 40 circle 100", &format!("fd 36 {}", walked(100)), false),
        ("circle 100", &walked(102), false),
        ("repeat 360 [fd 3 rt 1] circle 20", "repeat 360 [fd 3 rt 1] circle 23", false),
        ("repeat 360 [fd 1 rt 1] repeat 4 [fd 100 rt 90]", "repeat 360 [fd 1 rt 1] repeat 4 [fd 101 rt 90]", false),
        ("circle 200", "pu setx -200 pd rt 7.5 repeat 24 [fd 400 * sin 7.5 rt 15]", true),
        ("circle 200", "pu setx -200 pd rt 9 repeat 20 [fd 400 * sin 9 rt 18]", false),
        ("repeat 8 [repeat 360 [fd 2 rt 1] rt 45]", "repeat 8 [repeat 360 [rt 1 fd 2] rt 45]", true),
        ("repeat 360 [fd 2 rt 1]", "repeat 360 [rt 1 fd 2]", true),
        (&large("", 400), &large("pu setxy 3 4", 400), true),
        (&large("", 400), &large("pu setxy 5 5", 400), false),
        (&large("", 400), &large("rt 0.5", 400), true),
        (&large("", 400), &large("rt 1", 400), false),
        (&large("", 400), &large("", 404), false),
        (SQUARE, "repeat 4 [fd 101 rt 90]", false),
        ("fd 200", "rt 0.5 fd 200", true),
        ("fd 200", "fd 202", false),
        ("repeat 300 [fd 50 bk 50 pu setx repcount * 2 pd]", "repeat 299 [fd 50 bk 50 pu setx repcount * 2 pd]", false),
    ] {
        assert_eq!(is_same_after_drift(expected, actual), is_same, "{expected} | {actual}");
    }
}

#[test]
fn detail_finer_than_rounding_counts() {
    let koch = |colors: &str, depth| {
        format!(
            "to koch :n :d\nif :d = 0 [fd :n stop]\n\
             koch :n/3 :d-1 lt 60 koch :n/3 :d-1 rt 120 koch :n/3 :d-1 lt 60 koch :n/3 :d-1\nend\n\
             {colors} repeat 3 [koch 200 {depth} rt 120]"
        )
    };
    for start in ["", "filled 2 [repeat 4 [fd 9 lt 90]]"] {
        assert!(!is_same_after_drift(&koch(start, 4), &koch(start, 5)), "{start}");
        assert!(!is_same_after_drift(&koch(start, 5), &koch(start, 4)), "{start}");
    }
}

#[test]
fn no_stroke_is_lost_among_thousands() {
    let chords = |count: u32, place: &str, stem: &str| {
        let end = |angle: &str| format!("setxy {place} 200 * sin {angle} {place} 200 * cos {angle}");
        let (from, to) = (end(&format!("repcount * 360 / {count}")), end(&format!("repcount * 37 * 360 / {count}")));
        format!("repeat {count} [pu {from} pd {to}] pu setxy 0 200 pd {stem}")
    };
    assert!(is_same_after_drift(&chords(3000, "", "fd 200"), &chords(3000, "round", "fd 200")));
    assert!(!is_same_after_drift(&chords(3000, "", "fd 200"), &chords(3000, "round", "")));
}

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

#[test]
fn extremes_are_compared_without_a_panic() {
    let extremes = [
        "",
        "fd 0",
        "fd 1e300 rt 1 bk 1e-300",
        "setpensize 1e200 arc 0.001 1e200",
        "fd 1e-200 rt 90 fd 1e-200",
        "setlabelheight 1e300 label 1",
    ];
    for (expected, actual) in extremes.iter().flat_map(|a| extremes.map(|b| (a, b))) {
        let comparison = compare(&drawn(expected), &drawn(actual), "shift,scale".parse().unwrap());
        assert!(
            (0.0..=1.0).contains(&comparison.score()) && (*expected != actual || comparison.is_same()),
            "{expected} | {actual}"
        );
    }
}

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

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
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

    #[test]
    fn a_removed_stroke_counts(lines in lines()) {
        let [a, b, c, d] = lines[0].0;
        prop_assume!((c - a).hypot(d - b) > 10.0);
        let comparison = compare(&drawn(&script(&lines)), &drawn(&script(&lines[1..])), "shift,turn,mirror,scale,colour".parse().unwrap());
        prop_assert!(!comparison.is_same() && comparison.score() < 1.0);
    }

    #[test]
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
