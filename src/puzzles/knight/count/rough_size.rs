//! The size that a count's table would have if only the squares' degrees limited its states.

use std::ops::RangeInclusive;

/// How many states there are for a frontier whose squares' degrees lie in these ranges. A square of degree 1 is the tip
/// of a path, and the tips are matched in pairs.
pub(super) fn rough_size(degrees: impl Iterator<Item = RangeInclusive<usize>>) -> f64 {
    // For each number of tips, how many choices of degrees have it.
    let mut choices = vec![1.0];
    for range in degrees {
        let [none, one, two] = [0, 1, 2].map(|degree| f64::from(range.contains(&degree)));
        let mut fewer = 0.0;
        for count in &mut choices {
            *count = (none + two) * *count + one * std::mem::replace(&mut fewer, *count);
        }
        choices.push(one * fewer);
    }
    let matchings = |tips: usize| (1..=tips).step_by(2).map(|factor| factor as f64).product::<f64>();
    (0..choices.len()).step_by(2).map(|tips| choices[tips] * matchings(tips)).sum()
}
