//! A script's procedures and global variables, and the parts of it that can be folded away.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::hover::inputs;
use super::mentions::{Access, Mention, Namespace};
use super::{Document, is_line_end, range};
use crate::analysis::NodeKind;

/// A procedure, or a variable that is set outside all procedures.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OutlineItem {
    /// Where the name stands.
    pub name: Range<usize>,
    /// The procedure's definition, or the statement that first sets the variable.
    pub whole: Range<usize>,
    /// A procedure's inputs. A variable has none.
    pub inputs: Option<String>,
}

/// A part of the script that has several lines.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fold {
    /// A definition, a list with its brackets, or a run of comments.
    pub range: Range<usize>,
    /// Whether the part is a run of comments.
    pub is_comment: bool,
}

impl Document {
    /// The script's procedures and global variables, in order.
    pub fn outline(&self) -> Vec<OutlineItem> {
        let is_set = |mention: &&Mention| {
            mention.file == 0 && mention.namespace == Namespace::Variables && mention.access == Access::Defines
        };
        let (mut set, mut seen, mut items) =
            (self.mentions().iter().filter(is_set).peekable(), FxHashSet::default(), Vec::new());
        for node in self.script().tree.top_level() {
            let inside: Vec<_> =
                std::iter::from_fn(|| set.next_if(|mention| mention.range.start < range(node).end)).collect();
            if let (NodeKind::Definition { .. }, Some(name)) = (node.kind(), node.name_span()) {
                let inputs = Some(inputs(node).join(" "));
                items.push(OutlineItem { name: name.range(), whole: range(node), inputs });
                continue;
            }
            for mention in inside.into_iter().filter(|mention| seen.insert(&mention.name)) {
                items.push(OutlineItem { name: mention.range.clone(), whole: range(node), inputs: None });
            }
        }
        items
    }

    /// The parts of the script that can be folded, in the order of their starts.
    pub fn folds(&self) -> Vec<Fold> {
        let (script, mut folds) = (self.script(), Vec::<Fold>::new());
        for node in script.tree.walk() {
            let is_comment = *node.kind() == NodeKind::Comment;
            let is_next_line = |last: &&mut Fold| {
                let gap = script.text.get(last.range.end..range(node).start).unwrap_or("-");
                is_comment && last.is_comment && gap.trim().is_empty() && gap.matches('\n').count() <= 1
            };
            let follows_code =
                || script.text[..range(node).start].trim_end_matches([' ', '\t']).ends_with(|c| !is_line_end(c));
            let is_bracketed =
                matches!(node.kind(), NodeKind::Definition { .. } | NodeKind::Block | NodeKind::List | NodeKind::Array);
            if let Some(last) = folds.last_mut().filter(is_next_line) {
                last.range.end = range(node).end;
            } else if is_bracketed || is_comment && !follows_code() {
                folds.push(Fold { range: range(node), is_comment });
            }
        }
        folds.retain(|fold| script.text.get(fold.range.clone()).is_some_and(|text| text.contains(is_line_end)));
        folds
    }
}
