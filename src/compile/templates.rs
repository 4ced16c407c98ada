//! Templates, and the iterators that apply them.

use std::rc::Rc;

use super::code::{Instr, Rare, Slot};
use super::emit::{Caller, Jumps, Operand};
use super::{Compiler, Dest, Meaning, advice};
use crate::builtins::{COMBINATIONS, ITERABLE, LIKE_DATA, NUMBERED_VARIABLES, REVERSED_DATA, SPLICED};
use crate::diagnostic::{Code, Problem};
use crate::limits::LONGEST_NAME;
use crate::runtime::{Form, Procedure, Shortcut};
use crate::syntax::{Call, Definition, Expr, ExprKind, Group, Item};
use crate::value::{Symbol, Value};

pub enum Template {
    /// `[? * 2]`
    Slots(Rc<Group>),
    /// `[[x] :x * 2]`
    Named(Vec<Symbol>, Rc<Group>),
    /// `"double`
    Procedure(Caller),
    /// `[[x] [output :x * 2]]`
    Lambda(Rc<Definition>),
    Computed(Operand),
    /// One that has been reported as a mistake.
    Unusable,
}

impl Compiler<'_> {
    pub(super) fn prepare(&mut self, template: &Expr, caller: Caller) -> Template {
        let group = match &template.kind {
            ExprKind::List(group) => group,
            ExprKind::Literal(value) => {
                let Some(name) = value.text() else {
                    self.dislike(
                        caller,
                        value,
                        template.span,
                        "it needs a template, such as [? * 2] or the name of a procedure",
                    );
                    return Template::Unusable;
                };
                self.bytes_read += name.len();
                let name = self.workspace.intern(&name[..name.floor_char_boundary(LONGEST_NAME)]);
                // A name that is unknown now may be defined by the time that it is applied.
                if self.meaning(name).is_none() && self.check.is_none() && template.span.is_known() {
                    return Template::Computed(self.settled_operand(template, caller));
                }
                return Template::Procedure(Caller { name, span: template.span });
            }
            _ => return Template::Computed(self.settled_operand(template, caller)),
        };
        let Some(names) = group.items().first().and_then(Item::group) else {
            return Template::Slots(Rc::clone(group));
        };
        let is_procedure = group.items().len() > 1 && group.items().iter().all(|item| item.group().is_some());
        let text = if is_procedure { group.items() } else { &group.items()[..1] };
        match Definition::from_text(caller.name, text, self.code.dialect, &mut self.workspace.symbols) {
            Ok(definition) if is_procedure => Template::Lambda(Rc::new(definition)),
            Ok(definition) if definition.required.len() == names.items().len() => {
                self.declare(&definition.required);
                Template::Named(definition.required, Rc::clone(group))
            }
            // It starts with a list that is data, as in `[[1 2] = ?]`.
            _ => Template::Slots(Rc::clone(group)),
        }
    }

    /// Gives `compile` the slots from which the template takes its inputs, holding `initial`.
    fn with_slots(
        &mut self,
        template: &Template,
        initial: &[Operand],
        caller: Caller,
        compile: impl FnOnce(&mut Self, &[Slot]),
    ) {
        let names: Vec<Symbol> = match template {
            Template::Slots(_) => (0..initial.len()).map(|index| self.workspace.template_slot(index).0).collect(),
            Template::Named(names, _) if names.len() == initial.len() => names.clone(),
            _ => {
                let registers: Vec<_> = initial.iter().map(|_| self.register()).collect();
                registers.iter().zip(initial).for_each(|(&register, &value)| self.emit_move(register, value, caller));
                return compile(self, &registers);
            }
        };
        let bindings: Vec<_> = names.iter().copied().zip(initial.iter().copied()).collect();
        self.with_bindings(&bindings, caller, |this| compile(this, &names));
    }

    /// Runs the template on `slots`, which came from `with_slots`. `dest` is a register or nothing.
    fn apply(&mut self, template: &Template, slots: &[Slot], caller: Caller, dest: Dest) {
        let inputs: Vec<_> = slots.iter().map(|&slot| caller.operand(slot)).collect();
        self.depth += 1;
        self.scoped(|this| match template {
            Template::Slots(group) => this.items(group.items(), caller, dest),
            Template::Named(names, group) if names.len() == slots.len() => {
                this.items(&group.items()[1..], caller, dest)
            }
            Template::Named(names, _) => {
                let (code, amount) = if slots.len() < names.len() {
                    (Code::TooFewInputs, "not enough")
                } else {
                    (Code::TooManyInputs, "too many")
                };
                let problem = Problem::new(code, caller.span, format!("{amount} inputs to the template"));
                this.mistake(problem.hint(format!("it names {}, and is given {}", names.len(), slots.len())));
            }
            Template::Procedure(callee) => {
                let inputs = slots.iter().map(|&slot| Expr::new(ExprKind::Variable(slot), caller.span)).collect();
                let call = Call { name: callee.name, name_span: callee.span, inputs };
                match this.meaning(callee.name) {
                    Some(Meaning::Procedure(procedure)) if !procedure.signature().arity.allows(slots.len()) => {
                        this.mistake(advice::wrong_count(this.workspace, *callee, Some(&procedure), slots.len()));
                    }
                    // `map "print …` is wrong only if there is something to map.
                    Some(Meaning::Procedure(Procedure::Builtin(_))) if this.check.is_some() => {}
                    _ => this.call(&call, dest),
                }
            }
            Template::Lambda(definition) => {
                let index = this.code.lambdas.len() as u32;
                this.code.lambdas.push(Rc::clone(definition));
                this.emit_rare(Rare::Lambda { index }, caller, &inputs, dest);
            }
            Template::Computed(template) => {
                _ = this.emit_rare(Rare::Apply { spread: false }, caller, &[&[*template], &inputs[..]].concat(), dest)
            }
            Template::Unusable => {}
        });
        self.depth -= 1;
    }

    /// Applies the template once, to inputs that are in registers.
    pub(super) fn apply_to(&mut self, template: &Template, inputs: &[Operand], caller: Caller, dest: Dest) {
        self.scoped(|this| {
            this.with_slots(template, inputs, caller, |this, slots| this.apply(template, slots, caller, dest))
        });
    }

    fn apply_for_value(&mut self, template: &Template, slots: &[Slot], caller: Caller) -> Operand {
        self.consumer = caller.name;
        let result = caller.operand(self.register());
        self.apply(template, slots, caller, Dest::value(result.slot));
        result
    }

    /// Applies the template as a condition, and jumps if that is false.
    fn apply_as_test(&mut self, template: &Template, slots: &[Slot], caller: Caller) -> Jumps {
        let direct = match template {
            Template::Slots(group) => self.branch_on_items(group.items(), false, caller),
            Template::Named(names, group) if names.len() == slots.len() => {
                self.branch_on_items(&group.items()[1..], false, caller)
            }
            _ => None,
        };
        direct.unwrap_or_else(|| {
            let truth = self.apply_for_value(template, slots, caller);
            self.branch_on(truth, false, caller)
        })
    }

    /// Runs `body` with the items of `data` in `slots`, keeping `?rest` and `?index` in step.
    pub(super) fn each_item(&mut self, data: &[Operand], slots: &[Slot], caller: Caller, body: impl FnOnce(&mut Self)) {
        let cursors: Vec<_> = (0..data.len()).map(|index| self.workspace.template_slot(index).1).collect();
        let mut bindings = vec![(self.workspace.special.index, self.constant(0.0.into(), caller))];
        for (&cursor, &data) in cursors.iter().zip(data) {
            let items = Operand { slot: self.register(), ..data };
            self.emit_primitive(&ITERABLE, caller, &[data], Dest::value(items.slot));
            bindings.push((cursor, items));
        }
        let (first, butfirst) = (self.named("first"), self.named("butfirst"));
        self.with_bindings(&bindings, caller, |this| {
            let turn = |this: &mut Self| {
                for ((&a, &dst), &data) in cursors.iter().zip(slots).zip(data).skip(1) {
                    let cursor = [Operand { slot: a, ..data }];
                    this.emit_for(Instr::First { dst, a }, first, caller, &cursor, Dest::value(dst));
                    this.emit_for(Instr::ButFirst { dst: a, a }, butfirst, caller, &cursor, Dest::value(a));
                }
                let start = this.here();
                body(this);
                if this.may_make_locals(start) {
                    this.emit(Instr::EndTurn, caller);
                }
            };
            this.loop_around(caller, turn, |this, to| {
                _ = this.emit(Instr::Next { cursor: cursors[0], item: slots[0], to }, caller)
            });
        });
    }

    /// Whether the instructions from `start` on could make a variable local.
    fn may_make_locals(&self, start: u32) -> bool {
        let emitted = self.code.instrs.iter().zip(&self.code.sites).skip(start as usize);
        emitted.into_iter().any(|(instr, site)| {
            let shortcut = site.primitive.and_then(|primitive| primitive.shortcut);
            matches!(instr, Instr::Local { .. } | Instr::Condition { .. } | Instr::Rare(_))
                || matches!(shortcut, Some(Shortcut::Local | Shortcut::LocalMake))
        })
    }

    fn iterate(
        &mut self,
        template: &Template,
        data: &[Operand],
        caller: Caller,
        body: impl FnOnce(&mut Self, &[Slot]),
    ) {
        self.with_slots(template, data, caller, |this, slots| {
            this.each_item(data, slots, caller, |this| body(this, slots))
        });
    }

    fn data(&mut self, inputs: &[Expr], caller: Caller) -> Vec<Operand> {
        inputs.iter().map(|input| self.settled_operand(input, caller)).collect()
    }

    /// Two registers in which `Collect` builds a list.
    pub(super) fn collection(&mut self, caller: Caller) -> Operand {
        let list = self.fresh(Value::EMPTY_LIST, caller);
        self.fresh(Value::EMPTY_LIST, caller);
        list
    }

    pub(super) fn foreach(&mut self, call: &Call) {
        let caller = call.into();
        let data = self.data(&call.inputs[..call.inputs.len() - 1], caller);
        let template = self.prepare(&call.inputs[data.len()], caller);
        self.iterate(&template, &data, caller, |this, slots| this.apply(&template, slots, caller, Dest::Discard));
    }

    pub(super) fn map(&mut self, form: Form, call: &Call, dest: Dest) {
        let caller = call.into();
        let (template, data) = (self.prepare(&call.inputs[0], caller), self.data(&call.inputs[1..], caller));
        let list = self.collection(caller);
        self.iterate(&template, &data, caller, |this, slots| {
            let result = this.apply_for_value(&template, slots, caller);
            this.emit(Instr::Collect { list: list.slot, src: result.slot }, caller);
        });
        self.emit_primitive(if form == Form::Map { &LIKE_DATA } else { &SPLICED }, caller, &[list, data[0]], dest);
    }

    /// `filter`, or `find`, which stops at the first match.
    pub(super) fn select(&mut self, form: Form, call: &Call, dest: Dest) {
        let caller: Caller = call.into();
        let (template, data) = (self.prepare(&call.inputs[0], caller), self.data(&call.inputs[1..], caller));
        let result = self.collection(caller);
        self.iterate(&template, &data, caller, |this, slots| {
            let rejected = this.apply_as_test(&template, slots, caller);
            if form == Form::Filter {
                this.emit(Instr::Collect { list: result.slot, src: slots[0] }, caller);
            } else {
                let cursor = this.workspace.template_slot(0).1;
                this.emit_move(result.slot, caller.operand(slots[0]), caller);
                this.emit_constant(cursor, Value::EMPTY_LIST, caller);
            }
            this.land(rejected);
        });
        if form == Form::Filter {
            self.emit_primitive(&LIKE_DATA, caller, &[result, data[0]], dest);
        } else {
            self.with_value(caller, dest, |this, dst| this.emit_move(dst, result, caller));
        }
    }

    /// Folds from the right, so it walks the data reversed.
    pub(super) fn reduce(&mut self, call: &Call, dest: Dest) {
        let caller: Caller = call.into();
        let (template, data) = (self.prepare(&call.inputs[0], caller), self.settled_operand(&call.inputs[1], caller));
        let (total, first, butfirst) = (caller.operand(self.register()), self.named("first"), self.named("butfirst"));
        self.emit_primitive(&REVERSED_DATA, caller, &[data], Dest::value(data.slot));
        self.emit_primitive(first, caller, &[data], Dest::value(total.slot));
        self.emit_primitive(butfirst, caller, &[data], Dest::value(data.slot));
        self.with_slots(&template, &[total, total], caller, |this, slots| {
            this.each_item(&[data], slots, caller, |this| {
                let result = this.apply_for_value(&template, slots, caller);
                this.emit_move(slots[1], result, caller);
            });
            this.emit_move(total.slot, caller.operand(slots[1]), caller);
        });
        self.with_value(caller, dest, |this, dst| this.emit_move(dst, total, caller));
    }

    pub(super) fn cross_map(&mut self, call: &Call, dest: Dest) {
        let caller: Caller = call.into();
        let data = self.data(&call.inputs, caller);
        let (list, each) = (self.collection(caller), caller.operand(self.register()));
        self.emit_primitive(&COMBINATIONS, caller, &data[1..], Dest::value(each.slot));
        self.each_item(&[each], &[each.slot], caller, |this| {
            this.consumer = caller.name;
            this.emit_primitive(&NUMBERED_VARIABLES, caller, &[each], Dest::Discard);
            this.emit_rare(Rare::Apply { spread: true }, caller, &[data[0], each], Dest::value(each.slot));
            this.emit(Instr::Collect { list: list.slot, src: each.slot }, caller);
        });
        self.with_value(caller, dest, |this, dst| this.emit_move(dst, list, caller));
    }

    /// `cascade end template start template start … final`, where `end` is a count or a test.
    pub(super) fn cascade(&mut self, call: &Call, dest: Dest) {
        let caller: Caller = call.into();
        let end = self.settled_operand(&call.inputs[0], caller);
        let pairs = call.inputs[1..].chunks_exact(2);
        let last = pairs.remainder().first();
        let (templates, values): (Vec<_>, Vec<_>) =
            pairs.map(|pair| (self.prepare(&pair[0], caller), self.settled_operand(&pair[1], caller))).unzip();
        let last = last.map(|template| self.prepare(template, caller));
        let test = if let ExprKind::List(_) = call.inputs[0].kind {
            self.prepare(&call.inputs[0], caller)
        } else {
            Template::Computed(end)
        };
        let results: Vec<_> = values.iter().map(|_| caller.operand(self.register())).collect();
        let (is_count, truth) = (caller.operand(self.register()), caller.operand(self.register()));
        let (numberp, greaterp, sum) = (self.named("numberp"), self.named("greaterp"), self.named("sum"));
        let (index, one) = (caller.operand(self.workspace.special.index), self.constant(1.0.into(), caller));
        self.emit_primitive(numberp, caller, &[end], Dest::value(is_count.slot));
        let consumer = std::mem::replace(&mut self.consumer, caller.name);
        self.with_bindings(&[(index.slot, one)], caller, |this| {
            let turn = |this: &mut Self| {
                for (template, result) in templates.iter().zip(&results) {
                    this.apply_to(template, &values, caller, Dest::value(result.slot));
                }
                values.iter().zip(&results).for_each(|(value, &result)| this.emit_move(value.slot, result, caller));
                this.emit_for(
                    Instr::Add { dst: index.slot, a: index.slot, b: one.slot },
                    sum,
                    caller,
                    &[index, one],
                    Dest::value(index.slot),
                );
            };
            this.loop_around(caller, turn, |this, top| {
                let by_test = this.branch_on(is_count, false, caller);
                this.emit_primitive(greaterp, caller, &[index, end], Dest::value(truth.slot));
                let decided = this.jump(caller);
                this.land(by_test);
                this.apply_to(&test, &values, caller, Dest::value(truth.slot));
                this.land(decided);
                let again = this.branch_on(Operand { span: end.span, ..truth }, false, caller);
                this.aim(again, top);
            });
            this.consumer = consumer;
            match &last {
                Some(template) => this.apply_to(template, &values, caller, dest),
                None => this.with_value(caller, dest, |this, dst| this.emit_move(dst, values[0], caller)),
            }
        });
    }

    /// `transfer end template inbasket`, where `?in` and `?out` are the two slots.
    pub(super) fn transfer(&mut self, call: &Call, dest: Dest) {
        let caller: Caller = call.into();
        let end = self.settled_operand(&call.inputs[0], caller);
        let (template, data) = (self.prepare(&call.inputs[1], caller), self.settled_operand(&call.inputs[2], caller));
        let (each, out, truth) =
            (caller.operand(self.register()), self.fresh(Value::EMPTY_LIST, caller), caller.operand(self.register()));
        let (emptyp, cursor) = (self.named("emptyp"), self.workspace.template_slot(0).1);
        self.each_item(&[data], &[each.slot], caller, |this| {
            this.consumer = caller.name;
            let untested =
                this.emit_for(Instr::IfEmpty { when: true, a: end.slot, to: 0 }, emptyp, caller, &[end], Dest::Discard);
            this.apply_to(&Template::Computed(end), &[each, out], caller, Dest::value(truth.slot));
            let go_on = this.branch_on(truth, false, caller);
            this.emit_constant(cursor, Value::EMPTY_LIST, caller);
            let done = this.jump(caller);
            this.land([vec![untested], go_on].concat());
            this.apply_to(&template, &[each, out], caller, Dest::value(truth.slot));
            this.emit_move(out.slot, truth, caller);
            this.land(done);
        });
        self.with_value(caller, dest, |this, dst| this.emit_move(dst, out, caller));
    }
}
