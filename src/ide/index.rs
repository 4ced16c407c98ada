//! An index of a program's mentions and definitions, for following values through it.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::mentions::{Access, Mention, Namespace, is_required};
use super::{Document, parts, range};
use crate::analysis::{Accessor, Meaning, Node, NodeKind, Resolver};
use crate::value::fold_case;

/// A variable, as far as the text can tell variables apart: its name, and the procedure that has it as an input.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Variable {
    pub name: String,
    /// The procedure's file and start. Without one, it may be any variable of the name.
    owner: Option<(usize, usize)>,
}

impl Variable {
    pub fn anywhere(name: &str) -> Self {
        Self { name: fold_case(name).into_owned(), owner: None }
    }
}

/// A program's mentions with their nodes, by name and by variable.
pub(super) struct MentionIndex<'a> {
    pub document: &'a Document,
    pub found: Vec<(Mention, Node<'a>)>,
    pub by_name: FxHashMap<String, Vec<usize>>,
    definitions: FxHashMap<String, Vec<(usize, Node<'a>)>>,
    by_variable: OnceCell<FxHashMap<Variable, Vec<usize>>>,
    /// All definitions, in order.
    procedures: Vec<(usize, Node<'a>)>,
}

impl<'a> MentionIndex<'a> {
    pub fn of(document: &'a Document) -> Self {
        let (mut found, mut procedures, mut definitions) = (Vec::new(), Vec::new(), FxHashMap::<_, Vec<_>>::default());
        for (file, node, name) in document.definitions() {
            definitions.entry(fold_case(name).into_owned()).or_default().push((file, node));
            procedures.push((file, node));
        }
        for (file, tree) in document.files.iter().map(|file| &file.tree).enumerate() {
            let is_tag = |node: &Node<'_>| matches!(node.kind(), NodeKind::Call { builtin: Some("tag"), .. });
            let tags: Vec<_> = tree.walk().filter(is_tag).map(|tag| range(tag).start).collect();
            found.extend(tree.walk().filter_map(|node| Some((document.mention_at(file, node, &tags)?, node))));
        }
        let variables = found.iter().filter(|(mention, _)| mention.namespace == Namespace::Variables);
        let symbols = document.symbols();
        let variables: FxHashSet<_> = variables.filter_map(|(mention, _)| symbols.find(&mention.name)).collect();
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        for (index, (mention, node)) in found.iter_mut().enumerate() {
            // The tree has a call for each setter, and for a getter whose variable is set further down.
            let file = &document.files[mention.file];
            let called = symbols.find(&mention.name).filter(|_| matches!(node.kind(), NodeKind::Call { .. }));
            match called.and_then(|name| document.resolve(name, file.syntax.dialect, |name| variables.contains(&name)))
            {
                Some(Meaning::Accessor(Accessor::Getter)) => {
                    (mention.namespace, mention.call_prefix) = (Namespace::Variables, Some(""));
                }
                Some(Meaning::Accessor(Accessor::Setter(variable)))
                    if let Some(written) = Accessor::variable_set_by(&file.text[mention.range.clone()]) =>
                {
                    (mention.name, mention.access) = (fold_case(symbols.name(variable)).into(), Access::Defines);
                    (mention.namespace, mention.call_prefix) = (Namespace::Variables, Some("set"));
                    mention.range.start = mention.range.end - written.len();
                }
                _ => {}
            }
            by_name.entry(mention.name.clone()).or_default().push(index);
        }
        Self { document, found, by_name, definitions, by_variable: OnceCell::new(), procedures }
    }

    pub fn named(&self, namespace: Namespace, name: &str) -> impl Iterator<Item = (&Mention, Node<'a>)> + use<'_, 'a> {
        let all = self.by_name.get(&*fold_case(name)).into_iter().flatten().map(|&index| &self.found[index]);
        all.filter(move |(mention, _)| mention.namespace == namespace).map(|(mention, node)| (mention, *node))
    }

    /// The variable that a name means in code that is run where it stands.
    pub fn variable(&self, file: usize, node: Node<'_>, name: &str) -> Variable {
        let (variable, at) = (Variable::anywhere(name), (file, range(node).start));
        let started = self.procedures.partition_point(|&(file, procedure)| (file, range(procedure).start) <= at);
        let has_input = |procedure| {
            let mut inputs = parts(procedure).take_while(|&input| is_required(input));
            inputs.any(|input| matches!(input.kind(), NodeKind::Input { name } if fold_case(name) == variable.name))
        };
        let owner = self.procedures[..started]
            .last()
            .filter(|&&(own, procedure)| own == file && at.1 < range(procedure).end && has_input(procedure));
        Variable { owner: owner.map(|&(_, procedure)| (file, range(procedure).start)), ..variable }
    }

    /// The mentions that may mean a variable: all of its name but those of another procedure's own input.
    pub fn mentions_of(&self, variable: &Variable) -> Vec<(&Mention, Node<'a>)> {
        if variable.owner.is_none() {
            return self.named(Namespace::Variables, &variable.name).collect();
        }
        let by_variable = self.by_variable.get_or_init(|| {
            let mut by_variable = FxHashMap::<_, Vec<_>>::default();
            for (index, (Mention { file, name, namespace, is_passed, .. }, node)) in self.found.iter().enumerate() {
                if *namespace == Namespace::Variables {
                    let own = if *is_passed { Variable::anywhere(name) } else { self.variable(*file, *node, name) };
                    by_variable.entry(own).or_default().push(index);
                }
            }
            by_variable
        });
        let both = [by_variable.get(variable), by_variable.get(&Variable::anywhere(&variable.name))];
        both.into_iter().flatten().flatten().map(|&index| (&self.found[index].0, self.found[index].1)).collect()
    }

    /// The program's definitions of a name, each with its file.
    pub fn definitions(&self, name: &str) -> impl Iterator<Item = (usize, Node<'a>)> + use<'_, 'a> {
        self.definitions.get(&*fold_case(name)).into_iter().flatten().copied()
    }
}
