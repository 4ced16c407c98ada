//! What the methods that walk from square to square must achieve.

use super::Options;
use super::region::BoardRegion;
use crate::puzzles::Square;

/// A walk must visit all squares except a given end, which is kept back for the last move. A given end and a closed
/// tour then ask the same thing: the walk must stop one move away from a target square.
pub(super) struct WalkGoal<'a> {
    pub region: &'a BoardRegion,
    pub start: Square,
    /// The given end.
    pub kept_back: Option<Square>,
    /// The square that must be a move away from the walk's last.
    pub target: Option<Square>,
    /// The squares of a whole walk.
    pub length: usize,
}

impl<'a> WalkGoal<'a> {
    pub fn new(options: &Options, region: &'a BoardRegion, start: Square) -> Self {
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
