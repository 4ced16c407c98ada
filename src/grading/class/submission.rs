//! One student's files: which of them is the program, and which it may load.

use std::collections::HashSet;
use std::path::Path;
use std::sync::OnceLock;
use std::{fmt, io};

use super::names;
use super::tree::{FileKind, TreeFile, TreeFolder};
use crate::encoding::decode;
use crate::grading::HandIn;
use crate::limits::Limits;
use crate::message::{GradeMessage, Message};

/// No student is taken to have more programs than this, apart from drafts that are named as such.
pub const MOST_OWN_PROGRAMS: usize = 5;

/// A predicate for the programs among some files: those that hold code, and that none of the others loads.
pub fn program_filter<'a>(files: &[&'a TreeFile]) -> impl Fn(&TreeFile) -> bool + use<'a> {
    let others_named = |file: &&'a TreeFile| {
        let own_name = names::folded(&file.place.name);
        file.named_files.iter().filter(move |name| **name != own_name)
    };
    let has_code = |file: &TreeFile| file.has_code() && !is_readme(file);
    // A document may name the script that it describes, so it loads nothing where there are scripts.
    let likeliest = files.iter().map(|file| file.kind).min();
    let loaders = files.iter().filter(|file| Some(file.kind) == likeliest);
    let mut loaded: HashSet<_> = loaders.flat_map(others_named).collect();
    // If every script is loaded by another, they form a cycle, and all count as programs.
    if files.iter().filter(|file| has_code(file)).all(|file| loaded.contains(&names::folded(&file.place.name))) {
        loaded.clear();
    }
    move |file| has_code(file) && !loaded.contains(&names::folded(&file.place.name))
}

pub fn is_readme(file: &TreeFile) -> bool {
    file.kind != FileKind::Script && ["readme", "说明"].contains(&&*names::stem(&file.place.name))
}

/// Whether a file is called `main`, or as the solution is.
pub fn is_main(file: &TreeFile, solution_stem: &str) -> bool {
    let name = names::folded(&file.place.name);
    ["main", solution_stem].contains(&name.rsplit_once('.').map_or(&*name, |(stem, _)| stem))
}

pub struct StudentFile {
    pub file: TreeFile,
    /// Its path in the student's folder, with slashes.
    pub name: String,
    folded: String,
    /// Why the file could not be read. It is cached, since a script could repeat a slow failure for few steps.
    failure: OnceLock<Message>,
}

impl StudentFile {
    fn new(file: TreeFile, folder: &str) -> Self {
        let name = format!("{folder}{}", file.place.name);
        Self { file, folded: names::folded(&name), name, failure: OnceLock::new() }
    }

    /// Whether it lies in a folder such as `old`.
    pub fn is_in_drafts(&self) -> bool {
        self.name.rsplit('/').skip(1).any(names::is_draft_or_note)
    }

    pub fn read(&self) -> Result<Vec<u8>, Message> {
        self.failure.get().map_or(Ok(()), |reason| Err(reason.clone()))?;
        self.file.source.read(Limits::SOURCE_SIZE).inspect_err(|reason| _ = self.failure.set(reason.clone()))
    }
}

/// What one student has handed in.
pub struct Submission {
    /// The name in the student's [`HandIn`]. Otherwise it is their folder or file, without what all students' start
    /// with. No two students of a class have the same.
    pub student: String,
    /// The student's folder or file.
    pub path: String,
    pub(in crate::grading) files: Vec<StudentFile>,
    /// The contents of a file of answers, or why it cannot be read.
    pub(in crate::grading) hand_in: Option<Result<HandIn, Message>>,
}

impl fmt::Debug for Submission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Submission").field("path", &self.path).finish_non_exhaustive()
    }
}

impl Submission {
    fn empty(path: &str) -> Self {
        Self { student: path.into(), path: path.into(), files: Vec::new(), hand_in: None }
    }

    pub(super) fn of_file(file: TreeFile) -> Self {
        let (empty, own) = (Self::empty(&file.place.path), StudentFile::new(file, ""));
        let read = || HandIn::parse(&decode(&own.read()?, None, None)?.text);
        Self { hand_in: (own.file.kind == FileKind::HandIn).then(read), files: vec![own], ..empty }
    }

    pub(super) fn of_folder(folder: TreeFolder) -> Self {
        let mut submission = Self::empty(&folder.place.path);
        submission.add(folder, "");
        submission
    }

    /// The student's file of answers, if that is what was handed in and it can be read.
    pub fn hand_in(&self) -> Option<&HandIn> {
        self.hand_in.as_ref()?.as_ref().ok()
    }

    /// Each file's path in the student's folder, and where it is on the disk. For a zipped one, that is the zip.
    pub fn files(&self) -> impl Iterator<Item = (&str, &Path)> {
        self.files.iter().map(|own| (&*own.name, &*own.file.place.real))
    }

    fn add(&mut self, folder: TreeFolder, prefix: &str) {
        let files = folder.files.into_iter().filter(|file| file.kind != FileKind::Report);
        self.files.extend(files.map(|file| StudentFile::new(file, prefix)));
        for below in folder.folders {
            let prefix = format!("{prefix}{}/", below.place.name);
            self.add(below, &prefix);
        }
    }

    /// The files that are likeliest to be the student's answer, and the other programs.
    /// If no file looks like a program, all files are equally likely.
    pub(in crate::grading) fn programs(&self, solution_stem: &str) -> (Vec<&StudentFile>, Vec<&StudentFile>) {
        let is_program = program_filter(&self.files.iter().map(|own| &own.file).collect::<Vec<_>>());
        let programs: Vec<_> = self.files.iter().filter(|own| is_program(&own.file)).collect();
        let rank = |own: &StudentFile| {
            let main_depth = if is_main(&own.file, solution_stem) { own.name.matches('/').count() } else { usize::MAX };
            let is_draft =
                own.is_in_drafts() || (main_depth == usize::MAX && names::is_draft_or_note(&own.file.place.name));
            (own.file.kind, is_draft, main_depth)
        };
        match programs.iter().map(|own| rank(own)).min() {
            Some(best) => programs.into_iter().partition(|own| rank(own) == best),
            None => (self.files.iter().collect(), Vec::new()),
        }
    }

    /// What `load` gets for `name`, in a run of the program at `program`. Letter case counts only to break a tie.
    pub(in crate::grading) fn load(&self, program: &str, name: &str) -> io::Result<Vec<u8>> {
        let refused = || io::Error::new(io::ErrorKind::PermissionDenied, Message::from(GradeMessage::Sealed));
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
