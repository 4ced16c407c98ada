//! What the methods that walk from square to square must achieve.

use super::Options;
use super::region::Region;
use crate::puzzles::Square;

/// A walk over all squares but a given end, which is kept back for the last move. So a given end and
/// a closed tour are one task: to stop a move away from a certain square.
pub(super) struct Goal<'a> {
    pub region: &'a Region,
    pub start: Square,
    /// The given end.
    pub kept_back: Option<Square>,
    /// The square that must be a move away from the walk's last.
    pub target: Option<Square>,
    /// The squares of a whole walk.
    pub length: usize,
}

impl<'a> Goal<'a> {
    pub fn new(options: &Options, region: &'a Region, start: Square) -> Self {
        let kept_back = options.end.filter(|&end| end != start);
        let target = kept_back.or(options.closed.then_some(start));
        Self { region, start, kept_back, target, length: region.area - usize::from(kept_back.is_some()) }
    }

    /// Whether a walk of that length is whole and stops in the right place.
    #[inline]
    pub fn is_reached(&self, length: usize, last: impl FnOnce() -> Square) -> bool {
        length == self.length && self.target.is_none_or(|target| self.region.leaper.joins(last(), target))
    }
}
