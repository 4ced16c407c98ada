//! For the tests of every catalogue, the command's too: the entries of a Fluent text, and what a translation owes them.

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

/// The translations that must have every entry. Any other may leave some to the English.
const COMPLETE: &[&str] = &["zh"];

/// By code.
pub type Entries = BTreeMap<String, Placeholders>;

#[derive(Default)]
pub struct Placeholders {
    shown: BTreeSet<&'static str>,
    /// With those that only choose a variant.
    pub all: BTreeSet<&'static str>,
}

impl Placeholders {
    fn gather(&mut self, pattern: &Pattern<&'static str>) {
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { .. } => {}
                PatternElement::Placeable { expression: Expression::Inline(inline) } => {
                    self.shown.extend(variable(inline));
                    self.all.extend(variable(inline));
                }
                PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
                    self.all.extend(variable(selector));
                    variants.iter().for_each(|variant| self.gather(&variant.value));
                }
            }
        }
    }
}

fn variable(expression: &InlineExpression<&'static str>) -> Option<&'static str> {
    match expression {
        InlineExpression::VariableReference { id } => Some(id.name),
        InlineExpression::StringLiteral { .. } => None,
        other => panic!("an entry stands alone, and has only arguments and literal text, not {other:?}"),
    }
}

/// Panics at a mistake in the syntax, and at an entry that is there twice.
pub fn entries(text: &'static str) -> Entries {
    let mut entries = Entries::new();
    for entry in fluent_syntax::parser::parse(text).map_err(|(_, errors)| errors).unwrap().body {
        let Entry::Message(message) = entry else { continue };
        let (code, mut placeholders) = (message.id.name, Placeholders::default());
        placeholders.gather(&message.value.unwrap());
        assert!(entries.insert(code.into(), placeholders).is_none(), "{code} is worded twice");
    }
    entries
}

/// A translation has no entry that the original lacks, and each of its entries shows all that the original's does.
pub fn assert_translates(language: &str, translation: &Entries, original: &Entries) {
    for (code, translated) in translation {
        let wanted = &original.get(code).unwrap_or_else(|| panic!("nothing uses {code}, which {language} has")).shown;
        assert!(wanted.is_subset(&translated.shown), "{code} must show {wanted:?} in {language}");
    }
    let missing: Vec<_> = original.keys().filter(|&code| !translation.contains_key(code)).collect();
    assert!(missing.is_empty() || !COMPLETE.contains(&language), "{language} lacks {missing:?}");
}
