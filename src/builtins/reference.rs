//! The table of built-ins as people read it: `help`, `turtle doc` and the reference page.

use std::fmt;

use super::{TOPICS, Topic};
use crate::diagnostic::closest;
use crate::message::RunMessage;
use crate::runtime::{Action, Primitive};
use crate::syntax::opcode_twin;

/// The description of a built-in procedure. It displays as `help` prints it.
#[derive(Clone, Copy)]
pub struct Builtin(&'static Primitive);

impl Builtin {
    /// Every supported built-in.
    pub fn all() -> impl Iterator<Item = Self> {
        super::all().filter(|primitive| left_out(primitive).is_none()).map(Self)
    }

    /// The built-in with this name or abbreviation, in any letter case, or an opcode's twin.
    ///
    /// # Errors
    ///
    /// A sentence with a suggestion, or with the reason that it is left out.
    pub fn find(name: &str) -> Result<Self, String> {
        Self::named(name).map_err(|reason| reason.to_string())
    }

    fn named(name: &str) -> Result<Self, RunMessage> {
        let name = name.parse().ok().and_then(opcode_twin).unwrap_or(name);
        let Some(primitive) =
            super::all().find(|primitive| primitive.names().any(|known| known.eq_ignore_ascii_case(name)))
        else {
            let similar = closest(name, Self::all().flat_map(Self::names));
            return Err(match similar {
                Some(similar) => RunMessage::MisspeltBuiltin { name: name.into(), similar: similar.into() },
                None => RunMessage::NoSuchBuiltin { name: name.into() },
            });
        };
        left_out(primitive).map_or(Ok(Self(primitive)), |reason| {
            Err(RunMessage::BuiltinLeftOut { name: name.into(), reason: reason.clone().into() })
        })
    }

    /// Its names, the main one first.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        self.0.names()
    }

    /// Its inputs' names in capitals. Those in `[brackets]`, and more after `...`, need parentheses.
    pub fn inputs(self) -> String {
        self.0.inputs.to_uppercase()
    }

    /// A script that uses it, and what that prints.
    pub fn example(self) -> (&'static str, &'static str) {
        (self.0.example, self.0.printed)
    }

    /// The names of all built-ins by topic, as `help` prints them.
    pub fn overview() -> String {
        let topics = TOPICS.iter().filter(|topic| left_out(&topic.primitives[0]).is_none());
        topics.fold(OPCODES.to_owned(), |text, topic| text + "\n" + &topic.listing(Primitive::name))
    }

    /// One screen for a beginner: the first commands, and the topics that `help` knows.
    pub fn first_steps() -> String {
        let keys = TOPICS.iter().map(|topic| topic.key).filter(|key| !key.is_empty());
        format!("{FIRST_COMMANDS}\n{OPCODES}\nTopics, as in `help moving`\n{}", wrapped(keys.chain(["all"])))
    }

    /// What `help` prints for a built-in, an opcode or a topic.
    ///
    /// # Errors
    ///
    /// As for [`find`](Self::find).
    pub fn help(subject: &str) -> Result<String, String> {
        Self::help_text(subject).map_err(|reason| reason.to_string())
    }

    /// [`help`](Self::help), with its error not yet worded.
    pub(super) fn help_text(subject: &str) -> Result<String, RunMessage> {
        match TOPICS.iter().find(|topic| !topic.key.is_empty() && topic.key.eq_ignore_ascii_case(subject)) {
            Some(topic) => {
                Ok(topic.listing(|primitive| Self(primitive).usage() + ",").trim_end_matches([',', '\n']).to_owned()
                    + "\n")
            }
            None if subject.eq_ignore_ascii_case("all") => Ok(Self::overview()),
            None if subject.eq_ignore_ascii_case("opcodes") => Ok(OPCODES.into()),
            None => Self::named(subject).map(|builtin| builtin.to_string()),
        }
    }

    /// The whole reference, in Markdown.
    pub fn reference() -> String {
        let mut page = String::from(INTRODUCTION);
        for Topic { title, primitives, .. } in TOPICS {
            page += &format!("\n## {title}\n\n");
            page += if left_out(&primitives[0]).is_some() {
                "| names | why |\n|---|---|\n"
            } else {
                "| built-in | what it does | example | prints |\n|---|---|---|---|\n"
            };
            for primitive in *primitives {
                let others: Vec<_> = primitive.names().skip(1).map(code).collect();
                let cells = match left_out(primitive) {
                    Some(reason) => vec![[vec![code(primitive.name())], others].concat().join(" "), reason.to_string()],
                    None => {
                        let names = format!("{}<br>{}", code(&Self(primitive).usage()), others.join(" "));
                        vec![
                            names.trim_end_matches("<br>").to_owned(),
                            primitive.summary.to_owned(),
                            code(primitive.example),
                            code(primitive.printed),
                        ]
                    }
                };
                page += &format!(
                    "| {} |\n",
                    cells.iter().map(|cell| cell.replace('|', "\\|")).collect::<Vec<_>>().join(" | ")
                );
            }
        }
        page
    }

    fn usage(self) -> String {
        format!("{} {}", self.0.name(), self.inputs()).trim_end().to_owned()
    }
}

impl Topic {
    fn listing<T: AsRef<str>>(&self, entry: impl Fn(&'static Primitive) -> T) -> String {
        format!("{}\n{}", self.title, wrapped(self.primitives.iter().map(entry)))
    }
}

/// The entries on indented lines that fit 80 columns.
fn wrapped(entries: impl Iterator<Item = impl AsRef<str>>) -> String {
    let (mut text, mut line) = (String::new(), String::from(" "));
    for entry in entries {
        if line.len() + entry.as_ref().len() > 78 {
            text += &(std::mem::replace(&mut line, " ".into()) + "\n");
        }
        line.extend([" ", entry.as_ref()]);
    }
    text + &line + "\n"
}

const OPCODES: &str = "Opcodes\n  1 penup  2 pendown  3 right 90  4 left 90  5,N span N  6 printfloor  9 halt\n";

const FIRST_COMMANDS: &str = "First commands; `help forward` explains one
  forward 5    back 5       move               pendown    penup   draw, or not
  right 90     left 90      turn               clearscreen        start again
  repeat 4 [forward 5 right 90]                setpencolor \"red
  to square :size ... end   teach a new one    print 2 + 3
  knight 8     queens 8     solve a puzzle     make \"size 5       print :size
";

const INTRODUCTION: &str = "# Built-ins

`turtle doc NAME`, or `help NAME` at the REPL, shows one entry. `turtle doc --markdown` writes this page.

Inputs in `[BRACKETS]`, and further ones after `...`, need parentheses around the call: `(sum 1 2 3)`.
The examples are in the turtle dialect, and the tests run them with `hello world` as the input and with a file
`notes.txt` that holds the lines `one` and `two`.
";

fn left_out(primitive: &Primitive) -> Option<&'static RunMessage> {
    if let Action::Unsupported(reason) = primitive.action { Some(reason) } else { None }
}

fn code(text: &str) -> String {
    let line = |line: &str| if line.contains('`') { format!("`` {line} ``") } else { format!("`{line}`") };
    text.lines().filter(|line| !line.is_empty()).map(line).collect::<Vec<_>>().join("<br>")
}

impl fmt::Debug for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Builtin").field(&self.0.name()).finish()
    }
}

impl fmt::Display for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.usage())?;
        let others: Vec<_> = self.names().skip(1).collect();
        if !others.is_empty() {
            writeln!(f, "also: {}", others.join(" "))?;
        }
        writeln!(f, "\n{}\n", self.0.summary)?;
        self.0.example.lines().try_for_each(|line| writeln!(f, "  ? {line}"))?;
        self.0.printed.lines().try_for_each(|line| writeln!(f, "  {line}"))
    }
}
