//! From tokens to bytecode. A mistake becomes an instruction that fails when it is reached.
//!
//! Code is compiled when it is first reached, since a Logo program can define procedures as it
//! runs. Blocks and templates that are written in place are inlined. Computed ones come through
//! the same functions at run time, so each control structure exists only once.

mod backquote;
mod code;
mod conditions;
mod control;
mod emit;
mod expression;
mod loops;
mod patterns;
mod revision;
mod sorting;
mod templates;

use std::rc::Rc;

pub use code::{Chunk, Instr, Rare, Site, Slot, Want};
pub use emit::Callee;
use revision::CompiledStatement;

use crate::analysis::{Accessor, mistakes};
use crate::diagnostic::Problem;
use crate::interrupt::{Interrupt, TOKEN};
use crate::limits::MAX_NESTING;
use crate::runtime::{Form, Kind, Mode, Primitive, Procedure, Workspace};
use crate::source::Span;
use crate::syntax::{
    Call, Context, Definition, Dialect, Expr, ExprKind, Item, Part, Script, Statement, Token, TokenKind, parse,
    tokenize,
};
use crate::value::{Charge, List, Symbol, Value};

/// How many of a script's statements are compiled at a time.
const BATCH: usize = 64;
/// A procedure that calls no other takes its registers from here up, where few callers have any to save.
const FIRST_LEAF_REGISTER: u16 = 24;
/// The memory that a word takes on its way through the parser.
const BYTES_A_WORD: usize = 128;

/// Where an expression's result goes.
#[derive(Clone, Copy, PartialEq)]
enum Dest {
    Discard,
    /// Nowhere, and then the procedure ends: a call here is a tail call.
    Finish,
    /// Out of the procedure: a call here is a tail call.
    Output,
    Into(Slot, Want),
}

impl Dest {
    fn value(slot: Slot) -> Self {
        Self::Into(slot, Want::Value)
    }

    fn slot(self) -> Option<Slot> {
        if let Self::Into(slot, _) = self { Some(slot) } else { None }
    }

    fn want(self) -> Want {
        match self {
            Self::Discard | Self::Finish => Want::Nothing,
            Self::Output => Want::Value,
            Self::Into(_, want) => want,
        }
    }
}

/// What a name means where it is called.
enum Meaning {
    Procedure(Procedure),
    Accessor(Accessor),
}

pub struct Compiler<'a> {
    workspace: &'a mut Workspace,
    code: Chunk,
    mode: Mode,
    /// Whether each statement starts with an instruction at which the run can stop.
    marks_statements: bool,
    registers: u32,
    is_overfull: bool,
    depth: u32,
    /// How many words and lists have been compiled as code.
    items_read: usize,
    /// The length of the words among those.
    bytes_read: usize,
    interrupt: &'a Interrupt<'a>,
    /// How many words and instructions the interrupt has been told of.
    counted: usize,
    /// How many scoped bindings and `catch`es are open. No call inside one is a tail call.
    bindings: u32,
    catches: u32,
    /// How many bindings the procedure will have made when it first gets here, at a guess.
    earlier_bindings: u16,
    /// Whether `stop` leaves a loop around this code, and not the procedure.
    is_in_stoppable_loop: bool,
    /// The call whose input is being compiled.
    consumer: Symbol,
    /// Variables that the code is known to have.
    locals: Vec<Symbol>,
    /// Whether the code runs next, so that the variables which are set now can be relied on.
    runs_next: bool,
}

impl<'a> Compiler<'a> {
    pub fn new(workspace: &'a mut Workspace, dialect: Dialect, mode: Mode, interrupt: &'a Interrupt<'a>) -> Self {
        let (inputs, input_spans) = (vec![Symbol(0)], vec![Span::default()]);
        let code = Chunk { dialect, generation: workspace.generation, inputs, input_spans, ..Chunk::default() };
        let consumer = workspace.intern("run");
        Self {
            workspace,
            code,
            mode,
            marks_statements: mode.is_debugging,
            registers: 0,
            is_overfull: false,
            depth: 0,
            items_read: 0,
            bytes_read: 0,
            interrupt,
            counted: 0,
            bindings: 0,
            catches: 0,
            earlier_bindings: u16::MAX,
            is_in_stoppable_loop: false,
            consumer,
            locals: Vec::new(),
            runs_next: false,
        }
    }

    pub fn procedure(mut self, definition: &Rc<Definition>) -> Rc<Chunk> {
        let callee = Callee { name: definition.name, span: definition.span };
        self.body(definition, callee);
        if self.is_short_leaf() {
            let mut leaf = Compiler::new(self.workspace, self.code.dialect, self.mode, self.interrupt);
            (leaf.code.first_register, leaf.registers) = (FIRST_LEAF_REGISTER, FIRST_LEAF_REGISTER.into());
            leaf.body(definition, callee);
            return leaf.finish(callee);
        }
        self.finish(callee)
    }

    /// Whether it runs no other code, and is worth compiling again for that.
    fn is_short_leaf(&self) -> bool {
        let code = &self.code;
        let is_plain =
            |instr: &Instr| !matches!(instr, Instr::Call { .. } | Instr::CallWithOne { .. } | Instr::Rare(_));
        code.plain_inputs.is_some()
            && code.tags.is_empty()
            && code.instrs.len() + code.inputs.len() < 768
            && self.items_read + self.bytes_read < 4096
            && code.instrs.iter().all(is_plain)
    }

    fn body(&mut self, definition: &Rc<Definition>, callee: Callee) {
        self.code.definition = Some(Rc::clone(definition));
        self.code.is_traced = self.mode.is_tracing || self.workspace.is_traced(Kind::Procedure, definition.name);
        self.locals.extend(definition.inputs());
        if definition.optional.is_empty() && definition.rest.is_none() && !self.code.is_traced {
            self.code.plain_inputs = Some(definition.required.as_slice().into());
            self.earlier_bindings = definition.required.len().try_into().unwrap_or(u16::MAX);
        } else {
            self.bind_inputs(definition, callee);
        }
        self.marks_statements |= self.workspace.watches(definition);
        if self.marks_statements {
            self.emit_rare(Rare::Enter, callee, &[], Dest::Discard);
        }
        self.items(definition.body.items(), callee, Dest::Finish);
        self.leave(None, callee);
    }

    /// Inputs arrive in registers, the missing ones empty. A default may use the inputs before it.
    fn bind_inputs(&mut self, definition: &Definition, callee: Callee) {
        let registers: Vec<_> = definition.inputs().map(|_| self.register()).collect();
        for (index, (name, src)) in definition.inputs().zip(registers).enumerate() {
            let optional =
                index.checked_sub(definition.required.len()).and_then(|index| definition.optional.get(index));
            if let Some((_, default)) = optional {
                let given = self.emit(Instr::IfSet { a: src, to: 0 }, callee);
                self.consumer = definition.name;
                self.items(default, callee, Dest::value(src));
                self.land(vec![given]);
            }
            let local = self.local(name, src);
            self.emit(local, callee);
        }
        self.registers = 0;
    }

    /// Code that runs in the middle of other code, and whose first `inputs` registers are given.
    fn separate_chunk(
        mut self,
        inputs: usize,
        callee: Callee,
        want: Want,
        compile: impl FnOnce(&mut Self, Dest),
    ) -> Rc<Chunk> {
        self.runs_next = true;
        (0..inputs).for_each(|_| _ = self.register());
        let result = self.register();
        // Whether a value is needed is checked by the frame, which knows who needs it.
        let dest = match want {
            Want::Nothing => Dest::Discard,
            Want::Value | Want::Either => Dest::Into(result, Want::Either),
            Want::Shown => Dest::Into(result, Want::Shown),
        };
        compile(&mut self, dest);
        self.emit(Instr::EndBlock { src: result }, callee);
        self.finish(callee)
    }

    pub fn block(self, block: &Value, name: Symbol, want: Want) -> Rc<Chunk> {
        let callee = Callee { name, span: Span::default() };
        self.separate_chunk(0, callee, want, |this, dest| {
            this.run(&Expr::constant(block.clone(), callee.span), callee, dest)
        })
    }

    /// The code in `erract`.
    pub fn handler(self, block: &Value, name: Symbol) -> Rc<Chunk> {
        let callee = Callee { name, span: Span::default() };
        self.separate_chunk(0, callee, Want::Either, |this, dest| {
            this.run(&Expr::constant(block.clone(), callee.span), callee, dest);
            let result = dest.slot().map(|slot| callee.operand(slot));
            this.emit_rare(Rare::EndHandler, callee, result.as_slice(), Dest::Discard);
        })
    }

    /// Statements that were put off. `numbers` is as in [`Chunk::numbers`].
    pub fn deferred(mut self, tokens: &Rc<[Token]>, numbers: usize, name: Symbol, want: Want) -> Rc<Chunk> {
        let callee = Callee { name, span: Span::default() };
        self.code.numbers = numbers as u32;
        self.separate_chunk(numbers, callee, want, |this, dest| this.tokens(tokens, true, callee, dest))
    }

    /// A template, applied to the first `count` registers.
    pub fn template(self, template: &Value, count: usize, name: Symbol, want: Want) -> Rc<Chunk> {
        let callee = Callee { name, span: Span::default() };
        self.separate_chunk(count, callee, want, |this, dest| {
            let inputs: Vec<_> = (0..count as u32).map(|index| callee.operand(Symbol(index))).collect();
            let template = this.prepare(&Expr::constant(template.clone(), callee.span), callee);
            this.apply_to(&template, &inputs, callee, dest);
        })
    }

    /// A form, as if its inputs had been written in place.
    pub fn expansion(self, primitive: &'static Primitive, inputs: &[Value], callee: Callee, want: Want) -> Rc<Chunk> {
        let inputs = inputs.iter().map(|input| Expr::constant(input.clone(), callee.span)).collect();
        let call = Call { name: callee.name, name_span: callee.span, inputs };
        self.separate_chunk(0, callee, want, |this, dest| this.builtin(primitive, &call, dest))
    }

    /// A call of a macro that gives the macro's list instead of running it.
    pub fn macro_call(self, name: Symbol, inputs: &List, want: Want) -> Rc<Chunk> {
        let callee = Callee { name, span: Span::default() };
        self.separate_chunk(0, callee, want, |this, dest| {
            let tokens = this.tokenize(&inputs.iter().map(Item::computed).collect::<Vec<_>>());
            let inputs =
                this.parse_as(Dialect::Logo, &tokens, true, usize::MAX).into_iter().map(|input| input.expr).collect();
            this.procedure_call(&Call { name, name_span: callee.span, inputs }, dest);
        })
    }

    /// A call with inputs from the embedding program, which ends the run.
    pub fn call_from_host(self, name: Symbol, inputs: &[Value]) -> Rc<Chunk> {
        let callee = Callee { name, span: Span::default() };
        let template = Expr::constant(self.workspace.name(name).into(), callee.span);
        self.separate_chunk(0, callee, Want::Either, |this, dest| {
            let inputs: Vec<_> = inputs.iter().map(|input| this.fresh(input.clone(), callee)).collect();
            let template = this.prepare(&template, callee);
            this.apply_to(&template, &inputs, callee, dest);
        })
    }

    /// The next statements of a script, from a token of one of its parts. The code ends by asking
    /// for the batch after it. `want` says what becomes of values.
    pub fn batch(mut self, script: &Rc<Script>, part: u32, from: u32, want: Want) -> Rc<Chunk> {
        let callee = Callee { name: self.consumer, span: Span::default() };
        self.code.script = Some((Rc::clone(script), want));
        self.runs_next = true;
        let result = self.register();
        if let Some(Part::Saved(_)) = script.parts.get(part as usize) {
            self.emit_rare(Rare::Restore { part }, callee, &[], Dest::Discard);
            self.emit_rare(Rare::Resume { if_stale: false, part: part + 1, token: 0 }, callee, &[], Dest::Discard);
            return self.finish(callee);
        }
        let Some(Part::Instructions(tokens)) = script.parts.get(part as usize) else {
            self.emit(Instr::Clear { dst: result }, callee);
            self.emit(Instr::EndBlock { src: result }, callee);
            return self.finish(callee);
        };
        let is_last_part = part as usize + 1 == script.parts.len();
        let statements = self.parse(&tokens[from as usize..], is_last_part && want == Want::Either, BATCH);
        let known = 1 + statements.iter().skip(1).take_while(|statement| !statement.has_unknown).count();
        for (index, statement) in statements.iter().take(known).enumerate() {
            let token = from + statement.tokens.end as u32;
            let is_final = is_last_part && token as usize == tokens.len();
            self.mark_statement(&tokens[from as usize..][statement.tokens.clone()]);
            match want {
                Want::Shown => {
                    self.expr(&statement.expr, Dest::Into(result, want));
                    self.emit_rare(Rare::Show, callee, &[callee.operand(result)], Dest::Discard);
                }
                Want::Either if is_final => {
                    self.expr(&statement.expr, Dest::Into(result, want));
                    self.emit(Instr::EndBlock { src: result }, callee);
                }
                _ => self.expr(&statement.expr, Dest::Discard),
            }
            self.emit_rare(Rare::Resume { if_stale: index + 1 < known, part, token }, callee, &[], Dest::Discard);
        }
        self.finish(callee)
    }

    fn finish(mut self, callee: Callee) -> Rc<Chunk> {
        if self.is_overfull {
            let span = self.code.sites.first().map_or(callee.span, |site| site.span);
            (self.code.instrs, self.code.sites) = Default::default();
            self.fail_when_reached(mistakes::too_many_registers(Symbol::REGISTERS, span));
        }
        self.workspace.give_slots();
        self.code.charge = Charge::new(self.code.bytes());
        self.code.work = self.code.instrs.len() * 4 + self.items_read / 4 + self.bytes_read / 16;
        Rc::new(self.code)
    }

    fn meaning(&self, name: Symbol) -> Option<Meaning> {
        if let Some(procedure) = self.workspace.procedure(name) {
            return Some(Meaning::Procedure(procedure));
        }
        if self.code.dialect != Dialect::Logo {
            return None;
        }
        let is_variable = |name| self.is_declared(name) || self.runs_next && self.is_bound(name);
        Accessor::of(name, &self.workspace.symbols, is_variable).map(Meaning::Accessor)
    }

    fn is_declared(&self, variable: Symbol) -> bool {
        self.locals.contains(&variable) || self.workspace.declared.contains(&variable)
    }

    /// Whether the variable is set now, or local to a running procedure.
    fn is_bound(&self, variable: Symbol) -> bool {
        let variables = &self.workspace.variables;
        variables.get(variable).is_some()
            || variables.bindings.iter().rev().take(64).any(|binding| binding.name == variable)
    }

    fn parse(&self, tokens: &[Token], wants_value: bool, limit: usize) -> Vec<Statement> {
        self.parse_as(self.code.dialect, tokens, wants_value, limit)
    }

    fn parse_as(&self, dialect: Dialect, tokens: &[Token], wants_value: bool, limit: usize) -> Vec<Statement> {
        let signature = &|name| {
            Some(match self.meaning(name)? {
                Meaning::Procedure(procedure) => procedure.signature(),
                Meaning::Accessor(accessor) => accessor.signature(),
            })
        };
        let joins_lines = self.workspace.vocabulary.syntax(self.code.dialect).rules.joins_lines;
        parse(tokens, &Context { dialect, signature, joins_lines, wants_value, depth: self.depth, limit })
    }

    fn tokenize(&mut self, items: &[Item]) -> Vec<Token> {
        let letters = items.iter().filter_map(Item::spelling).map(str::len).sum::<usize>();
        self.items_read += 1 + items.len();
        if !self.may_read(letters.saturating_sub(16 * items.len())) {
            return Vec::new();
        }
        tokenize(
            items,
            self.workspace.vocabulary.syntax(self.code.dialect),
            &mut self.workspace.symbols,
            &Interrupt::never(),
        )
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

    fn items(&mut self, items: &[Item], callee: Callee, dest: Dest) {
        if self.depth > MAX_NESTING || self.is_enormous() {
            return self.fail_when_reached(Problem::too_deep(callee.span));
        }
        let tokens = self.tokenize(items);
        self.tokens(&tokens.into(), false, callee, dest);
    }

    /// Compiles a sequence of statements, of which the last gives its result to `dest`.
    ///
    /// A statement with an unknown name may make sense by the time it is reached, so the rest of
    /// its line is put off until then. `is_due` says that this is that time.
    fn tokens(&mut self, tokens: &Rc<[Token]>, is_due: bool, callee: Callee, dest: Dest) {
        let mut statements: Vec<Statement> = Vec::new();
        while let Some(from) =
            Some(statements.last().map_or(0, |last| last.tokens.end)).filter(|&from| from < tokens.len())
        {
            if from > 0 && self.interrupt.ask().is_err() {
                return;
            }
            let batch = self.parse(&tokens[from..], matches!(dest.want(), Want::Value | Want::Either), 64 * BATCH);
            statements.extend(batch.into_iter().map(|statement| Statement {
                tokens: from + statement.tokens.start..from + statement.tokens.end,
                ..statement
            }));
        }

        if statements.is_empty() {
            self.without_value(callee, dest);
        }
        let continues_line = |next: &Statement| {
            let first = &tokens[next.tokens.start];
            !first.starts_line || matches!(first.kind, TokenKind::List(_))
        };
        let (mut index, mut line) = (0, Vec::new());
        while let Some(statement) = statements.get(index).filter(|_| self.may_read(0)) {
            let is_put_off = statement.has_unknown && !(is_due && index == 0);
            index += 1 + statements[index + 1..].iter().take_while(|next| is_put_off && continues_line(next)).count();
            let (end, next) = (statements[index - 1].tokens.end, statements.get(index));
            let own_dest = match next {
                None => dest,
                Some(next) if self.is_stop(&next.expr) && self.can_tail_call() => Dest::Finish,
                Some(_) => Dest::Discard,
            };
            let (start, tags) = (self.here(), self.code.tags.len());
            if is_put_off {
                self.put_off(&tokens[statement.tokens.start..end], callee, own_dest);
            } else {
                self.mark_statement(&tokens[statement.tokens.clone()]);
                self.expr(&statement.expr, own_dest);
            }
            // Code that is put off can hold no tag, and its `stop` would not know the loop around it.
            if self.code.tags.len() > tags || self.is_in_stoppable_loop {
                self.record_line(&mut line, tokens, (statement.tokens.start, start), callee, Dest::Discard);
            } else if self.here() > start {
                line.push((statement.tokens.start as u32, start));
            }
            if line.len() == BATCH || !next.is_some_and(continues_line) {
                let line_dest = if next.is_none() { dest } else { Dest::Discard };
                self.record_line(&mut line, tokens, (end, self.here()), callee, line_dest);
            }
        }
    }

    pub(super) fn mark_statement(&mut self, tokens: &[Token]) {
        if let (true, [first, ..], [.., last]) = (self.marks_statements, tokens, tokens) {
            let callee = Callee { name: self.consumer, span: first.span.to(last.span) };
            self.emit_rare(Rare::Statement, callee, &[], Dest::Discard);
        }
    }

    fn put_off(&mut self, tokens: &[Token], callee: Callee, dest: Dest) {
        let callee = Callee { span: tokens[0].span, ..callee };
        let index = self.code.deferred.len() as u32;
        self.code.deferred.push(tokens.into());
        let numbers: Vec<_> = (0..self.code.numbers).map(|register| callee.operand(Symbol(register))).collect();
        let deferred = Rare::Deferred { index };
        self.in_register(callee, dest, |this, dest| _ = this.emit_rare(deferred, callee, &numbers, dest));
    }

    fn is_stop(&self, expr: &Expr) -> bool {
        matches!(&expr.kind, ExprKind::Call(call) if self.form_of(call) == Some(Form::Stop))
    }
}
