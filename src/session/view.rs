//! What a session shows of a turn.

use serde::Serialize;

use super::{HISTORY, Session};
use crate::{
    Result,
    game::Snapshot,
    record::{GameView, Report},
};

/// A turn of a game that an agent plays.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct WatchedView {
    /// The turn.
    pub game: GameView,
    /// The spec of the agent that plays on from it.
    pub agent: String,
    /// The `from` setting with which that agent alone comes to this turn.
    pub handover: Option<String>,
    /// The spec of the agent that made this turn's move, if that was another.
    pub played_by: Option<String>,
    /// The `sabotage` setting of the whole game, or nothing if it has no changes.
    pub sabotage: Option<String>,
    /// How a visitor's attempt to end the game stands.
    #[cfg(feature = "modern")]
    pub attempt: super::SabotageAttempt,
}

impl Session {
    /// The game as it stands, with its trace if it has one.
    pub fn report(&self) -> Report {
        let view = self.timeline.view(self.timeline.pieces()).expect("the present turn is kept");
        Report { tally: self.game().tally(), moves: self.trace.clone(), ..view.state }
    }

    /// The turn after `pieces` pieces, or the present one.
    pub fn view(&self, pieces: Option<u64>) -> Result<WatchedView> {
        let pieces = pieces.unwrap_or(self.timeline.pieces());
        let mut game = self.timeline.view(pieces)?;
        // Any turns before these are the margin for running ahead, and may soon be gone.
        game.earliest = game.earliest.max(pieces.saturating_sub(HISTORY as u64));
        let agent = self.timeline.now().agent.to_string();
        let handover = match &self.handover {
            Some(later) if later.totals.pieces > pieces => game.snapshot.clone(),
            handover => handover.as_ref().map(Snapshot::to_string),
        };
        let played_by =
            Some(self.timeline.turn_state(pieces)?.agent.to_string()).filter(|other| *other != agent);
        Ok(WatchedView {
            game,
            agent,
            handover,
            played_by,
            sabotage: Some(self.sabotage.to_string()).filter(|text| !text.is_empty()),
            #[cfg(feature = "modern")]
            attempt: self.attempt(pieces),
        })
    }
}
