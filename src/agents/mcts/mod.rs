//! Monte Carlo tree search with chance nodes. Random rollouts say almost nothing about Tetris, so leaves are
//! valued by the risk network or by a weighted sum. `preset=textbook` is another search, which has rollouts.

#[cfg(feature = "modern")]
mod account;
#[cfg(feature = "modern")]
mod textbook;
mod tree;
mod valuation;
mod view;

use strum::VariantNames;

use self::{
    tree::{Node, Tree},
    valuation::Judge,
};
use super::{
    Agent, AgentSpec, Branch, CANDIDATES, EXPLORATION, Explanation, Registration, WEIGHTS, network::MODEL,
};
use crate::{
    Seed,
    game::{Move, Observation},
    params::{Kind, Param, Schema},
};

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
                kind: Kind::Choice { options: Judge::VARIANTS },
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
        false => Box::new(Mcts { tree: Tree::new(spec), budget: spec.settings().count("iterations") as u32 }),
        #[cfg(feature = "modern")]
        true => Box::new(textbook::Textbook::new(spec)),
        #[cfg(not(feature = "modern"))]
        true => panic!("{spec} needs the feature `modern`"),
    },
};

impl AgentSpec {
    /// Whether it is `mcts:preset=textbook`, whose code the embed loads on demand.
    pub(crate) fn is_textbook_tree(&self) -> bool {
        self.settings().is_textbook() && self.schema().name == AGENT.schema.name
    }
}

struct Mcts {
    tree: Tree,
    budget: u32,
}

impl Agent for Mcts {
    fn begin(&mut self, turn: &Observation, _: Seed) {
        self.tree.plant(turn);
    }

    fn iterate(&mut self) -> bool {
        let goes_on = self.tree.root().visits < self.budget && self.tree.root().has_children();
        if goes_on {
            self.tree.grow();
        }
        goes_on
    }

    fn choice(&self) -> Option<Move> {
        let children = self.tree.children(self.tree.root());
        Node::best(children).map(|index| children[index].play)
    }

    fn explain(&mut self, turn: &Observation, explanation: &mut Explanation) {
        view::explain(&self.tree, self.budget, turn, explanation);
    }

    fn branches(&self, path: &[usize]) -> Vec<Branch> {
        view::branches(&self.tree, path)
    }

    #[cfg(feature = "modern")]
    fn account(&mut self) -> Option<&mut dyn super::picture::Account> {
        Some(self)
    }
}
