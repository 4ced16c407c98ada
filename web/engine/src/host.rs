//! What a script may reach in the page: the transcript, the keys, the clock, and files that live in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::rc::Rc;
use std::time::Duration;

use tsify::Ts;
use turtle_logo::{Clock, Event, FileSystem, Host, Message, Platform};
use wasm_bindgen::prelude::*;

use crate::fonts::browser_fonts;
use crate::protocol::{Output, to_js};
use crate::script::PageScript;

#[wasm_bindgen(typescript_custom_section)]
const HOST_CALLBACKS: &str = "export interface HostCallbacks {
  emit(output: Output): void;
  isKeyReady(): boolean;
  clock(): number;
  shouldStop(): boolean;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "HostCallbacks")]
    pub type HostCallbacks;

    #[wasm_bindgen(method)]
    fn emit(this: &HostCallbacks, output: Ts<Output>);
    #[wasm_bindgen(method, js_name = isKeyReady)]
    fn is_key_ready(this: &HostCallbacks) -> bool;
    #[wasm_bindgen(method)]
    fn clock(this: &HostCallbacks) -> f64;
    #[wasm_bindgen(method, js_name = shouldStop)]
    fn should_stop(this: &HostCallbacks) -> bool;
}

/// Files need a limit of their own, since the session does not count their memory.
const MAX_FILE_BYTES: usize = 128 << 20;

pub struct PageHost {
    callbacks: HostCallbacks,
    script: Rc<PageScript>,
    printed: Vec<u8>,
    /// Why the last search found no solution.
    pub unsolved_reason: Option<Message>,
    pub files: BTreeMap<String, Vec<u8>>,
    pub written: BTreeSet<String>,
    /// The user's own files that the run has read. A link to the run must hold them.
    pub read: BTreeSet<String>,
}

impl PageHost {
    pub fn new(callbacks: HostCallbacks, script: Rc<PageScript>) -> Self {
        let files = script.setup.files.iter().map(|(name, text)| (name.clone(), text.clone().into())).collect();
        Self {
            callbacks,
            script,
            printed: Vec::new(),
            unsolved_reason: None,
            files,
            written: BTreeSet::new(),
            read: BTreeSet::new(),
        }
    }

    /// Emits the printed text, which is buffered since each call to JavaScript costs more than a `print`.
    pub fn flush(&mut self) {
        if !self.printed.is_empty() {
            let text = String::from_utf8_lossy(&std::mem::take(&mut self.printed)).into();
            self.callbacks.emit(to_js(Output::Printed { text }));
        }
    }

    pub fn emit(&mut self, output: Output) {
        self.flush();
        self.callbacks.emit(to_js(output));
    }
}

impl Host for PageHost {
    fn output(&mut self) -> Option<&mut dyn Write> {
        Some(&mut self.printed)
    }

    fn notice(&mut self, event: Event<'_>) {
        match event {
            Event::Warning(warning) => self.emit(Output::Problem { problem: self.script.problem(warning) }),
            Event::Remark(line) => self.emit(Output::Remark { text: line.into() }),
            Event::Unsolved(reason) => self.unsolved_reason = Some(reason.clone()),
            Event::ClearText => self.emit(Output::Clear),
            _ => {}
        }
    }

    fn key_ready(&mut self) -> bool {
        self.callbacks.is_key_ready()
    }

    fn time(&mut self, _: Clock) -> Option<Duration> {
        Duration::try_from_secs_f64(self.callbacks.clock() / 1000.0).ok()
    }

    fn interrupted(&mut self) -> bool {
        self.flush();
        self.callbacks.should_stop()
    }

    fn platform(&self) -> Platform {
        Platform { fonts: Some(browser_fonts()), ..Platform::default() }
    }

    fn files(&mut self) -> Option<&mut dyn FileSystem> {
        Some(self)
    }
}

impl FileSystem for PageHost {
    fn read_file(&mut self, name: &str) -> io::Result<Vec<u8>> {
        let contents = self.files.get(name).ok_or(io::ErrorKind::NotFound)?;
        if !self.written.contains(name) {
            self.read.insert(name.into());
        }
        Ok(contents.clone())
    }

    fn write_file(&mut self, name: &str, contents: &[u8]) -> io::Result<()> {
        let others: usize =
            self.files.iter().filter(|file| file.0 != name).map(|(name, bytes)| 1024 + name.len() + bytes.len()).sum();
        if others + contents.len() > MAX_FILE_BYTES {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.written.insert(name.into());
        self.files.insert(name.into(), contents.into());
        Ok(())
    }

    fn remove_file(&mut self, name: &str) -> io::Result<()> {
        self.written.remove(name);
        self.files.remove(name).map(drop).ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}
