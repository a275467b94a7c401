//! The declarations from which the page builds its forms.

use serde::{Serialize, Serializer};
use wasm_bindgen::prelude::*;

use super::{Reply, reply};
use crate::{
    agents::AgentSpec,
    eval::{Policy, Weights},
    params::{Schema, Settings, Value},
};

/// Every agent, rule, feature and file limit. The bundler reads it once, and writes it into both scripts.
#[cfg(feature = "lab")]
#[wasm_bindgen]
pub fn catalog() -> Reply {
    use crate::{
        agents::AGENTS,
        eval::{Feature, PerFeature},
        game::{MAX_BOARD_BYTES, Rules},
        params::Param,
        train::MAX_FILE_BYTES,
    };

    #[derive(Serialize)]
    struct Catalog {
        agents: Vec<&'static Schema>,
        rules: &'static [Param],
        features: PerFeature<&'static str>,
        max_board_bytes: usize,
        max_file_bytes: usize,
    }
    reply(&Catalog {
        agents: AGENTS.iter().map(|agent| &agent.schema).collect(),
        rules: &Rules::PARAMS,
        features: PerFeature(Feature::ALL.map(Feature::help)),
        max_board_bytes: MAX_BOARD_BYTES,
        max_file_bytes: MAX_FILE_BYTES,
    })
}

/// The value of each of an agent's parameters and weights, or why its spec is refused.
#[wasm_bindgen]
pub fn describe(spec: &str) -> Reply {
    let spec: AgentSpec = spec.parse()?;
    describe_settings(spec.schema(), spec.settings(), spec.policy())
}

pub(super) fn describe_settings(schema: &Schema, settings: &Settings, policy: &Policy) -> Reply {
    #[derive(Serialize)]
    struct Description<'a> {
        name: &'a str,
        #[serde(serialize_with = "as_object")]
        values: &'a [(&'a str, Value)],
        weights: Weights,
        high: Option<(u8, Weights)>,
    }
    fn as_object<S: Serializer>(values: &[(&str, Value)], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(values.iter().copied())
    }
    let high = policy.high.map(|high| (high.above, high.weights));
    reply(&Description { name: schema.name, values: settings.values(), weights: policy.weights, high })
}
