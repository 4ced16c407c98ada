//! The REPL with its entries in a pipe, and what it keeps on disk.

use crate::common::folder::{Exited, Folder, wait_until};

#[test]
fn a_line_after_readword_is_its_input() {
    let ran = Folder::empty().feed(&["-i"], "\u{FEFF}make \"n readword\nAda\nprint :n\n");
    assert_eq!((&*ran.out, &*ran.err), ("Ada\n", ""));
}

#[test]
fn thousands_of_definitions_and_long_entries_are_read() {
    let definitions: String = (0..5000).map(|number| format!("to f{number}\noutput {number}\nend\n")).collect();
    let list = format!("[\n{}]\n", "[a b]\n".repeat(20_000));
    let ran = Folder::empty().feed(&["-i"], &format!("{definitions}f4999\ncount {list}count readlist\n{list}"));
    assert_eq!((&*ran.out, &*ran.err), ("4999\n20000\n1\n", ""));
}

#[test]
fn after_the_memory_limit_the_repl_can_still_print_list_save_and_erase() {
    let folder = Folder::empty();
    let entries = "to f print 1 end\nmake \"l []\nforever [push \"l repcount]\nforever [push \"l repcount]\nprint 2\npo \"f\n\
        save all.turtle\nern \"l\ncount iseq 1 400000\n";
    let ran = folder.feed(&["-i", "--max-memory", "32M"], entries);
    assert_eq!((&*ran.out, ran.err.matches("error").count()), ("2\nto f print 1 end\n\n400000\n", 2), "{}", ran.err);
    assert!(ran.megabytes < 2 * 32 + 32, "{}", ran.megabytes);
    assert_eq!(folder.run(&["-e", "load \"all.turtle print (count :l) > 600000"]).out, "true\n");
}

#[test]
fn undo_stays_within_the_memory_limit() {
    let entries = format!("repeat 100000 [fd 1 rt 1]\n{}", "fd 1\n".repeat(50));
    let ran = Folder::empty().feed(&["-i", "--logo", "--max-memory", "32M"], &entries);
    assert!(ran.err.is_empty() && ran.megabytes < 2 * 32 + 32, "{} {}", ran.err, ran.megabytes);
}

#[test]
fn save_takes_no_entry_for_an_answer() {
    let folder = Folder::with(&[("mine.turtle", "forward 3")]);
    let ran = folder.feed(&["-i"], "save mine.turtle\nprint 42\n");
    assert_eq!((&*ran.out, &*folder.read("mine.turtle").unwrap()), ("42\n", "forward 3"));
}

#[test]
fn a_file_keeps_its_contents_until_it_is_closed() {
    let folder = Folder::with(&[("a.txt", "old"), ("b.txt", "old")]);
    let entries = "openwrite \"a.txt setwrite \"a.txt type \"new setwrite []\ny\nopenwrite \"b.txt close \"b.txt\ny\n";
    let mut child = folder.command(&["-i"]).stdin(std::process::Stdio::piped()).spawn().unwrap();
    std::io::Write::write_all(child.stdin.as_mut().unwrap(), entries.as_bytes()).unwrap();
    wait_until(|| folder.read("b.txt").unwrap() != "old");
    assert_eq!(folder.read("a.txt").unwrap(), "old");
    child.wait().unwrap();
    assert_eq!(folder.read("a.txt").unwrap(), "new");
}

/// A session as `--resume` finds it in version 1, with a workspace of format 2. Every later release must open both.
const KEPT: &str = r#"; A workspace in the turtle dialect. Format 2.

Make "shared.1 {1 2}
to side :n 5,:n 3 end

Make "a :shared.1
Make "b (list :shared.1 0.3333333333333333 (word "x (char 13)))
Ern [shared.1]
Bury [[side] [] []]

; The drawing and the turtle.
Resetdrawing
Setfloor 2 5
Setpencolor [255 0 0]
Pendown
Setxy 3 0
Penup
Setxy 3 1
Setheading 180
Setpencolor "red
"#;

#[test]
fn a_session_is_kept_in_version_1_and_comes_back_from_it() {
    let folder = Folder::empty();
    let entries = "to side :n 5,:n 3 end\nbury \"side make \"a {1 2} make \"b (list :a 1 / 3 word \"x char 13)\n\
        setfloor 2 5 setpencolor \"red pendown side 4 penup forward 1\nbye\n";
    folder.feed(&["-i"], entries);
    let names = folder.names("state/turtle/resume-1");
    assert_eq!(
        names.iter().map(|name| name.rsplit('.').next().unwrap()).collect::<Vec<_>>(),
        ["lock", "turtle", "unsaved"]
    );
    assert_eq!(
        folder.read(&format!("state/turtle/resume-1/{}", names[1])).unwrap(),
        KEPT.replace("Format 2", "Format 3")
    );

    let ran = Folder::with(&[("state/turtle/resume-1/1-1.turtle", KEPT)])
        .feed(&["--resume"], "(show pos heading pencolor buriedp \"side :a = first :b count last :b) printfloor\n");
    assert_eq!(ran.out, "[3 1] 180 red true true 2\n**** \n     \n");
}

#[cfg(unix)]
#[test]
fn the_state_folder_is_private_and_never_relative() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::empty();
    let mut command = folder.command(&["-i"]);
    command.env("XDG_STATE_HOME", "relative").env("HOME", folder.path(""));
    Exited::of(command, b"make \"x 1\n");
    assert_eq!(folder.names(""), [".local"]);
    assert_eq!(folder.path(".local/state/turtle").metadata().unwrap().permissions().mode() & 0o777, 0o700);
}
