//! One turn of a person's game as plain data, which can be judged apart from the rest of that game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    Result,
    agents::AgentSpec,
    game::{Goal, Mode, Move, modern::Spin},
    quoted,
    record::{Moves, Record, Timeline, TurnState},
    refuse,
    session::Inspection,
};

/// The most moves that a review goes through.
pub const MAX_REVIEWED: u64 = 1000;

/// A turn, to be sent to an agent or to the [coach](super::coach::Coach) in a worker.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct TurnRecord {
    /// The pieces placed before it.
    pub number: u64,
    /// The settings of a [`Record`] that starts at this turn. One side of a match is recorded as a modern game,
    /// with its waiting garbage.
    #[cfg_attr(test, ts(type = "Record<string, string>"))]
    pub settings: BTreeMap<String, String>,
    /// The name of the goal in play.
    pub goal: String,
    /// The move that was made, if one was, as [`Moves`] spells it.
    pub played: Option<String>,
    /// The key presses that this move took beyond the fewest, if they are known.
    #[serde(default)]
    pub wasted_keys: u32,
}

impl TurnRecord {
    /// The turn of each move that a game has kept, up to the last [`MAX_REVIEWED`], oldest first.
    pub fn list(timeline: &Timeline, goal: Goal) -> Vec<Self> {
        let end = timeline.pieces() + u64::from(timeline.losing_move().is_some());
        let first = timeline.earliest().max(end.saturating_sub(MAX_REVIEWED));
        (first..end).filter_map(|pieces| Self::of_move(timeline, pieces, goal)).collect()
    }

    /// The turn of the move made after `pieces` pieces, if it is kept.
    pub fn of_move(timeline: &Timeline, pieces: u64, goal: Goal) -> Option<Self> {
        let (turn_state, played) = move_at(timeline, pieces)?;
        Some(Self::new(timeline, &turn_state, goal, Some(played)))
    }

    pub(super) fn new(
        timeline: &Timeline,
        turn_state: &TurnState,
        goal: Goal,
        played: Option<(Move, Spin)>,
    ) -> Self {
        let mut record = Record {
            from: Some(turn_state.game.snapshot(turn_state.grid)),
            ..timeline.setup().clone().into()
        };
        if record.setup.rules.mode == Mode::Versus {
            record.setup.rules.mode = Mode::Modern;
        }
        let settings = record.settings().into_iter().filter(|(key, _)| *key != "agent");
        Self {
            number: turn_state.game.totals().pieces,
            settings: settings.map(|(key, text)| (key.to_owned(), text)).collect(),
            goal: goal.name().into(),
            played: played.map(|played| Moves(vec![played]).to_string()),
            wasted_keys: 0,
        }
    }

    /// The game at this turn.
    pub(crate) fn open(&self) -> Result<Timeline> {
        let settings: Vec<_> =
            self.settings.iter().map(|(key, text)| (key.as_str(), text.as_str())).collect();
        Timeline::open(&Record::parse(&settings)?, 1)
    }

    /// The move that was made in that game, unless it cannot be played there.
    pub(super) fn played_move(&self, timeline: &Timeline) -> Result<Option<(Move, Spin)>> {
        let Some(text) = &self.played else { return Ok(None) };
        let can_hold = timeline.turn().and_then(|turn| turn.observation().swap_piece()).is_some();
        match text.parse::<Moves>()?.0[..] {
            [(play, spin)] if timeline.allows(play, spin) && (can_hold || !play.hold) => {
                Ok(Some((play, spin)))
            }
            _ => refuse!(
                "not_one_move",
                "{text} is not one move that can be played in this turn",
                quoted(text)
            ),
        }
    }

    /// Begins an agent's decision on the turn.
    pub fn inspect(&self, agent: &AgentSpec) -> Result<Inspection> {
        let timeline = self.open()?;
        let agent = agent.in_game(&timeline.rules())?;
        agent.check_models()?;
        let Some(turn) = timeline.turn() else {
            refuse!("no_piece_to_play", "this turn has no piece to play")
        };
        Ok(Inspection::new(&agent, timeline.setup().seed, turn, timeline.now().grid))
    }
}

/// The move made after `pieces` pieces, with its turn, if it is kept. The move that lost is one too.
fn move_at(timeline: &Timeline, pieces: u64) -> Option<(TurnState, (Move, Spin))> {
    let played = timeline.played(pieces).map(|&(_, play)| play);
    let mut play = played.or(timeline.losing_move().filter(|_| pieces == timeline.pieces()))?;
    let mut turn_state = timeline.turn_state(pieces).ok()?.clone();
    let spin = timeline.turn_state(pieces + 1).map_or(Spin::None, |after| after.game.last_lock().clear.spin);
    // Holding is part of the move, unless the player could not see which piece it would bring.
    if play.hold && turn_state.game.turn()?.observation().swap_piece().is_none() {
        turn_state.game.hold();
        play.hold = false;
    }
    Some((turn_state, (play, spin)))
}
