//! Whether one picture is the same as another under some alignment, and if not, the nearest that it comes.

use std::sync::{Arc, OnceLock};

use super::alignment::{self, Alignment};
use super::difference::Difference;
use super::ink::{DrawnStrokes, Ink, PenWidths};
use super::overlay::{Overlay, Rounding};
use super::{Allowed, Comparison, explanation, picture};
use crate::drawing::{Color, Drawing};
use crate::interrupt::{Interrupt, Interruptible};
use crate::message::{CompareMessage, Message};

/// Alignments are tried until about this many strokes, elements and pixels have been compared.
const MOST_WORK: usize = 4_000_000;
/// The straight pieces that all of a drawing's arcs may become.
const MOST_ARC_PIECES: usize = 2_000_000;

/// The ink of an expected picture, kept for each way of reading it, since a whole class is compared with one picture.
#[derive(Default)]
pub(super) struct InkCache([[OnceLock<Arc<Ink>>; 2]; 2]);

impl InkCache {
    fn ink(
        &self,
        drawing: &Drawing,
        strokes: DrawnStrokes,
        with_pixels: bool,
        interrupt: &Interrupt,
    ) -> Interruptible<Arc<Ink>> {
        let slot = &self.0[strokes.pens as usize][usize::from(with_pixels)];
        if let Some(ink) = slot.get() {
            return Ok(Arc::clone(ink));
        }
        let ink = Ink::of(drawing, strokes, with_pixels, interrupt)?;
        Ok(Arc::clone(slot.get_or_init(|| Arc::new(ink))))
    }
}

/// The expected ink and the actual one, read in the same way.
struct InkPair {
    expected: Arc<Ink>,
    actual: Ink,
    pens: PenWidths,
}

impl InkPair {
    fn of(
        (expected, cache): (&Drawing, &InkCache),
        actual: &Drawing,
        pens: PenWidths,
        interrupt: &Interrupt,
    ) -> Interruptible<Self> {
        let own = DrawnStrokes::of(expected, pens, MOST_ARC_PIECES);
        // Arcs that far outnumber all the expected ink cannot match it, so they need not be fine.
        let other = DrawnStrokes::of(actual, pens, (30_000 + 20 * own.count()).min(MOST_ARC_PIECES));
        let with_pixels = own.needs_pixels() || other.needs_pixels();
        let read = |own, other, with_pixels| {
            let expected = cache.ink(expected, own, with_pixels, interrupt)?;
            Ok(Self { expected, actual: Ink::of(actual, other, with_pixels, interrupt)?, pens })
        };
        // The same lines in one pen paint the same pixels, which then need not be painted.
        if with_pixels && pens == PenWidths::AsDrawn && own.is_in_one_pen(expected) && other.is_in_one_pen(actual) {
            let pair = read(own.clone(), other.clone(), false)?;
            if pair.overlay(&Alignment::NONE, Rounding::None, false).fits() {
                return Ok(pair);
            }
        }
        read(own, other, with_pixels)
    }

    fn same(&self, explanation: Message) -> Comparison {
        same(&self.expected, &self.actual, explanation)
    }

    fn overlay<'a>(&'a self, alignment: &'a Alignment, rounding: Rounding, is_color_blind: bool) -> Overlay<'a> {
        Overlay::new(&self.expected, &self.actual, alignment, rounding, is_color_blind)
    }

    fn fits_in_place(&self, is_color_blind: bool) -> bool {
        self.overlay(&Alignment::NONE, Rounding::ToSteps, is_color_blind).fits()
    }
}

/// Whether the two were drawn by the very same marks.
fn is_identical(a: &Drawing, b: &Drawing) -> bool {
    a.scene() == b.scene()
        && a.background == b.background
        && a.floor().is_some() == b.floor().is_some()
        && (!a.has_floods() || (a.edges(), a.viewport) == (b.edges(), b.viewport))
}

/// The colour around its figure, and whether that is all that shows.
pub(super) fn ground(drawing: &Drawing, interrupt: &Interrupt) -> Interruptible<(Color, bool)> {
    let strokes = DrawnStrokes::of(drawing, PenWidths::AsDrawn, MOST_ARC_PIECES);
    let with_pixels = strokes.needs_pixels();
    Ink::of(drawing, strokes, with_pixels, interrupt).map(|ink| (ink.background, ink.is_blank()))
}

/// Whether they are the same with nothing allowed. False if it was stopped.
pub(super) fn is_same_in_place(a: &Drawing, b: &Drawing, interrupt: &Interrupt) -> bool {
    is_identical(a, b)
        || InkPair::of((a, &InkCache::default()), b, PenWidths::AsDrawn, interrupt)
            .is_ok_and(|pair| pair.fits_in_place(false))
}

pub(super) fn compare_pictures(
    expected @ (drawing, cache): (&Drawing, &InkCache),
    actual: &Drawing,
    allowed: Allowed,
    interrupt: &Interrupt,
) -> Interruptible<Comparison> {
    if is_identical(drawing, actual) {
        let ink =
            cache.ink(drawing, DrawnStrokes::of(drawing, PenWidths::AsDrawn, MOST_ARC_PIECES), false, interrupt)?;
        return Ok(same(&ink, &ink, CompareMessage::SameDrawing.into()));
    }
    let drawn = InkPair::of(expected, actual, PenWidths::AsDrawn, interrupt)?;
    if drawn.fits_in_place(false) {
        return Ok(drawn.same(CompareMessage::SameDrawing.into()));
    }
    let has_wide_lines = drawn.expected.has_wide_lines || drawn.actual.has_wide_lines;
    let thinned =
        if has_wide_lines { Some(InkPair::of(expected, actual, PenWidths::Thinned, interrupt)?) } else { None };
    let comparison = search(&drawn, thinned.as_ref(), allowed, interrupt);
    interrupt.ask().map(|()| comparison)
}

fn same(expected: &Ink, actual: &Ink, explanation: Message) -> Comparison {
    let hulls = (!expected.hull.is_empty()).then(|| [expected.measure(), actual.measure()]);
    Comparison { is_same: true, score: 1.0, explanation, picture: picture::of(expected, &Difference::default()), hulls }
}

/// Looks for an alignment under which two pictures are the same, given that they are not as they lie.
fn search(drawn: &InkPair, thinned: Option<&InkPair>, allowed: Allowed, interrupt: &Interrupt) -> Comparison {
    // Where the pen may differ, what is left over is told by the lines alone.
    let main = thinned.filter(|_| allowed.color).unwrap_or(drawn);
    let pairs = || [drawn].into_iter().chain(thinned);
    if allowed.color && pairs().any(|pair| pair.fits_in_place(true)) {
        return drawn.same(explanation::of_same_shape(&Alignment::NONE, true));
    }
    let under = |alignment| main.overlay(alignment, Rounding::ToSteps, allowed.color).difference();
    let different = |difference: Difference, explanation| {
        let picture = picture::of(&main.expected, &difference);
        Comparison { is_same: false, score: difference.score(), explanation, picture, hulls: None }
    };
    let mut best = under(&Alignment::NONE);
    if let Some(obstacle) = explanation::obstacle(&drawn.expected, &drawn.actual) {
        return Comparison { score: 0.0, ..different(best, obstacle.into()) };
    }

    let most = (MOST_WORK / (drawn.expected.count() + drawn.actual.count())).clamp(2, 24);
    let proposals: Vec<_> =
        pairs().map(|pair| (pair, alignment::propose(&pair.expected, &pair.actual, allowed, most))).collect();
    let close = || proposals.iter().flat_map(|(pair, found)| found.close.iter().map(move |close| (*pair, close)));
    let all = || pairs().map(|pair| (pair, &Alignment::NONE)).chain(close());
    // Exact fits are tried first, since they give the true explanation. If the pictures nearly agree and one only lacks
    // ink, no rough fit is tried at all: a slight turn could otherwise hide a missing stroke.
    let only_lacks_ink = best.is_one_sided() && best.score() > 0.8;
    let roundings = if only_lacks_ink { &[Rounding::None][..] } else { &[Rounding::None, Rounding::ToSteps] };
    let fitting = |tries: Vec<(&InkPair, &Alignment)>, is_color_blind: bool| {
        let fits = |rounding, (pair, alignment): (&InkPair, &Alignment)| {
            let has_drifted = !alignment.is_allowed(allowed) && alignment.is_forgiven(allowed, &pair.expected);
            let rounding = if has_drifted && rounding == Rounding::ToSteps { Rounding::AfterDrift } else { rounding };
            pair.overlay(alignment, rounding, is_color_blind).fits()
        };
        let tries = roundings.iter().flat_map(|&rounding| tries.iter().map(move |&attempt| (rounding, attempt)));
        let (_, (pair, &alignment)) =
            tries.take_while(|_| interrupt.ask().is_ok()).find(|&(rounding, attempt)| fits(rounding, attempt))?;
        // A pen need not grow with its drawing, but otherwise thinning may have hidden a change of it.
        let pair = if alignment.scale == 1.0 { drawn } else { pair };
        Some((alignment, is_color_blind && !pair.overlay(&alignment, Rounding::ToSteps, false).fits()))
    };
    let is_permitted = |&(pair, alignment): &(&InkPair, &Alignment)| {
        alignment.is_permitted(allowed, &pair.expected)
            && (pair.pens == PenWidths::AsDrawn || allowed.color || alignment.scale != 1.0)
    };
    if let Some((alignment, is_recolored)) = fitting(close().filter(is_permitted).collect(), allowed.color) {
        return drawn.same(explanation::of_same_shape(&alignment, is_recolored));
    }
    if allowed.drift && !only_lacks_ink && drawn.expected.curve_drift + drawn.actual.curve_drift > 0.0 {
        let mut tries = all().filter(is_permitted).filter(|(_, tried)| tried.is_allowed(allowed));
        let fits = |&(pair, tried): &(&InkPair, &Alignment)| {
            interrupt.ask().is_ok() && pair.overlay(tried, Rounding::OfCurves, allowed.color).fits()
        };
        if let Some((_, alignment)) = tries.find(fits) {
            return drawn.same(explanation::of_same_shape(alignment, false));
        }
    }

    let nearest = proposals.iter().filter(|(pair, _)| pair.pens == main.pens).flat_map(|(_, found)| &found.nearest);
    for difference in nearest.take_while(|_| interrupt.ask().is_ok()).map(under) {
        // A worse fit that happens to share a little more would only be harder to read.
        if !difference.is_empty() && difference.score() > best.score() + 0.05 {
            best = difference;
        }
    }
    // Only an explanation that names something forbidden explains the verdict.
    let explains = |&(alignment, is_recolored): &(Alignment, bool)| {
        is_recolored && !allowed.color || !alignment.is_allowed(allowed)
    };
    let explanation = match fitting(all().collect(), true).filter(explains) {
        Some((alignment, is_recolored)) => explanation::of_same_shape(&alignment, is_recolored && !allowed.color),
        None => explanation::of_difference(&best).unwrap_or(CompareMessage::OtherDrawing.into()),
    };
    different(best, explanation)
}
