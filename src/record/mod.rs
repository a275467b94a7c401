//! The one record of a game: a set-up, a snapshot to start from, and what has happened since.
//!
//! A [`Record`] is that as plain data, which attributes and links spell. A [`Timeline`] is a record in play.

#[cfg(feature = "formats")]
mod foreign;
mod game_id;
mod modern;
mod moves;
mod setup;
mod timeline;
mod view;

#[cfg(feature = "formats")]
pub use self::foreign::{PlainSettings, plain_settings};
pub use self::{
    game_id::GameId,
    modern::{Arrival, ModernMove, ModernReport, ModernView, MoveEffect},
    moves::{MAX_MOVES, Moves},
    setup::Setup,
    timeline::{Ending, Moment, Timeline},
    view::{GameView, Landing, Report, TracedMove},
};
pub use crate::game::Mode;
use crate::{
    Result, Seed,
    agents::AgentSpec,
    game::{Piece, Rules, Ruleset, Snapshot, Start},
    number, refuse,
};

/// A setting by the name that attributes, links and flags share, with its text.
pub type Setting = (&'static str, String);

/// A game, from which anyone can see it played again.
///
/// ```
/// # use stacklab::record::Record;
/// let record = Record::parse(&[("rows", "20"), ("seed", "007"), ("agent", "greedy")])?;
/// assert_eq!(record.settings(), [("agent", "greedy".into()), ("seed", "7".into())]);
/// # Ok::<(), stacklab::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Record {
    /// The mode with its own rules. Those that all modes share are the setup's; see [`Self::ruleset`].
    pub(crate) variant: Ruleset,
    /// Which of a seed's streams of garbage holes it draws from. Only the second side of a match has another than 0.
    pub(crate) hole_stream: u8,
    /// Who plays, by which rules, on which pieces and from which board.
    pub setup: Setup,
    /// The turn to start from, if that is not the first.
    pub from: Option<Snapshot>,
    /// What a person has played since. An agent's moves follow from the rest.
    pub moves: Moves,
    /// What was given but has no effect.
    pub warnings: Vec<String>,
}

impl Record {
    /// The settings other than those of a [`Setup`].
    pub const KEYS: [&str; 6] = ["mode", "pressure", "garbage", "page", "from", "moves"];

    /// Of two settings that say the same, the one that gives way and the one that holds.
    const RIVALS: [[&str; 2]; 2] = [["clearing", "no-clear"], ["opening", "queue"]];

    /// A game from its beginning, on an empty board.
    pub fn new(ruleset: Ruleset, agent: AgentSpec, seed: Seed) -> Self {
        Self {
            variant: ruleset,
            ..Setup { agent, seed, rules: ruleset.rules, start: Start::default() }.into()
        }
    }

    /// The record that some settings spell, in whatever order they come.
    pub fn parse(settings: &[(&str, &str)]) -> Result<Self> {
        let mut record = Self::default();
        #[cfg(feature = "formats")]
        let plain = plain_settings(settings)?;
        #[cfg(feature = "formats")]
        let settings = {
            record.warnings.extend_from_slice(&plain.warnings);
            borrowed(&plain.settings)
        };
        let is_given = |key| settings.iter().any(|setting| setting.0 == key);
        let [mode, pressure, garbage] = Ruleset::PARAMS;
        if let Some((_, text)) = settings.iter().find(|setting| setting.0 == mode.key) {
            if text.trim().eq_ignore_ascii_case(Mode::Versus.name()) {
                refuse!("mode=versus needs two players; use stacklab versus, or <stack-lab-duel>");
            }
            record.variant = Ruleset::new(mode.kind.parse(mode.key, text)?.choice());
        }
        let usual = rule_settings(record.variant.rules);
        let mut setup = borrowed(&usual);
        let mut from = None;
        for &(key, text) in settings.iter() {
            let named = |error: crate::Error| error.within(key);
            match (key, Self::RIVALS.iter().find(|rivals| rivals[0] == key && is_given(rivals[1]))) {
                (_, Some([_, rival])) => record.warnings.push(format!("{key} has no effect beside {rival}")),
                _ if !record.variant.has(key) => record
                    .warnings
                    .push(format!("{key} has no effect in mode={}", record.variant.mode.name())),
                ("mode", _) => {}
                ("pressure", _) => record.variant.pressure = pressure.kind.parse(key, text)?.number(),
                ("garbage", _) => record.variant.garbage = garbage.kind.parse(key, text)?.number() as u32,
                ("page", _) => record.warnings.push("page has no effect unless the board is a fumen".into()),
                ("from", _) => from = Some(text),
                ("moves", _) => record.moves = text.parse().map_err(named)?,
                _ => setup.push((key, text)),
            }
        }
        record.setup = Setup::parse(setup)?;
        if let Some(from) = from {
            record.start_from(from).map_err(|error| error.within("from"))?;
        }
        Ok(record)
    }

    /// The snapshot of another game is left out, and so are the moves that followed it.
    fn start_from(&mut self, from: &str) -> Result<()> {
        if let Some(snapshot) = self.game_id().own_snapshot(from) {
            self.from = Some(snapshot.parse()?);
        } else {
            self.moves = Moves::default();
            self.warnings.push(
                "from was saved with another seed, rules or board, so this game starts at its first piece"
                    .into(),
            );
        }
        Ok(())
    }

    /// All of its rules.
    pub fn ruleset(&self) -> Ruleset {
        Ruleset { rules: self.setup.rules, ..self.variant }
    }

    /// The shortest settings that spell this record, so two records are the same game if these are equal.
    /// The agent and seed are always there, so that a link does not depend on the defaults of its day.
    pub fn settings(&self) -> Vec<Setting> {
        let Setup { agent, seed, rules, start } = &self.setup;
        let mut settings = vec![("agent", agent.to_string()), ("seed", seed.to_string())];
        let Ruleset { mode, pressure, garbage, .. } = self.variant;
        let own = [mode.name().into(), number::text(pressure), garbage.to_string()];
        let own = Ruleset::PARAMS.into_iter().zip(own).filter(|(param, text)| param.default != text);
        settings.extend(own.map(|(param, text)| (param.key, text)));
        let usual = rule_settings(Ruleset::new(mode).rules);
        settings.extend(rule_settings(*rules).into_iter().filter(|rule| !usual.contains(rule)));
        let optional = [
            ("board", start.grid.compact()),
            ("held", Piece::letters(start.held.as_slice())),
            (if start.stop_after_queue { "queue" } else { "opening" }, Piece::letters(&start.queue)),
            ("from", self.from.as_ref().map(Snapshot::to_string).unwrap_or_default()),
            ("moves", self.moves.to_string()),
        ];
        // An empty queue is a game with no pieces, which is not the same as no queue.
        settings.extend(optional.into_iter().filter(|(key, text)| !text.is_empty() || *key == "queue"));
        settings
    }
}

impl From<Setup> for Record {
    fn from(setup: Setup) -> Self {
        Self { setup, ..Self::default() }
    }
}

/// Every rule, as the setting that spells it.
pub fn rule_settings(rules: Rules) -> Vec<Setting> {
    let switch = |is_on| if is_on { "on" } else { "off" };
    vec![
        ("rows", rules.rows.to_string()),
        ("randomizer", <&str>::from(rules.randomizer).into()),
        ("preview", rules.preview.to_string()),
        ("hold", switch(rules.hold).into()),
        ("scoring", <&str>::from(rules.scoring).into()),
        ("clearing", switch(rules.clearing).into()),
    ]
}

/// The same for each rule that a game of any mode has. The research game goes without saying.
pub fn ruleset_settings(ruleset: Ruleset) -> Vec<Setting> {
    let mut settings = rule_settings(ruleset.rules);
    settings.extend(ruleset.is_modern().then(|| ("mode", ruleset.mode.name().into())));
    settings.extend([("pressure", number::text(ruleset.pressure)), ("garbage", ruleset.garbage.to_string())]);
    settings.retain(|(key, _)| ruleset.has(key));
    settings
}

/// The text of a setting. Of one that is repeated, the last counts.
pub(crate) fn given<'a>(settings: &[(&str, &'a str)], key: &str) -> Option<&'a str> {
    settings.iter().rfind(|setting| setting.0 == key).map(|setting| setting.1)
}

/// Whether a setting is the mode, or a rule of any mode.
pub(crate) fn is_rule(key: &str) -> bool {
    Rules::param(key).is_some() || Ruleset::PARAMS.iter().any(|param| param.key == key)
}

/// Settings in the form that the parsers take.
pub fn borrowed<K: AsRef<str>>(settings: &[(K, String)]) -> Vec<(&str, &str)> {
    settings.iter().map(|(key, text)| (key.as_ref(), text.as_str())).collect()
}
