//! Depth-first search over edges, on its own stack: first take an edge, and later forbid it.

use super::choices::Choices;
use super::circuit::Circuit;
use super::cover::Cover;
use super::graph::{Edge, Vertex};
use super::merge::Cycles;
use crate::message::PuzzleMessage;
use crate::puzzles::Outcome;
use crate::puzzles::knight::Method;
use crate::puzzles::progress::{StepCounter, Stopped};
use crate::puzzles::random::Random;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sought {
    /// The cover is one cycle.
    Tour,
    Exhausted,
    Undecided,
}

pub(super) struct Search<'a> {
    circuit: &'a Circuit<'a>,
    choices: Choices<'a>,
    cover: Cover<'a>,
    /// The edges taken on trial, each with the number that were decided before it.
    guesses: Vec<(Edge, usize)>,
    /// Whether the choices agree with each other and the cover is complete.
    is_viable: bool,
    random: Random,
}

impl<'a> Search<'a> {
    /// Fails if there is no cover, or if the forced moves leave none.
    pub fn new(circuit: &'a Circuit, meter: &mut StepCounter) -> Result<Self, Outcome> {
        let choices = Choices::new(&circuit.graph, meter)?;
        let mut cover = Cover::new(&circuit.graph, &circuit.is_dark, meter)?;
        if !cover.repair(&choices, 0, meter)? {
            let reason = if circuit.is_closed() { PuzzleMessage::NoCycleCover } else { PuzzleMessage::NoPathCover };
            return Err(Outcome::Impossible(reason.into()));
        }
        // A fixed seed, so that a board always has the same tour.
        let random = Random::new(0, 0);
        let mut search = Self { circuit, choices, cover, guesses: Vec::new(), is_viable: true, random };
        search.draw_consequences(0, meter)?;
        if search.is_viable { Ok(search) } else { Err(Outcome::Impossible(PuzzleMessage::ForcedMovesClash.into())) }
    }

    pub fn cover(&self) -> &Cover<'a> {
        &self.cover
    }

    /// Goes on until it has a tour, has tried everything, or has taken back `patience` guesses.
    pub fn seek(&mut self, mut patience: u64, meter: &mut StepCounter) -> Result<Sought, Outcome> {
        loop {
            if !self.is_viable && self.guesses.is_empty() {
                return Ok(Sought::Exhausted);
            }
            if patience == 0 {
                return Ok(Sought::Undecided);
            }
            meter.try_one(8).map_err(|halt| Outcome::halted(halt, Method::Auto.name(), meter.tries))?;
            if self.is_viable {
                let mut cycles = Cycles::merged(&self.circuit.graph, &mut self.cover, &self.choices, meter)?;
                if cycles.count == 1 {
                    return Ok(Sought::Tour);
                }
                match cycles.scarcest_exit(self.circuit, &self.choices, &mut self.random, meter)? {
                    Some(edge) => {
                        let decided = self.guess(edge);
                        self.draw_consequences(decided, meter)?;
                    }
                    None => self.is_viable = false,
                }
            } else if let Some((edge, decided)) = self.guesses.pop() {
                patience -= 1;
                self.choices.undo_to(decided, meter)?;
                self.choices.forbid(edge);
                self.draw_consequences(decided, meter)?;
            }
        }
    }

    /// Takes back every guess. What was proved without any is kept.
    pub fn restart(&mut self, meter: &mut StepCounter) -> Result<(), Stopped> {
        if let Some(&(_, decided)) = self.guesses.first() {
            self.guesses.clear();
            self.choices.undo_to(decided, meter)?;
            self.draw_consequences(decided, meter)?;
        }
        Ok(())
    }

    /// Guesses the rest of the tour just found and calls that a dead end, so that every other tour is
    /// still ahead and this one is not.
    pub fn exclude_tour(&mut self, meter: &mut StepCounter) -> Result<(), Stopped> {
        for vertex in 0..self.circuit.graph.order() as Vertex {
            meter.work(2)?;
            for edge in self.cover.edges_at(vertex) {
                if self.choices.is_undecided(edge) {
                    self.guess(edge);
                    self.choices.propagate(meter)?;
                }
            }
        }
        self.is_viable = false;
        Ok(())
    }

    /// Returns how many edges were decided before.
    fn guess(&mut self, edge: Edge) -> usize {
        let decided = self.choices.decided();
        self.guesses.push((edge, decided));
        // It cannot fail: a full vertex has no undecided edge once the consequences are drawn.
        self.choices.take(edge);
        decided
    }

    fn draw_consequences(&mut self, decided: usize, meter: &mut StepCounter) -> Result<(), Stopped> {
        self.is_viable = self.choices.propagate(meter)? && self.cover.repair(&self.choices, decided, meter)?;
        Ok(())
    }
}
