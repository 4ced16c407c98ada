//! Solvers for the knight's tour and n queens.
//!
//! Nothing here reads a clock, a file or entropy, and no thread starts unless the options ask for
//! more than one. Long work reports to a [`Watcher`], which can stop it.
//!
//! ```
//! use std::ops::ControlFlow;
//! use turtle_logo::puzzles::{Outcome, knight, queens};
//!
//! let mut go_on = |_| ControlFlow::Continue(());
//!
//! let mut options = knight::Options::new("5x6".parse()?);
//! options.closed = true;
//! let attempt = knight::solve(&options, &mut go_on)?;
//! assert_eq!(attempt.outcome, Outcome::Solved);
//! assert_eq!(attempt.path.len(), 30);
//!
//! assert_eq!(queens::count(&queens::Options::new(8), &mut go_on)?, 92);
//! # Ok::<(), turtle_logo::puzzles::Error>(())
//! ```

mod bits;
mod board;
pub mod knight;
mod method;
mod outcome;
mod outline;
mod parallel;
mod progress;
pub mod queens;
mod random;
mod steps;

pub use board::{Size, Square};
pub use outcome::{Error, Outcome};
pub use outline::parse_board;
pub use progress::{Audience, Progress, Watcher};
