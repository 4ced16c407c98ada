//! Finding either puzzle's method by its name.

use super::Error;
use crate::message::PuzzleMessage;

/// The method with that name, in any case. `unknown` words the error, from the name and the list of all the names.
pub(super) fn named<M: Copy>(
    name: &str,
    all: &[M],
    name_of: fn(M) -> &'static str,
    unknown: fn(String, String) -> PuzzleMessage,
) -> Result<M, Error> {
    all.iter().copied().find(|&method| name_of(method).eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names: Vec<_> = all.iter().copied().map(name_of).collect();
        Error::invalid(unknown(name.into(), names.join(", ")))
    })
}
