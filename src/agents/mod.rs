//! The players: an observation in, a move and its explanation out.
//!
//! To add an agent, write one file with a [`Registration`], and list it in [`all_agents`].

#[cfg(feature = "lab")]
pub mod code;
mod explanation;
mod goal;
mod greedy;
pub mod hamming;
mod mcts;
mod network;
#[cfg(feature = "modern")]
pub mod picture;
pub mod planning;
mod player;
mod random;
mod spec;
pub mod tree;
mod uct;
mod wording;

pub use explanation::{Branch, Candidate, Explanation, Iteration, Search, Step};
pub use player::{Player, Thought};
pub use spec::AgentSpec;

use crate::{
    Seed,
    eval::PRESET_NAMES,
    game::{Move, Observation, modern::Position},
    params::{Kind, Param, Schema, Settings},
};

/// The agents of the first release, in the order of the picker.
pub static AGENTS: [Registration; 6] =
    [mcts::AGENT, uct::AGENT, network::AGENT, greedy::AGENT, hamming::AGENT, random::AGENT];

/// Those, and the agents that are not for the research game alone.
pub fn all_agents() -> [&'static Registration; 7] {
    let [mcts, uct, network, greedy, hamming, random] = AGENTS.each_ref();
    [mcts, uct, network, greedy, hamming, random, &planning::BEAM]
}

/// An agent's declaration and its constructor.
#[derive(Debug)]
pub struct Registration {
    /// Its name and parameters. One with a `weights` parameter also takes every feature as a key.
    pub schema: Schema,
    /// See [`AgentSpec::effort`].
    pub effort: fn(&Settings) -> f64,
    /// Whether it may choose by chance even when it knows every piece to come.
    pub is_random: bool,
    /// Builds it from a checked spec.
    pub build: fn(&AgentSpec) -> Box<dyn Agent>,
}

/// A way to choose moves. A decision depends only on the observation and the seed. Only a visitor's own code may also
/// remember earlier ones; see [`AgentSpec::for_one_game`].
pub trait Agent: Send {
    /// Starts a decision. An agent that does not search also ends it here.
    fn begin(&mut self, turn: &Observation, seed: Seed);

    /// Starts a decision in a game of any mode. Only agents that [plan](AgentSpec::plans) are asked to.
    fn begin_at(&mut self, _position: &Position, _seed: Seed) {}

    /// Runs one short iteration of a search. Returns false, having done nothing, once the search is over.
    fn iterate(&mut self) -> bool {
        false
    }

    /// The best move so far, or none if no move is legal.
    fn choice(&self) -> Option<Move>;

    /// Adds what it has found to an explanation that lists every legal move of the turn.
    fn explain(&mut self, turn: &Observation, explanation: &mut Explanation);

    /// What it expects of each legal move, if it plans by a network's values.
    fn prospects(&mut self) -> Vec<planning::Prospect> {
        Vec::new()
    }

    /// The named parts of each legal move's score, if it is code that names any.
    #[cfg(feature = "lab")]
    fn terms(&self) -> Vec<Vec<(String, f32)>> {
        Vec::new()
    }

    /// Its search tree, if it builds one.
    fn tree(&mut self) -> Option<&mut dyn tree::SearchTree> {
        None
    }
}

const WEIGHTS: Param = Param {
    key: "weights",
    label: "Weights",
    help: "A published set of weights on the features. Any feature's name overrides its weight.",
    kind: Kind::Choice { options: &PRESET_NAMES },
    default: "dt10",
};

const EXPLORATION: Param = Param {
    key: "c",
    label: "Exploration constant C",
    help: "At 0 the search sticks to its favourite move; a large C shares its time out evenly.",
    kind: Kind::Number { min: 0.0, max: 1000.0 },
    default: "0.5",
};

const CANDIDATES: Param = Param {
    key: "candidates",
    label: "Candidate moves",
    help: "How many of the best-looking moves get a closer look.",
    kind: Kind::Integer { min: 1.0, max: 68.0 },
    default: "4",
};
