//! What a turn and a move of a modern game show, beyond those of the research game.

use serde::Serialize;

use super::TurnState;
use crate::game::{
    Cell, Game, Move, Placement, Tally, Turn,
    modern::{Clear, Key, Spin, Stack},
};

/// The move that led to a turn.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Arrival {
    /// The piece's cells at its spawn, and after each key. There are none if it needed a person's half turn.
    pub poses: Vec<[Cell; 4]>,
    /// What the move cleared.
    pub clear: Clear,
    /// The garbage rows that it sent.
    pub attack: u8,
}

/// A turn.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct ModernView {
    /// What the game has achieved.
    pub tally: Tally,
    /// The garbage rows that wait to rise.
    pub pending: u16,
    /// How many locks in a row have cleared.
    pub combo: u8,
    /// Whether the last clear was a spin or four lines.
    pub back_to_back: bool,
    /// The last move, if it is still kept.
    pub arrival: Option<Arrival>,
}

/// What a move does, and the keys that make it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct MoveEffect {
    /// Whether the dealt piece is held first.
    pub hold: bool,
    /// The best spin that it can arrive with.
    pub spin: Spin,
    /// Rows cleared.
    pub lines: u8,
    /// Garbage rows sent.
    pub attack: u8,
    /// The keys that steer it from its spawn. A hard drop follows.
    pub inputs: Vec<Key>,
}

impl MoveEffect {
    /// The effect of a legal move that arrives with this spin. Only a modern game has effects.
    pub fn new(turn: &Turn, play: Move, spin: Spin) -> Option<Self> {
        let inputs = turn.route(play.placement, spin)?.keys;
        let clear = turn.lock_of(play.placement, spin).clear;
        Some(Self { hold: play.hold, spin, lines: clear.lines, attack: clear.attack(), inputs })
    }
}

impl ModernView {
    /// `last` is the turn before, with its move. The research game has none.
    pub(super) fn new(game: &Game, last: Option<&(TurnState, Move)>) -> Option<Self> {
        let (tally, clear) = (game.tally()?, game.last_lock().clear);
        let Stack { pending, combo, back_to_back, .. } = *game.stack()?;
        let arrival = last.map(|(before, play)| {
            let route = before.game.state().route(play.placement, clear.spin);
            let poses = route.into_iter().flat_map(|route| route.poses).map(Placement::cells).collect();
            Arrival { poses, clear, attack: clear.attack() }
        });
        Some(Self { tally, pending, combo, back_to_back, arrival })
    }
}
