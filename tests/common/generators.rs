//! Strategies that several property tests share.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use turtle_logo::Dialect;

/// Runs so many cases, and the same ones every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn dialect() -> impl Strategy<Value = Dialect> {
    select(&[Dialect::Turtle, Dialect::Logo][..])
}

/// Pieces of source text. Joined at random, they make scripts that are broken in every way.
#[rustfmt::skip]
pub const FRAGMENTS: &[&str] = &[
    " ", " ", " ", "\n", "[", "]", "(", ")", "{", "}", "@", "\"", ":", "|", "\\", "~", ";", "#", "//", ",", "-",
    "+", "=", "<", "5", "9", "2", "1e", ".", "x", "é", "，", "to f :x", "\nend\n", " f ", "print ", "fd ", "if ",
    "repeat 2 ", "run ", "map ", "?", "`", "output ", "catch \"error ", "make \"x ",
];

/// A block of statements, and the same with each block inside it computed at run time.
pub fn block() -> impl Strategy<Value = (String, String)> {
    let simple = select(
        &[
            "print :x",
            "make \"x :x + 1",
            "type repcount",
            "localmake \"y :x",
            "print :x * 2 + bump",
            "if :x > 6 [output :x]",
            "throw \"out",
            "print 1 / (:x - 3)",
            "5,2 3",
            "show pos",
        ][..],
    );
    simple.prop_map(|text| (text.to_owned(), text.to_owned())).prop_recursive(4, 24, 3, |inner| {
        let heads = &[
            "repeat 2",
            "if :x < 4",
            "ifelse :x > 2 [type \"a]",
            "for [i 1 2]",
            "foreach [1 2]",
            "catch \"out",
            "catch \"error",
            "run",
            "test :x = 1 iffalse",
        ][..];
        (select(heads), prop::collection::vec(inner, 1..4)).prop_map(|(head, statements)| {
            let (inline, computed): (Vec<_>, Vec<_>) = statements.into_iter().unzip();
            (format!("{head} [{}]", inline.join(" ")), format!("{head} (sentence [] [{}])", computed.join(" ")))
        })
    })
}
