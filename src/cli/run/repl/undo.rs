//! The REPL's `reset` and `undo`. `undo` takes back a change to the drawing, or a `reset`.

use std::collections::{HashMap, HashSet, VecDeque};

use turtle_logo::{Bookmark, Error, Session};

use super::{Repl, definitions};
use crate::report::{self, Failure};
use crate::run::known_files::KnownFiles;
use crate::words::words;

const MOST_STEPS: usize = 50;

/// What was there before an entry.
enum UndoStep {
    Drawing(Bookmark),
    /// The session as a saved workspace. As text it takes none of the new session's memory.
    Reset(String, KnownFiles),
}

impl UndoStep {
    fn is_drawing(&self) -> bool {
        matches!(self, Self::Drawing(_))
    }

    fn bytes(&self) -> usize {
        if let Self::Reset(state, _) = self { state.len() } else { 0 }
    }
}

/// The steps that can be taken back, the oldest first.
pub struct UndoHistory {
    steps: VecDeque<UndoStep>,
    /// The memory that the workspaces before resets may take.
    most_bytes: usize,
    /// The versions of definitions that `load` has made since a reset.
    loaded: HashSet<u64>,
}

impl UndoHistory {
    pub fn new(most_bytes: usize) -> Self {
        Self { steps: VecDeque::new(), most_bytes, loaded: HashSet::new() }
    }

    pub fn add_drawing(&mut self, bookmark: Bookmark, session: &mut Session) {
        self.add(UndoStep::Drawing(bookmark), session);
    }

    /// Adds a step, and drops the oldest ones that exceed the limits: drawings first, and never the last reset.
    fn add(&mut self, step: UndoStep, session: &mut Session) {
        self.steps.push_back(step);
        let last_reset = self.steps.iter().rev().find(|step| !step.is_drawing()).map_or(0, UndoStep::bytes);
        let most_bytes = self.most_bytes.max(last_reset);
        while self.steps.len() > MOST_STEPS || self.steps.iter().map(UndoStep::bytes).sum::<usize>() > most_bytes {
            let oldest = self.steps.iter().position(UndoStep::is_drawing).filter(|_| self.steps.len() > MOST_STEPS);
            if let Some(UndoStep::Drawing(bookmark)) = self.steps.remove(oldest.unwrap_or(0)) {
                session.timeline().forget(bookmark);
            }
        }
    }
}

impl Repl<'_> {
    /// Runs an entry. If a reset can be undone, it notes what the entry's `load`s define.
    pub(super) fn tracking_loads<T>(&mut self, entry: &str, run: impl FnOnce(&mut Self) -> T) -> T {
        let follows_reset = !self.history.steps.iter().all(UndoStep::is_drawing);
        if !follows_reset {
            self.history.loaded.clear();
        }
        let loading = follows_reset.then(|| self.analysed(entry)).filter(|entry| entry.may_call(&["load"]));
        // What a loading entry defines in its own text has not come from a file.
        let typed = loading.as_ref().map(definitions::written_in);
        if typed.is_none() && self.history.loaded.is_empty() {
            return run(self);
        }
        let (before, result) = (self.versions(), run(self));
        for (version, name) in self.versions().into_iter().filter(|(version, _)| !before.contains_key(version)) {
            if typed.as_ref().is_some_and(|typed| !typed.contains(&name.in_lower_case())) {
                self.history.loaded.insert(version);
            } else {
                self.history.loaded.remove(&version);
            }
        }
        result
    }

    fn versions(&mut self) -> HashMap<u64, definitions::DefinedName> {
        let all = self.runner.without_limits(definitions::all);
        all.into_iter().map(|(name, value)| (definitions::version(&name, &value), name)).collect()
    }

    pub(super) fn reset(&mut self) -> Result<(), Failure> {
        self.close_files();
        let state = self.runner.saved_state().ok();
        if state.is_none() && !self.runner.console.confirm(&words!("reset-for-good")) {
            return Ok(());
        }
        self.autosave.keep(std::mem::take(&mut self.is_loaded), || state.as_deref());
        self.autosave.begin_next();
        let old = self.runner.reset()?;
        if state.is_some() {
            self.runner.session.timeline().inherit_bookmarks(old);
        }
        self.has_changed = false;
        let known = std::mem::take(&mut self.runner.console.state().known);
        match state {
            Some(state) if self.autosave.is_empty(&state) => {}
            Some(state) => self.history.add(UndoStep::Reset(state, known), &mut self.runner.session),
            None => self.history.steps.clear(),
        }
        let can_undo = !self.history.steps.is_empty();
        report::say(&if can_undo { words!("reset-can-be-undone") } else { words!("workspace-reset") });
        Ok(())
    }

    pub(super) fn undo(&mut self) -> Result<(), Failure> {
        match self.history.steps.pop_back().ok_or_else(|| Failure::Usage(words!("nothing-to-undo")))? {
            UndoStep::Drawing(bookmark) => {
                // A bookmark lapses when memory is short, and so have all before it. A reset may still be undone.
                if !self.runner.session.timeline().restore(bookmark) {
                    return self.undo();
                }
            }
            UndoStep::Reset(state, known) => {
                self.close_files();
                if let Err(failure) = self.undo_reset(&state) {
                    self.history.steps.push_back(UndoStep::Reset(state, known));
                    return Err(failure);
                }
                // A file that was loaded since may hold definitions that are now dropped, so `save` must ask again.
                self.runner.console.state().known = known;
                report::say(&words!("reset-undone"));
            }
        }
        (self.has_changed, self.is_loaded) = (true, false);
        self.runner.console.begin(self.runner.args);
        self.runner.console.restore()?;
        self.show()
    }

    /// Undoes a reset: restores the workspace `earlier`, and lays what has been defined since on top of it.
    /// A definition that was only loaded since does not replace an earlier one, because its file still has it.
    fn undo_reset(&mut self, earlier: &str) -> Result<(), Failure> {
        let later = self.runner.saved_state().map_err(|error| report::error(&error))?;
        let present = self.runner.reset()?;
        let loaded = &self.history.loaded;
        let all =
            |session: &mut Session| if loaded.is_empty() { Default::default() } else { definitions::all(session) };
        let result = self.runner.without_limits(|session| {
            definitions::run_entry(session, "<undo>", earlier)?;
            let drawing = session.timeline().bookmark();
            let mut old = all(session);
            definitions::run_entry(session, "<undo>", &later)?;
            for (name, new) in all(session) {
                if let Some(old) = old.remove(&name).filter(|_| loaded.contains(&definitions::version(&name, &new))) {
                    definitions::define(session, &name, old)?;
                }
            }
            session.timeline().restore(drawing);
            Ok(())
        });
        match result {
            Ok(()) => self.runner.session.timeline().inherit_bookmarks(present),
            Err(_) => self.runner.session = present,
        }
        result.map_err(|error: Error| report::error(&error))
    }
}
