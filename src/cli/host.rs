//! The terminal, standard streams and granted files, as a session's host.

use std::cell::RefCell;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::rc::Rc;
use std::time::{Duration, Instant};

use turtle_logo::render::{self, Style};
use turtle_logo::{Drawing, Event, Host};

use crate::animate::Live;
use crate::args::{FloorStyle, RunArgs};
use crate::files::Files;
use crate::keyboard::Keyboard;
use crate::watch::Watched;
use crate::{interrupt, machine, report, terminal};

/// A handle that the session and the command share.
#[derive(Clone)]
pub struct Console(Rc<RefCell<State>>);

struct State {
    out: BufWriter<Stdout>,
    /// A failed flush, kept for the next write to report.
    failed: Option<io::ErrorKind>,
    style: Style,
    is_terminal: bool,
    is_mid_line: bool,
    has_text_color: bool,
    live: Option<Live>,
    keyboard: Keyboard,
    files: Files,
    /// Whether anyone is watching, so that a script's `wait` is worth waiting for.
    waits: bool,
    deadline: Option<Instant>,
    watched: Option<Watched>,
}

impl State {
    fn flush(&mut self) {
        if !self.out.buffer().is_empty()
            && let Err(error) = self.out.flush()
        {
            self.failed = Some(error.kind());
        }
    }

    /// Makes way for a line on standard error.
    fn before_report(&mut self) {
        if self.is_terminal && self.is_mid_line && io::stderr().is_terminal() {
            let _ = self.write(b"\n");
        }
        self.flush();
        self.live.iter_mut().for_each(|live| live.print(""));
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.is_mid_line = bytes.last().map_or(self.is_mid_line, |&last| last != b'\n');
        match (&mut self.live, self.failed) {
            (_, Some(kind)) => return Err(kind.into()),
            (Some(live), None) => live.print(&String::from_utf8_lossy(bytes)),
            (None, None) => self.out.write_all(bytes)?,
        }
        Ok(())
    }

    fn control(&mut self, sequence: &str) {
        if self.is_terminal {
            // The next text that is printed reports a failure.
            let _ = self.write(sequence.as_bytes());
            self.is_mid_line = false;
        }
    }
}

impl Console {
    pub fn new(args: &RunArgs, files: Files, watched: Option<Watched>) -> Self {
        let is_terminal = io::stdout().is_terminal();
        let style = match (args.style, terminal::style()) {
            (Some(FloorStyle::Plain), _) => Style::Plain,
            (Some(FloorStyle::Boxed), Style::Plain) => Style::Boxed,
            (_, usual) => usual,
        };
        Self(Rc::new(RefCell::new(State {
            out: BufWriter::with_capacity(1 << 15, io::stdout()),
            failed: None,
            style,
            is_terminal,
            is_mid_line: false,
            has_text_color: false,
            live: None,
            keyboard: Keyboard::default(),
            files,
            waits: false,
            deadline: None,
            watched,
        })))
    }

    /// Gets ready for a run, and says whether that is animated.
    pub fn begin(&self, args: &RunArgs) -> bool {
        let mut state = self.0.borrow_mut();
        state.live = args.pictures.live();
        state.waits = state.live.is_some() || !args.pictures.has_files();
        state.deadline = args.session.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        state.live.is_some()
    }

    /// Puts the terminal back in order after a run, and writes out what is waiting.
    pub fn settle(&self) -> io::Result<()> {
        let mut state = self.0.borrow_mut();
        state.live = None;
        state.keyboard.release();
        if std::mem::take(&mut state.has_text_color) {
            state.control("\x1b[0m");
        }
        state.before_report();
        state.failed.map_or(Ok(()), |kind| Err(kind.into()))
    }

    /// Whether a person will see pictures of the canvas, rather than a program its text.
    pub fn shows_canvas(&self) -> bool {
        let state = self.0.borrow();
        state.is_terminal || state.style != Style::Plain
    }

    pub fn grant_current_folder(&self) {
        self.0.borrow_mut().files.grant_current_folder();
    }
}

impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.borrow_mut().out.flush()
    }
}

impl Host for Console {
    fn output(&mut self) -> Option<&mut dyn Write> {
        Some(self)
    }

    fn show_floor(&mut self, drawing: &Drawing) -> Option<io::Result<()>> {
        let style = self.0.borrow().style;
        (style != Style::Plain).then(|| {
            self.0.borrow_mut().before_report();
            render::text(drawing, style, terminal::window(), self)
        })
    }

    fn notice(&mut self, event: Event<'_>) {
        let state = &mut *self.0.borrow_mut();
        match event {
            Event::Warning(warning) => {
                state.before_report();
                report::diagnostic(warning);
                report::say("");
            }
            Event::Remark(line) => {
                state.before_report();
                report::say(line);
            }
            Event::Drew(drawing) => state.live.iter_mut().for_each(|live| live.show(drawing)),
            Event::Pausing(drawing) => {
                state.flush();
                state.live.iter_mut().for_each(|live| live.flush(drawing));
            }
            Event::ClearText => state.control("\x1b[2J\x1b[H"),
            Event::MoveCursor { column, row } => {
                state.control(&format!("\x1b[{};{}H", u32::from(row) + 1, u32::from(column) + 1))
            }
            Event::TextColor { ink, paper } if terminal::allows_color() => {
                state.has_text_color = true;
                for (layer, color) in [(38, Some(ink)), (48, paper)] {
                    color.into_iter().for_each(|color| {
                        state.control(&format!("\x1b[{layer};2;{};{};{}m", color.red, color.green, color.blue))
                    });
                }
            }
            _ => {}
        }
    }

    fn read_line(&mut self) -> Option<String> {
        let state = &mut *self.0.borrow_mut();
        state.is_mid_line = false;
        state.keyboard.read(false, state.deadline)
    }

    fn read_key(&mut self) -> Option<String> {
        let state = &mut *self.0.borrow_mut();
        state.keyboard.read(true, state.deadline)
    }

    fn key_ready(&mut self) -> bool {
        self.0.borrow_mut().keyboard.is_ready()
    }

    fn sleep(&mut self, duration: Duration) -> bool {
        let waits = self.0.borrow().waits;
        if waits {
            std::thread::sleep(duration);
        }
        waits
    }

    fn interrupted(&mut self) -> bool {
        let mut state = self.0.borrow_mut();
        state.flush();
        interrupt::pressed() || state.watched.as_ref().is_some_and(Watched::has_changed)
    }

    fn threads(&self) -> usize {
        machine::cores()
    }

    fn read_script(&mut self, name: &str) -> io::Result<Vec<u8>> {
        let state = self.0.borrow();
        let path = state.files.find_script(name)?;
        state.watched.iter().for_each(|watched| watched.add(&path));
        state.files.read_path(&path)
    }

    fn read_file(&mut self, name: &str) -> io::Result<Vec<u8>> {
        self.0.borrow_mut().files.read_file(name)
    }

    fn write_file(&mut self, name: &str, contents: &[u8]) -> io::Result<()> {
        self.0.borrow_mut().files.write_file(name, contents)
    }

    fn remove_file(&mut self, name: &str) -> io::Result<()> {
        self.0.borrow_mut().files.remove_file(name)
    }
}
