//! What `help` says about the REPL itself.

use turtle_logo::Builtin;

use crate::words::{self, words};

/// A command's name, its Chinese name, its inputs and what it does.
type ReplCommand = (&'static str, &'static str, &'static str, fn() -> String);

/// The REPL's commands. The first five exist only here, and the others are also built-ins.
pub const COMMANDS: [ReplCommand; 9] = [
    ("debug", "调试", "CODE", || words!("repl-debug")),
    ("undo", "撤销", "", || words!("repl-undo")),
    ("reset", "重置", "", || words!("repl-reset")),
    ("edit", "编辑", "[NAME]", || words!("repl-edit")),
    ("animate", "动画", "[SPEED]", || words!("repl-animate")),
    ("save", "保存", "FILE", || words!("repl-save")),
    ("load", "载入", "FILE", || words!("repl-load")),
    ("help", "帮助", "[NAME]", || words!("repl-help")),
    ("bye", "退出", "", || words!("repl-bye")),
];

/// A command by its Chinese name, and any other word as it is.
pub fn english(word: &str) -> &str {
    COMMANDS.iter().find(|(_, chinese, ..)| *chinese == word).map_or(word, |(name, ..)| name)
}

/// What `help` alone prints. It fits 24 rows, with the prompts before and after it.
pub fn first_screen() -> String {
    let line = |(name, chinese, inputs, what): &ReplCommand| {
        let usage = format!("{:17}", format!("{name} {inputs}"));
        format!("  {}\n", words!("repl-command-row", chinese, usage, what = what()))
    };
    let commands: String = COMMANDS.iter().filter(|(name, ..)| *name != "help").map(line).collect();
    let first_steps = Builtin::first_steps(words::language()).replace("\n\n", "\n");
    format!("{first_steps}{}\n{commands}", words!("at-this-prompt"))
}

pub fn explain(command: &str) -> Option<String> {
    let (name, _, inputs, what) =
        COMMANDS[..5].iter().find(|(name, ..)| name.eq_ignore_ascii_case(english(command)))?;
    Some(format!("{name} {inputs}\n\n{}\n", words!("at-the-repl", what = what())))
}
