//! Any bytes, in either dialect, give a result or a diagnostic, and leave the session usable.

#![no_main]

use turtle_logo::{Dialect, ErrorKind, Session, decode, lex};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(decoded) = decode(bytes, None) else { return };
    let text = &decoded.text;
    let dialect = if bytes.len().is_multiple_of(2) { Dialect::Turtle } else { Dialect::Logo };
    assert!(lex(text, dialect).all(|(_, range)| text.get(range).is_some()));
    let mut session = Session::with_dialect(dialect);
    let limits = session.limits_mut();
    (limits.steps, limits.depth, limits.memory) = (Some(20_000), 500, 8 << 20);
    session.supply_input("a [b] c\n");
    session.is_unfinished(text);
    let mut result = session.run(text);
    if result.as_ref().is_err_and(|error| error.kind() == ErrorKind::Refused) {
        result = session.run_entry("entry", text);
    }
    if let Err(error) = result {
        assert!(error.to_string().starts_with("error"));
    }
    if let Ok(sum) = session.evaluate("1 + 2") {
        assert_eq!(sum, Some(3.into()));
    }
});
