//! The words for a set of messages, in every language that has them.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use super::language::{CODES, Language};

/// Entries in [Fluent](https://projectfluent.org)'s syntax, by language.
///
/// The library words its messages from one, and an application can word its own from another with
/// [`Message::new`](super::Message::new). A language's text is parsed when it is first needed. An entry that has a
/// mistake counts as missing.
pub struct Catalogue {
    texts: &'static [(&'static str, &'static str)],
    bundles: [OnceLock<FluentBundle<FluentResource>>; CODES.len()],
}

impl Catalogue {
    /// Takes each language's [code](Language::code) with the text of its entries.
    pub const fn new(texts: &'static [(&'static str, &'static str)]) -> Self {
        Self { texts, bundles: [const { OnceLock::new() }; CODES.len()] }
    }

    /// An entry without arguments, if that language has it. This suits a text whose English is kept elsewhere.
    pub fn translation(&self, code: &str, language: Language) -> Option<String> {
        self.format(code, language, &[])
    }

    pub(super) fn format(&self, code: &str, language: Language, arguments: &[(&str, String)]) -> Option<String> {
        let bundle = self.bundles[language.index()].get_or_init(|| self.parse(language));
        let pattern = bundle.get_message(code)?.value()?;
        let arguments: FluentArgs = arguments.iter().map(|(name, text)| (*name, fluent_value(text))).collect();
        Some(bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned())
    }

    fn parse(&self, language: Language) -> FluentBundle<FluentResource> {
        let mut bundle = FluentBundle::new_concurrent(vec![language.code().parse().unwrap_or_default()]);
        // Fluent would put invisible marks around each argument, which scripts would read and terminals would show.
        bundle.set_use_isolating(false);
        for &(_, text) in self.texts.iter().filter(|(code, _)| *code == language.code()) {
            bundle.add_resource_overriding(FluentResource::try_new(text.into()).unwrap_or_else(|(valid, _)| valid));
        }
        bundle
    }
}

/// A whole number goes as a number, so that it can choose a plural. Fluent's numbers are floats, so digits that a
/// float would round or respell, such as `007`, stay text.
fn fluent_value(text: &str) -> FluentValue<'_> {
    match text.parse::<i64>() {
        Ok(number) if number.unsigned_abs() < 10_u64.pow(15) && number.to_string() == text => number.into(),
        _ => text.into(),
    }
}

/// Only its caches ever change. Without this, no error that holds a message could cross `catch_unwind`.
impl RefUnwindSafe for Catalogue {}

impl fmt::Debug for Catalogue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Catalogue").finish_non_exhaustive()
    }
}
