//! Seeded random sequences of runs, entries, seeks, stops, changed numbers and reloads, against a plain model.
//!
//! The model is a table of what each step looked like when it was first seen. No action may change a row, except that
//! an entry which changes something drops the rows from its step on, and `undo` brings them back. The end of a timeline
//! must also be what a plain session gives for the same script and entries.

use std::collections::BTreeMap;
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use turtle_logo::{
    Breakpoint, Clock, Dialect, Earlier, Goal, Host, Moment, Recording, RunOptions, Session, Status, Stop,
};

/// `burn` takes many of the meter's steps and few statements, so that there are many checkpoints to go back to.
const PROCEDURES: &str = "to burn
ignore array 60000
end
to side :n
fd :n rt 31 burn
if :n > 2 [side :n - 1]
end
to double :n
burn output 2 * :n
end
make \"x SIZE make \"a (array 600 0) make \"l [1 2 3] make \"w \"w
";
/// Each changes the state in another way, which a checkpoint must undo in another way.
const STATEMENTS: [&str; 22] = [
    "side :x",
    "repeat 9 [pu fd 3 burn pd fd random 9]",
    "repeat 7 [cs fd repcount wait 1 burn]",
    "make \"x 1 + remainder double :x 7",
    "repeat 9 [setitem random 600 :a repcount burn]",
    "setitem 1 :a (list :x array 2) burn setitem 1 last item 1 :a :x",
    "repeat 5 [.setfirst :l random 99 burn]",
    "repeat 6 [make \"l lput :x :l burn]",
    "make \"l map [double remainder ? 9] [1 2 3 4 5 6 7 8 9]",
    "repeat 40 [make \"w word :w repcount] burn",
    "print (list :x gensym timemilli)",
    "repeat 5 [type keyp burn]",
    "make \"w readword",
    "pprop \"p random 3 :x burn",
    "drawboard 4 repeat 6 [putpiece list random 4 random 4 \"queen burn]",
    "setfloor 9 9 pd repeat 4 [fd 2 rt 90 burn] setcanvas",
    "filled 3 [repeat 5 [fd 9 rt 72 burn]]",
    "catch \"error [burn print 1 / 0] print first error",
    "define \"late [[] [print :x]] burn late erase \"late",
    "print queenscount 6 cleartext",
    "setbg random 9 label :x",
    "pause",
];
const READING: [&str; 5] = ["print :x", ":l", "print double random 9", "print :unset", "repeat 2 [show pos]"];
const CHANGING: [&str; 6] = [
    "make \"x 1 + remainder :x 5",
    "side 4",
    "setitem 2 :a gensym",
    "fd 9 print 1 / 0",
    "rt 9 forever [rt 1]",
    "fd 2 print readword",
];

/// A host whose clock, keys and answers never repeat.
#[derive(Default)]
struct Restless(u64);

impl Host for Restless {
    fn time(&mut self, _: Clock) -> Option<Duration> {
        self.0 += 1;
        Some(Duration::from_millis(self.0))
    }
}

/// All that can be seen at a moment.
fn look(session: &mut Session) -> String {
    let marks: Vec<_> = session.marks().collect();
    let drawing = format!("{marks:?} {:?} {:?}", session.floor(), session.turtle());
    let (calls, globals) = (session.calls().collect::<Vec<_>>(), ["x", "a", "l", "w"].map(|name| session.get(name)));
    let timeline = session.timeline();
    let text: Vec<_> = timeline.transcript().collect();
    format!("{:?}\n{calls:?}\n{globals:?}\n{text:?}\n{:?}\n{drawing}", timeline.moment(), timeline.last_output())
}

struct Trial {
    random: ChaCha8Rng,
    script: String,
    size: u32,
    memory: usize,
    session: Session,
    /// What each step looks like, and how many calls it has.
    seen: BTreeMap<u64, (String, usize)>,
    /// The steps at which an entry has only read, whose text is shown there until a reload.
    noted: Vec<u64>,
    set_aside: Vec<BTreeMap<u64, (String, usize)>>,
    answers: u32,
    log: Vec<String>,
}

fn new_session(memory: usize) -> Session {
    let mut session = Session::with_dialect(Dialect::Logo);
    session.set_host(Restless::default());
    session.limits_mut().memory = memory;
    session
}

impl Trial {
    fn new(seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let statements: Vec<_> =
            (0..random.random_range(1..9)).map(|_| *STATEMENTS.choose(&mut random).unwrap()).collect();
        let ending = *["", "", "", "print first []", "forever [rt 1]"].choose(&mut random).unwrap();
        // With little memory, checkpoints are thinned and dropped, and with the least the run fails.
        let memory = *[256 << 20, 2600 << 10, 1500 << 10].choose(&mut random).unwrap();
        let script = format!("{PROCEDURES}{}\n{ending}", statements.join("\n"));
        let (seen, noted, set_aside, log) = Default::default();
        let mut trial =
            Self { random, script, size: 5, memory, session: Session::new(), seen, noted, set_aside, answers: 0, log };
        trial.open(&Recording::default());
        trial
    }

    fn text(&self) -> String {
        self.script.replace("SIZE", &self.size.to_string())
    }

    fn open(&mut self, recording: &Recording) {
        self.session = new_session(self.memory);
        let text = self.text();
        self.session.timeline().open("script", &text, recording);
        self.set_aside.clear();
        self.noted.drain(..).for_each(|step| drop(self.seen.remove(&step)));
        self.settle();
    }

    /// Resumes until the timeline rests. What runs for ever is stopped.
    fn settle(&mut self) -> Status {
        let mut from = self.session.timeline().length();
        for slice in 1.. {
            match self.session.resume(self.random.random_range(1..200)) {
                status @ (Status::Stopped(_) | Status::Ended(_)) => return status,
                Status::NeedsInput => {
                    self.answers += 1;
                    self.session.supply_input(&format!("answer{}\n", self.answers));
                }
                _ if self.session.timeline().is_seeking() => from = self.session.timeline().length(),
                _ if self.session.timeline().step() > from + 400 || slice % 400 == 0 => self.session.timeline().stop(),
                _ => {}
            }
            assert!(slice < 200_000, "it never rests\n{}", self.story());
        }
        unreachable!()
    }

    fn story(&self) -> String {
        format!("{}\n{}", &self.text()[PROCEDURES.len() - 3..], self.log.join("; "))
    }

    fn check(&mut self) {
        let (step, now) = (self.session.timeline().step(), (look(&mut self.session), self.session.calls().len()));
        let first = self.seen.entry(step).or_insert_with(|| now.clone()).clone();
        let differing: Vec<_> = first.0.lines().zip(now.0.lines()).filter(|(a, b)| a != b).collect();
        assert!(first == now, "step {step} has changed: {differing:#?}\n{}", self.story());
    }

    fn act(&mut self) {
        let (step, length) = (self.session.timeline().step(), self.session.timeline().length());
        let (action, had_future) = (self.random.random_range(0..20), self.session.timeline().has_future());
        self.log.push(format!("at {step} of {length}: action {action}"));
        match action {
            0..=5 => {
                let target = self.random.random_range(1..=length);
                self.session.timeline().seek(target);
                self.settle();
                assert_eq!(self.session.timeline().step(), target, "{}", self.story());
            }
            6..=9 => {
                let goal = *[Goal::Step, Goal::Next, Goal::Out, Goal::End, Goal::End].choose(&mut self.random).unwrap();
                self.session.timeline().set_goal(goal);
                self.settle();
            }
            10 => self.go_back_over_calls(step),
            11 => {
                let earlier = [Earlier::Breakpoint, Earlier::Change { variable: "x".into(), call: 0 }];
                self.session.timeline().go_back(earlier.choose(&mut self.random).unwrap().clone());
                self.settle();
                assert!(self.session.timeline().step() <= step, "{}", self.story());
            }
            12 => {
                self.session.timeline().stop();
                self.settle();
                assert!(!had_future || self.session.timeline().step() == step, "{}", self.story());
            }
            13 => self.enter(&READING, false),
            14 | 15 => self.enter(&CHANGING, true),
            16 if self.session.timeline().undo() => {
                self.seen = self.set_aside.pop().unwrap();
                self.noted.iter().for_each(|step| drop(self.seen.remove(step)));
                self.settle();
            }
            17 => {
                let stored = serde_json::to_string(&self.session.timeline().recording()).unwrap();
                self.open(&serde_json::from_str(&stored).unwrap());
            }
            18 if self.random.random_ratio(1, 3) => self.change_number(),
            _ => {
                let line = Breakpoint::Line("script".into(), self.random.random_range(1..20));
                let all = [
                    Breakpoint::Variable("x".into()),
                    Breakpoint::If(line.clone().into(), "(random 3) < :x".into()),
                    line,
                ];
                *self.session.breakpoints_mut() = all.sample(&mut self.random, 1).cloned().collect();
            }
        }
        let now = self.session.timeline().length();
        assert!((14..=18).contains(&action) || now >= length, "the future is lost\n{}", self.story());
        self.check();
    }

    fn go_back_over_calls(&mut self, step: u64) {
        let calls = self.session.calls().len().max(1);
        self.session.timeline().go_back(Earlier::Statement);
        let is_found = self.settle() != Status::Stopped(Stop::NotFound);
        let found = self.session.timeline().step();
        assert!(!is_found || found < step && self.session.calls().len() <= calls, "{}", self.story());
        assert!(self.seen.range(found + 1..step.max(found + 1)).all(|(_, (_, own))| *own > calls), "{}", self.story());
    }

    fn enter(&mut self, entries: &[&str], changes: bool) {
        let entry = *entries.choose(&mut self.random).unwrap();
        self.log.push(format!("  {entry}"));
        let timeline = self.session.timeline();
        let (step, length, branches, had_future) =
            (timeline.step(), timeline.length(), timeline.branches(), timeline.has_future());
        let before = self.seen.clone();
        self.session.timeline().enter(entry);
        let has_begun = self.settle() == Status::Stopped(Stop::Entered);
        let timeline = self.session.timeline();
        let has_branched = timeline.branches() > branches;
        let is_shown = timeline.transcript().any(|passage| *passage == turtle_logo::Passage::Entry(entry.into()));
        // Before the script has made its variables, an entry may fail without changing anything.
        let is_right = if has_branched { had_future && changes } else { !had_future || timeline.length() >= length };
        assert!(is_shown && is_right, "shown {is_shown}, branched {has_branched}\n{}", self.story());
        if has_branched {
            self.set_aside.push(before);
        }
        if has_branched || !had_future {
            self.seen.split_off(&(step + u64::from(has_begun && !has_branched)));
        } else {
            self.seen.remove(&step);
            self.noted.push(step);
        }
    }

    /// Changes a number of the script, which must keep every entry.
    fn change_number(&mut self) {
        let texts = |recording: &Recording| serde_json::to_string(recording).unwrap().matches("\"text\"").count();
        let recording = self.session.timeline().recording();
        (self.size, self.seen) = (self.random.random_range(3..9), BTreeMap::new());
        self.open(&recording);
        self.session.timeline().catch_up();
        self.settle();
        assert_eq!(texts(&self.session.timeline().recording()), texts(&recording), "{}", self.story());
        self.seen.clear();
    }
}

fn check_sequences(seeds: std::ops::Range<u64>) {
    for seed in seeds {
        let mut trial = Trial::new(seed);
        trial.log.push(format!("seed {seed}"));
        (0..40).for_each(|_| trial.act());
    }
}

#[test]
fn no_action_changes_a_moment_but_an_entry_that_changes_something() {
    check_sequences(0..8);
}

#[test]
#[ignore = "slow"]
fn nor_does_one_in_many_sequences() {
    check_sequences(8..400);
}

/// Runs a script and then entries, each of which is also gone back through, in a timeline and in a plain session.
fn check_against_plain_sessions(seeds: std::ops::Range<u64>) {
    let is_plain = |code: &&&str| !["pause", "forever", "readword", "timemilli"].iter().any(|word| code.contains(word));
    let codes: Vec<_> = STATEMENTS.iter().chain(&CHANGING).chain(&READING).filter(is_plain).collect();
    let state = |session: &mut Session| {
        let shapes: Vec<_> = session.marks().map(|mark| mark.shape).collect();
        format!("{shapes:?} {:?} {:?}", session.output(), ["x", "a", "l", "w"].map(|name| session.get(name)))
    };
    for seed in seeds {
        let (mut random, script) = (ChaCha8Rng::seed_from_u64(seed), PROCEDURES.replace("SIZE", "5"));
        let (mut plain, mut session, mut story) = (new_session(256 << 20), new_session(256 << 20), String::new());
        plain.run(&script).unwrap();
        session.debug("script", &script).unwrap().finish().unwrap();
        for entry in codes.sample(&mut random, 5) {
            story += &format!("{entry}\n");
            _ = plain.start("entry", entry, RunOptions { is_entry: true, ..RunOptions::default() }).unwrap().finish();
            session.timeline().enter(entry);
            while !matches!(session.proceed(), Status::Ended(_)) {
                let step = session.timeline().step();
                session.timeline().seek(random.random_range(1..=step));
                session.proceed();
                session.timeline().catch_up();
                session.proceed();
            }
            assert!(matches!(session.timeline().moment(), Moment::End(_)));
            assert_eq!(state(&mut session), state(&mut plain), "{story}");
        }
        let (joined, _) = session.timeline().to_script(|| new_session(256 << 20)).unwrap();
        let mut fresh = new_session(256 << 20);
        fresh.run(&joined).unwrap();
        assert!(fresh.marks().map(|mark| mark.shape).eq(plain.marks().map(|mark| mark.shape)), "{story}\n{joined}");
    }
}

#[test]
fn a_timeline_ends_as_a_plain_session_does_and_so_does_its_script() {
    check_against_plain_sessions(0..5);
}

#[test]
#[ignore = "slow"]
fn so_do_many_timelines() {
    check_against_plain_sessions(5..200);
}
