//! The parts of a count: what each says of itself, and `turtle queens --merge`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use turtle_logo::puzzles::queens::Options;
use turtle_logo::puzzles::{Outcome, Square};

use super::flags::SharedFlags;
use super::json;
use super::output::{self, Output};
use crate::failure::Failure;

/// It must rise whenever a part comes to hold other solutions.
const DIVISION: u32 = 1;
/// No part's file is anywhere near this long.
const MOST_BYTES: u64 = 16 << 20;
const MOST_NAMED: usize = 20;

/// Which part of which count a result is.
#[derive(Serialize, Deserialize)]
pub struct Identity {
    part: u32,
    #[serde(flatten)]
    whole: Whole,
}

#[derive(Serialize, Deserialize, PartialEq)]
struct Whole {
    parts: u32,
    size: u32,
    unique: bool,
    /// From 0 and in order, whatever `--origin` was.
    place: Vec<[u32; 2]>,
    holes: Vec<[u32; 2]>,
    division: u32,
}

impl Identity {
    pub fn of(options: &Options) -> Option<Self> {
        let ordered = |squares: &[Square]| {
            Vec::from_iter(BTreeSet::from_iter(squares.iter().map(|&square| json::square(square, 0))))
        };
        let (place, holes) = (ordered(&options.place), ordered(&options.holes));
        let (shard, size, unique) = (options.shard?, options.size, options.unique);
        Some(Self {
            part: shard.part(),
            whole: Whole { parts: shard.parts(), size, unique, place, holes, division: DIVISION },
        })
    }
}

impl Whole {
    /// How it differs from another that is not equal to it.
    fn contrast(&self, other: &Self) -> String {
        if self.size != other.size {
            format!("counts {} queens, not {}", self.size, other.size)
        } else if self.parts != other.parts {
            format!("is one of {} parts, not {}", self.parts, other.parts)
        } else if self.unique != other.unique {
            format!("was counted {} --unique", if self.unique { "with" } else { "without" })
        } else if self.place != other.place {
            "has other queens in --place".into()
        } else if self.holes != other.holes {
            "has other holes".into()
        } else {
            "comes from a version of turtle that divides the work differently".into()
        }
    }
}

#[derive(Deserialize)]
struct Report {
    count_text: Option<String>,
    shard: Option<Identity>,
}

fn read(path: &Path) -> Result<(Identity, u128), String> {
    let file = File::open(path).map_err(|error| format!("can't be read: {error}"))?;
    let report: Report = serde_json::from_reader(BufReader::new(file).take(MOST_BYTES)).map_err(|error| {
        if error.is_io() {
            format!("can't be read: {error}")
        } else if error.is_eof() {
            "is empty or cut short; count that part again".into()
        } else {
            "is not what --shard prints with --json".to_owned()
        }
    })?;
    let identity = report.shard.filter(|shard| (1..=shard.whole.parts).contains(&shard.part));
    let identity = identity.ok_or("does not say which part it is; count that again with --shard and --json")?;
    let count = report.count_text.and_then(|digits| digits.parse().ok());
    Ok((identity, count.ok_or("has no count, because it was interrupted; count that part again")?))
}

/// The parts up to `parts` that are not among the sorted `present`, as `3, 7-9`.
fn missing(present: impl Iterator<Item = u32>, parts: u32) -> Vec<String> {
    let mut next = 1;
    let gap_before = |part: u64| match (std::mem::replace(&mut next, part + 1), part - 1) {
        (first, last) if first > last => None,
        (first, last) if first == last => Some(first.to_string()),
        (first, last) => Some(format!("{first}-{last}")),
    };
    present.map(u64::from).chain([u64::from(parts) + 1]).filter_map(gap_before).collect()
}

pub fn merge(paths: &[PathBuf], flags: &SharedFlags, out: &mut Output) -> Result<(), Failure> {
    let mut counts = BTreeMap::<u32, (u128, &Path)>::new();
    let (mut first, mut faults) = (None::<(Whole, &Path)>, Vec::new());
    for path in paths {
        let added = read(path).and_then(|(Identity { part, whole }, count)| {
            match (&first, counts.get(&part)) {
                (Some((expected, other)), _) if whole != *expected => {
                    return Err(format!("{}, unlike {}", whole.contrast(expected), other.display()));
                }
                (_, Some((_, other))) => return Err(format!("is part {part}, and so is {}", other.display())),
                _ => counts.insert(part, (count, path)),
            };
            first.get_or_insert((whole, path.as_path()));
            Ok(())
        });
        faults.extend(added.err().map(|fault| format!("{} {fault}", path.display())));
    }
    if faults.len() > MOST_NAMED {
        let more = faults.drain(MOST_NAMED..).count();
        faults.push(format!("... and {more} more"));
    }
    if let Some((Whole { parts, .. }, _)) = first.filter(|(whole, _)| counts.len() < whole.parts as usize) {
        faults.push(format!("missing of the {parts} parts: {}", missing(counts.keys().copied(), parts).join(", ")));
    }
    if !faults.is_empty() {
        return Err(Failure::Usage(format!("these parts do not make one whole count\n  {}", faults.join("\n  "))));
    }
    let total = counts.values().try_fold(0_u128, |total, (count, _)| total.checked_add(*count));
    let total = total.ok_or_else(|| Failure::Usage("the parts' counts are too large to be true".into()))?;
    output::print_count(Ok(total), Outcome::Impossible("there is no solution".into()), flags, out)
}
