//! One turn of any mode that is set up by hand, as `stacklab analyze` and the Positions view ask about it.

use super::Inspection;
use crate::{
    Result,
    agents::AgentSpec,
    game::{Forecast, Game, Mode, Randomizer, Rules, Snapshot, Turn, modern::Stack, snapshot::COUNT},
    record::Setup,
    refuse,
};

/// Past this move, the whole game is not dealt again to find out what is left in the bag.
const MAX_REDEALT: u64 = 100_000_000;

/// A turn that no game need have led to.
#[derive(Clone, Debug)]
pub struct PositionSetup {
    /// The board, the seed and the rules. The first piece of its queue is in hand, and the rest are the preview.
    pub setup: Setup,
    /// The pieces placed before it.
    pub number: u64,
    /// In a modern game, how many locks in a row have cleared.
    pub combo: u8,
    /// In a modern game, how many clears in a row were spins or four lines.
    pub chain: u8,
    /// In a modern game, the garbage rows that wait to rise.
    pub pending: u16,
}

impl PositionSetup {
    /// The most garbage rows that can be set waiting.
    pub const MAX_PENDING: u16 = 1000;

    /// The turn that a set-up begins with.
    pub fn new(setup: Setup) -> Self {
        Self { setup, number: 0, combo: 0, chain: 0, pending: 0 }
    }

    /// Refuses a race whose board has no garbage. A game would deal some first, and so begin from another turn.
    pub fn check_garbage(&self) -> Result<()> {
        let rules = self.setup.rules;
        if rules.mode == Mode::Cheese && self.game(rules)?.stack().is_some_and(|stack| stack.cheese.rows == 0)
        {
            refuse!(
                "no_garbage_to_dig",
                "there is no garbage to dig; the lowest row must be grey, with one hole"
            );
        }
        Ok(())
    }

    /// The turn, with a preview that is as long as the pieces that are shown.
    pub fn turn(&self) -> Result<Turn> {
        let preview = self.setup.start.queue.len().checked_sub(1);
        let Some(preview) = preview.filter(|&count| count <= Rules::MAX_PREVIEW.into()) else {
            refuse!(
                "turn_pieces",
                "a turn needs one piece in hand and at most {max} in view",
                Rules::MAX_PREVIEW
            );
        };
        let game = self.game(Rules { preview: preview as u8, ..self.setup.rules })?;
        let mut turn = Turn { number: self.number, ..*game.state() };
        // The pieces in view may span two bags, which is no surprise.
        turn.stack_mut().into_iter().for_each(|stack| (stack.number, stack.surprise) = (self.number, 0));
        turn.hand.forecast = self.bag_of_the_seed().unwrap_or(turn.hand.forecast);
        Ok(turn)
    }

    /// Begins an agent's decision, unless its goal is for another mode.
    pub fn inspect(&self, agent: &AgentSpec) -> Result<Inspection> {
        let agent = agent.in_game(&self.setup.rules)?;
        let turn = self.turn()?;
        agent.check_models()?;
        Ok(Inspection::new(&agent, self.setup.seed, &turn, self.setup.start.grid))
    }

    /// What a new game needs beyond the set-up to begin with this turn, unless no game can.
    pub fn snapshot(&self) -> Result<Option<Snapshot>> {
        let game = self.game(self.setup.rules)?;
        Ok(game.stack().is_some_and(Stack::has_hidden_state).then(|| game.snapshot(self.setup.start.grid)))
    }

    fn game(&self, rules: Rules) -> Result<Game> {
        let mut game = Game::on_exact_board(rules, self.setup.seed, &self.setup.start)?;
        if let Some(stack) = game.stack_mut() {
            COUNT.parse("move", &self.number.to_string())?;
            (stack.combo, stack.pending) = (self.combo, self.pending);
            stack.chain = self.chain.min(rules.ruleset.longest_chain());
        }
        Ok(game)
    }

    /// What is left in a bag depends on pieces long gone. If the pieces in view are the seed's own, the seed tells.
    fn bag_of_the_seed(&self) -> Option<Forecast> {
        let Setup { rules, seed, start, .. } = &self.setup;
        if rules.randomizer != Randomizer::Bag || self.number > MAX_REDEALT {
            return None;
        }
        let (mut forecast, mut random) = (Forecast::new(Randomizer::Bag), seed.stream());
        let pieces = std::iter::repeat_with(|| {
            let piece = forecast.draw(&mut random);
            forecast.observe(piece);
            piece
        });
        let dealt_before = self.number as usize + usize::from(start.held.is_some());
        let is_own = pieces.skip(dealt_before).take(start.queue.len()).eq(start.queue.iter().copied());
        is_own.then_some(forecast)
    }
}
