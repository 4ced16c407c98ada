//! The students in what was handed in: which folder is one student's, and which is a section of several.
//!
//! Where that is in doubt, a student with two rows is a smaller harm than one with none.

use std::collections::{BTreeMap, HashSet};
use std::mem;
use std::path::PathBuf;
use std::sync::Arc;

use super::downloads::Download;
use super::names;
use super::submission::{Submission, is_main, is_readme, program_test};
use super::tree::{File, Folder, Kind, TreeReader};
use crate::failure::Failure;

/// A folder with more programs than this is a section.
const MOST_DRAFTS: usize = 5;

#[derive(Default)]
pub struct Class {
    pub submissions: Vec<Arc<Submission>>,
    /// The paths that are no student's.
    pub skipped: Vec<String>,
    /// The folders whose programs were taken for those of different students.
    pub sections: Vec<String>,
    solution_stem: String,
}

/// How many students' work a folder holds.
#[derive(Clone, Copy, PartialEq)]
enum Students {
    One,
    Several,
    /// A few programs: one student's drafts, or a small section.
    Unclear,
}

impl Class {
    pub fn find(paths: &[PathBuf], mut reader: TreeReader<'_>, solution_stem: &str) -> Result<Self, Failure> {
        let mut class = Self { solution_stem: solution_stem.into(), ..Self::default() };
        for path in paths {
            let top = reader.read(path).map_err(|error| Failure::cannot_read(path, error))?;
            let start = class.submissions.len();
            top.files.into_iter().for_each(|file| class.add(Submission::of_file(file)));
            for folder in top.folders {
                // A shell turns `class/*` into the students' own folders.
                let is_empty = folder.files.is_empty() && folder.folders.is_empty();
                if class.is_one_project(&folder) || (is_empty && paths.len() > 1) {
                    class.add_student(folder);
                } else {
                    class.add_section(folder);
                }
            }
            class.submissions[start..].sort_by_cached_key(|submission| submission.path.to_lowercase());
        }
        class.skipped.append(&mut reader.loops);
        Ok(class)
    }

    fn add(&mut self, submission: Submission) {
        self.submissions.push(Arc::new(submission));
    }

    fn add_student(&mut self, mut folder: Folder) {
        folder.confine_to(&Arc::clone(&folder.place.real));
        self.add(Submission::of_folder(folder));
    }

    fn add_section(&mut self, mut section: Folder) {
        let has_only_reports = |folder: &mut Folder| {
            let files = folder.all_files();
            files.iter().any(|file| file.kind == Kind::Report) && files.into_iter().all(is_record)
        };
        self.add_downloads(&mut section);
        self.skipped.extend(section.folders.extract_if(.., has_only_reports).map(|folder| folder.place.path));
        self.add_loose_files(section.files);
        let (students, is_alone): (Vec<_>, _) =
            (section.folders.iter().map(|folder| self.students_in(folder)).collect(), section.folders.len() == 1);
        let has_code = |folder: &Folder| folder.all_files().iter().any(|file| file.kind <= Kind::Code);
        let has_student_folders =
            section.folders.iter().zip(&students).any(|(folder, &count)| count == Students::One && has_code(folder));
        for (folder, count) in section.folders.into_iter().zip(students) {
            let is_wrapper = is_alone && self.is_wrapper(&folder, &section.place.name);
            match count {
                Students::One if !is_wrapper => self.add_student(folder),
                Students::Unclear if has_student_folders => self.add_student(folder),
                _ => {
                    let has_programs = folder.files.iter().filter(|file| file.kind <= Kind::Code).count() > 1;
                    self.sections.extend((has_programs && !is_wrapper).then(|| folder.place.path.clone()));
                    self.add_section(folder);
                }
            }
        }
    }

    /// Whatever its name, a file is a submission unless it is clearly something else: a student must not go unnoticed.
    fn add_loose_files(&mut self, files: Vec<File>) {
        let programs = files.iter().filter(|file| file.kind <= Kind::Code);
        let programs: HashSet<_> = programs.map(|file| without_extension(&file.place.name)).collect();
        for file in files {
            let is_beside_program = file.kind == Kind::Other && programs.contains(&without_extension(&file.place.name));
            if is_record(&file) || is_beside_program || is_readme(&file) {
                self.skipped.push(file.place.path);
            } else {
                self.add(Submission::of_file(file));
            }
        }
    }

    /// Takes out what Moodle or Canvas has named, and gathers it by student.
    fn add_downloads(&mut self, section: &mut Folder) {
        let mut programs = BTreeMap::<_, usize>::new();
        for file in section.files.iter().filter(|file| file.kind <= Kind::Code) {
            if let Some(download) = Download::parse(&file.place.name) {
                *programs.entry(download.student.to_owned()).or_default() += 1;
            }
        }
        // In `hw_2026_1001_ann.lg` and thirty like it, `hw_2026` is no student.
        let parse = |name: &str| {
            let download = Download::parse(name)?;
            let is_student =
                download.is_certain || programs.get(download.student).is_none_or(|&count| count <= MOST_DRAFTS);
            is_student.then(|| (download.student.to_owned(), download.own_name))
        };
        let mut students = BTreeMap::new();
        let new_student = |name: &String| Folder::new(section.place.join(name));
        for mut file in mem::take(&mut section.files) {
            let Some((student, own_name)) = parse(&file.place.name) else {
                section.files.push(file);
                continue;
            };
            file.place.name = own_name;
            students.entry(student).or_insert_with_key(new_student).files.push(file);
        }
        for mut folder in mem::take(&mut section.folders) {
            let Some((student, own_name)) = parse(&folder.place.name) else {
                section.folders.push(folder);
                continue;
            };
            folder.confine_to(&Arc::clone(&folder.place.real));
            let student = students.entry(student).or_insert_with_key(new_student);
            if own_name.is_empty() {
                student.files.append(&mut folder.files);
                student.folders.append(&mut folder.folders);
            } else {
                folder.place.name = own_name;
                student.folders.push(folder);
            }
        }
        students.into_values().for_each(|student| self.add(Submission::of_folder(student)));
    }

    /// Whether the only folder in a class is the class itself. Zipping adds such a folder, and unpacking may double it.
    fn is_wrapper(&self, folder: &Folder, outer_name: &str) -> bool {
        if names::stem(&folder.place.name) == names::stem(outer_name) {
            return !self.is_one_project(folder);
        }
        let files = folder.all_files();
        let is_program = program_test(&files);
        names::extension(outer_name) == "zip" && files.iter().filter(|file| is_program(file)).count() > 1
    }

    /// Whether it holds a main script, what that loads, and nothing else.
    fn is_one_project(&self, folder: &Folder) -> bool {
        let files = folder.all_files();
        let is_program = program_test(&files);
        let is_own_main = |file: &File| is_program(file) && is_main(file, &self.solution_stem);
        folder.files.iter().any(is_own_main)
            && folder.folders.iter().all(|below| !below.all_files().is_empty())
            && files.iter().filter(|file| is_program(file) || file.kind > Kind::Code).count() == 1
    }

    fn students_in(&self, folder: &Folder) -> Students {
        let mut places =
            folder.files.iter().map(|file| &file.place).chain(folder.folders.iter().map(|below| &below.place));
        if places.any(|place| Download::parse(&place.name).is_some()) {
            return Students::Several;
        }
        if folder.files.iter().all(|file| file.kind > Kind::Code) {
            return match &folder.folders[..] {
                [] if folder.files.len() > MOST_DRAFTS => Students::Unclear,
                [] => Students::One,
                [only] => self.students_in(only),
                _ => Students::Several,
            };
        }
        let files = folder.all_files();
        let is_program = program_test(&files);
        let programs = files.iter().filter(|file| is_program(file)).count();
        let with_programs =
            folder.folders.iter().filter(|below| below.all_files().into_iter().any(&is_program)).count();
        if programs > MOST_DRAFTS || with_programs > 1 {
            Students::Several
        } else if programs <= 1
            || folder.files.iter().any(|file| is_main(file, &self.solution_stem) && is_program(file))
        {
            Students::One
        } else {
            Students::Unclear
        }
    }
}

/// Reports, inputs and recorded outputs, which no student hands in by themselves.
fn is_record(file: &File) -> bool {
    file.kind == Kind::Report || ["csv", "in", "json", "out", "xml"].contains(&&*names::extension(&file.place.name))
}

/// `Ann.PNG`, `ann.lg.bak` and `ann.out.svg` give what `ann.lg` does, and `ann.lee.png` does not.
fn without_extension(name: &str) -> String {
    let name = names::folded(name);
    let stem = name.rsplit_once('.').map_or(&*name, |(stem, _)| stem);
    [".lg", ".logo", ".turtle", ".out", ".diff"]
        .iter()
        .find_map(|inner| stem.strip_suffix(inner))
        .unwrap_or(stem)
        .into()
}
