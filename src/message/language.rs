//! The languages in which messages can be worded.

use std::fmt;

/// The names of the folders under `locales/`, with `en` first.
pub(super) const CODES: &[&str] = include!(concat!(env!("OUT_DIR"), "/languages.rs"));

/// A language for messages: there is one for each folder under `locales/`. The default is English.
///
/// It never changes what a program means. The names of commands follow a [`CommandLanguage`](crate::CommandLanguage).
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Language(u8);

impl Language {
    /// The language of `Display`, and of every message that another language lacks.
    pub const ENGLISH: Self = Self(0);

    /// Every language, with English first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..=u8::MAX).take(CODES.len()).map(Self)
    }

    /// The language of a tag such as `zh`, `zh-Hans` or `zh_CN.UTF-8`, if there are messages in it.
    /// A regional language such as `pt-BR` is preferred to a general one.
    pub fn of_tag(tag: &str) -> Option<Self> {
        Self::all().filter(|language| tag_has_code(tag, language.code())).max_by_key(|language| language.code().len())
    }

    /// The language for a user with this locale, or English.
    pub fn of_locale(locale: &str) -> Self {
        Self::of_tag(locale).unwrap_or_default()
    }

    /// Its tag, such as `zh`.
    pub fn code(self) -> &'static str {
        CODES[self.index()]
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

/// Whether a tag starts with all the parts of a code, in any letter case.
pub fn tag_has_code(tag: &str, code: &str) -> bool {
    let mut parts = tag.split(['-', '_', '.', '@']);
    code.split(['-', '_']).all(|wanted| parts.next().is_some_and(|part| part.eq_ignore_ascii_case(wanted)))
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Language").field(&self.code()).finish()
    }
}
