//! The subcommands. Each module has its flags and the function that `main` calls.

pub mod check;
pub mod fmt;
pub mod grade;
pub mod lsp;
pub mod puzzles;
pub mod run;
pub mod test;
