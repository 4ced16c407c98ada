//! Values, operators and calls.

use super::code::{Instr, Rare, Site, Slot, Want};
use super::emit::{Callee, Operand};
use super::{Compiler, Dest, Meaning};
use crate::analysis::{Accessor, mistakes};
use crate::builtins::{BOTH, COPIED_ARRAY, EITHER, INT_QUOTIENT, ROUND_QUOTIENT};
use crate::diagnostic::{ErrorNumber, Problem};
use crate::message::CheckMessage;
use crate::runtime::{Action, Fault, Form, Kind, Primitive, Procedure, Shortcut, command};
use crate::source::Span;
use crate::syntax::{Call, Dialect, Expr, ExprKind, Operator, opcode_twin};
use crate::value::{Symbol, Value, small_integer};

static MACRO_RESULT: Primitive =
    command("", "result", |_, inputs| match &inputs[0] {
        Value::Nothing => Err(Fault::new(ErrorNumber::MacroResult, CheckMessage::MacroReturnedNothing)
            .hint(CheckMessage::MacroOutputsList)),
        Value::Array(_) => {
            Err(Fault::new(ErrorNumber::MacroResult, CheckMessage::MacroReturnedNonList { value: inputs[0].brief() }))
        }
        _ => Ok(Value::Nothing),
    });

impl From<&Call> for Callee {
    fn from(call: &Call) -> Self {
        Self { name: call.name, span: call.name_span }
    }
}

impl Compiler<'_> {
    pub(super) fn expr(&mut self, expr: &Expr, dest: Dest) {
        self.depth += 1;
        self.scoped(|this| match &expr.kind {
            ExprKind::Call(call) | ExprKind::WrongCount(call) if let Some(problem) = this.foreign_habit(call, dest) => {
                this.fail_when_reached(problem)
            }
            ExprKind::Call(call) => this.call(call, dest),
            ExprKind::Opcode(opcode, distance) => this.opcode(*opcode, distance.as_deref(), expr.span, dest),
            ExprKind::Mistake(problem) => this.fail_when_reached((**problem).clone()),
            ExprKind::WrongCount(call) => this.miscounted(call),
            ExprKind::Unknown(call) => this.unknown(call, dest),
            _ if dest.slot().is_none() => this.output_or_reject(expr, dest),
            _ => this.value(expr, dest.slot().unwrap_or(Symbol(0))),
        });
        self.depth -= 1;
    }

    fn foreign_habit(&self, call: &Call, dest: Dest) -> Option<Problem> {
        let primitive = self.primitive_of(call).filter(|primitive| !primitive.qualities.is_empty())?;
        mistakes::foreign_habit(&primitive.description(), call, dest.want() == Want::Nothing)
    }

    /// A value that goes out of the procedure, or that nothing takes.
    fn output_or_reject(&mut self, expr: &Expr, dest: Dest) {
        let callee = Callee { name: self.consumer, span: expr.span };
        let value = self.operand(expr);
        if dest == Dest::Output {
            return self.leave(Some(value), callee);
        }

        self.emit_rare(Rare::Unused, callee, &[value], Dest::Discard);
    }

    fn value(&mut self, expr: &Expr, dst: Slot) {
        let callee = Callee { name: self.consumer, span: expr.span };
        match &expr.kind {
            ExprKind::Variable(name) => self.emit_move(dst, callee.operand(*name), callee),
            ExprKind::Chain(first, links) => self.chain(first, links, dst),
            ExprKind::Array(array) => {
                let original = self.fresh(array.clone().into(), callee);
                self.emit_primitive(&COPIED_ARRAY, callee, &[original], Dest::value(dst));
            }
            ExprKind::Negate(operand) => {
                self.consumer = self.workspace.intern("-");
                let (callee, inputs) = (
                    Callee { name: self.consumer, ..callee },
                    [self.constant(0.0.into(), callee), self.operand(operand)],
                );
                let difference = self.named("difference");
                self.apply_primitive(difference, callee, &inputs, Dest::value(dst));
            }
            _ => self.emit_constant(dst, expr.literal().unwrap_or_default(), callee),
        }
    }

    /// A slot that holds the value of `expr`: a variable or constant as it is, or a new register.
    pub(super) fn operand(&mut self, expr: &Expr) -> Operand {
        let callee = Callee { name: self.consumer, span: expr.span };
        match &expr.kind {
            ExprKind::Variable(name) => return callee.operand(*name),
            ExprKind::Literal(value) => return self.constant(value.clone(), callee),
            ExprKind::Call(call) => {
                if let Some(slot) = self.variable_behind(call) {
                    return callee.operand(slot);
                }
            }
            _ => {}
        }
        self.copied(expr)
    }

    /// A new register that holds the value of `expr`, whatever happens to variables afterwards.
    pub(super) fn copied(&mut self, expr: &Expr) -> Operand {
        let slot = self.register();
        self.expr(expr, Dest::value(slot));
        Operand { slot, span: expr.span }
    }

    /// In `:x + f`, `f` may change `x`, so that is read first.
    pub(super) fn operand_before(&mut self, expr: &Expr, may_assign: bool) -> Operand {
        if may_assign && !matches!(expr.kind, ExprKind::Literal(_)) { self.copied(expr) } else { self.operand(expr) }
    }

    pub(super) fn operands(&mut self, inputs: &[Expr], name: Symbol) -> Vec<Operand> {
        let consumer = std::mem::replace(&mut self.consumer, name);
        let last_risk = inputs.iter().rposition(|input| input.may_assign).unwrap_or(0);
        let operands =
            inputs.iter().enumerate().map(|(index, input)| self.operand_before(input, index < last_risk)).collect();
        self.consumer = consumer;
        operands
    }

    /// The variable that a call merely reads: `?`, `repcount`, or one without its colon.
    fn variable_behind(&mut self, call: &Call) -> Option<Slot> {
        let primitive = match self.meaning(call.name).filter(|_| call.inputs.is_empty())? {
            Meaning::Accessor(Accessor::Getter) => return Some(call.name),
            Meaning::Procedure(Procedure::Builtin(primitive)) => primitive,
            _ => return None,
        };
        let number = match (primitive.shortcut, primitive.action) {
            (Some(Shortcut::RepCount), _) => return Some(self.workspace.special.repcount),
            (Some(Shortcut::Slot), _) => 1,
            (_, Action::Form(Form::NumberedSlot(number))) => number,
            _ => return None,
        };
        Some(self.workspace.template_slot(usize::from(number) - 1).0)
    }

    /// A built-in, even if a script has taken its name.
    pub(super) fn named(&mut self, name: &str) -> &'static Primitive {
        self.workspace.standard(name).expect("the compiler names only built-ins that are in the table")
    }

    pub(super) fn operator(&mut self, operator: Operator, span: Span) -> (&'static Primitive, Callee) {
        let (sign, name) = operator.names();
        self.consumer = self.workspace.intern(sign);
        let primitive = match operator {
            Operator::And => &BOTH,
            Operator::Or => &EITHER,
            _ => self.named(name),
        };
        (primitive, Callee { name: self.consumer, span })
    }

    /// The two operands of the last operator of a chain.
    pub(super) fn chain_operands(
        &mut self,
        first: &Expr,
        links: &[(Operator, Span, Expr)],
    ) -> (&'static Primitive, Callee, [Operand; 2]) {
        let (mut primitive, mut callee) = self.operator(links[0].0, links[0].1);
        let base = self.registers;
        let mut pair = [self.operand_before(first, links[0].2.may_assign), self.operand(&links[0].2)];
        for (operator, span, right) in &links[1..] {
            self.registers = base;
            let slot = self.register();
            self.apply_primitive(primitive, callee, &pair, Dest::value(slot));
            (primitive, callee) = self.operator(*operator, *span);
            pair = [Operand { slot, span: pair[0].span.to(pair[1].span) }, self.operand(right)];
        }
        (primitive, callee, pair)
    }

    /// A register that is about to be written need not be kept while the operands are found.
    pub(super) fn release_result_register(&mut self, dst: Option<Slot>) {
        if dst.is_some_and(|dst| dst.0 + 1 == self.registers) {
            self.registers -= 1;
        }
    }

    fn chain(&mut self, first: &Expr, links: &[(Operator, Span, Expr)], dst: Slot) {
        self.release_result_register(Some(dst));
        let (primitive, callee, pair) = self.chain_operands(first, links);
        self.apply_primitive(primitive, callee, &pair, Dest::value(dst));
    }

    fn opcode(&mut self, opcode: u8, distance: Option<&Expr>, span: Span, dest: Dest) {
        let twin = opcode_twin(opcode).unwrap_or("halt");
        let angle = matches!(opcode, 3 | 4).then(|| Expr::constant(90.0.into(), span));
        let call = Call {
            name: self.workspace.intern(twin),
            name_span: span,
            inputs: distance.cloned().or(angle).into_iter().collect(),
        };
        let primitive = self.named(twin);
        self.builtin(primitive, &call, dest);
    }

    pub(super) fn miscounted(&mut self, call: &Call) {
        let callable = self.workspace.procedure(call.name).map(|procedure| procedure.callable());
        let problem =
            mistakes::wrong_count(&self.workspace.symbols, call.name, call.name_span, callable, call.inputs.len());
        // The inputs run first, since one that is unknown is likelier to be the mistake.
        self.operands(&call.inputs, call.name);
        self.fail_when_reached(problem);
    }

    fn unknown(&mut self, call: &Call, dest: Dest) {
        self.in_register(call.into(), dest, |this, dest| _ = this.emit_rare(Rare::Unknown, call.into(), &[], dest));
    }

    /// Compiles something that can leave its result only in a register.
    pub(super) fn in_register(&mut self, callee: Callee, dest: Dest, compile: impl FnOnce(&mut Self, Dest)) {
        if dest == Dest::Finish {
            return compile(self, Dest::Discard);
        }
        if dest == Dest::Discard || dest.slot().is_some_and(Symbol::is_register) {
            return compile(self, dest);
        }
        self.scoped(|this| {
            let result = callee.operand(this.register());
            compile(this, Dest::value(result.slot));
            match dest.slot() {
                Some(dst) => this.emit_move(dst, result, callee),
                None => this.leave(Some(result), callee),
            }
        });
    }

    pub(super) fn form_of(&self, call: &Call) -> Option<Form> {
        match self.primitive_of(call)?.action {
            Action::Form(form) => Some(form),
            _ => None,
        }
    }

    pub(super) fn primitive_of(&self, call: &Call) -> Option<&'static Primitive> {
        match self.meaning(call.name)? {
            Meaning::Procedure(Procedure::Builtin(primitive)) => Some(primitive),
            _ => None,
        }
    }

    pub(super) fn call(&mut self, call: &Call, dest: Dest) {
        if let Some(slot) = self.variable_behind(call) {
            return self.expr(&Expr::new(ExprKind::Variable(slot), call.name_span), dest);
        }
        match self.meaning(call.name) {
            Some(Meaning::Procedure(Procedure::Builtin(primitive))) => self.builtin(primitive, call, dest),
            Some(Meaning::Procedure(procedure)) if procedure.is_macro() => {
                self.in_register(call.into(), dest, |this, dest| {
                    let expansion = Callee::from(call).operand(this.register());
                    this.procedure_call(call, Dest::Into(expansion.slot, Want::Either));
                    this.emit_primitive(&MACRO_RESULT, call.into(), &[expansion], Dest::Discard);
                    this.emit_rare(Rare::Run, call.into(), &[expansion], dest);
                })
            }
            Some(Meaning::Procedure(_)) => self.procedure_call(call, dest),
            Some(Meaning::Accessor(Accessor::Setter(variable))) if call.inputs.len() == 1 => {
                self.consumer = call.name;
                self.expr(&call.inputs[0], Dest::value(variable));
                self.without_value(call.into(), dest);
            }
            _ => self.unknown(call, dest),
        }
    }

    pub(super) fn can_tail_call(&self) -> bool {
        self.returns_directly() && self.bindings == 0 && !self.marks_statements
    }

    fn returns_directly(&self) -> bool {
        self.code.definition.is_some() && self.catches == 0 && !self.code.is_traced
    }

    /// Ends the procedure, with a value or without.
    pub(super) fn leave(&mut self, value: Option<Operand>, callee: Callee) {
        let instr = match value {
            _ if !self.returns_directly() => Instr::Rare(Rare::Leave),
            Some(value) => Instr::Return { src: value.slot },
            None => Instr::Stop,
        };
        self.emit_reading(instr, callee, value.as_slice());
    }

    pub(super) fn procedure_call(&mut self, call: &Call, dest: Dest) {
        let is_tail = matches!(dest, Dest::Finish | Dest::Output) && self.can_tail_call();
        let plain = match dest {
            Dest::Output => Dest::value(self.register()),
            other => other,
        };
        self.release_result_register(plain.slot());
        let live = self.registers as u16;
        let inputs = self.operands(&call.inputs, call.name);
        let site = Site { live, ..self.site(call.into(), &inputs, plain) };
        let Site { want, name, dst, inputs, .. } = site;
        if is_tail {
            self.push(Instr::TailCall { want, name, inputs }, site);
        }
        let instr = match *self.code.inputs_at(inputs) {
            [input] => Instr::CallWithOne { want, live, name, dst, input },
            _ => Instr::Call { want, live, name, dst, inputs },
        };
        self.push(instr, site);
        if dest == Dest::Output {
            self.leave(Some(Callee::from(call).operand(dst)), call.into());
        }
    }

    pub(super) fn builtin(&mut self, primitive: &'static Primitive, call: &Call, dest: Dest) {
        match primitive.action {
            Action::Form(form) => self.form(form, primitive, call, dest),
            Action::Unsupported(reason) => {
                self.fail_when_reached(mistakes::unsupported(self.workspace.name(call.name), call.name_span, reason))
            }
            Action::Call(_) if self.assignment(primitive, call) => self.without_value(call.into(), dest),
            Action::Call(_) => self.scoped(|this| {
                let dest = if dest == Dest::Finish { Dest::Discard } else { dest };
                if dest == Dest::Output {
                    return this.in_register(call.into(), dest, |this, dest| this.builtin(primitive, call, dest));
                }
                this.release_result_register(dest.slot());
                if !this.element(primitive, call, dest) && !this.whole_quotient(primitive, call, dest) {
                    let inputs = this.operands(&call.inputs, call.name);
                    this.apply_primitive(primitive, call.into(), &inputs, dest);
                }
            }),
        }
    }

    /// Compiles `mditem list row column :array` so that it needs no list, if `call` is that.
    fn element(&mut self, primitive: &'static Primitive, call: &Call, dest: Dest) -> bool {
        let (Some(Shortcut::MdItem), Some(_), [indexes, array]) = (primitive.shortcut, dest.slot(), &call.inputs[..])
        else {
            return false;
        };
        let (ExprKind::Call(listing), ExprKind::Variable(_)) = (&indexes.kind, &array.kind) else { return false };
        let list = self.primitive_of(listing).filter(|list| list.shortcut == Some(Shortcut::List));
        let Some(list) = list.filter(|_| listing.inputs.len() == 2) else { return false };
        let (pair, array) = (self.operands(&listing.inputs, listing.name), self.operand(array));
        let indexes = Operand { slot: self.register(), span: indexes.span };
        self.emit(Instr::Element { row: pair[0].slot, column: pair[1].slot, array: array.slot }, call.into());
        self.emit_primitive(list, listing.into(), &pair, Dest::value(indexes.slot));
        self.emit_primitive(primitive, call.into(), &[indexes, array], dest);
        true
    }

    /// Compiles `int a / b` or `round a / b` so that no float stands between the two, if `call` is that.
    fn whole_quotient(&mut self, primitive: &Primitive, call: &Call, dest: Dest) -> bool {
        let fused = match primitive.shortcut {
            _ if self.workspace.vocabulary.school.rules.rounds_integers => return false,
            Some(Shortcut::Int) => &INT_QUOTIENT,
            Some(Shortcut::Round) => &ROUND_QUOTIENT,
            _ => return false,
        };
        let divides = |primitive: &Primitive| primitive.shortcut == Some(Shortcut::Divide);
        let consumer = self.consumer;
        let (callee, pair) = match &call.inputs[0].kind {
            ExprKind::Chain(first, links) if matches!(links[..], [.., (Operator::Divide, ..)]) => {
                let (_, callee, pair) = self.chain_operands(first, links);
                (callee, pair.to_vec())
            }
            ExprKind::Call(inner) if inner.inputs.len() == 2 && self.primitive_of(inner).is_some_and(divides) => {
                (inner.into(), self.operands(&inner.inputs, inner.name))
            }
            _ => return false,
        };
        self.consumer = consumer;
        self.emit_primitive(fused, callee, &pair, dest);
        true
    }

    fn apply_primitive(&mut self, primitive: &'static Primitive, callee: Callee, inputs: &[Operand], dest: Dest) {
        let slots: Vec<_> = inputs.iter().take(4).map(|input| input.slot).collect();
        let instr = match (primitive.shortcut, dest.slot(), &slots[..]) {
            (Some(Shortcut::Add), Some(dst), &[a, b]) => Instr::Add { dst, a, b },
            (Some(Shortcut::Subtract), Some(dst), &[a, b]) => Instr::Subtract { dst, a, b },
            (Some(Shortcut::Multiply), Some(dst), &[a, b]) => Instr::Multiply { dst, a, b },
            (Some(Shortcut::Divide), Some(dst), &[a, b]) => Instr::Divide { dst, a, b },
            (Some(Shortcut::Remainder), Some(dst), &[a, b]) => Instr::Remainder { dst, a, b },
            (Some(Shortcut::First), Some(dst), &[a]) => Instr::First { dst, a },
            (Some(Shortcut::ButFirst), Some(dst), &[a]) => Instr::ButFirst { dst, a },
            (Some(Shortcut::Fput), Some(dst), &[a, b]) => Instr::Fput { dst, a, b },
            (Some(Shortcut::Lput), Some(dst), &[item, list]) if dst == list => Instr::Append { list, item },
            (Some(Shortcut::Item), Some(dst), &[a, b]) => match self.written_index(a) {
                Some(index) => Instr::ItemAt { dst, index, thing: b },
                None => Instr::Item { dst, a, b },
            },
            (Some(Shortcut::SetItem), None, &[index, array, value]) if !self.mode.watches_builtins() => {
                match self.written_index(index) {
                    Some(index) => Instr::SetItemAt { index, array, value },
                    None => Instr::SetItem { index, array, value },
                }
            }
            (Some(Shortcut::Truth(truth)), Some(dst), _) => return self.emit_constant(dst, truth.into(), callee),
            _ => return self.emit_primitive(primitive, callee, inputs, dest),
        };
        self.emit_for(instr, primitive, callee, inputs, dest);
    }

    fn written_index(&self, slot: Slot) -> Option<u16> {
        small_integer(self.workspace.constant_in(slot)?)?.try_into().ok()
    }

    /// Compiles `make`, `local` or `localmake` of names that are written out, if `call` is that.
    fn assignment(&mut self, primitive: &Primitive, call: &Call) -> bool {
        let Some(shortcut @ (Shortcut::Make | Shortcut::Local | Shortcut::LocalMake)) = primitive.shortcut else {
            return false;
        };
        let named = if shortcut == Shortcut::Local { &call.inputs[..] } else { &call.inputs[..1] };
        let mut names = Vec::new();
        for name in named.iter().map(Expr::literal) {
            match name {
                Some(Value::List(list)) if shortcut == Shortcut::Local => names.extend(list.iter()),
                other => names.push(other.unwrap_or_default()),
            }
        }
        let names: Option<Vec<_>> = names.iter().map(|name| Some(self.workspace.intern(&name.text()?))).collect();
        let Some(names) = names else {
            return false;
        };
        self.declare(&names);
        if self.mode.is_tracing || names.iter().any(|&name| self.workspace.is_traced(Kind::Variable, name)) {
            return false;
        }
        self.scoped(|this| {
            this.consumer = call.name;
            if shortcut == Shortcut::Make {
                return this.expr(&call.inputs[1], Dest::value(names[0]));
            }
            let value = if shortcut == Shortcut::LocalMake {
                this.operand(&call.inputs[1])
            } else {
                let dst = this.register();
                this.emit(Instr::Clear { dst }, call.into());
                Callee::from(call).operand(dst)
            };
            for name in names {
                let local = this.local(name, value.slot);
                this.emit_reading(local, call.into(), &[value]);
            }
        });
        true
    }

    /// Notes that these are variables, for code that names them without a colon.
    pub(super) fn declare(&mut self, names: &[Symbol]) {
        if self.code.dialect == Dialect::Logo && self.locals.len() < 64 {
            self.locals.extend(names);
        }
    }
}
