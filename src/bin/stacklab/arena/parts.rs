//! Parts of an arena study, played apart and joined again.

use std::{ops::Range, path::PathBuf};

use serde::{Deserialize, Serialize};
use stacklab::{
    Result, Seed, abridged,
    agents::AgentSpec,
    arena::{Conditions, GameResult},
    game::{Goal, StoredRules},
    params::whole_number,
    quoted, refuse,
};

use crate::{files, output, specs};

/// The format of a research game's part.
const RESEARCH_VERSION: u32 = 1;
/// The format in the other modes. It differs so that a reader of version 1 does not mistake their games for research
/// games.
const MODERN_VERSION: u32 = 2;
const MAX_PART_BYTES: usize = 1 << 30;

/// The settings that all parts of one study share.
#[derive(Serialize, Deserialize)]
pub struct ArenaSettings {
    pub agents: Vec<String>,
    #[serde(flatten)]
    pub rules: StoredRules,
    pub seed: Seed,
    pub cap: Option<u64>,
    pub games: u32,
    /// What each agent's files held, as [`specs::Loaded::contents`]. A part may lack it.
    pub contents: Option<Vec<String>>,
    /// Whether an agent plays for points, by which all are then compared.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_points: bool,
}

impl ArenaSettings {
    pub fn goal(&self) -> Goal {
        if self.by_points { Goal::Score } else { Goal::usual(self.rules.rules().mode) }
    }

    /// What is known of the games of the player at this place. A bot's contents do not begin with an agent's name.
    pub fn conditions(&self, place: usize) -> Conditions {
        let player = &self.contents.as_ref().unwrap_or(&self.agents)[place];
        let agent: Option<AgentSpec> = player.split(':').next().and_then(|name| name.parse().ok());
        Conditions::new(self.rules.rules(), self.cap, agent.as_ref())
    }

    fn version(&self) -> u32 {
        if self.rules.rules().is_modern() { MODERN_VERSION } else { RESEARCH_VERSION }
    }

    /// The first way in which two parts' settings differ, if they do.
    fn difference(&self, other: &Self) -> Option<&'static str> {
        let has_same_players = match (&self.contents, &other.contents) {
            (Some(ours), Some(theirs)) => ours == theirs,
            _ => self.agents == other.agents,
        };
        let players = if self.agents == other.agents {
            "the contents of their agents' files or networks"
        } else {
            "their agents"
        };
        let aspects = [
            (has_same_players, players),
            (self.rules.rules().mode == other.rules.rules().mode, "their modes"),
            (self.rules.rules() == other.rules.rules(), "their rules"),
            (self.seed == other.seed, "their seeds"),
            (self.cap == other.cap, "their caps"),
            (self.games == other.games, "their numbers of games"),
        ];
        aspects.into_iter().find(|(is_same, _)| !is_same).map(|(_, aspect)| aspect)
    }
}

/// A run of consecutive games. Every outcome is kept, so that the joined statistics are exact.
#[derive(Serialize, Deserialize)]
pub struct Part {
    version: u32,
    pub plan: ArenaSettings,
    first: u32,
    /// By agent.
    pub outcomes: Vec<Vec<GameResult>>,
}

impl Part {
    pub fn new(plan: ArenaSettings, first: u32, outcomes: Vec<Vec<GameResult>>) -> Self {
        Self { version: plan.version(), plan, first, outcomes }
    }

    fn end(&self) -> usize {
        self.first as usize + self.outcomes[0].len()
    }

    /// Reads one part, or several that were printed one after another.
    fn parse_all(text: &str) -> Result<Vec<Self>> {
        #[derive(Deserialize)]
        struct Printed {
            part: Part,
        }
        let read = |printed: serde_json::Result<Printed>| match printed {
            Ok(Printed { part }) => part.checked(),
            Err(cause) if cause.is_eof() => refuse!("this part is cut off: {cause}"),
            Err(cause) => refuse!("this is not the output of `arena --range --json`: {}", abridged(cause)),
        };
        // Joining files that Windows saved leaves a byte order mark before each.
        let text = text.replace('\u{feff}', "");
        if text.trim().is_empty() {
            refuse!("this is empty, and should be the output of `arena --range --json`");
        }
        serde_json::Deserializer::from_str(&text).into_iter().map(read).collect()
    }

    fn checked(self) -> Result<Self> {
        if !(RESEARCH_VERSION..=MODERN_VERSION).contains(&self.version) {
            refuse!(
                "this part has format version {}, and this release reads up to version {MODERN_VERSION}",
                self.version
            );
        }
        let agents = self.plan.agents.len();
        let is_even = self.outcomes.windows(2).all(|pair| pair[0].len() == pair[1].len());
        let has_all_contents = self.plan.contents.as_ref().is_none_or(|contents| contents.len() == agents);
        if agents == 0 || self.outcomes.len() != agents || !is_even || !has_all_contents {
            refuse!("this part is damaged: its agents do not all have the same games");
        }
        let rules = self.plan.rules.rules();
        let fits_mode = |game: &GameResult| match game.tally {
            None => !rules.is_modern(),
            Some(tally) => rules.is_modern() && tally.garbage_left.is_some() == rules.has("garbage"),
        };
        if self.version != self.plan.version() || !self.outcomes.iter().flatten().all(fits_mode) {
            refuse!(
                "this part is damaged: its version or its games are not those of mode={}",
                rules.mode.name()
            );
        }
        if self.end() > self.plan.games as usize {
            refuse!("this part is damaged: it goes past the study's last game");
        }
        Ok(self)
    }
}

/// Reads `START..END` as a range within a study of `games` games.
pub fn range(text: &str, games: u32) -> Result<Range<u32>> {
    let bound = |text| u32::try_from(whole_number(text)?).ok();
    let range = text.split_once("..").and_then(|(start, end)| Some(bound(start)?..bound(end)?));
    match range.filter(|range| !range.is_empty() && range.end <= games) {
        Some(range) => Ok(range),
        None => {
            refuse!("--range must be START..END with START < END <= {games} (--games), not {}", quoted(text))
        }
    }
}

/// Every part in some files, each with a name for messages.
fn read_all(paths: &[PathBuf]) -> Result<Vec<(Part, String)>> {
    let mut named = Vec::new();
    for path in paths {
        let parts = files::parse(path, MAX_PART_BYTES, Part::parse_all)?;
        let file = path.display();
        let is_alone = parts.len() == 1;
        let name =
            |number: usize| if is_alone { file.to_string() } else { format!("part {number} of {file}") };
        named.extend(parts.into_iter().zip((1..).map(name)));
    }
    Ok(named)
}

/// Joins parts, in any order, unless they overlap, leave a gap or belong to different studies.
pub fn merge(paths: &[PathBuf]) -> Result<Part> {
    let mut parts = read_all(paths)?;
    let is_unverifiable = |plan: &ArenaSettings| {
        plan.contents.is_none() && plan.agents.iter().any(|agent| specs::names_a_file(agent))
    };
    if let Some((_, name)) = parts.iter().find(|(part, _)| parts.len() > 1 && is_unverifiable(&part.plan)) {
        output::warn(format!(
            "{name} does not record what its agents' files held, so only their names are compared"
        ));
    }
    parts.sort_by_key(|(part, _)| part.first);
    let (mut whole, mut plan_name) = parts.remove(0);
    if whole.first > 0 {
        refuse!("games 0..{} are missing", whole.first);
    }
    for (part, name) in parts {
        if let Some(aspect) = part.plan.difference(&whole.plan) {
            refuse!("{name} and {plan_name} differ in {aspect}");
        } else if (part.first as usize) < whole.end() {
            refuse!("{name} repeats game {}", part.first);
        } else if part.first as usize > whole.end() {
            refuse!("games {}..{} are missing", whole.end(), part.first);
        }
        if whole.plan.contents.is_none() && part.plan.contents.is_some() {
            whole.plan.contents = part.plan.contents;
            plan_name = name;
        }
        whole.outcomes.iter_mut().zip(part.outcomes).for_each(|(all, more)| all.extend(more));
    }
    if whole.end() != whole.plan.games as usize {
        refuse!("games {}..{} are missing", whole.end(), whole.plan.games);
    }
    Ok(whole)
}
