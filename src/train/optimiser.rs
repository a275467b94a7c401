//! The three trainers of weights, and the one driver that steps them.
//!
//! The driver derives every seed, so a caller only plays the games: [`Run`](super::Run) for the engine's weights, and
//! [`CodeTuner`](super::CodeTuner) for the weights of a user's code.

use serde::{Deserialize, Serialize};

use super::{
    TrainerSpec, annealing,
    annealing::Annealing,
    cross_entropy,
    cross_entropy::CrossEntropy,
    genetic,
    genetic::Genetic,
    method::{Method, Problem, Proposal},
    step_report::StepReport,
};
use crate::{Purpose, Random, Seed, arena::Mean, game::Scoring, params::Schema};

/// A trainer of weights: its parameters, its defaults and its constructor.
#[derive(Debug)]
pub struct Trainer {
    /// Its name and parameters.
    pub schema: Schema,
    /// The height of its default board. The board is short, so that games end and fitness can be measured.
    pub(super) rows: u8,
    /// The scoring of its `textbook` preset.
    pub(super) textbook_scoring: Scoring,
    /// The parameter that limits its steps.
    pub(super) limit: &'static str,
    pub(super) start: fn(Problem, &mut Random) -> Optimiser,
}

/// Every trainer of weights.
pub static TRAINERS: [Trainer; 3] = [
    Trainer {
        schema: cross_entropy::SCHEMA,
        rows: 9,
        textbook_scoring: Scoring::Squared,
        limit: "generations",
        start: |problem, random| Optimiser::CrossEntropy(CrossEntropy::new(problem, random)),
    },
    Trainer {
        schema: genetic::SCHEMA,
        rows: 8,
        textbook_scoring: Scoring::Classic,
        limit: "generations",
        start: |problem, random| Optimiser::Genetic(Genetic::new(problem, random)),
    },
    Trainer {
        schema: annealing::SCHEMA,
        rows: 7,
        textbook_scoring: Scoring::Squared,
        limit: "iterations",
        start: |problem, random| Optimiser::Annealing(Annealing::new(problem, random)),
    },
];

/// The state of any optimiser.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "kebab-case")]
pub enum Optimiser {
    /// See [`Annealing`].
    Annealing(Annealing),
    /// See [`Genetic`].
    Genetic(Genetic),
    /// See [`CrossEntropy`].
    CrossEntropy(CrossEntropy),
}

impl Optimiser {
    /// The optimiser of a spec's trainer, before its first step.
    pub(super) fn start(spec: &TrainerSpec, problem: Problem, seed: Seed) -> Self {
        spec.optimiser(problem, &mut seed.derive(Purpose::Optimiser, 0).stream())
    }

    /// The vectors to try in a step, counted from 0, and the seed of their series of games. All vectors play the same
    /// games, so that luck cancels.
    pub(super) fn ask(&self, problem: Problem, seed: Seed, step: u64) -> (Proposal, Seed) {
        let series = if self.method().repeats_games(problem) { 0 } else { step };
        (self.method().ask(problem), seed.derive(Purpose::Training, series))
    }

    /// Takes that step. `games` has, for each vector, the fitness of each of its games.
    pub(super) fn tell(&mut self, problem: Problem, seed: Seed, step: u64, games: &[Vec<f64>]) -> StepReport {
        let vectors = self.method().ask(problem).vectors;
        let fitness: Vec<Mean> = games.iter().map(|games| Mean::of(games.iter().copied())).collect();
        let mut random = seed.derive(Purpose::Optimiser, step + 1).stream();
        let (gauges, details) = self.method_mut().tell(problem, step, &fitness, &mut random);
        StepReport { vectors, fitness: fitness.iter().map(|mean| mean.value).collect(), gauges, details }
    }

    /// The method, for a caller that steps it with its own random numbers.
    pub fn method_mut(&mut self) -> &mut dyn Method {
        match self {
            Self::Annealing(method) => method,
            Self::Genetic(method) => method,
            Self::CrossEntropy(method) => method,
        }
    }

    /// The method, whichever it is.
    pub fn method(&self) -> &dyn Method {
        match self {
            Self::Annealing(method) => method,
            Self::Genetic(method) => method,
            Self::CrossEntropy(method) => method,
        }
    }
}
