//! The floor: a grid of cells, each blank or holding a glyph, a move number or a label.

use std::borrow::Cow;
use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

use super::Color;

/// What one cell holds. A colour of `None` is the default ink, which suits any terminal.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Cell {
    #[default]
    Blank,
    /// One printable character: `*` unless `setpenchar` chose another.
    Glyph(char, Option<Color>),
    /// A knight's move number.
    Number(u32),
    /// One line of text without control characters.
    Label(Arc<String>, Option<Color>),
    /// One line of text that is the caption of the board above it.
    Caption(Arc<String>),
}

impl Cell {
    /// The text that the cell shows, which is empty for a blank one.
    pub(crate) fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Blank => "".into(),
            // Most cells are stars, which this spares an allocation.
            Self::Glyph('*', _) => "*".into(),
            Self::Glyph(glyph, _) => glyph.to_string().into(),
            Self::Number(number) => number.to_string().into(),
            Self::Label(text, _) | Self::Caption(text) => text.as_str().into(),
        }
    }

    pub(crate) fn color(&self) -> Option<Color> {
        match self {
            Self::Glyph(_, color) | Self::Label(_, color) => *color,
            Self::Blank | Self::Number(_) | Self::Caption(_) => None,
        }
    }
}

/// The grid that the turtle walks on. It displays as `printfloor` writes it into a pipe.
#[derive(Clone)]
pub struct Floor {
    columns: usize,
    /// A row stays empty until it is marked, so a huge floor costs only what is drawn on it.
    rows: Vec<Vec<Cell>>,
    stored_cells: usize,
    /// Whether it stands in for the floor of a script that drew on the canvas instead.
    pub(crate) is_abandoned: bool,
}

/// A row that has been rubbed out equals one that was never marked.
impl PartialEq for Floor {
    fn eq(&self, other: &Self) -> bool {
        (self.rows(), self.columns) == (other.rows(), other.columns) && self.marked_cells().eq(other.marked_cells())
    }
}

impl Floor {
    /// The most cells that a side may have.
    pub const MAX_SIDE: usize = 4000;

    pub(crate) fn new(rows: usize, columns: usize) -> Self {
        Self { columns, rows: vec![Vec::new(); rows], stored_cells: 0, is_abandoned: false }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Whether the cell holds anything. Cells off the floor hold nothing.
    pub fn is_marked(&self, row: usize, column: usize) -> bool {
        *self.cell(row, column) != Cell::Blank
    }

    /// Whether no cell holds anything.
    pub fn is_blank(&self) -> bool {
        self.rows.iter().flatten().all(|cell| *cell == Cell::Blank)
    }

    pub(crate) fn cell(&self, row: usize, column: usize) -> &Cell {
        let cell = self.rows.get(row).and_then(|cells| cells.get(column));
        cell.unwrap_or(&Cell::Blank)
    }

    /// Whether the cell holds a caption, which may spread over the blank cells beside it.
    ///
    /// That is a board's caption, or a label between two blank cells that is wider than `longer_than` columns.
    pub(crate) fn has_caption(&self, row: usize, column: usize, longer_than: usize) -> bool {
        let is_alone = || !self.is_marked(row, column.wrapping_sub(1)) && !self.is_marked(row, column + 1);
        match self.cell(row, column) {
            Cell::Label(text, _) => text.width() > longer_than && is_alone(),
            other => matches!(other, Cell::Caption(_)),
        }
    }

    /// The row, column and contents of every cell that holds anything, in reading order.
    pub(crate) fn marked_cells(&self) -> impl Iterator<Item = (usize, usize, &Cell)> {
        self.rows.iter().enumerate().flat_map(|(row, cells)| {
            let cells = cells.iter().enumerate();
            cells.filter(|(_, cell)| !matches!(cell, Cell::Blank)).map(move |(column, cell)| (row, column, cell))
        })
    }

    /// Changes a cell, and says whether that made a difference. Cells off the floor are ignored.
    pub(crate) fn set(&mut self, row: usize, column: usize, cell: Cell) -> bool {
        if row >= self.rows() || column >= self.columns || *self.cell(row, column) == cell {
            return false;
        }
        if self.rows[row].is_empty() {
            self.rows[row].resize(self.columns, Cell::Blank);
            self.stored_cells += self.columns;
        }
        self.rows[row][column] = cell;
        true
    }

    pub(super) fn bytes(&self) -> usize {
        self.stored_cells * size_of::<Cell>()
    }
}
