//! The noisy cross-entropy method of Szita and Lőrincz: sample from a Gaussian, and refit it to the best.

use serde::{Deserialize, Serialize};

use super::{
    method::{
        Method, OptimiserStats, POPULATION_RECENCY, Problem, Proposal, blend, is_valid, means_and_variances,
        ranking, spread,
    },
    parameters::{GAMES, GENERATIONS, POPULATION, with_shared_params},
    step_report::{Gaussian, StepDetails},
};
use crate::{
    Random,
    arena::Mean,
    params::{Kind, Param, Schema},
};

pub(super) const SCHEMA: Schema = Schema {
    name: "cross-entropy",
    title: "Cross-entropy",
    summary: "Draws random weights from a normal distribution, and moves the distribution towards \
        the weights that play best. It is a strong method to compare others with.",
    params: with_shared_params![
        POPULATION,
        GENERATIONS,
        Param {
            key: "elite",
            label: "Elite",
            help: "How many of the best players the next generation is based on. The default is a fifth \
                of the population.",
            kind: Kind::Integer { min: 1.0, max: 10_000.0 },
            default: "20",
        },
        Param {
            key: "noise",
            label: "Noise",
            help: "Extra variance, which keeps the search from narrowing too soon. It gets smaller with \
                each generation.",
            kind: Kind::Number { min: 0.0, max: 1000.0 },
            default: "1",
        },
        Param { default: "2", ..GAMES },
    ],
    textbook: None,
};

const FIRST_VARIANCE: f64 = 100.0;
/// The generations after which the added noise has halved.
const NOISE_HALF_LIFE: f64 = 20.0;

/// The state of a cross-entropy run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct CrossEntropy {
    population: Vec<Vec<f64>>,
    /// The recent average of the Gaussian's mean.
    result: Vec<f64>,
}

impl CrossEntropy {
    pub(super) fn new(problem: Problem, random: &mut Random) -> Self {
        let variances = vec![FIRST_VARIANCE; problem.start.len()];
        Self {
            population: sample(problem, problem.start, &variances, random),
            result: problem.start.to_vec(),
        }
    }
}

fn sample(problem: Problem, means: &[f64], variances: &[f64], random: &mut Random) -> Vec<Vec<f64>> {
    let mut draw = |(mean, variance): (&f64, &f64)| mean + variance.sqrt() * random.normal();
    (0..problem.population()).map(|_| means.iter().zip(variances).map(&mut draw).collect()).collect()
}

impl Method for CrossEntropy {
    fn ask(&self, problem: Problem) -> Proposal {
        Proposal { vectors: self.population.clone(), games: problem.games() }
    }

    fn tell(
        &mut self,
        problem: Problem,
        step: u64,
        fitness: &[Mean],
        random: &mut Random,
    ) -> (OptimiserStats, StepDetails) {
        let elite = problem.settings.count("elite");
        let gauges = OptimiserStats { spread: Some(spread(&self.population)), ..OptimiserStats::default() };
        let (drawn_means, drawn_variances) = means_and_variances(&self.population);
        let best = ranking(fitness).into_iter().take(elite);
        let (means, mut variances) =
            means_and_variances(&best.map(|index| &self.population[index]).collect::<Vec<_>>());
        let noise = problem.settings.number("noise") / (1.0 + step as f64 / NOISE_HALF_LIFE);
        variances.iter_mut().for_each(|variance| *variance += noise);
        blend(&mut self.result, &means, step, POPULATION_RECENCY);
        self.population = sample(problem, &means, &variances, random);
        let drawn = Gaussian::each(&drawn_means, &drawn_variances);
        (gauges, StepDetails::CrossEntropy { elite, drawn, next: Gaussian::each(&means, &variances) })
    }

    fn champion(&self) -> Vec<f64> {
        self.result.clone()
    }

    fn fits(&self, problem: Problem) -> bool {
        self.population.len() == problem.population()
            && self.population.iter().chain([&self.result]).all(|vector| is_valid(vector, problem))
    }
}
