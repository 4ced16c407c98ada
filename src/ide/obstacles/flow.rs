//! Follows a value back from a sink, through variables, inputs, outputs and built-ins, to the literals in it.

use super::{Flow, FlowAnalysis, Sink, is_macro};
use crate::analysis::{Node, NodeKind};
use crate::ide::index::Variable;
use crate::ide::mentions::{Access, Namespace, is_required};
use crate::ide::purpose::{Purpose, is_among};
use crate::ide::{ancestors, parts, range};
use crate::runtime::Primitive;
use crate::syntax::Role;
use crate::value::fold_case;

/// The built-ins, besides the predicates, that output only numbers and truth values, and so never a name.
const OUTPUT_NO_NAMES: &str = "and or not xor true false random count repcount ?index sum difference product quotient remainder \
    modulo minus abs int round sqrt power sin cos min max iseq rseq pos xcor ycor heading freemoves boardsquares \
    knighttour knightwalk queenssolution";
/// The built-ins that output one item of their input.
const SELECTORS: &str = "first last item pick";
/// The built-ins that output some items of their input, or a word of some of its letters.
const FILTERS: &str = "butfirst butlast reverse remove remdup";
/// The built-ins that apply a template to the items of their other inputs.
const ITERATORS: &str = "foreach map map.se filter find";
/// A flow is given up if it selects items at more levels than this.
const MAX_DEPTH: u8 = 3;

fn outputs_no_names(primitive: &Primitive) -> bool {
    is_among(OUTPUT_NO_NAMES, primitive) || primitive.names().any(|name| name.ends_with('?') && name.len() > 1)
}

impl<'a> FlowAnalysis<'a, '_> {
    pub(super) fn follow_all(&mut self) {
        let mut done = 0;
        loop {
            if let Some(flow) = self.pending.pop() {
                self.follow(flow);
            } else if let Some((name, has_colon, sink)) = self.code.get(done).filter(|_| self.runs_values).cloned() {
                done += 1;
                match self.document.builtin(&name).filter(|_| !has_colon) {
                    Some(primitive) if primitive.role != Role::Operation || outputs_no_names(primitive) => {}
                    Some(_) => self.give_up(sink),
                    None if has_colon => self.variable(Variable::anywhere(&name), 0, sink),
                    None => self.call(Variable::anywhere(&name), 0, sink),
                }
            } else {
                return;
            }
        }
    }

    fn follow(&mut self, (file, node, depth, sink): Flow<'a>) {
        let inner = |depth| parts(node).map(move |part| (file, part, depth, sink));
        if matches!(node.kind(), NodeKind::Parentheses | NodeKind::Statement | NodeKind::Block) {
            return self.pending.extend(inner(depth).last());
        }
        if !self.seen_nodes.insert((file, range(node).start, range(node).end, depth, sink.purpose, sink.shows)) {
            return;
        }
        let (index, is_passed) = (self.index, self.passed.holds(file, range(node).start));
        let here = |name| if is_passed { Variable::anywhere(name) } else { index.variable(file, node, name) };
        match node.kind() {
            _ if depth > MAX_DEPTH => self.give_up(sink),
            NodeKind::Number(_) | NodeKind::Operator(_) | NodeKind::Negation => {}
            NodeKind::List if depth > 0 => self.pending.extend(inner(depth - 1)),
            NodeKind::List => node.walk().for_each(|item| self.word(file, item, sink)),
            NodeKind::Word(_) if sink.purpose == Purpose::Condition => {}
            NodeKind::Word(_) if depth == 0 => self.word(file, node, sink),
            NodeKind::Variable { name } => self.variable(here(name), depth, sink),
            NodeKind::Call { name, builtin: None } => self.call(here(name), depth, sink),
            NodeKind::Call { .. } if self.passed.is_marker(file, node) && depth == 0 => {}
            NodeKind::Call { .. } => match self.document.called_builtin(node) {
                Some(primitive) => self.result(primitive, (file, node, depth, sink)),
                None => self.give_up(sink),
            },
            _ => self.give_up(sink),
        }
    }

    /// Follows a bare name that is no built-in.
    fn call(&mut self, bare: Variable, depth: u8, sink: Sink<'a>) {
        match self.index.definitions(&bare.name).next() {
            Some((_, definition)) if is_macro(definition) => self.give_up(sink),
            Some(_) => self.outputs(&bare.name, depth, sink),
            None => self.variable(bare, depth, sink),
        }
    }

    /// Follows the output of a built-in back to its inputs.
    fn result(&mut self, primitive: &Primitive, (file, call, depth, sink): Flow<'a>) {
        let inputs = |depth, sink| parts(call).map(move |part| (file, part, depth, sink));
        // The words of a list that is built for a condition are code.
        let is_run = depth == 0 && sink.purpose == Purpose::Condition;
        let of_items = Sink { purpose: if is_run { Purpose::Block } else { sink.purpose }, ..sink };
        let is_name = depth == 0 && matches!(sink.purpose, Purpose::Variable | Purpose::Procedure) && !sink.shows;
        match (primitive.name(), parts(call).next().map(Node::kind)) {
            _ if outputs_no_names(primitive) => {}
            _ if is_among(SELECTORS, primitive) => self.pending.extend(inputs(depth + 1, sink).last()),
            _ if is_among(FILTERS, primitive) => self.pending.extend(inputs(depth.max(1), of_items)),
            ("list", _) => self.pending.extend(inputs(depth.saturating_sub(1), of_items)),
            ("sentence", _) => self.pending.extend(inputs(depth, of_items)),
            ("fput" | "lput", _) => {
                self.pending.extend(inputs(depth.saturating_sub(1), of_items).next());
                self.pending.extend(inputs(depth.max(1), of_items).nth(1));
            }
            ("if" | "ifelse", _) if parts(call).skip(1).all(|branch| *branch.kind() == NodeKind::Block) => {
                self.pending.extend(inputs(depth, sink).skip(1))
            }
            ("word", Some(NodeKind::Word(prefix))) if is_name => self.add_computed(sink, prefix),
            ("?", None) if !self.passed.holds(file, range(call).start) => {
                let document = self.document;
                let is_template = |outer: &Node<'_>| document.purpose(*outer) == Some(Purpose::Template);
                let template = ancestors(call).find(is_template).filter(|found| *found.kind() == NodeKind::Block);
                let has_slots = |template: &Node<'_>| parts(*template).all(|part| *part.kind() == NodeKind::Statement);
                self.iterated(file, template.filter(has_slots), depth, sink)
            }
            _ => self.give_up(sink),
        }
    }

    /// Follows a template's input back to the data that the template is applied to.
    fn iterated(&mut self, file: usize, template: Option<Node<'a>>, depth: u8, sink: Sink<'a>) {
        match template.and_then(|template| self.document.consumer(template)) {
            Some((primitive, call, own)) if is_among(ITERATORS, primitive) => {
                let data = parts(call).enumerate().filter(|&(position, _)| position != own);
                self.pending.extend(data.map(|(_, data)| (file, data, depth + 1, sink)))
            }
            _ => self.give_up(sink),
        }
    }

    /// Follows a variable back to each value that it is given.
    pub(super) fn variable(&mut self, variable: Variable, depth: u8, sink: Sink<'a>) {
        let index = self.index;
        if !self.seen_names.insert((Namespace::Variables, variable.clone(), depth, sink.purpose, sink.shows)) {
            return;
        }
        for (mention, node) in index.mentions_of(&variable) {
            let scope = ancestors(node).find(|outer| *outer.kind() != NodeKind::List);
            let consumer = scope.and_then(|call| index.document.called_builtin(call)).map(Primitive::name);
            let input = |position| scope.and_then(|call| parts(call).nth(position));
            let (value, depth) = match (node.kind(), consumer) {
                (NodeKind::Word(_), _) if mention.is_passed && consumer == Some("thing") => (None, depth),
                (NodeKind::Word(_), Some("local" | "global" | "namep" | "thing" | "ern")) => continue,
                (NodeKind::Word(_), Some("make" | "localmake")) => (input(1), depth),
                (NodeKind::Word(_), Some("name")) => (input(0), depth),
                (NodeKind::Word(_), Some("push" | "queue")) => (input(1), depth.saturating_sub(1)),
                (NodeKind::Word(word), _) if word.starts_with(':') => continue,
                (NodeKind::Word(_), _) => (None, depth),
                (NodeKind::Input { .. }, Some("for" | "dotimes")) => continue,
                (NodeKind::Input { .. }, _) => {
                    self.input(mention.file, node, scope, depth, sink);
                    continue;
                }
                _ if mention.access == Access::Uses => continue,
                _ => (parts(node).next(), depth),
            };
            match value {
                Some(value) => self.pending.push((mention.file, value, depth, sink)),
                None => self.give_up(sink),
            }
        }
        self.followed.push((Namespace::Variables, variable.name, sink));
    }

    /// Follows an input of a procedure or a template back to what the calls give.
    fn input(&mut self, file: usize, input: Node<'a>, scope: Option<Node<'a>>, depth: u8, sink: Sink<'a>) {
        if !is_required(input) {
            return self.give_up(sink);
        }
        let Some((definition, NodeKind::Definition { name })) = scope.map(|scope| (scope, scope.kind())) else {
            return self.iterated(file, scope, depth, sink);
        };
        let position = parts(definition).position(|part| range(part) == range(input)).unwrap_or_default();
        for (mention, call) in self.index.named(Namespace::Procedures, name) {
            match (call.kind(), parts(call).nth(position)) {
                (NodeKind::Definition { .. }, _) => {}
                (NodeKind::Call { .. }, Some(value)) => self.pending.push((mention.file, value, depth, sink)),
                _ => self.iterated(mention.file, Some(call), depth, sink),
            }
        }
        self.followed.push((Namespace::Procedures, fold_case(name).into_owned(), sink));
    }

    /// Follows a call of one of the program's procedures back to what that outputs.
    pub(super) fn outputs(&mut self, name: &str, depth: u8, sink: Sink<'a>) {
        let (document, name) = (self.document, fold_case(name).into_owned());
        if !self.seen_names.insert((Namespace::Procedures, Variable::anywhere(&name), depth, sink.purpose, sink.shows))
        {
            return;
        }
        for (file, definition) in self.index.definitions(&name) {
            for node in definition.walk() {
                let is_run = matches!(document.purpose(node), Some(Purpose::Block | Purpose::Template));
                match node.kind() {
                    NodeKind::Call { builtin: Some("output" | ".maybeoutput"), .. } => {
                        self.pending.extend(parts(node).map(|value| (file, value, depth, sink)))
                    }
                    // Code from elsewhere may output for the procedure that runs it.
                    NodeKind::Variable { .. } | NodeKind::Call { .. } | NodeKind::Parentheses if is_run => {
                        self.give_up(sink)
                    }
                    NodeKind::Call { name, builtin: None }
                        if self.index.definitions(name).any(|(_, called)| is_macro(called)) =>
                    {
                        self.give_up(sink)
                    }
                    _ => {}
                }
            }
        }
    }
}
