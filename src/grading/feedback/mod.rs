//! Finds the first wrong move of a wrong drawing, and says what its line of code did.
//!
//! A move is wrong if its ink is not on the target, so the order in which the solution draws does not matter. The
//! answer is run again on a timeline, which knows the step of each move and the turns between two moves.

mod figure;
mod moves;

use std::collections::BTreeSet;
use std::ops::Range;

use figure::{Fault, Figure};
use moves::Move;

use super::running::Program;
use crate::analysis::NodeKind;
use crate::compare::Allowed;
use crate::drawing::{Color, Drawing, NamedColor};
use crate::geometry::normalize;
use crate::ide::Document;
use crate::message::{GradeMessage, Message};
use crate::session::Session;
use crate::source::Location;
use crate::timeline::Recording;
use crate::value::number_text;

/// A turn is looked for among so many steps before its move.
const MOST_STEPS_BACK: u64 = 500;
/// The most calls under way, and the most moves on either side of a wrong one, that are looked at.
const MOST_CALLS: usize = 200;
const MOST_MOVES_OF_CALL: usize = 12;

pub(super) struct WrongMove {
    pub message: Message,
    pub line: usize,
    /// The step of the statement that is at fault.
    pub step: u64,
}

/// A `right` or a `left` that was run.
#[derive(Clone, Copy)]
struct Turn {
    line: usize,
    /// Where its call starts in the text, and where the definition around it does.
    offset: usize,
    procedure: Option<usize>,
    step: u64,
    is_right: bool,
    /// In its own direction, from 0 up to 360.
    degrees: f64,
}

/// `session` must be new. It is left with the timeline of the answer's run.
pub(super) fn first_wrong_move(
    session: &mut Session,
    program: &Program<'_>,
    recording: &Recording,
    target: &Drawing,
    allowed: Allowed,
) -> Option<WrongMove> {
    let document = Document::new(session, program.name, program.text);
    session.timeline().open(program.name, program.text, recording);
    let first_step = moves::first_judged_step(session, recording);
    let ends_with_pen_down = session.turtle().is_pen_down;
    let (own, figure) = match target.floor() {
        Some(floor) => (moves::on_floor(session, program.name, first_step)?, Figure::of_floor(floor)?),
        None => (moves::on_canvas(session, program.name)?, Figure::of_canvas(target)?),
    };
    let (index, fault) = figure.first_fault(&own, allowed)?;
    if own[index].is_of_test {
        let line = own[..index].iter().rev().find_map(|earlier| earlier.line)?;
        return Some(WrongMove { message: GradeMessage::LeavesTurtle { line }.into(), line, step: own[index].step });
    }
    if matches!(fault, Fault::Direction { .. } | Fault::Length { .. })
        && let Some((line, call)) = call_around(session, program.name, &own, index)
        && call.start < index
        && call.len() > 2
        && figure.fits_elsewhere(&own[call.clone()], &own[..call.start])
    {
        let message = after_sides(moves::sides_before(&own, call.start), GradeMessage::MisplacedCall { line });
        return Some(WrongMove { message, line, step: own[call.start].step });
    }
    let (mut line, mut step) = (own[index].line?, own[index].step);
    let since = index.checked_sub(1).map_or(first_step, |before| own[before].step);
    let message = match fault {
        Fault::Length { expected } if target.floor().is_some() => match (own[index].length() - expected).round() {
            extra if extra > 0.0 => GradeMessage::CellsTooFar { line, count: extra as usize },
            extra => GradeMessage::CellsShort { line, count: -extra as usize },
        },
        Fault::Length { expected } => {
            let [actual, expected] = told_apart(own[index].length(), expected);
            GradeMessage::WrongLength { line, actual, expected }
        }
        Fault::Direction { to_the_right } => {
            let degrees = rounded(to_the_right.abs(), 1);
            let mut suspects = turns(session, &document, program.name, since, step);
            let earlier = turns(session, &document, program.name, first_step, since);
            keep_likeliest(&mut suspects, &earlier);
            let lines: BTreeSet<_> = suspects.iter().flatten().map(|turn| turn.line).collect();
            match suspects[..] {
                [Some(ref turn)] => {
                    (line, step) = (turn.line, turn.step);
                    wrong_turn(turn, to_the_right)
                }
                // Of several turns, any may be the wrong one.
                [_, _, ..] => {
                    let first = suspects.iter().flatten().next()?;
                    (line, step) = (first.line, first.step);
                    let (count, side) = (lines.len(), if to_the_right > 0.0 { "left" } else { "right" });
                    let lines = lines.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
                    GradeMessage::TurnsTooFar { count, lines, degrees, side }
                }
                _ if to_the_right > 0.0 => GradeMessage::NeedsRightTurn { line, degrees },
                _ => GradeMessage::NeedsLeftTurn { line, degrees },
            }
        }
        Fault::Color { expected } => {
            GradeMessage::WrongColor { line, actual: color_name(own[index].pen.color), expected: color_name(expected) }
        }
        Fault::Width { expected } => {
            let [actual, expected] = told_apart(own[index].pen.width, expected);
            GradeMessage::WrongWidth { line, actual, expected }
        }
        Fault::Gap { actual, expected } => {
            let [actual, expected] = told_apart(actual, expected);
            match only_hop(session, program.name, since + 1, step) {
                Some(hop) => {
                    (line, step) = hop;
                    GradeMessage::WrongLength { line, actual, expected }
                }
                None => GradeMessage::WrongGap { line, actual, expected },
            }
        }
        Fault::StartsEarly { distance } => {
            line = call_begun_after(session, program.name, since, step).unwrap_or(line);
            GradeMessage::StartsEarly { line, distance: rounded(distance, 2) }
        }
        Fault::Misplaced => GradeMessage::Misplaced { line },
        Fault::Stray => GradeMessage::Stray { line },
        Fault::OffCurve => GradeMessage::OffCurve { line },
        Fault::EndsEarly if !ends_with_pen_down => GradeMessage::PenStaysUp { line },
        Fault::EndsEarly => GradeMessage::EndsEarly { line },
    };
    let count = moves::sides_before(&own, index + usize::from(fault == Fault::EndsEarly));
    Some(WrongMove { message: after_sides(if fault == Fault::OffCurve { 0 } else { count }, message), line, step })
}

fn after_sides(count: usize, fault: GradeMessage) -> Message {
    if count == 0 { fault.into() } else { GradeMessage::RightSoFar { count, then: fault.into() }.into() }
}

/// Keeps only the one turn that is new, if all the others are in other procedures, and have led to right moves before.
fn keep_likeliest(suspects: &mut Vec<Option<Turn>>, earlier: &[Option<Turn>]) {
    let is_same = |old: &Turn, own: &Turn| old.offset == own.offset && (old.degrees - own.degrees).abs() < 1e-6;
    let is_proven = |own: &&Turn| earlier.iter().flatten().any(|old| is_same(old, own));
    let (proven, new): (Vec<_>, Vec<_>) = suspects.iter().flatten().partition(is_proven);
    if let [&only] = new[..]
        && proven.iter().all(|other| other.procedure != only.procedure)
    {
        *suspects = vec![Some(only)];
    }
}

/// Words a turn after which the turtle should point further `to_the_right`.
fn wrong_turn(&Turn { line, is_right, degrees, .. }: &Turn, to_the_right: f64) -> GradeMessage {
    let wanted = normalize(degrees + if is_right { to_the_right } else { -to_the_right });
    // A pupil who has turned by more than half a turn thinks in that direction.
    let wanted = if wanted > 180.01 && (degrees <= 180.0 || wanted > 359.9) { wanted - 360.0 } else { wanted };
    let [actual, expected] = told_apart(degrees, wanted.abs());
    match wanted {
        _ if wanted.abs() < 0.1 => GradeMessage::ShouldNotTurn { line },
        _ if wanted > 0.0 => GradeMessage::WrongTurn { line, actual, expected },
        _ if is_right => GradeMessage::ShouldTurnLeft { line, actual, expected },
        _ => GradeMessage::ShouldTurnRight { line, actual, expected },
    }
}

/// Each change of the heading from one step to another. It is `None` unless a turn in the answer's own file made it.
fn turns(session: &mut Session, document: &Document, name: &str, from: u64, to: u64) -> Vec<Option<Turn>> {
    let (from, mut turns) = (from.max(to.saturating_sub(MOST_STEPS_BACK)), Vec::new());
    moves::seek(session, from);
    for step in from..to {
        // While an input is being calculated, the turn is the call that a caller waits in.
        let places: Vec<_> = session.calls().take(8).filter_map(|call| call.location).collect();
        let before = session.turtle().heading;
        moves::seek(session, step + 1);
        let change = normalize(session.turtle().heading - before);
        if change == 0.0 {
            continue;
        }
        turns.push(places.iter().filter(|place| place.file == name).find_map(|place| {
            let around =
                || document.tree().walk().filter(|node| node.span().range().contains(&place.span.start.offset));
            let definition = around().find(|node| matches!(node.kind(), NodeKind::Definition { .. }));
            let procedure = definition.map(|node| node.span().start.offset);
            let (start, is_right) = around().find_map(|node| match node.kind() {
                NodeKind::Call { builtin: Some("right"), .. } | NodeKind::Opcode(3) => Some((node.span().start, true)),
                NodeKind::Call { builtin: Some("left"), .. } | NodeKind::Opcode(4) => Some((node.span().start, false)),
                _ => None,
            })?;
            let degrees = if is_right { change } else { 360.0 - change };
            Some(Turn { line: start.line, offset: start.offset, procedure, step, is_right, degrees })
        }));
    }
    turns
}

/// The line and the step of the one statement that moves the turtle from one step to another, if only one does.
fn only_hop(session: &mut Session, name: &str, from: u64, to: u64) -> Option<(usize, u64)> {
    let (from, mut hops) = (from.max(to.saturating_sub(MOST_STEPS_BACK)), Vec::new());
    moves::seek(session, from);
    for step in from..to {
        let (before, place) = (session.turtle(), session.calls().next().and_then(|call| call.location));
        moves::seek(session, step + 1);
        if session.turtle().position != before.position {
            hops.push(place.filter(|place| place.file == name).map(|place| (place.span.start.line, step)));
        }
    }
    if let [only] = hops[..] { only } else { None }
}

/// The places of the calls that are under way at a step, from the outermost to the step's own statement.
fn places_at(session: &mut Session, step: u64) -> Vec<Location> {
    moves::seek(session, step);
    let mut places: Vec<_> = session.calls().take(MOST_CALLS).filter_map(|call| call.location).collect();
    places.reverse();
    places
}

/// The line of the call of the procedure that has drawn a move, and the indices of the moves that the call has drawn.
fn call_around(session: &mut Session, name: &str, own: &[Move], index: usize) -> Option<(usize, Range<usize>)> {
    let mut callers = places_at(session, own[index].step);
    callers.pop();
    let line = callers.last().filter(|place| place.file == name)?.span.start.line;
    let mut is_inside = |other: &&Move| {
        let places = places_at(session, other.step);
        places.len() > callers.len() && places.starts_with(&callers)
    };
    let before = own[..index].iter().rev().take(MOST_MOVES_OF_CALL).take_while(&mut is_inside).count();
    Some((line, index - before..index + own[index..].iter().take(MOST_MOVES_OF_CALL).take_while(is_inside).count()))
}

/// The line of the outermost call that is under way at `step`, and was not yet at the step `since`.
fn call_begun_after(session: &mut Session, name: &str, since: u64, step: u64) -> Option<usize> {
    let [earlier, later] = [since, step].map(|step| places_at(session, step));
    let shared = earlier.iter().zip(&later).take_while(|(one, other)| one == other).count();
    later[shared..].iter().find(|place| place.file == name).map(|place| place.span.start.line)
}

fn rounded(number: f64, digits: i32) -> String {
    number_text((number * 10_f64.powi(digits)).round() / 10_f64.powi(digits)).to_string()
}

/// Two numbers, with two decimals, or with as many as it takes to tell them apart.
fn told_apart(a: f64, b: f64) -> [String; 2] {
    let with = |digits| [a, b].map(|number| rounded(number, digits));
    (2..6).map(with).find(|[a, b]| a != b).unwrap_or_else(|| with(2))
}

/// A colour as `setpencolor` takes it.
fn color_name(color: Color) -> String {
    let name = NamedColor::names().find(|name| NamedColor::named(name).is_some_and(|named| named.color == color));
    name.map_or_else(|| color.to_string(), String::from)
}
