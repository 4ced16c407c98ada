//! What each of two pictures has and the other lacks, and the score that follows from it.

use super::elements::Element;
use super::stroke_index::Leftover;
use super::strokes::Stroke;
use crate::drawing::Color;
use crate::geometry::Point;

/// An area counts as much as a stroke of this width that would cover it.
const AREA_PEN: f64 = 10.0;

/// Ink without a counterpart, in the expected picture's place and size.
#[derive(Default)]
pub(super) struct Unmatched {
    pub strokes: Vec<Leftover>,
    /// Where its lines run through the other picture's gaps.
    pub gaps: Vec<Stroke>,
    pub elements: Vec<Element>,
    /// The middles of small squares with the side `spacing`.
    pub area: Vec<Point>,
    pub spacing: f64,
}

#[derive(Default)]
pub(super) struct Difference {
    pub missing: Unmatched,
    pub extra: Unmatched,
    /// The expected background and the actual one, if they differ.
    pub backgrounds: Option<(Color, Color)>,
    /// The [`amount`] of both pictures together.
    pub total: f64,
}

/// How much ink there is, in steps of a line. `area` includes what the strokes paint.
pub(super) fn amount<'a>(strokes: impl Iterator<Item = &'a Stroke>, elements: &[Element], area: f64) -> f64 {
    let (length, painted) = strokes.fold((0.0, 0.0), |(length, painted), stroke| {
        // A dot counts as a short stroke.
        let own = if stroke.length() == 0.0 { stroke.width.into() } else { stroke.length() };
        (length + own, painted + own * f64::from(stroke.width).min(AREA_PEN))
    });
    // A wide sky must not outweigh the house on it, so an area counts for no more than a square's outline.
    let area = (area - painted).max(0.0);
    length + (area / AREA_PEN).min(4.0 * area.sqrt()) + elements.iter().map(Element::amount).sum::<f64>()
}

/// A share as a score: rounded down to three decimals, and below 1.
pub(super) fn rounded_score(share: f64) -> f64 {
    ((share * 1000.0 + 1e-6).floor() / 1000.0).clamp(0.0, 0.999)
}

impl Difference {
    pub fn is_empty(&self) -> bool {
        self.missing.is_empty() && self.extra.is_empty() && self.backgrounds.is_none()
    }

    pub fn is_one_sided(&self) -> bool {
        self.missing.is_empty() != self.extra.is_empty()
    }

    /// The score of two pictures that are not the same, which is always below 1.
    pub fn score(&self) -> f64 {
        let unshared = (self.missing.amount() + self.extra.amount()) / self.total;
        let shared = if unshared < 1.0 { 1.0 - unshared } else { 0.0 };
        rounded_score(if self.backgrounds.is_some() { 0.9 * shared } else { shared })
    }
}

impl Unmatched {
    fn is_empty(&self) -> bool {
        self.strokes.is_empty() && self.gaps.is_empty() && self.elements.is_empty() && self.area.is_empty()
    }

    pub fn parts(&self) -> impl Iterator<Item = &Stroke> {
        self.strokes.iter().flat_map(|left| &left.parts).chain(&self.gaps)
    }

    fn area(&self) -> f64 {
        self.area.len() as f64 * self.spacing.powi(2)
    }

    /// Whether its area is more than its strokes account for.
    pub fn has_area(&self) -> bool {
        let painted = |part: &Stroke| (part.length() + 2.0) * f64::from(part.width);
        self.area() > 1.5 * self.parts().map(painted).sum::<f64>()
    }

    fn amount(&self) -> f64 {
        amount(self.parts(), &self.elements, self.area())
    }
}
