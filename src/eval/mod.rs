//! How good a move or a board is: features, weights, the SIMD kernel, and the networks.

mod evaluator;
mod feature;
pub mod hamming;
mod highlight;
mod lanes;
mod modern_scorer;
mod move_result;
pub mod network;
pub mod plain;
pub mod shipped;
pub mod value;
mod weights;
pub mod worst;

pub use evaluator::{Evaluator, Kernel, Scored};
pub use feature::{Feature, Features, PerFeature};
pub use highlight::{Mark, highlight};
pub use modern_scorer::{ModernScorer, ModernTerms};
pub use move_result::MoveResult;
pub(crate) use weights::WEIGHT;
pub use weights::{HighStack, MAX_WEIGHT, PRESET_NAMES, Policy, TUNED, WEIGHT_SETS, Weights};

/// The index of the first item with the highest key.
pub(crate) fn first_best<K: PartialOrd>(keys: impl IntoIterator<Item = K>) -> Option<usize> {
    let keys = keys.into_iter().enumerate();
    keys.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(index, _)| index)
}
