//! The table of built-ins as a whole.

use std::collections::HashSet;

use turtle_logo::Builtin;

use crate::common::project;

#[test]
fn no_two_built_ins_share_a_name() {
    let mut seen = HashSet::new();
    let repeated: Vec<_> = Builtin::all().flat_map(Builtin::names).filter(|&name| !seen.insert(name)).collect();
    assert_eq!(repeated, [""; 0]);
}

#[test]
fn the_reference_page_is_current() {
    let page = std::fs::read_to_string(project("docs/reference.md")).unwrap();
    assert!(
        page == Builtin::reference(turtle_logo::Language::ENGLISH),
        "run: cargo run -- doc --markdown > docs/reference.md"
    );
}
