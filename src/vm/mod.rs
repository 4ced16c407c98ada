//! The virtual machine.
//!
//! Calls live on the heap and nothing here recurses, so a script's depth is bounded only by its
//! limit. `quick` runs the common cases of instructions in one tight loop; `careful` takes one
//! instruction at a time and handles everything, errors included.

mod cache;
mod calls;
mod careful;
mod quick;
mod scripts;
mod unwind;

use std::rc::Rc;

use crate::compile::{Chunk, Site, Slot, Want};
use crate::diagnostic::{Diagnostic, ErrorKind};
use crate::runtime::{Backing, OpenFile, Runtime};
use crate::source::Span;
use crate::value::{Charge, Symbol, Value};

/// Tail calls between different procedures keep their frames up to this depth, so that errors in
/// ordinary programs can name every caller.
const FULL_TRACE_DEPTH: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum FrameKind {
    Procedure,
    /// A computed list, which shares the variables of the procedure that runs it.
    Block,
    /// A loaded file, with the height of the bindings when it started.
    Script {
        bindings: u32,
    },
}

/// How to go back to the code that made a call.
struct Frame {
    code: Rc<Chunk>,
    pc: u32,
    dst: Slot,
    /// The caller's `Variables::scope`.
    scope: Option<u32>,
    /// How many of the caller's registers wait in `Machine::saved`.
    live: u16,
    want: Want,
    kind: FrameKind,
}

impl Frame {
    /// Where the call was made.
    fn span(&self) -> Span {
        self.code.sites[self.pc as usize - 1].span
    }
}

struct Catch {
    /// Folded to lower case.
    tag: String,
    _charge: Charge,
    frames: usize,
    bindings: usize,
    /// The `Catch` instruction, and where to go on.
    at: u32,
    to: u32,
}

/// How a run ended well.
pub enum Ending {
    /// With the script's last value, if it was asked for and there was one.
    Finished(Value),
    Bye,
}

pub type RunResult = Result<Ending, (ErrorKind, Vec<Diagnostic>)>;

pub struct Machine {
    pub runtime: Runtime,
    code: Rc<Chunk>,
    /// The next instruction. While one is carried out, the one after it.
    pc: u32,
    frames: Vec<Frame>,
    saved: Vec<Value>,
    catches: Vec<Catch>,
    cache: cache::Cache,
    /// Room for a call's inputs, kept to save allocating it.
    inputs: Vec<Value>,
}

impl Machine {
    pub fn new(runtime: Runtime) -> Self {
        Self {
            runtime,
            code: Rc::default(),
            pc: 0,
            frames: Vec::new(),
            saved: Vec::new(),
            catches: Vec::new(),
            cache: Default::default(),
            inputs: Vec::new(),
        }
    }

    /// Runs `code` to its end, and leaves no call or local variable behind.
    fn execute(&mut self, code: Rc<Chunk>) -> RunResult {
        (self.code, self.pc) = (code, 0);
        let mut result = loop {
            self.cache.refresh(self.runtime.workspace.generation);
            self.run_quickly();
            match self.run_carefully() {
                Ok(None) => {}
                Ok(Some(value)) => break Ok(Ending::Finished(value)),
                Err(fault) => {
                    if let Some(result) = self.recover(fault) {
                        break result;
                    }
                }
            }
        };
        (self.frames, self.saved, self.catches, self.code) = Default::default();
        let workspace = &mut self.runtime.workspace;
        workspace.forget_foreseen();
        workspace.variables.unbind_to(0);
        workspace.variables.bindings.shrink_to(1024);
        workspace.variables.scope = None;
        workspace.variables.slots[..Symbol::REGISTERS as usize].fill(Value::Nothing);
        self.runtime.world.abandon_shapes();
        // Compiled lists would keep what has been erased alive.
        self.cache.forget_blocks();
        // A REPL's files stay open for the next entry. A run that failed before it printed into a file keeps the old one.
        let (goes_on, has_failed) = (self.runtime.is_entry && !matches!(result, Ok(Ending::Bye)), result.is_err());
        let is_due = |file: &OpenFile| match file.backing {
            Backing::File { replaces: true, .. } if goes_on => false,
            _ => file.is_changed || !has_failed,
        };
        if let Err(fault) = self.runtime.write_back(is_due)
            && result.is_ok()
        {
            result = Err(self.report(fault));
        }
        result
    }

    /// The site of the instruction being carried out.
    fn site(&self) -> Site {
        self.code.sites[self.pc as usize - 1]
    }
}
