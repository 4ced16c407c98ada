//! What shows of a picture, without the way in which it was drawn.

use rustc_hash::{FxHashMap, FxHashSet};

use super::elements::{self, Element};
use super::grid::GridInk;
use super::pixels::{Pixels, is_like};
use super::stroke_index::StrokeIndex;
use super::strokes::{self, Stroke, clamped};
use crate::drawing::{Color, Drawing, Mark, Pen, PenMode};
use crate::geometry::{Point, convex_hull, sides};
use crate::interrupt::{Interrupt, Interruptible};

/// How far rounding to whole steps moves a point: half the diagonal of a step, and a little.
const ROUNDING: f64 = 0.8;
/// A pen up to this part of its figure's size draws lines. A wider one paints areas.
const WIDEST_LINE: f64 = 1.0 / 7.0;
/// Lines that paint more than this part of the square of their figure's size run together into areas.
const DENSE: f64 = 0.35;
/// A figure that is fewer steps across is never dense, since even a thin line takes much of it.
const SMALLEST_DENSE: f64 = 16.0;
/// Wide lines that paint this part of the polygon around them leave no holes to speak of.
const SOLID: f64 = 0.9;
/// How far one thin line may lie beside another and still hide it.
const RETRACING: f64 = 0.1;
/// Strokes are looked for in the pixels at no more points than this, all together.
const MOST_POINTS: f64 = 4e6;

/// A picture's size and place, measured on its convex hull, so that neither depends on what was drawn twice.
#[derive(Clone, Copy, Debug)]
pub(super) struct HullMeasure {
    pub perimeter: f64,
    /// The centre of mass of the hull's outline.
    pub middle: Point,
}

/// The widths at which strokes are compared.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PenWidths {
    AsDrawn,
    /// Every line has the width 1, for where the pen may differ or need not grow with its figure.
    Thinned,
}

/// All that a picture's pens drew, whether it shows or not.
#[derive(Clone)]
pub(super) struct DrawnStrokes {
    all: Vec<Stroke>,
    /// Whether anything but thin lines that stand apart was drawn, so that only pixels can say what shows.
    has_areas: bool,
    is_dense: bool,
    /// The widest pen that [`PenWidths::Thinned`] reduces to 1, or `None` if it would change no pen.
    widest_line: Option<f64>,
    pub pens: PenWidths,
}

impl DrawnStrokes {
    /// All the arcs together become at most `arc_pieces` strokes.
    pub fn of(drawing: &Drawing, pens: PenWidths, arc_pieces: usize) -> Self {
        let mut all = traced(drawing, arc_pieces);
        let is_ink = |stroke: &&Stroke| !is_like(stroke.color, drawing.background);
        let ends = all.iter().filter(is_ink).flat_map(|stroke| stroke.ends);
        let hull = convex_hull(ends.collect());
        let size = diameter(&hull);
        // What is drawn twice paints no more.
        let mut distinct = FxHashSet::default();
        // A large picture is scaled down, and no line in it is thinner than a pixel.
        let painted = |stroke: &Stroke| stroke.length() * f64::from(stroke.pen).max(size / 1000.0);
        let painted: f64 = all.iter().filter(|stroke| distinct.insert(stroke.key())).map(painted).sum();
        let is_dense = painted > DENSE * size * size && size > SMALLEST_DENSE;

        let is_line = |stroke: &&Stroke| f64::from(stroke.pen) <= WIDEST_LINE * size;
        let widest = all.iter().filter(is_ink).filter(is_line).max_by(|a, b| a.pen.total_cmp(&b.pen));
        // Thinning would turn a blob into a drawing, and would let an eraser take all of a line that it only splits.
        let widest_line = widest.filter(|widest| {
            let is_blob = is_dense && painted > SOLID * area_of(&hull, f64::from(widest.pen) / 2.0);
            !widest.is_thin() && !is_blob && all.iter().all(|other| is_ink(&other) || other.pen >= widest.pen)
        });
        let widest_line = widest_line.map(|widest| f64::from(widest.pen));
        let mut strokes = Self { all: Vec::new(), has_areas: false, is_dense, widest_line, pens };
        for stroke in &mut all {
            stroke.width = strokes.width_of(stroke.pen.into(), stroke.color, drawing.background) as f32;
        }

        let visible = || drawing.scene().iter().filter(|mark| mark.is_visible());
        let is_area = |mark: &Mark| match mark {
            Mark::Polygon(_) | Mark::Flood(_) => true,
            Mark::Pen(pen) => pen.mode == PenMode::Reverse,
            Mark::Board(_) => drawing.floor().is_none() && visible().nth(1).is_some(),
            _ => false,
        };
        let rubs_out =
            |(mark, _, pen): (&Mark, _, Pen)| matches!(mark, Mark::Label(_)) && is_like(pen.color, drawing.background);
        strokes.has_areas = drawing.scene().iter().any(is_area)
            || all.iter().any(|stroke| !stroke.is_thin() || !is_ink(&stroke))
            || drawing.marks_with_pens().any(rubs_out);
        Self { all, ..strokes }
    }

    fn width_of(&self, pen: f64, color: Color, background: Color) -> f64 {
        let is_line = self.widest_line.is_some_and(|widest| pen as f32 <= widest as f32);
        if self.pens == PenWidths::Thinned && is_line && !is_like(color, background) { 1.0 } else { pen }
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// Whether it is all lines and arcs in one pen, so that nothing hides anything.
    pub fn is_in_one_pen(&self, drawing: &Drawing) -> bool {
        let is_plain = |(mark, _, pen): (&Mark, _, Pen)| match mark {
            Mark::Line(_) | Mark::Arc(_) => pen.mode == PenMode::Paint && !is_like(pen.color, drawing.background),
            _ => !mark.is_visible(),
        };
        drawing.marks_with_pens().all(is_plain)
            && self.all.array_windows().all(|[a, b]| (a.color, a.pen) == (b.color, b.pen))
    }

    pub fn needs_pixels(&self) -> bool {
        self.has_areas || self.is_dense
    }
}

/// The lines, arcs and outlines of a canvas, in their order.
fn traced(drawing: &Drawing, arc_pieces: usize) -> Vec<Stroke> {
    // Of an arc that is painted again and again, only the last counts.
    let mut last_arcs = FxHashMap::default();
    for (order, (mark, at, pen)) in (0_u32..).zip(drawing.marks_with_pens()) {
        if let Mark::Arc(arc) = mark {
            let heading = if strokes::is_circle(arc) { 0.0 } else { arc.heading };
            let shape = [at.x, at.y, arc.radius_ahead, arc.radius_across, arc.sweep, heading, pen.width];
            let shape = shape.map(|number| (number * 1e4 + 0.37).floor().to_bits());
            last_arcs.insert((shape, pen.color, pen.mode as u8), order);
        }
    }
    let arcs: FxHashSet<_> = last_arcs.into_values().collect();
    let mut all = Vec::new();
    for (order, (mark, at, pen)) in (0..).zip(drawing.marks_with_pens()) {
        let (at, width) = (clamped(at), pen.width.clamp(1.0, 1e30) as f32);
        let inverse = Color::from_channels(drawing.background.channels().map(|value| !value));
        let color = if pen.mode == PenMode::Reverse { inverse } else { pen.color };
        let is_walked = !matches!(mark, Mark::Arc(_));
        let mut trace = |points: &mut dyn Iterator<Item = Point>| {
            let first = points.next().unwrap_or_default();
            let ends = points.scan(first, |from, to| Some([std::mem::replace(from, to), to]));
            all.extend(ends.map(|ends| Stroke { width, pen: width, order, is_walked, ..Stroke::thin(ends, color) }));
        };
        match mark {
            Mark::Line(to) => trace(&mut [at, clamped(*to)].into_iter()),
            Mark::Arc(arc) if arcs.contains(&order) => {
                trace(&mut strokes::along_arc(at, arc, (arc_pieces / arcs.len()).clamp(20, 10_000)));
            }
            Mark::Polygon(polygon) if polygon.outlined => {
                trace(&mut polygon.corners.iter().chain(polygon.corners.first()).map(|&corner| clamped(corner)));
            }
            _ => {}
        }
    }
    all
}

/// Takes away what later thin lines of other colours retrace. Pixels cannot tell that from a crossing.
fn without_retraced(strokes: Vec<Stroke>) -> Vec<Stroke> {
    if strokes.iter().all(|stroke| stroke.color == strokes[0].color) {
        return strokes;
    }
    let mut latest = FxHashSet::default();
    let is_latest = |stroke: &Stroke| latest.insert(stroke.key());
    let (thin, wide): (Vec<_>, Vec<_>) = strokes.into_iter().rev().filter(is_latest).partition(Stroke::is_thin);
    let reach = |stroke: &Stroke, over: &Stroke| {
        let spare = f64::from(over.width - stroke.width) / 2.0;
        let runs_along = || stroke.sine_to(over) * stroke.length().min(over.length()) <= 3.0 * RETRACING + spare;
        (over.order > stroke.order && over.color != stroke.color && spare >= 0.0 && runs_along())
            .then_some(RETRACING + spare)
    };
    let leftovers = StrokeIndex::new(&thin, RETRACING).leftovers(&thin, reach);
    leftovers.into_iter().flat_map(|left| left.parts).chain(wide).collect()
}

/// The greatest distance between two corners of a convex polygon, to within half a percent.
fn diameter(hull: &[Point]) -> f64 {
    let width = |way: Point| {
        let offsets = || hull.iter().map(|corner| corner.dot(way));
        offsets().fold(f64::NEG_INFINITY, f64::max) - offsets().fold(f64::INFINITY, f64::min)
    };
    (0..36).map(|step| width(Point::towards(5.0 * f64::from(step)))).fold(0.0, f64::max)
}

/// The area of a convex polygon with a rim around it.
fn area_of(hull: &[Point], rim: f64) -> f64 {
    sides(hull).map(|[a, b]| a.cross(b)).sum::<f64>().abs() / 2.0
        + rim * sides(hull).map(|[a, b]| a.distance(b)).sum::<f64>()
}

/// All that shows of one picture.
pub(super) struct Ink {
    pub is_floor: bool,
    pub background: Color,
    /// The strokes that are seen.
    pub strokes: Vec<Stroke>,
    /// The strokes that are hidden, but so barely that the other picture may show them.
    pub barely_hidden: Vec<Stroke>,
    pub elements: Vec<Element>,
    pub pixels: Option<Pixels>,
    /// The corners of the convex polygon around it all, and the greatest distance between two of them.
    pub hull: Vec<Point>,
    pub size: f64,
    pub has_areas: bool,
    /// Whether [`PenWidths::Thinned`] reads it differently.
    pub has_wide_lines: bool,
    /// Whether every stroke ends on whole steps, as after rounding.
    pub is_on_whole_steps: bool,
    /// How far a curve that was walked in small steps may lie from the one that was meant.
    pub curve_drift: f64,
}

impl Ink {
    pub fn of(
        drawing: &Drawing,
        mut drawn: DrawnStrokes,
        with_pixels: bool,
        interrupt: &Interrupt,
    ) -> Interruptible<Self> {
        let (is_floor, mut all) = (drawing.floor().is_some(), std::mem::take(&mut drawn.all));
        let width_of = |pen: Pen| drawn.width_of(pen.width.max(1.0), pen.color, drawing.background);
        let pixels = if with_pixels && !is_floor { Some(Pixels::of(drawing, &width_of, interrupt)?) } else { None };
        let curve_drift = strokes::find_curves(&mut all);
        let is_on_whole_steps = all.iter().all(Stroke::is_on_whole_steps);
        let mut strokes = strokes::joined(without_retraced(all));
        for stroke in strokes.iter_mut().filter(|stroke| stroke.is_on_whole_steps()) {
            // Each end may have moved by half the diagonal of a step.
            stroke.angle_error = (std::f32::consts::SQRT_2 / stroke.length() as f32).min(1.0);
        }
        let (mut barely_hidden, mut corners) = (Vec::new(), Vec::new());
        if let Some(pixels) = &pixels {
            // The dot of a wide pen is a disc, which only the pixels can compare.
            strokes.retain(|stroke| stroke.is_thin() || stroke.length() > 0.0);
            let length: f64 = strokes.iter().map(Stroke::length).sum();
            let (spacing, reach) = (pixels.side().max(length / MOST_POINTS), ROUNDING + pixels.side());
            let seen = |stroke: &Stroke| stroke.parts_where(spacing, |at| pixels.is_seen(stroke, at, reach));
            let hidden = |stroke: &Stroke| stroke.parts_where(spacing, |at| pixels.is_barely_hidden(stroke, at, reach));
            barely_hidden = strokes.iter().filter(|_| drawn.has_areas).flat_map(hidden).collect();
            strokes = strokes.iter().flat_map(seen).collect();
            corners.extend(drawn.has_areas.then(|| pixels.outline()).into_iter().flatten());
        }
        let GridInk { mut elements, links } = GridInk::of(drawing, pixels.as_ref());
        elements.extend(elements::labels(drawing, pixels.as_ref()));
        strokes.extend(links);
        corners.extend(strokes.iter().flat_map(|stroke| stroke.ends).chain(elements.iter().map(|element| element.at)));
        let hull = convex_hull(corners);
        let size = diameter(&hull);
        let ink = Self {
            is_floor,
            background: pixels.as_ref().map_or(drawing.background, |pixels| pixels.ground),
            strokes,
            barely_hidden,
            elements,
            pixels,
            size,
            curve_drift: curve_drift.min(size / 100.0),
            hull,
            has_areas: drawn.has_areas,
            has_wide_lines: drawn.widest_line.is_some(),
            is_on_whole_steps,
        };
        interrupt.ask().map(|()| ink)
    }

    pub fn count(&self) -> usize {
        1 + self.strokes.len() + self.elements.len() + self.pixels.as_ref().map_or(0, |pixels| pixels.samples().len())
    }

    pub fn is_blank(&self) -> bool {
        self.count() == 1
    }

    /// How far rounding may have moved its ink: to whole steps, unless the drawing is only a few steps across.
    pub fn tolerance(&self) -> f64 {
        if self.is_floor { 0.25 } else { ROUNDING * (self.measure().perimeter / 120.0).clamp(1e-6, 1.0) }
    }

    pub fn measure(&self) -> HullMeasure {
        let sides = sides(&self.hull).map(|[a, b]| (a.distance(b), (a + b) * 0.5));
        let (length, sum) =
            sides.fold((0.0, Point::default()), |sums, (length, middle)| (sums.0 + length, sums.1 + middle * length));
        let middle = if length > 0.0 { sum * length.recip() } else { self.hull.first().copied().unwrap_or_default() };
        HullMeasure { perimeter: length, middle }
    }

    pub fn radius_from(&self, middle: Point) -> f64 {
        self.hull.iter().map(|&corner| (corner - middle).length()).fold(0.0, f64::max)
    }
}
