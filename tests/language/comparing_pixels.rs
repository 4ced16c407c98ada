//! `compare` against an oracle that shares no code with it: a painter of its own, and a count of pixels.

use ab_glyph::{Font, FontRef};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use turtle_logo::compare::{Allowed, compare};

use crate::common::drawn;

/// The oracle's canvas reaches this many steps from home, at so many pixels a step.
const REACH: f64 = 70.0;
const SCALE: f64 = 3.0;
const SIDE: usize = (2.0 * REACH * SCALE) as usize;
const WHITE: u8 = 7;
const COLORS: [u8; 5] = [0, 1, 4, 6, WHITE];
/// A frame around every figure, so that floods end in the same place for both painters.
const FRAME: f64 = 66.0;

type Place = [f64; 2];

#[derive(Clone, Debug)]
enum Shape {
    Line { ends: [Place; 2], width: f64 },
    Circle { centre: Place, radius: f64, width: f64 },
    Polygon(Vec<Place>),
    Flood(Place),
    Label { start: Place, text: &'static str },
}

#[derive(Clone, Debug)]
struct Step {
    shape: Shape,
    color: u8,
    /// Whether a white line is drawn with the eraser.
    erases: bool,
}

fn script(steps: &[Step]) -> String {
    let go = |[x, y]: Place| format!("setxy ({x}) ({y})");
    let command = |Step { shape, color, erases }: &Step| {
        let pen = if *erases && *color == WHITE { "pe".into() } else { format!("ppt setpc {color}") };
        match shape {
            Shape::Line { ends, width } => format!("pu {} setpensize {width} {pen} {}", go(ends[0]), go(ends[1])),
            Shape::Circle { centre, radius, width } => {
                format!("pu {} setpensize {width} {pen} circle {radius}", go(*centre))
            }
            Shape::Polygon(corners) => {
                let rest: Vec<_> = corners[1..].iter().map(|&corner| go(corner)).collect();
                format!("ppt pu {} filled {color} [{}]", go(corners[0]), rest.join(" "))
            }
            Shape::Flood(at) => format!("ppt pu {} setfc {color} fill", go(*at)),
            Shape::Label { start, text } => format!("ppt pu {} setpc {color} label \"{text}", go(*start)),
        }
    };
    steps.iter().map(command).collect::<Vec<_>>().join("\n")
}

struct Canvas(Vec<u8>);

impl Canvas {
    fn pixel([x, y]: Place) -> (usize, usize) {
        (((REACH - y) * SCALE) as usize, ((x + REACH) * SCALE) as usize)
    }

    /// Paints the pixels whose middles are `inside`, which are at most `margin` outside the box around some places.
    fn paint(&mut self, places: &[Place], margin: f64, color: u8, inside: impl Fn(f64, f64) -> bool) {
        let most =
            |axis: usize, sign: f64| sign * places.iter().map(|at| sign * at[axis] + margin).fold(-1e9, f64::max);
        let (low, high) = (Self::pixel([most(0, -1.0), most(1, 1.0)]), Self::pixel([most(0, 1.0), most(1, -1.0)]));
        for row in low.0..(high.0 + 1).min(SIDE) {
            for column in low.1..(high.1 + 1).min(SIDE) {
                if inside((column as f64 + 0.5) / SCALE - REACH, REACH - (row as f64 + 0.5) / SCALE) {
                    self.0[row * SIDE + column] = color;
                }
            }
        }
    }

    /// `None` if a flood starts so near an edge that two painters may differ on its side.
    /// A letter paints the pixels of which it covers more than `least_cover`.
    fn of(steps: &[Step], least_cover: f32) -> Option<Self> {
        let mut canvas = Self(vec![WHITE; SIDE * SIDE]);
        for Step { shape, color, .. } in steps {
            match *shape {
                Shape::Line { ends: ends @ [[a, b], [c, d]], width } => canvas.paint(&ends, width, *color, |x, y| {
                    let along = ((x - a) * (c - a) + (y - b) * (d - b)) / ((c - a).powi(2) + (d - b).powi(2) + 1e-12);
                    let along = along.clamp(0.0, 1.0);
                    (x - a - along * (c - a)).powi(2) + (y - b - along * (d - b)).powi(2) <= width * width / 4.0
                }),
                Shape::Circle { centre: [a, b], radius, width } => {
                    let is_on =
                        |x: f64, y: f64| (((x - a).powi(2) + (y - b).powi(2)).sqrt() - radius).abs() <= width / 2.0;
                    canvas.paint(&[[a, b]], radius + width, *color, is_on);
                }
                Shape::Polygon(ref corners) => canvas.paint(corners, 1.0, *color, |x, y| {
                    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
                    let is_crossed = |&(&[a, b], &[c, d]): &(&Place, &Place)| {
                        (b > y) != (d > y) && x < a + (y - b) / (d - b) * (c - a)
                    };
                    sides.filter(is_crossed).count() % 2 == 1
                }),
                Shape::Flood(at) => canvas.flood(at, *color)?,
                Shape::Label { start, text } => canvas.write(start, text, *color, least_cover),
            }
        }
        Some(canvas)
    }

    fn flood(&mut self, at: Place, color: u8) -> Option<()> {
        let (row, column) = Self::pixel(at);
        let (old, mut open) = (self.0[row * SIDE + column], vec![row * SIDE + column]);
        (row - 2..=row + 2).all(|row| self.0[row * SIDE + column - 2..][..5] == [old; 5]).then_some(())?;
        while let Some(index) = open.pop().filter(|_| old != color) {
            self.0[index] = color;
            let beside = [index + 1, index.wrapping_sub(1), index + SIDE, index.wrapping_sub(SIDE)];
            open.extend(beside.into_iter().filter(|&near| self.0.get(near) == Some(&old)));
        }
        Some(())
    }

    fn write(&mut self, start: Place, text: &str, color: u8, least_cover: f32) {
        let font = FontRef::try_from_slice(dejavu::sans::regular()).unwrap();
        let (unit, (row, column)) = ((16.0 * SCALE) as f32 / font.units_per_em().unwrap(), Self::pixel(start));
        let mut x = column as f32;
        for id in text.chars().map(|letter| font.glyph_id(letter)) {
            let glyph =
                font.outline_glyph(id.with_scale_and_position(unit * font.height_unscaled(), (x, row as f32))).unwrap();
            let corner = glyph.px_bounds().min;
            glyph.draw(|right, down, share| {
                let index = (corner.y as usize + down as usize) * SIDE + corner.x as usize + right as usize;
                self.0[index] = if share > least_cover { color } else { self.0[index] };
            });
            x += unit * font.h_advance_unscaled(id);
        }
    }

    /// The pixels whose colour the other canvas has nowhere within two steps.
    fn strays(&self, other: &Self) -> usize {
        let near = |at: usize| at.saturating_sub(2 * SCALE as usize)..(at + 2 * SCALE as usize + 1).min(SIDE);
        let is_stray = |&index: &usize| {
            let has_it = |row: usize| other.0[row * SIDE..][near(index % SIDE)].contains(&self.0[index]);
            self.0[index] != other.0[index] && !near(index / SIDE).any(has_it)
        };
        (0..SIDE * SIDE).filter(is_stray).take(100).count()
    }

    /// `None` where a fair judge might say either.
    fn is_same(&self, other: &Self) -> Option<bool> {
        if self.0 == other.0 { Some(true) } else { (self.strays(other) + other.strays(self) >= 60).then_some(false) }
    }
}

fn place(rng: &mut ChaCha8Rng) -> Place {
    // Places on a coarse grid make strokes retrace each other and edges meet.
    let is_coarse = rng.random_bool(0.5);
    [(); 2].map(|()| if is_coarse { 15.0 * f64::from(rng.random_range(-2..=2)) } else { rng.random_range(-30.0..30.0) })
}

fn step(rng: &mut ChaCha8Rng) -> Step {
    let width = *[1.0, 1.0, 1.0, 2.0, 3.0, 5.0, 12.0, 30.0].choose(rng).unwrap();
    let shape = match rng.random_range(0..12) {
        0..5 => Shape::Line { ends: [place(rng), place(rng)], width },
        5 => Shape::Line { ends: [place(rng); 2], width: 2.0 * width },
        6 | 7 => Shape::Circle { centre: place(rng), radius: *[8.0, 15.0].choose(rng).unwrap(), width },
        8 | 9 => Shape::Polygon((0..rng.random_range(3..6)).map(|_| place(rng)).collect()),
        10 => Shape::Flood([rng.random_range(-30.0..30.0), rng.random_range(-30.0..30.0)]),
        _ => Shape::Label { start: place(rng), text: ["Hi", "GO", "A"].choose(rng).unwrap() },
    };
    Step { shape, color: *COLORS.choose(rng).unwrap(), erases: rng.random_bool(0.5) }
}

/// Changes one step, in a way that may or may not show.
fn change(steps: &mut Vec<Step>, rng: &mut ChaCha8Rng) {
    let (index, other) = (rng.random_range(0..steps.len()), rng.random_range(0..steps.len()));
    match (rng.random_range(0..9), steps[index].clone()) {
        (0, _) => drop(steps.remove(index)),
        (1, _) => steps.insert(index, step(rng)),
        (2, _) => steps.swap(index, other),
        (3, _) => steps[index].color = *COLORS.choose(rng).unwrap(),
        (4, same) => steps.insert(other, same),
        (5, under) => steps.insert(index, Step { color: *COLORS.choose(rng).unwrap(), ..under }),
        (6, over) => steps.push(Step { color: WHITE, ..over }),
        (_, Step { shape: Shape::Line { ends: [from, to], width }, color, erases }) => {
            let middle = [0, 1].map(|axis| 0.25 * from[axis] + 0.75 * to[axis]);
            let half = |ends| Step { shape: Shape::Line { ends, width }, color, erases: !erases };
            steps.splice(index..=index, [half([to, middle]), half([from, middle])]);
        }
        (_, Step { shape: Shape::Label { start, .. }, .. }) => steps[index].shape = Shape::Label { start, text: "No" },
        _ => steps[index].shape = step(rng).shape,
    }
}

fn framed(steps: &[Step]) -> Vec<Step> {
    let corners = [[-FRAME, -FRAME], [-FRAME, FRAME], [FRAME, FRAME], [FRAME, -FRAME], [-FRAME, -FRAME]];
    let side = |&ends: &[Place; 2]| Step { shape: Shape::Line { ends, width: 1.0 }, color: 2, erases: false };
    corners.array_windows().map(side).chain(steps.iter().cloned()).collect()
}

/// Gives how many pairs were different and how many the same.
fn check(seeds: impl IntoIterator<Item = u64>) -> [u64; 2] {
    let (mut decided, mut wrong) = ([0; 2], Vec::new());
    for seed in seeds {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let steps: Vec<_> = (0..rng.random_range(2..8)).map(|_| step(rng)).collect();
        let mut changed = steps.clone();
        change(&mut changed, rng);
        let has_floods = steps.iter().chain(&changed).any(|step| matches!(step.shape, Shape::Flood(_)));
        let [own, other] = [steps, changed].map(|steps| if has_floods { framed(&steps) } else { steps });
        let verdict = |least_cover| Canvas::of(&own, least_cover)?.is_same(&Canvas::of(&other, least_cover)?);
        let Some(is_same) = verdict(0.5) else { continue };
        // Where a letter comes within a pixel of opening a region, the resolution decides whether a flood leaks.
        if has_floods && [0.0, 0.99].into_iter().any(|least_cover| verdict(least_cover) != Some(is_same)) {
            continue;
        }
        decided[usize::from(is_same)] += 1;
        let comparison = compare(&drawn(&script(&own)), &drawn(&script(&other)), Allowed::default());
        if comparison.is_same() != is_same {
            wrong.push(format!("seed {seed}: {comparison}\n{}\nand\n{}\n", script(&own), script(&other)));
        }
    }
    assert!(wrong.is_empty(), "{}\n{} wrong of {decided:?}", wrong.join("\n"), wrong.len());
    decided
}

#[test]
fn verdicts_agree_with_the_pixels_of_generated_pairs() {
    assert!(check(0..40).iter().all(|&count| count > 10));
}

#[test]
fn a_filled_sliver_counts() {
    assert_eq!(check([3798, 6998, 7198]), [3, 0]);
}

#[test]
#[ignore = "slow"]
fn verdicts_agree_with_the_pixels_of_thousands_of_generated_pairs() {
    assert!(check(0..12_000).iter().all(|&count| count > 3000));
}
