//! What `help` says about the REPL itself.

use turtle_logo::Builtin;

/// Each command's name, its inputs and what it does. The first five are no built-ins.
pub const COMMANDS: [(&str, &str, &str); 9] = [
    ("debug", "CODE", "runs it a statement at a time, forward and back"),
    ("undo", "", "takes back the last entry's drawing and moves"),
    ("reset", "", "forgets the workspace and the drawing"),
    ("edit", "[NAME]", "opens a procedure, or the whole workspace, in $EDITOR"),
    ("animate", "[SPEED]", "shows the turtle drawing, at a speed from 1 to 10, or `off`"),
    ("save", "FILE", "writes the workspace and the drawing as a script"),
    ("load", "FILE", "runs a script in this workspace"),
    ("help", "[NAME]", "explains a built-in, a topic or one of your procedures"),
    ("bye", "", "leaves, as Ctrl-D does; Ctrl-C stops a running program"),
];

/// It fits 24 rows, with the prompts before and after it.
pub fn first_screen() -> String {
    let line = |(name, inputs, what): &(&str, &str, &str)| format!("  {:17}{what}\n", format!("{name} {inputs}"));
    let commands = COMMANDS.iter().filter(|(name, ..)| *name != "help");
    format!(
        "{}At this prompt\n{}",
        Builtin::first_steps().replace("\n\n", "\n"),
        commands.map(line).collect::<String>()
    )
}

pub fn explain(command: &str) -> Option<String> {
    let (name, inputs, what) = COMMANDS[..5].iter().find(|(name, ..)| name.eq_ignore_ascii_case(command))?;
    Some(format!("{name} {inputs}\n\nAt the REPL, {what}.\n"))
}
