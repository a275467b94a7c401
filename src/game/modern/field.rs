//! The modern game's board, as ten column bitmasks.

use crate::game::{Board, Falling, Grid, MAX_HEIGHT, Piece, Placement, Ruleset, Space, WIDTH};

/// The rows that show.
pub const SHOWN_ROWS: u8 = 20;
/// Every row of a column.
pub(super) const ALL_ROWS: u64 = (1 << MAX_HEIGHT) - 1;

/// What decides where a new piece appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spawn {
    /// The rule set alone.
    Usual,
    /// The last lock cleared a line, so the rule set may let a blocked piece appear higher.
    AfterClear,
    /// It appears just above this many rows, as in the research game.
    Above(u8),
}

/// Which cells are filled, on a board of 10 by 40. Bit y of column x is the cell `[x, y]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Field {
    /// The bitmask of each column.
    pub columns: [u64; WIDTH],
}

impl Field {
    /// The height of the tallest column.
    #[inline(always)]
    pub fn height(&self) -> u8 {
        (u64::BITS - self.columns.iter().fold(0, |any, column| any | column).leading_zeros()) as u8
    }

    /// The rows with no empty cell, as a bitmask.
    #[inline(always)]
    pub fn full_rows(&self) -> u64 {
        self.columns.iter().fold(u64::MAX, |all, column| all & column)
    }

    /// Where a new piece appears, unless it has no room.
    pub fn spawn(&self, piece: Piece, ruleset: Ruleset, spawn: Spawn) -> Option<Falling> {
        let tables = ruleset.tables();
        let [lowest, highest] = match spawn {
            Spawn::Usual => tables.spawn_rows,
            Spawn::AfterClear => [tables.spawn_rows[0], tables.highest_spawn_after_clear],
            Spawn::Above(rows) => [rows, rows],
        };
        (lowest..highest + 1).find_map(|row| Falling::spawn(piece, row, ruleset).shifted(self, 0, 0))
    }

    /// Fills a placement's cells.
    #[inline(always)]
    pub fn add(&mut self, placement: Placement) {
        // Shifting the pose across all ten columns has no branch that depends on its width.
        let shape = u128::from(u32::from_le_bytes(placement.pose().columns)) << (8 * placement.x);
        for (column, cells) in self.columns.iter_mut().zip(shape.to_le_bytes()) {
            *column |= u64::from(cells) << placement.y;
        }
    }

    /// Takes out the rows of a bitmask.
    #[inline(always)]
    pub fn remove(&mut self, mut rows: u64) {
        while rows != 0 {
            let below = (rows - 1) & !rows;
            for column in &mut self.columns {
                *column = (*column & below) | (*column >> 1 & !below);
            }
            rows = rows >> 1 & !below;
        }
    }

    /// Pushes the stack up by a row of garbage. Returns false if that pushed a cell out of the field.
    #[inline(always)]
    pub fn rise(&mut self, hole: u8) -> bool {
        let fits = self.height() < MAX_HEIGHT;
        for (x, column) in (0..).zip(&mut self.columns) {
            *column = (*column << 1 | u64::from(x != hole)) & ALL_ROWS;
        }
        fits
    }

    /// The research game's board of `rows` rows that starts at row `floor`.
    pub fn window(&self, floor: u8, rows: u8) -> Board {
        Board::from_columns(rows, self.columns.map(|column| (column >> floor) as u32))
    }

    /// Its picture, with no colours.
    pub fn grid(&self) -> Grid {
        let row = |y| self.columns.map(|column| if column >> y & 1 == 1 { b'#' } else { b'.' });
        Grid::from_rows((0..self.height()).map(row))
    }
}

impl Space for Field {
    fn is_free(&self, x: i8, y: i8) -> bool {
        (0..WIDTH as i8).contains(&x)
            && (0..MAX_HEIGHT as i8).contains(&y)
            && self.columns[x as usize] >> y & 1 == 0
    }
}

impl From<&Grid> for Field {
    fn from(grid: &Grid) -> Self {
        let column =
            |x: usize| grid.stack().iter().rev().fold(0, |bits, row| bits << 1 | u64::from(row[x] != b'.'));
        Self { columns: std::array::from_fn(column) }
    }
}

impl From<&Board> for Field {
    fn from(board: &Board) -> Self {
        Self { columns: board.columns().map(u64::from) }
    }
}
