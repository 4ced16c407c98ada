//! Finds the calls that are obstacles in themselves, and the inputs that are run or taken for a name.

use super::{FlowAnalysis, ObstacleKind, SHOW_ALL, Sink, name_of};
use crate::analysis::{Node, NodeKind};
use crate::ide::mentions::is_required;
use crate::ide::purpose::{Purpose, SHOW_CHOSEN, is_among};
use crate::ide::{parts, range};
use crate::runtime::Action;
use crate::syntax::{Form, Quality};

/// The built-ins that erase procedures, after which a name may mean a built-in again.
const ERASERS: &str = "erase erps erall";

impl<'a> FlowAnalysis<'a, '_> {
    /// Records what a call shows or defines, and starts a flow at each input that is not covered by mentions.
    pub(super) fn visit_call(&mut self, file: usize, call: Node<'a>) {
        let document = self.document;
        let Some(primitive) = document.called_builtin(call) else { return };
        for (_, namespace) in SHOW_ALL.into_iter().filter(|(names, _)| is_among(names, primitive)) {
            self.add(file, call, ObstacleKind::Shown(name_of(call)), namespace, "");
        }
        if matches!(primitive.action, Action::Form(Form::Load)) {
            let is_named = parts(call).next().is_some_and(|name| matches!(name.kind(), NodeKind::Word(_)));
            if !is_named || document.files.len() == 1 {
                self.add(file, call, ObstacleKind::Unread, None, "");
            }
        } else if primitive.qualities.contains(&Quality::Defines) {
            self.add(file, call, ObstacleKind::Defines(name_of(call)), None, "");
        }
        let count = parts(call).count();
        for (position, input) in parts(call).enumerate() {
            let Some(purpose) = Purpose::of(primitive, position, count) else { continue };
            let sink = Sink { file, call, purpose, shows: is_among(SHOW_CHOSEN, primitive) };
            let is_flat = || parts(input).all(|item| matches!(item.kind(), NodeKind::Word(_) | NodeKind::Number(_)));
            let is_parsed = || parts(input).any(|item| matches!(item.kind(), NodeKind::Block | NodeKind::Input { .. }));
            let is_plain = match (input.kind(), purpose) {
                // A branch without brackets has its block inside its one statement.
                (NodeKind::Statement | NodeKind::Block, _) | (NodeKind::Word(_) | NodeKind::List, Purpose::Options) => {
                    true
                }
                (NodeKind::Word(name), Purpose::Procedure) if primitive.name() == "copydef" => {
                    self.code_word(file, input, name, Sink { purpose: Purpose::Template, ..sink });
                    true
                }
                (NodeKind::Word(_) | NodeKind::List, Purpose::Variable | Purpose::Procedure) => {
                    !sink.shows && is_flat()
                }
                (NodeKind::Word(name), Purpose::Block | Purpose::Template) => {
                    self.index.definitions(name).next().is_some()
                }
                (NodeKind::List, _) if primitive.name() == "`" => {
                    self.unquoted_words(file, input, sink);
                    true
                }
                (NodeKind::List, _) => is_parsed(),
                _ => false,
            };
            if !is_plain {
                self.pending.push((file, input, 0, sink));
            }
        }
    }

    /// Adds an obstacle if a name may change its number of inputs in a run. The tree parses all of its calls alike.
    pub(super) fn add_redefinitions(&mut self) {
        let (index, document) = (self.index, self.document);
        let eraser = document.first_call_among(ERASERS);
        let inputs = |definition| parts(definition).filter(|&input| is_required(input)).count();
        for (.., name) in document.definitions() {
            let mut all = index.definitions(name).take(100);
            let first = all.next().map(|(_, first)| inputs(first));
            if let Some((file, other)) = all.find(|&(_, other)| Some(inputs(other)) != first) {
                return self.add(file, other, ObstacleKind::Defines(format!("to {name}")), None, "");
            }
            if let Some((file, call)) = eraser.filter(|_| document.is_builtin_name(name)) {
                return self.add(file, call, ObstacleKind::Defines(name_of(call)), None, "");
            }
        }
    }

    /// Treats the words after a backquoted list's commas as code. The tree has them as data.
    fn unquoted_words(&mut self, file: usize, list: Node<'a>, sink: Sink<'a>) {
        let text = &self.document.files[file].text;
        for node in list.walk() {
            if let NodeKind::Word(word) = node.kind()
                && (node.text().contains(',') || text[..range(node).start].trim_end().ends_with([',', '@']))
            {
                self.code_word(file, node, word, sink);
            }
        }
    }
}
