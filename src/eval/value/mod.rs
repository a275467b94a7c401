//! Value networks: the discounted reward still to come from a position, less a penalty for losing.
//!
//! They have the risk network's layers, and so its integer sums, over inputs of their own.

mod aim;
mod inputs;
mod model;

use fearless_simd::Simd;

pub use self::{
    aim::{Aim, Goal, POINTS_PER_REWARD},
    inputs::{INPUTS, Inputs, mirror},
    model::ValueModel,
};
use super::network::Network;
use crate::game::modern::Position;

/// The reward in one unit of a network's output.
pub const OUTPUT_UNIT: f32 = 4.0;

/// A model, laid out for speed.
#[derive(Debug, PartialEq)]
pub struct ValueNetwork {
    aim: Aim,
    layers: Network,
}

impl ValueNetwork {
    /// Prepares a model for play.
    pub fn new(model: &ValueModel) -> Self {
        Self { aim: model.aim, layers: Network::with_mirror(&model.weights, mirror) }
    }

    /// What it plays for.
    pub fn aim(&self) -> Aim {
        self.aim
    }

    /// The value of a position.
    #[inline(always)]
    pub fn value<S: Simd>(&self, simd: S, position: &Position) -> f32 {
        OUTPUT_UNIT * self.layers.forward(simd, Inputs::of(position).active())
    }
}
