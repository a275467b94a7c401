//! What a turn and a move of a modern game show, beyond those of the research game.

use serde::Serialize;

use super::{Moment, Report, TracedMove};
use crate::game::{
    Cell, Move, Placement,
    modern::{Clear, Key, Matrix, Spin, Tally, route},
};

/// The move that led to a turn.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[non_exhaustive]
pub struct Arrival {
    /// The piece's cells at its spawn, and after each key. There are none if it needed a person's half turn.
    pub poses: Vec<[Cell; 4]>,
    /// What its lock was.
    pub clear: Clear,
    /// The garbage rows that it sent.
    pub attack: u8,
}

/// A turn.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[non_exhaustive]
pub struct ModernView {
    /// What the game has achieved.
    pub tally: Tally,
    /// The garbage rows that wait to rise.
    pub pending: u16,
    /// The last move, if it is still kept.
    pub arrival: Option<Arrival>,
}

/// What a move does, and the keys that make it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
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

/// One move of a trace.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ModernMove {
    /// The piece and its cells.
    #[serde(flatten)]
    pub traced: TracedMove,
    /// The rest.
    #[serde(flatten)]
    pub effect: MoveEffect,
}

/// What `stacklab play --json` prints of a modern game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ModernReport {
    /// What all games report, without the moves.
    #[serde(flatten)]
    pub report: Report,
    /// What this game adds.
    #[serde(flatten)]
    pub tally: Tally,
    /// Every move, if a trace was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<ModernMove>>,
}

impl MoveEffect {
    /// That of a legal move, with the best spin that it can arrive with.
    pub fn new(matrix: &Matrix, play: Move) -> Self {
        Self::with_spin(matrix, play, matrix.best_spin(play))
    }

    /// The same with any of them.
    pub fn with_spin(matrix: &Matrix, play: Move, spin: Spin) -> Self {
        let route = route(&matrix.stack.field, play.placement, spin).expect("a legal move can be steered to");
        let clear = { matrix.stack }.lock(play.placement, spin, &matrix.ruleset).clear;
        Self {
            hold: play.hold,
            spin: clear.spin,
            lines: clear.lines,
            attack: clear.attack(),
            inputs: route.keys,
        }
    }
}

impl ModernView {
    /// `last` is the turn before, with its move.
    pub(super) fn new(matrix: &Matrix, last: Option<&(Moment, Move)>) -> Self {
        let arrival = last.and_then(|(before, play)| {
            let clear = matrix.last_clear;
            let route = route(&before.matrix()?.stack.field, play.placement, clear.spin);
            let poses = route.into_iter().flat_map(|route| route.poses).map(Placement::cells).collect();
            Some(Arrival { poses, clear, attack: clear.attack() })
        });
        Self { tally: matrix.tally, pending: matrix.stack.pending, arrival }
    }
}
