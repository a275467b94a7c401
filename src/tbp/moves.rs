//! A move as the protocol spells it: by the centre and orientation of its piece.

use serde::{Deserialize, Serialize};

use super::lenient;
use crate::game::{MAX_HEIGHT, Piece, Placement, WIDTH, modern::Spin, srs};

/// Quarter turns clockwise from the spawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "each is named for where a T points")]
pub enum Orientation {
    North,
    East,
    South,
    West,
}

/// Where a piece is. I, O, S and Z have several locations for the same cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    /// The piece. If it is not the one in hand, the move holds.
    #[serde(rename = "type")]
    pub piece: Piece,
    /// How it is turned.
    #[serde(deserialize_with = "lenient::word")]
    pub orientation: Orientation,
    /// The column of its centre, which is the pivot of the SRS.
    #[serde(deserialize_with = "lenient::whole")]
    pub x: i32,
    /// The row of its centre.
    #[serde(deserialize_with = "lenient::whole")]
    pub y: i32,
}

/// A move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BotMove {
    /// Where the piece locks.
    pub location: Location,
    /// How it arrives. If that is left out, it is with the best spin that it can.
    #[serde(default, deserialize_with = "lenient::known_word")]
    pub spin: Option<Spin>,
}

impl BotMove {
    /// The move that locks a piece there with that spin.
    pub fn new(Placement { piece, rotation, x, y }: Placement, spin: Spin) -> Self {
        use Orientation::{East, North, South, West};
        let (left, low) = corner(piece, rotation);
        let orientation = [North, East, South, West][usize::from(rotation % 4)];
        let location = Location { piece, orientation, x: i32::from(x) - left, y: i32::from(y) - low };
        Self { location, spin: Some(spin) }
    }

    /// Its cells, unless one is outside the field.
    pub fn placement(self) -> Option<Placement> {
        let Location { piece, orientation, x, y } = self.location;
        let (left, low) = corner(piece, orientation as u8);
        let rotation = orientation as u8 % piece.poses().len() as u8;
        let pose = piece.pose(rotation);
        let within = |start: i32, last: u8| u8::try_from(start).ok().filter(|&start| start <= last);
        let x = within(x.checked_add(left)?, WIDTH as u8 - pose.width)?;
        let y = within(y.checked_add(low)?, MAX_HEIGHT - pose.height)?;
        Some(Placement { piece, rotation, x, y })
    }
}

/// The corner of a piece's bounding box, from its centre.
fn corner(piece: Piece, rotation: u8) -> (i32, i32) {
    srs::shape(piece, rotation)
        .iter()
        .fold((0, 0), |(x, y), cell| (x.min(cell.0.into()), y.min(cell.1.into())))
}
