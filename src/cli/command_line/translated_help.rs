//! `--help` in a language other than English. It is laid out here, since clap has fixed English headings and breaks
//! lines only at blanks.

use clap::builder::StyledStr;
use clap::{Arg, Command, CommandFactory};
use turtle_logo::Language;
use unicode_width::UnicodeWidthStr;

use super::grammar::Cli;
use crate::report::columns;
use crate::system::terminal;
use crate::words::{self, words};

const WIDEST_PAGE: usize = 100;
/// With less room than this beside the names, each description goes below its name.
const NARROWEST_TEXT: usize = 30;

/// A name, and what it means.
type Row = (String, String);

/// The command line's grammar, with a translated page for each command.
pub fn command() -> Command {
    let mut command = Cli::command();
    command.build();
    with_page(command).mut_subcommands(with_page)
}

fn with_page(mut command: Command) -> Command {
    let page = page(&mut command, words::language());
    command.override_help(page)
}

fn entry(language: Language, id: &str) -> Option<String> {
    words::CATALOGUE.translation(id, language)
}

/// The entry for this command's own use of an argument, or else the shared one.
fn argument_id(language: Language, command: &Command, argument: &Arg) -> String {
    let field = argument.get_id().as_str().replace('_', "-");
    let own = format!("flag-{}-{field}", command.get_name());
    if entry(language, &own).is_some() { own } else { format!("flag-{field}") }
}

fn command_id(part: &str, command: &Command) -> String {
    format!("{part}-{}", command.get_name())
}

fn heading_id(heading: &str) -> String {
    format!("heading-{}", heading.to_lowercase().replace(' ', "-"))
}

fn page(command: &mut Command, language: Language) -> String {
    let usage = usage(&command.render_usage().to_string());
    let command = &*command;
    let or_english =
        |id: String, english: Option<&StyledStr>| entry(language, &id).or(english.map(ToString::to_string));
    let about = |command: &Command| or_english(command_id("about", command), command.get_about()).unwrap_or_default();
    let subcommands = command.get_subcommands().filter(|subcommand| !subcommand.is_hide_set());
    let mut sections: Vec<(String, Vec<Row>)> = vec![
        (words!("help-commands"), subcommands.map(|each| (each.get_name().into(), about(each))).collect()),
        (words!("help-arguments"), Vec::new()),
        (words!("help-options"), Vec::new()),
    ];
    let mut arguments: Vec<_> = command.get_arguments().filter(|argument| !argument.is_hide_set()).collect();
    arguments.sort_by_key(|argument| argument.get_display_order());
    for argument in arguments {
        let heading = match argument.get_help_heading() {
            Some(heading) => entry(language, &heading_id(heading)).unwrap_or_else(|| format!("{heading}:")),
            None if argument.is_positional() => words!("help-arguments"),
            None => words!("help-options"),
        };
        let text = or_english(argument_id(language, command, argument), argument.get_help()).unwrap_or_default();
        let row = (name(argument), with_values(text, argument));
        match sections.iter_mut().find(|(known, _)| *known == heading) {
            Some((_, rows)) => rows.push(row),
            None => sections.push((heading, vec![row])),
        }
    }
    let width = terminal::window().0.min(WIDEST_PAGE);
    let mut parts = vec![columns::wrapped(&about(command), width).join("\n"), usage];
    let filled = sections.iter().filter(|(_, rows)| !rows.is_empty());
    parts.extend(filled.map(|(heading, rows)| section(command, heading, rows, width)));
    parts.extend(or_english(command_id("examples", command), command.get_after_help()));
    parts.join("\n\n")
}

/// Clap's lines of usage, under a translated heading.
pub fn usage(with_heading: &str) -> String {
    let heading = words!("help-usage");
    let forms = with_heading.split_once(':').map_or(with_heading, |(_, forms)| forms);
    let forms: Vec<_> = forms.lines().map(str::trim).collect();
    format!("{heading}{}", forms.join(&format!("\n{}", " ".repeat(heading.width()))))
}

fn name(argument: &Arg) -> String {
    match argument.get_short() {
        _ if argument.is_positional() => argument.to_string(),
        Some(short) => format!("-{short}, {argument}"),
        None => format!("    {argument}"),
    }
}

fn with_values(mut text: String, argument: &Arg) -> String {
    if !argument.get_action().takes_values() {
        return text;
    }
    if let Some(default) = argument.get_default_values().first() {
        text = words!("help-with-default", text, default = default.display());
    }
    let values = argument.get_possible_values();
    let names: Vec<_> = values.iter().filter(|value| !value.is_hide_set()).map(|value| value.get_name()).collect();
    if !names.is_empty() && !argument.is_hide_possible_values_set() {
        text = words!("help-with-values", text, values = names.join(", "));
    }
    text
}

fn section(command: &Command, heading: &str, rows: &[Row], width: usize) -> String {
    let (header, literal) = (command.get_styles().get_header(), command.get_styles().get_literal());
    let beside = rows.iter().map(|(name, _)| name.width()).max().unwrap_or(0) + 4;
    let is_beside = beside + NARROWEST_TEXT <= width;
    let indent = if is_beside { beside } else { 10 };
    let line_break = format!("\n{}", " ".repeat(indent));
    let row = |(name, text): &Row| {
        let gap = if is_beside { columns::padding(name, indent - 2) } else { line_break.clone() };
        let text = columns::wrapped(text, width.saturating_sub(indent)).join(&line_break);
        format!("\n  {literal}{name}{literal:#}{gap}{text}")
    };
    format!("{header}{heading}{header:#}{}", rows.iter().map(row).collect::<String>())
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// Each id that the pages ask for in a language, with the English that it stands for.
    fn wanted(language: Language) -> Vec<(String, String)> {
        let mut root = Cli::command();
        root.build();
        let mut wanted = Vec::new();
        for command in root.get_subcommands().chain([&root]) {
            wanted.push((command_id("about", command), String::new()));
            wanted.extend(command.get_after_help().map(|text| (command_id("examples", command), text.to_string())));
            for argument in command.get_arguments() {
                let english = argument.get_help().map(ToString::to_string).unwrap_or_default();
                wanted.push((argument_id(language, command, argument), english));
                wanted.extend(argument.get_help_heading().map(|heading| (heading_id(heading), String::new())));
            }
        }
        wanted
    }

    pub fn ids(language: Language) -> Vec<String> {
        wanted(language).into_iter().map(|(id, _)| id).collect()
    }

    #[test]
    fn a_translated_description_names_the_same_flags() {
        let parts = |language| wanted(language).into_iter().map(move |(id, english)| (language, id, english));
        for (language, id, english) in Language::all().flat_map(parts) {
            let Some(translation) = entry(language, &id) else { continue };
            let words = english.split(|c: char| !c.is_ascii_alphabetic() && c != '-');
            for flag in words.filter(|word| word.starts_with("--")) {
                assert!(translation.contains(flag), "{id} does not mention {flag}");
            }
        }
    }
}
