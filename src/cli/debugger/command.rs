//! The debugger's commands. They start with a slash, since `back` and `step` are Logo.

use turtle_logo::Goal;

#[derive(Clone)]
pub enum Command {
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

pub const HELP: &str = "/step               run one statement, into any procedure that it calls
/next               run one statement, with all that it calls
/out                run until this procedure has returned
/back [N]           undo one step, or N
/go                 run on to a breakpoint, an error or the end
/break LINE|NAME    stop at a line, or in a procedure; /break lists, /clear forgets
/where              the calls that are running
/vars               the variables
/quit               end the run
Enter repeats the last of these, and /s, /n, /o, /b, /g, /w, /v and /q are short for them.
Anything else is Logo, run in the stopped call.";

impl Command {
    /// `line` is what follows the slash.
    pub fn parse(line: &str) -> Result<Self, String> {
        let (typed, input) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let (typed, input) = (typed.to_lowercase(), Some(input.trim()).filter(|input| !input.is_empty()));
        let names = ["step", "next", "out", "back", "go", "break", "clear", "where", "vars", "quit", "help"];
        let name = names.into_iter().find(|name| !typed.is_empty() && name.starts_with(&typed));
        Ok(match (name, input) {
            (Some("back"), Some(count)) => {
                Self::Back(count.parse().map_err(|_| "write `/back`, or `/back 10` for ten steps")?)
            }
            (Some("break"), place) => Self::Break(place.map(Into::into)),
            (Some(name), Some(_)) => return Err(format!("/{name} takes nothing after it")),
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
            (None, _) => return Err(format!("there is no command /{typed}; /help lists them")),
        })
    }
}
