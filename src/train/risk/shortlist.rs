//! The shortlist: a weighted sum of the board features, which picks the few moves that the network looks at.
//!
//! Its weights start at 0, and learn only to predict the network's own choice. No hand-made weights take part.

use crate::{
    eval::{Evaluator, Feature, Weights, network::Network, plain::LockedPiece},
    game::{Board, Piece},
};

/// The features that the SIMD kernel computes.
pub const FEATURES: usize = Feature::SealedCells as usize;
/// About how far a weight moves in a round, at the start of a run.
const RATE: f32 = 0.05;
/// The share of a round's squared gradient in the running average of RMSProp.
const NEW_SHARE: f32 = 0.1;
const EPSILON: f32 = 1e-3;
/// If even the best move has a higher log risk than this, the network does not tell the moves apart.
const HOPELESS: f32 = -0.02;

type PerFeature = [f32; FEATURES];

#[derive(Clone, Copy, Debug, Default)]
pub struct Shortlist {
    pub weights: PerFeature,
    pub mean_squares: PerFeature,
}

impl Shortlist {
    /// The shortlist of a checkpoint of version 1, whose run went by the `dt10` weights.
    pub fn of_version_1() -> Self {
        /// Brings those weights to the size of learnt ones.
        const SCALE: f64 = 0.35;
        let dt10 = Weights::preset("dt10").expect("dt10 is a preset");
        Self { weights: std::array::from_fn(|index| (SCALE * dt10.0[index]) as f32), ..Self::default() }
    }

    pub fn evaluator(&self) -> Evaluator {
        let mut weights = Weights::default();
        weights.0[..FEATURES].copy_from_slice(&self.weights.map(f64::from));
        Evaluator::new(weights.into())
    }

    /// Takes one step of RMSProp on some turns, `done` of the way through training.
    pub fn learn(&mut self, network: &Network, turns: impl Iterator<Item = (Board, Piece)>, done: f32) {
        let mut gradient = [0.0; FEATURES];
        turns.for_each(|(board, piece)| self.add_gradient(network, &board, piece, &mut gradient));
        for ((weight, square), gradient) in self.weights.iter_mut().zip(&mut self.mean_squares).zip(gradient)
        {
            *square += NEW_SHARE * (gradient * gradient - *square);
            *weight += RATE * (1.0 - done) * gradient / (square.sqrt() + EPSILON);
        }
    }

    /// Adds the gradient of the log chance that a softmax of the scores gives to the network's favourite move.
    fn add_gradient(&self, network: &Network, board: &Board, piece: Piece, gradient: &mut PerFeature) {
        let judge = |placement| {
            let locked = LockedPiece::new(board, placement, true);
            let features: PerFeature = std::array::from_fn(|index| locked.measure(Feature::RESEARCH[index]));
            let score: f32 = features.iter().zip(&self.weights).map(|(value, weight)| value * weight).sum();
            JudgedMove { features, score, log_risk: network.log_risk(&locked.board) }
        };
        let moves: Vec<JudgedMove> = board.placements(piece).map(judge).collect();
        let favourite = moves.iter().min_by(|one, other| one.log_risk.total_cmp(&other.log_risk));
        let Some(favourite) = favourite.filter(|favourite| favourite.log_risk < HOPELESS) else { return };
        let highest = moves.iter().map(|judged| judged.score).fold(f32::MIN, f32::max);
        let odds: Vec<f32> = moves.iter().map(|judged| libm::expf(judged.score - highest)).collect();
        let total: f32 = odds.iter().sum();
        for (judged, odds) in moves.iter().zip(odds) {
            for (index, sum) in gradient.iter_mut().enumerate() {
                *sum += odds / total * (favourite.features[index] - judged.features[index]);
            }
        }
    }
}

struct JudgedMove {
    features: PerFeature,
    score: f32,
    log_risk: f32,
}
