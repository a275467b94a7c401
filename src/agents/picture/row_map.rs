//! Maps the rows of a board deep in a search to the rows of the present board, so that a plan can be drawn there.

use crate::{
    agents::Step,
    game::{Cell, Grid, WIDTH},
};

/// From the floor up, a later board has the garbage that rose on the way, then the present rows that were not cleared.
#[derive(Clone, Copy)]
pub struct RowMap {
    /// The rows of garbage that rose on the way, and are still there.
    risen: u32,
    /// Bit y is set unless row y of the present board has been cleared.
    kept: u64,
}

impl RowMap {
    pub const PRESENT: Self = Self { risen: 0, kept: u64::MAX };

    /// The map for `next`, the board that `step` leads to.
    pub fn after(mut self, step: &Step, next: &Grid, clearing: bool) -> Self {
        let mut cells = filled(step.board.stack()) + step.cells.len();
        for (y, row) in step.board.stack().iter().enumerate().rev() {
            let added = step.cells.iter().filter(|cell| usize::from(cell[1]) == y).count();
            if clearing && filled(&[*row]) + added == WIDTH {
                cells -= WIDTH;
                match self.row(y as u8) {
                    Some(row) => self.kept &= !1u64.unbounded_shl(row.into()),
                    None => self.risen -= 1,
                }
            }
        }
        // Any extra cells are new garbage, which has one hole in each row.
        self.risen += (filled(next.stack()).saturating_sub(cells) / (WIDTH - 1)) as u32;
        self
    }

    /// The same cells on the present board, if they lie within its `rows`.
    pub fn trace(self, mut cells: [Cell; 4], rows: u8) -> Option<[Cell; 4]> {
        for [_, y] in &mut cells {
            *y = self.row(*y).filter(|&row| row < rows)?;
        }
        Some(cells)
    }

    /// The present row that row `y` came from. New garbage has none.
    fn row(self, y: u8) -> Option<u8> {
        let below = u32::from(y).checked_sub(self.risen)?;
        let from_there = (0..below).fold(self.kept, |kept, _| kept & kept.wrapping_sub(1));
        Some(from_there.trailing_zeros() as u8)
    }
}

fn filled(rows: &[[u8; WIDTH]]) -> usize {
    rows.as_flattened().iter().filter(|&&cell| cell != b'.').count()
}
