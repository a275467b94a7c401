//! Lets an agent that knows only straight drops play the modern game.
//!
//! The agent is shown the visible rows as a research board. Near the top, a straight drop may be out of the piece's
//! reach, so the agent then plays its best drop that is legal.

use super::{Agent, Explanation, tree::SearchTree};
use crate::{
    Seed,
    game::{Move, Turn},
};

pub struct StraightDrops {
    agent: Box<dyn Agent>,
    turn: Option<Turn>,
    /// The move to play, once the agent has decided.
    choice: Option<Move>,
}

impl StraightDrops {
    pub fn new(agent: Box<dyn Agent>) -> Self {
        Self { agent, turn: None, choice: None }
    }

    /// The agent's ranking of the drops that are legal. If none is, it lists the turn's legal moves, from the lowest.
    fn ranking(&mut self, turn: &Turn) -> Explanation {
        let shown = turn.as_straight_drops();
        let mut explanation = Explanation::list(&shown);
        self.agent.explain(&shown, &mut explanation);
        let legal = turn.moves();
        explanation.candidates.retain(|candidate| legal.iter().any(|&(play, _)| play == candidate.play));
        if explanation.candidates.is_empty() {
            explanation = Explanation::list(turn);
            for candidate in &mut explanation.candidates {
                candidate.score = -f32::from(candidate.play.placement.y);
            }
        }
        explanation.choose(self.agent.choice());
        explanation
    }

    fn legal_choice(&mut self, turn: &Turn) -> Option<Move> {
        let own = self.agent.choice().filter(|own| turn.moves().iter().any(|(play, _)| play == own));
        own.or_else(|| Some(self.ranking(turn).candidates.iter().find(|candidate| candidate.rank == 1)?.play))
    }
}

impl Agent for StraightDrops {
    fn begin(&mut self, turn: &Turn, seed: Seed) {
        self.agent.begin(&turn.as_straight_drops(), seed);
        (self.turn, self.choice) = (Some(*turn), None);
    }

    fn iterate(&mut self) -> bool {
        let goes_on = self.agent.iterate();
        if let Some(turn) = self.turn.take_if(|_| !goes_on) {
            self.choice = self.legal_choice(&turn);
        }
        goes_on
    }

    fn choice(&self) -> Option<Move> {
        if self.turn.is_some() { self.agent.choice() } else { self.choice }
    }

    fn explain(&mut self, turn: &Turn, explanation: &mut Explanation) {
        *explanation = self.ranking(turn);
    }

    fn tree(&mut self) -> Option<&mut dyn SearchTree> {
        self.agent.tree()
    }
}
