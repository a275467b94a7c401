//! Monte Carlo tree search with chance nodes. Random rollouts say almost nothing about Tetris, so leaves are
//! valued by the risk network or by a weighted sum. `preset=textbook` is another search, which has rollouts.

mod chance;
#[cfg(feature = "modern")]
mod textbook;
mod valuation;

use strum::VariantNames;

use self::{chance::ChanceMcts, valuation::EvaluatorKind};
use super::{AgentSpec, CANDIDATES, EXPLORATION, Registration, WEIGHTS, network::MODEL};
use crate::params::{Kind, Param, Schema};

pub const AGENT: Registration = Registration {
    schema: Schema {
        name: "mcts",
        title: "MCTS",
        summary: "Grows a tree of moves and the pieces that may follow, digging deepest where it matters.",
        params: &[
            EXPLORATION,
            Param {
                key: "iterations",
                label: "Iterations",
                help: "How many times the tree is extended for each move.",
                kind: Kind::Integer { min: 1.0, max: 1_000_000.0 },
                default: "96",
            },
            Param { default: "8", ..CANDIDATES },
            Param {
                key: "replies",
                label: "Replies per piece",
                help: "How many moves are considered for each piece further down the tree.",
                default: "3",
                ..CANDIDATES
            },
            Param {
                key: "evaluator",
                label: "Judge of boards",
                help: "The risk network, or a weighted sum of features (linear). Giving weights implies linear.",
                kind: Kind::Choice { options: EvaluatorKind::VARIANTS },
                default: "network",
            },
            WEIGHTS,
            super::planning::GOAL,
            MODEL,
        ],
        textbook: Some("c=1.41,iterations=200,candidates=6,replies=2,evaluator=linear"),
    },
    effort: |settings| {
        let replies = if settings.is_textbook() { 1.0 } else { settings.number("replies") };
        7.0 * settings.number("iterations") * replies
    },
    is_random: false,
    build: |spec| match spec.is_textbook_tree() {
        false => Box::new(ChanceMcts::new(spec)),
        #[cfg(feature = "modern")]
        true => Box::new(textbook::TextbookMcts::new(spec)),
        #[cfg(not(feature = "modern"))]
        true => panic!("{spec} needs the feature `modern`"),
    },
};

impl AgentSpec {
    /// Whether this is `mcts:preset=textbook`, whose code the embed loads on demand.
    pub(crate) fn is_textbook_tree(&self) -> bool {
        self.settings().is_textbook() && self.schema().name == AGENT.schema.name
    }
}
