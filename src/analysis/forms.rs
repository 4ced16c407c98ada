//! The walk into the inputs of the built-ins that take code.

use super::destructure::{self, Quoted, TemplateList};
use super::walk::{Surroundings, ValueUse, Walker};
use super::{Meaning, NodeKind, mistakes};
use crate::source::Span;
use crate::syntax::{BlockResult, Call, Description, Dialect, Expr, ExprKind, Form, Group, InputKind, Item};
use crate::value::Value;

impl Walker<'_> {
    pub(super) fn form(&mut self, form: Form, builtin: &Description, call: &Call, usage: ValueUse) {
        let span = call.name_span;
        match form {
            Form::Stop | Form::Output | Form::MaybeOutput if self.around.is_top_level => {
                self.report(mistakes::outside_procedure(self.symbols().name(call.name), span));
            }
            Form::Tag if self.around.refuses_tags || !matches!(call.inputs[0].kind, ExprKind::Literal(_)) => {
                self.report(mistakes::misplaced_tag(span))
            }
            Form::Keyword => self.report(mistakes::misplaced_keyword(builtin.name == "end", span)),
            Form::MacroExpand | Form::Backquote => self.exports.variables.uses_data = true,
            _ => {}
        }
        // These forms only select or repeat code. They keep no registers or bindings that a `goto` or an `output` would
        // have to unwind.
        let is_plain = matches!(form, Form::Run | Form::If | Form::IfTested(_) | Form::Cond | Form::While { .. });
        let passed_on =
            if usage == ValueUse::Output && !is_plain && form != Form::Case { ValueUse::Needed } else { usage };
        let outer = Surroundings { refuses_tags: self.around.refuses_tags || !is_plain, ..self.around };
        let inner = Surroundings { consumer: Some(call.name), ..outer };
        let destination = |result| match result {
            BlockResult::Forbidden => (inner, ValueUse::Discarded),
            BlockResult::Needed => (inner, ValueUse::Needed),
            BlockResult::Optional => (inner, ValueUse::Optional),
            BlockResult::PassedOn => (outer, passed_on),
        };
        for (index, input) in call.inputs.iter().enumerate() {
            let kind = form.input(index, call.inputs.len());
            let (around, usage) = match kind {
                InputKind::Block(result) | InputKind::Template(_, result) => destination(result),
                InputKind::Cases | InputKind::Clauses => destination(BlockResult::PassedOn),
                InputKind::Value if form == Form::Output => (inner, ValueUse::Output),
                InputKind::Value if form == Form::MaybeOutput => (inner, ValueUse::Optional),
                InputKind::Value | InputKind::Condition | InputKind::Counter | InputKind::Backquoted => {
                    (inner, ValueUse::Needed)
                }
            };
            // `cascade` takes a count in the place of its first template.
            let is_count = form == Form::Cascade && index == 0 && !matches!(input.kind, ExprKind::List(_));
            self.within(around, |this| match (&input.kind, kind) {
                (_, InputKind::Value) => this.expr(input, usage),
                (ExprKind::List(group), _) => this.literal_list(group, input.span, (form, kind), call, usage),
                (ExprKind::Literal(value), _) if !is_count => this.literal_word(value, input.span, kind, call, usage),
                (ExprKind::Array(array), InputKind::Block(_)) => {
                    this.add_node(input.span, |_| NodeKind::Array);
                    this.report(mistakes::needs_instructions(
                        this.symbols().name(call.name),
                        &array.clone().into(),
                        input.span,
                    ));
                }
                _ => {
                    this.exports.variables.uses_data |= kind != InputKind::Condition && !is_count;
                    this.input(input, call.name);
                }
            });
        }
    }

    fn literal_list(
        &mut self,
        group: &Group,
        span: Span,
        (form, kind): (Form, InputKind),
        call: &Call,
        usage: ValueUse,
    ) {
        let is_code = matches!(kind, InputKind::Condition | InputKind::Block(_) | InputKind::Template(..));
        self.add_node(span, |_| if is_code { NodeKind::Block } else { NodeKind::List });
        match kind {
            InputKind::Value | InputKind::Condition | InputKind::Block(_) => self.code(group.items(), usage),
            InputKind::Template(count, _) => self.template(group, count, call, usage),
            InputKind::Counter => self.counter(form, group.items(), span),
            InputKind::Cases | InputKind::Clauses => {
                group.items().iter().for_each(|clause| self.clause(clause, kind, call, usage))
            }
            InputKind::Backquoted => self.backquoted(group.items(), 0),
        }
    }

    fn literal_word(&mut self, word: &Value, span: Span, kind: InputKind, call: &Call, usage: ValueUse) {
        self.atom(word, span);
        let name = self.symbols().name(call.name);
        match (kind, word.text()) {
            (InputKind::Value | InputKind::Condition | InputKind::Backquoted, _) => {}
            (InputKind::Counter | InputKind::Cases | InputKind::Clauses, _) => {
                self.report(mistakes::needs_list(name, word, span))
            }
            (InputKind::Block(_), text) => match text.and_then(|text| destructure::word_as_code(&text, span)) {
                Some(items) => self.without_nodes(|this| this.code(&items, usage)),
                _ => self.report(mistakes::needs_instructions(name, word, span)),
            },
            (InputKind::Template(..), None) => self.report(mistakes::needs_template(name, word, span)),
            (InputKind::Template(count, _), Some(text)) => {
                let name = self.environment.symbols_mut().intern(&text);
                if let Some(builtin) = self.called_builtin(name) {
                    self.note_effects(&builtin, &[]);
                    self.exports.variables.uses_data |= builtin.form.is_some();
                }
                match (self.resolve(name), count) {
                    (Some(Meaning::Procedure(callable)), Some(count)) if !callable.signature().arity.allows(count) => {
                        self.report(mistakes::wrong_count(self.symbols(), name, span, Some(callable), count));
                    }
                    (None, Some(_)) => self.unknown_name(name, span, usage),
                    _ => {}
                }
            }
        }
    }

    /// Walks a template. One that is compiled only when it is applied is walked for its names alone, and its mistakes
    /// are left to the run.
    fn template(&mut self, group: &Group, count: Option<usize>, call: &Call, usage: ValueUse) {
        let template = TemplateList::of(group, call.name, self.around.dialect, self.environment.symbols_mut());
        let is_late = count.is_none() || matches!(template, TemplateList::Lambda(_));
        self.within(Surroundings { is_muted: self.around.is_muted || is_late, ..self.around }, |this| match template {
            TemplateList::Slots => this.code(group.items(), usage),
            TemplateList::Named(names) => {
                if let Some(count) = count.filter(|&count| count != names.len()) {
                    this.report(mistakes::wrong_template_count(call.name_span, names.len(), count));
                }
                this.add_node(group.items()[0].span, |_| NodeKind::List);
                this.inputs(
                    names.into_iter().zip(destructure::as_code(&group.items()[0]).iter().map(|name| name.span)),
                );
                this.code(&group.items()[1..], usage);
            }
            TemplateList::Lambda(definition) => {
                for (index, line) in group.items().iter().enumerate() {
                    this.add_node(line.span, |_| if index == 0 { NodeKind::List } else { NodeKind::Block });
                }
                this.procedure(&definition);
            }
        });
    }

    fn counter(&mut self, form: Form, control: &[Item], span: Span) {
        let tokens = self.tokenize(control.get(1..).unwrap_or_default());
        self.parentheses(&tokens);
        // The numbers here are never opcodes.
        let bounds = self.parse(&tokens, Dialect::Logo, true, 4);
        match destructure::counter(form, control, bounds.len(), span, self.environment.symbols_mut()) {
            Ok(name) => self.inputs([(name, control[0].span)].into_iter()),
            Err(problem) => return self.report(problem),
        }
        for Expr { kind, span, .. } in bounds.iter().map(|bound| &bound.expr) {
            if let ExprKind::List(group) = kind {
                self.add_node(*span, |_| NodeKind::Block);
                self.code(group.items(), ValueUse::Needed);
            }
        }
        bounds
            .iter()
            .filter(|bound| !matches!(bound.expr.kind, ExprKind::List(_)))
            .for_each(|bound| self.expr(&bound.expr, ValueUse::Needed));
    }

    fn clause(&mut self, clause: &Item, kind: InputKind, call: &Call, usage: ValueUse) {
        let (test, body) = match destructure::clause(clause, call.name_span) {
            Ok(parts) => parts,
            Err(problem) => return self.report(problem),
        };
        self.add_node(clause.span, |_| NodeKind::Block);
        if kind == InputKind::Cases || test.is_word("else") {
            self.data(test);
        } else {
            test.group().into_iter().for_each(|_| self.add_node(test.span, |_| NodeKind::Block));
            self.within(Surroundings { consumer: Some(call.name), ..self.around }, |this| {
                this.code(destructure::as_code(test), ValueUse::Needed)
            });
        }
        self.code(body, usage);
    }

    fn backquoted(&mut self, items: &[Item], level: u32) {
        for quoted in destructure::backquoted(items, level) {
            match quoted {
                Quoted::Word(word) => self.data(word),
                Quoted::List(item, group, level) if item.span.is_known() => {
                    self.add_node(item.span, |_| NodeKind::List);
                    self.backquoted(group.items(), level);
                }
                Quoted::List(..) => {}
                Quoted::Unquoted { code, .. } if code.group().is_some() => {
                    self.add_node(code.span, |_| NodeKind::Block);
                    self.code(destructure::as_code(&code), ValueUse::Needed);
                }
                Quoted::Unquoted { code, .. } => {
                    self.data(&code);
                    self.without_nodes(|this| this.code(destructure::as_code(&code), ValueUse::Needed));
                }
            }
        }
    }
}
