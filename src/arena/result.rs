//! What is kept of a game once it has ended.

use serde::{Deserialize, Serialize};

use crate::{
    eval::plain,
    game::{Game, Tally, Totals},
};

/// How one game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, optional_fields))]
pub struct GameResult {
    /// Pieces placed.
    pub pieces: u64,
    /// Rows cleared.
    pub lines: u64,
    /// Points won.
    pub score: u64,
    /// Whether it was stopped at the cap instead of lost.
    pub capped: bool,
    /// Holes in the last board.
    pub holes: u8,
    /// Rows with holes in the last board.
    pub rows_with_holes: u8,
    /// The further counts of a modern game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tally: Option<Tally>,
}

impl GameResult {
    /// The result of a game in its present state.
    pub fn new(game: &Game, capped: bool) -> Self {
        let Totals { pieces, lines, score } = game.totals();
        let board = &game.state().measured_board();
        let holes = plain::count(plain::holes(board)) as u8;
        let rows_with_holes = plain::hole_rows(board).count_ones() as u8;
        Self { pieces, lines, score, capped, holes, rows_with_holes, tally: game.tally() }
    }

    /// Garbage rows sent. The research game has none.
    pub fn attack(&self) -> u64 {
        self.tally.map_or(0, |tally| tally.attack)
    }

    /// Whether it was a cheese race, and was dug to the end.
    pub fn is_dug(&self) -> bool {
        self.tally.is_some_and(|tally| tally.garbage_left == Some(0))
    }

    /// Whether it ended neither at the cap nor with a finished dig.
    pub fn is_lost(&self) -> bool {
        !self.capped && !self.is_dug()
    }
}
