//! How many states a table could hold, if only the degrees and the colours of its squares limited them.

use std::ops::RangeInclusive;

/// The most squares of one colour in a frontier.
const MOST: usize = super::state::SLOTS / 2 + 2;

/// For each number of tips and of full squares, how many choices of degrees in these ranges have them.
fn choices(degrees: impl Iterator<Item = RangeInclusive<usize>>) -> [[f64; MOST + 1]; MOST + 1] {
    let mut counts = [[0.0; MOST + 1]; MOST + 1];
    counts[0][0] = 1.0;
    for (before, range) in degrees.enumerate().take(MOST) {
        let [none, one, two] = [0, 1, 2].map(|degree| f64::from(range.contains(&degree)));
        for tips in (0..=before).rev() {
            for full in (0..=before - tips).rev() {
                let count = counts[tips][full];
                counts[tips][full] = none * count;
                counts[tips + 1][full] += one * count;
                counts[tips][full + 1] += two * count;
            }
        }
    }
    counts
}

/// `degrees` gives the ranges of each colour's squares. Each of `cases` is how much the sum of the first colour's
/// degrees may exceed the second's, with the number of other tips that there then are. Tips are matched in pairs.
pub(super) fn capacity<I: Iterator<Item = RangeInclusive<usize>>>(degrees: [I; 2], cases: &[(i32, usize)]) -> f64 {
    let [first, second] = degrees.map(choices);
    let matchings = |tips: usize| (1..tips).step_by(2).map(|factor| factor as f64).product::<f64>();
    let mut total = 0.0;
    for (tips, row) in first.iter().enumerate() {
        for (full, &count) in row.iter().enumerate().filter(|&(_, &count)| count > 0.0) {
            for &(excess, other_tips) in cases {
                let Ok(sum) = usize::try_from((tips + 2 * full) as i32 - excess) else { continue };
                for more in (sum % 2..=sum.min(MOST)).step_by(2) {
                    let partners = second[more].get((sum - more) / 2).unwrap_or(&0.0);
                    total += count * partners * matchings(tips + more + other_tips);
                }
            }
        }
    }
    total
}
