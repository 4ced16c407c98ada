//! A session that the page runs in slices, inspects and draws.

use std::rc::Rc;

use tsify::Ts;
use turtle_logo::render::{self, Format};
use turtle_logo::{
    ActiveCall, Breakpoint, DrawnShape, Entry, Error, ErrorKind, Language, Location, Message, Point, Report,
    RunOptions, Session, Status, Stop, UnfinishedRun, Value,
};
use wasm_bindgen::prelude::*;

use crate::fonts::browser_fonts;
use crate::host::{HostCallbacks, PageHost};
use crate::picture::{PictureEncoder, outlines};
use crate::protocol::{
    CallFrame, Goal, Inspection, LogoValue, Output, PickedShape, PictureUpdate, Pose, Setup, TextRange, from_js, to_js,
};
use crate::script::PageScript;

const MAX_CALLS: usize = 20;
const MAX_VARIABLES: usize = 60;
/// The file name of what is typed at the prompt.
const PROMPT: &str = "›";

/// Why [`Machine::resume`] has returned.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Halt {
    Yielded,
    Goal,
    /// At a breakpoint or a `pause`.
    Paused,
    NeedsLine,
    NeedsKey,
    Sleeping,
    /// A debugged run has failed, and still has its calls.
    Failed,
    Ended,
}

/// A `Session` for the page's script, with the page as its host.
#[wasm_bindgen]
pub struct Machine {
    session: Session,
    script: Rc<PageScript>,
    picture: PictureEncoder,
    /// How many milliseconds to wait after [`Halt::Sleeping`].
    #[wasm_bindgen(readonly)]
    pub sleep: f64,
}

#[wasm_bindgen]
impl Machine {
    #[wasm_bindgen(constructor)]
    pub fn new(setup: Ts<Setup>, callbacks: HostCallbacks) -> Self {
        let script = Rc::new(PageScript::new(setup));
        let mut session = script.session();
        session.set_host(PageHost::new(callbacks, Rc::clone(&script)));
        Self { session, script, picture: PictureEncoder::default(), sleep: 0.0 }
    }

    /// Starts an entry of the prompt, or else the script. Returns false if a mistake keeps it from running.
    pub fn start(&mut self, entry: Option<String>, is_debugged: bool, steps_before: f64) -> bool {
        let options = RunOptions {
            is_entry: entry.is_some(),
            is_debugged,
            steps_before: steps_before as u64,
            ..RunOptions::default()
        };
        let Setup { name, text, .. } = &self.script.setup;
        let (name, text) = entry.as_ref().map_or((name.as_str(), text), |entry| (PROMPT, entry));
        self.session.start(name, text, options).map(drop).map_err(|error| self.report(&error)).is_ok()
    }

    /// Runs until something halts the run, or it has done about `work` units of work.
    pub fn resume(&mut self, work: f64) -> Halt {
        let (halt, error) = match self.session.resume(work as u64) {
            Status::Stopped(Stop::Goal) => (Halt::Goal, None),
            Status::Stopped(Stop::Error(error)) => (Halt::Failed, Some(error)),
            Status::Stopped(Stop::Pause(error)) => (Halt::Paused, error),
            Status::Stopped(_) => (Halt::Paused, None),
            Status::NeedsInput if self.session.unfinished_run().is_some_and(|run| run.awaits_key()) => {
                (Halt::NeedsKey, None)
            }
            Status::NeedsInput => (Halt::NeedsLine, None),
            Status::Sleeping(duration) => {
                self.sleep = duration.as_secs_f64() * 1000.0;
                (Halt::Sleeping, None)
            }
            Status::Ended(result) => (Halt::Ended, result.err()),
            _ => (Halt::Yielded, None),
        };
        self.host().flush();
        error.inspect(|error| self.report(error));
        halt
    }

    /// Runs code in the innermost call of the unfinished run, and returns whether that code told the run to go on.
    #[wasm_bindgen(js_name = evalInFrame)]
    pub fn eval_in_frame(&mut self, entry: &str) -> bool {
        let Some(mut run) = self.session.unfinished_run() else { return false };
        let (result, should_resume) = (run.run_entry(PROMPT, entry), run.should_resume());
        _ = result.map_err(|error| self.report(&error));
        self.host().flush();
        should_resume
    }

    /// Ends the unfinished run, if there is one.
    pub fn abandon(&mut self) {
        _ = self.session.unfinished_run().map_or(Ok(()), UnfinishedRun::abandon).map_err(|error| self.report(&error));
    }

    /// Answers a run that waits for input. `None` is the end of the input.
    pub fn supply(&mut self, input: Option<String>) {
        match input {
            Some(text) => self.session.supply_input(&text),
            None => self.session.unfinished_run().iter_mut().for_each(UnfinishedRun::end_input),
        }
    }

    #[wasm_bindgen(js_name = setGoal)]
    pub fn set_goal(&mut self, goal: Ts<Goal>) {
        let Some(mut run) = self.session.unfinished_run() else { return };
        run.set_goal(match from_js(goal) {
            Goal::Step => turtle_logo::Goal::Step,
            Goal::Over => turtle_logo::Goal::Next,
            Goal::Out => turtle_logo::Goal::Out,
            Goal::End => turtle_logo::Goal::End,
        });
    }

    #[wasm_bindgen(js_name = setGoalStep)]
    pub fn set_goal_step(&mut self, step: f64) {
        self.session.go_to_step(step as u64);
    }

    #[wasm_bindgen(js_name = setBreakpoints)]
    pub fn set_breakpoints(&mut self, lines: &[usize]) {
        *self.session.breakpoints_mut() =
            lines.iter().map(|&line| Breakpoint::Line(self.script.setup.name.clone(), line)).collect();
    }

    /// The step that a debugged run has reached.
    pub fn step(&self) -> f64 {
        Report::of(&self.session).step as f64
    }

    /// How much work the run has done, in the units that [`Self::resume`] takes.
    pub fn work(&self) -> f64 {
        Report::of(&self.session).steps_used as f64
    }

    /// The turtle's pose in the picture's coordinates.
    pub fn pose(&self) -> Ts<Pose> {
        let turtle = self.session.turtle();
        let Point { x, y } = self.session.drawing().place(turtle.position);
        to_js(Pose(x, y, turtle.heading))
    }

    /// Whether an entry of the prompt needs more lines before it can run.
    #[wasm_bindgen(js_name = isUnfinished)]
    pub fn is_unfinished(&mut self, entry: &str) -> bool {
        !Entry::default().add_line(entry, &mut self.session)
    }

    pub fn inspect(&mut self) -> Ts<Inspection> {
        let variable = |(name, value): (String, Option<Value>)| (name, value.map(|value| format!("{value:.200}")));
        let frame = |call: ActiveCall| CallFrame {
            procedure: call.procedure,
            range: self.range(call.location.as_ref()),
            variables: call.variables.into_iter().take(MAX_VARIABLES).map(variable).collect(),
        };
        let mut calls: Vec<_> = self.session.calls().take(MAX_CALLS).map(frame).collect();
        if calls.is_empty() {
            let globals = self.session.workspace().variables().into_iter().take(MAX_VARIABLES);
            let variables = globals.map(|name| variable((name.clone(), self.session.get(&name)))).collect();
            calls.push(CallFrame { procedure: None, range: None, variables });
        }
        let turtle = self.session.turtle();
        to_js(Inspection {
            calls,
            turtle: Pose(turtle.position.x, turtle.position.y, turtle.heading),
            is_pen_down: self.session.turtle().is_pen_down,
            files_written: self.host().written.iter().take(MAX_VARIABLES).cloned().collect(),
            files_read: self.host().read.iter().cloned().collect(),
        })
    }

    /// What has been drawn since the last call. `scale` is in pixels a step.
    #[wasm_bindgen(js_name = pictureUpdate)]
    pub fn picture_update(&mut self, scale: f64) -> Ts<PictureUpdate> {
        to_js(self.picture.update(self.session.drawing(), scale))
    }

    /// The topmost shape within reach of a point.
    pub fn pick(&self, x: f64, y: f64, reach: f64) -> Option<Ts<PickedShape>> {
        let mark = DrawnShape::pick(&self.session, Point { x, y }, reach)?;
        let (step, range) = (mark.step, self.range(mark.location.as_ref()));
        Some(to_js(PickedShape { step, range, outline: outlines([mark]) }))
    }

    /// The outlines of what a part of the script has drawn.
    #[wasm_bindgen(js_name = drawnBy)]
    pub fn drawn_by(&self, from: usize, to: usize) -> Vec<f64> {
        let bytes = self.script.byte(from)..self.script.byte(to);
        outlines(self.session.marks_of(&self.script.setup.name, bytes))
    }

    /// The drawing as `svg`, `png` or `gif`. With `side`, it is a square of so many pixels.
    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn export(&mut self, kind: &str, side: Option<u32>) -> Result<Vec<u8>, String> {
        let (mut bytes, language) = (Vec::new(), self.script.language());
        let (size, fonts) = (side.map(|side| (side, side)), Some(browser_fonts()));
        let format = Format::from_extension(kind).unwrap_or(Format::Svg);
        let options = render::PictureOptions { size, fonts, ..Default::default() };
        let warnings = render::picture(self.session.drawing(), format, options, &mut bytes);
        for warning in warnings.map_err(|error| Message::from(error).in_language(language))? {
            self.host().emit(Output::Remark { text: warning.in_language(language) });
        }
        Ok(bytes)
    }

    /// The contents of a file that the script has written.
    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn file(&mut self, name: &str) -> Vec<u8> {
        self.host().files.get(name).cloned().unwrap_or_default()
    }

    /// Why the last `knightsearch` or `queenssearch` found no solution, or nothing if it found one.
    #[wasm_bindgen(js_name = unsolvedReason)]
    pub fn unsolved_reason(&mut self, language: &str) -> String {
        let reason = self.host().unsolved_reason.as_ref();
        reason.map(|reason| reason.in_language(Language::of_locale(language))).unwrap_or_default()
    }

    /// Runs code to its end, and returns its value if it has one.
    pub fn evaluate(&mut self, code: &str) -> Result<Option<Ts<LogoValue>>, String> {
        let value = self
            .session
            .evaluate(code)
            .map_err(|error| error.diagnostics()[0].message().in_language(self.script.language()))?;
        Ok(value.map(|value| to_js(logo_value(&value, 8))))
    }
}

impl Machine {
    fn host(&mut self) -> &mut PageHost {
        self.session.host_mut().expect("the page is its host")
    }

    fn report(&mut self, error: &Error) {
        for diagnostic in error.diagnostics().iter().filter(|_| error.kind() != ErrorKind::Interrupted) {
            let problem = self.script.problem(diagnostic);
            self.host().emit(Output::Problem { problem });
        }
    }

    /// The range of a location, if it is in the open script.
    fn range(&self, location: Option<&Location>) -> Option<TextRange> {
        let location = location.filter(|location| location.file == self.script.setup.name)?;
        Some(self.script.range(location.span.range()))
    }
}

/// Converts a value. Lists below `depth` become their text, so that the recursion is bounded.
fn logo_value(value: &Value, depth: u32) -> LogoValue {
    match value.as_list().filter(|_| depth > 0) {
        Some(items) => LogoValue::List(items.iter().map(|item| logo_value(item, depth - 1)).collect()),
        None => value.as_number().map_or_else(|| LogoValue::Word(value.to_string()), LogoValue::Number),
    }
}
