//! `turtle knight --check` and `turtle queens --check`.

use serde_json::json;

use crate::common::folder::Folder;

const TOUR: &str = "1 4 7 10\n12 9 2 5\n3 6 11 8\n";
const STUCK: &str = "1 4 7 10\n0 9 2 5\n3 6 0 8\n";

#[test]
fn the_commands_own_answers_are_valid() {
    let folder = Folder::empty();
    let runs = [
        ("knight", ""),
        ("knight 3x4", ""),
        ("knight 12 --origin 1", ""),
        ("knight --json", ""),
        ("knight 5 --all --limit 3", ""),
        ("knight 5 --all --limit 3 --json", ""),
        ("knight 6 --method warnsdorff --steps", ""),
        ("knight 5 --trials 20000 --seed 1", ""),
        ("knight 5 --hole a1", "5 --hole a1"),
        ("knight 10 --leaper zebra", "--leaper zebra"),
        ("queens", "8"),
        ("queens --all", "--all"),
        ("queens --all --json", "--all"),
        ("queens 16 --json", ""),
        ("queens 16", ""),
        ("queens 2001", ""),
        ("queens 6 --steps", ""),
        ("queens 5 --method elimination", ""),
        ("queens --trials 5000 --seed 1", ""),
        ("queens --hole a8 b2 --all", "--hole a8 b2 --all"),
    ];
    for (line, demands) in runs {
        folder.write("out.txt", folder.run_line(line).out);
        let checked = folder.run_line(&format!("{} --check out.txt", format!("{} {demands}", &line[..6]).trim()));
        assert_eq!(checked.status, 0, "{line}: {}{}", checked.out, checked.err);
    }
    for puzzle in ["knight", "queens"] {
        let printed = folder.run(&["-e", &format!("{puzzle} 8 printfloor")]).assert_status(0).out;
        folder.feed(&[puzzle, "8", "--check"], &printed).assert_status(0);
        folder.run(&[puzzle, "-o", &format!("{puzzle}.txt")]).assert_status(0);
        folder.run(&[puzzle, "--check", &format!("{puzzle}.txt")]).assert_status(0);
    }
}

#[test]
fn each_file_is_a_row() {
    let folder = Folder::with(&[("class/ann.txt", TOUR), ("class/bo.txt", STUCK), ("class/.hidden", "")]);
    let run = folder.run_line("knight 3x4 --check class gone.txt").assert_status(1);
    let rows: Vec<_> = run.out.lines().map(|row| row.replace('\\', "/")).collect();
    assert_eq!(rows[..2], ["class/ann.txt: valid: an open tour of 3×4", "class/bo.txt: invalid: stops at 10 of 12"]);
    assert!(rows[2].starts_with("gone.txt: unreadable: "));
    assert_eq!(rows[3], "1 of 3 valid");
}

#[test]
fn json_has_every_key_and_stays_in_english() {
    let run = Folder::empty().feed(&["--lang", "zh", "knight", "--check", "-", "--json"], STUCK).assert_status(1);
    let result = json!({"file": "-", "verdict": "invalid", "message": "stops at 10 of 12", "closed": false, "length": 10, "count": null});
    assert_eq!(run.json(), json!({"results": [result]}));
}

#[test]
fn flags_are_demands() {
    let folder = Folder::with(&[("a.txt", TOUR)]);
    for (flags, status) in [
        ("", 0),
        (" 3x4 --start 0,0 --end a2", 0),
        (" 8", 1),
        (" --closed", 1),
        (" 3x4 --start c1", 1),
        (" --count", 2),
    ] {
        assert_eq!(folder.run_line(&format!("knight{flags} --check a.txt")).status, status, "{flags}");
    }
}

#[test]
fn a_picture_shows_one_answer_and_never_replaces_it() {
    let folder = Folder::with(&[("a.txt", TOUR), ("b.txt", STUCK)]);
    folder.run_line("knight --check b.txt -o fault.svg").assert_status(1);
    assert!(folder.read("fault.svg").unwrap().contains(">10<"));
    folder.run_line("knight --check a.txt b.txt -o both.svg").assert_status(2);
    folder.run_line("knight --check b.txt -o b.txt").assert_status(2);
    assert_eq!(folder.read("b.txt").unwrap(), STUCK);
}
