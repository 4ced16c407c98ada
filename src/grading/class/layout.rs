//! Guesses from a folder's files whether it is one student's, or a section that holds several students.
//!
//! Where that is in doubt, a student with two rows is a smaller harm than one with none.

use std::collections::HashSet;

use super::submission::{MOST_OWN_PROGRAMS, is_main, program_filter};
use super::tree::{FileKind, TreeFile, TreeFolder};
use super::{downloads, names};

/// How many students' work a folder holds, judged without its neighbours.
#[derive(Clone, Copy, PartialEq)]
pub enum Students {
    One,
    Several,
    /// A few pieces of work: one student's attempts, or a small section.
    Unclear,
}

#[derive(Clone, Copy)]
pub struct FolderLayout {
    pub students: Students,
    /// Whether it is built around a main program, or around the only program and its libraries.
    pub is_project: bool,
    /// Whether it is a project in which no file or folder could be a classmate's.
    pub is_only_project: bool,
    /// Whether it has *strays*: pictures or documents whose names do not tie them to its programs.
    has_strays: bool,
}

impl FolderLayout {
    const SECTION: Self =
        Self { students: Students::Several, is_project: false, is_only_project: false, has_strays: false };

    pub fn of(folder: &TreeFolder, solution_stem: &str) -> Self {
        let files = folder.all_files();
        let has_only_reports =
            files.iter().any(|file| file.kind == FileKind::Report) && files.iter().all(|f| is_generated(f));
        if has_only_reports || downloads::is_download(folder) {
            return Self::SECTION;
        }
        if folder.has_named_answers() {
            return Self { students: Students::One, is_project: true, is_only_project: true, has_strays: false };
        }
        if folder.had_hand_in {
            return Self::SECTION;
        }
        let is_unloaded = program_filter(&files);
        let has_main = |stem| folder.files.iter().any(|file| is_unloaded(file) && is_main(file, stem));
        let (has_main, is_called_main) = (has_main(solution_stem), has_main("main"));
        // A loaded script that defines nothing may be a classmate's answer.
        let is_library =
            |file: &TreeFile| file.has_code() && !is_unloaded(file) && (file.defines_procedures || is_called_main);
        let has_library = files.iter().any(|file| is_library(file));

        let (code, others): (Vec<_>, Vec<_>) =
            folder.files.iter().filter(|file| !is_library(file)).partition(|file| file.has_code());
        let drafts = code.iter().filter(|file| names::is_draft_or_note(&file.place.name)).count();
        let programs = if drafts == code.len() && folder.folders.is_empty() { drafts } else { code.len() - drafts };

        let mut own_stems: HashSet<_> = code.iter().map(|file| program_stem(&file.place.name)).collect();
        own_stems.extend([solution_stem.into(), program_stem(&folder.place.name)]);
        let is_stray = |file: &&TreeFile| {
            let name = &file.place.name;
            !is_generated(file) && !names::is_draft_or_note(name) && !own_stems.contains(&program_stem(name))
        };
        let strays: Vec<_> = others.into_iter().filter(is_stray).collect();
        let is_gallery = code.is_empty() && folder.folders.is_empty() && strays.len() > MOST_OWN_PROGRAMS;
        let documents = strays.iter().filter(|file| !is_called_main && (is_gallery || !file.is_picture())).count();

        let has_program = !code.is_empty() || folder.folders.iter().any(is_source_folder);
        let is_work = |below: &&TreeFolder| {
            let files = below.all_files();
            let is_part =
                |file: &&TreeFile| is_library(file) || (has_program && (file.is_picture() || is_generated(file)));
            let is_empty_part = files.is_empty() && is_called_main;
            !names::is_draft_or_note(&below.place.name)
                && !is_empty_part
                && (files.is_empty() || !files.iter().all(is_part))
        };
        let mut folders: Vec<_> = folder.folders.iter().filter(is_work).collect();
        if folders.is_empty() && programs == 0 {
            folders.extend(folder.folders.iter().filter(|below| below.all_files().into_iter().any(&is_unloaded)));
        }
        let below: Vec<_> = folders.iter().map(|below| Self::of(below, solution_stem)).collect();
        if let (&[only], 0) = (&below[..], programs + documents) {
            return Self { is_only_project: only.is_only_project && is_source_folder(folders[0]), ..only };
        }

        // One document beside a main program is its description.
        let works = programs + folders.len() + documents.saturating_sub(usize::from(has_main || has_library));
        let holds_section = below.iter().any(|layout| layout.students == Students::Several);
        if works > MOST_OWN_PROGRAMS || holds_section || (programs == 0 && folders.len() > 1) {
            return Self::SECTION;
        }
        let is_stray_folder = |below: &TreeFolder| {
            !names::is_draft_or_note(&below.place.name) && below.all_files().iter().all(|file| !file.has_code())
        };
        let has_strays = !strays.is_empty() || folder.folders.iter().any(is_stray_folder);
        // In a section, too, one student may have named a file as the solution is.
        let is_project = is_called_main || (has_main && works <= 2) || (has_library && works == 1);
        // A document with a name of its own may be a classmate's, so only the neighbours can tell.
        let has_stray_document = is_called_main && !has_library && strays.iter().any(|file| !file.is_picture());
        let is_one = works <= 1 || (is_project && has_library) || (is_called_main && works == 2);
        let is_one = is_one && !has_stray_document;
        Self {
            students: if is_one { Students::One } else { Students::Unclear },
            is_project,
            is_only_project: is_project && works == 1 && !has_strays,
            has_strays,
        }
    }
}

/// Whether each of some sibling folders is one student's. An unclear folder counts as one if most siblings do.
pub fn students_among(folders: &[&TreeFolder], layouts: &[FolderLayout]) -> Vec<bool> {
    let projects = layouts.iter().filter(|layout| layout.is_project).count();
    let with_files = folders.iter().filter(|folder| !folder.all_files().is_empty()).count();
    let are_most = projects > 1 && 2 * projects > with_files;
    let clear = layouts.iter().filter(|layout| layout.students == Students::One).count();
    let are_students = are_most || 2 * clear > layouts.len();
    let is_student = |layout: &FolderLayout| match layout.students {
        // Among sections, a stray picture may be all that a student handed in.
        Students::One => are_students || layout.is_project || !layout.has_strays,
        Students::Unclear => are_students,
        Students::Several => false,
    };
    layouts.iter().map(is_student).collect()
}

fn is_source_folder(folder: &TreeFolder) -> bool {
    ["src", "source", "code", "代码", "源代码"].contains(&&*names::folded(&folder.place.name))
}

/// Reports, inputs and recorded outputs, which no student hands in by themselves.
pub fn is_generated(file: &TreeFile) -> bool {
    let has_ending = ["csv", "in", "json", "out", "xml"].contains(&&*names::extension(&file.place.name));
    file.kind == FileKind::Report || file.kind == FileKind::Other && has_ending
}

/// The stem that ties files to one program: `ann` for `ann.lg`, `Ann.PNG`, `ann.lg.bak` and `ann.out.svg`.
/// `ann.lee.png` has the stem `ann.lee`.
pub fn program_stem(name: &str) -> String {
    let name = names::folded(name);
    let stem = name.rsplit_once('.').map_or(&*name, |(stem, _)| stem);
    [".lg", ".logo", ".turtle", ".out", ".diff"]
        .iter()
        .find_map(|inner| stem.strip_suffix(inner))
        .unwrap_or(stem)
        .into()
}
