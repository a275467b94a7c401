//! The string that names an agent everywhere: `name` or `name:key=value,key=value`.

use std::{fmt, str::FromStr, sync::Arc};

use serde_with::{DeserializeFromStr, SerializeDisplay};

#[cfg(feature = "lab")]
use super::code::{self, Code, CodeRun};
use super::{Agent, Registration};
use crate::{
    Error, Result,
    agents::{AGENTS, Abilities, WeightKeys, goal::GOAL, network::MODEL, straight_drops::StraightDrops},
    eval::{
        Policy,
        network::{Network, own},
        value::ValueNetwork,
    },
    game::{Goal, Mode, Ruleset},
    message,
    params::{Parts, Schema, Settings},
    refuse,
};

/// A checked spec. It prints as it was typed.
#[derive(Clone, Debug, SerializeDisplay, DeserializeFromStr)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, type = "string"))]
pub struct AgentSpec {
    pub(super) text: String,
    pub(super) registration: &'static Registration,
    pub(super) settings: Settings,
    pub(super) policy: Policy,
    /// The goal that it names.
    pub(super) goal: Option<Goal>,
    pub(super) network: Option<Arc<Network>>,
    /// The name of the visitor's own network that it plays by. `network` has that, once it is installed.
    pub(super) own_model: Option<String>,
    pub(super) value_network: Option<Arc<ValueNetwork>>,
    #[cfg(feature = "lab")]
    pub(super) code: Option<Arc<Code>>,
    /// See [`Self::for_one_game`].
    #[cfg(feature = "lab")]
    pub(super) shared_run: Option<CodeRun>,
    /// The game that it is to play.
    pub(super) mode: Mode,
    pub(super) ruleset: Ruleset,
}

impl AgentSpec {
    /// The agent's declaration.
    pub fn schema(&self) -> &'static Schema {
        &self.registration.schema
    }

    /// The value of each parameter.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Its weights, with every override applied. An agent that has none gets `dt10`.
    pub fn policy(&self) -> &Policy {
        &self.policy
    }

    /// Whether it has weights on the modern features, whatever its mode.
    pub fn weighs_modern_features(&self) -> bool {
        self.registration.weight_keys == WeightKeys::All
    }

    /// What it can do.
    pub fn abilities(&self) -> Abilities {
        (self.registration.abilities)(&self.settings)
    }

    /// The risk network that it plays by, if it uses one.
    pub fn network(&self) -> Arc<Network> {
        self.network.clone().unwrap_or_else(Network::shipped)
    }

    /// The same spec with a network other than the shipped one.
    #[must_use]
    pub fn with_network(self, network: Network) -> Self {
        Self { network: Some(Arc::new(network)), ..self }
    }

    /// Its code, if it is a visitor's own.
    #[cfg(feature = "lab")]
    pub fn code(&self) -> Option<&Code> {
        self.code.as_deref()
    }

    /// The same spec, for agents that are all asked about one game. If it is code, they share one fresh run of it,
    /// which is not asked again about any of its last `turns_kept` turns. Otherwise each agent has a run of its own.
    #[must_use]
    #[cfg_attr(not(feature = "lab"), allow(unused_variables, reason = "only that build plays code"))]
    pub fn for_one_game(&self, turns_kept: usize) -> Self {
        Self {
            #[cfg(feature = "lab")]
            shared_run: self.code().and_then(|code| CodeRun::start(code, turns_kept)),
            ..self.clone()
        }
    }

    /// Whether it is a visitor's own code, which has none of the keys of the others.
    pub(super) fn is_code(&self) -> bool {
        cfg!(feature = "lab") && self.schema().name == "code"
    }

    /// Roughly how many greedy moves one of its moves costs. It sets default budgets.
    pub fn effort(&self) -> f64 {
        (self.registration.effort)(&self.settings)
    }

    /// See [`Registration::is_random`].
    pub fn is_random(&self) -> bool {
        self.registration.is_random
    }

    /// A new agent of this kind.
    pub fn build(&self) -> Box<dyn Agent> {
        let agent = (self.registration.build)(self);
        if self.is_limited_to_drops() { Box::new(StraightDrops::new(agent)) } else { agent }
    }

    /// Whether its game has tucks and spins, and it cannot play them.
    pub fn is_limited_to_drops(&self) -> bool {
        cfg!(feature = "modern") && self.mode != Mode::Research && !self.abilities().steers
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn has_own_network(&self) -> bool {
        self.network.is_some() || self.own_model.is_some()
    }
}

impl AgentSpec {
    /// Reads a spec for a mode, which decides the weights that `greedy` starts from, and a search's budget.
    pub(super) fn read(text: &str, mode: Mode) -> Result<Self> {
        #[cfg(feature = "lab")]
        if Code::is_spec(text) {
            let (registration, code) = (&code::AGENT, Some(Arc::new(text.parse()?)));
            return Ok(Self { text: text.trim().into(), registration, code, ..Self::read("random", mode)? });
        }
        let parts = Parts::split(text)?;
        let names: Vec<_> = AGENTS.iter().map(|agent| agent.schema.name).collect();
        let registration = AGENTS[parts.find(message!("agent", "agent"), &names)?];
        let declares = |key| registration.schema.param(key).is_some();
        let (is_weight, other_keys): (fn(&str) -> bool, _) = match registration.weight_keys {
            WeightKeys::None => (|_| false, None),
            WeightKeys::Research => (Policy::takes_in_research, Some(Policy::research_keys_in_words())),
            WeightKeys::All => (Policy::takes, Some(Policy::keys_in_words())),
        };
        let (overrides, mut pairs): (Vec<_>, Vec<_>) =
            parts.pairs.iter().partition(|(key, _)| is_weight(key));
        pairs.extend((registration.default_in)(mode).filter(|(key, _)| parts.get(key).is_none()));
        // Every agent can carry a goal, so that a change of agent does not lose it.
        let goal =
            GOAL.kind.parse(GOAL.key, parts.get(GOAL.key).unwrap_or(GOAL.default))?.word().parse().ok();
        pairs.retain(|(key, _)| declares(GOAL.key) || !key.eq_ignore_ascii_case(GOAL.key));

        let own_model =
            parts.get(MODEL.key).filter(|name| declares(MODEL.key) && name.starts_with(own::PREFIX));
        pairs.retain(|(key, _)| own_model.is_none() || !key.eq_ignore_ascii_case(MODEL.key));

        if declares("evaluator") && (parts.get("weights").is_some() || !overrides.is_empty()) {
            match parts.get("evaluator") {
                None => pairs.push(("evaluator", "linear")),
                Some(given) if given.eq_ignore_ascii_case("network") => {
                    refuse!("weights_need_linear", "weights need evaluator=linear, not evaluator=network")
                }
                Some(_) => {}
            }
        }
        let settings = Settings::check(&registration.schema, &pairs, other_keys)?;
        let set = settings.get("weights").map_or("dt10", |value| value.word());
        let policy = Policy::new(set, mode, &overrides)?;
        Ok(Self {
            text: text.trim().to_owned(),
            registration,
            settings,
            policy,
            goal,
            network: own_model.filter(|_| cfg!(feature = "modern")).and_then(own::find),
            own_model: own_model.map(String::from),
            value_network: None,
            #[cfg(feature = "lab")]
            code: None,
            #[cfg(feature = "lab")]
            shared_run: None,
            mode,
            ruleset: Ruleset::default(),
        })
    }
}

impl FromStr for AgentSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text, Mode::Research)
    }
}

impl Default for AgentSpec {
    fn default() -> Self {
        "mcts".parse().expect("mcts is an agent")
    }
}

impl fmt::Display for AgentSpec {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
