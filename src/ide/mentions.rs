//! Mentions: the places where a program names one of its procedures or variables, and which nodes are such places.

use std::ops::Range;

use super::purpose::Purpose;
use super::{Document, ancestors, parts, range};
use crate::analysis::{Node, NodeKind};
use crate::syntax::{Quality, narrowed};
use crate::value::fold_case;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Namespace {
    Procedures,
    Variables,
}

/// What a mention does with the name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Uses,
    /// The mention defines the procedure, or sets the variable.
    Defines,
    /// The mention makes a new variable, which lasts no longer than the code between these two offsets runs.
    Binds(usize, usize),
}

#[derive(Clone)]
pub(super) struct Mention {
    pub file: usize,
    /// The name in the text, without a colon, a quote or a setter's `set`.
    pub range: Range<usize>,
    pub namespace: Namespace,
    /// The name in lower case.
    pub name: String,
    pub access: Access,
    /// For a binding, the part of the text in which the variable certainly exists.
    pub covers: Range<usize>,
    /// For a variable that is called like a procedure, what stands before its name: nothing, or `set`.
    pub call_prefix: Option<&'static str>,
    /// Whether the mention is in a [passed literal](super::passed), and so takes effect somewhere else.
    pub is_passed: bool,
    /// Whether the mention affects every variable of its name, as `global` does.
    pub is_for_all: bool,
}

impl Document {
    /// The mention that a node is, if any. `tags` has the offsets of the calls of `tag` in its file.
    pub(super) fn mention_at(&self, file: usize, node: Node<'_>, tags: &[usize]) -> Option<Mention> {
        use Namespace::{Procedures, Variables};
        let (mut is_for_all, uses, defines) = (false, (Access::Uses, 0..0), (Access::Defines, 0..0));
        let (name, written, namespace, (access, covers)) = match node.kind() {
            NodeKind::Definition { name } => (&**name, node.name_span()?.range(), Procedures, defines),
            NodeKind::Call { name, builtin: None } => (&**name, node.name_span()?.range(), Procedures, uses),
            NodeKind::Variable { name } => (&**name, bare_name(node), Variables, uses),
            NodeKind::Input { name } => (&**name, bare_name(node), Variables, input_binding(node)?),
            NodeKind::Word(word) => {
                let list = node.parent().filter(|parent| *parent.kind() == NodeKind::List);
                let outermost = ancestors(node).take_while(|outer| *outer.kind() == NodeKind::List).last();
                let input = outermost.unwrap_or(node);
                let is_flat = list.is_none_or(|list| range(list) == range(input));
                let (primitive, call, index) = self.consumer(input)?;
                match Purpose::of(primitive, index, parts(call).count())? {
                    Purpose::Options => {
                        let (name, text) = (word.strip_prefix(':')?, node.text());
                        let marks = text.len() - text.strip_prefix('"').unwrap_or(text).strip_prefix(':')?.len();
                        (name, range(node).start + marks..range(node).end, Variables, uses)
                    }
                    Purpose::Variable if is_flat => {
                        is_for_all = matches!(primitive.name(), "global" | "buryname" | "unburyname");
                        let binding = match primitive.name() {
                            "local" | "localmake" => local_binding(call, tags),
                            "global" | "foreach" => defines,
                            _ if primitive.qualities.contains(&Quality::Sets(index)) => defines,
                            _ => uses,
                        };
                        (&**word, bare_name(node), Variables, binding)
                    }
                    Purpose::Procedure if is_flat => {
                        let is_defined = index == 0 && primitive.qualities.contains(&Quality::Defines);
                        (&**word, bare_name(node), Procedures, if is_defined { defines } else { uses })
                    }
                    Purpose::Block | Purpose::Template if list.is_none() => {
                        (&**word, bare_name(node), Procedures, uses)
                    }
                    _ => return None,
                }
            }
            _ => return None,
        };
        let is_bare = matches!(node.kind(), NodeKind::Variable { .. }) && written.start == range(node).start;
        self.files[file].text.get(written.clone()).filter(|_| !name.is_empty())?;
        let (name, call_prefix, is_passed) = (fold_case(name).into_owned(), is_bare.then_some(""), false);
        Some(Mention { file, range: written, namespace, name, access, covers, call_prefix, is_passed, is_for_all })
    }
}

/// The binding that a `local` makes. It may last until its procedure ends, and certainly covers the rest of its block
/// up to the next `tag`, where a `goto` could skip it.
fn local_binding(call: Node<'_>, tags: &[usize]) -> (Access, Range<usize>) {
    let Some(definition) = ancestors(call).find(|outer| matches!(outer.kind(), NodeKind::Definition { .. })) else {
        return (Access::Defines, 0..0);
    };
    let statement = ancestors(call).find(|outer| *outer.kind() != NodeKind::Parentheses);
    let block = statement.filter(|statement| *statement.kind() == NodeKind::Statement).and_then(Node::parent);
    let next_tag = tags.get(tags.partition_point(|&tag| tag < range(call).end)).unwrap_or(&usize::MAX);
    let covers = block.map_or(0..0, |block| range(call).end..range(block).end.min(*next_tag));
    (Access::Binds(range(definition).start, range(definition).end), covers)
}

/// Whether a node is an input that every call gives.
pub(super) fn is_required(input: Node<'_>) -> bool {
    matches!(input.kind(), NodeKind::Input { .. }) && !input.text().starts_with(['[', '【'])
}

/// The binding that an input of a procedure, a template or a loop makes. A loop's variable does not cover its bounds.
fn input_binding(input: Node<'_>) -> Option<(Access, Range<usize>)> {
    let scope = ancestors(input).find(|outer| *outer.kind() != NodeKind::List)?;
    let covers = match scope.kind() {
        NodeKind::Call { .. } => parts(scope).last().filter(|body| *body.kind() == NodeKind::Block).map_or(0..0, range),
        _ => range(input).end..range(scope).end,
    };
    Some((Access::Binds(range(scope).start, range(scope).end), covers))
}

/// Where the name of a variable, an input or a quoted word stands, without its marks. An optional input is in a list.
fn bare_name(node: Node<'_>) -> Range<usize> {
    let (text, Range { start, end }) = (node.text(), range(node));
    let inside = text.strip_prefix(['[', '【']).map(str::trim_start);
    let name = inside.unwrap_or(text);
    let closing = if name.starts_with('“') && name.ends_with('”') { '”'.len_utf8() } else { 0 };
    let name = name.strip_prefix([':', '：', '"', '\'', '“']).unwrap_or(name);
    let start = start + text.len() - name.len();
    inside
        .and_then(|_| name.find(|c: char| c.is_whitespace() || "[]】".contains(c)))
        .map_or(start..end - closing, |length| start..start + length)
}

/// The names that a word may split into when it is run, each with whether it has a colon.
pub(super) fn names_in(word: &str) -> impl Iterator<Item = (String, bool)> {
    let is_sign = |c: char| c.is_whitespace() || "()[]{}+-*/=<>,".contains(c);
    // These characters separate names only in some places, or in some Logos.
    let may_part =
        move |c: char| narrowed(c.encode_utf8(&mut [0; 4])).contains(|c| is_sign(c) || "%^&|@:;\"'“”【】".contains(c));
    let pieces = [word].into_iter().chain(word.split(is_sign).filter(move |piece| piece.len() < word.len()));
    pieces.flat_map(move |piece| {
        let name = piece.trim_start_matches([':', '：', '"']);
        let finer = name.split(may_part).filter(move |part| part.len() < name.len()).map(|part| (part, false));
        let all = [(name, piece.starts_with([':', '：']))].into_iter().chain(finer);
        all.filter(|(name, _)| !name.is_empty()).map(|(name, has_colon)| (fold_case(name).into_owned(), has_colon))
    })
}
