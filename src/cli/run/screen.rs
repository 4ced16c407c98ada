//! Keeps a run's text, its warnings and its animation from garbling each other on standard output and standard error.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

use turtle_logo::render::Style;
use turtle_logo::{Color, Diagnostic};

use super::args::FloorStyle;
use crate::pictures::animate::LiveAnimation;
use crate::report;
use crate::system::{interrupt, terminal};

/// More of an unfinished line than this is not a prompt.
const LONGEST_PROMPT: usize = 200;

pub struct Screen {
    out: BufWriter<Stdout>,
    /// A failed flush, kept for the next write to report.
    failed: Option<io::ErrorKind>,
    pub style: Style,
    pub is_terminal: bool,
    is_mid_line: bool,
    /// What has been printed since the last line end, unless the cursor has been moved.
    line: Option<String>,
    has_text_color: bool,
    pub live: Option<LiveAnimation>,
    /// Warnings that wait to be shown under the picture, which would push them off the screen.
    held: Vec<Diagnostic>,
}

impl Screen {
    pub fn new(style: Option<FloorStyle>) -> Self {
        let style = match (style, terminal::style()) {
            (Some(FloorStyle::Plain), _) => Style::Plain,
            (Some(FloorStyle::Boxed), Style::Plain) if terminal::allows_color(&io::stdout()) => Style::Colored,
            (Some(FloorStyle::Boxed), Style::Plain) => Style::Boxed,
            (_, usual) => usual,
        };
        Self {
            out: BufWriter::with_capacity(1 << 15, io::stdout()),
            failed: None,
            style,
            is_terminal: io::stdout().is_terminal(),
            is_mid_line: false,
            line: Some(String::new()),
            has_text_color: false,
            live: None,
            held: Vec::new(),
        }
    }

    pub fn flush(&mut self) {
        if !self.out.buffer().is_empty()
            && let Err(error) = self.out.flush()
        {
            self.failed = Some(error.kind());
        }
    }

    /// Ends an unfinished line and erases the animation's frame, so that a line on standard error is readable.
    pub fn before_report(&mut self) {
        if self.is_terminal && self.is_mid_line && io::stderr().is_terminal() {
            let _ = self.write(b"\n");
        }
        self.flush();
        self.live.iter_mut().for_each(|live| live.print(""));
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.is_mid_line = bytes.last().map_or(self.is_mid_line, |&last| last != b'\n');
        if self.is_terminal {
            let text = String::from_utf8_lossy(bytes);
            let line =
                text.rsplit_once('\n').map(|(_, last)| last.to_owned()).or_else(|| Some(self.line.take()? + &text));
            self.line = line.filter(|line| line.len() <= LONGEST_PROMPT && !line.contains(char::is_control));
        }
        match (&mut self.live, self.failed) {
            (_, Some(kind)) => return Err(kind.into()),
            (Some(live), None) => live.print(&String::from_utf8_lossy(bytes)),
            (None, None) => self.out.write_all(bytes)?,
        }
        Ok(())
    }

    /// The text that a line about to be typed will follow, if the line editor may redraw that.
    pub fn prompt(&self) -> Option<String> {
        self.line.clone().filter(|_| self.live.is_none() && !self.has_text_color)
    }

    /// Notes that the user has ended the line.
    pub fn line_was_typed(&mut self) {
        (self.is_mid_line, self.line) = (false, Some(String::new()));
    }

    /// Writes an escape that moves the cursor or clears the screen, if there is a screen.
    pub fn control(&mut self, sequence: &str) {
        if terminal::has_screen() {
            // The next text that is printed reports a failure.
            let _ = self.write(sequence.as_bytes());
            self.is_mid_line = false;
        }
    }

    pub fn set_text_color(&mut self, ink: Color, paper: Option<Color>) {
        if terminal::allows_color(&io::stdout()) {
            interrupt::enable_cleanup();
            self.has_text_color = true;
            let style = anstyle::Style::new().fg_color(Some(terminal::nearest(ink)));
            self.restyle(&style.bg_color(paper.map(terminal::nearest)).to_string());
        }
    }

    fn restyle(&mut self, escapes: &str) {
        let was_mid_line = self.is_mid_line;
        let _ = self.write(escapes.as_bytes());
        self.is_mid_line = was_mid_line;
    }

    pub fn warn(&mut self, warning: &Diagnostic) {
        self.held.push(warning.clone());
        if !(self.is_terminal && io::stderr().is_terminal()) {
            self.show_warnings();
        }
    }

    /// Discards the held warnings, after work that the user did not ask for.
    pub fn drop_warnings(&mut self) {
        self.held.clear();
    }

    pub fn show_warnings(&mut self) {
        for warning in std::mem::take(&mut self.held) {
            self.before_report();
            report::diagnostic(&warning);
            report::say("");
        }
    }

    /// Puts the terminal back in order after a run, and writes out what is waiting.
    pub fn restore(&mut self) -> io::Result<()> {
        self.live = None;
        if std::mem::take(&mut self.has_text_color) {
            self.restyle("\x1b[0m");
        }
        self.before_report();
        self.line = Some(String::new());
        self.failed.map_or(Ok(()), |kind| Err(kind.into()))
    }
}
