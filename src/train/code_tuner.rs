//! Tunes the weights of a user's code. The caller plays the games, because only it can run that code.

use serde::Serialize;

use super::{Optimiser, Problem, TrainerSpec, TrainingTask, genetic::MAX_BOUND};
use crate::{
    Purpose, Result, Seed,
    arena::{GameValues, PairedValues},
    refuse,
};

/// The genetic algorithm searches between plus and minus this, or twice the largest starting weight if that is more.
const MIN_BOUND: f64 = 10.0;
/// The games of a [`TuningTest`]. Both sets of weights together cost about two steps of tuning.
const TEST_GAMES: u64 = 100;

/// Weights whose fitness is wanted.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct FitnessRequest {
    /// The sets of weights.
    pub sets: Vec<Vec<f64>>,
    /// The games that each is to play.
    pub seeds: Vec<Seed>,
}

/// An optimiser, with populations small enough for code that is slower than the engine.
pub struct CodeTuner {
    spec: TrainerSpec,
    start: Vec<f64>,
    optimiser: Optimiser,
    seed: Seed,
    step: u64,
}

impl CodeTuner {
    /// `method` is the name of a trainer.
    pub fn new(method: &str, start: Vec<f64>, seed: Seed) -> Result<Self> {
        if start.is_empty() || !start.iter().all(|weight| weight.is_finite()) {
            refuse!("nothing_to_tune", "there are no weights to tune");
        }
        let bound = start.iter().fold(MIN_BOUND, |bound, weight| bound.max(2.0 * weight.abs()));
        let spec: TrainerSpec = match method {
            "cross-entropy" => "cross-entropy:population=40,elite=8,games=3".parse(),
            "genetic" if bound > MAX_BOUND => refuse!(
                "start_weights_too_large",
                "the genetic algorithm starts from weights of at most {max} in size; scale them down, or use another method",
                MAX_BOUND / 2.0
            ),
            "genetic" => format!("genetic:population=40,games=3,min=-{bound},max={bound}").parse(),
            other => other.parse(),
        }?;
        let optimiser = Optimiser::start(&spec, problem(&spec, &start), seed);
        Ok(Self { spec, start, optimiser, seed, step: 0 })
    }

    /// The games to play next.
    pub fn ask(&self) -> FitnessRequest {
        let (proposal, series) = self.optimiser.ask(problem(&self.spec, &self.start), self.seed, self.step);
        let seeds = (0..proposal.games).map(|game| series.derive(Purpose::Game, game.into())).collect();
        FitnessRequest { sets: proposal.vectors, seeds }
    }

    /// Takes the fitness of each game of each set of [`Self::ask`].
    pub fn tell(&mut self, games: &[Vec<f64>]) -> Result<()> {
        if games.len() != self.ask().sets.len() || games.iter().any(Vec::is_empty) {
            refuse!("wrong_games", "these are not the games that were asked for");
        }
        self.optimiser.tell(problem(&self.spec, &self.start), self.seed, self.step, games);
        self.step += 1;
        Ok(())
    }

    /// The best weights, if tuning ended now.
    pub fn champion(&self) -> Vec<f64> {
        self.optimiser.method().champion()
    }
}

/// How tuned weights did against those that they would replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "lowercase")]
pub enum TuningVerdict {
    /// Better, by more than luck would explain.
    Better,
    /// Worse, by more than luck would explain.
    Worse,
    /// The gap may be luck.
    Unsettled,
    /// Both sets of weights had the same result in every game.
    Identical,
}

/// The old and the new weights, on the same games, which tuning never played.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct TuningTest {
    /// The games that each played.
    pub games: usize,
    /// The mean result with the old weights.
    pub old: f64,
    /// The mean result with the new weights.
    pub new: f64,
    /// Whether the new weights are better.
    pub verdict: TuningVerdict,
}

impl TuningTest {
    /// The seeds of the test's games. They depend on the old weights, because those may have won an earlier test by
    /// luck, and must not get the same games again.
    pub fn seeds(seed: Seed, old_weights: &[f64]) -> Vec<Seed> {
        let first = seed.derive(Purpose::HeldOut, 0);
        let series =
            old_weights.iter().fold(first, |seed, weight| seed.derive(Purpose::HeldOut, weight.to_bits()));
        (0..TEST_GAMES).map(|game| series.derive(Purpose::Game, game)).collect()
    }

    /// Compares the [result](super::TaskResult::each) of each game with the old weights and with the new.
    pub fn judge(task: &TrainingTask, figures: [Vec<f64>; 2]) -> Result<Self> {
        let games = figures[0].len();
        if games == 0 || figures[1].len() != games {
            refuse!("games_differ", "the old and the new weights must play the same games");
        }
        let is_identical = figures[0] == figures[1];
        let [old, new] =
            figures.map(|each| GameValues { are_lengths: !task.rules.is_modern(), ..GameValues::new(each) });
        let means = (old.mean, new.mean);
        let gain = PairedValues::new([new, old]);
        let verdict = match gain.is_settled() {
            _ if is_identical => TuningVerdict::Identical,
            true if gain.mean() > 0.0 => TuningVerdict::Better,
            true => TuningVerdict::Worse,
            false => TuningVerdict::Unsettled,
        };
        Ok(Self { games, old: means.0, new: means.1, verdict })
    }
}

/// Code may add terms that have no weight, so the size of its weights may matter.
fn problem<'a>(spec: &'a TrainerSpec, start: &'a [f64]) -> Problem<'a> {
    Problem { settings: spec.settings(), start, scale_free: false }
}
