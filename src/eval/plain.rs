//! The reference for every feature: one board at a time, written to be read.

use super::{Feature, Features};
use crate::game::{Board, Placement, WIDTH};

/// One bitmask of cells for each column.
pub type Cells = [u32; WIDTH];

/// Every research feature of a legal placement.
pub fn features(board: &Board, placement: Placement, clearing: bool) -> Features {
    let locked = LockedPiece::new(board, placement, clearing);
    super::PerFeature(Feature::RESEARCH.map(|feature| locked.measure(feature)))
}

/// A placement that has been played.
pub struct LockedPiece {
    /// Where the piece landed.
    pub placement: Placement,
    /// The rows that it cleared, as a bitmask.
    pub cleared: u32,
    /// The board that it left.
    pub board: Board,
}

impl LockedPiece {
    /// Plays `placement` on a copy of `board`.
    pub fn new(board: &Board, placement: Placement, clearing: bool) -> Self {
        let mut board = *board;
        let cleared = board.place(placement, clearing);
        Self { placement, cleared, board }
    }

    /// The value of one feature. A modern feature is 0 here; see [`MoveResult`](super::MoveResult).
    pub fn measure(&self, feature: Feature) -> f32 {
        let Self { placement, cleared, board } = self;
        let count = match feature {
            Feature::LandingHeight => return f32::from(placement.y + placement.top() - 1) / 2.0,
            Feature::PieceTop => placement.top().into(),
            Feature::Lines => cleared.count_ones(),
            Feature::ErodedCells => {
                cleared.count_ones() * placement.cells().iter().map(|[_, y]| cleared >> y & 1).sum::<u32>()
            }
            Feature::RowTransitions => row_transitions(board),
            Feature::ColumnTransitions => count(board.columns().map(|column| column ^ (column << 1 | 1))),
            Feature::Holes => count(holes(board)),
            Feature::CumulativeWells => cumulative_wells(board),
            Feature::HoleDepth => count(cover(board, holes(board))),
            Feature::RowsWithHoles => hole_rows(board).count_ones(),
            Feature::Diversity => (-2..=2).filter(|step| steps(board).contains(step)).count() as u32,
            Feature::AggregateHeight => (0..WIDTH).map(|x| u32::from(board.height(x))).sum(),
            Feature::MaxHeight => board.stack_height().into(),
            Feature::Bumpiness => steps(board).iter().map(|step| step.unsigned_abs()).sum(),
            Feature::WellDepth => count(troughs(board)),
            Feature::SealedCells => count(sealed(board)),
            Feature::SealedCover => count(cover(board, sealed(board))),
            _ => 0,
        };
        count as f32
    }
}

/// How many cells are in the set.
#[inline]
pub fn count(cells: Cells) -> u32 {
    cells.iter().map(|column| column.count_ones()).sum()
}

/// The cells of a column that lie under `height`.
#[inline]
pub fn below(height: u8) -> u32 {
    (1 << height) - 1
}

/// The columns on either side of `x`, where a wall is a full column.
#[inline]
pub fn neighbours(board: &Board, x: usize) -> [u32; 2] {
    [x.wrapping_sub(1), x + 1].map(|x| board.columns().get(x).copied().unwrap_or(board.full_column()))
}

/// The empty cells with a filled cell anywhere above.
#[inline]
pub fn holes(board: &Board) -> Cells {
    std::array::from_fn(|x| below(board.height(x)) & !board.columns()[x])
}

/// The rows that hold a hole, as a bitmask.
pub fn hole_rows(board: &Board) -> u32 {
    holes(board).iter().fold(0, |rows, column| rows | column)
}

/// The filled cells that have one of `cells` anywhere below.
pub fn cover(board: &Board, cells: Cells) -> Cells {
    std::array::from_fn(|x| board.columns()[x] & (cells[x] | cells[x].wrapping_neg()))
}

/// The empty cells between two filled cells or walls.
#[inline]
pub fn wells(board: &Board) -> Cells {
    std::array::from_fn(|x| {
        let [left, right] = neighbours(board, x);
        left & right & !board.columns()[x]
    })
}

/// The cells above each column and below the tops of both its neighbours.
pub fn troughs(board: &Board) -> Cells {
    let height = |x: usize| if x < WIDTH { board.height(x) } else { board.rows() };
    std::array::from_fn(|x| below(height(x.wrapping_sub(1)).min(height(x + 1))) & !below(height(x)))
}

/// How much higher each column is than the one on its left.
pub fn steps(board: &Board) -> [i32; WIDTH - 1] {
    std::array::from_fn(|x| i32::from(board.height(x + 1)) - i32::from(board.height(x)))
}

/// The empty cells that the sky does not reach, even sideways.
pub fn sealed(board: &Board) -> Cells {
    // Only holes can be sealed. Open them from the outside in, until none gives way.
    let mut sealed = holes(board);
    loop {
        let before = sealed;
        let open = |x: usize| before.get(x).map_or(0, |sealed| !sealed & !board.columns()[x]);
        for (x, column) in sealed.iter_mut().enumerate() {
            *column &= !(open(x.wrapping_sub(1)) | open(x + 1) | open(x) << 1 | open(x) >> 1);
        }
        if sealed == before {
            return sealed;
        }
    }
}

fn row_transitions(board: &Board) -> u32 {
    let left_wall = (board.full_column() ^ board.columns()[0]).count_ones();
    left_wall + count(std::array::from_fn(|x| board.columns()[x] ^ neighbours(board, x)[1]))
}

fn cumulative_wells(board: &Board) -> u32 {
    let mut total = 0;
    for (mut falling, column) in wells(board).into_iter().zip(board.columns()) {
        // Each well cell falls until it meets a filled one, and counts once in each row that it passes.
        while falling != 0 {
            total += falling.count_ones();
            falling = falling >> 1 & !column;
        }
    }
    total
}
