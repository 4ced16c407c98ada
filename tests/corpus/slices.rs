//! A run in slices, and a debugged run that also goes back, end as a plain run does: with the same error, output,
//! drawing, files, and values of variables.
//!
//! Every script takes part. So does every case, unless its `not_in_slices` gives the reason why it cannot.

use libtest_mimic::Trial;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use turtle_logo::{ErrorKind, Goal, Report, RunOptions, Status};

use crate::cases::Case;
use crate::common::generators::{block, seeded};
use crate::common::outcome::{Outcome, Program};
use crate::scripts::Script;
use crate::trial;

pub fn trials(cases: &[Case], scripts: &[Script]) -> Vec<Trial> {
    let cases = cases.iter().filter(|case| case.not_in_slices.is_none());
    let mut trials: Vec<_> = cases.map(|case| case.trial("slices", |case| check(&case.program(), 2))).collect();
    trials.extend(scripts.iter().map(|script| script.trial("slices", |script| check(&script.program, 1))));
    trials.push(trial("slices::generated_programs".into(), || check_generated(30)));
    trials.push(trial("slices::many_generated_programs".into(), || check_generated(300)).with_ignored_flag(true));
    trials
}

fn check(program: &Program, seed: u64) {
    let expected = program.run();
    if let Some((ErrorKind::Limit, _, message)) = &expected.error {
        panic!("{message}: each way of running reaches a limit at another place, so set `not_in_slices` to a reason");
    }
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    assert_eq!(run_in_slices(program, false, &mut random), expected, "in slices");
    assert_eq!(run_in_slices(program, true, &mut random), expected, "under the debugger");
}

fn check_generated(count: u32) {
    let result = TestRunner::new(seeded(count)).run(&(block(), any::<u64>()), |((inline, computed), seed)| {
        let bump = "to bump make \"x :x + 1 type random 10 output 1 end";
        let source = format!("{bump}\nto main :x\n2 {inline}\n{computed}\noutput \"end\nend\nprint main 0");
        check(&Program::new("generated.turtle", &source), seed);
        Ok(())
    });
    result.unwrap();
}

/// Resumes in slices of random length. At each stop it picks a random goal, and up to three times it goes back.
fn run_in_slices(program: &Program, is_debugged: bool, random: &mut ChaCha8Rng) -> Outcome {
    const GOALS: [Goal; 6] = [Goal::Step, Goal::Step, Goal::Step, Goal::Next, Goal::Next, Goal::Out];
    let (mut session, mut options) = (program.session(), RunOptions::default());
    options.is_debugged = is_debugged;
    if let Err(error) = session.start(&program.name, &program.source, options) {
        return Outcome::of(session, Err(error));
    }
    let (mut rewinds_left, mut slices) = (3, 0);
    loop {
        // The slices grow, so that a long run ends soon.
        slices += 1;
        let longest = (1 << random.random_range(1..10)) + slices / 16;
        match session.resume(random.random_range(1..longest)) {
            Status::Ended(result) => return Outcome::of(session, result),
            Status::Stopped(_) if rewinds_left > 0 && random.random_ratio(1, 8) => {
                rewinds_left -= 1;
                let step = random.random_range(1..=Report::of(&session).step);
                assert!(session.go_to_step(step));
            }
            Status::Stopped(_) => {
                assert!(session.calls().next().is_some());
                let is_long = Report::of(&session).step > 20_000;
                session.unfinished_run().unwrap().set_goal(if is_long {
                    Goal::End
                } else {
                    *GOALS.choose(random).unwrap()
                });
            }
            Status::NeedsInput => session.unfinished_run().unwrap().end_input(),
            _ => {}
        }
    }
}
