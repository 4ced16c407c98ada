//! Divides the tree of handed-in files into one submission for each student.
//!
//! A *section* is a folder that holds several students' work, such as the class itself or a group in it.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::layout::{FolderLayout, Students, is_generated, program_stem, students_among};
use super::submission::{Submission, is_readme};
use super::tree::{FileKind, TreeFile, TreeFolder, TreeReader};
use super::{downloads, names};
use crate::report::Failure;
use crate::words::words;

#[derive(Default)]
pub struct Class {
    pub submissions: Vec<Arc<Submission>>,
    /// The paths that are no student's.
    pub skipped: Vec<String>,
    /// What the teacher is told about programs that were split up, merged or replaced.
    pub notes: Vec<String>,
    solution_stem: String,
}

impl Class {
    pub fn find(paths: &[PathBuf], mut reader: TreeReader<'_>, solution_stem: &str) -> Result<Self, Failure> {
        let mut class = Self { solution_stem: solution_stem.into(), ..Self::default() };
        let read = |path: &PathBuf| reader.read(path).map_err(|error| Failure::cannot_read(path, error));
        let tops = paths.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        let folders: Vec<_> = tops.iter().flat_map(|top| &top.folders).collect();
        let layouts = class.layouts(&folders);
        let mut are_students = match paths {
            [_] => layouts.iter().map(|layout| layout.is_only_project).collect(),
            // A shell turns `class/*` into the students' own folders.
            _ => students_among(&folders, &layouts),
        }
        .into_iter();
        for top in tops {
            let start = class.submissions.len();
            top.files.into_iter().for_each(|file| class.add(Submission::of_file(file)));
            for (folder, is_student) in top.folders.into_iter().zip(&mut are_students) {
                match is_student {
                    true => class.add_student(folder),
                    false if paths.len() > 1 => class.add_inner_section(folder),
                    false => class.add_section(folder),
                }
            }
            class.submissions[start..].sort_by_cached_key(|submission| submission.path.to_lowercase());
        }
        class.skipped.append(&mut reader.loops);
        Ok(class)
    }

    fn layouts(&self, folders: &[&TreeFolder]) -> Vec<FolderLayout> {
        folders.iter().map(|folder| FolderLayout::of(folder, &self.solution_stem)).collect()
    }

    fn add(&mut self, submission: Submission) {
        let (candidates, others) = submission.programs(&self.solution_stem);
        let count = candidates.iter().chain(&others).filter(|own| own.file.has_code()).count();
        if count > 1 {
            self.notes.push(words!("grade-merged", name = submission.path, count));
        }
        self.submissions.push(Arc::new(submission));
    }

    fn add_student(&mut self, mut folder: TreeFolder) {
        folder.confine_to(&Arc::clone(&folder.place.real));
        self.add(Submission::of_folder(folder));
    }

    fn add_section(&mut self, mut section: TreeFolder) {
        let start = self.submissions.len();
        let (students, replaced) = downloads::take_students(&mut section);
        students.into_iter().for_each(|student| self.add(Submission::of_folder(student)));
        self.notes.extend(replaced.iter().map(|name| words!("grade-replaced", name)));
        self.add_loose_files(section.files);
        let folders: Vec<_> = section.folders.iter().collect();
        let layouts = self.layouts(&folders);
        let is_alone = folders.len() == 1 && self.submissions.len() == start;
        let is_wrapped = is_alone && is_wrapper(folders[0], layouts[0], &section.place.name);
        let are_students = students_among(&folders, &layouts);
        for (folder, is_student) in section.folders.into_iter().zip(are_students) {
            if is_wrapped {
                self.add_section(folder);
            } else if is_student {
                self.add_student(folder);
            } else {
                self.add_inner_section(folder);
            }
        }
    }

    fn add_inner_section(&mut self, section: TreeFolder) {
        let has_programs = section.files.iter().filter(|file| file.has_code()).count() > 1;
        if has_programs && !downloads::is_download(&section) {
            self.notes.push(words!("grade-section", name = section.place.path));
        }
        self.add_section(section);
    }

    /// Whatever its name, a file is a submission unless it is clearly something else: a student must not go unnoticed.
    fn add_loose_files(&mut self, files: Vec<TreeFile>) {
        let programs = files.iter().filter(|file| file.has_code());
        let programs: HashSet<_> = programs.map(|file| program_stem(&file.place.name)).collect();
        for file in files {
            let is_beside_program = file.kind == FileKind::Other && programs.contains(&program_stem(&file.place.name));
            if is_generated(&file) || is_beside_program || is_readme(&file) {
                self.skipped.push(file.place.path);
            } else {
                self.add(Submission::of_file(file));
            }
        }
    }
}

/// Whether a section's only folder just wraps the same section again. Zipping and unpacking both add such folders.
fn is_wrapper(folder: &TreeFolder, layout: FolderLayout, outer_name: &str) -> bool {
    if names::stem(&folder.place.name) == names::stem(outer_name) {
        return !layout.is_only_project;
    }
    layout.students != Students::One || (!layout.is_project && folder.all_files().len() > 1)
}
