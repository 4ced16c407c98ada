//! The cache of compiled procedures and lists. It is emptied when a definition changes.

use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::compile::{Chunk, Inlinable, Want};
use crate::syntax::{Definition, Dialect, Token};
use crate::value::{List, Symbol, Value, Word};

/// The cached lists are dropped past this many instructions, so that a program that builds code cannot fill memory.
const MOST_INSTRUCTIONS: usize = 1 << 16;

/// A built list with more items than this is unlikely to come again with other numbers.
const LONGEST_PATTERN: usize = 24;

/// What a cached chunk was compiled from. The cache holds it, so that its address, which is the key, cannot be reused.
#[derive(Clone)]
pub enum CodeSource {
    Block(List),
    Template(List, usize),
    Deferred(Rc<[Token]>),
    Lambda(Rc<Definition>),
}

/// An address, the number of a template's inputs, and how the code is used.
pub type CacheKey = (usize, Option<usize>, Want, Dialect);

/// The key for built lists that differ only in their numbers, and so can share code: a hash of their other items, and
/// how they are run. Hashes may collide, so `have_one_pattern` has the last word.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pattern(u64, Symbol, Want, Dialect);

impl Pattern {
    #[inline(always)]
    pub fn of(list: &List, runner: Symbol, want: Want, dialect: Dialect) -> Option<Self> {
        let (mut hasher, mut rest) = (FxBuildHasher.build_hasher(), list.clone());
        for _ in 0..=LONGEST_PATTERN {
            let Some((item, others)) = rest.split() else { return Some(Self(hasher.finish(), runner, want, dialect)) };
            match &item {
                Value::Word(word) if is_plain(word) => word.text().hash(&mut hasher),
                Value::Word(_) | Value::Array(_) | Value::True | Value::False => return None,
                other => other.identity().hash(&mut hasher),
            }
            item.discard();
            rest = others;
        }
        None
    }
}

pub enum PatternCode {
    Shared(Rc<Chunk>),
    /// The list needs code of its own, or has been run twice in a row, which makes that worth compiling.
    Unsuitable,
    Unknown,
}

/// Whether a word may be part of a pattern. It must hold no full-width bracket, which would turn numbers into data.
fn is_plain(word: &Word) -> bool {
    word.is_short() && word.spelling().is_none() && (word.is_ascii() || word.text().chars().all(char::is_alphanumeric))
}

/// Whether two lists differ only in their numbers. Words must also have the same span, since errors point there.
fn have_one_pattern(a: &List, b: &List) -> bool {
    let (mut a, mut b) = (a.clone(), b.clone());
    while let (Some((x, after_x)), Some((y, after_y))) = (a.split(), b.split()) {
        let has_one_text = |x: &Word, y: &Word| x.span() == y.span() && x.text() == y.text();
        if x.identity() != y.identity() && !matches!((&x, &y), (Value::Word(x), Value::Word(y)) if has_one_text(x, y)) {
            return false;
        }
        x.discard();
        y.discard();
        (a, b) = (after_x, after_y);
    }
    a.is_empty() && b.is_empty()
}

impl CodeSource {
    fn key(&self, want: Want, dialect: Dialect) -> CacheKey {
        let (address, inputs) = match self {
            Self::Block(list) => (list.identity(), None),
            Self::Template(list, inputs) => (list.identity(), Some(*inputs)),
            Self::Deferred(tokens) => (tokens.as_ptr() as usize, None),
            Self::Lambda(definition) => (Rc::as_ptr(definition) as usize, None),
        };
        (address, inputs, want, dialect)
    }
}

fn recent_index((address, ..): CacheKey) -> usize {
    address / List::BYTES_PER_ITEM % 8
}

#[derive(Clone, Default)]
pub struct Cache {
    pub generation: u64,
    /// The compiled procedures, indexed by symbol.
    pub procedures: Vec<Option<Rc<Chunk>>>,
    pub inlinable: Inlinable,
    /// The symbols that have an entry in `procedures`.
    compiled: Vec<Symbol>,
    blocks: FxHashMap<CacheKey, (CodeSource, Rc<Chunk>)>,
    /// A direct-mapped cache in front of `blocks`, which saves hashing.
    recent: [Option<(CacheKey, Rc<Chunk>)>; 8],
    /// For each pattern, the list that was last run, and the shared code if the pattern can have any.
    patterns: FxHashMap<Pattern, (List, Option<Rc<Chunk>>)>,
    instructions: usize,
    /// The value of `List::changes` when `blocks` was last checked.
    list_changes: u64,
}

impl Cache {
    /// Drops all code, and moves on to a new generation of the workspace.
    pub fn refresh(&mut self, generation: u64) {
        (self.generation, self.inlinable) = (generation, Inlinable::default());
        self.compiled.drain(..).for_each(|name| self.procedures[name.index()] = None);
        self.clear_blocks();
    }

    /// A copy without the table of procedures, which is long and mostly empty, and the procedures in that table.
    pub fn save(&mut self) -> (Self, Vec<(Symbol, Rc<Chunk>)>) {
        let table = std::mem::take(&mut self.procedures);
        let copy = Self { compiled: Vec::new(), ..self.clone() };
        let procedures = self.compiled.iter().filter_map(|&name| Some((name, table[name.index()].clone()?))).collect();
        self.procedures = table;
        (copy, procedures)
    }

    /// The cache that [`save`](Self::save) gave these two for.
    pub fn restored(&self, procedures: &[(Symbol, Rc<Chunk>)]) -> Self {
        let mut cache = self.clone();
        procedures.iter().for_each(|(name, code)| cache.insert_procedure(*name, code));
        cache
    }

    /// About the memory that `save` takes.
    pub fn table_bytes(&self) -> usize {
        64 * (self.blocks.len() + self.patterns.len()) + 16 * self.compiled.len()
    }

    pub fn clear_blocks(&mut self) {
        (self.blocks, self.recent, self.patterns, self.instructions) = Default::default();
    }

    /// The cached code for `source`. If any list has been changed in place, all code from lists is dropped first,
    /// since the changed list may be part of it.
    pub fn block(&mut self, source: &CodeSource, want: Want, dialect: Dialect) -> Option<Rc<Chunk>> {
        if std::mem::replace(&mut self.list_changes, List::changes()) != List::changes() {
            self.blocks.retain(|_, (source, _)| matches!(source, CodeSource::Deferred(_) | CodeSource::Lambda(_)));
            (self.recent, self.patterns) = Default::default();
        }
        let key = source.key(want, dialect);
        let (_, code) = self.blocks.get(&key)?;
        self.recent[recent_index(key)] = Some((key, Rc::clone(code)));
        Some(Rc::clone(code))
    }

    #[inline(always)]
    pub fn recent(&self, key: CacheKey) -> Option<&Rc<Chunk>> {
        let (known, code) = self.recent[recent_index(key)].as_ref()?;
        (*known == key && self.list_changes == List::changes()).then_some(code)
    }

    #[inline(always)]
    pub fn by_pattern(&mut self, pattern: &Pattern, list: &List) -> PatternCode {
        let Some((last, code)) = self.patterns.get_mut(pattern).filter(|(last, _)| have_one_pattern(last, list)) else {
            return PatternCode::Unknown;
        };
        let is_repeated = last.identity() == list.identity();
        std::mem::replace(last, list.clone()).discard();
        code.clone().filter(|_| !is_repeated).map_or(PatternCode::Unsuitable, PatternCode::Shared)
    }

    pub fn insert_pattern(&mut self, pattern: &Pattern, list: &List, code: Option<Rc<Chunk>>) {
        self.make_room(code.as_ref().map_or(0, |code| code.instrs.len()));
        self.patterns.insert(*pattern, (list.clone(), code));
    }

    fn make_room(&mut self, instructions: usize) {
        if self.instructions > MOST_INSTRUCTIONS {
            self.clear_blocks();
        }
        self.instructions += instructions + 8;
    }

    pub fn insert_block(&mut self, source: CodeSource, want: Want, dialect: Dialect, code: &Rc<Chunk>) {
        self.make_room(code.instrs.len());
        self.blocks.insert(source.key(want, dialect), (source, Rc::clone(code)));
    }

    #[inline]
    pub fn is_macro(&self, name: Symbol) -> bool {
        let code = self.procedures.get(name.index()).and_then(Option::as_ref);
        code.and_then(|code| code.definition.as_ref()).is_some_and(|definition| definition.is_macro)
    }

    pub fn insert_procedure(&mut self, name: Symbol, code: &Rc<Chunk>) {
        if self.procedures.len() <= name.index() {
            self.procedures.resize(name.index() + 1, None);
        }
        self.procedures[name.index()] = Some(Rc::clone(code));
        self.compiled.push(name);
    }
}
