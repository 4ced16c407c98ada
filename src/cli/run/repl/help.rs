//! What `help` says about the REPL itself.

use turtle_logo::Builtin;

use crate::words::{self, words};

/// A command's name, its inputs and what it does.
type ReplCommand = (&'static str, &'static str, fn() -> String);

/// The REPL's commands. The first five exist only here, and the others are also built-ins.
pub const COMMANDS: [ReplCommand; 9] = [
    ("debug", "CODE", || words!("repl-debug")),
    ("undo", "", || words!("repl-undo")),
    ("reset", "", || words!("repl-reset")),
    ("edit", "[NAME]", || words!("repl-edit")),
    ("animate", "[SPEED]", || words!("repl-animate")),
    ("save", "FILE", || words!("repl-save")),
    ("load", "FILE", || words!("repl-load")),
    ("help", "[NAME]", || words!("repl-help")),
    ("bye", "", || words!("repl-bye")),
];

/// In the order of `COMMANDS`.
pub const CHINESE: [&str; 9] = ["调试", "撤销", "重置", "编辑", "动画", "保存", "载入", "帮助", "退出"];

/// A command by its Chinese name, and any other word as it is.
pub fn english(word: &str) -> &str {
    CHINESE.iter().position(|&name| name == word).map_or(word, |index| COMMANDS[index].0)
}

/// What `help` alone prints. It fits 24 rows, with the prompts before and after it.
pub fn first_screen() -> String {
    let line = |((name, inputs, what), chinese): (&ReplCommand, &str)| {
        let usage = format!("{:17}", format!("{name} {inputs}"));
        format!("  {}\n", words!("repl-command-row", chinese, usage, what = what()))
    };
    let commands: String = COMMANDS.iter().zip(CHINESE).filter(|((name, ..), _)| *name != "help").map(line).collect();
    let first_steps = Builtin::first_steps(words::language()).replace("\n\n", "\n");
    format!("{first_steps}{}\n{commands}", words!("at-this-prompt"))
}

pub fn explain(command: &str) -> Option<String> {
    let (name, inputs, what) = COMMANDS[..5].iter().find(|(name, ..)| name.eq_ignore_ascii_case(english(command)))?;
    Some(format!("{name} {inputs}\n\n{}\n", words!("at-the-repl", what = what())))
}
