//! The walk over values, operators and calls.

use super::walk::ValueUse::{Discarded, Needed};
use super::walk::{Context, ValueUse, Walker};
use super::{Accessor, Callable, MOST_PROBLEMS, Meaning, NameUse, NodeKind, mistakes};
use crate::message::CheckMessage;
use crate::source::Span;
use crate::syntax::{Call, Description, Dialect, Expr, ExprKind, Item, Operator, Quality, Role, opcode_builtin};
use crate::value::{Symbol, Value};

impl Walker<'_> {
    pub(super) fn expr(&mut self, expr: &Expr, usage: ValueUse) {
        use ExprKind::{Mistake, Opcode, Unknown, WrongCount};
        let is_call_or_mistake =
            matches!(expr.kind, ExprKind::Call(_) | WrongCount(_) | Unknown(_) | Opcode(..) | Mistake(_));
        self.context.depth += 1;
        match &expr.kind {
            ExprKind::Call(call) => self.call(call, true, usage),
            WrongCount(call) => self.call(call, false, usage),
            Unknown(call) => self.unknown_call(call, usage),
            Opcode(opcode, distance) => self.opcode(*opcode, distance.as_deref(), expr.span, usage),
            Mistake(problem) => {
                self.add_node(problem.span, |_| NodeKind::Mistake { message: problem.message.to_string() });
                self.report((**problem).clone());
            }
            ExprKind::Literal(value) => self.atom(value, expr.span),
            ExprKind::Array(_) => self.add_node(expr.span, |_| NodeKind::Array),
            ExprKind::List(group) => self.data(&Item::list(group, expr.span)),
            ExprKind::Variable(name) => {
                self.add_node(expr.span, |symbols| NodeKind::Variable { name: symbols.name(*name).into() });
                self.exports.variables.read.insert(*name);
                if self.checks_variables && !self.context.is_muted && !self.exports.variables.is_declared(*name) {
                    self.reads.push(NameUse { name: *name, span: expr.span, consumer: None });
                }
            }
            ExprKind::Chain(first, links) => self.chain(first, links),
            ExprKind::Negate(operand) => {
                self.add_node(expr.span, |_| NodeKind::Negation);
                let minus = self.environment.symbols_mut().intern("-");
                self.input(operand, minus);
            }
        }
        if usage == Discarded && !is_call_or_mistake {
            self.report_arity_error(mistakes::unused_value(expr.literal().as_ref(), expr.span));
        }
        self.context.depth -= 1;
    }

    fn chain(&mut self, first: &Expr, links: &[(Operator, Span, Expr)]) {
        for (index, (operator, span, right)) in links.iter().enumerate() {
            let sign = operator.sign();
            self.add_named_node(first.outer.to(right.outer), *span, |_| NodeKind::Operator(sign));
            let sign = self.environment.symbols_mut().intern(sign);
            if index == 0 {
                self.input(first, sign);
            }
            self.input(right, sign);
        }
    }

    pub(super) fn input(&mut self, input: &Expr, consumer: Symbol) {
        self.within(Context { consumer: Some(consumer), ..self.context }, |this| this.expr(input, Needed));
    }

    fn opcode(&mut self, opcode: u8, distance: Option<&Expr>, span: Span, usage: ValueUse) {
        self.add_node(span, |_| NodeKind::Opcode(opcode));
        let name = self.environment.symbols_mut().intern(opcode_builtin(opcode).unwrap_or_default());
        if let Some(builtin) = self.environment.standard_builtin(name) {
            self.check_role(&builtin, name, span, span, usage);
        }
        distance.into_iter().for_each(|distance| self.input(distance, name));
    }

    fn add_call_node(&mut self, call: &Call, builtin: Option<&Description>) {
        let span = call.inputs.last().map_or(call.name_span, |last| call.name_span.to(last.outer));
        let builtin = builtin.map(|builtin| builtin.name);
        self.add_named_node(span, call.name_span, |symbols| NodeKind::Call {
            name: symbols.name(call.name).into(),
            builtin,
        });
    }

    fn unknown_call(&mut self, call: &Call, usage: ValueUse) {
        self.add_call_node(call, None);
        self.unknown_name(call.name, call.name_span, usage);
        self.muted_if(true, |this| call.inputs.iter().for_each(|input| this.input(input, call.name)));
    }

    pub(super) fn unknown_name(&mut self, name: Symbol, span: Span, usage: ValueUse) {
        if !self.context.is_muted && self.unknown.len() < MOST_PROBLEMS {
            let consumer = self.context.consumer.filter(|_| matches!(usage, Needed | ValueUse::Output));
            self.unknown.push(NameUse { name, span, consumer });
        }
    }

    fn call(&mut self, call: &Call, has_valid_arity: bool, usage: ValueUse) {
        let callable = match self.resolve(call.name) {
            Some(Meaning::Procedure(callable)) => Some(callable),
            Some(Meaning::Accessor(Accessor::Getter)) if has_valid_arity && call.inputs.is_empty() => {
                return self.expr(&Expr::new(ExprKind::Variable(call.name), call.name_span), usage);
            }
            Some(Meaning::Accessor(_)) | None => None,
        };
        let builtin = if let Some(Callable::Builtin(builtin)) = callable { Some(builtin) } else { None };
        self.add_call_node(call, builtin.as_ref());
        if let (Some(builtin), Dialect::Logo) = (builtin, self.context.dialect) {
            let gives_value = builtin.role != Role::Command && usage != Discarded;
            self.exports.builtin_calls.note(call, self.environment, has_valid_arity, gives_value);
        }
        let foreign = builtin.and_then(|builtin| mistakes::foreign_syntax(&builtin, call, usage == Discarded));
        foreign.iter().for_each(|foreign| self.report(foreign.clone()));
        self.muted_if(foreign.is_some(), |this| {
            builtin.iter().for_each(|builtin| this.note_effects(builtin, &call.inputs));
            if let Some(builtin) = builtin.filter(|_| has_valid_arity) {
                return this.builtin(&builtin, call, usage);
            }
            // If an input is itself wrong, that is the mistake to report.
            let is_wrong = |input: &Expr| matches!(input.kind, ExprKind::WrongCount(_) | ExprKind::Mistake(_));
            if !has_valid_arity && !call.inputs.iter().any(is_wrong) {
                let (symbols, given) = (this.symbols(), call.inputs.len());
                this.report_arity_error(mistakes::wrong_count(symbols, call.name, call.name_span, callable, given));
            }
            call.inputs.iter().for_each(|input| this.input(input, call.name));
        });
    }

    fn builtin(&mut self, builtin: &Description, call: &Call, usage: ValueUse) {
        let whole = call.inputs.last().map_or(call.name_span, |last| call.name_span.to(last.span));
        self.check_role(builtin, call.name, call.name_span, whole, usage);
        if let Some(reason) = builtin.unsupported {
            self.report(mistakes::unsupported(self.symbols().name(call.name), call.name_span, reason));
        }
        match builtin.form {
            Some(form) => self.form(form, builtin, call, usage),
            None => call.inputs.iter().for_each(|input| self.input(input, call.name)),
        }
    }

    /// Reports a command where a value is needed, and an operation where none is.
    fn check_role(&mut self, builtin: &Description, name: Symbol, name_span: Span, whole: Span, usage: ValueUse) {
        match (builtin.role, usage, self.context.consumer) {
            (Role::Operation, Discarded, _) => self.report_arity_error(mistakes::unused_value(None, whole)),
            (Role::Command, Needed, Some(consumer)) if !builtin.has(Quality::NeverReturns) => {
                let (name, consumer) = (self.symbols().name(name), self.symbols().name(consumer));
                let hint = CheckMessage::CommandHasNoValue { name: name.into(), consumer: consumer.into() };
                self.report_arity_error(mistakes::no_output(name, consumer, name_span).hint(hint));
            }
            _ => {}
        }
    }

    /// Notes the variables, procedures and files that a call of a built-in makes.
    pub(super) fn note_effects(&mut self, builtin: &Description, inputs: &[Expr]) {
        for quality in builtin.qualities {
            match *quality {
                Quality::Sets(0) if self.only_updates(inputs) => {}
                Quality::Sets(index) => self.note_names(inputs.get(index)),
                Quality::Declares if builtin.has(Quality::ChangesFiles) => self.exports.variables.uses_data = true,
                Quality::Declares if inputs.is_empty() => self.note_names(None),
                Quality::Declares => inputs.iter().for_each(|input| self.note_names(Some(input))),
                Quality::Defines => {
                    let file = inputs.first().and_then(Expr::literal).filter(|_| builtin.form.is_some());
                    match file.as_ref().and_then(Value::text) {
                        Some(file) => self.exports.loads.push(file.into()),
                        None => {
                            self.exports.variables.builds_names |= builtin.form.is_some();
                            (self.exports.defines_procedures, self.exports.variables.uses_data) = (true, true);
                        }
                    }
                }
                Quality::ChangesFiles => self.exports.changes_files = true,
                _ => {}
            }
        }
    }

    /// Whether an assignment reads its own variable, as `make "total :total + 1` does. That cannot give a first value.
    fn only_updates(&self, inputs: &[Expr]) -> bool {
        let [name, Expr { kind: ExprKind::Chain(first, links), .. }] = inputs else { return false };
        let name = name.literal().and_then(|name| self.symbols().find(&name.text()?));
        let mut operands = std::iter::once(&**first).chain(links.iter().map(|(_, _, operand)| operand));
        operands.any(|operand| matches!(operand.kind, ExprKind::Variable(read) if Some(read) == name))
    }

    /// Declares the variables that an input names. If the input is computed, any variable may be meant.
    fn note_names(&mut self, input: Option<&Expr>) {
        let Some(written) = input.and_then(Expr::literal) else {
            (self.exports.variables.uses_data, self.exports.variables.builds_names) = (true, true);
            return;
        };
        for name in written.list().map_or_else(|| vec![written.clone()], |names| names.iter().collect()) {
            let name = name.text().map(|name| self.environment.symbols_mut().intern(&name));
            self.exports.variables.declared.extend(name);
        }
    }
}
