//! Sabotage in a session: changes that are made now, and those that a record repeats.

use super::Session;
use crate::{
    Result,
    game::{Grid, Trouble},
    refuse,
};

/// The highest cell of a column that a visitor may paint. One in the air where pieces appear would win at once.
pub(super) fn highest_paintable(grid: &Grid, x: u8) -> u8 {
    let rows = grid.stack();
    let column = rows.iter().rposition(|row| row[usize::from(x)] != b'.').map_or(0, |y| y + 1);
    column.max(rows.len().saturating_sub(1)) as u8
}

impl Session {
    /// Changes the game at the turn after `pieces` pieces. Later turns and their changes are forgotten.
    pub fn sabotage(&mut self, pieces: u64, trouble: Trouble) -> Result<()> {
        trouble.check(&self.timeline.rules())?;
        let game = &self.timeline.turn_state(pieces)?.game;
        let has_run_ahead = pieces < self.timeline.pieces();
        if !has_run_ahead && self.timeline.ending().is_some() {
            refuse!("sabotage_after_end", "the game has ended, so it cannot be changed");
        }
        if matches!(trouble, Trouble::Deal(_)) && !game.has_next_piece() {
            refuse!("no_next_piece", "the queue has no next piece to replace");
        }
        let mut sabotage = self.sabotage.until(pieces);
        let index = sabotage.all().len();
        sabotage.push(pieces, trouble)?;
        self.sabotage = sabotage;

        self.rewind(pieces)?;
        self.first_cell_in_air.take_if(|&mut first| first >= index);
        self.apply(trouble, index);
        if self.handover.as_ref().is_some_and(|handover| handover.totals.pieces == pieces) {
            self.handover = self.timeline.now.snapshot();
        }
        #[cfg(feature = "lab")]
        if self.agent.code().is_some() {
            self.run_code_again();
        }
        Ok(())
    }

    /// Repeats the record's changes at the present turn.
    #[inline]
    pub(super) fn repeat_sabotage(&mut self) {
        for index in self.sabotage.places_at(self.timeline.pieces()) {
            if self.timeline.ending().is_none() {
                self.apply(self.sabotage.all()[index].1, index);
            }
        }
    }

    fn apply(&mut self, trouble: Trouble, index: usize) {
        if matches!(trouble, Trouble::Toggle([x, y]) if y > highest_paintable(&self.timeline.now.grid, x)) {
            self.first_cell_in_air.get_or_insert(index);
        }
        self.timeline.sabotage(trouble, index);
    }

    /// A snapshot already shows its turn's changes, except for a dealt piece that is still out of sight.
    pub(super) fn repeat_deals(&mut self) {
        for index in self.sabotage.places_at(self.timeline.pieces()) {
            if let (_, deal @ Trouble::Deal(_)) = self.sabotage.all()[index] {
                self.apply(deal, index);
            }
        }
    }

    /// Code can remember turns that have now never happened. A fresh run is shown only those that did.
    #[cfg(feature = "lab")]
    fn run_code_again(&mut self) {
        let first = self.handover.as_ref().map_or(0, |handover| handover.totals.pieces);
        if first < self.timeline.earliest() {
            return self.hand_over();
        }
        self.start_agent();
        for (turn_state, _) in (first..).map_while(|pieces| self.timeline.played(pieces)) {
            self.player.decide(&mut turn_state.game.clone());
        }
    }
}
