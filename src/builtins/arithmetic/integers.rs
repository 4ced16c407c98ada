//! Arithmetic on whole numbers of any size. It takes over where floats would lose digits.

use std::borrow::Cow;
use std::cmp::Ordering;

use dashu_int::IBig;
use dashu_int::ops::{Abs, BitTest, DivRem};

use crate::builtins::finite;
use crate::diagnostic::ErrorNumber;
use crate::message::{Needs, RunMessage};
use crate::runtime::{Fallible, Fault, Inputs, Runtime};
use crate::value::{Charge, FIRST_LONG, Value, split_exponent};

/// One calculation cannot be interrupted, and with more digits it would outlast a time limit by seconds.
const MOST_DIGITS: usize = 10_000_000;

/// An operation on whole numbers. With `None`, as for a division by zero, the operation on floats decides.
pub(super) type Exact = fn(&mut Runtime, &[&IBig]) -> Fallible<Option<Value>>;

/// The record of an operation on numbers. It uses `$float` as long as that loses no digits, and otherwise `$exact`.
macro_rules! exact {
    ($names:literal, $inputs:literal, $exact:expr, $float:expr) => {{
        const FLOAT: fn(Inputs<'_>) -> Fallible = $float;
        operation($names, $inputs, |runtime, inputs| calculate(runtime, inputs, $exact, FLOAT))
            .pure(|a, b, _| on_floats(a, b, const { $crate::runtime::arity_of($inputs).usual }, FLOAT))
    }};
}
pub(super) use exact;

/// The fast path of an operation with `count` inputs, for floats whose result has all its digits.
#[inline(always)]
pub(super) fn on_floats(a: &Value, b: &Value, count: usize, float: fn(Inputs<'_>) -> Fallible) -> Option<Value> {
    let inputs = std::mem::ManuallyDrop::new([a.float()?.into(), b.float()?.into()]);
    float(Inputs(&inputs[..count])).ok().filter(is_short)
}

/// Whether a result of floats has all its digits.
#[inline(always)]
fn is_short(result: &Value) -> bool {
    result.float().is_some_and(|number| number.abs() < FIRST_LONG)
}

/// Calculates with floats, and again with whole numbers if an input or the result is too long for a float.
#[inline]
pub(super) fn calculate(
    runtime: &mut Runtime,
    inputs: Inputs<'_>,
    exact: Exact,
    float: fn(Inputs<'_>) -> Fallible,
) -> Fallible {
    let by_floats = (!inputs.iter().any(Value::is_long_integer)).then(|| float(inputs));
    if !by_floats.as_ref().is_some_and(|result| result.as_ref().is_ok_and(is_short))
        && let Some(result) = with_integers(runtime, inputs, exact)?
    {
        return Ok(result);
    }
    by_floats.unwrap_or_else(|| float(inputs))
}

/// Does `work` on the inputs, if all are whole numbers and the imitated Logo does not round those to floats.
pub(super) fn with_integers(
    runtime: &mut Runtime,
    inputs: Inputs<'_>,
    work: impl FnOnce(&mut Runtime, &[&IBig]) -> Fallible<Option<Value>>,
) -> Fallible<Option<Value>> {
    let mut held = Charge::default();
    if let [a, b] = &*inputs {
        // The usual case needs no allocation.
        let Some(a) = read(runtime, a, &mut held)? else { return Ok(None) };
        return read(runtime, b, &mut held)?.map_or(Ok(None), |b| work(runtime, &[&a, &b]));
    }
    let integers: Option<Vec<_>> =
        inputs.iter().map(|input| read(runtime, input, &mut held)).collect::<Fallible<_>>()?;
    integers.map_or(Ok(None), |integers| work(runtime, &Vec::from_iter(integers.iter().map(|integer| &**integer))))
}

/// A value as a whole number, unless the imitated Logo rounds those. Digits that are parsed are charged to `held`.
pub fn read<'a>(runtime: &mut Runtime, value: &'a Value, held: &mut Charge) -> Fallible<Option<Cow<'a, IBig>>> {
    /// A number of up to so many digits lies inside its `IBig`.
    const INLINE_DIGITS: usize = 38;
    if runtime.school().rules.rounds_integers {
        return Ok(None);
    }
    if let Value::Word(word) = value
        && word.len() > INLINE_DIGITS
        && word.integer().is_none()
        && value.is_long_integer()
    {
        charge_for_digits(runtime, word.len() as f64)?;
        held.add(word.len() / 2);
        runtime.check_memory(0)?;
    }
    Ok(value.integer())
}

/// A value's number, which is infinite for a whole number past all floats if this Logo has those.
pub fn magnitude(runtime: &Runtime, value: &Value) -> Option<f64> {
    value.number().or_else(|| value.magnitude().filter(|_| !runtime.school().rules.rounds_integers))
}

/// Charges steps and memory for a number before it is made. That includes printing it, which takes longer.
fn charge_for_digits(runtime: &mut Runtime, digits: f64) -> Fallible<()> {
    runtime.reserve((2.0 * digits.min(MOST_DIGITS as f64)) as usize)?;
    if digits > MOST_DIGITS as f64 {
        return Err(Fault::new(ErrorNumber::Limit, RunMessage::DigitLimit { limit: MOST_DIGITS }));
    }
    runtime.spend((digits * digits.sqrt() / 2000.0) as usize)
}

fn digits(number: &IBig) -> f64 {
    number.bit_len() as f64 * std::f64::consts::LOG10_2
}

/// Charges for a result after it is made, which is safe only if it is hardly longer than an input.
pub(super) fn charged(runtime: &mut Runtime, result: IBig) -> Fallible<Option<Value>> {
    charge_for_digits(runtime, digits(&result)).map(|()| Some(result.into()))
}

/// Combines numbers by an operation, such as a sum, whose result is hardly longer than its inputs.
pub(super) fn folded(
    runtime: &mut Runtime,
    numbers: &[&IBig],
    start: IBig,
    combine: fn(IBig, &IBig) -> IBig,
) -> Fallible<Option<Value>> {
    let step = |total: IBig, number: &&IBig| {
        runtime.spend(total.bit_len().max(number.bit_len()) / 512).map(|()| combine(total, number))
    };
    let total = numbers.iter().try_fold(start, step)?;
    charged(runtime, total)
}

pub(super) fn sum(runtime: &mut Runtime, terms: &[&IBig]) -> Fallible<Option<Value>> {
    folded(runtime, terms, IBig::ZERO, |a, b| a + b)
}

pub(super) fn product(runtime: &mut Runtime, factors: &[&IBig]) -> Fallible<Option<Value>> {
    let multiply = |product: IBig, factor| {
        charge_for_digits(runtime, digits(&product) + digits(factor)).map(|()| product * factor)
    };
    Ok(Some(factors.iter().copied().try_fold(IBig::ONE, multiply)?.into()))
}

/// The quotient towards zero and the remainder, unless the divisor is 0.
fn divide(runtime: &mut Runtime, dividend: &IBig, divisor: &IBig) -> Fallible<Option<(IBig, IBig)>> {
    charge_for_digits(runtime, digits(dividend))?;
    Ok((!divisor.is_zero()).then(|| dividend.div_rem(divisor)))
}

pub(super) fn quotient(runtime: &mut Runtime, inputs: &[&IBig]) -> Fallible<Option<Value>> {
    let (dividend, divisor) =
        (if let [dividend, _] = inputs { *dividend } else { &IBig::ONE }, inputs[inputs.len() - 1]);
    let Some((quotient, remainder)) = divide(runtime, dividend, divisor)? else { return Ok(None) };
    if remainder.is_zero() {
        return Ok(Some(quotient.into()));
    }
    let ((a, a_exponent), (b, b_exponent)) = (split_exponent(dividend), split_exponent(divisor));
    let size = libm::ldexp(a / b, (a_exponent as i64 - b_exponent as i64).clamp(-4000, 4000) as i32);
    finite(if dividend.sign() == divisor.sign() { size } else { -size }).map(Some)
}

pub(super) fn truncated_quotient(runtime: &mut Runtime, inputs: &[&IBig]) -> Fallible<Option<Value>> {
    Ok(divide(runtime, inputs[0], inputs[1])?.map(|(quotient, _)| quotient.into()))
}

/// Halves go away from zero.
pub(super) fn rounded_quotient(runtime: &mut Runtime, inputs: &[&IBig]) -> Fallible<Option<Value>> {
    let nudged: IBig = inputs[0] * 2 + inputs[1].clone().abs() * inputs[0].signum();
    truncated_quotient(runtime, &[&nudged, &(inputs[1] * 2)])
}

pub(super) fn remainder(runtime: &mut Runtime, inputs: &[&IBig]) -> Fallible<Option<Value>> {
    Ok(divide(runtime, inputs[0], inputs[1])?.map(|(_, remainder)| remainder.into()))
}

pub(super) fn modulo(runtime: &mut Runtime, inputs: &[&IBig]) -> Fallible<Option<Value>> {
    let divisor = inputs[1];
    let with_sign_of_divisor =
        |(_, left): (IBig, IBig)| if left.is_zero() || left.sign() == divisor.sign() { left } else { left + divisor };
    Ok(divide(runtime, inputs[0], divisor)?.map(with_sign_of_divisor).map(Value::from))
}

pub(super) fn power(runtime: &mut Runtime, inputs: &[&IBig]) -> Fallible<Option<Value>> {
    let (base, exponent) = (inputs[0], inputs[1]);
    if base.clone().abs().is_one() || base.is_zero() && *exponent > IBig::ZERO {
        return Ok(Some(base.pow(if exponent.bit(0) { 1 } else { 2 }).into()));
    }
    if *exponent < IBig::ZERO {
        return Ok(None);
    }
    let times = usize::try_from(exponent).unwrap_or(usize::MAX);
    charge_for_digits(runtime, times as f64 * logarithm(base, libm::log10))?;
    Ok(Some(base.pow(times).into()))
}

pub(super) fn shifted(runtime: &mut Runtime, inputs: &[&IBig]) -> Fallible<Option<Value>> {
    let (number, places) = (inputs[0], usize::try_from(inputs[1].clone().abs()).unwrap_or(usize::MAX));
    if *inputs[1] < IBig::ZERO || number.is_zero() {
        return charged(runtime, number >> places.min(number.bit_len() + 1));
    }
    charge_for_digits(runtime, digits(number) + places as f64 * std::f64::consts::LOG10_2)?;
    Ok(Some((number << places).into()))
}

/// The logarithm of a number's absolute value, even if no float can hold the number.
fn logarithm(number: &IBig, function: fn(f64) -> f64) -> f64 {
    let (mantissa, exponent) = split_exponent(number);
    function(mantissa) + exponent as f64 * function(2.0)
}

/// The number, if it is positive and no float can hold it.
fn beyond_floats<'a>(inputs: &[&'a IBig]) -> Option<&'a IBig> {
    inputs.first().copied().filter(|number| **number > IBig::ZERO && number.to_f64().value().is_infinite())
}

pub(super) fn huge_logarithm(inputs: &[&IBig], function: fn(f64) -> f64) -> Fallible<Option<Value>> {
    Ok(beyond_floats(inputs).map(|number| logarithm(number, function).into()))
}

pub(super) fn huge_root(_: &mut Runtime, inputs: &[&IBig]) -> Fallible<Option<Value>> {
    let root =
        |(mantissa, exponent): (f64, usize)| finite(libm::ldexp(mantissa.sqrt(), (exponent / 2).min(4000) as i32));
    beyond_floats(inputs).map(split_exponent).map(root).transpose()
}

/// A random number from `low` to `high` inclusive, where `low <= high`.
pub(super) fn random(runtime: &mut Runtime, low: &IBig, high: &IBig) -> Fallible {
    let count = high - low + IBig::ONE;
    charge_for_digits(runtime, digits(&count))?;
    // With 64 random bits to spare, no remainder is noticeably likelier than another.
    let words = (0..count.bit_len() / 64 + 2).flat_map(|_| runtime.random.up_to(u64::MAX).to_le_bytes());
    Ok((IBig::from(dashu_int::UBig::from_le_bytes(&Vec::from_iter(words))) % count + low).into())
}

/// How the numbers at two places among the inputs compare.
pub fn order(runtime: &mut Runtime, inputs: Inputs<'_>, places: [usize; 2]) -> Fallible<Ordering> {
    let [a, b] =
        places.map(|place| magnitude(runtime, &inputs[place]).ok_or_else(|| inputs.wrong(place, Needs::Number)));
    let (a, b) = (a?, b?);
    if a == b && a.abs() >= FIRST_LONG {
        let [a, b] = places.map(|place| read(runtime, &inputs[place], &mut Charge::default()));
        if let (Some(a), Some(b)) = (a?, b?) {
            runtime.spend(a.bit_len() / 512)?;
            return Ok(a.cmp(&b));
        }
    }
    Ok(a.partial_cmp(&b).unwrap_or(Ordering::Equal))
}

/// An input as a number, with all its digits.
pub fn number(runtime: &mut Runtime, inputs: Inputs<'_>, place: usize) -> Fallible {
    match &inputs[place] {
        Value::Word(word) if word.is_number() && !runtime.school().rules.rounds_integers => Ok(word.clone().into()),
        long if long.is_long_integer()
            && let Some(exact) = read(runtime, long, &mut Charge::default())? =>
        {
            Ok(exact.into_owned().into())
        }
        _ => inputs.number(place).map(Value::from),
    }
}
