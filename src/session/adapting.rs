//! Adapting a recording to a changed script, whose steps are not those that were recorded.

use std::fmt;

use diffy::DiffOptions;

use super::Session;
use crate::timeline::{Breakpoint, Moment, Recording};
use crate::vm::{Status, Stop};

/// The most work for one trial of a script. One that has not ended by then may be endless.
const TRIAL_STEPS: u64 = 1_000_000;
/// The most visits to one statement that are counted.
const MOST_VISITS: usize = 10_000;

/// A change of a script's text, to which a [`Recording`] can be adapted.
pub struct ScriptChange<'a> {
    /// The script's name.
    pub name: &'a str,
    /// The text that was recorded.
    pub old: &'a str,
    /// The text as it is now.
    pub new: &'a str,
    /// Gives a session like the one that the timeline starts in. The scripts are tried there.
    pub new_session: &'a dyn Fn() -> Session,
}

impl fmt::Debug for ScriptChange<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ScriptChange").field("name", &self.name).finish_non_exhaustive()
    }
}

impl ScriptChange<'_> {
    /// Moves each entry that was typed in the middle of the script to the same visit of the same statement, or else to
    /// its last visit. An entry keeps its step if its statement is gone, or takes very long to reach.
    pub fn move_entries(&self, recording: &Recording) -> Recording {
        let mut moved = recording.clone();
        for (index, step) in recording.script_entries().filter(|_| self.old != self.new) {
            if let Some(step) = self.moved_step(step, recording, &moved.before_entry(index)) {
                moved.move_entry(index, step);
            }
        }
        moved
    }

    /// Lets the last run go on to its end, and so the script, if it was stopped before further entries and soon ends.
    pub fn remove_stops(&self, recording: &Recording) -> Recording {
        recording.without_stops(|unstopped| {
            let mut session = self.opened(self.new, unstopped);
            session.timeline().seek(u64::MAX);
            session.resume(TRIAL_STEPS);
            session.timeline().is_complete()
        })
    }

    fn opened(&self, text: &str, recording: &Recording) -> Session {
        let mut session = (self.new_session)();
        session.timeline().open(self.name, text, recording);
        session
    }

    fn moved_step(&self, step: u64, old: &Recording, new: &Recording) -> Option<u64> {
        let mut session = self.opened(self.old, old);
        session.timeline().seek(step);
        session.resume(TRIAL_STEPS);
        let is_there = session.timeline().step() == step && *session.timeline().moment() == Moment::Statement;
        let place = session.calls().next()?.location.filter(|place| is_there && place.file == self.name)?;
        let offset = place.span.start.offset;
        let visit = self.visits(self.old, old, offset).position(|visited| visited == step)?;
        self.visits(self.new, new, self.moved_offset(offset)?).take(visit + 1).last()
    }

    /// The steps at which a script comes to the statement at an offset.
    fn visits(&self, text: &str, recording: &Recording, offset: usize) -> impl Iterator<Item = u64> + use<> {
        let mut session = self.opened(text, recording);
        session.breakpoints_mut().push(Breakpoint::Statement(self.name.into(), offset));
        let next_stop = move || match session.resume(TRIAL_STEPS) {
            Status::Stopped(Stop::Breakpoint) => Some(Some(session.timeline().step())),
            Status::Stopped(_) | Status::Sleeping(_) => Some(None),
            _ => None,
        };
        std::iter::from_fn(next_stop).take(MOST_VISITS).flatten()
    }

    /// Where the statement at an offset of the old text starts in the new one.
    fn moved_offset(&self, offset: usize) -> Option<usize> {
        let (old, new) = (words(self.old), words(self.new));
        let index = old.iter().position(|(at, _)| *at == offset)?;
        let [before, after] =
            [&old, &new].map(|words| words.iter().flat_map(|(_, word)| [word, "\n"]).collect::<String>());
        let mut moved = index;
        for hunk in DiffOptions::new().set_context_len(0).create_patch(&before, &after).hunks() {
            // A range counts from 1, and an empty one starts at the line before it.
            let (removed, added) = (hunk.old_range(), hunk.new_range());
            let start = removed.start() - usize::from(!removed.is_empty());
            if (start..start + removed.len()).contains(&index) {
                return None;
            } else if start <= index {
                moved = moved + added.len() - removed.len();
            }
        }
        new.get(moved).map(|(at, _)| *at)
    }
}

/// A text's words, with their offsets.
fn words(text: &str) -> Vec<(usize, &str)> {
    let words = text.split(|sign: char| sign.is_whitespace() || "[],".contains(sign)).filter(|word| !word.is_empty());
    words.map(|word| (word.as_ptr() as usize - text.as_ptr() as usize, word)).collect()
}
