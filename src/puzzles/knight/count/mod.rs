//! Counts tours without listing them, by dynamic programming over a frontier.
//!
//! A tour is a set of moves that gives every square two (an end of an open tour, one) and is
//! connected. Take the squares in reading order, short side across, and choose for each its moves to
//! later squares. Those reach at most two lines ahead, and all that matters for the rest is how the
//! squares in that window stand: untouched, full (with both moves), or the tip of a piece of path, and
//! which tips belong together.
//! Choices that leave the same window are counted together. Joining a piece to
//! itself, or the two ends of the tour to each other, is allowed only when no square is left over.
//!
//! [`count`] leaves the larger rectangles to `halves`, and the boards that are not plain to `any_board`.

mod any_board;
mod frontier;
mod schedule;
mod step;
mod tally;
mod window;

use super::puzzle::Puzzle;
use super::{Method, Options, Start, existence, halves};
use crate::interrupt::{Interrupt, block_on};
use crate::message::PuzzleMessage;
use crate::puzzles::meter::WorkMeter;
use crate::puzzles::{Error, Size, Square};
use step::{SquareStep, WindowSuccessor};
use tally::Tally;
use window::Window;

/// At a width of 7 the windows would take gigabytes.
const MAX_WIDTH: u32 = 6;
/// The memory of a window: its entry and control byte, in a hash table that may be half empty and is copied to grow.
const BYTES_PER_WINDOW: usize = 72;

/// The number of directed tours, from every square or from the start that is given. If they must
/// be closed, the number of undirected cycles, all of which pass through any start.
pub fn count(options: &Options, interrupt: &Interrupt) -> Result<u128, Error> {
    block_on(count_async(options, interrupt))
}

pub(crate) async fn count_async(options: &Options, interrupt: &Interrupt<'_>) -> Result<u128, Error> {
    let puzzle = Puzzle::new(options)?;
    if options.method != Method::Auto || options.budget.is_some() {
        return Err(Error::invalid(PuzzleMessage::CountWithMethod));
    }
    let meter = &mut WorkMeter::new(interrupt);
    if !options.is_plain() {
        return any_board::count(&puzzle, meter).await;
    }
    let (size, start) = (options.size, puzzle.first_square());
    if existence::obstacle(size, start, options.closed).is_some() {
        return Ok(0);
    }
    if size.area() == 1 {
        return Ok(1);
    }
    if let Some(tours) = halves::count(options, meter).await? {
        return Ok(tours);
    }
    let (width, length) = existence::sides(size);
    if width > MAX_WIDTH {
        return Err(Error::too_large(PuzzleMessage::CountTooWide { size: size.to_string(), widest: MAX_WIDTH }));
    }

    let kind = match options.start {
        _ if options.closed => TourKind::Closed,
        Start::Unspecified => TourKind::Open,
        _ if size.columns == width => TourKind::From(later_image(start, width, length)),
        _ => TourKind::From(later_image(Square::new(start.column, start.row), width, length)),
    };
    Sweep { size, width, length, kind, memory: options.count_memory }.run(meter).await
}

/// The index of the start or of its mirror image, whichever the sweep meets later: until then only
/// one end of the tour is free, which means fewer windows.
fn later_image(start: Square, width: u32, length: u32) -> u32 {
    start.row.max(length - 1 - start.row) * width + start.column
}

#[derive(Clone, Copy, PartialEq)]
enum TourKind {
    Closed,
    Open,
    /// Open, from the square with this index.
    From(u32),
}

/// The count of a whole rectangle, with its short side across.
struct Sweep {
    size: Size,
    width: u32,
    length: u32,
    kind: TourKind,
    memory: usize,
}

impl Sweep {
    async fn run(&self, meter: &mut WorkMeter<'_>) -> Result<u128, Error> {
        let overflow = || Error::too_large(PuzzleMessage::CountOverflow { size: self.size.to_string() });
        let area = self.area();
        let mut windows = Tally::new(1);
        *windows.ways_to(Window::default()) = 1;
        let mut tours = 0_u128;
        for index in 0..area {
            meter.reached(index.into(), area.into());
            let step = SquareStep::new(self, index);
            let is_symmetric = self.is_symmetric_from(index + 1);
            let (mut next, earlier) = (Tally::new(windows.len()), windows.len());
            for (window, ways) in windows.into_entries() {
                let mut overflowed = false;
                step.choose(window, &mut |choice| {
                    let total = match choice {
                        WindowSuccessor::Partial(window) if is_symmetric => {
                            let mirrored = window.mirrored(self.width).renumbered();
                            next.ways_to(window.min(mirrored))
                        }
                        WindowSuccessor::Partial(window) => next.ways_to(window),
                        WindowSuccessor::Complete => &mut tours,
                    };
                    let (sum, carry) = total.overflowing_add(ways);
                    *total = sum;
                    overflowed |= carry;
                });
                meter.work(32)?;
                meter.pause().await;
                if overflowed {
                    return Err(overflow());
                }
                if earlier + next.len() > self.memory / BYTES_PER_WINDOW {
                    let mebibytes = self.memory >> 20;
                    let message = PuzzleMessage::CountOutOfMemory { size: self.size.to_string(), mebibytes };
                    return Err(Error::too_large(message));
                }
            }
            windows = next;
        }
        let directions = if self.kind == TourKind::Open { 2 } else { 1 };
        tours.checked_mul(directions).ok_or_else(overflow)
    }

    fn area(&self) -> u32 {
        self.width * self.length
    }

    /// At the start of a line, a window and its mirror image have equally many completions.
    fn is_symmetric_from(&self, index: u32) -> bool {
        index.is_multiple_of(self.width) && !matches!(self.kind, TourKind::From(start) if start >= index)
    }
}
