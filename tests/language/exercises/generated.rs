//! Marks of generated answers, against a turtle and a comparison of this file's own.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use turtle_logo::grading::Verdict;

use super::{exercise, grader};

/// Each side's length, and the right turn after it.
type Walk = Vec<(f64, f64)>;
type Place = (f64, f64);

/// The points of each side, a step apart.
fn points(walk: &Walk) -> Vec<Vec<Place>> {
    let (mut at, mut heading) = ((0.0, 0.0), 0.0_f64);
    let mut side = |&(length, turn): &(f64, f64)| {
        let (across, up) = heading.to_radians().sin_cos();
        let points: Vec<_> =
            (0..=length as u32).map(f64::from).map(|far| (at.0 + far * across, at.1 + far * up)).collect();
        (at, heading) = (points[points.len() - 1], heading + turn);
        points
    };
    walk.iter().map(&mut side).collect()
}

fn distance(from: Place, to: &[Vec<Place>]) -> f64 {
    to.iter().flatten().map(|other| (from.0 - other.0).hypot(from.1 - other.1)).fold(f64::MAX, f64::min)
}

/// How far the two walks are apart at most.
fn gap(a: &[Vec<Place>], b: &[Vec<Place>]) -> f64 {
    [(a, b), (b, a)]
        .iter()
        .flat_map(|(own, other)| own.iter().flatten().map(|&at| distance(at, other)))
        .fold(0.0, f64::max)
}

/// A procedure for the walk, with one line for each side and one for each turn, in one of many spellings.
fn written(walk: &Walk, random: &mut ChaCha8Rng) -> String {
    let mut line = |&(length, turn): &(f64, f64)| {
        let side = [
            format!("fd {length}"),
            format!("前进 {length}"),
            format!("fd 4 fd {length} - 4"),
            format!("bk minus {length}"),
        ];
        let corner = [format!("rt {turn}"), format!("left 360 - {turn}"), format!("run [RIGHT {turn}]")];
        format!("{}\n{}\n", side[random.random_range(0..4)], corner[random.random_range(0..3)])
    };
    format!("to walk\n{}end", walk.iter().map(&mut line).collect::<String>())
}

#[test]
fn a_walk_passes_if_it_is_the_same_and_otherwise_its_changed_line_is_named() {
    let (mut random, mut named) = (ChaCha8Rng::seed_from_u64(1), 0);
    for _ in 0..60 {
        let mut side = |_| (f64::from(random.random_range(2..6) * 10), f64::from(random.random_range(1..24) * 15));
        let walk: Walk = (0..4).map(&mut side).collect();
        let grader = grader(&exercise(&written(&walk, &mut random), "walk", ""));
        let right = grader.check(0, &written(&walk, &mut random)).unwrap();
        assert_eq!(right.verdict, Verdict::Same, "{walk:?}: {}", right.message);

        let (mut changed, index, is_turn) = (walk.clone(), random.random_range(0..4), random.random_bool(0.5));
        let change = [-10.0, 10.0][random.random_range(0..2)];
        *if is_turn { &mut changed[index].1 } else { &mut changed[index].0 } += change;
        let (target, own, answer) = (points(&walk), points(&changed), written(&changed, &mut random));
        let (mark, apart) = (grader.check(0, &answer).unwrap(), gap(&target, &own));
        if !(0.6..2.0).contains(&apart) {
            assert_eq!(mark.verdict == Verdict::Same, apart < 0.6, "{walk:?} {answer}");
        }
        // Where a walk meets itself, a move may be right in another way than the solution's.
        let is_apart = |(index, side): (usize, &Vec<Place>)| {
            side.iter().all(|&at| distance(at, target.get(index + 2..).unwrap_or(&[])) > 3.0)
        };
        if apart >= 2.0 && target.iter().enumerate().all(is_apart) && walk.iter().all(|side| side.1 != 180.0) {
            assert_eq!(mark.line, Some(2 + 2 * index + usize::from(is_turn)), "{walk:?} {answer}\n{}", mark.message);
            named += 1;
        }
    }
    assert!(named >= 15, "{named}");
}
