//! The calls of an unfinished run, and their variables.

use rustc_hash::FxHashMap;

use super::{FrameKind, Machine};
use crate::runtime::Kind;
use crate::source::Span;
use crate::value::{Symbol, Value};

/// One running procedure, or the top level of a script.
pub struct Activation {
    pub procedure: Option<Symbol>,
    /// The place that it is executing.
    pub span: Span,
    /// Its variables with the values that it sees, even if an inner call shadows them.
    pub variables: Vec<(Symbol, Value)>,
    /// How many of the bindings it can see.
    pub bindings: usize,
}

impl Machine {
    /// How many calls [`activations`](Self::activations) has.
    pub fn activation_count(&self) -> usize {
        usize::from(self.is_running()) + self.frames.iter().filter(|frame| frame.kind != FrameKind::Block).count()
    }

    /// The calls of the unfinished run, from the innermost out, without the first `skipped`. The last is the top level,
    /// which has the global variables.
    pub fn activations(&self, mut skipped: usize) -> impl Iterator<Item = Activation> {
        let (workspace, variables) = (&self.runtime.workspace, &self.runtime.workspace.variables);
        let mut position = Some((&self.code, self.current_span())).filter(|_| self.is_running());
        let mut frames = self.frames.iter().rev();
        let (mut scope, mut top) = (variables.scope, variables.bindings.len());
        // For each variable that an inner call shadows, the value that it had before.
        let mut shadowed: FxHashMap<Symbol, &Value> = FxHashMap::default();
        let calls = std::iter::from_fn(move || {
            let (mut code, mut span) = position.take()?;
            let call = frames.find(|frame| {
                if frame.kind == FrameKind::Block {
                    (code, span) = (&frame.code, span.or(frame.span()));
                }
                frame.kind != FrameKind::Block
            });
            let start = match call.map(|frame| frame.kind) {
                Some(FrameKind::Procedure) => scope.height(),
                Some(FrameKind::Script { bindings }) => bindings as usize,
                Some(FrameKind::Block) | None => 0,
            };
            let (is_wanted, bindings) = (skipped == 0, top);
            skipped = skipped.saturating_sub(1);
            let mut own: Vec<(Symbol, Value)> = Vec::new();
            for binding in variables.bindings[start.min(top)..top].iter().rev() {
                let value =
                    shadowed.insert(binding.name, &binding.saved).unwrap_or(&variables.slots[binding.name.index()]);
                if is_wanted && workspace.is_shown(binding.name) && own.iter().all(|(name, _)| *name != binding.name) {
                    own.push((binding.name, value.clone()));
                }
            }
            own.reverse();
            if call.is_none() {
                let is_global = |name| {
                    !workspace.buried.contains(&(Kind::Variable, name)) && own.iter().all(|(local, _)| *local != name)
                };
                let value = |name: Symbol| {
                    shadowed.get(&name).copied().or(variables.get(name)).filter(|value| !value.is_nothing())
                };
                let globals = workspace.sorted(|name| value(name).is_some() && is_global(name));
                own.extend(globals.into_iter().filter_map(|name| Some((name, value(name)?.clone()))));
            }
            (position, scope, top) = (
                call.map(|frame| (&frame.code, frame.span())),
                call.map(|frame| frame.scope).unwrap_or_default(),
                start.min(top),
            );
            let procedure = code.definition.as_ref().map(|definition| definition.name);
            Some(is_wanted.then_some(Activation { procedure, span, variables: own, bindings }))
        });
        calls.flatten()
    }
}
