//! Which edges a tour must take and which it cannot, with their consequences and a way back.
//!
//! A vertex with two edges taken can have no other; one with only two left must take both; and the
//! two tips of a piece of path may not be joined while any vertex is outside it.

use super::graph::{Edge, Graph, Vertex};
use crate::puzzles::progress::{StepCounter, Stopped};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum State {
    Undecided,
    Taken,
    Forbidden,
}

#[derive(Clone, Copy)]
struct Standing {
    taken: u32,
    undecided: u32,
    /// For the tip of a piece of path, the other tip. A bare vertex is its own.
    mate: Vertex,
}

pub(super) struct Choices<'a> {
    graph: &'a Graph,
    states: Vec<State>,
    vertices: Vec<Standing>,
    taken: usize,
    /// The decided edges in order, each with the mates that its vertices had before.
    trail: Vec<(Edge, [Vertex; 2])>,
    /// The vertices whose edges have changed since they were looked at.
    pending: Vec<Vertex>,
}

impl<'a> Choices<'a> {
    pub fn new(graph: &'a Graph, meter: &mut StepCounter) -> Result<Self, Stopped> {
        let bare = |vertex| Standing { taken: 0, undecided: graph.links(vertex).len() as u32, mate: vertex };
        Ok(Self {
            graph,
            states: meter.filled(State::Undecided, graph.edges.len())?,
            vertices: meter.collect((0..).map(bare), graph.order())?,
            taken: 0,
            trail: Vec::with_capacity(graph.edges.len()),
            pending: meter.collect(0.., graph.order())?,
        })
    }

    #[inline]
    pub fn state(&self, edge: Edge) -> State {
        self.states[edge as usize]
    }

    #[inline]
    pub fn is_undecided(&self, edge: Edge) -> bool {
        self.state(edge) == State::Undecided
    }

    /// How many edges are decided.
    pub fn decided(&self) -> usize {
        self.trail.len()
    }

    pub fn decided_since(&self, decided: usize) -> impl Iterator<Item = Edge> {
        self.trail[decided..].iter().map(|&(edge, _)| edge)
    }

    pub fn forbid(&mut self, edge: Edge) {
        self.record(edge, State::Forbidden);
    }

    /// Takes an undecided edge, unless one of its vertices is full.
    pub fn take(&mut self, edge: Edge) -> bool {
        let ends = self.graph.edges[edge as usize].map(|vertex| self.vertices[vertex as usize]);
        if ends.iter().any(|end| end.taken == 2) {
            return false;
        }
        self.record(edge, State::Taken);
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

    fn record(&mut self, edge: Edge, state: State) {
        let ends = self.graph.edges[edge as usize];
        self.states[edge as usize] = state;
        self.trail.push((edge, ends.map(|vertex| self.vertices[vertex as usize].mate)));
        for vertex in ends {
            let standing = &mut self.vertices[vertex as usize];
            standing.undecided -= 1;
            standing.taken += u32::from(state == State::Taken);
            if standing.taken == 2 || standing.taken + standing.undecided <= 2 {
                self.pending.push(vertex);
            }
        }
    }

    /// Decides every edge that the others force. `false` if they contradict each other.
    pub fn propagate(&mut self, meter: &mut StepCounter) -> Result<bool, Stopped> {
        while let Some(vertex) = self.pending.pop() {
            meter.work(1)?;
            let Standing { taken, undecided, .. } = self.vertices[vertex as usize];
            if taken + undecided < 2 {
                return Ok(false);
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
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Goes back to when so many edges were decided, and all their consequences drawn.
    pub fn undo_to(&mut self, decided: usize, meter: &mut StepCounter) -> Result<(), Stopped> {
        self.pending.clear();
        for (edge, mates) in self.trail.drain(decided..).rev() {
            let was_taken = std::mem::replace(&mut self.states[edge as usize], State::Undecided) == State::Taken;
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
