//! Saving boards as the commands that draw them again.

use super::drawing::{TurtleWriter, pair, saved_ink};
use crate::drawing::{Board, Change, Pieces, RowColumn};
use crate::runtime::{Fallible, color_value};
use crate::value::Value;

impl TurtleWriter<'_, '_> {
    pub(super) fn board(&mut self, board: &Board) -> Fallible<()> {
        self.set_board_style(board.style)?;
        let origin = board.origin.unwrap_or(0);
        let square = |&(row, column): &RowColumn| pair((row + origin).into(), (column + origin).into());
        let mut options = vec!["holes".into(), board.holes.iter().map(square).collect()];
        options.extend(board.origin.into_iter().flat_map(|origin| ["origin".into(), f64::from(origin).into()]));
        let with_leaper = |options: Vec<Value>, (short, long): (u32, u32)| {
            let size = pair(board.rows.into(), board.columns.into());
            ["size".into(), size, "leaper".into(), pair(short.into(), long.into())].into_iter().chain(options).collect()
        };
        // Without options, a position would go on the current board.
        let is_plain = board.holes.is_empty() && board.origin.is_none() && !self.has_current_board;
        match &board.pieces {
            Pieces::Tour { path, .. } => {
                let squares = path.iter().map(square).collect();
                let leap = match path[..] {
                    [from, to, ..] => (from.0.abs_diff(to.0), from.1.abs_diff(to.1)),
                    _ => (1, 2),
                };
                let extent = path.iter().fold((0, 0), |most, at| (most.0.max(at.0 + 1), most.1.max(at.1 + 1)));
                if is_plain && matches!(leap, (1, 2) | (2, 1)) && extent == (board.rows, board.columns) {
                    return self.line("Drawtour", [squares]);
                }
                self.line("(Drawtour", [squares, with_leaper(options, leap)])
            }
            Pieces::Queens { placed } => {
                let mut columns =
                    vec![Value::EMPTY_LIST; placed.iter().map(|&(row, _)| row as usize + 1).max().unwrap_or(0)];
                placed.iter().for_each(|&(row, column)| columns[row as usize] = f64::from(column + origin).into());
                if is_plain && placed.len() == board.rows as usize {
                    return self.line("Drawqueens", [Value::from_iter(columns)]);
                }
                options.extend(["size".into(), f64::from(board.rows).into()]);
                self.line("(Drawqueens", [Value::from_iter(columns), Value::from_iter(options)])
            }
            Pieces::Scripted { leap, .. } => {
                self.has_current_board = true;
                self.line("Drawboard", [with_leaper(options, *leap)])?;
                board.markings.changes().try_for_each(|change| self.change(change, square))
            }
        }
    }

    fn change(&mut self, change: Change, square: impl Fn(&RowColumn) -> Value) -> Fallible<()> {
        match change {
            Change::Piece(at, Some(piece)) => self.line("Putpiece", [square(&at), piece.name().into()]),
            Change::Paint(at, Some(ink)) => self.line("Paintsquare", [square(&at), saved_ink(self.world, &ink)]),
            Change::Label(at, Some(label)) => self.line("Labelsquare", [square(&at), label.into()]),
            Change::Caption(caption) => self.line("Labelboard", [caption.into()]),
            Change::Link(link, color) => {
                let pen = self.color.clone();
                self.set_color(color.map_or(Value::EMPTY_LIST, color_value))?;
                self.line("Linksquares", [square(&link.from), square(&link.to)])?;
                self.set_color(pen)
            }
            Change::Piece(_, None) | Change::Paint(_, None) | Change::Label(_, None) | Change::Unlink(_) => Ok(()),
        }
    }
}
