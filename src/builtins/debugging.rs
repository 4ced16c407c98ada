//! Stopping a run to look inside it.

use super::DONE;
use super::names::chosen;
use crate::runtime::{Cause, Fallible, Inputs, Kind, Primitive, Runtime, command, operation};
use crate::syntax::{Quality, Role, Usage};
use crate::value::Value;

pub const DEBUGGING: &[Primitive] = &[
    command("pause", "", |_, _| Err(Cause::Pause.into()))
        .role(Role::Either)
        .doc("Stops the run, so that you can look at and change its variables. `make \"erract [pause]` does so at any error.")
        .example("catch \"error [pause] print item 2 error", "pause needs someone to answer it, and here there is nobody"),
    command("continue co", "[value]", |_, i| Err(Cause::Continue(i.first().cloned().unwrap_or_default()).into()))
        .usage(Usage::OptionalInput)
        .with(&[Quality::NeverReturns])
        .doc("Goes on after a `pause`, which outputs the value if there is one.")
        .example("catch \"error [continue] print item 2 error", "there is no pause to continue from"),
    command("step", "contents", |rt, i| set_stepped(rt, i, true))
        .doc("Stops before each statement of these procedures, and tells when an input hides one of these variables.")
        .example("to f :x end\nmake \"x 1 step [[] [x]] f 2", "x shadowed by local in procedure call"),
    command("unstep", "contents", |rt, i| set_stepped(rt, i, false))
        .doc("Undoes `step`.")
        .example("step \"f unstep \"f show steppedp \"f", "false"),
    operation("stepped", "", |rt, _| {
        rt.spend(rt.workspace.symbols.count())?;
        let workspace = &rt.workspace;
        let names = |kind| workspace.sorted(|name| workspace.stepped.contains(&(kind, name)));
        Ok(Kind::ALL.into_iter().map(|kind| names(kind).into_iter().map(|name| workspace.listed_name(name)).collect::<Value>()).collect())
    })
    .doc("A contents list of what is stepped.")
    .example("step \"f show stepped", "[[f] [] []]"),
    operation("steppedp stepped?", "contents", |rt, i| Ok(chosen(rt, i)?.first().is_some_and(|entry| rt.workspace.stepped.contains(entry)).into()))
        .doc("Whether the first thing named is stepped.")
        .example("step \"f show steppedp \"f", "true"),
];

fn set_stepped(runtime: &mut Runtime, inputs: Inputs<'_>, is_stepped: bool) -> Fallible {
    for entry in chosen(runtime, inputs)? {
        let stepped = &mut runtime.workspace.stepped;
        let has_changed = if is_stepped { stepped.insert(entry) } else { stepped.remove(&entry) };
        runtime.workspace.generation += u64::from(has_changed);
    }
    DONE
}
