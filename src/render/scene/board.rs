//! A chessboard as a picture. What would be too small to read is left out.

use rustc_hash::FxHashSet;

use super::Detail;
use crate::drawing::{BOARD_SQUARE as SQUARE, Board, Color, Pieces, Point};
use crate::render::font;
use crate::render::poller::{Polled, Poller};
use crate::render::shape::{Paint, Shape, Text, between, point};
use crate::render::view::Bounds;

const FRAME: f64 = 22.0;
const SMALLEST_FONT_PIXELS: f64 = 7.0;
/// The most blocks a side when single squares are too small to show.
const MOSAIC_SIDE: f64 = 400.0;

const WALNUT: Color = Color::rgb(74, 52, 40);
const LIGHT: Color = Color::rgb(247, 236, 214);
const DARK: Color = Color::rgb(214, 184, 146);
const HOLE: Color = Color::rgb(112, 92, 80);
const EBONY: Color = Color::rgb(36, 30, 38);
const GOLD: Color = Color::rgb(240, 190, 80);
const START: Color = Color::rgb(22, 140, 60);
const END: Color = Color::rgb(214, 40, 40);
/// The colours that a tour passes through, so that its order shows at any size.
const JOURNEY: [Color; 4] =
    [Color::rgb(0, 140, 140), Color::rgb(36, 92, 190), Color::rgb(112, 56, 170), Color::rgb(196, 44, 116)];

fn frame_width(board: &Board) -> f64 {
    FRAME.max(f64::from(board.rows.max(board.columns)) * SQUARE / 50.0)
}

/// The room that a board takes with its frame.
pub(super) fn bounds(board: &Board, corner: Point) -> Bounds {
    let frame = frame_width(board);
    let end = |start: f64, squares: u32| start + f64::from(squares) * SQUARE + frame;
    Bounds {
        min: point(corner.x - frame, corner.y - frame),
        max: point(end(corner.x, board.columns), end(corner.y, board.rows)),
    }
}

/// A board at its place in a picture.
pub(super) struct Layout<'a> {
    board: &'a Board,
    /// The squares of the path or of the queens, as far as they are shown.
    pub pieces: &'a [(u32, u32)],
    is_finished: bool,
    corner: Point,
    detail: Detail,
    square_pixels: f64,
    poller: &'a Poller<'a>,
}

impl<'a> Layout<'a> {
    pub fn new(board: &'a Board, corner: Point, detail: Detail, poller: &'a Poller<'a>) -> Self {
        let (pieces, is_finished) = (board.squares(), board.is_finished);
        Self { board, pieces, is_finished, corner, detail, square_pixels: SQUARE * detail.scale, poller }
    }

    /// The board as it was before it was finished.
    #[cfg(feature = "raster")]
    pub fn first_pieces(self, count: usize) -> Self {
        Self { pieces: &self.pieces[..count], is_finished: false, ..self }
    }

    pub fn paint_framed(&self, paint: &mut impl Paint) -> Polled {
        if self.detail.backdrop {
            let Bounds { min, max } = bounds(self.board, self.corner);
            paint(Shape::Rectangle(min, max, WALNUT))?;
            self.coordinates(paint)?;
        }
        self.paint(paint)
    }

    pub fn paint(&self, paint: &mut impl Paint) -> Polled {
        if self.detail.backdrop {
            self.squares(paint)?;
            self.holes(paint)?;
        }
        match self.board.pieces {
            _ if self.square_pixels < 3.0 => self.mosaic(paint),
            Pieces::Tour { closed, .. } => self.tour(self.pieces, closed && self.is_finished, paint),
            Pieces::Queens { .. } => self.pieces.iter().try_for_each(|&square| self.queen(self.middle(square), paint)),
        }
    }

    /// A point, counted in squares from the top left corner.
    fn at(&self, row: impl Into<f64>, column: impl Into<f64>) -> Point {
        let Point { x, y } = self.corner;
        point(x + column.into() * SQUARE, y + row.into() * SQUARE)
    }

    fn middle(&self, (row, column): (u32, u32)) -> Point {
        self.at(f64::from(row) + 0.5, f64::from(column) + 0.5)
    }

    fn is_legible(&self, font_size: f64) -> bool {
        font_size * self.detail.scale >= SMALLEST_FONT_PIXELS
    }

    fn squares(&self, paint: &mut impl Paint) -> Polled {
        let Board { rows, columns, .. } = *self.board;
        paint(Shape::Rectangle(self.corner, self.at(rows, columns), LIGHT))?;
        // Small dark squares would only muddle a path.
        let smallest = match self.board.pieces {
            Pieces::Tour { .. } => 18.0,
            Pieces::Queens { .. } => 6.0,
        };
        if self.square_pixels < smallest || rows.max(columns) > 2000 {
            return Ok(());
        }
        // Stripes across and stripes down cancel where they cross, which leaves the dark squares.
        let across = (0..rows).filter(|&row| self.board.is_dark(row, 0));
        let across = across.map(|row| [(row, 0), (row, columns), (row + 1, columns), (row + 1, 0)]);
        let down = (1..columns).step_by(2);
        let down = down.map(|left| [(0, left), (rows, left), (rows, left + 1), (0, left + 1)]);
        let corners = across.flatten().chain([(0, 0)]).chain(down.flatten());
        let corners = corners.chain([(0, 0)]);
        let corners: Vec<_> = corners.map(|(row, column)| self.at(row, column)).collect();
        paint(Shape::Polygon(&corners, DARK))
    }

    /// Holes side by side make one rectangle.
    fn holes(&self, paint: &mut impl Paint) -> Polled {
        for run in self.board.holes.chunk_by(|&(row, column), &next| next == (row, column + 1)) {
            self.poller.work(run.len())?;
            let (row, column) = run[0];
            paint(Shape::Rectangle(self.at(row, column), self.at(row + 1, column + run.len() as u32), HOLE))?;
        }
        Ok(())
    }

    /// Chess notation while the alphabet lasts, and otherwise rows and columns from 0.
    fn coordinates(&self, paint: &mut impl Paint) -> Polled {
        let Board { rows, columns, .. } = *self.board;
        let frame = frame_width(self.board);
        let size = frame * if rows > 100 { 0.36 } else { 0.52 };
        if !self.is_legible(size) {
            return Ok(());
        }
        let chess = columns <= 26;
        let strides = (0..10).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
        let mut strides = strides.filter(|&stride| stride as f64 * SQUARE >= 1.6 * frame);
        let stride = strides.next().unwrap_or(usize::MAX);
        let mut write = |at, text: &str| {
            let size = size.min(1.5 * frame / font::width(text));
            paint(Shape::Text(Text::around(at, text, size, LIGHT)))
        };
        let (start, end) = (self.corner, self.at(rows, columns));
        for row in (0..rows).step_by(stride) {
            let name = if chess { rows - row } else { row }.to_string();
            if name.len() <= 4 {
                let at = point(start.x - frame / 2.0, self.middle((row, 0)).y);
                write(at, &name)?;
            }
        }
        for column in (0..columns).step_by(stride) {
            let name = if chess { char::from(b'a' + column as u8).to_string() } else { column.to_string() };
            write(point(self.middle((0, column)).x, end.y + frame / 2.0), &name)?;
        }
        Ok(())
    }

    /// The colour of a move, in few enough shades that an SVG can join the moves into paths.
    fn shade(&self, index: usize) -> Color {
        let shade = (index as u64 * 96 / self.board.area().max(1)).min(95) as usize;
        JOURNEY[shade / 32].mix(JOURNEY[shade / 32 + 1], (shade % 32 * 8) as u8)
    }

    fn tour(&self, path: &[(u32, u32)], closed: bool, paint: &mut impl Paint) -> Polled {
        let (Some(&first), Some(&last)) = (path.first(), path.last()) else {
            return Ok(());
        };
        let digits = self.board.area().to_string();
        let size = (21.0 / font::width(&digits)).min(11.5);
        let numbered = self.is_legible(size);
        let width = if numbered { 2.5 } else { 7.0 };
        for (index, pair) in path.windows(2).enumerate() {
            let (from, to) = (self.middle(pair[0]), self.middle(pair[1]));
            paint(Shape::line(from, to, width, self.shade(index)))?;
        }
        if closed {
            let along = |part| between(self.middle(last), self.middle(first), part / 15.0);
            for dash in (0..15).step_by(2).map(f64::from) {
                paint(Shape::line(along(dash), along(dash + 0.9), width, END))?;
            }
        }
        if numbered && self.is_finished {
            self.cross_out_unvisited(path, paint)?;
        }
        let radius = if digits.len() > 2 { 13.0 } else { 10.5 };
        for (index, &square) in path.iter().enumerate() {
            let middle = self.middle(square);
            let is_last = index + 1 == path.len();
            let color = if index == 0 || is_last {
                let color = if index == 0 { START } else { END };
                let radius = f64::max(radius + 2.5, 3.0 / self.detail.scale);
                paint(Shape::disc(middle, radius + 2.0, Color::WHITE))?;
                paint(Shape::disc(middle, radius, color))?;
                color
            } else if numbered {
                paint(Shape::disc(middle, radius, self.shade(index)))?;
                self.shade(index)
            } else {
                continue;
            };
            if numbered && is_last && !self.is_finished {
                let knight = Text::around(middle, "♞", 23.0, color.contrasting());
                paint(Shape::Text(knight))?;
            } else if numbered {
                let number = (index + 1).to_string();
                let number = Text::around(middle, &number, size, Color::WHITE);
                paint(Shape::Text(number))?;
            }
        }
        Ok(())
    }

    fn cross_out_unvisited(&self, path: &[(u32, u32)], paint: &mut impl Paint) -> Polled {
        let Board { rows, columns, .. } = *self.board;
        if u64::from(rows) * u64::from(columns) > 10_000 {
            return Ok(());
        }
        let visited: FxHashSet<_> = path.iter().copied().collect();
        let squares = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        for square in squares.filter(|&square| !visited.contains(&square) && !self.board.is_hole(square)) {
            let Point { x, y } = self.middle(square);
            for slant in [-4.0, 4.0] {
                let (from, to) = (point(x - 4.0, y - slant), point(x + 4.0, y + slant));
                paint(Shape::line(from, to, 1.5, END.mix(DARK, 90)))?;
            }
        }
        Ok(())
    }

    /// Drawn from shapes, so that it looks the same whatever fonts an SVG viewer has.
    fn queen(&self, middle: Point, paint: &mut impl Paint) -> Polled {
        const TIPS: [(f64, f64); 5] = [(-14.0, -8.0), (-7.5, -12.0), (0.0, -13.5), (7.5, -12.0), (14.0, -8.0)];
        const DIPS: [(f64, f64); 5] = [(-10.0, 6.0), (-7.2, 1.0), (-2.6, 0.0), (2.6, 0.0), (7.2, 1.0)];
        const SKIRT: [(f64, f64); 5] = [(10.0, 6.0), (8.2, 9.5), (10.0, 14.0), (-10.0, 14.0), (-8.2, 9.5)];
        if self.square_pixels < 12.0 {
            return paint(Shape::disc(middle, 0.45 * SQUARE, EBONY));
        }
        let at = |(x, y)| point(middle.x + x, middle.y + y);
        let crown = DIPS.into_iter().zip(TIPS).flat_map(|(dip, tip)| [dip, tip]);
        let outline: Vec<_> = crown.chain(SKIRT).map(at).collect();
        paint(Shape::Polygon(&outline, EBONY))?;
        for tip in TIPS {
            paint(Shape::disc(at(tip), 2.3, EBONY))?;
        }
        paint(Shape::line(at((-10.0, 14.0)), at((10.0, 14.0)), 3.0, EBONY))?;
        for (reach, y) in [(7.6, 7.0), (7.4, 11.0)] {
            paint(Shape::line(at((-reach, y)), at((reach, y)), 1.0, GOLD))?;
        }
        Ok(())
    }

    /// Blocks of many squares each, coloured by when the knight was last there or by any queen.
    fn mosaic(&self, paint: &mut impl Paint) -> Polled {
        let Board { rows, columns, .. } = *self.board;
        let blocks_a_square = (self.square_pixels / 2.0).min(MOSAIC_SIDE / f64::from(rows.max(columns))).min(1.0);
        let block = (1.0 / blocks_a_square).ceil().min(f64::from(u32::MAX)) as u32;
        let (down, across) = (rows.div_ceil(block), columns.div_ceil(block));
        let mut latest = vec![None; (down * across) as usize];
        for (index, &(row, column)) in self.pieces.iter().enumerate() {
            self.poller.work(1)?;
            if row < rows && column < columns {
                latest[(row / block * across + column / block) as usize] = Some(index);
            }
        }
        let color = |latest: &Option<usize>| match self.board.pieces {
            Pieces::Tour { .. } => latest.map(|index| self.shade(index)),
            Pieces::Queens { .. } => latest.map(|_| EBONY),
        };
        let corner = |row: u32, column: u32| {
            let edge = |index: u32, most| index.saturating_mul(block).min(most);
            self.at(edge(row, rows), edge(column, columns))
        };
        for (row, blocks) in (0..).zip(latest.chunks(across.max(1) as usize)) {
            self.poller.work(4 * blocks.len())?;
            let mut start = 0;
            for run in blocks.chunk_by(|a, b| color(a) == color(b)) {
                let end = start + run.len() as u32;
                if let Some(color) = color(&run[0]) {
                    let (min, max) = (corner(row, start), corner(row + 1, end));
                    paint(Shape::Rectangle(min, max, color))?;
                }
                start = end;
            }
        }
        Ok(())
    }
}
