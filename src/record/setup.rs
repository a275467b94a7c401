//! The settings of a game, read by the names that attributes, links and flags share.

use crate::{
    Result, Seed,
    agents::AgentSpec,
    error::quoted,
    game::{Piece, Rules, Start},
    params::Kind,
    refuse,
};

/// Who plays, by which rules, on which pieces and from where.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// The player.
    pub agent: AgentSpec,
    /// The seed of the pieces and of the player's own randomness.
    pub seed: Seed,
    /// The rules.
    pub rules: Rules,
    /// The starting position.
    pub start: Start,
}

impl Setup {
    /// The settings other than the rules.
    pub const KEYS: [&str; 7] = ["agent", "seed", "no-clear", "board", "held", "opening", "queue"];

    /// The default setup under some rules, changed by each `(name, text)` in turn.
    pub(super) fn parse<'a>(
        rules: Rules,
        settings: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self> {
        let mut setup = Self { rules, ..Self::default() };
        for (key, text) in settings {
            setup.set(key, text)?;
        }
        // A held piece makes no sense without the rule.
        setup.rules.hold |= setup.start.held.is_some();
        Ok(setup)
    }

    fn set(&mut self, key: &str, text: &str) -> Result<()> {
        let named = |error: crate::Error| error.within(key);
        match key {
            "agent" => self.agent = text.parse()?,
            "seed" => self.seed = text.parse()?,
            "no-clear" => self.rules.clearing = Kind::Switch.parse(key, text)?.word() == "off",
            "board" => self.start.grid = text.parse().map_err(named)?,
            "held" => self.start.held = Some(text.parse().map_err(named)?),
            "opening" | "queue" => {
                self.start.queue = Piece::parse_queue(text).map_err(named)?;
                self.start.stop_after_queue = key == "queue";
            }
            _ if Rules::PARAMS.iter().any(|param| param.key == key) => self.rules.set(key, text)?,
            _ => {
                let keys = [&Self::KEYS[..], &Rules::PARAMS.map(|param| param.key)].concat();
                refuse!(
                    "unknown_setting",
                    "unknown setting {key}; the settings are {keys}",
                    quoted(key),
                    keys
                );
            }
        }
        Ok(())
    }
}
