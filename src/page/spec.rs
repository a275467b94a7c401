//! Specs, as forms show and edit them.

use serde::Serialize;

use super::pairs::Pairs;
use crate::{
    Message, Result,
    agents::{Abilities, AgentSpec},
    eval::{Policy, Weights},
    game::Mode,
    params::{Parts, Schema, Settings, Value},
};

/// What the spec of an agent or a trainer says.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Description {
    /// Its name in specs.
    name: &'static str,
    /// Its name in words.
    title: Message,
    is_textbook: bool,
    /// What an agent can do.
    abilities: Abilities,
    /// See [`AgentSpec::needs_modern_build`] and [`AgentSpec::models`].
    needs_modern_build: bool,
    models: Vec<&'static str>,
    /// Whether it plays a modern game otherwise than it did in version 0.3.
    #[cfg(feature = "modern")]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    has_changed: bool,
    /// The value of every parameter.
    values: Pairs<Value>,
    weights: Weights,
    /// The stack height above which a second set takes over, and that set.
    high: Option<(u8, Weights)>,
    /// The weight of each modern feature that counts in its mode, and what that feature counts.
    #[cfg(feature = "modern")]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    modern_weights: Pairs<(f64, &'static str)>,
}

impl Description {
    /// `mode` is the one whose modern features are listed.
    #[cfg_attr(not(feature = "modern"), expect(unused_variables))]
    pub fn new(schema: &Schema, title: Message, settings: &Settings, policy: &Policy, mode: Mode) -> Self {
        Self {
            name: schema.name,
            title,
            is_textbook: settings.is_textbook(),
            abilities: Abilities::NONE,
            needs_modern_build: false,
            models: Vec::new(),
            #[cfg(feature = "modern")]
            has_changed: false,
            values: settings.values().iter().copied().collect(),
            weights: policy.weights,
            high: policy.high.map(|high| (high.above, high.weights)),
            #[cfg(feature = "modern")]
            modern_weights: crate::eval::Feature::MODERN
                .into_iter()
                .filter(|feature| feature.counts_in(mode))
                .map(|feature| (feature.name(), (policy[feature], feature.help())))
                .collect(),
        }
    }

    pub fn of_agent(spec: &AgentSpec) -> Self {
        let mode = if spec.weighs_modern_features() { spec.mode() } else { Mode::Research };
        Self {
            abilities: spec.abilities(),
            needs_modern_build: spec.needs_modern_build(),
            models: spec.models(),
            #[cfg(feature = "modern")]
            has_changed: spec.has_safeguards(),
            ..Self::new(spec.schema(), spec.title(), spec.settings(), spec.policy(), mode)
        }
    }
}

/// A spec after a form has set some of its keys. Whether it is valid shows when it is parsed.
pub fn edit<'a>(spec: &'a str, changes: &[(&'a str, &'a str)]) -> Result<String> {
    let mut parts = Parts::split(spec)?;
    for &(key, text) in changes {
        // Another preset replaces the weights that were changed by hand, and the network has no use for any.
        if key == "weights" || (key, text) == ("evaluator", "network") {
            parts.remove("weights");
            parts.pairs.retain(|(key, _)| !Policy::takes(key));
        }
        parts.set(key, text);
        // `auto` is the default, so the spec leaves it out.
        if (key, text) == ("goal", "auto") {
            parts.remove(key);
        }
    }
    Ok(parts.to_string())
}

export! {
    #[cfg(feature = "lab")]
    fn describe(spec: &str) -> Json as "Rust.Description" = Description::of_agent(&spec.parse()?);
    #[cfg(any(feature = "lab", not(feature = "formats")))]
    fn editSpec(spec: &str, changes: &Settings) -> String = changes.with(|changes| edit(spec, changes))?;
}
