//! Turns the trials of an [`EstimateJob`](super::EstimateJob) into an estimate of the lines per game.
//!
//! The hazard is the chance of losing at each move. Most of it comes from a few rare ways to lose. A small study tends
//! to miss those, so its estimate is too high and its trials agree more than they should. The limits here were chosen
//! for the coverage that `docs/measurements.md` reports.

use serde::Serialize;

use super::{Mean, TrialTotals};
use crate::{Result, refuse};

/// Games go wrong slowly, so trials that count fewer steps than this miss ways to lose.
const ENOUGH_STEPS: f64 = 1000.0;
/// Past this many lines for each move played, losses come mostly from accidents that a study seldom meets.
const MAX_LINES_PER_MOVE: f64 = 1000.0;
/// With a margin over this share of their mean, trials are too skewed for Student's t.
const MAX_MARGIN: f64 = 0.4;
/// The lower bound of a rough estimate lies this many margins away.
const ROUGH_MARGINS: f64 = 3.0;
/// The most that a study is advised to grow by. A tiny study overestimates so much that it would ask for far too many
/// moves.
const MAX_GROWTH: f64 = 1000.0;

/// Lines a game, estimated.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Estimate {
    /// The estimate.
    pub mean_lines: f64,
    /// The 95% interval. For a rough estimate it ends at infinity, which is `null` in JSON.
    pub ci95: [f64; 2],
    /// Whether the study was too small for more than a lower bound. The estimate may then be far too high.
    pub rough: bool,
}

impl Estimate {
    /// Combines the trials of a study, unless too few of them saw a loss.
    pub fn new(trials: &[TrialTotals]) -> Result<Self> {
        let pool = PooledTrials::of(trials)?;
        let rough = pool.shortfall() > 1.0;
        let ci95 = match rough {
            true => [pool.lines(ROUGH_MARGINS).min(MAX_LINES_PER_MOVE * pool.moves), f64::INFINITY],
            false => [pool.lines(1.0), pool.lines(-1.0)],
        };
        Ok(Self { mean_lines: pool.lines(0.0), ci95, rough })
    }

    /// For trials that give a rough estimate, about how many moves would give an upper end.
    pub fn moves_needed(trials: &[TrialTotals]) -> Option<u64> {
        let pool = PooledTrials::of(trials).ok().filter(|pool| pool.shortfall() > 1.0)?;
        // The shortfall is itself unsure, so this leaves room, and keeps one digit.
        let moves = (pool.moves * (2.0 * pool.shortfall()).min(MAX_GROWTH)) as u64;
        Some(moves.next_multiple_of(10u64.pow(moves.max(1).ilog10())))
    }
}

/// The trials of a study, taken together.
struct PooledTrials {
    hazard: f64,
    /// Half the width of the hazard's 95% interval, as a share of it.
    margin: f64,
    /// The mean cells of a lost game's last board.
    cells_left: f64,
    moves: f64,
    steps_per_trial: f64,
}

impl PooledTrials {
    fn of(trials: &[TrialTotals]) -> Result<Self> {
        if trials.iter().filter(|trial| trial.lost > 0.0).count() < 2 {
            refuse!("too_few_copies_lost", "too few copies lost for an estimate; allow more moves");
        }
        let hazard = Mean::of(trials.iter().map(|trial| trial.lost / trial.steps.max(1) as f64));
        let total = |field: fn(&TrialTotals) -> f64| trials.iter().map(field).sum::<f64>();
        Ok(Self {
            hazard: hazard.value,
            margin: hazard.margin / hazard.value,
            cells_left: total(|trial| trial.cells_left) / total(|trial| trial.lost),
            moves: total(|trial| trial.moves as f64),
            steps_per_trial: total(|trial| trial.steps as f64) / trials.len() as f64,
        })
    }

    /// The lines a game if the hazard is this many margins higher than it seems.
    fn lines(&self, margins: f64) -> f64 {
        // The hazard is skewed and cannot be negative, so its interval is made on a log scale.
        let hazard = self.hazard * libm::exp(margins * self.margin);
        // The losing step places nothing, and the cells of the last board never became lines.
        ((4.0 * (1.0 / hazard - 1.0) - self.cells_left) / 10.0).max(0.0)
    }

    /// How many times larger the study must be to have an upper end.
    fn shortfall(&self) -> f64 {
        let of_steps = ENOUGH_STEPS / self.steps_per_trial;
        let of_agreement = (self.margin / MAX_MARGIN) * (self.margin / MAX_MARGIN);
        let of_reach = self.lines(0.0) / (MAX_LINES_PER_MOVE * self.moves);
        of_steps.max(of_agreement).max(of_reach)
    }
}
