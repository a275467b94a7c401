//! One turn of a person's game as plain data, which can be judged apart from the rest of that game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    eval::value::Goal,
    game::{
        Mode, Move, Snapshot,
        modern::{Matrix, Spin},
    },
    record::{Moment, Moves, Record, Timeline},
};

/// The most moves that a review goes through.
pub const MAX_REVIEWED: u64 = 1000;

/// A turn, to be put to an [`Appraiser`](super::Appraiser).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[non_exhaustive]
pub struct TurnRecord {
    /// The pieces placed before it.
    pub number: u64,
    /// The settings of a [`Record`] that starts at this turn. One side of a match is a modern game, with the rows
    /// that waited.
    #[cfg_attr(test, ts(type = "Record<string, string>"))]
    pub settings: BTreeMap<String, String>,
    /// The name of the goal in play.
    pub goal: String,
    /// The move that was made, if one was, as [`Moves`] spells it.
    pub played: Option<String>,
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
        let (moment, played) = move_at(timeline, pieces)?;
        Some(Self::new(timeline, &moment, goal, Some(played)))
    }

    pub(super) fn new(
        timeline: &Timeline,
        moment: &Moment,
        goal: Goal,
        played: Option<(Move, Spin)>,
    ) -> Self {
        let modern = moment.matrix().map(Matrix::counts).unwrap_or_default();
        let from = Some(Snapshot { modern, ..moment.game.snapshot(moment.grid) });
        let mut record = Record { from, variant: timeline.ruleset(), ..timeline.setup().clone().into() };
        if record.variant.mode == Mode::Versus {
            record.variant.mode = Mode::Modern;
        }
        let settings = record.settings().into_iter().filter(|(key, _)| *key != "agent");
        Self {
            number: moment.game.totals().pieces,
            settings: settings.map(|(key, text)| (key.to_owned(), text)).collect(),
            goal: goal.name().into(),
            played: played.map(|played| Moves(vec![played]).to_string()),
        }
    }
}

/// The move made after `pieces` pieces, with its turn, if it is kept. The move that lost is one too.
pub(super) fn move_at(timeline: &Timeline, pieces: u64) -> Option<(Moment, (Move, Spin))> {
    let played = timeline.played(pieces).map(|&(_, play)| play);
    let mut play = played.or(timeline.losing_move().filter(|_| pieces == timeline.pieces()))?;
    let mut moment = timeline.moment(pieces).ok()?.clone();
    let result = timeline.moment(pieces + 1).ok().and_then(Moment::matrix);
    let spin = result.map_or(Spin::None, |matrix| matrix.last_clear.spin);
    // Holding is part of the move, unless it could not be weighed because its result was out of sight.
    if play.hold && moment.game.turn()?.swap_piece().is_none() {
        moment.game.hold();
        play.hold = false;
    }
    Some((moment, (play, spin)))
}
