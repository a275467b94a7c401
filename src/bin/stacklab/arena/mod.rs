//! `stacklab arena`: many games for each agent, on the same pieces.

mod parts;
mod text;

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use stacklab::{
    Purpose, Result, Seed,
    arena::{Comparison, Difference, GameResult, GameSample, Job, MAX_GAMES, Summary},
    game::{Goal, Mode, Rules},
    record::Setup,
};

use self::parts::{ArenaSettings, Part};
use crate::{
    bots::{self, Program, Timing},
    games, interrupt,
    options::Common,
    output::{self, whole},
    specs, values,
};

/// Many small jobs, because one game can last far longer than the next.
const JOBS_PER_AGENT: u32 = 4096;

#[derive(Args)]
pub struct Options {
    /// Who plays; give several to compare them
    #[arg(long, value_name = "SPEC", num_args = 1.., required_unless_present_any = ["merge", "bot"])]
    agent: Vec<String>,
    /// A program that speaks the Tetris Bot Protocol, as a player after the agents
    #[arg(long, value_name = "COMMAND")]
    bot: Vec<String>,
    /// Games for each agent
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(allow_negative_numbers = true, value_parser = values::whole::<u32>(1..=MAX_GAMES.into()))]
    games: u32,
    /// Stop each game after this many pieces. Strong agents never lose on a tall board [default: none, but 500 in a modern game with no pressure]
    #[arg(long, value_name = "CAP", allow_negative_numbers = true, value_parser = values::count())]
    pieces: Option<u64>,
    /// Play only the games from START up to but not including END, as a part for --merge
    #[arg(long, value_name = "START..END", requires = "json")]
    range: Option<String>,
    /// Join the parts that --range printed, for the result of one whole run. A file, or -, may hold several
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["agent", "bot", "games", "pieces", "range"])]
    #[arg(value_parser = values::path())]
    merge: Vec<PathBuf>,
    /// List every game, with its seed, pieces, lines and score
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    timing: Timing,
}

/// One game, as `--trace` lists it. `stacklab play` repeats it with this seed.
#[derive(Serialize)]
struct Outcome {
    seed: Seed,
    pieces: u64,
    lines: u64,
    score: u64,
    capped: bool,
}

/// What is reported of one player.
#[derive(Serialize)]
struct PlayerResult {
    #[serde(flatten)]
    summary: Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcomes: Option<Vec<Outcome>>,
}

#[derive(Serialize)]
struct Report {
    results: Vec<PlayerResult>,
    /// One for each pair of results, if there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    differences: Option<Vec<Difference>>,
    #[serde(skip)]
    mode: Mode,
    #[serde(skip_serializing_if = "Option::is_none")]
    part: Option<Part>,
    /// Whether Ctrl-C left games unplayed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    interrupted: bool,
}

impl Report {
    /// `games` has the games of each player. A player that has finished no game gets no row. With `traced_from`,
    /// which is the number of the first game, every game is listed.
    fn new(plan: &ArenaSettings, games: &[Vec<GameResult>], traced_from: Option<u32>) -> Self {
        let finishers = || games.iter().enumerate().filter(|(_, games)| !games.is_empty());
        let sample = |(place, games): (usize, _)| GameSample { games, conditions: plan.conditions(place) };
        let samples: Vec<GameSample> =
            finishers().map(|(place, games)| sample((place, &games[..]))).collect();
        let names = finishers().map(|(place, _)| plan.agents[place].clone());
        let outcome = |(number, &GameResult { pieces, lines, score, capped, .. }): (u32, &GameResult)| {
            Outcome { seed: plan.seed.derive(Purpose::Game, number.into()), pieces, lines, score, capped }
        };
        let result = |(name, &sample): (String, &GameSample)| PlayerResult {
            summary: Summary::new(name, sample),
            outcomes: traced_from.map(|first| (first..).zip(sample.games).map(outcome).collect()),
        };
        Self {
            results: names.zip(&samples).map(result).collect(),
            differences: (samples.len() > 1).then(|| Difference::of_each_pair(plan.goal(), &samples)),
            mode: plan.rules.rules().mode,
            part: None,
            interrupted: false,
        }
    }
}

pub fn run(options: &Options, common: &Common) -> Result<String> {
    let report = if options.merge.is_empty() { play(options, common)? } else { merge(options, common)? };
    Ok(if common.json { output::json(&report) } else { text::describe(&report) })
}

fn merge(options: &Options, common: &Common) -> Result<Report> {
    common.warn_of_unused("--merge, whose parts have their own")?;
    let whole = parts::merge(&options.merge)?;
    Ok(Report::new(&whole.plan, &whole.outcomes, options.trace.then_some(0)))
}

fn play(options: &Options, common: &Common) -> Result<Report> {
    let record = common.record(&[])?;
    let Setup { rules, seed, .. } = record.setup;
    let cap = options.pieces.or_else(|| usual_cap(rules));
    let range =
        options.range.as_deref().map_or(Ok(0..options.games), |text| parts::range(text, options.games))?;
    let job = |agent| Job { rules, agent, seed, first: range.start, games: range.len() as u32, cap };
    let mut entries = Vec::new();
    let mut contents = Vec::new();
    for spec in &options.agent {
        let loaded = specs::load(spec, rules)?;
        entries.push((job(loaded.agent), None));
        contents.push(loaded.contents);
    }
    for program in Program::all(&options.bot, options.timing)? {
        contents.push(program.with_timing());
        entries.push((job(bots::placeholder_agent()), Some(program)));
    }
    let names = [options.agent.as_slice(), &options.bot].concat();

    interrupt::catch()?;
    let planned = range.len() as u64 * entries.len() as u64;
    let mut games = play_each(&entries, planned, cap)?;
    let goal = Comparison::implied_goal(entries.iter().map(|(job, _)| &job.agent), rules.mode);
    let finished: u64 = games.iter().map(|games| games.len() as u64).sum();
    let interrupted = finished < planned;
    if interrupted {
        eprintln!(
            "Interrupted after {} of {}. Only the games before the first unfinished one count.",
            whole(finished),
            output::count(planned, "game")
        );
    }

    let plan = ArenaSettings {
        agents: names,
        rules: rules.into(),
        seed,
        cap,
        games: options.games,
        contents: Some(contents),
        by_points: goal == Goal::Score,
    };
    let report = Report::new(&plan, &games, options.trace.then_some(range.start));
    // A part holds the same games for every player.
    let shared = games.iter().map(Vec::len).min().unwrap_or(0);
    games.iter_mut().for_each(|games| games.truncate(shared));
    let part = (options.range.is_some() && shared > 0).then(|| Part::new(plan, range.start, games));
    Ok(Report { part, interrupted, ..report })
}

/// With no garbage coming, a good agent's modern game would never end.
fn usual_cap(rules: Rules) -> Option<u64> {
    let is_endless = rules.mode == Mode::Modern && rules.pressure == 0.0;
    let cap = is_endless.then(|| Comparison::usual_cap(rules, Goal::Attack))?;
    eprintln!("note: each game stops after {cap} pieces; --pieces sets another cap");
    Some(cap)
}

/// A job is played by its agent, unless it comes with a bot.
fn play_each(
    entries: &[(Job, Option<Program>)],
    planned: u64,
    cap: Option<u64>,
) -> Result<Vec<Vec<GameResult>>> {
    let bar = output::progress(Some(planned), "games");
    output::hint_at_cap(&bar, cap);
    let split = |job: &Job| job.split(job.games.div_ceil(JOBS_PER_AGENT)).collect::<Vec<_>>();
    let play = |(job, bot): &(Job, Option<Program>)| match bot {
        Some(program) => bots::play_job(program, job, &bar),
        None => games::play(&split(job), &bar),
    };
    // Bots go first, so that one which is broken does not wait for hours of the agents' games to say so.
    let (agents, bots) = entries.split_at(entries.partition_point(|(_, bot)| bot.is_none()));
    let by_bots = bots.iter().map(play).collect::<Result<Vec<_>>>()?;
    agents.iter().map(play).chain(by_bots.into_iter().map(Ok)).collect()
}
