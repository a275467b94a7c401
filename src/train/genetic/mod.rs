//! A genetic algorithm on strings of bits, after takuma7/tetris-ai-generator.

mod breeding;
mod coding;
mod parameters;

use serde::{Deserialize, Serialize};

pub(super) use self::parameters::{MAX_BOUND, SCHEMA};
pub use self::{
    breeding::{Selection, breed},
    coding::Coding,
};
use super::{
    method::{
        Method, OptimiserStats, POPULATION_RECENCY, Problem, Proposal, blend, is_valid, means_and_variances,
        ranking, spread,
    },
    step_report::{Parentage, StepDetails},
};
use crate::{Random, arena::Mean, params::Settings};

/// With `average` on, the result follows the best fifth of the population.
const GENOMES_PER_AVERAGED: usize = 5;

/// The state of a genetic run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Genetic {
    /// Each a string of `0` and `1`, with the survivors first.
    pub genomes: Vec<String>,
    result: Vec<f64>,
}

impl Genetic {
    pub(super) fn new(problem: Problem, random: &mut Random) -> Self {
        let coding = parameters::coding(problem.settings);
        let mut genome =
            |_| (0..coding.bits * problem.start.len()).map(|_| ['0', '1'][random.below(2)]).collect();
        let mut genomes: Vec<String> = (0..problem.population()).map(&mut genome).collect();
        let largest = problem.start.iter().fold(0.0, |largest: f64, weight| largest.max(weight.abs()));
        if largest > 0.0 {
            // Starting weights join the population, shrunk to fit the range where that changes nothing.
            let room = coding.max.min(-coding.min);
            let scale = if problem.scale_free && room > 0.0 { (room / largest).min(1.0) } else { 1.0 };
            genomes[0] =
                coding.encode(&problem.start.iter().map(|weight| weight * scale).collect::<Vec<_>>());
        }
        Self { genomes, result: problem.start.to_vec() }
    }

    fn next_generation(
        &self,
        settings: &Settings,
        fitness: &[Mean],
        random: &mut Random,
    ) -> Vec<(String, Parentage)> {
        let [gap, elite_rate, crossover, mutation] =
            ["gap", "elite_rate", "crossover", "mutation"].map(|key| settings.number(key));
        let children = (self.genomes.len() as f64 * gap).round() as usize;
        let kept = self.genomes.len() - children;
        let elite = (kept as f64 * elite_rate).round() as usize;
        let mut order = ranking(fitness);
        for place in elite..kept {
            let drawn = place + random.below(order.len() - place);
            order.swap(place, drawn);
        }
        let survivor = |&mother: &usize| {
            let genome = self.genomes[mother].clone();
            let descent = Parentage { mother, father: None, cut: genome.len() };
            (genome, descent)
        };
        let mut genomes: Vec<_> = order[..kept].iter().map(survivor).collect();

        let values: Vec<f64> = fitness.iter().map(|fitness| fitness.value).collect();
        for pair in parameters::selection(settings).choose(&values, 2 * children, random).as_chunks().0 {
            let parents: [&str; 2] = pair.map(|index: usize| self.genomes[index].as_str());
            let (child, cut) = breed(parents, crossover, mutation, random);
            genomes.push((child, Parentage { mother: pair[0], father: Some(pair[1]), cut }));
        }
        genomes
    }
}

impl Method for Genetic {
    fn ask(&self, problem: Problem) -> Proposal {
        let coding = parameters::coding(problem.settings);
        let vectors = self.genomes.iter().map(|genome| coding.decode(genome)).collect();
        Proposal { vectors, games: problem.games() }
    }

    fn tell(
        &mut self,
        problem: Problem,
        step: u64,
        fitness: &[Mean],
        random: &mut Random,
    ) -> (OptimiserStats, StepDetails) {
        let vectors = self.ask(problem).vectors;
        let order = ranking(fitness);
        if problem.settings.is_on("average") {
            let best: Vec<_> = order[..order.len().div_ceil(GENOMES_PER_AVERAGED)]
                .iter()
                .map(|&index| &vectors[index])
                .collect();
            blend(&mut self.result, &means_and_variances(&best).0, step, POPULATION_RECENCY);
        } else {
            self.result.clone_from(&vectors[order[0]]);
        }
        let (next, parentage) = self.next_generation(problem.settings, fitness, random).into_iter().unzip();
        let genomes = std::mem::replace(&mut self.genomes, next);
        (
            OptimiserStats { spread: Some(spread(&vectors)), ..OptimiserStats::default() },
            StepDetails::Genetic { genomes, parentage },
        )
    }

    fn champion(&self) -> Vec<f64> {
        self.result.clone()
    }

    fn fits(&self, problem: Problem) -> bool {
        let coding = parameters::coding(problem.settings);
        let length = coding.bits * problem.start.len();
        let is_genome =
            |genome: &String| genome.len() == length && genome.bytes().all(|digit| b"01".contains(&digit));
        self.genomes.len() == problem.population()
            && self.genomes.iter().all(is_genome)
            && is_valid(&self.result, problem)
    }
}
