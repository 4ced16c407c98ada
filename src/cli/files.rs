//! The files that a script may reach: those beside it for `load`, and those under `--files`.

use std::io;
use std::path::{Component, Path, PathBuf};
use std::{env, fs, iter};

use turtle_logo::Host;

use crate::args::SessionArgs;
use crate::failure::Failure;
use crate::guard::{self, Role};
use crate::reasons::Refusal;
use crate::words::words;
use crate::{atomic, interrupt, machine};

pub struct Files {
    scripts: PathBuf,
    granted: Option<PathBuf>,
    largest: u64,
    /// What `--encoding` names.
    encoding: Option<String>,
}

fn check_inside(folder: &Path, real: &Path) -> io::Result<()> {
    if real.starts_with(folder.canonicalize()?) {
        return Ok(());
    }
    Err(Refusal::OutsideFolder.into())
}

/// `name` as a path under `folder`, judged by its spelling alone. Merely looking at another path may contact a host,
/// as `//host/share` does on Windows.
fn spelled_inside(folder: &Path, name: &str) -> io::Result<PathBuf> {
    let real = folder.canonicalize()?;
    let path = without_dots(&real.join(name));
    // A script may spell the folder as the user's shell does.
    let spellings = [std::path::absolute(folder).ok(), env::var_os("PWD").map(|here| Path::new(&here).join(folder))];
    let mut roots = iter::once(real.clone()).chain(spellings.iter().flatten().map(|root| without_dots(root)));
    // Elsewhere than on Windows such a name is an odd file's, but a script should mean the same everywhere.
    let is_foreign = !cfg!(windows) && name.starts_with(r"\\");
    let rest = roots.find_map(|root| path.strip_prefix(root).ok()).filter(|_| !is_foreign);
    rest.map(|rest| real.components().chain(rest.components()).collect()).ok_or_else(|| Refusal::OutsideFolder.into())
}

fn without_dots(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut plain, part| {
        if part == Component::ParentDir {
            plain.pop();
        } else {
            plain.push(part);
        }
        plain
    })
}

/// The real path of `name`, which neither `..` nor a link may take out of `folder`.
fn real_path(folder: &Path, name: &str) -> io::Result<PathBuf> {
    let path = spelled_inside(folder, name)?;
    let real = match (path.symlink_metadata(), path.file_name()) {
        (Err(_), Some(file)) => atomic::folder(&path).canonicalize()?.join(file),
        _ => path.canonicalize()?,
    };
    check_inside(folder, &real).map(|()| real)
}

/// The same for a file.
fn inside(folder: &Path, name: &str) -> io::Result<PathBuf> {
    let real = real_path(folder, name)?;
    if real.exists() && !real.is_file() {
        return Err(Refusal::NotOrdinaryFile.into());
    }
    Ok(real)
}

impl Files {
    pub fn new(scripts: &Path, args: &SessionArgs) -> Result<Self, Failure> {
        if let Some(folder) = args.folder.as_ref().filter(|folder| !folder.is_dir()) {
            return Err(Failure::Usage(words!("files-needs-folder", name = folder.display())));
        }
        let encoding = args.reading.encoding.clone();
        Ok(Self { scripts: scripts.into(), granted: args.folder.clone(), largest: args.memory() as u64, encoding })
    }

    /// Only those beside a script, for its `load`s.
    pub fn beside(scripts: &Path) -> Self {
        Self { scripts: scripts.into(), granted: None, largest: u64::MAX, encoding: None }
    }

    /// At the REPL the current folder is granted, unless another is.
    pub fn grant_current_folder(&mut self) {
        self.granted.get_or_insert_with(|| ".".into());
    }

    fn folder(&self) -> io::Result<&Path> {
        self.granted.as_deref().ok_or_else(|| Refusal::NoFolderGranted.into())
    }

    pub fn granted(&self, name: &str) -> io::Result<PathBuf> {
        inside(self.folder()?, name)
    }

    pub fn find_script(&self, name: &str) -> io::Result<PathBuf> {
        let places = || iter::once(&self.scripts).chain(&self.granted).map(|folder| inside(folder, name));
        places().flatten().find(|path| path.exists()).map_or_else(|| inside(&self.scripts, name), Ok)
    }

    pub fn read_path(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read_as(path, Role::Input)
    }

    fn read_as(&self, path: &Path, role: Role) -> io::Result<Vec<u8>> {
        if path.metadata()?.len() > self.largest {
            return Err(Refusal::BiggerThanMemory.into());
        }
        // A clash shows when the output is written. Failing here would change what `filep` and `catch` do.
        _ = guard::claim(path, role);
        fs::read(path)
    }
}

/// As a host of its own it leaves the output with the session, which suits `turtle test`.
impl Host for Files {
    fn interrupted(&mut self) -> bool {
        interrupt::pressed()
    }

    fn threads(&self) -> usize {
        machine::cores()
    }

    fn read_script(&mut self, name: &str) -> io::Result<Vec<u8>> {
        self.read_path(&self.find_script(name)?)
    }

    fn read_file(&mut self, name: &str) -> io::Result<Vec<u8>> {
        self.read_as(&self.granted(name)?, Role::Data)
    }

    fn write_file(&mut self, name: &str, contents: &[u8]) -> io::Result<()> {
        atomic::replace(&self.granted(name)?, |out| out.write_all(contents))
    }

    fn write_picture(&mut self, name: &str, contents: &[u8]) -> io::Result<()> {
        let path = self.granted(name)?;
        atomic::check_unprotected(&path)?;
        guard::check_picture(&path, contents)?;
        self.write_file(name, contents)
    }

    fn append_file(&mut self, name: &str, contents: &[u8]) -> io::Result<()> {
        atomic::append(&self.granted(name)?, contents)
    }

    fn prepare_file(&mut self, name: &str) -> io::Result<()> {
        let path = self.granted(name)?;
        atomic::check_unprotected(&path)?;
        fs::OpenOptions::new().append(true).create(true).open(path).map(drop)
    }

    fn identify_file(&mut self, name: &str) -> String {
        self.granted(name).map_or_else(|_| name.into(), |path| path.to_string_lossy().into())
    }

    fn locale(&self) -> Option<String> {
        self.encoding.as_ref().map(|encoding| format!("C.{encoding}")).or_else(machine::locale)
    }

    fn list_folder(&mut self, name: &str) -> io::Result<Vec<String>> {
        let named = |entry: fs::DirEntry| {
            entry.file_name().to_string_lossy().into_owned() + if entry.path().is_dir() { "/" } else { "" }
        };
        real_path(self.folder()?, name)?.read_dir()?.map(|entry| entry.map(named)).collect()
    }

    fn make_folder(&mut self, name: &str) -> io::Result<()> {
        fs::create_dir(real_path(self.folder()?, name)?)
    }

    fn remove_folder(&mut self, name: &str) -> io::Result<()> {
        let path = real_path(self.folder()?, name)?;
        // The granted folder itself is not inside it.
        check_inside(self.folder()?, path.parent().unwrap_or(&path))?;
        fs::remove_dir(path)
    }

    /// A link is removed itself, wherever it leads.
    fn remove_file(&mut self, name: &str) -> io::Result<()> {
        let named = spelled_inside(self.folder()?, name)?;
        if !named.is_symlink() {
            return fs::remove_file(self.granted(name)?);
        }
        let link = atomic::folder(&named).canonicalize()?.join(named.file_name().unwrap_or_default());
        check_inside(self.folder()?, &link)?;
        fs::remove_file(link)
    }
}
