//! Counts solutions by dividing them into units of work for the kernel.
//!
//! On an empty board a unit is a *border*: the queens of the top and bottom rows and the outer
//! columns. Every solution has exactly one, and borders that are images of each other have equally
//! many solutions. So only one border of each family is searched, for an eighth of the work.
//! Around given queens or holes there is no symmetry to use, and a unit is a placement of the first free rows.
//!
//! The units depend on nothing but the board, so shards agree from machine to machine.

use crate::interrupt::Interruptible;
use crate::puzzles::Square;
use crate::puzzles::meter::WorkMeter;
use crate::puzzles::parallel::add_up;
use crate::puzzles::queens::Options;
use crate::puzzles::queens::holes::Holes;
use crate::puzzles::queens::kernel::{Counter, FreeRow, Kernel, MAX_COLUMNS};
use crate::puzzles::queens::lines::attack;
use crate::puzzles::queens::symmetry::Symmetry;
use crate::puzzles::random::Random;

/// A unit has at most this many queens besides the given ones.
pub(super) const UNIT_QUEENS: usize = 4;

pub(super) async fn count(options: &Options, kernel: Kernel, meter: &mut WorkMeter<'_>) -> Interruptible<u128> {
    let (size, given) = (options.size, &options.place);
    let holes = &Holes::new(&options.holes);
    let mut units = match options.is_empty_board() {
        true => borders(size, meter).await?,
        false => openings(size, given, holes),
    };
    // A fixed shuffle evens out the shards, and makes the share of units done a fair measure.
    let mut random = Random::new(0, 0);
    for index in 0..units.len() {
        let drawn = random.between(index, units.len());
        units.swap(index, drawn);
    }
    if let Some(shard) = options.shard {
        let mut numbers = 0..;
        units.retain(|_| numbers.next().is_some_and(|number| shard.owns(number)));
    }
    let (units, jobs) = (&units, units.len() as u64);
    let new_worker = || {
        let mut counter = Counter::new(kernel);
        async move |index: u64, meter: &mut WorkMeter| {
            units[index as usize].count(options, holes, &mut counter, meter).await
        }
    };
    add_up(options.threads, 0..jobs, jobs, meter, new_worker).await
}

/// The solutions of an empty board that each of the three turns keeps, added up.
pub(super) async fn kept_by_turns(size: u32, meter: &mut WorkMeter<'_>) -> Interruptible<u128> {
    let mut total = 0;
    for unit in borders(size, meter).await? {
        total += unit.kept_by_turns(size, meter).await? * u128::from(unit.images);
    }
    Ok(total)
}

/// A unit of work: the solutions that include these queens.
struct Unit {
    queens: Vec<Square>,
    /// How many units it stands for, itself included.
    images: u32,
}

impl Unit {
    async fn count(
        &self,
        options: &Options,
        holes: &Holes,
        counter: &mut Counter,
        meter: &mut WorkMeter<'_>,
    ) -> Interruptible<u128> {
        let size = options.size;
        let solutions = counter.count(&free_rows(size, &self.queens, holes), meter).await?;
        if !options.unique {
            return Ok(solutions * u128::from(self.images));
        }
        // Burnside's lemma, over the symmetries that keep this border.
        Ok((solutions + self.kept_by_turns(size, meter).await?) / u128::from(8 / self.images))
    }

    /// The solutions that each turn keeps, added up. No mirroring keeps any, since a queen and her
    /// mirror image attack each other.
    async fn kept_by_turns(&self, size: u32, meter: &mut WorkMeter<'_>) -> Interruptible<u128> {
        let mut kept_by = async |turn| count_symmetric(size, self.queens.clone(), turn, meter).await;
        Ok(match self.images {
            8 => 0,
            4 => kept_by(Symmetry::HALF_TURN).await?,
            _ => kept_by(Symmetry::HALF_TURN).await? + 2 * kept_by(Symmetry::QUARTER_TURN).await?,
        })
    }
}

/// The rows without a queen, each with the columns that the queens leave it.
fn free_rows(size: u32, queens: &[Square], holes: &Holes) -> Vec<FreeRow> {
    let empty = (0..size).filter(|&row| queens.iter().all(|queen| queen.row != row));
    empty.map(|number| FreeRow { number, allowed: allowed_columns(size, queens, holes, number) }).collect()
}

fn allowed_columns(size: u32, queens: &[Square], holes: &Holes, row: u32) -> u32 {
    let all = u32::MAX >> (MAX_COLUMNS - size) & !holes.word_from(Square::new(row, 0)) as u32;
    queens.iter().fold(all, |allowed, queen| {
        let (column, distance) = (1 << queen.column, queen.row.abs_diff(row));
        allowed & !(column | column << distance | column >> distance)
    })
}

/// The squares of the first row without a queen that no queen attacks, unless all rows have one.
fn next_choices(size: u32, queens: &[Square], holes: &Holes) -> Option<impl Iterator<Item = Square> + use<>> {
    let filled = queens.iter().fold(0_u64, |rows, q| rows | 1 << q.row);
    let row = Some(filled.trailing_ones()).filter(|&row| row < size)?;
    let allowed = allowed_columns(size, queens, holes, row);
    let columns = (0..size).filter(move |column| allowed >> column & 1 == 1);
    Some(columns.map(move |column| Square::new(row, column)))
}

/// Adds a queen unless she is attacked. A queen that is already there counts as added.
fn add_queen(queens: &mut Vec<Square>, queen: Square) -> bool {
    if queens.contains(&queen) {
        return true;
    }
    let is_safe = !queens.iter().any(|&other| attack(other, queen));
    queens.extend(is_safe.then_some(queen));
    is_safe
}

/// One border from each family of images.
async fn borders(size: u32, meter: &mut WorkMeter<'_>) -> Interruptible<Vec<Unit>> {
    let last = size - 1;
    let mut units = Vec::new();
    let mut queens = Vec::new();
    let pairs = || (0..size).flat_map(|first| (0..size).map(move |second| (first, second)));
    // The other side queens have a mirror image of lower rank.
    let sides = pairs().filter(|&(left, right)| left < right && left + right <= last);
    for ((left, right), (top, bottom)) in sides.flat_map(|s| pairs().map(move |ends| (s, ends))) {
        meter.work(8)?;
        meter.pause().await;
        // A queen in a corner serves two lines, and so appears twice.
        let border = [(left, 0), (right, last), (0, top), (last, bottom)].map(|(row, column)| Square::new(row, column));
        queens.clear();
        if !border.iter().all(|&queen| add_queen(&mut queens, queen)) {
            continue;
        }
        let rank_of = |symmetry: Symmetry| rank(border.map(|q| symmetry.apply(q, size)), last);
        let own = rank(border, last);
        if Symmetry::all().all(|symmetry| rank_of(symmetry) >= own) {
            let keeping = Symmetry::all().filter(|&symmetry| rank_of(symmetry) == own);
            units.push(Unit { queens: queens.clone(), images: 8 / keeping.count() as u32 });
        }
    }
    Ok(units)
}

/// Orders the images of a border. Side queens in early rows come first: they prune the search
/// while it is still narrow.
fn rank(border: [Square; 4], last: u32) -> [u32; 4] {
    let [mut left, mut right, mut top, mut bottom] = [0; 4];
    for Square { row, column } in border {
        left = if column == 0 { row } else { left };
        right = if column == last { row } else { right };
        top = if row == 0 { column } else { top };
        bottom = if row == last { column } else { bottom };
    }
    [left + right, left, top, bottom]
}

/// The units of a board that is not empty: every way to fill its first three free rows.
fn openings(size: u32, given: &[Square], holes: &Holes) -> Vec<Unit> {
    let mut placements = vec![given.to_vec()];
    for _ in 1..UNIT_QUEENS {
        let extended = placements.iter().flat_map(|queens| {
            let choices = next_choices(size, queens, holes).into_iter().flatten();
            choices.map(move |queen| [queens.as_slice(), &[queen]].concat())
        });
        placements = extended.collect();
    }
    let unit = |queens| Unit { queens, images: 1 };
    placements.into_iter().map(unit).collect()
}

/// The solutions that include `queens` and that `turn` keeps. Queens come with their images, so these are few.
async fn count_symmetric(
    size: u32,
    mut queens: Vec<Square>,
    turn: Symmetry,
    meter: &mut WorkMeter<'_>,
) -> Interruptible<u128> {
    // Squares to try, each with the number of queens that stand before it.
    let mut pending = Vec::new();
    let (mut total, mut is_safe) = (0, true);
    loop {
        if is_safe {
            match next_choices(size, &queens, &Holes::default()) {
                Some(choices) => pending.extend(choices.map(|queen| (queens.len(), queen))),
                None => total += 1,
            }
        }
        let Some((before, queen)) = pending.pop() else { return Ok(total) };
        meter.work(32)?;
        meter.pause().await;
        queens.truncate(before);
        let mut images =
            std::iter::successors(Some(queen), |&image| Some(turn.apply(image, size)).filter(|&next| next != queen));
        is_safe = images.all(|image| add_queen(&mut queens, image));
    }
}
