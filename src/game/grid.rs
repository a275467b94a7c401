//! The board as people see it: each cell remembers the piece that it came from.

use std::fmt;

use serde::{Serialize, Serializer};

use super::{Board, Cell, Placement, WIDTH, notation::EMPTY_ROW};

/// The most rows that any game's stack can have.
pub const MAX_HEIGHT: u8 = 40;

/// A picture of a board: `.` is empty, and `#` or a piece's letter is filled.
/// It prints, and goes into JSON, as its rows from the top of the stack down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, type = "string[]"))]
pub struct Grid {
    /// From the floor up.
    cells: [[u8; WIDTH]; MAX_HEIGHT as usize],
}

impl Default for Grid {
    fn default() -> Self {
        Self { cells: [EMPTY_ROW; MAX_HEIGHT as usize] }
    }
}

impl Grid {
    /// A grid of at most [`MAX_HEIGHT`] rows, listed from the floor up.
    pub(crate) fn from_rows(rows: impl IntoIterator<Item = [u8; WIDTH]>) -> Self {
        let mut grid = Self::default();
        grid.cells.iter_mut().zip(rows).for_each(|(slot, row)| *slot = row);
        grid
    }

    /// The rows from the floor to the top of the stack.
    pub fn stack(&self) -> &[[u8; WIDTH]] {
        let height = self.cells.iter().rposition(|row| *row != EMPTY_ROW).map_or(0, |y| y + 1);
        &self.cells[..height]
    }

    /// How many of the lowest rows look like garbage: grey, with one hole. A row with a piece's colour in it was built
    /// by the player, even if it has one gap.
    pub fn garbage_rows(&self) -> u8 {
        let is_garbage = |row: &&[u8; WIDTH]| {
            row.iter().filter(|&&cell| cell == b'#').count() == WIDTH - 1 && row.contains(&b'.')
        };
        self.cells.iter().take_while(is_garbage).count() as u8
    }

    /// The rows as text, from the top of the stack down.
    pub fn lines(&self) -> Vec<String> {
        self.stack().iter().rev().map(|row| row.iter().copied().map(char::from).collect()).collect()
    }

    /// The rows on one line that suits a link: joined by `/`, and with `X` for `#`.
    pub fn compact(&self) -> String {
        let mut text = String::new();
        for row in self.stack().iter().rev() {
            text.extend((!text.is_empty()).then_some('/'));
            text.extend(row.map(|cell| if cell == b'#' { 'X' } else { char::from(cell) }));
        }
        text
    }

    /// The filled cells, on a board `rows` high.
    pub fn board(&self, rows: u8) -> Board {
        let column = |x| self.cells.iter().rev().fold(0, |bits, row| bits << 1 | u32::from(row[x] != b'.'));
        Board::from_columns(rows, std::array::from_fn(column))
    }

    /// Pushes the stack up by a row of garbage with a hole in this column.
    pub fn rise(&mut self, hole: u8) {
        self.cells.copy_within(..MAX_HEIGHT as usize - 1, 1);
        self.cells[0] = [b'#'; WIDTH];
        self.cells[0][usize::from(hole)] = b'.';
    }

    /// Fills an empty cell, or empties a filled one. Returns whether its row is now full.
    pub fn toggle(&mut self, [x, y]: Cell) -> bool {
        let row = &mut self.cells[usize::from(y)];
        row[usize::from(x)] = if row[usize::from(x)] == b'.' { b'#' } else { b'.' };
        !row.contains(&b'.')
    }

    /// Paints a placement, then removes the rows in the bitmask `cleared`.
    #[inline]
    pub fn place(&mut self, placement: Placement, cleared: u64) {
        for [x, y] in placement.cells() {
            self.cells[usize::from(y)][usize::from(x)] = placement.piece.letter() as u8;
        }
        self.remove_rows(cleared);
    }

    /// Removes the rows in a bitmask.
    #[inline]
    pub fn remove_rows(&mut self, mut cleared: u64) {
        while let Some(y) = cleared.checked_ilog2() {
            self.cells.copy_within(y as usize + 1.., y as usize);
            self.cells[MAX_HEIGHT as usize - 1] = EMPTY_ROW;
            cleared ^= 1 << y;
        }
    }
}

impl From<&Board> for Grid {
    fn from(board: &Board) -> Self {
        let row = |y| board.columns().map(|column| if column >> y & 1 == 1 { b'#' } else { b'.' });
        Self::from_rows((0..board.rows()).map(row))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.lines().join("\n"))
    }
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.lines().serialize(serializer)
    }
}
