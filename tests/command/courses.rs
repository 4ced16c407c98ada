//! `turtle grade` and `turtle test` with exercises, courses, files of answers, and printed floors and boards.

use serde_json::{Value, json};

use crate::common::folder::Folder;
use crate::grading_classes::{assert_rows, zip};

const COURSE: &str = "# Week 1

# A line {#line}
```logo solution
fd 100
```

# =A corner
```logo solution
fd 100 rt 90 fd 50
```
";

fn hand_in(name: &str, answers: &[(&str, &str)]) -> String {
    let answers: Vec<_> =
        answers.iter().map(|(exercise, code)| json!({ "exercise": exercise, "code": code })).collect();
    json!({ "turtle-answers": 1, "name": name, "course": "week 9", "answers": answers, "marks": "all right" })
        .to_string()
}

/// Each result as its student, its verdict and its message.
fn rows(report: &Value) -> Vec<String> {
    let row = |row: &Value| ["student", "verdict", "message"].map(|key| row[key].as_str().unwrap()).join(" | ");
    report["results"].as_array().unwrap().iter().map(row).collect()
}

fn class() -> Folder {
    let ann = hand_in("Ann  Lee", &[("line", "fd 100"), ("=A corner", "fd 100\nrt 80 fd 50")]);
    let folder = Folder::with(&[
        ("week.md", COURSE),
        ("class/a.json", &ann),
        ("class/b.json", r#"{ "turtle-answers": 1, "name": "Ben", "cou"#),
        ("class/cy/1.lg", "fd 100"),
        ("class/cy/02 A corner.lg", "fd 100 rt 90 fd 50"),
        ("class/di.lg", "fd 100"),
        ("class/e.txt", &hand_in("", &[("tree", "")])),
    ]);
    let moodle = [
        ("Flo_12_assignsubmission_file_/x.json", hand_in("李明", &[("line", "fd 100")])),
        ("y.json", hand_in("李明", &[])),
    ];
    folder.write("class/late.zip", zip(&moodle));
    folder
}

#[test]
fn a_course_gives_each_student_a_row_for_each_exercise() {
    let folder = class();
    let report =
        folder.run_line("grade week.md class --json -o class/marks.csv -o class/report.html").assert_status(0).json();
    let (damaged, unanswered) =
        ("error | the file of answers is damaged or incomplete", "error | this exercise was not answered");
    let unnamed = "di.lg | error | I can't tell which exercise di.lg answers; name it for the exercise's number, or grade one exercise at a time";
    let foreign = "e.txt | error | these are answers to another course, week 9";
    let expected = [
        "Ann Lee | same | the same drawing",
        "Ann Lee | different | your first side is right; then line 2 turns 80, not 90",
        &format!("b.json | {damaged}"),
        &format!("b.json | {damaged}"),
        "cy | same | the same drawing",
        "cy | same | the same drawing",
        unnamed,
        unnamed,
        foreign,
        foreign,
        "李明 | same | the same drawing",
        &format!("李明 | {unanswered}"),
        &format!("李明 (2) | {unanswered}"),
        &format!("李明 (2) | {unanswered}"),
    ];
    assert_eq!(rows(&report), expected);
    assert_eq!((&report["results"][1]["exercise"], &report["results"][1]["line"]), (&json!("=A corner"), &json!(2)));
    let table = folder.read("class/marks.csv").unwrap();
    assert!(
        table.starts_with("\u{feff}\"student\",\"right\",\"A line\",\"'=A corner\"\n\"Ann Lee\",1,1.00,0."),
        "{table}"
    );
    assert!(table.contains("\"李明\",1,1.00,\"\"\n"), "{table}");
    assert!(folder.read("class/report.html").unwrap().contains("href=\"#s0-1\""));
    assert_eq!(rows(&folder.run_line("grade week.md class --json").json()), expected, "the reports are no students");
}

#[test]
fn one_exercise_of_a_course_takes_any_script() {
    let folder = class();
    for name in ["1", "line", "a LINE"] {
        let report =
            folder.run(&["grade", "week.md", "class/a.json", "class/di.lg", "--json", "--exercise", name]).json();
        assert_eq!(rows(&report), ["Ann Lee | same | the same drawing", "di.lg | same | the same drawing"]);
    }
    let ran = folder.run_line("grade week.md class --exercise 3").assert_status(2);
    assert!(ran.err.contains("a number from 1 to 2"), "{ran:?}");
}

#[test]
fn scripts_are_matched_to_exercises_in_every_layout() {
    let (line, corner) = ("fd 100", "fd 100 rt 90 fd 50");
    let layouts: [&[(&str, &str)]; 4] = [
        &[("c/ann/1 (1).lg", line), ("c/ann/2.lg", corner), ("c/bo/line.lg", line), ("c/bo/ex2.lg", corner)],
        &[("c/ann/1.lg", line), ("c/ann/2.lg", corner), ("c/ann/old/2.lg", "fd 3")],
        &[
            ("c/ann_101_5001_1.lg", line),
            ("c/ann_101_5002_2.lg", "fd 3"),
            ("c/ann_101_5003_2-1.lg", corner),
            ("c/bo_102_5004_line.lg", line),
            ("c/bo_102_5005_2.lg", corner),
        ],
        &[("c/Ann_101_assignsubmission_file_1.lg", line), ("c/Ann_101_assignsubmission_file_2.lg", corner)],
    ];
    for (files, students) in layouts.into_iter().zip([2, 1, 2, 1]) {
        let folder = Folder::with(&[files, &[("week.md", COURSE)]].concat());
        for (flag, exercises) in [("", 2), (" --exercise 2", 1)] {
            let found = rows(&folder.run_line(&format!("grade week.md c --json{flag}")).json());
            assert_eq!(found.len(), students * exercises, "{found:?}");
            assert!(found.iter().all(|row| row.ends_with("| same | the same drawing")), "{found:?}");
        }
    }
}

#[test]
fn a_titles_own_number_outranks_its_place() {
    let course = "# 0. Line\n```logo solution\nfd 1\n```\n# 1. Longer\n```logo solution\nfd 50\n```\n";
    let files =
        [("c/ann/ex0.lg", "fd 1"), ("c/ann/ex1.lg", "fd 50"), ("c/bo/line.lg", "fd 1"), ("c/bo/longer.lg", "fd 50")];
    let folder = Folder::with(&[&files[..], &[("week.md", course)]].concat());
    let found = rows(&folder.run_line("grade week.md c --json").json());
    assert_eq!(found, ["ann", "ann", "bo", "bo"].map(|name| format!("{name} | same | the same drawing")));
    assert_eq!(folder.run_line("grade week.md c --json --exercise 1").json()["results"][0]["exercise"], "1. Longer");
    folder.write("sides.md", course.replace("0. Line", "2 sides").replace("1. Longer", "1 side"));
    assert_eq!(folder.run_line("grade sides.md c --json --exercise 1").json()["results"][0]["exercise"], "2 sides");
}

#[test]
fn numbers_that_may_be_students_are_split_or_noted() {
    let names =
        ["c/7a/1.lg", "c/7a/2.lg", "c/7a/3.lg", "c/7a/4.lg", "c/7a/5.lg", "c/7a/6.lg", "c/7b/1.lg", "c/7b/2.lg"];
    let folder = Folder::with(&[&names.map(|name| (name, "fd 100"))[..], &[("week.md", COURSE)]].concat());
    let ran = folder.run_line("grade week.md c --json --exercise 1");
    assert_eq!(rows(&ran.json()).len(), 7);
    assert!(ran.err.contains("the 2 programs in c/7b are graded as one student's"), "{ran:?}");
    assert_eq!(rows(&folder.run_line("grade week.md c/7b --json --exercise 1").json()).len(), 2);
}

#[test]
fn scripts_beside_files_of_answers_are_other_students() {
    let (ann, old) = (hand_in("Ann", &[("line", "fd 100")]), hand_in("Ann", &[("line", "fd 100"), ("gone", "")]));
    let folder = Folder::with(&[
        ("week.md", COURSE),
        ("c/7a/ann.json", &ann),
        ("c/7a/di.lg", "fd 100"),
        ("c/7a/ed.lg", "fd 100"),
        ("c/7b/hal.lg", "fd 100"),
        ("c/late/a.json", &old),
        ("c/late/shot.png", ""),
    ]);
    let ran = folder.run_line("grade week.md c --json --exercise 1");
    let names = ["Ann", "7a/di.lg", "7a/ed.lg", "7b", "Ann (2)"];
    assert_eq!(rows(&ran.json()), names.map(|name| format!("{name} | same | the same drawing")));
    assert!(ran.err.contains("both have the name Ann") && ran.err.contains("the course lacks: gone"), "{ran:?}");
    assert!(ran.err.contains("a course of another name, week 9: c/7a/ann.json, c/late/a.json"), "{ran:?}");
}

#[test]
fn a_bad_exercise_is_refused_with_its_line() {
    let folder = Folder::with(&[
        ("all/week.md", COURSE),
        ("all/bad.md", &COURSE.replace("rt 90", "rt")),
        ("all/README.md", "```logo\nfd\n```"),
    ]);
    let ran = folder.run_line("test all").assert_status(1);
    for part in [
        "skipped  all/README.md",
        "FAILED   all/bad.md",
        "--> all/bad.md:10:",
        "ok       all/week.md",
        "1 passed, 1 failed",
    ] {
        assert!(ran.out.contains(part), "{part}: {ran:?}");
    }
    let ran = folder.run_line("grade all/bad.md all/README.md").assert_status(1);
    assert!(ran.out.is_empty() && ran.err.contains("--> all/bad.md:10:"), "{ran:?}");
    assert!(turtle_logo::testing::test_script(folder.path("all/bad.md")).is_err());
    turtle_logo::testing::test_script(folder.path("all/week.md")).unwrap();
}

#[test]
fn a_printed_board_is_a_submission() {
    let tour = "Found it!\n 1 20  9 14  3\n10 15  2 19 24\n21  8 23  4 13\n16 11  6 25 18\n 7 22 17 12  5\n";
    let folder = Folder::with(&[
        ("star.lg", "knight 5"),
        ("class/ann.out", tour),
        ("class/ann.cpp", "int main() {}"),
        ("class/ben.txt", &tour.replace("25", " 0")),
        (
            "class/cy.lg",
            "foreach [[1 20 9 14 3] [10 15 2 19 24] [21 8 23 4 13] [16 11 6 25 18] [7 22 17 12 5]] \"print",
        ),
        ("class/di.txt", "Sorry, no tour."),
        ("class/ed.txt", "(knight [size 5 start 2 2])"),
        ("class/flo.lg", &format!("foward 1\n{}", tour.lines().map(|line| format!("; {line}\n")).collect::<String>())),
    ]);
    let rows = [
        ("ann.out", "same", "as printed: an open tour of 5×5"),
        ("ben.txt", "different", "stops at 24 of 25"),
        ("cy.lg", "same", "an open tour"),
        ("di.txt", "error", "no table of moves"),
        ("ed.txt", "same", "an open tour"),
        ("flo.lg", "error", "foward"),
    ];
    assert_rows(&folder, &["class"], &rows);
}

#[test]
fn a_printed_floor_is_a_submission() {
    let floor = |side: usize, sign: &str| {
        let cell = |row, column| {
            if row < side && column < side && (row % (side - 1) == 0 || column % (side - 1) == 0) { sign } else { ". " }
        };
        (0..20).map(|row| (0..20).map(|column| cell(row, column)).collect::<String>() + "\n").collect::<String>()
    };
    let folder = Folder::with(&[
        ("square.turtle", "2 5,12 3 5,12 3 5,12 3 5,12 1 6 9"),
        ("class/ann.txt", &format!("Command: 2\nCommand: 5,12\n{}{}", floor(12, "* "), "*".repeat(30))),
        ("class/ben.txt", &format!("{0}\n{1}{0}\n", "#".repeat(40), floor(12, "# "))),
        ("class/cy.txt", &floor(13, "* ")),
        ("class/di.txt", &floor(9, "* ")),
    ]);
    let found = rows(&folder.run_line("grade square.turtle class --json").json());
    assert_eq!(
        found[..2],
        ["ann.txt | same | as printed: the same drawing", "ben.txt | same | as printed: the same drawing"]
    );
    assert!(
        found[2].starts_with("cy.txt | different | as printed: the floor is right under the stroke rule `steps`"),
        "{found:?}"
    );
    assert!(
        found[3].starts_with("di.txt | different | as printed: ") && !found[3].contains("stroke rule"),
        "{found:?}"
    );
}
