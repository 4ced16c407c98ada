//! The bytecode.
//!
//! Every operand is a slot: a register, a variable or a constant. An instruction handles only its
//! common case. For anything else, errors included, the VM turns to the instruction's [`Site`].

use std::ops::Range;
use std::rc::Rc;

pub use crate::analysis::Want;
use crate::diagnostic::Problem;
use crate::runtime::Primitive;
use crate::source::Span;
use crate::syntax::{Definition, Dialect, Script, Token};
use crate::value::{Charge, Symbol, Value};

pub type Slot = Symbol;

/// Where an expression's result goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Dest {
    Discard,
    /// The result is unused and the procedure then ends, so a call here is a tail call.
    Finish,
    /// The result is the procedure's output, so a call here is a tail call.
    Output,
    Into(Slot, Want),
}

impl Dest {
    pub fn value(slot: Slot) -> Self {
        Self::Into(slot, Want::Value)
    }

    pub fn slot(self) -> Option<Slot> {
        if let Self::Into(slot, _) = self { Some(slot) } else { None }
    }

    pub fn want(self) -> Want {
        match self {
            Self::Discard | Self::Finish => Want::Nothing,
            Self::Output => Want::Value,
            Self::Into(_, want) => want,
        }
    }
}

/// One instruction. A branch jumps to `to` if its test comes out as `when`.
#[derive(Clone, Copy)]
pub enum Instr {
    /// `dst = src`
    Move { dst: Slot, src: Slot },
    /// `dst = constants[index]`
    Constant { dst: Slot, index: u32 },
    /// `dst = a + b`
    Add { dst: Slot, a: Slot, b: Slot },
    /// `dst = a - b`
    Subtract { dst: Slot, a: Slot, b: Slot },
    /// `dst = a * b`
    Multiply { dst: Slot, a: Slot, b: Slot },
    /// A `Multiply` whose product is only the `b` of the `Add` or `Subtract` after it. It does the work of both.
    MultiplyAdd { dst: Slot, a: Slot, b: Slot },
    /// `dst = a / b`
    Divide { dst: Slot, a: Slot, b: Slot },
    /// `dst = remainder a b`
    Remainder { dst: Slot, a: Slot, b: Slot },
    /// `dst = first a`
    First { dst: Slot, a: Slot },
    /// `dst = butfirst a`
    ButFirst { dst: Slot, a: Slot },
    /// `dst = fput a b`
    Fput { dst: Slot, a: Slot, b: Slot },
    /// `list = lput item list`, which can change the list in place if nothing else has it.
    Append { list: Slot, item: Slot },
    /// Calls the pure case of the site's built-in.
    Pure { dst: Slot, a: Slot, b: Slot },
    /// Calls the direct case of the site's built-in, on the site's inputs.
    Direct { dst: Slot },
    /// Does the work of the two `Pure`s after it, `mditem list row column array`, without a list, and skips them.
    Element { row: Slot, column: Slot, array: Slot },
    /// `dst = item a b`
    Item { dst: Slot, a: Slot, b: Slot },
    /// `dst = item index thing`, with a literal index.
    ItemAt { index: u16, dst: Slot, thing: Slot },
    /// `setitem index array value`, with a literal index.
    SetItemAt { index: u16, array: Slot, value: Slot },
    /// `setitem index array value`
    SetItem { index: Slot, array: Slot, value: Slot },
    /// Always jumps.
    Jump { to: u32 },
    /// Branches on the truth value `a`.
    IfTrue { when: bool, a: Slot, to: u32 },
    /// Branches on `a = b`.
    IfEqual { when: bool, a: Slot, b: Slot, to: u32 },
    /// Branches on `a < b`.
    IfLess { when: bool, a: Slot, b: Slot, to: u32 },
    /// Branches on `emptyp a`.
    IfEmpty { when: bool, a: Slot, to: u32 },
    /// Jumps if the register `a` has a value, as it does for an optional input that was given.
    IfSet { a: Slot, to: u32 },
    /// Adds 1 to `counter` and jumps, unless it has reached `limit`.
    Repeat { counter: Slot, limit: Slot, to: u32 },
    /// Steps a `for` loop. `state` and the two registers after it hold the next value, the limit and the step.
    For { variable: Slot, state: Slot, to: u32 },
    /// Moves the first of `cursor` into `item`, counts it in `?index` and jumps, if there is one.
    Next { cursor: Slot, item: Slot, to: u32 },
    /// Appends to the list whose first and last pairs are in `list` and the register after it.
    Collect { list: Slot, src: Slot },
    /// Gives `name` the value of `src` until `Unbind`.
    Bind { name: Slot, src: Slot },
    /// Undoes the last `count` `Bind`s.
    Unbind { count: u32 },
    /// Undoes the bindings made since the last `Bind`: the locals of one turn of a template.
    EndTurn,
    /// Makes `name` local, with the value of `src`, which may be an empty register. If the procedure has made exactly
    /// `earlier` bindings, it has not been here before, so the VM need not search them for the name.
    Local { earlier: u16, name: Slot, src: Slot },
    /// Checks that a register holds a number.
    Number { a: Slot },
    /// Checks that the inputs of an inlined call have values.
    AreSet { a: Slot, b: Slot, c: Slot },
    /// Empties a register.
    Clear { dst: Slot },
    /// Branches on the truth value `src`, and skips the `IfTrue` after it. Anything else is left to that one in `dst`,
    /// but a list is first run for its value.
    Condition { when: bool, dst: Slot, src: Slot, to: u32 },
    /// Calls a procedure, and saves the first `live` registers meanwhile. `inputs` is an index into `Chunk::inputs`.
    Call { want: Want, live: u16, name: Symbol, dst: Slot, inputs: u32 },
    /// A `Call` with exactly one input.
    CallWithOne { want: Want, live: u16, name: Symbol, dst: Slot, input: Slot },
    /// Reuses the frame if it can. If not, the `Call` that follows it runs.
    TailCall { want: Want, name: Symbol, inputs: u32 },
    /// Ends the procedure with a value.
    Return { src: Slot },
    /// Ends the procedure without a value.
    Stop,
    /// Ends a block that was compiled as a chunk of its own, with the result in `src` unless it wants none.
    EndBlock { src: Slot },
    /// Counts the statement whose span starts at `at`. This and the next five occur only in debugged code.
    Statement { at: u32, is_in_block: bool },
    /// The procedure whose title starts at `at` has bound its inputs.
    Entry { at: u32 },
    /// The procedure `name` is about to return, perhaps with the output `src`.
    Exit { name: Symbol, src: Option<Slot> },
    /// Skips the `TailCall` after it while there are few frames, so that the debugger can show a recursion.
    KeepFrame,
    /// Saves for the last checkpoint what the `SetItem` after it overwrites.
    SaveItem { index: Slot, array: Slot },
    /// Saves for the last checkpoint what the `Collect` after it overwrites.
    SaveTail { tail: Slot },
    /// Calls the site's built-in.
    Primitive,
    /// Always takes the slow path.
    Rare(Rare),
}

impl Instr {
    /// The address that it may jump to.
    pub fn target_mut(&mut self) -> Option<&mut u32> {
        match self {
            Self::Jump { to }
            | Self::IfTrue { to, .. }
            | Self::IfEqual { to, .. }
            | Self::IfLess { to, .. }
            | Self::IfEmpty { to, .. }
            | Self::IfSet { to, .. }
            | Self::Condition { to, .. }
            | Self::Repeat { to, .. }
            | Self::For { to, .. }
            | Self::Next { to, .. }
            | Self::Rare(Rare::Catch { to }) => Some(to),
            _ => None,
        }
    }
}

/// Instructions that have no fast path. They take their inputs from their site.
#[derive(Clone, Copy)]
pub enum Rare {
    /// Runs a computed list.
    Run,
    /// Runs a computed template with the other inputs, or with the items of the second.
    Apply { spread: bool },
    /// Compiles the site's form again, now that its inputs are known.
    Expand,
    /// Compiles `deferred[index]`, now that its names may be defined.
    Deferred { index: u32 },
    /// Calls `lambdas[index]`.
    Lambda { index: u32 },
    /// Looks up a name that meant nothing at compile time. It may be a variable by now, and is otherwise an error.
    Unknown,
    /// Fails with `problems[index]`.
    Fail { index: u32 },
    /// Fails with "You don't say what to do with" the input.
    Unused,
    /// `stop` or `output` from inside a computed block, a `catch` or a traced procedure.
    Leave,
    /// Starts a `catch` of the input, whose `throw` jumps to `to`.
    Catch { to: u32 },
    /// Ends the innermost `catch`.
    EndCatch,
    /// `goto`
    Goto,
    /// `macroexpand`
    MacroExpand,
    /// Carries out this part of the script, which is lines of a saved workspace.
    Restore { part: u32 },
    /// `load`
    Load,
    /// Goes on with the script from this token. With `if_stale`, only if definitions have changed.
    Resume { if_stale: bool, part: u32, token: u32 },
    /// The code in `erract` has ended, perhaps with a value.
    EndHandler,
    /// A procedure that `step` watches has bound its inputs.
    SteppedEntry,
    /// The statement at the site's span is about to run, in a procedure that `step` watches.
    SteppedStatement,
    /// Shows the value of an entry at the REPL.
    Show,
    /// Takes the next step of a wait: calls a handler, lets time pass, or leaves the event loop.
    Dispatch(EventLoop),
    /// A loop that may be endless starts another turn.
    Turn,
}

/// How long an event loop lasts.
#[derive(Clone, Copy, PartialEq)]
pub enum EventLoop {
    UntilTime,
    WhileDue,
    /// The instruction that entered it is then executed again.
    UntilKey,
    /// It has no frame, and the run ends with it.
    AfterScript,
}

impl EventLoop {
    /// The address of the loop's `Dispatch`.
    pub const DISPATCH: u32 = 1;
}

/// Where an instruction came from, and what the slow path needs to carry it out.
#[derive(Clone, Copy)]
pub struct Site {
    pub span: Span,
    /// The call's name as it was typed.
    pub name: Symbol,
    /// The call that takes the instruction's result.
    pub consumer: Symbol,
    pub primitive: Option<&'static Primitive>,
    /// An index into `Chunk::inputs`.
    pub inputs: u32,
    pub dst: Slot,
    pub want: Want,
    pub live: u16,
    pub origin: Option<Origin>,
}

/// The instruction of a procedure that an inlined instruction is a copy of.
#[derive(Clone, Copy)]
pub struct Origin {
    /// An index into `Chunk::inlined`.
    pub call: u16,
    pub address: u16,
}

/// A call whose procedure's instructions have been copied into the chunk. See `inlining`.
#[derive(Clone)]
pub struct InlinedCall {
    pub callee: Rc<Chunk>,
    /// The addresses of the copy.
    pub(super) instrs: Range<u32>,
    /// The address of a real call, which is followed by a jump to the end of the copy.
    pub call: u32,
    /// What stands for the callee's registers, and after those, for the variables of its `Local`s in their order.
    pub registers: Range<u32>,
}

/// The tokens and the instructions of a statement and the rest of its line. The line is included because a call that
/// comes to take more or fewer inputs changes where the statements after it start.
#[derive(Clone)]
pub struct CompiledStatement {
    pub(super) block: Rc<[Token]>,
    pub(super) tokens: Range<u32>,
    pub(super) instrs: Range<u32>,
    pub(super) dest: Dest,
    /// This and the fields below are the compiler's state at the start of the statement.
    pub(super) name: Symbol,
    pub(super) consumer: Symbol,
    pub(super) registers: u32,
    pub(super) catches: u32,
}

/// A unit of compiled code: a procedure, a computed block, or a batch of a script's statements.
#[derive(Clone, Default)]
pub struct Chunk {
    pub instrs: Vec<Instr>,
    /// One for each instruction.
    pub sites: Vec<Site>,
    /// Lists of slots, each after an entry that holds its length.
    pub inputs: Vec<Slot>,
    /// One for each entry of `inputs`.
    pub input_spans: Vec<Span>,
    pub constants: Vec<Value>,
    pub problems: Vec<Problem>,
    pub deferred: Vec<Rc<[Token]>>,
    /// How many of the first registers hold the numbers of a built list (see `patterns`). Deferred code gets them too.
    pub numbers: u32,
    /// Where each statement is, so that the chunk can be revised while it runs.
    pub statements: Vec<CompiledStatement>,
    pub lambdas: Vec<Rc<Definition>>,
    pub tags: Vec<(Symbol, u32)>,
    pub inlined: Vec<InlinedCall>,
    pub dialect: Dialect,
    pub generation: u64,
    /// The procedure that this is the body of.
    pub definition: Option<Rc<Definition>>,
    /// The procedure's inputs, if a call can bind them directly. Otherwise they arrive in the first registers.
    pub plain_inputs: Option<Box<[Symbol]>>,
    /// The lowest register that the chunk uses. Its callers need not save those below.
    pub first_register: u16,
    /// The register after the highest that it uses.
    pub end_register: u32,
    pub is_traced: bool,
    /// The script that this is a batch of, and what becomes of its last value.
    pub script: Option<(Rc<Script>, Want)>,
    pub charge: Charge,
    /// The steps that compiling the chunk took.
    pub work: usize,
}

impl Chunk {
    /// The memory that the chunk's tables take.
    pub fn bytes(&self) -> usize {
        // A statement has about three tokens.
        let statements = self.statements.len() * (size_of::<CompiledStatement>() + 3 * size_of::<Token>());
        let tokens = statements + self.deferred.iter().map(|tokens| size_of_val(&**tokens)).sum::<usize>();
        let inputs = self.inputs.capacity() * (size_of::<Slot>() + size_of::<Span>());
        let instrs = self.instrs.capacity() * (size_of::<Instr>() + size_of::<Site>());
        let instrs = instrs + size_of_val(&*self.inlined);
        size_of::<Self>() + 256 + instrs + inputs + size_of_val(&*self.constants) + 256 * self.problems.len() + tokens
    }

    #[inline(always)]
    pub fn inputs_at(&self, at: u32) -> &[Slot] {
        let count = self.inputs[at as usize].index();
        &self.inputs[at as usize + 1..][..count]
    }

    /// The span of one of a site's inputs, or else of the site.
    pub fn blame(&self, site: &Site, input: Option<usize>) -> Span {
        let input = input.filter(|&index| index < self.inputs_at(site.inputs).len());
        input.map_or(site.span, |index| self.input_spans[site.inputs as usize + 1 + index].or(site.span))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_instruction_is_two_machine_words() {
        assert_eq!(size_of::<super::Instr>(), 16);
    }
}
