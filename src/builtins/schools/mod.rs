//! The other Logos that `--like` imitates. Each is one `School` record, written from that Logo's manual.

mod fmslogo;
mod jslogo;
mod pclogo;
mod xlogo;

use super::DONE;
use crate::runtime::{Action, Fallible, Inputs, Runtime, School};
use crate::syntax::{Like, Rules, names};
use crate::turtle::EdgeRule;
use crate::value::Value;

static UCBLOGO: School = School {
    like: Some(Like::UcbLogo),
    title: "UCBLogo",
    rules: Rules::UCBLOGO,
    window: Some((821.0, 431.0)),
    edge: EdgeRule::Wrap,
    background: 0,
    pen: 7,
    full_color: 100.0,
    shares_pen: true,
    has_only_ucblogo_words: true,
    ..School::PLAIN
};

pub fn of(like: Like) -> &'static School {
    match like {
        Like::UcbLogo => &UCBLOGO,
        Like::FmsLogo => &fmslogo::SCHOOL,
        Like::JsLogo => &jslogo::SCHOOL,
        Like::XLogo => &xlogo::SCHOOL,
        Like::PcLogo => &pclogo::SCHOOL,
    }
}

/// The names that a school adds: its own supported built-ins, and its synonyms for standard ones.
pub fn names(school: &'static School) -> impl Iterator<Item = &'static str> {
    let own = school.words.iter().filter(|word| word.why_unsupported().is_none()).flat_map(|word| word.names());
    own.chain(names::entries(school.synonyms).flat_map(|(_, others)| others))
}

/// Calls a standard built-in that takes no code.
fn standard(runtime: &mut Runtime, name: &str, inputs: &[Value]) -> Fallible {
    match runtime.workspace.standard(name).map(|primitive| primitive.action) {
        Some(Action::Call(function)) => function(runtime, Inputs(inputs)),
        _ => unreachable!("a school names only built-ins that are in the table"),
    }
}

fn in_capitals(runtime: &mut Runtime, name: &str) -> Fallible {
    Ok(standard(runtime, name, &[])?.text().unwrap_or_default().to_uppercase().into())
}

/// `ascii` of the first letter of a word of any length.
fn first_code(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible {
    let first = standard(runtime, "first", &inputs)?;
    standard(runtime, "ascii", &[first])
}

fn set_preference(runtime: &mut Runtime, key: &str, value: Value) -> Fallible {
    runtime.workspace.preferences.insert(key.into(), value);
    DONE
}

fn preference(runtime: &Runtime, key: &str, usual: impl Into<Value>) -> Fallible {
    Ok(runtime.workspace.preferences.get(key).cloned().unwrap_or_else(|| usual.into()))
}

/// The milliseconds since a script first asked.
fn elapsed(runtime: &mut Runtime) -> Fallible<f64> {
    let now = super::system::milliseconds(runtime);
    Inputs(std::slice::from_ref(runtime.workspace.preferences.entry("started".into()).or_insert(now.into())))
        .number(0)
        .map(|start| now - start)
}

/// A command that only keeps its input under a key, for a `getter!`.
macro_rules! setter {
    ($names:literal, $key:literal) => {
        crate::runtime::command($names, "setting", |rt, i| super::set_preference(rt, $key, i[0].clone()))
    };
}

/// An operation that outputs what a `setter!` has kept under a key, or else `$usual`.
macro_rules! getter {
    ($names:literal, $key:literal, $usual:expr) => {
        crate::runtime::operation($names, "", |rt, _| super::preference(rt, $key, $usual))
    };
}

/// An operation that outputs a colour of the palette, as the school's queries would.
macro_rules! color {
    ($names:literal, $number:literal) => {
        crate::runtime::operation($names, "", |rt, _| Ok(rt.school().reply(&rt.school().ink($number))))
    };
}

use {color, getter, setter};

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::syntax::CommandLanguage;

    #[test]
    fn every_other_name_is_for_one_built_in() {
        let standard: HashSet<_> = crate::builtins::all().flat_map(|primitive| primitive.names()).collect();
        let of_schools: HashSet<_> = Like::ALL.iter().flat_map(|&like| names(of(like))).collect();
        let lists = CommandLanguage::ALL
            .iter()
            .map(|&language| names::of(language))
            .chain(Like::ALL.iter().map(|&like| of(like).synonyms));
        for list in lists {
            let mut seen = HashSet::new();
            for (english, others) in names::entries(list) {
                assert!(standard.contains(english) || of_schools.contains(english), "no Logo has `{english}`");
                others.for_each(|name| assert!(seen.insert(name), "`{name}` has two meanings"));
            }
        }
    }

    /// Also finds a word that names a standard built-in wrongly.
    #[test]
    fn no_word_of_a_school_panics_on_any_kind_of_input() {
        for &like in Like::ALL {
            let mut session = crate::Session::new();
            session.choose(crate::Settings { like: Some(like), ..Default::default() });
            session.limits_mut().steps = Some(10_000);
            for word in of(like).words {
                let arity = word.signature.arity;
                for count in arity.least..=arity.most.min(arity.usual + 1) {
                    for input in ["0", "2", "-1e300", "\"a", "[]", "[1 2]", "[1 2 3]", "{1 2}"] {
                        let result =
                            session.evaluate(&format!("({}{})", word.name(), format!(" {input}").repeat(count)));
                        let unknown = format!("I don't know how to {}", word.name());
                        assert!(
                            result.err().is_none_or(|error| error.diagnostics()[0].message().to_string() != unknown)
                        );
                    }
                }
            }
        }
    }
}
