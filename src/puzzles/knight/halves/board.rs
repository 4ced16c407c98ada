//! Cuts a board in two, sweeps each half, and joins them.

use super::join::Join;
use super::pages::Pool;
use super::plan::{Plan, Share};
use super::{sweep, table};
use crate::puzzles::progress::{StepCounter, Stopped};

/// A board with its short side across: from 3 to 8 wide, or to 7 for open tours, and at least 4 long.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Board {
    pub width: usize,
    pub length: usize,
    pub closed: bool,
}

impl Board {
    pub fn has_odd_area(self) -> bool {
        self.width * self.length % 2 == 1
    }

    /// The number of undirected cycles, or of directed open tours.
    pub fn count(self, threads: usize, meter: &mut StepCounter) -> Result<u128, Stopped> {
        let rows = (self.length - 1) / 2;
        let plans = if self.length.is_multiple_of(2) {
            vec![Plan::new(self, rows, Share::Half)]
        } else {
            // The middle moves multiply the states, so the smaller half takes them.
            vec![Plan::new(self, rows, Share::Nothing), Plan::new(self, rows - 1, Share::All)]
        };
        // For the watcher, the sweeps are the first half of the work and the join is the second.
        let (steps, mut done) = (plans.iter().map(|plan| plan.steps.len() as u64).sum::<u64>(), 0);
        let (pool, mut tables) = (Pool::default(), Vec::new());
        for plan in &plans {
            let mut table = table::initial(&pool, meter)?;
            for step in &plan.steps {
                meter.reached(done, 2 * steps);
                table = sweep::advance(table, step, &pool, threads, meter)?;
                done += 1;
            }
            tables.push(table);
        }

        let (top, bottom) = (0, plans.len() - 1);
        let flipped = |(row, column)| (1 - row, column);
        let mirrored = |(row, column)| (row, self.width - 1 - column);
        // Equal halves of odd width share two middle moves that are each other's mirror image.
        let is_symmetric = top != bottom || self.width.is_multiple_of(2);
        let join = Join {
            top: &tables[top],
            bottom: &tables[bottom],
            slots: 2 * self.width + usize::from(!self.closed),
            to_bottom: plans[top].places_in(&plans[bottom], flipped),
            to_top: plans[bottom].places_in(&plans[top], flipped),
            mirror: is_symmetric.then(|| plans[top].places_in(&plans[top], mirrored)),
        };
        let cycles = join.run(threads, meter, |meter, done, jobs| meter.reached(jobs + done, 2 * jobs))?;
        Ok(if self.closed { cycles } else { 2 * cycles })
    }
}
