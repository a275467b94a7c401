//! What an optimiser did in one step, for its picture. None of it is saved, and none of it changes a run.

#![allow(dead_code, reason = "only the page reads these")]

use serde::Serialize;

/// One step of a run.
pub(crate) struct StepReport {
    /// The vectors that were tried.
    pub vectors: Vec<Vec<f64>>,
    /// The fitness of each.
    pub fitness: Vec<f64>,
    pub workings: StepDetails,
}

/// What a method made of the fitness that it was told.
pub(crate) enum StepDetails {
    Annealing(Nudge),
    Genetic {
        /// The generation that was judged.
        genomes: Vec<String>,
        /// Where each genome of the next comes from.
        brood: Vec<Descent>,
    },
    CrossEntropy {
        /// How many of the best were kept.
        elite: usize,
        /// How each weight was spread over the samples.
        drawn: Vec<Bell>,
        /// What each weight is drawn from next.
        next: Vec<Bell>,
    },
}

/// One of annealing's proposals, and what became of it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub(crate) struct Nudge {
    /// The weights before it.
    pub weights: Vec<f64>,
    /// The index of the one that it changed.
    pub changed: usize,
    /// What it changed that one to.
    pub proposed: f64,
    pub fitness_before: f64,
    pub fitness: f64,
    /// The gain in fitness, in the temperature's unit.
    pub delta: f64,
    pub temperature: f64,
    /// Its chance of being accepted.
    pub chance: f64,
    pub accepted: bool,
}

/// Where a genome comes from. The indices are those of the generation before.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub(crate) struct Descent {
    /// It has her first `cut` bits.
    pub mother: usize,
    /// It has the rest from him. A genome that simply survived has none.
    pub father: Option<usize>,
    pub cut: usize,
}

/// A normal distribution.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub(crate) struct Bell {
    pub mean: f64,
    pub deviation: f64,
}

impl Bell {
    /// One for each weight.
    pub fn each(means: &[f64], variances: &[f64]) -> Vec<Self> {
        means
            .iter()
            .zip(variances)
            .map(|(&mean, variance)| Self { mean, deviation: variance.sqrt() })
            .collect()
    }
}
