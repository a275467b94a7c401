//! Agents that plan over the pieces in view, in any mode, by a network's values.

mod beam;
mod beam_agent;
mod judge;
mod prospect;
mod simple;
mod threat;
mod tree_agent;

pub(super) use self::beam_agent::AGENT as BEAM;
pub use self::{
    beam::Beam,
    judge::{Child, Judge},
    prospect::{PlannedPiece, Prospect},
};
use super::{Agent, AgentSpec};
use crate::{
    game::Mode,
    params::{Kind, Param, Schema},
};

/// What `goal` is when it is left to the mode.
const USUAL_GOAL: &str = "auto";

/// The defaults of `beam` and `mcts` in a match, where a larger search finds more ways out of danger.
const MATCH_BUDGETS: [(&str, &str); 2] = [("width", "48"), ("iterations", "256")];

pub(super) const GOAL: Param = Param {
    key: "goal",
    label: "Goal",
    help: "What it plays for. By default that is survive in research, attack in modern, and dig in cheese.",
    kind: Kind::Choice { options: &[USUAL_GOAL, "survive", "score", "attack", "dig"] },
    default: USUAL_GOAL,
};

/// The key and the value of an agent's default that differs in this mode, if it has one.
#[inline(always)]
pub(super) fn own_default(schema: &Schema, mode: Mode) -> Option<(&'static str, &'static str)> {
    let is_match = cfg!(feature = "modern") && mode == Mode::Versus;
    MATCH_BUDGETS.into_iter().find(|(key, _)| is_match && schema.param(key).is_some())
}

/// The agent of a spec that [plans](AgentSpec::plans).
pub(super) fn build(spec: &AgentSpec) -> Box<dyn Agent> {
    let settings = spec.settings();
    match spec.schema().name {
        "greedy" => Box::new(simple::Simple::greedy(spec)),
        "random" => Box::new(simple::Simple::random()),
        "mcts" => Box::new(tree_agent::TreeAgent::new(spec)),
        "network" => Box::new(beam_agent::BeamAgent::alone(spec.judge())),
        _ => Box::new(beam_agent::BeamAgent::new(
            spec.judge(),
            settings.count("width"),
            settings.count("depth"),
        )),
    }
}
