//! `turtle grade`: a class's submissions, each compared with the teacher's solution.

mod marking;
mod page;
mod submissions;
mod table;
mod thumbnail;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use turtle_logo::compare::Allowed;

use crate::args::SessionArgs;
use crate::failure::Failure;
use crate::words::words;
use crate::{atomic, interrupt, json, machine, reasons, report};
use marking::{Graded, Solution};

const EXAMPLES: &str = "Examples:
  turtle grade star.lg class/                                 a line for each submission
  turtle grade star.lg class/ --allow shift,turn,colour       any place, angle and colour
  turtle grade star.lg class/ -o report.html -o marks.csv     a page to project, and a spreadsheet

Each submission gets the seed 0, the text of SOLUTION.in as its input, and no files.
Unless they are given, its limits follow from what the solution needs.";

/// Deep enough for the parser in any build.
const STACK: usize = 8 << 20;

/// Compare a class's submissions with a solution's drawing and text
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct GradeArgs {
    /// The script that draws the right picture
    solution: PathBuf,

    /// The submissions, or folders of them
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
enum Report {
    Page,
    Table,
}

impl Report {
    /// Also finds what would keep it from being written, before the work is done.
    fn of(path: &Path) -> Result<Self, Failure> {
        let kind = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("html" | "htm") => Self::Page,
            Some("csv") => Self::Table,
            _ => return Err(Failure::cannot_write(path, words!("grade-report-kinds"))),
        };
        atomic::folder(path)
            .read_dir()
            .and_then(|_| atomic::check_writable(path))
            .map_err(|error| Failure::cannot_write(path, error))?;
        Ok(kind)
    }
}

pub fn grade(args: &GradeArgs) -> Result<(), Failure> {
    let reports = args.outputs.iter().map(|path| Report::of(path)).collect::<Result<Vec<_>, _>>()?;
    let mut allowed: Allowed =
        args.allow.join(",").parse().map_err(|reason| Failure::Usage(reasons::translated(reason)))?;
    allowed.drift = true;
    let found = submissions::find(&args.paths, &args.solution)?;
    found.skipped.iter().for_each(|path| report::say(&words!("grade-skipped", name = path.display().to_string())));
    if found.scripts.is_empty() {
        return Err(Failure::Usage(words!("grade-no-submissions")));
    }
    interrupt::catch();
    let solution = Solution::run(args, allowed, reports.contains(&Report::Page))?;
    let all = mark_all(&solution, &found.scripts)?;
    for (path, kind) in args.outputs.iter().zip(reports) {
        let write = |out: &mut dyn Write| match kind {
            Report::Page => out.write_all(page::report(&solution, &all).as_bytes()),
            Report::Table => table::csv(&all, out),
        };
        atomic::write(path, write).map_err(|error| Failure::cannot_write(path, error))?;
    }
    if args.json {
        return Ok(json::print(
            &serde_json::json!({ "results": all, "skipped": found.skipped.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>() }),
        )?);
    }
    Ok(io::stdout().write_all(table::text(&all).as_bytes())?)
}

/// On all cores, with the results in the order of the files.
fn mark_all(solution: &Solution, files: &[PathBuf]) -> Result<Vec<Graded>, Failure> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}").expect("the template is valid");
    let bar = ProgressBar::new(files.len() as u64).with_style(style).with_finish(ProgressFinish::AndClear);
    let next = AtomicUsize::new(0);
    let work = || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let taken = numbers.map_while(|number| Some((number, files.get(number).filter(|_| !interrupt::pressed())?)));
        taken.map(|(number, file)| (number, solution.mark(file))).inspect(|_| bar.inc(1)).collect::<Vec<_>>()
    };
    let mut all = thread::scope(|scope| {
        let start = |_| thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work).ok();
        let helpers: Vec<_> = (1..machine::cores().min(files.len())).map_while(start).collect();
        let mut all = work();
        all.extend(
            helpers
                .into_iter()
                .flat_map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))),
        );
        all
    });
    if interrupt::pressed() {
        return Err(Failure::Interrupted);
    }
    all.sort_by_key(|&(number, _)| number);
    Ok(all.into_iter().map(|(_, graded)| graded).collect())
}
