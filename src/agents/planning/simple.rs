//! `greedy` and `random` in the modern game.

use crate::{
    Seed,
    agents::{Agent, AgentSpec, Explanation},
    eval::{PerFeature, modern::Scorer},
    game::{
        Move, Observation,
        modern::{Position, SHOWN_ROWS},
    },
};

pub struct Simple {
    /// None for `random`.
    scorer: Option<Scorer>,
    position: Option<Position>,
    choice: Option<Move>,
}

impl Simple {
    pub fn greedy(spec: &AgentSpec) -> Self {
        Self { scorer: Some(Scorer::new(spec.weighting())), ..Self::random() }
    }

    pub fn random() -> Self {
        Self { scorer: None, position: None, choice: None }
    }
}

impl Agent for Simple {
    fn begin(&mut self, turn: &Observation, seed: Seed) {
        self.begin_at(&turn.into(), seed);
    }

    fn begin_at(&mut self, position: &Position, seed: Seed) {
        self.position = Some(*position);
        self.choice = match &mut self.scorer {
            Some(scorer) => {
                // A lock above the board loses, whatever the weights make of it.
                let merit = |(play, score): (Move, f32)| (play.placement.y < SHOWN_ROWS, score);
                let best = scorer
                    .score(position)
                    .reduce(|best, next| if merit(next) > merit(best) { next } else { best });
                best.map(|(play, _)| play)
            }
            None => {
                let moves = position.moves();
                moves.get(seed.stream().below(moves.len())).map(|&(play, _)| play)
            }
        };
    }

    fn choice(&self) -> Option<Move> {
        self.choice
    }

    fn explain(&mut self, _: &Observation, explanation: &mut Explanation) {
        let (Some(scorer), Some(position)) = (&mut self.scorer, &self.position) else { return };
        let weights = *explanation.weights.insert(scorer.weights(position));
        for (candidate, (_, score)) in explanation.candidates.iter_mut().zip(scorer.score(position)) {
            candidate.score = score;
            let term = |index: usize| weights.0[index] * candidate.features.0[index];
            candidate.contributions = Some(PerFeature(std::array::from_fn(term)));
        }
    }
}
