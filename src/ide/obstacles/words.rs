//! Turns the words of data that reach a sink into obstacles.

use super::{FlowAnalysis, ObstacleKind, SHOW_ALL, Sink, name_of};
use crate::analysis::{Accessor, Node, NodeKind};
use crate::ide::mentions::{Namespace, names_in};
use crate::ide::purpose::{Purpose, is_among};
use crate::ide::range;
use crate::runtime::Primitive;
use crate::syntax::Quality;
use crate::value::fold_case;

/// The built-ins that only show their input, so that a list which they take is never run.
const PRINTERS: &str = "print show type label labelboard";

/// The purposes of a built-in's inputs, for a word of data whose call has not been parsed.
fn purposes(primitive: &Primitive) -> impl Iterator<Item = Purpose> {
    (0..4).filter_map(|position| Purpose::of(primitive, position, 4))
}

/// Whether a built-in shows, takes or makes names, so that in data that is run it may reach any of them.
fn reaches_names(primitive: &Primitive) -> bool {
    SHOW_ALL.iter().any(|(names, _)| is_among(names, primitive))
        || purposes(primitive).any(|purpose| matches!(purpose, Purpose::Variable | Purpose::Procedure))
        || primitive.qualities.contains(&Quality::Defines)
}

impl<'a> FlowAnalysis<'a, '_> {
    /// Adds the obstacles for a word of data that reaches a sink.
    pub(super) fn word(&mut self, file: usize, node: Node<'a>, sink: Sink<'a>) {
        let NodeKind::Word(word) = node.kind() else { return };
        match sink.purpose {
            Purpose::Variable | Purpose::Procedure if sink.shows => {
                let (index, kind) = (self.index, ObstacleKind::Shown(name_of(sink.call)));
                self.add(sink.file, sink.call, kind.clone(), None, word);
                for (file, definition) in index.definitions(word) {
                    let place = |offset| index.found.partition_point(|(m, _)| (m.file, m.range.start) < (file, offset));
                    let inside = index.found.get(place(range(definition).start)..place(range(definition).end));
                    for (mention, _) in inside.unwrap_or_default() {
                        self.add(sink.file, sink.call, kind.clone(), Some(mention.namespace), &mention.name);
                    }
                }
            }
            Purpose::Variable => self.add(file, node, ObstacleKind::Data, Some(Namespace::Variables), word),
            Purpose::Procedure => self.add(file, node, ObstacleKind::Data, None, word),
            Purpose::Options => word.strip_prefix(':').into_iter().for_each(|name| self.add_read(file, node, name)),
            _ => self.code_word(file, node, word, sink),
        }
    }

    fn add_read(&mut self, file: usize, node: Node<'_>, name: &str) {
        if !name.is_empty() {
            self.add(file, node, ObstacleKind::Data, Some(Namespace::Variables), name);
            self.found.last_mut().into_iter().for_each(|added| added.only_reads = true);
        }
    }

    fn add_names_in(&mut self, file: usize, node: Node<'_>, word: &str) {
        for (name, has_colon) in names_in(word) {
            if has_colon {
                self.add_read(file, node, &name);
                continue;
            }
            self.add(file, node, ObstacleKind::Data, None, &name);
            if let Some(variable) = Accessor::variable_set_by(&name)
                && !variable.is_empty()
                && self.document.builtin(&name).is_none()
            {
                self.add(file, node, ObstacleKind::Data, Some(Namespace::Variables), variable);
            }
        }
    }

    /// Adds the obstacles for a word of data that is run.
    pub(super) fn code_word(&mut self, file: usize, node: Node<'a>, word: &str, sink: Sink<'a>) {
        self.add_names_in(file, node, word);
        let is_applied = sink.purpose == Purpose::Template;
        let sink = Sink { purpose: Purpose::Block, shows: false, ..sink };
        for (name, has_colon) in names_in(word) {
            if let Some(primitive) = self.document.builtin(&name).filter(|_| !has_colon) {
                let takes_code_or_name = purposes(primitive).next().is_some();
                let is_given_code = is_applied && fold_case(word) == name && takes_code_or_name;
                if is_given_code || reaches_names(primitive) {
                    self.give_up(sink);
                }
                self.runs_values |= takes_code_or_name;
            }
            self.code.push((name, has_colon, sink));
        }
    }

    /// If a condition or an option list could not be followed, adds the names in all data that is not just printed.
    pub(super) fn add_data_lists(&mut self) {
        let document = self.document;
        let as_code = self.takes_any_list.contains(&Purpose::Condition);
        let is_list = |node: Node<'_>| matches!(node.kind(), NodeKind::List | NodeKind::Array);
        for (file, list) in document.nodes().filter(|&(_, node)| is_list(node) && !node.parent().is_some_and(is_list)) {
            let is_printed = || document.consumer(list).is_some_and(|(consumer, ..)| is_among(PRINTERS, consumer));
            if self.takes_any_list.is_empty() || is_printed() || document.purpose(list).is_some() {
                continue;
            }
            for node in list.walk() {
                let words = match node.kind() {
                    NodeKind::Word(word) if as_code || word.starts_with(':') => &**word,
                    NodeKind::Array if as_code || node.text().contains(':') => node.text(),
                    _ => continue,
                };
                self.add_names_in(file, node, words);
                for (name, _) in names_in(words).filter(|&(_, has_colon)| as_code && !has_colon) {
                    if self.document.builtin(&name).is_some_and(reaches_names) {
                        self.add(file, node, ObstacleKind::Computed(name), None, "");
                    }
                }
            }
        }
    }
}
