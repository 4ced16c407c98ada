//! Every message, as a typed value with a stable code.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    /// A sentence that is not in the catalogue yet.
    Unconverted(String),
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self::Unconverted(text)
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        Self::Unconverted(text.into())
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Unconverted(text) = self;
        f.write_str(text)
    }
}
