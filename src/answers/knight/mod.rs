//! Chooses the knight's answer among the tables and the lists of squares in a text.
//!
//! The last one counts. Earlier ones that are unfinished are boards on the way, but each finished one must be valid.

mod properties;
mod route;
mod rules;

use std::collections::BTreeSet;

pub(super) use route::Route;
pub(crate) use route::path_of_table;
pub(super) use rules::judge;

use super::read::{self, Grid, Line, SquareList};
use super::{Demands, Judgement, Puzzle};
use crate::message::AnswerMessage;
use crate::puzzles::{Size, Square};

/// The most moves that a square has, and so the greatest number in a table of accessibility.
const MOST_MOVES: i64 = 8;
/// A board narrower than this has no tour, so a narrower table is something else.
const NARROWEST_BOARD: usize = 3;

/// A path that was read, and the index of its last line.
struct Printed {
    route: Route,
    line: usize,
}

pub(super) fn check_lines(demands: &Demands, lines: &[Line]) -> Judgement {
    let tables = tables(demands, lines);
    let (mut lists, doubtful) = lists(demands, lines);
    if tables.is_empty() && lists.is_empty() {
        lists = doubtful;
    }
    let (by_table, by_list) = (judge_all(demands, &tables), judge_all(demands, &lists));
    match (tables.last().zip(by_table), lists.last().zip(by_list)) {
        (Some((table, by_table)), Some((list, by_list))) => {
            let (is_list_last, area) = (list.line > table.line, table.route.area(demands));
            let lacks_only_start = list.route.length + 1 == area && by_list.share * area as f64 > area as f64 - 1.5;
            let is_trace = !is_list_last && list.route.length != area;
            match (by_table.is_valid(), by_list.is_valid()) {
                (true, false) if !lacks_only_start && !is_trace => Judgement::disagreement(&by_table, &by_list),
                (false, true) if !is_list_last || table.route.is_finished(demands) => {
                    Judgement::disagreement(&by_table, &by_list)
                }
                (false, true) => by_list,
                (false, false) if is_list_last && table.route.length <= 1 => by_list,
                _ => by_table,
            }
        }
        (Some((_, only)), None) | (None, Some((_, only))) => only,
        (None, None) => Judgement::unreadable(AnswerMessage::NoTour),
    }
}

fn judge_all(demands: &Demands, printed: &[Printed]) -> Option<Judgement> {
    let (last, earlier) = printed.split_last()?;
    // One move before its end, the table of a closed tour from 1 also reads as a whole tour from 0.
    let is_finished = |route: &&Route| route.is_finished(demands) && route.first_number >= last.route.first_number;
    let finished = earlier.iter().map(|earlier| &earlier.route).filter(is_finished);
    let routes: Vec<_> = finished.chain([&last.route]).collect();
    if let Some(index) = routes.iter().position(|route| rules::fault(demands, route).is_some()) {
        let judgement = judge(demands, routes[index]);
        return Some(if routes.len() > 1 { judgement.of_answer(index + 1) } else { judgement });
    }
    let count = routes.iter().map(|route| &route.squares).collect::<BTreeSet<_>>().len();
    let mut judgement = judge(demands, &last.route);
    if count > 1 {
        judgement.message = AnswerMessage::SeveralTours { count, last: judgement.message }.into();
    }
    Some(Judgement { count: Some(count), ..judgement })
}

fn tables(demands: &Demands, lines: &[Line]) -> Vec<Printed> {
    let mut tables: Vec<Printed> = Vec::new();
    for grid in read::grids(lines, Puzzle::Knight) {
        let line = *grid.lines.end();
        if grid.numbers().next().is_none() || grid.columns < NARROWEST_BOARD || is_statistic(&grid) {
            continue;
        }
        if let Some(routes) = flat_tables(demands, &grid) {
            tables.extend(routes.into_iter().map(|route| Printed { route, line }));
            continue;
        }
        let is_cut_short =
            !grid.has_prose && tables.last().is_some_and(|last| last.route.size.columns() as usize == grid.columns);
        let height = demands.size.map_or(grid.columns, |size| size.rows() as usize);
        let is_stack = grid.numbers().all(|(_, number)| number <= (height * grid.columns) as i64);
        if (grid.rows >= NARROWEST_BOARD || is_cut_short) && !is_list(&grid, lines) {
            let boards = if is_stack { grid.unstacked(height) } else { vec![grid] };
            let routes = boards.iter().filter_map(|board| Route::of_grid(demands, board));
            tables.extend(routes.map(|route| Printed { route, line }));
        }
    }
    // A table of zeros after a tour is the accessibility that is left.
    if tables.iter().any(|table| table.route.is_finished(demands)) {
        tables.retain(|table| table.route.length > 0);
    }
    tables
}

/// Whether it is the heuristic's table of how many moves each square has, or a table of how far each start gets.
fn is_statistic(grid: &Grid) -> bool {
    let counts = read::tally(grid.numbers().map(|(_, number)| number).filter(|&number| number > 0));
    let marked: usize = counts.iter().map(|(count, _)| count).sum();
    let is_accessibility = counts.len() > 1 && counts.iter().all(|&(_, number)| number <= MOST_MOVES);
    let is_survey = counts.iter().all(|&(_, number)| number > MOST_MOVES);
    (is_accessibility || is_survey) && marked > 2 * counts.len()
}

/// Whether its lines list squares, and so only look like rows. Most of a list's numbers repeat, and few of a table's do.
fn is_list(grid: &Grid, lines: &[Line]) -> bool {
    let numbers: Vec<_> = grid.numbers().map(|(_, number)| number).filter(|&number| number > 0).collect();
    let repeats = 3 * read::tally(numbers.iter().copied()).len() < 2 * numbers.len();
    repeats
        && read::square_lists(&lines[grid.lines.clone()], Puzzle::Knight)
            .iter()
            .any(|list| list.pairs.len() >= grid.rows)
}

/// The tours of a grid whose every row is a whole board: its table in reading order, or its squares' numbers in the
/// order of their visits.
fn flat_tables(demands: &Demands, grid: &Grid) -> Option<Vec<Route>> {
    let side = grid.columns.isqrt() as u64;
    let size = demands.size.or_else(|| Size::new(side, side).ok().filter(|_| side >= 5))?;
    let is_flat =
        size.area() == grid.columns && grid.uneven_row.is_none() && grid.cells.len() == grid.rows * grid.columns;
    if !is_flat
        || grid.numbers().any(|(_, number)| number > grid.columns as i64)
        || 2 * read::tally(grid.numbers().map(|(_, number)| number)).len() < grid.columns
    {
        return None;
    }
    let route = |board: &Grid| {
        let first = board.numbers().map(|(_, number)| number).min()?.clamp(0, 1);
        let square = |(_, number): (Square, i64)| {
            let index = u32::try_from(number - first).unwrap_or(u32::MAX);
            Square::new(index / size.columns(), index % size.columns())
        };
        let (as_list, as_table) =
            (Route::of_squares(size, board.numbers().map(square).collect()), Route::of_grid(demands, board)?);
        Some(if leaps(demands, &as_list.squares) > leaps(demands, &as_table.squares).max(size.area() / 2) {
            as_list
        } else {
            as_table
        })
    };
    grid.regrouped(size.rows() as usize, size.columns() as usize).iter().map(route).collect()
}

/// The number of steps that are moves of the leaper.
fn leaps(demands: &Demands, squares: &[Square]) -> usize {
    squares.array_windows().filter(|&&[from, to]| demands.leaper.joins(from, to)).count()
}

/// The lists that are surely paths, and those that may be statistics instead.
fn lists(demands: &Demands, lines: &[Line]) -> (Vec<Printed>, Vec<Printed>) {
    let printed = |list: SquareList| Some(Printed { line: *list.lines.end(), route: Route::of_list(demands, list)? });
    let lists = read::square_lists(lines, Puzzle::Knight).into_iter().filter_map(printed);
    let is_path = |Printed { route, .. }: &Printed| {
        2 * leaps(demands, &route.squares) >= route.length
            || route.length >= route.area(demands)
                && 2 * route.squares.iter().filter(|square| square.row < route.size.rows()).count() > route.length
                && route.squares.iter().collect::<BTreeSet<_>>().len() == route.area(demands)
    };
    let (paths, mut doubtful): (Vec<_>, Vec<_>) = lists.partition(is_path);
    doubtful.retain(|Printed { route, .. }| 2 * route.length >= route.area(demands));
    (paths, doubtful)
}
