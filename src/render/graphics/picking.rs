//! Which shape lies at a point, and the outline with which a page can highlight it.

use super::{font, sampling};
use crate::drawing::{Drawing, Shape};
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
pub(crate) fn pick(drawing: &Drawing, at: Point, reach: f64) -> Option<usize> {
    let painted_by = drawing.has_floods().then(|| sampling::mark_at(drawing, at)).flatten();
    // The distance is to the picked stroke's ink, and `None` while an area is picked.
    let (mut picked, mut distance) = (None, None::<f64>);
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
                    (picked, distance) = (Some(index), None);
                }
                continue;
            }
        };
        if to_ink <= distance.unwrap_or(reach) {
            (picked, distance) = (Some(index), Some(to_ink.max(0.0)));
        }
    }
    picked
}
