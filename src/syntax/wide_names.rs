//! The names with full-width signs that a script quotes or defines. They are interned before any of it is cut, so
//! that the cutter takes those signs for letters.

use super::Item;
use super::cut::unpaired_parenthesis;
use crate::interrupt::Interrupt;
use crate::value::Symbols;

pub(super) fn intern(items: &[Item], symbols: &mut Symbols, interrupt: &Interrupt) {
    let has_wide_sign =
        |name: &&str| !name.is_ascii() && name.contains(|c| matches!(c, '\u{FF01}'..='\u{FF20}' | '、'));
    let mut pending = vec![items];
    while let Some(items) = pending.pop() {
        for (index, item) in items.iter().enumerate().take_while(|_| interrupt.tick()) {
            pending.extend(item.group().map(|group| group.items()));
            let Some(word) = item.spelling().map(|word| word.trim_matches(['(', ')'])) else { continue };
            let name = word.strip_prefix('"').or((index > 0 && items[index - 1].is_word("to")).then_some(word));
            if let Some(name) = name.filter(has_wide_sign)
                && name.len() < 100
                && unpaired_parenthesis(name).is_none()
            {
                symbols.intern(name);
            }
        }
    }
}
