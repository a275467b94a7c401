//! The moves of one iteration, in the tree and then in the rollout, and their reward. The page calls this a future.
//!
//! A textbook plays each rollout to the end of the game, for a win or a loss. Tetris has no win, so here a playout has a
//! fixed length. Its reward says how it compares with par, which is the mean quality of plain greedy play.

use crate::{
    Random, Seed,
    agents::{Step, mcts::valuation::Valuation},
    game::{Move, Observation},
};

/// The moves in a playout, in the tree and after it. All have the same length, so that rewards can be compared.
const LENGTH: usize = 6;
/// How fast the reward rises with a playout's lead over par.
const STEEPNESS: f64 = 3.0;

#[derive(Default)]
pub struct Playout {
    /// The next turn, and the source of the pieces after it. None once the playout has its full length.
    ahead: Option<(Observation, Random)>,
    moves: Vec<(Observation, Move)>,
    /// The sum of the estimates of its moves.
    total: f32,
}

impl Playout {
    pub fn start(&mut self, turn: &Observation, seed: Seed) {
        self.ahead = Some((*turn, seed.stream()));
        self.moves.clear();
        self.total = 0.0;
    }

    pub fn next_turn(&self) -> Option<Observation> {
        self.ahead.as_ref().map(|(turn, _)| *turn)
    }

    /// Plays a move in the next turn, and deals the piece after it.
    pub fn play(&mut self, play: Move, estimate: f32) {
        let Some((turn, mut random)) = self.ahead.take() else { return };
        self.moves.push((turn, play));
        self.total += estimate;
        if self.moves.len() < LENGTH {
            self.ahead = Some((turn.after(play).0.deal_random(&mut random), random));
        }
    }

    /// Plays greedily to its full length, or to a loss.
    pub fn roll_out(&mut self, valuation: &mut Valuation) {
        while let Some(turn) = self.next_turn()
            && let Some(best) = valuation.shortlist.best(&turn)
        {
            self.play(best.play, valuation.estimate(&turn, best));
        }
    }

    /// Whether its rollout ended early, at a piece that had no room.
    pub fn is_lost(&self) -> bool {
        self.ahead.is_some()
    }

    /// The mean estimate of its moves.
    pub fn quality(&self) -> f32 {
        self.total / self.moves.len().max(1) as f32
    }

    /// 0 for a loss. Otherwise one half at par, and nearer to 1 or 0 the further it is above or below.
    pub fn reward(&self, par: f32) -> f64 {
        let lead = f64::from(self.quality() - par);
        if self.is_lost() { 0.0 } else { 1.0 / (1.0 + libm::exp(-STEEPNESS * lead)) }
    }

    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.moves.iter().map(|(turn, play)| Step::new(turn, *play))
    }
}
