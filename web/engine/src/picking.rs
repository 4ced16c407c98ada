//! Which mark lies under a point, and the outlines that light marks up.

use turtle_logo::{DrawnMark, Figure, Point, Session};

use crate::picture::ShapeCode;

const SQUARE: f64 = 40.0;
/// More outlines than this would keep the page from answering.
const MAX_OUTLINES: usize = 30_000;
/// The width of a letter, roughly, in units of its height.
const LETTER: f64 = 0.6;

fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

/// Where a turtle's position is among the shapes.
pub fn place(session: &Session, at: Point) -> Point {
    if session.floor().is_some() { point(at.x * SQUARE, at.y * SQUARE) } else { point(at.x, -at.y) }
}

fn turned(centre: Point, degrees: f64, (x, y): (f64, f64)) -> Point {
    let (sin, cos) = degrees.to_radians().sin_cos();
    point(centre.x + x * cos - y * sin, centre.y + x * sin + y * cos)
}

/// A mark as a path among the shapes, and whether its inside belongs to it.
fn outline(session: &Session, figure: &Figure) -> (Vec<Point>, bool) {
    let at = |position| place(session, position);
    let framed = |corner, degrees, width, height| {
        (
            [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height), (0.0, 0.0)]
                .map(|offset| turned(corner, degrees, offset))
                .into(),
            true,
        )
    };
    let squares = |corner: Point, (row, column): (u32, u32), (rows, columns): (u32, u32)| {
        let corner = if session.floor().is_some() {
            at(point(corner.x.round() - 0.5, corner.y.round() - 0.5))
        } else {
            at(corner)
        };
        let corner = point(corner.x + f64::from(column) * SQUARE, corner.y + f64::from(row) * SQUARE);
        framed(corner, 0.0, f64::from(columns) * SQUARE, f64::from(rows) * SQUARE)
    };
    match *figure {
        Figure::Line { from, to } => (vec![at(from), at(to)], false),
        Figure::Arc { centre, heading, radius_ahead, radius_across, sweep } => {
            let along = |part: i32| {
                let (sin, cos) = (sweep * f64::from(part) / 72.0).to_radians().sin_cos();
                turned(at(centre), heading, (sin * radius_across, -cos * radius_ahead))
            };
            ((0..=72).map(along).collect(), false)
        }
        Figure::Label { at: start, text, height, rotation } => {
            let letters: f64 = text.chars().map(|letter| if letter < '\u{2E80}' { LETTER } else { 1.0 }).sum();
            framed(turned(at(start), rotation, (0.0, 0.2 * height)), rotation, letters * height, -1.1 * height)
        }
        Figure::Flood { at: seed } => (vec![at(seed), at(seed)], false),
        Figure::Polygon { corners, .. } => (corners.iter().chain(corners.first()).copied().map(at).collect(), true),
        Figure::Cell { row, column, .. } => squares(Point::default(), (row as u32, column as u32), (1, 1)),
        Figure::Board { corner, board } => squares(corner, (0, 0), board.size()),
        Figure::Square { corner, row, column } => squares(corner, (row, column), (1, 1)),
        _ => (Vec::new(), false),
    }
}

pub fn outlines<'a>(session: &Session, marks: impl Iterator<Item = DrawnMark<'a>>) -> Vec<f64> {
    let corners = marks.take(MAX_OUTLINES).flat_map(|mark| outline(session, &mark.figure).0.into_iter().enumerate());
    corners
        .flat_map(|(index, at)| [if index == 0 { ShapeCode::Move } else { ShapeCode::Line }.number(), at.x, at.y])
        .collect()
}

fn distance(at: Point, &[a, b]: &[Point; 2]) -> f64 {
    let (x, y) = (b.x - a.x, b.y - a.y);
    let part = (((at.x - a.x) * x + (at.y - a.y) * y) / (x * x + y * y).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    (at.x - a.x - part * x).hypot(at.y - a.y - part * y)
}

fn is_inside(at: Point, path: &[Point]) -> bool {
    let crosses =
        |[a, b]: &&[Point; 2]| (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x);
    path.array_windows().filter(crosses).count() % 2 == 1
}

/// The last mark that covers the point. A stroke also counts if it passes within reach, and is the nearest that does.
pub fn topmost<'a>(session: &'a Session, at: Point, reach: f64) -> Option<DrawnMark<'a>> {
    let (mut best, mut best_miss) = (None, reach);
    for mark in session.marks() {
        let (path, is_area) = outline(session, &mark.figure);
        let miss = path
            .array_windows()
            .map(|side| distance(at, side) - mark.width / 2.0)
            .fold(f64::INFINITY, f64::min)
            .max(0.0);
        match mark.figure {
            Figure::Flood { .. } => {}
            _ if is_area && is_inside(at, &path) => (best, best_miss) = (Some(mark), reach),
            _ if !is_area && miss <= best_miss && miss < reach => (best, best_miss) = (Some(mark), miss),
            _ => {}
        }
    }
    best
}
