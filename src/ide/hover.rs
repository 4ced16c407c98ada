//! Hover and signature help: what a name means, and which input is being typed.

use std::ops::Range;

use super::calls::CallTarget;
use super::highlight::opcode_range;
use super::mentions::Namespace;
use super::{Document, SourceFile, ancestors, is_line_end, parts, range};
use crate::analysis::{Node, NodeKind};
use crate::builtins::Builtin;
use crate::syntax::{Operator, opcode_builtin};
use crate::value::fold_case;

/// The explanation of a name, an operator or an opcode.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hover {
    /// The name.
    pub range: Range<usize>,
    /// A call with the names of its inputs, as code.
    pub usage: String,
    /// A built-in's summary in Markdown, or the comment above a procedure as plain text.
    pub summary: String,
    /// For a built-in, a script that uses it and what that prints. They are empty for a word of another Logo.
    pub example: Option<(&'static str, &'static str)>,
}

/// The call that is being typed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SignatureHelp {
    /// The name of the call, as it was typed.
    pub name: String,
    /// The names of its inputs.
    pub inputs: Vec<String>,
    /// The index of the input that is being typed.
    pub active: usize,
    /// As in a [`Hover`].
    pub summary: String,
}

/// A definition's inputs, as they are written.
pub(super) fn inputs(definition: Node<'_>) -> Vec<String> {
    let inputs = parts(definition).filter(|part| matches!(part.kind(), NodeKind::Input { .. }));
    inputs.map(|input| input.text().into()).collect()
}

impl SourceFile {
    /// The lines of comment directly above a node, without their marks.
    pub(super) fn comment_above(&self, node: Node<'_>) -> String {
        let above = self.text[..range(node).start].trim_end_matches([' ', '\t']);
        let lines = above
            .split_inclusive('\n')
            .rev()
            .map(|line| line.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}'));
        let comments = lines.take_while(|line| line.starts_with([';', '；', '#']) || line.starts_with("//"));
        let comments = comments.filter(|line| !line.starts_with("#!") && !crate::syntax::Settings::is_line(line));
        let mut texts: Vec<_> = comments.map(|line| line.trim_start_matches([';', '；', '#', '/']).trim()).collect();
        texts.reverse();
        texts.join("\n")
    }
}

impl Document {
    /// The inputs and the summary of what a name calls, and the built-in if it is one.
    pub(super) fn describe(&self, name: &str) -> Option<(Vec<String>, String, Option<Builtin>)> {
        let words = |inputs: String| inputs.split_whitespace().map(String::from).collect();
        if let CallTarget::Builtin(primitive) = self.target(name)? {
            let builtin = Builtin::supported(primitive)?;
            return Some((words(builtin.inputs_in(self.language())), builtin.summary(self.language()), Some(builtin)));
        }
        let folded = fold_case(name);
        match self.definitions().find(|(.., own)| fold_case(own) == folded) {
            Some((file, node, _)) => Some((inputs(node), self.files[file].comment_above(node), None)),
            None => Some((words(self.workspace().inputs_of(name)?), String::new(), None)),
        }
    }

    /// Explains the built-in, procedure, operator or opcode at a place.
    pub fn hover(&self, offset: usize) -> Option<Hover> {
        let of_builtin = |name: &str, usage: &dyn Fn(String) -> String, range| {
            let builtin = Builtin::supported(self.workspace().standard(name)?)?;
            let (usage, summary) = (usage(builtin.inputs_in(self.language())), builtin.summary(self.language()));
            Some(Hover { range, usage, summary, example: Some(builtin.example()) })
        };
        let of_name = |name: &str, range| {
            let (inputs, summary, builtin) = self.describe(name)?;
            let name = builtin.map_or(format!("to {name}"), |builtin| builtin.name_in(self.language()).into());
            let usage = [vec![name], inputs].concat().join(" ");
            Some(Hover { range, usage, summary, example: builtin.map(Builtin::example) })
        };
        let explain = |node: Node<'_>| match node.kind() {
            NodeKind::Definition { name } | NodeKind::Call { name, .. } => of_name(name, node.name_span()?.range()),
            &NodeKind::Opcode(opcode) => {
                let meaning = format!("{opcode}: {}", opcode_meaning(opcode));
                let usage = |inputs| if opcode == 5 { format!("{meaning} {inputs}") } else { meaning.clone() };
                of_builtin(opcode_builtin(opcode)?, &usage, opcode_range(node))
            }
            NodeKind::Operator(sign) => {
                of_builtin(Operator::builtin_for(sign)?, &|_| format!("A {sign} B"), node.name_span()?.range())
            }
            NodeKind::Word(word) => {
                let mention = self.mention(&self.script().name, range(node).end)?;
                of_name(word, range(node))
                    .filter(|_| mention.namespace == Namespace::Procedures && mention.range.end == range(node).end)
            }
            _ => None,
        };
        let hovers = self.script().path_to(offset).filter_map(explain);
        hovers.filter(|hover| (hover.range.start..=hover.range.end).contains(&offset)).last()
    }

    /// The innermost call that has an input at a place, or still lacks one there.
    pub fn signature(&self, offset: usize) -> Option<SignatureHelp> {
        let script = self.script();
        let before = &script.text[..script.text.floor_char_boundary(offset)];
        let end = before.trim_end_matches(|c: char| c.is_whitespace() && !is_line_end(c)).len();
        let path = script.path_to(end).take_while(|&node| range(node).start < end);
        let last = path.last().filter(|node| *node.kind() != NodeKind::Comment)?;
        let mut is_in_parentheses = false;
        for node in [last].into_iter().chain(ancestors(last)) {
            // A call inside a closed bracket takes no more inputs.
            let is_closed = ancestors(node).any(|outer| {
                matches!(outer.kind(), NodeKind::Block | NodeKind::Parentheses)
                    && range(outer).end <= end
                    && outer.text().ends_with([']', ')', '】', '）'])
            });
            let NodeKind::Call { name, .. } = node.kind() else { continue };
            let Some((inputs, summary, _)) = self.describe(name).filter(|_| !is_closed) else { continue };
            is_in_parentheses |= node.parent().is_some_and(|parent| *parent.kind() == NodeKind::Parentheses);
            let active = parts(node).filter(|&input| range(input).end < offset).count();
            let wanted = inputs.iter().filter(|input| is_in_parentheses || !input.starts_with(['[', '.'])).count();
            let active = if is_in_parentheses && inputs.last().is_some_and(|last| last == "...") {
                active.min(wanted - 1)
            } else {
                active
            };
            if active < wanted {
                let name = node.name_span().and_then(|span| script.text.get(span.range())).unwrap_or(name).into();
                return Some(SignatureHelp { name, inputs, active, summary });
            }
        }
        None
    }
}

pub(super) fn opcode_meaning(opcode: u8) -> String {
    format!("{}{}", opcode_builtin(opcode).unwrap_or_default(), if matches!(opcode, 3 | 4) { " 90" } else { "" })
}
