//! An entry of a REPL, while its lines are being typed.

use crate::syntax::OpenBrackets;

/// The lines of an entry so far. [`Session::add_line`](crate::Session::add_line) says when it is whole.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    pub(super) text: String,
    pub(super) open: OpenBrackets,
}

impl Entry {
    /// Its lines, each with its line end.
    pub fn text(&self) -> &str {
        &self.text
    }
}
