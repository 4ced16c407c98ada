//! Counts of any size from tables of fixed-size numbers, by the Chinese remainder theorem.
//!
//! Ways that grow too large are reduced modulo a prime. If none was, the count is exact. Otherwise the count is made
//! again with further primes, until one of them agrees with the number that the earlier ones give. A number that is
//! still too small would agree only by a chance of one in four billion.

use dashu_int::UBig;

use crate::puzzles::Error;

/// The most squares of a board that is counted so. The time grows with the square of its length, since the digits do too.
pub(super) const MOST_SQUARES: usize = 20_000;

/// What one count with a modulus gives.
pub(super) struct Residue {
    pub value: u128,
    /// Whether any ways were reduced, so that `value` is right only modulo the prime.
    pub is_reduced: bool,
}

/// The primes below 2³², from the top.
fn primes() -> impl Iterator<Item = u32> {
    (3..=u32::MAX).rev().filter(|&number| (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor)))
}

/// The inverse modulo a prime, by Fermat's little theorem.
fn inverse(number: u64, prime: u64) -> u64 {
    let square_and_multiply =
        |power: u64, bit: u32| power * power % prime * if (prime - 2) >> bit & 1 == 1 { number } else { 1 } % prime;
    (0..32).rev().fold(1, square_and_multiply)
}

pub(super) async fn exact(mut count: impl AsyncFnMut(u32) -> Result<Residue, Error>) -> Result<UBig, Error> {
    /// The first prime, which most counts make do with.
    const LARGEST: u32 = u32::MAX - 4;
    let Residue { value, is_reduced } = count(LARGEST).await?;
    if !is_reduced {
        return Ok(value.into());
    }
    let (mut number, mut product) = (UBig::from(value % u128::from(LARGEST)), UBig::from(LARGEST));
    for prime in primes().skip(1) {
        let residue = (count(prime).await?.value % u128::from(prime)) as u64;
        let prime = u64::from(prime);
        let lacking = (residue + prime - &number % prime) % prime;
        if lacking == 0 {
            break;
        }
        number += &product * (lacking * inverse(&product % prime, prime) % prime);
        product *= prime;
    }
    Ok(number)
}
