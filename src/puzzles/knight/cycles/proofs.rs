//! The arguments against a tour that a person can check by looking at the board.

use super::graph::{Graph, Vertex};
use crate::message::PuzzleMessage;
use crate::puzzles::knight::{Leaper, Options, existence};
use crate::puzzles::meter::WorkMeter;
use crate::puzzles::{Outcome, Square};

/// The reason against a tour that the theorems about the knight on whole rectangles give, if they apply.
pub(super) fn against_rectangle(options: &Options, start: Option<Square>) -> Option<PuzzleMessage> {
    if !options.holes.is_empty() || options.leaper != Leaper::KNIGHT {
        return None;
    }
    // Where any tour exists, one starts in the corner.
    existence::obstacle(options.size, start.unwrap_or_default(), options.closed).or_else(|| {
        let reason = existence::obstacle(options.size, options.end?, false)?.into();
        Some(PuzzleMessage::NoTourEndsThere { square: options.name(options.end?), reason })
    })
}

/// A board's moves, and where a tour must start and end.
pub(super) struct TourGraph<'a> {
    pub options: &'a Options,
    pub squares: &'a [Square],
    pub graph: &'a Graph,
    pub ends: [Option<Vertex>; 2],
}

impl TourGraph<'_> {
    /// Fails with a proof, or returns which vertices have the commoner colour.
    pub async fn examine(&self, meter: &mut WorkMeter<'_>) -> Result<Vec<bool>, Outcome> {
        if self.squares.len() > 1 || self.options.closed {
            self.check_moves(meter)?;
        }
        let mut colors = self.colors(meter).await?;
        if 2 * colors.iter().filter(|&&color| color).count() < colors.len() {
            colors.iter_mut().for_each(|color| *color = !*color);
        }
        self.against_colors(&colors).map_or(Ok(colors), |reason| Err(Outcome::Impossible(reason.into())))
    }

    fn name(&self, vertex: Vertex) -> String {
        self.options.name(self.squares[vertex as usize])
    }

    /// Every square but an end needs a move to enter it and another to leave it.
    fn check_moves(&self, meter: &mut WorkMeter) -> Result<(), Outcome> {
        if matches!(self.ends, [Some(start), Some(end)] if start == end) {
            return Err(Outcome::Impossible(PuzzleMessage::EndIsStart.into()));
        }
        let free_ends = self.ends.iter().filter(|end| end.is_none()).count();
        let mut dead_ends = Vec::new();
        for vertex in 0..self.graph.order() as Vertex {
            meter.work(1)?;
            let reason = match self.graph.links(vertex).len() {
                0 => PuzzleMessage::SquareWithoutMoves { square: self.name(vertex) },
                1 if self.options.closed => PuzzleMessage::DeadEndInCycle { square: self.name(vertex) },
                1 if !self.ends.contains(&Some(vertex)) => {
                    dead_ends.push(self.name(vertex));
                    if dead_ends.len() <= free_ends {
                        continue;
                    }
                    PuzzleMessage::TooManyDeadEnds { count: dead_ends.len(), squares: dead_ends.join(" and ") }
                }
                _ => continue,
            };
            return Err(Outcome::Impossible(reason.into()));
        }
        Ok(())
    }

    /// Two colours such that every move changes colour. Every leaper has them: the chessboard's, or
    /// stripes if its moves stay on one of the chessboard's colours.
    async fn colors(&self, meter: &mut WorkMeter<'_>) -> Result<Vec<bool>, Outcome> {
        let mut colors = meter.interrupt.filled(None, self.graph.order())?;
        colors[0] = Some(true);
        let mut pending = vec![(0, true)];
        while let Some((vertex, color)) = pending.pop() {
            for &(neighbour, _) in self.graph.links(vertex) {
                if colors[neighbour as usize].replace(!color).is_none() {
                    pending.push((neighbour, !color));
                }
            }
            meter.work(8)?;
            meter.pause().await;
        }
        if let Some(unreached) = colors.iter().position(Option::is_none) {
            let (from, to) = (self.name(0), self.name(unreached as Vertex));
            return Err(Outcome::Impossible(PuzzleMessage::BoardFallsApart { from, to }.into()));
        }
        Ok(colors.into_iter().flatten().collect())
    }

    fn against_colors(&self, colors: &[bool]) -> Option<PuzzleMessage> {
        let more = colors.iter().filter(|&&color| color).count();
        let fewer = colors.len() - more;
        let coloring = match self.options.leaper.changes_color() {
            true => PuzzleMessage::MovesChangeColor.into(),
            false => PuzzleMessage::MovesChangeStripe.into(),
        };
        let color = |vertex: Vertex| colors[vertex as usize];
        match (more - fewer, self.ends) {
            (1.., _) if self.options.closed => Some(PuzzleMessage::ColorsUnequal { coloring, more, fewer }),
            (2.., _) => Some(PuzzleMessage::ColorsFarApart { coloring, more, fewer }),
            (1, ends) => {
                let square = self.name(ends.into_iter().flatten().find(|&end| !color(end))?);
                Some(PuzzleMessage::EndOnRarerColor { coloring, more, fewer, square })
            }
            (0, [Some(start), Some(end)]) if color(start) == color(end) => {
                Some(PuzzleMessage::EndsOnOneColor { coloring, start: self.name(start), end: self.name(end) })
            }
            _ => None,
        }
    }
}
