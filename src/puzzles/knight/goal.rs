//! What the methods that walk from square to square must achieve.

use super::puzzle::Puzzle;
use crate::puzzles::Square;

/// A walk must visit all squares except a given end, which is kept back for the last move. A given end and a closed
/// tour then ask the same thing: the walk must stop one move away from a target square.
pub(super) struct WalkGoal<'a> {
    pub puzzle: &'a Puzzle<'a>,
    pub start: Square,
    /// The given end.
    pub kept_back: Option<Square>,
    /// The square that must be a move away from the walk's last.
    pub target: Option<Square>,
    /// The squares of a whole walk.
    pub length: usize,
}

impl<'a> WalkGoal<'a> {
    pub fn new(puzzle: &'a Puzzle<'a>, start: Square) -> Self {
        let options = puzzle.options;
        let kept_back = options.end.filter(|&end| end != start);
        let target = kept_back.or(options.closed.then_some(start));
        Self { puzzle, start, kept_back, target, length: puzzle.area - usize::from(kept_back.is_some()) }
    }

    /// Whether a walk of that length is whole and stops in the right place.
    #[inline]
    pub fn is_reached(&self, length: usize, last: impl FnOnce() -> Square) -> bool {
        length == self.length && self.target.is_none_or(|target| self.puzzle.leaper.joins(last(), target))
    }
}
