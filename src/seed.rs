//! Seeds, and the portable random streams that grow from them.

use std::{fmt, str::FromStr};

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{Error, Result, error::quoted};

/// The number that fixes a game or a run. JSON holds it as a string, since JavaScript rounds above 2^53.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(pub u64);

/// What a derived seed is for. Streams of different purposes never overlap.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    /// The search for one move.
    Search = 1,
    /// One game of many.
    Game,
    /// A trainer's own choices in one step.
    Optimiser,
    /// The games of one training step.
    Training,
    /// Games that a trainer never learns from.
    HeldOut,
    /// One run of the estimator.
    Splitting,
    /// One rollout of a search.
    Rollout,
}

impl Seed {
    /// A seed from the system's entropy, short enough to read aloud.
    pub fn fresh() -> Result<Self> {
        let entropy = getrandom::u32().map_err(|cause| Error::new(format!("no random seed: {cause}")))?;
        Ok(Self(u64::from(entropy % 1_000_000)))
    }

    /// The `index`-th seed for a purpose, unrelated to this one and to its siblings.
    #[must_use]
    pub fn derive(self, purpose: Purpose, index: u64) -> Self {
        Self(scramble(scramble(scramble(self.0) ^ purpose as u64) ^ index))
    }

    /// The stream of random numbers that this seed starts.
    pub fn stream(self) -> Random {
        Random(Xoshiro256PlusPlus::seed_from_u64(self.0))
    }
}

/// One round of SplitMix64.
fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

impl Default for Seed {
    fn default() -> Self {
        Self(1)
    }
}

impl FromStr for Seed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.trim().parse().map(Self).map_err(|_| {
            Error::new(format!("seed must be a whole number from 0 to {}, not {}", u64::MAX, quoted(text)))
        })
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Stores a type in JSON as the text that it prints and parses.
macro_rules! serde_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(source: D) -> std::result::Result<Self, D::Error> {
                <String as serde::Deserialize>::deserialize(source)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use serde_as_text;

serde_as_text!(Seed);

/// Random numbers that are the same on every platform. The sampling is spelled out here because
/// `rand` may change its own between releases, and stored seeds must keep their games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// A whole number in `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        (((self.0.next_u64() >> 32) * bound as u64) >> 32) as usize
    }

    /// A number in `[0, 1)`.
    pub fn unit(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// True with the given chance.
    pub fn chance(&mut self, chance: f64) -> bool {
        self.unit() < chance
    }

    /// A draw from the standard normal distribution.
    pub fn normal(&mut self) -> f64 {
        let radius = (-2.0 * libm::log(1.0 - self.unit())).sqrt();
        radius * libm::cos(std::f64::consts::TAU * self.unit())
    }

    /// An index drawn in proportion to its weight, or evenly if every weight is zero.
    pub fn weighted(&mut self, weights: &[f64]) -> usize {
        let Some(last) = weights.iter().rposition(|&weight| weight > 0.0) else {
            return self.below(weights.len());
        };
        let mut left = self.unit() * weights.iter().sum::<f64>();
        let spent = |weight: &f64| {
            left -= weight;
            left < 0.0
        };
        weights.iter().position(spent).unwrap_or(last)
    }

    /// A seed for a stream of its own.
    pub fn seed(&mut self) -> Seed {
        Seed(self.0.next_u64())
    }
}
