//! The language, through the library.

#[macro_use]
#[path = "../common/mod.rs"]
mod common;

mod analysis;
#[cfg(feature = "pictures")]
mod assertions;
mod builtins;
#[cfg(feature = "pictures")]
mod comparing;
#[cfg(feature = "pictures")]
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
#[cfg(feature = "pictures")]
mod saving;
mod step_costs;
