//! Property lists, against a model that keeps each list as a vector.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use turtle_logo::{Dialect, Session};

/// An expression for the name of a property, and its text.
fn name(random: &mut ChaCha8Rng, variety: i64) -> (String, String) {
    let number = random.random_range(-1..variety);
    let start =
        ["", "", "k", "K", "Ä", "ä", "distance", "DISTANCE", &"long".repeat(20)][random.random_range(0..9)].to_owned();
    let is_number = start.is_empty() && random.random();
    (if is_number { format!("({number})") } else { format!("(word \"{start} ({number}))") }, format!("{start}{number}"))
}

#[test]
fn a_list_that_has_been_emptied_gives_its_memory_back() {
    let mut session = Session::with_dialect(Dialect::Logo);
    let script = "repeat 20 [make \"n repcount repeat 2000 [pprop :n repcount 1] repeat 1999 [remprop :n repcount]]";
    let kept = allocation_counter::measure(|| session.run(script).unwrap()).bytes_current;
    assert!(kept < 1_500_000, "{kept}");
}

#[test]
fn random_changes_agree_with_the_model() {
    for seed in 0..24 {
        let (mut random, ignores_case) = (ChaCha8Rng::seed_from_u64(seed), seed % 4 > 0);
        let key = |text: &str| if ignores_case { text.to_lowercase() } else { text.to_owned() };
        let (mut model, mut script, mut expected) = (Vec::<(String, u32)>::new(), String::new(), String::new());
        for turn in 0..400 {
            let (expression, text) = name(&mut random, 1 + seed as i64 / 4);
            let found = model.iter().position(|(name, _)| key(name) == key(&text));
            let list = ["12", "\"12", "word 1 2"][random.random_range(0..3)];
            // The list grows and shrinks in turns, and so passes the length at which it gets an index.
            if random.random_ratio(if turn / 100 % 2 == 0 { 3 } else { 1 }, 5) {
                script += &format!("pprop {list} {expression} {turn}\n");
                match found {
                    Some(at) => model[at].1 = turn,
                    None => model.insert(0, (text, turn)),
                }
            } else {
                script += &format!("show gprop {list} {expression} remprop {list} {expression} print plist 12\n");
                expected += &found.map_or("[]".into(), |at| model.remove(at).1.to_string());
                let pairs = Vec::from_iter(model.iter().map(|(name, value)| format!("{name} {value}")));
                expected += &format!("\n{}\n", pairs.join(" "));
            }
        }
        let mut session = Session::with_dialect(Dialect::Logo);
        session.run(&format!("make \"caseignoredp \"{ignores_case}\n{script}")).unwrap();
        assert_eq!(session.output(), expected, "seed {seed}");
    }
}
