//! All the states after one step, grouped by their degrees.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::pages::{Entries, Pool};
use super::state::{Degrees, Entry};
use crate::puzzles::progress::{StepCounter, Stopped};

/// The degrees in a shard differ only in these low bits, which are nine slots.
pub(super) const SHARD_SHIFT: u32 = 18;

/// The shards by their numbers. Each is freed when the last job that reads it is done.
pub(super) type Table<'a> = BTreeMap<u32, Arc<Shard<'a>>>;

pub(super) fn shard_number(degrees: Degrees) -> u32 {
    degrees.0 >> SHARD_SHIFT
}

/// As much of a table as one job writes.
pub(super) struct Shard<'a> {
    /// Those of each group, in rising order.
    pub degrees: Vec<Degrees>,
    /// Where the entries of each group start, and where the last ends.
    bounds: Vec<u32>,
    entries: Entries<'a>,
}

impl<'a> Shard<'a> {
    pub fn new(pool: &'a Pool, groups: usize) -> Self {
        let mut bounds = Vec::with_capacity(groups + 1);
        bounds.push(0);
        Self { degrees: Vec::with_capacity(groups), bounds, entries: Entries::new(pool) }
    }

    pub fn push(&mut self, degrees: Degrees, group: &[Entry], meter: &mut StepCounter) -> Result<(), Stopped> {
        if !group.is_empty() {
            self.entries.append(group, meter)?;
            self.degrees.push(degrees);
            self.bounds.push(self.entries.len() as u32);
        }
        Ok(())
    }

    pub fn range(&self, group: usize) -> Range<usize> {
        self.bounds[group] as usize..self.bounds[group + 1] as usize
    }

    /// The entries of a group, a page at most at a time.
    pub fn group(&self, group: usize) -> impl Iterator<Item = &[Entry]> {
        self.entries.slices(self.range(group))
    }
}

/// The table before any move is chosen.
pub(super) fn initial<'a>(pool: &'a Pool, meter: &mut StepCounter) -> Result<Table<'a>, Stopped> {
    let mut shard = Shard::new(pool, 1);
    shard.push(Degrees::default(), &[Entry { ways: 1, ..Entry::default() }], meter)?;
    Ok(Table::from([(0, Arc::new(shard))]))
}

pub(super) fn find<'a>(table: &'a Table, degrees: Degrees) -> Option<impl Iterator<Item = &'a [Entry]>> {
    let shard = table.get(&shard_number(degrees))?;
    Some(shard.group(shard.degrees.binary_search(&degrees).ok()?))
}
