//! What a duel is told of its attributes in a match.

use serde::Serialize;

use super::{pairs::Pairs, spec::Description, watch::split_playback};
use crate::{
    Result, Seed,
    game::{Mode, Rules},
    versus::{LADDER, Level, MatchRecord, Players},
};

/// What the settings of a match come to.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct MatchSettings {
    /// See [`MatchRecord::settings`].
    record: Pairs<String>,
    /// See [`MatchRecord::agents`], as specs and as they are read.
    specs: [String; 2],
    agents: [Description; 2],
    /// What each plays for.
    goals: [&'static str; 2],
    /// Whether the second side is a person's, and whether the moves on record have left the match open.
    has_reader: bool,
    is_open: bool,
    /// See [`Locks::is_retry`](crate::versus::Locks::is_retry).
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
    warnings: Vec<String>,
}

/// Reads settings, and refuses those with which no match could start.
pub fn understand(settings: &[(&str, &str)]) -> Result<MatchSettings> {
    let (speed, game) = split_playback(settings)?;
    let record = MatchRecord::parse(&game)?;
    let is_open = record.table()?.outcome().is_none();
    let agents = record.agents();
    let idle_keys = agents.iter().flat_map(|agent| agent.warnings(&Rules::new(Mode::Versus)));
    Ok(MatchSettings {
        record: record.settings().into_iter().collect(),
        specs: agents.each_ref().map(ToString::to_string),
        agents: agents.each_ref().map(Description::of_agent),
        goals: agents.each_ref().map(|agent| agent.goal().name()),
        is_open,
        is_retry: matches!(&record.players, Players::Reader { locks, .. } if locks.is_retry),
        has_reader: matches!(record.players, Players::Reader { .. }),
        level: record.level(),
        ladder: &LADDER,
        at: record.at,
        next_seed: record.seed.next(),
        speed,
        warnings: record.warnings.iter().cloned().chain(idle_keys).collect(),
    })
}
