//! A piece on its way down. It has the shapes and centres of the Super Rotation System, and the kicks of its rule set.

use super::{Board, Piece, Placement, Ruleset, WIDTH};

/// Columns to the right, and rows up.
pub(crate) type Offset = (i8, i8);

/// What a falling piece needs to know of the board that it moves on.
pub trait Space {
    /// Whether a cell is within reach and empty.
    fn is_free(&self, x: i8, y: i8) -> bool;
}

impl Space for Board {
    fn is_free(&self, x: i8, y: i8) -> bool {
        // Kicks can lift a piece, but never far above where it spawned.
        (0..WIDTH as i8).contains(&x)
            && (0..self.rows() as i8 + 6).contains(&y)
            && self.columns()[x as usize] >> y & 1 == 0
    }
}

/// The direction of a quarter turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// To the right.
    Clockwise = 1,
    /// To the left.
    Anticlockwise = 3,
}

/// A piece in play: one of its cells, about which the others turn, and its quarter turns from the spawn pose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Falling {
    piece: Piece,
    rotation: u8,
    pivot: Offset,
    ruleset: Ruleset,
}

/// A piece that has turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kicked {
    /// Where it is now.
    pub falling: Falling,
    /// Which of the five kicks had room. 0 is the turn in place.
    pub kick: usize,
}

/// The cells of the spawn pose other than the pivot.
const fn arms(piece: Piece) -> [Offset; 3] {
    match piece {
        Piece::I => [(-1, 0), (1, 0), (2, 0)],
        Piece::O => [(1, 0), (0, 1), (1, 1)],
        Piece::T => [(-1, 0), (1, 0), (0, 1)],
        Piece::S => [(-1, 0), (0, 1), (1, 1)],
        Piece::Z => [(1, 0), (0, 1), (-1, 1)],
        Piece::J => [(-1, 0), (1, 0), (-1, 1)],
        Piece::L => [(-1, 0), (1, 0), (1, 1)],
    }
}

const fn turned((x, y): Offset, rotation: u8) -> Offset {
    [(x, y), (y, -x), (-x, -y), (-y, x)][rotation as usize % 4]
}

/// The cells of a piece, from its pivot.
pub(crate) const fn shape(piece: Piece, rotation: u8) -> [Offset; 4] {
    let [a, b, c] = arms(piece);
    [(0, 0), turned(a, rotation), turned(b, rotation), turned(c, rotation)]
}

impl Falling {
    /// A new piece, just above a board `rows` high.
    pub fn spawn(piece: Piece, rows: u8, ruleset: Ruleset) -> Self {
        Self { piece, rotation: 0, pivot: (4, rows as i8), ruleset }
    }

    /// The rules that it turns by.
    pub fn ruleset(self) -> Ruleset {
        self.ruleset
    }

    /// The piece.
    pub fn piece(self) -> Piece {
        self.piece
    }

    /// Where it would lock if it stopped here.
    pub fn placement(self) -> Placement {
        let cells = self.cells();
        let (x, y) = cells.iter().fold(cells[0], |(x, y), cell| (x.min(cell.0), y.min(cell.1)));
        let rotation = self.rotation % self.piece.poses().len() as u8;
        Placement { piece: self.piece, rotation, x: x as u8, y: y as u8 }
    }

    /// The piece moved, if there is room.
    pub fn shifted(self, board: &impl Space, right: i8, up: i8) -> Option<Self> {
        let moved = Self { pivot: (self.pivot.0.checked_add(right)?, self.pivot.1.checked_add(up)?), ..self };
        moved.cells().into_iter().all(|(x, y)| board.is_free(x, y)).then_some(moved)
    }

    /// The piece turned, at the first of its five kicks that has room.
    pub fn turned(self, board: &impl Space, turn: Direction) -> Option<Self> {
        self.kicked(board, turn).map(|kicked| kicked.falling)
    }

    /// Like [`Self::turned`], and also tells which kick was used.
    pub fn kicked(self, board: &impl Space, turn: Direction) -> Option<Kicked> {
        let turned = Self { rotation: (self.rotation + turn as u8) % 4, ..self };
        let kicks = self.ruleset.tables().kicks[self.piece as usize][usize::from(self.rotation)];
        kicks[usize::from(turn == Direction::Anticlockwise)].into_iter().enumerate().find_map(
            |(kick, (right, up))| {
                let falling = turned.shifted(board, right, up)?;
                Some(Kicked { falling, kick })
            },
        )
    }

    /// The piece as far down as it can fall.
    #[must_use]
    pub fn dropped(mut self, board: &impl Space) -> Self {
        while let Some(lower) = self.shifted(board, 0, -1) {
            self = lower;
        }
        self
    }

    /// The piece turned by half, at the first kick that has room.
    pub fn flipped(self, board: &impl Space) -> Option<Self> {
        let flipped = Self { rotation: (self.rotation + 2) % 4, ..self };
        let kicks = &self.ruleset.tables().half_kicks[self.piece as usize][usize::from(self.rotation)];
        kicks.iter().find_map(|&(right, up)| flipped.shifted(board, right, up))
    }

    /// Whether it has no room to move in any direction.
    pub fn is_immobile(self, board: &impl Space) -> bool {
        [(-1, 0), (1, 0), (0, -1), (0, 1)]
            .into_iter()
            .all(|(right, up)| self.shifted(board, right, up).is_none())
    }

    /// Its quarter turns clockwise from the spawn pose, and the cell about which it turns.
    pub fn pose(self) -> (u8, Offset) {
        (self.rotation, self.pivot)
    }

    fn cells(self) -> [Offset; 4] {
        shape(self.piece, self.rotation)
            .map(|(x, y)| (self.pivot.0.saturating_add(x), self.pivot.1.saturating_add(y)))
    }
}
