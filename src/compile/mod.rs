//! From tokens to bytecode. A mistake becomes an instruction that fails when it is reached.
//!
//! Code is compiled when it is first reached, since a Logo program can define procedures as it
//! runs. Blocks and templates that are written in place are inlined. Computed ones come through
//! the same functions at run time, so each control structure exists only once.

mod backquote;
mod calls;
mod chunks;
mod code;
mod conditions;
mod emit;
mod expression;
mod forms;
mod inlinable;
mod inlining;
mod loops;
mod patterns;
mod revision;
mod sorting;
mod specialize;
mod statements;
mod templates;

use std::rc::Rc;

use code::Dest;
pub use code::{Chunk, EventLoop, Instr, Origin, Rare, Site, Slot, Want};
pub use emit::Callee;
pub use inlinable::Inlinable;
pub use loops::LOOP_TAG;

use crate::analysis::{Meaning, Resolver};
use crate::diagnostic::{ErrorNumber, Problem};
use crate::interrupt::{Interrupt, TOKEN};
use crate::message::CheckMessage;
use crate::runtime::{Procedure, RunMode, School, Workspace};
use crate::source::Span;
use crate::syntax::{Dialect, Item, ParseContext, Rules, Statement, Token, parse, tokenize};
use crate::value::{Charge, Symbol};

/// How many of a script's statements are compiled at a time.
const BATCH: usize = 64;
/// The memory that a word takes on its way through the parser.
const BYTES_A_WORD: usize = 128;

/// Compiles one [`Chunk`]. The methods in `chunks` are the entry points.
pub struct Compiler<'a> {
    workspace: &'a mut Workspace,
    code: Chunk,
    mode: RunMode,
    /// Whether the code is that of a procedure which `step` watches.
    is_stepped: bool,
    /// How many registers are in use. They are allocated like a stack.
    registers: u32,
    /// Whether the code has needed more registers than there are.
    is_out_of_registers: bool,
    depth: u32,
    /// How many words and lists have been compiled as code.
    items_read: usize,
    /// The bytes of the long words among `items_read`.
    bytes_read: usize,
    interrupt: &'a Interrupt<'a>,
    /// How many words and instructions the interrupt has been told of.
    counted: usize,
    /// How many scoped bindings are open. No call inside one is a tail call.
    bindings: u32,
    /// How many `catch`es are open. No call inside one is a tail call either.
    catches: u32,
    /// An estimate of how many bindings the procedure has made when it first gets here, for [`Instr::Local`].
    earlier_bindings: u16,
    /// The call whose input is being compiled.
    consumer: Symbol,
    /// Variables that the code is known to have.
    locals: Vec<Symbol>,
    /// Whether the code runs as soon as it is compiled, so that the variables which are set now will still be set.
    runs_next: bool,
    is_in_while: bool,
    /// Without it, no call is inlined.
    inlinable: Option<&'a mut Inlinable>,
    /// The sites of the calls in `code.inlined`.
    inlined_sites: Vec<Site>,
}

impl<'a> Compiler<'a> {
    pub fn new(workspace: &'a mut Workspace, dialect: Dialect, mode: RunMode, interrupt: &'a Interrupt<'a>) -> Self {
        let (inputs, input_spans) = (vec![Symbol(0)], vec![Span::default()]);
        let code = Chunk { dialect, generation: workspace.generation, inputs, input_spans, ..Chunk::default() };
        let consumer = workspace.intern("run");
        Self {
            workspace,
            code,
            mode,
            is_stepped: false,
            registers: 0,
            is_out_of_registers: false,
            depth: 0,
            items_read: 0,
            bytes_read: 0,
            interrupt,
            counted: 0,
            bindings: 0,
            catches: 0,
            earlier_bindings: u16::MAX,
            consumer,
            locals: Vec::new(),
            runs_next: false,
            is_in_while: false,
            inlinable: None,
            inlined_sites: Vec::new(),
        }
    }

    fn finish(mut self, callee: Callee) -> Rc<Chunk> {
        self.emit_real_calls();
        if self.is_out_of_registers {
            let span = self.code.sites.first().map_or(callee.span, |site| site.span);
            (self.code.instrs, self.code.sites, self.code.inlined) = Default::default();
            let message = CheckMessage::TooManyInputsAtOnce { most: Symbol::REGISTERS };
            self.fail_when_reached(Problem::new(ErrorNumber::Limit, span, message).hint(CheckMessage::PutInputsInList));
        }
        self.workspace.give_slots();
        self.code.charge = Charge::new(self.code.bytes());
        self.code.work += self.code.instrs.len() * 4 + self.items_read / 4 + self.bytes_read / 16;
        Rc::new(self.code)
    }

    /// Whether the code is likely to run often: it is in a procedure, a loop or a template.
    fn may_repeat(&self) -> bool {
        self.code.definition.is_some() || self.bindings > 0 || self.is_in_while
    }

    /// Whether nothing needs to see each call and change: no debugger, no `trace` and no `step`.
    fn is_unobserved(&self) -> bool {
        let Workspace { traced, stepped, .. } = &*self.workspace;
        !self.mode.is_debugging && !self.mode.is_tracing && traced.is_empty() && stepped.is_empty()
    }

    fn resolve(&self, name: Symbol) -> Option<Meaning<Procedure>> {
        let is_declared = |variable| self.locals.contains(&variable) || self.workspace.declared.contains(&variable);
        let is_variable = |name| is_declared(name) || self.runs_next && self.is_bound(name);
        self.workspace.resolve(name, self.code.dialect, is_variable)
    }

    /// Whether the variable is set now, or local to a running procedure.
    fn is_bound(&self, variable: Symbol) -> bool {
        let variables = &self.workspace.variables;
        variables.get(variable).is_some()
            || variables.bindings.iter().rev().take(64).any(|binding| binding.name == variable)
    }

    /// Notes that the code has these variables, so that it may name them without a colon.
    fn declare(&mut self, names: &[Symbol]) {
        if self.code.dialect == Dialect::Logo && self.locals.len() < 64 {
            self.locals.extend(names);
        }
    }

    fn school(&self) -> &'static School {
        self.workspace.vocabulary.school
    }

    fn rules(&self) -> Rules {
        self.workspace.vocabulary.syntax(self.code.dialect).rules
    }

    fn parse(&self, tokens: &[Token], wants_value: bool, limit: usize) -> Vec<Statement> {
        self.parse_as((self.code.dialect, self.rules()), tokens, wants_value, limit)
    }

    /// Parses a row of values, in which a number is no opcode, and a minus before one is its sign.
    fn parse_values(&self, tokens: &[Token], limit: usize) -> Vec<Statement> {
        self.parse_as((Dialect::Logo, Rules { minus_subtracts: false, ..self.rules() }), tokens, true, limit)
    }

    fn parse_as(&self, syntax: (Dialect, Rules), tokens: &[Token], wants_value: bool, limit: usize) -> Vec<Statement> {
        let (signature, (dialect, rules)) = (&|name| Some(self.resolve(name)?.signature(Procedure::signature)), syntax);
        let statements =
            parse(tokens, &ParseContext { dialect, signature, rules, wants_value, depth: self.depth, limit });
        if self.workspace.call_log.is_some() {
            statements.iter().for_each(|statement| self.workspace.log_calls_in(&statement.expr));
        }
        statements
    }

    fn tokenize(&mut self, items: &[Item]) -> Vec<Token> {
        let letters = items.iter().filter_map(Item::spelling).map(str::len).sum::<usize>();
        self.items_read += 1 + items.len();
        if !self.may_read(letters.saturating_sub(16 * items.len())) {
            return Vec::new();
        }
        let syntax = self.workspace.vocabulary.syntax(self.code.dialect);
        tokenize(items, syntax, &mut self.workspace.symbols, &Interrupt::never())
    }

    /// Whether the limits allow going on, with `bytes` more of text. If not, the code will be thrown away.
    fn may_read(&mut self, bytes: usize) -> bool {
        self.bytes_read += bytes;
        let words = self.items_read + self.bytes_read / 2;
        let uncounted = (words + self.code.instrs.len()).saturating_sub(self.counted);
        self.counted += uncounted;
        !self.interrupt.count(uncounted as u64 * TOKEN as u64)
            || self.interrupt.ask_holding(words.saturating_mul(BYTES_A_WORD) + self.code.bytes() / 2).is_ok()
    }

    /// Shared sublists can make a short computed list unfold into more code than any script holds.
    fn is_enormous(&self) -> bool {
        self.items_read + self.code.instrs.len() > 1 << 22
    }
}
