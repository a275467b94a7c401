//! The settings of a match, and a match that is being watched.

use serde::Serialize;

use super::{
    pairs::Pairs,
    spec::Description,
    watch::{split_playback, why::WhyPanel},
};
use crate::{
    Message, Result, Seed,
    game::Ruleset,
    versus::{LADDER, Level, MatchRecord, MatchSession, Players, Side, referee},
};

/// The checked settings of a match.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct MatchSettings {
    /// See [`MatchRecord::settings`].
    record: Pairs<String>,
    /// See [`MatchRecord::agents`], as specs and as they are read.
    specs: [String; 2],
    agents: [Description; 2],
    ruleset: Ruleset,
    /// Each agent's goal.
    goals: [&'static str; 2],
    /// Whether a person plays the second side, and whether the match goes on after the recorded moves.
    has_human: bool,
    is_open: bool,
    /// See [`MoveHistory::is_retry`](crate::versus::MoveHistory::is_retry).
    is_retry: bool,
    /// The AI's level, if it is on the ladder.
    level: Option<&'static Level>,
    ladder: &'static [Level],
    /// The step from which it is shown.
    at: usize,
    /// The seed that `loop` goes on with.
    next_seed: Seed,
    /// Steps a second, if given. `max` is infinity.
    speed: Option<f64>,
    /// What was given but has no effect.
    warnings: Vec<Message>,
}

/// Reads settings, and refuses those with which no match could start.
pub fn understand(settings: &[(&str, &str)]) -> Result<MatchSettings> {
    let (speed, game) = split_playback(settings)?;
    let record = MatchRecord::parse(&game)?;
    let is_open = record.to_match()?.outcome().is_none();
    let agents = record.agents();
    let agent_warnings = agents.iter().flat_map(|agent| agent.warnings(&referee::rules(record.ruleset)));
    Ok(MatchSettings {
        record: record.settings().into_iter().collect(),
        specs: agents.each_ref().map(ToString::to_string),
        agents: agents.each_ref().map(Description::of_agent),
        goals: agents.each_ref().map(|agent| agent.goal().name()),
        ruleset: record.ruleset,
        is_open,
        is_retry: matches!(&record.players, Players::Human { history, .. } if history.is_retry),
        has_human: matches!(record.players, Players::Human { .. }),
        level: record.level(),
        ladder: &LADDER,
        at: record.at,
        next_seed: record.seed.next(),
        speed,
        warnings: record.warnings.iter().cloned().chain(agent_warnings).collect(),
    })
}

struct MatchViewer {
    session: MatchSession,
    why: WhyPanel,
}

export! {
    fn understandMatch(settings: &Settings) -> Json as "Rust.MatchSettings" = settings.with(understand)?;
}

export! {
    /// The sides are numbered 0 and 1.
    class WatchedMatch(MatchViewer);
    new(record: &Settings) =
        MatchViewer { session: MatchSession::open(&record.with(MatchRecord::parse)?)?, why: WhyPanel::default() };
    /// Plays towards a step, and returns the view that is nearest to it.
    fn advance(&mut self, target: f64) -> Json as "[view: Rust.MatchView, steps: number, isPlayedOut: boolean]" = {
        let session = &mut self.0.session;
        session.advance(target as usize, &mut slice());
        (session.state().view(target as usize), session.state().steps(), session.is_played_out())
    };
    fn dangers(&self, side: usize) -> Vec<f32> = self.0.session.state().dangers(Side::BOTH[side % 2]);

    fn inspect(&mut self, side: usize, pieces: f64) -> () =
        self.0.why.select(self.0.session.inspect(Side::BOTH[side % 2], pieces as u64)?);
    fn explain(&mut self, limit: f64) -> Json as "Rust.ExplainedDecision" = self.0.why.explain(limit as u64, &mut slice())?;
    fn branches(&mut self, path: &[usize] as "number[]") -> Json as "Rust.Branch[]" =
        self.0.why.inspection()?.branches(path);
    fn highlight(&mut self, candidate: usize, feature: &str) -> Json as "Rust.Highlight | null" =
        self.0.why.highlight(candidate, feature)?;
}
