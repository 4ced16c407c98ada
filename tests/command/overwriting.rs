//! Reports and pictures never take the place of a script, or of a file that the command reads.

use crate::common::folder::Folder;

const FILES: &[(&str, &str)] = &[
    ("t/a.lg", "print \"ran"),
    ("t/a.in", "typed words\n"),
    ("t/a.out", "ran\n"),
    ("t/b.lg", "print \"ran"),
    ("a.txt", "print \"ran forward 10"),
    ("opcodes.txt", "2\n5,12\n3\n5,4\n6\n9\n"),
    ("broken.txt", "print \"ran foward 10"),
    ("board.txt", ".....\n.....\n.....\n.....\n.....\n"),
    ("loader.lg", "forward 5 load \"broken.txt"),
    ("reader.lg", "forward 5 openread \"board.txt"),
    ("square.lg", "repeat 4 [forward 50 right 90]"),
    ("class/pupil.html", "repeat 4 [foward 50 right 90]"),
];

/// Checks that the command fails for that reason and changes no file. Gives its standard output.
fn assert_refused(folder: &Folder, line: &str, reason: &str) -> String {
    let ran = folder.run_line(line);
    assert!(ran.status != 0 && ran.err.contains(reason), "{line}: {ran:?}");
    FILES.iter().for_each(|&(name, text)| assert_eq!(folder.read(name).unwrap(), text, "{line}"));
    ran.out
}

#[test]
fn an_input_is_refused_as_an_output_before_the_work_starts() {
    let folder = Folder::with(FILES);
    for line in [
        "--logo broken.txt -o broken.txt",
        "--logo broken.txt -o ./t/../broken.txt",
        "--logo broken.txt -o broken.txt -i",
        "--logo broken.txt -o broken.txt --watch",
        "knight --board board.txt -o board.txt",
        "queens --board board.txt -o board.txt",
        "test t --junit t/a.in",
        "test t --junit t/a.out",
        "test t --junit t/a.out --update",
        "test t/a.out --update",
        "grade square.lg class/pupil.html -o class/pupil.html",
    ] {
        assert_eq!(assert_refused(&folder, line, "also reads it"), "", "{line}");
    }
    assert_refused(&folder, "--lang zh --logo broken.txt -o broken.txt", "还要读取");
}

#[test]
fn a_file_that_a_script_has_read_is_not_replaced() {
    let folder = Folder::with(FILES);
    assert_refused(&folder, "loader.lg -o broken.txt", "also reads it");
    assert_refused(&folder, "reader.lg --files . -o board.txt", "also reads it");
}

#[test]
fn a_script_is_known_by_its_name_or_by_its_text() {
    let folder = Folder::with(FILES);
    for line in ["test --junit t/a.lg t/b.lg", "square.lg -o a.txt", "square.lg -o opcodes.txt"] {
        assert_eq!(assert_refused(&folder, line, "it is a script"), "", "{line}");
    }
}

#[cfg(unix)]
#[test]
fn links_and_redirection_do_not_hide_an_input() {
    let folder = Folder::with(FILES);
    let path = |name: &str| folder.path(name);
    std::os::unix::fs::symlink("broken.txt", path("soft.svg")).unwrap();
    std::os::unix::fs::symlink("loader.lg", path("report.html")).unwrap();
    std::fs::hard_link(path("board.txt"), path("hard.txt")).unwrap();
    assert_refused(&folder, "broken.txt -o soft.svg", "also reads it");
    assert_refused(&folder, "knight --board board.txt -o hard.txt", "also reads it");
    assert_refused(&folder, "grade square.lg t -o report.html", "it is a script");
    if cfg!(target_os = "linux") {
        let mut command = folder.command(&["--logo", "-", "-o", "broken.txt"]);
        let ended = command.stdin(std::fs::File::open(path("broken.txt")).unwrap()).output().unwrap();
        assert!(String::from_utf8_lossy(&ended.stderr).contains("also reads it"));
    }
}

#[test]
fn an_earlier_picture_or_report_is_replaced() {
    let folder = Folder::with(FILES);
    for line in [
        "square.lg -o p.txt -o p.svg -o p.png -o p.gif -o p.pdf",
        "opcodes.txt -o p.txt",
        "knight 5 -o p.txt",
        "queens 4 -o p.txt",
        "test t --junit report",
        "grade square.lg t -o marks.csv -o marks.html",
    ] {
        for _ in 0..2 {
            let ran = folder.run_line(line);
            assert_eq!(ran.status, 0, "{line}: {ran:?}");
        }
    }
}

#[test]
fn a_missing_folder_for_the_report_is_found_first() {
    assert_eq!(assert_refused(&Folder::with(FILES), "test t --junit absent/report.xml", "doesn't exist"), "");
}

#[test]
fn savepict_spares_scripts_but_replaces_a_picture_that_the_script_has_looked_at() {
    let folder = Folder::with(FILES);
    folder.write("main.lg", "catch \"error [load \"broken.txt] savepict \"broken.txt");
    assert_refused(&folder, "main.lg --files .", "also reads it");
    folder.write("main.lg", "savepict \"a.txt");
    assert_refused(&folder, "main.lg --files .", "it is a script");
    folder.write("main.lg", "repeat 2 [forward 5 savepict \"p.svg ignore filep \"p.svg]");
    assert_eq!(folder.run(&["main.lg", "--files", "."]).status, 0);
}

#[test]
fn only_an_output_of_the_same_kind_is_replaced() {
    let folder = Folder::with(FILES);
    for text in [
        &b"draw\ntell 0\nrepeat 4 [fd 10 rt 90]\nstampoval 10 10\n"[..],
        b"fd 10\nrt 90\nfd 10\nrt 90\n",
        b"repeat 4 [\n fd 10\n rt 90\n fd 10\n]\n",
        b"repete 4 [av 10 td 90 \n",
        b"\xC7\xB0\xBD\xF8 10\r\n\xD3\xD2\xD7\xAA 90\r\n",
        b"5,4\n5,3\n",
        b"85\n92\n78\n",
        b"1   2   3\n4   5   6\n",
        b"    fd 10\n    rt 90\n",
    ] {
        folder.write("work.txt", text);
        for line in ["test t --junit work.txt", "square.lg -o work.txt", "queens 4 -o work.txt"] {
            assert_refused(&folder, line, "it is a script");
            assert_eq!(folder.bytes("work.txt"), text, "{line}");
        }
    }
    assert_eq!(assert_refused(&folder, "test t --junit board.txt", "it is a script"), "");
    for code in ["rt 90 fd 100", "rt 90 fd 100 rt 90 fd 100"] {
        assert_eq!(folder.run(&["--logo", "-e", code, "-o", "line.txt"]).status, 0);
    }
    folder.write("work.txt", "to be replaced\n");
    assert_eq!(folder.run(&["queens", "4", "-o", "work.txt"]).status, 0);
}

#[test]
fn a_picture_as_text_can_always_be_written_again() {
    for args in [
        &["-e", "setfloor 1 3 label 1 fd 1 label 2 fd 1 label 3"][..],
        &["-e", "setfloor 1 2 label \"fd fd 1 label 10"],
        &["-e", "setfloor 2 2 label [a caption that is wider than the floor]"],
        &["--logo", "-e", "label [fd 10] repeat 9 [fd random 99 rt 50]"],
        &["queens", "2001"],
    ] {
        let folder = Folder::empty();
        for _ in 0..2 {
            let ran = folder.run(&[args, &["-o", "p.txt"]].concat());
            assert_eq!(ran.status, 0, "{args:?}: {ran:?}");
        }
    }
}
