//! Ties a snapshot to its game, so that one left beside another seed or other rules is noticed.

use super::Record;
use crate::hash::fnv;

/// The last field of a `from` setting. One that was written by hand has none, and suits any game.
const FIELD: &str = ",game=";

/// A checksum of a record's seed, rules and start. Links hold it, so it must be the same in every release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameId(u32);

impl GameId {
    /// Makes the text of a snapshot say that it belongs to this game.
    pub fn add_to(self, snapshot: &mut String) {
        snapshot.push_str(FIELD);
        snapshot.push_str(&self.0.to_string());
    }

    /// The snapshot in a `from` setting, unless that says it belongs to another game.
    pub(super) fn own_snapshot(self, from: &str) -> Option<&str> {
        match from.split_once(FIELD) {
            Some((snapshot, id)) => (id.trim() == self.0.to_string()).then_some(snapshot),
            None => Some(from),
        }
    }
}

impl Record {
    /// What this game's snapshots belong to. Any agent can play on from them, so the agent is no part of it.
    pub fn game_id(&self) -> GameId {
        let settings = self.settings();
        let game = settings.iter().filter(|(key, _)| !["agent", "from", "moves", "sabotage"].contains(key));
        GameId(fnv(game.flat_map(|(key, text)| key.bytes().chain(text.bytes())).map(u32::from)))
    }
}
