//! The connection to the editor: the requests that wait, and the responses and events that go out.
//!
//! A thread reads the requests. So the session's host can look for one that should end long work, such as an endless
//! loop that was typed in the debug console.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{io, iter, thread};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::protocol::{Category, Empty, Event, InitializeArguments};
use crate::subcommands::wire;
use crate::words::words;

/// Printed text is sent once this many bytes of it wait, and otherwise before the next message.
const OUTPUT_BATCH: usize = 64 << 10;

#[derive(Deserialize)]
pub struct Request {
    seq: i64,
    pub command: String,
    #[serde(default)]
    arguments: Value,
}

impl Request {
    /// `None` for any other message, and for one so broken that no response could name it.
    fn parse(body: &str) -> Option<Self> {
        let message = wire::without_nulls(serde_json::from_str(body).ok()?);
        (message["type"] == "request").then(|| serde_json::from_value(message).ok())?
    }

    pub fn arguments<T: DeserializeOwned>(&self) -> Result<T, String> {
        let none = Value::Object(Map::new());
        let arguments = if self.arguments.is_null() { &none } else { &self.arguments };
        T::deserialize(arguments).map_err(|reason| words!("dap-bad-arguments", reason))
    }

    pub fn ends_run(&self) -> bool {
        matches!(&*self.command, "disconnect" | "terminate" | "restart")
    }

    /// Whether it ends, pauses or moves the run.
    pub fn steers_run(&self) -> bool {
        let steering = ["pause", "continue", "next", "stepIn", "stepOut", "stepBack", "reverseContinue"];
        self.ends_run() || steering.contains(&&*self.command)
    }
}

/// A response's body, already as JSON, or the sentence that says why the request has failed.
pub type Reply = Result<Value, String>;

pub fn reply(body: impl Serialize) -> Reply {
    serde_json::to_value(body).map_err(|error| error.to_string())
}

pub fn done() -> Reply {
    reply(Empty {})
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Outgoing<'a> {
    Response {
        seq: u64,
        request_seq: i64,
        command: &'a str,
        success: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        message: Option<String>,
        body: Value,
    },
    Event {
        seq: u64,
        #[serde(flatten)]
        event: Event,
    },
}

pub struct Client {
    incoming: Receiver<Request>,
    /// The requests that have been received and not yet taken, from the oldest.
    waiting: RefCell<VecDeque<Request>>,
    /// Whether its input has ended, or it can no longer be written to.
    is_gone: Cell<bool>,
    last_seq: Cell<u64>,
    printed: RefCell<Vec<u8>>,
    /// The numbers that it gives the first line and the first column.
    origin: Cell<(usize, usize)>,
}

impl Client {
    pub fn connect() -> Self {
        let (sender, incoming) = mpsc::channel();
        thread::spawn(move || {
            let bodies = iter::from_fn(|| wire::read(&mut io::stdin().lock()));
            bodies.filter_map(|body| Request::parse(&body)).all(|request| sender.send(request).is_ok())
        });
        let (waiting, is_gone, last_seq, printed) = Default::default();
        Self { incoming, waiting, is_gone, last_seq, printed, origin: Cell::new((1, 1)) }
    }

    pub fn is_gone(&self) -> bool {
        self.is_gone.get()
    }

    /// Takes the oldest request that is wanted, and waits up to `patience` for one more to come if there is none.
    pub fn take(&self, patience: Duration, is_wanted: impl Fn(&Request) -> bool) -> Option<Request> {
        if !self.has(&is_wanted) && !self.is_gone() {
            self.flush();
            self.receive(patience);
        }
        let mut waiting = self.waiting.borrow_mut();
        let index = waiting.iter().position(is_wanted)?;
        waiting.remove(index)
    }

    /// Whether such a request waits.
    pub fn has(&self, is_wanted: impl Fn(&Request) -> bool) -> bool {
        while self.receive(Duration::ZERO) {}
        self.waiting.borrow().iter().any(is_wanted)
    }

    /// Says whether a request has come.
    fn receive(&self, patience: Duration) -> bool {
        let received = self.incoming.recv_timeout(patience);
        self.is_gone.set(self.is_gone() || matches!(received, Err(RecvTimeoutError::Disconnected)));
        received.map(|request| self.waiting.borrow_mut().push_back(request)).is_ok()
    }

    pub fn respond(&self, request: &Request, reply: Reply) {
        let (request_seq, command, success) = (request.seq, &*request.command, reply.is_ok());
        let (message, body) = reply.map_or_else(|message| (Some(message), Map::new().into()), |body| (None, body));
        self.flush();
        self.write(|seq| Outgoing::Response { seq, request_seq, command, success, message, body });
    }

    pub fn send(&self, event: Event) {
        self.flush();
        self.write(|seq| Outgoing::Event { seq, event });
    }

    /// Shows a line in the debug console.
    pub fn say(&self, category: Category, line: &str) {
        self.send(Event::Output { category, output: format!("{line}\n") });
    }

    /// Adds to the script's output. `text` must end with a whole character.
    pub fn print(&self, text: &[u8]) {
        self.printed.borrow_mut().extend(text);
        if self.printed.borrow().len() >= OUTPUT_BATCH {
            self.flush();
        }
    }

    pub fn flush(&self) {
        let output = String::from_utf8_lossy(&self.printed.take()).into_owned();
        if !output.is_empty() {
            self.write(|seq| Outgoing::Event { seq, event: Event::Output { category: Category::Stdout, output } });
        }
    }

    fn write<'a>(&self, message: impl FnOnce(u64) -> Outgoing<'a>) {
        self.last_seq.update(|seq| seq + 1);
        if wire::write(&message(self.last_seq.get())).is_err() {
            self.is_gone.set(true);
        }
    }

    pub fn set_origin(&self, arguments: &InitializeArguments) {
        let first = |starts_at_one: Option<bool>| usize::from(starts_at_one.unwrap_or(true));
        self.origin.set((first(arguments.lines_start_at1), first(arguments.columns_start_at1)));
    }

    /// The client's numbers for a line and a column that are counted from 1.
    pub fn position(&self, line: usize, column: usize) -> (usize, usize) {
        let (first_line, first_column) = self.origin.get();
        ((line + first_line).saturating_sub(1), (column + first_column).saturating_sub(1))
    }

    /// A line of the client's, counted from 1.
    pub fn line_from_one(&self, line: usize) -> usize {
        line.saturating_add(1 - self.origin.get().0)
    }
}
