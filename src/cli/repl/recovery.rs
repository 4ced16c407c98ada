//! Keeping each REPL's state on disk, for `--resume`.
//!
//! In version 1, a session is `resume-1/ID.turtle` in the state folder: a saved workspace. `ID.unsaved`
//! beside it says that it holds work that is in no file of the user's, and a running REPL locks `ID.lock`.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use super::state;
use crate::words::words;
use crate::{atomic, reasons, report};

const FOLDER: &str = "resume-1";
const SESSIONS_KEPT: usize = 20;
/// While entries are waiting, keeping the state may take this long and a tenth of the time since the start.
const FREE_TIME: Duration = Duration::from_millis(100);

/// The sessions of REPLs that have ended, the newest first.
fn ended_sessions(folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_running =
        |path: &PathBuf| File::open(path.with_extension("lock")).is_ok_and(|lock| lock.try_lock().is_err());
    let mut sessions: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|ending| ending == "turtle") && !is_running(path)).collect();
    sessions.sort_by_cached_key(|path| std::cmp::Reverse(path.metadata().and_then(|file| file.modified()).ok()));
    sessions
}

pub fn last_session() -> Option<PathBuf> {
    ended_sessions(&state::folder(FOLDER)?).into_iter().next()
}

pub fn is_unsaved(session: &Path) -> bool {
    session.with_extension("unsaved").exists()
}

pub struct Recovery {
    /// `None` once it has proved impossible to write.
    path: Option<PathBuf>,
    lock: Option<File>,
    hasher: RandomState,
    /// The hashes of an empty session, of the state on disk, and of the one that the user has in a file.
    empty: u64,
    kept: u64,
    saved: Option<u64>,
    started: Instant,
    spent: Duration,
}

impl Recovery {
    /// `empty` is the state of a session in which nothing has been done.
    pub fn new(empty: &str) -> Self {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let path = state::folder(FOLDER).map(|folder| folder.join(format!("{now}-{}.turtle", std::process::id())));
        let hasher = RandomState::new();
        let empty = hasher.hash_one(empty);
        Self {
            path,
            lock: None,
            hasher,
            empty,
            kept: empty,
            saved: None,
            started: Instant::now(),
            spent: Duration::ZERO,
        }
    }

    /// Goes on in the file of a session that has been resumed.
    pub fn adopt(&mut self, path: PathBuf) {
        self.kept = !self.empty;
        self.path = Some(path);
    }

    pub fn has_time(&self) -> bool {
        self.spent < FREE_TIME + self.started.elapsed() / 10
    }

    /// Whether the user has the state that was kept last in a file, or there is nothing in it.
    pub fn is_saved(&self) -> bool {
        self.kept == self.empty || Some(self.kept) == self.saved
    }

    /// Keeps the state, if there is one and it has changed. With `is_saved` the user has it in a file.
    pub fn keep(&mut self, is_saved: bool, state: impl FnOnce() -> Option<String>) -> bool {
        let started = Instant::now();
        let state = self.path.as_ref().and_then(|_| state());
        if let (Some(state), Some(path)) = (&state, self.path.clone())
            && let Err(error) = self.write(&path, state, is_saved)
        {
            report::warning(&words!("cannot-keep-session", name = path.display(), reason = reasons::translated(error)));
            self.path = None;
        }
        self.spent += started.elapsed();
        state.is_some() || self.path.is_none()
    }

    fn write(&mut self, path: &Path, state: &str, is_saved: bool) -> io::Result<()> {
        let hash = self.hasher.hash_one(state);
        self.saved = if is_saved { Some(hash) } else { self.saved };
        let has_changed = std::mem::replace(&mut self.kept, hash) != hash;
        if has_changed && self.lock.is_none() {
            let lock = File::create(path.with_extension("lock"))?;
            // Where files cannot be locked, a running REPL's session may be resumed beside it.
            _ = lock.try_lock();
            self.lock = Some(lock);
            for old in ended_sessions(atomic::folder(path)).into_iter().skip(SESSIONS_KEPT) {
                ["turtle", "unsaved", "lock"]
                    .into_iter()
                    .for_each(|ending| _ = fs::remove_file(old.with_extension(ending)));
            }
        }
        let mark = path.with_extension("unsaved");
        match (self.is_saved(), mark.exists()) {
            (true, true) => fs::remove_file(mark)?,
            (false, false) => drop(File::create(mark)?),
            _ => {}
        }
        if has_changed { atomic::replace(path, |out| out.write_all(state.as_bytes())) } else { Ok(()) }
    }
}
