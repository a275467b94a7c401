//! Simulated annealing: change one weight, and accept a worse result with chance `exp(delta / T)`.

use serde::{Deserialize, Serialize};

use super::{
    method::{Method, OptimiserStats, Problem, Proposal, blend, is_valid},
    parameters::{GAMES, with_shared_params},
    step_report::{AnnealingStep, StepDetails},
};
use crate::{
    Random,
    arena::Mean,
    params::{Kind, Param, Schema, Settings},
};

pub(super) const SCHEMA: Schema = Schema {
    name: "annealing",
    title: "Simulated annealing",
    summary: "Changes one weight a little at each step, and keeps good changes. While the \
        temperature is high, it also keeps some bad changes.",
    params: with_shared_params![
        Param {
            key: "temperature",
            label: "Temperature",
            help: "At the start, a change that lowers the fitness by about this much is often kept. The \
                unit is standard errors in a noise-aware run, and fitness in any other.",
            kind: Kind::Number { min: 0.0, max: 100_000.0 },
            default: "0.3",
        },
        Param {
            key: "cooling",
            label: "Cooling",
            help: "The temperature is multiplied by this after each iteration.",
            kind: Kind::Number { min: 0.5, max: 1.0 },
            default: "0.998",
        },
        Param {
            key: "step",
            label: "Step size",
            help: "The largest change to a weight in one step. A noise-aware run starts with this size, \
                and then adjusts it for each weight.",
            kind: Kind::Number { min: 0.0001, max: 1000.0 },
            default: "3",
        },
        Param {
            key: "iterations",
            label: "Iterations",
            help: "The run ends after this many, or earlier if its budget of pieces is used up.",
            kind: Kind::Integer { min: 1.0, max: 1e9 },
            default: "1000000",
        },
        Param { default: "8", ..GAMES },
        Param {
            key: "noise_aware",
            label: "Noise-aware",
            help: "When on, the old and the new weights play new games at each step, more as the run goes \
                on, and the result is the average of recent weights. When off, every step uses the \
                same games, and the result is the best weights found.",
            kind: Kind::Switch,
            default: "on",
        },
    ],
    textbook: Some(
        "temperature=100,cooling=0.995,step=0.25,iterations=10000,games=1,noise_aware=off,start=annealing-start,\
         features=lines+holes+aggregate_height+max_height+bumpiness,goal=lines_and_pieces,cap=500,test_cap=1000",
    ),
};

/// The length to which weights are scaled when only their direction matters.
const LENGTH: f64 = 10.0;
/// Each weight's step is adjusted until this share of its changes is accepted. It is under one half, because a step
/// that is too small to matter is accepted half the time.
const TARGET_ACCEPTANCE: f64 = 0.35;
/// How fast the logarithm of a step moves towards that share.
const STEP_ADAPTATION: f64 = 0.15;
/// A step may shrink and grow by at most these factors, compared with the first step.
const MAX_STEP_SHRINKAGE: f64 = 100.0;
const MAX_STEP_GROWTH: f64 = 2.0;
/// The games grow with the square root of the iterations, counted in units of this many.
const GAMES_GROWTH_ITERATIONS: f64 = 100.0;
const MAX_GAMES_GROWTH: u32 = 32;
/// About how many standard errors a 95% margin is.
const ERRORS_PER_MARGIN: f64 = 2.0;
/// How closely the result follows the current weights. See [`blend`].
const RECENCY: f64 = 3.0;
/// The reported acceptance rate is a mean over about this many iterations.
const ACCEPTANCE_ITERATIONS: u64 = 100;

/// The state of an annealing run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Annealing {
    current: Vec<f64>,
    challenger: Vec<f64>,
    /// The weight in which the two differ.
    changed: usize,
    /// The step of each weight.
    steps: Vec<f64>,
    temperature: f64,
    acceptance: f64,
    games: u32,
    /// The fitness of `current` and of `result`. It is kept when the games are fixed, so that they are not played
    /// twice.
    known: Option<(f64, f64)>,
    result: Vec<f64>,
}

/// Whether a change in fitness of `delta` is accepted at a temperature.
pub fn accepts(delta: f64, temperature: f64, random: &mut Random) -> bool {
    delta >= 0.0 || random.chance(chance(delta, temperature))
}

fn chance(delta: f64, temperature: f64) -> f64 {
    if delta >= 0.0 { 1.0 } else { libm::exp(delta / temperature) }
}

impl Annealing {
    pub(super) fn new(problem: Problem, random: &mut Random) -> Self {
        let settings = problem.settings;
        let mut annealing = Self {
            current: problem.start.to_vec(),
            challenger: Vec::new(),
            changed: 0,
            steps: vec![settings.number("step"); problem.start.len()],
            temperature: settings.number("temperature"),
            acceptance: 0.0,
            games: problem.games(),
            known: None,
            result: problem.start.to_vec(),
        };
        annealing.propose(problem, random);
        annealing
    }

    fn propose(&mut self, problem: Problem, random: &mut Random) {
        let length = self.current.iter().map(|weight| weight * weight).sum::<f64>().sqrt();
        if problem.scale_free && problem.settings.is_on("noise_aware") && length > 0.0 {
            self.current.iter_mut().for_each(|weight| *weight *= LENGTH / length);
        }
        self.changed = random.below(self.current.len());
        self.challenger.clone_from(&self.current);
        self.challenger[self.changed] += self.steps[self.changed] * (2.0 * random.unit() - 1.0);
    }

    /// Accepts or refuses the challenger, whose gain is `delta` in the temperature's unit.
    fn decide(&self, [fitness, fitness_before]: [f64; 2], delta: f64, random: &mut Random) -> AnnealingStep {
        AnnealingStep {
            weights: self.current.clone(),
            changed: self.changed,
            proposed: self.challenger[self.changed],
            fitness_before,
            fitness,
            delta,
            temperature: self.temperature,
            chance: chance(delta, self.temperature),
            accepted: accepts(delta, self.temperature, random),
        }
    }

    /// Decides on fresh games. The temperature is in standard errors of the difference in fitness.
    fn decide_on_fresh_games(
        &mut self,
        settings: &Settings,
        step: u64,
        [new, old]: [Mean; 2],
        random: &mut Random,
    ) -> AnnealingStep {
        let noise = (new.margin * new.margin + old.margin * old.margin).sqrt() / ERRORS_PER_MARGIN;
        let delta = (new.value - old.value) / if noise > 0.0 { noise } else { 1.0 };
        let change = self.decide([new.value, old.value], delta, random);
        let accepted = change.accepted;
        let factor = libm::exp(STEP_ADAPTATION * (f64::from(u8::from(accepted)) - TARGET_ACCEPTANCE));
        let adapted = self.steps[self.changed] * factor;
        let first_step = settings.number("step");
        self.steps[self.changed] =
            adapted.clamp(first_step / MAX_STEP_SHRINKAGE, first_step * MAX_STEP_GROWTH);
        let growth = (1.0 + step as f64 / GAMES_GROWTH_ITERATIONS).sqrt().min(MAX_GAMES_GROWTH.into());
        self.games = (settings.number(GAMES.key) * growth) as u32;
        blend(&mut self.result, if accepted { &self.challenger } else { &self.current }, step, RECENCY);
        change
    }

    fn decide_on_fixed_games(&mut self, fitness: &[Mean], random: &mut Random) -> AnnealingStep {
        let new = fitness[0].value;
        let (old, best) = self.known.unwrap_or_else(|| (fitness[1].value, fitness[1].value));
        let change = self.decide([new, old], new - old, random);
        if new > best {
            self.result.clone_from(&self.challenger);
        }
        self.known = Some((if change.accepted { new } else { old }, best.max(new)));
        change
    }
}

impl Method for Annealing {
    fn ask(&self, _: Problem) -> Proposal {
        let mut vectors = vec![self.challenger.clone()];
        vectors.extend(self.known.is_none().then(|| self.current.clone()));
        Proposal { vectors, games: self.games }
    }

    fn tell(
        &mut self,
        problem: Problem,
        step: u64,
        fitness: &[Mean],
        random: &mut Random,
    ) -> (OptimiserStats, StepDetails) {
        let settings = problem.settings;
        let change = match settings.is_on("noise_aware") {
            true => self.decide_on_fresh_games(settings, step, [fitness[0], fitness[1]], random),
            false => self.decide_on_fixed_games(fitness, random),
        };
        let accepted = change.accepted;
        if accepted {
            self.current.clone_from(&self.challenger);
        }
        let recent = (step + 1).min(ACCEPTANCE_ITERATIONS) as f64;
        self.acceptance += (f64::from(u8::from(accepted)) - self.acceptance) / recent;
        let gauges = OptimiserStats {
            temperature: Some(self.temperature),
            acceptance: Some(self.acceptance),
            spread: None,
        };
        self.temperature *= settings.number("cooling");
        self.propose(problem, random);
        (gauges, StepDetails::Annealing(change))
    }

    fn champion(&self) -> Vec<f64> {
        self.result.clone()
    }

    fn repeats_games(&self, problem: Problem) -> bool {
        !problem.settings.is_on("noise_aware")
    }

    fn fits(&self, problem: Problem) -> bool {
        let games = problem.games();
        [&self.current, &self.challenger, &self.steps, &self.result]
            .iter()
            .all(|vector| is_valid(vector, problem))
            && self.changed < self.current.len()
            && (games..=MAX_GAMES_GROWTH * games).contains(&self.games)
            && (self.known.is_none() || self.repeats_games(problem))
    }
}
