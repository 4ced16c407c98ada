//! The virtual machine.
//!
//! Calls live on the heap and nothing here recurses, so a script's depth is bounded only by its
//! limit, and a run can stop between any two instructions. `quick` runs the common cases of
//! instructions in one tight loop; `careful` takes one at a time and handles everything, errors
//! included. `run` starts, resumes and finishes a run, and `stepping` decides where it stops.

mod blocks;
mod cache;
mod calls;
mod careful;
mod foreign_hints;
mod handler;
mod inspect;
mod quick;
mod reading;
mod revision;
mod run;
mod scripts;
pub mod settings;
mod shortcuts;
mod stepping;
mod trace;
mod unwind;

use std::rc::Rc;

pub use inspect::Activation;
pub use reading::{fetch, read, read_loaded, read_source};
pub use run::{Ending, Progress, Task};
pub use stepping::{Breakpoint, Goal, Stop};

use crate::analysis::Exports;
use crate::compile::{Chunk, Site, Slot, Want};
use crate::runtime::{Runtime, Scope};
use crate::source::Span;
use crate::value::{Charge, Value};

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
    scope: Scope,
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

pub struct Machine {
    pub runtime: Runtime,
    code: Rc<Chunk>,
    /// The next instruction. While one is carried out, the one after it.
    pc: u32,
    frames: Vec<Frame>,
    saved: Vec<Value>,
    catches: Vec<Catch>,
    cache: cache::Cache,
    /// What the analysis found in the running script, to hold against the files that it loads.
    running_script: Exports,
    /// Room for a call's inputs, kept to save allocating it.
    inputs: Vec<Value>,
    /// How the run goes on. `None` if there is no run.
    resumption: Option<run::Resumption>,
    /// Whether the code is the user's own, run in the middle of a stopped run.
    is_aside: bool,
    handling: Option<handler::Handling>,
    pub debugger: stepping::Debugger,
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
            running_script: Exports::default(),
            inputs: Vec::new(),
            resumption: None,
            is_aside: false,
            handling: None,
            debugger: Default::default(),
        }
    }

    /// The site of the instruction being carried out.
    fn site(&self) -> Site {
        self.code.sites[self.pc as usize - 1]
    }
}
