//! The order in which the moves of any board are decided, and what each does to a frontier.

use super::frontier::{Frontier, FrontierSlot, Successor};
use super::rough_size::rough_size;
use crate::interrupt::Interruptible;
use crate::puzzles::Square;
use crate::puzzles::knight::cycles::{Graph, Vertex};
use crate::puzzles::knight::puzzle::Puzzle;
use crate::puzzles::meter::WorkMeter;

/// The moves are decided in the order of the graph's edges.
pub(super) struct Schedule {
    squares: Vec<Square>,
    graph: Graph,
    /// Each square's slot, from its first move to its last.
    slots: Vec<FrontierSlot>,
    /// An estimate of the number of frontiers, for choosing between two orders.
    cost: u64,
}

impl Schedule {
    /// The order by rows or by columns, whichever keeps the frontier smaller, unless neither fits. It meets the
    /// given ends as late as it can, since a tour with fewer ends so far leaves fewer frontiers.
    pub async fn narrowest(
        puzzle: &Puzzle<'_>,
        given_ends: &[Square],
        meter: &mut WorkMeter<'_>,
    ) -> Interruptible<Option<Self>> {
        let (rows, columns) = (puzzle.size.rows, puzzle.size.columns);
        let by_rows = meter.collect(puzzle.squares(), puzzle.area).await?;
        let by_columns = (0..columns).flat_map(|column| (0..rows).map(move |row| Square::new(row, column)));
        let by_columns = meter.collect(by_columns.filter(|&square| puzzle.contains(square)), puzzle.area).await?;
        let mut schedules = Vec::new();
        for mut squares in [by_rows, by_columns] {
            let places: usize = given_ends.iter().filter_map(|end| squares.iter().position(|at| at == end)).sum();
            if 2 * places < given_ends.len() * squares.len() {
                squares.reverse();
            }
            schedules.push(Self::new(puzzle, squares, meter).await?);
        }
        Ok(schedules.into_iter().flatten().min_by_key(|schedule| schedule.cost))
    }

    async fn new(puzzle: &Puzzle<'_>, squares: Vec<Square>, meter: &mut WorkMeter<'_>) -> Interruptible<Option<Self>> {
        let graph = Graph::of_moves(puzzle, &squares, meter).await?;
        let (mut slots, mut cost) = (meter.interrupt.filled(0, squares.len())?, 0_u64);
        let mut free: Vec<FrontierSlot> = (0..Frontier::SLOTS).collect();
        for (edge, &ends) in (0..).zip(&graph.edges) {
            meter.work(8)?;
            meter.pause().await;
            for vertex in ends.into_iter().filter(|&vertex| is_first(&graph, vertex, edge)) {
                let Some(slot) = free.pop() else { return Ok(None) };
                slots[vertex as usize] = slot;
            }
            cost = cost.saturating_add(3_u64.pow(u32::from(Frontier::SLOTS) - free.len() as u32));
            let leaving = ends.into_iter().filter(|&vertex| later_neighbours(&graph, vertex, edge).next().is_none());
            free.extend(leaving.map(|vertex| slots[vertex as usize]));
        }
        Ok(Some(Self { squares, graph, slots, cost }))
    }

    pub fn move_count(&self) -> usize {
        self.graph.edges.len()
    }

    /// The largest [`rough_size`] of a table among the first moves, within which a frontier gets as wide as it will be.
    pub fn largest_rough_size(&self) -> f64 {
        let (mut on_frontier, mut largest) = (Vec::new(), 0.0_f64);
        for (edge, &ends) in (0..).zip(&self.graph.edges).take(512) {
            let left = |vertex| later_neighbours(&self.graph, vertex, edge).count();
            on_frontier.extend(ends.into_iter().filter(|&vertex| is_first(&self.graph, vertex, edge)));
            on_frontier.retain(|&vertex| left(vertex) > 0);
            let degrees =
                |&vertex: &Vertex| 2_usize.saturating_sub(left(vertex))..=self.graph.links(vertex).len() - left(vertex);
            largest = largest.max(rough_size(on_frontier.iter().map(degrees)));
        }
        largest
    }

    /// `possible_ends` are the squares, in reading order, on which an end that is not given may lie.
    pub fn moves(&self, closed: bool, given_ends: &[Square], possible_ends: &[Square]) -> impl Iterator<Item = Move> {
        let (mut unmet, mut on_frontier) = (self.squares.len(), Vec::new());
        let mut most_ends = if closed { 0 } else { 2 - given_ends.len() as u32 };
        (0..).zip(&self.graph.edges).map(move |(edge, &ends)| {
            let slot = |vertex: Vertex| self.slots[vertex as usize];
            let mut entering = Vec::new();
            for vertex in ends.into_iter().filter(|&vertex| is_first(&self.graph, vertex, edge)) {
                let is_end = given_ends.contains(&self.squares[vertex as usize]);
                entering.push((slot(vertex), is_end));
                on_frontier.push(vertex);
                (unmet, most_ends) = (unmet - 1, most_ends + u32::from(is_end));
            }
            let undecided_moves = |vertex: Vertex| {
                let later = || later_neighbours(&self.graph, vertex, edge);
                UndecidedMoves {
                    slot: slot(vertex),
                    may_end: possible_ends.binary_search(&self.squares[vertex as usize]).is_ok(),
                    moves_left: later().count() as u32,
                    inside: later().filter(|other| on_frontier.contains(other)).map(|to| Frontier::bit(slot(to))).sum(),
                    outside: later().filter(|other| !on_frontier.contains(other)).count() as u32,
                }
            };
            let tight_squares =
                on_frontier.iter().copied().map(undecided_moves).filter(|square| square.outside < 2).collect();
            let squares = ends.map(undecided_moves);
            on_frontier.retain(|&vertex| later_neighbours(&self.graph, vertex, edge).next().is_some());
            Move { squares, entering, tight_squares, closed, most_ends, has_met_all: unmet == 0 }
        })
    }
}

fn is_first(graph: &Graph, vertex: Vertex, edge: u32) -> bool {
    graph.links(vertex).iter().all(|&(_, other)| other >= edge)
}

fn later_neighbours(graph: &Graph, vertex: Vertex, edge: u32) -> impl Iterator<Item = Vertex> {
    graph.links(vertex).iter().filter(move |&&(_, other)| other > edge).map(|&(neighbour, _)| neighbour)
}

/// A move to take or leave.
pub(super) struct Move {
    squares: [UndecidedMoves; 2],
    /// The slots of the squares whose first move this is, and whether each is a given end.
    entering: Vec<(FrontierSlot, bool)>,
    /// The frontier's squares with fewer than two neighbours beyond it.
    tight_squares: Vec<UndecidedMoves>,
    closed: bool,
    /// How many ends the tour may have among the squares met so far.
    most_ends: u32,
    has_met_all: bool,
}

/// The moves of a square that are still to be decided.
struct UndecidedMoves {
    slot: FrontierSlot,
    may_end: bool,
    moves_left: u32,
    /// The bits of the slots that they lead to.
    inside: u128,
    /// How many lead beyond the frontier.
    outside: u32,
}

impl Move {
    /// The successors of a frontier if the move is left out, and if it is taken.
    #[inline]
    pub fn outcomes(&self, frontier: Frontier) -> [Successor; 2] {
        let frontier = self.entering.iter().fold(frontier, |frontier, &(slot, is_end)| frontier.entered(slot, is_end));
        let taken = frontier.joined(self.squares[0].slot, self.squares[1].slot, self.closed);
        [self.followed_up(Successor::Partial(frontier)), self.followed_up(taken)]
    }

    fn followed_up(&self, mut successor: Successor) -> Successor {
        for square in &self.squares {
            let Successor::Partial(frontier) = successor else { break };
            // A square that lacks more moves than it has left must be an end of the tour.
            successor = match frontier.lacking(square.slot).saturating_sub(square.moves_left) {
                0 => continue,
                1 if square.may_end && frontier.ends() < self.most_ends => frontier.ended(square.slot),
                _ => Successor::Dead,
            };
        }
        match successor {
            Successor::Partial(frontier) if !self.is_feasible(frontier) => Successor::Dead,
            Successor::Complete if !self.has_met_all => Successor::Dead,
            other => other,
        }
    }

    /// False if the frontier cannot be completed. A square that lacks more moves than it has open neighbours must be an
    /// end of the tour. A square that cannot be an end, and has just enough open neighbours, claims a move of each.
    fn is_feasible(&self, frontier: Frontier) -> bool {
        let (open, spare_ends) = (frontier.open_slots(), self.most_ends - frontier.ends());
        let (mut new_ends, mut claims) = (0, 0);
        for square in &self.tight_squares {
            let (lacking, at_hand) =
                (frontier.lacking(square.slot), square.outside + (open & square.inside).count_ones());
            let may_end = square.may_end && spare_ends > 0;
            match lacking.checked_sub(at_hand) {
                Some(0) if may_end => {}
                Some(0) => claims += open & square.inside,
                Some(1) if may_end => {
                    new_ends += 1;
                    claims += open & square.inside;
                }
                Some(_) => return false,
                None => {}
            }
        }
        new_ends <= spare_ends && !frontier.is_overclaimed(claims)
    }
}
