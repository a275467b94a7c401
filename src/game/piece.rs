//! The seven pieces and their distinct poses.

use std::{fmt, str::FromStr};

use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::WIDTH;
use crate::{Error, Result, error::quoted, refuse};

/// The most pieces that a typed queue may hold.
pub const MAX_QUEUE: usize = 100_000;

/// A tetromino.
#[derive(Clone, Copy, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[allow(missing_docs, reason = "each is named for its shape")]
pub enum Piece {
    I,
    O,
    T,
    S,
    Z,
    J,
    L,
}

/// One rotation of a piece, within its bounding box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose {
    /// The cells of each column, with bit 0 at the bottom of the box.
    pub columns: [u8; 4],
    /// Columns taken.
    pub width: u8,
    /// Rows taken.
    pub height: u8,
}

impl Pose {
    const fn new(columns: [u8; 4]) -> Self {
        let mut width = 0;
        let mut rows = 0;
        while width < 4 && columns[width] != 0 {
            rows |= columns[width];
            width += 1;
        }
        Self { columns, width: width as u8, height: 8 - rows.leading_zeros() as u8 }
    }

    /// The pose after a quarter turn clockwise.
    const fn turned(self) -> Self {
        let mut columns = [0; 4];
        let mut cell = 0;
        while cell < 16 {
            let x = cell / 4;
            let y = cell % 4;
            if self.columns[x] >> y & 1 == 1 {
                columns[y] |= 1 << (self.width as usize - 1 - x);
            }
            cell += 1;
        }
        Self::new(columns)
    }

    /// How many columns the pose can fall in.
    pub const fn positions(self) -> usize {
        WIDTH + 1 - self.width as usize
    }
}

const fn turns(spawn: [u8; 4]) -> [Pose; 4] {
    let first = Pose::new(spawn);
    [first, first.turned(), first.turned().turned(), first.turned().turned().turned()]
}

static POSES: [[Pose; 4]; 7] = [
    turns([0b01, 0b01, 0b01, 0b01]),
    turns([0b11, 0b11, 0, 0]),
    turns([0b01, 0b11, 0b01, 0]),
    turns([0b01, 0b11, 0b10, 0]),
    turns([0b10, 0b11, 0b01, 0]),
    turns([0b11, 0b01, 0b01, 0]),
    turns([0b01, 0b01, 0b11, 0]),
];

impl Piece {
    /// Every piece, in the order of their numbers.
    pub const ALL: [Self; 7] = [Self::I, Self::O, Self::T, Self::S, Self::Z, Self::J, Self::L];

    /// The distinct poses: the SRS spawn pose, then clockwise.
    pub const fn poses(self) -> &'static [Pose] {
        let distinct = match self {
            Self::O => 1,
            Self::I | Self::S | Self::Z => 2,
            Self::T | Self::J | Self::L => 4,
        };
        POSES[self as usize].split_at(distinct).0
    }

    /// The pose after `rotation` quarter turns clockwise.
    #[inline]
    pub fn pose(self, rotation: u8) -> Pose {
        POSES[self as usize][usize::from(rotation % 4)]
    }

    /// The piece's capital letter.
    #[inline]
    pub fn letter(self) -> char {
        char::from(b"IOTSZJL"[self as usize])
    }

    /// The letters of some pieces, as [`Self::parse_queue`] reads them.
    pub fn letters(pieces: &[Self]) -> String {
        pieces.iter().map(|piece| piece.letter()).collect()
    }

    /// The piece that a letter of either case names.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|piece| piece.letter() == letter.to_ascii_uppercase())
    }

    /// Reads a run of letters. Spaces and commas between them are ignored.
    ///
    /// ```
    /// # use stacklab::game::Piece;
    /// assert_eq!(Piece::parse_queue("s, z"), Ok(vec![Piece::S, Piece::Z]));
    /// ```
    pub fn parse_queue(text: &str) -> Result<Vec<Self>> {
        let letters = text.chars().filter(|&letter| !letter.is_whitespace() && letter != ',');
        if letters.clone().nth(MAX_QUEUE).is_some() {
            refuse!("queue_too_long", "a queue may hold at most {max} pieces", MAX_QUEUE);
        }
        letters.map(|letter| letter.encode_utf8(&mut [0; 4]).parse()).collect()
    }
}

impl FromStr for Piece {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().parse().ok().and_then(Self::from_letter) {
            Some(piece) => Ok(piece),
            None => {
                refuse!("not_a_piece", "{text} is not a piece; use one of I, O, T, S, Z, J, L", quoted(text))
            }
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.letter().fmt(f)
    }
}
