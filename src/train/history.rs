//! What a run remembers for its plots, in bounded space.

use serde::{Deserialize, Serialize};

use super::method::OptimiserStats;
use crate::arena::{GameResult, GameSample, GameValues};

const MAX_POINTS: usize = 256;

/// One step of a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct HistoryPoint {
    /// The number of the step, from 1.
    pub step: u64,
    /// The pieces spent on training when it ended.
    pub pieces: u64,
    /// The best fitness among the players that it tried.
    pub best: f64,
    /// The mean fitness of those players.
    pub mean: f64,
    /// The champion's tuned weights.
    pub weights: Vec<f32>,
    /// What the optimiser reported about itself.
    pub gauges: OptimiserStats,
    /// Whether every game reached the piece cap, so that lines cannot tell the players apart.
    pub saturated: bool,
}

/// How the champion did on seeds that training never saw.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct HeldOutResult {
    /// The pieces spent on training by then.
    pub pieces: u64,
    /// Games played.
    pub games: usize,
    /// Games stopped at the cap. If there are any, the means are too low.
    pub capped: usize,
    /// The mean of the run's goal.
    pub fitness: f64,
    /// Its 95% interval.
    pub fitness_ci95: [f64; 2],
    /// The mean lines per game.
    pub mean_lines: f64,
    /// The [95% interval](crate::arena::length_ci95) of `mean_lines`, in which a capped game counts as it stood.
    pub ci95: [f64; 2],
}

impl HeldOutResult {
    /// Sums up a test that was made after `pieces` of training. `fitness` has the run's goal in each game.
    pub(super) fn new(pieces: u64, sample: GameSample, fitness: &GameValues) -> Self {
        let lines = sample.lines();
        Self {
            pieces,
            games: sample.games.len(),
            capped: sample.count(|game| game.capped),
            fitness: fitness.mean,
            fitness_ci95: fitness.ci95(),
            mean_lines: lines.mean,
            ci95: lines.ci95(),
        }
    }
}

/// How the games of a modern run's final test ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct GameEndings {
    /// Games lost.
    pub lost: usize,
    /// Races dug to the end.
    pub finished: usize,
    /// The mean pieces of those races, or 0 if there are none.
    pub pieces_to_dig: f64,
    /// Its 95% interval.
    pub pieces_ci95: [f64; 2],
}

impl GameEndings {
    pub(super) fn of(sample: GameSample) -> Self {
        let pieces = sample.pieces_to_dig();
        Self {
            lost: sample.count(GameResult::is_lost),
            finished: sample.count(GameResult::is_dug),
            pieces_to_dig: pieces.as_ref().map_or(0.0, |pieces| pieces.mean),
            pieces_ci95: pieces.as_ref().map_or([0.0; 2], GameValues::ci95),
        }
    }
}

/// How a run has gone so far.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct History {
    /// Evenly spaced steps, and the latest one.
    pub points: Vec<HistoryPoint>,
    /// Quick held-out tests along the way.
    pub probes: Vec<HeldOutResult>,
}

impl History {
    pub(super) fn add(&mut self, point: HistoryPoint) {
        let stride = point.step.div_ceil(MAX_POINTS as u64).next_power_of_two();
        self.points.retain(|kept| kept.step == 1 || kept.step.is_multiple_of(stride));
        self.points.push(point);
    }
}
