//! The peak resident memory of rendering.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::common::folder::{Folder, peak_memory};

/// Runs the code, and reads the peak while the script waits for input. `wait4` would also count the memory that the
/// test process had when it started the child.
fn peak_megabytes(code: &str, flags: &[&str]) -> u64 {
    let folder = Folder::empty();
    let mut command =
        folder.command(&["--logo", "--files", ".", "-e", &format!("{code} print \"done make \"line readword")]);
    let mut child = command.args(flags).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    assert_eq!(line, "done\n");
    let peak = peak_memory(&child);
    child.wait().unwrap();
    peak >> 20
}

#[test]
#[ignore = "slow"]
fn a_small_drawing_at_the_largest_default_size_takes_under_32_megabytes() {
    for name in ["a.png", "a.gif", "a.svg"] {
        let peak = peak_megabytes(&format!("arc 360 1500 fill savepict \"{name}"), &[]);
        assert!(peak < 32, "{name}: {peak} MB");
    }
}

#[test]
#[ignore = "slow"]
fn a_ragged_flood_takes_no_more_than_its_pixels() {
    let comb = "repeat 150 [fd 2000 bk 2000 pu setx xcor + 13 pd] pu setxy 5 5 fill";
    let peak = peak_megabytes(&format!("{comb} savepict \"a.svg"), &[]);
    assert!(peak < 56, "{peak} MB");
}

#[test]
fn a_polygon_takes_only_one_copy_of_its_corners() {
    // The corners are 16 MB.
    let peak = peak_megabytes("pu filled \"red [repeat 1000000 [fd 0.001 rt 0.00036]] savepict \"a.png", &[]);
    assert!(peak < 64, "{peak} MB");
}

fn an_animation_keeps_only_the_frames_that_it_can_use(frames: u32) {
    let peak =
        peak_megabytes(&format!("repeat {frames} [cs repeat 100 [fd 10 rt 3] wait 0]"), &["--max-memory", "64M"]);
    assert!(peak < 32, "{peak} MB");
}

sizes!(an_animation_keeps_only_the_frames_that_it_can_use, quick(10_000), full(100_000));
