//! What a script may reach in the page: the transcript, the keys, the clock, and files that live in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::rc::Rc;
use std::time::Duration;

use turtle_logo::render::Fonts;
use turtle_logo::{Event, Host};
use wasm_bindgen::prelude::*;

use crate::fonts::browser_fonts;
use crate::setup::Setup;

#[wasm_bindgen(typescript_custom_section)]
const PAGE: &str = "export interface Page {
  say(kind: \"printed\" | \"remark\" | \"clear\" | \"problem\", text: string): void;
  isKeyReady(): boolean;
  clock(): number;
  shouldStop(): boolean;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Page")]
    pub type Page;

    #[wasm_bindgen(method)]
    fn say(this: &Page, kind: &str, text: &str);
    #[wasm_bindgen(method, js_name = isKeyReady)]
    fn is_key_ready(this: &Page) -> bool;
    #[wasm_bindgen(method)]
    fn clock(this: &Page) -> f64;
    #[wasm_bindgen(method, js_name = shouldStop)]
    fn should_stop(this: &Page) -> bool;
}

/// Files take memory that the session does not count.
const MOST_FILE_BYTES: usize = 128 << 20;

pub struct PageHost {
    page: Page,
    setup: Rc<Setup>,
    printed: Vec<u8>,
    pub files: BTreeMap<String, Vec<u8>>,
    pub written: BTreeSet<String>,
    /// The user's own files that the run has read. A link to the run must hold them.
    pub read: BTreeSet<String>,
}

impl PageHost {
    pub fn new(page: Page, setup: Rc<Setup>) -> Self {
        let files = setup.files().map(|(name, text)| (name.clone(), text.into())).collect();
        Self { page, setup, printed: Vec::new(), files, written: BTreeSet::new(), read: BTreeSet::new() }
    }

    /// Printing is gathered, since each call to JavaScript costs more than a `print`.
    pub fn pass_on_text(&mut self) {
        if !self.printed.is_empty() {
            self.page.say("printed", &String::from_utf8_lossy(&std::mem::take(&mut self.printed)));
        }
    }

    pub fn say(&mut self, kind: &str, text: &str) {
        self.pass_on_text();
        self.page.say(kind, text);
    }
}

impl Host for PageHost {
    fn output(&mut self) -> Option<&mut dyn Write> {
        Some(&mut self.printed)
    }

    fn notice(&mut self, event: Event<'_>) {
        match event {
            Event::Warning(warning) => self.say("problem", &self.setup.problem(warning).to_string()),
            Event::Remark(line) => self.say("remark", &self.setup.language().translate(line)),
            Event::ClearText => self.say("clear", ""),
            _ => {}
        }
    }

    fn key_ready(&mut self) -> bool {
        self.page.is_key_ready()
    }

    fn local_time(&mut self) -> Option<Duration> {
        Duration::try_from_secs_f64(self.page.clock() / 1000.0).ok()
    }

    fn interrupted(&mut self) -> bool {
        self.pass_on_text();
        self.page.should_stop()
    }

    fn read_file(&mut self, name: &str) -> io::Result<Vec<u8>> {
        let contents = self.files.get(name).ok_or(io::ErrorKind::NotFound)?;
        if !self.written.contains(name) {
            self.read.insert(name.into());
        }
        Ok(contents.clone())
    }

    fn fonts(&self) -> Option<Fonts> {
        Some(browser_fonts())
    }

    fn write_file(&mut self, name: &str, contents: &[u8]) -> io::Result<()> {
        let others: usize =
            self.files.iter().filter(|file| file.0 != name).map(|(name, bytes)| 1024 + name.len() + bytes.len()).sum();
        if others + contents.len() > MOST_FILE_BYTES {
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
