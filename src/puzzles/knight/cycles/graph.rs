//! Squares as vertices, and the moves between them as edges.

use crate::interrupt::Interruptible;
use crate::puzzles::Square;
use crate::puzzles::knight::grid::numbers;
use crate::puzzles::knight::puzzle::Puzzle;
use crate::puzzles::meter::WorkMeter;

pub(in crate::puzzles::knight) type Vertex = u32;
pub(super) type EdgeId = u32;

/// An undirected graph without repeated edges.
pub(in crate::puzzles::knight) struct Graph {
    /// The two vertices of each edge.
    pub edges: Vec<[Vertex; 2]>,
    /// Where each vertex's part of `links` starts, and where the last one's ends.
    offsets: Vec<u32>,
    links: Vec<(Vertex, EdgeId)>,
}

impl Graph {
    /// The moves between `squares`, which are all of the puzzle's in any order. The edges are in the
    /// order of their earlier vertices.
    pub async fn of_moves(puzzle: &Puzzle<'_>, squares: &[Square], meter: &mut WorkMeter<'_>) -> Interruptible<Self> {
        let (size, moves) = (puzzle.size, puzzle.leaper.moves());
        let mut vertices = meter.interrupt.filled(0, size.area())?;
        for (vertex, &square) in (0..).zip(squares) {
            vertices[size.index(square) as usize] = vertex;
            meter.work(1)?;
        }
        let mut edges = Vec::with_capacity(4 * squares.len());
        for (vertex, square) in (0..).zip(squares) {
            let first_edge = edges.len();
            for (down, right) in numbers(puzzle.leaper.distinct_moves()).map(|number| moves[number as usize]) {
                let target =
                    Square::new(square.row.wrapping_add_signed(down), square.column.wrapping_add_signed(right));
                let other = puzzle.contains(target).then(|| vertices[size.index(target) as usize]);
                edges.extend(other.filter(|&other| other > vertex).map(|other| [vertex, other]));
            }
            edges[first_edge..].sort_unstable();
            meter.work(8)?;
            meter.pause().await;
        }
        Self::new(squares.len(), edges, meter).await
    }

    pub(super) async fn new(order: usize, edges: Vec<[Vertex; 2]>, meter: &mut WorkMeter<'_>) -> Interruptible<Self> {
        let mut offsets = meter.interrupt.filled(0, order + 1)?;
        for &vertex in edges.as_flattened() {
            offsets[vertex as usize] += 1;
            meter.work(1)?;
        }
        meter.pause().await;
        for vertex in 0..order {
            offsets[vertex + 1] += offsets[vertex];
        }
        // Each offset now marks the end of its part, and comes down to the start as that is filled.
        let mut links = meter.interrupt.filled((0, 0), 2 * edges.len())?;
        meter.pause().await;
        for (edge, &[one, other]) in edges.iter().enumerate().rev() {
            for (from, to) in [(one, other), (other, one)] {
                offsets[from as usize] -= 1;
                links[offsets[from as usize] as usize] = (to, edge as EdgeId);
            }
            meter.work(2)?;
        }
        meter.pause().await;
        Ok(Self { edges, offsets, links })
    }

    /// The number of vertices.
    pub fn order(&self) -> usize {
        self.offsets.len() - 1
    }

    /// The neighbours of a vertex, each with the edge that leads to it.
    #[inline]
    pub fn links(&self, vertex: Vertex) -> &[(Vertex, EdgeId)] {
        &self.links[self.offsets[vertex as usize] as usize..self.offsets[vertex as usize + 1] as usize]
    }

    #[inline]
    pub(super) fn across(&self, edge: EdgeId, from: Vertex) -> Vertex {
        let [one, other] = self.edges[edge as usize];
        one ^ other ^ from
    }

    pub(super) fn edge_between(&self, one: Vertex, other: Vertex) -> Option<EdgeId> {
        // An extra vertex may have half of the board for neighbours.
        let (from, to) = if self.links(one).len() <= self.links(other).len() { (one, other) } else { (other, one) };
        self.links(from).iter().find(|&&(neighbour, _)| neighbour == to).map(|&(_, edge)| edge)
    }
}
