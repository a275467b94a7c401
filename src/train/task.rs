//! Games on chosen seeds, with one result for each. The Code view uses them to tune a user's code and to mark a class.

use std::collections::BTreeSet;

use serde::Serialize;

use super::fitness::Fitness;
use crate::{
    Message, Result, Seed,
    agents::AgentSpec,
    arena::{GameResult, Job, JobRun, Mean},
    game::{Mode, Rules},
    message, number,
    params::Kind,
    quoted,
    record::Record,
    refuse,
};

/// The most seeds in a list.
const MAX_SEEDS: usize = 1000;
/// On a board this low even good players lose soon, so that their games tell them apart.
const SHORT_BOARD: u8 = 7;
const CAP: Kind = Kind::Integer { min: 10.0, max: 1e6 };

/// The rules and the cap of some games, and what is measured in them.
///
/// ```
/// # use stacklab::train::TrainingTask;
/// let task = TrainingTask::parse(&[("mode", "modern"), ("cap", "50")])?;
/// let mut run = task.start(&"greedy".parse()?, TrainingTask::parse_seeds("1-3, 70")?)?;
/// run.advance(&mut || false);
/// assert_eq!(task.result_of(run.results()).each.len(), 4);
/// # Ok::<(), stacklab::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct TrainingTask {
    /// The rules.
    pub rules: Rules,
    /// The pieces after which a game is stopped.
    pub cap: u64,
    /// What is measured in each game, in words.
    pub measure: Message,
}

/// The results of some games of a [`TrainingTask`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct TaskResult {
    /// The result of each game. Higher is better.
    pub each: Vec<f64>,
    /// Their mean.
    pub mean: f64,
    /// The fitness of each game: its result, plus a small bonus for lasting that breaks ties.
    pub fitness: Vec<f64>,
    /// The games that were stopped at the cap.
    pub capped: usize,
    /// The pieces of all of them.
    pub pieces: u64,
}

impl TrainingTask {
    /// Reads the rules and `cap`. The research game is on a short board, unless `rows` says otherwise.
    pub fn parse(settings: &[(&str, &str)]) -> Result<Self> {
        let (caps, given): (Vec<_>, Vec<_>) = settings.iter().partition(|setting| setting.0 == "cap");
        let mut rules = Record::parse(&given)?.setup.rules;
        if !rules.is_modern() && given.iter().all(|setting| setting.0 != "rows") {
            rules.rows = SHORT_BOARD;
        }
        let (usual_cap, measure) = match rules.mode {
            Mode::Research => (5000, message!("lines_per_game", "Lines per game")),
            Mode::Cheese => (500, message!("dug_per_piece", "Rows dug per piece")),
            _ => (200, message!("attack_per_allowed_piece", "Attack per piece allowed")),
        };
        let cap = caps.last().map(|(key, text)| CAP.parse(key, text)).transpose()?;
        Ok(Self { rules, cap: cap.map_or(usual_cap, |cap| cap.number() as u64), measure })
    }

    /// Reads seeds and ranges of them, such as `1-20, 77`. A seed that is named again counts once.
    pub fn parse_seeds(list: &str) -> Result<Vec<Seed>> {
        let joined =
            number::in_ascii(list).split(['-', '~', '〜']).map(str::trim).collect::<Vec<_>>().join("-");
        let (mut seeds, mut seen) = (Vec::new(), BTreeSet::new());
        for item in joined.split([',', ';', ' ', '\t', '\r', '\n']).filter(|item| !item.is_empty()) {
            let (first, last) = item.split_once('-').unwrap_or((item, item));
            let (Seed(first), Seed(last)) = (first.parse()?, last.parse()?);
            if last < first {
                refuse!(
                    "seeds_reversed",
                    "the range of seeds {text} must start with the smaller number",
                    quoted(item)
                );
            }
            seeds.extend((first..=last).filter(|&seed| seen.insert(seed)).take(MAX_SEEDS + 1).map(Seed));
            if seeds.len() > MAX_SEEDS {
                refuse!("too_many_seeds", "there may be at most {max} seeds", MAX_SEEDS);
            }
        }
        if seeds.is_empty() {
            refuse!("no_seeds", "seeds must name at least one, as in 1-20");
        }
        Ok(seeds)
    }

    /// Sets up one game for each seed: the one that `stacklab play` plays with it.
    pub fn start(&self, agent: &AgentSpec, seeds: Vec<Seed>) -> Result<JobRun> {
        let Self { rules, cap, .. } = *self;
        let (agent, games) = (agent.clone(), seeds.len() as u32);
        let job = Job { rules, agent, seed: Seed::default(), first: 0, games, cap: Some(cap) };
        Ok(job.start()?.on_seeds(seeds))
    }

    /// Sums up the games that were played.
    pub fn result_of(&self, games: &[GameResult]) -> TaskResult {
        let Self { rules, cap, .. } = self;
        let usual = Fitness::usual(rules.mode);
        let each: Vec<f64> = games.iter().map(|game| usual.measure(game, rules, *cap)).collect();
        let fitness = |game: &GameResult| match rules.mode {
            Mode::Research => usual.measure(game, rules, *cap) + game.pieces as f64 / (*cap as f64 + 1.0),
            _ => usual.of_game(game, rules, *cap),
        };
        TaskResult {
            mean: Mean::of(each.iter().copied()).value,
            each,
            fitness: games.iter().map(fitness).collect(),
            capped: games.iter().filter(|game| game.capped).count(),
            pieces: games.iter().map(|game| game.pieces).sum(),
        }
    }
}
