//! The record of a match, and its form in attributes and links.

use super::{LADDER, Level, MAX_MATCH_MOVES, Match, MoveHistory, Opponent, Skill, referee};
use crate::{
    Message, Result, Seed,
    agents::AgentSpec,
    game::{Mode, Rules, Ruleset},
    message, number,
    params::{Kind, Setting},
    quoted, refuse,
};

const HUMAN_RIVAL: &str = "reader";
const DEFAULT_AGENT: &str = "beam";
/// Two agents that both search defend so well that a match lasts many minutes.
const DEFAULT_RIVAL: &str = "network";
const DEFAULT_PACE: f64 = 1.0;
const LEVEL: Kind = Kind::Integer { min: 1.0, max: LADDER.len() as f64 };
const PACE: Kind = Kind::Number { min: 0.1, max: 20.0 };
const STEP: Kind = Kind::Integer { min: 0.0, max: MAX_MATCH_MOVES as f64 };

/// Who plays a match.
#[derive(Clone, Debug)]
pub enum Players {
    /// Two agents, in rounds. Their moves follow from the seed.
    Agents(Box<[AgentSpec; 2]>),
    /// An AI on the first side, and a person on the second.
    Human {
        /// The AI.
        opponent: Box<Opponent>,
        /// Its place on the [`LADDER`], from 1, if it has one.
        level: Option<usize>,
        /// What both have played.
        history: MoveHistory,
    },
}

/// A match, from which anyone can see it played again.
///
/// ```
/// # use stacklab::versus::MatchRecord;
/// let record = MatchRecord::parse(&[("rival", "Reader"), ("level", "3"), ("seed", "007")])?;
/// let spelled = [("mode", "versus"), ("rival", "reader"), ("level", "3"), ("seed", "7")];
/// assert_eq!(record.settings(), spelled.map(|(key, text)| (key, text.to_owned())));
/// # Ok::<(), stacklab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MatchRecord {
    /// Who plays.
    pub players: Players,
    /// The rules that they play by.
    pub ruleset: Ruleset,
    /// The seed of the pieces and the holes.
    pub seed: Seed,
    /// The step from which it is shown.
    pub at: usize,
    /// What was given but has no effect.
    pub warnings: Vec<Message>,
}

impl MatchRecord {
    /// The record that some settings spell, in whatever order they come.
    pub fn parse(settings: &[(&str, &str)]) -> Result<Self> {
        let mut unread = settings.to_vec();
        let mut take =
            |key: &str| unread.extract_if(.., |setting| setting.0 == key).last().map(|given| given.1);
        if let Some(mode) = take("mode").filter(|mode| !mode.trim().eq_ignore_ascii_case(Mode::Versus.name()))
        {
            refuse!("match_needs_versus", "a match needs mode=versus, not {mode}", quoted(mode));
        }
        let ruleset = Rules::parse_ruleset(take("ruleset"))?;
        let seed = take("seed").map_or(Ok(Seed::default()), str::parse)?;
        let at =
            take("at").map(|text| STEP.parse("at", text)).transpose()?.map_or(0, |at| at.number() as usize);
        let rival = take("rival").unwrap_or(DEFAULT_RIVAL);
        let mut moves = None;
        let players = if rival.trim().eq_ignore_ascii_case(HUMAN_RIVAL) {
            moves = take("moves");
            let level = take("level").map(|text| LEVEL.parse("level", text)).transpose()?;
            let (opponent, level) = match level.is_none().then(|| take("agent")).flatten() {
                Some(spec) => (paced_opponent(spec, ruleset, take("pace"))?, None),
                None => {
                    let level = level.map_or(1, |level| level.number() as usize);
                    (LADDER[level - 1].opponent(ruleset), Some(level))
                }
            };

            Players::Human { opponent: opponent.into(), level, history: MoveHistory::default() }
        } else {
            let agent = match_agent(take("agent").unwrap_or(DEFAULT_AGENT), ruleset)?;
            let rival = match_agent(rival, ruleset).map_err(|error| error.within("rival"))?;
            Players::Agents([agent, rival].into())
        };
        let warning = |key: &str| match players {
            Players::Agents(_) => {
                message!("idle_between_agents", "{key} has no effect in a match between two agents", key)
            }
            Players::Human { level: Some(_), .. } => {
                message!("idle_on_ladder", "{key} has no effect against a level of the ladder", key)
            }
            Players::Human { .. } => {
                message!("idle_in_mode", "{key} has no effect in mode={mode}", key, Mode::Versus.name())
            }
        };
        let warnings = unread.iter().map(|(key, _)| warning(key)).collect();
        let mut record = Self { players, ruleset, seed, at, warnings };
        if let Some(text) = moves {
            let played =
                MoveHistory::read(text, &mut record.to_match()?).map_err(|error| error.within("moves"))?;
            if let Players::Human { history, .. } = &mut record.players {
                *history = played;
            }
        }
        Ok(record)
    }

    /// The shortest settings that spell this record. The players and the seed are always there, so that a link does
    /// not change when the defaults do.
    pub fn settings(&self) -> Vec<Setting> {
        let mut settings = vec![("mode", Mode::Versus.name().to_owned())];
        settings.extend((!self.ruleset.is_default()).then(|| ("ruleset", self.ruleset.name().to_owned())));
        let mut moves = String::new();
        match &self.players {
            Players::Agents(agents) => {
                settings.extend(["agent", "rival"].into_iter().zip(agents.iter().map(AgentSpec::to_string)));
            }
            Players::Human { opponent, level, history } => {
                settings.push(("rival", HUMAN_RIVAL.into()));
                settings.extend(match level {
                    Some(level) => vec![("level", level.to_string())],
                    None => {
                        vec![("agent", opponent.agent.to_string()), ("pace", number::text(opponent.pace))]
                    }
                });
                moves = history.to_string();
            }
        }
        settings.push(("seed", self.seed.to_string()));
        settings.extend((!moves.is_empty()).then_some(("moves", moves)));
        settings.extend((self.at > 0).then(|| ("at", self.at.to_string())));
        settings
    }

    /// The agent of each side. On a person's side it is our best agent, which explains the moves.
    pub fn agents(&self) -> [AgentSpec; 2] {
        match &self.players {
            Players::Agents(agents) => (**agents).clone(),
            Players::Human { opponent, .. } => {
                [opponent.agent.clone(), match_agent(DEFAULT_AGENT, self.ruleset).expect("it plays matches")]
            }
        }
    }

    /// The AI's level, if it is on the ladder.
    pub fn level(&self) -> Option<&'static Level> {
        match self.players {
            Players::Human { level: Some(level), .. } => LADDER.get(level - 1),
            _ => None,
        }
    }

    /// Sets the match up, and plays the moves that it lists.
    pub fn to_match(&self) -> Result<Match> {
        let mut state = Match::new(&self.agents(), self.ruleset, self.seed)?;
        if let Players::Human { history, .. } = &self.players {
            state.replay(history)?;
        }
        Ok(state)
    }
}

fn match_agent(spec: &str, ruleset: Ruleset) -> Result<AgentSpec> {
    spec.parse::<AgentSpec>()?.in_game(&referee::rules(ruleset))
}

fn paced_opponent(spec: &str, ruleset: Ruleset, pace: Option<&str>) -> Result<Opponent> {
    let pace =
        pace.map(|text| PACE.parse("pace", text)).transpose()?.map_or(DEFAULT_PACE, |pace| pace.number());
    Ok(Opponent { agent: match_agent(spec, ruleset)?, pace, skill: Skill::PERFECT })
}
