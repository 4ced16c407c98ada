//! The catalogue and the enums must agree.

use super::entries::{assert_translates, entries};
use super::recognition::DECLARED;
use super::*;

#[test]
fn english_has_just_the_declared_messages() {
    let mut english = entries(TEXTS[0].1);
    for (code, _) in DECLARED.concat() {
        assert!(english.remove(code).is_some(), "en lacks {code}, or it is declared twice");
    }
    assert!(english.is_empty(), "no message has these entries: {:?}", english.keys());
}

#[test]
fn each_language_follows_the_english_and_uses_only_declared_arguments() {
    for &(language, text) in TEXTS {
        let translation = entries(text);
        assert_translates(language, &translation, &entries(TEXTS[0].1));
        for (code, arguments) in DECLARED.concat() {
            for name in translation.get(code).into_iter().flat_map(|entry| &entry.all) {
                assert!(arguments.iter().any(|(declared, _)| declared == name), "{language}: {code} has no ${name}");
            }
        }
    }
}

/// Other programs rely on the codes: add to this list, but rename nothing in it.
#[test]
fn codes() {
    let mut codes: Vec<_> = DECLARED.concat().into_iter().map(|(code, _)| code).collect();
    codes.sort_unstable();
    insta::assert_snapshot!(codes.join("\n"));
}

#[test]
fn numbers_are_exact_and_choose_their_plural() {
    let budget = |tries| PuzzleMessage::BudgetUsedUp { method: "random", tries }.to_string();
    assert_eq!(budget(1), "the random method used up its budget of 1 try");
    assert_eq!(budget(1_000_000), "the random method used up its budget of 1000000 tries");
    assert_eq!(budget(u64::MAX), "the random method used up its budget of 18446744073709551615 tries");
}

#[test]
fn a_users_text_stays_as_it_is() {
    let text = " 007 { $name }\n  ";
    assert_eq!(RunMessage::UserError { text: text.into() }.to_string(), text);
    let reason = FileMessage::HostError { text: text.into() }.into();
    assert_eq!(FileMessage::CannotOpen { name: "1.0".into(), reason }.to_string(), format!("I can't open 1.0: {text}"));
}
