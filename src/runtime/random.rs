//! A script's random numbers.

use std::collections::VecDeque;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

/// The source of `random`, `pick` and the solvers' seeds.
#[derive(Clone)]
pub struct ScriptRng {
    rng: Rng,
    /// Whether a number has depended on the host's seed, rather than on the script's `rerandom`.
    pub has_used_seed: bool,
}

impl ScriptRng {
    pub fn seeded(seed: u64) -> Self {
        Self { rng: Rng::chacha(seed), has_used_seed: false }
    }

    /// Does what `rerandom` does.
    pub fn restart(&mut self, seed: i32) {
        self.rng = Rng::glibc(seed);
    }

    /// A number from 0 to `highest`.
    pub fn up_to(&mut self, highest: u64) -> u64 {
        self.draw(highest, true)
    }

    /// A number from 0 to `highest`. If it `is_needed` by the result, that result now depends on the seed.
    pub fn draw(&mut self, highest: u64, is_needed: bool) -> u64 {
        self.has_used_seed |= is_needed && matches!(self.rng, Rng::ChaCha(_));
        self.rng.up_to(highest)
    }
}

enum Rng {
    /// The default, seeded by the host.
    ChaCha(Box<ChaCha8Rng>),
    /// The last 31 terms of `r[i] = r[i-3] + r[i-31]`, the generator behind C's `random` on Linux.
    /// `rerandom` chooses it, so that a program that seeds itself prints what it does in UCBLogo.
    Glibc(VecDeque<u32>),
}

/// `ChaCha8Rng` is not `Clone`, so that a cipher's stream is not used twice by accident. A checkpoint needs just that.
impl Clone for Rng {
    fn clone(&self) -> Self {
        match self {
            Self::ChaCha(generator) => {
                let mut copy = ChaCha8Rng::from_seed(generator.get_seed());
                copy.set_word_pos(generator.get_word_pos());
                Self::ChaCha(Box::new(copy))
            }
            Self::Glibc(terms) => Self::Glibc(terms.clone()),
        }
    }
}

impl Rng {
    fn chacha(seed: u64) -> Self {
        Self::ChaCha(Box::new(ChaCha8Rng::seed_from_u64(seed)))
    }

    fn glibc(seed: i32) -> Self {
        let next = |term: &i64| Some((16_807 * term).rem_euclid(i32::MAX.into()));
        let first = i64::from(if seed == 0 { 1 } else { seed });
        let mut terms: VecDeque<_> =
            std::iter::successors(Some(first), next).take(31).map(|term| term as u32).collect();
        terms.rotate_left(3);
        (0..310).for_each(|_| _ = advance(&mut terms));
        Self::Glibc(terms)
    }

    fn up_to(&mut self, highest: u64) -> u64 {
        match self {
            Self::ChaCha(generator) => generator.random_range(0..=highest),
            Self::Glibc(terms) if highest < 1 << 31 => advance(terms) % (highest + 1),
            Self::Glibc(terms) => Self::chacha(advance(terms) << 31 | advance(terms)).up_to(highest),
        }
    }
}

/// The next 31 bits of the `Glibc` generator.
fn advance(terms: &mut VecDeque<u32>) -> u64 {
    let term = terms[0].wrapping_add(terms[28]);
    terms.rotate_left(1);
    terms[30] = term;
    (term >> 1).into()
}
