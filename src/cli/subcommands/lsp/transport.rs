//! Reads and writes JSON-RPC messages.

use std::io::{self, BufRead};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::protocol::{ErrorCode, ResponseError};
use crate::subcommands::wire;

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
    let params = Params(wire::without_nulls(members.remove("params").unwrap_or_default()));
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
    wire::read(input).map(|body| parse(&body))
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

pub fn notify(method: &str, params: impl Serialize) -> io::Result<()> {
    wire::write(&Outgoing::Notification { jsonrpc: VERSION, method, params: serde_json::to_value(params)? })
}

/// The server makes each request once and needs no response, so the method serves as its id.
pub fn request(method: &str, params: impl Serialize) -> io::Result<()> {
    wire::write(&Outgoing::Request { jsonrpc: VERSION, id: method, method, params: serde_json::to_value(params)? })
}

pub fn respond(id: Value, reply: Reply) -> io::Result<()> {
    wire::write(&match reply {
        Ok(result) => Outgoing::Success { jsonrpc: VERSION, id, result },
        Err(error) => Outgoing::Failure { jsonrpc: VERSION, id, error },
    })
}
