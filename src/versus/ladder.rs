//! The levels that a person can play against. A weak one is slow, leaves out what beginners have yet to learn, and now and
//! then takes a move that is only nearly right.

use serde::{Serialize, Serializer};

use super::{Opponent, Skill, referee};
use crate::{Message, agents::AgentSpec, game::Ruleset, message};

/// A level of the [`LADDER`].
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Level {
    /// What it is called.
    #[serde(serialize_with = "serialize_message")]
    #[cfg_attr(test, ts(as = "Message"))]
    pub name: fn() -> Message,
    /// How it plays, in a few words.
    #[serde(serialize_with = "serialize_message")]
    #[cfg_attr(test, ts(as = "Message"))]
    pub manner: fn() -> Message,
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

/// A constant cannot hold a message, so it holds a function that makes one.
fn serialize_message<S: Serializer>(make: &fn() -> Message, serializer: S) -> Result<S::Ok, S::Error> {
    make().serialize(serializer)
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
        name: || message!("level_newcomer", "Newcomer"),
        manner: || message!("manner_newcomer", "Clears lines when it can, and leaves holes"),
        pace: 0.4,
        attack_per_minute: 0.5,
        tetrio_attack_per_minute: 0.5,
        agent: "greedy:weights=dt10",
        skill: Skill { mistake_rate: 0.6, holds: false, tucks: false },
    },
    Level {
        name: || message!("level_casual", "Casual"),
        manner: || message!("manner_casual", "Keeps its stack low, and never uses Hold"),
        pace: 0.6,
        attack_per_minute: 1.6,
        tetrio_attack_per_minute: 1.5,
        agent: "greedy:weights=dt10",
        skill: Skill { mistake_rate: 0.25, holds: false, tucks: false },
    },
    Level {
        name: || message!("level_regular", "Regular"),
        manner: || message!("manner_regular", "Uses Hold, and builds for tetrises"),
        pace: 0.8,
        attack_per_minute: 8.8,
        tetrio_attack_per_minute: 10.6,
        agent: "greedy",
        skill: Skill { mistake_rate: 0.1, holds: true, tucks: false },
    },
    Level {
        name: || message!("level_spinner", "Spinner"),
        manner: || message!("manner_spinner", "Plays T-spins"),
        pace: 1.0,
        attack_per_minute: 17.3,
        tetrio_attack_per_minute: 20.5,
        agent: "greedy",
        skill: Skill { mistake_rate: 0.05, ..Skill::PERFECT },
    },
    Level {
        name: || message!("level_veteran", "Veteran"),
        manner: || message!("manner_veteran", "Picks each move by a neural network, with no search"),
        pace: 1.2,
        attack_per_minute: 34.5,
        tetrio_attack_per_minute: 45.3,
        agent: "network",
        skill: Skill { mistake_rate: 0.02, ..Skill::PERFECT },
    },
    Level {
        name: || message!("level_contender", "Contender"),
        manner: || message!("manner_contender", "Plans three pieces ahead"),
        pace: 1.5,
        attack_per_minute: 66.5,
        tetrio_attack_per_minute: 92.7,
        agent: "beam:width=4,depth=3",
        skill: Skill::PERFECT,
    },
    Level {
        name: || message!("level_master", "Master"),
        manner: || message!("manner_master", "Plans five pieces ahead"),
        pace: 2.1,
        attack_per_minute: 117.0,
        tetrio_attack_per_minute: 153.8,
        agent: "beam:width=12,depth=5",
        skill: Skill::PERFECT,
    },
    Level {
        name: || message!("level_champion", "Champion"),
        manner: || message!("manner_champion", "Our best search, at a top player's pace"),
        pace: 3.0,
        attack_per_minute: 182.1,
        tetrio_attack_per_minute: 240.3,
        agent: "beam",
        skill: Skill::PERFECT,
    },
];
