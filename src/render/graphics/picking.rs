//! Which shape lies at a point, and the outline with which a page can highlight it.

use super::{font, sampling};
use crate::drawing::{Drawing, PenMode, Shape};
use crate::geometry::{Point, distance_to_line, polygon_contains};

impl Shape<'_> {
    /// A path along a line or an arc, or all the way around an area or a text. For a flood, it is the starting point.
    pub fn outline(&self) -> Vec<Point> {
        let closed = |corners: &[Point]| corners.iter().chain(corners.first()).copied().collect();
        match *self {
            Self::Line { from, to, .. } => vec![from, to],
            // Up to a radius of 2,000, the pieces stay within a tenth of a step of the curve.
            Self::Arc { centre, arc, .. } => {
                arc.points(centre, (8.0 * arc.longer_radius().sqrt()).clamp(24.0, 360.0) as u32).collect()
            }
            Self::Polygon { ref corners, .. } => closed(corners),
            Self::Rectangle { bounds, .. } => closed(&bounds.corners()),
            Self::Text(text) => closed(&font::text_box(text, font::width(text.text))),
            Self::Flood { at, .. } => vec![at, at],
            Self::Wipe => Vec::new(),
        }
    }
}

/// The index in the scene of the mark that a click at a point means.
///
/// That is the topmost area that holds the point. But a thin stroke is hard to hit, so a stroke that is drawn over that
/// area wins if its ink comes within `reach`. Of several such strokes the nearest wins, and then the topmost.
/// A line that only retraces one of the same pen, as a `back` does, adds nothing and so does not win.
pub(crate) fn pick(drawing: &Drawing, at: Point, reach: f64) -> Option<usize> {
    let painted_by = drawing.has_floods().then(|| sampling::mark_at(drawing, at)).flatten();
    // The distance is to the picked stroke's ink, and `None` while an area is picked.
    let (mut picked, mut distance) = (None, None::<f64>);
    let mut picked_line = None;
    for (index, shape) in drawing.shapes().enumerate().filter_map(|(index, shape)| Some((index, shape?))) {
        let to_ink = match shape {
            Shape::Line { from, to, pen } => distance_to_line(at, [from, to]) - pen.width / 2.0,
            Shape::Arc { pen, .. } => {
                let outline = shape.outline();
                let distances = outline.array_windows().map(|&piece| distance_to_line(at, piece));
                distances.fold(f64::INFINITY, f64::min) - pen.width / 2.0
            }
            _ => {
                let covers = match shape {
                    // A flood stops at the strokes around it, so those can still be picked from beside them.
                    Shape::Flood { .. } => painted_by == Some(index) && distance.is_none_or(|distance| distance == 0.0),
                    _ => polygon_contains(&shape.outline(), at),
                };
                if covers {
                    (picked, distance, picked_line) = (Some(index), None, None);
                }
                continue;
            }
        };
        if to_ink <= distance.unwrap_or(reach) && !picked_line.as_ref().is_some_and(|line| retraces(&shape, line, at)) {
            (picked, distance, picked_line) = (Some(index), Some(to_ink.max(0.0)), Some(shape));
        }
    }
    picked
}

/// Whether a line runs along an earlier one with the same paint, and is no nearer to a point.
fn retraces(later: &Shape<'_>, earlier: &Shape<'_>, at: Point) -> bool {
    const ROUNDING: f64 = 1e-6;
    let (&Shape::Line { from, to, pen }, &Shape::Line { from: start, to: end, pen: first_pen }) = (later, earlier)
    else {
        return false;
    };
    let lies_on = |ends: [Point; 2], line| ends.iter().all(|&end| distance_to_line(end, line) < ROUNDING);
    let is_along = lies_on([from, to], [start, end]) || lies_on([start, end], [from, to]);
    let is_nearer = distance_to_line(at, [from, to]) < distance_to_line(at, [start, end]) - ROUNDING;
    pen == first_pen && pen.mode == PenMode::Paint && is_along && !is_nearer
}
