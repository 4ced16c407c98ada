//! Runs the solution and each submission, and scores the submission by its drawing and its text.

use std::path::PathBuf;
use std::sync::Arc;

use turtle_logo::compare::{Allowed, Comparison, Target};
use turtle_logo::{
    Diagnostic, Dialect, Drawing, Error, ErrorKind, Limits, Report, RunOptions, Session, Settings, UnfinishedRun,
    difference,
};

use super::graded::{Details, Graded, Verdict};
use super::host::GradingHost;
use super::submission::{StudentFile, Submission};
use super::thumbnail::picture;
use super::{GradeArgs, code, names};
use crate::files::Files;
use crate::report::{self, Failure, flag_hints};
use crate::script::{self, ScriptFile};
use crate::system::interrupt;
use crate::words::{self, words};

/// A submission may use this many times the solution's steps, memory and rendering work.
/// It always gets at least the `LEAST_` amounts.
const SLACK: u32 = 20;
const LEAST_STEPS: u64 = 5_000_000;
const LEAST_MEMORY: usize = 16 << 20;
const LEAST_PICTURE_WORK: u32 = 400;
const SOLUTION_PICTURE_WORK: u32 = 60_000;

/// The score is multiplied by this after an error or a limit, so that it never reads as a pass.
const UNFINISHED_SHARE: f64 = 0.4;
/// No more of one student's files than this are run.
const MOST_PROGRAMS: usize = 10;
/// The characters of a source, a text or an error that the report shows.
const LONGEST_SHOWN: usize = 20_000;

pub struct Solution<'a> {
    args: &'a GradeArgs,
    allowed: Allowed,
    has_pictures: bool,
    dialect: Dialect,
    /// The settings of the solution's first line, which are the defaults for each submission.
    settings: Settings,
    input: String,
    limits: Limits,
    /// Of a submission that passes a limit, only this many steps are shown and scored.
    opening_steps: u64,
    picture_work: u32,
    target: Target,
    text: String,
    pub name: String,
    /// The solution's file name, folded and without its extension. A student may give it to the main program.
    pub stem: String,
    /// The real paths of its file and of those that it loads.
    pub paths: Vec<PathBuf>,
    pub details: Details,
}

/// A student's file, ready to run.
struct Program<'a> {
    submission: &'a Arc<Submission>,
    file: &'a StudentFile,
    script: ScriptFile,
}

struct GradedRun {
    graded: Graded,
    /// Whether the run ended without an error, but drew and printed nothing.
    is_idle: bool,
}

fn session(args: &GradeArgs, script: &ScriptFile, input: &str, host: GradingHost) -> Session {
    let mut session = script::repeatable_session(&args.session, script);
    session.set_host(host);
    session.supply_input(input);
    session
}

impl<'a> Solution<'a> {
    pub fn run(args: &'a GradeArgs, allowed: Allowed, has_pictures: bool) -> Result<Self, Failure> {
        let script = ScriptFile::read(&args.solution, &args.session.reading)?;
        let path = args.solution.with_extension("in");
        let input = if path.is_file() { ScriptFile::read(&path, &args.session.reading)?.text } else { String::new() };
        let loaded = args.solution.canonicalize().into_iter().collect();
        let host = GradingHost::Solution { files: Files::new(&script.folder, &args.session)?, loaded };
        let mut session = session(args, &script, &input, host);
        session.limits_mut().steps.get_or_insert(200_000_000);
        if let Err(error) =
            session.start(&script.name, &script.text, RunOptions::default()).and_then(UnfinishedRun::finish)
        {
            let failure = report::error(&error);
            report::say(&words!("grade-solution-failed"));
            return Err(failure);
        }
        let mut limits = session.limits_mut().clone();
        let Report { steps_used, peak_memory, .. } = Report::of(&session);
        limits.steps = args.session.max_steps.or(Some(steps_used.saturating_mul(SLACK.into()).max(LEAST_STEPS)));
        let memory = peak_memory.saturating_mul(SLACK as usize).max(LEAST_MEMORY).next_multiple_of(1 << 20);
        limits.memory = args.session.max_memory.unwrap_or(memory.min(limits.memory));

        let (drawing, text) = (session.drawing().clone(), session.output().to_owned());
        if shows_nothing(&drawing) && text.trim().is_empty() {
            return Err(Failure::Usage(words!("grade-empty-solution", name = script.name)));
        }
        let mut work_left = SOLUTION_PICTURE_WORK;
        let picture = has_pictures.then(|| picture(&drawing, &mut work_left)).flatten();
        let paths =
            if let Some(GradingHost::Solution { loaded, .. }) = session.take_host() { loaded } else { Vec::new() };
        let details = Details { source: shortened(&script.text), picture, ..Details::default() };
        Ok(Self {
            args,
            allowed,
            has_pictures,
            dialect: script.dialect,
            settings: script.settings,
            input,
            limits,
            opening_steps: steps_used.saturating_mul(2).max(5000),
            picture_work: ((SOLUTION_PICTURE_WORK - work_left) * SLACK).max(LEAST_PICTURE_WORK),
            target: Target::new(drawing),
            text,
            name: script.name,
            stem: names::folded(&args.solution.file_stem().unwrap_or_default().to_string_lossy()),
            paths,
            details,
        })
    }

    /// Grades one student. If several files could equally be the answer, the lowest score counts, so that guessing
    /// does not pay, and the row says so.
    pub fn grade(&self, submission: &Arc<Submission>) -> Result<Graded, Failure> {
        let (candidates, others) = submission.programs(&self.stem);
        let (mut results, mut unusable) = (Vec::new(), Vec::new());
        for &file in &candidates[..candidates.len().min(MOST_PROGRAMS)] {
            match self.read(file) {
                Ok(script) => results.push((file, self.grade_script(Program { submission, file, script })?)),
                Err(reason) => unusable.push((file, reason)),
            }
        }
        // A script that only defines procedures is a library, and its score of 0 must not count.
        if results.iter().any(|(_, run)| !run.is_idle) {
            results.retain(|(_, run)| !run.is_idle);
        }
        let scores: Vec<_> =
            results.iter().map(|(file, run)| format!("{} {}", file.name, run.graded.shown_score())).collect();
        let lowest = results.into_iter().map(|(_, run)| run.graded).min_by(|a, b| a.score.total_cmp(&b.score));
        let mut graded = match (lowest, unusable.first()) {
            (Some(_), _) if candidates.len() > MOST_PROGRAMS => {
                Graded::unusable(&submission.path, words!("grade-too-many", count = candidates.len()))
            }
            (Some(mut graded), _) => {
                if scores.len() > 1 {
                    let (count, list) = (scores.len(), scores.join(", "));
                    graded.message = words!("grade-lowest", message = graded.message, count, list);
                }
                graded
            }
            (None, Some((file, reason))) => Graded::unusable(&file.file.place.path, reason.clone()),
            (None, None) => Graded::unusable(&submission.path, words!("grade-nothing")),
        };
        let ungraded = others.iter().chain(unusable.iter().map(|(file, _)| file));
        let ungraded: Vec<_> =
            ungraded.filter(|file| file.file.place.path != graded.file).map(|file| &*file.name).collect();
        if !ungraded.is_empty() {
            graded.message = words!("grade-others", message = graded.message, list = cut(&ungraded.join(", "), 300));
        }
        graded.student.clone_from(&submission.path);
        graded.details.files = submission.files.iter().map(|file| file.name.clone()).collect();
        Ok(graded)
    }

    /// The error says why the file is no script.
    fn read(&self, own: &StudentFile) -> Result<ScriptFile, String> {
        let (place, reading) = (&own.file.place, &self.args.session.reading);
        let decoded = script::decode(&place.path, &own.read()?, reading)?;
        let text = code::extract(&place.name, decoded.text).ok_or_else(|| words!("grade-no-code"))?;
        let mut script = ScriptFile::of_text(&place.path, text, reading);
        script.settings = script.settings.or(self.settings);
        let named = Dialect::of_extension(&place.name).or(Dialect::of_workspace(&script.text));
        script.dialect = named.unwrap_or(self.dialect);
        Ok(script)
    }

    fn grade_script(&self, mut program: Program<'_>) -> Result<GradedRun, Failure> {
        let first = self.judge(&program)?;
        // A right program under the wrong extension is still right.
        if matches!(first.graded.verdict, Verdict::Different | Verdict::Error) && program.script.dialect != self.dialect
        {
            program.script.dialect = self.dialect;
            let second = self.judge(&program)?;
            if second.graded.score > first.graded.score {
                return Ok(second);
            }
        }
        Ok(first)
    }

    fn run_within(&self, program: &Program<'_>, steps: Option<u64>) -> (Session, Option<Error>) {
        let Program { submission, file, script } = program;
        let (program, encoding) = (file.name.clone(), self.args.session.reading.encoding.clone());
        let host = GradingHost::Submission { submission: Arc::clone(submission), program, encoding };
        let mut session = session(self.args, script, &self.input, host);
        *session.limits_mut() = self.limits.clone();
        session.limits_mut().steps = steps;
        let error =
            session.start(&script.name, &script.text, RunOptions::default()).and_then(UnfinishedRun::finish).err();
        (session, error)
    }

    fn judge(&self, program: &Program<'_>) -> Result<GradedRun, Failure> {
        let (mut session, error) = self.run_within(program, self.limits.steps);
        let is_runaway = error.as_ref().is_some_and(|error| error.kind() == ErrorKind::Limit);
        if is_runaway {
            // A runaway's whole drawing is slow to show and to compare, and its beginning says more, so run just that.
            session = self.run_within(program, self.limits.steps.map(|steps| steps.min(self.opening_steps))).0;
        }
        let (script, drawing) = (&program.script, session.drawing());
        let mut graded = Graded::unusable(&script.name, String::new());
        if self.has_pictures {
            graded.details.source = shortened(&script.text);
            graded.details.picture = picture(drawing, &mut { self.picture_work });
        }
        let comparison = self.target.compare(drawing, self.allowed, &interrupt::at_ctrl_c_or(None));
        self.score(&comparison.map_err(|_| Failure::Interrupted)?, &session, &mut graded);
        let is_idle = error.is_none() && shows_nothing(drawing) && session.output().trim().is_empty();
        if let Some(error) = error {
            let first = &error.diagnostics()[0];
            let limit = first.message().in_language(words::language());
            (graded.verdict, graded.message) = match is_runaway {
                true => (Verdict::Limit, words!("grade-may-never-end", limit)),
                false => (Verdict::Error, with_hint(first)),
            };
            match first.file().filter(|file| *file != script.name).zip(first.line()) {
                Some((name, line)) => graded.message = words!("grade-in-file", name, line, message = graded.message),
                None => graded.line = first.line(),
            }
            graded.score *= UNFINISHED_SHARE;
            graded.details.error = (!is_runaway).then(|| shortened(&flag_hints::error_text(&error)));
        }
        // A mistake in code that never ran may be why nothing happened.
        if is_idle
            && let Some(mistake) = session.check(&script.name, &script.text).iter().find(|found| found.is_error())
        {
            graded.message = words!("grade-with-hint", message = graded.message, hint = with_hint(mistake));
        }
        Ok(GradedRun { graded, is_idle })
    }

    fn score(&self, comparison: &Comparison, session: &Session, graded: &mut Graded) {
        // Far more text than the solution's would take long to compare line by line.
        let printed = abridged(session.output().trim_end(), LONGEST_SHOWN + 2 * self.text.len());
        let text_difference = (!self.text.trim().is_empty()).then(|| difference(&self.text, &printed)).flatten();
        let drawing = session.drawing();
        let explanation = match Report::of(session).warnings.last() {
            Some(warning) if !comparison.is_same() && shows_nothing(drawing) => with_hint(warning),
            _ if !comparison.is_same() && !drawing.is_blank() && drawing.is_invisible() => words!("invisible-drawing"),
            _ => comparison.message().in_language(words::language()),
        };
        (graded.score, graded.message) = match (text_difference.is_some(), comparison.is_same()) {
            (false, true) if shows_nothing(self.target.drawing()) => (1.0, words!("grade-same-text")),
            (false, _) => (comparison.score(), explanation),
            (true, true) if shows_nothing(self.target.drawing()) => (0.0, words!("grade-other-text")),
            (true, true) => (0.5, words!("grade-other-text")),
            (true, false) => (comparison.score() / 2.0, words!("grade-other-text-too", account = explanation)),
        };
        graded.verdict =
            if comparison.is_same() && text_difference.is_none() { Verdict::Same } else { Verdict::Different };
        graded.details.text_difference = text_difference.as_deref().map(shortened);
        if self.has_pictures && !comparison.is_same() && !shows_nothing(drawing) {
            graded.details.difference = picture(comparison.picture(), &mut { self.picture_work });
        }
    }
}

fn shows_nothing(drawing: &Drawing) -> bool {
    drawing.is_blank() && !drawing.has_wiped_pictures()
}

fn cut(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

fn abridged(text: &str, bytes: usize) -> String {
    format!("{}{}", cut(text, bytes), if text.len() > bytes { "\n…" } else { "" })
}

fn shortened(text: &str) -> String {
    abridged(text, LONGEST_SHOWN)
}

/// A diagnostic's message and its hints, on one line.
fn with_hint(diagnostic: &Diagnostic) -> String {
    let line = |text: &str| cut(text.lines().next().unwrap_or_default(), 300).to_owned();
    let add = |message, hint: &String| words!("grade-with-hint", message, hint = line(hint));
    flag_hints::hints(diagnostic).iter().fold(line(&diagnostic.message().in_language(words::language())), add)
}
