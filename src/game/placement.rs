//! Where a piece comes to rest.

use super::{Piece, Pose};

/// A cell as `[x, y]`, counted from the left and from the floor.
pub type Cell = [u8; 2];

/// A piece at rest on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    /// The piece.
    pub piece: Piece,
    /// Its index in [`Piece::poses`].
    pub rotation: u8,
    /// Its leftmost column.
    pub x: u8,
    /// Its lowest row.
    pub y: u8,
}

impl Placement {
    /// The shape that it has.
    #[inline]
    pub fn pose(self) -> Pose {
        self.piece.pose(self.rotation)
    }

    /// The row just above its highest cell.
    #[inline]
    pub fn top(self) -> u8 {
        self.y + self.pose().height
    }

    /// Its four cells, by column and then by row.
    #[inline]
    pub fn cells(self) -> [Cell; 4] {
        // Four rows to a column, so a bit's number gives both of its offsets.
        let [a, b, c, d] = self.pose().columns.map(u16::from);
        let mut bits = a | b << 4 | c << 8 | d << 12;
        [(); 4].map(|()| {
            let bit = bits.trailing_zeros() as u8;
            bits &= bits - 1;
            [self.x + bit / 4, self.y + bit % 4]
        })
    }
}

/// What a player does with a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// Where the played piece lands.
    pub placement: Placement,
    /// Whether the dealt piece goes to the hold slot first.
    pub hold: bool,
}
