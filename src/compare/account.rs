//! A difference, in words.

use rustc_hash::FxHashSet;

use super::alignment::Alignment;
use super::difference::{Difference, Surplus};
use super::ink::Ink;
use super::strokes::count_smooth;
use super::tokens::Kind;
use crate::message::{CompareMessage as Says, Message};

/// Why the two cannot be laid on each other at all.
pub(super) fn obstacle(expected: &Ink, actual: &Ink) -> Option<Says> {
    match (expected.is_blank(), actual.is_blank()) {
        (false, true) => Some(Says::NothingDrawn),
        (true, false) => Some(Says::NothingExpected),
        (false, false) if expected.is_floor && !actual.is_floor => Some(Says::OnCanvasNotFloor),
        (false, false) if !expected.is_floor && actual.is_floor => Some(Says::OnFloorNotCanvas),
        _ => None,
    }
}

/// With `digits` decimals at most, or three digits if it is smaller than that would show.
fn figure(number: f64, digits: i32) -> String {
    let digits = if number.abs() < 0.1 { 2 - number.abs().log10().floor().max(-12.0) as i32 } else { digits };
    crate::value::number_text((number.abs() * 10_f64.powi(digits)).round() / 10_f64.powi(digits)).to_string()
}

pub(super) fn of_same_shape(alignment: &Alignment, is_recolored: bool) -> Message {
    let Alignment { is_mirrored, angle, scale, shift, .. } = *alignment;
    let is_moved = |distance: f64| distance.abs() > (shift.length() / 100.0).min(0.05);
    let (across, up, degrees) = (figure(shift.x, 1), figure(shift.y, 1), figure(angle, 1));
    let changes = [
        is_mirrored.then_some(if angle == 180.0 { Says::MirroredUpsideDown } else { Says::Mirrored }),
        alignment.is_turned().then_some(if angle > 0.0 {
            Says::TurnedRight { degrees }
        } else {
            Says::TurnedLeft { degrees }
        }),
        (scale != 1.0).then(|| Says::Scaled { factor: figure(scale, if (scale - 1.0).abs() < 0.02 { 3 } else { 2 }) }),
        is_moved(shift.x).then_some(if shift.x > 0.0 {
            Says::MovedRight { distance: across }
        } else {
            Says::MovedLeft { distance: across }
        }),
        is_moved(shift.y).then_some(if shift.y > 0.0 {
            Says::MovedUp { distance: up }
        } else {
            Says::MovedDown { distance: up }
        }),
        is_recolored.then_some(Says::Recolored),
    ];
    let changes =
        changes.into_iter().flatten().map(Message::from).reduce(|earlier, last| Says::Changes { earlier, last }.into());
    changes.map_or(Says::SameDrawing, |changes| Says::SameShape { changes }).into()
}

/// `None` if so little is shared that a list of the rest would say nothing.
pub(super) fn of_difference(difference: &Difference) -> Option<Message> {
    let Difference { missing, extra, backgrounds, .. } = difference;
    let count = |side: &Surplus, kinds: &[Kind]| side.tokens.iter().filter(|token| kinds.contains(&token.kind)).count();
    let some = |count: usize| Some(count).filter(|&count| count > 0);
    let label = |side: &Surplus| {
        side.tokens.iter().find(|token| token.kind == Kind::Label).map(|label| label.text.chars().take(40).collect())
    };
    let (cells, labels) = ([Kind::PenCell, Kind::TextCell], [Kind::Label]);
    let is_on_board = |kind| !cells.contains(&kind) && !labels.contains(&kind);
    let on_boards = missing.tokens.iter().chain(&extra.tokens).filter(|token| is_on_board(token.kind));
    let (corners, on_boards): (Vec<_>, Vec<_>) = on_boards.partition(|token| token.kind == Kind::BoardCorner);
    let squares: FxHashSet<_> = on_boards.iter().map(|token| token.at.key()).collect();
    let (lacks_fill, adds_fill) = (missing.has_area(), extra.has_area());
    let is_one_each = count(missing, &labels) == 1 && count(extra, &labels) == 1;
    let changed_label: Option<String> =
        label(missing).filter(|text| is_one_each && Some(text) == label(extra).as_ref());
    let facts = [
        strokes(missing).map(|count| count.map_or(Says::StrokePartMissing, |count| Says::StrokesMissing { count })),
        strokes(extra).map(|count| count.map_or(Says::StrokePartExtra, |count| Says::StrokesExtra { count })),
        (!missing.gaps.is_empty()).then_some(Says::GapsExtra),
        (!extra.gaps.is_empty()).then_some(Says::GapsMissing),
        some(count(missing, &cells)).map(|count| Says::CellsMissing { count }),
        some(count(extra, &cells)).map(|count| Says::CellsExtra { count }),
        changed_label.clone().map(|text| Says::LabelChanged { text }),
        label(missing)
            .filter(|_| changed_label.is_none())
            .map(|text| Says::LabelsMissing { text, count: count(missing, &labels) }),
        label(extra)
            .filter(|_| changed_label.is_none())
            .map(|text| Says::LabelsExtra { text, count: count(extra, &labels) }),
        (!corners.is_empty()).then_some(Says::BoardDiffers),
        some(squares.len()).map(|count| Says::SquaresDiffer { count }),
        (lacks_fill && adds_fill).then_some(Says::FillsDiffer),
        (lacks_fill && !adds_fill).then_some(Says::FillMissing),
        (!lacks_fill && adds_fill).then_some(Says::FillExtra),
        backgrounds.map(|(expected, actual)| Says::OtherBackground {
            expected: expected.to_string(),
            actual: actual.to_string(),
        }),
    ];
    let is_unrelated = difference.score() < 0.3 && !missing.strokes.is_empty() && !extra.strokes.is_empty();
    let facts =
        facts.into_iter().flatten().map(Message::from).reduce(|earlier, last| Says::Facts { earlier, last }.into());
    facts.filter(|_| !is_unrelated)
}

/// How many strokes there are, if any, or `Some(None)` for a part of one.
fn strokes(surplus: &Surplus) -> Option<Option<usize>> {
    let mut wholes: Vec<_> = surplus.strokes.iter().map(|left| left.whole).collect();
    wholes.sort_by(|a, b| a.ends[0].x.total_cmp(&b.ends[0].x).then(a.ends[1].y.total_cmp(&b.ends[1].y)));
    wholes.dedup_by(|a, b| a.ends == b.ends);
    let (left, whole): (f64, f64) = (
        surplus.strokes.iter().flat_map(|left| &left.parts).map(|part| part.length()).sum(),
        wholes.iter().map(|whole| whole.length()).sum(),
    );
    let count = Some(count_smooth(&wholes)).filter(|&count| count > 0)?;
    Some(Some(count).filter(|_| count > 1 || left >= 0.7 * whole || whole - left < 3.0))
}
