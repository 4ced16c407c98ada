//! What a method does on its way to a tour.

use super::region::Region;
use super::{Method, Options, attempt};
use crate::drawing::SearchStep;
use crate::puzzles::{Audience, Error, Watcher, steps};

/// On a larger board a retreat is too small to see.
const LARGEST_ANIMATED: usize = 10_000;

/// Hands over what [`solve`](super::solve) does with the same options, up to their limit, in constant memory.
/// [`Method::Auto`] does not go from square to square, so its steps are the tour itself.
pub fn each_step(options: &Options, audience: Audience, watcher: Watcher) -> Result<(), Error> {
    let region = Region::new(options)?;
    steps::show(options.limit, audience, watcher, |meter| {
        let path = attempt(options, &region, meter).path;
        if options.method == Method::Auto {
            // An error only means that the audience or the watcher asked to stop, which the caller knows.
            _ = path.squares().try_for_each(|square| meter.placed(|| square));
        }
        Ok(())
    })
}

/// The first steps, for [`Board::with_search`](crate::Board::with_search). There are none where the path shows as much.
pub fn animation(options: &Options, watcher: Watcher) -> Result<Vec<SearchStep>, Error> {
    if options.method == Method::Auto || options.size.area() > LARGEST_ANIMATED {
        return Ok(Vec::new());
    }
    let options = &Options { limit: None, ..options.clone() };
    steps::animated(options.size.area(), |audience| each_step(options, audience, watcher))
}
