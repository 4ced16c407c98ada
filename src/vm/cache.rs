//! Compiled code, kept until a definition changes.

use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::compile::{Chunk, Want};
use crate::syntax::{Definition, Dialect, Token};
use crate::value::{List, Symbol, Value, Word};

/// A program that builds its code as it goes must not fill memory with the old.
const MOST_INSTRUCTIONS: usize = 1 << 16;

/// A built list with more items than this is unlikely to come again with other numbers.
const LONGEST_PATTERN: usize = 24;

/// What was compiled. It is held so that its address, which is the key, stays its own.
#[derive(Clone)]
pub enum Origin {
    Block(List),
    Template(List, usize),
    Deferred(Rc<[Token]>),
    Lambda(Rc<Definition>),
}

/// An address, the number of a template's inputs, and how the code is used.
pub type Key = (usize, Option<usize>, Want, Dialect);

/// Stands for the lists that differ only in their numbers, and for how they are run. Others may share its hash.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pattern(u64, Symbol, Want, Dialect);

impl Pattern {
    pub fn of(list: &List, runner: Symbol, want: Want, dialect: Dialect) -> Option<Self> {
        let (mut hasher, mut items) = (FxBuildHasher.build_hasher(), list.cursor());
        for item in items.by_ref().take(LONGEST_PATTERN) {
            match &item {
                Value::Word(word) if is_plain(word) => word.text().hash(&mut hasher),
                Value::Word(_) | Value::Array(_) | Value::True | Value::False => return None,
                other => other.identity().hash(&mut hasher),
            }
        }
        items.next().is_none().then(|| Self(hasher.finish(), runner, want, dialect))
    }
}

pub enum PatternCode {
    Shared(Rc<Chunk>),
    /// The list needs code of its own, or has been run twice running and so deserves it.
    Unsuitable,
    Unknown,
}

/// Full-width brackets would make data of the numbers between them.
fn is_plain(word: &Word) -> bool {
    word.is_short() && word.spelling().is_none() && (word.is_ascii() || word.text().chars().all(char::is_alphanumeric))
}

/// A word's place in the source counts, since errors are shown there.
fn have_one_pattern(a: &List, b: &List) -> bool {
    let mut others = b.cursor();
    let is_alike = |item: Value| match (item, others.next()) {
        (Value::Word(a), Some(Value::Word(b))) => {
            a.identity() == b.identity() || a.span() == b.span() && a.text() == b.text()
        }
        (item, other) => other.is_some_and(|other| item.identity() == other.identity()),
    };
    a.cursor().all(is_alike) && others.next().is_none()
}

impl Origin {
    fn key(&self, want: Want, dialect: Dialect) -> Key {
        let (address, inputs) = match self {
            Self::Block(list) => (list.identity(), None),
            Self::Template(list, inputs) => (list.identity(), Some(*inputs)),
            Self::Deferred(tokens) => (tokens.as_ptr() as usize, None),
            Self::Lambda(definition) => (Rc::as_ptr(definition) as usize, None),
        };
        (address, inputs, want, dialect)
    }
}

fn recent_place((address, ..): Key) -> usize {
    address / List::BYTES_PER_ITEM % 8
}

#[derive(Default)]
pub struct Cache {
    pub generation: u64,
    /// By symbol.
    pub procedures: Vec<Option<Rc<Chunk>>>,
    compiled: Vec<Symbol>,
    blocks: FxHashMap<Key, (Origin, Rc<Chunk>)>,
    /// Some of `blocks`, by their addresses, which are quicker to find here.
    recent: [Option<(Key, Rc<Chunk>)>; 8],
    /// The last list that was run for each, and its code, unless it can have none.
    patterns: FxHashMap<Pattern, (List, Option<Rc<Chunk>>)>,
    instructions: usize,
    list_changes: u64,
}

impl Cache {
    /// Forgets all code, since it is older than this generation.
    pub fn refresh(&mut self, generation: u64) {
        self.generation = generation;
        self.compiled.drain(..).for_each(|name| self.procedures[name.index()] = None);
        self.forget_blocks();
    }

    pub fn forget_blocks(&mut self) {
        (self.blocks, self.recent, self.patterns, self.instructions) = Default::default();
    }

    /// A list that has been changed in place may be code, or lie within code.
    pub fn block(&mut self, origin: &Origin, want: Want, dialect: Dialect) -> Option<Rc<Chunk>> {
        if std::mem::replace(&mut self.list_changes, List::changes()) != List::changes() {
            self.blocks.retain(|_, (origin, _)| matches!(origin, Origin::Deferred(_) | Origin::Lambda(_)));
            (self.recent, self.patterns) = Default::default();
        }
        let key = origin.key(want, dialect);
        let (_, code) = self.blocks.get(&key)?;
        self.recent[recent_place(key)] = Some((key, Rc::clone(code)));
        Some(Rc::clone(code))
    }

    #[inline]
    pub fn recent(&self, key: Key) -> Option<&Rc<Chunk>> {
        let (known, code) = self.recent[recent_place(key)].as_ref()?;
        (*known == key && self.list_changes == List::changes()).then_some(code)
    }

    pub fn by_pattern(&mut self, pattern: &Pattern, list: &List) -> PatternCode {
        let Some((last, code)) = self.patterns.get_mut(pattern).filter(|(last, _)| have_one_pattern(last, list)) else {
            return PatternCode::Unknown;
        };
        let is_repeated = std::mem::replace(last, list.clone()).identity() == list.identity();
        code.clone().filter(|_| !is_repeated).map_or(PatternCode::Unsuitable, PatternCode::Shared)
    }

    pub fn keep_pattern(&mut self, pattern: &Pattern, list: &List, code: Option<Rc<Chunk>>) {
        self.make_room(code.as_ref().map_or(0, |code| code.instrs.len()));
        self.patterns.insert(*pattern, (list.clone(), code));
    }

    fn make_room(&mut self, instructions: usize) {
        if self.instructions > MOST_INSTRUCTIONS {
            self.forget_blocks();
        }
        self.instructions += instructions + 8;
    }

    pub fn keep_block(&mut self, origin: Origin, want: Want, dialect: Dialect, code: &Rc<Chunk>) {
        self.make_room(code.instrs.len());
        self.blocks.insert(origin.key(want, dialect), (origin, Rc::clone(code)));
    }

    pub fn keep_procedure(&mut self, name: Symbol, code: &Rc<Chunk>) {
        if self.procedures.len() <= name.index() {
            self.procedures.resize(name.index() + 1, None);
        }
        self.procedures[name.index()] = Some(Rc::clone(code));
        self.compiled.push(name);
    }
}
