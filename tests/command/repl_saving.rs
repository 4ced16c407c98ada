//! No slip at the REPL loses work.

use std::collections::BTreeSet;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::common::folder::Folder;

const YESTERDAY: &str = "; A workspace in the turtle dialect.\n\nto seven output 7 end\n";

#[test]
fn it_asks_before_it_replaces_a_file_that_it_neither_loaded_nor_wrote() {
    for entries in [
        "save w.txt",
        "savel [] \"w.txt",
        "openwrite \"w.txt closeall",
        "dribble \"w.txt",
        "ignore filep \"w.txt\nsave ./w.txt",
        "openread \"w.txt close \"w.txt\nsave w.txt",
        "openappend \"w.txt closeall\nsavel [] \"w.txt",
        "to later load \"w.txt end\nsave w.txt",
        "load w.txt\nreset\nsave w.txt",
    ] {
        let folder = Folder::with(&[("w.txt", YESTERDAY)]);
        let ran = folder.feed(&["-i"], &format!("{entries}\n"));
        assert!(ran.err.contains("Replace it?") && folder.read("w.txt").unwrap() == YESTERDAY, "{entries}: {ran:?}");
        let ran = folder.feed(&["-i"], &format!("{entries}\ny\n"));
        assert!(!ran.err.contains("error") && folder.read("w.txt").unwrap() != YESTERDAY, "{entries}: {ran:?}");
    }
    let folder = Folder::with(&[("p.svg", "<svg/>")]);
    assert!(folder.feed(&["-i", "--lang", "zh"], "savepict \"p.svg\n").err.contains("我没有覆盖它"));
}

#[test]
fn it_does_not_ask_about_its_own_files() {
    for (args, entries) in [
        (&["-i"][..], "load ./w\nmake \"x 1\nsave w\nsave w"),
        (&["w", "-i"], "make \"x 1\nsave w"),
        (&["-e", "load \"w", "-i"], "make \"x 1\nsave w"),
        (&["-i"], "load w\nreset\nundo\nmake \"x 1\nsave w"),
    ] {
        let folder = Folder::with(&[("w", YESTERDAY)]);
        let (ran, saved) = (folder.feed(args, entries), folder.read("w").unwrap());
        assert!(
            !ran.err.contains("Replace") && saved.contains("seven") && saved.contains("Make"),
            "{entries}: {ran:?}"
        );
    }
}

#[test]
fn a_file_that_did_not_load_whole_is_not_its_own() {
    let text = "; A workspace in the turtle dialect. Format 2.\n\nMake \"a :absent\nMake \"b 2\n";
    let folder = Folder::with(&[("w", text)]);
    folder.feed(&["-i"], "load w\nsave w\n");
    assert_eq!(folder.read("w").unwrap(), text);
}

#[test]
fn undo_takes_back_reset_and_keeps_what_was_defined_since() {
    let entries = "to f output 1 end\nmake \"v 2 bury \"f\nforward 3\nforward 1\nreset\nreset\nto g output 4 end\n\
        setpencolor 2 forward 9\nundo\nundo\n(show f :v g pos pencolor)\nundo\nshow pos\n";
    let ran = Folder::empty().feed(&["-i"], entries);
    let shown: Vec<_> = ran.out.lines().filter(|line| line.contains('[')).collect();
    assert_eq!(shown, ["1 2 4 [4 0] 0", "[3 0]"], "{}", ran.err);
}

#[test]
fn what_was_typed_outlasts_what_was_loaded_after_a_reset() {
    let saved = "to f output 1 end\nto g output 1 end\nmake \"v 1 make \"u 1 pprop \"p \"a 1 pprop \"p \"b 1\n";
    let entries = "load w\nto f output 2 end\nmake \"v 2 pprop \"p \"a 2\nreset\nload w\n\
        to g output 3 end\nload \"none make \"u 3 pprop \"p \"b 3\nundo\n(show [is] f :v gprop \"p \"a g :u gprop \"p \"b)\n";
    let ran = Folder::with(&[("w", saved), ("none", "")]).feed(&["-i"], entries);
    assert_eq!(ran.out.lines().last(), Some("[is] 2 2 2 3 3 3"), "{}", ran.err);
}

#[test]
fn what_gave_way_to_undo_is_not_saved_over_unasked() {
    let folder = Folder::with(&[("w.lg", "make \"v 1\n")]);
    folder.feed(&["-i"], "make \"v 2\nreset\nload \"w.lg\nundo\nsave \"w.lg\n");
    assert_eq!(folder.read("w.lg").unwrap(), "make \"v 1\n");
    let ran = folder.feed(&["-i"], "make \"v 2\nreset\nload \"w.lg\nmake \"v 5\nmake \"v 1\nundo\nprint :v\n");
    assert_eq!(ran.out.lines().last(), Some("1"));
    let ran = folder.feed(&["-i"], "make \"v 2\nreset\nload \"w.lg\nto g\nmake \"v 9\nend\nundo\nprint :v\n");
    assert_eq!(ran.out.lines().last(), Some("2"));
}

#[test]
fn an_opened_file_may_be_written_as_a_stream() {
    let folder = Folder::with(&[("a.txt", "old\n")]);
    let entries = "openupdate \"a.txt setwrite \"a.txt setwritepos 0 type \"O closeall\n\
        openwrite \"a.txt setwrite \"a.txt print \"new closeall\n";
    let ran = folder.feed(&["-i"], entries);
    assert_eq!((&*ran.err, &*folder.read("a.txt").unwrap()), ("", "new\n"));
}

#[test]
fn reset_leaves_the_state_to_resume() {
    let folder = Folder::empty();
    folder.feed(&["-i"], "to seven output 7 end\nreset\n");
    folder.feed(&["--resume"], "reset\nbye\n");
    assert_eq!(folder.feed(&["--resume"], "seven\n").out, "7\n");
}

#[test]
fn newer_sessions_evict_only_saved_ones() {
    let folder = Folder::empty();
    folder.feed(&["-i"], "to precious end\n");
    folder.feed(&["-i"], "save \"partly make \"after 1\n");
    folder.feed(&["-i"], "to elsewhere end\nsave w\n");
    (0..22).for_each(|number| _ = folder.feed(&["-i"], &format!("make \"x {number}\n")));
    let kept = kept_text(&folder);
    assert!(kept.contains("precious") && kept.contains("after") && !kept.contains("elsewhere"), "{kept}");
    assert!(folder.feed(&["--resume"], "").err.contains("older sessions"));
}

/// The text of all the sessions that are kept for `--resume`.
pub fn kept_text(folder: &Folder) -> String {
    let names = folder.names("state/turtle/resume-1").into_iter().filter(|name| name.ends_with(".turtle"));
    names.filter_map(|name| folder.read(&format!("state/turtle/resume-1/{name}"))).collect()
}

fn defined_in(text: &str) -> BTreeSet<String> {
    text.lines().filter_map(|line| line.strip_prefix("to ")?.split(' ').next()).map(str::to_owned).collect()
}

/// Nothing is erased and no question is answered with yes, so no file may ever lose a procedure.
#[test]
fn no_sequence_of_actions_loses_a_procedure() {
    for seed in 0..8 {
        let (folder, mut random) = (Folder::empty(), ChaCha8Rng::seed_from_u64(seed));
        let (mut all, mut in_files, mut log) = (BTreeSet::new(), [BTreeSet::new(), BTreeSet::new()], String::new());
        for _ in 0..6 {
            // What this REPL has defined, and what each `reset` has put aside of that.
            let (mut entries, mut present, mut put_aside) = (String::new(), BTreeSet::new(), Vec::new());
            for _ in 0..random.random_range(1..12) {
                entries += &match (random.random_range(0..7), random.random_range(0..2)) {
                    (0..=1, _) => {
                        let name = format!("p{}", all.len());
                        all.insert(name.clone());
                        present.insert(name.clone());
                        format!("to {name} end\n")
                    }
                    (2..=3, file) => format!("save w{file}\n"),
                    (4, file) => format!("load w{file}\n"),
                    (5, _) => {
                        let name = format!("p{}", all.len());
                        all.insert(name.clone());
                        present.insert(name.clone());
                        put_aside.push(std::mem::take(&mut present));
                        format!("to {name} end\nreset\n")
                    }
                    _ => {
                        present.extend(put_aside.pop().unwrap_or_default());
                        "undo\n".into()
                    }
                };
            }
            let start = if random.random_bool(0.5) { "--resume" } else { "-i" };
            log += &format!("turtle {start}\n{entries}");
            let ran =
                folder.feed(&[start], &format!("{entries}pots\n{}", if random.random_bool(0.5) { "bye" } else { "" }));
            assert!(defined_in(&ran.out).is_superset(&present), "{log}");

            let mut on_disk = defined_in(&kept_text(&folder));
            for (file, before) in in_files.iter_mut().enumerate() {
                let now = defined_in(&folder.read(&format!("w{file}")).unwrap_or_default());
                assert!(now.is_superset(before), "w{file} after\n{log}");
                on_disk.extend(now.clone());
                *before = now;
            }
            assert_eq!(on_disk, all, "{log}");
        }
    }
}

/// A workspace of format 3. Every later release must open it.
const FORMAT_3: &str = r#"; A workspace in the logo dialect. Format 3.
; turtle: --like pclogo

to hidden output 7 end

.Property "cat "Age "Age 1
.Preference "told [0 1]
Bury [[hidden later] [] []]

; The drawing and the turtle.
Resetdrawing
(Setcanvas 1000 1000)
Setpalette 1 [0 0 128]
Setpalette 2 [0 128 0]
Setpalette 3 [0 128 128]
Setpalette 4 [128 0 0]
Setpalette 5 [128 0 128]
Setpalette 6 [128 128 0]
Setpalette 7 [192 192 192]
Setpalette 8 [128 128 128]
Setpalette 9 [0 0 255]
Setpalette 10 [0 255 0]
Setpalette 11 [0 255 255]
Setpalette 12 [255 0 0]
Setpalette 13 [255 0 255]
Setpalette 14 [255 255 0]
Setpalette 15 [255 255 255]
Setbackground "15
Setlabelheight 14
Setpencolor "12
Setturtle 1
Setturtle 0
Wrap
Setactivearea []
.Clipboard 3 [2 16711680 1 16777215]
"#;

#[test]
fn saving_keeps_what_is_buried_the_clipboard_and_another_logos_settings() {
    let folder = Folder::empty();
    let entries = "to hidden output 7 end\nbury \"hidden bury \"later\n\
        make \"caseignoredp \"false pprop \"cat \"Age 1 make \"caseignoredp \"true\n\
        setpc 12 bitblock 2 1 bitcopy 3 1 clean tell [0 1]\nsave w\n";
    folder.feed(&["-i", "--like", "pclogo"], entries);
    assert_eq!(folder.read("w").unwrap(), FORMAT_3);

    let questions = "load w\nbitpaste make \"caseignoredp \"false\n\
        (show hidden buriedp \"hidden buriedp \"later gprop \"cat \"Age who bg pixel [1 0] pixel [2 0])\n";
    let ran = Folder::with(&[("w", FORMAT_3)]).feed(&["-i", "--like", "pclogo"], questions);
    assert_eq!(ran.out.lines().last(), Some("7 true true 1 [0 1] 15 [255 0 0] [255 255 255]"), "{}", ran.err);
}

#[test]
fn saving_keeps_a_turtles_own_pen() {
    let (folder, args) = (Folder::empty(), ["-i", "--like", "fmslogo"]);
    folder.feed(&args, "(setturtle 1 \"true)\nsave w\n");
    assert_eq!(folder.feed(&args, "load w\nshow hasownpenp\n").out.lines().last(), Some("true"));
}
