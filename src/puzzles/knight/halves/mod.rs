//! Counts the knight's tours of a narrow board by halves, which reaches the chessboard.
//!
//! A knight cannot jump over two rows, so the two middle rows cut the board. Each half is swept from
//! its edge, square by square, choosing the moves of each square. All that matters for the rest is
//! the state of the frontier: how many moves each square has there (its degree), and which squares
//! are the two tips of one path (the matching). Choices that leave the same state are counted
//! together, and those that close a cycle are dropped.
//!
//! Every move belongs to just one half, so a closed tour is just one pair of states whose degrees add
//! up to 2 on every middle square and whose matchings make a single cycle. An open tour is a cycle
//! through an extra square that is a move away from wherever it may end.
//!
//! If both ends are given, they need no extra square, for which a board of 8 has no room. The path from the first end
//! that a half meets has a *loose* tip, which is its own mate, until the other end or the other half's loose tip closes it.
//!
//! If each half is the other upside down, one sweep serves for both.

mod capacity;
mod cycles;
mod estimate;
mod group;
mod join;
mod layout;
mod memory;
mod pages;
mod plan;
mod state;
mod sweep;
mod table;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod x86;

use dashu_int::UBig;

use super::Options;
use super::residues::{self, Residue};
use crate::puzzles::Error;
use crate::puzzles::meter::WorkMeter;
use join::Join;
pub(super) use layout::Layout;
use layout::Role;
use memory::Budget;
use pages::PagePool;
use plan::{MiddleMoves, Plan};
use state::Degrees;

/// The number of undirected tours.
pub(super) async fn count(layout: &Layout, options: &Options, meter: &mut WorkMeter<'_>) -> Result<UBig, Error> {
    let other = layout.upside_down();
    let plans = plans(layout, &other);
    let estimate = estimate::peak_bytes(&plans, options.count_memory, meter).await?;
    memory::admit(estimate, layout, options)?;
    residues::exact(async |modulus| count_modulo(modulus, layout, &plans, estimate, options, meter).await).await
}

/// Refuses at once a series of counts on one board, of which one cannot fit, with the need of the largest.
pub(super) async fn admit_all(layouts: &[Layout], options: &Options, meter: &mut WorkMeter<'_>) -> Result<(), Error> {
    let mut largest = 0.0_f64;
    for layout in layouts {
        let other = layout.upside_down();
        largest = largest.max(estimate::peak_bytes(&plans(layout, &other), options.count_memory, meter).await?);
    }
    layouts.first().map_or(Ok(()), |layout| memory::admit(largest, layout, options))
}

/// The sweep of each half, or one for both. `other` is the layout upside down.
fn plans<'a>(layout: &'a Layout, other: &'a Layout) -> Vec<Plan<'a>> {
    let rows = (layout.length - 1) / 2;
    match layout.length.is_multiple_of(2) {
        true if other == layout => vec![Plan::new(layout, rows, MiddleMoves::Half)],
        true => [layout, other].map(|half| Plan::new(half, rows, MiddleMoves::Half)).into(),
        // The middle moves multiply the states, so the smaller half takes them.
        false => vec![Plan::new(layout, rows, MiddleMoves::Nothing), Plan::new(other, rows - 1, MiddleMoves::All)],
    }
}

/// Sweeps each half, and joins them.
async fn count_modulo(
    modulus: u32,
    layout: &Layout,
    plans: &[Plan<'_>],
    estimate: f64,
    options: &Options,
    meter: &mut WorkMeter<'_>,
) -> Result<Residue, Error> {
    // In the progress reports, the sweeps are the first half of the work and the join is the second.
    let (work, mut done) = (plans.iter().flat_map(|plan| &plan.steps).map(|step| step.size).sum::<f64>(), 0.0);
    let (pool, mut tables, mut is_reduced) = (PagePool::default(), Vec::new(), false);
    let mut budget = Budget::new(options, plans, estimate, &pool);
    for plan in plans {
        let mut table = table::initial(&pool, meter)?;
        for step in &plan.steps {
            meter.reached(done as u64, 2 * work as u64);
            table = sweep::advance(table, step, modulus, &pool, &budget, meter).await?;
            budget.note_table(&table)?;
            is_reduced |= table.values().any(|shard| shard.is_reduced);
            done += step.size;
        }
        budget.keep_table();
        tables.push(table);
    }

    let (top, bottom, width) = (&plans[0], &plans[plans.len() - 1], layout.width);
    // Halves of odd width and even length share two middle moves that are each other's mirror image.
    let is_symmetric = layout.is_own_mirror_image() && (layout.length % 2 == 1 || width.is_multiple_of(2));
    let join = Join {
        top: &tables[0],
        bottom: &tables[plans.len() - 1],
        complete: Degrees(2 * (top.units(|place| layout.role(place) != Role::Hole) | top.extra_unit())),
        to_bottom: top.places_in(bottom, |(row, column)| (1 - row, column)),
        to_top: bottom.places_in(top, |(row, column)| (1 - row, column)),
        mirror: is_symmetric.then(|| top.places_in(top, |(row, column)| (row, width - 1 - column))),
    };
    Ok(Residue { value: join.run(if budget.threads() > 1 { options.threads } else { 1 }, meter).await?, is_reduced })
}
