//! Training: three optimisers that tune weights, and the trainers of the risk and value networks.
//!
//! A [`Run`] asks for games and is told their results, so the same code serves threads and workers. No step depends on
//! when the run will end. So a finished run can be extended, with the same result as a run that was long from the
//! start.

pub mod annealing;
mod code_tuner;
pub mod cross_entropy;
mod file;
mod fitness;
pub mod genetic;
mod history;
mod learner;
mod method;
mod model_run;
mod named_weights;
mod optimiser;
mod parameters;
pub mod risk;
mod run;
mod run_settings;
mod spec;
pub mod step_report;
mod submission;
mod task;
pub mod value;

pub use code_tuner::{CodeTuner, FitnessRequest, TuningTest, TuningVerdict};
pub use file::{MAX_FILE_BYTES, WeightsFile};
pub use history::{GameEndings, HeldOutResult, History, HistoryPoint};
pub use method::{Method, OptimiserStats, Problem, Proposal};
pub use model_run::ModelRun;
pub use optimiser::{Optimiser, TRAINERS};
pub use run::{Run, greedy};
pub use spec::TrainerSpec;
pub use submission::Submission;
pub use task::{TaskResult, TrainingTask};

/// The limit on the counters of a saved run. No real run comes near it, and sums below it cannot overflow.
const MAX_COUNTER: u64 = 1 << 50;
