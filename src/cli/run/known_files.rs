//! The files that a session has loaded or written.
//! The REPL replaces those without asking, while nobody else changes them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::watch::{Stamp, stamp};

/// Files by their real paths.
#[derive(Default)]
pub struct KnownFiles {
    stamps: HashMap<PathBuf, Stamp>,
    /// Files that were only opened as data. The workspace lacks their contents, so `save` must still ask.
    opened: HashMap<PathBuf, Stamp>,
    /// What the present run has loaded.
    loading: Vec<PathBuf>,
}

impl KnownFiles {
    pub fn add(&mut self, path: &Path) {
        self.stamps.insert(path.into(), stamp(path));
    }

    pub fn add_opened(&mut self, path: &Path) {
        self.opened.insert(path.into(), stamp(path));
    }

    pub fn was_opened(&self, path: &Path) -> bool {
        self.opened.get(path) == Some(&stamp(path))
    }

    pub fn add_loaded(&mut self, path: PathBuf) {
        self.add(&path);
        if !self.loading.contains(&path) {
            self.loading.push(path);
        }
    }

    /// After a run that failed, the session may hold only a part of each file that it loaded.
    pub fn end_run(&mut self, has_succeeded: bool) {
        self.loading.drain(..).filter(|_| !has_succeeded).for_each(|path| _ = self.stamps.remove(&path));
    }

    /// Whether the file holds something that the session has not seen.
    pub fn is_unknown(&self, path: &Path) -> bool {
        path.metadata().is_ok_and(|file| file.len() > 0) && self.stamps.get(path) != Some(&stamp(path))
    }
}
