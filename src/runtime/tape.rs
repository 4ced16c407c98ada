//! The tape: what the host has answered in a debugged run, so that the run can be repeated without the host.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::job::SharedWork;
use crate::host::InputUnit;
use crate::value::Charge;

/// A sequence of answers in which most repeat the one before. Only the changes are kept, each with its index.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Track<T> {
    length: u64,
    changes: Vec<(u64, T)>,
}

impl<T: Copy + PartialEq> Track<T> {
    /// The answer at `position`, which moves on. Past the end it is that of `live`, which is added.
    pub(super) fn next(&mut self, position: &mut u64, live: impl FnOnce() -> T) -> T {
        let index = std::mem::replace(position, *position + 1);
        if index < self.length
            && let Some(&(_, answer)) = self.changes[..self.changes.partition_point(|&(at, _)| at <= index)].last()
        {
            return answer;
        }
        let answer = live();
        self.length = self.length.max(index + 1);
        if self.changes.last().is_none_or(|&(_, last)| last != answer) {
            self.changes.push((index, answer));
        }
        answer
    }

    fn truncate(&mut self, length: u64) {
        self.length = self.length.min(length);
        self.changes.retain(|&(at, _)| at < length);
    }

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }
}

/// What a reader was given.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "camelCase"))]
pub enum Input {
    Line(String),
    Key(String),
    End,
}

impl Input {
    pub(super) fn new(text: Option<String>, unit: InputUnit) -> Self {
        text.map_or(Self::End, if unit == InputUnit::Key { Self::Key } else { Self::Line })
    }

    pub(super) fn into_text(self) -> Option<String> {
        if let Self::Line(text) | Self::Key(text) = self { Some(text) } else { None }
    }
}

/// The answers that nothing but the tape could give again: the user's and the clock's.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Answers {
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub inputs: Vec<Input>,
    /// Whether a key was ready, each time that `keyp` asked.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Track::is_empty"))]
    pub keys: Track<bool>,
    /// The clock's milliseconds.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Track::is_empty"))]
    pub clock: Track<u64>,
}

#[cfg(feature = "serde")]
impl Answers {
    #[cfg(feature = "grading")]
    pub fn of_input(text: &str) -> Self {
        Self { inputs: text.split_inclusive('\n').map(|line| Input::Line(line.into())).collect(), ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.inputs.is_empty() && self.keys.is_empty() && self.clock.is_empty()
    }
}

/// A request to the file system or to a registered function, and its answer.
#[derive(Clone)]
pub(super) struct Exchange {
    /// A hash of the request.
    pub request: u64,
    pub answer: Rc<dyn Any>,
    pub _charge: Charge,
}

/// All that was exchanged with the host during one run, or during one entry at a stop.
#[derive(Clone, Default)]
pub struct Tape {
    pub answers: Answers,
    pub(super) exchanges: Vec<Exchange>,
    /// The solvers that took long or have not finished, by their numbers among all that were started.
    pub(super) jobs: BTreeMap<u64, SharedWork>,
    /// How many effects, such as printing, the host has seen. A repetition of these is not passed on.
    pub(super) effects: u64,
}

impl Tape {
    /// Keeps the host from seeing any effect.
    pub fn mute(&mut self) {
        self.effects = u64::MAX;
    }
}

impl From<Answers> for Tape {
    fn from(answers: Answers) -> Self {
        Self { answers, ..Self::default() }
    }
}

/// A tape, and how far a run has come on each of its parts.
#[derive(Clone, Default)]
pub struct TapeHead {
    pub tape: Rc<RefCell<Tape>>,
    pub(super) inputs: usize,
    pub(super) keys: u64,
    pub(super) clock: u64,
    pub(super) exchanges: usize,
    pub(super) jobs: u64,
    pub(super) effects: u64,
}

impl TapeHead {
    pub fn at_start_of(tape: &Rc<RefCell<Tape>>) -> Self {
        Self { tape: Rc::clone(tape), ..Self::default() }
    }

    pub fn has_input(&self) -> bool {
        self.inputs < self.tape.borrow().answers.inputs.len()
    }

    pub fn has_keys(&self) -> bool {
        self.tape.borrow().answers.inputs.iter().skip(self.inputs).any(|input| matches!(input, Input::Key(_)))
    }

    pub(super) fn erase_ahead(&self, keeps_input: bool) {
        let Tape { answers, exchanges, jobs, effects } = &mut *self.tape.borrow_mut();
        answers.keys.truncate(self.keys);
        answers.clock.truncate(self.clock);
        exchanges.truncate(self.exchanges);
        jobs.split_off(&self.jobs);
        *effects = self.effects;
        if !keeps_input {
            answers.inputs.truncate(self.inputs);
        }
    }
}
