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

#[test]
fn format_1_opens_at_any_size_and_depth_and_whatever_names_were_taken() {
    let deep = format!("{}x{}", "[".repeat(5000), "]".repeat(5000));
    let saved = format!(
        "; A workspace in the logo dialect.\n\ncopydef \"first \"last\ncopydef \"z \"first\nto deep\noutput {deep}\nend\n\n\
         to make :a :b\nprint \"taken\nend\n\nMake \"big [{}]\nMake \"deep {deep}\nMake \"nul \"|\0|\n",
        "12345678 ".repeat(2_000_000)
    );
    let folder = Folder::with(&[("old.lg", &saved)]);
    let ran = folder.run(&["-e", "load \"old.lg (print count :big deep = :deep ascii :nul z [1 2] first [1 2])"]);
    assert_eq!((&*ran.out, &*ran.err), ("2000000 true 0 1 2\n", ""));
    assert_eq!(folder.run(&["old.lg"]).status, 0);
}

#[test]
fn a_workspace_of_a_later_format_is_named_as_such() {
    let ran = Folder::with(&[("new.lg", "; A workspace in the logo dialect. Format 3.\n")]).run(&["new.lg"]);
    assert!(ran.status == 1 && ran.err.contains("newer turtle"), "{ran:?}");
}

#[test]
fn a_run_that_fails_before_it_prints_keeps_the_old_file() {
    let folder = Folder::with(&[("a.txt", "old")]);
    assert_eq!(folder.run(&["--files", ".", "-e", "openwrite \"a.txt print 1 / 0"]).status, 1);
    assert_eq!(folder.read("a.txt").unwrap(), "old");
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let folder = Folder::with(&[("a.txt", "old")]);
    let mut permissions = folder.0.path().join("a.txt").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.0.path().join("a.txt"), permissions).unwrap();
    for args in [&["save \"a.txt"][..], &["openwrite \"a.txt"], &["savepict \"a.txt"], &["pd fd 1", "-o", "a.txt"]] {
        let ran = folder.run(&[&["--files", ".", "-e"], args].concat());
        assert!(ran.status != 0 && ran.err.contains("read-only"), "{ran:?}");
    }
    assert_eq!(folder.read("a.txt").unwrap(), "old");
}

#[cfg(unix)]
#[test]
fn erasefile_removes_a_link_and_not_its_target() {
    let folder = Folder::with(&[("data/real.txt", "kept")]);
    std::os::unix::fs::symlink("real.txt", folder.0.path().join("data/link.txt")).unwrap();
    assert_eq!(folder.run(&["--files", "data", "-e", "erasefile \"link.txt"]).status, 0);
    assert_eq!(folder.names("data"), ["real.txt"]);
}

#[test]
fn a_data_file_is_decoded_as_a_script_is() {
    let folder = Folder::with(&[]);
    folder.write("names.txt", encoding_rs::WINDOWS_1251.encode("Нарисуем квадрат\n").0);
    let ran = folder.run(&["--files", ".", "-e", "openread \"names.txt setread \"names.txt print readword"]);
    assert!(ran.out == "Нарисуем квадрат\n" && ran.err.contains("windows-1251"), "{ran:?}");
}
