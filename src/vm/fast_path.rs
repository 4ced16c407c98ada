//! The VM's inner loop, which executes the common case of each instruction, and nothing else.
//!
//! An arm that cannot finish its instruction changes nothing and breaks out, so that `slow_path` can
//! execute the same instruction from the start.

use std::hint::cold_path;
use std::mem::{replace, swap, take};
use std::ops::{Add, Mul, Sub};
use std::rc::Rc;

use super::fast_ops::{
    append, are_equal, call_pure, element, next_letter, pop_if, push, remainder, restore_registers, save_item,
    save_registers, save_tail, set_item, truth_of,
};
use super::{CallFrame, FULL_TRACE_DEPTH, FrameKind, Machine};
use crate::compile::{Instr, Rare, Want};
use crate::runtime::{Binding, Operands, Runtime, Scope, Variables, Workspace};
use crate::value::{FIRST_LONG, Float, List, Value, small_integer};

/// The number of slots that the low half of an operand can name.
const WINDOW: usize = 1 << 16;
/// A shorter run would take longer to make that many slots than it gains.
const STEPS_BEFORE_WINDOW: u64 = 20_000;

impl Machine {
    /// Returns with `pc` just past an instruction that needs the slow path.
    #[inline]
    pub(super) fn run_fast_path(&mut self) {
        let Runtime { workspace, meter, mode, .. } = &mut self.runtime;
        let slots = &mut workspace.variables.slots;
        // A checkpoint would have to search the slots, and the page has no room for a second copy of the loop.
        if cfg!(target_arch = "wasm32") || mode.is_debugging {
            return self.run_inner_loop::<false>();
        }
        if slots.len() < WINDOW && meter.steps_taken() > STEPS_BEFORE_WINDOW {
            slots.resize_with(WINDOW, Value::default);
        }
        if slots.len() == WINDOW { self.run_inner_loop::<true>() } else { self.run_inner_loop::<false>() }
    }

    /// With `HAS_WINDOW` there are just [`WINDOW`] slots, so that no operand needs a check of its bounds.
    #[inline(never)]
    fn run_inner_loop<const HAS_WINDOW: bool>(&mut self) {
        let Self { runtime, code, frames, saved, cache, inputs: scratch, .. } = self;
        let Workspace { variables, symbols, properties, special, .. } = &mut runtime.workspace;
        let Variables { slots, bindings, scope } = variables;
        let slots = if HAS_WINDOW { &mut slots[..WINDOW] } else { &mut slots[..] };
        let (procedures, most_frames) = (&cache.procedures[..], runtime.meter.limits.depth);
        let (index_slot, case_slot) = (special.index, special.ignore_case);
        let mut fuel = runtime.meter.fuel;
        let mut ahead = code.instrs[self.pc as usize..].iter();

        'fast: loop {
            let instrs = &code.instrs[..];
            macro_rules! slot {
                ($slot:expr) => {
                    slots[if HAS_WINDOW { $slot.index() % WINDOW } else { $slot.index() }]
                };
            }
            macro_rules! number {
                ($slot:expr) => {
                    match &slot!($slot) {
                        Value::Number(number) | Value::Numeral(number) => number.get(),
                        _ => break 'fast,
                    }
                };
            }
            macro_rules! numbers {
                ($a:expr, $b:expr) => {
                    (number!($a), number!($b))
                };
            }
            macro_rules! arithmetic {
                ($dst:expr, $a:expr, $b:expr, $operation:path) => {{
                    let (a, b) = numbers!($a, $b);
                    let result = $operation(a, b);
                    if result.abs() >= FIRST_LONG {
                        break 'fast;
                    }
                    slot!($dst).assign_number(result);
                }};
            }
            // Every jump and call is a step, so no loop can run without fuel.
            macro_rules! step {
                () => {
                    fuel -= 1;
                    if fuel < 0 {
                        break 'fast;
                    }
                };
            }
            macro_rules! jump_if {
                ($condition:expr, $to:expr) => {
                    if $condition {
                        step!();
                        ahead = instrs[$to as usize..].iter();
                    }
                };
            }
            macro_rules! truth {
                ($slot:expr) => {
                    match &slot!($slot) {
                        Value::True => true,
                        Value::False => false,
                        other if let Some(truth) = truth_of(other) => truth,
                        _ => break 'fast,
                    }
                };
            }
            macro_rules! copy_if_set {
                ($slot:expr) => {
                    match &slot!($slot) {
                        &Value::Number(number) => Value::Number(number),
                        Value::Nothing => break 'fast,
                        other => other.clone(),
                    }
                };
            }
            macro_rules! pure {
                ($dst:expr, $a:expr, $b:expr) => {
                    match call_pure(code, ahead.len(), &slot!($a), &slot!($b), &slot!(case_slot)) {
                        Some(result) => slot!($dst).assign(result),
                        None => break 'fast,
                    }
                };
            }
            macro_rules! item {
                ($dst:expr, $index:expr, $thing:expr) => {{
                    let number = match &slot!($thing) {
                        Value::Array(array) => array.number(array.offset_of_whole($index)),
                        Value::List(list) => list.packed_number_at($index),
                        _ => None,
                    };
                    if let Some(number) = number {
                        slot!($dst).assign_number(number);
                        continue;
                    }
                    let Some(item) = slot!($thing).near_item($index) else { break 'fast };
                    slot!($dst).assign(item);
                }};
            }
            macro_rules! set_item {
                ($array:expr, $offset:expr, $value:expr) => {
                    let is_done = match &slot!($value) {
                        &Value::Number(number) => $array.set($offset, Value::Number(number)),
                        other => set_item($array, $offset, other, runtime.may_have_cycles),
                    };
                    if !is_done {
                        break 'fast;
                    }
                };
            }
            macro_rules! resume {
                ($frame:expr) => {{
                    match usize::from($frame.live) {
                        0 => {}
                        1 => slots[0].assign(saved.pop().unwrap_or_default()),
                        live => restore_registers(&mut slots[..live], saved),
                    }
                    *code = $frame.code;
                    ahead = code.instrs[$frame.pc as usize..].iter();
                }};
            }
            macro_rules! bind {
                ($name:expr, $value:expr) => {
                    push(bindings, Binding { name: $name, is_scoped: false, saved: replace(&mut slot!($name), $value) })
                };
            }
            // An input may be a variable that the call binds, so all are read first. Up to three need no loop.
            macro_rules! pass_inputs {
                ($names:expr, $inputs:expr, $set:ident, $otherwise:block) => {
                    match (&$names[..], $inputs) {
                        (&[x], &[a]) => {
                            let a = copy_if_set!(a);
                            $set!(x, a);
                        }
                        (&[x, y], &[a, b]) => {
                            let (a, b) = (copy_if_set!(a), copy_if_set!(b));
                            $set!(x, a);
                            $set!(y, b);
                        }
                        (&[x, y, z], &[a, b, c]) => {
                            let (a, b, c) = (copy_if_set!(a), copy_if_set!(b), copy_if_set!(c));
                            $set!(x, a);
                            $set!(y, b);
                            $set!(z, c);
                        }
                        (names, inputs) if names.len() != inputs.len() => break 'fast,
                        (_, inputs) if inputs.iter().any(|input| slot!(input).is_nothing()) => break 'fast,
                        _ => $otherwise,
                    }
                };
            }
            macro_rules! assign {
                ($name:expr, $value:expr) => {
                    slot!($name).assign($value)
                };
            }
            macro_rules! end_scope {
                ($frame:expr) => {{
                    let height = replace(scope, $frame.scope).height();
                    while bindings.len() > height
                        && let Some(binding) = bindings.pop()
                    {
                        slot!(binding.name).assign(binding.saved);
                    }
                }};
            }

            // This loop handles no calls or returns, so that its dispatch need not reload `code`.
            let transfer = 'straight: loop {
                // Overwriting `ahead` ends the life of its old value, which makes dispatch two instructions shorter.
                let Some(instr) = ahead.next() else {
                    ahead = [].iter();
                    break 'fast;
                };
                match *instr {
                    Instr::Move { dst, src } => {
                        let value = copy_if_set!(src);
                        slot!(dst).assign(value);
                    }
                    Instr::Constant { dst, index } => slot!(dst).assign(code.constants[index as usize].clone()),
                    Instr::Clear { dst } => slot!(dst).assign(Value::Nothing),
                    Instr::Add { dst, a, b } => arithmetic!(dst, a, b, Add::add),
                    Instr::Subtract { dst, a, b } => arithmetic!(dst, a, b, Sub::sub),
                    Instr::Multiply { dst, a, b } => arithmetic!(dst, a, b, Mul::mul),
                    Instr::MultiplyAdd { dst, a, b } => {
                        let product = number!(a) * number!(b);
                        if product.abs() >= FIRST_LONG {
                            break 'fast;
                        }
                        macro_rules! finish {
                            ($dst:expr, $term:expr, $operation:path) => {
                                if let Some(term) = slot!($term).float()
                                    && $operation(term, product).abs() < FIRST_LONG
                                {
                                    slot!($dst).assign_number($operation(term, product));
                                    ahead.next();
                                    continue;
                                }
                            };
                        }
                        match *ahead.as_slice() {
                            [Instr::Add { dst, a, .. }, ..] => finish!(dst, a, Add::add),
                            [Instr::Subtract { dst, a, .. }, ..] => finish!(dst, a, Sub::sub),
                            _ => {}
                        }
                        cold_path();
                        slot!(dst).assign_number(product);
                    }
                    Instr::Divide { dst, a, b } => {
                        let result = number!(a) / number!(b);
                        if !result.is_finite() {
                            break 'fast;
                        }
                        slot!(dst).assign_number(result);
                    }
                    Instr::Remainder { dst, a, b } => {
                        let (dividend, divisor) = numbers!(a, b);
                        match remainder(dividend, divisor) {
                            Some(result) => slot!(dst).assign_number(result),
                            None => pure!(dst, a, b),
                        }
                    }
                    Instr::Number { a } => {
                        let Value::Number(_) = slot!(a) else { break 'fast };
                    }
                    Instr::AreSet { a, b, c } => {
                        if slot!(a).is_nothing() || slot!(b).is_nothing() || slot!(c).is_nothing() {
                            break 'fast;
                        }
                    }
                    Instr::First { dst, a } => match slot!(a).list().and_then(List::first) {
                        Some(first) => slot!(dst).assign(first),
                        None => pure!(dst, a, a),
                    },
                    Instr::ButFirst { dst, a } => match slot!(a).list().and_then(List::rest) {
                        Some(rest) => slot!(dst).assign(rest.into()),
                        None => pure!(dst, a, a),
                    },
                    Instr::Pure { dst, a, b } => pure!(dst, a, b),
                    Instr::Direct { dst } => {
                        let site = &code.sites[instrs.len() - ahead.len() - 1];
                        let Some(direct) = site.primitive.and_then(|it| it.direct) else { break 'fast };
                        let from = code.inputs_at(site.inputs);
                        let operands = Operands { slots, from, symbols, properties, case: case_slot };
                        let Some(result) = direct(operands) else { break 'fast };
                        slot!(dst).assign(result);
                    }
                    Instr::Append { list, item } => {
                        if let Value::Number(number) = slot!(item)
                            && let Value::List(list) = &mut slot!(list)
                            && list.append_number(number)
                        {
                            continue;
                        }
                        let item = copy_if_set!(item);
                        if !append(&mut slot!(list), item) {
                            break 'fast;
                        }
                    }
                    Instr::Element { row, column, array } => {
                        if let Some(item) = element(&slot!(row), &slot!(column), &slot!(array))
                            && let Some(&Instr::Pure { dst, .. }) = ahead.nth(1)
                        {
                            slot!(dst).assign(item);
                        }
                    }
                    Instr::Fput { dst, a, b } => match &slot!(b) {
                        Value::List(rest) => {
                            let list = List::cons(copy_if_set!(a), rest.clone());
                            slot!(dst).assign(list.into());
                        }
                        _ => pure!(dst, a, b),
                    },
                    Instr::Item { dst, a, b } => {
                        let Some(index) = small_integer(number!(a)) else { break 'fast };
                        item!(dst, index, b);
                    }
                    Instr::ItemAt { dst, index, thing } => item!(dst, i64::from(index), thing),
                    Instr::SetItemAt { index, array, value } => {
                        let Value::Array(array) = &slot!(array) else { break 'fast };
                        set_item!(array, array.offset_of_whole(index.into()), value);
                    }
                    Instr::SetItem { index, array, value } => {
                        let (index, Value::Array(array)) = (number!(index), &slot!(array)) else { break 'fast };
                        let Some(offset) = array.offset(index) else { break 'fast };
                        set_item!(array, offset, value);
                    }
                    Instr::Jump { to } => jump_if!(true, to),
                    Instr::IfSet { a, to } => jump_if!(!slot!(a).is_nothing(), to),
                    Instr::IfTrue { when, a, to } => jump_if!(truth!(a) == when, to),
                    Instr::IfEqual { when, a, b, to } => {
                        let is_equal = match (&slot!(a), &slot!(b)) {
                            (Value::Number(a) | Value::Numeral(a), Value::Number(b) | Value::Numeral(b)) => {
                                a.get() == b.get()
                            }
                            (Value::Word(a), Value::Word(b)) if a.first_letter_differs(b) => false,
                            _ => match are_equal(&slot!(a), &slot!(b), &slot!(case_slot)) {
                                Some(is_equal) => is_equal,
                                None => break 'fast,
                            },
                        };
                        jump_if!(is_equal == when, to);
                    }
                    Instr::IfLess { when, a, b, to } => {
                        let (a, b) = numbers!(a, b);
                        jump_if!((a < b) == when, to);
                    }
                    Instr::IfEmpty { when, a, to } => match &slot!(a) {
                        Value::Nothing => break 'fast,
                        value => jump_if!(value.is_empty() == when, to),
                    },
                    Instr::Condition { when, src, to, .. } => {
                        if truth!(src) == when {
                            jump_if!(true, to);
                        } else {
                            ahead.next();
                        }
                    }
                    Instr::Repeat { counter, limit, to } => {
                        let (count, limit) = numbers!(counter, limit);
                        jump_if!(count < limit, to);
                        slot!(counter).assign_number(count + 1.0);
                    }
                    Instr::For { variable, state, to } => {
                        let [Value::Number(next), Value::Number(limit), Value::Number(step)] =
                            &mut slots[state.index()..state.index() + 3]
                        else {
                            break 'fast;
                        };
                        let (value, limit, step) = (next.get(), limit.get(), step.get());
                        let goes_on = if step < 0.0 {
                            cold_path();
                            value >= limit
                        } else {
                            value <= limit
                        };
                        if goes_on {
                            jump_if!(true, to);
                            *next = Float::new(value + step);
                            slot!(variable).assign_number(value);
                        }
                    }
                    Instr::Next { cursor, item, to } => {
                        let first = match &mut slot!(cursor) {
                            Value::List(list) => {
                                let Some((first, rest)) = list.split() else { continue };
                                jump_if!(true, to);
                                replace(list, rest).discard();
                                first
                            }
                            word @ Value::Word(_) if !word.is_empty() => {
                                jump_if!(true, to);
                                next_letter(word).unwrap_or_default()
                            }
                            Value::Word(_) => continue,
                            _ => break 'fast,
                        };
                        slot!(item).assign(first);
                        if let Value::Number(index) = &mut slot!(index_slot) {
                            *index = Float::new(index.get() + 1.0);
                        }
                    }
                    Instr::Collect { list, src } => {
                        let pair = List::cons(copy_if_set!(src), List::EMPTY);
                        let [Value::List(head), Value::List(tail)] = &mut slots[list.index()..list.index() + 2] else {
                            break 'fast;
                        };
                        if head.is_empty() {
                            *head = pair.clone();
                        }
                        tail.link(pair.clone());
                        *tail = pair;
                    }
                    Instr::Bind { name, src } => {
                        let value = copy_if_set!(src);
                        push(bindings, Binding { name, is_scoped: true, saved: replace(&mut slot!(name), value) });
                    }
                    Instr::Unbind { mut count } => {
                        while count > 0
                            && let Some(binding) = bindings.pop()
                        {
                            count -= u32::from(binding.is_scoped);
                            slot!(binding.name).assign(binding.saved);
                        }
                    }
                    Instr::EndTurn => {
                        while let Some(binding) = pop_if(bindings, |binding| !binding.is_scoped) {
                            slot!(binding.name).assign(binding.saved);
                        }
                    }
                    Instr::Local { name, src, earlier } => {
                        let Some(start) = scope.start() else { break 'fast };
                        if slot!(src).is_nothing() && !src.is_register() {
                            break 'fast;
                        }
                        if bindings.len() == start + usize::from(earlier) {
                            let value = slot!(src).clone();
                            bind!(name, value);
                            continue;
                        }
                        if bindings.len() > start + 32 {
                            break 'fast;
                        }
                        let value = slot!(src).clone();
                        let saved = replace(&mut slot!(name), value);
                        let mut locals = bindings[start..].iter().rev();
                        if locals
                            .find(|local| local.name == name || local.is_scoped)
                            .is_none_or(|local| local.name != name)
                        {
                            push(bindings, Binding { name, is_scoped: false, saved });
                        } else {
                            saved.discard();
                        }
                    }
                    Instr::Statement { at, is_in_block } => {
                        let clock = &mut runtime.clock;
                        let height = if is_in_block { 0 } else { frames.len() };
                        if clock.step + 1 >= clock.alarm || clock.is_watched(at, height) {
                            break 'fast;
                        }
                        clock.tick(frames.len());
                    }
                    Instr::Entry { at } => {
                        if runtime.clock.watches_calls || runtime.clock.is_watched(at, frames.len()) {
                            break 'fast;
                        }
                    }
                    Instr::Exit { name, src } => {
                        if runtime.clock.watches_calls {
                            break 'fast;
                        }
                        if let Some(src) = src {
                            runtime.clock.note_output(name, &slot!(src));
                        }
                    }
                    Instr::KeepFrame => {
                        if frames.len() < FULL_TRACE_DEPTH {
                            ahead.next();
                        }
                    }
                    Instr::SaveItem { index, array } => save_item(&mut runtime.journal, &slot!(index), &slot!(array)),
                    Instr::SaveTail { tail } => save_tail(&mut runtime.journal, &slot!(tail)),
                    Instr::Call { .. }
                    | Instr::CallWithOne { .. }
                    | Instr::TailCall { .. }
                    | Instr::Return { .. }
                    | Instr::Stop
                    | Instr::EndBlock { .. }
                    | Instr::Rare(Rare::Run | Rare::Apply { spread: false }) => {
                        break 'straight instr;
                    }
                    Instr::Primitive | Instr::Rare(_) => break 'fast,
                }
            };
            macro_rules! enter {
                ($callee:expr, $kind:expr, $scope:expr, $want:expr, $live:expr, $dst:expr) => {{
                    let live = if $live <= $callee.first_register { 0 } else { $live };
                    match usize::from(live) {
                        0 => {}
                        1 => push(saved, take(&mut slots[0])),
                        live => save_registers(&mut slots[..live], saved),
                    }
                    let (pc, dst, want) = ((instrs.len() - ahead.len()) as u32, $dst, $want);
                    let caller = replace(code, Rc::clone($callee));
                    push(frames, CallFrame { code: caller, pc, dst, scope: $scope, live, want, kind: $kind });
                    ahead = code.instrs.iter();
                }};
            }
            macro_rules! call {
                ($name:expr, $inputs:expr, $want:expr, $live:expr, $dst:expr) => {{
                    step!();
                    let Some(Some(callee)) = procedures.get($name.index()) else { break 'fast };
                    let (Some(names), inputs) = (&callee.plain_inputs, $inputs) else { break 'fast };
                    if frames.len() >= most_frames {
                        break 'fast;
                    }
                    let height = bindings.len();
                    pass_inputs!(names, inputs, bind, {
                        for (&name, input) in names.iter().zip(inputs) {
                            push(bindings, Binding { name, is_scoped: false, saved: slot!(input).clone() });
                        }
                        for binding in &mut bindings[height..] {
                            swap(&mut binding.saved, &mut slot!(binding.name));
                        }
                    });
                    enter!(callee, FrameKind::Procedure, replace(scope, Scope::starting_at(height)), $want, $live, $dst)
                }};
            }
            // The fields are read late, so that they need no registers while the inputs are bound.
            match transfer {
                Instr::CallWithOne { want, live, name, dst, input } => call!(name, &[*input][..], *want, *live, *dst),
                Instr::Call { want, live, name, dst, inputs } => {
                    call!(name, code.inputs_at(*inputs), *want, *live, *dst)
                }
                // A computed list or template that is compiled already.
                Instr::Rare(rare) => {
                    let site = &code.sites[instrs.len() - ahead.len() - 1];
                    let [block, inputs @ ..] = code.inputs_at(site.inputs) else { break 'fast };
                    let count = matches!(rare, Rare::Apply { .. }).then_some(inputs.len());
                    let Value::List(list) = &slot!(block) else {
                        let name = symbols.of_short(&slot!(block)).filter(|_| count.is_some());
                        let Some(name) = name.filter(|&name| !cache.is_macro(name)) else { break 'fast };
                        call!(name, inputs, site.want, site.live, site.dst);
                        continue;
                    };
                    let Some(callee) = cache.recent((list.identity(), count, site.want, code.dialect)) else {
                        break 'fast;
                    };
                    step!();
                    let (first, second) = match *inputs {
                        _ if frames.len() >= most_frames => break 'fast,
                        [] => (Value::Nothing, Value::Nothing),
                        [a] => (copy_if_set!(a), Value::Nothing),
                        [a, b] => (copy_if_set!(a), copy_if_set!(b)),
                        _ => break 'fast,
                    };
                    enter!(callee, FrameKind::Block, *scope, site.want, site.live, site.dst);
                    slots[0].assign(first);
                    slots[1].assign(second);
                }
                &Instr::TailCall { want, name, inputs } => {
                    let Some(Some(callee)) = procedures.get(name.index()) else { continue };
                    let is_same = Rc::ptr_eq(callee, code);
                    if !is_same && frames.len() < FULL_TRACE_DEPTH
                        || frames.last().is_none_or(|frame| frame.want != want)
                    {
                        continue;
                    }
                    step!();
                    let (Some(names), Some(start), inputs) =
                        (&callee.plain_inputs, scope.start(), code.inputs_at(inputs))
                    else {
                        break 'fast;
                    };
                    let locals = &bindings[start..];
                    for (at, &name) in names.iter().enumerate() {
                        if locals.get(at).is_none_or(|local| local.name != name) {
                            break 'fast;
                        }
                    }
                    pass_inputs!(names, inputs, assign, {
                        scratch.extend(inputs.iter().map(|input| slot!(input).clone()));
                        for name in names.iter().rev() {
                            slot!(name).assign(scratch.pop().unwrap_or_default());
                        }
                    });
                    if !is_same {
                        *code = Rc::clone(callee);
                    }
                    ahead = code.instrs.iter();
                }
                &Instr::Return { src } => {
                    let has_value = !slot!(src).is_nothing();
                    let Some(frame) = pop_if(frames, |frame| has_value && frame.want != Want::Nothing) else {
                        break 'fast;
                    };
                    let value = if src.is_register() { take(&mut slot!(src)) } else { slot!(src).clone() };
                    end_scope!(frame);
                    resume!(frame);
                    slot!(frame.dst).assign(value);
                }
                Instr::Stop => {
                    let Some(frame) = pop_if(frames, |frame| frame.want == Want::Nothing) else { break 'fast };
                    end_scope!(frame);
                    resume!(frame);
                }
                &Instr::EndBlock { src } => {
                    let has_value = !slot!(src).is_nothing();
                    let Some(frame) = pop_if(frames, |frame| has_value || frame.want != Want::Value) else {
                        break 'fast;
                    };
                    let result = take(&mut slot!(src));
                    resume!(frame);
                    if frame.want != Want::Nothing {
                        slot!(frame.dst).assign(result);
                    }
                }
                _ => break 'fast,
            }
        }
        self.pc = (code.instrs.len() - ahead.len()) as u32;
        runtime.meter.fuel = fuel;
    }
}
