//! Constraint propagation over the edges: which a tour must take and which it cannot, with a trail for undoing.
//!
//! A vertex with two edges taken can have no other; one with only two left must take both; and the
//! two tips (ends) of a piece of path may not be joined while any vertex is outside it.

use std::task::{Poll, ready};

use super::graph::{EdgeId, Graph, Vertex};
use crate::interrupt::Interruptible;
use crate::puzzles::meter::WorkMeter;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum EdgeState {
    Undecided,
    Taken,
    Forbidden,
}

#[derive(Clone, Copy)]
struct VertexState {
    taken: u32,
    undecided: u32,
    /// For the tip of a piece of path, the other tip. A vertex with no edge taken is its own mate.
    mate: Vertex,
}

pub(super) struct Choices<'a> {
    graph: &'a Graph,
    states: Vec<EdgeState>,
    vertices: Vec<VertexState>,
    taken: usize,
    /// The decided edges in order, each with the mates that its vertices had before.
    trail: Vec<(EdgeId, [Vertex; 2])>,
    /// The vertices whose edges have changed since they were looked at.
    pending: Vec<Vertex>,
}

impl<'a> Choices<'a> {
    pub async fn new(graph: &'a Graph, meter: &mut WorkMeter<'_>) -> Interruptible<Self> {
        let bare = |vertex| VertexState { taken: 0, undecided: graph.links(vertex).len() as u32, mate: vertex };
        Ok(Self {
            graph,
            states: meter.interrupt.filled(EdgeState::Undecided, graph.edges.len())?,
            vertices: meter.collect((0..).map(bare), graph.order()).await?,
            taken: 0,
            trail: Vec::with_capacity(graph.edges.len()),
            pending: meter.collect(0.., graph.order()).await?,
        })
    }

    #[inline]
    pub fn state(&self, edge: EdgeId) -> EdgeState {
        self.states[edge as usize]
    }

    #[inline]
    pub fn is_undecided(&self, edge: EdgeId) -> bool {
        self.state(edge) == EdgeState::Undecided
    }

    /// How many edges are decided.
    pub fn decided(&self) -> usize {
        self.trail.len()
    }

    pub fn decided_since(&self, decided: usize) -> impl Iterator<Item = EdgeId> {
        self.trail[decided..].iter().map(|&(edge, _)| edge)
    }

    pub fn forbid(&mut self, edge: EdgeId) {
        self.record(edge, EdgeState::Forbidden);
    }

    /// Takes an undecided edge, unless one of its vertices is full.
    pub fn take(&mut self, edge: EdgeId) -> bool {
        let ends = self.graph.edges[edge as usize].map(|vertex| self.vertices[vertex as usize]);
        if ends.iter().any(|end| end.taken == 2) {
            return false;
        }
        self.record(edge, EdgeState::Taken);
        let [one, other] = ends.map(|end| end.mate);
        self.vertices[one as usize].mate = other;
        self.vertices[other as usize].mate = one;
        self.taken += 1;
        if self.taken + 1 < self.graph.order()
            && let Some(shortcut) = self.graph.edge_between(one, other)
            && self.is_undecided(shortcut)
        {
            self.forbid(shortcut);
        }
        true
    }

    fn record(&mut self, edge: EdgeId, state: EdgeState) {
        let ends = self.graph.edges[edge as usize];
        self.states[edge as usize] = state;
        self.trail.push((edge, ends.map(|vertex| self.vertices[vertex as usize].mate)));
        for vertex in ends {
            let counts = &mut self.vertices[vertex as usize];
            counts.undecided -= 1;
            counts.taken += u32::from(state == EdgeState::Taken);
            if counts.taken == 2 || counts.taken + counts.undecided <= 2 {
                self.pending.push(vertex);
            }
        }
    }

    /// Decides every edge that the others force. `false` if they contradict each other.
    pub fn propagate(&mut self, meter: &mut WorkMeter) -> Poll<Interruptible<bool>> {
        loop {
            ready!(meter.poll_pause());
            let Some(vertex) = self.pending.pop() else { return Poll::Ready(Ok(true)) };
            meter.work(1)?;
            let VertexState { taken, undecided, .. } = self.vertices[vertex as usize];
            if taken + undecided < 2 {
                return Poll::Ready(Ok(false));
            }
            if undecided == 0 || taken < 2 && taken + undecided > 2 {
                continue;
            }
            for &(_, edge) in self.graph.links(vertex) {
                meter.work(2)?;
                if !self.is_undecided(edge) {
                    continue;
                }
                if taken == 2 {
                    self.forbid(edge);
                } else if !self.take(edge) {
                    return Poll::Ready(Ok(false));
                }
            }
        }
    }

    /// Undoes all but the first `decided` edges, whose consequences must have been drawn at the time.
    pub fn undo_to(&mut self, decided: usize, meter: &mut WorkMeter) -> Interruptible {
        self.pending.clear();
        for (edge, mates) in self.trail.drain(decided..).rev() {
            let was_taken =
                std::mem::replace(&mut self.states[edge as usize], EdgeState::Undecided) == EdgeState::Taken;
            self.taken -= usize::from(was_taken);
            for (vertex, mate) in self.graph.edges[edge as usize].into_iter().zip(mates) {
                self.vertices[vertex as usize].undecided += 1;
                if was_taken {
                    self.vertices[vertex as usize].taken -= 1;
                    self.vertices[mate as usize].mate = vertex;
                }
            }
            meter.work(2)?;
        }
        Ok(())
    }
}
