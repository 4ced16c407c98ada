//! What the names in a document call, by the same resolver as a run.

use rustc_hash::FxHashSet;

use super::mentions::names_in;
use super::{Document, parts, range};
use crate::analysis::{Node, NodeKind, Resolver};
use crate::runtime::{Primitive, Procedure};
use crate::syntax::{Item, Lexeme};
use crate::value::{Symbol, Symbols};

pub enum CallTarget {
    /// A procedure of the program or of its session.
    Procedure,
    Builtin(&'static Primitive),
}

impl Resolver for Document {
    type Procedure = CallTarget;

    fn symbols(&self) -> &Symbols {
        &self.workspace().symbols
    }

    fn user_procedure(&self, name: Symbol) -> Option<CallTarget> {
        if self.defined.contains(&name) {
            return Some(CallTarget::Procedure);
        }
        Some(match self.workspace().user_procedure(name)? {
            Procedure::Builtin(copied) => CallTarget::Builtin(copied),
            Procedure::Defined(_) | Procedure::Native(_) => CallTarget::Procedure,
        })
    }

    fn builtin_procedure(&self, name: Symbol) -> Option<CallTarget> {
        self.workspace().builtin(name).map(CallTarget::Builtin)
    }
}

impl Document {
    /// Whether the script, or a procedure of the session that it leads to, may call one of `builtins`, which are given by
    /// their main names. Abbreviations and translations count, and so do words in data, since data may be run.
    pub fn may_call(&self, builtins: &[&str]) -> bool {
        let (script, workspace, mut seen) = (self.script(), self.workspace(), FxHashSet::default());
        let mut visit = |word: &str, pending: &mut Vec<_>| {
            names_in(word).filter(|(_, has_colon)| !has_colon).any(|(name, _)| {
                let new = workspace.symbols.find(&name).filter(|&name| seen.insert(name));
                pending.extend(new.and_then(|name| workspace.definition(name)));
                self.builtin(&name).is_some_and(|builtin| builtins.contains(&builtin.name()))
            })
        };
        let mut pending = Vec::new();
        let mut words = script.lexemes().into_iter().filter(|(lexeme, _)| *lexeme == Lexeme::Word);
        let mut is_found = words.any(|(_, word)| visit(&script.text[word], &mut pending));
        while let Some(definition) = pending.pop().filter(|_| !is_found) {
            let mut code = definition.optional.iter().map(|(_, default)| &**default).chain([definition.body.items()]);
            is_found = code.any(|items| Item::may_hold_word(items, |word| visit(word, &mut pending)));
        }
        is_found
    }

    pub(super) fn target(&self, name: &str) -> Option<CallTarget> {
        self.procedure(self.symbols().find(name)?)
    }

    /// The built-in that a call of `name` runs, if it runs one.
    pub(super) fn builtin(&self, name: &str) -> Option<&'static Primitive> {
        let CallTarget::Builtin(builtin) = self.target(name)? else { return None };
        Some(builtin)
    }

    /// Whether a built-in has this name, even if a procedure outranks it.
    pub(super) fn is_builtin_name(&self, name: &str) -> bool {
        self.symbols().find(name).is_some_and(|name| self.builtin_procedure(name).is_some())
    }

    /// The built-in that a node calls.
    pub(super) fn called_builtin(&self, call: Node<'_>) -> Option<&'static Primitive> {
        let NodeKind::Call { name, builtin: Some(_) } = call.kind() else { return None };
        self.builtin(name)
    }

    /// The built-in that takes a node as an input, with the call and the input's place in it.
    pub(super) fn consumer<'a>(&self, input: Node<'a>) -> Option<(&'static Primitive, Node<'a>, usize)> {
        let call = input.parent()?;
        Some((self.called_builtin(call)?, call, parts(call).position(|part| range(part) == range(input))?))
    }
}
