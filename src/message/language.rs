//! The human languages that `turtle` knows.

use std::str::FromStr;

/// The names of the folders under `locales/`, with `en` first.
pub(super) const CODES: &[&str] = include!(concat!(env!("OUT_DIR"), "/languages.rs"));

/// The language of the messages, and of the command names that a script may use besides the English and Chinese ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// `en`.
    #[default]
    English,
    /// `zh`: messages in simplified Chinese.
    Chinese,
    /// `es`: Spanish command names. Messages are in English.
    Spanish,
    /// `fr`: French command names. Messages are in English.
    French,
    /// `pt`: Portuguese command names. Messages are in English.
    Portuguese,
}

impl Language {
    /// Every language.
    pub const ALL: &[Self] = &[Self::English, Self::Chinese, Self::Spanish, Self::French, Self::Portuguese];

    /// Its two letters.
    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh",
            Self::Spanish => "es",
            Self::French => "fr",
            Self::Portuguese => "pt",
        }
    }

    pub(super) fn index(self) -> usize {
        CODES.iter().position(|&code| code == self.code()).unwrap_or(0)
    }

    /// Whether choosing it adds command names. The Chinese ones are always there.
    pub(crate) fn adds_names(self) -> bool {
        !matches!(self, Self::English | Self::Chinese)
    }

    fn of_tag(tag: &str) -> Option<Self> {
        let code = tag.split(['-', '_', '.']).next().unwrap_or_default();
        Self::ALL.iter().copied().find(|language| language.code().eq_ignore_ascii_case(code))
    }

    /// The language for the messages of a user with this locale. It is never one that changes what a program means.
    pub fn of_locale(locale: &str) -> Self {
        Self::of_tag(locale).filter(|&language| language == Self::Chinese).unwrap_or_default()
    }
}

impl FromStr for Language {
    type Err = String;

    /// Reads a code, alone or at the start of a tag such as `pt-BR` or `zh_CN.UTF-8`.
    fn from_str(tag: &str) -> Result<Self, String> {
        Self::of_tag(tag).ok_or_else(|| super::SchoolMessage::Languages.to_string())
    }
}
