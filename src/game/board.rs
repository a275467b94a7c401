//! The board as ten column bitmasks.

use super::{Piece, Placement};

/// Columns on every board.
pub const WIDTH: usize = 10;
/// The height of the shortest board.
pub const MIN_ROWS: u8 = 4;
/// The height of the tallest board.
pub const MAX_ROWS: u8 = 24;

/// Which cells are filled. Bit y of column x is the cell `[x, y]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    columns: [u32; WIDTH],
    rows: u8,
}

impl Board {
    /// An empty board. A height outside [`MIN_ROWS`] to [`MAX_ROWS`] is moved into that range.
    pub fn empty(rows: u8) -> Self {
        Self { columns: [0; WIDTH], rows: rows.clamp(MIN_ROWS, MAX_ROWS) }
    }

    /// A board with these columns, less any cells above its top row.
    pub fn from_columns(rows: u8, columns: [u32; WIDTH]) -> Self {
        let empty = Self::empty(rows);
        Self { columns: columns.map(|column| column & empty.full_column()), ..empty }
    }

    /// The board's height.
    #[inline]
    pub fn rows(&self) -> u8 {
        self.rows
    }

    /// The bitmask of each column.
    #[inline]
    pub fn columns(&self) -> &[u32; WIDTH] {
        &self.columns
    }

    /// The bitmask of a column filled to the top, which is how features see a wall.
    #[inline]
    pub fn full_column(&self) -> u32 {
        (1 << self.rows) - 1
    }

    /// The row just above the highest filled cell of a column.
    #[inline]
    pub fn height(&self, x: usize) -> u8 {
        (u32::BITS - self.columns[x].leading_zeros()) as u8
    }

    /// The height of the tallest column.
    #[inline]
    pub fn stack_height(&self) -> u8 {
        (u32::BITS - self.columns.iter().fold(0, |any, column| any | column).leading_zeros()) as u8
    }

    /// How many cells are filled.
    #[inline]
    pub fn filled_cells(&self) -> u32 {
        self.columns.iter().map(|column| column.count_ones()).sum()
    }

    /// The rows with no empty cell, as a bitmask.
    #[inline]
    pub fn full_rows(&self) -> u32 {
        self.columns.iter().fold(u32::MAX, |all, column| all & column)
    }

    /// Where a pose lands when it falls with its left edge in column `x`, unless it sticks out of the board.
    pub fn land(&self, piece: Piece, rotation: u8, x: u8) -> Option<Placement> {
        let pose = piece.pose(rotation);
        if usize::from(x) >= pose.positions() {
            return None;
        }
        let resting = |offset: usize| {
            self.height(usize::from(x) + offset).saturating_sub(pose.columns[offset].trailing_zeros() as u8)
        };
        let y = (0..pose.width.into()).map(resting).max()?;
        (y + pose.height <= self.rows).then_some(Placement { piece, rotation, x, y })
    }

    /// Every legal placement, in the order that breaks ties: by rotation, then from left to right.
    pub fn placements(&self, piece: Piece) -> impl Iterator<Item = Placement> + use<> {
        let board = *self;
        (0..).zip(piece.poses()).flat_map(move |(rotation, pose)| {
            (0..pose.positions() as u8).filter_map(move |x| board.land(piece, rotation, x))
        })
    }

    /// Adds a legal placement and, if `clearing`, removes the full rows. Returns them as a bitmask.
    #[inline]
    pub fn place(&mut self, placement: Placement, clearing: bool) -> u32 {
        // Shifting the pose across all ten columns has no branch that depends on its width.
        let shape = u128::from(u32::from_le_bytes(placement.pose().columns)) << (8 * placement.x);
        for (column, cells) in self.columns.iter_mut().zip(shape.to_le_bytes()) {
            *column |= u32::from(cells) << placement.y;
        }
        let cleared = if clearing { self.full_rows() } else { 0 };
        let mut left = cleared;
        while left != 0 {
            let below = (left - 1) & !left;
            for column in &mut self.columns {
                *column = (*column & below) | (*column >> 1 & !below);
            }
            left = left >> 1 & !below;
        }
        cleared
    }

    /// The board after a legal placement, with full rows removed.
    #[must_use]
    #[inline]
    pub fn with(mut self, placement: Placement) -> Self {
        self.place(placement, true);
        self
    }

    /// The board seen from behind.
    #[must_use]
    pub fn mirrored(mut self) -> Self {
        self.columns.reverse();
        self
    }
}
