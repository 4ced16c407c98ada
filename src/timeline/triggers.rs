//! Breakpoints, and finding out which of them a run has hit.

use std::mem::take;
use std::ops::Range;

use super::watcher::{Cause, Change, Watcher};
use super::{Journey, Player};
use crate::runtime::StepClock;
use crate::value::fold_case;
use crate::vm::{Machine, Stop};

/// A place where a debugged run stops.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Breakpoint {
    /// A script's name and a line of it, from 1. The run stops each time that it comes to the line.
    /// [`SyntaxTree::stop_line`](crate::SyntaxTree::stop_line) finds a line that it can come to.
    Line(String, usize),
    /// A script's name, and the byte of it at which a statement starts. The run stops each time before that.
    Statement(String, usize),
    /// A procedure's name. The run stops at the first statement of each call.
    Procedure(String),
    /// A variable's name. The run stops after each statement that gives it another value, or changes that in place.
    Variable(String),
    /// Another breakpoint, which counts only if this Logo expression is true there. The expression may only read.
    If(Box<Breakpoint>, String),
}

impl Breakpoint {
    /// The breakpoint without its conditions.
    pub fn place(&self) -> &Self {
        if let Self::If(inner, _) = self { inner.place() } else { self }
    }
}

pub(super) enum Hit {
    /// The run has come to the breakpoint with this index.
    Place(usize),
    /// The variable of the breakpoint with this index has got a value.
    Change(usize, Change),
    /// The run is in a procedure that `step` has named.
    Stepped,
}

/// Follows a run for some breakpoints. It starts from the state that it is made in, and is no part of a checkpoint.
#[derive(Default)]
pub(super) struct Triggers {
    breakpoints: Vec<Breakpoint>,
    /// Whether it has been made in the present state of the run. The default one has not.
    is_aimed: bool,
    /// For each breakpoint on a line, its index and where the line's spans start, for so many of the session's texts.
    lines: Vec<(usize, Range<u32>)>,
    sources: usize,
    /// For each height of calls that has been seen, where its last statement starts.
    last_statements: Vec<(usize, u32)>,
    watchers: Vec<(usize, Watcher)>,
    /// The one of the watched name's variables that a search is after. It counts also while it is hidden.
    sought_binding: Option<usize>,
    /// The code that has been running since the last hook, if anything is watched.
    cause: Option<Cause>,
    /// What has been hit since the last moment.
    hits: Vec<Hit>,
}

impl Triggers {
    fn new(machine: &mut Machine, breakpoints: &[Breakpoint]) -> Self {
        let mut triggers = Self { breakpoints: breakpoints.into(), is_aimed: true, ..Self::default() };
        for (index, breakpoint) in breakpoints.iter().enumerate() {
            if let Breakpoint::Variable(name) = breakpoint.place() {
                triggers.watchers.push((index, Watcher::new(machine, name)));
            }
        }
        if breakpoints.iter().any(|breakpoint| matches!(breakpoint.place(), Breakpoint::Line(..))) {
            let calls = machine.waiting_calls().chain([(machine.height(), machine.current_span())]);
            triggers.last_statements = calls.map(|(height, span)| (height, span.start)).collect();
        }
        machine.runtime.journal.last_changed = None;
        triggers.find_lines(machine);
        triggers.note_cause(machine);
        triggers
    }

    fn find_lines(&mut self, machine: &Machine) {
        let sources = &machine.runtime.sources;
        if std::mem::replace(&mut self.sources, sources.count()) == sources.count() {
            return;
        }
        self.lines.clear();
        for (index, breakpoint) in self.breakpoints.iter().enumerate() {
            let indexed = |starts| (index, starts);
            match breakpoint.place() {
                Breakpoint::Line(name, line) => self.lines.extend(sources.line_starts(name, *line).map(indexed)),
                Breakpoint::Statement(name, offset) => self.lines.extend(sources.starts_at(name, *offset).map(indexed)),
                _ => {}
            }
        }
    }

    pub fn set_clock(&self, clock: &mut StepClock) {
        let lines = self.lines.iter().map(|(_, starts)| starts.clone());
        clock.watched = lines.reduce(|all, line| all.start.min(line.start)..all.end.max(line.end)).unwrap_or_default();
        let names_procedure = |breakpoint: &Breakpoint| matches!(breakpoint.place(), Breakpoint::Procedure(_));
        clock.watches_calls = !self.watchers.is_empty() || self.breakpoints.iter().any(names_procedure);
        if !self.watchers.is_empty() || !self.hits.is_empty() {
            clock.alarm = 0;
        }
    }

    fn note_cause(&mut self, machine: &Machine) {
        if !self.watchers.is_empty() {
            self.cause = Some(Cause { step: machine.step(), height: machine.height(), place: machine.place() });
        }
    }

    fn observe(&mut self, machine: &mut Machine) {
        let Some(cause) = &self.cause else { return };
        let changed_in_place = take(&mut machine.runtime.journal.last_changed);
        for (index, watcher) in &mut self.watchers {
            let visible = watcher.observe(machine, changed_in_place, cause);
            let sought = self.sought_binding.zip(changed_in_place);
            let hidden = sought.and_then(|(binding, changed)| watcher.observe_hidden(binding, changed, cause));
            self.hits.extend(visible.into_iter().chain(hidden).map(|change| Hit::Change(*index, change)));
        }
    }

    pub fn on_entry(&mut self, machine: &mut Machine) {
        self.observe(machine);
        self.find_lines(machine);
        let Some((name, title)) = machine.entered() else { return };
        while self.last_statements.pop_if(|(height, _)| *height >= machine.height()).is_some() {}
        let name = machine.runtime.workspace.name(name);
        for (index, breakpoint) in self.breakpoints.iter().enumerate() {
            if matches!(breakpoint.place(), Breakpoint::Procedure(chosen) if fold_case(chosen) == fold_case(name)) {
                self.hits.push(Hit::Place(index));
            }
        }
        let titled = self.lines.iter().filter(|(_, starts)| starts.contains(&title.start));
        self.hits.extend(titled.map(|(index, _)| Hit::Place(*index)));
    }

    pub fn on_exit(&mut self, machine: &mut Machine) {
        self.observe(machine);
        self.watchers.iter_mut().for_each(|(_, watcher)| watcher.leave_call(machine));
        if let (Some(cause), Some((height, place))) = (&mut self.cause, machine.return_place()) {
            *cause = Cause { step: machine.step(), height, place };
        }
    }

    /// All that has been hit on the way to a moment, and at it.
    pub fn on_arrival(&mut self, machine: &mut Machine, is_statement: bool) -> Vec<Hit> {
        self.observe(machine);
        self.note_cause(machine);
        self.find_lines(machine);
        if is_statement && !self.lines.is_empty() {
            let (height, start) = (machine.height(), machine.current_span().start);
            while self.last_statements.pop_if(|(last, _)| *last > height).is_some() {}
            let last = self.last_statements.pop_if(|(last, _)| *last == height).map_or(0, |(_, start)| start);
            self.last_statements.push((height, start));
            // Later statements of a line do not hit it again. The next turn of a loop goes backwards, and so does.
            let is_hit = |starts: &Range<u32>| starts.contains(&start) && !(starts.start..start).contains(&last);
            self.hits
                .extend(self.lines.iter().filter(|(_, starts)| is_hit(starts)).map(|(index, _)| Hit::Place(*index)));
        }
        take(&mut self.hits)
    }

    /// The changes that the entries at a moment have made.
    pub fn after_entries(&mut self, machine: &mut Machine) -> Vec<Hit> {
        self.observe(machine);
        take(&mut self.hits)
    }
}

impl Player {
    /// Makes the triggers follow the breakpoints that count now: the user's, those of a search, or none during a seek.
    pub(super) fn aim_triggers(&mut self, machine: &mut Machine, users: &[Breakpoint]) {
        let breakpoints = match &self.journey {
            Some(Journey::Seek { .. } | Journey::CatchUp) => &[],
            Some(Journey::Search(search)) => search.breakpoints(users),
            None => users,
        };
        if !machine.is_evaluating() && (!self.triggers.is_aimed || self.triggers.breakpoints != breakpoints) {
            let sought_binding =
                if let Some(Journey::Search(search)) = &self.journey { search.binding() } else { None };
            self.triggers = Triggers { sought_binding, ..Triggers::new(machine, breakpoints) };
        }
    }

    /// The stop for the first of `hits` whose conditions hold.
    pub(super) fn first_stop(&mut self, machine: &mut Machine, hits: Vec<Hit>) -> Option<Stop> {
        hits.into_iter().find_map(|hit| {
            let mut breakpoint = match hit {
                Hit::Stepped => return Some(Stop::Stepped),
                Hit::Change(_, change) if !change.is_other_value => return None,
                Hit::Place(index) | Hit::Change(index, _) => self.triggers.breakpoints.get(index)?.clone(),
            };
            while let Breakpoint::If(inner, condition) = breakpoint {
                match self.holds(machine, &condition) {
                    Ok(holds) => breakpoint = holds.then_some(*inner)?,
                    Err(error) => return Some(Stop::BadCondition(error)),
                }
            }
            Some(if let Breakpoint::Variable(name) = breakpoint { Stop::Changed(name) } else { Stop::Breakpoint })
        })
    }
}
