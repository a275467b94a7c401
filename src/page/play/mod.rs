//! The Play view's settings.

mod coach;
mod session;

use serde::Serialize;

#[cfg(test)]
pub use self::session::PlaySession;
use super::{pairs::Pairs, watch::parse_speed};
use crate::{
    Message, Result,
    game::{Goal, Mode, Rules, Snapshot},
    message,
    params::{Kind, Param, Setting},
    practice::{Handling, RACE_LINES},
    quoted,
    record::{Moves, Record, Setup, Timeline, given, mode_in},
    refuse,
};

/// The defaults of a research game that a person plays.
const USUAL_RULES: [(&str, &str); 3] = [("randomizer", "bag"), ("preview", "3"), ("hold", "on")];
/// The settings that can change without starting another game, other than the agent.
const OPTIONS: [&str; 5] = ["level", "hints", "race", "pace", COACH];
/// What moves are judged by: a goal, or one of the two words below.
const COACH: &str = "coach";
const GOAL_OF_THE_GAME: &str = "auto";
const AGENT_RANKING: &str = "agent";
/// Under this height, a research board leaves no room to build for points.
const ROOM_TO_SCORE: u8 = 12;
/// What has happened in a game, beyond its record's `from` and `moves`.
pub(super) const PROGRESS: [&str; 8] =
    ["origin", "effort", AGENT_MOVES, WASTED_KEYS, "race_piece", "race_line", "race_help", "rival"];
/// The pieces that an agent played.
const AGENT_MOVES: &str = "agent_moves";
/// The pieces that took more key presses than they needed.
const WASTED_KEYS: &str = "wasted_keys";
/// The one part of a setup that a record does not have.
const SPRINT: &str = "sprint";

pub const PACE: Param = Param {
    key: "pace",
    label: "The rival's pieces a second",
    help: "",
    kind: Kind::Number { min: 0.1, max: 5.0 },
    default: "1",
};

/// The kinds of game that the view offers.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "lowercase")]
pub enum GameKind {
    Research,
    Free,
    Pressure,
    Sprint,
    Cheese,
}

/// The Play view's checked settings, without the progress of the game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct PlaySettings {
    /// The seed, every rule and the start, in canonical form. A change to any starts a new game.
    setup: Pairs<String>,
    /// The agent, and the options that were given.
    options: Pairs<String>,
    kind: GameKind,
    rules: Rules,
    agent: String,
    /// The name of the goal in play.
    goal: &'static str,
    /// What the `coach` setting can be in this game.
    coaches: Vec<&'static str>,
    /// Whether hints and feedback come from the agent's ranking, which only the research game offers.
    is_agent_coach: bool,
    shows_hints: bool,
    /// The rival's pieces a second, if there is a race.
    pace: Option<f64>,
    race_lines: u64,
    /// What was given but has no effect.
    warnings: Vec<Message>,
}

fn is_record_key(key: &str) -> bool {
    Setup::KEYS.contains(&key)
        || Record::KEYS.contains(&key)
        || Rules::PARAMS.iter().any(|rule| rule.key == key)
}

fn is_on(settings: &[(&str, &str)], key: &str) -> Result<bool> {
    Ok(Kind::Switch.parse(key, given(settings, key).unwrap_or("off"))?.is_on())
}

fn read_record(settings: &[(&str, &str)]) -> Result<Record> {
    let rules = Rules::new(mode_in(settings)?);
    let usual =
        USUAL_RULES.into_iter().filter(|(key, _)| !rules.is_modern() && given(settings, key).is_none());
    // A game from another view lists every rule. A rule that only repeats the mode's fixed value needs no warning.
    let fixed = rules.board_settings();
    let is_redundant =
        |key, text| !rules.has(key) && fixed.iter().any(|rule| rule.0 == key && rule.1 == text);
    // The snapshot of a watched game shows its sabotage so far. A person who takes it over meets no more.
    let is_own = |key, text| is_record_key(key) && key != "sabotage" && !is_redundant(key, text);
    let own = settings.iter().copied().filter(|&(key, text)| is_own(key, text));
    Record::parse(&usual.chain(own).collect::<Vec<_>>())
}

fn read_kind(settings: &[(&str, &str)], rules: Rules) -> Result<GameKind> {
    Ok(match (rules.mode, is_on(settings, SPRINT)?) {
        (Mode::Research, _) => GameKind::Research,
        (Mode::Cheese, _) => GameKind::Cheese,
        (Mode::Modern, true) => GameKind::Sprint,
        (Mode::Modern, false) if rules.pressure > 0.0 => GameKind::Pressure,
        (Mode::Modern, false) | (Mode::Versus, _) => GameKind::Free,
    })
}

/// The goals that a game can be coached for.
fn goals(mode: Mode) -> &'static [Goal] {
    match mode {
        Mode::Research => &[Goal::Score, Goal::Survive],
        Mode::Modern | Mode::Versus => &[Goal::Score, Goal::Attack, Goal::Survive],
        Mode::Cheese => &[Goal::Dig],
    }
}

/// What a kind of game is played for. Where only lines count, the goal is to survive.
fn goal_in_play(kind: GameKind, rules: Rules, is_race: bool) -> Goal {
    match kind {
        GameKind::Cheese => Goal::Dig,
        GameKind::Pressure => Goal::Attack,
        GameKind::Sprint => Goal::Survive,
        _ if is_race || rules.rows < ROOM_TO_SCORE || !rules.clearing => Goal::Survive,
        GameKind::Research | GameKind::Free => Goal::Score,
    }
}

/// The `coach` setting, and all that it could be in this mode.
fn read_coach<'a>(settings: &[(&str, &'a str)], mode: Mode) -> Result<(&'a str, Vec<&'static str>)> {
    let mut coaches = vec![GOAL_OF_THE_GAME];
    coaches.extend(goals(mode).iter().map(|goal| goal.name()));
    coaches.extend((mode == Mode::Research).then_some(AGENT_RANKING));
    let coach = given(settings, COACH).unwrap_or(GOAL_OF_THE_GAME).trim();
    if !coaches.contains(&coach) {
        refuse!(
            "unknown_coach",
            "{key} must be one of {coaches} in mode={mode}, not {text}",
            COACH,
            coaches.as_slice(),
            mode.name(),
            quoted(coach)
        );
    }
    Ok((coach, coaches))
}

/// The same game, from a turn of it or else from its first.
fn starting_at(record: &Record, from: Option<Snapshot>) -> Record {
    Record { from, moves: Moves::default(), ..record.clone() }
}

fn read_handling(settings: &[(&str, &str)]) -> Result<Handling> {
    Handling::parse(given(settings, "level").map(|level| ("level", level)).as_slice())
}

/// Lists every rule, because this view's defaults differ from a record's.
fn setup_settings(record: &Record, kind: GameKind) -> Vec<Setting> {
    let mut rules = record.setup.rules.board_settings();
    rules.retain(|(key, _)| record.setup.rules.has(key));
    let mut settings = starting_at(record, None).settings();
    settings.retain(|(key, _)| *key != "agent" && rules.iter().all(|rule| rule.0 != *key));
    settings.extend((kind == GameKind::Sprint).then(|| (SPRINT, "on".into())));
    [settings, rules].concat()
}

/// Reads the settings, and refuses those with which no game could start.
pub fn understand(settings: &[(&str, &str)]) -> Result<PlaySettings> {
    let record = read_record(settings)?;
    let timeline = Timeline::open(&record, 1)?;
    read_handling(settings)?;
    let rules = record.setup.rules;
    let kind = read_kind(settings, rules)?;
    let agent = &timeline.now().agent;
    let mut warnings = [record.warnings.clone(), agent.warnings(&rules)].concat();
    if is_on(settings, SPRINT)? && kind != GameKind::Sprint {
        warnings.push(message!(
            "idle_in_mode",
            "{key} has no effect in mode={mode}",
            SPRINT,
            rules.mode.name()
        ));
    }

    let pace = given(settings, PACE.key).unwrap_or(PACE.default);
    let pace = match PACE.kind.parse(PACE.key, pace) {
        Ok(pace) => pace.number(),
        // A link may hold any speed that an element takes.
        Err(refusal) => parse_speed(pace).map_err(|_| refusal)?,
    };
    let keys = settings.iter().map(|setting| setting.0).filter(|&key| key != SPRINT);
    let unknown = keys.filter(|key| !is_record_key(key) && !OPTIONS.contains(key) && !PROGRESS.contains(key));
    warnings.extend(unknown.map(|key| {
        message!(
            "not_a_setting_of_view",
            "{key} is no setting of this view, so it has no effect",
            quoted(key)
        )
    }));

    let is_race = is_on(settings, "race")?;
    let (coach, coaches) = read_coach(settings, rules.mode)?;
    let goal = coach.parse().ok().or(agent.named_goal());
    let goal = goal.unwrap_or(goal_in_play(kind, rules, is_race));

    let options = OPTIONS.into_iter().filter_map(|key| Some((key, given(settings, key)?.trim().to_owned())));
    Ok(PlaySettings {
        setup: setup_settings(&record, kind).into_iter().collect(),
        options: [("agent", agent.to_string())].into_iter().chain(options).collect(),
        kind,
        rules,
        agent: agent.to_string(),
        goal: goal.name(),
        coaches,
        is_agent_coach: coach == AGENT_RANKING,
        shows_hints: is_on(settings, "hints")?,
        pace: is_race.then_some(pace),
        race_lines: RACE_LINES,
        warnings,
    })
}

export! {
    fn understandPlay(settings: &Settings) -> Json as "Rust.PlaySettings" = settings.with(understand)?;
    fn handling() -> Json as "Rust.Param[]" = Handling::SCHEMA.params;
    fn checkHandling(settings: &Settings) -> () = _ = settings.with(Handling::parse)?;
    fn paceParam() -> Json as "Rust.Param" = PACE;
    fn readPace(text: &str) -> f64 = PACE.kind.parse(PACE.key, text)?.number();
}
