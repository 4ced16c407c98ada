//! The built-ins for numbers: arithmetic, comparison, random numbers and bits.

pub mod integers;
mod printf;

use std::cmp::Ordering;

use dashu_int::IBig;
use dashu_int::ops::Abs;

use self::integers::{calculate, charged, exact, folded, huge_logarithm, on_floats, order, with_integers};
use self::printf::printf;
use super::{DONE, fast_paths, finite};
use crate::geometry::{cosine, sine};
use crate::message::{Needs, Unusable};
use crate::runtime::{Fallible, Inputs, Primitive, Runtime, Shortcut, command, operation, pure};
use crate::syntax::{CallStyle, Quality};
use crate::value::Value;

/// The least number above which a float cannot hold every whole number.
const FIRST_INEXACT: f64 = (1_u64 << 53) as f64;

/// `remainder`, which is also the operator `%`.
const REMAINDER: Primitive = operation("remainder mod", "a b", |rt, i| {
    check_digits(rt, i).and_then(|()| calculate(rt, i, integers::remainder, remainder))
})
.pure(|a, b, _| has_all_digits(a).then(|| on_floats(a, b, 2, remainder))?);

pub const ARITHMETIC: &[Primitive] = &[
    exact!("sum", "a b ...", integers::sum, |i| {
        in_64_bits(i, i64::checked_add).map_or_else(|| fold(i, 0.0, |a, b| a + b), Ok)
    })
    .at_least(0)
    .shortcut(Shortcut::Add)
    .doc("Adds, as `a + b` does.")
    .example("print (sum 1 2 3)", "6"),
    exact!("difference", "a b", |rt, n| charged(rt, n[0] - n[1]), |i| {
        in_64_bits(i, i64::checked_sub).map_or_else(|| finite(i.number(0)? - i.number(1)?), Ok)
    })
    .shortcut(Shortcut::Subtract)
    .doc("Subtracts, as `a - b` does.")
    .example("print difference 5 7", "-2"),
    exact!("product", "a b ...", integers::product, |i| fold(i, 1.0, |a, b| a * b))
        .at_least(0)
        .shortcut(Shortcut::Multiply)
        .doc("Multiplies, as `a * b` does.")
        .example("print product 6 7", "42"),
    exact!("quotient divide", "a b", integers::quotient, quotient)
        .at_least(1)
        .shortcut(Shortcut::Divide)
        .doc("Divides, as `a / b` does. With one input, divides 1 by it.")
        .example("print quotient 7 2", "3.5"),
    REMAINDER
        .shortcut(Shortcut::Remainder)
        .doc("What is left after dividing, with the sign of `a`.")
        .example("print remainder -7 2", "-1"),
    REMAINDER
        .renamed("%")
        .style(CallStyle::Infix)
        .doc("`remainder`, between its inputs. Inside a name it is a letter.")
        .example("print 23 % 5", "3"),
    exact!("^", "base exponent", integers::power, power)
        .style(CallStyle::Infix)
        .doc("`power`, between its inputs. Inside a name it is a letter.")
        .example("print 2 * 3 ^ 2", "18"),
    exact!("sign", "number", |rt, n| charged(rt, n[0].signum()), |i| {
        i.number(0).map(|number| if number == 0.0 { 0.0 } else { number.signum() }.into())
    })
    .doc("-1, 0 or 1, as the number is negative, zero or positive.")
    .example("print sign -2.5", "-1"),
    operation("min", "a b ...", |rt, i| extreme(rt, i, Ordering::Less))
        .pure(|a, b, _| Some(a.float()?.min(b.float()?).into()))
        .at_least(1)
        .doc("The least of some numbers, or of one list of them.")
        .example("(print min 3 8 (min [5 2 9]))", "3 2"),
    operation("max", "a b ...", |rt, i| extreme(rt, i, Ordering::Greater))
        .pure(|a, b, _| Some(a.float()?.max(b.float()?).into()))
        .at_least(1)
        .doc("The greatest of some numbers, or of one list of them.")
        .example("print (max 3 8 5)", "8"),
    operation("modulo", "a b", |rt, i| check_digits(rt, i).and_then(|()| calculate(rt, i, integers::modulo, modulo)))
        .pure(|a, b, _| has_all_digits(a).then(|| on_floats(a, b, 2, modulo))?)
        .shortcut(Shortcut::Remainder)
        .doc("What is left after dividing, with the sign of `b`.")
        .example("print modulo -7 2", "1"),
    exact!("minus", "number", |rt, n| charged(rt, -n[0]), |i| finite(-i.number(0)?))
        .doc("The number with its sign changed.")
        .example("print minus 3 + 4", "-7"),
    exact!("abs", "number", |rt, n| charged(rt, n[0] * n[0].signum()), |i| finite(i.number(0)?.abs()))
        .doc("The number without its sign.")
        .example("print abs -3", "3"),
    exact!("int", "number", |rt, n| charged(rt, n[0].clone()), |i| finite(truncated(i.number(0)?)))
        .shortcut(Shortcut::Int)
        .doc("The number without its fraction.")
        .example("print int -2.7", "-2"),
    exact!("round", "number", |rt, n| charged(rt, n[0].clone()), |i| finite(i.number(0)?.round()))
        .shortcut(Shortcut::Round)
        .doc("The nearest whole number. Halves go away from zero.")
        .example("print round 2.5", "3"),
    exact!("sqrt", "number", integers::huge_root, |i| in_domain(i, f64::sqrt, Needs::NonNegativeNumber))
        .doc("The square root.")
        .example("print sqrt 2", "1.4142135623731"),
    exact!("power", "base exponent", integers::power, power)
        .doc("The base raised to the exponent.")
        .example("print power 2 10", "1024"),
    pure!("exp", "number", |i| finite(pxfm::f_exp(i.number(0)?)))
        .doc("e raised to that power.")
        .example("print exp 1", "2.71828182845905"),
    exact!("ln", "number", |_, n| huge_logarithm(n, pxfm::f_log), |i| in_domain(i, pxfm::f_log, Needs::PositiveNumber))
        .doc("The natural logarithm.")
        .example("print ln 1", "0"),
    exact!("log10", "number", |_, n| huge_logarithm(n, pxfm::f_log10), |i| in_domain(
        i,
        pxfm::f_log10,
        Needs::PositiveNumber
    ))
    .doc("The logarithm to base 10.")
    .example("print log10 1000", "3"),
    operation("pi", "", |_, _| finite(std::f64::consts::PI))
        .doc("The number π.")
        .example("print pi", "3.14159265358979"),
    pure!("sin", "degrees", |i| finite(sine(i.number(0)?))).doc("The sine.").example("print sin 30", "0.5"),
    pure!("cos", "degrees", |i| finite(cosine(i.number(0)?))).doc("The cosine.").example("print cos 90", "0"),
    pure!("tan", "degrees", |i| in_domain(i, |degrees| sine(degrees) / cosine(degrees), Needs::AngleWithTangent))
        .doc("The tangent.")
        .example("print tan 45", "1"),
    pure!("arcsin", "number", |i| in_domain(i, |sine| libm::asin(sine).to_degrees(), Needs::SineOrCosine))
        .doc("The angle with that sine, in degrees.")
        .example("print arcsin 1", "90"),
    pure!("arccos", "number", |i| in_domain(i, |cosine| libm::acos(cosine).to_degrees(), Needs::SineOrCosine))
        .doc("The angle with that cosine, in degrees.")
        .example("print arccos 0", "90"),
    pure!("arctan", "number [y]", |i| finite(arctangent(i)? / 1_f64.to_radians()))
        .doc("The angle with that tangent, in degrees. `(arctan x y)` is the angle of that point.")
        .example("print (arctan -1 1)", "135"),
    operation("goldenratio", "", |_, _| Ok(std::f64::consts::GOLDEN_RATIO.into()))
        .doc("The number (1 + √5) / 2.")
        .example("print goldenratio", "1.61803398874989"),
    pure!("radtan", "radians", |i| finite(libm::tan(i.number(0)?)))
        .doc("The tangent of an angle in radians.")
        .example("print radtan pi / 4", "1"),
    pure!("radarcsin", "number", |i| in_domain(i, libm::asin, Needs::SineOrCosine))
        .doc("The angle with that sine, in radians.")
        .example("print 2 * radarcsin 1", "3.14159265358979"),
    pure!("radarccos", "number", |i| in_domain(i, libm::acos, Needs::SineOrCosine))
        .doc("The angle with that cosine, in radians.")
        .example("print radarccos -1", "3.14159265358979"),
    pure!("radsin", "radians", |i| finite(libm::sin(i.number(0)?)))
        .doc("The sine of an angle in radians.")
        .example("print radsin pi / 2", "1"),
    pure!("radcos", "radians", |i| finite(libm::cos(i.number(0)?)))
        .doc("The cosine of an angle in radians.")
        .example("print radcos pi", "-1"),
    pure!("radarctan", "number [y]", |i| finite(arctangent(i)?))
        .doc("`arctan` in radians.")
        .example("print 4 * radarctan 1", "3.14159265358979"),
    operation("equalp equal?", "a b", |rt, i| Ok(rt.equal(&i[0], &i[1])?.into()))
        .shortcut(Shortcut::Equal(true))
        .pure(fast_paths::equalp)
        .pays_for_words()
        .doc("Whether two things are equal, as `a = b` says. Letter case is ignored, and an array equals only itself.")
        .example("show equalp [a 1] [A 1]", "true"),
    operation("notequalp notequal?", "a b", |rt, i| Ok((!rt.equal(&i[0], &i[1])?).into()))
        .shortcut(Shortcut::Equal(false))
        .pure(fast_paths::notequalp)
        .pays_for_words()
        .doc("Whether two things differ, as `a <> b` says.")
        .example("show notequalp 1 2", "true"),
    operation("lessp less?", "a b", |rt, i| Ok(order(rt, i, [0, 1])?.is_lt().into()))
        .pure(|a, b, _| Some((a.float()? < b.float()?).into()))
        .shortcut(Shortcut::Less(true))
        .doc("`a < b`.")
        .example("show lessp 1 2", "true"),
    operation("greaterp greater?", "a b", |rt, i| Ok(order(rt, i, [0, 1])?.is_gt().into()))
        .pure(|a, b, _| Some((a.float()? > b.float()?).into()))
        .shortcut(Shortcut::Greater(true))
        .doc("`a > b`.")
        .example("show greaterp 1 2", "false"),
    operation("lessequalp lessequal?", "a b", |rt, i| Ok(order(rt, i, [0, 1])?.is_le().into()))
        .pure(|a, b, _| Some((a.float()? <= b.float()?).into()))
        .shortcut(Shortcut::Greater(false))
        .doc("`a <= b`.")
        .example("show lessequalp 2 2", "true"),
    operation("greaterequalp greaterequal?", "a b", |rt, i| Ok(order(rt, i, [0, 1])?.is_ge().into()))
        .pure(|a, b, _| Some((a.float()? >= b.float()?).into()))
        .shortcut(Shortcut::Less(false))
        .doc("`a >= b`.")
        .example("show greaterequalp 1 2", "false"),
    operation("random rand", "limit [highest]", random)
        .with(&[Quality::AdvancesSequence])
        .doc("A whole number from 0 up to but not including the limit. `(random low high)` includes both ends.")
        .example("show (random 6) < 6", "true"),
    command("srand", "seed", reseed)
        .doc("`rerandom` with a seed, which needs no parentheses.")
        .example("srand 7 make \"a random 1000 srand 7 show :a = random 1000", "true"),
    command("rerandom", "[seed]", reseed)
        .doc("Restarts the random numbers, so that the same ones come again.")
        .example("rerandom make \"a random 1000 rerandom show :a = random 1000", "true"),
    operation("iseq", "from to", iseq)
        .doc("The numbers from one to the other, in steps of 1.")
        .example("show iseq 3 1", "[3 2 1]"),
    operation("rseq", "from to count", |rt, i| {
        let (from, to, count) = (i.number(0)?, i.number(1)?, i.count(2)?);
        sequence(rt, count, |index| from + index * (to - from) / (count as f64 - 1.0).max(1.0))
    })
    .doc("That many evenly spaced numbers from one to the other.")
    .example("show rseq 0 1 5", "[0 0.25 0.5 0.75 1]"),
    operation("form", "number width decimals", |rt, i| {
        if i.number(1)? < 0.0 {
            let text = printf(&i.text(2)?, i.number(0)?).ok_or_else(|| i.wrong(2, Needs::NumberFormat))?;
            rt.reserve(text.len())?;
            return Ok((text + "\n").into());
        }
        let (number, width, decimals) = (integers::number(rt, i, 0)?, i.count(1)?, i.count_in(2, 0..=400)?);
        let digits = match number.float() {
            Some(number) => format!("{:.decimals$}", number + 0.0),
            None => format!("{}{}", i.text(0)?, &format!("{:.decimals$}", 0.0)[1..]),
        };
        rt.reserve(width.max(digits.len()))?;
        Ok((" ".repeat(width.saturating_sub(digits.len())) + &digits).into())
    })
    .doc("The number with that many decimals, padded on the left. With a width of -1, `decimals` is a C format.")
    .example("print form pi 7 3", "  3.142"),
    exact!("bitand", "a b ...", |rt, n| folded(rt, n, IBig::NEG_ONE, |a, b| a & b), |i| bits(i, -1, |a, b| a & b))
        .at_least(0)
        .doc("The bits that all have.")
        .example("print bitand 12 10", "8"),
    exact!("bitor", "a b ...", |rt, n| folded(rt, n, IBig::ZERO, |a, b| a | b), |i| bits(i, 0, |a, b| a | b))
        .at_least(0)
        .doc("The bits that any has.")
        .example("print bitor 12 10", "14"),
    exact!("bitxor", "a b ...", |rt, n| folded(rt, n, IBig::ZERO, |a, b| a ^ b), |i| bits(i, 0, |a, b| a ^ b))
        .at_least(0)
        .doc("The bits that an odd number of them have.")
        .example("print bitxor 12 10", "6"),
    exact!("bitnot", "number", |rt, n| charged(rt, !n[0]), |i| Ok(whole(!i.integer(0)?)))
        .doc("The number with every bit flipped.")
        .example("print bitnot 0", "-1"),
    exact!("ashift", "number places", integers::shifted, |i| shifted(i.integer(0)?, i.integer(1)?))
        .doc("Shifts the bits left, or right for negative places, keeping the sign.")
        .example("print ashift -8 -1", "-4"),
    exact!(
        "lshift",
        "number places",
        |rt, n| if n.iter().all(|n| **n < IBig::ZERO) { Ok(None) } else { integers::shifted(rt, n) },
        |i| {
            let (number, places) = (i.integer(0)?, i.integer(1)?);
            shifted(if places < 0 && number < 0 { (number as u32).into() } else { number }, places)
        }
    )
    .doc("Like `ashift`, but a negative number that goes right is taken as 32 bits, and zeros come in.")
    .example("print lshift -1 -28", "15"),
];

/// What `int a / b` and `round a / b` compile to. Dividing first would give a float, which may lack digits.
pub static INT_QUOTIENT: Primitive = exact!("", "a b", integers::truncated_quotient, |i| whole_quotient(i, truncated));
pub static ROUND_QUOTIENT: Primitive = exact!("", "a b", integers::rounded_quotient, |i| whole_quotient(i, f64::round));

/// `f64::trunc`, which without the newer instructions is a call into the system's library.
#[inline(always)]
fn truncated(number: f64) -> f64 {
    if number.abs() < FIRST_INEXACT { number as i64 as f64 } else { number }
}

#[inline(always)]
fn whole_quotient(inputs: Inputs<'_>, rounding: fn(f64) -> f64) -> Fallible {
    finite(rounding(dividend(inputs)? / divisor(inputs)?))
}

fn quotient(inputs: Inputs<'_>) -> Fallible {
    let whole = in_64_bits(inputs, |a, b| a.checked_div(b).filter(|_| a % b == 0));
    whole.map_or_else(|| finite(if inputs.len() == 1 { 1.0 } else { dividend(inputs)? } / divisor(inputs)?), Ok)
}

#[inline]
fn whole(number: i64) -> Value {
    i128::from(number).into()
}

fn fold(inputs: Inputs<'_>, start: f64, combine: fn(f64, f64) -> f64) -> Fallible {
    finite((0..inputs.len()).try_fold(start, |total, index| inputs.number(index).map(|number| combine(total, number)))?)
}

#[inline]
fn bits(inputs: Inputs<'_>, start: i64, combine: fn(i64, i64) -> i64) -> Fallible {
    let bits = (0..inputs.len()).try_fold(start, |total, index| inputs.integer(index).map(|bits| combine(total, bits)));
    bits.map(whole)
}

fn shifted(number: i64, places: i64) -> Fallible {
    let distance = places.unsigned_abs().min(63);
    match places {
        ..0 => Ok(whole(number >> distance)),
        0..63 if number << distance >> distance == number => Ok(whole(number << distance)),
        _ => finite(libm::ldexp(number as f64, places.min(2000) as i32)),
    }
}

/// Combines the inputs as 64-bit integers, as UCBLogo does. `None` unless there are several, all whole, and it fits.
fn in_64_bits(inputs: Inputs<'_>, combine: fn(i64, i64) -> Option<i64>) -> Option<Value> {
    let (first, others) = inputs.split_first().filter(|(_, others)| !others.is_empty())?;
    others.iter().try_fold(first.whole()?, |total, input| combine(total, input.whole()?)).map(whole)
}

fn remainder(inputs: Inputs<'_>) -> Fallible {
    in_64_bits(inputs, i64::checked_rem).map_or_else(|| finite(dividend(inputs)? % divisor(inputs)?), Ok)
}

#[inline]
fn modulo(inputs: Inputs<'_>) -> Fallible {
    let (left, b) = (remainder(inputs)?.number().unwrap_or(0.0), divisor(inputs)?);
    if left != 0.0 && (left < 0.0) != (b < 0.0) { finite(left + b) } else { remainder(inputs) }
}

#[inline(always)]
fn has_all_digits(dividend: &Value) -> bool {
    dividend.float().is_some_and(|number| number.abs() < FIRST_INEXACT)
}

/// Refuses a dividend whose last digits a float has lost. Its remainder would look exact, and be wrong.
fn check_digits(runtime: &Runtime, inputs: Inputs<'_>) -> Fallible<()> {
    let is_whole = |input: &Value| input.is_long_integer() || input.whole().is_some();
    match inputs.iter().position(|input| !is_whole(input)) {
        Some(float) if !runtime.school().rules.rounds_integers && dividend(inputs)?.abs() >= FIRST_INEXACT => {
            divisor(inputs).and_then(|_| Err(inputs.unusable(float, Unusable::LostDigits)))
        }
        _ => Ok(()),
    }
}

fn power(inputs: Inputs<'_>) -> Fallible {
    match (inputs.number(0)?, inputs.number(1)?) {
        (0.0, exponent) if exponent < 0.0 => Err(inputs.unusable(1, Unusable::NegativePowerOfZero)),
        (base, exponent) if base < 0.0 && exponent.fract() != 0.0 => Err(inputs.unusable(1, Unusable::FractionalPower)),
        (base, exponent) => finite(pxfm::f_pow(base, exponent)),
    }
}

fn reseed(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible {
    runtime.random.restart(if inputs.is_empty() { 1 } else { inputs.integer(0)? as i32 });
    DONE
}

fn extreme(runtime: &mut Runtime, inputs: Inputs<'_>, better: Ordering) -> Fallible {
    let items: Vec<_> = if let [Value::List(list)] = &*inputs { runtime.items(list)?.collect() } else { Vec::new() };
    let are_numbers = !items.is_empty() && items.iter().all(|item| integers::magnitude(runtime, item).is_some());
    let (numbers, mut best) = (if are_numbers { Inputs(&items) } else { inputs }, 0);
    for index in 1..numbers.len() {
        best = if order(runtime, numbers, [best, index])? == better.reverse() { index } else { best };
    }
    integers::number(runtime, numbers, best)
}

/// The next value of a `for` loop's variable. `state` is the present value, the last one and the step.
/// `None` if the present value is already past the last.
pub fn next_count(runtime: &mut Runtime, state: Inputs<'_>) -> Fallible<Option<Value>> {
    let past = if is_negative(&state[2]) { Ordering::Less } else { Ordering::Greater };
    if order(runtime, state, [0, 1])? == past {
        return Ok(None);
    }
    let terms = [state[0].clone(), state[2].clone()];
    calculate(runtime, Inputs(&terms), integers::sum, |i| fold(i, 0.0, |a, b| a + b)).map(Some)
}

fn iseq(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible {
    let exact = |runtime: &mut Runtime, ends: &[&IBig]| {
        let (from, to) = (ends[0], ends[1]);
        let (step, distance) = ((to - from).signum(), usize::try_from((to - from).abs()).unwrap_or(usize::MAX));
        runtime.reserve_items(distance)?;
        let numbers = (0..=distance).filter_map(|index| charged(runtime, from + &step * index).transpose());
        numbers.collect::<Fallible<Vec<_>>>().map(|numbers| Some(Value::from_iter(numbers)))
    };
    if inputs.iter().any(Value::is_long_integer)
        && let Some(numbers) = with_integers(runtime, inputs, exact)?
    {
        return Ok(numbers);
    }
    let (from, to) = (inputs.number(0)?, inputs.number(1)?);
    let step = if from > to { -1.0 } else { 1.0 };
    sequence(runtime, ((to - from).abs() + 1.0) as usize, |index| from + step * index)
}

/// If the dividend is too big for a float and the divisor is 0, the error blames the divisor.
#[inline]
fn dividend(inputs: Inputs<'_>) -> Fallible<f64> {
    inputs.number(0).map_err(|fault| divisor(inputs).err().filter(|_| inputs[0].is_long_integer()).unwrap_or(fault))
}

#[inline]
fn divisor(inputs: Inputs<'_>) -> Fallible<f64> {
    let last = inputs.len() - 1;
    Some(inputs.number(last)?)
        .filter(|&number| number != 0.0)
        .ok_or_else(|| inputs.unusable(last, Unusable::DivisionByZero))
}

/// Applies a function that is defined only for some numbers. `wanted` describes those, for the error.
#[inline]
fn in_domain(inputs: Inputs<'_>, function: fn(f64) -> f64, wanted: Needs) -> Fallible {
    let has_wrong_sign =
        || matches!(wanted, Needs::NonNegativeNumber | Needs::PositiveNumber) && is_negative(&inputs[0]);
    let number = match inputs.number(0) {
        Err(_) if has_wrong_sign() => f64::NAN,
        number => number?,
    };
    finite(function(number)).map_err(|_| inputs.wrong(0, wanted))
}

fn is_negative(value: &Value) -> bool {
    value.magnitude().is_some_and(|number| number < 0.0)
}

fn arctangent(inputs: Inputs<'_>) -> Fallible<f64> {
    Ok(if inputs.len() == 1 {
        libm::atan(inputs.number(0)?)
    } else {
        libm::atan2(inputs.number(1)? + 0.0, inputs.number(0)? + 0.0)
    })
}

fn sequence(runtime: &mut Runtime, count: usize, number: impl Fn(f64) -> f64) -> Fallible {
    runtime.reserve_items(count)?;
    // The numbers run one way, so if any is too big, one at an end is.
    [0, count.saturating_sub(1)]
        .into_iter()
        .take(count)
        .try_for_each(|index| finite(number(index as f64)).map(drop))?;
    runtime.list_of((0..count).map(|index| number(index as f64).into()))
}

fn random(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible {
    let exact = |runtime: &mut Runtime, ends: &[&IBig]| match *ends {
        [limit] if *limit > IBig::ZERO => integers::random(runtime, &IBig::ZERO, &(limit - IBig::ONE)).map(Some),
        [low, high] if low <= high => integers::random(runtime, low, high).map(Some),
        [_, _] => Err(inputs.unusable(1, Unusable::ReversedRange)),
        _ => Ok(None),
    };
    if inputs.iter().any(Value::is_long_integer)
        && let Some(number) = with_integers(runtime, inputs, exact)?
    {
        return Ok(number);
    }
    let (low, high) = match inputs.len() {
        1 if is_negative(&inputs[0]) => return Err(inputs.wrong(0, Needs::NonNegativeNumber)),
        1 => (0, (inputs.number(0)? as i64 - 1).max(0)),
        _ => (inputs.integer(0)?, inputs.integer(1)?),
    };
    if low > high {
        return Err(inputs.unusable(1, Unusable::ReversedRange));
    }
    Ok(whole(low.wrapping_add_unsigned(runtime.random.up_to(high.abs_diff(low)))))
}
