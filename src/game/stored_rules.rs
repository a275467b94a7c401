//! [`Rules`] as files and the bot protocol write them: the rules that all modes share, apart from the mode and its own.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::{Mode, Randomizer, Rules, Ruleset, Scoring};

/// The rules that all modes share.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct SharedRules {
    rows: u8,
    randomizer: Randomizer,
    preview: u8,
    hold: bool,
    scoring: Scoring,
    clearing: bool,
}

/// A mode with its own rules. What is left out has its default.
#[skip_serializing_none]
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, optional_fields))]
pub struct ModeRules {
    mode: Option<Mode>,
    pressure: Option<f64>,
    garbage: Option<u32>,
    ruleset: Option<Ruleset>,
}

/// Both in one object, as in `{"rules": {"rows": 20, …}, "mode": "cheese", "garbage": 100}`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredRules {
    rules: SharedRules,
    #[serde(flatten)]
    own: ModeRules,
}

impl SharedRules {
    /// All of the rules.
    pub fn with(self, own: ModeRules) -> Rules {
        let Self { rows, randomizer, preview, hold, scoring, clearing } = self;
        let usual = Rules::new(own.mode.unwrap_or_default());
        Rules {
            mode: usual.mode,
            ruleset: own.ruleset.unwrap_or(usual.ruleset),
            pressure: own.pressure.unwrap_or(usual.pressure),
            garbage: own.garbage.unwrap_or(usual.garbage),
            rows,
            randomizer,
            preview,
            hold,
            scoring,
            clearing,
        }
    }
}

impl From<Rules> for SharedRules {
    fn from(Rules { rows, randomizer, preview, hold, scoring, clearing, .. }: Rules) -> Self {
        Self { rows, randomizer, preview, hold, scoring, clearing }
    }
}

impl From<Rules> for ModeRules {
    fn from(rules: Rules) -> Self {
        Self {
            mode: Some(rules.mode).filter(|&mode| mode != Mode::Research),
            pressure: rules.has("pressure").then_some(rules.pressure),
            garbage: rules.has("garbage").then_some(rules.garbage),
            ruleset: Some(rules.ruleset).filter(|&ruleset| ruleset != Ruleset::default()),
        }
    }
}

impl StoredRules {
    /// With the mode, `pressure` and `garbage` written out in every mode.
    pub fn in_full(rules: Rules) -> Self {
        let Rules { mode, pressure, garbage, .. } = rules;
        let own =
            ModeRules { mode: Some(mode), pressure: Some(pressure), garbage: Some(garbage), ..rules.into() };
        Self { rules: rules.into(), own }
    }

    /// All of the rules.
    pub fn rules(self) -> Rules {
        self.rules.with(self.own)
    }
}

impl From<Rules> for StoredRules {
    fn from(rules: Rules) -> Self {
        Self { rules: rules.into(), own: rules.into() }
    }
}
