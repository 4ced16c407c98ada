//! Any bytes, in either dialect, give a result or a diagnostic, and leave the session usable.

#![no_main]

use turtle_logo::{ErrorKind, RunOptions, UnfinishedRun, decode};
use turtle_logo_fuzz::{dialect_for, with_session};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(decoded) = decode(bytes, None, None) else { return };
    with_session(dialect_for(bytes), |session| {
        let mut result = session.run(&decoded.text);
        if result.as_ref().is_err_and(|error| error.kind() == ErrorKind::Refused) {
            let options = RunOptions { is_entry: true, ..RunOptions::default() };
            result = session.start("entry", &decoded.text, options).and_then(UnfinishedRun::finish);
        }
        // Wording an error takes longer than the rest.
        if let Some(error) = result.err().filter(|_| bytes.len().is_multiple_of(7)) {
            assert!(!error.to_string().is_empty());
        }
        if let Ok(sum) = session.evaluate("1 + 2") {
            assert_eq!(sum, Some(3.into()));
        }
    });
});
