//! `Options::memory` is an upper bound on what a solver really takes.

use std::io::Read;
use std::process::Stdio;

use turtle_logo::puzzles::{Square, knight, queens};

use crate::common::folder::{Folder, peak_memory};

/// What the resident memory of two runs may differ by for other reasons, such as buffers and threads.
const NOISE: u64 = 2 << 20;

/// The peak, read while the command waits to write a result that is too long for the pipe.
fn peak_bytes(line: &str) -> u64 {
    let folder = Folder::empty();
    let mut child = folder.command(&[]).args(line.split(' ')).arg("--json").stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let peak = peak_memory(&child);
    drop(child.stdout.take());
    child.wait().unwrap();
    peak
}

fn check(line: &str, promised: u64) {
    let taken = peak_bytes(line).saturating_sub(peak_bytes("queens 50000"));
    assert!(taken <= promised + NOISE, "{line}: took {taken} bytes, and promised {promised}");
}

fn the_queens_keep_to_their_bound(methods: &[queens::Method]) {
    let mut options = queens::Options::new(1_000_000);
    for &method in methods {
        options.method = method;
        let budget = if method == queens::Method::MinConflicts { 2_500_000 } else { 20_000 };
        check(&format!("queens 1000000 --method {method} --budget {budget}"), options.memory());
    }
}

sizes!(the_queens_keep_to_their_bound, quick(&[queens::Method::Auto]), full(queens::Method::ALL));

#[test]
#[ignore = "slow"]
fn a_completion_keeps_to_its_bound() {
    let mut options = queens::Options::new(1_000_000);
    options.place = vec![Square::new(0, 0)];
    check("queens 1000000 --place 0,0", options.memory());
}

fn the_knight_keeps_to_its_bound(methods: &[knight::Method]) {
    let mut options = knight::Options::new("1000".parse().unwrap());
    // A random walk is too short to fill the pipe.
    for &method in methods.iter().filter(|&&method| method != knight::Method::Random) {
        options.method = method;
        check(&format!("knight 1000 --method {method} --budget 2000000"), options.memory());
    }
}

sizes!(the_knight_keeps_to_its_bound, quick(&[knight::Method::Auto]), full(knight::Method::ALL));
