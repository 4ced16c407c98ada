//! One picture laid on another: what each has and the other lacks.

use super::alignment::Alignment;
use super::difference::{Difference, Unmatched, amount};
use super::elements::{self, Element, ElementKind};
use super::gaps;
use super::grid::CellFigure;
use super::ink::Ink;
use super::pixels::{Pixels, is_like};
use super::stroke_index::{Leftover, StrokeIndex};
use super::strokes::Stroke;
use crate::drawing::{Color, InkKind};
use crate::geometry::Point;

/// The sine of the angle up to which two strokes run the same way. A regular polygon of 24 sides is a circle.
const PARALLEL: f64 = 0.14;
/// The part of the tolerance within which a stroke lies on one that runs another way.
const CROSSING: f64 = 0.3;
/// Pens that differ by less are the same.
const PEN_TOLERANCE: f32 = 0.4;
/// Fewer samples than this are a ragged edge.
const FEWEST_SAMPLES: usize = 4;

/// How far apart the same ink may be.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rounding {
    None,
    ToSteps,
    /// Less than `ToSteps`, for an alignment that has drifted. Otherwise the drift could spread a wrong size over both
    /// sides of a figure, until each side's error passed as rounding.
    AfterDrift,
    /// Each curve that was walked may have drifted by itself, as a circle by `repeat` does in a face.
    OfCurves,
}

/// One of the two pictures, brought to the expected one's place.
struct AlignedInk<'a> {
    ink: &'a Ink,
    alignment: &'a Alignment,
    strokes: Vec<Stroke>,
    /// How many of `strokes` are seen. The rest are barely hidden.
    seen: usize,
    elements: Vec<Element>,
}

impl<'a> AlignedInk<'a> {
    fn new(ink: &'a Ink, alignment: &'a Alignment, figure: Option<&CellFigure>) -> Self {
        let cells = figure.map_or(Vec::new(), CellFigure::strokes);
        let strokes = ink.strokes.iter().chain(&cells).chain(&ink.barely_hidden);
        let elements = ink.elements.iter().filter(|element| figure.is_none() || element.kind != ElementKind::PenCell);
        Self {
            ink,
            alignment,
            strokes: strokes.map(|stroke| alignment.map_back(stroke)).collect(),
            seen: ink.strokes.len() + cells.len(),
            elements: elements
                .map(|element| Element { at: alignment.backward(element.at), ..element.clone() })
                .collect(),
        }
    }

    fn seen(&self) -> &[Stroke] {
        &self.strokes[..self.seen]
    }

    /// The side of its pixels.
    fn pixel(&self) -> f64 {
        self.ink.pixels.as_ref().map_or(0.0, |pixels| pixels.side() / self.alignment.scale)
    }

    fn amount(&self) -> f64 {
        let area = self.ink.pixels.as_ref().map_or(0.0, Pixels::inked_area) / self.alignment.scale.powi(2);
        amount(self.seen().iter(), &self.elements, area)
    }
}

pub(super) struct Overlay<'a> {
    expected: AlignedInk<'a>,
    actual: AlignedInk<'a>,
    tolerance: f64,
    /// The tolerance for the edges of areas, whose pixels already grow as a figure shrinks.
    area_tolerance: f64,
    /// The tolerance for the steps of walked curves, with [`Rounding::OfCurves`].
    curve_tolerance: Option<f64>,
    is_color_blind: bool,
    /// False for two figures on the floor that no change of size makes the same.
    has_same_form: bool,
}

impl<'a> Overlay<'a> {
    pub fn new(
        expected: &'a Ink,
        actual: &'a Ink,
        alignment: &'a Alignment,
        rounding: Rounding,
        is_color_blind: bool,
    ) -> Self {
        let is_resized_floor = expected.is_floor && alignment.scale != 1.0;
        let figures = is_resized_floor.then(|| [expected, actual].map(|ink| CellFigure::of(&ink.elements)));
        let whole = (expected.is_on_whole_steps, actual.is_on_whole_steps);
        let is_only_shifted = alignment.keeps_angle() && alignment.scale == 1.0;
        let share = match rounding {
            // Within a cell of the smaller figure, as long as that leaves it a shape.
            _ if is_resized_floor => (0.9 / alignment.scale.min(1.0)).min(0.9_f64.max(expected.size / 10.0)) / 0.25,
            // Two arcs are cut into pieces at different places, and so never fit exactly.
            Rounding::None => 0.08,
            Rounding::AfterDrift if whole.0 == whole.1 => 0.6,
            // A figure on whole steps is no rounding of another one that is a step larger.
            _ if whole == (true, true) && is_only_shifted && alignment.shift != Point::default() => 0.6,
            _ if is_only_shifted || whole.0 == whole.1 => 1.0,
            // The alignment itself was found from rounded ink.
            _ => 1.4 / alignment.scale.clamp(0.5, 1.0),
        };
        let has_same_form = figures.as_ref().is_none_or(|[own, other]| {
            own.topology() == other.topology() && own.has_proportions_of(other, alignment.angle.abs() == 90.0)
        });
        let curve_tolerance = (rounding == Rounding::OfCurves)
            .then(|| 0.6 * expected.tolerance() + expected.curve_drift + actual.curve_drift / alignment.scale);
        Self {
            expected: AlignedInk::new(expected, &Alignment::NONE, figures.as_ref().map(|both| &both[0])),
            actual: AlignedInk::new(actual, alignment, figures.as_ref().map(|both| &both[1])),
            tolerance: share * expected.tolerance(),
            area_tolerance: curve_tolerance.unwrap_or(share.min(1.4) * expected.tolerance()),
            curve_tolerance,
            is_color_blind,
            has_same_form,
        }
    }

    fn both_ways(&self) -> [(&AlignedInk<'a>, &AlignedInk<'a>); 2] {
        [(&self.expected, &self.actual), (&self.actual, &self.expected)]
    }

    /// Whether nothing is left over. It gives up at the first thing that is.
    pub fn fits(&self) -> bool {
        let ways = || self.both_ways().into_iter();
        self.has_same_form
            && self.backgrounds().is_none()
            && ways().all(|(own, other)| self.elements(own, other).is_empty())
            && ways().all(|(own, other)| self.area(own, other).nth(FEWEST_SAMPLES - 1).is_none())
            && ways().all(|(own, other)| self.strokes(own, other).is_empty())
            && ways().all(|(own, other)| self.gaps(own, other).is_empty())
    }

    pub fn difference(&self) -> Difference {
        let [missing, extra] = self.both_ways().map(|(own, other)| Unmatched {
            strokes: self.strokes(own, other),
            gaps: self.gaps(own, other),
            elements: self.elements(own, other),
            area: Some(Vec::from_iter(self.area(own, other)))
                .filter(|area| area.len() >= FEWEST_SAMPLES)
                .unwrap_or_default(),
            spacing: 2.0 * own.pixel(),
        });
        let total = self.expected.amount() + self.actual.amount();
        Difference { missing, extra, backgrounds: self.backgrounds(), total }
    }

    fn backgrounds(&self) -> Option<(Color, Color)> {
        Some((self.expected.ink.background, self.actual.ink.background))
            .filter(|&(a, b)| !self.is_color_blind && !is_like(a, b))
    }

    fn elements(&self, own: &AlignedInk, other: &AlignedInk) -> Vec<Element> {
        elements::unmatched(&own.elements, &other.elements, self.actual.alignment, self.tolerance, self.is_color_blind)
    }

    fn gaps(&self, own: &AlignedInk, other: &AlignedInk) -> Vec<Stroke> {
        if own.ink.is_floor { Vec::new() } else { gaps::bridged(other.seen(), own.seen(), self.tolerance) }
    }

    /// How far from a point the pixels may have what belongs there.
    fn reach(&self) -> f64 {
        self.area_tolerance + 0.75 * (self.expected.pixel() + self.actual.pixel())
    }

    /// The parts of one side's strokes that the other neither draws nor paints in another way.
    fn strokes(&self, own: &AlignedInk, other: &AlignedInk) -> Vec<Leftover> {
        // A pen may grow with its figure, or stay as it is.
        let growth = (own.alignment.scale / other.alignment.scale) as f32;
        let reach = |stroke: &Stroke, over: &Stroke, tolerance: f64| {
            let is_wide_enough = over.pen.max(over.pen * growth) > stroke.pen - PEN_TOLERANCE;
            let is_parallel = stroke.sine_to(over) <= PARALLEL + f64::from(stroke.angle_error.max(over.angle_error));
            // A thin line adds no ink to a wide one.
            let spare = f64::from(over.width * growth.min(1.0) - stroke.width).max(0.0) / 2.0;
            let is_alike = match self.is_color_blind {
                true => stroke.is_thin() == over.is_thin(),
                false => is_wide_enough && is_like(stroke.color, over.color),
            };
            is_alike.then_some(
                if is_parallel { tolerance } else { CROSSING * tolerance }
                    + if self.is_color_blind { 0.0 } else { spare },
            )
        };
        let cover = StrokeIndex::new(&other.strokes, self.tolerance);
        let mut leftovers = cover.leftovers(own.seen(), |stroke, over| reach(stroke, over, self.tolerance));
        if let Some(tolerance) = self.curve_tolerance {
            let parts: Vec<_> = leftovers.into_iter().flat_map(|left| left.parts).collect();
            leftovers = StrokeIndex::new(&other.strokes, tolerance).leftovers(&parts, |stroke, over| {
                reach(stroke, over, tolerance).filter(|_| stroke.is_walked || over.is_walked)
            });
        }
        let (Some(pixels), Some(others)) = (&own.ink.pixels, &other.ink.pixels) else { return leftovers };
        let length: f64 = leftovers.iter().map(|left| left.whole.length()).sum();
        let spacing = own.pixel().max(length / 1e6);
        for left in &mut leftovers {
            let is_unpainted = |at| !self.is_painted(left, at, (own, pixels), (other, others));
            left.parts = left.parts.iter().flat_map(|part| part.parts_where(spacing, is_unpainted)).collect();
        }
        leftovers.retain(|left| !left.parts.is_empty());
        // Where a stroke goes under a shape is known only to a pixel or two.
        let is_whole = |left: &Leftover| left.whole.length() == 0.0;
        let length: f64 = leftovers.iter().flat_map(|left| &left.parts).map(Stroke::length).sum();
        if length > 4.0 * own.pixel() || leftovers.iter().any(is_whole) { leftovers } else { Vec::new() }
    }

    /// Whether the other side's pixels account for a point of a stroke that none of its strokes covers.
    fn is_painted(
        &self,
        left: &Leftover,
        at: Point,
        own: (&AlignedInk, &Pixels),
        other: (&AlignedInk, &Pixels),
    ) -> bool {
        let (Stroke { color, width, .. }, normal) = (left.whole, left.whole.normal());
        let near = |(side, pixels): (&AlignedInk, &Pixels), test: &dyn Fn(usize) -> bool| {
            pixels.any_near(pixels.index(side.alignment.forward(at)), self.reach() * side.alignment.scale, test)
        };
        let has_color =
            |index| if self.is_color_blind { other.1.is_ink(index) } else { is_like(other.1.color(index), color) };
        if !left.is_checked {
            return near(other, &has_color);
        }
        if self.is_color_blind {
            // A wide pen paints an area, and so does a thin one on the edge of an area of its own colour.
            return !left.whole.is_thin() || near(own, &|index| own.1.is_area_of(index, color));
        }
        let half = f64::from(width) / 2.0 / if left.whole.is_thin() { 1.0 } else { own.0.alignment.scale };
        let aside = normal * (half - (0.1 * half).clamp(0.4, 0.4 + own.0.pixel()));
        let shows = |(side, pixels): (&AlignedInk, &Pixels), at| pixels.shows(side.alignment.forward(at), color);
        let is_edge = || near(own, &|index| own.1.is_area_of(index, color)) && near(other, &has_color);
        left.whole.is_thin() && (near(other, &|index| other.1.is_area_of(index, color)) || is_edge())
            || [at, at + aside, at - aside].into_iter().all(|at| shows(other, at) || !shows(own, at))
    }

    /// The samples of one side's ink that the other lacks. Thin lines are left to [`strokes`](Self::strokes), unless
    /// they run together into an area.
    fn area<'b>(&'b self, own: &'b AlignedInk, other: &'b AlignedInk) -> impl Iterator<Item = Point> + 'b {
        let both = own.ink.pixels.as_ref().zip(other.ink.pixels.as_ref());
        let (own_reach, other_reach) = (self.reach() * own.alignment.scale, self.reach() * other.alignment.scale);
        both.into_iter().flat_map(move |(pixels, others)| {
            pixels.samples().filter_map(move |here| {
                let at = own.alignment.backward(pixels.middle(here));
                let there = others.index(other.alignment.forward(at));
                let (color, is_thin) = (pixels.color(here), pixels.ink_kind(here) == InkKind::ThinLine);
                let is_line = is_thin || others.ink_kind(there) == InkKind::ThinLine;
                let counts = |pixels: &Pixels, index, reach| {
                    if is_line {
                        pixels.is_inside_area(index, reach)
                    } else {
                        pixels.is_solid(index) || pixels.is_on_top(index)
                    }
                };
                let is_there = |near| {
                    if self.is_color_blind { others.role(near) == pixels.role(color) } else { is_like(near, color) }
                };
                let is_missing =
                    || counts(pixels, here, own_reach) && !others.any_color_near(there, other_reach, is_there);
                // The ground that shows between shapes is seen as much as they are.
                let fills_hole = || {
                    !others.is_ink(there)
                        && counts(others, there, other_reach)
                        && !pixels.any_color_near(here, own_reach, |near| is_like(near, pixels.ground))
                };
                // Without colours, two areas still differ from one.
                let lacks_edge = || {
                    let differs =
                        |&near: &usize| !is_like(pixels.color(near), color) && pixels.ink_kind(near) == InkKind::Area;
                    !is_thin
                        && pixels.next_samples(here).iter().any(|near| differs(near) && pixels.is_solid(*near))
                        && others.is_inside_area(there, 2.0 * other_reach)
                };
                let differs = !is_there(others.color(there)) && (is_missing() || fills_hole());
                ((differs || self.is_color_blind && lacks_edge()) && others.ink_kind(there) != InkKind::Label)
                    .then_some(at)
            })
        })
    }
}
