//! Draws a difference: the shared ink in grey, what is missing in red, and what is extra in blue.

use super::difference::{Difference, Unmatched};
use super::elements::{Element, ElementKind};
use super::ink::Ink;
use super::strokes::Stroke;
use crate::drawing::{Color, Drawing, Label, Mark, Pen, Polygon, Surface};
use crate::geometry::{Bounds, Point, point};

const SHARED: Color = Color::rgb(190, 190, 190);
const MISSING: Color = Color::rgb(220, 38, 38);
const EXTRA: Color = Color::rgb(30, 100, 230);
/// The side of a floor's cell.
const CELL: f64 = 20.0;

struct DifferencePainter {
    drawing: Drawing,
    zoom: f64,
    /// The width of a line that stands out, however far the picture is scaled down.
    bold: f64,
    pen: Pen,
    /// Whether labels are missing, so that extra ones go a line lower, where both can be read.
    lacks_labels: bool,
}

pub(super) fn of(expected: &Ink, difference: &Difference) -> Drawing {
    let zoom = if expected.is_floor { CELL } else { 1.0 };
    let bold = zoom * expected.measure().perimeter.max(40.0) / 400.0;
    let lacks_labels = difference.missing.elements.iter().any(|element| element.kind == ElementKind::Label);
    let mut painter = DifferencePainter {
        drawing: Drawing::new(Surface::Canvas { edges: None }),
        zoom,
        bold,
        pen: Pen::default(),
        lacks_labels,
    };
    let sides = [(&difference.missing, MISSING), (&difference.extra, EXTRA)];
    if let Some(pixels) = expected.pixels.as_ref().filter(|_| expected.has_areas) {
        let middles = pixels.samples().map(|index| pixels.middle(index));
        painter.area(middles, pixels.spacing(), SHARED.mix(Color::WHITE, 170));
    }
    for (Unmatched { area: middles, spacing, .. }, color) in sides.into_iter().filter(|(side, _)| side.has_area()) {
        // Where both differ, the extra is hatched over the missing.
        let is_solid = color == MISSING || !difference.missing.has_area();
        let shows = |at: &Point| is_solid || (at.y / (8.0 * spacing)).rem_euclid(1.0) < 0.35;
        painter.area(middles.iter().copied().filter(shows), *spacing, color.mix(Color::WHITE, 130));
    }
    expected.strokes.iter().for_each(|stroke| painter.stroke(stroke, SHARED, 0.5));
    expected.elements.iter().for_each(|element| painter.element(element, SHARED, 1.0));
    // Where both differ, the extra is thinner, so that the missing shows around it.
    for ((unmatched, color), size) in sides.into_iter().zip([1.0, 0.55]) {
        unmatched.parts().for_each(|stroke| painter.stroke(stroke, color, 1.5 * size));
        unmatched.elements.iter().for_each(|element| painter.element(element, color, size));
    }
    painter.drawing
}

impl DifferencePainter {
    fn start(&mut self, at: Point, color: Color, width: f64) {
        let pen = Pen { color, width, ..Pen::default() };
        if std::mem::replace(&mut self.pen, pen) != pen {
            self.drawing.push(Mark::Pen(pen));
        }
        self.drawing.push(Mark::Jump(at * self.zoom));
    }

    fn stroke(&mut self, stroke: &Stroke, color: Color, weight: f64) {
        self.start(stroke.ends[0], color, weight * self.bold);
        self.drawing.push(Mark::Line(stroke.ends[1] * self.zoom));
    }

    fn square(&mut self, middle: Point, half_side: f64, fill: Color) {
        let reach = point(half_side, half_side);
        let corners = Bounds { min: middle - reach, max: middle + reach }.corners().map(|corner| corner * self.zoom);
        self.drawing.push(Mark::Polygon(Box::new(Polygon { corners: corners.into(), fill, outlined: false })));
    }

    /// Small squares that follow each other in a row make one stroke.
    fn area(&mut self, middles: impl Iterator<Item = Point>, side: f64, color: Color) {
        let middles: Vec<_> = middles.collect();
        for run in middles.chunk_by(|&a, &b| (b - a).length() < 1.2 * side) {
            self.start(run[0], color, 2.0 * side * self.zoom);
            self.drawing.push(Mark::Line(run[run.len() - 1] * self.zoom));
        }
    }

    fn element(&mut self, element: &Element, color: Color, size: f64) {
        let (height, start) = match element.kind {
            ElementKind::Label if color == EXTRA && self.lacks_labels => {
                (element.style.0, element.at + Point::towards(element.style.1 + 180.0) * element.style.0)
            }
            ElementKind::Label => (element.style.0, element.at),
            ElementKind::BoardCorner => return self.square(element.at, 2.0 * size, color),
            kind if matches!(kind, ElementKind::SquarePaint | ElementKind::PenCell) || element.text == "*" => {
                return self.square(element.at, 0.42 * size * (CELL / self.zoom), color);
            }
            // The missing and the extra text of a square stand one above the other.
            _ => (0.5 * CELL, element.at + point(-0.4, if color == EXTRA { -0.45 } else { 0.05 }) * (CELL / self.zoom)),
        };
        self.start(start, color, 1.0);
        self.drawing.push(Mark::Label(Box::new(Label {
            text: element.text.clone(),
            height,
            rotation: element.style.1,
        })));
    }
}
