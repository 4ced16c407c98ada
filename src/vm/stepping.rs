//! The VM's part of debugging: the hooks at statements and calls, and saving a run between two instructions.
//!
//! Where a run stops is for the timeline to decide. It sets the runtime's `StepClock`, and the VM returns at each hook
//! that the clock asks for.

use std::rc::Rc;

use super::cache::Cache;
use super::erract::RunningHandler;
use super::run::{Resumption, RunEnd};
use super::{CallFrame, Catch, FrameKind, Machine};
use crate::analysis::Exports;
use crate::compile::{Chunk, Instr, Slot};
use crate::diagnostic::Error;
use crate::message::RunMessage;
use crate::runtime::{Fallible, Hook, Kind, Suspension};
use crate::source::Span;
use crate::value::{Symbol, Value};

/// Why a run has stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// It has reached its [`Goal`](crate::Goal), or the step that it was sent to.
    Goal,
    /// An [entry](crate::Timeline::enter) has begun as a run of its own, and is at its first statement.
    Entered,
    /// It has reached a [`Breakpoint`](crate::Breakpoint).
    Breakpoint,
    /// The last statement has changed this variable, which a breakpoint watches.
    Changed(String),
    /// It has reached a breakpoint whose condition has failed, or would have changed something.
    BadCondition(Error),
    /// A search for an earlier step has found none.
    NotFound,
    /// It is before a statement of a procedure that `step` has named.
    Stepped,
    /// The script has said `pause`. If that is in `erract`, this has the error.
    Pause(Option<Error>),
    /// A debugged run has failed, and its calls and variables are as they were then. If it goes on, it ends.
    Error(Error),
    /// The host has interrupted a debugged run.
    Interrupt,
}

/// A run as it was at a stop, or its absence. It shares all values and code with the machine.
pub struct SavedRun {
    code: Rc<Chunk>,
    pc: u32,
    frames: Vec<CallFrame>,
    saved: Vec<Value>,
    catches: Vec<Catch>,
    cache: Cache,
    procedures: Vec<(Symbol, Rc<Chunk>)>,
    running_script: Rc<Exports>,
    resumption: Option<Resumption>,
    end: RunEnd,
    may_forget_pen: bool,
    shown: Vec<Span>,
    handler: Option<RunningHandler>,
}

/// An address in running code.
#[derive(Clone)]
pub struct CodePlace(Rc<Chunk>, u32);

impl CodePlace {
    /// The call that is the first from here to set `variable`, if one does before the next statement starts.
    pub fn setter_of(&self, variable: Slot) -> Option<Span> {
        /// No statement is followed for more instructions than this.
        const FARTHEST: usize = 256;
        let (code, mut ahead, mut next) = (&self.0, vec![self.1], 0);
        while let Some(&at) = ahead.get(next).filter(|_| next < FARTHEST) {
            next += 1;
            let (mut instr, site) = (*code.instrs.get(at as usize)?, code.sites.get(at as usize)?);
            let set = match instr {
                Instr::Statement { .. } | Instr::Exit { .. } | Instr::EndBlock { .. } => continue,
                Instr::Move { dst, .. } | Instr::Constant { dst, .. } | Instr::Condition { dst, .. } => dst,
                Instr::For { variable: name, .. } | Instr::Bind { name, .. } | Instr::Next { item: name, .. } => name,
                _ => site.dst,
            };
            if set == variable {
                return Some(site.span).filter(|span| span.is_known());
            }
            let falls_through = !matches!(instr, Instr::Jump { .. }) && at as usize + 1 < code.instrs.len();
            for onward in falls_through.then_some(at + 1).into_iter().chain(instr.target_mut().copied()) {
                if !ahead.contains(&onward) {
                    ahead.push(onward);
                }
            }
        }
        None
    }
}

impl Machine {
    /// The memory that [`save_run`](Self::save_run) would take.
    pub fn saved_run_bytes(&self) -> usize {
        size_of::<SavedRun>() + size_of_val(&*self.frames) + size_of_val(&*self.saved) + self.cache.table_bytes()
    }

    /// The cache is saved too, since what has been compiled decides which tail calls keep their frames.
    pub fn save_run(&mut self) -> SavedRun {
        let (cache, procedures) = self.cache.save();
        SavedRun {
            code: Rc::clone(&self.code),
            pc: self.pc,
            frames: self.frames.clone(),
            saved: self.saved.clone(),
            catches: self.catches.clone(),
            cache,
            procedures,
            running_script: Rc::clone(&self.running_script),
            resumption: self.resumption.as_ref().map(Resumption::at_stop),
            end: self.end.clone(),
            may_forget_pen: self.may_forget_pen,
            shown: self.shown.clone(),
            handler: self.handler.clone(),
        }
    }

    pub fn restore_run(&mut self, run: &SavedRun) {
        (self.code, self.pc, self.cache) = (Rc::clone(&run.code), run.pc, run.cache.restored(&run.procedures));
        (self.frames, self.saved, self.catches) = (run.frames.clone(), run.saved.clone(), run.catches.clone());
        (self.running_script, self.handler) = (Rc::clone(&run.running_script), run.handler.clone());
        (self.resumption, self.end) = (run.resumption.as_ref().map(Resumption::at_stop), run.end.clone());
        (self.may_forget_pen, self.shown) = (run.may_forget_pen, run.shown.clone());
    }

    /// The step that the run has come to. An evaluation inside it has the step of its stop.
    pub fn step(&self) -> u64 {
        self.evaluation.as_ref().map_or(&self.runtime.clock, |evaluation| &evaluation.clock).step
    }

    /// How many frames the running procedure's own code has. Unlike their number, it is the same in its blocks.
    pub fn height(&self) -> usize {
        self.height_among(self.frames.len())
    }

    fn height_among(&self, frames: usize) -> usize {
        self.frames[..frames].iter().rposition(|frame| frame.kind == FrameKind::Procedure).map_or(0, |top| top + 1)
    }

    /// The next instruction.
    pub fn place(&self) -> CodePlace {
        CodePlace(Rc::clone(&self.code), self.pc)
    }

    /// The [`height`](Self::height) and the place at which the running procedure's caller goes on.
    pub fn return_place(&self) -> Option<(usize, CodePlace)> {
        let call = self.height().checked_sub(1)?;
        Some((self.height_among(call), CodePlace(Rc::clone(&self.frames[call].code), self.frames[call].pc)))
    }

    /// The height and the span of each call that waits for a procedure, from the outermost in.
    pub fn waiting_calls(&self) -> impl Iterator<Item = (usize, Span)> {
        let calls = self.frames.iter().enumerate().filter(|(_, frame)| frame.kind == FrameKind::Procedure);
        calls.scan(0, |height, (index, frame)| Some((std::mem::replace(height, index + 1), frame.span())))
    }

    /// The name and the title of the procedure that has just been entered.
    pub fn entered(&self) -> Option<(Symbol, Span)> {
        self.code.definition.as_ref().map(|definition| (definition.name, definition.span))
    }

    /// Called at the start of a procedure that `step` watches.
    pub(super) fn on_stepped_entry(&mut self) -> Fallible<()> {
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
        self.runtime.print(&notes)
    }

    /// Called at a hook that the clock has asked for, and at each statement of a procedure that `step` watches.
    pub(super) fn on_hook(&mut self, instr: Instr) {
        let runtime = &mut self.runtime;
        // Refund this instruction's step: debugging must not bring the step limit nearer.
        runtime.meter.fuel += 1;
        let hook = match instr {
            Instr::Entry { .. } => Hook::Entry,
            Instr::Exit { name, src } => {
                src.into_iter()
                    .for_each(|src| runtime.clock.note_output(name, &runtime.workspace.variables.slots[src.index()]));
                Hook::Exit
            }
            _ => {
                runtime.clock.tick(self.frames.len());
                let name = self.code.definition.as_ref().map(|definition| (Kind::Procedure, definition.name));
                let is_stepped = name.is_some_and(|name| runtime.workspace.stepped.contains(&name));
                Hook::Statement { is_stepped: is_stepped && self.can_stop && self.evaluation.is_none() }
            }
        };
        if runtime.mode.is_debugging || hook == (Hook::Statement { is_stepped: true }) {
            runtime.suspension = Some(Suspension::Hook(hook));
        }
    }
}
