//! A comparison of several agents on the same games, read from settings.

use strum::VariantNames;

use super::Job;
use crate::{
    Message, Result, Seed,
    agents::{AGENTS, AgentSpec},
    game::{Goal, Mode, Rules, Scoring},
    message,
    params::{Kind, Param, Parts, position},
    quoted,
    record::{Record, given},
    refuse,
};

/// The caps of the games that a good agent does not lose. They are those of the manual's figures.
const MODERN_CAP: u64 = 500;
const CLASSIC_CAP: u64 = 1000;
/// A race is given up after this many pieces for each row, which is some five times what a good agent needs.
const DIG_CAP_PER_ROW: u64 = 10;
const SURVIVAL_CAP: u64 = 100_000;

const GOAL: Kind = Kind::Choice { options: Goal::VARIANTS };
const GAMES: Param = Param {
    key: "games",
    label: "Games",
    help: "More games give a more exact result. With four times as many, the 95% interval is half \
        as wide.",
    kind: Kind::Integer { min: 2.0, max: 100_000.0 },
    default: "100",
};
const CAP: Param = Param {
    key: "cap",
    label: "Piece cap",
    help: "A game stops after this many pieces. If an AI survives longer, its lines are estimated.",
    kind: Kind::Integer { min: 10.0, max: 100_000_000.0 },
    default: "100000",
};

/// Agents, and the games that each of them is to play.
///
/// ```
/// # use stacklab::arena::Comparison;
/// let comparison = Comparison::parse(&[("agents", "mcts:c=2,iterations=8; random"), ("games", "1,000")])?;
/// assert_eq!(comparison.job(&comparison.agents[1])?.games, 1000);
/// # Ok::<(), stacklab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Comparison {
    /// The players; there is at least one. A player whose goal does not fit the mode has no [`Self::job`].
    pub agents: Vec<AgentSpec>,
    /// The rules.
    pub rules: Rules,
    /// What the games are judged by.
    pub goal: Goal,
    /// The seed of the series of games.
    pub seed: Seed,
    /// How many games each plays.
    pub games: u32,
    /// The pieces after which a game is stopped.
    pub cap: u64,
    /// Warnings about settings that have no effect.
    pub warnings: Vec<Message>,
}

impl Comparison {
    /// The most agents that are compared at once.
    pub const MAX_AGENTS: usize = 16;
    /// What stands between the specs of `agents`. A comma would not do, since specs have their own.
    pub const SEPARATOR: char = ';';

    /// Reads `agents`, `seed`, `goal`, the rules and [`Self::params`].
    ///
    /// `goal` is also that of each agent that names none. Without it, the games are judged by points if an agent
    /// plays for them, and otherwise by the mode's usual goal.
    pub fn parse(settings: &[(&str, &str)]) -> Result<Self> {
        let given = |key| given(settings, key);
        let number =
            |param: Param| given(param.key).map(|text| param.kind.parse(param.key, text)).transpose();
        let (game, others): (Vec<_>, Vec<_>) =
            settings.iter().partition(|(key, _)| *key == "seed" || Rules::param(key).is_some());
        let record = Record::parse(&game)?;
        let mut rules = record.setup.rules;
        let mut warnings = record.warnings;
        let games = GAMES.kind.parse(GAMES.key, given(GAMES.key).unwrap_or(GAMES.default))?.number() as u32;
        let cap = number(CAP)?.map(|cap| cap.number() as u64);

        let mut agents = parse_agents(given("agents").unwrap_or_default(), &mut warnings)?;
        let goal = match given("goal") {
            Some(text) => {
                let goal: Goal = GOAL.parse("goal", text)?.choice();
                goal.model_kind(rules.mode)?;
                agents =
                    agents.iter().map(|agent| with_goal(agent, goal, rules.mode)).collect::<Result<_>>()?;
                goal
            }
            None => Self::implied_goal(&agents, rules.mode),
        };
        if goal == Goal::Score && rules.has("scoring") && given("scoring").is_none() {
            rules.scoring = Scoring::Classic;
        }
        let idle = others.iter().filter(|(key, _)| !["agents", "goal", GAMES.key, CAP.key].contains(key));
        warnings.extend(idle.map(|(key, _)| {
            message!("idle_in_comparison", "{key} has no effect on a comparison", quoted(key))
        }));
        let cap = cap.unwrap_or(Self::usual_cap(rules, goal));
        Ok(Self { agents, rules, goal, seed: record.setup.seed, games, cap, warnings })
    }

    /// The declarations of `games` and `cap`, in the words that suit a goal.
    pub fn params(goal: Goal) -> [Param; 2] {
        let cap = match goal {
            Goal::Survive => CAP,
            Goal::Dig => Param { help: "A race that needs more pieces counts as unfinished.", ..CAP },
            Goal::Score | Goal::Attack => {
                Param { help: "Each game stops after this many pieces, unless it is lost first.", ..CAP }
            }
        };
        [GAMES, cap]
    }

    /// The default cap on the pieces of a game.
    pub fn usual_cap(rules: Rules, goal: Goal) -> u64 {
        match (rules.mode, goal) {
            (Mode::Research, Goal::Survive) => SURVIVAL_CAP,
            (Mode::Research, _) => CLASSIC_CAP,
            (Mode::Modern | Mode::Versus, _) => MODERN_CAP,
            (Mode::Cheese, _) => MODERN_CAP.max(DIG_CAP_PER_ROW * u64::from(rules.garbage)),
        }
    }

    /// The default goal: points if any agent plays for them, and otherwise the mode's usual goal.
    pub fn implied_goal<'a>(agents: impl IntoIterator<Item = &'a AgentSpec>, mode: Mode) -> Goal {
        let plays_for_points =
            |agent: &AgentSpec| agent.in_game(&Rules::new(mode)).is_ok() && agent.goal() == Goal::Score;
        if agents.into_iter().any(plays_for_points) { Goal::Score } else { Goal::usual(mode) }
    }

    /// The specs in a list, unchecked.
    pub fn split_agents(list: &str) -> impl Iterator<Item = &str> {
        list.split(Self::SEPARATOR).map(str::trim).filter(|spec| !spec.is_empty())
    }

    /// The games of one agent, unless it cannot play them.
    pub fn job(&self, agent: &AgentSpec) -> Result<Job> {
        let Self { rules, seed, games, cap, .. } = *self;
        Job { rules, agent: agent.clone(), seed, first: 0, games, cap: Some(cap) }.checked()
    }
}

/// The agent with a goal spelled out, if it follows goals, names none, and would not take this one from its mode.
fn with_goal(agent: &AgentSpec, goal: Goal, mode: Mode) -> Result<AgentSpec> {
    let is_open = agent.abilities().follows_goal && agent.named_goal().is_none();
    if !is_open || goal == Goal::usual(mode) {
        return Ok(agent.clone());
    }
    with_setting(agent, "goal", goal.name())
}

/// The agent with one key of its spec set.
pub(super) fn with_setting(agent: &AgentSpec, key: &str, text: &str) -> Result<AgentSpec> {
    let spec = agent.to_string();
    let mut parts = Parts::split(&spec)?;
    parts.set(key, text);
    parts.to_string().parse()
}

fn parse_agents(list: &str, warnings: &mut Vec<Message>) -> Result<Vec<AgentSpec>> {
    let given = Comparison::split_agents(list).count();
    if given == 0 {
        refuse!(
            "no_agents",
            "agents must name at least one agent, as in mcts{separator}greedy",
            Comparison::SEPARATOR
        );
    } else if given > Comparison::MAX_AGENTS {
        warnings.push(message!(
            "too_many_agents",
            "only the first {max} of {given} agents are compared",
            Comparison::MAX_AGENTS,
            given
        ));
    }
    let parse = |(number, spec)| {
        parse_agent(spec).map_err(|error| error.within(message!("agent_number", "agent {number}", number)))
    };
    (1..=Comparison::MAX_AGENTS).zip(Comparison::split_agents(list)).map(parse).collect()
}

fn parse_agent(spec: &str) -> Result<AgentSpec> {
    let names: Vec<_> = AGENTS.iter().map(|agent| agent.schema.name).collect();
    let starts_spec = |part: &str| position(&names, part.split(':').next().unwrap_or(part).trim()).is_some();
    if spec.split(',').skip(1).any(starts_spec) {
        refuse!(
            "agents_not_separated",
            "{spec} names several agents; put {separator} between them",
            quoted(spec),
            Comparison::SEPARATOR
        );
    }
    spec.parse()
}
