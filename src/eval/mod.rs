//! Judging boards: features, weights, the SIMD kernel and the risk network.

mod evaluator;
mod feature;
mod highlight;
mod lanes;
pub mod network;
pub mod plain;
mod weights;

pub use evaluator::{Evaluator, Kernel, Scored};
pub use feature::{Feature, Features, PerFeature};
pub use highlight::{Mark, highlight};
pub use weights::{HighStack, MAX_WEIGHT, PRESET_NAMES, Policy, Weights};
