//! The `turtle` command.

mod animate;
mod atomic;
mod failure;
mod interrupt;
mod pictures;
mod terminal;

fn main() {}
