//! Playing many games, and their statistics.

mod bench;
mod comparison;
mod difference;
mod estimate;
mod game_sample;
mod job;
mod lengths;
mod measurement;
mod result;
mod splitting;
mod statistics;
mod strength;
mod summary;
mod sweep;

pub use bench::{modern_signature, signature, workloads};
pub use comparison::Comparison;
#[cfg(feature = "lab")]
pub(crate) use difference::PairedValues;
pub use difference::{Difference, DifferenceBasis, DifferenceVerdict, GoalFigure, Wording};
pub use estimate::Estimate;
pub use game_sample::{Conditions, GameSample, GameValues};
pub use job::{Job, JobRun, MAX_GAMES};
pub use lengths::length_ci95;
pub use measurement::{Measurement, MeasurementStage, MeasurementStatus, MeasurementWork};
pub use result::GameResult;
pub use splitting::{EstimateJob, Trial, TrialRun, TrialTotals};
pub use statistics::{Mean, share_ci95};
pub use strength::{Evidence, Strength};
pub use summary::{Summary, survival};
pub use sweep::Sweep;
