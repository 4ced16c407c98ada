//! The debugger's commands. They start with a slash, since `back` and `step` are Logo.

use turtle_logo::{Earlier, Goal};

use crate::words::words;

/// A start of a name is short for the first command here that has it.
const NAMES: [&str; 16] = [
    "step", "next", "out", "back", "go", "break", "clear", "where", "vars", "quit", "help", "previous", "rewind",
    "watch", "why", "undo",
];

#[derive(Clone)]
pub enum DebugCommand {
    Run(Goal),
    Back(u64),
    GoBack(Earlier),
    Undo,
    /// Without a place, it lists the breakpoints.
    Break(Option<String>),
    /// A variable's name, and perhaps a condition.
    Watch(String),
    /// Without a place, it clears them all.
    Clear(Option<String>),
    /// How many calls to show, if not the usual number.
    Where(Option<usize>),
    /// With a name, it shows all of that variable's value.
    Vars(Option<String>),
    Quit,
    Help,
}

impl DebugCommand {
    /// `line` is what follows the slash.
    pub fn parse(line: &str) -> Result<Self, String> {
        let (typed, input) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let (typed, input) = (typed.to_lowercase(), Some(input.trim()).filter(|input| !input.is_empty()));
        let name = NAMES.into_iter().find(|name| !typed.is_empty() && name.starts_with(&typed));
        let name = name.ok_or_else(|| words!("no-such-command", typed))?;
        Ok(match (name, input) {
            ("back", Some(count)) => Self::Back(count.parse().map_err(|_| words!("write-back"))?),
            ("break", place) => Self::Break(place.map(Into::into)),
            ("clear", place) => Self::Clear(place.map(Into::into)),
            ("vars", variable) => Self::Vars(variable.map(|variable| bare(variable).into())),
            ("where", Some("all")) => Self::Where(Some(usize::MAX)),
            ("where", Some(count)) => Self::Where(Some(count.parse().map_err(|_| words!("write-where"))?)),
            ("watch", Some(variable)) => Self::Watch(variable.into()),
            ("why", Some(variable)) => Self::GoBack(Earlier::Change { variable: bare(variable).into(), call: 0 }),
            ("watch" | "why", None) => return Err(words!("command-needs-variable", name)),
            (_, Some(_)) => return Err(words!("command-takes-nothing", name)),
            ("step", None) => Self::Run(Goal::Step),
            ("next", None) => Self::Run(Goal::Next),
            ("out", None) => Self::Run(Goal::Out),
            ("go", None) => Self::Run(Goal::End),
            ("back", None) => Self::Back(1),
            ("previous", None) => Self::GoBack(Earlier::Statement),
            ("rewind", None) => Self::GoBack(Earlier::Breakpoint),
            ("undo", None) => Self::Undo,
            ("where", None) => Self::Where(None),
            ("quit", None) => Self::Quit,
            (_, None) => Self::Help,
        })
    }

    /// Whether it only makes sense in a run that has a timeline.
    pub fn needs_timeline(&self) -> bool {
        !matches!(self, Self::Run(Goal::End) | Self::Where(_) | Self::Vars(_) | Self::Quit | Self::Help)
    }
}

/// A name without the colon or the quotation mark that Logo would put before it.
pub fn bare(name: &str) -> &str {
    name.trim().trim_start_matches([':', '"', '：', '“'])
}
