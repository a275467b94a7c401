//! What an agent's file declares: its parameters, what it can do, and how it is built.

use serde::Serialize;

use super::{Agent, AgentSpec};
use crate::{
    game::Mode,
    params::{Schema, Settings},
};

/// What an agent can do, with the settings that it has. Every agent plays every mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Abilities {
    /// Whether it can tuck and spin. If not, it is shown every game as a research game, and plays straight drops.
    pub steers: bool,
    /// Whether it plays for the goal, by that goal's network. Any other agent plays alike for every goal.
    pub follows_goal: bool,
    /// What the page can draw of its decisions.
    pub drawing: Drawing,
    /// Whether it values boards by the risk network, when it has no goal but to survive.
    #[serde(skip)]
    pub uses_risk_network: bool,
    /// Whether its code is left out of `stacklab.js`, even for the research game.
    #[serde(skip)]
    pub needs_modern_build: bool,
}

/// A figure of a decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "lowercase")]
pub enum Drawing {
    /// There is only the list of moves.
    None,
    /// A search tree.
    Tree,
    /// A search tree, and the UCT formula that grows it.
    Uct,
    /// The Hamming network.
    Network,
    /// What the risk network fears on the board.
    Risk,
}

impl Abilities {
    /// The abilities of an agent that knows only straight drops.
    pub const NONE: Self = Self {
        steers: false,
        follows_goal: false,
        drawing: Drawing::None,
        uses_risk_network: false,
        needs_modern_build: false,
    };
    /// The abilities of an agent that chooses among all the legal moves.
    pub const STEERS: Self = Self { steers: true, ..Self::NONE };
}

/// The features whose names an agent takes as keys, to override their weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WeightKeys {
    /// It has no weights.
    None,
    /// The research game's features.
    Research,
    /// The modern game's too.
    All,
}

/// An agent's declaration and its constructor.
#[derive(Debug)]
pub struct Registration {
    /// Its name and parameters.
    pub schema: Schema,
    /// Builds it from a checked spec.
    pub build: fn(&AgentSpec) -> Box<dyn Agent>,
    /// What it can do.
    pub abilities: fn(&Settings) -> Abilities,
    /// See [`WeightKeys`].
    pub weight_keys: WeightKeys,
    /// The key and the value of a default that is not the schema's in this mode.
    pub default_in: fn(Mode) -> Option<(&'static str, &'static str)>,
    /// See [`AgentSpec::effort`].
    pub effort: fn(&Settings) -> f64,
    /// Whether it may choose by chance even when it knows every piece to come.
    pub is_random: bool,
}

impl Registration {
    /// The registration of a quick agent that plays straight drops, and has no weights.
    pub const fn new(schema: Schema, build: fn(&AgentSpec) -> Box<dyn Agent>) -> Self {
        Self {
            schema,
            build,
            abilities: |_| Abilities::NONE,
            weight_keys: WeightKeys::None,
            default_in: |_| None,
            effort: |_| 1.0,
            is_random: false,
        }
    }
}
