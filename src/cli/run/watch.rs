//! `--watch`: running a script again whenever it, or a file that it loaded, is saved.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant, SystemTime};

use crate::files::guard::{self, FileRole};
use crate::report::{self, Failure};
use crate::system::interrupt;
use crate::words::words;

/// Polling a few files this often costs nothing, and works with every editor and file system.
const INTERVAL: Duration = Duration::from_millis(100);

/// A file's modification time and length, which tell one version of it from the next.
pub type Stamp = Option<(SystemTime, u64)>;

pub fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// The files that a run has read, each with its stamp at that time. Clones share the list.
#[derive(Clone, Default)]
pub struct Watched(Rc<Stamps>);

#[derive(Default)]
struct Stamps {
    files: RefCell<Vec<(PathBuf, Stamp)>>,
    last_look: Cell<Option<Instant>>,
    has_changed: Cell<bool>,
}

impl Watched {
    pub fn add(&self, path: &Path) {
        let mut files = self.0.files.borrow_mut();
        if files.iter().all(|(known, _)| known != path) {
            files.push((path.into(), stamp(path)));
        }
    }

    pub fn has_changed(&self) -> bool {
        let Stamps { files, last_look, has_changed } = &*self.0;
        if !has_changed.get() && last_look.get().is_none_or(|last| last.elapsed() >= INTERVAL) {
            last_look.set(Some(Instant::now()));
            has_changed.set(files.borrow().iter().any(|(path, then)| stamp(path) != *then));
        }
        has_changed.get()
    }
}

pub fn watch(path: &Path, mut run: impl FnMut(Watched) -> Result<(), Failure>) -> Result<(), Failure> {
    if !path.is_file() {
        return Err(Failure::Usage(words!("watch-needs-file", name = path.display())));
    }
    guard::require(path, FileRole::Input)?;
    interrupt::catch();
    loop {
        let watched = Watched::default();
        watched.add(path);
        match run(watched.clone()) {
            Err(Failure::Interrupted) if watched.has_changed() => {}
            Err(failure @ (Failure::Interrupted | Failure::ClosedPipe)) => return Err(failure),
            Err(failure) => _ = report::failure(&failure),
            Ok(()) => {}
        }
        report::say(&words!("watching", name = path.display()));
        while !watched.has_changed() {
            if interrupt::pressed() {
                return Err(Failure::Interrupted);
            }
            std::thread::sleep(INTERVAL / 2);
        }
        // An editor may save in several steps.
        std::thread::sleep(INTERVAL / 2);
    }
}
