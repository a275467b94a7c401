//! The string that names a trainer of weights.

use std::{fmt, str::FromStr};

use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::{
    fitness::Fitness,
    method::Problem,
    optimiser::{Optimiser, TRAINERS, Trainer},
    parameters::{CAP, FEATURES, GAMES, GOAL, POPULATION, START, TEST_CAP, TEST_ROWS},
};
use crate::{
    Error, Message, Random, Result,
    eval::{Feature, MAX_WEIGHT, Policy},
    game::{MAX_ROWS, MIN_ROWS, Mode, Rules},
    message,
    params::{Parts, Schema, Settings},
    refuse,
};

/// The most games in one generation.
const MAX_GENERATION_GAMES: usize = 1_000_000;
/// The default elite is a share of the population, so that a small population needs no other change.
const PLAYERS_PER_ELITE: usize = 5;
/// Weights are rounded to one over this, which keeps links short.
const WEIGHT_STEPS: f64 = 1e6;

/// A checked trainer spec. It prints as it was typed.
#[derive(Clone, Debug, SerializeDisplay, DeserializeFromStr)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, type = "string"))]
pub struct TrainerSpec {
    text: String,
    trainer: &'static Trainer,
    settings: Settings,
    pub(super) fitness: Fitness,
    starting_weights: Policy,
    features: Vec<Feature>,
    /// What each coordinate of the optimiser's vectors stands for.
    tuned: Vec<TunedWeight>,
    /// The starting weights, as such a vector.
    start: Vec<f64>,
}

/// One weight that a trainer tunes.
#[derive(Clone, Copy, Debug)]
struct TunedWeight {
    feature: Feature,
    /// Whether it is in the set for high stacks.
    is_high: bool,
}

impl TunedWeight {
    fn within(self, policy: &mut Policy) -> &mut f64 {
        match self.is_high {
            true => &mut policy.high.as_mut().expect("the spec has a high set").weights[self.feature],
            false => &mut policy[self.feature],
        }
    }
}

impl TrainerSpec {
    /// The trainer's name and parameters.
    pub fn schema(&self) -> &'static Schema {
        &self.trainer.schema
    }

    /// The value of each parameter.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The weights that training starts from.
    pub fn starting_weights(&self) -> &Policy {
        &self.starting_weights
    }

    /// The mode of the training games.
    pub fn mode(&self) -> Mode {
        self.fitness.mode()
    }

    /// The rules that the trainer uses where the user gives none.
    pub fn default_rules(&self) -> Rules {
        if self.mode() != Mode::Research {
            Rules::new(self.mode())
        } else if self.settings.is_textbook() {
            Rules { scoring: self.trainer.textbook_scoring, ..Rules::default() }
        } else {
            Rules::with_rows(self.trainer.rows)
        }
    }

    /// The key of each tuned weight, in the order of the optimiser's vectors.
    pub fn weight_names(&self) -> Vec<String> {
        let name =
            |weight: &TunedWeight| format!("{}{}", if weight.is_high { "high_" } else { "" }, weight.feature);
        self.tuned.iter().map(name).collect()
    }

    /// The problem that the optimiser sees.
    pub fn problem(&self) -> Problem<'_> {
        let policy = self.policy(&vec![0.0; self.start.len()]);
        let mut sets = [policy.weights].into_iter().chain(policy.high.map(|high| high.weights));
        let scale_free =
            sets.all(|weights| weights.terms().count() == 0) && policy.modern_terms().count() == 0;
        Problem { settings: &self.settings, start: &self.start, scale_free }
    }

    /// The trainer's optimiser, before its first step on a problem.
    pub fn optimiser(&self, problem: Problem, random: &mut Random) -> Optimiser {
        (self.trainer.start)(problem, random)
    }

    /// The features that are tuned.
    pub fn features(&self) -> &[Feature] {
        &self.features
    }

    /// The pieces after which a held-out game is stopped.
    pub fn test_cap(&self) -> u64 {
        self.settings.number(TEST_CAP.key) as u64
    }

    /// The pieces after which a training game is stopped.
    pub(super) fn cap(&self) -> u64 {
        self.settings.number(CAP.key) as u64
    }

    /// This spec, changed by the keys that `other` names. A resumed run may repeat only some of its keys.
    pub fn amended(&self, other: &Self) -> Result<Self> {
        if self.schema().name == other.schema().name {
            self.with(&Parts::split(&other.text)?.pairs)
        } else {
            Ok(other.clone())
        }
    }

    /// This spec with another limit on its steps.
    pub(super) fn with_steps(&self, steps: u64) -> Result<Self> {
        self.with(&[(self.trainer.limit, &steps.to_string())])
    }

    fn with(&self, changes: &[(&str, &str)]) -> Result<Self> {
        let mut parts = Parts::split(&self.text)?;
        for &(key, value) in changes {
            parts.set(key, value);
        }
        parts.to_string().parse()
    }

    /// The steps after which a run ends.
    pub(super) fn steps(&self) -> u64 {
        self.settings.number(self.trainer.limit) as u64
    }

    /// The weights that one of the optimiser's vectors stands for.
    pub(crate) fn policy(&self, vector: &[f64]) -> Policy {
        let mut policy = self.starting_weights;
        for (weight, value) in self.tuned.iter().zip(vector) {
            *weight.within(&mut policy) =
                (value.clamp(-MAX_WEIGHT, MAX_WEIGHT) * WEIGHT_STEPS).round() / WEIGHT_STEPS;
        }
        policy
    }

    /// This spec with the usual goal of a modern mode, unless it names a goal.
    pub(super) fn for_mode(self, mode: Option<Mode>) -> Result<Self> {
        match mode.filter(|&mode| mode != Mode::Research) {
            Some(mode) if Parts::split(&self.text)?.get(GOAL.key).is_none() => {
                self.with(&[(GOAL.key, Fitness::usual(mode).name())])
            }
            _ => Ok(self),
        }
    }

    /// Refuses to tune a feature that counts nothing in the goal's mode.
    pub(super) fn check_features(&self) -> Result<()> {
        if let Some(idle) = self.features.iter().find(|feature| !feature.counts_in(self.mode())) {
            let (name, goal) = (idle.name(), self.fitness.name());
            refuse!(
                "feature_without_effect",
                "the feature {name} has no effect with goal={goal}; use goal={other_goal}",
                name,
                goal,
                Fitness::usual(idle.mode()).name()
            );
        }
        Ok(())
    }

    /// One message for each key that is spelled out, but has no effect in the goal's mode.
    pub(super) fn warnings(&self) -> Vec<Message> {
        let is_idle = |key: &str| match Feature::named(key) {
            Some(feature) => !feature.counts_in(self.mode()),
            None => key.eq_ignore_ascii_case(TEST_ROWS.key) && self.mode() != Mode::Research,
        };
        let given = Parts::split(&self.text).expect("the spec was checked").pairs;
        let warning = |(key, value)| {
            message!(
                "idle_with_fitness",
                "{key}={value} has no effect with goal={goal}",
                key,
                value,
                self.fitness.name()
            )
        };
        given.into_iter().filter(|(key, _)| is_idle(key)).map(warning).collect()
    }

    /// The first way in which another spec differs, other than in when it ends.
    pub(super) fn difference(&self, other: &Self) -> Option<&'static str> {
        if self.schema().name != other.schema().name {
            return Some("trainer");
        }
        let pairs = self.settings.values().iter().zip(other.settings.values());
        let mut keys = pairs.filter(|(ours, theirs)| ours != theirs).map(|(ours, _)| ours.0);
        keys.find(|&key| key != self.trainer.limit)
            .or((self.starting_weights != other.starting_weights).then_some(START.key))
    }
}

/// Refuses settings that are each in range, but not together.
fn check_combination(settings: &Settings) -> Result<()> {
    let number = |key| settings.get(key).map(|value| value.number());
    if let (Some(min), Some(max)) = (number("min"), number("max"))
        && min >= max
    {
        refuse!("min_not_below_max", "min must be less than max, but they are {min} and {max}", min, max);
    }
    if let (Some(elite), Some(population)) = (number("elite"), number(POPULATION.key))
        && elite > population
    {
        refuse!(
            "elite_too_large",
            "elite must be at most the population, {population}, not {elite}",
            population,
            elite
        );
    }
    if number(POPULATION.key).unwrap_or(1.0) * settings.number(GAMES.key) > MAX_GENERATION_GAMES as f64 {
        refuse!("generation_too_large", "population x games must be at most {max}", MAX_GENERATION_GAMES);
    }
    if (1..MIN_ROWS.into()).contains(&settings.count(TEST_ROWS.key)) {
        refuse!("test_rows_out_of_range", "test_rows must be 0, or from {min} to {max}", MIN_ROWS, MAX_ROWS);
    }
    Ok(())
}

impl FromStr for TrainerSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = Parts::split(text)?;
        let trainer = &TRAINERS[parts
            .find(message!("trainer", "trainer"), &TRAINERS.each_ref().map(|trainer| trainer.schema.name))?];
        let (overrides, mut pairs): (Vec<_>, Vec<_>) =
            parts.pairs.iter().partition(|(key, _)| Policy::takes(key));
        let check =
            |pairs: &[(&str, &str)]| Settings::check(&trainer.schema, pairs, Some(Policy::keys_in_words()));
        let given = check(&pairs)?;
        let fitness = Fitness::named(given.word(GOAL.key));
        // Of two values for a key the first holds, so these are only defaults.
        pairs.extend(fitness.defaults());
        let elite =
            given.get("elite").map(|_| given.count(POPULATION.key).div_ceil(PLAYERS_PER_ELITE).to_string());
        pairs.extend(elite.as_deref().map(|elite| ("elite", elite)));
        let settings = check(&pairs)?;
        check_combination(&settings)?;

        let mut starting_weights = Policy::new(settings.word(START.key), fitness.mode(), &overrides)?;
        for feature in Feature::ALL.into_iter().filter(|feature| !feature.counts_in(fitness.mode())) {
            starting_weights[feature] = 0.0;
        }
        let features: Vec<_> = settings.members(FEATURES.key, &Feature::ALL).copied().collect();
        // Saved runs depend on this order: the usual set, the set for high stacks, then the modern features.
        let (research, modern) = features.split_at(features.partition_point(|feature| !feature.is_modern()));
        let high = if starting_weights.high.is_some() { research } else { &[] };
        let tuned: Vec<_> = [(research, false), (high, true), (modern, false)]
            .into_iter()
            .flat_map(|(set, is_high)| set.iter().map(move |&feature| TunedWeight { feature, is_high }))
            .collect();
        let start = tuned.iter().map(|weight| *weight.within(&mut starting_weights)).collect();
        Ok(Self {
            text: text.trim().to_owned(),
            trainer,
            fitness,
            settings,
            starting_weights,
            features,
            tuned,
            start,
        })
    }
}

impl fmt::Display for TrainerSpec {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
