//! The levels that a person can play against. A weak one is slow, leaves out what beginners have yet to learn, and now and
//! then takes a move that is only nearly right.

use serde::Serialize;

use super::{Opponent, Skill, referee};
use crate::{agents::AgentSpec, game::Ruleset};

/// A level of the [`LADDER`].
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Level {
    /// What it is called.
    pub name: &'static str,
    /// How it plays, in a few words.
    pub manner: &'static str,
    /// Pieces a second.
    pub pace: f64,
    /// Garbage rows a minute in matches against itself, as `cargo bench --bench ladder` measures them.
    pub attack_per_minute: f64,
    /// The same under TETR.IO's rules.
    pub tetrio_attack_per_minute: f64,
    #[serde(skip)]
    agent: &'static str,
    #[serde(skip)]
    skill: Skill,
}

impl Level {
    /// The player at this level.
    pub fn opponent(&self, ruleset: Ruleset) -> Opponent {
        let agent = self.agent.parse().and_then(|spec: AgentSpec| spec.in_game(&referee::rules(ruleset)));
        Opponent { agent: agent.expect("a level's agent plays matches"), pace: self.pace, skill: self.skill }
    }
}

/// From the weakest to the strongest.
pub const LADDER: [Level; 8] = [
    Level {
        name: "Newcomer",
        manner: "Clears what it can, and leaves holes",
        pace: 0.4,
        attack_per_minute: 0.5,
        tetrio_attack_per_minute: 0.5,
        agent: "greedy:weights=dt10",
        skill: Skill { mistake_rate: 0.6, holds: false, tucks: false },
    },
    Level {
        name: "Casual",
        manner: "Keeps its stack low, and never holds",
        pace: 0.6,
        attack_per_minute: 1.6,
        tetrio_attack_per_minute: 1.5,
        agent: "greedy:weights=dt10",
        skill: Skill { mistake_rate: 0.25, holds: false, tucks: false },
    },
    Level {
        name: "Regular",
        manner: "Holds, and builds for tetrises",
        pace: 0.8,
        attack_per_minute: 8.8,
        tetrio_attack_per_minute: 10.6,
        agent: "greedy",
        skill: Skill { mistake_rate: 0.1, holds: true, tucks: false },
    },
    Level {
        name: "Spinner",
        manner: "Has learnt to spin",
        pace: 1.0,
        attack_per_minute: 17.3,
        tetrio_attack_per_minute: 20.5,
        agent: "greedy",
        skill: Skill { mistake_rate: 0.05, ..Skill::PERFECT },
    },
    Level {
        name: "Veteran",
        manner: "Reads the queue at a glance",
        pace: 1.2,
        attack_per_minute: 34.5,
        tetrio_attack_per_minute: 45.3,
        agent: "network",
        skill: Skill { mistake_rate: 0.02, ..Skill::PERFECT },
    },
    Level {
        name: "Contender",
        manner: "Plans three pieces ahead",
        pace: 1.5,
        attack_per_minute: 66.5,
        tetrio_attack_per_minute: 92.7,
        agent: "beam:width=4,depth=3",
        skill: Skill::PERFECT,
    },
    Level {
        name: "Master",
        manner: "Plans five pieces ahead",
        pace: 2.1,
        attack_per_minute: 117.0,
        tetrio_attack_per_minute: 153.8,
        agent: "beam:width=12,depth=5",
        skill: Skill::PERFECT,
    },
    Level {
        name: "Champion",
        manner: "Our best search, at a top player's pace",
        pace: 3.0,
        attack_per_minute: 182.1,
        tetrio_attack_per_minute: 240.3,
        agent: "beam",
        skill: Skill::PERFECT,
    },
];
