//! The one record of what was drawn. The turtle writes it, and every renderer reads it.

mod board;
mod color;
mod floor;
mod history;
mod inspect;
mod mark;

pub use board::Board;
pub(crate) use board::Pieces;
pub use color::Color;
pub(crate) use floor::Cell;
pub use floor::Floor;
use history::History;
#[cfg(feature = "raster")]
pub(crate) use history::MOST_FRAMES;
pub use inspect::Segment;
pub(crate) use mark::{Arc, BOARD_SQUARE, Label, Mark, Pen, PenMode, Polygon};
pub use mark::{Point, Pose};

/// What the turtle draws on.
#[derive(Clone, Debug)]
pub(crate) enum Surface {
    /// The cells as they are now: the result of every `Mark::Cell` since the last clearing.
    Floor(Floor),
    /// `edges` is the width and height around the origin, if the canvas is bounded.
    Canvas { edges: Option<(f64, f64)> },
}

/// Everything that a script drew, on the floor or on the canvas.
#[derive(Clone, Debug)]
pub struct Drawing {
    pub(crate) surface: Surface,
    pub(crate) background: Color,
    /// The turtles that are shown.
    pub(crate) turtles: Vec<Pose>,
    history: History,
    paused: bool,
    revision: u64,
}

impl Drawing {
    pub(crate) fn new(surface: Surface) -> Self {
        Self {
            surface,
            background: Color::WHITE,
            turtles: Vec::new(),
            history: History::default(),
            paused: false,
            revision: 0,
        }
    }

    /// The floor, unless this is a drawing on the canvas.
    pub fn floor(&self) -> Option<&Floor> {
        match &self.surface {
            Surface::Floor(floor) => Some(floor),
            Surface::Canvas { .. } => None,
        }
    }

    /// A number that changes whenever something is drawn or cleared.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The marks that make the picture as it is now.
    pub(crate) fn scene(&self) -> &[Mark] {
        self.history.scene()
    }

    /// The marks that make an animation, starting on a white background.
    pub(crate) fn history(&self) -> &[Mark] {
        self.history.marks()
    }

    /// Whether frames that a GIF could have shown were dropped to save memory.
    #[cfg(any(test, feature = "raster"))]
    pub(crate) fn lacks_frames(&self) -> bool {
        self.history.lacks_frames
    }

    #[inline]
    pub(crate) fn push(&mut self, mark: Mark) {
        match (&mark, &mut self.surface) {
            (Mark::Line(_), _) => {}
            (Mark::Jump(_), _) => {
                if let Some(last @ Mark::Jump(_)) = self.history.last_mut() {
                    *last = mark;
                } else {
                    self.history.push(mark);
                }
                return;
            }
            (Mark::Pause(seconds), _) => {
                self.paused = true;
                match self.history.last_mut() {
                    Some(Mark::Pause(earlier)) => *earlier += seconds,
                    _ => self.history.push(mark),
                }
                return;
            }
            (Mark::Cell { row, column, cell }, Surface::Floor(floor)) => {
                let has_changed = floor.set(usize::from(*row), usize::from(*column), cell.clone());
                if !has_changed {
                    return;
                }
            }
            (Mark::Background(color), _) => self.background = *color,
            _ => {}
        }
        self.revision += 1;
        self.history.push(mark);
    }

    /// Wipes the surface. Earlier scenes are kept only if the script paused to show them, and
    /// only as many as a GIF can use.
    pub(crate) fn clear(&mut self) {
        if let Surface::Floor(floor) = &mut self.surface {
            *floor = Floor::new(floor.rows(), floor.columns());
        }
        if self.paused {
            self.history.end_scene();
        } else {
            self.history.restart(self.background);
        }
        self.revision += 1;
    }

    /// Thins the earlier scenes further, and says whether that freed any memory.
    pub(crate) fn shed_history(&mut self) -> bool {
        self.history.shed()
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> usize {
        let cells = self.floor().map_or(0, Floor::bytes);
        self.history.bytes() + cells
    }
}

impl From<Board> for Drawing {
    /// A drawing of the board alone.
    fn from(board: Board) -> Self {
        let mut drawing = Self::new(Surface::Canvas { edges: None });
        drawing.push(Mark::Board(Box::new(board)));
        drawing
    }
}
