//! JSON-RPC messages behind their `Content-Length` headers.
//!
//! The usual crates end the connection at the first malformed message, and trust its length.
//! This reader finds the next header instead.

use std::io::{self, BufRead, Read, Write};

use serde_json::{Value, json};

const LONGEST_MESSAGE: u64 = 256 << 20;
const LONGEST_HEADER: u64 = 1 << 16;
const LENGTH: &str = "content-length:";

pub const PARSE_ERROR: i32 = -32700;
pub const INVALID_REQUEST: i32 = -32600;
pub const METHOD_NOT_FOUND: i32 = -32601;
pub const INVALID_PARAMS: i32 = -32602;
pub const NOT_INITIALIZED: i32 = -32002;
pub const REQUEST_FAILED: i32 = -32803;

/// A request's error: its code and its message.
pub type Refusal = (i32, String);

/// The next message, or why it is none. `None` at the end of the input.
pub fn read(input: &mut impl BufRead) -> Option<Result<Value, Refusal>> {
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
                let body = without_lone_surrogates(&String::from_utf8_lossy(&body));
                return Some(serde_json::from_str(&body).map_err(|error| (PARSE_ERROR, error.to_string())));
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

fn write(mut message: Value) -> io::Result<()> {
    message["jsonrpc"] = "2.0".into();
    let (body, mut out) = (message.to_string(), io::stdout().lock());
    write!(out, "Content-Length: {}\r\n\r\n{body}", body.len()).and_then(|()| out.flush())
}

pub fn notify(method: &str, params: Value) -> io::Result<()> {
    let mut message = json!({ "method": method });
    message["params"] = params;
    write(message)
}

/// The server makes each request once and needs no answer, so the method serves as its id.
pub fn request(method: &str, params: Value) -> io::Result<()> {
    write(json!({ "id": method, "method": method, "params": params }))
}

pub fn respond(id: &Value, result: Result<Value, Refusal>) -> io::Result<()> {
    let mut message = json!({ "id": id });
    match result {
        Ok(result) => message["result"] = result,
        Err((code, text)) => message["error"] = json!({ "code": code, "message": text }),
    }
    write(message)
}
