//! The command names of other human languages, from one data file each.

use crate::message::{Language, tag_has_code};

/// A human language in which a script can name the built-ins. The English and the Chinese names always work.
///
/// It is independent of the [`Language`] of the messages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CommandLanguage {
    /// `en`.
    #[default]
    English,
    /// `zh`.
    Chinese,
    /// `es`.
    Spanish,
    /// `fr`.
    French,
    /// `pt`.
    Portuguese,
}

impl CommandLanguage {
    /// All of these languages.
    pub const ALL: &[Self] = &[Self::English, Self::Chinese, Self::Spanish, Self::French, Self::Portuguese];

    /// The names to show to a reader of that language: its own if they work without `--lang`, and else the English.
    pub fn for_reader_of(language: Language) -> Self {
        Self::of_tag(language.code()).filter(|commands| !commands.adds_names()).unwrap_or_default()
    }

    /// The code that `--lang` takes for this language.
    pub fn code(self) -> &'static str {
        ["en", "zh", "es", "fr", "pt"][self as usize]
    }

    pub(crate) fn of_tag(tag: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|commands| tag_has_code(tag, commands.code()))
    }

    /// Whether the language's names work only when it is chosen.
    pub(crate) fn adds_names(self) -> bool {
        !matches!(self, Self::English | Self::Chinese)
    }
}

/// Each line or comma-separated entry of a list of names: the English name, and the other names for it.
pub fn entries(text: &'static str) -> impl Iterator<Item = (&'static str, impl Iterator<Item = &'static str>)> {
    text.lines().filter(|line| !line.starts_with(';')).flat_map(|line| line.split(',')).filter_map(|entry| {
        let mut names = entry.split_whitespace();
        Some((names.next()?, names))
    })
}

/// The [`entries`] of a language, with `to` and `end` first.
pub fn of(language: CommandLanguage) -> &'static str {
    match language {
        CommandLanguage::English => "",
        CommandLanguage::Chinese => include_str!("zh.txt"),
        CommandLanguage::Spanish => include_str!("es.txt"),
        CommandLanguage::French => include_str!("fr.txt"),
        CommandLanguage::Portuguese => include_str!("pt.txt"),
    }
}

/// The English for a name that is given in lower case.
pub fn english(name: &str, language: CommandLanguage) -> Option<&'static str> {
    entries(of(language)).find_map(|(english, mut others)| others.any(|other| other == name).then_some(english))
}
