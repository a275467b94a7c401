//! Teaches a shortlist to rank the moves of a position as the value network does.

use crate::{
    agents::planning::{Child, MoveEvaluator},
    eval::value::{ACTIVE, SCORE_STEPS, SCORES, Shortlist, Surroundings},
    game::modern::Position,
};

/// A move that is worth this much less than another should be e times less likely.
const TEMPERATURE: f32 = 0.5;
/// The step of gradient descent at the start of a run.
const RATE: f32 = 0.02;
const MAX_SCORE: f32 = i8::MAX as f32 / SCORE_STEPS;

/// Every move of one position: its features, and the chance that it should get.
pub struct Ranking {
    features: Vec<[u16; ACTIVE]>,
    chances: Vec<f32>,
}

impl Ranking {
    pub fn new(position: &Position, children: &[Child], evaluator: &MoveEvaluator) -> Self {
        let surroundings = Surroundings::of(position);
        let log_odds = |child: &Child| evaluator.worth(child.gain(), child.value) / TEMPERATURE;
        Self {
            features: children.iter().map(|child| surroundings.features(child.play, child.spin)).collect(),
            chances: softmax(children.iter().map(log_odds).collect()),
        }
    }
}

fn softmax(mut values: Vec<f32>) -> Vec<f32> {
    let most = values.iter().copied().fold(f32::MIN, f32::max);
    values.iter_mut().for_each(|value| *value = libm::expf((*value - most).max(-30.0)));
    let total: f32 = values.iter().sum();
    values.iter_mut().for_each(|value| *value /= total);
    values
}

/// A shortlist's scores in floating point.
pub struct ShortlistLearner {
    pub scores: Vec<f32>,
}

impl ShortlistLearner {
    pub fn new(start: Option<&Shortlist>) -> Self {
        let score = |index: usize| start.map_or(0.0, |start| f32::from(start.0[index]) / SCORE_STEPS);
        Self { scores: (0..SCORES).map(score).collect() }
    }

    pub fn shortlist(&self) -> Shortlist {
        Shortlist::new(self.scores.iter().map(|score| libm::roundf(score * SCORE_STEPS) as i8).collect())
    }

    /// Takes one step down the cross-entropy, `done` of the way through training.
    pub fn learn(&mut self, ranking: &Ranking, done: f32) {
        let score = |features: &[u16; ACTIVE]| features.iter().map(|&at| self.scores[usize::from(at)]).sum();
        let guesses = softmax(ranking.features.iter().map(score).collect());
        for ((features, guess), chance) in ranking.features.iter().zip(guesses).zip(&ranking.chances) {
            let step = RATE * (1.0 - done) * (chance - guess);
            for &feature in features {
                let score = &mut self.scores[usize::from(feature)];
                *score = (*score + step).clamp(-MAX_SCORE, MAX_SCORE);
            }
        }
    }
}
