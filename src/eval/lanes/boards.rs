//! The kernel's board features for boards that already exist, such as those left by tucks and spins.

use fearless_simd::{Level, dispatch, prelude::*};

use super::{
    measure::{Sum, add_board_terms},
    vector::count,
};
use crate::{
    eval::PerFeature,
    game::{Board, MAX_ROWS, WIDTH},
};

/// The lanes of the widest vector.
const MAX_LANES: usize = 16;

/// Adds to each score the terms from `row_transitions` to `well_depth` of its board, which has [`MAX_ROWS`] rows.
pub fn add_board_scores(level: Level, boards: &[Board], weights: &PerFeature<f32>, scores: &mut [f32]) {
    dispatch!(level, simd => add_in_lanes(simd, boards, weights, scores));
}

#[inline(always)]
fn add_in_lanes<S: Simd>(simd: S, boards: &[Board], weights: &PerFeature<f32>, scores: &mut [f32]) {
    let lanes = S::u32s::LEN;
    let zero = S::u32s::splat(simd, 0);
    for (boards, scores) in boards.chunks(lanes).zip(scores.chunks_mut(lanes)) {
        let mut by_column = [[0; MAX_LANES]; WIDTH];
        for (lane, board) in boards.iter().enumerate() {
            for (cells, &column) in by_column.iter_mut().zip(board.columns()) {
                cells[lane] = column;
            }
        }
        let mut columns = [zero; WIDTH];
        for x in 0..WIDTH {
            columns[x] = S::u32s::from_slice(simd, &by_column[x][..lanes]);
        }
        let mut sum = Sum::<S, u32>::new(simd, weights);
        add_board_terms(simd, &columns, MAX_ROWS, count::<S, u32, WIDTH>(simd, columns), &mut sum);
        let mut totals = [0.0; MAX_LANES];
        sum.store(zero, &mut totals[..lanes]);
        for (score, total) in scores.iter_mut().zip(totals) {
            *score += total;
        }
    }
}
