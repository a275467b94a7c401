//! The cells behind each feature's number.

use serde::Serialize;

use super::{
    Feature,
    plain::{self, Cells, LockedPiece, below},
};
use crate::game::{Board, WIDTH};

/// A cell that a feature counts, and how much it adds. A feature's marks sum to its value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Mark {
    /// Its column.
    pub x: u8,
    /// Its row.
    pub y: u8,
    /// What it adds to the feature.
    pub amount: f32,
}

/// The cells that a research feature counts. Those of a feature [about the move](Feature::is_about_the_move) lie on
/// the board before full rows are removed, and all others on the board after.
pub fn highlight(locked: &LockedPiece, feature: Feature) -> Vec<Mark> {
    let LockedPiece { placement, cleared, board } = locked;
    let columns = board.columns();
    let mut marks = Marks::default();
    let piece_cells = placement.cells().into_iter();
    match feature {
        Feature::LandingHeight | Feature::PieceTop => {
            let [x, y] = piece_cells.max_by_key(|&[_, y]| y).expect("a piece has cells");
            marks.add(x.into(), y, locked.measure(feature));
        }
        Feature::Lines => marks.add_column(0, *cleared),
        Feature::ErodedCells => {
            for [x, y] in piece_cells.filter(|[_, y]| cleared >> y & 1 == 1) {
                marks.add(x.into(), y, cleared.count_ones() as f32);
            }
        }
        // A transition is marked on its empty side.
        Feature::RowTransitions => {
            for side in 0..2 {
                marks.add_cells(std::array::from_fn(|x| plain::neighbours(board, x)[side] & !columns[x]));
            }
        }
        Feature::ColumnTransitions => {
            marks.add_cells(columns.map(|column| !column & column >> 1));
            marks.add_cells(columns.map(|column| !column & (column << 1 | 1) & board.full_column()));
            // The sky has no cell, so a column that touches it is marked on its top one.
            marks.add_cells(columns.map(|column| column & 1 << (board.rows() - 1)));
        }
        Feature::Holes => marks.add_cells(plain::holes(board)),
        Feature::CumulativeWells => {
            for (x, wells) in plain::wells(board).into_iter().enumerate() {
                for y in rows_of(wells) {
                    let run = (0..y).rev().take_while(|under| columns[x] >> under & 1 == 0).count();
                    marks.add(x, y, 1.0 + run as f32);
                }
            }
        }
        Feature::HoleDepth => marks.add_cells(plain::cover(board, plain::holes(board))),
        Feature::RowsWithHoles => {
            let mut unmarked = u32::MAX;
            for (x, holes) in plain::holes(board).into_iter().enumerate() {
                marks.add_column(x, holes & unmarked);
                unmarked &= !holes;
            }
        }
        Feature::Diversity => {
            for x in (-2..=2).filter_map(|step| plain::steps(board).iter().position(|&other| other == step)) {
                marks.add(x + 1, board.height(x + 1).saturating_sub(1), 1.0);
            }
        }
        Feature::AggregateHeight => marks.add_cells(std::array::from_fn(|x| below(board.height(x)))),
        Feature::MaxHeight => {
            let tallest = (0..WIDTH).max_by_key(|&x| board.height(x)).expect("a board has columns");
            marks.add_column(tallest, below(board.height(tallest)));
        }
        Feature::Bumpiness => marks.add_cliffs(board),
        Feature::WellDepth => marks.add_cells(plain::troughs(board)),
        Feature::SealedCells => marks.add_cells(plain::sealed(board)),
        Feature::SealedCover => marks.add_cells(plain::cover(board, plain::sealed(board))),
        _ => {}
    }
    marks.0
}

fn rows_of(column: u32) -> impl Iterator<Item = u8> {
    (0..32).filter(move |y| column >> y & 1 == 1)
}

#[derive(Default)]
pub(super) struct Marks(pub Vec<Mark>);

impl Marks {
    pub fn add(&mut self, x: usize, y: u8, amount: f32) {
        match self.0.iter_mut().find(|mark| (usize::from(mark.x), mark.y) == (x, y)) {
            Some(mark) => mark.amount += amount,
            None => self.0.push(Mark { x: x as u8, y, amount }),
        }
    }

    #[inline(never)]
    pub fn add_column(&mut self, x: usize, column: u32) {
        rows_of(column).for_each(|y| self.add(x, y, 1.0));
    }

    #[inline(never)]
    pub fn add_cells(&mut self, cells: Cells) {
        cells.into_iter().enumerate().for_each(|(x, column)| self.add_column(x, column));
    }

    /// The cells by which a column rises above a neighbour.
    fn add_cliffs(&mut self, board: &Board) {
        for x in 1..WIDTH {
            let left = below(board.height(x - 1));
            let right = below(board.height(x));
            self.add_column(x - 1, left & !right);
            self.add_column(x, right & !left);
        }
    }
}
