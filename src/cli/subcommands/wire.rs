//! What the language server and the debug adapter share: JSON messages behind `Content-Length` headers.
//!
//! The usual crates end the connection at the first malformed message, and trust its length.
//! This reader finds the next header instead.

use std::io::{self, BufRead, Read, Write};

use serde::Serialize;
use serde_json::Value;

const LONGEST_MESSAGE: u64 = 256 << 20;
const LONGEST_HEADER: u64 = 1 << 16;
const LENGTH: &str = "content-length:";

/// Declares structs that share their attributes, with public fields that JSON spells in camel case.
macro_rules! structs {
    ($derive:meta, $serde:meta; $($(#[$doc:meta])* $name:ident { $($(#[$option:meta])* $field:ident: $type:ty),* $(,)? })*) => {
        $($(#[$doc])* #[$derive] #[$serde] pub struct $name { $($(#[$option])* pub $field: $type),* })*
    };
}

pub(super) use structs;

/// The body of the next message, or `None` at the end of the input.
pub fn read(input: &mut impl BufRead) -> Option<String> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        input.take(LONGEST_HEADER).read_until(b'\n', &mut line).ok().filter(|&count| count > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        // What is left of a broken message may stand before the header.
        match (line.rsplit_once(LENGTH), length) {
            (Some((_, digits)), _) => {
                length = digits.trim().parse::<u64>().ok().filter(|&length| length <= LONGEST_MESSAGE)
            }
            (None, Some(length)) if line.trim().is_empty() => {
                let mut body = Vec::new();
                input.take(length).read_to_end(&mut body).ok()?;
                return Some(without_lone_surrogates(&String::from_utf8_lossy(&body)));
            }
            (None, _) => {}
        }
    }
}

/// An editor's text may hold half of a surrogate pair, which a Rust string cannot. U+FFFD takes as many units.
fn without_lone_surrogates(mut json: &str) -> String {
    let unit = |escape: &str| u16::from_str_radix(escape.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let mut mended = String::with_capacity(json.len());
    while let Some(at) = json.find('\\') {
        let (before, escape) = json.split_at(at);
        let (length, replacement) = match (unit(escape), escape.get(6..).and_then(unit)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => (12, None),
            (Some(0xD800..0xE000), _) => (6, Some("\u{FFFD}")),
            _ => (escape.ceil_char_boundary(2), None),
        };
        mended.extend([before, replacement.unwrap_or(&escape[..length])]);
        json = &escape[length..];
    }
    mended + json
}

/// Clients write `null` for much that they could leave out, so a member that is `null` counts as absent.
pub fn without_nulls(mut value: Value) -> Value {
    if let Value::Object(members) = &mut value {
        members.retain(|_, member| !member.is_null());
        members.values_mut().for_each(|member| *member = without_nulls(member.take()));
    }
    value
}

/// Writes a message to standard output.
pub fn write(message: &impl Serialize) -> io::Result<()> {
    let (body, mut out) = (serde_json::to_string(message)?, io::stdout().lock());
    write!(out, "Content-Length: {}\r\n\r\n{body}", body.len()).and_then(|()| out.flush())
}
