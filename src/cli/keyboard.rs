//! Standard input for scripts: whole lines, or keys as they are pressed.

use std::time::{Duration, Instant};

use crate::interrupt;

/// How long a read waits before it looks at Ctrl-C and the clock again.
const PATIENCE: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct Keyboard {
    /// Read, but not yet handed out.
    pending: Vec<u8>,
    has_ended: bool,
    mode: system::Mode,
}

impl Keyboard {
    /// The next line, or with `by_key` whatever has been typed. `None` at the end of the input,
    /// after Ctrl-C, or past the deadline.
    pub fn read(&mut self, by_key: bool, deadline: Option<Instant>) -> Option<String> {
        self.mode.set(by_key);
        loop {
            // A character may be cut between two reads.
            let whole = match str::from_utf8(&self.pending) {
                Err(error) if error.error_len().is_none() && !self.has_ended => error.valid_up_to(),
                _ => self.pending.len(),
            };
            if whole > 0 {
                let bytes: Vec<_> = self.pending.drain(..whole).collect();
                return Some(String::from_utf8_lossy(&bytes).into_owned());
            }
            if self.has_ended || interrupt::pressed() || deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return None;
            }
            if system::is_ready(PATIENCE) {
                let mut buffer = [0; 8192];
                let count = system::read(&mut buffer);
                self.pending.extend(&buffer[..count]);
                self.has_ended = count == 0;
            }
        }
    }

    pub fn is_ready(&mut self) -> bool {
        self.mode.set(true);
        system::is_ready(Duration::ZERO)
    }

    /// Gives the terminal back as it was.
    pub fn release(&mut self) {
        self.mode.set(false);
        self.has_ended = false;
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        self.release();
    }
}

#[cfg(unix)]
mod system {
    use std::time::Duration;

    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::stdio::stdin;
    use rustix::termios::{LocalModes, OptionalActions, Termios, tcgetattr, tcsetattr};

    /// The terminal's usual settings, while it hands over single keys without echo.
    #[derive(Default)]
    pub struct Mode(Option<Termios>);

    impl Mode {
        pub fn set(&mut self, by_key: bool) {
            let settings = match &self.0 {
                Some(_) if !by_key => self.0.take(),
                None if by_key => {
                    self.0 = tcgetattr(stdin()).ok();
                    self.0.clone().map(|mut settings| {
                        settings.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
                        settings
                    })
                }
                _ => None,
            };
            if let Some(settings) = settings {
                // If this fails, keys merely wait for Enter.
                let _ = tcsetattr(stdin(), OptionalActions::Now, &settings);
            }
        }
    }

    pub fn is_ready(patience: Duration) -> bool {
        let timeout = patience.try_into().ok();
        poll(&mut [PollFd::new(&stdin(), PollFlags::IN)], timeout.as_ref()).is_ok_and(|ready| ready > 0)
    }

    /// Not through `std`, whose buffer would hide input from `is_ready`.
    pub fn read(buffer: &mut [u8]) -> usize {
        rustix::io::read(stdin(), buffer).unwrap_or(0)
    }
}

/// Elsewhere, keys arrive a line at a time.
#[cfg(not(unix))]
mod system {
    #[derive(Default)]
    pub struct Mode;

    impl Mode {
        pub fn set(&mut self, _by_key: bool) {}
    }

    pub fn is_ready(patience: std::time::Duration) -> bool {
        !patience.is_zero()
    }

    pub fn read(buffer: &mut [u8]) -> usize {
        std::io::Read::read(&mut std::io::stdin(), buffer).unwrap_or(0)
    }
}
