//! One session: running it in slices, and looking inside.

use std::rc::Rc;

use serde_json::{Value, json};
use turtle_logo::render::{self, FileType};
use turtle_logo::{ActiveCall, Breakpoint, Error, ErrorKind, Goal, Location, Point, RunOptions, Session, Status, Stop};
use wasm_bindgen::prelude::*;

use crate::fonts::browser_fonts;
use crate::host::{Page, PageHost};
use crate::picking;
use crate::picture::Picture;
use crate::setup::Setup;

const MOST_CALLS: usize = 20;
const MOST_VARIABLES: usize = 60;

/// Why [`Machine::resume`] has returned.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Halt {
    Yielded,
    Goal,
    /// At a breakpoint or a `pause`.
    Held,
    NeedsLine,
    NeedsKey,
    Sleeping,
    /// A debugged run has failed, and still has its calls.
    Failed,
    Ended,
}

#[wasm_bindgen]
pub struct Machine {
    session: Session,
    setup: Rc<Setup>,
    picture: Picture,
    /// In milliseconds, after [`Halt::Sleeping`].
    #[wasm_bindgen(readonly)]
    pub sleep: f64,
}

#[wasm_bindgen]
impl Machine {
    #[wasm_bindgen(constructor)]
    pub fn new(setup: &str, page: Page) -> Self {
        let setup = Rc::new(Setup::parse(setup));
        let mut session = setup.session();
        session.set_host(PageHost::new(page, Rc::clone(&setup)));
        Self { session, setup, picture: Picture::default(), sleep: 0.0 }
    }

    /// Starts an entry of the prompt, or else the script. Says whether it has no mistake.
    pub fn start(&mut self, entry: Option<String>, is_debugged: bool, steps_before: f64) -> bool {
        let mut options = RunOptions::default();
        (options.is_entry, options.is_debugged, options.steps_before) =
            (entry.is_some(), is_debugged, steps_before as u64);
        let (name, text) = entry.as_ref().map_or((self.setup.name(), self.setup.text()), |entry| ("›", entry));
        self.session.start(name, text, options).map_err(|error| self.report(&error)).is_ok()
    }

    pub fn resume(&mut self, work: f64) -> Halt {
        let (halt, error) = match self.session.resume(work as u64) {
            Status::Stopped(Stop::Goal) => (Halt::Goal, None),
            Status::Stopped(Stop::Error(error)) => (Halt::Failed, Some(error)),
            Status::Stopped(Stop::Pause(error)) => (Halt::Held, error),
            Status::Stopped(_) => (Halt::Held, None),
            Status::NeedsInput => (if self.session.awaits_key() { Halt::NeedsKey } else { Halt::NeedsLine }, None),
            Status::Sleeping(duration) => {
                self.sleep = duration.as_secs_f64() * 1000.0;
                (Halt::Sleeping, None)
            }
            Status::Ended(result) => (Halt::Ended, result.err()),
            _ => (Halt::Yielded, None),
        };
        self.host().pass_on_text();
        error.inspect(|error| self.report(error));
        halt
    }

    /// Runs code in the innermost call of the unfinished run, and says whether that has told the run to go on.
    pub fn aside(&mut self, entry: &str) -> bool {
        _ = self.session.run_entry("›", entry).map_err(|error| self.report(&error));
        self.host().pass_on_text();
        self.session.should_go_on()
    }

    pub fn abandon(&mut self) {
        _ = self.session.abandon().map_err(|error| self.report(&error));
    }

    pub fn supply(&mut self, input: Option<String>) {
        match input {
            Some(text) => self.session.supply_input(&text),
            None => self.session.end_input(),
        }
    }

    pub fn aim(&mut self, goal: &str) {
        self.session.set_goal(match goal {
            "step" => Goal::Step,
            "over" => Goal::Next,
            "out" => Goal::Out,
            _ => Goal::End,
        });
    }

    #[wasm_bindgen(js_name = aimAt)]
    pub fn aim_at(&mut self, step: f64) {
        self.session.go_to_step(step as u64);
    }

    #[wasm_bindgen(js_name = setBreakpoints)]
    pub fn set_breakpoints(&mut self, lines: &[usize]) {
        *self.session.breakpoints_mut() =
            lines.iter().map(|&line| Breakpoint::Line(self.setup.name().into(), line)).collect();
    }

    pub fn step(&self) -> f64 {
        self.session.step() as f64
    }

    /// What the run has done, in the units of a slice.
    pub fn work(&self) -> f64 {
        self.session.usage().steps as f64
    }

    /// The turtle's place among the shapes, and its heading.
    pub fn pose(&self) -> Vec<f64> {
        let turtle = self.session.turtle();
        let Point { x, y } = picking::place(&self.session, turtle.position);
        vec![x, y, turtle.heading]
    }

    #[wasm_bindgen(js_name = isUnfinished)]
    pub fn is_unfinished(&mut self, entry: &str) -> bool {
        self.session.is_unfinished(entry)
    }

    pub fn inspect(&mut self) -> String {
        let call = |call: ActiveCall| {
            let variables = call
                .variables
                .iter()
                .take(MOST_VARIABLES)
                .map(|(name, value)| json!([name, value.as_ref().map(|value| format!("{value:.200}"))]));
            json!({ "procedure": call.procedure, "range": self.range(call.location.as_ref()), "variables": variables.collect::<Value>() })
        };
        let mut calls: Vec<_> = self.session.calls().take(MOST_CALLS).map(call).collect();
        if calls.is_empty() {
            let globals = self
                .session
                .variables()
                .into_iter()
                .take(MOST_VARIABLES)
                .map(|name| json!([name, self.session.get(&name).map(|value| format!("{value:.200}"))]));
            calls.push(json!({ "procedure": null, "range": null, "variables": globals.collect::<Value>() }));
        }
        let turtle = self.session.turtle();
        let turtle = json!({ "x": turtle.position.x, "y": turtle.position.y, "heading": turtle.heading, "isPenDown": self.session.is_pen_down() });
        let host = self.host();
        let written: Vec<_> = host.written.iter().take(MOST_VARIABLES).collect();
        json!({ "calls": calls, "turtle": turtle, "files": written, "filesRead": host.read }).to_string()
    }

    /// Gathers what has been drawn since the last call, and gives the sheet and the texts. [`Self::shapes`] has the rest.
    #[wasm_bindgen(js_name = catchUp)]
    pub fn catch_up(&mut self, scale: f64) -> String {
        self.picture.catch_up(self.session.drawing(), scale).to_string()
    }

    pub fn shapes(&mut self) -> Vec<f64> {
        self.picture.take_shapes()
    }

    /// The topmost mark within reach of a point: its step, its call, and its outline.
    pub fn pick(&self, x: f64, y: f64, reach: f64) -> String {
        let found = picking::topmost(&self.session, &self.picture, Point { x, y }, reach).map(|mark| {
            let outline = picking::outlines(&self.session, [mark.clone()].into_iter());
            json!({ "step": mark.step, "range": self.range(mark.location.as_ref()), "outline": outline })
        });
        json!(found).to_string()
    }

    /// The outlines of what a part of the script has drawn.
    #[wasm_bindgen(js_name = drawnBy)]
    pub fn drawn_by(&self, from: usize, to: usize) -> Vec<f64> {
        let bytes = self.setup.offsets.byte(from)..self.setup.offsets.byte(to);
        picking::outlines(&self.session, self.session.marks_of(self.setup.name(), bytes))
    }

    /// The drawing as `svg`, `png` or `gif`. With `side`, it is a square of so many pixels.
    pub fn export(&mut self, kind: &str, side: Option<u32>) -> Result<Vec<u8>, String> {
        let (mut bytes, mut options, language) = (Vec::new(), render::Options::default(), self.setup.language());
        (options.size, options.fonts) = (side.map(|side| (side, side)), Some(browser_fonts()));
        let kind = match kind {
            "png" => FileType::Png,
            "gif" => FileType::Gif,
            _ => FileType::Svg,
        };
        let warnings = render::picture_with(self.session.drawing(), kind, &options, &mut bytes, &mut || false);
        for warning in warnings.map_err(|error| language.translate(&error.to_string()))? {
            self.host().say("remark", &language.translate(&warning));
        }
        Ok(bytes)
    }

    pub fn file(&mut self, name: &str) -> Vec<u8> {
        self.host().files.get(name).cloned().unwrap_or_default()
    }

    /// Runs code to its end, and gives its value as JSON, or its error.
    pub fn evaluate(&mut self, code: &str) -> Result<String, String> {
        let value = self
            .session
            .evaluate(code)
            .map_err(|error| error.diagnostics()[0].in_language(self.setup.language()).message().to_owned())?;
        Ok(json!(value.map(|value| self.to_json(&value, 8))).to_string())
    }
}

impl Machine {
    fn host(&mut self) -> &mut PageHost {
        self.session.host_mut().expect("the page is its host")
    }

    fn report(&mut self, error: &Error) {
        for diagnostic in error.diagnostics().iter().filter(|_| error.kind() != ErrorKind::Interrupted) {
            let problem = self.setup.problem(diagnostic).to_string();
            self.host().say("problem", &problem);
        }
    }

    fn range(&self, location: Option<&Location>) -> Option<[usize; 2]> {
        location
            .filter(|location| location.file == self.setup.name())
            .map(|location| self.setup.offsets.units(location.span.range()))
    }

    fn to_json(&self, value: &turtle_logo::Value, depth: u32) -> Value {
        let items = value
            .as_list()
            .filter(|_| depth > 0)
            .map(|items| items.iter().map(|item| self.to_json(item, depth - 1)).collect());
        items.or(value.as_number().map(Value::from)).unwrap_or_else(|| value.to_string().into())
    }
}
