//! Copies small procedures that call no others into their callers, with registers for their inputs and locals.
//!
//! Only the fast path ever executes such a copy. Where that cannot go on, as at an error, the VM makes the real call
//! and continues at the instruction's [`Origin`]. So only the limits on steps and depth can tell that a call was inlined.

use std::rc::Rc;

use super::code::{InlinedCall, Origin, Slot};
use super::emit::{Jumps, Operand};
use super::inlinable::{body_of, operands, target, written};
use super::{Callee, Chunk, Compiler, Dest, Instr, Site, Want};
use crate::syntax::Call;
use crate::value::Symbol;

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

impl Compiler<'_> {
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
