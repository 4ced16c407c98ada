//! `turtle test`: records, snapshots and reports.

use serde_json::json;

use crate::common::folder::Folder;
use crate::grading_classes::STAR;

#[test]
fn test_shows_the_difference_and_updates() {
    let folder = Folder::with(&[("t/echo.turtle", "print readword"), ("t/echo.in", "new\n"), ("t/echo.out", "old\n")]);
    let ran = folder.run(&["test", "t"]);
    assert!(ran.status == 1 && ran.out.contains("-old\n+new\n"), "{ran:?}");
    assert_eq!(folder.run(&["test", "t", "--update"]).status, 0);
    assert_eq!(folder.read("t/echo.out").unwrap(), "new\n");
    folder.write("t/sum.turtle", "assertequal 1 + 1 3");
    assert!(folder.run(&["test", "t"]).out.ends_with("1 passed, 1 failed\n"));
}

#[test]
fn a_recorded_canvas_is_compared_by_its_ink() {
    let folder = Folder::with(&[("t/star.lg", STAR), ("t/notes.txt", "")]);
    let ran = folder.run(&["test", "t"]);
    assert!(ran.out.starts_with("skipped  t/notes.txt\nok       t/star.lg (checks nothing"), "{ran:?}");
    assert!(folder.run(&["test", "t", "--update"]).out.contains("updated  t/star.lg"));
    folder.write("t/star.lg", "rt 36 repeat 10 [fd 50 if 0 = remainder repcount 2 [lt 144]]");
    assert_eq!(folder.run(&["test", "t/star.lg"]).out, "ok       t/star.lg\n1 passed, 0 failed\n");

    for (script, account) in [("repeat 4 [fd 100 rt 144]", "one stroke is missing"), ("", "nothing was drawn")] {
        folder.write("t/star.lg", script);
        let ran = folder.run(&["test", "t"]);
        assert!(ran.status == 1 && ran.out.contains(account) && ran.out.contains("t/star.diff.svg"), "{ran:?}");
    }
    assert_eq!(folder.names("t"), ["notes.txt", "star.diff.svg", "star.lg", "star.out.svg"]);
}

#[test]
fn a_snapshot_of_version_2_holds_the_pictures_that_were_wiped() {
    let folder = Folder::with(&[("a.lg", "fd 10 wait 1 cs rt 90 fd 20 wait 1 cs")]);
    assert_eq!(folder.run(&["test", "a.lg", "--update"]).status, 0);
    let snapshot = folder.read("a.out.svg").unwrap();
    insta::assert_snapshot!("snapshot-2", &snapshot[snapshot.find("<metadata").unwrap()..]);
    folder.write("a.lg", "fd 4 fd 6 wait 9 cs setx 20 wait 9 cs");
    assert_eq!(folder.run(&["test", "a.lg"]).status, 0);
    folder.write("a.lg", "fd 10 wait 1 cs rt 90 fd 30 wait 1 cs");
    assert!(folder.run(&["test", "a.lg"]).out.contains("in picture 2 of 3"));
}

#[test]
fn tests_are_reported_as_json_and_junit() {
    let folder = Folder::with(&[("t/a<&>.lg", "fd 9 assert (pixel [0 5]) = [0 0 0]"), ("t/b.lg", "print \"\u{1} 1/0")]);
    let ran = folder.run(&["test", "t", "--json", "--junit", "junit.xml"]);
    let report = ran.json();
    assert_eq!((ran.status, &report["passed"], &report["failed"]), (1, &json!(1), &json!(1)));
    assert_eq!(
        report["results"][0],
        json!({"file": "t/a<&>.lg", "status": "passed", "checked": true, "message": null})
    );
    let xml = folder.read("junit.xml").unwrap();
    let document = roxmltree::Document::parse(&xml).unwrap();
    let cases = document.descendants().filter(|node| node.has_tag_name("testcase"));
    let cases: Vec<_> = cases.map(|case| (case.attribute("name").unwrap(), case.has_children())).collect();
    assert_eq!(cases, [("t/a<&>.lg", false), ("t/b.lg", true)]);
}

#[test]
fn an_unreadable_script_fails_alone_and_is_in_the_report() {
    let folder = Folder::with(&[("t/b.lg", "assert \"true"), ("report.xml", "<old/>")]);
    folder.write("t/a.lg", b"PK\x03\x04");
    let ran = folder.run(&["test", "t", "--junit", "report.xml"]);
    assert!(ran.status == 2 && ran.out.contains("1 passed, 1 failed"), "{ran:?}");
    assert!(folder.read("report.xml").unwrap().contains("tests=\"2\" failures=\"1\""));
}
