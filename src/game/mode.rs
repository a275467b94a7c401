//! The kinds of game.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantNames};

/// Which game is played.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantNames,
)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Mode {
    /// The game of the research literature, in which pieces drop straight down.
    #[default]
    Research,
    /// The game that people play, with tucks, spins, attack and garbage.
    Modern,
    /// The modern game, as a race to dig through garbage.
    Cheese,
    /// The modern game, as one side of a match. Its garbage comes from the other side.
    // The page never offers it as a rule, since a match has no rules to choose.
    #[cfg_attr(test, ts(skip))]
    Versus,
}

impl Mode {
    /// Its name in settings.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
