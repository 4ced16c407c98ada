//! Copies small procedures that call no others into their callers, with registers for their inputs and locals.
//!
//! Only the fast path ever executes such a copy. Where that cannot go on, as at an error, the VM makes the real call
//! and continues at the instruction's [`Origin`]. So only the limits on steps and depth can tell that a call was inlined.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::code::{InlinedCall, Origin, Slot};
use super::emit::{Jumps, Operand};
use super::{Callee, Chunk, Compiler, Dest, Instr, Rare, Site, Want};
use crate::analysis::Resolver;
use crate::diagnostic::ErrorNumber;
use crate::runtime::{Procedure, Shortcut};
use crate::syntax::{Call, Item};
use crate::value::Symbol;

const MOST_ITEMS: usize = 256;
const MOST_INSTRUCTIONS: usize = 96;
/// This bounds the compiler's own stack, and the registers that copies take.
const DEEPEST: u32 = 40;

/// The code of each procedure that has been considered, if it can be inlined.
pub type Inlinable = FxHashMap<Symbol, Option<Rc<Chunk>>>;

/// The slot that an instruction writes and those that it reads, unless it cannot be inlined.
fn operands(instr: &mut Instr) -> Option<(Option<&mut Slot>, Vec<&mut Slot>)> {
    Some(match instr {
        Instr::Add { dst, a, b }
        | Instr::Subtract { dst, a, b }
        | Instr::Multiply { dst, a, b }
        | Instr::MultiplyAdd { dst, a, b }
        | Instr::Divide { dst, a, b }
        | Instr::Remainder { dst, a, b }
        | Instr::Fput { dst, a, b }
        | Instr::Pure { dst, a, b }
        | Instr::Item { dst, a, b } => (Some(dst), vec![a, b]),
        Instr::Move { dst, src: a }
        | Instr::First { dst, a }
        | Instr::ButFirst { dst, a }
        | Instr::ItemAt { dst, thing: a, .. }
        | Instr::Condition { dst, src: a, .. }
        | Instr::Local { name: dst, src: a, .. }
        | Instr::Append { list: dst, item: a } => (Some(dst), vec![a]),
        Instr::Constant { dst, .. } | Instr::Clear { dst } | Instr::Direct { dst } => (Some(dst), vec![]),
        Instr::AreSet { a, b, c }
        | Instr::Element { row: a, column: b, array: c }
        | Instr::SetItem { index: a, array: b, value: c } => (None, vec![a, b, c]),
        Instr::SetItemAt { array: a, value: b, .. } | Instr::IfEqual { a, b, .. } | Instr::IfLess { a, b, .. } => {
            (None, vec![a, b])
        }
        Instr::IfTrue { a, .. } | Instr::IfEmpty { a, .. } | Instr::Return { src: a } => (None, vec![a]),
        Instr::Jump { .. } | Instr::Stop | Instr::Rare(Rare::Fail { .. }) => (None, vec![]),
        _ => return None,
    })
}

fn written(mut instr: Instr) -> Option<Slot> {
    operands(&mut instr)?.0.copied()
}

fn target(mut instr: Instr) -> Option<usize> {
    instr.target_mut().map(|to| *to as usize)
}

/// A procedure's instructions, without the real calls that follow them.
fn body_of(code: &Chunk) -> &[Instr] {
    &code.instrs[..code.inlined.first().map_or(code.instrs.len(), |inlined| inlined.call as usize)]
}

fn is_small(items: &[Item], budget: &mut usize) -> bool {
    *budget = budget.saturating_sub(items.len().max(1));
    *budget > 0 && items.iter().filter_map(Item::group).all(|group| is_small(group.items(), budget))
}

fn can_inline(code: &Chunk) -> bool {
    let (body, mut own) = (body_of(code), code.plain_inputs.as_deref().unwrap_or_default().to_vec());
    let is_fit = |(at, (&instr, site)): (usize, (&Instr, &Site))| match instr {
        // A local's register stands for it from here on, so every way to what follows must come by here, and only once.
        Instr::Local { name, .. } => {
            let crosses = |(from, &instr): (usize, _)| target(instr).is_some_and(|to| (from < at) != (to <= at));
            own.push(name);
            !body.iter().enumerate().any(crosses)
        }
        Instr::Direct { .. } => {
            !matches!(site.primitive.and_then(|it| it.shortcut), Some(Shortcut::Make | Shortcut::NamesVariable))
        }
        mut other => operands(&mut other).is_some(),
    };
    code.plain_inputs.is_some()
        && code.tags.is_empty()
        && body.len() <= MOST_INSTRUCTIONS
        && body.iter().zip(&code.sites).enumerate().all(is_fit)
        && (0..own.len()).all(|at| !own[..at].contains(&own[at]))
}

/// Whether a procedure fails for an unset input before it branches or changes anything.
fn reads_at_once(code: &Chunk, input: Symbol) -> bool {
    for (&instr, site) in code.instrs.iter().zip(&code.sites) {
        if code.inputs_at(site.inputs).contains(&input) {
            return true;
        }
        let is_harmless = written(instr).is_some_and(|dst| dst.is_register() && dst != Symbol::UNSET);
        if target(instr).is_some() || !is_harmless && !matches!(instr, Instr::Local { .. }) {
            break;
        }
    }
    false
}

impl<'a> Compiler<'a> {
    pub fn inlining(self, inlinable: &'a mut Inlinable) -> Self {
        Self { inlinable: Some(inlinable), ..self }
    }

    fn inlinable_code(&mut self, name: Symbol) -> Option<Rc<Chunk>> {
        let is_worthwhile = self.may_repeat() && self.is_unobserved() && self.workspace.call_log.is_none();
        let inlinable = self.inlinable.as_deref_mut().filter(|_| is_worthwhile && self.depth < DEEPEST)?;
        if let Some(known) = inlinable.get(&name) {
            return known.clone();
        }
        // A recursive call finds this entry.
        inlinable.insert(name, None);
        let Procedure::Defined(definition) = self.workspace.procedure(name)? else { return None };
        let is_plain = !definition.is_macro && definition.optional.is_empty() && definition.rest.is_none();
        if !is_plain || !is_small(definition.body.items(), &mut { MOST_ITEMS }) {
            return None;
        }
        let mut inner =
            Compiler::new(self.workspace, definition.dialect, self.mode, self.interrupt).inlining(inlinable);
        let callee = Callee { name, span: definition.span };
        inner.depth = self.depth + 4;
        inner.body(&definition, callee);
        let is_whole = inner.code.problems.iter().all(|problem| problem.code != ErrorNumber::Limit);
        let code = inner.finish(callee);
        self.code.work += code.work;
        // Pure built-ins read `caseignoredp` from its slot.
        let case = self.workspace.special.ignore_case;
        let binds_case = definition.required.contains(&case) || code.instrs.iter().any(|&it| written(it) == Some(case));
        let code =
            Some(code).filter(|code| is_whole && !binds_case && self.interrupt.ask().is_ok() && can_inline(code));
        inlinable.insert(name, code.clone());
        code
    }

    /// Emits a copy of the procedure that `site` calls, and says whether that was possible.
    pub(super) fn inline_call(&mut self, call: &Call, site: Site) -> bool {
        let Some(callee) = self.inlinable_code(call.name) else { return false };
        let names = callee.plain_inputs.as_deref().unwrap_or_default();
        let has_room = self.registers < Symbol::REGISTERS / 4 && self.code.inlined.len() < 4096;
        if names.len() != call.inputs.len() || !matches!(site.want, Want::Nothing | Want::Value) || !has_room {
            return false;
        }
        let changes = |slot| body_of(&callee).iter().any(|&instr| written(instr) == Some(slot));
        let operand = |(index, &slot)| Operand { slot, span: self.code.blame(&site, Some(index)) };
        let mut inputs: Vec<_> = self.code.inputs_at(site.inputs).iter().enumerate().map(operand).collect();
        let is_stable = |name, slot: Slot| !changes(name) && (slot.is_register() || !changes(slot));
        let may_be_unset = |slot: Slot| !slot.is_register() && !self.workspace.is_constant(slot);
        let variables = Vec::from_iter(names.iter().zip(&inputs).filter(|(_, input)| may_be_unset(input.slot)));
        if !variables.iter().all(|&(&name, input)| is_stable(name, input.slot) && reads_at_once(&callee, name)) {
            for few in Vec::from_iter(variables.iter().map(|(_, input)| **input)).chunks(3) {
                let [a, b, c] = [0, few.len() / 2, few.len() - 1].map(|at| few[at].slot);
                self.emit_reading(Instr::AreSet { a, b, c }, call.into(), few);
            }
        }
        for (&name, input) in names.iter().zip(&mut inputs) {
            if !is_stable(name, input.slot) {
                let own = self.register();
                self.emit_move(own, *input, call.into());
                input.slot = own;
            }
        }
        let site = Site { inputs: self.site(call.into(), &inputs, Dest::Discard).inputs, ..site };
        self.workspace.inlined.insert(call.name);
        self.copy(&callee, names.iter().copied().zip(inputs.iter().map(|input| input.slot)).collect(), site);
        true
    }

    /// `variables` has the slot that stands for each of the callee's inputs.
    fn copy(&mut self, callee: &Rc<Chunk>, mut variables: Vec<(Symbol, Slot)>, call: Site) {
        let (body, start, base) = (body_of(callee), self.here(), self.registers);
        let targets: Vec<_> = body.iter().copied().filter_map(target).collect();
        let (mut addresses, mut jumps, mut exits) = (Vec::new(), Vec::new(), Jumps::new());
        (0..callee.end_register).for_each(|_| _ = self.register());
        for (at, (&original, site)) in body.iter().zip(&callee.sites).enumerate() {
            addresses.push(self.here());
            let origin = Some(Origin { call: self.code.inlined.len() as u16, address: at as u16 });
            let renamed = |variables: &[(Symbol, Slot)], slot: Slot| match slot {
                Symbol::UNSET => slot,
                _ if slot.is_register() => Symbol(base + slot.0),
                _ => variables.iter().find(|&&(name, _)| name == slot).map_or(slot, |&(_, own)| own),
            };
            let inputs = callee.inputs_at(site.inputs).iter().map(|&slot| renamed(&variables, slot));
            let inputs: Vec<_> = inputs.map(|slot| Operand { slot, span: site.span }).collect();
            let inputs = self.site(Callee::unplaced(site.name), &inputs, Dest::Discard).inputs;
            let (mut instr, site) = (original, Site { inputs, origin, ..*site });
            let (dst, sources) = operands(&mut instr).unwrap_or_default();
            dst.into_iter().chain(sources).for_each(|slot| *slot = renamed(&variables, *slot));

            let comes_straight = at > 0 && !targets.contains(&at);
            // A result that is only passed on is written straight to where it goes.
            let pass_on = |this: &mut Self, dst: Slot, src: Slot| {
                let last = this.code.instrs.last_mut().filter(|_| comes_straight && written(body[at - 1]).is_some());
                let is_temporary = (base..base + callee.end_register).contains(&src.0);
                let last = last.filter(|last| is_temporary && !matches!(last, Instr::Append { .. }));
                match last.and_then(|last| operands(last)?.0).filter(|written| **written == src) {
                    Some(written) => *written = dst,
                    None if src == Symbol::UNSET => _ = this.push(Instr::Clear { dst }, site),
                    None => _ = this.push(Instr::Move { dst, src }, site),
                }
            };
            match (instr, call.want) {
                (Instr::Stop, _) if comes_straight && matches!(body[at - 1], Instr::Return { .. }) => {}
                (Instr::Local { name, src, .. }, _) => {
                    let own = self.register();
                    variables.push((name, own));
                    pass_on(self, own, src);
                }
                (Instr::Return { src }, Want::Value) => {
                    pass_on(self, call.dst, src);
                    exits.push(self.push(Instr::Jump { to: 0 }, site));
                }
                (Instr::Stop, Want::Nothing) => exits.push(self.push(Instr::Jump { to: 0 }, site)),
                (Instr::Return { .. } | Instr::Stop | Instr::Rare(_), _) => _ = self.push(Instr::Primitive, site),
                (Instr::Constant { dst, index }, _) => {
                    self.push(Instr::Constant { dst, index: self.code.constants.len() as u32 }, site);
                    self.code.constants.push(callee.constants[index as usize].clone());
                }
                _ => {
                    let own = self.push(instr, site);
                    jumps.extend(target(instr).map(|to| (own, to)));
                }
            }
        }
        let last = self.code.instrs.len() - 1;
        if last > start as usize && exits.pop_if(|exit| *exit == last).is_some() {
            self.code.instrs.pop();
            self.code.sites.pop();
        }
        jumps.into_iter().for_each(|(own, to)| self.patch(vec![own], addresses[to].min(self.here())));
        self.patch_to_here(exits);
        let (instrs, registers) = (start..self.here(), base..self.registers);
        self.code.inlined.push(InlinedCall { callee: Rc::clone(callee), instrs, call: 0, registers });
        self.inlined_sites.push(call);
    }

    /// Where the `Condition` at `test` takes an inlined call's output, makes each constant output jump straight to where
    /// it leads. Gives the jumps that are to go where the condition's does.
    pub(super) fn thread_inlined_truths(&mut self, test: usize) -> Jumps {
        let (Some(inlined), Some(call), Instr::Condition { when, src, .. }) =
            (self.code.inlined.last(), self.inlined_sites.last(), self.code.instrs[test])
        else {
            return Jumps::new();
        };
        let (copy, mut jumps) = (inlined.instrs.start as usize..inlined.instrs.end as usize, Jumps::new());
        for at in copy.clone().filter(|_| copy.end == test && call.dst == src && src.is_register()) {
            let Instr::Constant { dst: mut holder, index } = self.code.instrs[at] else { continue };
            let mut next = at + 1;
            while copy.contains(&next) && holder.is_register() {
                match self.code.instrs[next] {
                    Instr::Jump { to } if to as usize > next => next = to as usize,
                    Instr::Move { dst, src } if src == holder => (holder, next) = (dst, next + 1),
                    _ => break,
                }
            }
            if let Some(truth) = self.code.constants[index as usize].truth().filter(|_| next == test && holder == src) {
                jumps.extend((truth == when).then_some(at));
                self.code.instrs[at] = Instr::Jump { to: self.here() };
            }
        }
        jumps
    }

    /// Ends the chunk with a real call for each inlined one.
    pub(super) fn emit_real_calls(&mut self) {
        for (index, site) in std::mem::take(&mut self.inlined_sites).into_iter().enumerate() {
            self.code.inlined[index].call = self.here();
            self.emit_call(site);
            self.push(Instr::Jump { to: self.code.inlined[index].instrs.end }, site);
        }
    }
}
