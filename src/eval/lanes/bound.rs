//! Finds the best placement on a low board without scoring most of them.
//!
//! The heights around a placement bound what it can gain, in small integers. Only the placements whose bound reaches
//! the best score so far are scored in full, which is two or three in a turn.

use std::hint::select_unpredictable;

use fearless_simd::{Level, dispatch, prelude::*};

use super::{
    landing_rows,
    packed_board::{MAX_STACK, PackedBoard, Terms},
    surface::Surface,
    table::{EIGHT_ROWS, LANES, NO_COLUMN, PLACEMENTS, SIDES, placement},
    vector::lookup,
};
use crate::{
    eval::{Feature, Feature::*, PerFeature},
    game::{Board, Piece, Placement},
};

/// The features for which only a lower bound is computed. Their weights must not be positive.
const LOWER_BOUNDED: [Feature; 4] = [RowTransitions, CumulativeWells, HoleDepth, RowsWithHoles];
/// The largest weight in the units of a bound, which keeps every bound within 16 bits.
const UNITS: f32 = 128.0;
const MAX_DIVERSITY: u32 = 5;
/// The most gaps in rows that one piece can close.
const MOST_CLOSED: u8 = 4;
const ILLEGAL: i16 = i16::MIN;

/// Weights for which the bounds hold.
#[derive(Clone, Debug)]
pub struct Bounder {
    weights: PerFeature<f32>,
    units_per_point: f32,
    /// The weights in those units, rounded up.
    coarse: PerFeature<i16>,
}

/// The bound and the landing row of each placement.
#[repr(align(64))]
struct Bounds {
    gain: [i16; LANES],
    y: [u8; LANES],
}

impl Bounder {
    /// A bounder, unless the bounds do not hold for these weights.
    pub fn new(weights: PerFeature<f32>) -> Option<Self> {
        let units_per_point = UNITS / weights.0.iter().fold(0.0, |largest, weight| weight.abs().max(largest));
        let suits = LOWER_BOUNDED.into_iter().all(|feature| weights[feature] <= 0.0)
            && Feature::RESEARCH.into_iter().all(|feature| feature <= Diversity || weights[feature] == 0.0)
            && (1e-20..1e20).contains(&units_per_point);
        let coarse = PerFeature(weights.0.map(|weight| (weight * units_per_point).ceil() as i16));
        suits.then_some(Self { weights, units_per_point, coarse })
    }

    /// Whether the bounds hold on this board.
    #[inline]
    pub fn suits(board: &Board, clearing: bool) -> bool {
        clearing && board.stack_height() <= MAX_STACK && board.full_rows() == 0
    }

    /// The first placement with the highest score, on a board that suits.
    pub fn best(&self, level: Level, board: &Board, piece: Piece) -> Option<(Placement, f32)> {
        dispatch!(level, simd => self.best_in_lanes(simd, board, piece))
    }

    #[inline(always)]
    fn best_in_lanes<S: Simd>(&self, simd: S, board: &Board, piece: Piece) -> Option<(Placement, f32)> {
        let packed = PackedBoard::new(board);
        let before = packed.terms();
        let mut bounds = Bounds { gain: [ILLEGAL; LANES], y: [0; LANES] };
        let highest = self.bound(simd, board, &before, piece, &mut bounds);
        let base = self.base_score(before);
        let (mut best, mut best_score) = (LANES, f32::NEG_INFINITY);
        // Scores that do not wait for each other overlap in the processor, so they are taken in rounds.
        let mut open = bounds.reaching(simd, highest.max(ILLEGAL + 1));
        let mut scored = 0;
        while open != 0 {
            scored |= open;
            while open != 0 {
                let lane = open.trailing_zeros() as usize;
                open &= open - 1;
                let score = packed.score(piece, lane, bounds.y[lane], &self.weights);
                let is_better = (score > best_score) | (score == best_score) & (lane < best);
                (best, best_score) = select_unpredictable(is_better, (lane, score), (best, best_score));
            }
            // The margin covers the cast, and the rounding of floats, which is well under one unit.
            let needed = ((best_score - base) * self.units_per_point - 2.0) as i16;
            open = bounds.reaching(simd, needed.max(ILLEGAL + 1)) & !scored;
        }
        (best < LANES).then(|| (placement(piece, best, bounds.y[best]), best_score))
    }

    /// The score that a bound adds to.
    #[inline(always)]
    fn base_score(&self, before: Terms) -> f32 {
        let diversity = if self.weights[Diversity] > 0.0 { MAX_DIVERSITY } else { 0 };
        let most_saved = self.weights[RowTransitions] * f32::from(2 * MOST_CLOSED);
        Terms { cumulative_wells: 0, diversity, ..before }.added_to(-most_saved, &self.weights)
    }

    /// Fills in the bounds, and returns the highest finite one. A placement that clears a row has none.
    #[inline(always)]
    fn bound<S: Simd>(
        &self,
        simd: S,
        board: &Board,
        before: &Terms,
        piece: Piece,
        bounds: &mut Bounds,
    ) -> i16 {
        let (table, sides) = (&EIGHT_ROWS[piece as usize], &SIDES[piece as usize]);
        let Surface { heights, open_wells, row_gaps, hole_rows } =
            Surface::new(simd, board, before.hole_rows as u8);
        let zero = S::u8s::splat(simd, 0);
        let one = zero + 1;
        let mut highest = S::i16s::splat(simd, ILLEGAL);
        for first in (0..table.len).step_by(S::u8s::LEN) {
            let lanes = first..first + S::u8s::LEN;
            let y = landing_rows(simd, table, heights, lanes.clone());
            let height = S::u8s::from_slice(simd, &table.height[lanes.clone()]);
            let top = y + height;

            let (mut holes, mut runs_of_holes, mut new_hole_row) = (zero, zero, zero);
            let mut wells = zero + before.cumulative_wells as u8;
            for offset in 0..4 {
                let column = S::u8s::from_slice(simd, &table.column[offset][lanes.clone()]);
                let under = lookup(simd, heights, column);
                let bottom = y + S::u8s::from_slice(simd, &table.clearance[offset][lanes.clone()]);
                let gap = column.simd_eq(NO_COLUMN).select(zero, bottom - under);
                holes += gap;
                runs_of_holes += gap.min(one);
                new_hole_row |= gap.min(one) & !lookup(simd, hole_rows, under);
                wells = wells.saturating_sub(lookup(simd, open_wells, column));
            }
            // Each row of the piece splits a gap in two, less one for each side that it may touch.
            let (mut gaps, mut clears) = (height + MOST_CLOSED, zero);
            for offset in 0..4 {
                let row = y + offset as u8;
                for side in [&sides.left, &sides.right] {
                    let beside =
                        lookup(simd, heights, S::u8s::from_slice(simd, &side[offset][lanes.clone()]));
                    gaps -= beside.saturating_sub(row).min(one);
                }
                let cells = S::u8s::from_slice(simd, &sides.cells[offset][lanes.clone()]);
                clears |= lookup(simd, row_gaps, row).simd_eq(cells).select(!zero, zero);
            }

            // No value is negative, so a weight that is rounded up never lowers a bound.
            let weight = &self.coarse;
            let terms = [
                (y + top - one, (weight[LandingHeight] + 1) >> 1),
                (top, weight[PieceTop]),
                (gaps, 2 * weight[RowTransitions]),
                (runs_of_holes, 2 * weight[ColumnTransitions] + weight[HoleDepth]),
                (holes, weight[Holes]),
                (wells, weight[CumulativeWells]),
                (new_hole_row, weight[RowsWithHoles]),
            ];
            let mut gains = [S::i16s::splat(simd, 0); 2];
            for (values, weight) in terms {
                for (gain, values) in gains.iter_mut().zip(halves::<S>(values)) {
                    *gain += values * weight;
                }
            }
            let illegal = halves::<S>(top.saturating_sub(zero + board.rows()));
            let clears = halves::<S>(clears);
            for (half, out) in bounds.gain[lanes.clone()].chunks_exact_mut(S::i16s::LEN).enumerate() {
                let ceiling = illegal[half]
                    .simd_eq(0)
                    .select(S::i16s::splat(simd, i16::MAX), S::i16s::splat(simd, ILLEGAL));
                highest = highest.max(gains[half].min(ceiling));
                clears[half].simd_eq(0).select(gains[half].min(ceiling), ceiling).store_slice(out);
            }
            y.store_slice(&mut bounds.y[lanes]);
        }
        highest.reduce_max()
    }
}

impl Bounds {
    /// The lanes whose bound is at least `gain`, as a bitmask.
    #[inline(always)]
    fn reaching<S: Simd>(&self, simd: S, gain: i16) -> u64 {
        let most = PLACEMENTS[Piece::T as usize].1.next_multiple_of(S::i16s::LEN);
        let mut lanes = 0;
        for (index, gains) in self.gain[..most].chunks_exact(S::i16s::LEN).enumerate() {
            lanes |= S::i16s::from_slice(simd, gains).simd_ge(gain).to_bitmask() << (index * S::i16s::LEN);
        }
        lanes
    }
}

#[inline(always)]
fn halves<S: Simd>(values: S::u8s) -> [S::i16s; 2] {
    let (low, high) = values.widen();
    [low.cast_signed(), high.cast_signed()]
}
