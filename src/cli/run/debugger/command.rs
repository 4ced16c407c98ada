//! The debugger's commands. They start with a slash, since `back` and `step` are Logo.

use turtle_logo::Goal;

use crate::words::words;

#[derive(Clone)]
pub enum DebugCommand {
    Run(Goal),
    Back(u64),
    /// Without a place, it lists the breakpoints.
    Break(Option<String>),
    Clear,
    Where,
    Vars,
    Quit,
    Help,
}

impl DebugCommand {
    /// `line` is what follows the slash.
    pub fn parse(line: &str) -> Result<Self, String> {
        let (typed, input) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let (typed, input) = (typed.to_lowercase(), Some(input.trim()).filter(|input| !input.is_empty()));
        let names = ["step", "next", "out", "back", "go", "break", "clear", "where", "vars", "quit", "help"];
        let name = names.into_iter().find(|name| !typed.is_empty() && name.starts_with(&typed));
        Ok(match (name, input) {
            (Some("back"), Some(count)) => Self::Back(count.parse().map_err(|_| words!("write-back"))?),
            (Some("break"), place) => Self::Break(place.map(Into::into)),
            (Some(name), Some(_)) => return Err(words!("command-takes-nothing", name)),
            (Some("step"), None) => Self::Run(Goal::Step),
            (Some("next"), None) => Self::Run(Goal::Next),
            (Some("out"), None) => Self::Run(Goal::Out),
            (Some("go"), None) => Self::Run(Goal::End),
            (Some("back"), None) => Self::Back(1),
            (Some("clear"), None) => Self::Clear,
            (Some("where"), None) => Self::Where,
            (Some("vars"), None) => Self::Vars,
            (Some("quit"), None) => Self::Quit,
            (Some(_), None) => Self::Help,
            (None, _) => return Err(words!("no-such-command", typed)),
        })
    }
}
