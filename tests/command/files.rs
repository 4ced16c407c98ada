//! What a script may read and write.

use crate::Folder;

#[test]
fn load_reads_beside_the_script_and_nowhere_else() {
    let folder = Folder::with(&[
        ("work/main.turtle", "load \"lib/shapes.lg greet load \"../secret.lg"),
        ("work/lib/shapes.lg", "to greet\nprint \"hello\nend\nhalt\nprint \"unreached"),
        ("secret.lg", "print \"secret"),
    ]);
    let ran = folder.run(&["work/main.turtle"]);
    assert_eq!((ran.status, &*ran.out), (1, "hello\n"));
    assert!(ran.err.contains("--files"), "{}", ran.err);
}

#[test]
fn a_file_left_open_is_written_even_after_an_error() {
    let folder = Folder::with(&[("data/old.txt", "")]);
    let ran = folder.run(&["--files", "data", "-e", "openwrite \"new.txt setwrite \"new.txt print [kept] print 1 / 0"]);
    assert_eq!(ran.status, 1);
    assert_eq!(folder.read("data/new.txt").unwrap(), "kept\n");
}

#[cfg(unix)]
#[test]
fn neither_dots_nor_links_lead_out_of_the_grant() {
    let folder = Folder::with(&[("data/old.txt", ""), ("outside.txt", "safe")]);
    std::os::unix::fs::symlink("../outside.txt", folder.0.path().join("data/link.txt")).unwrap();
    std::os::unix::fs::symlink("../absent.txt", folder.0.path().join("data/dangling.txt")).unwrap();
    for name in ["../outside.txt", "link.txt", "dangling.txt"] {
        assert_eq!(folder.run(&["--files", "data", "-e", &format!("openwrite \"{name}")]).status, 1, "{name}");
    }
    assert_eq!((folder.read("outside.txt").unwrap(), folder.read("absent.txt")), ("safe".into(), None));
}

/// A workspace as the first release saved it. Every later release must open it.
const SAVED: &str = r#"; A workspace in the turtle dialect.

copydef "say "print
to side :n # along
  5,:n 3
end

Make "odd ["|a b| || {1 |#|}@0]
Make "third 0.3333333333333333
Pprop "cat "legs 4
Pprop "cat "name "|Mr (T)|
"#;

#[test]
fn a_saved_workspace_comes_back_whole_whatever_its_name() {
    let source = "to side :n # along\n  5,:n 3\nend\ncopydef \"say \"print make \"third 1 / 3 make \"odd [\"|a b| \
             || {1 |#|}@0]\npprop \"cat \"legs 4 pprop \"cat \"name \"|Mr (T)| save \"work.lg";
    let folder = Folder::with(&[("make.turtle", source)]);
    assert_eq!(folder.run(&["make.turtle", "--files", "."]).status, 0);
    assert_eq!(folder.read("work.lg").unwrap(), SAVED);
    let ran = folder.run(&["-e", "load \"work.lg side 4 say pos say :third = 1 / 3 say count :odd say plist \"cat"]);
    assert_eq!(ran.out, "3 0\ntrue\n3\nname Mr (T) legs 4\n");
    assert_eq!(folder.run(&["work.lg"]).status, 0);
}

#[test]
fn a_saved_workspace_keeps_each_procedure_in_its_own_dialect() {
    let folder = Folder::with(&[("old.lg", "to places :list\noutput map [# * size] :list\nend")]);
    let source = "load \"old.lg make \"size 2\nto turn\n3 # right\nend\nsave \"both.turtle";
    assert_eq!(folder.run(&["-e", source, "--files", "."]).status, 0);
    assert_eq!(folder.run(&["-e", "load \"both.turtle turn print heading show places [a b]"]).out, "180\n[2 4]\n");
    assert_eq!(folder.run(&["both.turtle"]).status, 0);
}
