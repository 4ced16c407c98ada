//! The pictures that a script showed and wiped, and then its last one, compared in their order.

use std::borrow::Cow;

use super::difference::rounded_score;
use super::verdict::{self, InkCache};
use super::{Allowed, Comparison, HullMeasure};
use crate::drawing::{Drawing, WipedPicture, WipedPictures};
use crate::geometry::{Point, point};
use crate::interrupt::{Interrupt, Interruptible};
use crate::message::CompareMessage;

/// After a wrong picture, this many of the rest stand for them all in the score.
const MOST_SAMPLED: usize = 12;

#[derive(Clone, Copy)]
enum Picture<'a> {
    Wiped(&'a WipedPicture),
    Last(&'a Drawing),
}

impl<'a> Picture<'a> {
    fn drawing(self) -> Cow<'a, Drawing> {
        match self {
            Self::Wiped(picture) => Cow::Owned(picture.drawing()),
            Self::Last(drawing) => Cow::Borrowed(drawing),
        }
    }
}

/// A drawing's pictures in order, of which there is at least one.
///
/// A floor is seen only when it is printed, so one that is wiped at the very end adds no blank picture.
fn pictures<'a>(drawing: &'a Drawing, wiped: &'a WipedPictures) -> Vec<Picture<'a>> {
    let is_unseen = drawing.floor().is_some() && drawing.is_blank() && !wiped.pictures.is_empty() && wiped.dropped == 0;
    let last = (!is_unseen).then_some(Picture::Last(drawing));
    wiped.pictures.iter().map(|picture| Picture::Wiped(picture)).chain(last).collect()
}

/// Drops each picture that repeats the one before it, and the blank gaps between an animation's frames.
fn drop_repetitions(pictures: &mut Vec<Picture>, interrupt: &Interrupt) {
    let grounds: Vec<_> = pictures.iter().map(|picture| verdict::ground(&picture.drawing(), interrupt).ok()).collect();
    // A blank picture in a colour of its own is a flash, and the last one is the result.
    let is_gap = |index: usize| {
        let Some((color, true)) = grounds[index].filter(|_| index + 1 < grounds.len()) else { return false };
        grounds[index.saturating_sub(1)..=index + 1].contains(&Some((color, false)))
    };
    *pictures = (0..grounds.len()).filter(|&index| !is_gap(index)).map(|index| pictures[index]).collect();
    pictures.dedup_by(|a, b| verdict::is_same_in_place(&a.drawing(), &b.drawing(), interrupt));
}

/// Whether one shift, turn, mirroring and scaling takes all the expected pictures to the actual ones, as far as their
/// middles and sizes tell. Were each picture allowed its own alignment, a ball could jump about instead of rolling.
fn moves_alike(hulls: &[[HullMeasure; 2]], allowed: Allowed) -> bool {
    let count = hulls.len() as f64;
    let mean_perimeter = |side: usize| hulls.iter().map(|pair| pair[side].perimeter).sum::<f64>() / count;
    let means =
        [0, 1].map(|side| hulls.iter().fold(Point::default(), |sum, pair| sum + pair[side].middle) * count.recip());
    let has_sizes = allowed.scale && mean_perimeter(0) > 0.0;
    let scale = if has_sizes { mean_perimeter(1) / mean_perimeter(0) } else { 1.0 };
    let keeps_sizes = !has_sizes
        || hulls
            .iter()
            .all(|[own, other]| (own.perimeter * scale - other.perimeter).abs() <= 20.0 + 0.15 * other.perimeter);
    let follows = |is_mirrored: bool| {
        let flip = if is_mirrored { -1.0 } else { 1.0 };
        let offsets = || {
            let offsets =
                hulls.iter().map(|[own, other]| (own.middle - means[0], other.middle - means[1], other.perimeter));
            offsets.map(|(own, other, perimeter)| (point(flip * own.x, own.y), other, perimeter))
        };
        // The turn and scale that fit best, by least squares, as a complex factor.
        let sum =
            offsets().fold(Point::default(), |sum, (own, other, _)| sum + point(own.dot(other), own.cross(other)));
        let turn = match (allowed.turn && sum.length() > 0.0, is_mirrored) {
            (true, _) => sum * sum.length().recip(),
            (false, true) => point(sum.x.signum(), 0.0),
            (false, false) => point(1.0, 0.0),
        };
        offsets().all(|(own, other, perimeter)| {
            let moved = (own * turn.x + point(-own.y, own.x) * turn.y) * scale;
            (moved - other).length() <= 2.0 + 0.01 * perimeter + 0.1 * other.length()
        })
    };
    hulls.is_empty() || keeps_sizes && (follows(false) || allowed.mirror && follows(true))
}

/// Unless the expected script wiped a picture, only the last ones count.
pub(super) fn compare_sequences(
    (expected, cache): (&Drawing, &InkCache),
    actual: &Drawing,
    allowed: Allowed,
    interrupt: &Interrupt,
) -> Interruptible<Comparison> {
    let wiped = expected.all_wiped();
    if wiped.is_empty() {
        return verdict::compare_pictures((expected, cache), actual, allowed, interrupt);
    }
    let wiped = (wiped, actual.all_wiped());
    let (mut own, mut other) = (pictures(expected, &wiped.0), pictures(actual, &wiped.1));
    let dropped = (wiped.0.dropped, wiped.1.dropped);
    if own.len() != other.len() && dropped == (0, 0) {
        drop_repetitions(&mut own, interrupt);
        drop_repetitions(&mut other, interrupt);
    }
    // A picture may be rubbed out in ways that no mark tells, so what each pause showed is tried too.
    let paused = (other.len() < own.len() && dropped == (0, 0)).then(|| actual.with_pauses(2 * own.len())).flatten();
    if let Some(paused) = &paused {
        let mut shown = pictures(actual, paused);
        drop_repetitions(&mut shown, interrupt);
        other = if shown.len() == own.len() { shown } else { other };
    }
    let (count, other_count) = (own.len() + dropped.0, other.len() + dropped.1);
    let last = own.pop().zip(other.pop());
    let pairs: Vec<_> = own.into_iter().zip(other).chain(last).collect();
    let may_move = allowed.shift || allowed.turn || allowed.mirror || allowed.scale;
    let compared = |(own, other): (Picture, Picture)| {
        verdict::compare_pictures((&own.drawing(), &InkCache::default()), &other.drawing(), allowed, interrupt)
    };

    // The first picture that differs is the one to show. Failing that, it is the last.
    let (mut right, mut hulls) = (0, Vec::new());
    let comparison = loop {
        let is_last = right + 1 == pairs.len();
        if is_last || may_move || !matches!(pairs[right], (Picture::Wiped(a), Picture::Wiped(b)) if a == b) {
            let comparison = compared(pairs[right])?;
            hulls.extend(comparison.hulls);
            if !comparison.is_same || is_last {
                break comparison;
            }
        }
        right += 1;
    };
    let rest = &pairs[right + 1..];
    let sampled = rest.iter().step_by(rest.len() / MOST_SAMPLED + 1).map(|&pair| Ok(compared(pair)?.score));
    let sampled: Vec<_> = sampled.collect::<Interruptible<_>>()?;
    let later = sampled.iter().sum::<f64>() * rest.len() as f64 / sampled.len().max(1) as f64;
    let mut share = (right as f64 + comparison.score + later) / count.max(other_count) as f64;
    let explanation = match (count == other_count, comparison.is_same) {
        (false, _) => CompareMessage::PictureCount { expected: count, actual: other_count },
        (true, true) if may_move && !moves_alike(&hulls, allowed) => {
            share /= 2.0;
            CompareMessage::OtherMotion
        }
        (true, false) if count > 1 => {
            let number = if rest.is_empty() { count } else { right + 1 };
            CompareMessage::InPicture { number, count, account: comparison.explanation.clone() }
        }
        (true, _) => return Ok(comparison),
    };
    Ok(Comparison { is_same: false, score: rounded_score(share), explanation: explanation.into(), ..comparison })
}
