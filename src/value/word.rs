//! Words: immutable Unicode text.
//!
//! A part of a long word shares its text, so `butfirst` and `butlast` take constant time. So do
//! `count` and `item` on ASCII words; on others they are linear. A long word that grows a little at a
//! time lies in a [buffer](super::text_buffer), and gets a text of its own only when something reads all of it.

use std::cell::{Cell, OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use arrayvec::ArrayString;
use compact_str::CompactString;
use dashu_int::IBig;

use super::integer::Integer;
use super::text_buffer::TextSlice;
use super::{Charge, Symbol, Value, fold_case, free_list, memory, parse_number};
use crate::source::Span;

/// Shorter parts are copied, so that they do not keep a long word alive.
const SHORTEST_SHARED: usize = 24;
/// Reading a word of up to this many bytes is too little work to charge for.
const LONGEST_SHORT: usize = 512;
const BYTES_PER_WORD: usize = size_of::<WordData>() + memory::OVERHEAD;
/// Marks a long whole number, in place of a word's first byte. No UTF-8 text starts with it.
const NUMBER_MARK: u8 = 0xFF;

thread_local! {
    static FREE_LIST: RefCell<Vec<Rc<WordData>>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone)]
pub struct Word(Rc<WordData>);

struct WordData {
    text: Storage,
    length: usize,
    ascii: bool,
    /// The first byte if the word owns its text or is a part, [`NUMBER_MARK`] for a long whole number, and otherwise zero.
    initial: u8,
    /// A cache for the property lists, which is zero until they have used the word as a key.
    key: Cell<u64>,
    /// A cache of the word in small letters, for a key with capitals.
    folded: OnceCell<Word>,
    /// A cache of the number that the word spells: infinity if it spells none, and NaN until it has been parsed.
    number: Cell<f64>,
    /// A cache of the last look-up of this word: the identifier of the symbol table, and the symbol that it gave.
    symbol: Cell<(u32, Symbol)>,
    /// Where the word stood in a list in the source, for errors when that list is run.
    span: Span,
    /// The word's source text, if that had bars or backslashes. The characters that they quote do not split it when it is run.
    spelling: Option<Word>,
}

enum Storage {
    /// A short text needs no allocation of its own.
    Inline(ArrayString<SHORTEST_SHARED>),
    Own(String),
    /// A range of another word, which is never a part itself.
    Part(Word, Range<usize>),
    Growing(Box<Growing>),
    Integer(Box<Integer>),
}

/// A word in a shared buffer. The first read of its whole text replaces `slice` by `text`. It is charged for that
/// text from the start, since a read cannot fail.
struct Growing {
    slice: RefCell<Option<TextSlice>>,
    text: OnceCell<String>,
    _charge: Charge,
}

impl Growing {
    fn text(&self) -> &str {
        self.text.get_or_init(|| self.slice.take().map(TextSlice::into_text).unwrap_or_default())
    }
}

impl Default for Storage {
    #[inline(always)]
    fn default() -> Self {
        Self::Inline(ArrayString::new())
    }
}

impl Storage {
    #[inline(always)]
    fn bytes(&self) -> usize {
        let own = match self {
            Self::Own(text) => text.capacity() + memory::OVERHEAD,
            _ => 0,
        };
        own + BYTES_PER_WORD
    }
}

impl WordData {
    /// Adds to the text of a word that is being built.
    #[inline(always)]
    fn push(&mut self, part: &str) {
        let is_added = match (&mut self.text, part.as_bytes()) {
            // Copying a length that is not known here would be a call.
            (Storage::Inline(text), &[letter @ 0..128]) => text.try_push(letter.into()).is_ok(),
            (Storage::Inline(text), _) => text.try_push_str(part).is_ok(),
            _ => false,
        };
        if !is_added {
            self.push_on_heap(part);
        }
        if self.length == 0 {
            self.initial = part.bytes().next().unwrap_or(0);
        }
        self.length += part.len();
    }

    #[inline(never)]
    fn push_on_heap(&mut self, part: &str) {
        memory::release(self.text.bytes());
        match &mut self.text {
            Storage::Inline(text) => {
                self.text = Storage::Own(String::with_capacity(text.len() + part.len() + 8) + text + part)
            }
            Storage::Own(text) => text.push_str(part),
            _ => {}
        }
        memory::claim(self.text.bytes());
    }
}

impl Drop for WordData {
    fn drop(&mut self) {
        memory::release(self.text.bytes());
    }
}

impl Word {
    pub fn new(text: impl Into<CompactString>) -> Self {
        Self::written(text, None, Span::default())
    }

    /// Programs take words apart letter by letter, so each ASCII letter is made only once.
    #[inline]
    pub fn letter(character: char) -> Self {
        thread_local! {
            static ASCII: [OnceCell<Word>; 128] = const { [const { OnceCell::new() }; 128] };
        }
        #[inline(never)]
        fn make(character: char) -> Word {
            let word = Word::new(&*character.encode_utf8(&mut [0; 4]));
            _ = ASCII.try_with(|made| made.get(character as usize).map(|kept| kept.set(word.clone())));
            word
        }
        let kept = ASCII.try_with(|made| made.get(character as usize)?.get().cloned());
        kept.ok().flatten().unwrap_or_else(|| make(character))
    }

    /// A word from the source, with the `spelling` that it had there if that differs from its text.
    pub fn written(text: impl Into<CompactString>, spelling: Option<&str>, span: Span) -> Self {
        let text = text.into();
        let (length, ascii) = (text.len(), text.is_ascii());
        let text = ArrayString::from(&text).ok().map_or_else(|| Storage::Own(text.into()), Storage::Inline);
        Self::of(text, length, ascii, spelling.map(Self::new), span)
    }

    /// The word that spells a number, which must not be 0.
    pub(super) fn of_integer(number: IBig) -> Self {
        let rounded = number.to_f64().value();
        let (integer, length) = Integer::new(number);
        let word = Self::of(Storage::Integer(Box::new(integer)), length, true, None, Span::default());
        word.0.number.set(if rounded.is_finite() { rounded } else { f64::INFINITY });
        word.into_number()
    }

    /// Marks a new word as the number that it spells.
    #[inline]
    pub(super) fn into_number(mut self) -> Self {
        if let Some(data) = Rc::get_mut(&mut self.0) {
            data.initial = NUMBER_MARK;
        }
        self
    }

    /// Whether the word is a long whole number, and not just a word that spells one. The two differ only in how they compare.
    #[inline(always)]
    pub fn is_number(&self) -> bool {
        self.0.initial == NUMBER_MARK
    }

    /// The word's number in binary form, if the word is the result of a calculation.
    pub fn integer(&self) -> Option<&IBig> {
        if let Storage::Integer(integer) = &self.0.text { Some(&integer.value) } else { None }
    }

    /// The word of some short parts, unless one is no such word as [`Value::with_short_text`] reads.
    #[inline(always)]
    pub fn joined<'a>(parts: impl IntoIterator<Item = &'a Value>) -> Option<Self> {
        Self::built(|data| {
            for part in parts {
                part.with_short_text(|text| data.push(text))?;
                data.ascii &= !matches!(part, Value::Word(word) if !word.is_ascii());
            }
            Some(())
        })
    }

    #[inline(always)]
    fn copied(text: &str, ascii: bool) -> Self {
        let copy = Self::built(|data| {
            data.push(text);
            data.ascii = ascii;
            Some(())
        });
        copy.unwrap_or_else(|| Self::new(text))
    }

    /// A word whose text `build` writes in place. Moving a text that has just been written stalls the processor.
    #[inline(always)]
    fn built(build: impl FnOnce(&mut WordData) -> Option<()>) -> Option<Self> {
        let mut word = Self::of(Storage::default(), 0, true, None, Span::default());
        build(Rc::get_mut(&mut word.0)?).map(|()| word)
    }

    #[inline(always)]
    fn of(text: Storage, length: usize, ascii: bool, spelling: Option<Word>, span: Span) -> Self {
        memory::claim(text.bytes());
        let initial = match &text {
            Storage::Inline(own) => own.bytes().next().unwrap_or(0),
            Storage::Own(own) => own.bytes().next().unwrap_or(0),
            Storage::Part(whole, range) => whole.text().as_bytes()[range.start],
            Storage::Growing(_) | Storage::Integer(_) => 0,
        };
        let (key, number, symbol) = (Cell::new(0), Cell::new(f64::NAN), Cell::new((0, Symbol(0))));
        let data =
            WordData { text, length, ascii, initial, key, folded: OnceCell::new(), number, symbol, span, spelling };
        Self(free_list::allocate(&FREE_LIST, data))
    }

    /// Drops the word, and puts its allocation on the free list if that has no other holder.
    #[inline(always)]
    pub(super) fn discard(self) {
        #[inline(never)]
        fn recycle(mut data: Rc<WordData>) {
            match Rc::get_mut(&mut data).filter(|data| data.spelling.is_none() && data.folded.get().is_none()) {
                None => return,
                Some(WordData { text: Storage::Inline(_), .. }) => {}
                Some(WordData { text, .. }) => memory::release(std::mem::take(text).bytes() - BYTES_PER_WORD),
            }
            free_list::keep(&FREE_LIST, data, BYTES_PER_WORD);
        }
        if Rc::strong_count(&self.0) == 1 {
            recycle(self.0);
        }
    }

    #[inline]
    pub fn text(&self) -> &str {
        if let Storage::Inline(text) = &self.0.text { text } else { self.long_text() }
    }

    /// Whether `text` takes constant time.
    #[inline]
    pub fn has_text(&self) -> bool {
        match &self.0.text {
            Storage::Inline(_) | Storage::Own(_) | Storage::Part(..) => true,
            Storage::Growing(growing) => growing.text.get().is_some(),
            Storage::Integer(_) => false,
        }
    }

    /// The slow path of `text`, which could not be inlined if it called itself.
    #[inline(never)]
    fn long_text(&self) -> &str {
        match &self.0.text {
            Storage::Inline(text) => text,
            Storage::Own(text) => text,
            Storage::Part(whole, range) => &whole.text()[range.clone()],
            Storage::Growing(growing) => growing.text(),
            Storage::Integer(integer) => integer.text(),
        }
    }

    #[inline(always)]
    fn slice(&self) -> Option<TextSlice> {
        if let Storage::Growing(growing) = &self.0.text { growing.slice.borrow().clone() } else { None }
    }

    /// Lends the text to `read`. Unlike `text`, this leaves a growing word in its buffer, where it can grow further.
    #[inline(always)]
    pub fn with_text<T>(&self, read: impl FnOnce(&str) -> T) -> T {
        let Storage::Growing(growing) = &self.0.text else { return read(self.text()) };
        match self.slice() {
            Some(slice) => slice.with_text(read),
            None => read(growing.text()),
        }
    }

    /// The length in bytes.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.length
    }

    #[inline]
    pub fn is_short(&self) -> bool {
        self.len() <= LONGEST_SHORT
    }

    /// The word with text added before and after it, if it lies in a buffer that can take that without a copy.
    pub fn extended(&self, before: &str, after: &str) -> Option<Self> {
        Some(self.surrounded(self.slice()?.extended(before, after)?, before, after))
    }

    /// The word with text added before and after it, copied into a new buffer in which it can be [`extended`](Self::extended).
    pub fn copied_to_extend(&self, before: &str, after: &str) -> Self {
        self.surrounded(self.with_text(|text| TextSlice::new([before, text, after])), before, after)
    }

    fn surrounded(&self, slice: TextSlice, before: &str, after: &str) -> Self {
        let ascii = self.0.ascii && before.is_ascii() && after.is_ascii();
        let length = before.len() + self.len() + after.len();
        let _charge = Charge::new(length + size_of::<Growing>() + 2 * memory::OVERHEAD);
        let growing = Growing { slice: RefCell::new(Some(slice)), text: OnceCell::new(), _charge };
        Self::of(Storage::Growing(Box::new(growing)), length, ascii, None, Span::default())
    }

    #[inline]
    pub fn identity(&self) -> usize {
        Rc::as_ptr(&self.0) as usize
    }

    pub fn span(&self) -> Span {
        self.0.span
    }

    pub fn spelling(&self) -> Option<&str> {
        self.0.spelling.as_ref().map(Self::text)
    }

    #[inline]
    pub fn number(&self) -> Option<f64> {
        if self.0.number.get().is_nan() {
            self.read_number();
        }
        Some(self.0.number.get()).filter(|&number| number != f64::INFINITY)
    }

    #[inline(never)]
    fn read_number(&self) {
        self.0.number.set(self.with_text(parse_number).unwrap_or(f64::INFINITY));
    }

    #[inline]
    pub(super) fn cached_symbol(&self) -> &Cell<(u32, Symbol)> {
        &self.0.symbol
    }

    #[inline(always)]
    pub fn cached_key(&self) -> &Cell<u64> {
        &self.0.key
    }

    #[inline]
    pub fn folded(&self) -> &Self {
        self.0.folded.get_or_init(|| Self::new(fold_case(self.text())))
    }

    #[inline]
    pub fn is_ascii(&self) -> bool {
        self.0.ascii
    }

    pub fn count(&self) -> usize {
        if self.0.ascii { self.len() } else { self.with_text(|text| text.chars().count()) }
    }

    #[inline]
    pub fn character(&self, index: usize) -> Option<char> {
        self.with_text(|text| match self.0.ascii {
            true => text.as_bytes().get(index).map(|&byte| byte.into()),
            false => text.chars().nth(index),
        })
    }

    #[inline]
    pub fn first(&self) -> Option<char> {
        if matches!(self.0.initial, 1..128) { Some(self.0.initial.into()) } else { self.character(0) }
    }

    /// The word's letter, if it is known to be a single ASCII one.
    #[inline(always)]
    pub fn only_letter(&self) -> Option<char> {
        (self.len() == 1 && matches!(self.0.initial, 1..128)).then(|| self.0.initial.into())
    }

    /// Whether the two words' first letters are known to differ by more than case.
    #[inline(always)]
    pub fn first_letter_differs(&self, other: &Self) -> bool {
        let (a, b) = (self.0.initial, other.0.initial);
        (a ^ b) & !0x20 != 0 && matches!(a, 1..128) && matches!(b, 1..128)
    }

    /// Whether the two words are known to be one and the same letter.
    #[inline(always)]
    pub fn is_same_letter(&self, other: &Self) -> bool {
        self.only_letter().is_some_and(|letter| other.only_letter() == Some(letter))
    }

    #[inline]
    pub fn last(&self) -> Option<char> {
        self.with_text(|text| text.chars().next_back())
    }

    /// The bytes in `range`, which must lie on character boundaries.
    #[inline(always)]
    pub fn part(&self, range: Range<usize>) -> Self {
        let length = range.len();
        if length < SHORTEST_SHARED {
            return self.with_text(|text| match text.get(range).unwrap_or_default() {
                part if length == 1 => Self::letter(part.as_bytes()[0].into()),
                part => Self::copied(part, self.0.ascii || part.is_ascii()),
            });
        }
        let text = match &self.0.text {
            Storage::Part(whole, outer) => {
                Storage::Part(whole.clone(), outer.start + range.start..outer.start + range.end)
            }
            _ => Storage::Part(self.clone(), range),
        };
        Self::of(text, length, self.0.ascii, None, Span::default())
    }

    #[inline]
    pub fn without_first(&self) -> Option<Self> {
        let skipped = if self.0.ascii && self.len() > 0 { 1 } else { self.first()?.len_utf8() };
        Some(self.part(skipped..self.len()))
    }

    #[inline]
    pub fn without_last(&self) -> Option<Self> {
        let dropped = if self.0.ascii && self.len() > 0 { 1 } else { self.last()?.len_utf8() };
        Some(self.part(0..self.len() - dropped))
    }

    /// The first character and the others.
    pub fn split_first(&self) -> Option<(char, Self)> {
        self.first().zip(self.without_first())
    }
}
