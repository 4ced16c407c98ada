//! One student's files: which of them is the program, and which it may load.

use std::collections::HashSet;
use std::io;
use std::sync::OnceLock;

use turtle_logo::Limits;

use super::names;
use super::tree::{File, Folder, Kind};
use crate::words::words;

/// No student is taken to have more programs than this, apart from drafts that are named as such.
pub const MOST_OWN_PROGRAMS: usize = 5;

/// Tells the programs among some files from the libraries, notes and copies.
pub fn program_test<'a>(files: &[&'a File]) -> impl Fn(&File) -> bool + use<'a> {
    let others_named = |file: &&'a File| {
        let own_name = names::folded(&file.place.name);
        file.named_files.iter().filter(move |name| **name != own_name)
    };
    let has_code = |file: &File| file.kind <= Kind::Code && !is_readme(file);
    // A document may name the script that it describes, so it loads nothing where there are scripts.
    let likeliest = files.iter().map(|file| file.kind).min();
    let loaders = files.iter().filter(|file| Some(file.kind) == likeliest);
    let mut loaded: HashSet<_> = loaders.flat_map(others_named).collect();
    // Scripts that load each other in a ring have no first one.
    if files.iter().filter(|file| has_code(file)).all(|file| loaded.contains(&names::folded(&file.place.name))) {
        loaded.clear();
    }
    move |file| has_code(file) && !loaded.contains(&names::folded(&file.place.name))
}

pub fn is_readme(file: &File) -> bool {
    file.kind != Kind::Script && ["readme", "说明"].contains(&&*names::stem(&file.place.name))
}

/// Whether it is called `main`, or as the solution is.
pub fn is_main(file: &File, solution_stem: &str) -> bool {
    let name = names::folded(&file.place.name);
    ["main", solution_stem].contains(&name.rsplit_once('.').map_or(&*name, |(stem, _)| stem))
}

pub struct OwnFile {
    pub file: File,
    /// Its path in the student's folder, with slashes.
    pub name: String,
    folded: String,
    /// A failed read costs a script few steps, so it is not tried again.
    failure: OnceLock<String>,
}

impl OwnFile {
    fn new(file: File, folder: &str) -> Self {
        let name = format!("{folder}{}", file.place.name);
        Self { file, folded: names::folded(&name), name, failure: OnceLock::new() }
    }

    pub fn read(&self) -> Result<Vec<u8>, String> {
        self.failure.get().map_or(Ok(()), |reason| Err(reason.clone()))?;
        self.file.source.read(Limits::SOURCE_SIZE).inspect_err(|reason| _ = self.failure.set(reason.clone()))
    }
}

pub struct Submission {
    /// The student's folder or file.
    pub path: String,
    pub files: Vec<OwnFile>,
}

impl Submission {
    pub fn of_file(file: File) -> Self {
        Self { path: file.place.path.clone(), files: vec![OwnFile::new(file, "")] }
    }

    pub fn of_folder(folder: Folder) -> Self {
        let mut submission = Self { path: folder.place.path.clone(), files: Vec::new() };
        submission.add(folder, "");
        submission
    }

    fn add(&mut self, folder: Folder, prefix: &str) {
        let files = folder.files.into_iter().filter(|file| file.kind != Kind::Report);
        self.files.extend(files.map(|file| OwnFile::new(file, prefix)));
        for below in folder.folders {
            let prefix = format!("{prefix}{}/", below.place.name);
            self.add(below, &prefix);
        }
    }

    /// The files with the best claim to be the student's answer, and the other programs.
    /// Where no file looks like a program, all have that claim.
    pub fn programs(&self, solution_stem: &str) -> (Vec<&OwnFile>, Vec<&OwnFile>) {
        let is_program = program_test(&self.files.iter().map(|own| &own.file).collect::<Vec<_>>());
        let programs: Vec<_> = self.files.iter().filter(|own| is_program(&own.file)).collect();
        let rank = |own: &OwnFile| {
            let main_depth = if is_main(&own.file, solution_stem) { own.name.matches('/').count() } else { usize::MAX };
            let folders = own.name.rsplit_once('/').map_or("", |(folders, _)| folders);
            let is_draft = folders.split('/').any(names::is_accessory)
                || (main_depth == usize::MAX && names::is_accessory(&own.file.place.name));
            (own.file.kind, is_draft, main_depth)
        };
        match programs.iter().map(|own| rank(own)).min() {
            Some(best) => programs.into_iter().partition(|own| rank(own) == best),
            None => (self.files.iter().collect(), Vec::new()),
        }
    }

    /// What `load` gets for `name`, in a run of the program at `program`. Letter case counts only to break a tie.
    pub fn load(&self, program: &str, name: &str) -> io::Result<Vec<u8>> {
        let refused = || io::Error::new(io::ErrorKind::PermissionDenied, words!("grade-sealed"));
        let mut parts: Vec<_> = program.split('/').collect();
        parts.pop();
        for (index, part) in name.split(['/', '\\']).enumerate() {
            match part {
                "" if index == 0 => return Err(refused()),
                "" | "." => {}
                ".." => _ = parts.pop().ok_or_else(refused)?,
                _ => parts.push(part),
            }
        }
        let (name, folded) = (parts.join("/"), names::folded(&parts.join("/")));
        let found = self.files.iter().filter(|own| own.folded == folded).max_by_key(|own| own.name == name);
        found.ok_or_else(refused)?.read().map_err(io::Error::other)
    }
}
