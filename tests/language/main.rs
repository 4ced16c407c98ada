//! The language, through the library.

#[macro_use]
#[path = "../common/mod.rs"]
mod common;

mod analysis;
#[cfg(feature = "raster")]
mod assertions;
mod builtins;
#[cfg(feature = "raster")]
mod comparing;
#[cfg(feature = "raster")]
mod comparing_pixels;
mod debugging;
mod diagnostics;
mod embedding;
#[cfg(feature = "serde")]
mod events;
#[cfg(feature = "grading")]
mod exercises;
mod fast_paths;
mod formatting;
mod generated_scripts;
mod host;
mod ide;
mod inlining;
mod integers;
mod limits;
mod names;
mod properties;
mod renaming;
mod resolving;
#[cfg(feature = "raster")]
mod saving;
mod step_costs;
mod timeline;
mod timeline_model;
