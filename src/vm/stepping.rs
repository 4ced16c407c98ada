//! The debugger's part of the VM: where a run stops, and how it goes back.
//!
//! A debugged run counts *steps*: each statement as it starts, each `pause`, and the error that ends it.
//! To reach an earlier step, the run starts again from its checkpoint. The host's answers then come from
//! the tape, and the code that the user evaluated at each stop is evaluated there again.

use std::rc::Rc;
use std::sync::Arc;

use super::{FrameKind, Machine, Task};
use crate::compile::Chunk;
use crate::diagnostic::Error;
use crate::message::RunMessage;
use crate::runtime::{Fallible, Kind, Suspension};
use crate::source::Span;
use crate::value::fold_case;

/// A mark records at most this many of the calling statements that led to it, from the outermost in.
const MOST_CALLERS: usize = 32;

/// Why a run has stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// It has reached its [`Goal`], or the step that it was sent to.
    Goal,
    /// It has reached a [`Breakpoint`].
    Breakpoint,
    /// It is before a statement of a procedure that `step` has named.
    Stepped,
    /// The script has said `pause`. If that is in `erract`, this has the error.
    Pause(Option<Error>),
    /// A debugged run has failed, and its calls and variables are as they were then. If it goes on, it ends.
    Error(Error),
    /// The host has interrupted a debugged run.
    Interrupt,
}

/// How far a debugged run goes, unless a breakpoint comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// To the next statement, wherever that is.
    Step,
    /// To the next statement of this call or of a caller.
    Next,
    /// To the next statement after this call has returned.
    Out,
    /// To its end.
    #[default]
    End,
}

/// A place where a debugged run stops.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Breakpoint {
    /// A script's name and a line of it, from 1. The run stops each time that it comes to the line.
    Line(String, usize),
    /// A procedure's name. The run stops at the first statement of each call.
    Procedure(String),
}

/// The debugger's record of one running procedure, or of the top level.
#[derive(Default)]
struct CallLevel {
    /// The number of frames while the procedure's own code runs.
    height: usize,
    last_statement: Span,
    /// The statements that its callers are executing. Each is listed once, so recursion adds nothing.
    callers: Arc<[Span]>,
}

#[derive(Default)]
pub struct DebugState {
    pub breakpoints: Vec<Breakpoint>,
    /// The step that the run has come to.
    pub step: u64,
    /// The step that comes before the run's first.
    steps_before: u64,
    goal: Goal,
    /// The depth of calls at which the goal was set.
    depth: usize,
    /// The step that the run is on its way to. Goals and breakpoints are ignored until then.
    destination: Option<u64>,
    /// Whether the caller handles stops. If not, `pause` is an error and `step` does nothing.
    pub(super) can_stop: bool,
    /// The stop that the run makes before its next statement.
    pub(super) pending_stop: Option<Stop>,
    /// Whether the last evaluation at this stop has told the run to continue or to end.
    pub should_resume: bool,
    /// The top level, and then each running procedure.
    levels: Vec<CallLevel>,
    /// The first chunk of a debugged run.
    start: Option<Rc<Chunk>>,
    /// What the user has evaluated at stops, each with its step.
    evaluations: Vec<(u64, Task)>,
    /// How many of `evaluations` have been done since the run last started from its checkpoint.
    evaluations_done: usize,
}

impl DebugState {
    /// Prepares for a new run. Only the breakpoints stay.
    pub(super) fn reset(&mut self, steps_before: u64) {
        *self = Self {
            breakpoints: std::mem::take(&mut self.breakpoints),
            can_stop: true,
            step: steps_before,
            steps_before,
            levels: vec![CallLevel::default()],
            ..Self::default()
        };
    }

    /// Makes the run a debugged one, which stops before its first statement and can go back to `start`.
    pub(super) fn debug_from(&mut self, start: Rc<Chunk>) {
        (self.start, self.goal) = (Some(start), Goal::Step);
    }

    pub(super) fn record_evaluation(&mut self, task: Task) {
        if self.start.is_some() {
            self.evaluations.truncate(self.evaluations_done);
            self.evaluations.push((self.step, task));
            self.evaluations_done += 1;
        }
    }

    fn next_evaluation(&self) -> Option<&Task> {
        self.evaluations.get(self.evaluations_done).filter(|(step, _)| *step <= self.step).map(|(_, task)| task)
    }
}

impl Machine {
    pub fn set_goal(&mut self, goal: Goal) {
        self.drop_ended_levels();
        (self.debugger.goal, self.debugger.depth) = (goal, self.debugger.levels.len());
    }

    /// Sends a debugged run to a step, and says whether there is such a run.
    pub fn seek(&mut self, step: u64) -> bool {
        let (Some(start), step) = (self.debugger.start.clone(), step.max(self.debugger.steps_before + 1)) else {
            return false;
        };
        if step <= self.debugger.step || !self.is_running() {
            self.runtime.return_to_checkpoint();
            self.runtime.host.rewind(step);
            // Cached code may use symbols that the restored workspace does not have.
            self.cache = Default::default();
            self.enter(start);
            let debugger = &mut self.debugger;
            debugger.evaluations.retain(|(at, _)| *at <= step);
            (debugger.step, debugger.evaluations_done, debugger.pending_stop, debugger.levels) =
                (debugger.steps_before, 0, None, vec![CallLevel::default()]);
        }
        (self.debugger.destination, self.runtime.host.is_seeking) = (Some(step), true);
        true
    }

    pub(super) fn is_debugged(&self) -> bool {
        self.runtime.mode.is_debugging && !self.is_evaluating
    }

    /// Drops the levels of procedures that have ended. No instruction reports an end, since an error or a `throw`
    /// can end a procedure too.
    fn drop_ended_levels(&mut self) {
        let frames = &self.frames;
        let has_ended = |level: &mut CallLevel| {
            level
                .height
                .checked_sub(1)
                .is_some_and(|top| frames.get(top).is_none_or(|frame| frame.kind != FrameKind::Procedure))
        };
        while self.debugger.levels.pop_if(has_ended).is_some() {}
    }

    pub(super) fn calling_statements(&mut self) -> Arc<[Span]> {
        self.drop_ended_levels();
        self.debugger.levels.last().map(|level| Arc::clone(&level.callers)).unwrap_or_default()
    }

    /// Called at the start of a procedure that is debugged, or that `step` watches.
    pub(super) fn on_entry(&mut self) -> Fallible<()> {
        let Some(definition) = self.code.definition.clone() else { return Ok(()) };
        let workspace = &self.runtime.workspace;
        let own = &workspace.variables.bindings[workspace.variables.scope.height()..];
        let hidden = own.iter().filter(|binding| {
            !binding.saved.is_nothing() && workspace.stepped.contains(&(Kind::Variable, binding.name))
        });
        let notes: String = hidden
            .map(|binding| {
                RunMessage::VariableShadowed { name: workspace.name(binding.name).into() }.to_string() + "\n"
            })
            .collect();
        self.runtime.print(&notes)?;
        if !self.is_debugged() {
            return Ok(());
        }
        while self.debugger.levels.pop_if(|level| level.height >= self.frames.len()).is_some() {}
        self.drop_ended_levels();
        let callers = self.debugger.levels.last().map(|outer| {
            match outer.callers.len() >= MOST_CALLERS || outer.callers.contains(&outer.last_statement) {
                true => Arc::clone(&outer.callers),
                false => outer.callers.iter().copied().chain([outer.last_statement]).collect(),
            }
        });
        let level = CallLevel {
            height: self.frames.len(),
            last_statement: Span::default(),
            callers: callers.unwrap_or_default(),
        };
        self.debugger.levels.push(level);
        let name = fold_case(self.runtime.workspace.name(definition.name));
        let is_named =
            |breakpoint: &Breakpoint| matches!(breakpoint, Breakpoint::Procedure(chosen) if fold_case(chosen) == name);
        if self.debugger.breakpoints.iter().any(is_named) || self.has_breakpoint(definition.span) {
            self.debugger.pending_stop = Some(Stop::Breakpoint);
        }
        Ok(())
    }

    fn has_breakpoint(&self, span: Span) -> bool {
        let Some(source) = self.runtime.sources.find(span).filter(|_| !self.debugger.breakpoints.is_empty()) else {
            return false;
        };
        let line = source.line(span);
        self.debugger.breakpoints.iter().any(|breakpoint| matches!(breakpoint, Breakpoint::Line(file, chosen) if *chosen == line && *file == source.name))
    }

    /// Whether `span` comes after `last` on the same line, so that the line's breakpoint has already been hit. The
    /// next turn of a loop goes backwards, and so hits it again.
    fn continues_line(&self, last: Span, span: Span) -> bool {
        let source =
            self.runtime.sources.find(span).filter(|source| (source.span.start..span.start).contains(&last.start));
        source.is_some_and(|source| source.line(last) == source.line(span))
    }

    /// Called before each statement that is debugged, or that `step` watches.
    pub(super) fn on_statement(&mut self, span: Span) {
        // Refund this instruction's step: debugging must not bring the step limit nearer.
        self.runtime.meter.fuel += 1;
        if self.is_evaluating {
            return;
        }
        let stepped = self.code.definition.as_ref().map(|definition| (Kind::Procedure, definition.name));
        let is_stepped =
            self.debugger.can_stop && stepped.is_some_and(|entry| self.runtime.workspace.stepped.contains(&entry));
        let reached = if self.runtime.mode.is_debugging { self.count_statement(span) } else { None };
        let debugger = &mut self.debugger;
        debugger.pending_stop = debugger.pending_stop.take().or(reached).or(is_stepped.then_some(Stop::Stepped));
        if debugger.pending_stop.is_some()
            || debugger.destination == Some(debugger.step)
            || debugger.next_evaluation().is_some()
        {
            self.runtime.suspension = Some(Suspension::Internal);
        }
    }

    fn count_statement(&mut self, span: Span) -> Option<Stop> {
        self.drop_ended_levels();
        let debugger = &mut self.debugger;
        debugger.step += 1;
        let last = debugger.levels.last_mut().map(|level| std::mem::replace(&mut level.last_statement, span));
        let is_reached = match debugger.goal {
            Goal::Step => true,
            Goal::Next => debugger.levels.len() <= debugger.depth,
            Goal::Out => debugger.levels.len() < debugger.depth,
            Goal::End => false,
        };
        if std::mem::take(&mut self.runtime.host.interruptions) > 0 {
            self.debugger.destination = None;
            Some(Stop::Interrupt)
        } else if self.has_breakpoint(span) && !self.continues_line(last.unwrap_or_default(), span) {
            Some(Stop::Breakpoint)
        } else {
            is_reached.then_some(Stop::Goal)
        }
    }

    /// Counts a `pause` or an error as a step, since it happens in the middle of a statement.
    pub(super) fn count_stop(&mut self, stop: Stop) -> Option<Stop> {
        self.debugger.step += u64::from(self.runtime.mode.is_debugging);
        self.runtime.host.interruptions = 0;
        if let Stop::Error(_) = stop {
            self.debugger.destination = None;
        }
        Some(stop)
    }

    /// Repeats the evaluations that were recorded at this step, and gives the stop to report, if any.
    pub(super) fn arrive_at_step(&mut self, stop: Option<Stop>) -> Option<Stop> {
        while let Some(task) = self.debugger.next_evaluation().cloned() {
            self.debugger.evaluations_done += 1;
            _ = self.run_nested(&task);
        }
        let debugger = &mut self.debugger;
        let stop = match debugger.destination {
            Some(step) if debugger.step < step => return None,
            Some(_) => stop.filter(|stop| matches!(stop, Stop::Pause(_))).unwrap_or(Stop::Goal),
            None => stop?,
        };
        (debugger.destination, debugger.goal, debugger.should_resume) = (None, Goal::End, false);
        self.runtime.host.is_seeking = false;
        Some(stop)
    }
}
