//! The VM's fast paths give what the built-ins do. The oracle is a call by a computed name, which takes none of them.

use turtle_logo::{Dialect, Session};

const VALUES: &str = r#"(list 0 7 -12 305 1.5 999999999999999 power 10 20 word 1 2 word 0 7 first 42 " "a "A "ab "Ab "é
    "距离 "|a b| "true 1 = 1 "abcdefghijklmnopqrstuvwx reduce "word iseq 1 300 [] [a] [A] [1 2] list 1 word 0 2 [1 3]
    [1 2 3] [[1 2] a] [[1 2] A] [[] 1] iseq 1 40 lput 41 iseq 1 40 iseq 1 100 {1 2})"#;

/// What `expression` gives for each `:a` and `:b` among the values, or the number of its error.
fn results(setup: &str, expression: &str) -> Vec<String> {
    let mut session = Session::with_dialect(Dialect::Logo);
    let script = format!(
        "{setup} make \"values {VALUES}
        foreach :values [[a] foreach :values [[b]
            type list :a :b catch \"error [make \"x {expression} type list :x equalp :x \"07] show first se error 0]]"
    );
    session.run(&script).unwrap();
    session.output().lines().map(String::from).collect()
}

fn assert_agree(setup: &str, fast: &str, slow: &str) {
    let (fast_results, slow_results) = (results(setup, fast), results(setup, slow));
    assert_eq!(fast_results.len(), 36 * 36);
    assert_eq!(fast_results.iter().zip(&slow_results).find(|(fast, slow)| fast != slow), None, "{setup} {fast}");
}

#[test]
fn operations_on_words_and_lists_agree_with_their_built_ins() {
    let with_one = "first butfirst last butlast count reverse ascii char numberp";
    let with_two = "item fput lput combine sentence word memberp beforep equalp notequalp";
    for (names, inputs) in [(with_one, ":a"), (with_two, ":a :b")] {
        for name in names.split(' ') {
            assert_agree("", &format!("{name} {inputs}"), &format!("(invoke word \"{name} \" {inputs})"));
        }
    }
    assert_agree("make \"caseignoredp \"false", "memberp :a list :b :b", "(invoke word \"memberp \" :a list :b :b)");
}

#[test]
fn a_product_in_a_sum_is_what_it_is_by_itself() {
    let product = "(invoke word \"product \" :a :b)";
    for sum in ["P + :a", ":b + P", ":a - P", "P - 1", "P + P", "1 + ifelse :a = 7 [:b] [P]"] {
        assert_agree("", &sum.replace('P', ":a * :b"), &sum.replace('P', product));
    }
}
