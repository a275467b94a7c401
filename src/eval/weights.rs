//! Weights on the features, and the published sets.

use strum::{EnumString, VariantNames};

use super::{Feature, Feature::*, PerFeature};
use crate::{
    Message, Result,
    game::{Board, MAX_ROWS},
    message,
    params::Kind,
};

/// The largest size of a weight.
pub const MAX_WEIGHT: f64 = 1e6;
pub(crate) const WEIGHT: Kind = Kind::Number { min: -MAX_WEIGHT, max: MAX_WEIGHT };

/// How much each feature counts. A move's score is the weighted sum, added up in the order of [`Feature::ALL`].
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

/// Weights on the nine features of the DT players, which follow one another but for two.
fn nine(weights: [f64; 9]) -> Vec<(Feature, f64)> {
    let features = Feature::ALL.into_iter().filter(|feature| !matches!(feature, PieceTop | Lines));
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
        Feature::ALL.into_iter().zip(self.0).filter(|&(_, weight)| weight != 0.0)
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

/// The weights that a player uses in each phase of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Policy {
    /// The usual set.
    pub weights: Weights,
    /// The set for high stacks, if there is one.
    pub high: Option<HighStack>,
}

impl From<Weights> for Policy {
    fn from(weights: Weights) -> Self {
        Self { weights, high: None }
    }
}

impl Policy {
    const HIGH_PREFIX: &str = "high_";
    const HIGH_ABOVE: &str = "high_above";

    /// Whether a spec's key is a feature, `high_` and a feature, or `high_above`, whatever its case.
    pub fn takes(key: &str) -> bool {
        let key = &key.to_ascii_lowercase();
        key == Self::HIGH_ABOVE
            || Feature::named(key.strip_prefix(Self::HIGH_PREFIX).unwrap_or(key)).is_some()
    }

    /// Those keys in words, to end a list of others.
    pub fn keys_in_words() -> Message {
        message!(
            "weight_keys",
            "high_above, and any feature with or without high_: {features}",
            &Feature::NAMES[..]
        )
    }

    /// `weights`, changed by keys that [`Self::takes`]. The high set starts as a copy of the usual one.
    pub fn with_overrides(mut weights: Weights, pairs: &[(&str, &str)]) -> Result<Self> {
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
            match key.strip_prefix(Self::HIGH_PREFIX) {
                Some(name) => high_terms.push((name.parse::<Feature>()?, weight)),
                None => weights[key.parse::<Feature>()?] = weight,
            }
        }
        if let (None, Some((feature, _))) = (above, high_terms.first()) {
            crate::refuse!(
                "needs_high_above",
                "high_{feature} needs high_above, the stack height above which it applies",
                feature.name()
            );
        }
        let mut high = weights;
        high_terms.into_iter().for_each(|(feature, weight)| high[feature] = weight);
        Ok(Self { weights, high: above.map(|above| HighStack { above, weights: high }) })
    }

    /// The settings that give any agent with weights this policy, such as `weights=none,holes=-1`.
    pub fn settings(&self) -> String {
        let mut settings = vec!["weights=none".to_owned()];
        settings.extend(self.weights.terms().map(|(feature, weight)| format!("{feature}={weight}")));
        if let Some(HighStack { above, weights }) = self.high {
            settings.push(format!("{}={above}", Self::HIGH_ABOVE));
            let changed =
                Feature::ALL.into_iter().filter(|&feature| weights[feature] != self.weights[feature]);
            settings.extend(
                changed.map(|feature| format!("{}{feature}={}", Self::HIGH_PREFIX, weights[feature])),
            );
        }
        settings.join(",")
    }

    /// The set for high stacks, if it is the one in use for a move on this board.
    #[inline]
    pub fn high_for(&self, board: &Board) -> Option<&Weights> {
        self.high.as_ref().filter(|high| board.stack_height() > high.above).map(|high| &high.weights)
    }
}
