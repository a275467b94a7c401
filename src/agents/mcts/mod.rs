//! Monte Carlo tree search with chance nodes. Random rollouts say almost nothing about Tetris, so leaves are
//! valued by the risk network or by a weighted sum. `preset=textbook` is another search, which has rollouts.

mod chance;
#[cfg(feature = "modern")]
mod textbook;
mod valuation;

use strum::VariantNames;

use self::{chance::ChanceMcts, valuation::EvaluatorKind};
use super::{Agent, AgentSpec, CANDIDATES, EXPLORATION, Registration, WEIGHTS, network::MODEL};
use crate::{
    agents::{Abilities, Drawing, WeightKeys, goal::GOAL},
    game::Mode,
    params::{Kind, Param, Schema, Settings, for_forms},
};

pub static AGENT: Registration = Registration {
    abilities,
    weight_keys: WeightKeys::Research,
    // A larger search finds more ways out of danger.
    default_in: |mode| (mode == Mode::Versus).then_some(("iterations", "256")),
    effort: |settings| {
        let replies = if settings.is_textbook() { 1.0 } else { settings.number("replies") };
        7.0 * settings.number("iterations") * replies
    },
    ..Registration::new(SCHEMA, build)
};

const SCHEMA: Schema = Schema {
    name: "mcts",
    title: "MCTS",
    summary: for_forms(
        "Monte Carlo tree search builds a tree of moves and of the pieces that may come next. \
         It searches the most promising moves most deeply.",
    ),
    params: &[
        EXPLORATION,
        Param {
            key: "iterations",
            label: "Iterations",
            help: for_forms("How many times the tree is extended for each move."),
            kind: Kind::Integer { min: 1.0, max: 1_000_000.0 },
            default: "96",
        },
        Param { default: "8", ..CANDIDATES },
        Param {
            key: "replies",
            label: "Replies per piece",
            help: for_forms("How many moves are considered for each piece further down the tree."),
            default: "3",
            ..CANDIDATES
        },
        Param {
            key: "evaluator",
            label: "Judge of boards",
            help: for_forms(
                "How the search judges a board: by a neural network that predicts the risk of losing, \
                 or by a weighted sum of features (linear). Choosing weights also chooses linear.",
            ),
            kind: Kind::Choice { options: EvaluatorKind::VARIANTS },
            default: "network",
        },
        WEIGHTS,
        GOAL,
        MODEL,
    ],
    textbook: Some("c=1.41,iterations=200,candidates=6,replies=2,evaluator=linear"),
};

/// Weights and rollouts value only straight drops, and only for survival.
fn abilities(settings: &Settings) -> Abilities {
    let has_network = matches!(settings.choice("evaluator"), EvaluatorKind::Network);
    let plans = has_network && !settings.is_textbook();
    Abilities {
        steers: plans,
        follows_goal: plans,
        drawing: Drawing::Uct,
        uses_risk_network: has_network,
        needs_modern_build: settings.is_textbook(),
    }
}

fn build(spec: &AgentSpec) -> Box<dyn Agent> {
    #[cfg(feature = "modern")]
    if spec.settings().is_textbook() {
        return Box::new(textbook::TextbookMcts::new(spec));
    } else if spec.has_value_network() {
        return spec.with_perfect_clears(super::planning::PreviewMcts::new(spec), usize::MAX);
    }
    Box::new(ChanceMcts::new(spec))
}
