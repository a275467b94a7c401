//! An extension that hands a bot every legal move with what it leaves, so that the bot needs no rules of its own.

use serde::{Serialize, Serializer};

use super::BotMove;
use crate::{
    Seed,
    agents::code::move_list::measure,
    eval::Feature,
    game::{Cell, Grid, Mode, Move, modern::Spin},
    record::Timeline,
};

/// What a bot lists among the `features` of its `info` to be sent candidates.
pub const CANDIDATES_FEATURE: &str = "stacklab_candidates";

/// A legal move, and what it does.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BotCandidate {
    /// What to answer with to play it.
    #[serde(rename = "move")]
    pub play: BotMove,
    /// Whether the dealt piece is held first.
    pub hold: bool,
    /// Where the piece lands.
    pub cells: [Cell; 4],
    /// Every feature that counts in the game, by name.
    #[serde(serialize_with = "by_name")]
    pub features: Vec<(&'static str, f32)>,
    /// The board that it leaves, before any garbage rises.
    pub board: Grid,
}

/// The moves of the present turn that the protocol can spell, in the rules' order.
pub fn candidates(game: &Timeline) -> Vec<BotCandidate> {
    let Some(mut position) = game.turn().map(|turn| turn.position(Seed::default())) else {
        return Vec::new();
    };
    // Neither side of a match with a bot sees the waiting rows, and `excess_height` would give them away.
    if position.rules.mode == Mode::Versus {
        position.stack.cancel(u16::MAX);
    }
    let candidate = |(play, spin): (Move, Spin)| {
        let (values, cleared) = measure(&position, play, spin);
        let counted = Feature::ALL
            .into_iter()
            .zip(values)
            .filter(|(feature, _)| feature.counts_in(position.rules.mode));
        let features = counted.map(|(feature, value)| (feature.name(), value)).collect();
        let mut board = game.now().grid;
        board.place(play.placement, cleared);
        let cells = play.placement.cells();
        BotCandidate { play: BotMove::new(play.placement, spin), hold: play.hold, cells, features, board }
    };
    // A hold shows only in the piece's type, so one that brings the same piece cannot be told from no hold.
    let is_distinct =
        |(play, _): &(Move, Spin)| !play.hold || position.queue.get(0) != Some(play.placement.piece);
    position.moves().into_iter().filter(is_distinct).map(candidate).collect()
}

fn by_name<S: Serializer>(features: &[(&str, f32)], output: S) -> Result<S::Ok, S::Error> {
    output.collect_map(features.iter().copied())
}
