//! The catalogues must agree with each other, and with the code that uses them.

#[path = "../../message/entries.rs"]
mod entries;

use std::collections::BTreeSet;
use std::path::Path;

use turtle_logo::Language;

use super::{TEXTS, message};
use crate::command_line::translated_help;
use entries::{assert_translates, entries};

/// The command's source, without this module.
fn source(path: &Path) -> String {
    match std::fs::read_dir(path) {
        Ok(_) if path.ends_with("words") => String::new(),
        Ok(folder) => folder.map(|entry| source(&entry.unwrap().path())).collect(),
        Err(_) => std::fs::read_to_string(path).unwrap(),
    }
}

/// The code in each `words!` and `message!`, and what follows it up to the closing parenthesis.
fn calls(source: &str) -> impl Iterator<Item = (&str, &str)> {
    source.match_indices("words!(").chain(source.match_indices("message!(")).map(|(start, _)| {
        let (id, rest) = source[start..].split_once('"').and_then(|(_, rest)| rest.split_once('"')).unwrap();
        let mut depth = 1;
        let end = rest.find(|c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth == 0
        });
        (id, &rest[..end.unwrap()])
    })
}

#[test]
fn each_language_follows_the_english_and_the_help() {
    for &(language, text) in &TEXTS[1..] {
        let help = translated_help::tests::ids(Language::of_locale(language));
        let original = entries(TEXTS[0].1).into_iter().chain(help.into_iter().map(|code| (code, Default::default())));
        assert_translates(language, &entries(text), &original.collect());
    }
}

#[test]
fn the_code_uses_just_these_entries_and_fills_their_placeholders() {
    let source = source(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/cli"));
    let languages: Vec<_> = TEXTS.iter().map(|&(_, text)| entries(text)).collect();
    let mut unused: BTreeSet<_> = languages[0].keys().map(String::as_str).collect();
    for (code, arguments) in calls(&source) {
        assert!(languages[0].contains_key(code), "{code} is used, but has no entry");
        let given: Vec<_> = arguments.split(',').filter_map(|argument| argument.split_whitespace().next()).collect();
        for name in languages.iter().filter_map(|entries| entries.get(code)).flat_map(|entry| &entry.all) {
            assert!(given.contains(name), "{code} is used without {name}");
        }
        unused.remove(code);
    }
    assert!(unused.is_empty(), "nothing uses {unused:?}");
}

#[test]
fn counts_choose_their_plural_and_other_digits_stay() {
    let resumed = message!("resumed", procedures = 1, variables = 2);
    assert_eq!(resumed.to_string(), "Resumed, with 1 procedure and 2 variables.");
    assert_eq!(message!("error", text = "007").in_language(Language::of_locale("zh")), "错误: 007");
}
