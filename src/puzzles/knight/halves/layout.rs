//! A board as the count by halves sees it: cut to its squares, with its short side across, and with each square's role.

use super::state::SLOTS;
use crate::puzzles::Square;
use crate::puzzles::knight::MOVES;
use crate::puzzles::knight::puzzle::Puzzle;

/// A row and a column.
pub(super) type Coordinates = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Hole,
    /// The tour passes through it.
    Inner,
    MayEnd,
    End,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::puzzles::knight) struct Layout {
    pub width: usize,
    pub length: usize,
    /// In reading order.
    roles: Vec<Role>,
    /// Whether the tour is open and not both of its ends are given, so that it is closed through an extra square.
    pub has_extra_square: bool,
    pub given_ends: usize,
    /// Whether one colour has a square more, and so both ends.
    pub is_odd: bool,
}

impl Layout {
    /// The layout of a knight's board whose colours allow a tour with these `ends`, if the halves can count it.
    pub fn of(puzzle: &Puzzle, ends: &[Square]) -> Option<Self> {
        let span = |side: fn(Square) -> u32| puzzle.squares().map(side).min().zip(puzzle.squares().map(side).max());
        let ((top, bottom), (left, right)) = (span(|square| square.row)?, span(|square| square.column)?);
        let (rows, columns) = ((bottom - top + 1) as usize, (right - left + 1) as usize);
        let (width, length) = (rows.min(columns), rows.max(columns));
        let has_extra_square = !puzzle.options.closed && ends.len() < 2;
        if width < 3 || length < 4 || 2 * width + usize::from(has_extra_square) > SLOTS {
            return None;
        }
        let role = |index: usize| {
            let (along, across) = ((index / width) as u32, (index % width) as u32);
            let (down, right) = if columns == width { (along, across) } else { (across, along) };
            match Square::new(top + down, left + right) {
                square if !puzzle.contains(square) => Role::Hole,
                square if ends.contains(&square) => Role::End,
                _ => Role::Inner,
            }
        };
        let roles = (0..width * length).map(role).collect();
        let mut layout =
            Self { width, length, roles, has_extra_square, given_ends: ends.len(), is_odd: puzzle.area % 2 == 1 };
        if has_extra_square {
            layout.allow_ends();
        }
        Some(layout)
    }

    /// Both ends have the commoner colour if there is one, and otherwise they differ.
    fn allow_ends(&mut self) {
        let roles = &self.roles;
        let places = |role| (0..roles.len()).filter(move |&index| roles[index] == role);
        let colour_of = |index: usize| colour((index / self.width, index % self.width));
        let dark = places(Role::Inner).chain(places(Role::End)).filter(|&index| colour_of(index) == 1).count();
        let commoner = usize::from(2 * dark > self.roles.len() - places(Role::Hole).count());
        let wanted = if self.is_odd { Some(commoner) } else { places(Role::End).next().map(|end| 1 - colour_of(end)) };
        let allowed = places(Role::Inner).filter(|&index| wanted.is_none_or(|wanted| wanted == colour_of(index)));
        Vec::from_iter(allowed).into_iter().for_each(|index| self.roles[index] = Role::MayEnd);
    }

    pub(super) fn role(&self, (row, column): Coordinates) -> Role {
        self.roles[row * self.width + column]
    }

    /// The places that are a knight's move away, be they squares or holes.
    pub fn leaps(&self, (row, column): Coordinates) -> impl Iterator<Item = Coordinates> + use<> {
        let (width, length) = (self.width, self.length);
        MOVES.into_iter().filter_map(move |(down, right)| {
            let (row, column) = (row.wrapping_add_signed(down as isize), column.wrapping_add_signed(right as isize));
            (row < length && column < width).then_some((row, column))
        })
    }

    pub fn is_move(&self, places: [Coordinates; 2]) -> bool {
        places.iter().all(|&place| self.role(place) != Role::Hole)
    }

    /// How many moves a square has to choose from. Being an end of the tour is like a move.
    pub fn choices_at(&self, place: Coordinates) -> usize {
        let moves = self.leaps(place).filter(|&other| self.is_move([place, other])).count();
        moves + usize::from(matches!(self.role(place), Role::MayEnd | Role::End))
    }

    /// The number of holes outside the first and last rows.
    pub fn inner_holes(&self) -> usize {
        self.roles[self.width..self.roles.len() - self.width].iter().filter(|&&role| role == Role::Hole).count()
    }

    pub fn upside_down(&self) -> Self {
        Self { roles: self.roles.chunks(self.width).rev().flatten().copied().collect(), ..*self }
    }

    pub fn is_own_mirror_image(&self) -> bool {
        self.roles.chunks(self.width).all(|row| row.iter().eq(row.iter().rev()))
    }
}

pub(super) fn colour((row, column): Coordinates) -> usize {
    (row + column) % 2
}
