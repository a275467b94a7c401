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
    Result,
    eval::{
        Feature, MAX_WEIGHT, Weights,
        modern::{ModernFeature, ModernWeights},
    },
    quoted, refuse,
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
    pub fn check(&self, warnings: &mut Vec<String>) -> Result<(Weights, ModernWeights)> {
        self.check_names()?;
        if let Some((feature, value)) = &self.not_a_number {
            let (kind, shown) =
                value.as_str().map_or(("", value.to_string()), |text| ("the text ", text.into()));
            refuse!(
                "weight_not_a_number",
                "the weight of {feature} must be a number, not {kind}{text}",
                feature.name(),
                kind,
                quoted(&shown)
            );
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
                warnings.push(format!(
                    "{feature} is given more than once; only its last weight, {weight}, counts"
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
        let describe =
            |name: &String| format!("{} (the nearest is {})", quoted(name), FeatureName::nearest(name));
        let shown: Vec<String> = self.unknown.iter().take(MAX_NAMES_SHOWN).map(describe).collect();
        let plural = if shown.len() > 1 { "s" } else { "" };
        let more = if self.unknown.len() > shown.len() { ", …" } else { "" };
        refuse!(
            "unknown_features",
            "unknown feature{plural} {names}{more}; the features are {features}",
            plural,
            shown.as_slice(),
            more,
            Vec::from_iter(FeatureName::all().map(FeatureName::name))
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
