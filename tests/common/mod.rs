//! What the test crates share: ways to run the command and the library, and generators of programs.

// Each test crate compiles all of this, and uses a part.
#![allow(dead_code, unused_macros)]

pub mod disk;
#[cfg(feature = "cli")]
pub mod folder;
pub mod generators;
pub mod outcome;
pub mod renaming;
#[cfg(all(feature = "cli", unix))]
pub mod terminal;

use std::path::{Path, PathBuf};

use turtle_logo::{Dialect, Drawing, Session};

/// Makes a test of each row. `cases! { check: name(a, b); }` is a test `name` that calls `check(a, b)`.
macro_rules! cases {
    ($check:ident: $($(#[$attribute:meta])* $name:ident($($argument:expr),* $(,)?);)*) => {$(
        #[test]
        $(#[$attribute])*
        fn $name() {
            $check($($argument),*);
        }
    )*};
}

/// Makes two tests of a function that takes a size. `NAME::quick` suits an unoptimised build. `NAME::full` is ignored,
/// and is run by `cargo test --profile ci -- --include-ignored`.
macro_rules! sizes {
    ($name:ident, quick($($quick:expr),*), full($($full:expr),*)) => {
        mod $name {
            use super::*;

            #[test]
            fn quick() {
                $name($($quick),*);
            }

            #[test]
            #[ignore = "slow"]
            fn full() {
                $name($($full),*);
            }
        }
    };
}

/// Seeded property tests, written as in `proptest!`. Each runs with two numbers of cases, as under `sizes!`.
macro_rules! properties {
    ($(#[cases(quick = $quick:expr, full = $full:expr)] fn $name:ident($($inputs:tt)*) $body:block)*) => {$(
        fn $name(cases: u32) {
            proptest::proptest!($crate::common::generators::seeded(cases), |($($inputs)*)| $body);
        }

        sizes!($name, quick($quick), full($full));
    )*};
}

/// The full path of a file or folder of the project.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A session with limits so low that an endless program ends at once.
pub fn small_session(dialect: Dialect) -> Session {
    let mut session = Session::with_dialect(dialect);
    let limits = session.limits_mut();
    (limits.steps, limits.depth, limits.memory) = (Some(50_000), 2000, 8 << 20);
    session
}

/// What code in the logo dialect draws.
pub fn drawn(code: &str) -> Drawing {
    let mut session = Session::with_dialect(Dialect::Logo);
    session.limits_mut().steps = None;
    session.run(code).unwrap();
    session.drawing().clone()
}

/// Code that draws Koch's snowflake. Past depth 4 its detail is finer than a step.
pub fn koch(depth: u32) -> String {
    format!(
        "to koch :n :d\nif :d = 0 [fd :n stop]\n\
         koch :n/3 :d-1 lt 60 koch :n/3 :d-1 rt 120 koch :n/3 :d-1 lt 60 koch :n/3 :d-1\nend\n\
         repeat 3 [koch 200 {depth} rt 120]"
    )
}

/// A text in an encoding. The names that end in `-sig`, and `utf-16`, start with a byte order mark.
#[cfg(feature = "encodings")]
pub fn encode(text: &str, encoding: &str) -> Vec<u8> {
    let marked = format!("\u{FEFF}{text}");
    match encoding {
        "utf-8-sig" => marked.into_bytes(),
        "utf-16" => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "utf-16-be" => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        "utf-16-be-sig" => encode(&marked, "utf-16-be"),
        label => encoding_rs::Encoding::for_label(label.as_bytes()).unwrap().encode(text).0.into(),
    }
}
