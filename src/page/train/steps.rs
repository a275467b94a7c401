//! The steps of a run, as its pictures show them. They are made as the run goes, and are not saved: a run that is
//! played again from its start gives the same ones.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::{
    Result,
    arena::GameResult,
    page::pairs::Pairs,
    train::{
        Run, greedy,
        risk::Lesson,
        step_report::{AnnealingStep, Gaussian, Parentage, StepDetails, StepReport},
    },
};

/// Of a larger population, this many are shown, evenly spaced by rank.
const MAX_MEMBERS: usize = 200;

/// One generation, one of annealing's proposals, or some rounds of a network's learning.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct TrainingStep {
    /// From 1.
    pub(super) number: u64,
    /// The pieces spent on training when it ended. A network counts boards.
    pub(super) pieces: u64,
    /// The spec of the run's result after it.
    pub(super) champion: String,
    /// The network that this spec names, if any. See [`OpenedFile::models`](super::OpenedFile::models).
    pub(super) models: Pairs<String>,
    /// Some of the players that it tried: the best, the middle one and the worst, or annealing's old and new.
    pub(super) contenders: Vec<TriedPlayer>,
    pub(super) picture: StepPicture,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub(super) struct TriedPlayer {
    /// Its place in its generation.
    index: usize,
    spec: String,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(tag = "method", rename_all = "kebab-case")]
pub(super) enum StepPicture {
    Annealing(AnnealingStep),
    Genetic(Generation),
    CrossEntropy(Sampling),
    Network(Box<Lesson>),
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub(super) struct Generation {
    population: usize,
    /// The fittest first.
    members: Vec<Member>,
    /// The members' parents, from the generation before.
    parents: Vec<Member>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub(super) struct Sampling {
    population: usize,
    /// The fittest first.
    members: Vec<Member>,
    /// The ranks below this are the elite.
    elite: usize,
    /// How each weight was spread over the samples.
    drawn: Vec<Gaussian>,
    /// What each weight is drawn from next: the elite's spread, and the added noise.
    next: Vec<Gaussian>,
}

/// One member of a population.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
struct Member {
    /// Its place in its generation.
    index: usize,
    /// 0 for the fittest.
    rank: usize,
    fitness: f64,
    weights: Vec<f64>,
    /// Its bits, in the genetic algorithm.
    genome: String,
    /// Its parents. They are unknown in the first generation, and in the first one after a file is opened.
    descent: Option<Parentage>,
    /// The bits that mutation flipped.
    flips: Vec<usize>,
}

/// Describes each step of a run as it is taken.
#[derive(Default)]
pub struct StepRecorder {
    /// The last generation of genomes, by index, and where each of the next comes from.
    previous: Vec<Member>,
    parentage: Vec<Parentage>,
}

impl StepRecorder {
    /// [`Run::take`], with the step that the games made, unless they were held-out games.
    pub fn take(&mut self, run: &mut Run, games: &[GameResult]) -> Result<Option<TrainingStep>> {
        Ok(run.take(games)?.map(|report| self.describe(run, report)))
    }

    fn describe(
        &mut self,
        run: &Run,
        StepReport { vectors, fitness, details, .. }: StepReport,
    ) -> TrainingStep {
        let contender = |index, weights: &[f64]| TriedPlayer {
            index,
            spec: greedy(&run.spec().policy(weights)).to_string(),
        };
        let population = vectors.len();
        let mut members = ranked(vectors, &fitness);
        let tried = match &details {
            StepDetails::Annealing(change) => {
                vec![contender(0, &change.weights), contender(1, &members[0].weights)]
            }
            _ => spaced(&members, 3).iter().map(|member| contender(member.index, &member.weights)).collect(),
        };
        let picture = match details {
            StepDetails::Annealing(change) => StepPicture::Annealing(change),
            StepDetails::Genetic { genomes, parentage } => {
                members.iter_mut().zip(genomes).for_each(|(member, genome)| member.genome = genome);
                StepPicture::Genetic(self.generation(members, parentage))
            }
            StepDetails::CrossEntropy { elite, drawn, next } => {
                let members = spaced(&members, MAX_MEMBERS);
                StepPicture::CrossEntropy(Sampling { population, members, elite, drawn, next })
            }
        };
        let (champion, models) = (greedy(&run.champion()).to_string(), Pairs::default());
        TrainingStep {
            number: run.step(),
            pieces: run.pieces(),
            champion,
            models,
            contenders: tried,
            picture,
        }
    }

    fn generation(&mut self, all: Vec<Member>, parentage: Vec<Parentage>) -> Generation {
        let mut members = spaced(&all, MAX_MEMBERS);
        let mut parents = BTreeSet::new();
        for member in &mut members {
            let Some(&descent) = self.parentage.get(member.index) else { continue };
            let pair = [descent.mother, descent.father.unwrap_or(descent.mother)];
            let [mother, father] = pair.map(|index| self.previous[index].genome.as_bytes());
            let inherited = mother[..descent.cut].iter().chain(&father[descent.cut..]);
            let bits = inherited.zip(member.genome.as_bytes()).enumerate();
            member.flips = bits.filter(|(_, (was, is))| was != is).map(|(bit, _)| bit).collect();
            member.descent = Some(descent);
            parents.extend(pair);
        }
        let parents = parents.into_iter().map(|index| self.previous[index].clone()).collect();
        let population = all.len();
        *self = Self { previous: all, parentage };
        Generation { population, members, parents }
    }
}

/// The members in their original order, each with its rank. Ties keep that order, as they do in the optimisers.
fn ranked(vectors: Vec<Vec<f64>>, fitness: &[f64]) -> Vec<Member> {
    let member = |(index, weights)| Member { index, fitness: fitness[index], weights, ..Member::default() };
    let mut members: Vec<Member> = vectors.into_iter().enumerate().map(member).collect();
    let mut order: Vec<&mut Member> = members.iter_mut().collect();
    order.sort_by(|a, b| b.fitness.total_cmp(&a.fitness));
    order.into_iter().enumerate().for_each(|(rank, member)| member.rank = rank);
    members
}

/// At most `count` of two or more members, evenly spaced from the fittest to the least fit.
fn spaced(members: &[Member], count: usize) -> Vec<Member> {
    let mut order: Vec<&Member> = members.iter().collect();
    order.sort_by_key(|member| member.rank);
    let count = count.min(order.len());
    (0..count).map(|place| order[place * (order.len() - 1) / (count - 1)].clone()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{arena::Job, train::WeightsFile};

    const QUICK: &str = "games=2,cap=60,test_games=1,test_cap=20";

    fn start(spec: &str) -> Run {
        Run::new(format!("{spec},{QUICK}").parse().unwrap(), &[("seed", "3")]).unwrap()
    }

    fn games_of(run: &Run) -> Vec<GameResult> {
        run.jobs().iter().flat_map(|job| Job::run(job).unwrap()).collect()
    }

    fn steps_of(run: &mut Run) -> Vec<TrainingStep> {
        let mut recorder = StepRecorder::default();
        let mut steps = Vec::new();
        while run.verdict().is_none() {
            let games = games_of(run);
            steps.extend(recorder.take(run, &games).unwrap());
        }
        steps
    }

    #[test]
    fn a_saved_run_gives_its_steps_again() {
        for spec in [
            "annealing:iterations=20",
            "genetic:generations=3,population=9",
            "cross-entropy:generations=2,population=5,goal=dig",
        ] {
            let mut run = start(spec);
            let steps = steps_of(&mut run);
            assert_eq!(steps.last().unwrap().champion, greedy(&run.champion()).to_string());
            let (saved, _) = WeightsFile::parse(&WeightsFile::of_run(&run, None).to_json()).unwrap();
            assert_eq!(steps_of(&mut saved.run.unwrap().rewound().unwrap()), steps, "{spec}");
        }
    }

    #[test]
    fn proposals_follow_each_other_by_the_rule_of_acceptance() {
        let steps =
            steps_of(&mut start("annealing:iterations=150,noise_aware=off,temperature=2,cooling=0.99"));
        let changes: Vec<&AnnealingStep> = steps
            .iter()
            .map(|step| match &step.picture {
                StepPicture::Annealing(change) => change,
                other => panic!("{other:?}"),
            })
            .collect();
        for pair in changes.windows(2) {
            let [change, next] = [pair[0], pair[1]];
            let mut weights = change.weights.clone();
            if change.accepted {
                weights[change.changed] = change.proposed;
            }
            assert_eq!(next.weights, weights);
            assert_eq!(
                next.fitness_before,
                if change.accepted { change.fitness } else { change.fitness_before }
            );
            assert_eq!(next.temperature, change.temperature * 0.99);
            let chance = libm::exp((change.fitness - change.fitness_before) / change.temperature);
            assert_eq!(change.chance, chance.min(1.0));
        }
        let outcomes: BTreeSet<_> =
            changes.iter().map(|change| (change.delta < 0.0, change.accepted)).collect();
        assert_eq!(outcomes, [(false, true), (true, false), (true, true)].into());
    }

    fn generations(spec: &str) -> Vec<Generation> {
        let generation = |step: TrainingStep| match step.picture {
            StepPicture::Genetic(generation) => generation,
            other => panic!("{other:?}"),
        };
        steps_of(&mut start(spec)).into_iter().map(generation).collect()
    }

    #[test]
    fn a_child_is_its_parents_cut_and_mutated() {
        // With these chances the flips are known, so they show that the parents and the cut are the true ones.
        for (mutation, flips) in [(0, 0), (1, 90)] {
            let generations =
                generations(&format!("genetic:generations=3,population=20,mutation={mutation}"));
            assert!(generations[0].members.iter().all(|member| member.descent.is_none()));
            for pair in generations.windows(2) {
                for member in &pair[1].members {
                    let Parentage { mother, father, .. } = member.descent.unwrap();
                    assert_eq!(member.flips.len(), if father.is_some() { flips } else { 0 });
                    for index in father.into_iter().chain([mother]) {
                        let [parent, elder] = [&pair[1].parents, &pair[0].members]
                            .map(|members| members.iter().find(|member| member.index == index).unwrap());
                        assert_eq!((&parent.genome, parent.fitness), (&elder.genome, elder.fitness));
                    }
                }
            }
        }
    }

    #[test]
    fn a_large_population_is_summarised_from_best_to_worst() {
        let Generation { population, members, .. } = &generations("genetic:generations=1,population=500")[0];
        assert_eq!((*population, members.len()), (500, MAX_MEMBERS));
        assert_eq!((members[0].rank, members[MAX_MEMBERS - 1].rank), (0, 499));
        assert!(members.is_sorted_by(|a, b| a.fitness >= b.fitness));
    }

    #[test]
    fn the_next_bell_is_centred_on_the_elite() {
        let step = steps_of(&mut start("cross-entropy:generations=1,population=30")).remove(0);
        let StepPicture::CrossEntropy(Sampling { members, elite, next, .. }) = step.picture else { panic!() };
        assert_eq!((elite, next.len()), (6, 9));
        for (weight, gaussian) in next.iter().enumerate() {
            let sum: f64 = members[..elite].iter().map(|member| member.weights[weight]).sum();
            assert_eq!(gaussian.mean, sum / 6.0);
        }
    }
}
