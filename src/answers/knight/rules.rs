//! Judges one path by the rules and the demands.

use super::Route;
use super::properties::describe;
use crate::answers::judgement::{Fault, square_name};
use crate::answers::{Demands, Judgement};
use crate::drawing::{Board, Change, Link, Piece, Pieces};
use crate::message::AnswerMessage;
use crate::puzzles::knight::{self, Leaper, Misstep};

/// On a larger board the numbers after a fault could not be read, and are left out of the picture.
const MOST_NUMBERS_DRAWN: usize = 10_000;

pub fn judge(demands: &Demands, route: &Route) -> Judgement {
    let (fault, area) = (fault(demands, route), route.area(demands));
    let right = fault.as_ref().map_or(route.length, |fault| fault.right.min(route.length));
    let closed = right == area && is_closed(demands, route);
    let judgement = match &fault {
        Some(fault) => Judgement::invalid(fault.message.clone(), right, area),
        None => Judgement { count: Some(1), ..Judgement::valid(describe(route, closed)) },
    };
    Judgement {
        closed: Some(closed),
        length: Some(route.length),
        size: Some(route.size),
        start: route.squares.first().copied(),
        picture: Some(picture(demands, route, fault.as_ref(), right, closed).into()),
        ..judgement
    }
}

fn is_closed(demands: &Demands, route: &Route) -> bool {
    route.length > 2 && demands.leaper.joins(route.squares[0], route.squares[route.length - 1])
}

/// The first rule or demand that the path breaks.
pub(super) fn fault(demands: &Demands, route: &Route) -> Option<Fault> {
    if route.squares.is_empty() && route.flaw.is_some() {
        return route.table_fault();
    }
    Fault::of_size(route.size, demands.size)
        .or_else(|| misstep(demands, route))
        .or_else(|| route.table_fault())
        .or_else(|| unmet_demand(demands, route))
}

fn misstep(demands: &Demands, route: &Route) -> Option<Fault> {
    let mut options = knight::Options::new(route.size);
    (options.holes, options.leaper) = (demands.holes.clone(), demands.leaper);
    let (index, misstep) =
        match knight::first_misstep(&options, &route.squares[..route.length.min(route.squares.len())]) {
            Ok(found) => found?,
            Err(refusal) => return Some(Fault::new(refusal, 0, &[])),
        };
    let number = |index: usize| route.first_number + index as i64;
    let (step, square, moved) =
        (number(index), &route.squares[index..=index], &route.squares[index.saturating_sub(1)..=index]);
    Some(match misstep {
        Misstep::OffBoard => Fault::new(AnswerMessage::StepOffBoard { step }, index, moved),
        Misstep::Hole => Fault::new(AnswerMessage::StepOnHole { step }, index, square),
        Misstep::Revisit(earlier) => {
            Fault::new(AnswerMessage::SameSquare { earlier: number(earlier), step }, index, square)
        }
        Misstep::NoLeap => Fault::new(no_move(demands.leaper, step - 1, step), index, moved),
    })
}

fn no_move(leaper: Leaper, from: i64, to: i64) -> AnswerMessage {
    match leaper {
        Leaper::KNIGHT => AnswerMessage::NoKnightMove { from, to },
        other => AnswerMessage::NoLeap { from, to, leaper: other.to_string() },
    }
}

/// What a path that breaks no rule still lacks.
fn unmet_demand(demands: &Demands, route: &Route) -> Option<Fault> {
    let (length, area) = (route.length, route.area(demands));
    let path = &route.squares[..length];
    let (Some(&first), Some(&last), true) = (path.first(), path.last(), length == area) else {
        return Some(Fault::new(AnswerMessage::StopsShort { length, area }, length, &path[length.saturating_sub(1)..]));
    };
    let (from, to) = (route.first_number + length as i64 - 1, route.first_number);
    if let Some(demanded) = demands.start.filter(|&start| start != first) {
        let message = AnswerMessage::WrongStart { found: square_name(first), demanded: square_name(demanded) };
        Some(Fault::new(message, length, &[first]))
    } else if let Some(demanded) = demands.end.filter(|&end| end != last) {
        let message = AnswerMessage::WrongEnd { found: square_name(last), demanded: square_name(demanded) };
        Some(Fault::new(message, length, &[last]))
    } else if (demands.closed || route.squares.len() > length) && !is_closed(demands, route) {
        let message = AnswerMessage::NotClosed { reason: no_move(demands.leaper, from, to).into() };
        Some(Fault::new(message, length, &[first, last]))
    } else {
        None
    }
}

/// The path as far as it is right, the numbers after that, and the fault in red.
fn picture(demands: &Demands, route: &Route, fault: Option<&Fault>, right: usize, closed: bool) -> Board {
    let (rows, columns) = (route.size.rows(), route.size.columns());
    let holes = demands.holes.iter().map(|&hole| hole.into());
    let Some(fault) = fault.filter(|_| route.size.area() <= MOST_NUMBERS_DRAWN) else {
        let path = route.squares[..right].iter().map(|&square| square.into()).collect();
        return Board::tour(rows, columns, path, closed).with_holes(holes);
    };
    let pieces = Pieces::Scripted { leap: demands.leaper.leap(), corner: (0, 0) };
    let mut board = Board::new(rows, columns, pieces).with_holes(holes);
    let listed: Vec<_> = (1..).zip(route.squares.iter().copied()).collect();
    let numbers = if route.numbers.is_empty() { &listed } else { &route.numbers };
    for &(number, square) in numbers.iter().rev().filter(|(_, square)| square.row < rows && square.column < columns) {
        board.markings.apply(&Change::Piece(square.into(), u32::try_from(number).ok().map(Piece::Number)));
    }
    for &[from, to] in route.squares[..right].array_windows() {
        board.markings.apply(&Change::Link(Link { from: from.into(), to: to.into() }, None));
    }
    fault.paint(&mut board);
    board
}
