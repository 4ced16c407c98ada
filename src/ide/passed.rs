//! Literals that are handed on, and at last only run or only taken for a variable's name.
//!
//! In `twice [fd :size]` the tree has the list as data. If `twice` does nothing with its input but run it, the list is
//! code. To see it as such, the program is read again with a mark before it: `twice run [fd :size]`. Likewise
//! `bump "score` becomes `bump thing "score`.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::names::{Index, Mention, Role, Variable, is_required};
use super::purpose::{Purpose, RUN_BY_LOGO, SHOW_CHOSEN, is_among};
use super::{Document, parts, range};
use crate::analysis::{Node, NodeKind};

const RUN: &str = " run ";
const THING: &str = " thing ";

pub(super) struct Passed {
    /// In the order of the files and their texts.
    marks: Vec<Mark>,
    /// The variables that hand the literals on. Anything else that reads one of them sees a literal as data.
    pub carriers: FxHashSet<String>,
}

struct Mark {
    file: usize,
    word: &'static str,
    /// Where the literal starts in the plain text.
    plain: usize,
    /// The mark and the literal, in the marked text.
    marked: Range<usize>,
}

/// All that is done with a variable's value, and the variables that the value passes through.
type Fate = (FxHashSet<Purpose>, Vec<Variable>);

impl Passed {
    pub fn find(index: &Index<'_>) -> Self {
        let mut passed = Self { marks: Vec::new(), carriers: FxHashSet::default() };
        let can_mark = [RUN, THING].iter().all(|word| index.definitions(word.trim()).next().is_none());
        let mut fates = FxHashMap::default();
        for (file, node) in index.document.nodes().filter(|_| can_mark) {
            let is_literal = matches!(node.kind(), NodeKind::List | NodeKind::Word(_));
            let Some(receiver) = is_literal.then(|| receiver(index, file, node)).flatten() else { continue };
            let Some((purposes, carriers)) = fates.entry(receiver).or_insert_with_key(|variable| fate(index, variable))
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
            let last = passed.marks.last().filter(|last| last.file == file);
            let (shift, place) = (last.map_or(0, Mark::shift), range(node));
            let marked = place.start + shift..place.end + shift + word.len();
            passed.marks.push(Mark { file, word, plain: place.start, marked });
            passed.carriers.extend(carriers.drain(..).map(|carrier| carrier.name));
        }
        passed
    }

    /// The program with its marks, if it needs any.
    pub fn marked(&self, document: &Document) -> Option<Document> {
        let edits = self.marks.iter().map(|mark| (mark.file, mark.plain..mark.plain, mark.word));
        (!self.marks.is_empty()).then(|| document.edited(edits))
    }

    /// The last mark that starts before a place of a marked text.
    fn before(&self, file: usize, offset: usize) -> Option<&Mark> {
        let count = self.marks.partition_point(|mark| (mark.file, mark.marked.start) < (file, offset));
        self.marks[..count].last().filter(|mark| mark.file == file)
    }

    /// Whether a place of a marked text is in one of the literals, or in its mark.
    pub fn holds(&self, file: usize, offset: usize) -> bool {
        self.before(file, offset).is_some_and(|mark| offset < mark.marked.end)
    }

    /// Whether a node of a marked text is the call that a mark makes.
    pub fn is_mark(&self, file: usize, node: Node<'_>) -> bool {
        self.before(file, range(node).start).is_some_and(|mark| mark.marked.start + 1 == range(node).start)
    }

    /// Notes whether a mention is passed. A passed `local` belongs to whichever procedure runs it.
    pub fn detach(&self, mention: &mut Mention) {
        mention.is_passed = self.holds(mention.file, mention.range.start);
        if matches!(mention.role, Role::Binds(start, _) if mention.is_passed && !self.holds(mention.file, start)) {
            (mention.role, mention.covers) = (Role::Defines, 0..0);
        }
    }

    /// The place in the plain text for one in the marked text.
    pub fn unmarked(&self, file: usize, offset: usize) -> usize {
        self.before(file, offset).map_or(offset, |mark| offset.saturating_sub(mark.shift()).max(mark.plain))
    }
}

impl Mark {
    /// How far the text after it has moved.
    fn shift(&self) -> usize {
        self.marked.start + self.word.len() - self.plain
    }
}

/// The variable that gets a value, if that is given to `make` or to one of the program's procedures.
fn receiver(index: &Index<'_>, file: usize, value: Node<'_>) -> Option<Variable> {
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

/// `None` if the value may be used as plain data.
fn fate(index: &Index<'_>, variable: &Variable) -> Option<Fate> {
    let (mut purposes, mut carriers, mut done) = (FxHashSet::default(), vec![variable.clone()], 0);
    while let Some(carrier) = carriers.get(done) {
        done += 1;
        purposes.extend(RUN_BY_LOGO.contains(&&*carrier.name).then_some(Purpose::Block));
        for (mention, read) in index.mentions_of(carrier).into_iter().filter(|(mention, _)| mention.role == Role::Uses)
        {
            let is_shown = index.document.consumer(read).is_some_and(|(taker, ..)| is_among(SHOW_CHOSEN, taker));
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
