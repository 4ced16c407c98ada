//! `turtle grade`: a class's submissions, each compared with the teacher's solution.

mod class;
mod code;
mod downloads;
mod graded;
mod grading;
mod host;
mod layout;
mod names;
mod page;
mod source;
mod submission;
mod table;
mod thumbnail;
mod tree;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use turtle_logo::compare::Allowed;

use crate::args::SessionArgs;
use crate::files::atomic;
use crate::files::guard::{self, FileRole};
use crate::report::{self, Failure, json, reasons};
use crate::system::{interrupt, machine};
use crate::words::words;
use class::Class;
use graded::Graded;
use grading::Solution;
use submission::Submission;
use tree::TreeReader;

const EXAMPLES: &str = "Examples:
  turtle grade star.lg class/                                 a line for each student
  turtle grade star.lg class.zip --allow shift,turn,colour    any place, angle and colour
  turtle grade star.lg class/ -o report.html -o marks.csv     a page to project, and a spreadsheet

A student's folder or zip is one submission, and may load its own files.
Each gets the seed 0, and the text of SOLUTION.in as its input.
Unless they are given, its limits follow from what the solution needs.";

/// A worker thread's stack, which is deep enough for the recursive parser in any build.
const STACK: usize = 8 << 20;

/// Compare a class's submissions with a solution's drawing and text
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct GradeArgs {
    /// The script that draws the right picture
    solution: PathBuf,

    /// The class as a folder or a zip, or single submissions
    #[arg(required = true)]
    paths: Vec<PathBuf>,

    /// What may differ: some of shift,turn,mirror,scale,colour
    #[arg(long, value_name = "LIST")]
    allow: Vec<String>,

    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,

    /// Write a report: .html or .csv. May be repeated
    #[arg(short, long = "output", value_name = "REPORT")]
    outputs: Vec<PathBuf>,

    #[command(flatten)]
    session: SessionArgs,
}

#[derive(Clone, Copy, PartialEq)]
enum ReportFormat {
    Html,
    Csv,
}

impl ReportFormat {
    /// The format that a path's extension names. Fails if the file cannot be written, before any grading is done.
    fn of(path: &Path) -> Result<Self, Failure> {
        let kind = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("html" | "htm") => Self::Html,
            Some("csv") => Self::Csv,
            _ => return Err(Failure::cannot_write(path, words!("grade-report-kinds"))),
        };
        atomic::check_writable(path).map_err(|error| Failure::cannot_write(path, error))?;
        Ok(kind)
    }
}

pub fn grade(args: &GradeArgs) -> Result<(), Failure> {
    let reports = args.outputs.iter().map(|path| ReportFormat::of(path)).collect::<Result<Vec<_>, _>>()?;
    let mut allowed: Allowed =
        args.allow.join(",").parse().map_err(|reason| Failure::Usage(reasons::translated(reason)))?;
    allowed.drift = true;
    interrupt::catch();
    let solution = Solution::run(args, allowed, reports.contains(&ReportFormat::Html))?;
    let class = find_class(args, &solution)?;
    let mut all = grade_all(&solution, &class.submissions)?;
    name_students(&mut all);
    for (path, kind) in args.outputs.iter().zip(reports) {
        let write = &mut |out: &mut dyn Write| match kind {
            ReportFormat::Html => {
                out.write_all(page::report(&solution.name, &solution.details, allowed, &all).as_bytes())
            }
            ReportFormat::Csv => table::csv(&all, out),
        };
        atomic::write(path, write).map_err(|error| Failure::cannot_write(path, error))?;
    }
    if args.json {
        return Ok(json::print(&serde_json::json!({ "results": all, "skipped": class.skipped }))?);
    }
    Ok(io::stdout().write_all(table::text(&all).as_bytes())?)
}

fn find_class(args: &GradeArgs, solution: &Solution) -> Result<Class, Failure> {
    let encoding = args.session.reading.encoding.as_deref();
    let reader = TreeReader { encoding, solution: &solution.paths, loops: Vec::new() };
    let class = Class::find(&args.paths, reader, &solution.stem)?;
    if interrupt::pressed() {
        return Err(Failure::Interrupted);
    }
    class.skipped.iter().for_each(|name| report::say(&words!("grade-skipped", name)));
    class.notes.iter().for_each(|note| report::say(note));
    if class.submissions.is_empty() {
        return Err(Failure::Usage(words!("grade-no-submissions")));
    }
    // A web page can be a submission, and a report must not replace it.
    for own in class.submissions.iter().flat_map(|submission| &submission.files) {
        guard::require(&own.file.place.real, FileRole::Input)?;
    }
    Ok(class)
}

/// Strips the folder that all students' names start with, and numbers the names that would be equal.
fn name_students(all: &mut [Graded]) {
    let first = all.first().map(|graded| PathBuf::from(&graded.student)).unwrap_or_default();
    let holds_all = |folder: &&Path| {
        all.iter().all(|graded| Path::new(&graded.student).parent().is_some_and(|own| own.starts_with(folder)))
    };
    let shared = first.ancestors().find(holds_all).unwrap_or(Path::new(""));
    for graded in &mut *all {
        if let Ok(name) = Path::new(&graded.student).strip_prefix(shared) {
            graded.student = name.to_string_lossy().into();
        }
    }
    names::make_distinct(all.iter_mut().map(|graded| &mut graded.student));
    names::make_distinct(all.iter_mut().map(|graded| &mut graded.file));
}

/// Grades on all cores, and gives the results in the order of the submissions.
fn grade_all(solution: &Solution, submissions: &[Arc<Submission>]) -> Result<Vec<Graded>, Failure> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}").expect("the template is valid");
    let bar = ProgressBar::new(submissions.len() as u64).with_style(style).with_finish(ProgressFinish::AndClear);
    let next = AtomicUsize::new(0);
    let work = || {
        let mut done = Vec::new();
        loop {
            let number = next.fetch_add(1, Ordering::Relaxed);
            let Some(submission) = submissions.get(number).filter(|_| !interrupt::pressed()) else { return done };
            done.push((number, solution.grade(submission)));
            bar.inc(1);
        }
    };
    let mut all = thread::scope(|scope| {
        let start = |_| thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work).ok();
        let workers: Vec<_> = (1..machine::cores().min(submissions.len())).map_while(start).collect();
        let mut all = work();
        for worker in workers {
            all.extend(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        all
    });
    if interrupt::pressed() {
        return Err(Failure::Interrupted);
    }
    all.sort_by_key(|&(number, _)| number);
    all.into_iter().map(|(_, graded)| graded).collect()
}
