//! The pictures that a script showed and wiped, and then its last one, compared in their order.

use std::borrow::Cow;

use super::difference::rounded_score;
use super::{Allowed, Comparison, verdict};
use crate::drawing::{Drawing, Still};
use crate::message::CompareMessage;

#[derive(Clone, Copy)]
enum Picture<'a> {
    Wiped(&'a Still),
    Last(&'a Drawing),
}

impl<'a> Picture<'a> {
    fn drawing(self) -> Cow<'a, Drawing> {
        match self {
            Self::Wiped(still) => Cow::Owned(still.drawing()),
            Self::Last(drawing) => Cow::Borrowed(drawing),
        }
    }
}

/// At least one. A floor is seen only when it is printed, so one that is wiped at the very end changes nothing.
fn pictures(drawing: &Drawing) -> Vec<Picture<'_>> {
    let wiped = &drawing.wiped;
    let is_unseen = drawing.floor().is_some() && drawing.is_blank() && !wiped.stills.is_empty() && wiped.unkept == 0;
    let last = (!is_unseen).then_some(Picture::Last(drawing));
    wiped.stills.iter().map(|still| Picture::Wiped(still)).chain(last).collect()
}

/// A picture that is wiped and drawn again is still one picture.
fn drop_repetitions(pictures: &mut Vec<Picture>, should_stop: &mut dyn FnMut() -> bool) {
    pictures.dedup_by(|a, b| verdict::is_same_in_place(&a.drawing(), &b.drawing(), should_stop));
}

/// `None` if it was stopped.
pub(super) fn judge(
    expected: &Drawing,
    actual: &Drawing,
    allowed: Allowed,
    should_stop: &mut dyn FnMut() -> bool,
) -> Option<Comparison> {
    let (mut own, mut other) = (pictures(expected), pictures(actual));
    let unkept = (expected.wiped.unkept, actual.wiped.unkept);
    if own.len() != other.len() && unkept == (0, 0) {
        drop_repetitions(&mut own, should_stop);
        drop_repetitions(&mut other, should_stop);
    }
    let (count, other_count) = (own.len() + unkept.0, other.len() + unkept.1);
    let last = (own.pop()?, other.pop()?);

    // The first picture that differs is the one to show. Failing that, it is the last.
    let (mut right, mut wrong) = (0, None);
    for pair in own.into_iter().zip(other) {
        if !matches!(pair, (Picture::Wiped(a), Picture::Wiped(b)) if a == b) {
            let comparison = verdict::judge(&pair.0.drawing(), &pair.1.drawing(), allowed, should_stop)?;
            if !comparison.is_same {
                wrong = Some((right + 1, comparison));
                break;
            }
        }
        right += 1;
    }
    let (number, comparison) = match wrong {
        Some(wrong) => wrong,
        None => (count, verdict::judge(&last.0.drawing(), &last.1.drawing(), allowed, should_stop)?),
    };
    let account = match count == other_count {
        true if comparison.is_same || count == 1 => return Some(comparison),
        true => CompareMessage::InPicture { number, count, account: comparison.account },
        false => CompareMessage::PictureCount { expected: count, actual: other_count },
    };
    let score = rounded_score((right as f64 + comparison.score) / count.max(other_count) as f64);
    Some(Comparison { is_same: false, score, account: account.into(), picture: comparison.picture })
}
