//! The baseline: any legal move.

use super::{Agent, Registration};
use crate::{
    Seed,
    agents::Abilities,
    game::{Move, Turn},
    params::{Schema, for_forms},
};

pub static AGENT: Registration = Registration {
    abilities: |_| Abilities::STEERS,
    is_random: true,
    ..Registration::new(SCHEMA, |_| Box::new(RandomAgent { choice: None }))
};

const SCHEMA: Schema = Schema {
    name: "random",
    title: "Random",
    summary: for_forms("Drops each piece in a random place. Every other AI should do better than this one."),
    params: &[],
    textbook: None,
};

struct RandomAgent {
    choice: Option<Move>,
}

impl Agent for RandomAgent {
    fn begin(&mut self, turn: &Turn, seed: Seed) {
        let moves = turn.moves();
        self.choice = moves.get(seed.stream().below(moves.len())).map(|&(play, _)| play);
    }

    fn choice(&self) -> Option<Move> {
        self.choice
    }
}
