//! Divides the tree of handed-in files into one submission for each student.
//!
//! A *section* is a folder that holds several students' work, such as the class itself or a group in it.

mod code;
mod download_names;
mod downloads;
mod layout;
mod names;
mod source;
mod submission;
mod tree;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) use code::{extract as extract_code, is_program};
use layout::{FolderLayout, Students, is_generated, program_stem, students_among};
pub(super) use names::folded;
pub use names::make_distinct;
pub(super) use submission::StudentFile;
pub use submission::Submission;
use submission::is_readme;
use tree::{FileKind, TreeFile, TreeFolder, TreeReader};

use super::Grader;
use super::scoring::abridged;
use crate::message::{GradeMessage, Message};

/// The Content Security Policy of a report's web page. An earlier report among a class's files is known by it.
pub const REPORT_POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

/// The characters of a pupil's name that are kept.
const LONGEST_NAME: usize = 80;

/// The students whose work is among some files.
#[derive(Debug)]
#[non_exhaustive]
pub struct Class {
    /// One for each student.
    pub submissions: Vec<Arc<Submission>>,
    /// The paths that are no student's.
    pub skipped: Vec<String>,
    /// What the teacher is told about programs that were split up, merged or replaced.
    pub notes: Vec<Message>,
}

impl Class {
    /// Finds the students in files, folders and zips. `own_files` has the real paths of the course and of the files
    /// that it loads, which are left out.
    ///
    /// # Errors
    ///
    /// The first of the `paths` that cannot be read, and why. A file inside one is its student's error instead.
    pub fn read<'a>(
        grader: &Grader,
        paths: &'a [PathBuf],
        own_files: &[PathBuf],
    ) -> Result<Self, (&'a Path, io::Error)> {
        let mut reader = TreeReader { grader, solution: own_files, loops: Vec::new() };
        let read = |path: &'a PathBuf| reader.read(path).map_err(|error| (&**path, error));
        let mut class = Sorter::sort(paths.iter().map(read).collect::<Result<_, _>>()?, grader);
        class.skipped.append(&mut reader.loops);
        Ok(class)
    }

    /// Finds the students in files that are given by their paths and contents. A path has `/` after each folder.
    pub fn of_files(grader: &Grader, files: Vec<(String, Vec<u8>)>) -> Self {
        Sorter::sort(TreeReader { grader, solution: &[], loops: Vec::new() }.read_files(files), grader)
    }
}

/// Gathers a class while the tree is taken apart.
#[derive(Default)]
struct Sorter {
    submissions: Vec<Submission>,
    skipped: Vec<String>,
    notes: Vec<Message>,
    solution_stem: String,
    is_one_exercise: bool,
}

impl Sorter {
    /// Each of `tops` holds one thing that the user has named.
    fn sort(mut tops: Vec<TreeFolder>, grader: &Grader) -> Class {
        let is_one_exercise = grader.course().exercises.len() == 1;
        let mut class = Self { solution_stem: grader.stem.clone(), is_one_exercise, ..Self::default() };
        // A file of answers says whose it is, wherever it lies.
        let hand_ins: Vec<_> = tops.iter_mut().map(|top| top.take_hand_ins(&mut class.skipped)).collect();
        let (folders, is_alone): (Vec<_>, _) = (tops.iter().flat_map(|top| &top.folders).collect(), tops.len() == 1);
        let layouts = class.layouts(&folders);
        let mut are_students = match is_alone {
            // Where one exercise is graded, `1.lg` and `2.lg` in the class's own folder are named for students.
            true if is_one_exercise && folders.iter().any(|folder| folder.has_named_answers()) => vec![false],
            true => layouts.iter().map(|layout| layout.is_only_project && hand_ins[0].is_empty()).collect(),
            // A shell turns `class/*` into the students' own folders.
            false => students_among(&folders, &layouts),
        }
        .into_iter();
        for (top, hand_ins) in tops.into_iter().zip(hand_ins) {
            let start = class.submissions.len();
            hand_ins.into_iter().chain(top.files).for_each(|file| class.add(Submission::of_file(file)));
            for (folder, is_student) in top.folders.into_iter().zip(&mut are_students) {
                match is_student {
                    true => class.add_student(folder),
                    false if !is_alone => class.add_inner_section(folder),
                    false => class.add_section(folder),
                }
            }
            class.submissions[start..].sort_by_cached_key(|submission| submission.path.to_lowercase());
        }
        class.note_hand_ins(grader);
        name_students(&mut class.submissions);
        let Self { submissions, skipped, notes, .. } = class;
        Class { submissions: submissions.into_iter().map(Arc::new).collect(), skipped, notes }
    }

    /// Notes the files of answers that have an earlier one's name, another course's, or answers that no mark is given for.
    fn note_hand_ins(&mut self, grader: &Grader) {
        let (mut paths, mut other_courses) = (HashMap::new(), BTreeMap::<_, Vec<&str>>::new());
        for (path, hand_in) in self.submissions.iter().filter_map(|own| Some((&own.path, own.hand_in()?))) {
            let name = abridged(hand_in.name.trim(), LONGEST_NAME);
            if let Some(first) = paths.insert(folded(&name), path).filter(|_| !name.is_empty()) {
                self.notes.push(GradeMessage::SameName { name, first: first.clone(), second: path.clone() }.into());
            }
            if !grader.is_named_in(hand_in) {
                other_courses.entry(&hand_in.course).or_default().push(path);
            }
            let list = abridged(&grader.unknown_answers(hand_in).join(", "), 300);
            if !list.is_empty() && !grader.is_foreign(hand_in) {
                self.notes.push(GradeMessage::UnknownAnswers { name: path.clone(), list }.into());
            }
        }
        for (course, paths) in other_courses {
            let (course, list) = (abridged(course, 100), abridged(&paths.join(", "), 300));
            self.notes.push(GradeMessage::ForOtherCourse { course, list }.into());
        }
    }

    fn layouts(&self, folders: &[&TreeFolder]) -> Vec<FolderLayout> {
        folders.iter().map(|folder| FolderLayout::of(folder, &self.solution_stem)).collect()
    }

    fn add(&mut self, submission: Submission) {
        let (candidates, others) = submission.programs(&self.solution_stem);
        let may_be_anothers = |own: &&&StudentFile| {
            own.file.has_code() && (own.file.exercise.is_none() || self.is_one_exercise && own.file.is_numbered())
        };
        let count = candidates.iter().chain(&others).filter(may_be_anothers).count();
        if count > 1 {
            self.notes.push(GradeMessage::Merged { name: submission.path.clone(), count }.into());
        }
        self.submissions.push(submission);
    }

    fn add_student(&mut self, mut folder: TreeFolder) {
        folder.confine_to(&Arc::clone(&folder.place.real));
        self.add(Submission::of_folder(folder));
    }

    fn add_section(&mut self, mut section: TreeFolder) {
        let start = self.submissions.len();
        let (students, replaced) = downloads::take_students(&mut section);
        students.into_iter().for_each(|student| self.add(Submission::of_folder(student)));
        self.notes.extend(replaced.into_iter().map(|name| GradeMessage::Replaced { name }.into()));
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
            self.notes.push(GradeMessage::Section { name: section.place.path.clone() }.into());
        }
        self.add_section(section);
    }

    /// Whatever its name, a file is a submission unless it is clearly something else: a student must not go unnoticed.
    fn add_loose_files(&mut self, files: Vec<TreeFile>) {
        let stems = |kinds: &[FileKind]| -> HashSet<_> {
            files.iter().filter(|file| kinds.contains(&file.kind)).map(|file| program_stem(&file.place.name)).collect()
        };
        let (programs, printouts) = (stems(&[FileKind::Script, FileKind::Code]), stems(&[FileKind::Printed]));
        for file in files {
            let stem = program_stem(&file.place.name);
            let is_beside_program = file.kind >= FileKind::Printed && programs.contains(&stem)
                || file.kind == FileKind::Other && printouts.contains(&stem);
            if is_generated(&file) || is_beside_program || is_readme(&file) {
                self.skipped.push(file.place.path);
            } else {
                self.add(Submission::of_file(file));
            }
        }
    }
}

/// Names each student, and numbers the names that would be equal.
fn name_students(all: &mut [Submission]) {
    let first = all.first().map(|submission| PathBuf::from(&submission.path)).unwrap_or_default();
    let holds_all = |folder: &&Path| {
        all.iter().all(|submission| Path::new(&submission.path).parent().is_some_and(|own| own.starts_with(folder)))
    };
    let shared = first.ancestors().find(holds_all).unwrap_or(Path::new(""));
    for submission in &mut *all {
        let given = submission.hand_in().into_iter().flat_map(|hand_in| hand_in.name.split_whitespace());
        let given: String = given.collect::<Vec<_>>().join(" ").chars().take(LONGEST_NAME).collect();
        if !given.is_empty() {
            submission.student = given;
        } else if let Ok(name) = Path::new(&submission.path).strip_prefix(shared) {
            submission.student = name.to_string_lossy().into();
        }
    }
    names::make_distinct(all.iter_mut().map(|submission| &mut submission.student));
}

/// Whether a section's only folder just wraps the same section again. Zipping and unpacking both add such folders.
fn is_wrapper(folder: &TreeFolder, layout: FolderLayout, outer_name: &str) -> bool {
    if names::stem(&folder.place.name) == names::stem(outer_name) {
        return !layout.is_only_project;
    }
    layout.students != Students::One || (!layout.is_project && folder.all_files().len() > 1)
}
