//! Scores every move of a modern position by a weighted sum.

use fearless_simd::{Level, dispatch};
use serde::{Serialize, Serializer};

use crate::{
    eval::{Evaluator, Feature, MoveResult, PerFeature, Policy, lanes},
    game::{
        Board, MAX_ROWS, Move,
        modern::{Position, Spin},
    },
};

/// The research features that [`lanes::add_board_scores`] leaves out.
const NOT_IN_LANES: [Feature; 6] = [
    Feature::LandingHeight,
    Feature::PieceTop,
    Feature::Lines,
    Feature::ErodedCells,
    Feature::SealedCells,
    Feature::SealedCover,
];

/// The part of a move's score that comes from the modern features.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct ModernTerms {
    /// The value of each of [`Feature::MODERN`].
    #[serde(serialize_with = "by_name")]
    #[cfg_attr(test, ts(type = "Record<string, number>"))]
    pub modern_features: [f32; Feature::MODERN_COUNT],
    /// Each value times its weight.
    #[serde(serialize_with = "by_name")]
    #[cfg_attr(test, ts(type = "Record<string, number>"))]
    pub modern_contributions: [f32; Feature::MODERN_COUNT],
}

fn by_name<S: Serializer>(values: &[f32], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(Feature::MODERN.iter().zip(values))
}

impl ModernTerms {
    /// The terms of one move.
    pub fn new(move_result: &MoveResult, policy: &Policy) -> Self {
        let values = Feature::MODERN.map(|feature| move_result.measure(feature));
        let contribution = |index: usize| policy.modern[index] as f32 * values[index];
        Self { modern_features: values, modern_contributions: std::array::from_fn(contribution) }
    }
}

/// A policy, ready to score the moves of a modern game.
#[derive(Clone, Debug)]
pub struct ModernScorer {
    /// The SIMD instructions to use. All give the same bits.
    pub level: Level,
    evaluator: Evaluator,
    modern: Vec<(Feature, f32)>,
    moves: Vec<(Move, Spin)>,
    boards: Vec<Board>,
    scores: Vec<f32>,
}

impl ModernScorer {
    /// A scorer on the widest SIMD that this machine has.
    pub fn new(policy: &Policy) -> Self {
        Self {
            level: Level::new(),
            evaluator: Evaluator::new(*policy),
            modern: policy.modern_terms().map(|(feature, weight)| (feature, weight as f32)).collect(),
            moves: Vec::new(),
            boards: Vec::new(),
            scores: Vec::new(),
        }
    }

    /// The weights of the research features that are in use for a move in this position.
    pub fn weights(&self, position: &Position) -> PerFeature<f32> {
        *self.evaluator.weights(&position.stack.field.window(0, MAX_ROWS))
    }

    /// Every legal move with its score, in the rules' order.
    pub fn score(&mut self, position: &Position) -> impl Iterator<Item = (Move, f32)> {
        let weights = self.weights(position);
        dispatch!(self.level, _simd => self.score_one_by_one(position, &weights));
        lanes::add_board_scores(self.level, &self.boards, &weights, &mut self.scores);
        self.moves.iter().zip(&self.scores).map(|(&(play, _), &score)| (play, score))
    }

    /// Plays each move, and sums the terms that the SIMD kernel does not compute.
    #[inline(always)]
    fn score_one_by_one(&mut self, position: &Position, weights: &PerFeature<f32>) {
        self.moves.clear();
        self.boards.clear();
        self.scores.clear();
        position.for_each_move(|play, spin| self.moves.push((play, spin)));
        for &(play, spin) in &self.moves {
            let move_result = MoveResult::new(position, play, spin);
            let mut score = 0.0;
            for feature in NOT_IN_LANES {
                if weights[feature] != 0.0 {
                    score += weights[feature] * move_result.locked.measure(feature);
                }
            }
            for &(feature, weight) in &self.modern {
                score += weight * move_result.measure(feature);
            }
            self.boards.push(move_result.locked.board);
            self.scores.push(score);
        }
    }
}
