//! The programs in `tests/cases`. Each `[[case]]` has these keys:
//!
//! - `name`, and the program's `source`;
//! - `ext` and `encoding`, for how it is saved, and further `args`;
//! - `input` and `input_encoding` for its standard input, and the user's `locale`;
//! - `megabytes`, the most resident memory that the process may take;
//! - `out`, the whole standard output but for blanks at the ends of lines and of the text;
//! - `status`, 0 unless given, and `err`, texts that standard error must hold in any letter case.
//!   With an empty `err`, it must be empty.

use toml::{Table, Value};
use turtle_logo::difference;

use crate::{Folder, Ran};

fn encode(text: &str, encoding: &str) -> Vec<u8> {
    let marked = format!("\u{FEFF}{text}");
    match encoding {
        "utf-8-sig" => marked.into_bytes(),
        "utf-16" => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "utf-16-be" => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        label => encoding_rs::Encoding::for_label(label.as_bytes()).unwrap().encode(text).0.into(),
    }
}

fn fault(case: &Value) -> Option<String> {
    let text = |key| case.get(key).and_then(Value::as_str);
    let texts = |key| case.get(key).into_iter().flat_map(|texts| texts.as_array().unwrap()).filter_map(Value::as_str);
    let (folder, name) = (Folder::with(&[]), format!("program.{}", text("ext").unwrap_or("turtle")));
    folder.write(&name, encode(text("source").unwrap(), text("encoding").unwrap_or("utf-8")));
    let mut command = folder.command(&[&*name].into_iter().chain(texts("args")).collect::<Vec<_>>());
    command.env("LANG", text("locale").unwrap_or("C"));
    let ran = Ran::of(command, &encode(text("input").unwrap_or(""), text("input_encoding").unwrap_or("utf-8")));
    let most = case.get("megabytes").and_then(Value::as_integer);
    let too_big = most.filter(|&most| ran.megabytes > most as u64).map(|_| format!("it took {} MB", ran.megabytes));
    let wrong_status = (i64::from(ran.status) != case.get("status").and_then(Value::as_integer).unwrap_or(0))
        .then(|| format!("status {}", ran.status));
    let lacking = texts("err")
        .find(|wanted| !ran.err.to_lowercase().contains(&wanted.to_lowercase()))
        .map(|wanted| format!("standard error lacks {wanted:?}"));
    let must_be_quiet = case.get("err").is_some() && texts("err").next().is_none();
    let noise = (must_be_quiet && !ran.err.is_empty()).then(|| "standard error is not empty".into());
    let fault = wrong_status.or(difference(text("out").unwrap_or(""), &ran.out)).or(lacking).or(noise).or(too_big)?;
    Some(format!("{}: {fault}\n{}", text("name").unwrap(), ran.err))
}

fn run_all(cases: &str) {
    let table: Table = cases.parse().unwrap();
    let faults: Vec<_> = table["case"].as_array().unwrap().iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_floor() {
    run_all(include_str!("../cases/floor.toml"));
}

#[test]
fn the_logo_dialect() {
    run_all(include_str!("../cases/logo.toml"));
}

#[test]
fn mistakes_and_limits() {
    run_all(include_str!("../cases/errors.toml"));
}

#[test]
fn files_as_people_save_them() {
    run_all(include_str!("../cases/typed.toml"));
}

#[test]
fn corners_of_the_language() {
    run_all(include_str!("../cases/corners.toml"));
}

#[test]
fn nothing_is_misread_lost_or_let_past_a_limit() {
    run_all(include_str!("../cases/trust.toml"));
}

#[test]
fn puzzles_on_any_board() {
    run_all(include_str!("../cases/puzzles.toml"));
}

#[test]
fn other_logos_and_languages() {
    run_all(include_str!("../cases/schools.toml"));
}

/// The outputs in `tests/programs` are UCBLogo's.
#[test]
fn programs_print_what_is_kept_beside_them() {
    for folder in ["programs", "tests/programs"] {
        let ran = Folder::with(&[]).run(&["test", &format!("{}/{folder}", env!("CARGO_MANIFEST_DIR")), "--files", "."]);
        assert_eq!(ran.status, 0, "{}{}", ran.out, ran.err);
    }
}

#[test]
fn what_a_name_means() {
    run_all(include_str!("../cases/names.toml"));
}

#[test]
fn whole_numbers() {
    run_all(include_str!("../cases/integers.toml"));
}
