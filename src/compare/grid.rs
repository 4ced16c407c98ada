//! The ink of the floor and of boards, which lies in cells. On the floor a step is a cell, and y is the row's negative.

use rustc_hash::FxHashSet;

use super::elements::{Element, ElementKind};
use super::pixels::Pixels;
use super::strokes::{self, Stroke, clamped};
use crate::drawing::{BOARD_SQUARE, Board, Cell, Color, Drawing, Mark, Piece, Pieces, RowColumn};
use crate::geometry::{Bounds, Point, point};

/// What the floor's cells and the boards show.
#[derive(Default)]
pub(super) struct GridInk {
    pub elements: Vec<Element>,
    /// The lines between the squares of boards.
    pub links: Vec<Stroke>,
}

impl GridInk {
    pub fn of(drawing: &Drawing, pixels: Option<&Pixels>) -> Self {
        let (mut grids, mut on_boards) = (Self::default(), FxHashSet::default());
        for (order, (mark, at, _)) in (0_u32..).zip(drawing.marks_with_pens()) {
            let Mark::Board(board) = mark else { continue };
            if drawing.floor().is_some() {
                let rows = (0..board.rows as usize).map(|row| at.y as usize + row);
                let row_of = |row| (0..board.columns as usize).map(move |column| (row, at.x as usize + column));
                on_boards.extend(rows.flat_map(row_of));
                let middle = |(row, column)| point(at.x + f64::from(column), -at.y - f64::from(row));
                grids.read_markings(board, drawing.background, middle);
            } else {
                let is_covered = |at: Point| {
                    pixels.is_some_and(|pixels| {
                        let is_older = |near| pixels.order(near) <= order;
                        !pixels.any_near(pixels.index(at), BOARD_SQUARE / 8.0, is_older)
                    })
                };
                let mut own = Self::of_board(board, clamped(at), drawing.background);
                own.elements.retain(|element| !is_covered(element.at));
                own.links.retain(|link| !link.ends.into_iter().all(is_covered));
                grids.elements.extend(own.elements);
                grids.links.extend(own.links);
            }
        }
        let cells = drawing.floor().into_iter().flat_map(|floor| floor.marked_cells());
        let shows = |cell: &Cell| cell.color() != Some(drawing.background) && !cell.text().trim().is_empty();
        for (row, column, cell) in cells.filter(|(.., cell)| shows(cell)) {
            let kind = match (cell, on_boards.contains(&(row, column))) {
                (Cell::Glyph(..), false) => ElementKind::PenCell,
                (Cell::Glyph('.' | '#', None), true) => ElementKind::EmptySquare,
                _ => ElementKind::TextCell,
            };
            let color = cell.color().unwrap_or(Color::BLACK);
            grids.elements.push(Element::new(kind, point(column as f64, -(row as f64)), cell.text().into(), color));
        }
        grids
    }

    fn add(&mut self, kind: ElementKind, at: Point, text: String) {
        self.elements.push(Element::new(kind, at, text, Color::BLACK));
    }

    /// A board on the canvas.
    fn of_board(board: &Board, corner: Point, background: Color) -> Self {
        let mut grids = Self::default();
        let place = |row: f64, column: f64| corner + point(column, -row) * BOARD_SQUARE;
        let middle = |(row, column): RowColumn| place(f64::from(row) + 0.5, f64::from(column) + 0.5);
        let size = format!("{} {}", board.rows.min(board.columns), board.rows.max(board.columns));
        for (row, column) in [(0, 0), (0, board.columns), (board.rows, 0), (board.rows, board.columns)] {
            grids.add(ElementKind::BoardCorner, place(row.into(), column.into()), size.clone());
        }
        board.holes.iter().for_each(|&hole| grids.add(ElementKind::EmptySquare, middle(hole), "#".into()));
        let piece = |index: usize| match board.pieces {
            Pieces::Tour { .. } => (index + 1).to_string(),
            Pieces::Queens { .. } | Pieces::Scripted { .. } => "Q".into(),
        };
        let solved = board.squares().iter().enumerate().map(|(index, &square)| (square, piece(index)));
        let placed = board.markings.pieces().map(|(square, piece)| (square, piece.cell().text().into_owned()));
        solved.chain(placed).for_each(|(square, text)| grids.add(ElementKind::Square, middle(square), text));
        if let Some(caption) = board.markings.caption.clone().filter(|caption| !caption.is_empty()) {
            let label = Element::new(ElementKind::Label, middle((board.rows, 0)), caption, Color::BLACK);
            grids.elements.push(Element { style: (12.0, 0.0), ..label });
        }
        grids.read_markings(board, background, middle);
        grids
    }

    /// Adds a board's paint, labels and links. Links that are a tour's moves are left out, since its numbers imply them.
    fn read_markings(&mut self, board: &Board, background: Color, middle: impl Fn(RowColumn) -> Point) {
        for (square, marking) in board.markings.squares() {
            if let Some(paint) = &marking.paint {
                self.elements.push(Element::new(ElementKind::SquarePaint, middle(square), String::new(), paint.color));
            }
            if let Some(label) = &marking.label {
                self.add(ElementKind::SquareLabel, middle(square), label.clone());
            }
        }
        for (link, color) in board.markings.links() {
            let is_move = match [link.from, link.to].map(|square| board.markings.at(square).piece) {
                [Some(Piece::Number(a)), Some(Piece::Number(b))] => a.abs_diff(b) == 1 || u64::from(a) == board.area(),
                _ => false,
            };
            let color = color.unwrap_or(background.contrasting());
            self.links.extend((!is_move).then(|| Stroke::thin([link.from, link.to].map(&middle), color)));
        }
    }
}

/// The cells that the pen marked, as a figure that can be compared with one of another size.
pub(super) struct CellFigure<'a> {
    cells: Vec<&'a Element>,
    marked: FxHashSet<(i32, i32)>,
}

impl<'a> CellFigure<'a> {
    pub fn of(elements: &'a [Element]) -> Self {
        let cells: Vec<_> = elements.iter().filter(|element| element.kind == ElementKind::PenCell).collect();
        Self { marked: cells.iter().map(|cell| (cell.at.x as i32, cell.at.y as i32)).collect(), cells }
    }

    /// Strokes from each cell to its neighbours.
    pub fn strokes(&self) -> Vec<Stroke> {
        let strokes = self.cells.iter().flat_map(|&&Element { at, color, .. }| {
            let has = move |right: i32, up: i32| self.marked.contains(&(at.x as i32 + right, at.y as i32 + up));
            let ways = [(0, 0), (1, 0), (0, 1), (1, 1), (1, -1)].into_iter();
            let joined =
                ways.filter(move |&(right, up)| has(right, up) && (right * up == 0 || !has(right, 0) && !has(0, up)));
            joined.map(move |(right, up)| Stroke::thin([at, at + point(right.into(), up.into())], color))
        });
        // Cells make a slanted line ragged, so no direction can be trusted.
        strokes::joined(strokes.collect()).into_iter().map(|stroke| Stroke { angle_error: 1.0, ..stroke }).collect()
    }

    /// The properties that no change of size alters: the number of connected parts; that number less the number of holes
    /// (the Euler number, by Gray's count of two-by-two blocks); whether any part is solid; and the number of right angles.
    pub fn topology(&self) -> (usize, i32, bool, usize) {
        let around = |(x, y): (i32, i32)| (-1..=1).flat_map(move |right| (-1..=1).map(move |up| (x + right, y + up)));
        let (mut unvisited, mut pieces) = (self.marked.clone(), 0);
        for &cell in &self.marked {
            let mut reached = Vec::from_iter(unvisited.take(&cell));
            pieces += reached.len();
            while let Some(cell) = reached.pop() {
                reached.extend(around(cell).filter(|near| unvisited.remove(near)));
            }
        }
        let block = |(x, y): (i32, i32)| [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)];
        let blocks: FxHashSet<_> = self.marked.iter().flat_map(|&(x, y)| block((x - 1, y - 1))).collect();
        let turn = |corner: (i32, i32)| match block(corner).map(|cell| self.marked.contains(&cell)) {
            [true, false, false, true] | [false, true, true, false] => -2,
            cells => [0, 1, 0, -1, 0][cells.into_iter().filter(|&is_marked| is_marked).count()],
        };
        let is_solid = self.marked.iter().any(|&cell| around(cell).all(|near| self.marked.contains(&near)));
        let is_corner = |&&(x, y): &&(i32, i32)| {
            let has = |right: i32, up: i32| self.marked.contains(&(x + right, y + up));
            let has_arm = |right, up| has(right, up) && has(2 * right, 2 * up) && !has(-right, -up);
            (has_arm(1, 0) || has_arm(-1, 0)) && (has_arm(0, 1) || has_arm(0, -1))
        };
        (pieces, blocks.into_iter().map(turn).sum::<i32>() / 4, is_solid, self.marked.iter().filter(is_corner).count())
    }

    /// The width and height between the middles of its outermost cells.
    fn extent(&self) -> [f64; 2] {
        let Bounds { min, max } = Bounds::around(self.cells.iter().map(|cell| cell.at));
        [max.x - min.x, max.y - min.y].map(|side| side.max(0.0))
    }

    /// Whether the smaller of the two has the larger's proportions, each side rounded to the nearest cell.
    pub fn has_proportions_of(&self, other: &Self, is_turned_sideways: bool) -> bool {
        let ([width, height], [across, down]) = (self.extent(), other.extent());
        let (across, down) = if is_turned_sideways { (down, across) } else { (across, down) };
        (width * down - height * across).abs() < (width + height).max(across + down) / 2.0
    }
}
