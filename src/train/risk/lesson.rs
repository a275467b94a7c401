//! One board's part in a round of learning, for the page to draw.

use serde::Serialize;

use super::Round;
use crate::{
    eval::network::{Network, risk_map::BestReply},
    game::{Board, Grid, Piece},
};

/// A stack that is lower than this makes a dull picture.
const MIN_STACK_HEIGHT: u8 = 3;
/// The lesson is chosen among this many boards.
const MAX_TRIED: usize = 200;

/// A board, the target that its seven replies gave, and the network's guess before and after it learnt from them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Lesson {
    /// The board.
    pub board: Grid,
    /// Its height.
    pub rows: u8,
    /// How many boards the network learnt from in the same round.
    pub boards: usize,
    /// The risk that the network gave the board before the round.
    pub guess: f64,
    /// The best reply that was found for each piece.
    pub replies: Vec<BestReply>,
    /// The discount, times the mean risk of the replies.
    pub target: f64,
    /// The risk that the network gives the board after the round.
    pub new_guess: f64,
}

impl Lesson {
    /// Of the boards that `explored` gave targets to, the one whose guess came closest to its target as the network
    /// changed from `before` to `after`. Boards that are `rows` high come first.
    pub(super) fn new(explored: &Round, before: &Network, after: &Network, rows: u8) -> Self {
        let mut explorer = explored.explorer();
        let is_fit = |board: &&Board| board.rows() == rows && board.stack_height() >= MIN_STACK_HEIGHT;
        let judge = |board: &Board| {
            let replies = explorer.replies(board);
            let target = explorer.target(board, &replies);
            let [guess, new_guess] = [before, after].map(|network| network.log_risk(board));
            // A guess that jumps past its target has gained less than it has moved.
            let gain = (guess - target).abs() - (new_guess - target).abs();
            (gain, *board, replies, [guess, target, new_guess])
        };
        let boards = explored.boards.iter().filter(is_fit).take(MAX_TRIED).chain(&explored.boards[..1]);
        let best = boards.map(judge).max_by(|one, other| one.0.total_cmp(&other.0));
        let (_, board, replies, log_risks) = best.expect("a round has boards");
        let [guess, target, new_guess] = log_risks.map(|log_risk| libm::exp(log_risk.into()));
        let replies = Piece::ALL.into_iter().zip(replies);
        Self {
            board: (&board).into(),
            rows: board.rows(),
            boards: explored.boards.len(),
            guess,
            replies: replies
                .map(|(piece, reply)| BestReply::new(piece, reply.placement, reply.log_risk))
                .collect(),
            target,
            new_guess,
        }
    }
}
