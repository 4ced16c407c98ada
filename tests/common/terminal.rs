//! A pseudo-terminal of 80×24 with the binary running on it.

use std::os::fd::AsFd;
use std::process::Command;
use std::sync::Once;
use std::sync::atomic::AtomicBool;

use rexpect::session::{PtySession, spawn_command};
use rustix::process::{Signal, kill_process};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcgetpgrp, tcsetwinsize};

use super::folder::Folder;

pub struct Terminal(PtySession);

impl Terminal {
    /// Starts the REPL without colours, and waits for its prompt.
    pub fn start(folder: &Folder, args: &[&str]) -> Self {
        let mut terminal = Self::open(folder, args);
        terminal.prompt();
        terminal
    }

    pub fn open(folder: &Folder, args: &[&str]) -> Self {
        let mut command = folder.command(args);
        command.env("NO_COLOR", "1").env("VISUAL", "sh editor.sh");
        Self::of(command)
    }

    pub fn of(command: Command) -> Self {
        // Under `nohup` a child would go on ignoring SIGHUP. A signal that has a handler gets its default back instead.
        static HANDLER: Once = Once::new();
        static HUNG_UP: AtomicBool = AtomicBool::new(false);
        HANDLER.call_once(|| _ = signal_hook::flag::register(signal_hook::consts::SIGHUP, &HUNG_UP).unwrap());
        let terminal = Self(spawn_command(command, Some(300_000)).unwrap());
        terminal.resize(80);
        terminal
    }

    pub fn resize(&self, columns: u16) {
        let size = Winsize { ws_row: 24, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 };
        tcsetwinsize(self.0.process().get_file_handle().unwrap().as_fd(), size).unwrap();
    }

    pub fn reads_lines(&self) -> bool {
        tcgetattr(self.0.process().get_file_handle().unwrap()).unwrap().local_modes.contains(LocalModes::ICANON)
    }

    pub fn signal(&self, signal: Signal) {
        let foreground = tcgetpgrp(self.0.process().get_file_handle().unwrap()).unwrap();
        kill_process(foreground, signal).unwrap();
    }

    /// Waits for a text, and gives what came before.
    pub fn see(&mut self, text: &str) -> String {
        // The crate takes each byte for a character.
        let before = self.0.exp_string(&text.bytes().map(char::from).collect::<String>()).unwrap();
        String::from_utf8_lossy(&before.chars().map(|byte| byte as u8).collect::<Vec<_>>()).into()
    }

    /// Waits until the line editor is reading, and gives what came before.
    pub fn prompt(&mut self) -> String {
        self.see("\x1b[?2004h")
    }

    pub fn press(&mut self, keys: &str) {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
    }

    /// Types a line, and gives the answer to it.
    pub fn enter(&mut self, line: &str) -> String {
        self.press(&format!("{line}\r"));
        self.see("\x1b[?2004l");
        self.prompt().replace('\r', "").trim().to_owned()
    }

    /// Waits for the process to end, and gives what it wrote until then.
    pub fn rest(&mut self) -> String {
        self.0.exp_eof().unwrap()
    }
}
