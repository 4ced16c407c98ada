//! The folder where the REPL keeps its history and its sessions.

use std::env;
use std::fs::DirBuilder;
use std::io;
use std::path::PathBuf;

use crate::report::reasons;
use crate::words::words;

/// A folder under `$XDG_STATE_HOME/turtle`, made as the XDG Base Directory Specification asks.
pub fn folder(name: &str) -> io::Result<PathBuf> {
    let chosen = env::var_os("XDG_STATE_HOME").map(PathBuf::from).filter(|folder| folder.is_absolute());
    let folder = chosen.or_else(|| Some(env::home_dir()?.join(".local/state")));
    let folder = folder.ok_or(io::ErrorKind::NotFound)?.join("turtle").join(name);
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(&folder).map_err(|error| {
        io::Error::other(words!("cannot-write", name = folder.display(), reason = reasons::translated(error)))
    })?;
    Ok(folder)
}

/// `$TURTLE_HISTORY`, where an empty value keeps none, or a file in the state folder.
pub fn history_path() -> Option<PathBuf> {
    match env::var_os("TURTLE_HISTORY") {
        Some(chosen) => (!chosen.is_empty()).then(|| chosen.into()),
        None => Some(folder("").ok()?.join("history")),
    }
}
