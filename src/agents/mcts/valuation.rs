//! What a board is worth to the tree. Higher is better.
//!
//! Both evaluators share one form, in which `exp(-value / softness)` is a board's risk. For the network that
//! is its real meaning: the value is minus the log risk.

use std::sync::Arc;

use strum::{EnumString, VariantNames};

use crate::{
    agents::{AgentSpec, Explanation, network},
    eval::{
        Evaluator, Scored,
        network::{DISCOUNT, Network},
    },
    game::Observation,
};

/// A loss is worth this much less than the board before it, since a weighted sum has no lowest value.
/// A larger penalty plays worse: it makes the searched moves seem worse than the others.
const LINEAR_LOSS: f32 = 6.0;

/// The choices of the `evaluator` parameter.
#[derive(EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum EvaluatorKind {
    Network,
    Linear,
}

pub struct Valuation {
    /// Ranks the moves, to find those that get a node.
    pub shortlist: Evaluator,
    network: Option<Arc<Network>>,
    /// The share of an expanded node's value that comes from its own first estimate.
    own_share: f32,
    /// A board that is worth this much less has e times the risk.
    pub softness: f32,
    /// A weighted sum is divided by this to give a value, so that one C suits all weights.
    unit: f32,
    /// What surviving one more move adds.
    step: f32,
}

impl Valuation {
    pub fn new(spec: &AgentSpec) -> Self {
        let shortlist = Evaluator::new(*spec.policy());
        let unit = 10.0 * shortlist.scale();
        match spec.settings().choice("evaluator") {
            EvaluatorKind::Linear => {
                Self { shortlist, network: None, own_share: 0.4, softness: 3.0, unit, step: 0.0 }
            }
            EvaluatorKind::Network => {
                let network = Some(spec.network());
                let step = -libm::logf(DISCOUNT);
                Self { shortlist, network, own_share: 0.0, softness: 1.0, unit, step }
            }
        }
    }

    /// The first estimate of the board that a move leaves.
    #[inline]
    pub fn estimate(&self, turn: &Observation, scored: Scored) -> f32 {
        match &self.network {
            Some(network) => -network::log_risk_after(network, turn, scored.play),
            None => scored.score / self.unit,
        }
    }

    /// The value of a piece that has no room on a board first estimated at `estimate`.
    pub fn loss(&self, estimate: f32) -> f32 {
        if self.network.is_some() { 0.0 } else { estimate - LINEAR_LOSS }
    }

    /// The value of an expanded board, from the chance of each piece and the value of its best move.
    pub fn back_up(&self, estimate: f32, replies: &[(f32, f32)]) -> f32 {
        let worst = replies.iter().fold(f32::INFINITY, |worst, &(_, value)| worst.min(value));
        let risk = |&(chance, value): &(f32, f32)| chance * libm::expf((worst - value) / self.softness);
        let future = worst - self.softness * libm::logf(replies.iter().map(risk).sum()) + self.step;
        self.own_share * estimate + (1.0 - self.own_share) * future
    }

    /// Gives every candidate its score before search.
    pub fn explain(&self, turn: &Observation, explanation: &mut Explanation) {
        match &self.network {
            Some(network) => network::explain_risks(network, turn, explanation),
            None => explanation.weigh(turn, &self.shortlist),
        }
    }
}
