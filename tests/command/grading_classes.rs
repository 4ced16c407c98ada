//! How `turtle grade` finds the students in a class: folders, zips, downloads and documents.

use std::io::{Cursor, Write};

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

use crate::common::encode;
use crate::common::folder::Folder;

pub const STAR: &str = "repeat 5 [fd 100 rt 144]";
const SQUARE: &str = "repeat 4 [fd 100 rt 90]";
const MAIN: &str = "load \"lib.lg\nstar";
const LIB: &str = "to star\nrepeat 5 [fd 100 rt 144]\nend";

/// A name that ends in a slash is a folder.
pub fn zip(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn offsets_of<'a>(bytes: &'a [u8], part: &'a [u8]) -> Vec<usize> {
    (0..bytes.len()).filter(|&at| bytes[at..].starts_with(part)).collect()
}

/// A zip of stars as old programs write it, with its names in any bytes and no flag for UTF-8.
fn zip_with_raw_names(names: &[&[u8]]) -> Vec<u8> {
    let placeholders: Vec<_> =
        names.iter().zip('A'..).map(|(name, letter)| letter.to_string().repeat(name.len())).collect();
    let mut bytes = zip(&placeholders.iter().map(|name| (&**name, STAR)).collect::<Vec<_>>());
    for (name, placeholder) in names.iter().zip(&placeholders) {
        offsets_of(&bytes, placeholder.as_bytes())
            .into_iter()
            .for_each(|at| bytes[at..][..name.len()].copy_from_slice(name));
    }
    bytes
}

/// Grades against the star, unless the folder has its own `star.lg`. Each row is a student, a verdict and a part of
/// the message. The page and the CSV must have the same students.
#[track_caller]
pub fn assert_rows(folder: &Folder, args: &[&str], rows: &[(&str, &str, &str)]) -> Value {
    if folder.read("star.lg").is_none() {
        folder.write("star.lg", STAR);
    }
    let ran = folder.run(&[&["grade", "star.lg", "--json", "-o", "r.html", "-o", "r.csv"], args].concat());
    assert_eq!(ran.status, 0, "{ran:?}");
    let (report, page, table) = (ran.json(), folder.read("r.html").unwrap(), folder.read("r.csv").unwrap());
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
    let folder = Folder::empty();
    let wrapped: Vec<_> = files.iter().map(|(name, text)| (format!("class/{name}"), text)).collect();
    for (name, text) in &wrapped {
        match name.ends_with('/') {
            true => std::fs::create_dir_all(folder.path(name)).unwrap(),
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
fn a_named_encoding_holds_for_the_files_that_a_submission_and_the_solution_load() {
    let folder = Folder::with(&[("star.lg", MAIN), ("c/ann/main.lg", MAIN)]);
    for path in ["lib.lg", "c/ann/lib.lg"] {
        folder.write(path, &encode(LIB, "utf-16")[2..]);
    }
    assert_rows(&folder, &["c", "--encoding", "utf-16le"], &[("ann", "same", "")]);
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
    folder.write("c/di/d.lg", format!("load \"|{}|", folder.path("star.lg").display()));
    folder.write("c/ed.lg", "load \"ann/a.lg");
    let refused = ["ben", "cy", "di", "ed.lg"].map(|student| (student, "error", "graded alone"));
    assert_rows(&folder, &["c", "--files", "."], &[&[("ann", "same", "")], &refused[..]].concat());
}

#[test]
fn several_programs_earn_the_lowest_score_unless_one_is_the_main_one() {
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
        &["3A/bob.docx", "3A/main.lg", "3B/di.lg", "3B/ed.lg"],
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
    let folder = Folder::empty();
    folder.write("download.zip", zip(&[("week 3/ann.lg", SQUARE), ("week 3/star.lg", STAR)]));
    assert_rows(&folder, &["download.zip"], &[("ann.lg", "different", ""), ("star.lg", "same", "")]);
}

#[test]
fn a_student_with_nothing_usable_has_a_row_and_a_stray_file_has_none() {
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
    let folder = Folder::empty();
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
        std::fs::write(folder.path("c").join(std::ffi::OsStr::from_bytes(name)), STAR).unwrap();
    }
    assert_rows(&folder, &["c"], &GBK_ROWS);
    folder.write("c/张三.lg", STAR);
    assert_rows(&folder, &["c"], &[&GBK_ROWS[..1], &[("张三.lg (2)", "same", "")], &GBK_ROWS[1..]].concat());
}

#[test]
fn a_students_zip_is_opened_or_has_a_row_with_the_cause() {
    let good = zip(&[("work/main.lg", MAIN), ("work/lib.lg", LIB)]);
    let (mut locked, mut corrupt) = (zip(&[("a.lg", STAR)]), zip(&[("a.lg", STAR)]));
    let directory = offsets_of(&locked, b"PK\x01\x02")[0];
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
    let folder = Folder::empty();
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
    links.iter().for_each(|(link, target)| std::os::unix::fs::symlink(target, folder.path(link)).unwrap());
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
