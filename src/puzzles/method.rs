//! Finding either puzzle's method by its name.

use super::Error;
use crate::message::PuzzleMessage;

/// `unknown` makes the refusal from the name and the list of all the names.
pub(super) fn named<M: Copy>(
    name: &str,
    all: &[M],
    name_of: fn(M) -> &'static str,
    unknown: fn(String, String) -> PuzzleMessage,
) -> Result<M, Error> {
    all.iter().copied().find(|&method| name_of(method).eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names: Vec<_> = all.iter().copied().map(name_of).collect();
        Error::Invalid(unknown(name.into(), names.join(", ")).into())
    })
}
