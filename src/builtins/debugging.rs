//! The built-ins that stop a run for inspection: `pause` and `step`.

use super::workspace::{contents_list, is_among, watch};
use crate::runtime::{Cause, Primitive, command, operation};
use crate::syntax::{CallStyle, Quality, Role};

pub const DEBUGGING: &[Primitive] = &[
    command("pause", "", |_, _| Err(Cause::Pause.into()))
        .role(Role::Either)
        .doc("Stops the run, so that you can look at and change its variables. `make \"erract [pause]` does so at any error.")
        .example("to half :n if :n < 0 [pause] output :n / 2 end\nprint half 8 ; -8 would pause", "4"),
    command("continue co", "[value]", |_, i| Err(Cause::Continue(i.first().cloned().unwrap_or_default()).into()))
        .style(CallStyle::OptionalInput)
        .with(&[Quality::NeverReturns])
        .doc("Goes on after a `pause`, which outputs the value if there is one.")
        .example("catch \"error [continue] print item 2 error", "there is no pause to continue from"),
    command("step", "contents", |rt, i| watch(rt, i, |workspace| &mut workspace.stepped, true))
        .doc("Stops before each statement of these procedures, and tells when an input hides one of these variables.")
        .example("to f :x end\nmake \"x 1 step [[] [x]] f 2", "x shadowed by local in procedure call"),
    command("unstep", "contents", |rt, i| watch(rt, i, |workspace| &mut workspace.stepped, false))
        .doc("Undoes `step`.")
        .example("step \"f unstep \"f show steppedp \"f", "false"),
    operation("stepped", "", |rt, _| {
        contents_list(rt, |workspace, kind| workspace.sorted(|name| workspace.stepped.contains(&(kind, name))))
    })
    .doc("A contents list of what is stepped.")
    .example("step \"f show stepped", "[[f] [] []]"),
    operation("steppedp stepped?", "contents", |rt, i| is_among(rt, i, |workspace| &workspace.stepped))
        .doc("Whether the first thing named is stepped.")
        .example("step \"f show steppedp \"f", "true"),
];
