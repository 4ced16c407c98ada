//! `turtle doc`: one built-in explained, a list of them all, or the whole reference.

use std::io::{self, Write};

use turtle_logo::Builtin;

use crate::report::{Failure, reasons};
use crate::words::{self, words};

#[derive(clap::Args)]
pub struct DocArgs {
    /// A built-in's name or abbreviation, an opcode, or a topic such as `moving`
    name: Option<String>,

    /// Write the whole reference as Markdown
    #[arg(long, conflicts_with = "name")]
    markdown: bool,
}

pub fn doc(args: &DocArgs) -> Result<(), Failure> {
    let (language, commands) = (words::language(), words::lang_flag().commands.unwrap_or_default());
    let help =
        |subject| Builtin::help(subject, language, commands).map_err(reasons::translated).map_err(Failure::Usage);
    let text = match args.name.as_deref() {
        Some(name) => help(name)?,
        None if args.markdown => Builtin::reference(language),
        None => format!("{}\n{}\n", help("all")?, words!("doc-explains-one")),
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}
