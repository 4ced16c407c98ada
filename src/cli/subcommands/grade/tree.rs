//! Reads what was handed in as a tree of folders and files. A zip becomes a folder like any other.

use std::collections::BTreeMap;
use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};
use std::sync::Arc;
use std::{fs, io};

use turtle_logo::{Dialect, decode};

use super::source::FileSource;
use super::{code, names, page, table};
use crate::report::reasons::{self, Refusal};
use crate::system::{interrupt, machine};
use crate::words::words;

/// The bytes of a file that are looked at to tell what it is.
const SAMPLE: usize = 256 << 10;
const MOST_NESTED_FOLDERS: usize = 32;
const MOST_NESTED_LINKS: usize = 2;
/// Enough for a zip of a class, with zips of its sections, with zips of their students.
const MOST_NESTED_ZIPS: usize = 3;
const MOST_ZIPPED_FILES: usize = 100_000;
/// The most files in a zip inside a zip, including the zips that it holds. A large file counts as several.
const MOST_INNER_FILES: usize = 5000;

/// What a file holds. The earlier a variant, the likelier the file is to be a student's program.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileKind {
    /// It has a script's extension.
    Script,
    /// Plain text, a web page or Markdown, with code in it.
    Code,
    Other,
    /// A report of an earlier run.
    Report,
}

#[derive(Clone)]
pub struct TreeLocation {
    pub name: String,
    /// The path as the reports show it.
    pub path: String,
    /// Where it is on the disk, past all links. For what is zipped, that is the zip.
    pub real: Arc<Path>,
}

impl TreeLocation {
    /// The location of an entry of this folder.
    pub fn join(&self, name: &str) -> Self {
        let path = format!("{}{MAIN_SEPARATOR}{name}", self.path.trim_end_matches(is_separator));
        Self { name: name.into(), path, real: Arc::clone(&self.real) }
    }
}

#[derive(Clone)]
pub struct TreeFile {
    pub place: TreeLocation,
    pub source: FileSource,
    pub kind: FileKind,
    /// The folded names of the files that it may load.
    pub named_files: Vec<String>,
    pub defines_procedures: bool,
}

impl TreeFile {
    fn new(place: TreeLocation, source: FileSource) -> Self {
        let kind = if Dialect::of_extension(&place.name).is_some() { FileKind::Script } else { FileKind::Other };
        Self { place, source, kind, named_files: Vec::new(), defines_procedures: false }
    }

    pub fn has_code(&self) -> bool {
        matches!(self.kind, FileKind::Script | FileKind::Code)
    }
}

pub struct TreeFolder {
    pub place: TreeLocation,
    pub files: Vec<TreeFile>,
    pub folders: Vec<TreeFolder>,
}

impl TreeFolder {
    pub fn new(place: TreeLocation) -> Self {
        Self { place, files: Vec::new(), folders: Vec::new() }
    }

    /// Its own files, and then those of its folders.
    pub fn all_files(&self) -> Vec<&TreeFile> {
        self.files.iter().chain(self.folders.iter().flat_map(Self::all_files)).collect()
    }

    /// Makes the files unreadable that a link has brought in from outside `root`.
    pub fn confine_to(&mut self, root: &Path) {
        for file in self.files.iter_mut().filter(|file| !file.place.real.starts_with(root)) {
            *file = TreeFile::new(file.place.clone(), FileSource::Unreadable(words!("grade-link-leads-out")));
        }
        self.folders.iter_mut().for_each(|folder| folder.confine_to(root));
    }

    fn add_unreadable(&mut self, place: TreeLocation, reason: String) {
        self.files.push(TreeFile::new(place, FileSource::Unreadable(reason)));
    }
}

/// Hidden files, and what the systems that packed a folder have left in it.
fn is_junk(name: &str) -> bool {
    let name = name.to_lowercase();
    // Off a Mac, the carriage return in the name of a folder's icon may become a character for private use.
    matches!(&*name, "thumbs.db" | "desktop.ini" | "__macosx" | "icon\r" | "icon\u{f00d}")
        || name.starts_with('.')
        || name.starts_with("~$")
}

/// A file or a folder in a zip, by the rest of its path. A folder has no source.
type Zipped<'a> = (&'a [&'a str], Option<FileSource>);

pub struct TreeReader<'a> {
    pub encoding: Option<&'a str>,
    /// The real paths of the solution and the files that it loads.
    pub solution: &'a [PathBuf],
    /// The links to folders that were not followed.
    pub loops: Vec<String>,
}

impl TreeReader<'_> {
    /// A folder whose only entry is what the user named.
    pub fn read(&mut self, path: &Path) -> io::Result<TreeFolder> {
        let is_folder = path.metadata()?.is_dir();
        let shown = names::decode(&[path.as_os_str().as_encoded_bytes()], self.encoding, |_| None).remove(0);
        let name = shown.trim_end_matches(is_separator).rsplit(is_separator).next().unwrap_or_default().into();
        let place =
            TreeLocation { name, path: shown, real: path.canonicalize().unwrap_or_else(|_| path.into()).into() };
        let mut top = TreeFolder::new(place.clone());
        if is_folder {
            top.folders.extend(self.folder(place, &mut Vec::new(), 0)?);
        } else if names::extension(&place.name) == "zip" {
            self.add_file(&mut top, place, FileSource::Disk(path.into()), &mut { MOST_ZIPPED_FILES });
        } else {
            // It may be a pipe, which can be read only once.
            top.files.push(TreeFile::new(place, FileSource::Disk(path.into())));
        }
        Ok(top)
    }

    /// Reads a folder, or gives `None` if it holds only the solution. `above` has the real paths of its ancestors.
    fn folder(
        &mut self,
        place: TreeLocation,
        above: &mut Vec<Arc<Path>>,
        links: usize,
    ) -> io::Result<Option<TreeFolder>> {
        let mut entries = fs::read_dir(&place.real)?.collect::<io::Result<Vec<_>>>()?;
        entries.sort_by_cached_key(fs::DirEntry::file_name);
        let raw: Vec<_> = entries.iter().map(fs::DirEntry::file_name).collect();
        let raw: Vec<_> = raw.iter().map(|name| name.as_encoded_bytes()).collect();
        let names = names::decode(&raw, self.encoding, |_| None);
        above.push(Arc::clone(&place.real));
        let (mut folder, mut has_solution) = (TreeFolder::new(place), false);
        for (entry, name) in entries.iter().zip(names).filter(|(_, name)| !is_junk(name) && !interrupt::pressed()) {
            let place = folder.place.join(&name);
            if self.solution.contains(&entry.path()) {
                has_solution = true;
            } else if let Err(error) = self.add_entry(&mut folder, place.clone(), entry, above, links) {
                folder.add_unreadable(place, reasons::translated(error));
            }
        }
        above.pop();
        if has_solution {
            let stems: Vec<_> =
                self.solution.iter().filter_map(|path| path.file_name()?.to_str()).map(names::stem).collect();
            // The solution's input and its pictures are nobody's submission.
            folder.files.retain(|file| file.kind != FileKind::Other || !stems.contains(&names::stem(&file.place.name)));
        }
        Ok(Some(folder).filter(|folder| !has_solution || !folder.files.is_empty() || !folder.folders.is_empty()))
    }

    fn add_entry(
        &mut self,
        folder: &mut TreeFolder,
        mut place: TreeLocation,
        entry: &fs::DirEntry,
        above: &mut Vec<Arc<Path>>,
        links: usize,
    ) -> io::Result<()> {
        let is_link = entry.file_type()?.is_symlink();
        place.real = if is_link { entry.path().canonicalize()? } else { entry.path() }.into();
        let (metadata, links) = (place.real.metadata()?, links + usize::from(is_link));
        if self.solution.iter().any(|path| **path == *place.real) {
            folder.add_unreadable(place, words!("grade-link-leads-out"));
        } else if metadata.is_file() {
            let source = FileSource::Disk(place.real.to_path_buf());
            self.add_file(folder, place, source, &mut { MOST_ZIPPED_FILES });
        } else if !metadata.is_dir() {
            return Err(Refusal::NotOrdinaryFile.into());
        } else if above.iter().any(|outer| outer.starts_with(&place.real)) {
            self.loops.push(place.path);
        } else if links > MOST_NESTED_LINKS || above.len() > MOST_NESTED_FOLDERS {
            folder.add_unreadable(place, words!("grade-too-deep"));
        } else {
            folder.folders.extend(self.folder(place, above, links)?);
        }
        Ok(())
    }

    /// `room` is how many more files a zip may bring in.
    fn add_file(&self, folder: &mut TreeFolder, place: TreeLocation, source: FileSource, room: &mut usize) {
        match &*names::extension(&place.name) {
            "zip" => match self.zip(place.clone(), Arc::new(source), room) {
                Ok(zip) => folder.folders.push(zip),
                Err(reason) => folder.add_unreadable(place, reason),
            },
            "rar" | "7z" | "tar" | "gz" | "tgz" => folder.add_unreadable(place, words!("grade-other-archive")),
            _ => folder.files.push(self.classified(TreeFile::new(place, source))),
        }
    }

    fn classified(&self, mut file: TreeFile) -> TreeFile {
        let extension = names::extension(&file.place.name);
        if file.kind != FileKind::Script && !["", "txt", "csv", "html", "htm", "md", "markdown"].contains(&&*extension)
        {
            return file;
        }
        let bytes = file.source.read_start(SAMPLE).unwrap_or_default();
        let locale = (!bytes.is_ascii()).then(machine::locale).flatten();
        let Ok(decoded) = decode(&bytes, self.encoding, locale.as_deref()) else { return file };
        if file.kind != FileKind::Script && (page::is_report(&decoded.text) || table::is_report(&decoded.text)) {
            file.kind = FileKind::Report;
        } else if let Some(code) = code::extract(&file.place.name, decoded.text) {
            file.named_files = code::named_files(&code);
            if file.kind != FileKind::Script && extension != "csv" && code::is_program(&code) {
                file.kind = FileKind::Code;
            }
            file.defines_procedures = file.kind <= FileKind::Code && code::defines_procedures(&code);
        }
        file
    }

    fn zip(&self, place: TreeLocation, archive: Arc<FileSource>, room: &mut usize) -> Result<TreeFolder, String> {
        // Each student's zip has its own limit on files, so that a huge one harms no classmate.
        let (depth, own_room) = (archive.depth(), &mut { MOST_INNER_FILES });
        let room = if depth == 1 { own_room } else { room };
        let mut take_room = |files: usize| {
            *room = room.checked_sub(files).ok_or_else(|| words!("grade-zip-too-full"))?;
            Ok::<_, String>(())
        };
        if depth >= MOST_NESTED_ZIPS {
            return Err(words!("grade-too-deep"));
        }
        take_room(if let FileSource::Zipped { size, .. } = *archive { (size >> 20).min(64) as usize * 8 } else { 0 })?;
        let listing = archive.with_archive(|zip| Ok(zip.metadata()))?;
        take_room(listing.len())?;

        let entries: Vec<_> = (0..listing.len()).flat_map(|index| listing.entry(index)).collect();
        let raw: Vec<_> = entries.iter().map(|entry| entry.name_raw()).collect();
        let paths = names::decode(&raw, self.encoding, |index| Some(entries[index].name().ok()?.into()));
        // Some Windows programs separate the parts of a path with backslashes.
        let parts = paths.iter().map(|path| path.splitn(MOST_NESTED_FOLDERS, ['/', '\\']));
        let parts: Vec<Vec<_>> =
            parts.map(|parts| parts.filter(|part| !["", ".", ".."].contains(part)).collect()).collect();
        let source = |index: usize| match entries[index].is_symlink() {
            _ if paths[index].ends_with(['/', '\\']) => None,
            true => Some(FileSource::Unreadable(words!("grade-link-leads-out"))),
            false => Some(FileSource::Zipped { archive: Arc::clone(&archive), index, size: entries[index].size() }),
        };
        let zipped = parts.iter().enumerate().map(|(index, parts)| (&parts[..], source(index))).collect();
        let mut folder = self.zipped_folder(place, zipped, room);
        if listing.has_duplicate_names() {
            folder.add_unreadable(folder.place.join("?"), words!("grade-zip-repeats-name"));
        }
        Ok(folder)
    }

    fn zipped_folder(&self, place: TreeLocation, zipped: Vec<Zipped<'_>>, room: &mut usize) -> TreeFolder {
        let (mut folder, mut below) = (TreeFolder::new(place), BTreeMap::<_, Vec<_>>::new());
        for entry in zipped.into_iter().take_while(|_| !interrupt::pressed()) {
            match entry {
                ([], _) => {}
                ([name, ..], _) if is_junk(name) => {}
                ([name], Some(source)) => {
                    let place = folder.place.join(name);
                    self.add_file(&mut folder, place, source, room);
                }
                ([name, rest @ ..], source) => below.entry(*name).or_default().push((rest, source)),
            }
        }
        for (name, zipped) in below {
            folder.folders.push(self.zipped_folder(folder.place.join(name), zipped, room));
        }
        folder.files.sort_by(|a, b| a.place.name.cmp(&b.place.name));
        folder
    }
}
