//! The players: a turn in, a move and its explanation out.
//!
//! To add an agent, write one file with a [`Registration`], and list it in [`AGENTS`].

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
mod registration;
mod spec;
mod straight_drops;
pub mod tree;
mod uct;
mod wording;

pub use explanation::{Branch, Candidate, Explanation, Iteration, Search, Step};
pub use network::FIRST_MODEL;
pub use player::{Player, SearchStatus};
pub use registration::{Abilities, Drawing, Registration, WeightKeys};
pub use spec::AgentSpec;

use crate::{
    Seed,
    eval::PRESET_NAMES,
    game::{Move, Turn},
    params::{Kind, Param, for_forms},
};

/// Every agent that a spec can name, in the order of the picker.
pub static AGENTS: &[&Registration] = &[
    &mcts::AGENT,
    &uct::AGENT,
    &network::AGENT,
    &greedy::AGENT,
    &hamming::AGENT,
    &random::AGENT,
    &planning::BEAM,
];

/// A way to choose moves. A decision depends only on the turn and the seed. Only a visitor's own code may also
/// remember earlier ones; see [`AgentSpec::for_one_game`].
pub trait Agent: Send {
    /// Starts a decision. An agent that does not search also ends it here.
    fn begin(&mut self, turn: &Turn, seed: Seed);

    /// Runs one short iteration of a search. Returns false, having done nothing, once the search is over.
    fn iterate(&mut self) -> bool {
        false
    }

    /// The best move so far, or none if no move is legal.
    fn choice(&self) -> Option<Move>;

    /// Adds what it has found to an explanation that lists every legal move of the turn.
    fn explain(&mut self, _turn: &Turn, _explanation: &mut Explanation) {}

    /// What it expects of each legal move, if it plans by a network's values.
    fn planned_lines(&mut self) -> Vec<planning::PlannedLine> {
        Vec::new()
    }

    /// The moves to the perfect clear that its choice begins, if it has found one.
    fn perfect_clear(&self) -> Vec<Move> {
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
    help: for_forms(
        "A published set of weights, which say how much each feature counts. Each weight can \
        also be set by its feature's name.",
    ),
    kind: Kind::Choice { options: &PRESET_NAMES },
    default: "dt10",
};

const EXPLORATION: Param = Param {
    key: "c",
    label: "Exploration constant C",
    help: for_forms(
        "At 0 the search spends all its time on the move that looks best. With a large C it \
        tries all moves about equally.",
    ),
    kind: Kind::Number { min: 0.0, max: 1000.0 },
    default: "0.5",
};

const CANDIDATES: Param = Param {
    key: "candidates",
    label: "Candidate moves",
    help: for_forms("How many moves the AI examines further. It takes those with the best first guess."),
    kind: Kind::Integer { min: 1.0, max: 68.0 },
    default: "4",
};
