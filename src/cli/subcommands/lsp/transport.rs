//! Reads and writes JSON-RPC messages, behind their `Content-Length` headers.
//!
//! The usual crates end the connection at the first malformed message, and trust its length.
//! This reader finds the next header instead.

use std::io::{self, BufRead, Read, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::protocol::{ErrorCode, ResponseError};

const LONGEST_MESSAGE: u64 = 256 << 20;
const LONGEST_HEADER: u64 = 1 << 16;
const LENGTH: &str = "content-length:";

/// A message from the client. Its id is only ever sent back, so it may be any JSON.
pub enum Incoming {
    Request { id: Value, method: String, params: Params },
    Notification { method: String, params: Params },
    Response,
    Invalid { id: Value, error: ResponseError },
}

/// A message's params, whose type is known once its method is.
pub struct Params(Value);

impl Params {
    /// Clients write `null` for much that they could leave out, so a member that is `null` counts as absent.
    fn new(mut params: Value) -> Self {
        fn drop_nulls(value: &mut Value) {
            if let Value::Object(members) = value {
                members.retain(|_, member| !member.is_null());
                members.values_mut().for_each(drop_nulls);
            }
        }
        drop_nulls(&mut params);
        Self(params)
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, ResponseError> {
        T::deserialize(&self.0).map_err(|error| ErrorCode::InvalidParams.because(error))
    }
}

/// A request's result, already as JSON, or its error.
pub type Reply = Result<Value, ResponseError>;

pub fn reply(result: impl Serialize) -> Reply {
    serde_json::to_value(result).map_err(|error| ErrorCode::InternalError.because(error))
}

fn parse(body: &str) -> Incoming {
    let mut members = match serde_json::from_str(body) {
        Ok(Value::Object(members)) => members,
        Ok(_) => Map::new(),
        Err(error) => return Incoming::Invalid { id: Value::Null, error: ErrorCode::ParseError.because(error) },
    };
    let params = Params::new(members.remove("params").unwrap_or_default());
    let is_response = members.contains_key("result") || members.get("error").is_some_and(|error| !error.is_null());
    match (members.remove("method"), members.remove("id")) {
        (Some(Value::String(method)), Some(id)) => Incoming::Request { id, method, params },
        (Some(Value::String(method)), None) => Incoming::Notification { method, params },
        _ if is_response => Incoming::Response,
        (_, id) => {
            let error = ErrorCode::InvalidRequest.because("a request needs a method");
            Incoming::Invalid { id: id.unwrap_or_default(), error }
        }
    }
}

/// The next message, or `None` at the end of the input.
pub fn read(input: &mut impl BufRead) -> Option<Incoming> {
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
                return Some(parse(&without_lone_surrogates(&String::from_utf8_lossy(&body))));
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

#[derive(Serialize)]
#[serde(untagged)]
enum Outgoing<'a> {
    Request { jsonrpc: &'a str, id: &'a str, method: &'a str, params: Value },
    Notification { jsonrpc: &'a str, method: &'a str, params: Value },
    Success { jsonrpc: &'a str, id: Value, result: Value },
    Failure { jsonrpc: &'a str, id: Value, error: ResponseError },
}

const VERSION: &str = "2.0";

fn write(message: &Outgoing) -> io::Result<()> {
    let (body, mut out) = (serde_json::to_string(message)?, io::stdout().lock());
    write!(out, "Content-Length: {}\r\n\r\n{body}", body.len()).and_then(|()| out.flush())
}

pub fn notify(method: &str, params: impl Serialize) -> io::Result<()> {
    write(&Outgoing::Notification { jsonrpc: VERSION, method, params: serde_json::to_value(params)? })
}

/// The server makes each request once and needs no response, so the method serves as its id.
pub fn request(method: &str, params: impl Serialize) -> io::Result<()> {
    write(&Outgoing::Request { jsonrpc: VERSION, id: method, method, params: serde_json::to_value(params)? })
}

pub fn respond(id: Value, reply: Reply) -> io::Result<()> {
    write(&match reply {
        Ok(result) => Outgoing::Success { jsonrpc: VERSION, id, result },
        Err(error) => Outgoing::Failure { jsonrpc: VERSION, id, error },
    })
}
