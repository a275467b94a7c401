//! What a turn and a move of a modern game show, beyond those of the research game.

use serde::Serialize;

use super::TurnState;
use crate::{
    Seed,
    agents::planning::PlannedPiece,
    game::{
        Cell, Game, Move, Placement, Tally, Turn,
        modern::{Clear, Key, Spin, Stack},
    },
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
    /// The perfect clear that it was a move of, if any: this piece and those that follow, on the board before it.
    pub perfect_clear: Vec<PlannedPiece>,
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
    /// How many such clears came in a row, as far as the rule set counts them.
    pub chain: u8,
    /// The rows that breaking that chain would send.
    pub surge: u8,
    /// The pieces that are left of the perfect clear which the last move worked towards, if it is still on.
    pub perfect_clear: Vec<PlannedPiece>,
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
        let Stack { pending, combo, chain, .. } = *game.stack()?;
        let plan = last.map_or(&[][..], |(before, play)| before.plan_with(*play));
        let perfect_clear = pieces_of_perfect_clear(game, plan.get(1..).unwrap_or_default());
        let arrival = last.map(|(before, play)| {
            let route = before.game.state().route(play.placement, clear.spin);
            let poses = route.into_iter().flat_map(|route| route.poses).map(Placement::cells).collect();
            Arrival {
                poses,
                clear,
                attack: clear.attack(),
                perfect_clear: pieces_of_perfect_clear(&before.game, plan),
            }
        });
        let surge = game.state().rules.ruleset.surge(chain);
        Some(Self { tally, pending, combo, back_to_back: chain > 0, chain, surge, perfect_clear, arrival })
    }
}

impl TurnState {
    /// The moves of its perfect clear, unless another move was played.
    #[cfg_attr(not(feature = "modern"), allow(unused_variables, reason = "that build has no solver"))]
    fn plan_with(&self, play: Move) -> &[Move] {
        #[cfg(feature = "modern")]
        if self.perfect_clear.first() == Some(&play) {
            return &self.perfect_clear;
        }
        &[]
    }
}

/// Where these moves lie on a game's board, unless garbage or sabotage has spoilt their perfect clear.
fn pieces_of_perfect_clear(game: &Game, moves: &[Move]) -> Vec<PlannedPiece> {
    let start = game.state().position(Seed::default());
    let (mut position, mut line) = (start, Vec::new());
    for play in moves {
        // At the end of a queue the game brings the held piece into the hand, so the hold may differ.
        let is_same = |(legal, _): &(Move, Spin)| legal.placement == play.placement;
        let Some((play, spin)) = position.moves().into_iter().find(is_same) else { break };
        line.push((play, spin));
        if position.play(play, spin).clear.perfect {
            return PlannedPiece::of_line(&start, line.into_iter());
        }
    }
    Vec::new()
}
