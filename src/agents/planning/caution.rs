//! When a planner must put survival before its goal.
//!
//! A value network has learnt from a bag of seven with five previews, and under another dealer it can wait for a T until
//! it dies. The risk network expects any piece and no help. So it takes over as danger rises, and the less the player can
//! count on its pieces, the sooner.

use std::sync::Arc;

use super::threat;
use crate::{
    eval::network::Network,
    game::{
        Board, MIN_ROWS, Piece, Randomizer,
        modern::{MAX_SURPRISE, Position, SHOWN_ROWS},
    },
};

/// The reward that one unit of log risk costs. So an attack is still taken when it costs little safety.
const REWARD_PER_LOG_RISK: f32 = 4.0;
/// The [danger](Network::danger) from which the risk network takes over: with enough of a bag in view, with fewer or
/// with any piece as likely as another, and with both.
const DANGER_LIMITS: [f32; 3] = [0.75, 0.5, 0.15];
/// How many pieces in view, the held one included, are enough to plan by.
const ENOUGH_IN_VIEW: usize = 5;
/// If that many are of no more kinds than this, the dealer is not a fair one.
const FEW_KINDS: u32 = 2;

/// The risk network, as a judge of modern positions.
#[derive(Clone, Debug)]
pub struct Caution {
    network: Arc<Network>,
    /// The log risk of an empty board.
    safest: f32,
}

impl Caution {
    pub fn new(network: Arc<Network>) -> Self {
        Self { safest: network.log_risk(&Board::empty(SHOWN_ROWS)), network }
    }

    /// The value of a lost game, which is under that of any position.
    pub fn loss(&self) -> f32 {
        REWARD_PER_LOG_RISK * (self.safest - 2.0)
    }

    /// The value of a position, in units of reward: 0 for an empty board, and less as its risk rises.
    #[inline]
    pub fn value(&self, position: &Position) -> f32 {
        let field = &position.stack.field;
        let overflow = f32::from(field.height().saturating_sub(SHOWN_ROWS));
        let log_risk = match overflow > 0.0 {
            true => overflow / f32::from(SHOWN_ROWS),
            false => self.log_risk(&field.window(0, SHOWN_ROWS), position),
        };
        REWARD_PER_LOG_RISK * (self.safest - log_risk)
    }

    /// With no preview, an unfair dealer still gives itself away: it leaves the pieces that it never deals in the bag. So
    /// this looks one of the other pieces further ahead.
    fn log_risk(&self, board: &Board, position: &Position) -> f32 {
        if position.rules.preview > 0 || position.stack.surprise < MAX_SURPRISE {
            return self.network.log_risk(board);
        }
        let after = |placement| {
            let mut after = *board;
            after.place(placement, true);
            self.network.log_risk(&after)
        };
        let dealt = Piece::ALL.into_iter().filter(|&piece| position.queue.bag >> piece as u8 & 1 == 0);
        let risks = dealt.map(|piece| board.placements(piece).map(after).fold(0.0, f32::min));
        risks.reduce(f32::max).unwrap_or_else(|| self.network.log_risk(board))
    }

    /// Whether this turn must be played for survival.
    pub fn is_due(&self, position: &Position) -> bool {
        // The garbage of a race only makes the board lower.
        let floor = position.stack.cheese.rows;
        let board = position.stack.field.window(floor, SHOWN_ROWS.saturating_sub(floor).max(MIN_ROWS));
        danger_limit(position).is_some_and(|limit| self.network.danger(&board) >= limit)
    }
}

/// The danger from which the risk network takes over, if it ever does.
fn danger_limit(position: &Position) -> Option<f32> {
    let in_view = position.queue.pieces().chain(position.held);
    let (count, kinds) =
        in_view.fold((0, 0u8), |(count, kinds), piece| (count + 1, kinds | 1 << piece as u8));
    let sees_enough = count >= ENOUGH_IN_VIEW;
    if !position.rules.randomizer.is_random() || (sees_enough && kinds.count_ones() <= FEW_KINDS) {
        return Some(0.0);
    }
    let lacks = usize::from(!sees_enough) + usize::from(position.rules.randomizer != Randomizer::Bag);
    let trust = 1.0 - f32::from(position.stack.surprise) / f32::from(MAX_SURPRISE);
    // With the usual pieces, the value networks know best how to survive garbage: they can cancel it.
    let knows_best =
        lacks == 0 && trust == 1.0 && (threat::is_under_attack(position) || position.stack.cheese.left() > 0);
    (!knows_best).then(|| DANGER_LIMITS[lacks] * trust)
}
