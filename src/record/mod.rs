//! The record of a game: a set-up, a snapshot to start from, and the moves since.
//!
//! A [`Record`] is that as plain data, which attributes and links spell. A [`Timeline`] is a record in play.

#[cfg(feature = "formats")]
mod foreign;
mod game_id;
mod modern;
mod moves;
mod sabotage;
mod setup;
mod timeline;
mod view;

#[cfg(feature = "formats")]
pub use self::foreign::{PlainSettings, plain_settings};
pub use self::{
    game_id::GameId,
    modern::{Arrival, ModernView, MoveEffect},
    moves::{MAX_MOVES, Moves},
    sabotage::{MAX_TROUBLES, Sabotage},
    setup::Setup,
    timeline::{Timeline, TurnState},
    view::{GameView, Landing, Report, TracedMove},
};
use crate::{
    Message, Result, Seed,
    agents::AgentSpec,
    game::{Mode, Piece, Randomizer, Rules, Snapshot, Start},
    message,
    params::Setting,
    refuse,
};

/// A game, from which anyone can see it played again.
///
/// ```
/// # use stacklab::record::Record;
/// let record = Record::parse(&[("rows", "20"), ("seed", "007"), ("agent", "greedy")])?;
/// assert_eq!(record.settings(), [("agent", "greedy".into()), ("seed", "7".into())]);
/// # Ok::<(), stacklab::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Record {
    /// Whether it is the second side of a match, which has garbage holes of its own.
    pub(crate) is_second_side: bool,
    /// Who plays, by which rules, on which pieces and from which board.
    pub setup: Setup,
    /// The turn to start from, if that is not the first.
    pub from: Option<Snapshot>,
    /// What a person has played since. An agent's moves follow from the rest.
    pub moves: Moves,
    /// What a visitor has changed since the first piece. A [`Session`](crate::session::Session) repeats it.
    pub sabotage: Sabotage,
    /// What was given but has no effect.
    pub warnings: Vec<Message>,
}

impl Record {
    /// The settings other than those of a [`Setup`].
    pub const KEYS: [&str; 4] = ["page", "from", "moves", "sabotage"];

    /// Pairs of settings that set the same thing. If both are given, the second counts.
    const RIVALS: [[&str; 2]; 2] = [["clearing", "no-clear"], ["opening", "queue"]];

    /// A game from its beginning, on an empty board.
    pub fn new(rules: Rules, agent: AgentSpec, seed: Seed) -> Self {
        Setup { agent, seed, rules, start: Start::default() }.into()
    }

    /// The record that some settings spell, in whatever order they come.
    pub fn parse(settings: &[(&str, &str)]) -> Result<Self> {
        let mut record = Self::default();
        #[cfg(feature = "formats")]
        let plain = plain_settings(settings)?;
        #[cfg(feature = "formats")]
        let settings = {
            record.warnings.extend_from_slice(&plain.warnings);
            &borrowed(&plain.settings)[..]
        };
        let is_given = |key| settings.iter().any(|setting| setting.0 == key);
        let rules = Rules::new(mode_in(settings)?);
        let mut setup = Vec::new();
        let mut from = None;
        for &(key, text) in settings {
            let named = |error: crate::Error| error.within(key);
            match (key, Self::RIVALS.iter().find(|rivals| rivals[0] == key && is_given(rivals[1]))) {
                (_, Some([_, rival])) => record.warnings.push(message!(
                    "idle_beside",
                    "{key} has no effect beside {rival}",
                    key,
                    rival
                )),
                _ if !rules.has(if key == "no-clear" { "clearing" } else { key }) => {
                    record.warnings.push(message!(
                        "idle_in_mode",
                        "{key} has no effect in mode={mode}",
                        key,
                        rules.mode.name()
                    ));
                }
                ("mode", _) => {}
                ("page", _) => record
                    .warnings
                    .push(message!("idle_page", "page has no effect unless the board is a fumen")),
                ("from", _) => from = Some(text),
                ("moves", _) => record.moves = text.parse().map_err(named)?,
                ("sabotage", _) => record.sabotage = text.parse().map_err(named)?,
                _ => setup.push((key, text)),
            }
        }
        record.setup = Setup::parse(rules, setup)?;
        let has_preview =
            given(settings, "preview").is_some_and(|text| crate::number::whole_number(text) != Some(0));
        if record.setup.rules.randomizer == Randomizer::Worst && has_preview {
            record.warnings.push(message!(
                "idle_beside",
                "{key} has no effect beside {rival}",
                "preview",
                "randomizer=worst"
            ));
        }
        for (_, trouble) in record.sabotage.all() {
            trouble.check(&record.setup.rules).map_err(|error| error.within("sabotage"))?;
        }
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
            self.warnings.push(message!(
                "snapshot_of_other_game",
                "from was saved with another seed, rules or board, so this game starts at its first piece"
            ));
        }
        Ok(())
    }

    /// The shortest settings that spell this record, so two records are the same game if these are equal.
    /// The agent and seed are always there, so that a link does not depend on the defaults of its day.
    pub fn settings(&self) -> Vec<Setting> {
        let Setup { agent, seed, rules, start } = &self.setup;
        let mut settings = vec![("agent", agent.to_string()), ("seed", seed.to_string())];
        settings.extend(rules.shortest_settings());
        let optional = [
            ("board", start.grid.compact()),
            ("held", Piece::letters(start.held.as_slice())),
            (if start.stop_after_queue { "queue" } else { "opening" }, Piece::letters(&start.queue)),
            ("from", self.from.as_ref().map(Snapshot::to_string).unwrap_or_default()),
            ("moves", self.moves.to_string()),
            ("sabotage", self.sabotage.to_string()),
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

/// The mode that some settings name, or else the research game.
pub(crate) fn mode_in(settings: &[(&str, &str)]) -> Result<Mode> {
    match given(settings, "mode") {
        Some(text) if text.trim().eq_ignore_ascii_case(Mode::Versus.name()) => {
            refuse!(
                "versus_needs_two",
                "mode=versus needs two players; use stacklab versus, or <stack-lab-duel>"
            )
        }
        given => given.map_or(Ok(Mode::Research), Rules::parse_mode),
    }
}

/// The text of a setting. Of one that is repeated, the last counts.
pub(crate) fn given<'a>(settings: &[(&str, &'a str)], key: &str) -> Option<&'a str> {
    settings.iter().rfind(|setting| setting.0 == key).map(|setting| setting.1)
}

/// Settings in the form that the parsers take.
pub fn borrowed<K: AsRef<str>>(settings: &[(K, String)]) -> Vec<(&str, &str)> {
    settings.iter().map(|(key, text)| (key.as_ref(), text.as_str())).collect()
}
