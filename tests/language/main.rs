//! The language, through the library.

#[macro_use]
#[path = "../common/mod.rs"]
mod common;

mod analysis;
mod assertions;
mod builtins;
mod comparing;
mod comparing_pixels;
mod debugging;
mod diagnostics;
mod embedding;
mod formatting;
mod generated_scripts;
mod host;
mod ide;
mod integers;
mod limits;
mod names;
mod renaming;
mod resolving;
mod saving;
mod step_costs;
