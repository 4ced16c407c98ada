//! Full-width signs that change how whole items are read.
//!
//! Outside all `[ ]` the lexer knows that it reads code, and treats `【】` as brackets and `；` as a comment mark. Inside
//! `[ ]` they may be data, so the words of a list are lexed again when the list is run.

use std::borrow::Cow;

use super::Syntax;
use super::item::{Group, Item, ItemKind};
use super::lexer::{Brackets, Lexeme};
use super::wide::unpaired_parenthesis;
use crate::interrupt::Interrupt;
use crate::limits::MAX_NESTING;
use crate::value::Symbols;

/// The items of code with the lists that `【】` make, and without the comments that `；` starts.
pub(super) fn regrouped<'a>(items: &'a [Item], syntax: Syntax) -> Cow<'a, [Item]> {
    let is_marked = |item: &Item| item.spelling().is_some_and(|word| !word.is_ascii() && word.contains(['【', '；']));
    if !items.iter().any(is_marked) {
        return items.into();
    }
    let (mut brackets, mut in_comment) = (Brackets::default(), false);
    let (mut done, mut open): (Vec<Item>, Vec<(Item, Vec<Item>)>) = Default::default();
    for item in items {
        in_comment &= !item.is_first_on_line();
        if in_comment {
            continue;
        }
        let Some(word) = item.spelling().filter(|word| word.contains(['【', '】', '；'])) else {
            done.push(item.clone());
            continue;
        };
        for (lexeme, range) in syntax.lex_within(word, &mut brackets) {
            let part = item.part(range);
            match lexeme {
                Lexeme::OpenList if open.len() < MAX_NESTING as usize => open.push((part, std::mem::take(&mut done))),
                Lexeme::CloseList if let Some((opener, outer)) = open.pop() => {
                    let kind = ItemKind::List(Group::written(std::mem::replace(&mut done, outer)));
                    done.push(Item { kind, span: opener.span.to(part.span), ..opener });
                }
                // A computed list has no lines, so nothing tells where its comment would end.
                Lexeme::Comment if matches!(item.kind, ItemKind::Written(_)) => in_comment = true,
                _ => done.push(part),
            }
        }
    }
    // A bracket that nothing closes stays a word, and is reported as one.
    while let Some((opener, outer)) = open.pop() {
        done = [outer, vec![opener], done].concat();
    }
    done.into()
}

/// Interns the names with full-width signs that a script quotes or defines. This must happen before any of the script is
/// tokenized, because such signs are letters only in a name that is already known.
pub(super) fn intern_wide_names(items: &[Item], symbols: &mut Symbols, interrupt: &Interrupt) {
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
