//! The search for a path through one small block of the construction.
//!
//! It is a depth-first search, fewest onward moves first, that backs up as soon as some square can
//! no longer be both entered and left. An early mistake can cost such a search dearly, so it starts
//! again and again with other tie-breaks and a growing allowance of moves. That has no bound, so a
//! path that exists is found; the tie-breaks are fixed, so it is always the same one.

use super::MOVES;
use crate::interrupt::Interruptible;
use crate::puzzles::meter::WorkMeter;
use crate::puzzles::random::Random;
use crate::puzzles::{Size, Square};

/// A path through every square of a small board, from `start` to a square that `may_end` accepts.
/// The caller knows that there is one.
pub(super) fn path(
    size: Size,
    start: Square,
    may_end: impl Fn(Square) -> bool,
    meter: &mut WorkMeter,
) -> Interruptible<Vec<Square>> {
    let squares: Vec<_> = (0..size.area() as u32).map(|i| size.square(i)).collect();
    let neighbours: Vec<_> = squares.iter().map(|&from| neighbours(size, from)).collect();
    // Colours alternate, which decides the colour of the last square.
    let colour = |square: Square| (square.row + square.column) as usize % 2;
    let last_colour = (colour(start) + size.area() - 1) % 2;
    let is_end = |&square: &Square| colour(square) == last_colour && may_end(square);
    let ends: Vec<_> = squares.iter().map(is_end).collect();

    let mut random = Random::new(0, 0);
    let mut allowance = 2 * size.area() as u64;
    loop {
        let mut search = BlockSearch::new(&neighbours, &ends);
        if search.run(size.index(start) as usize, allowance, &mut random, meter)? {
            return Ok(search.path.iter().map(|&index| squares[index]).collect());
        }
        allowance += allowance / 16 + 1;
    }
}

fn neighbours(size: Size, from: Square) -> Vec<usize> {
    let targets = MOVES.iter().map(|&(down, right)| {
        let row = from.row.wrapping_add_signed(down);
        Square::new(row, from.column.wrapping_add_signed(right))
    });
    targets.filter(|to| to.row < size.rows && to.column < size.columns).map(|to| size.index(to) as usize).collect()
}

struct BlockSearch<'a> {
    neighbours: &'a [Vec<usize>],
    ends: &'a [bool],
    free_ends: usize,
    free: Vec<bool>,
    free_neighbours: Vec<usize>,
    path: Vec<usize>,
}

impl<'a> BlockSearch<'a> {
    fn new(neighbours: &'a [Vec<usize>], ends: &'a [bool]) -> Self {
        Self {
            neighbours,
            ends,
            free_ends: ends.iter().filter(|&&is_end| is_end).count(),
            free: vec![true; ends.len()],
            free_neighbours: neighbours.iter().map(Vec::len).collect(),
            path: Vec::new(),
        }
    }

    fn run(&mut self, start: usize, allowance: u64, random: &mut Random, meter: &mut WorkMeter) -> Interruptible<bool> {
        // Squares to try, each with the length of the path that it extends. The best is on top.
        let mut pending = vec![(0, start)];
        for _ in 0..allowance {
            let Some((length, square)) = pending.pop() else {
                break;
            };
            meter.work(16)?;
            while self.path.len() > length {
                self.take_back();
            }
            self.visit(square);
            if self.path.len() == self.free.len() {
                return Ok(self.ends[square]);
            }
            if self.free_ends == 0 {
                continue;
            }
            let first = pending.len();
            let onward = self.neighbours[square].iter().copied();
            for next in onward.filter(|&next| self.free[next]) {
                pending.push((length + 1, next));
                let last = pending.len() - 1;
                pending.swap(last, random.between(first, last + 1));
            }
            let choices = &mut pending[first..];
            choices.sort_by_key(|&(_, next)| std::cmp::Reverse(self.exits(next)));
            // A square with a single exit must be entered now, so two of them are one too many.
            match choices.iter().filter(|c| self.exits(c.1) <= 1).count() {
                0 => {}
                1 => drop(pending.drain(first..pending.len() - 1)),
                _ => pending.truncate(first),
            }
        }
        Ok(false)
    }

    /// The ways to go on from a square, of which ending the path there may be one.
    fn exits(&self, square: usize) -> usize {
        self.free_neighbours[square] + usize::from(self.ends[square])
    }

    fn visit(&mut self, square: usize) {
        self.path.push(square);
        self.free[square] = false;
        self.free_ends -= usize::from(self.ends[square]);
        for &neighbour in &self.neighbours[square] {
            self.free_neighbours[neighbour] -= 1;
        }
    }

    fn take_back(&mut self) {
        let Some(square) = self.path.pop() else {
            return;
        };
        self.free[square] = true;
        self.free_ends += usize::from(self.ends[square]);
        for &neighbour in &self.neighbours[square] {
            self.free_neighbours[neighbour] += 1;
        }
    }
}
