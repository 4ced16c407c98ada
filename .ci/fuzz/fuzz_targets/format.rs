//! Any text is formatted or refused, and formatting it twice changes nothing.

#![no_main]

use turtle_logo::ide::Document;
use turtle_logo_fuzz::{dialect_for, with_session};

libfuzzer_sys::fuzz_target!(|text: &str| {
    with_session(dialect_for(text.as_bytes()), |session| {
        if let Ok(once) = Document::new(session, "script", text).formatted(&[]) {
            assert_eq!(Document::new(session, "script", &once).formatted(&[]), Ok(once));
        }
    });
});
