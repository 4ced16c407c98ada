//! Colours and control characters in what the command writes.

use crate::common::folder::{Exited, Folder};

#[cfg(unix)]
#[test]
fn control_characters_never_reach_the_terminal() {
    let (name, odd) = ("t/a\x1b]0;x\x07.turtle", "make \"w (word char 27 \"c char 155 char 13)\n");
    let folder = Folder::with(&[
        (name, &format!("{odd}(throw \"error :w) ; \x1bc\u{9b}")),
        ("t/b.turtle", &format!("{odd}print :w")),
        ("t/b.out", "\x1bc"),
        ("t/c.turtle", "\u{9b}\x1bc"),
    ]);
    let runs: [&[&str]; 6] = [
        &[name],
        &[name, "--trace"],
        &["test", "t"],
        &["check", "t/c.turtle", "--json"],
        &["\x1bc"],
        &["--seed", "\x1bc"],
    ];
    for args in runs {
        let ran = folder.run(args);
        let text = format!("{}{}", ran.out, ran.err);
        assert!(ran.status != 0 && !text.contains(|c: char| c.is_control() && c != '\n'), "{args:?}: {text:?}");
    }
}

#[test]
fn colour_follows_the_usual_variables() {
    let folder = Folder::empty();
    let run = |settings: &[(&str, &str)]| {
        let mut command = folder.command(&["-e", "(settextcolor [255 0 0]) type 1 print 1 / 0"]);
        command.envs(settings.iter().copied());
        let ran = Exited::of(command, b"");
        (ran.out, ran.err.contains('\x1b'))
    };
    let forced = ("CLICOLOR_FORCE", "1");
    assert_eq!(run(&[]), ("1".into(), false));
    assert_eq!(run(&[forced, ("NO_COLOR", "1")]), ("1".into(), false));
    assert_eq!(run(&[forced]), ("\x1b[31m1\x1b[0m".into(), true));
    assert_eq!(run(&[forced, ("TERM", "xterm-256color")]).0, "\x1b[38;5;196m1\x1b[0m");
    assert_eq!(run(&[forced, ("COLORTERM", "truecolor")]).0, "\x1b[38;2;255;0;0m1\x1b[0m");
}
