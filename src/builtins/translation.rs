//! The built-ins' summaries and inputs, and the topics' titles, in other languages.
//!
//! The English is in each record. The translations are in `locales/LANGUAGE/builtins/`, as a catalogue of their own,
//! so that wording an error does not parse them.

use super::Topic;
use crate::message::{Catalogue, Language};
use crate::runtime::Primitive;

const TEXTS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/builtins.rs"));
static CATALOGUE: Catalogue = Catalogue::new(TEXTS);

pub(super) fn summary(primitive: &Primitive, language: Language) -> String {
    CATALOGUE.translation(&summary_code(primitive.name()), language).unwrap_or_else(|| primitive.summary.into())
}

pub(super) fn title(topic: &Topic, language: Language) -> String {
    CATALOGUE.translation(&topic_code(topic), language).unwrap_or_else(|| topic.title.into())
}

/// A built-in's inputs as its record has them, each in the language if it can be, and otherwise in capitals.
pub(super) fn inputs(primitive: &Primitive, language: Language) -> String {
    let in_language = |input: &str| {
        let stem = input.trim_matches(|c: char| !c.is_ascii_alphabetic());
        let name = CATALOGUE.translation(&format!("input-{stem}"), language);
        name.map_or_else(|| input.to_uppercase(), |name| input.replace(stem, &name))
    };
    primitive.inputs.split(' ').map(in_language).collect::<Vec<_>>().join(" ")
}

/// Fluent's identifiers cannot hold the signs that some names have.
fn summary_code(name: &str) -> String {
    let signs = [('.', "_"), ('?', "slot_"), ('%', "percent_"), ('^', "caret_"), ('`', "backquote_")];
    signs.into_iter().fold(format!("summary-{name}"), |code, (sign, spelling)| code.replace(sign, spelling))
}

fn topic_code(topic: &Topic) -> String {
    format!("topic-{}", topic.title.to_lowercase().replace(' ', "-"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::builtins::{Builtin, TOPICS};
    use crate::message::entries::{Entries, assert_translates, entries};

    #[test]
    fn translations_are_of_just_the_built_ins_topics_and_inputs() {
        let inputs = crate::builtins::all().flat_map(|each| each.inputs.split(|c: char| !c.is_ascii_alphabetic()));
        let inputs = inputs.filter(|input| input.len() > 1).map(|input| format!("input-{input}"));
        let summaries = Builtin::all().filter_map(|builtin| builtin.names().next()).map(summary_code);
        let codes = summaries.chain(TOPICS.iter().map(topic_code)).chain(inputs);
        let wanted: Entries = codes.map(|code| (code, Default::default())).collect();
        for &(language, text) in &TEXTS[1..] {
            assert_translates(language, &entries(text), &wanted);
        }
    }
}
