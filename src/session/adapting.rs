//! Adapting a recording to a changed script, whose steps are not those that were recorded.

use std::fmt;
use std::ops::Range;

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
    /// its last visit. An entry keeps its step if the changed script does not come there, or takes very long to.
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
        self.visits(self.new, new, moved_offset(self.old, self.new, offset)).take(visit + 1).last()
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
}

fn is_gap(sign: char) -> bool {
    sign.is_whitespace() || "[],".contains(sign)
}

/// Where the statement at an offset of the old text starts in the new one, or what has taken its place.
///
/// If only numbers have changed, it is the word with the same index. Otherwise, since many statements start with the
/// same word, it compares lines, then in those that differ a command with the numbers after it, and then single words.
fn moved_offset(old: &str, new: &str, offset: usize) -> usize {
    let boundaries: [fn(char, char) -> bool; 3] = [
        |before, _| before == '\n',
        |before, sign| is_gap(before) && sign.is_alphabetic(),
        |before, sign| is_gap(before) && !is_gap(sign),
    ];
    let (old, new) = (&without_comments(old), &without_comments(new));
    let [old_words, new_words] = [old, new].map(|text| pieces(text, 0..text.len(), boundaries[2]).0);
    if let Ok(index) = old_words.binary_search(&offset)
        && old_words.len() == new_words.len()
        && without_numbers(old) == without_numbers(new)
    {
        return new_words[index];
    }
    // A diff takes a line that has moved for one that is gone.
    let line_start = old[..offset].rfind('\n').map_or(0, |at| at + 1);
    let line = old[line_start..].lines().next().unwrap_or_default();
    if let ([_], [moved]) = (&starts_of_line(old, line)[..], &starts_of_line(new, line)[..]) {
        return moved + offset - line_start;
    }
    let (mut old_part, mut new_part) = (0..old.len(), 0..new.len());
    for is_boundary in boundaries {
        let (old_starts, old_lines) = pieces(old, old_part, is_boundary);
        let (new_starts, new_lines) = pieces(new, new_part, is_boundary);
        let index = old_starts.partition_point(|&start| start <= offset) - 1;
        match moved_line(&old_lines, &new_lines, index) {
            Ok(moved) => return new_starts[moved] + offset - old_starts[index],
            Err([removed, added]) => {
                old_part = old_starts[removed.start]..old_starts[removed.end];
                new_part = new_starts[added.start]..new_starts[added.end];
            }
        }
    }
    new.len() - new[new_part.start..].trim_start_matches(is_gap).len()
}

/// A text with blanks in place of its comments' bytes.
fn without_comments(text: &str) -> String {
    let blanked = |line: &str| {
        let code = line.split(';').next().unwrap_or_default();
        code.to_owned() + &" ".repeat(line.len() - code.len())
    };
    text.split('\n').map(blanked).collect::<Vec<_>>().join("\n")
}

fn without_numbers(text: &str) -> String {
    text.replace(|sign: char| sign.is_ascii_digit() || "-.".contains(sign), "")
}

fn starts_of_line(text: &str, line: &str) -> Vec<usize> {
    text.lines().filter(|each| *each == line).map(|each| each.as_ptr() as usize - text.as_ptr() as usize).collect()
}

/// Cuts a part of a text into pieces. Gives their offsets, followed by the part's end, and a line for each piece.
fn pieces(text: &str, part: Range<usize>, is_boundary: fn(char, char) -> bool) -> (Vec<usize>, String) {
    let starts = text[part.clone()].char_indices().map(|(at, sign)| (part.start + at, sign));
    let is_start =
        |&(at, sign): &(usize, char)| at == part.start || text[..at].ends_with(|before| is_boundary(before, sign));
    let starts: Vec<_> = starts.filter(is_start).map(|(at, _)| at).chain([part.end]).collect();
    let line = |ends: &[usize]| text[ends[0]..ends[1]].trim_end_matches(is_gap).replace('\n', " ") + "\n";
    let lines = starts.windows(2).map(line).collect();
    (starts, lines)
}

/// The index that a line of `old` has in `new`. If it has changed, the error has the lines around it that were removed,
/// and those that were added in their place.
fn moved_line(old: &str, new: &str, index: usize) -> Result<usize, [Range<usize>; 2]> {
    let mut moved = index;
    for hunk in DiffOptions::new().set_context_len(0).create_patch(old, new).hunks() {
        let [removed, added] = [hunk.old_range(), hunk.new_range()].map(|lines| {
            // A range counts from 1, and an empty one starts at the line before it.
            let start = lines.start() - usize::from(!lines.is_empty());
            start..start + lines.len()
        });
        if removed.contains(&index) {
            return Err([removed, added]);
        } else if removed.end <= index {
            moved = added.end + (index - removed.end);
        }
    }
    Ok(moved)
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::{moved_offset, without_numbers};

    #[test]
    fn a_statement_is_found_again_among_others_that_start_alike() {
        let random = &mut ChaCha8Rng::seed_from_u64(1);
        for _ in 0..2000 {
            let gap = ["\n", " ", "\n  "][random.random_range(0..3)];
            let mut statement = |number: usize| format!("{} {number}", ["fd", "rt", "前进"][random.random_range(0..3)]);
            let (old, added): (Vec<_>, Vec<_>) =
                ((0..6).map(&mut statement).collect(), (6..9).map(statement).collect());
            let (mut new, kept) = (old.clone(), &old[random.random_range(0..6)]);
            new.retain(|each| each == kept || random.random_ratio(3, 4));
            for each in added {
                new.insert(random.random_range(0..=new.len()), each);
            }
            let (old, new) = (old.join(gap), new.join(gap));
            if without_numbers(&old) == without_numbers(&new) {
                continue;
            }
            assert_eq!(
                Some(moved_offset(&old, &new, old.find(kept).unwrap())),
                new.find(kept),
                "{kept} {old:?} {new:?}"
            );
        }
    }

    #[test]
    fn equal_lines_comments_and_a_moved_procedure_do_not_mislead() {
        for (old, new) in [
            ("fd 50\n^fd 50\nfd 50", "fd 6\n^fd 50\nfd 50"),
            ("fd 10\n^fd 20", "fd 1\nfd 10\n; fd 前进\n^fd 25"),
            ("fd 10\n^fd 20\nfd 30", "fd 1\nfd 10\n; fd 20\n^fd 30"),
            ("to a\n^fd 9\nend\nto b\nfd 1\nfd 2\nfd 3\nend", "to b\nfd 1\nfd 2\nfd 3\nend\nto a\n^fd 9\nend"),
        ] {
            let moved = moved_offset(&old.replace('^', ""), &new.replace('^', ""), old.find('^').unwrap());
            assert_eq!(Some(moved), new.find('^'), "{new}");
        }
    }

    #[test]
    fn a_statement_that_has_changed_or_gone_is_followed_to_its_place() {
        for (new, at) in [("rt 1\nfd 77\nlt 3", 5), ("rt 1\nbk 2\nlt 3", 5), ("rt 1\n  lt 3", 7), ("", 0)] {
            assert_eq!(moved_offset("rt 1\nfd 2\nlt 3", new, 5), at, "{new}");
        }
    }
}
