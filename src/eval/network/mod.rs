//! The risk network: how likely a board is to lose.
//!
//! With u the discounted chance of losing from a board between two moves, the network gives ln u. Its sums
//! are of integers, so every platform and SIMD width agrees.

mod inputs;
mod model;
pub mod own;
#[cfg(feature = "modern")]
pub mod risk_map;

use std::sync::Arc;

use fearless_simd::{Level, dispatch, i16x32, i32x16, prelude::*};

pub use self::{
    inputs::{INPUT_KINDS, INPUTS, INPUTS_BY_KIND, Inputs, mirror},
    model::{FIRST_STEPS, HALF, LATER_STEPS, MAX_TOWERS, Model, SECOND, WIDE, later_weights},
};
use crate::game::Board;

/// Added to the output, so that an untrained network starts from a plausible risk.
pub const OFFSET: f32 = -4.0;
/// The highest log risk: even a hopeless board is better than a lost game.
const MAX_LOG_RISK: f32 = -0.01;
/// The discount factor: how much a loss counts if it comes one move later.
pub const DISCOUNT: f32 = 0.97;

/// The 16-bit lanes in a vector, which is how many first-layer units are summed at once.
const LANES: usize = 32;
/// The 32-bit lanes in a vector: pairs of first-layer units, or second-layer units.
const PAIRS: usize = LANES / 2;

/// One vector of weights, aligned so that no load crosses a cache line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
struct Block([i16; LANES]);

/// [`WIDE`] units of the first layer, and the weights that lead on from them.
#[derive(Debug, PartialEq)]
struct Tower {
    /// By input.
    first: Vec<[Block; WIDE / LANES]>,
    /// By pair of first-layer units, with the two weights of each second-layer unit side by side.
    second: Vec<[Block; SECOND / PAIRS]>,
}

impl Tower {
    fn new(first_weights: &[i8], second_weights: &[i16], mirror: fn(usize) -> usize) -> Self {
        let mut first = vec![[Block([0; LANES]); WIDE / LANES]; first_weights.len() / HALF];
        for (input, row) in first.iter_mut().enumerate() {
            let mut weights = [0; WIDE];
            weights[..HALF].copy_from_slice(&first_weights[input * HALF..][..HALF]);
            weights[HALF..].copy_from_slice(&first_weights[mirror(input) * HALF..][..HALF]);
            for (block, weights) in row.iter_mut().zip(weights.as_chunks::<LANES>().0) {
                block.0 = weights.map(i16::from);
            }
        }
        let mut second = vec![[Block([0; LANES]); SECOND / PAIRS]; WIDE / 2];
        for (index, &weight) in second_weights.iter().enumerate() {
            let from = index / SECOND;
            let to = index % SECOND;
            second[from / 2][to / PAIRS].0[to % PAIRS * 2 + from % 2] = weight;
        }
        Self { first, second }
    }

    /// Adds its part to the second layer's sums.
    #[inline(always)]
    fn forward<S: Simd>(&self, simd: S, active: &[u16], second_sums: &mut [i32x16<S>; SECOND / PAIRS]) {
        let mut sums = [i16x32::splat(simd, 0); WIDE / LANES];
        for &input in active {
            for (sum, block) in sums.iter_mut().zip(&self.first[usize::from(input)]) {
                *sum += i16x32::load_array_ref(simd, &block.0);
            }
        }

        // Most units are 0 after the ReLU, so only the pairs that are not get multiplied.
        let mut pairs = [0; WIDE / 2];
        let mut nonzero = 0u64;
        for (index, sum) in sums.into_iter().enumerate() {
            let block: i32x16<S> = sum.max(0).bitcast();
            block.store_slice(&mut pairs[index * PAIRS..][..PAIRS]);
            nonzero |= block.simd_gt(0).to_bitmask() << (index * PAIRS);
        }
        while nonzero != 0 {
            let index = nonzero.trailing_zeros() as usize;
            nonzero &= nonzero - 1;
            let pair: i16x32<S> = i32x16::splat(simd, pairs[index]).bitcast();
            for (sum, block) in second_sums.iter_mut().zip(&self.second[index]) {
                *sum += pair.pairwise_dot_product(i16x32::load_array_ref(simd, &block.0));
            }
        }
    }
}

/// A model, laid out for speed.
#[derive(Debug, PartialEq)]
pub struct Network {
    towers: Vec<Tower>,
    bias: [i32; SECOND],
    output: [i32; SECOND],
}

impl Network {
    /// The network that ships with Stacklab.
    pub fn shipped() -> Arc<Self> {
        super::shipped::risk().expect("the models were checked")
    }

    /// Prepares a model for play.
    pub fn new(model: &Model) -> Self {
        Self::with_mirror(model, mirror)
    }

    /// The same layers over other inputs. `mirror` gives the input that each becomes in a mirror.
    pub(crate) fn with_mirror(model: &Model, mirror: fn(usize) -> usize) -> Self {
        let (second, rest) = model.later.split_at(model.towers() * WIDE * SECOND);
        let layers = model.first.chunks(model.first.len() / model.towers()).zip(second.chunks(WIDE * SECOND));
        let towers = layers.map(|(first, second)| Tower::new(first, second, mirror)).collect();
        let bias = std::array::from_fn(|unit| i32::from(rest[unit]) * FIRST_STEPS as i32);
        Self { towers, bias, output: std::array::from_fn(|unit| rest[SECOND + unit].into()) }
    }

    /// The logarithm of the board's risk. Lower is safer.
    pub fn log_risk(&self, board: &Board) -> f32 {
        self.log_risk_at(Level::new(), board)
    }

    /// [`Self::log_risk`] at a chosen SIMD level.
    pub fn log_risk_at(&self, level: Level, board: &Board) -> f32 {
        let output = dispatch!(level, simd => self.forward(simd, Inputs::of(board).active()));
        (output + OFFSET).min(MAX_LOG_RISK)
    }

    /// How far a board is on the way from empty (0) to lost (1), in log risk. It is not a chance.
    pub fn danger(&self, board: &Board) -> f32 {
        (1.0 - self.log_risk(board) / self.log_risk(&Board::empty(board.rows()))).max(0.0)
    }

    /// The output when these inputs are 1 and the rest are 0.
    #[inline(always)]
    pub(crate) fn forward<S: Simd>(&self, simd: S, active: &[u16]) -> f32 {
        let mut sums = [i32x16::splat(simd, 0); SECOND / PAIRS];
        for tower in &self.towers {
            tower.forward(simd, active, &mut sums);
        }

        let mut floor = [0; SECOND];
        floor[0] = i32::MIN;
        let mut total = i32x16::splat(simd, 0);
        for (index, sum) in sums.into_iter().enumerate() {
            let units = index * PAIRS..(index + 1) * PAIRS;
            let sum = sum + i32x16::from_slice(simd, &self.bias[units.clone()]);
            let active =
                sum.max(i32x16::from_slice(simd, &floor[units.clone()])) >> (FIRST_STEPS as u32).ilog2();
            total += active * i32x16::from_slice(simd, &self.output[units]);
        }
        total.reduce_sum() as f32 / (LATER_STEPS * LATER_STEPS)
    }
}
