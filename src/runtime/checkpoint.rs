//! Saving the state in which a debugged run started, and restoring it to go back.
//!
//! Tables are copied, and share their values. An array or a list that is changed in place would change
//! in the copy too, so each is saved just before its first change.

use rustc_hash::FxHashSet;

use super::streams::Streams;
use super::{Runtime, ScriptRng, Workspace};
use crate::turtle::World;
use crate::value::{Charge, List, Value};

pub struct Checkpoint {
    workspace: Workspace,
    world: World,
    streams: Streams,
    random: ScriptRng,
    caught: List,
    gensym_count: u64,
    /// The number of source texts. Later ones are dropped on a return.
    sources: usize,
    /// What has been changed in place: each array with its old items, and each list with its old first item and rest.
    changed: Vec<(Value, Vec<Value>, Charge)>,
    /// The identities of the values in `changed`.
    identities: FxHashSet<usize>,
}

impl Checkpoint {
    #[cold]
    pub(super) fn save(&mut self, value: &Value) {
        if value.identity().is_some_and(|identity| self.identities.insert(identity)) {
            let parts: Vec<_> = match value {
                Value::Array(array) => array.iter().collect(),
                other => other
                    .list()
                    .and_then(List::split)
                    .into_iter()
                    .flat_map(|(first, rest)| [first, rest.into()])
                    .collect(),
            };
            let charge = Charge::new(96 + size_of_val(&*parts));
            self.changed.push((value.clone(), parts, charge));
        }
    }
}

impl Runtime {
    pub fn set_checkpoint(&mut self) {
        // What has been printed stays printed.
        let kept = std::mem::take(&mut self.streams.kept);
        self.checkpoint = Some(Box::new(Checkpoint {
            workspace: self.workspace.clone(),
            world: self.world.clone(),
            streams: self.streams.clone(),
            random: self.random.clone(),
            caught: self.caught.clone(),
            gensym_count: self.gensym_count,
            sources: self.sources.count(),
            changed: Vec::new(),
            identities: FxHashSet::default(),
        }));
        self.streams.kept = kept;
    }

    pub fn return_to_checkpoint(&mut self) {
        let Some(checkpoint) = &mut self.checkpoint else { return };
        checkpoint.identities.clear();
        for (value, parts, _) in checkpoint.changed.drain(..) {
            match (&value, &parts[..]) {
                (Value::Array(array), _) => {
                    parts.into_iter().enumerate().for_each(|(offset, item)| _ = array.set(offset, item))
                }
                (Value::List(list), [first, Value::List(rest)]) => {
                    list.set_first(first.clone());
                    list.set_rest(rest.clone());
                }
                _ => {}
            }
        }
        (self.workspace, self.world) = (checkpoint.workspace.clone(), checkpoint.world.clone());
        self.streams = Streams { kept: std::mem::take(&mut self.streams.kept), ..checkpoint.streams.clone() };
        (self.random, self.caught, self.gensym_count) =
            (checkpoint.random.clone(), checkpoint.caught.clone(), checkpoint.gensym_count);
        self.sources.truncate(checkpoint.sources);
        self.forget_warnings();
        self.meter.renew();
    }
}
