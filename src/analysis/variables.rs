//! Which variables a program may set.
//!
//! Scope is dynamic, so a variable that is set anywhere may be read anywhere. Only one that is set
//! nowhere is surely a mistake.

use rustc_hash::FxHashSet;

use super::hints::similar;
use super::{Environment, MOST_PROBLEMS, NameUse};
use crate::diagnostic::Problem;
use crate::interrupt::Interrupt;
use crate::message::CheckMessage;
use crate::value::{Symbol, parse_number};

/// What the text of a program tells of its variables.
#[derive(Clone, Default)]
pub(super) struct VariableFacts {
    /// The variables that the text itself sets, makes local or takes as inputs.
    pub declared: FxHashSet<Symbol>,
    /// Every word that stands in the text as data, and so might come to be used as a name.
    pub mentioned: FxHashSet<Symbol>,
    /// The variables that the text reads.
    pub read: FxHashSet<Symbol>,
    /// Whether data may become code, or a name.
    pub uses_data: bool,
    /// Whether a name may be made of parts, as in `make word "v :i 0`, or be read from outside.
    pub builds_names: bool,
}

impl VariableFacts {
    pub fn is_declared(&self, name: Symbol) -> bool {
        self.declared.contains(&name)
    }

    pub fn include(&mut self, other: &Self) {
        self.declared.extend(&other.declared);
        self.mentioned.extend(&other.mentioned);
        self.read.extend(&other.read);
        self.uses_data |= other.uses_data;
        self.builds_names |= other.builds_names;
    }

    /// Warns of the `reads` of variables that nothing can have set.
    pub fn never_set(&self, reads: &[NameUse], environment: &dyn Environment, interrupt: &Interrupt) -> Vec<Problem> {
        let symbols = environment.symbols();
        let is_set = |name| self.is_declared(name) || environment.has_value(name);
        // `crossmap` sets the variables that are named by numbers.
        let may_be_set = |name| {
            is_set(name)
                || self.uses_data && self.mentioned.contains(&name)
                || parse_number(symbols.name(name)).is_some()
        };
        let warning = |read: &NameUse| {
            let name = symbols.name(read.name);
            let problem = Problem::warning(read.span, CheckMessage::UnsetVariable { name: name.into() });
            let stem = |name: &str| name.trim_end_matches(|c: char| c.is_ascii_digit()).to_lowercase();
            // Where names are built, `:v2` is not a misspelling of `:v1`.
            let is_candidate = |other| {
                is_set(other)
                    && !environment.is_buried(other)
                    && !(self.builds_names && stem(symbols.name(other)) == stem(name))
            };
            match similar(name, symbols, is_candidate, |other| other.0) {
                Some(similar) if !self.builds_names || name.len() > 3 => {
                    let hint = CheckMessage::SimilarVariable { similar: similar.into() };
                    Some(problem.hint(hint).fix(read.span, format!(":{similar}")))
                }
                _ if self.builds_names => None,
                _ if name.is_empty() => Some(
                    Problem::warning(read.span, CheckMessage::ColonWithoutName).hint(CheckMessage::NoSpaceAfterColon),
                ),
                _ => Some(problem.hint(CheckMessage::SetVariableFirst { name: name.into() })),
            }
        };
        let unset = reads.iter().filter(|read| !may_be_set(read.name)).take(MOST_PROBLEMS);
        unset.take_while(|_| interrupt.ask().is_ok()).filter_map(warning).collect()
    }
}
