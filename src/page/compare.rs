//! The Compare view: its settings, and the statistics of its results.

use serde::Serialize;

use super::pairs::Pairs;
use crate::{
    Message, Result,
    arena::{self, Comparison, Difference, GameResult, GameSample, Job, Summary, Sweep, Wording},
    game::{Goal, Mode, Rules},
    message,
    params::Param,
    quoted,
    record::given,
    versus::{
        referee,
        series::{MatchResult, Series, Standings},
    },
};

/// On a board this low, even good agents lose soon enough to be compared.
const SURVIVAL_ROWS: u8 = 7;

/// The fields of a comparison. An invalid link has them too, so that the user can correct it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct ComparisonForm {
    /// The specs, unchecked.
    agents: Vec<String>,
    /// The character between two specs.
    separator: char,
    max_agents: usize,
    games: Param,
    cap: Param,
    /// The first agent's parameters that a sweep can vary.
    sweep_keys: Vec<&'static str>,
}

pub fn form(settings: &[(&str, &str)]) -> ComparisonForm {
    let agents = given(settings, "agents").unwrap_or_default();
    let goal = read(settings).map_or(Goal::Survive, |comparison| comparison.goal);
    let specs = || Comparison::split_agents(agents).take(Comparison::MAX_AGENTS);
    let first = specs().next().and_then(|spec| spec.parse().ok());
    let [games, cap] = Comparison::params(goal);
    ComparisonForm {
        agents: specs().map(String::from).collect(),
        separator: Comparison::SEPARATOR,
        max_agents: Comparison::MAX_AGENTS,
        games,
        cap,
        sweep_keys: first.as_ref().map(Sweep::keys).unwrap_or_default(),
    }
}

/// The checked settings of a comparison.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct ComparisonPlan {
    /// One for each agent.
    players: Vec<ComparedPlayer>,
    rules: Rules,
    #[cfg_attr(test, ts(type = r#""survive" | "score" | "attack" | "dig""#))]
    goal: &'static str,
    cap: u64,
    /// The rules and the seed, as the attributes of a board.
    game: Pairs<String>,
    /// With `goal=versus`, the matches of each pair of agents that can play. Of the rules, only the rule set then counts.
    matches: Option<Vec<Pairing>>,
    warnings: Vec<Message>,
}

/// The matches of two agents.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Pairing {
    /// Their indices among the players.
    indices: [usize; 2],
    series: Series,
}

/// One agent of a comparison.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct ComparedPlayer {
    /// Its games, or else the reason why it cannot play them.
    job: Option<Job>,
    obstacle: Option<Message>,
    warnings: Vec<Message>,
}

impl From<Result<Job>> for ComparedPlayer {
    fn from(job: Result<Job>) -> Self {
        Self {
            obstacle: job.as_ref().err().cloned().map(Message::from),
            warnings: job.as_ref().map(agent_warnings).unwrap_or_default(),
            job: job.ok(),
        }
    }
}

fn agent_warnings(job: &Job) -> Vec<Message> {
    job.agent.warnings(&job.rules)
}

fn has_matches(settings: &[(&str, &str)]) -> bool {
    given(settings, "goal").is_some_and(|goal| goal.trim().eq_ignore_ascii_case(Mode::Versus.name()))
}

fn read_matches(settings: &[(&str, &str)]) -> Result<Comparison> {
    let given = settings.iter().copied().filter(|setting| setting.0 != "goal");
    let (mut used, unused): (Vec<_>, Vec<_>) =
        given.partition(|(key, _)| ["agents", "games", "seed", "ruleset"].contains(key));
    used.push(("mode", Mode::Modern.name()));
    let mut comparison = Comparison::parse(&used)?;
    comparison.warnings.extend(
        unused
            .iter()
            .map(|(key, _)| message!("idle_in_matches", "{key} has no effect on matches", quoted(key))),
    );
    Ok(comparison)
}

fn pairings(Comparison { agents, rules, seed, games, .. }: &Comparison) -> Vec<Pairing> {
    let able: Vec<usize> = (0..agents.len())
        .filter(|&index| agents[index].in_game(&referee::rules(rules.ruleset)).is_ok())
        .collect();
    let pairs = able.iter().flat_map(|&a| able.iter().filter(move |&&b| a < b).map(move |&b| [a, b]));
    let series = |indices: [usize; 2]| Series {
        agents: indices.map(|index| agents[index].clone()),
        ruleset: rules.ruleset,
        seed: *seed,
        first: 0,
        games: *games,
    };
    pairs.map(|indices| Pairing { indices, series: series(indices) }).collect()
}

fn read(settings: &[(&str, &str)]) -> Result<Comparison> {
    if has_matches(settings) {
        return read_matches(settings);
    }
    let mut comparison = Comparison::parse(settings)?;
    if comparison.goal == Goal::Survive && given(settings, "rows").is_none() {
        comparison.rules.rows = SURVIVAL_ROWS;
    }
    Ok(comparison)
}

pub fn plan(settings: &[(&str, &str)]) -> Result<ComparisonPlan> {
    let comparison = read(settings)?;
    let seed = ("seed", comparison.seed.to_string());
    Ok(ComparisonPlan {
        players: comparison.agents.iter().map(|agent| comparison.job(agent).into()).collect(),
        rules: comparison.rules,
        goal: comparison.goal.name(),
        cap: comparison.cap,
        game: comparison.rules.settings().into_iter().chain([seed]).collect(),
        matches: has_matches(settings).then(|| pairings(&comparison)),
        warnings: comparison.warnings,
    })
}

/// The differences between the agents, with their wording.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct DifferenceReport {
    /// One for each pair, in order.
    all: Vec<DifferenceRow>,
    /// See [`Difference::foremost`].
    foremost: Vec<DifferenceRow>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct DifferenceRow {
    difference: Difference,
    /// See [`Difference::ends`].
    ends: [Option<f64>; 2],
    wording: Wording,
}

/// `differences` may come in any order.
pub fn report(mut differences: Vec<Difference>, names: &[String]) -> DifferenceReport {
    differences.sort_by_key(|difference| (difference.a, difference.b));
    let row = |difference: &Difference| DifferenceRow {
        difference: difference.clone(),
        ends: difference.ends(),
        wording: difference.wording(names),
    };
    DifferenceReport {
        all: differences.iter().map(row).collect(),
        foremost: Difference::foremost(&differences).into_iter().map(row).collect(),
    }
}

/// A sweep of a comparison's first agent.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct SweepPlan {
    key: &'static str,
    values: Vec<f64>,
    /// The games for each value.
    jobs: Vec<Job>,
    warnings: Vec<Message>,
}

pub fn plan_sweep(settings: &[(&str, &str)], key: &str, values: &str) -> Result<SweepPlan> {
    let comparison = read(settings)?;
    let first = &comparison.agents[0];
    let Sweep { key, values, agents, mut warnings } = Sweep::parse(first, key, values)?;
    let jobs: Vec<Job> = agents.iter().map(|agent| comparison.job(agent)).collect::<Result<_>>()?;
    // The agent's own warnings are already shown beside it.
    let known = agent_warnings(&comparison.job(first)?);
    for warning in jobs.iter().flat_map(agent_warnings) {
        if !known.contains(&warning) && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
    Ok(SweepPlan { key, values, jobs, warnings })
}

export! {
    fn comparisonForm(settings: &Settings) -> Json as "Rust.ComparisonForm" = settings.with(form);
    fn planComparison(settings: &Settings) -> Json as "Rust.ComparisonPlan" = settings.with(plan)?;
    fn planSweep(settings: &Settings, key: &str, values: &str) -> Json as "Rust.SweepPlan" =
        settings.with(|settings| plan_sweep(settings, key, values))?;
    fn reportDifferences(differences: Json as "Rust.Difference[]", names: Vec<String>)
        -> Json as "Rust.DifferenceReport" = report(from_js(differences)?, &names);
    fn standings(results: Json as "Rust.MatchResult[]") -> Json as "Rust.Standings" =
        Standings::new(&from_js::<Vec<MatchResult>>(results)?);
    fn summarize(job: Json as "Rust.Job", games: Json as "Rust.GameResult[]") -> Json as "Rust.Summary" = {
        let (job, games): (Job, Vec<GameResult>) = (from_js(job)?, from_js(games)?);
        Summary::new(job.agent.to_string(), GameSample { games: &games, conditions: job.conditions() })
    };
    fn workloads() -> Json as "Rust.Job[]" = arena::workloads();
}

export! {
    class Measurement(arena::Measurement);
    new(job: Json as "Rust.Job", goal: &str) = arena::Measurement::new(from_js(job)?, goal.parse()?)?;
    fn work(&self) -> Json as "Rust.MeasurementWork | null" = self.0.work();
    fn addGames(&mut self, results: Json as "Rust.GameResult[]") -> () =
        self.0.add_games(&from_js::<Vec<GameResult>>(results)?);
    fn addTrial(&mut self, index: usize, totals: Json as "Rust.TrialTotals") -> () =
        self.0.add_trial(index, from_js(totals)?);
    fn finding(&self) -> Json as "Rust.MeasurementStatus" = self.0.finding();
    fn difference(&self, place: usize, rival: &Measurement, rival_place: usize) -> Json as "Rust.Difference | null" =
        match place < rival_place {
            true => arena::Measurement::difference([place, rival_place], [&self.0, &rival.0]),
            false => arena::Measurement::difference([rival_place, place], [&rival.0, &self.0]),
        };
}
