//! What hurts a board most, by the risk network.

use super::{network::Network, shipped};
use crate::{
    Result,
    game::{Board, Game, Piece, Randomizer, Rules, Turn},
};

/// The piece whose best straight drop leaves the most risk. A piece that has no room is the worst of all.
pub fn worst_piece(turn: &Turn) -> Piece {
    let (network, board) = (Network::shipped(), turn.board());
    let risk_after = |placement| {
        let mut after: Board = board;
        after.place(placement, turn.rules.clearing);
        network.log_risk(&after)
    };
    let least_risk = |piece| board.placements(piece).map(risk_after).fold(f32::INFINITY, f32::min);
    Piece::ALL[super::first_best(Piece::ALL.map(least_risk)).unwrap_or(0)]
}

/// Brings the right piece into the hand under `randomizer=worst`, and otherwise does nothing.
#[inline]
pub fn deal_worst(game: &mut Game) {
    game.deal_worst(worst_piece);
}

/// Refuses rules whose dealer needs the risk network, if that has yet to be installed.
pub fn check_dealer(rules: &Rules) -> Result<()> {
    if rules.randomizer == Randomizer::Worst { shipped::check_risk() } else { Ok(()) }
}
