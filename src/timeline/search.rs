//! Finding the last earlier moment at which something holds.
//!
//! A run only goes forward. So the search runs through the stretch between two checkpoints and notes the last match,
//! and if there is none, goes on to the stretch before.

use super::triggers::Hit;
use super::{Breakpoint, Journey, Moment, Player};
use crate::source::Span;
use crate::vm::{Machine, Stop};

/// An earlier moment that a [`Timeline`](crate::Timeline) can go back to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Earlier {
    /// The last statement of this call or of a caller, which skips the calls in between.
    Statement,
    /// The last breakpoint or `pause`, or else the first step.
    Breakpoint,
    /// The statement that gave a variable its value.
    Change {
        /// The variable's name.
        variable: String,
        /// The index of the [call](crate::Session::calls) that sees it, which is 0 for the innermost.
        call: usize,
    },
}

pub enum Wanted {
    /// A moment whose call is no higher than `height`. At that height, its statement must hold the span `around`.
    Statement {
        height: usize,
        around: Option<Span>,
    },
    Breakpoint,
    /// A change of a watched variable: see `Change::binding`.
    Change {
        watched: [Breakpoint; 1],
        binding: usize,
    },
}

pub(super) struct Search {
    wanted: Wanted,
    /// The step that it has set out from.
    origin: u64,
    /// The stretch that is being searched has the steps after `start`, up to `end`.
    start: u64,
    pub end: u64,
    found: Option<Found>,
}

enum Found {
    Moment(u64, Stop),
    /// A change was made during this step, by a statement that is yet to be found.
    During(u64, Wanted),
}

impl Search {
    pub fn height(&self) -> Option<usize> {
        if let Wanted::Statement { height, .. } = self.wanted { Some(height) } else { None }
    }

    pub fn binding(&self) -> Option<usize> {
        if let Wanted::Change { binding, .. } = self.wanted { Some(binding) } else { None }
    }

    pub fn breakpoints<'a>(&'a self, users: &'a [Breakpoint]) -> &'a [Breakpoint] {
        match &self.wanted {
            Wanted::Statement { .. } => &[],
            Wanted::Breakpoint => users,
            Wanted::Change { watched, .. } => watched,
        }
    }
}

impl Player {
    /// Sets out for an earlier moment. It is there once it has been resumed far enough.
    pub fn go_back(&mut self, machine: &mut Machine, earlier: Earlier) {
        self.stop_entry(machine);
        let step = machine.step();
        // From the middle of a statement, its own start is earlier.
        let before = step.saturating_sub(u64::from(*self.moment() != Moment::Midway));
        match earlier {
            Earlier::Statement => {
                self.search(machine, Wanted::Statement { height: machine.height(), around: None }, before)
            }
            Earlier::Breakpoint => self.search(machine, Wanted::Breakpoint, before),
            Earlier::Change { variable, call } => {
                let workspace = &machine.runtime.workspace;
                let visible = machine.activations(call).next().map_or(0, |call| call.bindings);
                let symbol = workspace.symbols.find(&variable);
                let own =
                    workspace.variables.bindings[..visible].iter().rposition(|binding| Some(binding.name) == symbol);
                let (watched, binding) = ([Breakpoint::Variable(variable)], own.map_or(0, |index| index + 1));
                self.search(machine, Wanted::Change { watched, binding }, if symbol.is_some() { step } else { 0 });
            }
        }
    }

    /// Looks for the last match up to the step `end`.
    pub fn search(&mut self, machine: &mut Machine, wanted: Wanted, end: u64) {
        self.search_stretch(machine, Search { wanted, origin: machine.step(), start: 0, end, found: None });
    }

    fn search_stretch(&mut self, machine: &mut Machine, search: Search) {
        let Some(before) = search.end.checked_sub(1) else {
            return match search.wanted {
                Wanted::Change { .. } => self.seek(machine, search.origin, Stop::NotFound),
                Wanted::Statement { .. } | Wanted::Breakpoint => self.seek(machine, 1, Stop::NotFound),
            };
        };
        self.restore(machine, before);
        self.journey = Some(Journey::Search(Search { start: machine.step(), ..search }));
    }

    /// Notes whether this moment is a match, and at the end of the stretch goes on to what is next.
    pub(super) fn scan(&mut self, machine: &mut Machine, hits: Vec<Hit>) {
        let Some(Journey::Search(mut search)) = self.journey.take() else { return };
        let step = machine.step();
        let found = match &search.wanted {
            Wanted::Statement { height, around } => {
                let (own, Span { start, end }) = (machine.height(), self.position.statement);
                let is_around = around.is_none_or(|inner| start <= inner.start && inner.end <= end);
                let is_statement = *self.moment() == Moment::Statement || around.is_none();
                (own < *height || own == *height && is_around && is_statement)
                    .then_some(Found::Moment(step, Stop::Goal))
            }
            Wanted::Breakpoint if matches!(self.moment(), Moment::Pause(_)) => Some(Found::Moment(step, Stop::Goal)),
            Wanted::Breakpoint => self.first_stop(machine, hits).map(|stop| Found::Moment(step, stop)),
            Wanted::Change { binding, .. } => hits.into_iter().rev().find_map(|hit| {
                let Hit::Change(_, change) = hit else { return None };
                let around = change.cause.place.setter_of(change.variable).filter(|_| change.cause.step < step);
                let wanted = Wanted::Statement { height: change.cause.height, around };
                (change.binding == *binding).then_some(Found::During(change.cause.step, wanted))
            }),
        };
        search.found = found.or(search.found);
        if step < search.end && !self.is_at_last_end() {
            self.journey = Some(Journey::Search(search));
            return;
        }
        match search.found.take() {
            Some(Found::Moment(step, stop)) => self.seek(machine, step, stop),
            Some(Found::During(end, wanted)) => self.search_stretch(machine, Search { wanted, end, ..search }),
            None => self.search_stretch(machine, Search { end: search.start, ..search }),
        }
    }
}
