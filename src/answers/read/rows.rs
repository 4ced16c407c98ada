//! Reads one line as a row of cells, apart from its frame and from any prose before or after it.

use super::tokens::{Kind, Token};
use super::{is_ruler, tally};
use crate::answers::Puzzle;

/// What is printed for one square. An empty place in a frame is the sign of a space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cell {
    Sign(char),
    Number(i64),
}

impl Cell {
    pub const BLANK: Self = Self::Sign(' ');

    pub fn number(self) -> Option<i64> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    /// What it counts as in a ruler, where `a` is 1.
    pub fn ordinal(self) -> Option<i64> {
        match self {
            Self::Sign(letter) if letter.is_ascii_alphabetic() => Some(i64::from(letter as u8 & 31)),
            other => other.number(),
        }
    }
}

/// A cell and the screen columns that it covers.
#[derive(Clone, Copy, Debug)]
pub struct PlacedCell {
    pub cell: Cell,
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Debug)]
pub struct Row {
    /// The index of its line.
    pub line: usize,
    pub cells: Vec<PlacedCell>,
    /// The words before the cells, without numbers, such as a prompt or `Row`.
    pub before: String,
    pub after: String,
}

impl Row {
    /// The longest run of cells that no prose and no colon interrupts.
    pub fn read(line: usize, tokens: &[Token], puzzle: Puzzle) -> Self {
        let (mut best, mut start) = ((Vec::new(), 0..0), 0);
        for run in tokens.split(|token| token.is_prose() || token.kind == Kind::Colon) {
            let cells = cells(run, puzzle);
            if cells.len() >= best.0.len() {
                best = (cells, start..start + run.len());
            }
            start += run.len() + 1;
        }
        let (cells, range) = best;
        let prose = |tokens: &[Token]| tokens.iter().filter(|token| token.is_prose()).map(|token| token.text).collect();
        let mut after: String = prose(&tokens[range.end..]);
        // Numbers that follow a colon, as in a time of day, end the row as words would.
        after.extend(tokens[range.end..].iter().find(|token| token.number().is_some()).map(|_| ':'));
        Self { line, cells, before: prose(&tokens[..range.start]), after }
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn values(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().map(|placed| placed.cell)
    }

    pub fn has_prose(&self) -> bool {
        !self.before.is_empty() || !self.after.is_empty()
    }

    /// The sign that fills every cell, if one does.
    pub fn only_sign(&self) -> Option<Cell> {
        self.values().next().filter(|&first| first.number().is_none() && self.values().all(|cell| cell == first))
    }

    /// Whether it numbers or letters the columns, perhaps after a corner such as `r\c`.
    pub fn is_ruler(&self) -> bool {
        let cells: Vec<_> = self.values().filter(|&cell| cell != Cell::BLANK).collect();
        let corner = cells.iter().take(3).position(|&cell| matches!(cell, Cell::Sign('\\' | '/')));
        let corner = corner.map_or(0, |at| 2 * at + 1).min(cells.len());
        let ordinals = cells[corner..].iter().map(|cell| cell.ordinal()).skip_while(Option::is_none);
        ordinals.collect::<Option<Vec<_>>>().is_some_and(|ordinals| ordinals.len() >= 3 && is_ruler(&ordinals))
    }

    /// Whether it is numbers of which hardly any repeat, as a list of queens' columns is and a row of their board is not.
    pub fn is_column_list(&self) -> bool {
        self.width() >= 4
            && self.values().all(|cell| cell.number().is_some())
            && tally(self.values())[0].0 <= 2
            && tally(self.values()).len() > 2
    }

    /// Cuts apart numbers that ran together because they fill their fields of `pitch` characters.
    pub fn split_full_fields(&mut self, pitch: usize) {
        let mut cells = Vec::new();
        for placed in self.cells.iter().rev() {
            let mut rest = *placed;
            while let Cell::Number(number @ 1..) = rest.cell
                && rest.end - rest.start > pitch
            {
                let (field, start) = (10_i64.pow(pitch as u32), rest.end - pitch);
                cells.push(PlacedCell { cell: Cell::Number(number % field), start, end: rest.end });
                (rest.cell, rest.end) = (Cell::Number(number / field), start);
            }
            cells.push(rest);
        }
        cells.reverse();
        self.cells = cells;
    }

    /// Whether it looks like the line `--+-----` under a ruler.
    pub fn is_joint(&self) -> bool {
        self.values().all(|cell| matches!(cell, Cell::Sign('-' | '+')))
    }

    /// Whether it is a horizontal line of a frame. A row with one `+` among `-` may show a queen, and is no line.
    pub fn is_rule(&self) -> bool {
        let is_stroke = |cell| matches!(cell, Cell::Sign('-' | '=' | '_' | '~' | '¯' | '‾'));
        let joints = self.values().filter(|&cell| cell == Cell::Sign('+')).count();
        let strokes = self.values().filter(|&cell| is_stroke(cell)).count();
        let blanks = self.values().filter(|&cell| cell == Cell::BLANK).count();
        let is_drawn = self.cells.array_windows().any(|[one, next]| one.end == next.start);
        strokes + joints + blanks == self.width() && strokes >= 2 && joints != 1 && is_drawn
    }
}

fn cells(tokens: &[Token], puzzle: Puzzle) -> Vec<PlacedCell> {
    let count = |kind| tokens.iter().filter(|token| token.kind == kind).count();
    let has_boxes = count(Kind::Bar) >= 4 || count(Kind::Open) >= 3;
    // Beside anything but like signs for empty squares, `Q3` is a label.
    let has_numbered_queen = puzzle == Puzzle::Queens && {
        let cells: Vec<_> = tokens.iter().filter(|token| token.kind != Kind::Bar).collect();
        cells.array_windows().position(|[letter, number]| is_numbered_queen(letter, number)).is_some_and(|at| {
            let empty = tally(cells[..at].iter().chain(&cells[at + 2..]).map(|token| token.text));
            matches!(empty[..], [(3.., _)])
        })
    };
    let is_labelled = puzzle == Puzzle::Queens
        && !has_numbered_queen
        && matches!(tokens, [letter, number, after, ..] if is_numbered_queen(letter, number) && number.end() < after.start);
    let has_few_stars = count(Kind::Sign('*')) <= 2;
    let mut cells: Vec<PlacedCell> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let (start, end) = (token.start, token.end());
        let one_by_one = |cell: fn(char) -> Cell| {
            let letters = token.text.replace("皇后", "后").chars().collect::<Vec<_>>();
            let step = (end - start) / letters.len();
            let placed = |(at, &letter)| PlacedCell {
                cell: cell(letter),
                start: start + at * step,
                end: start + (at + 1) * step,
            };
            letters.iter().enumerate().map(placed).collect::<Vec<_>>()
        };
        let touching = || {
            let beside = [index.checked_sub(1), Some(index + 1)].into_iter().filter_map(|at| tokens.get(at?));
            beside.filter(|other| other.end() == start || other.start == end)
        };
        match token.kind {
            // `Q3` is one queen, and `64*` one square.
            Kind::Number(_)
                if (has_numbered_queen || is_labelled) && index > 0 && is_numbered_queen(&tokens[index - 1], token) => {
            }
            Kind::Word if is_labelled && index == 0 => {}
            Kind::Sign('*')
                if puzzle == Puzzle::Knight && has_few_stars && touching().any(|other| other.number().is_some()) => {}
            Kind::Number(_) if puzzle == Puzzle::Queens && is_bit_string(token.text) => {
                cells.extend(one_by_one(|bit| Cell::Number((bit == '1').into())));
            }
            Kind::Number(number) => cells.push(PlacedCell { cell: Cell::Number(number), start, end }),
            Kind::Sign(sign) => cells.push(PlacedCell { cell: Cell::Sign(sign), start, end }),
            // The letter of a label such as `R1` or `C1` is no cell.
            Kind::Word
                if matches!(token.text, "R" | "C" | "r" | "c")
                    && tokens.get(index + 1).is_some_and(|next| next.start == end && next.number().is_some()) => {}
            Kind::Word => cells.extend(one_by_one(Cell::Sign)),
            _ if tokens.get(index + 1).is_some_and(|next| encloses_blank(token, next, has_boxes)) => {
                cells.push(PlacedCell { cell: Cell::BLANK, start: end, end });
            }
            _ => {}
        }
    }
    if count(Kind::Bar) >= 4 {
        // In a frame such as `|_Q_|___|`, the underscores are the floor of one box.
        cells.dedup_by(|next, one| {
            let is_same_box = one.end == next.start && [one.cell, next.cell].contains(&Cell::Sign('_'));
            if is_same_box {
                (one.cell, one.end) = (if one.cell == Cell::Sign('_') { next.cell } else { one.cell }, next.end);
            }
            is_same_box
        });
    }
    let is_wall = |(index, placed): (usize, &PlacedCell)| match index % 2 {
        0 => placed.cell == Cell::Sign('*'),
        _ => placed.cell.number().is_some(),
    };
    if puzzle == Puzzle::Knight && cells.len() > 5 && cells.len() % 2 == 1 && cells.iter().enumerate().all(is_wall) {
        cells.retain(|placed| placed.cell.number().is_some());
    }
    merge_repeated_signs(cells)
}

fn is_numbered_queen(letter: &Token, number: &Token) -> bool {
    letter.text == "Q" && letter.end() == number.start && number.number().is_some()
}

fn is_bit_string(digits: &str) -> bool {
    digits.len() >= 4 && digits.bytes().all(|digit| matches!(digit, b'0' | b'1'))
}

/// Whether two tokens are the sides of an empty square, as in `| |`, `[ ]` and `' '`.
fn encloses_blank(left: &Token, right: &Token, has_boxes: bool) -> bool {
    let has_room = right.start > left.end();
    match (left.kind, right.kind) {
        (Kind::Bar, Kind::Bar) => has_boxes && has_room,
        (Kind::Open, Kind::Close) => has_boxes,
        _ => has_room && matches!((left.text, right.text), ("'", "'") | ("\"", "\"") | (",", ",")),
    }
}

/// Where blanks part three or more fields, a field such as `--` or `##` is one cell.
fn merge_repeated_signs(cells: Vec<PlacedCell>) -> Vec<PlacedCell> {
    let fields: Vec<_> = cells.chunk_by(|one, next| one.end == next.start).collect();
    let is_one_cell = |field: &&[PlacedCell]| field.len() <= 3 && field.iter().all(|part| part.cell == field[0].cell);
    let is_rule = cells.iter().all(|placed| placed.cell == cells[0].cell);
    if fields.len() < 3 || is_rule || !fields.iter().all(is_one_cell) {
        return cells;
    }
    fields.iter().map(|field| PlacedCell { end: field[field.len() - 1].end, ..field[0] }).collect()
}
