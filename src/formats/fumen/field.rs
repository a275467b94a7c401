//! A page's field, and what its action does to it before the next page.

use super::layout::*;
use crate::{
    Result,
    game::{Grid, Piece, WIDTH, notation::Row},
    refuse,
};

/// A page's piece, with where it lies, and its flags.
#[derive(Clone, Copy, Default)]
pub struct Action(pub usize);

impl Action {
    pub fn piece(self) -> Option<Piece> {
        Piece::from_letter(SYMBOLS[self.0 % PIECES].into())
    }

    pub fn has(self, flag: usize) -> bool {
        (self.0 / FLAGS_UNIT) & flag != 0
    }

    /// The piece's cells as `[x, row from the top]`. One that is left of the field or above it wraps far out.
    fn cells(self, piece: Piece) -> impl Iterator<Item = [usize; 2]> {
        const QUARTER_TURNS: [u8; ROTATIONS] = [2, 1, 0, 3];
        let turns = QUARTER_TURNS[self.0 / PIECES % ROTATIONS];
        let anchor = self.0 / (PIECES * ROTATIONS) % CELLS;
        // The cell that the format stores, from the bottom left of the pose's box.
        let [anchor_x, anchor_y] = match (piece, turns) {
            (Piece::I, 0 | 2) | (Piece::T | Piece::J | Piece::L, 0) => [1, 0],
            (Piece::I, _) => [0, 2],
            (Piece::O, _) | (Piece::Z, 1 | 3) | (Piece::T | Piece::J | Piece::L, 1) => [0, 1],
            _ => [1, 1],
        };
        (0..).zip(piece.pose(turns).columns).flat_map(move |(x, column)| {
            let filled = (0..u8::BITS as usize).filter(move |y| column >> y & 1 == 1);
            filled.map(move |y| {
                [(anchor % WIDTH + x).wrapping_sub(anchor_x), (anchor / WIDTH + anchor_y).wrapping_sub(y)]
            })
        })
    }
}

/// Indexes into [`SYMBOLS`], in rows from the top down. The last row is the garbage.
#[derive(Default)]
pub struct Field([[u8; WIDTH]; ROWS + 1]);

impl Field {
    /// Changes a run of cells that starts at `first`. Returns its length.
    pub fn change(&mut self, first: usize, run: usize) -> Result<usize> {
        let length = run % CELLS + 1;
        for index in first..first + length {
            let cell = self.0.as_flattened_mut().get_mut(index);
            let value =
                cell.as_ref().and_then(|cell| (usize::from(**cell) + run / CELLS).checked_sub(UNCHANGED));
            match (cell, value) {
                (Some(cell), Some(value)) if value < SYMBOLS.len() => *cell = value as u8,
                _ => refuse!("fumen_field_damaged", "this fumen is damaged: its field does not add up"),
            }
        }
        Ok(length)
    }

    /// Locks the piece and clears the full rows, then raises the garbage and mirrors if the flags say so.
    pub fn lock(&mut self, action: Action) {
        let [rows @ .., garbage] = &mut self.0;
        for [x, y] in action.piece().into_iter().flat_map(|piece| action.cells(piece)) {
            if let Some(cell) = rows.get_mut(y).and_then(|row| row.get_mut(x)) {
                *cell = (action.0 % PIECES) as u8;
            }
        }
        for y in 0..ROWS {
            if !rows[y].contains(&0) {
                rows.copy_within(..y, 1);
                rows[0] = [0; WIDTH];
            }
        }
        if action.has(RISE_FLAG) {
            rows.copy_within(1.., 0);
            rows[ROWS - 1] = std::mem::take(garbage);
        }
        if action.has(MIRROR_FLAG) {
            rows.iter_mut().for_each(|row| row.reverse());
        }
    }

    pub fn has_garbage(&self) -> bool {
        self.0[ROWS] != [0; WIDTH]
    }

    pub fn grid(&self) -> Grid {
        let symbols = |row: &Row| row.map(|value| SYMBOLS[usize::from(value)]);
        Grid::from_rows(self.0[..ROWS].iter().rev().map(symbols))
    }
}
