//! Compiled code, kept until a definition changes.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::compile::{Chunk, Want};
use crate::syntax::{Definition, Dialect, Token};
use crate::value::{List, Symbol};

/// A program that builds its code as it goes must not fill memory with the old.
const MOST_INSTRUCTIONS: usize = 1 << 16;

/// What was compiled. It is held so that its address, which is the key, stays its own.
#[derive(Clone)]
pub enum Origin {
    Block(List),
    Template(List, usize),
    Deferred(Rc<[Token]>),
    Lambda(Rc<Definition>),
}

type Key = (usize, Option<usize>, Want, Dialect);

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

#[derive(Default)]
pub struct Cache {
    generation: u64,
    /// By symbol.
    pub procedures: Vec<Option<Rc<Chunk>>>,
    compiled: Vec<Symbol>,
    blocks: FxHashMap<Key, (Origin, Rc<Chunk>)>,
    instructions: usize,
    list_changes: u64,
}

impl Cache {
    #[inline]
    pub fn refresh(&mut self, generation: u64) {
        if generation != self.generation {
            self.generation = generation;
            self.compiled.drain(..).for_each(|name| self.procedures[name.index()] = None);
            self.forget_blocks();
        }
    }

    pub fn forget_blocks(&mut self) {
        (self.blocks, self.instructions) = Default::default();
    }

    /// `list_changes` counts the times that a list was changed in place, as code may have been.
    pub fn block(&mut self, origin: &Origin, want: Want, dialect: Dialect, list_changes: u64) -> Option<Rc<Chunk>> {
        if std::mem::replace(&mut self.list_changes, list_changes) != list_changes {
            self.blocks.retain(|_, (origin, _)| matches!(origin, Origin::Deferred(_) | Origin::Lambda(_)));
        }
        self.blocks.get(&origin.key(want, dialect)).map(|(_, code)| Rc::clone(code))
    }

    pub fn keep_block(&mut self, origin: Origin, want: Want, dialect: Dialect, code: &Rc<Chunk>) {
        if self.instructions > MOST_INSTRUCTIONS {
            self.forget_blocks();
        }
        self.instructions += code.instrs.len() + 8;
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
