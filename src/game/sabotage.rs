//! Changes that a visitor makes to a game in progress.

use super::{
    Cell, Game, Grid, Layout, Mode, Piece, Rules, WIDTH,
    modern::{SHOWN_ROWS, sabotage_holes},
};
use crate::{Result, refuse};

/// One change to a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// Replaces the next piece that will come into the hand.
    Deal(Piece),
    /// Raises this many garbage rows.
    Garbage(u8),
    /// Fills or empties a cell.
    Toggle(Cell),
}

impl Trouble {
    /// The most garbage rows in one change. They are enough to end any game.
    pub const MAX_ROWS: u8 = 24;

    /// The rows in which a cell can be toggled.
    pub fn rows_of(rules: &Rules) -> u8 {
        if rules.is_modern() { SHOWN_ROWS } else { rules.rows }
    }

    /// Refuses a change that does not fit the board.
    pub fn check(self, rules: &Rules) -> Result<()> {
        let rows = Self::rows_of(rules);
        match self {
            Self::Garbage(count) if !(1..=Self::MAX_ROWS).contains(&count) => {
                refuse!("garbage_rows_not_allowed", "garbage must be 1 to {max} rows", Self::MAX_ROWS)
            }
            Self::Toggle([x, y]) if usize::from(x) >= WIDTH || y >= rows => {
                refuse!("cell_off_board", "a cell must have x from 0 to 9, and y from 0 to {top}", rows - 1)
            }
            _ => Ok(()),
        }
    }
}

impl Game {
    /// Makes a [checked](Trouble::check) change to the game and to `grid`, the picture of its board. `index` counts
    /// the earlier changes of the game, so that each rise has holes of its own.
    pub fn sabotage(&mut self, trouble: Trouble, index: usize, grid: &mut Grid) {
        let rules = self.turn.rules;
        let mut garbage_rows = self.stack().map_or(0, |stack| stack.cheese.rows + stack.garbage.rows);
        match trouble {
            Trouble::Deal(piece) => return self.replace_next_piece(piece),
            Trouble::Garbage(rows) => {
                let ceiling = if rules.is_modern() { super::MAX_HEIGHT } else { rules.rows };
                let room = ceiling - grid.stack().len() as u8;
                self.last_lock.is_lost |= rows > room;
                let holes = sabotage_holes(self.garbage_seed, index as u64, rows.min(room));
                holes.for_each(|hole| grid.rise(hole));
                // The new rows lie under those of a race, so the race is not over until they are dug too.
                garbage_rows += rows.min(room);
            }
            Trouble::Toggle(cell) => {
                // The rules allow no full row. Nobody cleared this one, so it counts for nothing.
                if grid.toggle(cell) && rules.clearing {
                    grid.remove_rows(1 << cell[1]);
                    garbage_rows -= u8::from(cell[1] < garbage_rows);
                }
            }
        }
        match self.turn.stack_mut() {
            Some(stack) => {
                stack.field = (&*grid).into();
                if rules.mode == Mode::Cheese {
                    stack.set_cheese_rows(garbage_rows);
                } else {
                    stack.set_garbage_rows(garbage_rows, rules.ruleset);
                }
            }
            None => self.turn.layout = Layout::Board(grid.board(rules.rows)),
        }
    }

    fn replace_next_piece(&mut self, piece: Piece) {
        self.turn.stack_mut().into_iter().for_each(|stack| stack.add_surprises(1));
        if !self.turn.hand.preview.replace_first(piece) {
            self.dealer.replacement = Some(piece);
        }
    }
}
