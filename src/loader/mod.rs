//! The loader: it turns a text or a file into a parsed and analysed script, without running any of it.
//!
//! The VM, `Session::check` and the editors all read scripts through it.

mod diagnose;
mod foreign_hints;
mod read;
mod settings;

pub use diagnose::{add_source_hints, analyze, diagnose};
pub use read::{parse, read, read_file, read_file_text};
pub use settings::{apply_settings, choose_vocabulary};
