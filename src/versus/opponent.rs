//! The AI that a person fights: an agent at a set pace, with a person's habits.

use super::{Match, Side};
use crate::{
    Purpose, Result, Seed,
    agents::{AgentSpec, Candidate},
    game::{Move, Turn, modern::Key},
    record::Timeline,
    session::Inspection,
};

/// A slip takes one of this many runners-up.
const NEAR_MISSES: usize = 4;

/// What keeps a player from its agent's own choice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Habits {
    /// The chance that a move is a runner-up.
    pub slips: f64,
    /// Whether it uses the hold.
    pub holds: bool,
    /// Whether it steers a piece after lowering it, as tucks and spins need.
    pub tucks: bool,
}

impl Habits {
    /// Those of the agent itself.
    pub const FLAWLESS: Self = Self { slips: 0.0, holds: true, tucks: true };

    fn allow(&self, play: Move, turn: &Turn) -> bool {
        let keys = || turn.route(play.placement, turn.best_spin(play.placement)).map(|route| route.keys);
        (self.holds || !play.hold) && (self.tucks || keys().is_some_and(|keys| !keys.contains(&Key::Down)))
    }
}

/// A player in a match with no rounds.
#[derive(Clone, Debug)]
pub struct Opponent {
    /// What ranks its moves.
    pub agent: AgentSpec,
    /// Pieces a second.
    pub pace: f64,
    /// How it picks among them.
    pub habits: Habits,
}

/// An [`Opponent`]'s work on one turn.
pub struct PendingDecision {
    inspection: Inspection,
    habits: Habits,
    slip_seed: Seed,
}

impl Opponent {
    /// Begins on the present turn of its game, unless that has ended.
    pub fn deliberate(&self, game: &Timeline, side: Side) -> Option<PendingDecision> {
        let (now, seed) = (game.now(), game.setup().seed);
        let turn = game.turn().filter(|_| game.ending().is_none())?;
        Some(PendingDecision {
            inspection: Inspection::new(&self.agent, seed, turn, now.grid),
            habits: self.habits,
            slip_seed: seed.derive(Purpose::Rollout, side as u64).derive(Purpose::Search, game.pieces()),
        })
    }
}

impl PendingDecision {
    /// Thinks until `pause` says so. Returns whether it is done.
    pub fn advance(&mut self, pause: &mut impl FnMut() -> bool) -> bool {
        self.inspection.advance(u64::MAX, pause)
    }

    /// The move that it has come to. Its habits give way if they leave it none.
    pub fn choice(&mut self) -> Option<Move> {
        let mut ranked: Vec<Candidate> = self.inspection.explanation().candidates;
        ranked.sort_by_key(|candidate| candidate.rank);
        let mut random = self.slip_seed.stream();
        let passed_over = if random.chance(self.habits.slips) { 1 + random.below(NEAR_MISSES) } else { 0 };
        let mut moves = ranked.iter().map(|candidate| candidate.play);
        let habitual = moves.clone().filter(|&play| self.habits.allow(play, self.inspection.turn()));
        habitual.take(passed_over + 1).last().or(moves.next())
    }
}

/// Plays a match between two of them, each at its own pace, for at most `limit` seconds. Returns it with the seconds
/// that it lasted.
pub fn spar(players: [&Opponent; 2], seed: Seed, limit: f64) -> Result<(Match, f64)> {
    let mut table = Match::new(&players.map(|player| player.agent.clone()), seed)?;
    loop {
        let due = Side::BOTH.map(|side| (table.side(side).pieces() + 1) as f64 / players[side as usize].pace);
        let side = Side::BOTH[usize::from(due[1] < due[0])];
        if due[side as usize] > limit {
            return Ok((table, limit));
        }
        let mut thought = players[side as usize].deliberate(table.side(side), side).expect("the match is on");
        thought.advance(&mut || false);
        let play = thought.choice().expect("a side with no move has lost");
        table.lock(side, play, thought.inspection.turn().best_spin(play.placement))?;
        if table.outcome().is_some() {
            return Ok((table, due[side as usize]));
        }
    }
}
