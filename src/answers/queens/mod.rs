//! Chooses the queens' answers among the boards, the lists of columns and the lists of squares in a text.
//!
//! Each of those three forms is judged alone, since a program may print every solution in two of them.

mod boards;
mod columns;
mod heading;
mod rules;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

pub(super) use rules::{Position, judge};

use super::read::{self, Line};
use super::{Demands, Judgement, Puzzle, Verdict};
use crate::message::AnswerMessage;
use crate::puzzles::Size;
use heading::{Heading, Role};

/// No smaller board has a solution but that of one square, which cannot be told from prose.
const SMALLEST_BOARD: usize = 4;

/// A position that was read, and the indices of its lines.
struct Printed {
    position: Position,
    lines: RangeInclusive<usize>,
}

pub(super) fn check_lines(demands: &Demands, lines: &[Line]) -> Judgement {
    let boards = boards::boards(lines);
    let mut is_taken = vec![false; lines.len()];
    let mut take = |printed: &[Printed]| {
        // Boards that were printed with nothing between them share their lines.
        for same in printed.chunk_by(|one, next| one.lines == next.lines) {
            is_taken[same[0].lines.clone()].fill(true);
        }
    };
    take(&boards);
    let mut squares = square_lists(demands, lines, &boards);
    take(&squares);
    let columns = columns::lists(demands, lines, &is_taken, !boards.is_empty() || !squares.is_empty());
    if let Some(other) = boards.last().or(columns.last()) {
        // Beside another form, a list of quite another length is a trace of the search or a table of statistics.
        let side = other.position.size.rows() as usize;
        squares.retain(|Printed { position, lines }| {
            let length = position.queens.len();
            length == side || lines.end() > other.lines.end() && (side / 2..=side + 1).contains(&length)
        });
    }

    let forms = [boards, columns, squares];
    let last_line = forms.iter().flatten().map(|printed| *printed.lines.end()).max().unwrap_or(0);
    let judgements = forms.into_iter().filter_map(|form| judge_form(demands, lines, form, last_line));
    let agreed = judgements.reduce(|one, other| match (one.verdict, other.verdict) {
        (Verdict::Valid, Verdict::Valid) if other.count > one.count => other,
        (Verdict::Valid, Verdict::Invalid) | (Verdict::Invalid, Verdict::Valid) => {
            Judgement::disagreement(&one, &other)
        }
        (Verdict::Valid, Verdict::Unreadable) => other,
        _ => one,
    });
    agreed.unwrap_or_else(|| Judgement::unreadable(AnswerMessage::NoQueens))
}

fn square_lists(demands: &Demands, lines: &[Line], boards: &[Printed]) -> Vec<Printed> {
    let printed = |list: read::SquareList| {
        let ((rows, columns), length) = (list.extent(), list.pairs.len() as u64);
        let side = rows.max(columns);
        let next_board = boards.get(boards.partition_point(|board| board.lines.end() < list.lines.start()));
        let is_in_board = next_board.is_some_and(|board| board.lines.start() <= list.lines.end());
        let size =
            demands.size.or_else(|| Size::new(side, side).ok()).filter(|_| side <= 2 * length && !is_in_board)?;
        Some(Printed { position: Position::new(size, list.squares(size)), lines: list.lines })
    };
    read::square_lists(lines, Puzzle::Queens).into_iter().filter_map(printed).collect()
}

/// Judges the positions of one form, without those that are only on the way to an answer.
fn judge_form(demands: &Demands, lines: &[Line], form: Vec<Printed>, last_line: usize) -> Option<Judgement> {
    let is_right: Vec<_> = form.iter().map(|printed| printed.position.is_solution()).collect();
    let solutions = form.iter().zip(&is_right).filter(|(_, is_right)| **is_right);
    let has_several = solutions.map(|(printed, _)| &printed.position.queens).collect::<BTreeSet<_>>().len() > 1;
    let floors = std::iter::once(0).chain(form.iter().map(|printed| printed.lines.end() + 1));
    let headings: Vec<_> =
        form.iter().zip(floors).map(|(printed, floor)| Heading::above(lines, floor, *printed.lines.start())).collect();
    let solution_headings: BTreeSet<_> =
        headings.iter().zip(&is_right).filter(|(_, is_right)| **is_right).map(|(heading, _)| &heading.words).collect();

    let (mut answers, mut doubtful) = (Vec::new(), None);
    for (index, Printed { position, lines }) in form.iter().enumerate() {
        let (heading, next) = (&headings[index], form.get(index + 1));
        let is_near = |other: Option<&Printed>| other.is_some_and(|other| position.is_a_step_from(&other.position));
        let is_partial = position.queens.len() < position.size.rows() as usize;
        // A heading over a whole list says nothing of its first item.
        let is_listed_with_solutions = || {
            solution_headings.contains(&heading.words) || is_right[index + 1] && headings[index + 1].words.is_empty()
        };
        let is_on_the_way = if is_right[index] {
            // The last board of a search may be shown again as its result.
            let is_result = |heading: &Heading| !heading.words.is_empty() && heading.words != headings[index].words;
            next.is_some_and(|next| next.position == *position && is_result(&headings[index + 1]))
        } else if next.is_none() {
            *lines.end() < last_line && (heading.role == Role::Progress || position.queens.is_empty())
        } else if heading.is_numbered && headings[index + 1].is_numbered
            || has_several && !is_partial && is_listed_with_solutions()
        {
            false
        } else {
            let is_step = is_near(next) || index > 0 && !is_right[index - 1] && is_near(form.get(index - 1));
            match heading.role {
                Role::Progress => true,
                Role::Solution => position.queens.is_empty(),
                Role::Unknown if position.queens.is_empty() || is_step && (is_partial || !has_several) => true,
                Role::Unknown if has_several => false,
                Role::Unknown => {
                    doubtful = doubtful.or(Some(index));
                    true
                }
            }
        };
        if !is_on_the_way {
            answers.push(position);
        }
    }
    let judgement = judge(demands, &answers)?;
    Some(match doubtful.and_then(|index| Some((index, judge(demands, &[&form[index].position])?))) {
        Some((index, wrong)) if judgement.is_valid() => {
            Judgement::unreadable(AnswerMessage::AnswerOrStep { number: index + 1, fault: wrong.message })
        }
        _ => judgement,
    })
}
