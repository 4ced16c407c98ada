//! The subcommands. Each module has the function that `main` calls, and its flags; those of `run` are in `run::args`.

pub mod check;
pub mod dap;
pub mod doc;
pub mod fmt;
pub mod grade;
pub mod lsp;
pub mod puzzles;
pub mod run;
pub mod test;
mod wire;
