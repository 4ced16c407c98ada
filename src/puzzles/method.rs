//! Finding either puzzle's method by its name.

use super::Error;

pub(super) fn named<M: Copy>(name: &str, puzzle: &str, all: &[M], name_of: fn(M) -> &'static str) -> Result<M, Error> {
    all.iter().copied().find(|&method| name_of(method).eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names: Vec<_> = all.iter().copied().map(name_of).collect();
        Error::Invalid(format!("`{name}` is not a method for the {puzzle}: choose from {}", names.join(", ")))
    })
}
