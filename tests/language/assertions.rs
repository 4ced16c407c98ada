//! The assertions for tests in Rust, and snapshots.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};

use turtle_logo::compare::Allowed;
use turtle_logo::run;
use turtle_logo::testing::{Success, test_folder, test_script};

fn panic_of(test: impl FnOnce()) -> String {
    let panic = catch_unwind(AssertUnwindSafe(test)).unwrap_err();
    panic.downcast_ref::<String>().cloned().or_else(|| panic.downcast_ref::<&str>().map(|&text| text.into())).unwrap()
}

#[test]
fn a_picture_may_be_indented_in_any_sensible_way() {
    let floor = run("pd fd 2 rt 90 fd 1").unwrap().floor;
    for picture in [
        "***\n  *",
        "\n    ***\n      *\n    ",
        "\n        ***\n          *\n    ",
        "\n\t***\n\t  *",
        " \r\n  ***\r\n    *\r\n",
    ] {
        floor.assert_picture(picture);
    }
    let inset = run("fd 2 pd fd 1").unwrap().floor;
    inset.assert_picture("\n      **\n    ");
    assert!(panic_of(|| inset.assert_picture("\n    **\n    ")).contains("only the indentation differs"));
    assert!(!panic_of(|| inset.assert_picture("  ***")).contains("indentation"));
}

#[test]
fn a_run_has_its_drawing_and_its_warnings() {
    let star = run("setcanvas repeat 5 [fd 100 rt 144]").unwrap();
    assert!(panic_of(|| star.floor.assert_picture("")).contains("on the canvas"));
    let larger = run("setcanvas repeat 5 [fd 110 rt 144]").unwrap().drawing;
    assert!(panic_of(|| larger.assert_same(&star.drawing, Allowed::default())).contains("1.1 times the size"));
    larger.assert_same(&star.drawing, "scale".parse().unwrap());
    assert_eq!(run("pd fd 99").unwrap().warnings[0].code(), "stopped-at-wall");
}

/// Users keep snapshots of version 1, so this one must always open.
const SNAPSHOT: &str = include_str!("snapshot-1.svg");
const SCENE: &str =
    "setcanvas setbg 6 filled 4 [repeat 3 [fd 50 rt 120]] arc 90 20 label [<a> & b] pu setx 80 queens 4";

#[test]
fn a_snapshot_of_version_1_holds_its_drawing() {
    let folder = tempfile::tempdir().unwrap();
    let (path, picture) = (folder.path().join("scene.svg"), folder.path().join("scene.diff.svg"));
    let drawing = run(SCENE).unwrap().drawing;
    assert!(panic_of(|| drawing.assert_snapshot(&path)).contains("TURTLE_UPDATE=1"));
    fs::write(&path, SNAPSHOT.replace('\n', "\r\n")).unwrap();
    let other = run(&format!("{SCENE} setx -200 pd fd 9")).unwrap().drawing;
    assert!(panic_of(|| other.assert_snapshot(&path)).contains("one stroke is extra") && picture.exists());
    drawing.assert_snapshot(&path);
    assert!(!picture.exists());
    fs::write(&path, SNAPSHOT.replace("data-version=\"1\"", "data-version=\"3\"")).unwrap();
    assert!(panic_of(|| drawing.assert_snapshot(&path)).contains("newer turtle"));
}

#[test]
fn a_folder_is_tested_in_one_call() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("units.lg", "make \"dozen 12");
    write("sum.lg", "load \"units.lg print :dozen + readword");
    write("sum.in", "1\n");
    write("sum.out", "13\n");
    test_folder(&folder);
    assert_eq!(test_script(folder.path().join("units.lg")).unwrap(), Success::Unchecked);
    write("sum.out", "14\n");
    assert!(panic_of(|| test_folder(&folder)).starts_with("1 of 2 scripts failed"));
}
