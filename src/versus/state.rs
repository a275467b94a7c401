//! Both games of a match, and how they stood after each step. A step is a round or, with no rounds, one move.

use serde::Serialize;

use super::{MAX_MATCH_MOVES, MatchOutcome, MoveHistory, Side, referee};
use crate::{
    Result, Seed,
    agents::AgentSpec,
    game::{Move, Ruleset, modern::Spin},
    record::{GameView, Timeline},
    refuse,
};

/// One side of a [`MatchView`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct SideView {
    /// Its turn.
    pub game: GameView,
    /// The rows that its last lock sent across. The rest of that attack cancelled rows of its own.
    pub sent: u8,
}

/// Everything that the page draws of a match, after some steps.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct MatchView {
    /// How many steps.
    pub step: usize,
    /// The first side, then the second.
    pub sides: [SideView; 2],
    /// How it ends at this step, if it does.
    pub outcome: Option<MatchOutcome>,
}

/// How far a side had come. Rows arrive in the middle of its turn, so its timeline alone cannot say how many waited.
#[derive(Clone, Copy, Debug, Default)]
struct SideProgress {
    pieces: u64,
    pending: u16,
}

/// A match with all of its past, whoever plays it.
#[derive(Clone, Debug)]
pub struct Match {
    pub(crate) sides: [Timeline; 2],
    steps: Vec<[SideProgress; 2]>,
    outcome: Option<MatchOutcome>,
}

impl Match {
    /// Starts a match. For a side that a person plays, the agent only explains the moves.
    pub fn new(agents: &[AgentSpec; 2], ruleset: Ruleset, seed: Seed) -> Result<Self> {
        let sides = referee::open_sides(agents, ruleset, seed, MAX_MATCH_MOVES)?;
        Ok(Self { sides, steps: vec![Default::default()], outcome: None })
    }

    /// One side's game.
    pub fn side(&self, side: Side) -> &Timeline {
        &self.sides[side as usize]
    }

    /// How many steps have been played.
    pub fn steps(&self) -> usize {
        self.steps.len() - 1
    }

    /// How the match has ended, if it has.
    pub fn outcome(&self) -> Option<MatchOutcome> {
        self.outcome
    }

    /// Plays a round. A side with no move loses.
    pub fn play_round(&mut self, moves: [Option<Move>; 2]) {
        for (side, play) in self.sides.iter_mut().zip(moves) {
            match play {
                Some(play) => side.play(play),
                None => side.lose(),
            }
        }
        referee::end_round(self.sides.each_mut());
        self.record_step(referee::outcome_after_round(self.sides.each_ref()));
    }

    /// Plays one move of a match with no rounds, unless it is illegal.
    pub fn play_move(&mut self, side: Side, play: Move, spin: Spin) -> Result<()> {
        if self.outcome.is_some() || !self.side(side).allows(play, spin) {
            refuse!(
                "match_move_not_playable",
                "move {number} cannot be played in this match",
                self.steps() + 1
            );
        }
        let [first, second] = self.sides.each_mut();
        let (attacker, defender) = if side == Side::First { (first, second) } else { (second, first) };
        attacker.play_by_hand(play, spin);
        referee::pass_attack(attacker, defender);
        self.record_step(referee::outcome_after_move(self.sides.each_ref()));
        Ok(())
    }

    /// Plays the moves of a history.
    pub fn replay(&mut self, history: &MoveHistory) -> Result<()> {
        let played = history.moves().try_for_each(|(side, play, spin)| self.play_move(side, play, spin));
        played.map_err(|error| error.within("moves"))
    }

    /// The match after `step` steps, or after the last.
    pub fn view(&self, step: usize) -> MatchView {
        let step = step.min(self.steps());
        let is_last = step == self.steps();
        let sides = Side::BOTH.map(|side| {
            let SideProgress { pieces, pending } = self.steps[step][side as usize];
            let mut view = SideView::new(self.side(side), pieces);
            view.game.ending.take_if(|_| !is_last);
            view.game.state.over &= is_last;
            view.game.modern.iter_mut().for_each(|modern| modern.pending = pending);
            view
        });
        MatchView { step, sides, outcome: self.outcome.filter(|_| is_last) }
    }

    /// The danger that a side was in after each step; see [`GameView::danger`].
    pub fn dangers(&self, side: Side) -> Vec<f32> {
        let of_turns = self.side(side).dangers(0, u64::MAX);
        self.steps.iter().map(|step| of_turns[step[side as usize].pieces as usize]).collect()
    }

    fn record_step(&mut self, outcome: Option<MatchOutcome>) {
        self.outcome = outcome;
        self.steps.push(self.sides.each_ref().map(|side| SideProgress {
            pieces: side.pieces(),
            pending: side.now().game.stack().map_or(0, |stack| stack.pending),
        }));
    }
}

impl SideView {
    /// A side's turn after `pieces` pieces.
    pub(crate) fn new(side: &Timeline, pieces: u64) -> Self {
        let sent = side.turn_state(pieces).map_or(0, |turn_state| turn_state.game.last_lock().sent);
        let game = side.view(pieces).expect("a match keeps all of its turns");
        Self { game, sent }
    }
}
