//! Seeds, and the seeds that are derived from them.

use std::{fmt, str::FromStr};

use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::{Error, Result, error::quoted, message, number::whole_number};

/// The number that fixes a game or a run. JSON holds it as a string, since JavaScript rounds above 2^53.
#[derive(Clone, Copy, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, type = "string"))]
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
        let entropy = getrandom::u32().map_err(|cause| {
            Error::from(message!("no_random_seed", "no random seed: {cause}", cause.to_string()))
        })?;
        Ok(Self(u64::from(entropy % 1_000_000)))
    }

    /// The seed of the game that follows this one's.
    #[must_use]
    pub fn next(self) -> Self {
        Self(self.0.wrapping_add(1))
    }

    /// The `index`-th seed for a purpose, unrelated to this one and to its siblings.
    #[must_use]
    pub fn derive(self, purpose: Purpose, index: u64) -> Self {
        Self(scramble(scramble(scramble(self.0) ^ purpose as u64) ^ index))
    }
}

fn scramble(value: u64) -> u64 {
    split_mix(value, 0)
}

/// Output number `index` of SplitMix64, started from `state`.
pub(crate) fn split_mix(state: u64, index: u64) -> u64 {
    let value = state.wrapping_add((index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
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
        whole_number(text).map(Self).ok_or_else(|| {
            Error::from(message!(
                "seed_malformed",
                "seed must be a whole number from 0 to {max}, not {text}",
                u64::MAX,
                quoted(text)
            ))
        })
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
