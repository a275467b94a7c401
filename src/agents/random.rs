//! The baseline: any legal move.

use super::{Agent, Explanation, Registration};
use crate::{
    Seed,
    game::{Move, Observation},
    params::Schema,
};

pub const AGENT: Registration = Registration {
    schema: Schema {
        name: "random",
        title: "Random",
        summary: "Drops each piece anywhere. The player that every other one has to beat.",
        params: &[],
        textbook: None,
    },
    effort: |_| 1.0,
    is_random: true,
    build: |_| Box::new(RandomAgent { choice: None }),
};

struct RandomAgent {
    choice: Option<Move>,
}

impl Agent for RandomAgent {
    fn begin(&mut self, turn: &Observation, seed: Seed) {
        let moves: Vec<Move> = turn.moves().collect();
        self.choice = moves.get(seed.stream().below(moves.len())).copied();
    }

    fn choice(&self) -> Option<Move> {
        self.choice
    }

    fn explain(&mut self, _: &Observation, _: &mut Explanation) {}
}
