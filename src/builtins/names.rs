//! Reads the inputs that name variables, procedures and property lists.

use std::rc::Rc;

use crate::analysis::Resolver;
use crate::message::Needs;
use crate::runtime::{Fallible, Inputs, Kind, Procedure, Runtime, Workspace};
use crate::syntax::Definition;
use crate::value::{List, Symbol, Value};

#[inline]
pub(super) fn symbol(runtime: &mut Runtime, inputs: Inputs<'_>, index: usize) -> Fallible<Symbol> {
    if let Some(symbol) = runtime.workspace.symbols.of_short(&inputs[index]) {
        return Ok(symbol);
    }
    if !inputs[index].is_word() {
        return Err(inputs.wrong(index, Needs::Name));
    }
    let name = inputs.name(index)?;
    runtime.reserve(2 * name.len())?;
    Ok(runtime.workspace.intern(&name))
}

/// The value of `:name`, and anything else as it is.
pub(super) fn resolve_variable(runtime: &Runtime, item: Value) -> Fallible {
    let Some(name) = item.text().and_then(|text| text.strip_prefix(':').map(String::from)) else { return Ok(item) };
    runtime.workspace.variable(&name).cloned().ok_or_else(|| runtime.no_value(&name))
}

/// The names in inputs that are each a name or a list of them.
pub(super) fn names(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible<Vec<Symbol>> {
    let mut names = Vec::new();
    for (index, input) in inputs.iter().enumerate() {
        let words = input.list().map_or(Ok(vec![input.clone()]), |list| runtime.items(list).map(Vec::from_iter))?;
        if !words.iter().all(Value::is_word) {
            return Err(inputs.wrong(index, Needs::Names));
        }
        for index in 0..words.len() {
            names.push(symbol(runtime, Inputs(&words), index)?);
        }
    }
    Ok(names)
}

pub(super) type Selected = Fallible<Vec<(Kind, Symbol)>>;

pub(super) fn is_known(runtime: &Runtime, inputs: Inputs<'_>, test: fn(&Workspace, Symbol) -> bool) -> Fallible {
    let name = inputs[0].text().and_then(|name| runtime.workspace.symbols.find(&name));
    Ok(name.is_some_and(|name| test(&runtime.workspace, name)).into())
}

pub(super) fn definition(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible<Rc<Definition>> {
    let name = symbol(runtime, inputs, 0)?;
    match runtime.workspace.procedure(name) {
        Some(Procedure::Defined(definition)) => Ok(definition),
        _ => Err(inputs.wrong(0, Needs::DefinedProcedure)),
    }
}

pub(super) fn select_of_kind(runtime: &mut Runtime, inputs: Inputs<'_>, kind: Kind) -> Selected {
    Ok(names(runtime, inputs)?.into_iter().map(|name| (kind, name)).collect())
}

pub(super) fn select_all(runtime: &mut Runtime, kinds: &[Kind]) -> Selected {
    runtime.spend(runtime.workspace.symbols.count())?;
    Ok(kinds
        .iter()
        .flat_map(|&kind| runtime.workspace.listed(kind).into_iter().map(move |name| (kind, name)))
        .collect())
}

/// What the first input names: a procedure, a list of them, or a contents list.
pub(super) fn select_named(runtime: &mut Runtime, inputs: Inputs<'_>) -> Selected {
    if inputs[0].list().and_then(List::first).is_none_or(|first| first.list().is_none()) {
        return select_of_kind(runtime, Inputs(&inputs[..1]), Kind::Procedure);
    }
    let lists =
        inputs.list(0)?.iter().zip(Kind::ALL).map(|(names, kind)| select_of_kind(runtime, Inputs(&[names]), kind));
    Ok(lists.collect::<Fallible<Vec<_>>>()?.concat())
}
