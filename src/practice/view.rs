//! A game played by hand, as it is drawn.

use serde::Serialize;

use super::{Attempt, Practice, RACE_LINES, Rates};
use crate::{game::Cell, record::GameView};

/// Everything that the page draws of a [`Practice`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct PracticeView {
    /// The present turn. Its pieces are as they stand after any hold.
    pub game: GameView,
    /// The cells of the piece in play, unless the game has ended.
    pub cells: Option<[Cell; 4]>,
    /// Where a hard drop would put it.
    pub ghost: Option<[Cell; 4]>,
    /// Whether this turn's hold is spent.
    pub hold_used: bool,
    /// The level, or 0 without gravity.
    pub level: u32,
    /// See [`Practice::undo_target`].
    pub undo_target: Option<u64>,
    /// The pieces placed before the latest move that can be judged, which may be the one that lost.
    pub last_move: Option<u64>,
    /// The pieces placed before the person took over.
    pub origin: u64,
    /// The lines that a sprint still needs.
    pub lines_left: Option<u64>,
    /// The clock and what follows from it, in a modern game.
    pub rates: Option<Rates>,
    /// See [`Practice::attempt`].
    pub attempt: Option<Attempt>,
}

impl Practice {
    /// What to draw.
    pub fn view(&self) -> PracticeView {
        let pieces = self.timeline.pieces();
        let hand = self.game.state().hand;
        let game = GameView {
            piece: self.game.turn().map(|turn| turn.hand.piece),
            preview: hand.preview.pieces().collect(),
            held: hand.held,
            ..self.shown.clone()
        };
        let last_placed = (pieces > game.earliest).then(|| pieces - 1);
        let falling = self.steering.piece();
        PracticeView {
            game,
            cells: falling.map(|falling| falling.placement().cells()),
            ghost: falling.map(|falling| falling.dropped(self.game.state()).placement().cells()),
            hold_used: self.game.turn().is_some_and(|turn| turn.hand.hold_used),
            level: self.level(),
            undo_target: self.undo_target(),
            last_move: self.timeline.losing_move().map(|_| pieces).or(last_placed),
            origin: self.origin().map_or(0, |origin| origin.totals.pieces),
            lines_left: self.is_sprint.then(|| RACE_LINES.saturating_sub(self.own_lines())),
            rates: self.game.stack().map(|_| self.effort.rates()),
            attempt: self.attempt(),
        }
    }
}
