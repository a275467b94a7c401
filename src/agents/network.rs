//! Plays the move that leaves the least risky board.

use std::sync::Arc;

use super::{Agent, CANDIDATES, Explanation, Registration};
use crate::{
    Seed,
    agents::{Abilities, AgentSpec, Drawing, goal::GOAL, planning::BeamAgent},
    eval::{Evaluator, Scored, first_best, network::Network},
    game::{Mode, Move, Observation, Turn},
    params::{Kind, Param, Schema, for_forms},
};

/// The `model` that plays a match as version 0.3 did.
pub const FIRST_MODEL: &str = "first";

/// The most straight drops that a piece has.
const MAX_PLACEMENTS: usize = 34;

pub const MODEL: Param = Param {
    key: "model",
    label: "Model",
    help: for_forms(
        "Which trained network the AI uses. In a match, the choice “first” plays as Stacklab \
         0.3 did. The command line also takes a file that it has trained.",
    ),
    kind: Kind::Choice { options: &["shipped", FIRST_MODEL] },
    default: "shipped",
};

pub static AGENT: Registration = Registration {
    abilities: |_| Abilities {
        follows_goal: true,
        uses_risk_network: true,
        drawing: Drawing::Risk,
        ..Abilities::STEERS
    },
    effort: |settings| settings.number("candidates"),
    ..Registration::new(SCHEMA, build)
};

const SCHEMA: Schema = Schema {
    name: "network",
    title: "Neural network",
    summary: for_forms(
        "A small neural network judges the board after each possible move. The AI plays the \
         safest move, or the best move for its goal.",
    ),
    params: &[CANDIDATES, GOAL, MODEL],
    textbook: None,
};

fn build(spec: &AgentSpec) -> Box<dyn Agent> {
    if cfg!(feature = "modern") && spec.has_value_network() {
        let agent = BeamAgent::alone(spec.evaluator());
        // Alone, these networks build for perfect clears, and they have learnt to leave the end of one to the solver.
        return match spec.mode() {
            Mode::Modern => spec.with_perfect_clears(agent, usize::MAX),
            _ => Box::new(agent),
        };
    }
    Box::new(NetworkAgent {
        network: spec.network(),
        shortlist: Evaluator::new(*spec.policy()),
        candidates: spec.settings().count("candidates"),
        is_own: spec.has_own_network(),
        ranked: Vec::new(),
        choice: None,
    })
}

struct NetworkAgent {
    network: Arc<Network>,
    shortlist: Evaluator,
    candidates: usize,
    /// Whether the network is not the shipped one.
    is_own: bool,
    ranked: Vec<Scored>,
    choice: Option<Move>,
}

/// The log risk of the board that a move leaves.
#[inline]
pub fn log_risk_after(network: &Network, turn: &Observation, play: Move) -> f32 {
    let mut board = turn.position.board;
    board.place(play.placement, turn.position.clearing);
    network.log_risk(&board)
}

/// Scores every candidate by minus its log risk.
pub fn explain_risks(network: &Network, turn: &Observation, explanation: &mut Explanation) {
    for candidate in &mut explanation.candidates {
        let log_risk = log_risk_after(network, turn, candidate.play);
        candidate.score = -log_risk;
        candidate.log_risk = Some(log_risk);
    }
}

impl Agent for NetworkAgent {
    fn begin(&mut self, turn: &Turn, _: Seed) {
        let turn = &turn.observation();
        // The shortlist's order breaks ties. It would play for a network that has learnt nothing, so it is left out.
        if self.is_own && self.candidates >= MAX_PLACEMENTS << usize::from(turn.position.has_hold) {
            self.ranked.clear();
            self.ranked.extend(turn.moves().map(|play| Scored { play, score: 0.0 }));
        } else {
            self.shortlist.rank(turn, self.candidates, &mut self.ranked);
        }
        let safeties = self.ranked.iter().map(|scored| -log_risk_after(&self.network, turn, scored.play));
        self.choice = first_best(safeties).map(|index| self.ranked[index].play);
    }

    fn choice(&self) -> Option<Move> {
        self.choice
    }

    fn explain(&mut self, turn: &Turn, explanation: &mut Explanation) {
        let turn = &turn.observation();
        explain_risks(&self.network, turn, explanation);
        for candidate in &mut explanation.candidates {
            candidate.considered = self.ranked.iter().any(|scored| scored.play == candidate.play);
        }
    }
}
