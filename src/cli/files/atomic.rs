//! Writes a file so that it is either whole or as it was before.

use std::fs::{self, Metadata, OpenOptions};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::guard::{self, FileRole};
use crate::report::reasons::Refusal;
use crate::system::{interrupt, temporary};
use crate::words::message;

/// Writes the contents of a file. A picture may be too large to hold in memory first.
type Contents<'a> = &'a mut dyn FnMut(&mut dyn Write) -> io::Result<()>;

/// Finds, before the work is done, what would keep `write` from writing a report or a picture.
pub fn check_writable(path: &Path) -> io::Result<()> {
    let folder = folder(path);
    if !folder.is_dir() {
        return Err(io::Error::other(message!("no-such-folder", name = folder.display())));
    }
    if path.is_dir() {
        return Err(io::Error::other(message!("is-folder")));
    }
    guard::claim_standard_input();
    guard::claim(path, FileRole::Output)?;
    if path.exists() { check_unprotected(path) } else { tempfile::tempfile_in(folder).map(drop) }
}

/// Writes a report or a picture, unless that would replace other work or a file that the command has read.
pub fn write(path: &Path, contents: Contents) -> io::Result<()> {
    guard::claim(path, FileRole::Output)?;
    if guard::check_kind(path, &[]).is_ok() {
        return replace_with(path, contents);
    }
    // The old file may be replaced only if it is of the same kind as the new contents, so those are made first.
    let mut bytes = Vec::new();
    contents(&mut bytes)?;
    guard::check_kind(path, &bytes)?;
    replace(path, &bytes)
}

/// Fails if the file exists and is write-protected. Renaming another file over it would ignore that protection.
pub fn check_unprotected(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(file) if file.permissions().readonly() => Err(Refusal::ReadOnly.into()),
        Ok(file) if file.is_file() => OpenOptions::new().append(true).open(path).map(drop),
        _ => Ok(()),
    }
}

/// Writes a file that is meant to take the place of its earlier self, such as a formatted script.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_with(path, &mut |out| out.write_all(bytes))
}

/// The contents go to a temporary file beside `path`, which is renamed when `contents` has succeeded. If the user may
/// write the file but not make one like it, it is overwritten instead.
fn replace_with(path: &Path, contents: Contents) -> io::Result<()> {
    // A link keeps pointing at the file, instead of being replaced by it.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(&path).ok();
    if existing.as_ref().is_some_and(|file| !file.is_file()) {
        // A device or a named pipe must not be replaced, and a folder gives the right error.
        return fill(&OpenOptions::new().write(true).open(&path)?, contents);
    }
    check_unprotected(&path)?;
    interrupt::enable_cleanup();
    let temporary = match temporary_beside(&path, existing.as_ref()) {
        Err(error) if existing.is_some() && is_forbidden(&error) => return overwrite(&path, contents),
        temporary => temporary?,
    };
    // Without the sync, a power cut soon after the rename could leave an empty file.
    let filled = fill(temporary.as_file(), contents).and_then(|()| temporary.as_file().sync_all());
    let mut files = temporary::files();
    files.retain(|other| other != temporary.path());
    filled.and_then(move |()| temporary.persist(&path).map(drop).map_err(io::Error::from))
}

/// An empty temporary file beside `path`, with the owner, group and permissions of the existing one.
fn temporary_beside(path: &Path, existing: Option<&Metadata>) -> io::Result<NamedTempFile> {
    let mut files = temporary::files();
    // Opened here because the crate's own files can be read only by their owner.
    let create = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
    let temporary = tempfile::Builder::new().prefix(".turtle-").make_in(folder(path), create)?;
    if let Some(existing) = existing {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let owner = |file: &Metadata| (file.uid(), file.gid());
            if owner(&temporary.as_file().metadata()?) != owner(existing) {
                fchown(temporary.as_file(), Some(existing.uid()), Some(existing.gid()))?;
            }
        }
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    files.push(temporary.path().into());
    Ok(temporary)
}

/// Whether the folder is read-only, or the owner is one that this user cannot give a file to.
fn is_forbidden(error: &io::Error) -> bool {
    use io::ErrorKind::{InvalidInput, PermissionDenied, ReadOnlyFilesystem, Unsupported};
    matches!(error.kind(), PermissionDenied | ReadOnlyFilesystem | InvalidInput | Unsupported)
}

/// Writes into the file itself, once all the contents are known.
fn overwrite(path: &Path, contents: Contents) -> io::Result<()> {
    let mut bytes = Vec::new();
    contents(&mut bytes)?;
    // A signal that ends the process waits for this lock.
    let _files = temporary::files();
    let mut file = OpenOptions::new().write(true).open(path)?;
    let old_length = file.seek(SeekFrom::End(0))?;
    let (head, tail) = bytes.split_at(old_length.min(bytes.len().saturating_sub(1) as u64) as usize);
    // The end is written first, so that a full disk or a limit on size shows while the old contents are whole.
    file.seek(SeekFrom::Start(head.len() as u64))?;
    file.write_all(tail).inspect_err(|_| _ = file.set_len(old_length))?;
    file.rewind()?;
    file.write_all(head)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

/// Adds to the file's end as it is now, so that what another process has added stays.
pub fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    check_unprotected(path)?;
    interrupt::enable_cleanup();
    let _files = temporary::files();
    OpenOptions::new().append(true).create(true).open(path)?.write_all(bytes)
}

/// The folder that holds a file.
pub fn folder(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| *parent != Path::new(""));
    parent.unwrap_or(Path::new("."))
}

fn fill(file: &fs::File, contents: Contents) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    contents(&mut out)?;
    out.flush()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("picture.svg");
        write(&path, &mut |out| out.write_all(b"old")).unwrap();
        let outcome = write(&path, &mut |out| {
            out.write_all(&[b'x'; 100_000])?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert!(outcome.is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
