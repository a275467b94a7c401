//! One set of weights in a file. Other people's programs spell the names of features in their own ways.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{MapAccess, Visitor},
};
use serde_json::Value;

use crate::{
    Message, Result, ToArgument,
    eval::{Feature, MAX_WEIGHT, Policy},
    message, quoted, refuse,
};

/// What tutorials call some features, where the spelling alone would suggest another. They only guide
/// [`nearest_feature`], because a tutorial may count the feature differently.
const OTHER_NAMES: [(&str, Feature); 5] = [
    ("height", Feature::AggregateHeight),
    ("total_height", Feature::AggregateHeight),
    ("rows_cleared", Feature::Lines),
    ("gaps", Feature::Holes),
    ("roughness", Feature::Bumpiness),
];
/// Only this many characters of an unknown name are compared.
const MAX_COMPARED: usize = 64;
/// The most unknown names that a refusal lists.
const MAX_NAMES_SHOWN: usize = 20;

/// Weights by the names of their features. If a feature is named twice, the last weight counts.
#[derive(Default)]
pub struct NamedWeights {
    weights: BTreeMap<Feature, f64>,
    repeated: BTreeSet<Feature>,
    /// The unknown names, in the order of the file.
    unknown: Vec<String>,
    /// The first feature whose weight is not a number, with what it has instead.
    not_a_number: Option<(Feature, Value)>,
    /// Whether any value that was read is a number.
    has_number: bool,
}

impl NamedWeights {
    pub fn new(weights: impl Iterator<Item = (Feature, f64)>) -> Self {
        Self { weights: weights.collect(), ..Self::default() }
    }

    /// The weights, unless a name is unknown or a weight is out of range.
    pub fn check(&self, warnings: &mut Vec<Message>) -> Result<Policy> {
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
        let mut policy = Policy::default();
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
            policy[feature] = weight;
        }
        Ok(policy)
    }

    /// Whether this looks like weights: it names a feature, or holds a number.
    pub fn has_weights(&self) -> bool {
        self.has_number || self.not_a_number.is_some()
    }

    fn check_names(&self) -> Result<()> {
        if self.unknown.is_empty() {
            return Ok(());
        }
        let describe = |name: &String| {
            let nearest = nearest_feature(name).to_string();
            message!("name_and_nearest", "{name} (the nearest is {nearest})", quoted(name), nearest)
                .to_argument()
        };
        let mut shown: Vec<_> = self.unknown.iter().take(MAX_NAMES_SHOWN).map(describe).collect();
        shown.extend((self.unknown.len() > shown.len()).then(|| "…".to_argument()));
        let features = &Feature::NAMES[..];
        refuse!(
            "unknown_features",
            "unknown {count|feature|features} {names}; the features are {features}",
            self.unknown.len(),
            shown,
            features
        )
    }
}

/// What `max_height`, `maxHeight`, `Max height` and `MAX-HEIGHT` have in common.
fn letters(name: &str) -> String {
    name.chars()
        .filter(|&symbol| !(symbol.is_whitespace() || "_-".contains(symbol)))
        .collect::<String>()
        .to_lowercase()
}

/// The feature of that name, whatever its case and whatever stands between its words.
fn feature_named(name: &str) -> Option<Feature> {
    let given = letters(name);
    Feature::ALL
        .into_iter()
        .find(|feature| feature.name().bytes().filter(|&byte| byte != b'_').eq(given.bytes()))
}

/// The feature that an unknown name most likely means. The last word counts most, since it says what is
/// measured: `cumulative_height` is a height, however much it looks like `cumulative_wells`.
fn nearest_feature(name: &str) -> Feature {
    let given = letters(&String::from_iter(name.chars().take(MAX_COMPARED))).replace("weight", "");
    let likeness = |known: &str| {
        let ends_alike = known.rsplit('_').next().is_some_and(|word| word.len() > 1 && given.ends_with(word));
        f64::from(u8::from(ends_alike)) + strsim::sorensen_dice(&given, &letters(known))
    };
    let names = Feature::NAMES.into_iter().zip(Feature::ALL).chain(OTHER_NAMES);
    names.max_by(|a, b| likeness(a.0).total_cmp(&likeness(b.0))).expect("there are features").1
}

impl Serialize for NamedWeights {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.weights.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for NamedWeights {
    fn deserialize<D: Deserializer<'de>>(source: D) -> std::result::Result<Self, D::Error> {
        source.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for NamedWeights {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map of features to weights")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> std::result::Result<Self, A::Error> {
        while let Some((name, value)) = entries.next_entry::<String, Value>()? {
            self.has_number |= value.is_number();
            match (feature_named(&name), value.as_f64()) {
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
