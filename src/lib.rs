//! A Logo with the textbook's turtle opcodes and solvers for the knight's tour and n queens.

mod drawing;
pub mod puzzles;
pub mod render;

pub use drawing::{Board, Color, Drawing, Floor, Point, Pose, Segment};
