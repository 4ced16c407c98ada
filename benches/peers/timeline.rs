//! What a run that can be looked into costs: its time beside a plain run's, going to a step, and its memory.

use std::fs;
use std::time::Instant;

use turtle_logo::{Dialect, Session};

use super::{Bench, ROUNDS, TURTLE, WORKLOADS, measure, required};

/// With this flag the benchmark only does the [`job`] that it names. A process's peak memory includes its parent's, so
/// the benchmark itself must stay small.
pub const JOB_FLAG: &str = "--timeline-job";

pub fn run(bench: &Bench) {
    overhead();
    let dragon = fs::read_to_string(Bench::workload("dragon.lg")).expect("a workload").replace("18", "20");
    let [segments] = measure(3, [&[TURTLE, &bench.file("dragon.lg", &dragon), "--debug"]]).map(required);
    println!("a million segments, debugged   {:.0} MB", segments.megabytes);
    let own_path = std::env::current_exe().expect("the benchmark's path").display().to_string();
    for hours in ["1", "10", "100"] {
        let [animation] = measure(1, [&[&own_path, JOB_FLAG, hours]]).map(required);
        println!("{hours} h of `forever [cs fd 9 wait 1]`, debugged   {:.0} MB", animation.megabytes);
    }
    let [seeking] = measure(1, [&[&own_path, JOB_FLAG, "seeking"]]).map(required);
    println!("{}", seeking.output);
}

/// The debugger's input is empty, so it runs each workload to its end.
fn overhead() {
    let ratio = |name: &&str| {
        let path = Bench::workload(&format!("{name}.lg"));
        let [plain, debugged] = measure(ROUNDS, [&[TURTLE, &path], &[TURTLE, &path, "--debug"]]).map(required);
        assert_eq!(plain.output, debugged.output, "a debugged run of {name} prints something else");
        println!("{name:11}debugged: {:.2}x a plain run   {:.0} MB", debugged.cpu / plain.cpu, debugged.megabytes);
        debugged.cpu / plain.cpu
    };
    let ratios: Vec<_> = WORKLOADS.concat().iter().map(ratio).collect();
    println!("geometric mean {:.2}x", ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64));
}

/// A session at the end of a debugged run. Its host does not sleep.
fn debugged(script: &str) -> Session {
    let mut session = Session::with_dialect(Dialect::Logo);
    (session.limits_mut().steps, session.limits_mut().memory) = (None, 1 << 30);
    session.debug("script", script).and_then(|run| run.finish()).expect("the script runs");
    session
}

fn seeking() {
    let scripts = [
        ("a loop", "make \"x 0 repeat 25000000 [make \"x :x + 1 right 1]"),
        ("calls", "to fib :n if :n < 2 [output :n] output (fib :n - 1) + (fib :n - 2) end ignore fib 35"),
        ("an array", "make \"a array 100000 repeat 25000000 [make \"i 1 + random 100000 setitem :i :a repcount]"),
    ];
    for (name, script) in scripts {
        let mut session = debugged(script);
        let length = session.timeline().length();
        let mut seek = |turn: u64| {
            let (step, started) = (1 + turn * 30_901_699 % length, Instant::now());
            session.timeline().seek(step);
            session.proceed();
            assert_eq!(session.timeline().step(), step);
            started.elapsed().as_secs_f64() * 1000.0
        };
        let mut times: Vec<_> = (1..=100).map(&mut seek).collect();
        times.sort_by(f64::total_cmp);
        println!("seeking in {length} steps of {name}   {:.1} ms, at worst {:.1} ms", times[50], times[99]);
    }
}

/// `name` is "seeking", or the hours of an animation.
pub fn job(name: &str) {
    match name {
        "seeking" => seeking(),
        hours => _ = debugged(&format!("repeat {hours} * 3600 * 60 [cs fd 9 wait 1]")),
    }
}
