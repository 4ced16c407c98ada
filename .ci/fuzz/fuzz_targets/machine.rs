//! A program prints the same in a plain run as in a debugged one, which takes few of the VM's shortcuts.

#![no_main]

use turtle_logo::{Dialect, Goal, RunOptions, Status, UnfinishedRun};
use turtle_logo_fuzz::{programs::program, with_session};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = program(bytes) + "show (list :a :b :c :w)";
    let [plain, debugged] = [false, true].map(|is_debugged| {
        with_session(Dialect::Logo, |session| {
            let options = RunOptions { is_debugged, ..RunOptions::default() };
            session.start("program", &text, options).ok()?.set_goal(Goal::End);
            let has_ended = session.proceed() == Status::Ended(Ok(()));
            session.unfinished_run().map_or(Ok(()), UnfinishedRun::abandon).ok()?;
            has_ended.then(|| session.output().to_owned())
        })
    });
    if let (Some(plain), Some(debugged)) = (plain, debugged) {
        assert_eq!(plain, debugged, "{text}");
    }
});
