//! The names of features in a file of weights, which other people's programs spell in their own ways.

use std::fmt;

use serde_with::SerializeDisplay;

use crate::eval::{Feature, modern::ModernFeature};

/// What tutorials call some features, where the spelling alone would suggest another. They only guide
/// [`FeatureName::nearest`], because a tutorial may count the feature differently.
const OTHER_NAMES: [(&str, Feature); 5] = [
    ("height", Feature::AggregateHeight),
    ("total_height", Feature::AggregateHeight),
    ("rows_cleared", Feature::Lines),
    ("gaps", Feature::Holes),
    ("roughness", Feature::Bumpiness),
];
/// Only so much of an unknown name is compared.
const MAX_COMPARED: usize = 64;

/// A feature of either game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, SerializeDisplay)]
pub enum FeatureName {
    Research(Feature),
    Modern(ModernFeature),
}

/// What `max_height`, `maxHeight`, `Max height` and `MAX-HEIGHT` have in common.
fn letters(name: &str) -> String {
    name.chars()
        .filter(|&symbol| !(symbol.is_whitespace() || "_-".contains(symbol)))
        .collect::<String>()
        .to_lowercase()
}

impl FeatureName {
    pub fn all() -> impl Iterator<Item = Self> {
        Feature::ALL
            .into_iter()
            .map(Self::Research)
            .chain(ModernFeature::ALL.iter().copied().map(Self::Modern))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Research(feature) => feature.name(),
            Self::Modern(feature) => feature.name(),
        }
    }

    /// The feature of that name, whatever its case and whatever stands between its words.
    pub fn named(name: &str) -> Option<Self> {
        let given = letters(name);
        Self::all().find(|feature| feature.name().bytes().filter(|&byte| byte != b'_').eq(given.bytes()))
    }

    /// The feature that an unknown name most likely means. The last word counts most, since it says what is
    /// measured: `cumulative_height` is a height, however much it looks like `cumulative_wells`.
    pub fn nearest(name: &str) -> Self {
        let given = letters(&String::from_iter(name.chars().take(MAX_COMPARED))).replace("weight", "");
        let likeness = |known: &str| {
            let ends_alike =
                known.rsplit('_').next().is_some_and(|word| word.len() > 1 && given.ends_with(word));
            f64::from(u8::from(ends_alike)) + strsim::sorensen_dice(&given, &letters(known))
        };
        let others = OTHER_NAMES.map(|(name, feature)| (name, Self::Research(feature)));
        let names = Self::all().map(|feature| (feature.name(), feature)).chain(others);
        names.max_by(|a, b| likeness(a.0).total_cmp(&likeness(b.0))).expect("there are features").1
    }
}

impl fmt::Display for FeatureName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}
