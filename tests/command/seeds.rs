//! `--seed` repeats a random run, in every release.

use crate::common::folder::Folder;

#[test]
fn a_seed_repeats_and_no_seed_does_not() {
    let draw = |seed: &[&str]| Folder::empty().run(&[&["-e", "print random 1e15"], seed].concat()).out;
    assert_eq!(draw(&["--seed", "7"]), draw(&["--seed", "7"]));
    assert_ne!(draw(&[]), draw(&[]));
}

#[test]
fn seeded_numbers_are_those_of_every_release() {
    let code = "(print random 6 random 1000 random 1e15 (random -5 5) pick [a b c d e]) rerandom print random 1e12";
    assert_eq!(Folder::empty().run(&["--seed", "7", "-e", code]).out, "0 167 704276128036456 2 d\n608579219882\n");
}

#[test]
fn a_random_picture_says_the_seed_that_draws_it_again() {
    let folder = Folder::empty();
    let draw = |code: &str, more: &[&str]| folder.run(&[&["--logo", "-e", code, "-o", "p.svg"], more].concat());
    for code in ["repeat 9 [forward random 99 right 50] rerandom", "queens [size 30 method min-conflicts]"] {
        let (first, picture) = (draw(code, &[]), folder.read("p.svg"));
        let seed = first.err.split("--seed ").nth(1).and_then(|rest| rest.split(' ').next()).expect(&first.err);
        let again = draw(code, &["--seed", seed]);
        assert!(
            !again.err.contains("--seed") && again.out == first.out && folder.read("p.svg") == picture,
            "{again:?}"
        );
    }
    for code in ["forward 9", "queens 4", "rerandom forward 1 + random 9"] {
        assert!(!draw(code, &[]).err.contains("--seed"), "{code}");
    }
    assert!(folder.run(&["--files", ".", "-e", "ignore random 9 savepict \"q.svg"]).err.contains("--seed"));
    assert_eq!(folder.run(&["-e", "print random 9"]).err, "");
}
