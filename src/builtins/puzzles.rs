//! The knight's tour and the queens, in the language.

use std::ops::ControlFlow;

use super::motion::drew;
use super::puzzle_options::{board_options, knight_options, queens_holes, queens_options, refusal};
use crate::diagnostic::ErrorNumber;
use crate::drawing::Board;
use crate::host::{Event, Host};
use crate::message::{Needs, PuzzleMessage};
use crate::puzzles::{Refusal, Size, Square, Verdict, Watcher, knight, queens};
use crate::runtime::{Fallible, Fault, Inputs, Primitive, Runtime, command, operation};
use crate::syntax::Quality;
use crate::syntax::Usage;
use crate::value::{FIRST_LONG, List, ListBuilder, Value};

/// How many of a solver's steps take as long as one of the language's.
const SOLVER_STEPS: u64 = 32;
/// How much of a queens search an animation may show.
const SEARCH_SHOWN: usize = 2000;

pub const PUZZLES: &[Primitive] = &[
    command("knight", "[options]", draw_knight)
        .usage(Usage::OptionalInput)
        .with(&[Quality::TakesTwoSides])
        .doc(
            "Solves a knight's tour and draws it from the turtle's cell. Its input is a size, or a list of \
             `size`, `holes`, `leaper`, `start`, `end`, `closed`, `method`, `trials`, `seed` and `budget`.",
        )
        .example("setfloor 3 4 knight [size 3 4 method backtrack] printfloor", " 1  4  7 10\n 8 11  2  5\n 3  6  9 12"),
    command("queens", "[options]", draw_queens)
        .usage(Usage::OptionalInput)
        .doc(
            "Places queens in peace and draws them. Its input is a size, or a list of `size`, `holes`, `place`, \
             `method`, `trials`, `seed` and `budget`.",
        )
        .example("setfloor 4 4 queens 4 printfloor", ".Q..\n...Q\nQ...\n..Q."),
    operation("knighttour", "options", |rt, i| knight_path(rt, i, true))
        .with(&[Quality::TakesTwoSides])
        .doc("A tour as a list of `[row column]`, or `[]` if none exists.")
        .example("show first knighttour [size 5 6 start 0 2]", "[0 2]"),
    operation("knighttours", "options", all_tours)
        .with(&[Quality::TakesTwoSides])
        .doc("Every tour that `knightcount` counts; with the option `limit`, at most so many.")
        .example("show count knighttours [size 3 4 start 0 0]", "2"),
    operation("knightwalk", "options", |rt, i| knight_path(rt, i, false))
        .with(&[Quality::TakesTwoSides])
        .doc("The path as far as the method got, tour or not.")
        .example("show count knightwalk [start 3 2 method accessibility]", "60"),
    operation("knightcount", "options", |rt, i| {
        let (options, _) = knight_options(rt, i)?;
        watched(rt, |watcher| knight::count_typed(&options, watcher)).map(exact_count)
    })
    .with(&[Quality::TakesTwoSides])
    .doc("The number of tours: directed ones, or with `closed`, cycles.")
    .example("show knightcount 5", "1728"),
    operation("queenssolution", "options", |rt, i| {
        let (options, origin) = queens_options(rt, i)?;
        rt.reserve_items(options.size as usize)?;
        let attempt = solve_queens(rt, &options)?;
        if !has_solution(&attempt.verdict)? {
            return Ok(Value::EMPTY_LIST);
        }
        rt.list_of(attempt.placement.squares().map(|square| f64::from(square.column + origin).into()))
    })
    .doc("One solution as each row's column, or `[]` if none exists.")
    .example("show queenssolution 8", "[0 4 7 5 2 6 1 3]"),
    operation("queenssolutions", "options", all_queens)
        .doc("Every solution; with the option `unique`, one from each set of mirror images and turns; with `limit`, at most so many.")
        .example("show queenssolutions 4", "[[1 3 0 2] [2 0 3 1]]"),
    operation("queenscount", "options", |rt, i| {
        let (options, _) = queens_options(rt, i)?;
        rt.check_memory(options.memory() as usize)?;
        watched(rt, |watcher| queens::count_typed(&options, watcher)).map(exact_count)
    })
    .doc("The number of solutions.")
    .example("show queenscount [place [b4 d5]]", "2"),
    command("drawtour", "squares [options]", draw_own_tour)
        .doc(
            "Checks a list of `[row column]` as a knight's path, and draws it on the smallest board that holds it. \
             In parentheses it also takes a list of `size`, `holes` and `leaper`.",
        )
        .example("setfloor 2 3 drawtour [[0 0] [1 2]] printfloor", "1 . .\n. . 2"),
    command("drawqueens", "columns [options]", draw_own_queens)
        .doc("Checks a list of each row's column, from 0, and draws the queens. In parentheses it also takes a list of `holes`.")
        .example("setfloor 4 4 drawqueens [2 0 3 1] printfloor", "..Q.\nQ...\n...Q\n.Q.."),
];

/// Runs a solver under the session's limits.
fn watched<T>(runtime: &mut Runtime, solve: impl FnOnce(Watcher) -> Result<T, Refusal>) -> Fallible<T> {
    let mut paid = Ok(());
    let result = solve(&mut |progress| {
        if paid.is_ok() {
            paid = runtime
                .spend((progress.steps / SOLVER_STEPS) as usize + 1)
                .and_then(|()| runtime.poll())
                .and_then(|()| runtime.check_memory(0));
        }
        if paid.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    paid.and(result.map_err(refusal))
}

/// A word, if a number would print it rounded.
fn exact_count(count: u128) -> Value {
    if (count as f64) < FIRST_LONG { (count as f64).into() } else { count.to_string().into() }
}

/// `false` if it is proved that there is none, and an error if the search merely gave up.
fn has_solution(verdict: &Verdict) -> Fallible<bool> {
    match verdict {
        Verdict::Solved => Ok(true),
        Verdict::Impossible(_) => Ok(false),
        other => Err(unsolved(other)),
    }
}

fn unsolved(verdict: &Verdict) -> Fault {
    let (reason, hint) = match verdict.clone() {
        Verdict::Impossible(reason) => (reason, PuzzleMessage::TryAnotherBoard),
        Verdict::OutOfBudget(reason @ PuzzleMessage::BudgetUsedUp { method: "auto", .. }) => {
            (reason, PuzzleMessage::RaiseAutoBudget)
        }
        Verdict::OutOfBudget(reason) => (reason, PuzzleMessage::RaiseBudget),
        Verdict::Stuck(reason) => (reason, PuzzleMessage::LeaveOutMethod),
        Verdict::Solved | Verdict::Stopped => (PuzzleMessage::SearchInterrupted, PuzzleMessage::LeaveOutMethod),
    };
    Fault::new(ErrorNumber::Puzzle, reason).hint(hint)
}

fn check_room(runtime: &mut Runtime, rows: u32, columns: u32) -> Fallible<()> {
    let Some((free_rows, free_columns)) = runtime.world.room() else {
        return Ok(());
    };
    if rows as usize > free_rows || columns as usize > free_columns {
        let message = PuzzleMessage::BoardDoesNotFit { rows, columns, free_rows, free_columns };
        return Err(Fault::new(ErrorNumber::Puzzle, message).hint(PuzzleMessage::FloorForBoard { rows, columns }));
    }
    // A row of the floor takes its memory as a whole.
    let floor_columns = runtime.world.drawing().floor().map_or(0, |floor| floor.columns());
    runtime.check_memory(rows as usize * (48 * columns as usize + 16 * floor_columns))?;
    runtime.spend(rows as usize * columns as usize)
}

fn place(runtime: &mut Runtime, board: Board) -> Fallible {
    runtime.world.place_board(board);
    drew(runtime)
}

fn tour_board(options: &knight::Options, path: &knight::Path) -> Board {
    let (size, holes) = (options.size, options.holes.iter().map(|&hole| hole.into()));
    Board::tour(size.rows(), size.columns(), path.squares().map(Into::into).collect(), path.is_closed())
        .with_holes(holes)
}

fn solve_knight(
    runtime: &mut Runtime,
    options: &knight::Options,
    bytes_per_square: usize,
) -> Fallible<knight::Attempt> {
    runtime.check_memory(options.memory() as usize + options.size.area() * bytes_per_square)?;
    watched(runtime, |watcher| knight::solve_typed(options, watcher))
}

fn draw_knight(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible {
    let (options, _) = knight_options(runtime, inputs)?;
    check_room(runtime, options.size.rows(), options.size.columns())?;
    let attempt = solve_knight(runtime, &options, 8)?;
    if attempt.verdict != Verdict::Solved {
        return Err(unsolved(&attempt.verdict));
    }
    let (size, start, method) = (options.size.to_string(), attempt.start.to_string(), options.method.name());
    let remark = if attempt.path.is_closed() {
        PuzzleMessage::ClosedTourFound { size, start, method }
    } else {
        PuzzleMessage::OpenTourFound { size, start, method }
    };
    runtime.host.notice(Event::Remark(&remark.to_string()));
    place(runtime, tour_board(&options, &attempt.path))
}

fn knight_path(runtime: &mut Runtime, inputs: Inputs<'_>, must_be_whole: bool) -> Fallible {
    let (mut options, origin) = knight_options(runtime, inputs)?;
    // A random walk is one walk, not as many as it takes to find a tour.
    if !must_be_whole && options.method == knight::Method::Random && options.budget.is_none() {
        options.trials = options.trials.or(Some(1));
    }
    let attempt = solve_knight(runtime, &options, 3 * List::BYTES_PER_ITEM)?;
    if must_be_whole && !has_solution(&attempt.verdict)? {
        return Ok(Value::EMPTY_LIST);
    }
    runtime.reserve_items(3 * attempt.path.len())?;
    runtime.list_of(attempt.path.squares().map(|square| row_and_column(square, origin)))
}

fn row_and_column(square: Square, origin: u32) -> Value {
    Value::from_iter([square.row, square.column].map(|at| f64::from(at + origin)))
}

fn all_tours(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible {
    let (options, origin) = knight_options(runtime, inputs)?;
    // The watcher looks at the memory between tours, so there must be room for one, and for its reversal.
    let tour_bytes = options.size.area().saturating_mul(6 * List::BYTES_PER_ITEM);
    runtime.check_memory(tour_bytes.saturating_add(options.graph_bytes() as usize))?;
    let mut tours = ListBuilder::default();
    let mut keep = |tour: &knight::Path| {
        tours.push(tour.squares().map(|square| row_and_column(square, origin)).collect());
        ControlFlow::Continue(())
    };
    has_solution(&watched(runtime, |watcher| knight::each_tour_typed(&options, &mut keep, watcher))?)?;
    Ok(tours.finish(List::EMPTY).into())
}

fn solve_queens(runtime: &mut Runtime, options: &queens::Options) -> Fallible<queens::Attempt> {
    runtime.check_memory(options.memory() as usize + 8 * options.size as usize)?;
    watched(runtime, |watcher| queens::solve_typed(options, watcher))
}

fn draw_queens(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible {
    let (mut options, _) = queens_options(runtime, inputs)?;
    options.trace = SEARCH_SHOWN;
    check_room(runtime, options.size, options.size)?;
    let attempt = solve_queens(runtime, &options)?;
    if attempt.verdict != Verdict::Solved {
        return Err(unsolved(&attempt.verdict));
    }
    let remark = PuzzleMessage::QueensSolved { size: options.size, method: options.method.name() };
    runtime.host.notice(Event::Remark(&remark.to_string()));
    let search = attempt.trace.into_iter().map(Into::into).collect();
    let board = Board::queens(options.size, attempt.placement.squares().map(Into::into).collect(), search);
    place(runtime, board.with_holes(options.holes.into_iter().map(Into::into)))
}

fn all_queens(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible {
    let (options, origin) = queens_options(runtime, inputs)?;
    runtime.check_memory(options.memory() as usize + options.size as usize * List::BYTES_PER_ITEM)?;
    let mut solutions = ListBuilder::default();
    let mut keep = |columns: &[u32]| {
        solutions.push(columns.iter().map(|column| f64::from(column + origin)).collect());
        ControlFlow::Continue(())
    };
    has_solution(&watched(runtime, |watcher| queens::each_solution_typed(&options, &mut keep, watcher))?)?;
    Ok(solutions.finish(List::EMPTY).into())
}

fn coordinate(value: &Value) -> Option<u32> {
    value.number().filter(|number| number.fract() == 0.0 && (0.0..1e8).contains(number)).map(|number| number as u32)
}

fn draw_own_tour(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible {
    let square = |item: Value| match &item.list()?.iter().take(3).collect::<Vec<_>>()[..] {
        [row, column] => Some(Square::new(coordinate(row)?, coordinate(column)?)),
        _ => None,
    };
    let squares: Option<Vec<_>> = runtime.items(inputs.list(0)?)?.map(square).collect();
    let squares = squares.filter(|squares| !squares.is_empty()).ok_or_else(|| inputs.wrong(0, Needs::Squares))?;
    let extent = |part: fn(&Square) -> u32| u64::from(squares.iter().map(part).max().unwrap_or(0)) + 1;
    let options = match &inputs.0[1..] {
        [] => Size::new_typed(extent(|square| square.row), extent(|square| square.column))
            .map(knight::Options::new)
            .map_err(refusal)?,
        board => board_options(runtime, Inputs(board)).map_err(|fault| fault.blame(1))?,
    };
    runtime.reserve(options.size.area())?;
    let path = knight::check_typed(&options, &squares).map_err(refusal)?;
    check_room(runtime, options.size.rows(), options.size.columns())?;
    place(runtime, tour_board(&options, &path))
}

fn draw_own_queens(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible {
    let squares: Option<Vec<_>> = runtime
        .items(inputs.list(0)?)?
        .zip(0..)
        .map(|(column, row)| Some(Square::new(row, coordinate(&column)?)))
        .collect();
    let squares = squares.filter(|squares| !squares.is_empty()).ok_or_else(|| inputs.wrong(0, Needs::Columns))?;
    let size = squares.len() as u32;
    queens::check_typed(size, &squares).map_err(refusal)?;
    let holes = match &inputs.0[1..] {
        [] => Vec::new(),
        options => queens_holes(runtime, Inputs(options), size).map_err(|fault| fault.blame(1))?,
    };
    if holes.iter().any(|hole| squares[hole.row as usize] == *hole) {
        return Err(refusal(Refusal::Invalid(PuzzleMessage::QueenOnHole)));
    }
    check_room(runtime, size, size)?;
    let board = Board::queens(size, squares.into_iter().map(Into::into).collect(), Vec::new());
    place(runtime, board.with_holes(holes.into_iter().map(Into::into)))
}
