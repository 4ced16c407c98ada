//! The REPL, through a pseudo-terminal.

use std::process::Command;

use rexpect::session::{PtySession, spawn_command};

use crate::{Folder, TURTLE};

struct Terminal(PtySession);

impl Terminal {
    fn start(folder: &Folder, args: &[&str]) -> Self {
        let mut command = Command::new(TURTLE);
        command
            .args(args)
            .current_dir(folder.0.path())
            .env("TERM", "xterm")
            .env("NO_COLOR", "1")
            .env("TURTLE_HISTORY", "history");
        command.env("VISUAL", "sh editor.sh");
        let mut terminal = Self(spawn_command(command, Some(60_000)).unwrap());
        terminal.prompt();
        terminal
    }

    /// Waits until the line editor is reading, and gives what came before.
    fn prompt(&mut self) -> String {
        self.0.exp_string("\x1b[?2004h").unwrap()
    }

    fn press(&mut self, keys: &str) {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
    }

    /// Types a line, and gives the answer to it.
    fn enter(&mut self, line: &str) -> String {
        self.press(&format!("{line}\r"));
        self.0.exp_string("\x1b[?2004l").unwrap();
        self.prompt().replace('\r', "").trim().to_owned()
    }
}

#[test]
fn definitions_last_and_errors_leave_nothing_behind() {
    let mut terminal = Terminal::start(&Folder::with(&[]), &[]);
    assert_eq!(terminal.enter("to half :n"), "");
    terminal.0.exp_string("> ").unwrap();
    terminal.enter("output 1 / :n");
    terminal.enter("end");
    assert!(terminal.enter("print half 0").contains("in half"));
    assert_eq!(terminal.enter("namep \"n"), "false");
    assert_eq!(terminal.enter("half 4"), "0.25");
    assert!(terminal.enter("to broken fd ] end").contains("closes nothing"));
    assert_eq!(terminal.enter("procedures"), "[half]");
}

#[test]
fn opcodes_act_and_a_pasted_9_does_not_leave() {
    let folder = Folder::with(&[]);
    let mut terminal = Terminal::start(&folder, &["--style", "plain"]);
    terminal.enter("2");
    assert_eq!(terminal.enter("5"), "");
    assert_eq!(terminal.enter("4"), "****");
    assert_eq!(terminal.enter("\x1b[200~{3, 5,2, 9};\x1b[201~").split_whitespace().collect::<Vec<_>>(), ["****", "*"]);
    assert_eq!(terminal.enter("[3 4]"), "[3 4]");
    assert_eq!(terminal.enter("undo"), "****");
    assert_eq!(terminal.enter("list pos heading"), "[[3 0] 90]");
    terminal.press("bye\r");
    terminal.0.exp_eof().unwrap();
}

#[test]
fn ctrl_c_stops_a_program_or_a_solver_and_keeps_the_workspace() {
    let folder = Folder::with(&[]);
    let mut terminal = Terminal::start(&folder, &[]);
    for endless in ["forever []", "print queenscount 24"] {
        terminal.press(&format!("make \"x 7 print 40 + 2 {endless}\r"));
        terminal.0.exp_string("42\r\n").unwrap();
        terminal.press("\x03");
        assert!(terminal.prompt().contains("interrupted"));
        assert_eq!(terminal.enter(":x"), "7");
    }
    terminal.press("\x04");
    terminal.0.exp_eof().unwrap();
}

#[test]
fn it_completes_names_hints_at_inputs_and_remembers_history() {
    let folder = Folder::with(&[("start.turtle", "to triple :number output 3 * :number end make \"answer 14")]);
    let mut terminal = Terminal::start(&folder, &["start.turtle", "-i"]);
    terminal.press("trip\t");
    terminal.0.exp_string(":number").unwrap();
    assert_eq!(terminal.enter(" :ans\t"), "42");
    assert_eq!(Terminal::start(&folder, &["start.turtle", "-i"]).enter("\x1b[A"), "42");
}

#[test]
fn the_workspace_is_edited_saved_reset_and_loaded() {
    let folder = Folder::with(&[("editor.sh", "printf 'to seven output 7 end' > \"$1\"")]);
    let mut terminal = Terminal::start(&folder, &[]);
    terminal.enter("edit seven");
    terminal.enter("save work.turtle");
    terminal.enter("reset");
    assert!(terminal.enter("seven").contains("I don't know how to seven"));
    terminal.enter("load work.turtle");
    assert_eq!(terminal.enter("seven"), "7");
    assert!(terminal.enter("help fd").starts_with("forward DISTANCE"));
}

#[test]
fn readchar_takes_a_key_without_enter() {
    let folder = Folder::with(&[]);
    let mut terminal = Terminal::start(&folder, &[]);
    terminal.press("ignore keyp print 40 + 2 print ascii readchar\r");
    terminal.0.exp_string("42\r\n").unwrap();
    terminal.press("A");
    assert_eq!(terminal.prompt().trim(), "65");
}
