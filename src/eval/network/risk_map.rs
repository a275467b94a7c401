//! What a network fears on a board, found by occlusion: change one part of the board, and ask the network again.

use serde::Serialize;

use super::Network;
use crate::{
    eval::plain,
    game::{Board, Cell, Grid, Piece, Placement, WIDTH},
};

/// A cell is reported if it multiplies the risk by at least this much.
const MIN_FACTOR: f32 = 1.1;

/// The safest place for one piece.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct BestReply {
    /// The piece.
    pub piece: Piece,
    /// Where it lands, unless it has no room.
    pub cells: Option<[Cell; 4]>,
    /// The risk of the board that it leaves, which is 1 if it has no room.
    pub risk: f64,
}

impl BestReply {
    /// A reply whose board has this log risk.
    pub fn new(piece: Piece, placement: Option<Placement>, log_risk: f32) -> Self {
        Self { piece, cells: placement.map(Placement::cells), risk: libm::exp(log_risk.into()) }
    }

    fn find(network: &Network, board: &Board, piece: Piece) -> Self {
        let judged =
            board.placements(piece).map(|placement| (placement, network.log_risk(&board.with(placement))));
        let best = judged.min_by(|one, other| one.1.total_cmp(&other.1));
        Self::new(piece, best.map(|best| best.0), best.map_or(0.0, |best| best.1))
    }
}

/// A cell that raises the risk.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct RiskyCell {
    /// Where it is.
    pub cell: Cell,
    /// The board's risk, divided by the risk with this cell filled if it is empty, or emptied if it is filled.
    pub factor: f32,
}

/// The parts of a board that raise its risk, and the risk after each piece.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct RiskMap {
    /// The board.
    pub board: Grid,
    /// Its height.
    pub rows: u8,
    /// Its risk.
    pub risk: f64,
    /// The worst first. Only holes, and the cells on both sides of the surface, are tried.
    pub cells: Vec<RiskyCell>,
    /// For each column, the board's risk, divided by the risk with that column solid and level with its neighbours.
    pub columns: [f32; WIDTH],
    /// For each piece, its safest straight drop.
    pub replies: [BestReply; Piece::ALL.len()],
}

impl RiskMap {
    /// Asks a network about a board.
    pub fn new(network: &Network, board: &Board) -> Self {
        let log_risk = network.log_risk(board);
        let factor_of = |x: usize, column: u32| {
            let mut columns = *board.columns();
            columns[x] = column;
            // The network has never seen a full row, since play removes it at once.
            let mut grid = Grid::from(&Board::from_columns(board.rows(), columns));
            grid.remove_rows(grid.board(board.rows()).full_rows().into());
            libm::expf(log_risk - network.log_risk(&grid.board(board.rows())))
        };
        let mut cells = Vec::new();
        for (x, &column) in board.columns().iter().enumerate() {
            let height = board.height(x);
            for y in (0..board.rows().min(height + 1)).filter(|&y| y + 1 >= height || column >> y & 1 == 0) {
                cells.push(RiskyCell { cell: [x as u8, y], factor: factor_of(x, column ^ 1 << y) });
            }
        }
        cells.retain(|cell| cell.factor >= MIN_FACTOR);
        cells.sort_by(|one, other| other.factor.total_cmp(&one.factor));
        let levelled = |x: usize| {
            // A column at the wall has one neighbour.
            let (left, right) = (x.checked_sub(1).unwrap_or(1), if x + 1 < WIDTH { x + 1 } else { x - 1 });
            plain::below(board.height(left).midpoint(board.height(right)))
        };
        Self {
            board: board.into(),
            rows: board.rows(),
            risk: libm::exp(log_risk.into()),
            cells,
            columns: std::array::from_fn(|x| factor_of(x, levelled(x))),
            replies: Piece::ALL.map(|piece| BestReply::find(network, board, piece)),
        }
    }
}
