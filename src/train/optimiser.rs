//! Any one of the three methods of tuning weights.

use serde::{Deserialize, Serialize};

use super::{
    annealing::Annealing,
    cross_entropy::CrossEntropy,
    genetic::Genetic,
    method::{Gauges, Method, Problem, Proposal},
    step_report::StepDetails,
};
use crate::{Random, arena::Mean};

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
    /// The vectors to try next.
    pub fn ask(&self, problem: Problem) -> Proposal {
        self.method().ask(problem)
    }

    /// Learns from the fitness of each vector in step number `step`, counted from 0.
    pub fn tell(&mut self, problem: Problem, step: u64, fitness: &[Mean], random: &mut Random) -> Gauges {
        self.tell_with_workings(problem, step, fitness, random).0
    }

    pub(super) fn tell_with_workings(
        &mut self,
        problem: Problem,
        step: u64,
        fitness: &[Mean],
        random: &mut Random,
    ) -> (Gauges, StepDetails) {
        match self {
            Self::Annealing(method) => method.tell(problem, step, fitness, random),
            Self::Genetic(method) => method.tell(problem, step, fitness, random),
            Self::CrossEntropy(method) => method.tell(problem, step, fitness, random),
        }
    }

    /// The result, were the run to end now.
    pub fn champion(&self) -> Vec<f64> {
        self.method().champion()
    }

    pub(super) fn method(&self) -> &dyn Method {
        match self {
            Self::Annealing(method) => method,
            Self::Genetic(method) => method,
            Self::CrossEntropy(method) => method,
        }
    }
}
