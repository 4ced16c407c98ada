//! A script's random numbers.

use std::collections::VecDeque;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

#[derive(Clone)]
pub struct Chance {
    generator: Generator,
    /// Whether a number has depended on the host's seed, rather than on the script's `rerandom`.
    pub has_used_seed: bool,
}

impl Chance {
    pub fn modern(seed: u64) -> Self {
        Self { generator: Generator::modern(seed), has_used_seed: false }
    }

    /// Does what `rerandom` does.
    pub fn restart(&mut self, seed: i32) {
        self.generator = Generator::classic(seed);
    }

    /// A number from 0 to `highest`.
    pub fn up_to(&mut self, highest: u64) -> u64 {
        self.draw(highest, true)
    }

    /// The same, for a caller that takes a number whether it `is_needed` or not.
    pub fn draw(&mut self, highest: u64, is_needed: bool) -> u64 {
        self.has_used_seed |= is_needed && matches!(self.generator, Generator::Modern(_));
        self.generator.up_to(highest)
    }
}

enum Generator {
    Modern(Box<ChaCha8Rng>),
    /// The last 31 terms of `r[i] = r[i-3] + r[i-31]`, the generator behind C's `random` on Linux.
    /// `rerandom` chooses it, so that a program that seeds itself prints what it does in UCBLogo.
    Classic(VecDeque<u32>),
}

/// The crate's generators refuse to be cloned, lest a cipher's stream be used twice.
impl Clone for Generator {
    fn clone(&self) -> Self {
        match self {
            Self::Modern(generator) => {
                let mut copy = ChaCha8Rng::from_seed(generator.get_seed());
                copy.set_word_pos(generator.get_word_pos());
                Self::Modern(Box::new(copy))
            }
            Self::Classic(terms) => Self::Classic(terms.clone()),
        }
    }
}

impl Generator {
    fn modern(seed: u64) -> Self {
        Self::Modern(Box::new(ChaCha8Rng::seed_from_u64(seed)))
    }

    fn classic(seed: i32) -> Self {
        let next = |term: &i64| Some((16_807 * term).rem_euclid(i32::MAX.into()));
        let first = i64::from(if seed == 0 { 1 } else { seed });
        let mut terms: VecDeque<_> =
            std::iter::successors(Some(first), next).take(31).map(|term| term as u32).collect();
        terms.rotate_left(3);
        (0..310).for_each(|_| _ = advance(&mut terms));
        Self::Classic(terms)
    }

    fn up_to(&mut self, highest: u64) -> u64 {
        match self {
            Self::Modern(generator) => generator.random_range(0..=highest),
            Self::Classic(terms) if highest < 1 << 31 => advance(terms) % (highest + 1),
            Self::Classic(terms) => Self::modern(advance(terms) << 31 | advance(terms)).up_to(highest),
        }
    }
}

/// The next 31 bits.
fn advance(terms: &mut VecDeque<u32>) -> u64 {
    let term = terms[0].wrapping_add(terms[28]);
    terms.rotate_left(1);
    terms[30] = term;
    (term >> 1).into()
}
