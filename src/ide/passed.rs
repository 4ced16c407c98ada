//! Finds passed literals: lists and words that are handed to a procedure or a variable, and in the end are only run or
//! only taken for a variable's name.
//!
//! In `twice [fd :size]` the tree has the list as data. If `twice` does nothing with its input but run it, the list is
//! code. To get a tree that says so, the program is read again with a marker before the list: `twice run [fd :size]`.
//! Likewise `bump "score` becomes `bump thing "score`. The *plain* text is the original, and the *marked* text has the
//! markers.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::index::{MentionIndex, Variable};
use super::mentions::{Access, Mention, is_required};
use super::purpose::{Purpose, RUN_BY_LOGO, SHOW_CHOSEN, is_among};
use super::{Document, parts, range};
use crate::analysis::{Node, NodeKind};

const RUN: &str = " run ";
const THING: &str = " thing ";

pub(super) struct PassedLiterals {
    /// In the order of the files and their texts.
    markers: Vec<Marker>,
    /// The variables that hand the literals on. Anything else that reads one of them sees a literal as data.
    pub carriers: FxHashSet<String>,
}

struct Marker {
    file: usize,
    word: &'static str,
    /// Where the literal starts in the plain text.
    plain: usize,
    /// The marker and the literal, in the marked text.
    marked: Range<usize>,
}

/// Every purpose for which a variable's value is used, and the variables that the value passes through.
type Uses = (FxHashSet<Purpose>, Vec<Variable>);

impl PassedLiterals {
    pub fn find(index: &MentionIndex<'_>) -> Self {
        let mut passed = Self { markers: Vec::new(), carriers: FxHashSet::default() };
        let can_mark = [RUN, THING].iter().all(|word| index.definitions(word.trim()).next().is_none());
        let mut uses = FxHashMap::default();
        for (file, node) in index.document.nodes().filter(|_| can_mark) {
            let is_literal = matches!(node.kind(), NodeKind::List | NodeKind::Word(_));
            let Some(receiver) = is_literal.then(|| receiver(index, file, node)).flatten() else { continue };
            let Some((purposes, carriers)) =
                uses.entry(receiver).or_insert_with_key(|variable| uses_of(index, variable))
            else {
                continue;
            };
            let is_only = |wanted: &[Purpose]| !purposes.is_empty() && purposes.iter().all(|one| wanted.contains(one));
            let word = match node.kind() {
                NodeKind::Word(_) if is_only(&[Purpose::Variable]) => THING,
                NodeKind::Word(name) if index.definitions(name).next().is_none() => continue,
                NodeKind::Word(_) if is_only(&[Purpose::Block, Purpose::Template]) => RUN,
                // A template that names its inputs is not read as a block is.
                NodeKind::List
                    if parts(node).next().is_some_and(|first| *first.kind() != NodeKind::List)
                        && is_only(&[Purpose::Block, Purpose::Template, Purpose::Condition]) =>
                {
                    RUN
                }
                _ => continue,
            };
            let last = passed.markers.last().filter(|last| last.file == file);
            let (shift, place) = (last.map_or(0, Marker::shift), range(node));
            let marked = place.start + shift..place.end + shift + word.len();
            passed.markers.push(Marker { file, word, plain: place.start, marked });
            passed.carriers.extend(carriers.drain(..).map(|carrier| carrier.name));
        }
        passed
    }

    /// The program with its markers, if it needs any.
    pub fn marked(&self, document: &Document) -> Option<Document> {
        let edits = self.markers.iter().map(|marker| (marker.file, marker.plain..marker.plain, marker.word));
        (!self.markers.is_empty()).then(|| document.edited(edits))
    }

    /// The last marker that starts before an offset of a marked text.
    fn before(&self, file: usize, offset: usize) -> Option<&Marker> {
        let count = self.markers.partition_point(|marker| (marker.file, marker.marked.start) < (file, offset));
        self.markers[..count].last().filter(|marker| marker.file == file)
    }

    /// Whether an offset of a marked text is in a passed literal or its marker.
    pub fn holds(&self, file: usize, offset: usize) -> bool {
        self.before(file, offset).is_some_and(|marker| offset < marker.marked.end)
    }

    /// Whether a node of a marked text is the call that a marker makes.
    pub fn is_marker(&self, file: usize, node: Node<'_>) -> bool {
        self.before(file, range(node).start).is_some_and(|marker| marker.marked.start + 1 == range(node).start)
    }

    /// Notes whether a mention is passed. A passed `local` belongs to whichever procedure runs it.
    pub fn flag_if_passed(&self, mention: &mut Mention) {
        mention.is_passed = self.holds(mention.file, mention.range.start);
        if matches!(mention.access, Access::Binds(start, _) if mention.is_passed && !self.holds(mention.file, start)) {
            (mention.access, mention.covers) = (Access::Defines, 0..0);
        }
    }

    /// The place in the plain text for one in the marked text.
    pub fn unmarked(&self, file: usize, offset: usize) -> usize {
        self.before(file, offset).map_or(offset, |marker| offset.saturating_sub(marker.shift()).max(marker.plain))
    }
}

impl Marker {
    /// How far the text after this marker has moved.
    fn shift(&self) -> usize {
        self.marked.start + self.word.len() - self.plain
    }
}

/// The variable that gets a value, if that is given to `make` or to one of the program's procedures.
fn receiver(index: &MentionIndex<'_>, file: usize, value: Node<'_>) -> Option<Variable> {
    let call = value.parent()?;
    let NodeKind::Call { name, builtin } = call.kind() else { return None };
    let position = || parts(call).position(|part| range(part) == range(value));
    let (file, variable) = match builtin {
        Some("make" | "localmake") => (file, parts(call).next().filter(|_| position() == Some(1))?),
        Some(_) => return None,
        None => {
            let [(file, definition)] = index.definitions(name).take(2).collect::<Vec<_>>()[..] else { return None };
            (file, parts(definition).nth(position()?).filter(|input| is_required(*input))?)
        }
    };
    let (NodeKind::Word(name) | NodeKind::Input { name }) = variable.kind() else { return None };
    Some(index.variable(file, variable, name))
}

/// Finds the uses of a variable's value. `None` if the value may be used as plain data.
fn uses_of(index: &MentionIndex<'_>, variable: &Variable) -> Option<Uses> {
    let (mut purposes, mut carriers, mut done) = (FxHashSet::default(), vec![variable.clone()], 0);
    while let Some(carrier) = carriers.get(done) {
        done += 1;
        purposes.extend(RUN_BY_LOGO.contains(&&*carrier.name).then_some(Purpose::Block));
        for (mention, read) in
            index.mentions_of(carrier).into_iter().filter(|(mention, _)| mention.access == Access::Uses)
        {
            let is_shown = index.document.consumer(read).is_some_and(|(consumer, ..)| is_among(SHOW_CHOSEN, consumer));
            if is_shown || matches!(read.kind(), NodeKind::Word(_)) {
                return None;
            }
            match index.document.purpose(read) {
                Some(purpose) => _ = purposes.insert(purpose),
                None => {
                    let next = receiver(index, mention.file, read)?;
                    if !carriers.contains(&next) {
                        carriers.push(next);
                    }
                }
            }
        }
    }
    Some((purposes, carriers))
}
