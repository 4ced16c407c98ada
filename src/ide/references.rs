//! Go to definition, and find references.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Document;
use super::mentions::{Access, Mention, Namespace};

/// A place where a procedure or a variable is named.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Reference {
    /// One of the document's [files](Document::files).
    pub file: String,
    /// The name, without its colon or quote.
    pub range: Range<usize>,
    /// Whether this place defines the procedure, or makes or sets the variable.
    pub is_definition: bool,
}

impl Document {
    /// All places that name what is named at a place of one of its files, in order.
    pub fn references(&self, file: &str, offset: usize) -> Vec<Reference> {
        self.same_as(file, offset).into_iter().map(|mention| self.reference(mention)).collect()
    }

    /// Where the procedure at a place of the script is defined, or where the variable is made.
    pub fn definitions_at(&self, offset: usize) -> Vec<Reference> {
        let same = self.same_as(&self.script().name, offset);
        let mut makers: Vec<_> = same.iter().filter(|mention| matches!(mention.access, Access::Binds(..))).collect();
        if makers.is_empty() {
            let count =
                if same.first().is_some_and(|first| first.namespace == Namespace::Variables) { 1 } else { usize::MAX };
            makers.extend(same.iter().filter(|mention| mention.access == Access::Defines).take(count));
        }
        makers.into_iter().map(|mention| self.reference(mention)).collect()
    }

    pub(super) fn reference(&self, mention: &Mention) -> Reference {
        Reference {
            file: self.files[mention.file].name.clone(),
            range: mention.range.clone(),
            is_definition: mention.access != Access::Uses,
        }
    }

    /// The mention at a place, which may be on its colon or quote, or just after it.
    pub(super) fn mention(&self, file: &str, offset: usize) -> Option<&Mention> {
        self.mentions().iter().rfind(|mention| {
            let own = &self.files[mention.file];
            let before =
                own.text[..mention.range.start].chars().next_back().filter(|&mark| matches!(mark, ':' | '：' | '"'));
            own.name == file
                && (mention.range.start - before.map_or(0, char::len_utf8)..=mention.range.end).contains(&offset)
        })
    }

    fn same_as(&self, file: &str, offset: usize) -> Vec<&Mention> {
        let Some(here) = self.mention(file, offset) else { return Vec::new() };
        self.same_as_any(here.namespace, &here.name, |mention| std::ptr::eq(mention, here))
    }

    /// The mentions of a name that mean the same as one that `is_chosen` picks.
    pub(super) fn same_as_any(
        &self,
        namespace: Namespace,
        name: &str,
        is_chosen: impl Fn(&Mention) -> bool,
    ) -> Vec<&Mention> {
        let all: Vec<_> = self.names().named(namespace, name).collect();
        let meanings = if namespace == Namespace::Variables { self.variables(&all) } else { vec![None; all.len()] };
        let pairs = || all.iter().copied().zip(&meanings);
        let chosen: FxHashSet<_> = pairs().filter(|(mention, _)| is_chosen(mention)).map(|(_, one)| one).collect();
        pairs().filter(|(_, meaning)| chosen.contains(meaning)).map(|(mention, _)| mention).collect()
    }
}
