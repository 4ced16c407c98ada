//! Gathers rows of cells into the blocks that are boards, and leaves out what only stands near one.

use super::grid::Grid;
use super::rows::{Cell, Row};
use super::tally;
use super::tokens::Line;
use crate::answers::Puzzle;

/// Beside prose, fewer cells than this are part of the sentence.
const FEWEST_CELLS_IN_PROSE: usize = 3;

/// Every block of rows in the text, in order. Most are boards, but a block may be one row, or a table of anything.
pub fn grids(lines: &[Line], puzzle: Puzzle) -> Vec<Grid> {
    let mut runs = vec![Vec::<Row>::new()];
    for (index, tokens) in lines.iter().enumerate() {
        let row = Row::read(index, tokens, puzzle);
        if !row.has_prose() && (row.cells.is_empty() || row.is_rule()) {
            continue;
        }
        let lists_leaps = row.values().any(|cell| cell == Cell::Number(-2));
        let is_sentence =
            row.has_prose() && (row.width() < FEWEST_CELLS_IN_PROSE || row.only_sign().is_some() || lists_leaps);
        // A table that counts up in reading order starts like a ruler.
        let counts_on = || {
            let next = lines.get(index + 1).map(|tokens| Row::read(index + 1, tokens, puzzle));
            next.is_some_and(|next| {
                next.values().eq((1..=row.width()).map(|at| Cell::Number((row.width() + at) as i64)))
            })
        };
        let is_row =
            !(is_sentence || row.is_ruler() && !counts_on() || puzzle == Puzzle::Queens && row.is_column_list());
        let previous = runs.last().and_then(|run| run.last());
        if previous.is_some_and(|previous| !is_row || !continues(previous, &row)) {
            runs.push(Vec::new());
        }
        if is_row && let Some(run) = runs.last_mut() {
            run.push(row);
        }
    }
    let blocks = runs
        .into_iter()
        .map(without_spacers)
        .flat_map(split_at_gaps)
        .map(with_fields_apart)
        .flat_map(|rows| split_at_strays(rows, puzzle));
    blocks.map(|rows| Grid::of_rows(rows, puzzle)).collect()
}

/// Prose may lead into a block's first row and follow its last. Only words that every row has, such as `Row`, come between.
fn continues(previous: &Row, row: &Row) -> bool {
    (row.before.is_empty() || row.before == previous.before)
        && (previous.after.is_empty() || row.after == previous.after)
}

/// Leaves out rows of one sign if they stand between all the others, as in a frame with tall boxes.
fn without_spacers(mut rows: Vec<Row>) -> Vec<Row> {
    let is_spacer = |row: &Row| row.only_sign().is_some_and(|sign| sign != Cell::Sign('.')) && row.width() > 2;
    let is_spaced = rows.array_windows().all(|[one, next]| is_spacer(one) || is_spacer(next));
    if is_spaced && rows.iter().filter(|row| !is_spacer(row)).count() >= 4 {
        rows.retain(|row| !is_spacer(row));
    }
    rows
}

/// Splits rows where more blank lines or rules part them than part most rows.
fn split_at_gaps(rows: Vec<Row>) -> Vec<Vec<Row>> {
    let gaps = rows.array_windows().map(|[one, next]| std::cmp::Reverse(next.line - one.line));
    let usual = tally(gaps).first().map_or(1, |(_, gap)| gap.0);
    let mut blocks: Vec<Vec<Row>> = Vec::new();
    for row in rows {
        match blocks.last_mut() {
            Some(block) if block.last().is_some_and(|last| row.line - last.line <= usual) => block.push(row),
            _ => blocks.push(vec![row]),
        }
    }
    blocks
}

/// Mends a table whose fields are too narrow for a blank before its largest numbers, as `setw(2)` is for 64.
fn with_fields_apart(mut rows: Vec<Row>) -> Vec<Row> {
    let right_edge = |row: &Row| row.cells.last().filter(|last| last.cell.number().is_some()).map(|last| last.end);
    let Some(&(3.., edge)) = tally(rows.iter().filter_map(right_edge)).first() else { return rows };
    let is_in_table =
        |row: &Row| right_edge(row).is_some_and(|end| end.abs_diff(edge) <= 1 || end > edge && !row.before.is_empty());
    let table = || rows.iter().filter(|row| is_in_table(row));
    let steps: Vec<_> =
        table().flat_map(|row| row.cells.array_windows().map(|[one, next]| next.end - one.end)).collect();
    let is_pitch = |pitch: &usize| 5 * steps.iter().filter(|&step| step % pitch == 0).count() > 4 * steps.len();
    let is_uneven = tally(table().map(Row::width)).len() > 1;
    if let Some(pitch) = (2..=4).rfind(is_pitch).filter(|_| is_uneven) {
        rows.iter_mut().filter(|row| is_in_table(row)).for_each(|row| row.split_full_fields(pitch));
    }
    rows
}

/// Splits rows around those that are not part of a board: echoed input, a count, a heading or a line of stars.
/// Such a row becomes a block of its own.
fn split_at_strays(rows: Vec<Row>, puzzle: Puzzle) -> Vec<Vec<Row>> {
    let bare: Vec<_> = rows.iter().filter(|row| !row.has_prose() && row.only_sign().is_none()).collect();
    let Some(&(usual_rows, width)) = tally(bare.iter().map(|row| row.width())).first() else { return vec![rows] };
    let is_regular = 2 * usual_rows > bare.len() && width > 2;
    let kind = |cell: Cell| if cell.number().is_some() { Cell::Number(0) } else { cell };
    let mut alphabet: Vec<_> = bare.iter().flat_map(|row| row.values().map(kind)).collect();
    alphabet.sort_unstable();
    alphabet.dedup();
    let is_known = |cell| alphabet.binary_search(&kind(cell)).is_ok();

    let mut blocks = vec![Vec::new()];
    for mut row in rows {
        let is_stray = if row.has_prose() {
            // A prompt may end in echoed numbers, and a closing sentence may start with one.
            let extra = row.width().saturating_sub(width);
            let kept = if row.before.is_empty() { 0..row.width() - extra } else { extra..row.width() };
            let fits = row.width() >= width && extra <= 4 && row.cells[kept.clone()].iter().all(|at| is_known(at.cell));
            if fits {
                row.cells = row.cells[kept].to_vec();
            }
            !fits
        } else if let Some(sign) = row.only_sign() {
            // A knight's table has no sign at all until its first row that was never reached.
            let is_foreign = !is_known(sign) && (puzzle == Puzzle::Queens || row.width() != width);
            sign != Cell::BLANK && row.width() > 2 && (is_foreign || is_regular && row.width() != width)
        } else {
            let is_remark = row.values().filter(|cell| cell.number().is_some()).count() <= 2
                && row.values().any(|cell| cell.number().is_some());
            row.width() != width
                && (is_regular && is_remark && (row.width() <= 3 || row.width() > width + 1) || row.is_joint())
        };
        if is_stray {
            blocks.extend([vec![row], Vec::new()]);
        } else if let Some(block) = blocks.last_mut() {
            block.push(row);
        }
    }
    blocks.retain(|block| !block.is_empty());
    blocks
}
