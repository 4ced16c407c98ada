//! Names, interned without regard to letter case.

use std::borrow::Cow;
use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Value, spelled_integer};
use crate::limits::LONGEST_NAME;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbol(pub u32);

impl Symbol {
    /// The first symbols have no names: they number the registers, which variables follow.
    pub const REGISTERS: u32 = 1024;
    /// The register that is never given a value.
    pub const UNSET: Self = Self(Self::REGISTERS - 1);

    #[inline(always)]
    pub fn is_register(self) -> bool {
        self.0 < Self::REGISTERS
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Identifies a symbol table among all on its thread, its clones included, so that a word can cache its symbol.
/// Once the identifiers have run out it is zero, and words cache nothing.
struct TableId(u32);

impl Default for TableId {
    fn default() -> Self {
        thread_local! {
            static NEXT: Cell<u32> = const { Cell::new(1) };
        }
        Self(NEXT.replace(if NEXT.get() == 0 { 0 } else { NEXT.get().wrapping_add(1) }))
    }
}

impl Clone for TableId {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// A clone shares the tables until either gets a new name, which keeps checkpoints small.
#[derive(Clone, Default)]
pub struct Symbols {
    id: TableId,
    by_folded_name: Rc<FxHashMap<Rc<str>, Symbol>>,
    /// The names that are whole numbers, which can then be found without their digits.
    by_number: Rc<FxHashMap<i64, Symbol>>,
    spellings: Rc<Vec<Rc<str>>>,
    bytes: usize,
}

#[inline]
pub fn fold_case(text: &str) -> Cow<'_, str> {
    if text.bytes().any(|byte| byte.is_ascii_uppercase() || !byte.is_ascii()) {
        Cow::Owned(if text.is_ascii() {
            text.to_ascii_lowercase()
        } else {
            text.chars().flat_map(char::to_lowercase).collect()
        })
    } else {
        Cow::Borrowed(text)
    }
}

impl Symbols {
    pub fn with_capacity(count: usize) -> Self {
        let by_folded_name = FxHashMap::with_capacity_and_hasher(count, Default::default());
        Self {
            by_folded_name: Rc::new(by_folded_name),
            spellings: Rc::new(Vec::with_capacity(count)),
            ..Self::default()
        }
    }

    pub fn intern(&mut self, name: &str) -> Symbol {
        let folded = fold_case(name);
        if let Some(&symbol) = self.by_folded_name.get(&*folded) {
            return symbol;
        }
        let symbol = self.hidden(name);
        if let Some(number) = spelled_integer(name) {
            Rc::make_mut(&mut self.by_number).insert(number, symbol);
        }
        let key = match folded {
            Cow::Borrowed(_) => Rc::clone(&self.spellings[self.spellings.len() - 1]),
            Cow::Owned(folded) => folded.into(),
        };
        Rc::make_mut(&mut self.by_folded_name).insert(key, symbol);
        symbol
    }

    /// A symbol that no program can name.
    pub fn hidden(&mut self, description: &str) -> Symbol {
        // An estimate of the symbol's entries, here and in the tables that are indexed by symbols.
        self.bytes += 160 + 2 * description.len();
        Rc::make_mut(&mut self.spellings).push(description.into());
        Symbol(self.count() as u32 - 1)
    }

    pub fn find(&self, name: &str) -> Option<Symbol> {
        let name = Some(name).filter(|name| name.len() <= LONGEST_NAME)?;
        // Most names are folded already, and a name that is not can be no key.
        self.by_folded_name.get(name).or_else(|| self.by_folded_name.get(&*fold_case(name))).copied()
    }

    /// The symbol of any kind of word, if there is one. The word caches it for the next look-up.
    #[inline(always)]
    pub fn of(&self, name: &Value) -> Option<Symbol> {
        match name {
            Value::Word(word) if word.cached_symbol().get().0 == self.id.0 && self.id.0 != 0 => {
                Some(word.cached_symbol().get().1)
            }
            _ => self.look_up(name),
        }
    }

    #[inline(never)]
    fn look_up(&self, name: &Value) -> Option<Symbol> {
        if let Some(number) = name.short_integer() {
            return self.by_number.get(&number).copied();
        }
        let Value::Word(word) = name else { return self.find(&name.compact_text()?) };
        let text = (word.len() <= LONGEST_NAME).then(|| word.text())?;
        self.find(text).inspect(|&symbol| word.cached_symbol().set((self.id.0, symbol)))
    }

    /// The symbol of a word, unless the word is so long that reading it has to be charged for.
    #[inline(always)]
    pub fn of_short(&self, name: &Value) -> Option<Symbol> {
        if name.is_long_word() { None } else { self.of(name) }
    }

    /// The name as it was first spelled.
    pub fn name(&self, symbol: Symbol) -> &str {
        symbol.0.checked_sub(Symbol::REGISTERS).map_or("", |index| &self.spellings[index as usize])
    }

    /// The symbols that programs can name, in no order.
    pub fn visible(&self) -> impl Iterator<Item = Symbol> {
        self.by_folded_name.values().copied()
    }

    pub fn count(&self) -> usize {
        Symbol::REGISTERS as usize + self.spellings.len()
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Whether a clone has the same tables.
    pub fn is_shared(&self) -> bool {
        Rc::strong_count(&self.spellings) > 1
    }
}
