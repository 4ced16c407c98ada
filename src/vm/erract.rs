//! `erract`: code that runs where an error happened, before anything has been unwound.

use std::rc::Rc;

use super::{Machine, Status};
use crate::compile::{Chunk, Site, Want};
use crate::diagnostic::Error;
use crate::runtime::{Cause, Fallible, Fault};
use crate::value::{Symbol, Value};

/// An `erract` handler that has been started.
#[derive(Clone)]
pub(super) struct RunningHandler {
    pub error: Error,
    /// The input of the failed instruction that a value from the handler replaces.
    input: Option<usize>,
    pub code: Rc<Chunk>,
    /// The number of frames under the handler.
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

    /// The error whose handler is running. A handler that has left by `stop` or `throw` no longer counts.
    pub(super) fn handled_error(&self) -> Option<&Error> {
        let handler = self.handler.as_ref().filter(|handler| self.frames.len() > handler.height)?;
        let running = self.frames.get(handler.height + 1).map_or(&self.code, |frame| &frame.code);
        Rc::ptr_eq(running, &handler.code).then_some(&handler.error)
    }

    /// Called for an error that no `catch` takes. Starts the handler if there is one, and otherwise ends the run.
    pub(super) fn start_handler(&mut self, fault: Fault, input: Option<usize>) -> Option<Status> {
        // A handler that fails must not hide the error that it was run for.
        if let Some(first) = self.handled_error() {
            return Some(Status::Ended(Err(first.clone())));
        }
        let name = self.runtime.workspace.special.error_action;
        let action = self
            .runtime
            .workspace
            .variables
            .get(name)
            .filter(|action| !action.is_empty() && !self.is_evaluating())
            .cloned();
        if action.is_some() {
            self.store_caught(&fault);
        }
        let error = self.report(fault);
        let height = self.frames.len();
        // Every register is kept, since the instruction may be tried again.
        let site = Site { want: Want::Nothing, live: Symbol::REGISTERS as u16, ..self.site() };
        let code = action
            .and_then(|action| self.compile_in(self.code.dialect, |compiler| compiler.handler(&action, name)).ok());
        match code.filter(|code| self.enter_block(Rc::clone(code), &site).is_ok()) {
            Some(code) => self.handler = Some(RunningHandler { error, input, code, height }),
            None => return Some(Status::Ended(Err(error))),
        }
        None
    }

    /// If the handler has output a value, tries the instruction again with it. Otherwise the run fails with the error.
    pub(super) fn end_handler(&mut self, value: Value) -> Fallible<Option<Value>> {
        self.pop_frame();
        let Some(RunningHandler { error, input, .. }) = self.handler.take() else { return Ok(None) };
        match input.filter(|_| !value.is_nothing()) {
            Some(input) => self.gather_and_execute(Some((input, value))),
            None => {
                self.fail_with(error);
                Ok(None)
            }
        }
    }
}
