//! Saves each REPL's state on disk after every entry, for `--resume`.
//!
//! In version 1, a session is `resume-1/ID.turtle` in the state folder: a saved workspace. `ID.unsaved`
//! beside it says that it holds work that is in no file of the user's, and a running REPL locks `ID.lock`.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use crate::files::atomic;
use crate::report::{self, reasons};
use crate::run::console::workspace_hash;
use crate::run::state_folder;
use crate::words::words;

const FOLDER: &str = "resume-1";
/// How many of the newest sessions are kept, and how many of the older ones that were not saved.
const NEWEST_KEPT: usize = 20;
const UNSAVED_KEPT: usize = 1000;
/// While entries are waiting, keeping the state may take this long and a tenth of the time since the start.
const FREE_TIME: Duration = Duration::from_millis(100);

/// The sessions of REPLs that have ended, the newest first.
fn ended_sessions(folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_running =
        |path: &PathBuf| File::open(path.with_extension("lock")).is_ok_and(|lock| lock.try_lock().is_err());
    let mut sessions: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|ending| ending == "turtle") && !is_running(path)).collect();
    sessions.sort_by_cached_key(|path| Reverse((path.metadata().and_then(|file| file.modified()).ok(), path.clone())));
    sessions
}

pub fn last_session() -> Option<PathBuf> {
    ended_sessions(&state_folder::folder(FOLDER).ok()?).into_iter().next()
}

pub fn is_unsaved(session: &Path) -> bool {
    session.with_extension("unsaved").exists()
}

pub fn has_older_unsaved(session: &Path) -> bool {
    ended_sessions(atomic::folder(session)).iter().any(|other| other != session && is_unsaved(other))
}

/// Removes older sessions that the user has in a file. Of too many unsaved ones, those with the least in them go.
fn remove_old_sessions(folder: &Path) {
    let older = ended_sessions(folder).into_iter().skip(NEWEST_KEPT);
    let (mut unsaved, saved): (Vec<_>, Vec<_>) = older.partition(|path| is_unsaved(path));
    unsaved.sort_by_cached_key(|path| Reverse(path.metadata().map(|file| file.len()).ok()));
    for old in saved.iter().chain(unsaved.iter().skip(UNSAVED_KEPT)) {
        ["turtle", "unsaved", "lock"].into_iter().for_each(|ending| _ = fs::remove_file(old.with_extension(ending)));
    }
}

pub struct Autosave {
    /// `None` until there is something to keep.
    path: Option<PathBuf>,
    lock: Option<File>,
    /// The hashes of an empty session, of the state on disk, and of the one that the user has in a file.
    empty: u64,
    kept: u64,
    saved: Option<u64>,
    /// Whether the last write failed, which the user has been told.
    is_failing: bool,
    started: Instant,
    spent: Duration,
}

impl Autosave {
    /// `empty` is the state of a session in which nothing has been done.
    pub fn new(empty: &str) -> Self {
        let (empty, started, spent) = (workspace_hash(empty.as_bytes()), Instant::now(), Duration::ZERO);
        Self { path: None, lock: None, empty, kept: empty, saved: None, is_failing: false, started, spent }
    }

    /// Goes on in the file of a session that has been resumed.
    pub fn adopt(&mut self, path: PathBuf) {
        self.kept = !self.empty;
        self.path = Some(path);
    }

    /// Ends the session on disk as it is, and goes on with an empty one.
    pub fn begin_next(&mut self) {
        (self.path, self.lock, self.kept) = (None, None, self.empty);
    }

    pub fn has_time(&self) -> bool {
        self.spent < FREE_TIME + self.started.elapsed() / 10
    }

    pub fn is_empty(&self, state: &str) -> bool {
        workspace_hash(state.as_bytes()) == self.empty
    }

    /// Whether the user has the state that was kept last in a file, or there is nothing in it.
    pub fn is_saved(&self) -> bool {
        self.kept == self.empty || Some(self.kept) == self.saved
    }

    /// The user has written the workspace with this hash to a file.
    pub fn set_saved(&mut self, hash: u64) {
        self.saved = Some(hash);
    }

    /// Keeps the state, if there is one, and says whether it is on disk. With `is_saved` the user has it in a file.
    pub fn keep<S: AsRef<str>>(&mut self, is_saved: bool, state: impl FnOnce() -> Option<S>) -> bool {
        let started = Instant::now();
        let written = state().map(|state| self.write(state.as_ref(), is_saved));
        self.spent += started.elapsed();
        let Some(written) = written else { return false };
        let was_failing = std::mem::replace(&mut self.is_failing, written.is_err());
        if let (Err(error), false) = (written, was_failing) {
            report::warning(&words!("cannot-keep-session", reason = reasons::translated(error)));
        }
        !self.is_failing
    }

    fn write(&mut self, state: &str, is_saved: bool) -> io::Result<()> {
        let hash = workspace_hash(state.as_bytes());
        self.saved = if is_saved { Some(hash) } else { self.saved };
        if hash == self.empty && self.path.is_none() {
            return Ok(());
        }
        // The folder is made each time, in case it has been removed.
        let folder = state_folder::folder(FOLDER)?;
        let path = self.path.get_or_insert_with(|| {
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
            folder.join(format!("{}-{}-{:09}.turtle", now.as_secs(), std::process::id(), now.subsec_nanos()))
        });
        let (path, mark) = (path.clone(), path.with_extension("unsaved"));
        if self.lock.is_none() || !path.with_extension("lock").exists() {
            let lock = File::create(path.with_extension("lock"))?;
            // Where files cannot be locked, a running REPL's session may be resumed beside it.
            _ = lock.try_lock();
            self.lock = Some(lock);
            remove_old_sessions(&folder);
        }
        // The `.unsaved` file is made before the state is written and removed after, so unsaved work never lacks it.
        let is_saved = hash == self.empty || Some(hash) == self.saved;
        if !is_saved && !mark.exists() {
            File::create(&mark)?;
        }
        if hash != self.kept || !path.exists() {
            atomic::replace(&path, state.as_bytes())?;
            self.kept = hash;
        }
        if is_saved && mark.exists() { fs::remove_file(mark) } else { Ok(()) }
    }
}
