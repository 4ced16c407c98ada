//! `erract`: code that runs where an error happened, before anything has been unwound.

use std::rc::Rc;

use super::{Machine, Progress};
use crate::compile::{Chunk, Site, Want};
use crate::diagnostic::Error;
use crate::runtime::{Cause, Fallible, Fault};
use crate::value::{Symbol, Value};

pub(super) struct Handling {
    pub error: Error,
    /// The input of the failed instruction that a value from the handler replaces.
    input: Option<usize>,
    /// The handler, and the number of frames under it.
    pub code: Rc<Chunk>,
    height: usize,
}

impl Machine {
    /// The input at fault, if another value in its place could mend the instruction.
    pub(super) fn replaceable_input(&self, fault: &Fault) -> Option<usize> {
        let slots = self.code.inputs_at(self.site().inputs);
        match *fault.0 {
            Cause::Disliked { input, .. } => Some(input).filter(|&input| input < slots.len()),
            Cause::Undefined { input, .. } => input.filter(|&input| {
                slots.get(input).is_some_and(|&slot| self.runtime.workspace.variables.get(slot).is_none())
            }),
            _ => None,
        }
    }

    /// The error whose handler is running. One that has left by `stop` or `throw` is not.
    pub(super) fn handled_error(&self) -> Option<&Error> {
        let handling = self.handling.as_ref().filter(|handling| self.frames.len() > handling.height)?;
        let running = self.frames.get(handling.height + 1).map_or(&self.code, |frame| &frame.code);
        Rc::ptr_eq(running, &handling.code).then_some(&handling.error)
    }

    /// For an error that no `catch` takes. Starts the handler if there is one, and otherwise ends the run.
    pub(super) fn handle(&mut self, fault: Fault, input: Option<usize>) -> Option<Progress> {
        // A handler that fails must not hide the error that it was run for.
        if let Some(first) = self.handled_error() {
            return Some(Progress::Ended(Err(first.clone())));
        }
        let name = self.runtime.workspace.special.error_action;
        let action =
            self.runtime.workspace.variables.get(name).filter(|action| !action.is_empty() && !self.is_aside).cloned();
        if action.is_some() {
            self.remember(&fault);
        }
        let error = self.report(fault);
        let height = self.frames.len();
        // Every register is kept, since the instruction may be tried again.
        let site = Site { want: Want::Nothing, live: Symbol::REGISTERS as u16, ..self.site() };
        let code = action
            .and_then(|action| self.compile_in(self.code.dialect, |compiler| compiler.handler(&action, name)).ok());
        match code.filter(|code| self.enter_block(Rc::clone(code), &site).is_ok()) {
            Some(code) => self.handling = Some(Handling { error, input, code, height }),
            None => return Some(Progress::Ended(Err(error))),
        }
        None
    }

    /// With a value from the handler, tries the instruction again. Without, the error stands.
    pub(super) fn end_handler(&mut self, value: Value) -> Fallible<Option<Value>> {
        self.pop_frame();
        let Some(Handling { error, input, .. }) = self.handling.take() else { return Ok(None) };
        match input.filter(|_| !value.is_nothing()) {
            Some(input) => self.gather_and_carry_out(Some((input, value))),
            None => {
                self.fail_with(error);
                Ok(None)
            }
        }
    }
}
