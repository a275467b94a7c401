//! The SIMD kernel: each placement of a piece gets one lane, and each column one vector.
//!
//! Features stay integers and the weighted sum has a fixed order, so every SIMD width gives the bits that
//! [`plain`](super::plain) does. Closures are avoided throughout, because one that is not inlined loses the
//! instruction set chosen at run time.

mod boards;
mod bound;
mod measure;
mod packed_board;
mod scores;
mod surface;
mod table;
mod vector;

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};

pub use self::{boards::add_board_scores, bound::Bounder, scores::Scores};
use self::{
    measure::{Sum, add_board_terms},
    table::Table,
    vector::{Lanes, count, lookup},
};
use super::{Feature, PerFeature};
use crate::game::{Board, Piece, WIDTH};

/// Scores every placement of `piece` on all features but the two sealed ones.
pub fn score(
    level: Level,
    board: &Board,
    piece: Piece,
    clearing: bool,
    weights: &PerFeature<f32>,
    scores: &mut Scores,
) {
    dispatch!(level, simd => score_in_narrowest_lanes(simd, board, piece, clearing, weights, scores));
}

#[inline(always)]
fn score_in_narrowest_lanes<S: Simd>(
    simd: S,
    board: &Board,
    piece: Piece,
    clearing: bool,
    weights: &PerFeature<f32>,
    scores: &mut Scores,
) {
    scores.piece = piece;
    let tallest_pose = match piece {
        Piece::O => 2,
        Piece::I => 4,
        _ => 3,
    };
    match board.rows().min(board.stack_height() + tallest_pose) {
        ..=8 => score_lanes::<S, u8>(simd, board, piece, clearing, weights, scores),
        9..=16 => score_lanes::<S, u16>(simd, board, piece, clearing, weights, scores),
        _ => score_lanes::<S, u32>(simd, board, piece, clearing, weights, scores),
    }
}

#[inline(always)]
fn score_lanes<S: Simd, E: Lanes<S>>(
    simd: S,
    board: &Board,
    piece: Piece,
    clearing: bool,
    weights: &PerFeature<f32>,
    scores: &mut Scores,
) {
    let table = E::table(piece);
    let zero = E::splat(simd, 0);
    let one = E::splat(simd, 1);
    let mut heights = [0; 16];
    let mut stack = [zero; WIDTH];
    for x in 0..WIDTH {
        heights[x] = board.height(x);
        stack[x] = E::splat(simd, board.columns()[x]);
    }
    let cells_with_piece = E::splat(simd, board.filled_cells() + 4);

    for first in (0..table.len).step_by(E::Vector::LEN) {
        let lanes = first..first + E::Vector::LEN;
        let y = landing_rows(simd, table, heights, lanes.clone());
        let top = y + E::Vector::from_slice(simd, &table.height[lanes.clone()]);

        // Wasm has no shift by lane, so the piece is lifted by a multiplication.
        let lift = E::power_of_two(simd, y);
        let mut piece_cells = [zero; WIDTH];
        let mut columns = stack;
        let mut full = E::splat(simd, if clearing { u32::MAX } else { 0 });
        for x in 0..WIDTH {
            piece_cells[x] = E::multiply(E::Vector::from_slice(simd, &table.cells[x][lanes.clone()]), lift);
            columns[x] |= piece_cells[x];
            full &= columns[x];
        }
        let illegal = top.saturating_sub(E::splat(simd, board.rows().into()));

        let mut lines = zero;
        let mut eroded = zero;
        if full.simd_ne(zero).any_true() {
            lines = full.count_ones();
            for cells in &mut piece_cells {
                *cells &= full;
            }
            eroded = E::multiply(lines, count::<S, E, WIDTH>(simd, piece_cells));
            while full.simd_ne(zero).any_true() {
                let below = (full - one) & !full;
                for column in &mut columns {
                    *column = (*column & below) | E::step_down(*column, below);
                }
                full = E::step_down(full, below);
            }
        }

        let mut sum = Sum::<S, E>::new(simd, weights);
        sum.add_scaled(Feature::LandingHeight, 0.5, y + top - one);
        sum.add(Feature::PieceTop, top);
        sum.add(Feature::Lines, lines);
        sum.add(Feature::ErodedCells, eroded);
        let filled = cells_with_piece - E::multiply(lines, E::splat(simd, WIDTH as u32));
        add_board_terms(simd, &columns, board.rows(), filled, &mut sum);
        sum.store(illegal, &mut scores.score[lanes.clone()]);
        E::store_wide(y, &mut scores.y[lanes]);
    }
}

/// The row on which the box of each of these placements comes to rest.
#[inline(always)]
fn landing_rows<S: Simd, E: Lanes<S>>(
    simd: S,
    table: &Table<E>,
    heights: [u8; 16],
    lanes: Range<usize>,
) -> E::Vector {
    let mut y = E::splat(simd, 0);
    for offset in 0..4 {
        let under = lookup(simd, heights, E::Vector::from_slice(simd, &table.column[offset][lanes.clone()]));
        y = y.max(under.saturating_sub(E::Vector::from_slice(simd, &table.clearance[offset][lanes.clone()])));
    }
    y
}
