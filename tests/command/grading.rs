//! `turtle test` on drawings, and `turtle grade`.

use std::io::{Cursor, Write};

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

use crate::Folder;

const STAR: &str = "repeat 5 [fd 100 rt 144]";

fn json_of(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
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
fn tests_are_reported_as_json_and_junit() {
    let folder = Folder::with(&[("t/a<&>.lg", "fd 9 assert (pixel [0 5]) = [0 0 0]"), ("t/b.lg", "print \"\u{1} 1/0")]);
    let ran = folder.run(&["test", "t", "--json", "--junit", "junit.xml"]);
    let report = json_of(&ran.out);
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

/// Each submission, with its verdict and a part of its message.
const CLASS: [(&str, &str, &str, &str); 15] = [
    ("=cmd.lg", "label \"|<script>alert(1)</script>|", "different", "5 strokes are missing"),
    ("ann.lg", STAR, "same", "the same drawing"),
    ("BEN.TXT", "TO STAR :S\r\nREPEAT 10 [FD :S RT 144]\r\nEND\r\nSTAR 100\r\n", "same", ""),
    ("cy.lg", "repeat 5 [fd 110 rt 144]", "different", "1.1 times the size"),
    ("di.lg", "pu setx 40 pd repeat 5 [fd 100 rt 144]", "different", "moved 40 right"),
    ("ed.lg", "repeat 4 [fd 100 rt 144]", "different", "one stroke is missing"),
    ("empty.lg", "", "different", "nothing was drawn"),
    ("flo.lg", "repeat 5 [foward 100 rt 144]", "error", "foward"),
    ("gus.lg", "forever [fd 100 rt 144]", "limit", "may never end"),
    ("hal.lg", "make \"w \"x forever [make \"w word :w :w]", "limit", "memory"),
    ("ida.lg", "repeat 5 [fd readword rt 144]", "error", "fd"),
    ("jo.lg", "load \"ann.lg", "error", "graded alone"),
    ("kim.lg", "wait 100000 print \"done repeat 5 [fd 100 rt 144]", "same", ""),
    ("kit.turtle", STAR, "same", ""),
    ("late/lu.logo", "rt 36 repeat 5 [fd 100 lt 144]", "same", ""),
];

fn class() -> Folder {
    let folder = Folder::with(&[("star.lg", STAR), ("class/__MACOSX/x.lg", ""), ("class/marks.csv", "")]);
    CLASS.iter().for_each(|(name, text, ..)| folder.write(&format!("class/{name}"), text));
    folder.write("class/mo.docx", b"PK\x03\x04\x14\0\x06\0\x08\0\0\0!\0[Content_Types].xml word/document.xml");
    folder.write("class/ning.lg", [b"; \xce\xe5\xbd\xc7\xd0\xc7\n", STAR.as_bytes()].concat());
    folder
}

#[test]
fn a_class_is_graded_as_its_folder_arrives() {
    let ran = class().run(&["grade", "star.lg", "class", "--json"]);
    assert_eq!(ran.status, 0, "{ran:?}");
    let report = json_of(&ran.out);
    let results = report["results"].as_array().unwrap();
    let binary = [("mo.docx", "", "error", "office document"), ("ning.lg", "", "same", "")];
    assert_eq!(results.len(), CLASS.len() + binary.len());
    for (result, (name, _, verdict, message)) in results.iter().zip(CLASS.into_iter().chain(binary)) {
        assert_eq!(
            (&result["file"], &result["verdict"]),
            (&json!(format!("class/{name}")), &json!(verdict)),
            "{result}"
        );
        assert!(result["message"].as_str().unwrap().contains(message), "{result}");
        assert_eq!(result["score"] == 1.0, verdict == "same", "{result}");
    }
    assert_eq!(report["skipped"], json!(["class/marks.csv"]));
}

#[test]
fn what_is_allowed_may_differ() {
    let ran = class().run(&["grade", "star.lg", "class/cy.lg", "class/di.lg", "--allow", "shift"]);
    assert!(ran.out.ends_with("2 graded: 1 same, 1 different, 0 with an error, 0 over a limit\n"), "{ran:?}");
}

#[test]
fn printed_text_counts_if_the_solution_prints_any() {
    let folder = Folder::with(&[
        ("sum.turtle", "pd fd 3 printfloor print readword + random 1000"),
        ("sum.in", "5\n"),
        ("c/right.turtle", "make \"n readword print :n + random 1000 pd fd 1 fd 2"),
        ("c/wrong.turtle", "pd fd 3 print \"|no idea|"),
    ]);
    let results = &json_of(&folder.run(&["grade", "sum.turtle", "c", "--json"]).out)["results"];
    assert_eq!([&results[0]["verdict"], &results[1]["message"]], ["same", "the printed text differs"]);
}

#[test]
fn names_and_text_stay_text_in_the_reports() {
    let folder = class();
    let mut command =
        folder.command(&["grade", "../star.lg", "=cmd.lg", "flo.lg", "-o", "../r.html", "-o", "../r.csv"]);
    command.current_dir(folder.0.path().join("class"));
    assert_eq!(crate::Ran::of(command, b"").status, 0);
    let (page, table) = (folder.read("r.html").unwrap(), folder.read("r.csv").unwrap());
    assert!(page.contains("&lt;script&gt;alert(1)") && !page.contains("<script"), "{page}");
    assert!(page.contains("did you mean") && page.contains("data:image/svg+xml"), "{page}");
    assert!(table.lines().nth(1).unwrap().starts_with("\"'=cmd.lg\",\"different\",0,"), "{table}");
}

#[test]
fn nothing_is_graded_against_a_broken_or_empty_solution() {
    let folder = class();
    for (args, status, cause) in [
        (&["class/flo.lg", "class"][..], 1, "solution itself"),
        (&["class/empty.lg", "class"], 2, "draws nothing"),
        (&["star.lg", "class", "--allow", "size"], 2, "scale"),
        (&["star.lg", "class", "-o", "r.pdf"], 2, ".html or .csv"),
        (&["star.lg", "klass"], 2, "klass"),
    ] {
        let ran = folder.run(&[&["grade"], args].concat());
        assert!(ran.status == status && ran.err.contains(cause) && ran.out.is_empty(), "{ran:?}");
    }
}

const SQUARE: &str = "repeat 4 [fd 100 rt 90]";
const MAIN: &str = "load \"lib.lg\nstar";
const LIB: &str = "to star\nrepeat 5 [fd 100 rt 144]\nend";

/// A name that ends in a slash is a folder.
fn zip(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn places<'a>(bytes: &'a [u8], part: &'a [u8]) -> Vec<usize> {
    (0..bytes.len()).filter(|&at| bytes[at..].starts_with(part)).collect()
}

/// A zip of stars as old programs write it, with its names in any bytes and no flag for UTF-8.
fn zip_with_raw_names(names: &[&[u8]]) -> Vec<u8> {
    let stand_ins: Vec<_> =
        names.iter().zip('A'..).map(|(name, letter)| letter.to_string().repeat(name.len())).collect();
    let mut bytes = zip(&stand_ins.iter().map(|name| (&**name, STAR)).collect::<Vec<_>>());
    for (name, stand_in) in names.iter().zip(&stand_ins) {
        places(&bytes, stand_in.as_bytes()).into_iter().for_each(|at| bytes[at..][..name.len()].copy_from_slice(name));
    }
    bytes
}

/// Grades against the star, unless the folder has its own `star.lg`. Each row is a student, a verdict and a part of
/// the message. The page and the CSV must have the same students.
#[track_caller]
fn assert_rows(folder: &Folder, args: &[&str], rows: &[(&str, &str, &str)]) -> Value {
    if folder.read("star.lg").is_none() {
        folder.write("star.lg", STAR);
    }
    let ran = folder.run(&[&["grade", "star.lg", "--json", "-o", "r.html", "-o", "r.csv"], args].concat());
    assert_eq!(ran.status, 0, "{ran:?}");
    let (report, page, table) = (json_of(&ran.out), folder.read("r.html").unwrap(), folder.read("r.csv").unwrap());
    let results = report["results"].as_array().unwrap();
    let text = |result: &Value, key: &str| result[key].as_str().unwrap().to_owned();
    let found: Vec<_> =
        results.iter().map(|result| (text(result, "student").replace('\\', "/"), text(result, "verdict"))).collect();
    let expected: Vec<_> = rows.iter().map(|&(student, verdict, _)| (student.to_owned(), verdict.to_owned())).collect();
    assert_eq!(found, expected, "{}", ran.out);
    for ((result, line), (.., message)) in results.iter().zip(table.lines().skip(1)).zip(rows) {
        let student = text(result, "student");
        assert!(text(result, "message").contains(message), "{result}");
        assert!(line.ends_with(&format!("\"{student}\"")) && page.contains(&format!(">{student}<")), "{result}");
    }
    assert_eq!(table.lines().count(), rows.len() + 1);
    report
}

/// The same files as folders, as a zip, and as a zip of their folder.
#[track_caller]
fn assert_class(files: &[(&str, &str)], rows: &[(&str, &str, &str)]) {
    let folder = Folder::with(&[]);
    let wrapped: Vec<_> = files.iter().map(|(name, text)| (format!("class/{name}"), text)).collect();
    for (name, text) in &wrapped {
        match name.ends_with('/') {
            true => std::fs::create_dir_all(folder.0.path().join(name)).unwrap(),
            false => folder.write(name, text),
        }
    }
    folder.write("flat.zip", zip(files));
    folder.write("class.zip", zip(&wrapped.iter().map(|(name, text)| (&**name, text)).collect::<Vec<_>>()));
    for path in ["class", "flat.zip", "class.zip"] {
        assert_rows(&folder, &[path], rows);
    }
}

#[test]
fn a_students_folder_is_one_submission_that_loads_its_own_files() {
    assert_class(
        &[("ann/main.lg", MAIN), ("ann/lib.lg", LIB), ("ann/shot.png", "")],
        &[("ann", "same", "the same drawing")],
    );
    assert_class(
        &[
            ("ben/draw.lg", "load \"Parts/../Parts/LIB.lg star"),
            ("ben/parts/lib.lg", LIB),
            ("ben/notes.txt", "I wrote draw.lg first."),
            ("cy/z.lg", MAIN),
            ("cy/lib.lg", "\n\nto star\nfoward 9\nend"),
        ],
        &[("ben", "same", ""), ("cy", "error", "lib.lg, line 4: I don't know how to foward")],
    );
}

#[test]
fn students_folders_may_be_named_one_by_one() {
    let folder =
        Folder::with(&[("c/ann/main.lg", MAIN), ("c/ann/lib.lg", LIB), ("c/ben/.keep", ""), ("c/cy.lg", STAR)]);
    let rows = [("ann", "same", ""), ("ben", "error", "nothing"), ("cy.lg", "same", ""), ("cy.lg (2)", "same", "")];
    assert_rows(&folder, &["c/ann", "c/ben/", "c/cy.lg", "c/cy.lg"], &rows);
}

#[test]
fn no_submission_loads_a_classmates_file_or_the_solution() {
    assert_class(
        &[("ann.lg", STAR), ("jo.lg", "load \"ann.lg")],
        &[("ann.lg", "same", ""), ("jo.lg", "error", "graded alone")],
    );
    let folder = Folder::with(&[
        ("c/ann/a.lg", STAR),
        ("c/ben/b.lg", "load \"../ann/a.lg"),
        ("c/cy/c.lg", "load \"../../star.lg"),
    ]);
    folder.write("c/di/d.lg", format!("load \"|{}|", folder.0.path().join("star.lg").display()));
    folder.write("c/ed.lg", "load \"ann/a.lg");
    let refused = ["ben", "cy", "di", "ed.lg"].map(|student| (student, "error", "graded alone"));
    assert_rows(&folder, &["c", "--files", "."], &[&[("ann", "same", "")], &refused[..]].concat());
}

#[test]
fn guesses_earn_the_lowest_score_and_are_named() {
    assert_class(
        &[
            ("ann/main.lg", STAR),
            ("ann/draft.lg", SQUARE),
            ("ben/a.lg", STAR),
            ("ben/b.lg", SQUARE),
            ("cy/main.lg", SQUARE),
            ("cy/other.lg", STAR),
            ("di/mine.lg", STAR),
            ("di/unused.lg", LIB),
            ("ed/star.lg", STAR),
            ("flo/", ""),
        ],
        &[
            ("ann", "same", "(not graded: draft.lg)"),
            ("ben", "different", "(the lowest of 2 programs: a.lg 1.00, b.lg 0."),
            ("cy", "different", "(not graded: other.lg)"),
            ("di", "same", ""),
            ("ed", "same", ""),
            ("flo", "error", "nothing"),
        ],
    );
}

#[test]
fn sections_hold_students() {
    assert_class(
        &[("3A/ann/main.lg", MAIN), ("3A/ann/lib.lg", LIB), ("3A/ben/", ""), ("3B/cy.lg", STAR), ("3B/di.txt", SQUARE)],
        &[("3A/ann", "same", ""), ("3A/ben", "error", ""), ("3B/cy.lg", "same", ""), ("3B/di.txt", "different", "")],
    );
}

/// Each file is a student's, and has a row with its own verdict. Bob's script is wrong.
#[track_caller]
fn assert_row_for_each_file(names: &[&str]) {
    let answer = |name: &str| match name {
        _ if !name.ends_with(".lg") => ("%PDF-1.7", "error"),
        _ if name.contains("bob") => (SQUARE, "different"),
        _ => (STAR, "same"),
    };
    let row = |&name| (str::strip_prefix(name, "hw/").unwrap_or(name), answer(name).1, "");
    let files: Vec<_> = names.iter().map(|&name| (name, answer(name).0)).collect();
    assert_class(&files, &names.iter().map(row).collect::<Vec<_>>());
}

#[test]
fn no_student_of_a_small_section_loses_a_row() {
    for names in [
        &["3A/ann.lg", "3A/bob.docx", "3A/cy.pdf", "3B/di.lg", "3B/ed.lg"][..],
        &["3A/ann.lg", "3A/bob.lg", "3A/star.lg", "3B/di.lg", "3B/ed.lg", "3B/star.lg"],
        &["3A/ann.lg", "3A/bob.lg", "3A/main.lg", "3B/di.docx", "3B/ed.pdf"],
        &["hw/ann.lg", "hw/bob.docx", "hw/cy.pdf"],
        &["hw/ann.lg", "hw/bob.png"],
        &["3A/ann.lg", "3A/bob.png", "3B/di.lg", "3B/ed.lg"],
        &["bob.docx", "cy.pdf", "main.lg"],
        &["hw/ann.lg", "hw/bob.lg", "hw/cy.lg", "hw/star.lg"],
    ] {
        assert_row_for_each_file(names);
    }
    for late in ["late/flo.lg", "late/star.lg"] {
        assert_class(
            &[("3A/ann.lg", STAR), ("3A/bob.lg", SQUARE), (late, STAR)],
            &[("3A/ann.lg", "same", ""), ("3A/bob.lg", "different", ""), ("late", "same", "")],
        );
    }
    assert_class(
        &[("ann/a.lg", STAR), ("bob/b.lg", STAR), ("cy/c.lg", STAR), ("cy/d.lg", STAR)],
        &[("ann", "same", ""), ("bob", "same", ""), ("cy", "same", "")],
    );
    assert_class(
        &[("3A/ann.lg", STAR), ("3A/jo.lg", "load \"ann.lg"), ("cy.lg", STAR)],
        &[("3A/ann.lg", "same", ""), ("3A/jo.lg", "error", "graded alone"), ("cy.lg", "same", "")],
    );
}

#[test]
fn numbered_names_are_not_taken_for_one_student_of_canvas() {
    assert_row_for_each_file(&["作业_202601_001_张三.lg", "作业_202601_002_李四.lg", "作业_202602_001_王五.lg"]);
    assert_row_for_each_file(&["class_2026_1001_ann.lg", "class_2026_1002_bob.lg", "class_2026_1003_cy.lg"]);
}

#[test]
fn libraries_pictures_notes_and_drafts_split_no_student() {
    let files = [
        ("ann/main.lg", STAR),
        ("ann/old/v1.lg", SQUARE),
        ("ann/backup/v2.lg", SQUARE),
        ("bob/main.lg", STAR),
        ("bob/star.png", ""),
        ("cy/hw.lg", MAIN),
        ("cy/lib.lg", LIB),
        ("di/src/main.lg", STAR),
        ("di/pics/a.png", ""),
        ("ed/hw.lg", STAR),
        ("ed/草稿.lg", SQUARE),
        ("ed/my notes.docx", ""),
    ];
    let rows = ["ann", "bob", "cy", "di", "ed"].map(|student| (student, "same", ""));
    assert_class(&files, &rows);
    let folder = Folder::with(&files);
    assert_rows(&folder, &rows.map(|row| row.0), &rows);
    rows[..4].iter().for_each(|row| _ = assert_rows(&folder, &[row.0], &[*row]));
    let ran = folder.run(&["grade", "star.lg", "ann", "bob"]);
    assert_eq!(ran.err, "note: the 3 programs in ann are graded as one student's\n");
}

#[test]
fn prose_around_online_text_is_not_run() {
    let prose = [
        "张三 20260101",
        "20260105 张三",
        "Exercise 3",
        "Task 3",
        "To Miss",
        "【作业】",
        "Home work 3",
        "To be honest it was hard",
        "(sorry it is late)",
        "I use <code>repeat 5</code> here:",
    ];
    let programs = [STAR.to_owned(), format!("<code>{STAR}</code>"), format!("{LIB}\nstar").replace('\n', "<br>")];
    let folder = Folder::with(&[("star.lg", STAR)]);
    for (number, line) in prose.iter().enumerate() {
        for (form, program) in programs.iter().enumerate() {
            folder.write(&format!("c/{number}-{form}-before.html"), format!("<p>{line}</p><p>{program}</p>"));
            folder.write(&format!("c/{number}-{form}-after.html"), format!("<p>{program}</p><p>{line}</p>"));
        }
    }
    folder.write("c/remark.md", format!("I use `repeat 5` here:\n\n{STAR}"));
    let ran = folder.run(&["grade", "star.lg", "c"]);
    assert!(ran.out.contains("61 graded: 61 same"), "{}", ran.out);
}

#[test]
fn the_later_upload_to_canvas_counts_and_a_loaded_name_is_kept() {
    assert_class(
        &[
            ("ann_123_999_star.lg", SQUARE),
            ("ann_123_1000_star-1.lg", STAR),
            ("bob_124_4569_star.lg", STAR),
            ("bob_124_4570_star-1.lg", SQUARE),
            ("cy_125_4571_ex-1.lg", "load \"lib-2.lg star"),
            ("cy_125_4572_lib-2.lg", LIB),
            ("di_126_4573_main.lg", MAIN),
            ("di_126_4574_lib.lg", "to star\nend"),
            ("di_126_4575_lib-1.lg", LIB),
        ],
        &[("ann_123", "same", ""), ("bob_124", "different", ""), ("cy_125", "same", ""), ("di_126", "same", "")],
    );
}

#[test]
fn the_folder_around_a_zipped_class_is_no_student() {
    let folder = Folder::with(&[]);
    folder.write("download.zip", zip(&[("week 3/ann.lg", SQUARE), ("week 3/star.lg", STAR)]));
    assert_rows(&folder, &["download.zip"], &[("ann.lg", "different", ""), ("star.lg", "same", "")]);
}

#[test]
fn a_student_with_nothing_usable_has_a_row_and_litter_has_none() {
    assert_class(
        &[
            ("ann/", ""),
            ("ben/essay.pdf", "%PDF-1.7"),
            ("ben/more.pdf", "%PDF-1.7"),
            ("cy.md", "# Star\n\nI could not do it."),
            ("di.rar", "Rar!"),
            ("ed.lg", STAR),
            ("ed.png", ""),
            ("README.md", "Hand in by Friday."),
            ("__MACOSX/._ed.lg", ""),
            (".DS_Store", ""),
            (if cfg!(windows) { "Icon\u{f00d}" } else { "Icon\r" }, ""),
        ],
        &[
            ("ann", "error", "nothing was handed in"),
            ("ben", "error", "PDF"),
            ("cy.md", "error", "no program"),
            ("di.rar", "error", "only a zip"),
            ("ed.lg", "same", ""),
        ],
    );
}

#[test]
fn code_is_found_in_markdown_and_web_pages() {
    assert_class(
        &[
            (
                "a.md",
                "# Star\n\n```sh\nturtle a.lg\n```\n\n```logo\nto star\nrepeat 5 [fd 100 rt 144]\nend\n```\nThen:\n```logo\nstar\n```",
            ),
            ("b.md", "It is `repeat 5 [fd 100 rt 144]`, I think."),
            ("c.html", "<p>Mine:</p><pre><code>if 1 &lt; 2 [repeat 5 [fd 100 rt 144]]\n</code></pre><p>print 1/0</p>"),
            (
                "d.html",
                "<p>Hello</p><p>to&nbsp;star<br>repeat 5 [fd <b>100</b> rt 144]<br/>end</p><p>star</p><p>谢谢老师！</p>",
            ),
            ("e.html", "<p>repeat 5 [fd 100 rt 144]</p><p>foward 10</p>"),
        ],
        &[
            ("a.md", "same", ""),
            ("b.md", "same", ""),
            ("c.html", "same", ""),
            ("d.html", "same", ""),
            ("e.html", "error", "foward"),
        ],
    );
}

#[test]
fn a_download_from_moodle_has_a_row_for_each_student() {
    assert_class(
        &[
            ("Ann Lee_11_assignsubmission_file_/x.lg", MAIN),
            ("Ann Lee_11_assignsubmission_file_/lib.lg", LIB),
            ("Ann Lee_11_assignsubmission_onlinetext_/onlinetext.html", "<p>See the file.</p>"),
            ("Ann Lee_12_assignsubmission_onlinetext/onlinetext.html", "<body><p>repeat 5 [fd 100 rt 144]</p></body>"),
            ("Ben_13_assignsubmission_onlinetext_/onlinetext.html", "<p>I was ill.</p>"),
            ("Cy_14_assignsubmission_file_my_star.lg", MAIN),
            ("Cy_14_assignsubmission_file_lib.lg", LIB),
        ],
        &[
            ("Ann Lee_11", "same", ""),
            ("Ann Lee_12", "same", ""),
            ("Ben_13", "error", "no program"),
            ("Cy_14", "same", ""),
        ],
    );
}

#[test]
fn a_download_from_canvas_has_a_row_for_each_student() {
    assert_class(
        &[
            ("leeann_101_9001_draw.lg", MAIN),
            ("leeann_101_9002_lib-1.lg", LIB),
            (
                "ngben_LATE_102_text.html",
                "<title>Star [1]</title><h1>Star [1]: Ben</h1><div><p>repeat 5 [fd 100 rt 144]</p></div>",
            ),
        ],
        &[("leeann_101", "same", ""), ("ngben_LATE_102", "same", "")],
    );
    let alike: Vec<_> = (1..=6).map(|number| format!("hw_2026_100{number}_star.lg")).collect();
    let (files, rows): (Vec<_>, Vec<_>) = alike.iter().map(|name| ((&**name, STAR), (&**name, "same", ""))).unzip();
    assert_class(&files, &rows);
}

/// 张三, 李四, 王五 and 郑伟, the last of which is also valid UTF-8.
const GBK_NAMES: [&[u8]; 4] =
    [b"\xd5\xc5\xc8\xfd.lg", b"\xc0\xee\xcb\xc4.lg", b"\xcd\xf5\xce\xe5.lg", b"\xd6\xa3\xce\xb0.lg"];
const GBK_ROWS: [(&str, &str, &str); 4] =
    [("张三.lg", "same", ""), ("李四.lg", "same", ""), ("王五.lg", "same", ""), ("郑伟.lg", "same", "")];

#[test]
fn names_in_a_zip_are_read_in_any_encoding() {
    let folder = Folder::with(&[]);
    folder.write("gbk.zip", zip_with_raw_names(&GBK_NAMES));
    assert_rows(&folder, &["gbk.zip"], &GBK_ROWS);
    folder.write("dos.zip", zip_with_raw_names(&[b"Jos\x82\\a.lg", b"M\x81ller.lg"]));
    assert_rows(&folder, &["dos.zip"], &[("José", "same", ""), ("Müller.lg", "same", "")]);
    folder.write("big5.zip", zip_with_raw_names(&[b"\xb3\x5c\xa5\x5c.lg"]));
    assert_rows(&folder, &["big5.zip", "--encoding", "big5"], &[("許功.lg", "same", "")]);
    folder.write("mac.zip", zip(&[("Zoe\u{308}/a.lg", "load \"é.lg star"), ("Zoe\u{308}/e\u{301}.lg", LIB)]));
    assert_rows(&folder, &["mac.zip"], &[("Zoë", "same", "")]);
}

#[cfg(target_os = "linux")]
#[test]
fn names_on_the_disk_are_read_in_any_encoding() {
    use std::os::unix::ffi::OsStrExt;

    let folder = Folder::with(&[("c/.keep", "")]);
    for name in GBK_NAMES {
        std::fs::write(folder.0.path().join("c").join(std::ffi::OsStr::from_bytes(name)), STAR).unwrap();
    }
    assert_rows(&folder, &["c"], &GBK_ROWS);
    folder.write("c/张三.lg", STAR);
    assert_rows(&folder, &["c"], &[&GBK_ROWS[..1], &[("张三.lg (2)", "same", "")], &GBK_ROWS[1..]].concat());
}

#[test]
fn a_students_zip_is_opened_or_has_a_row_with_the_cause() {
    let good = zip(&[("work/main.lg", MAIN), ("work/lib.lg", LIB)]);
    let (mut locked, mut corrupt) = (zip(&[("a.lg", STAR)]), zip(&[("a.lg", STAR)]));
    let directory = places(&locked, b"PK\x01\x02")[0];
    // The flag for encryption, and the checksum.
    (locked[directory + 8], corrupt[directory + 16]) = (1, !corrupt[directory + 16]);
    let mut huge = zip(&[("a.lg", STAR)]);
    huge[directory + 24..][..4].copy_from_slice(&(3_u32 << 30).to_le_bytes());
    let deep = (0..4).fold(good.clone(), |inner, _| zip(&[("inner.zip", inner)]));
    let zips = [
        ("corrupt.zip", corrupt),
        ("cut.zip", good[..good.len() / 2].to_vec()),
        ("deep.zip", deep),
        ("empty.zip", zip(&[("folder/", "")])),
        ("good.zip", good),
        ("huge.zip", huge),
        ("locked.zip", locked),
    ];
    let causes = ["damaged", "damaged", "too many", "nothing", "", "too big", "password"];
    let rows: Vec<_> = zips
        .iter()
        .zip(causes)
        .map(|((name, _), cause)| (*name, if cause.is_empty() { "same" } else { "error" }, cause))
        .collect();
    let folder = Folder::with(&[]);
    zips.iter().for_each(|(name, bytes)| folder.write(&format!("c/{name}"), bytes));
    folder.write("c.zip", zip(&zips));
    assert_rows(&folder, &["c"], &rows);
    assert_rows(&folder, &["c.zip"], &rows);
    assert_rows(&folder, &["c/cut.zip"], &rows[1..2]);
}

#[test]
fn damage_to_a_zip_gives_rows_and_never_a_false_pass() {
    let (folder, mut random) = (Folder::with(&[("star.lg", STAR)]), ChaCha8Rng::seed_from_u64(1));
    for number in 0..200 {
        let mut bytes = zip(&[("w/main.lg", MAIN), ("w/lib.lg", &LIB.replace("144", "145"))]);
        for _ in 0..random.random_range(1..4) {
            let at = random.random_range(0..bytes.len());
            bytes[at] = random.random();
        }
        folder.write(&format!("c/s{number}.zip"), bytes);
    }
    let ran = folder.run(&["grade", "star.lg", "c"]);
    assert!(ran.status == 0 && ran.out.contains(" graded: 0 same") && ran.megabytes < 200, "{ran:?}");
    assert!((0..200).all(|number| ran.out.contains(&format!("s{number}.zip"))), "{ran:?}");
}

#[cfg(unix)]
#[test]
fn linked_folders_are_followed_but_lead_to_no_one_elses_work() {
    let folder = Folder::with(&[("usb/ann/main.lg", MAIN), ("usb/ann/lib.lg", LIB), ("c/ben/main.lg", MAIN)]);
    let links = [
        ("c/ann", "../usb/ann"),
        ("usb/ann/up", ".."),
        ("c/ben/lib.lg", "../ann/lib.lg"),
        ("c/cy.lg", "../star.lg"),
        ("c/di", "di"),
        ("c/loop", "."),
    ];
    links.iter().for_each(|(link, target)| std::os::unix::fs::symlink(target, folder.0.path().join(link)).unwrap());
    let rows = [("ann", "same", ""), ("ben", "error", "link"), ("cy.lg", "error", "link"), ("di", "error", "")];
    assert_eq!(assert_rows(&folder, &["c"], &rows)["skipped"], json!(["c/ann/up", "c/loop"]));
}

#[test]
fn the_solution_and_earlier_reports_may_lie_among_the_submissions() {
    let folder =
        Folder::with(&[("star.lg", MAIN), ("lib.lg", LIB), ("star.pdf", ""), ("ann.lg", STAR), ("out/.keep", "")]);
    folder.write("ben.html", "<p>fd 100</p>");
    let first = folder.run(&["grade", "star.lg", ".", "-o", "out/old.html", "-o", "out/old.csv"]);
    folder.write("marks.txt", first.out);
    for _ in 0..2 {
        assert_rows(&folder, &["."], &[("ann.lg", "same", ""), ("ben.html", "different", "")]);
    }
    let ran = folder.run(&["grade", "star.lg", ".", "-o", "ben.html"]);
    assert_eq!((ran.status, folder.read("ben.html").unwrap()), (2, "<p>fd 100</p>".into()));
}

#[test]
fn an_error_or_a_limit_has_a_failing_score() {
    let folder = Folder::with(&[("c/a.lg", &format!("{STAR} print 1/0")), ("c/b.lg", &format!("{STAR} forever []"))]);
    let report = assert_rows(&folder, &["c", "--max-steps", "9999"], &[("a.lg", "error", ""), ("b.lg", "limit", "")]);
    assert_eq!([&report["results"][0]["score"], &report["results"][1]["score"]], [0.4, 0.4]);
}

#[test]
fn a_row_has_the_hint_that_check_gives() {
    for script in ["fd100", "repeat 5 [foward 100]", "make \"size 9 fd size2", "repeat 5 [fd 100"] {
        let folder = Folder::with(&[("a.lg", script)]);
        let checked = json_of(&folder.run(&["check", "a.lg", "--json"]).out);
        assert_rows(&folder, &["a.lg"], &[("a.lg", "error", checked["diagnostics"][0]["hints"][0].as_str().unwrap())]);
    }
    let never_reached = Folder::with(&[("a.lg", "to star\nfd100\nend")]);
    assert_rows(&never_reached, &["a.lg"], &[("a.lg", "different", "`fd 100`")]);
}

#[test]
fn text_that_was_wiped_counts() {
    let wiped = "print \"ready cleartext print \"go";
    let folder = Folder::with(&[("star.lg", wiped), ("c/a.lg", wiped), ("c/b.lg", "print \"go")]);
    folder.write("c/c.lg", format!("{wiped} repeat 30000 [print []] print \"more"));
    assert_rows(&folder, &["c"], &[("a.lg", "same", ""), ("b.lg", "different", "text"), ("c.lg", "different", "text")]);
}

#[test]
fn a_right_copy_of_a_heavy_solution_is_the_same() {
    let chords = "repeat 10000 [pu setxy 200*sin repcount*0.036 200*cos repcount*0.036 pd \
                  setxy 200*sin repcount*0.072 200*cos repcount*0.072]";
    let folder = Folder::with(&[("chords.lg", chords), ("copy.lg", chords)]);
    let ran = folder.run(&["grade", "chords.lg", "copy.lg"]);
    assert!(ran.out.starts_with("same "), "{ran:?}");
}

#[test]
fn every_kind_of_endless_work_ends_at_the_limit_of_steps() {
    let runaways = [
        "forever [wait 1000]",
        "forever [ignore readword]",
        "forever [catch \"error [load \"none.lg]]",
        "ignore queenscount 25",
        "forever [help \"pi]",
        "forever [fd 1 fill ignore pixel]",
        "make \"w \"x repeat 16 [make \"w word :w :w] forever [ignore reverse :w]",
        "setpensize 900 repeat 3000 [fd 1 rt 1] bitcopy 1 1",
        "setpensize 900 repeat 3000 [fd 1 rt 1] savepict \"a.png",
    ];
    for script in runaways {
        // Only a runaway's beginning is compared, and an empty one keeps the test quick.
        let folder = Folder::with(&[("star.lg", STAR), ("a.lg", &format!("repeat 9000 [] {script}"))]);
        let ran = folder.run(&["grade", "star.lg", "a.lg", "--max-steps", "200000"]);
        assert!(ran.out.starts_with("limit ") && ran.out.contains("steps"), "{script}: {ran:?}");
    }
}

#[test]
fn an_explicit_timeout_ends_a_run() {
    let folder = Folder::with(&[("a.lg", "forever []")]);
    assert_rows(&folder, &["a.lg", "--max-steps", "1e15", "--timeout", "0.2"], &[("a.lg", "limit", "0.2")]);
}

#[cfg(unix)]
#[test]
fn suspending_the_grader_changes_no_verdict() {
    use std::process::Stdio;
    use std::time::Duration;

    use rustix::process::{Pid, Signal, kill_process};

    let folder = Folder::with(&[("star.lg", STAR)]);
    (0..8).for_each(|number| folder.write(&format!("c/{number}.lg"), format!("repeat 300000 [ignore sqrt 2] {STAR}")));
    let start = |flags: &[&str]| {
        folder.command(&[&["grade", "star.lg", "c"], flags].concat()).stdout(Stdio::piped()).spawn().unwrap()
    };
    let graders = [start(&[]), start(&["--timeout", "1.5"])];
    // Pauses come at growing intervals, so that one falls inside a run on a machine of any speed.
    for running in [10, 40, 160] {
        for (signal, milliseconds) in [(Signal::CONT, running), (Signal::STOP, 1600), (Signal::CONT, 0)] {
            graders.iter().for_each(|grader| kill_process(Pid::from_child(grader), signal).unwrap());
            std::thread::sleep(Duration::from_millis(milliseconds));
        }
    }
    for grader in graders {
        let out = String::from_utf8(grader.wait_with_output().unwrap().stdout).unwrap();
        assert!(out.contains("8 graded: 8 same"), "{out}");
    }
}

#[test]
fn drawings_are_graded_by_what_is_seen() {
    let table: toml::Table = include_str!("pairs.toml").parse().unwrap();
    for pair in table["pair"].as_array().unwrap() {
        let text = |key| pair.get(key).and_then(toml::Value::as_str);
        let [solution, answer] = ["solution", "answer"].map(|name| format!("{name}.{}", text("ext").unwrap_or("lg")));
        let folder = Folder::with(&[(&solution, text("solution").unwrap()), (&answer, text("submission").unwrap())]);
        let ran = folder.run(&["grade", &solution, &answer, "--json", "--allow", text("allow").unwrap_or("")]);
        let verdict = if pair["same"].as_bool().unwrap() { "same" } else { "different" };
        assert_eq!(json_of(&ran.out)["results"][0]["verdict"], verdict, "{}: {ran:?}", pair["name"]);
    }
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
