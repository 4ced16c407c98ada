//! Finds the programs that load a file. Formatting the file or renaming in it must not change what they do.

use std::iter;
use std::path::{Path, PathBuf};

use turtle_logo::Dialect;
use turtle_logo::ide::Document;

use super::atomic;

/// A file that may be a program.
pub struct Candidate {
    pub path: PathBuf,
    /// The name by which documents know the file.
    pub name: String,
    pub text: String,
}

/// The `candidates` that may load one of the `loaded` files, each given by its path and its name, directly or through
/// each other. Analysing is slow, so a candidate is analysed only if it spells the name of a file that it might load.
pub fn find(
    mut loaded: Vec<(PathBuf, String)>,
    mut candidates: Vec<Candidate>,
    analyse: impl Fn(&Candidate) -> Document,
) -> Vec<Document> {
    let (mut loaders, mut searched) = (Vec::new(), 0);
    while let Some((path, _)) = loaded.get(searched) {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        // Most `.txt` files are prose, in which the stem alone may be any word.
        let as_file_name = [format!("{stem}."), format!("\"{stem}"), format!("/{stem}")];
        let spells_name = |candidate: &mut Candidate| {
            let (text, is_script) = (candidate.text.to_lowercase(), Dialect::of_extension(&candidate.path).is_some());
            if is_script { text.contains(&stem) } else { as_file_name.iter().any(|name| text.contains(name)) }
        };
        for candidate in candidates.extract_if(.., spells_name) {
            let document = analyse(&candidate);
            if loaded.iter().any(|(_, name)| document.may_load(name)) {
                loaders.push(document);
                loaded.push((candidate.path, candidate.name));
            }
        }
        searched += 1;
    }
    loaders
}

/// The first scripts and `.txt` files in a file's folder, and in those above it as far as one of the `roots`, by their
/// real paths. They are searched for those that load it.
pub fn neighbours(path: &Path, roots: &[PathBuf]) -> Vec<PathBuf> {
    const MOST: usize = 200;
    const LARGEST_TEXT: u64 = 1 << 20;
    let own = atomic::folder(path);
    let above = own.ancestors().skip(1).take_while(|folder| roots.iter().any(|root| folder.starts_with(root)));
    let is_text = |file: &&PathBuf| {
        file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"))
            && file.metadata().is_ok_and(|file| file.is_file() && file.len() <= LARGEST_TEXT)
    };
    let mut found = Vec::new();
    for folder in iter::once(own).chain(above) {
        let files: Vec<_> = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        let scripts = files.iter().filter(|file| Dialect::of_extension(file).is_some()).take(MOST);
        found
            .extend(scripts.chain(files.iter().filter(is_text).take(MOST)).filter_map(|file| file.canonicalize().ok()));
    }
    found
}
