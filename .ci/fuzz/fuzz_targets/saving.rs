//! Whatever a program leaves in a workspace is saved, and loads as the same.

#![no_main]

use turtle_logo::{Dialect, ErrorKind, Session};
use turtle_logo_fuzz::{programs::program, with_session};

fn shown(session: &mut Session) -> Option<String> {
    let start = session.output().len();
    session.run("show (list :a :b :c :w)").ok().map(|()| session.output()[start..].to_owned())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = program(bytes);
    let saved = with_session(Dialect::Logo, |session| {
        session.run(&text).ok()?;
        Some((session.workspace().source(None).ok()?, shown(session)))
    });
    let Some((saved, before)) = saved else { return };
    with_session(Dialect::Logo, |session| match session.run(&saved) {
        Ok(()) => assert!(before.zip(shown(session)).is_none_or(|(before, after)| before == after), "{text}\n{saved}"),
        Err(error) => assert_eq!(error.kind(), ErrorKind::Limit, "{text}\n{saved}\n{error}"),
    });
});
