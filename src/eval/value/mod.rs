//! Value networks: the discounted reward still to come from a position, less a penalty for losing.
//!
//! They have the risk network's layers, and so its integer sums, over inputs of their own.

mod inputs;
mod model;
mod model_kind;
mod shortlist;

use fearless_simd::Simd;

pub use self::{
    inputs::{INPUTS, Inputs, VERSION_1_INPUTS, mirror},
    model::ValueModel,
    model_kind::{ModelKind, POINTS_PER_REWARD},
    shortlist::{ACTIVE, SCORE_STEPS, SCORES, Shortlist, Surroundings},
};
use super::network::Network;
use crate::game::modern::Position;

/// The reward in one unit of a network's output.
pub const OUTPUT_UNIT: f32 = 4.0;

/// A model, laid out for speed.
#[derive(Debug, PartialEq)]
pub struct ValueNetwork {
    model_kind: ModelKind,
    layers: Network,
    shortlist: Option<Shortlist>,
}

impl ValueNetwork {
    /// Prepares a model for play.
    pub fn new(model: &ValueModel) -> Self {
        let layers = Network::with_mirror(&model.weights, mirror);
        Self { model_kind: model.model_kind, layers, shortlist: model.shortlist.clone() }
    }

    /// See [`ValueModel::shortlist`].
    #[inline(always)]
    pub fn shortlist(&self) -> Option<&Shortlist> {
        self.shortlist.as_ref()
    }

    /// The goal and mode that it was trained for.
    pub fn model_kind(&self) -> ModelKind {
        self.model_kind
    }

    /// The value of a position.
    #[inline(always)]
    pub fn value<S: Simd>(&self, simd: S, position: &Position) -> f32 {
        OUTPUT_UNIT * self.layers.forward(simd, Inputs::of(position).active())
    }
}
