//! What an optimiser did in one step, for its picture. None of it is saved, and none of it changes a run.

use serde::Serialize;

use super::OptimiserStats;

/// One step of a run.
pub struct StepReport {
    /// The vectors that were tried.
    pub vectors: Vec<Vec<f64>>,
    /// The fitness of each.
    pub fitness: Vec<f64>,
    /// The numbers that the run's history keeps.
    pub gauges: OptimiserStats,
    /// What the method did.
    pub details: StepDetails,
}

/// What each method did with the fitness of its vectors.
pub enum StepDetails {
    /// Simulated annealing.
    Annealing(AnnealingStep),
    /// The genetic algorithm.
    Genetic {
        /// The generation that was judged.
        genomes: Vec<String>,
        /// Where each genome of the next comes from.
        parentage: Vec<Parentage>,
    },
    /// The cross-entropy method.
    CrossEntropy {
        /// How many of the best were kept.
        elite: usize,
        /// How each weight was spread over the samples.
        drawn: Vec<Gaussian>,
        /// What each weight is drawn from next.
        next: Vec<Gaussian>,
    },
}

/// One change that annealing proposed, and whether it was accepted.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct AnnealingStep {
    /// The weights before the change.
    pub weights: Vec<f64>,
    /// The index of the changed weight.
    pub changed: usize,
    /// The proposed value of that weight.
    pub proposed: f64,
    /// The fitness before the change.
    pub fitness_before: f64,
    /// The fitness after the change.
    pub fitness: f64,
    /// The gain in fitness, in the temperature's unit.
    pub delta: f64,
    /// The temperature in this step.
    pub temperature: f64,
    /// The chance that the change had of being accepted.
    pub chance: f64,
    /// Whether the change was kept.
    pub accepted: bool,
}

/// Where a genome comes from. The indices are those of the generation before.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Parentage {
    /// The parent that gave the first `cut` bits.
    pub mother: usize,
    /// The parent that gave the other bits. A genome that simply survived has none.
    pub father: Option<usize>,
    /// The crossover point.
    pub cut: usize,
}

/// A normal distribution.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Gaussian {
    /// The mean.
    pub mean: f64,
    /// The standard deviation.
    pub deviation: f64,
}

impl Gaussian {
    /// The distribution of each weight.
    pub fn each(means: &[f64], variances: &[f64]) -> Vec<Self> {
        means
            .iter()
            .zip(variances)
            .map(|(&mean, variance)| Self { mean, deviation: variance.sqrt() })
            .collect()
    }
}
