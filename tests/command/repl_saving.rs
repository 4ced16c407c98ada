//! No mistake at the REPL loses work: it asks before it replaces a file, and `undo` and `--resume` bring things back.

use std::collections::BTreeSet;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::common::folder::Folder;

const EARLIER_WORKSPACE: &str = "; A workspace in the turtle dialect.\n\nto seven output 7 end\n";

#[test]
fn the_repl_asks_before_it_replaces_a_file_that_it_neither_loaded_nor_wrote() {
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
        let folder = Folder::with(&[("w.txt", EARLIER_WORKSPACE)]);
        let ran = folder.feed(&["-i"], &format!("{entries}\n"));
        assert!(
            ran.err.contains("Replace it?") && folder.read("w.txt").unwrap() == EARLIER_WORKSPACE,
            "{entries}: {ran:?}"
        );
        let ran = folder.feed(&["-i"], &format!("{entries}\ny\n"));
        assert!(!ran.err.contains("error") && folder.read("w.txt").unwrap() != EARLIER_WORKSPACE, "{entries}: {ran:?}");
    }
    let folder = Folder::with(&[("p.svg", "<svg/>")]);
    assert!(folder.feed(&["-i", "--lang", "zh"], "savepict \"p.svg\n").err.contains("我没有覆盖它"));
}

#[test]
fn the_repl_does_not_ask_about_its_own_files() {
    for (args, entries) in [
        (&["-i"][..], "load ./w\nmake \"x 1\nsave w\nsave w"),
        (&["w", "-i"], "make \"x 1\nsave w"),
        (&["-e", "load \"w", "-i"], "make \"x 1\nsave w"),
        (&["-i"], "load w\nreset\nundo\nmake \"x 1\nsave w"),
    ] {
        let folder = Folder::with(&[("w", EARLIER_WORKSPACE)]);
        let (ran, saved) = (folder.feed(args, entries), folder.read("w").unwrap());
        assert!(
            !ran.err.contains("Replace") && saved.contains("seven") && saved.contains("Make"),
            "{entries}: {ran:?}"
        );
    }
}

#[test]
fn a_file_that_did_not_load_whole_is_not_saved_over_unasked() {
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
fn a_file_whose_values_undo_has_replaced_is_not_saved_over_unasked() {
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
