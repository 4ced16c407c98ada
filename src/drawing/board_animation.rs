//! A board as it was after some of the steps of its search, for the frames of an animation.

use std::collections::BTreeSet;

use super::markings::{Change, RowColumn};
use super::{Board, BoardStyle, Color, NamedColor, Pieces, SearchStep};

/// The animation of a long search shows its first `SLOW_STEPS` in `SLOW_PART` of its time, and then speeds up.
const SLOW_STEPS: f64 = 150.0;
const SLOW_PART: f64 = 0.6;

const CANDIDATE: Color = Color::rgb(176, 216, 240);
const CHOSEN: Color = Color::rgb(255, 214, 80);
const BACKTRACKED: Color = Color::rgb(244, 140, 130);

impl Board {
    /// How many steps its animation has: those of its search, or else one for each piece.
    pub fn steps(&self) -> usize {
        if self.search.is_empty() { self.squares().len() } else { self.search.len() }
    }

    /// How many [`steps`](Self::steps) are done when this part of its animation, from 0 to 1, is over.
    /// A long search starts slowly, so that its first backtracking can be followed.
    pub fn steps_after(&self, part: f64) -> usize {
        let steps = self.steps() as f64;
        let speeds_up = steps * SLOW_PART > SLOW_STEPS && self.search.iter().any(|step| step.is_taken_back);
        let done = match part / SLOW_PART {
            _ if !speeds_up => part * steps,
            early @ ..1.0 => early * SLOW_STEPS,
            _ => {
                let late = (part - SLOW_PART) / (1.0 - SLOW_PART);
                SLOW_STEPS * libm::pow(steps / SLOW_STEPS, late)
            }
        };
        // The empty board is worth a frame only if it has scores to show.
        let opens_with_scores =
            self.search.first().is_some_and(|first| first.candidates.iter().flatten().next().is_some());
        done.round() as usize + usize::from(!opens_with_scores)
    }

    /// The board after this many [`steps`](Self::steps). After all of them, it is this board.
    /// Before, it shows the square that was just given up, and the scores of the next choice.
    pub fn after(&self, steps: usize) -> Self {
        if steps >= self.steps() {
            return self.clone();
        }
        let standing = match &self.pieces {
            _ if self.search.is_empty() => self.squares()[..steps].to_vec(),
            Pieces::Tour { .. } => path_after(&self.search[..steps]),
            Pieces::Queens { .. } | Pieces::Scripted { .. } => standing_after(&self.search[..steps]),
        };
        let mut board = self.with_only(match self.pieces {
            Pieces::Tour { .. } => Pieces::Tour { path: standing, closed: false },
            Pieces::Queens { .. } | Pieces::Scripted { .. } => Pieces::Queens { placed: standing },
        });
        board.is_finished = false;
        let mut note = |square, text: String, color: Option<Color>| {
            board.markings.apply(&Change::Label(square, Some(text)));
            board.markings.apply(&Change::Paint(square, color.map(|color| NamedColor { color, name: None })));
        };
        if let Some(last) = self.search.get(..steps).and_then(<[_]>::last).filter(|last| last.is_taken_back) {
            note(last.square, "×".into(), Some(BACKTRACKED));
        }
        if let Some(SearchStep { square: chosen, candidates: Some(candidates), .. }) = self.search.get(steps) {
            for &(square, score) in candidates {
                // In print the two colours would be the same grey, so only the chosen square is painted.
                let other = Some(CANDIDATE).filter(|_| self.style == BoardStyle::Color);
                note(square, score.to_string(), if square == *chosen { Some(CHOSEN) } else { other });
            }
        }
        // Room for the widest score keeps a table's width the same from frame to frame.
        let scores = self.search.iter().flat_map(|step| step.candidates.iter().flatten());
        let widest = scores.map(|&(_, score)| itoa::Buffer::new().format(score).len()).max();
        board.markings.label_room = widest.unwrap_or(0);
        board
    }
}

/// The knight's path after these steps. A knight only ever takes back its latest move.
fn path_after(steps: &[SearchStep]) -> Vec<RowColumn> {
    let mut path = Vec::new();
    for step in steps {
        if step.is_taken_back { _ = path.pop() } else { path.push(step.square) }
    }
    path
}

fn standing_after(steps: &[SearchStep]) -> Vec<RowColumn> {
    let mut standing = BTreeSet::new();
    for step in steps {
        _ = if step.is_taken_back { standing.remove(&step.square) } else { standing.insert(step.square) };
    }
    standing.into_iter().collect()
}
