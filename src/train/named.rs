//! One set of weights in a file.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{MapAccess, Visitor},
};
use serde_json::Value;

use super::feature_name::FeatureName;
use crate::{
    Message, Result, ToArgument,
    eval::{
        Feature, MAX_WEIGHT, Weights,
        modern::{ModernFeature, ModernWeights},
    },
    message, quoted, refuse,
};

/// The most unknown names that a refusal lists.
const MAX_NAMES_SHOWN: usize = 20;

/// Weights by name. Of a feature that is named again, the last weight counts.
#[derive(Default)]
pub struct Named {
    weights: BTreeMap<FeatureName, f64>,
    repeated: BTreeSet<FeatureName>,
    /// The names that are no feature's, in the order of the file.
    unknown: Vec<String>,
    /// The first feature whose weight is not a number, with what it has instead.
    not_a_number: Option<(FeatureName, Value)>,
    /// Whether any value that was read is a number.
    has_number: bool,
}

impl Named {
    pub fn new(weights: impl Iterator<Item = (Feature, f64)>) -> Self {
        let weights = weights.map(|(feature, weight)| (FeatureName::Research(feature), weight)).collect();
        Self { weights, ..Self::default() }
    }

    /// The same with weights on modern features too.
    pub fn with_modern(mut self, weights: impl Iterator<Item = (ModernFeature, f64)>) -> Self {
        self.weights.extend(weights.map(|(feature, weight)| (FeatureName::Modern(feature), weight)));
        self
    }

    /// The weights, unless a name is unknown or a weight is out of range.
    pub fn check(&self, warnings: &mut Vec<Message>) -> Result<(Weights, ModernWeights)> {
        self.check_names()?;
        if let Some((feature, value)) = &self.not_a_number {
            let name = feature.name();
            match value.as_str() {
                Some(text) => refuse!(
                    "weight_is_text",
                    "the weight of {feature} must be a number, not the text {text}",
                    name,
                    quoted(text)
                ),
                None => refuse!(
                    "weight_not_a_number",
                    "the weight of {feature} must be a number, not {text}",
                    name,
                    quoted(&value.to_string())
                ),
            }
        }
        let mut modern = ModernWeights::default();
        let mut weights = Weights::default();
        for (&feature, &weight) in &self.weights {
            if weight.abs() > MAX_WEIGHT {
                refuse!(
                    "weight_out_of_range",
                    "the weight of {feature} must be from -{max} to {max}, not {weight}",
                    feature.name(),
                    MAX_WEIGHT,
                    MAX_WEIGHT,
                    format!("{weight:e}")
                );
            }
            if self.repeated.contains(&feature) {
                warnings.push(message!(
                    "weight_repeated",
                    "{feature} is given more than once; only its last weight, {weight}, counts",
                    feature.name(),
                    weight
                ));
            }
            match feature {
                FeatureName::Research(feature) => weights[feature] = weight,
                FeatureName::Modern(feature) => modern[feature] = weight,
            }
        }
        Ok((weights, modern))
    }

    /// Whether any name is a feature's, or stands for a number as a weight would.
    pub fn has_weights(&self) -> bool {
        self.has_number || self.not_a_number.is_some()
    }

    fn check_names(&self) -> Result<()> {
        if self.unknown.is_empty() {
            return Ok(());
        }
        let describe = |name: &String| {
            let nearest = FeatureName::nearest(name).to_string();
            message!("name_and_nearest", "{name} (the nearest is {nearest})", quoted(name), nearest)
                .to_argument()
        };
        let mut shown: Vec<_> = self.unknown.iter().take(MAX_NAMES_SHOWN).map(describe).collect();
        shown.extend((self.unknown.len() > shown.len()).then(|| "…".to_argument()));
        let features = Vec::from_iter(FeatureName::all().map(FeatureName::name));
        refuse!(
            "unknown_features",
            "unknown {count|feature|features} {names}; the features are {features}",
            self.unknown.len(),
            shown,
            features
        )
    }
}

impl Serialize for Named {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.weights.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Named {
    fn deserialize<D: Deserializer<'de>>(source: D) -> std::result::Result<Self, D::Error> {
        source.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Named {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map of features to weights")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> std::result::Result<Self, A::Error> {
        while let Some((name, value)) = entries.next_entry::<String, Value>()? {
            self.has_number |= value.is_number();
            match (FeatureName::named(&name), value.as_f64()) {
                (None, _) => self.unknown.push(name),
                (Some(feature), None) => _ = self.not_a_number.get_or_insert((feature, value)),
                (Some(feature), Some(weight)) => {
                    if self.weights.insert(feature, weight).is_some() {
                        self.repeated.insert(feature);
                    }
                }
            }
        }
        Ok(self)
    }
}
