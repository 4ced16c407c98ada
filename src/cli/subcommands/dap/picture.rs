//! Sends the drawing as a `picture` event: at each stop, and now and then during the run.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use turtle_logo::render::{self, Format, PictureOptions};
use turtle_logo::{Drawing, Interrupt};

use super::client::{Client, Request};
use super::protocol::Event;
use crate::system::fonts;

const LARGEST_SVG: usize = 16 << 20;
/// The least time between two pictures of a running script.
const INTERVAL: Duration = Duration::from_millis(200);
/// A running script gets this many times as long as its last picture took.
const RUNNING_SHARE: u32 = 4;

pub struct Pictures {
    is_wanted: bool,
    /// Whether the drawing may have changed since it was last sent.
    is_stale: bool,
    not_before: Instant,
    /// The SVG of the last event.
    sent: Option<Option<String>>,
}

impl Pictures {
    pub fn new(is_wanted: bool) -> Self {
        Self { is_wanted, is_stale: false, not_before: Instant::now() + INTERVAL, sent: None }
    }

    /// Notes that the script has run on.
    pub fn update_soon(&mut self) {
        self.is_stale = self.is_wanted;
    }

    pub fn update_now(&mut self) {
        (self.is_stale, self.not_before) = (self.is_wanted, Instant::now());
    }

    /// When the next picture is to be sent, if one is.
    pub fn due(&self) -> Option<Instant> {
        self.is_stale.then_some(self.not_before)
    }

    /// Sends the picture if it is due and differs from the last. It gives way to such a request, and then stays due.
    pub fn send(&mut self, drawing: &Drawing, client: &Client, is_urgent: fn(&Request) -> bool) {
        let start = Instant::now();
        if self.due().is_none_or(|due| due > start) {
            return;
        }
        let interrupt = Interrupt::new(|_| client.has(is_urgent) || client.is_gone());
        let (fonts, mut svg) = (Some(fonts::of_system()), BoundedBuffer::default());
        let options = PictureOptions { fonts, interrupt: Some(&interrupt), ..PictureOptions::default() };
        let svg = match render::picture(drawing, Format::Svg, options, &mut svg) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return,
            written => written.ok().and_then(|_| String::from_utf8(svg.0).ok()),
        };
        if self.sent.as_ref() != Some(&svg) {
            self.sent = Some(svg.clone());
            client.send(Event::Picture { svg });
        }
        (self.is_stale, self.not_before) = (false, Instant::now() + INTERVAL.max(RUNNING_SHARE * start.elapsed()));
    }
}

/// Fails rather than hold more than the largest SVG.
#[derive(Default)]
struct BoundedBuffer(Vec<u8>);

impl Write for BoundedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > LARGEST_SVG {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
