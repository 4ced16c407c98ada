//! The `turtle` command.

mod failure;
mod interrupt;
mod terminal;

fn main() {}
