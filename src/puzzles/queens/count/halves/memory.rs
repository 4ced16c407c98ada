//! The boards that are counted by halves, and the memory that each needs.
//!
//! A board's tables are the same on every run, so its peak is measured once. Smaller boards have such
//! short lists that the search is as quick, and on larger ones the halves share more diagonals than a
//! join has bits for.

/// Size, mebibytes on one thread, and mebibytes for each further thread. The first is the most that is
/// allocated, plus a tenth. The second is 48 bytes for each placement in the longest list of a half.
const NEEDS: &[(u32, usize, usize)] = &[(16, 2, 1), (17, 2, 1), (18, 8, 1), (19, 8, 1), (20, 42, 6), (21, 34, 4)];

/// How many threads have room in that many bytes, if the board is listed and any has.
pub fn threads_within(size: u32, bytes: usize) -> Option<usize> {
    let &(_, mebibytes, mebibytes_per_thread) = NEEDS.iter().find(|row| row.0 == size)?;
    Some(1 + (bytes >> 20).checked_sub(mebibytes)? / mebibytes_per_thread)
}
