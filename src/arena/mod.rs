//! Playing many games, and what can be said about them.

mod bench;
mod job;
mod splitting;
mod statistics;
mod summary;

pub use bench::{signature, workloads};
pub use job::{Job, JobRun, MAX_GAMES, Outcome};
pub use splitting::{Estimate, Study, Trial, TrialRun, TrialTotals};
pub use statistics::Mean;
pub use summary::{Summary, survival};
