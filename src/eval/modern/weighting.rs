//! All the weights of a player, in any mode.

use super::{ModernFeature, ModernWeights};
use crate::{
    Message, Result,
    eval::{PRESET_NAMES, Policy, WEIGHT, Weights},
    game::Mode,
    message,
    params::Parts,
};

/// The name of the set that suits whichever mode is played.
pub const TUNED: &str = "tuned";

/// The published sets, and [`TUNED`].
pub const WEIGHT_SETS: [&str; PRESET_NAMES.len() + 1] = {
    let mut names = [TUNED; PRESET_NAMES.len() + 1];
    names.split_at_mut(PRESET_NAMES.len()).0.copy_from_slice(&PRESET_NAMES);
    names
};

// As the commands in `docs/training.md` print them.
const TUNED_FOR_ATTACK: &str = "\
    :landing_height=-7.916091,row_transitions=-4.711076,column_transitions=-14.516165,\
    holes=-18.790357,cumulative_wells=0.503207,rows_with_holes=-10.532875,bumpiness=-1.092054,\
    attack=20.064983,burnt_lines=-26.662842,wasted_t=4.492114,back_to_back=25.995168,\
    t_slot=25.991778,slot_lines=49.878443,ready_rows=8.741477,excess_height=-7.487149";
const TUNED_FOR_DIGGING: &str = "\
    :landing_height=-22.002031,lines=-3.063655,row_transitions=-12.15979,\
    column_transitions=-41.205465,holes=-20.237956,cumulative_wells=-12.844466,hole_depth=-1.15572,\
    rows_with_holes=-11.422354,bumpiness=2.123782,dug=0.178342,garbage_cover=8.64203,\
    next_cover=-9.677211,cover_gaps=-6.467988";

/// Weights on the features of both games.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Weighting {
    /// Those on the research game's features.
    pub policy: Policy,
    /// Those on the modern ones, which are the same for high stacks.
    pub modern: ModernWeights,
}

impl From<Policy> for Weighting {
    fn from(policy: Policy) -> Self {
        Self { policy, modern: ModernWeights::default() }
    }
}

impl Weighting {
    /// Whether a spec's key is one that [`Policy::takes`], or a modern feature.
    pub fn takes(key: &str) -> bool {
        Policy::takes(key) || ModernFeature::named(key).is_some()
    }

    /// Those keys in words, to end a list of others.
    pub fn keys_in_words() -> Message {
        message!(
            "modern_weight_keys",
            "{keys}; and in the modern game {features}",
            Policy::keys_in_words(),
            &ModernFeature::NAMES[..]
        )
    }

    /// One of [`WEIGHT_SETS`] as it is in a mode, changed by keys that [`Self::takes`].
    pub fn new(set: &str, mode: Mode, overrides: &[(&str, &str)]) -> Result<Self> {
        if set == TUNED && mode != Mode::Research && cfg!(feature = "modern") {
            let tuned =
                Parts::split(if mode == Mode::Cheese { TUNED_FOR_DIGGING } else { TUNED_FOR_ATTACK })?;
            return Self::new("none", mode, &[&tuned.pairs[..], overrides].concat());
        }
        let mut modern = ModernWeights::default();
        let mut others = Vec::new();
        for &(key, text) in overrides {
            match ModernFeature::named(key) {
                Some(feature) => modern[feature] = WEIGHT.parse(feature.name(), text)?.number(),
                None => others.push((key, text)),
            }
        }
        let weights = Weights::preset(if set == TUNED { "dt10" } else { set })?;
        Ok(Self { policy: Policy::with_overrides(weights, &others)?, modern })
    }

    /// The settings that give `greedy` these weights, such as `weights=none,holes=-1,attack=2`.
    pub fn settings(&self) -> String {
        let modern = self.modern.terms().map(|(feature, weight)| format!(",{}={weight}", feature.name()));
        self.policy.settings() + &modern.collect::<String>()
    }

    /// The first mode in which every weight has an effect.
    pub fn mode(&self) -> Mode {
        self.modern.terms().last().map_or(Mode::Research, |(feature, _)| feature.mode())
    }
}
