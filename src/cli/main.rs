//! The `turtle` command.

mod failure;
mod interrupt;

fn main() {}
