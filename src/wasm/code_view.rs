//! What the Code view asks about files, and about the result of tuning.

use wasm_bindgen::prelude::*;

use super::{Reply, Settings, reply};
use crate::train::{Submission, TrainingTask, TuningTest};

/// See [`Submission::read`].
#[wasm_bindgen(js_name = readSubmission, unchecked_return_type = "Rust.Submission")]
pub fn read_submission(file_name: &str, text: &str) -> Reply {
    reply(&Submission::read(file_name, text)?)
}

/// See [`TuningTest::seeds`].
#[wasm_bindgen(js_name = tuningTestSeeds, unchecked_return_type = "Rust.Seed[]")]
pub fn tuning_test_seeds(seed: &str, old_weights: &[f64]) -> Reply {
    reply(&TuningTest::seeds(seed.parse()?, old_weights))
}

/// See [`TuningTest::judge`].
#[wasm_bindgen(js_name = judgeTuning, unchecked_return_type = "Rust.TuningTest")]
pub fn judge_tuning(course: &Settings, old_games: Vec<f64>, new_games: Vec<f64>) -> Reply {
    reply(&TuningTest::judge(&course.with_pairs(TrainingTask::parse)?, [old_games, new_games])?)
}
