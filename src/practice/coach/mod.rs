//! The coach gives a hint for a turn, and reviews the move that was made.
//!
//! [`Coach`] searches for the goal in play. With `coach=agent`, [`AgentFeedback`] follows an agent's ranking instead.
//!
//! ```
//! use stacklab::{game::Goal, practice::{Handling, Practice, coach::Coach}, record::Record};
//!
//! let slot = "XXXX....../XXX...XXXX/XXXX.XXXXX";
//! let record = Record::parse(&[("mode", "modern"), ("board", slot), ("opening", "T")])?;
//! let practice = Practice::open(&record, Handling::parse(&[])?)?;
//! let turn = practice.turn_record(Goal::Attack).expect("the game has not ended");
//! let appraisal = Coach::new(&turn)?.advance(&mut || false).expect("it was not paused");
//! assert!(appraisal.hint.unwrap().reason.to_string().starts_with("A T-spin double"));
//! # Ok::<(), stacklab::Error>(())
//! ```

pub(crate) mod comparison;
mod fault;
mod goal;
mod line;
mod ranking;
mod search;
mod shape;
mod wording;

use serde::Serialize;

pub use self::{
    fault::Fault,
    line::LineMove,
    ranking::{AgentFeedback, MoveRanking},
};
use self::{
    goal::{Tolerances, needs_cleaning, parse_goal, tolerances},
    line::Line,
    search::LineSearch,
};
use super::{
    Press, TurnRecord,
    finesse::{easiest_presses, fewest_presses},
};
use crate::{
    Message, Result,
    agents::planning::PlannedPiece,
    game::{Goal, Turn, modern::Position},
    record::Setup,
    refuse,
};

/// A person can be expected to see a perfect clear of this many pieces. A tidy move that misses a longer one is no mistake.
const PLAIN_PERFECT_CLEAR: usize = 3;

/// The coach's feedback on a turn.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct CoachFeedback {
    /// Its own move, unless none fits.
    pub hint: Option<Hint>,
    /// Its review of the person's move, if one was made.
    pub critique: Option<MoveReview>,
}

/// The coach's move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Hint {
    /// The move, then those that the coach would go on with.
    pub line: Vec<LineMove>,
    /// Those later pieces, where they would lie on the present board.
    pub plan: Vec<PlannedPiece>,
    /// The keys from the spawn, after any hold and before the hard drop.
    pub presses: Option<Vec<Press>>,
    /// What the move does, and what it prepares.
    pub reason: Message,
}

/// How good a move was. A later variant is worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    /// The coach's own move, or one that is worth as much.
    Best,
    /// Nearly as good, so the coach has nothing against it.
    Good,
    /// It cost more than the goal's tolerance.
    Mistake,
    /// It lost the game, or it has a visible fault and cost much more than the tolerance.
    Blunder,
}

/// The coach's review of a person's move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct MoveReview {
    /// How good it was.
    pub grade: Grade,
    /// The value that it loses against the coach's move. A blunder costs at least 1.
    pub cost: f32,
    /// What it does wrong that can be seen on the board, however little that costs.
    pub fault: Option<Fault>,
    /// What was wrong with a mistake or a blunder. Of a better move it says only what it achieved, and most often nothing.
    pub remark: Option<Message>,
    /// The cost of a mistake or a blunder, in words.
    pub price: Option<Message>,
    /// The key presses that it took beyond the fewest.
    pub wasted_keys: u32,
    /// If it wasted any, the fewest presses: from the spawn and before the hard drop.
    pub fewest_presses: Option<Vec<Press>>,
    /// The move, then the best that the coach found after it.
    pub line: Vec<LineMove>,
}

/// The coach's search of a turn. It sees only what the player could see or remember.
pub struct Coach {
    goal: Goal,
    /// Whether the stack is so messy that the coach plays to survive, whatever the goal.
    is_cleaning: bool,
    turn: Turn,
    wasted_keys: u32,
    search: LineSearch,
}

impl Coach {
    /// Refuses a turn that cannot be opened, a goal that its game lacks, and a move that cannot be played in it.
    pub fn new(turn: &TurnRecord) -> Result<Self> {
        let timeline = turn.open()?;
        let Setup { rules, seed, .. } = *timeline.setup();
        let goal = parse_goal(&turn.goal, rules.mode)?;
        let Some(&seen) = timeline.turn() else {
            refuse!("no_piece_to_play", "this turn has no piece to play")
        };
        let position = Position { is_by_hand: true, ..seen.position(seed) };
        let played = turn.played_move(&timeline)?;
        let is_cleaning = needs_cleaning(goal, &position)?;
        let goal = if is_cleaning { Goal::Survive } else { goal };
        let search = LineSearch::new(goal, position, seed, played)?;
        Ok(Self { goal, is_cleaning, turn: seen, wasted_keys: turn.wasted_keys, search })
    }

    /// Thinks until it has an answer, or until `pause` says so.
    pub fn advance(&mut self, pause: &mut impl FnMut() -> bool) -> Option<CoachFeedback> {
        while self.search.step() {
            if pause() {
                return None;
            }
        }
        let best = self.search.best();
        Some(CoachFeedback {
            hint: best.map(|best| self.hint(best)),
            critique: self.search.played().map(|played| self.critique(played, best.unwrap_or(played))),
        })
    }

    fn hint(&self, best: &Line) -> Hint {
        let first = best.first();
        let presses = easiest_presses(&self.turn, first.child.play.placement, first.child.spin);
        Hint {
            line: best.shown(),
            plan: best.plan(),
            reason: wording::reason(
                self.goal,
                self.is_cleaning,
                best,
                presses.as_deref().unwrap_or_default(),
            ),
            presses,
        }
    }

    fn critique(&self, played: &Line, best: &Line) -> MoveReview {
        let cost = (best.worth - played.worth).max(0.0);
        // The way to a perfect clear often makes holes, which are no fault then.
        let fault =
            Fault::find(self.goal, played, best).filter(|_| played.pieces_to_perfect_clear().is_none());
        let Tolerances { seen, unseen, blunder } = tolerances(self.goal, self.turn.rules.mode);
        let grade = match fault {
            Some(Fault::Fatal) => Grade::Blunder,
            _ if cost == 0.0 => Grade::Best,
            None if best.pieces_to_perfect_clear() > Some(PLAIN_PERFECT_CLEAR) => Grade::Good,
            _ if cost < fault.map_or(unseen, |_| seen) => Grade::Good,
            Some(_) if cost >= blunder => Grade::Blunder,
            _ => Grade::Mistake,
        };
        let (play, spin) = played.first_move();
        let is_faulted = grade > Grade::Good;
        MoveReview {
            grade,
            cost: cost / blunder,
            fault,
            remark: match is_faulted {
                true => Some(wording::complaint(self.goal, fault, best)),
                false => wording::praise(self.goal, played),
            },
            price: (is_faulted && fault != Some(Fault::Fatal))
                .then(|| wording::price(self.goal, cost, played)),
            wasted_keys: self.wasted_keys,
            fewest_presses: (self.wasted_keys > 0)
                .then(|| fewest_presses(&self.turn, play.placement, spin))
                .flatten(),
            line: played.shown(),
        }
    }
}
