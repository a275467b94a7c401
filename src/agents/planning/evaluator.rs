//! Scores every move of a position: its reward now, and the value of what it leaves.

use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch};

use super::{caution::Caution, threat};
use crate::{
    Message,
    eval::{network::Network, value::ValueNetwork},
    game::{
        Move,
        modern::{Position, Spin},
    },
    message,
};

/// The value of a finished dig. It is a little more than digging on for ever would bring, so sooner is better.
const FINISHED_DIG: f32 = 20.0;
/// The value of a loss, to the risk network: under minus the log of any risk.
const CERTAIN_LOSS: f32 = 0.0;
/// How many moves of a position are judged deep in a search.
pub const SHORTLIST: usize = 14;

/// A move, and what a network makes of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Child {
    /// The move.
    pub play: Move,
    /// The best spin that it can arrive with.
    pub spin: Spin,
    /// What it earns at once.
    pub reward: f32,
    /// What it changes in the value to come, beyond the network's view: the expected cost of unseen attacks to the position
    /// that it is played from, and the advance on a surge.
    pub adjustment: f32,
    /// The value of the position that it leaves.
    pub value: f32,
    /// Whether the game ends with it.
    pub is_last: bool,
}

impl Child {
    /// What it adds to a line at once.
    #[inline]
    pub fn gain(&self) -> f32 {
        self.reward + self.adjustment
    }
}

#[derive(Clone, Debug)]
enum Model {
    Value(Arc<ValueNetwork>),
    Risk(Arc<Network>),
}

/// A network, with what it needs to rank moves.
#[derive(Clone, Debug)]
pub struct MoveEvaluator {
    model: Model,
    /// What takes over from a value network in danger, and whether it has done so for this turn.
    caution: Option<Caution>,
    is_cautious: bool,
    /// What a reward one move later counts for.
    pub discount: f32,
    /// The value of a lost game.
    pub loss: f32,
    /// The SIMD instructions to use. All give the same bits.
    pub level: Level,
    moves: Vec<(Move, Spin)>,
    scores: Vec<i16>,
}

impl MoveEvaluator {
    /// An evaluator that plays for a value network's goal.
    pub fn new(network: Arc<ValueNetwork>) -> Self {
        let model_kind = network.model_kind();
        Self::with(Model::Value(network), model_kind.discount(), -model_kind.penalty())
    }

    /// An evaluator that plays the research game to survive. A position's value is minus its log risk, and nothing is earned.
    pub fn of_risk(network: Arc<Network>) -> Self {
        Self::with(Model::Risk(network), 1.0, CERTAIN_LOSS)
    }

    fn with(model: Model, discount: f32, loss: f32) -> Self {
        Self {
            model,
            caution: None,
            is_cautious: false,
            discount,
            loss,
            level: Level::new(),
            moves: Vec::new(),
            scores: Vec::new(),
        }
    }

    /// The same evaluator, which lets this risk network take over in danger.
    #[must_use]
    pub fn with_caution(self, network: Arc<Network>) -> Self {
        Self { caution: Some(Caution::new(network)), ..self }
    }

    /// Chooses the network for the search of a turn.
    pub fn begin(&mut self, root: &Position) {
        if let (Some(caution), Model::Value(network)) = (&self.caution, &self.model) {
            self.is_cautious = caution.is_due(root);
            self.loss = if self.is_cautious { caution.loss() } else { -network.model_kind().penalty() };
        }
    }

    /// What a reader should know of this turn's values.
    pub fn note(&self) -> Option<Message> {
        (cfg!(feature = "modern") && self.is_cautious).then(|| {
            message!(
                "plays_to_survive",
                "With this stack and these pieces, the AI plays to survive. The risk network judges \
                 each board: 0 is an empty board, and lower is more dangerous."
            )
        })
    }

    /// A move's reward, and the discounted value of what it leaves.
    #[inline]
    pub fn worth(&self, reward: f32, value: f32) -> f32 {
        reward + self.discount * value
    }

    /// Replaces the contents of `children` with every legal move, in the rules' order.
    pub fn expand(&mut self, position: &Position, children: &mut Vec<Child>) {
        self.expand_best(usize::MAX, position, children);
    }

    /// Like [`Self::expand`], with only about `count` moves if the network has a shortlist to pick them by.
    #[inline(never)]
    pub fn expand_best(&mut self, count: usize, position: &Position, children: &mut Vec<Child>) {
        dispatch!(self.level, simd => {
            self.moves.clear();
            position.for_each_move(|play, spin| self.moves.push((play, spin)));
            if let Model::Value(network) = &self.model
                && let Some(shortlist) = network.shortlist().filter(|_| !self.is_cautious)
            {
                shortlist.keep(count, position, &mut self.moves, &mut self.scores);
            }
            self.weigh_moves(simd, position, children);
        });
    }

    /// Scores one move, which may be a person's that no agent lists.
    pub fn weigh(&mut self, position: &Position, play: Move, spin: Spin) -> Child {
        let mut children = Vec::new();
        self.moves = vec![(play, spin)];
        dispatch!(self.level, simd => self.weigh_moves(simd, position, &mut children));
        children[0]
    }

    #[inline(always)]
    fn weigh_moves<S: Simd>(&self, simd: S, position: &Position, children: &mut Vec<Child>) {
        children.clear();
        let caution = self.caution.as_ref().filter(|_| self.is_cautious);
        let threat = match &self.model {
            Model::Value(network) if caution.is_none() && threat::is_under_attack(position) => {
                threat::expected_cost(
                    position,
                    self.loss,
                    #[inline(always)]
                    |position| network.value(simd, position).max(self.loss),
                )
            }
            _ => 0.0,
        };
        let advance = match &self.model {
            Model::Value(network) if cfg!(feature = "modern") => network.model_kind().surge_advance(),
            _ => 0.0,
        };
        let surge = |position: &Position| f32::from(position.rules.ruleset.surge(position.stack.chain));
        for &(play, spin) in &self.moves {
            let mut after = *position;
            let lock = after.play(play, spin);
            let ending = match lock.is_lost {
                false if after.is_dug() => Some(FINISHED_DIG),
                is_lost => (is_lost || after.is_blocked()).then_some(self.loss),
            };
            let (reward, value) = match (&self.model, ending) {
                (Model::Value(network), Some(value)) => (network.model_kind().reward(&lock), value),
                (Model::Value(network), None) => {
                    let value = match caution {
                        Some(caution) => caution.value(&after),
                        None => network.value(simd, &after).max(self.loss),
                    };
                    (network.model_kind().reward(&lock), value)
                }
                (Model::Risk(network), _) => {
                    (0.0, -network.log_risk(&after.stack.field.window(0, after.rules.rows)))
                }
            };
            let adjustment = threat + advance * (surge(&after) - surge(position));
            children.push(Child { play, spin, reward, adjustment, value, is_last: ending.is_some() });
        }
    }
}
