//! One turn of any mode that is set up by hand, as `stacklab analyze` and the Positions view ask about it.

use super::{Inspection, Setup};
use crate::{
    Result,
    agents::AgentSpec,
    game::{Game, Grid, Mode, Ruleset, Snapshot, Start, modern::Matrix, snapshot::COUNT},
    record::Record,
    refuse,
};

/// A turn that no game need have led to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Situation {
    variant: Ruleset,
    /// The board, the pieces in view, the seed and the shared rules.
    pub setup: Setup,
    /// The pieces placed before it; see [`Setup::turn`].
    pub number: u64,
    /// In a modern game, how many locks in a row have cleared.
    pub combo: u8,
    /// In a modern game, whether the last clear was a spin or four lines.
    pub back_to_back: bool,
    /// In a modern game, the garbage rows that wait to rise.
    pub pending: u16,
}

impl Situation {
    /// The most garbage rows that can be set waiting.
    pub const MAX_PENDING: u16 = 1000;

    /// The turn that a record's set-up begins with.
    pub fn new(record: Record) -> Self {
        let Record { variant, setup, .. } = record;
        Self { variant, setup, number: 0, combo: 0, back_to_back: false, pending: 0 }
    }

    /// All of its rules.
    pub fn ruleset(&self) -> Ruleset {
        self.variant.with_rules(self.setup.rules)
    }

    /// The field and its garbage, in a modern game.
    pub fn matrix(&self) -> Result<Option<Matrix>> {
        if !self.variant.is_modern() {
            return Ok(None);
        }
        COUNT.parse("move", &self.number.to_string())?;
        let mut matrix = Matrix::as_it_stands(self.ruleset(), self.setup.seed, &self.setup.start.grid)?;
        matrix.stack.combo = self.combo;
        matrix.stack.back_to_back = self.back_to_back;
        matrix.stack.pending = self.pending;
        matrix.stack.number = self.number;
        Ok(Some(matrix))
    }

    /// Refuses a race whose board has no garbage. A game would deal some first, and so begin from another turn.
    pub fn check_garbage(&self) -> Result<()> {
        if self.variant.mode == Mode::Cheese
            && self.matrix()?.is_some_and(|matrix| matrix.stack.cheese.rows == 0)
        {
            refuse!("there is no garbage to dig; the lowest row must be grey, with one hole");
        }
        Ok(())
    }

    /// Begins an agent's decision, unless it cannot play this mode.
    pub fn put_to(&self, agent: &AgentSpec) -> Result<Inspection> {
        let agent = agent.in_mode(self.variant.mode)?;
        let Setup { seed, ref start, .. } = self.setup;
        let turn = self.dealer().turn(self.number)?;
        agent.check_models()?;
        Ok(match self.matrix()? {
            Some(mut matrix) => {
                // The preview is as long as the pieces that are shown.
                matrix.ruleset.rules = turn.position.rules;
                Inspection::of_modern(&agent, seed, &turn, &matrix, start.grid)
            }
            None => Inspection::new(&agent, seed, turn, start.grid, self.number),
        })
    }

    /// What a new game needs beyond the set-up to begin with this turn, unless no game can.
    pub fn snapshot(&self) -> Result<Option<Snapshot>> {
        let Setup { rules, seed, start, .. } = self.dealer();
        let game = Game::from_start(rules, seed, &start)?;
        let matrix = self.matrix()?.filter(Matrix::has_momentum);
        Ok(matrix.map(|matrix| Snapshot { modern: matrix.counts(), ..game.snapshot(self.setup.start.grid) }))
    }

    /// The research game that deals the pieces. A modern board is not its business.
    fn dealer(&self) -> Setup {
        let grid = if self.variant.is_modern() { Grid::default() } else { self.setup.start.grid };
        Setup { start: Start { grid, ..self.setup.start.clone() }, ..self.setup.clone() }
    }
}
