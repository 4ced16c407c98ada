//! Whole numbers of any size, against an oracle that knows only their digits and 128-bit arithmetic.

use proptest::prelude::*;
use turtle_logo::{Dialect, Session, Value};

/// Two numbers that differ agree modulo this prime only by a chance of one in 2^61.
const PRIME: i128 = (1 << 61) - 1;

fn residue(number: &str) -> i128 {
    let digits = number.trim_start_matches('-').bytes();
    let size = digits.fold(0, |left, digit| (10 * left + i128::from(char::from(digit).to_digit(10).unwrap())) % PRIME);
    if number.starts_with('-') { -size } else { size }.rem_euclid(PRIME)
}

/// A key that orders numbers by their absolute values.
fn magnitude(number: &str) -> (usize, &str) {
    let digits = number.trim_start_matches('-');
    (digits.len(), digits)
}

/// Whole numbers of every length around those at which the representation changes: 15, 19, 38 and 308 digits.
fn number() -> impl Strategy<Value = String> {
    prop_oneof!["-?[1-9][0-9]{0,21}", "-?[1-9][0-9]{35,42}", "-?[1-9][0-9]{300,600}", "-?(9{1,45}|10{1,45})"]
}

fn evaluated(session: &mut Session, code: &str) -> Value {
    session.evaluate(code).unwrap().unwrap()
}

properties! {
    #[cases(quick = 60, full = 1000)]
    fn arithmetic_keeps_every_digit(a in number(), b in number()) {
        let mut session = Session::with_dialect(Dialect::Logo);
        session.run(&format!("make \"a {a} make \"b 1 * {b}")).unwrap();
        let mut text = |code: &str| evaluated(&mut session, code).to_string();
        let (x, y) = (residue(&a), residue(&b));
        prop_assert_eq!(residue(&text(":a + :b")), (x + y) % PRIME);
        prop_assert_eq!(residue(&text(":a - :b")), (x - y).rem_euclid(PRIME));
        prop_assert_eq!(residue(&text(":a * :b")), x * y % PRIME);
        prop_assert_eq!(residue(&text("power :a 3")), x * x % PRIME * x % PRIME);
        prop_assert_eq!(text("count :a * :b"), text(":a * :b").len().to_string());
        prop_assert_eq!(&text(":a * :b / :b"), &a);

        let (quotient, remainder, modulo) = (text("int :a / :b"), text("remainder :a :b"), text("modulo :a :b"));
        prop_assert_eq!((residue(&quotient) * y + residue(&remainder)) % PRIME, x);
        prop_assert!(magnitude(&remainder) < magnitude(&b) && magnitude(&modulo) < magnitude(&b));
        prop_assert!(remainder == "0" || remainder.starts_with('-') == a.starts_with('-'));
        prop_assert!(modulo == "0" || modulo.starts_with('-') == b.starts_with('-'));
        prop_assert!([0, y].contains(&(residue(&modulo) - residue(&remainder)).rem_euclid(PRIME)));

        let is_less = match (a.starts_with('-'), b.starts_with('-')) {
            (true, true) => magnitude(&a) > magnitude(&b),
            (false, false) => magnitude(&a) < magnitude(&b),
            (is_negative, _) => is_negative,
        };
        prop_assert_eq!(text("(list :a < :b :a = :b :a < :a + 1)"), format!("[{is_less} {} true]", a == b));
    }
}

#[test]
fn integers_pass_to_and_from_rust_with_every_digit() {
    let mut session = Session::new();
    let half = session.call("quotient", &[(u128::MAX - 1).into(), 2.into()]).unwrap().unwrap();
    assert_eq!((half.as_integer(), half.as_integer::<i64>()), (Some(i128::MAX), None));
    assert_eq!(evaluated(&mut session, "6 * 7").as_integer(), Some(42));
    assert_eq!(evaluated(&mut session, "1e20").as_integer::<u128>(), None);
}

#[test]
fn any_integer_is_a_value() {
    assert_eq!([Value::from(3_u8), 3_i64.into(), 3_usize.into(), 3_u32.into()], [3.0; 4].map(Value::from));
}
