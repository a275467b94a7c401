//! What the three optimisers share. They know vectors and fitness, and nothing of Tetris.

use serde::{Deserialize, Serialize};

use super::{
    parameters::{GAMES, POPULATION},
    step_report::StepDetails,
};
use crate::{Random, arena::Mean, params::Settings};

/// The limit on a saved weight. No real run comes near it, and sums of squares below it stay finite.
const MAX_COORDINATE: f64 = 1e100;
/// The `recency` with which the result of a population follows its best members. See [`blend`].
pub(super) const POPULATION_RECENCY: f64 = 6.0;

/// What is being optimised, and how.
#[derive(Clone, Copy, Debug)]
pub struct Problem<'a> {
    /// The trainer's parameters.
    pub settings: &'a Settings,
    /// The vector to start from.
    pub start: &'a [f64],
    /// Whether only a vector's direction matters, as it does when every weight in play is being tuned.
    pub scale_free: bool,
}

impl Problem<'_> {
    pub(super) fn games(self) -> u32 {
        self.settings.count(GAMES.key) as u32
    }

    pub(super) fn population(self) -> usize {
        self.settings.count(POPULATION.key)
    }
}

/// Vectors whose fitness is wanted.
#[derive(Clone, Debug, PartialEq)]
pub struct Proposal {
    /// The vectors.
    pub vectors: Vec<Vec<f64>>,
    /// The games to play with each.
    pub games: u32,
}

/// What an optimiser reports about itself in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct OptimiserStats {
    /// Annealing's temperature.
    pub temperature: Option<f64>,
    /// The share of annealing's recent changes that were accepted.
    pub acceptance: Option<f64>,
    /// The standard deviation of a population's weights, averaged over the weights.
    pub spread: Option<f64>,
}

/// An optimisation method. `tell` always follows `ask`, with one fitness for each vector.
pub trait Method {
    /// The vectors to try next.
    fn ask(&self, problem: Problem) -> Proposal;
    /// Learns from the fitness of each vector in a step, counted from 0.
    fn tell(
        &mut self,
        problem: Problem,
        step: u64,
        fitness: &[Mean],
        random: &mut Random,
    ) -> (OptimiserStats, StepDetails);
    /// The result, if the run ended now.
    fn champion(&self) -> Vec<f64>;
    /// Whether every step is judged on the same games, instead of on fresh ones.
    fn repeats_games(&self, _: Problem) -> bool {
        false
    }
    /// Whether a state that was read from a file fits the problem.
    fn fits(&self, problem: Problem) -> bool;
}

/// Moves a running average towards the vector of a step, which cancels noise. Recent steps count most, and a greater
/// `recency` favours them more.
pub(super) fn blend(average: &mut [f64], vector: &[f64], step: u64, recency: f64) {
    let share = recency / (step as f64 + recency);
    average.iter_mut().zip(vector).for_each(|(average, value)| *average += share * (value - *average));
}

/// The mean and the variance of each coordinate.
pub(super) fn means_and_variances(vectors: &[impl AsRef<[f64]>]) -> (Vec<f64>, Vec<f64>) {
    let count = vectors.len() as f64;
    let of_coordinate = |index: usize| {
        let mean = vectors.iter().map(|vector| vector.as_ref()[index]).sum::<f64>() / count;
        let squares =
            vectors.iter().map(|vector| (vector.as_ref()[index] - mean) * (vector.as_ref()[index] - mean));
        (mean, squares.sum::<f64>() / count)
    };
    (0..vectors[0].as_ref().len()).map(of_coordinate).unzip()
}

pub(super) fn spread(vectors: &[Vec<f64>]) -> f64 {
    let (_, variances) = means_and_variances(vectors);
    variances.iter().map(|variance| variance.sqrt()).sum::<f64>() / variances.len() as f64
}

/// The indices from the fittest to the least fit. Equals keep their order.
pub(super) fn ranking(fitness: &[Mean]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..fitness.len()).collect();
    order.sort_by(|&a, &b| fitness[b].value.total_cmp(&fitness[a].value));
    order
}

pub(super) fn is_valid(vector: &[f64], problem: Problem) -> bool {
    vector.len() == problem.start.len() && vector.iter().all(|value| value.abs() < MAX_COORDINATE)
}
