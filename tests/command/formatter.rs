//! `turtle fmt` on files as people save them.

use crate::common::encode;
use crate::common::folder::Folder;

const MESSY: &str = "to 方 :n\r\nfd  :n ; 海龟向前走\r\nend\r\n";
const TIDY: &str = "to 方 :n\r\n  fd :n  ; 海龟向前走\r\nend\r\n";

#[test]
fn a_file_keeps_its_encoding_and_line_ends() {
    for encoding in ["utf-8", "utf-8-sig", "utf-16", "utf-16-be-sig", "gbk"] {
        let folder = Folder::empty();
        folder.write("a.lg", encode(MESSY, encoding));
        assert_eq!(folder.run(&["fmt", "a.lg"]).status, 0);
        assert_eq!(folder.bytes("a.lg"), encode(TIDY, encoding));
        assert_eq!(folder.names("."), ["a.lg"]);
    }
}

#[test]
fn check_names_what_would_change_and_changes_nothing() {
    let folder = Folder::with(&[("class/a.lg", MESSY), ("class/b.lg", TIDY)]);
    let ran = folder.run(&["fmt", "class", "--check"]);
    assert_eq!((ran.status, ran.out.replace('\\', "/")), (1, "class/a.lg\n".into()));
    assert_eq!(folder.read("class/a.lg").unwrap(), MESSY);
    assert_eq!(folder.run(&["fmt", "class/b.lg", "--check"]).status, 0);
}

#[test]
fn a_broken_script_is_left_alone_and_the_rest_are_done() {
    let folder = Folder::with(&[("a.lg", "repeat  4 [fd 1\n"), ("b.lg", MESSY)]);
    let ran = folder.run(&["fmt", "a.lg", "b.lg"]);
    assert!(ran.status == 1 && ran.err.contains("a.lg") && ran.err.contains("line 1"), "{ran:?}");
    assert_eq!([folder.read("a.lg").unwrap(), folder.read("b.lg").unwrap()], ["repeat  4 [fd 1\n", TIDY]);
}

#[test]
fn standard_input_is_written_out_even_if_it_is_broken() {
    let folder = Folder::empty();
    assert_eq!(folder.feed(&["fmt", "-"], MESSY).out, TIDY);
    let ran = folder.feed(&["fmt", "-"], "fd  [1");
    assert_eq!((ran.status, &*ran.out), (1, "fd  [1"));
}

#[test]
#[ignore = "slow"]
fn a_huge_workspace_on_standard_input_is_written_out_whole() {
    let comments = format!("; {}\n", "x".repeat(997)).repeat(68_000);
    let workspace = format!("; A workspace in the turtle dialect. Format 3.\n{comments}Make \"a 1\n");
    let ran = Folder::empty().feed(&["fmt", "-"], &workspace);
    assert_eq!((ran.status, ran.out.len()), (0, workspace.len()));
}

#[test]
fn the_examples_are_formatted() {
    let ran = Folder::empty().run(&["fmt", "--check", concat!(env!("CARGO_MANIFEST_DIR"), "/programs")]);
    assert_eq!((ran.status, &*ran.out), (0, ""));
}

#[test]
fn a_procedure_that_another_script_prints_stays_as_it_is() {
    for user in ["load \"lib.lg\npo \"a\n", "load \"between.lg\nshow map \"text [a]\n"] {
        let files = [("lib.lg", "to a\nprint 1+2\nend\n"), ("between.lg", "load \"lib.lg\n"), ("use.lg", user)];
        let folder = Folder::with(&files);
        let before = folder.run(&["use.lg"]).out;
        assert_eq!(folder.run(&["fmt", "lib.lg"]).status, 0);
        assert!(before.contains("1+2") && folder.run(&["use.lg"]).out == before, "{user}");
    }
}

#[test]
fn a_file_that_is_not_logo_is_left_alone() {
    let folder = Folder::with(&[("notes.txt", "Buy  milk;  and eggs\n"), ("square.txt", "fd  1\n")]);
    assert_eq!(folder.run(&["fmt", "notes.txt", "square.txt"]).status, 1);
    assert_eq!(
        [folder.read("notes.txt").unwrap(), folder.read("square.txt").unwrap()],
        ["Buy  milk;  and eggs\n", "fd 1\n"]
    );
}

#[test]
fn a_loader_above_the_script_finds_its_procedures_as_they_were() {
    let library = "to f\nfd  1\nend\n";
    for (name, load) in [
        ("main.lg", "load \"lib/a.lg"),
        ("main.lg", "make \"file \"lib/a.lg load :file"),
        ("main.txt", "; turtle: --logo\nload \"lib/a.lg"),
    ] {
        let folder = Folder::with(&[("lib/a.lg", library), (name, &format!("{load}\npo \"f\n"))]);
        for path in [".", "lib/a.lg"] {
            assert_eq!(folder.run(&["fmt", path]).status, 0);
            assert_eq!(folder.read("lib/a.lg").unwrap(), library, "{load}");
        }
    }
}
