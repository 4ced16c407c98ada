//! The boards that are counted by halves, and the memory that each needs.
//!
//! A board's tables are the same on every run, so its peak is measured once, and a count that cannot
//! fit need not start. The sweep of the whole board keeps the narrow and the small boards, where it is
//! quick, and the long ones, where the ways to a state would outgrow 32 bits.
//!
//! After changing the tables or adding a board, measure both figures again:
//!
//! - For one thread: the peak resident memory (`VmHWM`) less that of a trivial count, plus at least 3%.
//! - For each further thread: the most that one job of the sweep holds, which is the old shards that it reads and
//!   twice its buffers.

use super::Rectangle;

/// Width, length, mebibytes on one thread, and mebibytes for each further thread.
type MemoryRow = (usize, usize, usize, usize);

const OPEN: &[MemoryRow] = &[
    (5, 7, 2, 1),
    (5, 8, 3, 1),
    (5, 9, 4, 1),
    (5, 10, 5, 2),
    (5, 11, 6, 2),
    (5, 12, 5, 2),
    (6, 6, 8, 2),
    (6, 7, 23, 3),
    (6, 8, 35, 4),
    (6, 9, 100, 8),
    (6, 10, 68, 11),
    (6, 11, 148, 15),
    (7, 7, 254, 7),
    (7, 8, 648, 23),
];

const CLOSED: &[MemoryRow] = &[
    (6, 7, 3, 1),
    (6, 8, 4, 1),
    (6, 9, 10, 2),
    (6, 10, 7, 2),
    (6, 11, 17, 3),
    (6, 12, 11, 3),
    (7, 8, 43, 3),
    (7, 10, 115, 14),
    (8, 8, 960, 23),
];

/// The mebibytes on one thread and for each further thread, if the board is listed. A thread has buffers of its own, and
/// if it falls behind it keeps old shards alive.
pub(super) fn need(board: Rectangle) -> Option<(usize, usize)> {
    let rows = if board.closed { CLOSED } else { OPEN };
    let row = rows.iter().find(|&&(width, length, ..)| (width, length) == (board.width, board.length));
    row.map(|&(_, _, mebibytes, per_thread)| (mebibytes, per_thread))
}
