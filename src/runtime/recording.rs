//! The runtime's wrapper around its host, which records a debugged run's exchanges and replays them.
//!
//! A run is determined by its starting state and by what the host answered. While debugging, every
//! exchange is put on a tape. To go back, the run starts again and the tape answers, so nothing is read,
//! printed or written twice. If the run asks something else than last time, as it may after the user has
//! changed a variable, the rest of the tape is dropped and the host answers again.

use std::any::Any;
use std::collections::VecDeque;
use std::hash::{BuildHasher, Hash};
use std::io::{self, Write};
use std::time::Duration;

use rustc_hash::FxBuildHasher;

use crate::drawing::Drawing;
use crate::host::{Clock, Event, FileSystem, Host, InputUnit, NoHost, Platform};
use crate::message::Message;
use crate::value::Charge;

/// In a debugged run, Ctrl-C stops at the next statement. If none comes within this many polls, it ends the run.
const MOST_DEFERRED_POLLS: u32 = 8;

/// A host that can be downcast, for `host_mut` and `take_host`.
trait AnyHost: Host + Any {}

impl<T: Host + Any> AnyHost for T {}

/// A piece of input, or `None` for its end.
#[derive(Clone)]
struct Supplied(Option<String>);

/// An `io::Error` in a form that can be cloned.
type RecordedError = (io::ErrorKind, Message);

/// One request to the host, and its answer.
struct Exchange {
    /// A hash of the request.
    request: u64,
    answer: Box<dyn Any>,
    /// The step of the stop, if the request came from an evaluation at a stop and not from the program.
    evaluation_step: Option<u64>,
    _charge: Charge,
}

/// A debugged run's exchanges in order. Those from `position` on are still to be replayed.
#[derive(Default)]
pub struct Tape {
    exchanges: Vec<Exchange>,
    position: usize,
}

#[derive(Default)]
pub struct RecordingHost {
    host: Box<dyn AnyHost>,
    /// `None` unless the run is debugged. It is taken out during work that is no part of the run.
    pub tape: Option<Tape>,
    /// Input that has been supplied, and that no reader has come to.
    incoming: VecDeque<Supplied>,
    /// The step of the stop while code is first evaluated there. Its exchanges are inserted into the tape.
    pub evaluation_step: Option<u64>,
    /// Whether the run is on its way to a step, so that the host is not shown its drawing.
    pub is_seeking: bool,
    /// How many polls have seen a Ctrl-C that waits for the next statement.
    pub interruptions: u32,
}

impl Default for Box<dyn AnyHost> {
    fn default() -> Self {
        Box::new(NoHost)
    }
}

impl RecordingHost {
    pub fn set_host(&mut self, host: impl Host + 'static) {
        self.host = Box::new(host);
    }

    pub fn host_mut<H: Host + 'static>(&mut self) -> Option<&mut H> {
        (&mut *self.host as &mut dyn Any).downcast_mut()
    }

    pub fn take_host<H: Host + 'static>(&mut self) -> Option<H> {
        self.host_mut::<H>()?;
        (std::mem::take(&mut self.host) as Box<dyn Any>).downcast().ok().map(|host| *host)
    }

    /// Starts a new tape, or does without one.
    pub fn set_recording(&mut self, is_recording: bool) {
        self.cut_tape();
        (self.tape, self.is_seeking, self.interruptions) = (is_recording.then(Tape::default), false, 0);
    }

    /// Goes back to the start of the tape, and drops the exchanges of evaluations after `step`.
    pub fn rewind(&mut self, step: u64) {
        if let Some(tape) = &mut self.tape {
            tape.exchanges.retain(|exchange| exchange.evaluation_step.is_none_or(|at| at <= step));
            tape.position = 0;
        }
    }

    /// Drops the rest of the tape. The input on it can be read again.
    fn cut_tape(&mut self) {
        let rest = self.tape.iter_mut().flat_map(|tape| tape.exchanges.drain(tape.position..).rev());
        rest.filter_map(|exchange| exchange.answer.downcast().ok()).for_each(|input| self.incoming.push_front(*input));
    }

    fn replay<T: Clone + 'static>(&mut self, request: u64) -> Option<T> {
        let tape = self.tape.as_mut().filter(|_| self.evaluation_step.is_none())?;
        let next = tape.exchanges.get(tape.position).filter(|next| next.request == request);
        let answer = next.and_then(|next| next.answer.downcast_ref()).cloned();
        match answer {
            Some(_) => tape.position += 1,
            None => self.cut_tape(),
        }
        answer
    }

    fn record<T: 'static>(&mut self, request: u64, answer: T, bytes: usize) {
        if let Some(tape) = &mut self.tape {
            let (answer, _charge) = (Box::new(answer), Charge::new(size_of::<Exchange>() + bytes));
            tape.exchanges
                .insert(tape.position, Exchange { request, answer, evaluation_step: self.evaluation_step, _charge });
            tape.position += 1;
        }
    }

    /// The recorded answer to `request` during a replay, and otherwise the answer of `live`.
    #[inline]
    pub fn exchange<T: Clone + 'static>(&mut self, request: impl Hash, live: impl FnOnce(&mut dyn Host) -> T) -> T {
        if self.tape.is_none() {
            return live(&mut *self.host);
        }
        let request = FxBuildHasher.hash_one(request);
        self.replay(request).unwrap_or_else(|| {
            let answer = live(&mut *self.host);
            let contents = (&answer as &dyn Any)
                .downcast_ref::<Result<Vec<u8>, RecordedError>>()
                .and_then(|read| read.as_ref().ok());
            self.record(request, answer.clone(), contents.map_or(0, Vec::len));
            answer
        })
    }

    /// Whether an effect, such as printing, is to be performed: it is not during a replay.
    #[inline]
    pub fn is_new(&mut self, effect: impl Hash) -> bool {
        let mut is_new = false;
        self.exchange(effect, |_| is_new = true);
        is_new
    }

    /// Like `exchange`, for a request that may fail.
    fn attempt<T: Clone + 'static>(
        &mut self,
        request: impl Hash,
        live: impl FnOnce(&mut dyn Host) -> io::Result<T>,
    ) -> io::Result<T> {
        let recorded = |error: io::Error| -> RecordedError { (error.kind(), error.into()) };
        self.exchange(request, |host| live(host).map_err(recorded))
            .map_err(|(kind, reason)| io::Error::new(kind, reason))
    }

    /// Queues input for the readers. `None` says that the input has ended.
    pub fn supply(&mut self, text: Option<String>) {
        self.incoming.push_back(Supplied(text.filter(|text| !text.is_empty())));
    }

    /// The next piece of input or its end, unless the host has yet to supply it.
    pub fn next_input(&mut self) -> Option<Option<String>> {
        const REQUEST: u64 = 0;
        let input = self.replay(REQUEST).or_else(|| {
            let input = self.incoming.pop_front()?;
            if self.tape.is_some() {
                self.record(REQUEST, input.clone(), input.0.as_ref().map_or(0, String::len));
            }
            Some(input)
        });
        input.map(|Supplied(text)| text)
    }

    fn is_replaying(&self) -> bool {
        self.is_seeking
            || self.evaluation_step.is_none()
                && self.tape.as_ref().is_some_and(|tape| tape.position < tape.exchanges.len())
    }
}

/// Printing, input and sleeping are not taped here, but where the runtime decides on them.
impl Host for RecordingHost {
    fn output(&mut self) -> Option<&mut dyn Write> {
        self.host.output()
    }

    fn show_floor(&mut self, drawing: &Drawing) -> Option<io::Result<()>> {
        self.attempt(("floor", drawing.revision()), |host| host.show_floor(drawing).transpose()).transpose()
    }

    fn notice(&mut self, event: Event<'_>) {
        let is_due = match event {
            Event::Drew(_) | Event::Pausing(_) | Event::Frame(..) | Event::Loaded(_) | Event::Opened(_) => {
                !self.is_replaying()
            }
            Event::Warning(warning) => self.is_new(warning.message()),
            Event::Remark(line) => self.is_new(line),
            Event::Unsolved(reason) => self.is_new(reason),
            Event::ClearText | Event::MoveCursor { .. } | Event::TextColor { .. } => {
                self.is_new(std::mem::discriminant(&event))
            }
        };
        if is_due {
            self.host.notice(event);
        }
    }

    fn read_input(&mut self, unit: InputUnit) -> Option<String> {
        self.host.read_input(unit)
    }

    fn key_ready(&mut self) -> bool {
        let is_waiting = !self.incoming.is_empty();
        self.exchange("keyp", |host| is_waiting || host.key_ready())
    }

    fn sleep(&mut self, duration: Duration) -> bool {
        self.host.sleep(duration)
    }

    fn time(&mut self, clock: Clock) -> Option<Duration> {
        match clock {
            Clock::Monotonic => self.host.time(clock),
            Clock::Local => self.exchange("time", |host| host.time(clock)),
        }
    }

    fn interrupted(&mut self) -> bool {
        let is_pressed = self.host.interrupted();
        if !is_pressed || self.tape.is_none() || self.evaluation_step.is_some() {
            return is_pressed;
        }
        self.interruptions += 1;
        self.interruptions > MOST_DEFERRED_POLLS
    }

    fn platform(&self) -> Platform {
        self.host.platform()
    }

    fn read_script(&mut self, name: &str) -> io::Result<Vec<u8>> {
        self.attempt(("load", name), |host| host.read_script(name))
    }

    fn files(&mut self) -> Option<&mut dyn FileSystem> {
        Some(self)
    }
}

/// Writes the methods that pass a request to the host's file system through the tape.
macro_rules! recorded {
    ($($how:ident $method:ident($($input:ident: $type:ty),*) -> $output:ty;)*) => {$(
        fn $method(&mut self, $($input: $type),*) -> $output {
            self.$how((stringify!($method), $($input),*), |host| host.files().unwrap_or(&mut NoHost).$method($($input),*))
        }
    )*};
}

impl FileSystem for RecordingHost {
    recorded! {
        attempt read_file(name: &str) -> io::Result<Vec<u8>>;
        attempt write_file(name: &str, contents: &[u8]) -> io::Result<()>;
        attempt write_picture(name: &str, contents: &[u8]) -> io::Result<()>;
        attempt append_file(name: &str, contents: &[u8]) -> io::Result<()>;
        attempt prepare_file(name: &str) -> io::Result<()>;
        attempt remove_file(name: &str) -> io::Result<()>;
        attempt list_folder(name: &str) -> io::Result<Vec<String>>;
        attempt make_folder(name: &str) -> io::Result<()>;
        attempt remove_folder(name: &str) -> io::Result<()>;
        exchange identify_file(name: &str) -> String;
        exchange may_replace(name: &str) -> bool;
    }
}
