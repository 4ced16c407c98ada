//! The rules of chess on a script's board: where its leaper can go, and which squares are attacked.

use crate::drawing::{Board, Chessman, Piece, Pieces, RowColumn};
use crate::puzzles::knight::Leaper;

fn beside(board: &Board, (row, column): RowColumn, (down, right): (i32, i32)) -> Option<RowColumn> {
    let square = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
    (square.0 < board.rows && square.1 < board.columns).then_some(square)
}

pub(super) fn leaper_of(board: &Board) -> Leaper {
    if let Pieces::Scripted { leap, .. } = board.pieces { Leaper::of_leap(leap) } else { Leaper::KNIGHT }
}

/// Where the board's leaper can land, in the order of the knight's moves.
pub(super) fn leaps_from(board: &Board, from: RowColumn) -> impl Iterator<Item = RowColumn> {
    leaper_of(board).leaps().filter_map(move |leap| beside(board, from, leap)).filter(|&to| !board.is_hole(to))
}

/// Whether a piece attacks the square. A knight moves as the board's leaper does.
///
/// Pieces attack across holes, but not across each other.
pub(super) fn is_attacked(board: &Board, target: RowColumn) -> bool {
    let piece_on = |square| board.markings.at(square).piece;
    let is_knight =
        |square| matches!(piece_on(square), Some(Piece::Black(Chessman::Knight) | Piece::White(Chessman::Knight)));
    let attacks_from = |(down, right): (i32, i32)| {
        let ray = std::iter::successors(beside(board, target, (down, right)), |&at| beside(board, at, (down, right)));
        let nearest = ray.zip(1..).find_map(|(square, distance)| Some((piece_on(square)?, distance)));
        let is_diagonal = down != 0 && right != 0;
        match nearest {
            // White plays up the board.
            Some((Piece::White(Chessman::Pawn), distance)) => distance == 1 && is_diagonal && down == 1,
            Some((Piece::Black(man) | Piece::White(man), distance)) => match man {
                Chessman::King => distance == 1,
                Chessman::Queen => true,
                Chessman::Rook => !is_diagonal,
                Chessman::Bishop => is_diagonal,
                Chessman::Knight => false,
                Chessman::Pawn => distance == 1 && is_diagonal && down == -1,
            },
            Some((Piece::Number(_), _)) | None => false,
        }
    };
    let directions = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
    leaps_from(board, target).any(is_knight) || directions.into_iter().any(attacks_from)
}
