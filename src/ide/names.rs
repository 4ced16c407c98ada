//! Builds the table of a document's names, which references, completion, renaming and formatting share.
//!
//! 1. `mentions` finds the places that name a procedure or a variable, and `index` looks them up by name.
//! 2. `passed` finds the literals that are only handed on to be run, and has the program read again with those as code.
//! 3. `obstacles` finds whatever else may refer to a name.
//! 4. The offsets are moved back into the original text.
//!
//! `scope` then tells which mentions of one name are the same variable.

use rustc_hash::FxHashMap;

use super::Document;
use super::index::MentionIndex;
use super::mentions::{Access, Mention, Namespace};
use super::obstacles::{self, Obstacle};
use super::passed::PassedLiterals;

/// The mentions of a program, in the order of its files, and its obstacles.
pub(super) struct NameTable {
    pub mentions: Vec<Mention>,
    pub obstacles: Vec<Obstacle>,
    by_name: FxHashMap<String, Vec<usize>>,
}

impl NameTable {
    pub fn named(&self, namespace: Namespace, name: &str) -> impl Iterator<Item = &Mention> {
        let all = self.by_name.get(name).into_iter().flatten().map(|&index| &self.mentions[index]);
        all.filter(move |mention| mention.namespace == namespace)
    }
}

impl Document {
    pub(super) fn mentions(&self) -> &[Mention] {
        &self.names().mentions
    }

    pub(super) fn names(&self) -> &NameTable {
        self.names.get_or_init(|| {
            let plain = MentionIndex::of(self);
            let passed = PassedLiterals::find(&plain);
            let marked = passed.marked(self);
            let mut index = marked.as_ref().map_or(plain, MentionIndex::of);
            index.found.iter_mut().for_each(|(mention, _)| passed.flag_if_passed(mention));
            let mut obstacles = obstacles::find(&index, &passed);
            obstacles.iter_mut().for_each(|found| found.offset = passed.unmarked(found.file, found.offset));
            let unmarked = |(mut mention, _): (Mention, _)| {
                let place = |offset| passed.unmarked(mention.file, offset);
                mention.range = place(mention.range.start)..place(mention.range.end);
                mention.covers = place(mention.covers.start)..place(mention.covers.end);
                if let Access::Binds(start, end) = mention.access {
                    mention.access = Access::Binds(place(start), place(end));
                }
                mention
            };
            NameTable { mentions: index.found.into_iter().map(unmarked).collect(), obstacles, by_name: index.by_name }
        })
    }
}
