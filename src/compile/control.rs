//! The built-ins that take code: which function lays out each, and the simpler ones themselves.

use super::code::{Instr, Rare, Want};
use super::emit::{Callee, Operand};
use super::expression::literal;
use super::{Compiler, Dest};
use crate::builtins::{BEGIN_SHAPE, END_SHAPE};
use crate::diagnostic::{ErrorNumber, Problem};
use crate::runtime::{Form, Primitive, Role, operation};
use crate::source::Span;
use crate::syntax::{Call, Expr, ExprKind, Item, read_data};
use crate::value::Value;

const NEEDS_BRACKETS: &str = "it needs a list of instructions in square brackets";

static LISTED_RESULT: Primitive =
    operation("", "result", |_, inputs| Ok(inputs.iter().filter(|result| !result.is_nothing()).cloned().collect()));

impl Compiler<'_> {
    pub(super) fn form(&mut self, form: Form, primitive: &'static Primitive, call: &Call, dest: Dest) {
        let (callee, inputs): (Callee, _) = (call.into(), &call.inputs);
        // These look inside one list, so they wait for the run if it is computed.
        let shape = match form {
            Form::For | Form::Cond | Form::Backquote => Some(&inputs[0]),
            Form::Case => Some(&inputs[1]),
            _ => None,
        };
        self.scoped(|this| match (form, shape.map(|shape| (&shape.kind, shape.span))) {
            (Form::Cond, Some((ExprKind::List(clauses), _))) => this.clauses(None, clauses, callee, dest),
            (Form::Case, Some((ExprKind::List(clauses), _))) => this.clauses(Some(&inputs[0]), clauses, callee, dest),
            (Form::For, Some((ExprKind::List(control), span))) => {
                this.count_through(control.items(), span, &inputs[1], callee);
                this.without_value(callee, dest);
            }
            (Form::Backquote, Some((ExprKind::List(group), _))) => {
                this.in_register(callee, dest, |this, dest| this.backquote(group.items(), callee, dest))
            }
            (Form::Backquote, Some((ExprKind::Literal(value), _))) if let Some(word) = value.text() => {
                let letters = if this.may_read(word.len()) { word.chars().collect() } else { Value::EMPTY_LIST };
                this.expr(&Expr::constant(letters, callee.span), dest);
            }
            (_, Some((ExprKind::Literal(value), span))) => this.dislike(callee, value, span, "it needs a list"),
            (_, Some(_)) => this.in_register(callee, dest, |this, dest| {
                let inputs = this.operands(inputs, call.name);
                this.emit_for(Instr::Rare(Rare::Expand), primitive, callee, &inputs, dest);
            }),
            (Form::Run, _) => this.run(&inputs[0], callee, dest),
            (Form::If, _) => this.choose(call, dest),
            (Form::IfTested(wanted), _) => this.if_tested(wanted, call, dest),
            (Form::Stop | Form::Output | Form::MaybeOutput, _) => this.exit(form, call),
            _ if primitive.role == Role::Command => {
                this.command_form(form, call);
                this.without_value(callee, dest);
            }
            _ => this.in_register(callee, dest, |this, dest| this.value_form(form, call, dest)),
        });
    }

    fn command_form(&mut self, form: Form, call: &Call) {
        let (callee, inputs): (Callee, _) = (call.into(), &call.inputs);
        match form {
            Form::Repeat => self.repeat(Some(&inputs[0]), &inputs[1], callee),
            Form::Forever => self.repeat(None, &inputs[0], callee),
            Form::While { until, test_first } => self.repeat_while(call, until, test_first),
            Form::Test => self.test(call),
            Form::Foreach => self.foreach(call),
            Form::Ask => self.ask(call),
            Form::Filled => {
                let (color, block) = (self.saved_operand(&inputs[0], callee), self.evaluated_once(&inputs[1], callee));
                self.emit_primitive(&BEGIN_SHAPE, callee, &[color], Dest::Discard);
                self.run(&block, callee, Dest::Discard);
                self.emit_primitive(&END_SHAPE, callee, &[color], Dest::Discard);
            }
            Form::Goto | Form::Load => {
                let inputs = self.operands(inputs, call.name);
                self.emit_rare(
                    if form == Form::Goto { Rare::Goto } else { Rare::Load },
                    callee,
                    &inputs,
                    Dest::Discard,
                );
            }
            Form::Tag => match literal(&inputs[0]).as_ref().and_then(Value::text) {
                // A jump into a loop would find its registers and bindings missing.
                Some(name) if self.registers == 0 && self.bindings + self.catches == 0 => {
                    let tag = (self.workspace.intern(&name), self.here());
                    self.code.tags.push(tag);
                }
                _ => self
                    .mistake(Problem::syntax(callee.span, "tag needs a quoted word, and may not stand inside a loop")),
            },
            _ => {
                let problem = match &*self.workspace.name(call.name).to_lowercase() {
                    "end" => Problem::syntax(callee.span, "this `end` has no `to` before it"),
                    _ => Problem::syntax(
                        callee.span,
                        "a definition must start its own line, outside all brackets and procedures",
                    ),
                };
                self.mistake(problem.hint("a definition is `to NAME`, then its lines, then `end`"));
            }
        }
    }

    /// `dest` is a register, or `Discard`.
    fn value_form(&mut self, form: Form, call: &Call, dest: Dest) {
        let (callee, inputs): (Callee, _) = (call.into(), &call.inputs);
        match form {
            Form::And | Form::Or | Form::Not => self.logic(form, call, dest),
            Form::RunResult => {
                let result = callee.operand(self.register());
                self.run(&inputs[0], callee, Dest::Into(result.slot, Want::Either));
                self.emit_primitive(&LISTED_RESULT, callee, &[result], dest);
            }
            Form::Catch => {
                let (tag, block) = (self.saved_operand(&inputs[0], callee), self.evaluated_once(&inputs[1], callee));
                let thrown = self.emit_rare(Rare::Catch { to: 0 }, callee, &[tag], dest);
                self.catches += 1;
                self.run(&block, callee, dest);
                self.catches -= 1;
                self.emit_rare(Rare::EndCatch, callee, &[], Dest::Discard);
                self.land(vec![thrown]);
            }
            Form::Apply | Form::MacroExpand => {
                let inputs = self.operands(inputs, call.name);
                self.emit_rare(
                    if form == Form::Apply { Rare::Apply { spread: true } } else { Rare::MacroExpand },
                    callee,
                    &inputs,
                    dest,
                );
            }
            Form::Invoke => {
                let template = self.prepare(&inputs[0], callee);
                let inputs: Vec<_> = inputs[1..].iter().map(|input| self.saved_operand(input, callee)).collect();
                self.apply_to(&template, &inputs, callee, dest);
            }
            Form::Cascade => self.cascade(call, dest),
            Form::Transfer => self.transfer(call, dest),
            Form::CrossMap => self.cross_map(call, dest),
            Form::Reduce => self.reduce(call, dest),
            Form::Filter | Form::Find => self.select(form, call, dest),
            Form::NumberedSlot(_) => self.call(call, dest),
            _ => self.map(form, call, dest),
        }
    }

    fn exit(&mut self, form: Form, call: &Call) {
        let callee: Callee = call.into();
        self.consumer = call.name;
        self.check_inside_procedure(call);
        match form {
            Form::Stop => self.leave(None, callee),
            Form::Output => self.expr(&call.inputs[0], Dest::Output),
            _ => {
                let result = callee.operand(self.register());
                self.expr(&call.inputs[0], Dest::Into(result.slot, Want::Either));
                self.leave(Some(result), callee);
            }
        }
    }

    /// Runs a block: inline if it is written here, and otherwise when its value is known.
    pub(super) fn run(&mut self, block: &Expr, callee: Callee, dest: Dest) {
        self.scoped(|this| match &block.kind {
            ExprKind::List(group) => this.items(group.items(), callee, dest),
            ExprKind::Array(array) => this.dislike(callee, &array.clone().into(), block.span, NEEDS_BRACKETS),
            ExprKind::Literal(value) => {
                match value.text().filter(|text| this.may_read(text.len())).map(|text| read_data(&text)) {
                    Some(Ok(list)) => this.items(
                        &list.iter().map(|word| Item { span: block.span, ..Item::computed(word) }).collect::<Vec<_>>(),
                        callee,
                        dest,
                    ),
                    _ => this.dislike(callee, value, block.span, NEEDS_BRACKETS),
                }
            }
            _ => this.in_register(callee, dest, |this, dest| {
                let block = this.operands(std::slice::from_ref(block), callee.name);
                this.emit_rare(Rare::Run, callee, &block, dest);
            }),
        });
    }

    /// An expression for the value that `input` has now, however often it is used later.
    pub(super) fn evaluated_once(&mut self, input: &Expr, callee: Callee) -> Expr {
        match input.kind {
            ExprKind::List(_) | ExprKind::Array(_) | ExprKind::Literal(_) => input.clone(),
            _ => Expr::new(ExprKind::Variable(self.saved_operand(input, callee).slot), input.span),
        }
    }

    pub(super) fn saved_operand(&mut self, input: &Expr, callee: Callee) -> Operand {
        let consumer = std::mem::replace(&mut self.consumer, callee.name);
        let operand = self.copied(input);
        self.consumer = consumer;
        operand
    }

    pub(super) fn dislike(&mut self, callee: Callee, value: &Value, span: Span, hint: &str) {
        let message = format!("{} doesn't like {} as input", self.workspace.name(callee.name), value.brief());
        self.mistake(Problem::new(ErrorNumber::BadInput, span.or(callee.span), message).hint(hint));
    }
}
