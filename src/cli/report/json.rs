//! Prints JSON that may hold a user's text, safely for a terminal.

use std::io::{self, Write};

/// JSON lets the control characters above 126 stand as they are, but a terminal obeys them, so they are escaped.
pub fn print(object: &serde_json::Value) -> io::Result<()> {
    let escaped = |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    writeln!(io::stdout(), "{}", object.to_string().chars().map(escaped).collect::<String>())
}
