//! The syntax tree, and what `check` finds without running anything.

use proptest::prelude::*;
use proptest::sample::select;
use turtle_logo::{Diagnostic, Dialect, Session, parse};

use crate::common::disk::Disk;
use crate::common::generators::{FRAGMENTS, dialect};

fn check(source: &str, files: &[(&str, &str)]) -> Vec<Diagnostic> {
    let mut session = Session::with_dialect(Dialect::Logo);
    session.set_host(Disk::with(files));
    session.check("script", source)
}

fn codes(source: &str, files: &[(&str, &str)]) -> Vec<&'static str> {
    check(source, files).iter().map(Diagnostic::code).collect()
}

#[test]
fn the_tree_has_every_kind_of_node() {
    let source = "to sq :n [:by 90] ; a square\n  repeat 4 [fd :n * (-:by + 1) 3]\nend\n5,2 for [i 1 2] [show {a}]\nsq foward \"x ]";
    insta::assert_debug_snapshot!("tree", parse(source, Dialect::Turtle));
}

#[test]
fn spans_index_the_text_as_it_was_saved() {
    let source = "\u{FEFF}print \"😀é\r\nprint [你] forward 10\r\n";
    let tree = parse(source, Dialect::Logo);
    let last = tree.top_level().last().unwrap();
    assert_eq!((last.text(), &source[last.span().range()]), ("forward 10", "forward 10"));
    assert_eq!((last.span().start.line, last.span().start.column), (2, 11));
}

#[test]
fn a_misspelt_name_comes_with_its_fix() {
    for (source, code, mended) in [
        ("to sq :size\n  fd :sise\nend", "unset-variable", "to sq :size\n  fd :size\nend"),
        ("make \"total 0 make \"totl :totl + 1", "unset-variable", "make \"total 0 make \"totl :total + 1"),
        ("print \"é foward 10", "unknown-procedure", "print \"é forward 10"),
    ] {
        let [diagnostic] = &check(source, &[])[..] else { panic!("{source}") };
        let (fix, mut text) = (diagnostic.fix().unwrap(), source.to_owned());
        text.replace_range(fix.span.range(), &fix.replacement);
        assert_eq!((diagnostic.code(), &*text), (code, mended));
    }
}

#[test]
fn check_follows_loads() {
    let files = [("shapes.lg", "load \"sizes.lg\nto square\nend"), ("sizes.lg", "load \"shapes.lg make \"side 5")];
    assert_eq!(codes("load \"shapes.lg square fd :side", &files), [""; 0]);
    assert_eq!(codes("load \"shapes.lg\nsqare\nfd :sied", &files), ["unknown-procedure", "unset-variable"]);
    let broken = check("load \"a.lg make \"n 1 square", &[("a.lg", "to square\nfdd :n\nend")]);
    assert_eq!(broken.iter().map(|each| (each.file(), each.line())).collect::<Vec<_>>(), [(Some("a.lg"), Some(2))]);
    // What an unreadable or computed file defines cannot be known.
    assert_eq!(codes("load \"other.lg sqare fd :sied", &files), [""; 0]);
    assert_eq!(codes("load word \"shapes \".lg sqare", &files), [""; 0]);
}

#[test]
fn an_error_has_its_callers_as_data() {
    let error = Session::new().run("to a b fd 1 end\nto b print 1 / 0 end\na").unwrap_err();
    let callers = format!("{:#?}", error.diagnostics()[0].callers());
    insta::assert_snapshot!("callers", callers);
}

properties! {
    #[cases(quick = 200, full = 2000)]
    fn any_text_has_a_tree_whose_nodes_nest(pieces in prop::collection::vec(select(FRAGMENTS), 0..30), dialect in dialect()) {
        let source = pieces.concat().replace("\nend\n", "\r\nend\r\n");
        for node in parse(&source, dialect).walk() {
            let range = node.span().range();
            prop_assert!(source.get(range.clone()).is_some(), "{node:?}");
            let outer = node.parent().map_or(0..source.len(), |parent| parent.span().range());
            prop_assert!(outer.start <= range.start && range.end <= outer.end, "{node:?}");
        }
    }
}

#[test]
fn a_variable_may_be_read_and_set_as_a_procedure() {
    assert_eq!(codes("make \"score 1\nsetscore score + 4\nprint score", &[]), [""; 0]);
    assert_eq!(codes("make \"score 1\nsetscor 4", &[]), ["unknown-procedure"]);
}
