//! The command line: where a script comes from, wrong usage, `check`, `--trace`, `--watch` and completions.

use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;

use crate::common::folder::Folder;

#[test]
fn a_script_comes_from_a_file_standard_input_or_the_command_line() {
    let folder = Folder::with(&[("a.turtle", "print 1 + 1")]);
    let runs = [
        folder.run(&["a.turtle"]),
        folder.run(&["run", "a.turtle"]),
        folder.feed(&[], "print 2"),
        folder.feed(&["-"], "print 2"),
        folder.run(&["-e", "print 2"]),
    ];
    runs.iter().for_each(|ran| assert_eq!((ran.status, &*ran.out, &*ran.err), (0, "2\n", "")));
}

#[test]
fn scripts_read_standard_input() {
    let ran = Folder::empty()
        .feed(&["-e", "show readlist show readchar show readword show eofp show readword"], "a [b\nc]\r\néxy\n");
    assert_eq!(ran.out, "[a [b c]]\né\nxy\ntrue\n[]\n");
}

#[test]
fn wrong_usage_is_status_2_and_says_what_is_right() {
    let folder = Folder::with(&[("square.turtle", "")]);
    for (args, hint) in [
        (&["sqare.turtle"][..], "square.turtle"),
        (&["-e", "", "--floor", "0x5"], "4000"),
        (&["-e", "", "--stroke", "x"], "leave"),
        (&["knigth", "8"], "turtle knight"),
        (&["--seed", "1", "queens", "8"], "comes first"),
        (&["square.turtle", "other.turtle"], "one script"),
        (&["doc", "foward"], "forward"),
        (&["doc", "shell"], "not supported"),
    ] {
        let ran = folder.run(args);
        assert!(ran.status == 2 && ran.err.contains(hint), "{ran:?}");
    }
}

#[test]
fn check_reports_without_running() {
    let folder =
        Folder::with(&[("bad.lg", "print \"ran\nto unused\n  foward 1\nend\n"), ("good.turtle", "print \"ran")]);
    assert_eq!(folder.run(&["check", "good.turtle"]).status, 0);
    let ran = folder.run(&["check", "good.turtle", "bad.lg", "--json"]);
    let expected = serde_json::json!({"diagnostics": [{
        "severity": "error", "code": "unknown-procedure",
        "file": "bad.lg", "line": 3, "column": 3, "end_line": 3, "end_column": 9,
        "message": "I don't know how to foward", "hints": ["did you mean `forward`?"],
    }]});
    assert_eq!((ran.status, ran.json()), (1, expected));
}

#[test]
fn the_command_line_names_its_flags_in_hints() {
    let folder = Folder::with(&[("wall.turtle", "5,1 forward 100"), ("accent.turtle", "print \"é")]);
    let ran = folder.run(&["wall.turtle"]);
    assert!(ran.err.contains("do with --stroke steps\n") && ran.err.contains("run it with --logo\n"), "{ran:?}");
    let ran = folder.run(&["accent.turtle", "--encoding", "iso-2022-jp"]);
    assert!(ran.err.ends_with("or name its encoding with --encoding\n"), "{ran:?}");
}

#[test]
fn trace_shows_commands_and_calls() {
    let ran = Folder::with(&[("t.turtle", "to twice :n output 2 * :n end\n2 5,twice 2")]).run(&["t.turtle", "--trace"]);
    assert_eq!(
        ran.err,
        "t.turtle:2:1: pendown\nt.turtle:2:5: ( twice 2 )\nt.turtle:2:5: twice outputs 4\nt.turtle:2:3: \
             span 4  -> at [3 0] facing 90\n"
    );
}

#[test]
fn completions_know_the_flags() {
    let script = Folder::empty().run(&["completions", "bash"]).out;
    assert!(script.contains("--max-steps") && script.contains("cells steps enter leave"));
}

#[test]
fn a_closed_pipe_ends_a_run_quietly() {
    let folder = Folder::empty();
    let mut child = folder
        .command(&["-e", "forever [print repcount]"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]));
}

#[test]
fn watch_survives_an_error_and_redraws_on_each_save() {
    let folder = Folder::with(&[("a.turtle", "foward 1")]);
    let mut child = folder
        .command(&["a.turtle", "--watch", "-o", "a.txt", "--floor", "1x4"])
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut rounds = BufReader::new(child.stderr.take().unwrap())
        .lines()
        .map(Result::unwrap)
        .filter(|line| line.starts_with("watching"));
    let mut pictures = Vec::new();
    for next in ["pd fd 1", "pd forward 2", ""] {
        rounds.next();
        pictures.push(folder.read("a.txt"));
        folder.write("a.turtle", next);
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(pictures, [None, Some("**  \n".into()), Some("*** \n".into())]);
}
