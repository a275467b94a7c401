//! What `greedy` weighs in the modern game, beside the features of the research game.

mod feature;
mod move_result;
mod scorer;
mod weighting;

pub use self::{
    feature::{ModernFeature, ModernWeights, PerModernFeature},
    move_result::MoveResult,
    scorer::{ModernTerms, Scorer},
    weighting::{TUNED, WEIGHT_SETS, Weighting},
};
