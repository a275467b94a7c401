//! Weights on the features, and the published sets.

use std::ops::{Index, IndexMut};

use strum::{EnumString, VariantNames};

use super::{Feature, Feature::*, PerFeature};
use crate::{
    Message, Result,
    game::{Board, MAX_ROWS, Mode},
    message,
    params::{Kind, Parts},
};

/// The largest size of a weight.
pub const MAX_WEIGHT: f64 = 1e6;
pub(crate) const WEIGHT: Kind = Kind::Number { min: -MAX_WEIGHT, max: MAX_WEIGHT };

/// How much each research feature counts. A move's score is the weighted sum, added up in the order of [`Feature::RESEARCH`].
pub type Weights = PerFeature<f64>;

/// A published set of weights.
#[derive(EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
enum Preset {
    Dt10,
    Dt20,
    Rvce,
    Bcts,
    Dellacherie,
    Eltetris,
    Lee,
    UctRollout,
    AnnealingStart,
    Takuma7,
    None,
}

/// The names of the presets.
pub const PRESET_NAMES: [&str; 11] = *Preset::VARIANTS.first_chunk().expect("there are 11 presets");

/// The name of the weights that were tuned for whichever mode is played.
pub const TUNED: &str = "tuned";

/// The names of the presets, and [`TUNED`].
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

/// Weights on the nine features of the DT players: the first eleven, without `piece_top` and `lines`.
fn nine(weights: [f64; 9]) -> Vec<(Feature, f64)> {
    let features = Feature::RESEARCH.into_iter().filter(|feature| !matches!(feature, PieceTop | Lines));
    features.zip(weights).collect()
}

impl Weights {
    /// A published set of weights, or all zeros for `none`. `docs/rules.md` credits each.
    pub fn preset(name: &str) -> Result<Self> {
        let terms = match (Kind::Choice { options: Preset::VARIANTS }).parse("weights", name)?.choice() {
            Preset::Dellacherie => nine([-1.0, 1.0, -1.0, -1.0, -4.0, -1.0, 0.0, 0.0, 0.0]),
            Preset::Bcts => nine([-12.63, 6.60, -9.22, -19.77, -13.08, -10.49, -1.61, -24.04, 0.0]),
            Preset::Dt10 => nine([-2.18, 2.42, -2.17, -3.31, 0.95, -2.22, -0.81, -9.65, 1.27]),
            Preset::Dt20 => nine([-2.68, 1.38, -2.41, -6.32, 2.03, -2.71, -0.43, -9.48, 0.89]),
            Preset::Rvce => nine([-11.33, 5.60, -9.95, -15.12, -3.30, -10.99, -5.65, -34.67, 5.48]),
            Preset::Eltetris => vec![
                (LandingHeight, -4.500159),
                (Lines, 3.418127),
                (RowTransitions, -3.217888),
                (ColumnTransitions, -9.348695),
                (Holes, -7.899265),
                (CumulativeWells, -3.385597),
            ],
            Preset::Lee => vec![
                (AggregateHeight, -0.510066),
                (Lines, 0.760666),
                (Holes, -0.35663),
                (Bumpiness, -0.184483),
            ],
            Preset::UctRollout => {
                vec![
                    (AggregateHeight, -0.51),
                    (Bumpiness, -0.18),
                    (Holes, -0.36),
                    (WellDepth, -0.76),
                    (Lines, 10.0),
                ]
            }
            Preset::AnnealingStart => {
                vec![
                    (AggregateHeight, -0.51),
                    (Holes, -0.76),
                    (Bumpiness, -0.18),
                    (Lines, 0.5),
                    (MaxHeight, -0.35),
                ]
            }
            Preset::Takuma7 => {
                vec![(Lines, -0.820312), (PieceTop, -3.066406), (Holes, 1.40625), (HoleDepth, -8.671875)]
            }
            Preset::None => Vec::new(),
        };
        let mut weights = Self::default();
        terms.into_iter().for_each(|(feature, weight)| weights[feature] = weight);
        Ok(weights)
    }

    /// The features whose weight is not zero, with their weights.
    pub fn terms(&self) -> impl Iterator<Item = (Feature, f64)> + use<> {
        Feature::RESEARCH.into_iter().zip(self.0).filter(|&(_, weight)| weight != 0.0)
    }

    /// The Euclidean length.
    pub fn length(&self) -> f64 {
        self.0.iter().map(|weight| weight * weight).sum::<f64>().sqrt()
    }
}

/// A second set of weights, for when the stack is high.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HighStack {
    /// The set takes over when the tallest column is higher than this.
    pub above: u8,
    /// The set.
    pub weights: Weights,
}

/// All the weights of a player. Indexing by a feature gives its usual weight, whether it is a research or a modern one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Policy {
    /// The usual set.
    pub weights: Weights,
    /// The set for high stacks, if there is one.
    pub high: Option<HighStack>,
    /// The weights of [`Feature::MODERN`], which are the same for high stacks.
    pub modern: [f64; Feature::MODERN_COUNT],
}

impl From<Weights> for Policy {
    fn from(weights: Weights) -> Self {
        Self { weights, ..Self::default() }
    }
}

impl Index<Feature> for Policy {
    type Output = f64;

    fn index(&self, feature: Feature) -> &f64 {
        self.weights.0.iter().chain(&self.modern).nth(feature as usize).expect("each feature has a weight")
    }
}

impl IndexMut<Feature> for Policy {
    fn index_mut(&mut self, feature: Feature) -> &mut f64 {
        self.weights
            .0
            .iter_mut()
            .chain(&mut self.modern)
            .nth(feature as usize)
            .expect("each feature has a weight")
    }
}

impl Policy {
    const HIGH_PREFIX: &str = "high_";
    const HIGH_ABOVE: &str = "high_above";

    /// Whether a spec's key sets a weight: a feature, `high_` and a research feature, or `high_above`, in any case.
    pub fn takes(key: &str) -> bool {
        let key = &key.to_ascii_lowercase();
        key == Self::HIGH_ABOVE || Feature::named(key).or(Self::high_feature(key)).is_some()
    }

    /// Like [`Self::takes`], for an agent that does not weigh the modern features.
    pub fn takes_in_research(key: &str) -> bool {
        Self::takes(key) && !Feature::named(key).is_some_and(Feature::is_modern)
    }

    /// The keys of [`Self::takes`] in words, to end a list of other keys.
    pub fn keys_in_words() -> Message {
        let names = &Feature::NAMES[Feature::RESEARCH_COUNT..];
        message!(
            "modern_weight_keys",
            "{keys}; and in the modern game {features}",
            Self::research_keys_in_words(),
            names
        )
    }

    /// The keys of [`Self::takes_in_research`] in words.
    pub fn research_keys_in_words() -> Message {
        let names = &Feature::NAMES[..Feature::RESEARCH_COUNT];
        message!("weight_keys", "high_above, and any feature with or without high_: {features}", names)
    }

    fn high_feature(key: &str) -> Option<Feature> {
        Feature::named(key.strip_prefix(Self::HIGH_PREFIX)?).filter(|feature| !feature.is_modern())
    }

    /// One of [`WEIGHT_SETS`] for a mode, changed by keys that it [takes](Self::takes). The set for high stacks starts
    /// as a copy of the usual one.
    pub fn new(set: &str, mode: Mode, pairs: &[(&str, &str)]) -> Result<Self> {
        if set == TUNED && mode != Mode::Research && cfg!(feature = "modern") {
            let tuned =
                Parts::split(if mode == Mode::Cheese { TUNED_FOR_DIGGING } else { TUNED_FOR_ATTACK })?;
            return Self::new("none", mode, &[&tuned.pairs[..], pairs].concat());
        }
        let mut policy = Self::from(Weights::preset(if set == TUNED { "dt10" } else { set })?);
        let mut above = None;
        let mut high_terms = Vec::new();
        for &(key, text) in pairs {
            let key = &key.to_ascii_lowercase();
            if key == Self::HIGH_ABOVE {
                above =
                    Some(Kind::Integer { min: 0.0, max: MAX_ROWS.into() }.parse(key, text)?.number() as u8);
                continue;
            }
            let weight = WEIGHT.parse(key, text)?.number();
            match Self::high_feature(key) {
                Some(feature) => high_terms.push((feature, weight)),
                None => policy[key.parse::<Feature>()?] = weight,
            }
        }
        if let (None, Some((feature, _))) = (above, high_terms.first()) {
            crate::refuse!(
                "needs_high_above",
                "high_{feature} needs high_above, the stack height above which it applies",
                feature.name()
            );
        }
        let mut high = policy.weights;
        high_terms.into_iter().for_each(|(feature, weight)| high[feature] = weight);
        Ok(Self { high: above.map(|above| HighStack { above, weights: high }), ..policy })
    }

    /// The settings that give any agent with weights this policy, such as `weights=none,holes=-1`.
    pub fn settings(&self) -> String {
        let mut settings = vec!["weights=none".to_owned()];
        settings.extend(self.weights.terms().map(|(feature, weight)| format!("{feature}={weight}")));
        if let Some(HighStack { above, weights }) = self.high {
            settings.push(format!("{}={above}", Self::HIGH_ABOVE));
            let changed =
                Feature::RESEARCH.into_iter().filter(|&feature| weights[feature] != self.weights[feature]);
            settings.extend(
                changed.map(|feature| format!("{}{feature}={}", Self::HIGH_PREFIX, weights[feature])),
            );
        }
        settings.extend(self.modern_terms().map(|(feature, weight)| format!("{feature}={weight}")));
        settings.join(",")
    }

    /// The modern features whose weight is not zero, with their weights.
    pub fn modern_terms(&self) -> impl Iterator<Item = (Feature, f64)> + use<> {
        Feature::MODERN.into_iter().zip(self.modern).filter(|&(_, weight)| weight != 0.0)
    }

    /// The simplest mode in which every weight has an effect.
    pub fn mode(&self) -> Mode {
        self.modern_terms().last().map_or(Mode::Research, |(feature, _)| feature.mode())
    }

    /// The set for high stacks, if it is the one in use for a move on this board.
    #[inline]
    pub fn high_for(&self, board: &Board) -> Option<&Weights> {
        self.high.as_ref().filter(|high| board.stack_height() > high.above).map(|high| &high.weights)
    }
}
