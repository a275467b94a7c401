//! A turn of a timeline, as it is drawn and reported.

use serde::Serialize;

use super::{ModernView, Timeline, TurnState};
use crate::{
    Result, Seed,
    eval::network::Network,
    game::{
        Cell, Ending, Grid, MAX_HEIGHT, Piece, Placement, Rules, Tally, Totals, Turn,
        modern::{SHOWN_ROWS, Spin},
    },
    record::MoveEffect,
};

/// One move of a trace.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct TracedMove {
    /// The piece that landed.
    pub piece: Piece,
    /// Where it landed.
    pub cells: [Cell; 4],
    /// What a modern game adds.
    #[cfg_attr(feature = "modern", serde(flatten))]
    #[cfg_attr(not(feature = "modern"), serde(skip))]
    #[cfg_attr(test, ts(skip))]
    pub effect: Option<MoveEffect>,
}

/// What `stacklab play --json` prints.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Report {
    /// Pieces placed.
    pub pieces: u64,
    /// Rows cleared.
    pub lines: u64,
    /// Points won.
    pub score: u64,
    /// Whether the game was lost.
    pub over: bool,
    /// The board.
    pub board: Grid,
    /// What a modern game adds.
    #[cfg_attr(feature = "modern", serde(flatten))]
    #[cfg_attr(not(feature = "modern"), serde(skip))]
    #[cfg_attr(test, ts(skip))]
    pub tally: Option<Tally>,
    /// Every move, if a trace was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub moves: Option<Vec<TracedMove>>,
}

/// The move that led to a frame, with all that its animation needs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Landing {
    /// The board before the move.
    pub board: Grid,
    /// The piece that landed.
    pub piece: Piece,
    /// Where it landed.
    pub cells: [Cell; 4],
    /// The rows that it cleared.
    pub cleared: Vec<u8>,
}

/// Everything that the page draws of one turn, whoever plays it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct GameView {
    /// Pieces, lines, score, the board and whether the game was lost.
    pub state: Report,
    /// Why the game ends at this turn, if it does.
    pub ending: Option<Ending>,
    /// The game's rules.
    pub rules: Rules,
    /// The game's seed.
    pub seed: Seed,
    /// The piece in hand, unless the queue has run out.
    pub piece: Option<Piece>,
    /// The upcoming pieces in view.
    pub preview: Vec<Piece>,
    /// The piece set aside.
    pub held: Option<Piece>,
    /// See [`Network::danger`].
    pub danger: f32,
    /// The last move, if it is still kept.
    pub landing: Option<Landing>,
    /// The earliest turn that can be gone back to.
    pub earliest: u64,
    /// The `from` setting that starts the game at this turn. The first turn needs none.
    pub snapshot: Option<String>,
    /// What a modern game adds.
    #[cfg_attr(not(feature = "modern"), serde(skip))]
    pub modern: Option<ModernView>,
}

impl TurnState {
    fn landing(&self, placement: Placement) -> Landing {
        let rows = self.game.state().lock_of(placement, Spin::None).cleared;
        let cleared = (0..MAX_HEIGHT).filter(|y| rows >> y & 1 == 1).collect();
        Landing { board: self.grid, piece: placement.piece, cells: placement.cells(), cleared }
    }

    /// In a modern game, which has no risk network, it is the share of the board that the stack and the waiting
    /// garbage take.
    fn danger(&self) -> f32 {
        match self.game.stack() {
            Some(stack) => ((f32::from(stack.field.height()) + f32::from(stack.pending))
                / f32::from(SHOWN_ROWS))
            .min(1.0),
            None => Network::shipped().danger(&self.game.state().board()),
        }
    }
}

impl Timeline {
    /// The turn after `pieces` pieces.
    pub fn view(&self, pieces: u64) -> Result<GameView> {
        let turn_state = self.turn_state(pieces)?;
        let Turn { rules, hand, .. } = *turn_state.game.state();
        let ending = self.ending().filter(|_| pieces == self.pieces());
        let Totals { lines, score, .. } = turn_state.game.totals();
        let over = ending == Some(Ending::Lost);
        let last = pieces.checked_sub(1).and_then(|last| self.played(last));
        let landing = last.map(|(before, play)| before.landing(play.placement));
        Ok(GameView {
            state: Report { pieces, lines, score, over, board: turn_state.grid, tally: None, moves: None },
            ending,
            rules,
            seed: self.setup().seed,
            piece: turn_state.game.turn().map(|turn| turn.hand.piece),
            preview: hand.preview.pieces().collect(),
            held: hand.held,
            danger: turn_state.danger(),
            landing,
            earliest: self.earliest(),
            snapshot: turn_state.snapshot().map(|snapshot| snapshot.to_string()),
            modern: ModernView::new(&turn_state.game, last),
        })
    }

    /// The danger of each turn from `first` to `last` that is kept.
    pub fn dangers(&self, first: u64, last: u64) -> Vec<f32> {
        let turns = first.max(self.earliest())..=last.min(self.pieces());
        let turn_states = turns.filter_map(|pieces| self.turn_state(pieces).ok());
        turn_states.map(TurnState::danger).collect()
    }
}
