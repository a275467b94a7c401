//! The settings of a game that is watched, from an element's attributes or from a link.

mod game;
pub mod why;

use serde::Serialize;

use super::{pairs::Pairs, spec::Description};
use crate::{
    Message, Result, Seed,
    agents::AgentSpec,
    game::{Grid, Mode, Rules},
    params::Kind,
    quoted,
    record::{Record, Timeline},
    refuse,
};

const SPEED: Kind = Kind::Number { min: 0.1, max: 1e6 };
const THEME: Kind = Kind::Choice { options: &["auto", "light", "dark"] };
/// The element reads these before the engine has started.
const READ_BY_THE_ELEMENT: [&str; 4] = ["autoplay", "loop", "show", "controls"];

/// The checked attributes of an element, or settings of a link.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct GameSettings {
    /// See [`Record::settings`]. Its `from` has the [`GameId`](crate::record::GameId).
    record: Pairs<String>,
    agent: Description,
    rules: Rules,
    /// See [`AgentSpec::goal`].
    goal: &'static str,
    /// The pieces that were played before the record starts.
    pieces: u64,
    /// See [`Rules::board_settings`].
    rule_settings: Pairs<String>,
    /// The seed that `loop` goes on with.
    next_seed: Seed,
    /// Pieces a second, if given. `max` is infinity.
    speed: Option<f64>,
    /// What was given but has no effect.
    warnings: Vec<Message>,
}

/// Whether the settings need the feature `modern`, and this build lacks it.
pub fn needs_modern(settings: &[(&str, &str)]) -> bool {
    let is_needed = |&(key, text): &(&str, &str)| match key {
        "mode" => Rules::parse_mode(text).is_ok_and(|mode| mode != Mode::Research),
        "agent" => text.parse::<AgentSpec>().is_ok_and(|agent| agent.needs_modern_build()),
        _ => false,
    };
    !cfg!(feature = "modern") && settings.iter().any(is_needed)
}

type Given<'a> = (&'a str, &'a str);

/// Checks the settings that say how a game is shown. Returns its speed, and all the others.
pub fn split_playback<'a>(settings: &[Given<'a>]) -> Result<(Option<f64>, Vec<Given<'a>>)> {
    let mut speed = None;
    let mut game = Vec::new();
    for &(key, text) in settings {
        match key {
            "speed" => speed = Some(parse_speed(text)?),
            "theme" => _ = THEME.parse(key, text)?,
            _ if READ_BY_THE_ELEMENT.contains(&key) => {}
            _ => game.push((key, text)),
        }
    }
    Ok((speed, game))
}

/// Reads settings, and refuses those with which no game could start.
pub fn understand(settings: &[(&str, &str)]) -> Result<GameSettings> {
    let (speed, game) = split_playback(settings)?;
    let record = Record::parse(&game)?;
    let timeline = Timeline::open(&record, 1)?;
    let agent = &timeline.now().agent;
    let mut spelled = record.settings();
    if let Some((_, snapshot)) = spelled.iter_mut().find(|(key, _)| *key == "from") {
        record.game_id().add_to(snapshot);
    }
    Ok(GameSettings {
        record: spelled.into_iter().collect(),
        agent: Description::of_agent(agent),
        rules: record.setup.rules,
        goal: agent.goal().name(),
        pieces: timeline.pieces(),
        rule_settings: record.setup.rules.board_settings().into_iter().collect(),
        next_seed: record.setup.seed.next(),
        speed,
        warnings: [record.warnings, agent.warnings(&record.setup.rules)].concat(),
    })
}

pub fn parse_speed(text: &str) -> Result<f64> {
    match SPEED.parse("speed", text) {
        Ok(speed) => Ok(speed.number()),
        Err(_) if text.trim().eq_ignore_ascii_case("max") => Ok(f64::INFINITY),
        Err(_) => refuse!(
            "speed_not_allowed",
            "speed must be max or {allowed}, not {text}",
            SPEED.allowed(),
            quoted(text)
        ),
    }
}

/// Why this build cannot read a board, if the build with more formats might.
fn board_problem(board: &str) -> Option<Message> {
    let error = board.parse::<Grid>().err().filter(|_| !cfg!(feature = "formats"))?;
    Some(error.within("board").into())
}

export! {
    fn understand(settings: &Settings) -> Json as "Rust.GameSettings" = settings.with(understand)?;
    fn needsModern(settings: &Settings) -> bool = settings.with(needs_modern);
    fn boardProblem(board: &str) -> Json as "Rust.Message | null" = board_problem(board);
    fn freshSeed() -> String = Seed::fresh()?.to_string();
    #[cfg(feature = "modern")]
    fn installModel(name: &str, bytes: &[u8]) -> () = match name.starts_with(crate::eval::network::own::PREFIX) {
        true => crate::eval::network::own::install(name, bytes)?,
        false => crate::eval::shipped::install(bytes)?,
    };
    /// What the agent's risk network fears on the board at which a record ends.
    #[cfg(feature = "modern")]
    fn riskMap(record: &Settings) -> Json as "Rust.RiskMap" = crate::session::Session::open(&record.with(Record::parse)?)?.risk_map()?;
    #[cfg(any(feature = "lab", not(feature = "modern")))]
    fn signature() -> u32 = crate::arena::signature();
    #[cfg(feature = "modern")]
    fn modernSignature() -> u32 = crate::arena::modern_signature()?;
}
