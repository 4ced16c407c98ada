//! Keeps a report or a picture from replacing a script, or a file that the command reads.
//!
//! Each file is claimed for a role when the command first learns of it. A clash of two roles is thus
//! found at the first moment when both uses are known, in whichever order they come.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{fs, io};

use turtle_logo::Dialect;

use super::earlier_output;
use crate::report::Failure;
use crate::report::reasons::Refusal;

/// What the command does with a file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileRole {
    Input,
    /// What a script has opened or looked for. The script itself may replace it.
    Data,
    /// A test's record, which `--update` both reads and replaces.
    Record,
    /// A report or a picture.
    Output,
}

/// What all names of one file have in common.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum FileId {
    Path(PathBuf),
    /// Only for a file with several hard links, since the number of a replaced file may be given to another.
    #[cfg(unix)]
    Inode(u64, u64),
}

static CLAIMS: Mutex<BTreeSet<(FileId, FileRole)>> = Mutex::new(BTreeSet::new());

/// `None` unless the path names an ordinary file, since nothing else has contents that could be lost.
fn identity(path: &Path) -> Option<FileId> {
    let file = path.metadata().ok().filter(fs::Metadata::is_file);
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        if let Some(file) = file.as_ref().filter(|file| file.nlink() > 1) {
            return Some(FileId::Inode(file.dev(), file.ino()));
        }
    }
    file.and_then(|_| path.canonicalize().ok()).map(FileId::Path)
}

/// Fails if the file is written in one role and has another too.
/// The claim is recorded even then, so that the file is never written.
pub fn claim(path: &Path, role: FileRole) -> io::Result<()> {
    if let Some(file) = identity(path) {
        let mut claims = CLAIMS.lock().unwrap_or_else(PoisonError::into_inner);
        claims.insert((file.clone(), role));
        let roles = claims.range((file.clone(), FileRole::Input)..=(file, FileRole::Output)).map(|&(_, role)| role);
        if roles.clone().count() > 1 && roles.max() >= Some(FileRole::Record) {
            return Err(Refusal::InputAsOutput.into());
        }
    }
    if role == FileRole::Output {
        check_not_script(path)?;
    }
    Ok(())
}

/// Like `claim`, where a clash ends the command.
pub fn require(path: &Path, role: FileRole) -> Result<(), Failure> {
    claim(path, role).map_err(|error| Failure::cannot_write(path, error))
}

/// Fails if a script's own `savepict` must not replace the file.
pub fn check_picture(path: &Path, contents: &[u8]) -> io::Result<()> {
    let claims = || CLAIMS.lock().unwrap_or_else(PoisonError::into_inner);
    if identity(path).is_some_and(|file| claims().contains(&(file, FileRole::Input))) {
        return Err(Refusal::InputAsOutput.into());
    }
    check_not_script(path).and_then(|()| check_kind(path, contents))
}

/// Claims the file that the shell has made the standard input, if it is one.
pub fn claim_standard_input() {
    #[cfg(unix)]
    let _ = claim(Path::new("/dev/stdin"), FileRole::Input);
}

fn check_not_script(path: &Path) -> io::Result<()> {
    let is_named_so = |path: &Path| Dialect::of_extension(path).is_some();
    let is_script = is_named_so(path) || path.canonicalize().is_ok_and(|real| is_named_so(&real));
    if is_script { Err(Refusal::ScriptAsOutput.into()) } else { Ok(()) }
}

/// Fails if the file holds anything but an earlier output of the same kind as `contents`.
pub fn check_kind(path: &Path, contents: &[u8]) -> io::Result<()> {
    if earlier_output::is_like(path, contents) { Ok(()) } else { Err(Refusal::ScriptAsOutput.into()) }
}
