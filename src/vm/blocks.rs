//! Running lists and templates that a program has computed.

use std::mem::{replace, take};
use std::rc::Rc;

use super::cache::{CodeSource, Pattern, PatternCode};
use super::{FrameKind, Machine};
use crate::analysis::Resolver;
use crate::compile::{Callee, Chunk, Compiler, Instr, Rare, Site, Want};
use crate::diagnostic::ErrorNumber;
use crate::message::{CheckMessage, Needs};
use crate::runtime::{Binding, Fallible, Fault, Inputs, Primitive, Variables};
use crate::value::{List, Symbol, Value};

impl Machine {
    /// Executes the common case of `run` and of applying a template, where the list or the procedure is already
    /// compiled. Says whether this is that case.
    #[inline]
    pub(super) fn enter_known_block(&mut self) -> bool {
        let (at, slots) = (self.pc as usize - 1, &self.runtime.workspace.variables.slots);
        let site = &self.code.sites[at];
        let [block, from @ ..] = self.code.inputs_at(site.inputs) else { return false };
        let count = match self.code.instrs[at] {
            Instr::Rare(Rare::Run) => None,
            Instr::Rare(Rare::Apply { spread: false }) => Some(from.len()),
            _ => return false,
        };
        let (kind, code) = match &slots[block.index()] {
            Value::List(list) => {
                let key = (list.identity(), count, site.want, self.code.dialect);
                (FrameKind::Block, self.cache.recent(key))
            }
            name => {
                let symbol = self.runtime.workspace.symbols.of_short(name);
                let fits = |code: &&Rc<Chunk>| {
                    code.plain_inputs.as_ref().is_some_and(|names| Some(names.len()) == count)
                        && code.definition.as_ref().is_some_and(|definition| !definition.is_macro)
                };
                (
                    FrameKind::Procedure,
                    symbol.and_then(|name| self.cache.procedures.get(name.index())?.as_ref()).filter(fits),
                )
            }
        };
        let Some(code) = code else { return false };
        if self.frames.len() >= self.runtime.meter.limits.depth
            || from.iter().any(|slot| slots[slot.index()].is_nothing())
        {
            return false;
        }
        for slot in from {
            self.inputs.push(slots[slot.index()].clone());
        }
        let (code, site) = (Rc::clone(code), *site);
        self.push_frame_unchecked(kind, code, &site);
        let Variables { slots, bindings, .. } = &mut self.runtime.workspace.variables;
        if let Some(names) = &self.code.plain_inputs {
            for (&name, input) in names.iter().zip(self.inputs.drain(..)) {
                bindings.push(Binding { name, is_scoped: false, saved: replace(&mut slots[name.index()], input) });
            }
        }
        while let Some(input) = self.inputs.pop() {
            slots[self.inputs.len()].assign(input);
        }
        true
    }

    /// Runs a list with the code of its [`Pattern`], with its numbers in registers. Says whether that was possible.
    fn run_by_pattern(&mut self, list: &List, site: &Site) -> Fallible<bool> {
        let Some(pattern) = Pattern::of(list, site.name, site.want, self.code.dialect) else { return Ok(false) };
        let code = match self.cache.by_pattern(&pattern, list) {
            PatternCode::Shared(code) => Some(code),
            PatternCode::Unsuitable => None,
            PatternCode::Unknown => {
                let mut code = None;
                self.compile(|compiler| {
                    code = compiler.pattern(list, site.name, site.want);
                    code.clone().unwrap_or_default()
                })?;
                self.cache.insert_pattern(&pattern, list, code.clone());
                code
            }
        };
        let Some(code) = code else { return Ok(false) };
        self.enter_block(code, site)?;
        let numbers = list.cursor().filter_map(|item| item.float());
        let registers = &mut self.runtime.workspace.variables.slots;
        numbers.zip(registers).for_each(|(number, register)| register.assign(number.into()));
        Ok(true)
    }

    pub(super) fn enter_block(&mut self, code: Rc<Chunk>, site: &Site) -> Fallible<()> {
        self.push_frame(FrameKind::Block, code, site)
    }

    pub(super) fn end_block(&mut self, result: Value) -> Fallible<Option<Value>> {
        if self.pop_frame().is_none() {
            return Ok(Some(result));
        }
        let site = self.site();
        if site.want != Want::Nothing {
            self.deliver(result, &site)?;
        }
        Ok(None)
    }

    pub(super) fn run_block(&mut self, block: &Value, site: &Site) -> Fallible<()> {
        let compile = |compiler: Compiler<'_>| compiler.block(block, site.name, site.want);
        let Value::List(list) = block else {
            return self.compile(compile).and_then(|code| self.enter_block(code, site));
        };
        let source = CodeSource::Block(list.clone());
        let code = match self.cache.block(&source, site.want, self.code.dialect) {
            Some(code) => code,
            None if !self.runtime.mode.is_tracing && self.run_by_pattern(list, site)? => return Ok(()),
            None => self.compile_cached(source, site.want, compile)?,
        };
        self.enter_block(code, site)
    }

    /// Runs a form, such as `repeat`, that was called by a computed name and so was not inlined.
    pub(super) fn expand(
        &mut self,
        primitive: &'static Primitive,
        callee: Callee,
        site: &Site,
        inputs: &[Value],
    ) -> Fallible<()> {
        let code = self.compile(|compiler| compiler.expansion(primitive, inputs, callee, site.want))?;
        self.enter_block(code, site)
    }

    /// Applies the first of `inputs`, a template, to the others.
    pub(super) fn apply(&mut self, site: &Site, inputs: &mut Vec<Value>) -> Fallible<()> {
        let name = inputs[0].is_word().then(|| Inputs(inputs).name(0)).transpose()?;
        self.runtime.reserve(name.as_ref().map_or(0, |name| 2 * name.len()))?;
        let name = name.map(|name| self.runtime.workspace.intern(&name));
        let template = inputs.remove(0);
        let count = inputs.len();
        let compile = |compiler: Compiler<'_>| compiler.template(&template, count, site.name, site.want);
        let code = match (&template, name) {
            (_, Some(name))
                if !self.runtime.workspace.procedure(name).is_some_and(|procedure| procedure.is_macro()) =>
            {
                self.runtime.workspace.log_call(name, site.span);
                return self.call_named(name, site, inputs);
            }
            _ if count >= Symbol::REGISTERS as usize / 4 => {
                return Err(Fault::new(ErrorNumber::TooManyInputs, CheckMessage::TooManyTemplateInputs));
            }
            (Value::List(list), _) => {
                self.compile_cached(CodeSource::Template(list.clone(), count), site.want, compile)?
            }
            _ => self.compile(compile)?,
        };
        self.enter_block(code, site)?;
        self.fill_registers(inputs);
        Ok(())
    }

    pub(super) fn fill_registers(&mut self, inputs: &mut [Value]) {
        let registers = &mut self.runtime.workspace.variables.slots[..Symbol::REGISTERS as usize];
        registers.iter_mut().zip(inputs).for_each(|(register, input)| register.assign(take(input)));
    }

    /// Calls a macro, and gives its result instead of running that.
    pub(super) fn expand_macro(&mut self, site: &Site, inputs: &[Value]) -> Fallible<()> {
        let (name, rest) = Inputs(inputs).list(0)?.split().unwrap_or_default();
        let name = name.text();
        self.runtime.reserve(name.as_ref().map_or(0, |name| name.len()))?;
        let workspace = &self.runtime.workspace;
        let name = name.and_then(|name| workspace.symbols.find(&name));
        let name = name.filter(|&name| workspace.procedure(name).is_some_and(|procedure| procedure.is_macro()));
        let name = name.ok_or_else(|| Inputs(inputs).wrong(0, Needs::MacroCall))?;
        let code = self.compile(|compiler| compiler.macro_call(name, &rest, site.want))?;
        self.enter_block(code, site)
    }
}
