//! The AI in a person's match: an agent with a set pace and a limited skill.

use super::{Match, Side};
use crate::{
    Purpose, Result, Seed,
    agents::{AgentSpec, Candidate},
    game::{Move, Ruleset, Turn, modern::Key},
    record::Timeline,
    session::Inspection,
};

/// A mistake is one of this many next best moves.
const RUNNERS_UP: usize = 4;

/// The limits that make a player weaker than its agent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skill {
    /// The chance that it plays one of the next best moves instead of the best.
    pub mistake_rate: f64,
    /// Whether it uses the hold.
    pub holds: bool,
    /// Whether it steers a piece after lowering it, as tucks and spins need.
    pub tucks: bool,
}

impl Skill {
    /// No limits.
    pub const PERFECT: Self = Self { mistake_rate: 0.0, holds: true, tucks: true };

    fn allow(&self, play: Move, turn: &Turn) -> bool {
        let keys = || turn.route(play.placement, turn.best_spin(play.placement)).map(|route| route.keys);
        (self.holds || !play.hold) && (self.tucks || keys().is_some_and(|keys| !keys.contains(&Key::Down)))
    }
}

/// A player in a match with no rounds.
#[derive(Clone, Debug)]
pub struct Opponent {
    /// The agent that ranks its moves.
    pub agent: AgentSpec,
    /// Pieces a second.
    pub pace: f64,
    /// How it picks among them.
    pub skill: Skill,
}

/// An [`Opponent`]'s search of one turn.
pub struct PendingDecision {
    inspection: Inspection,
    skill: Skill,
    mistake_seed: Seed,
}

impl Opponent {
    /// Begins on the present turn of its game, unless that has ended.
    pub fn begin_decision(&self, game: &Timeline, side: Side) -> Option<PendingDecision> {
        let (now, seed) = (game.now(), game.setup().seed);
        let turn = game.turn().filter(|_| game.ending().is_none())?;
        Some(PendingDecision {
            inspection: Inspection::new(&self.agent, seed, turn, now.grid),
            skill: self.skill,
            mistake_seed: seed.derive(Purpose::Rollout, side as u64).derive(Purpose::Search, game.pieces()),
        })
    }
}

impl PendingDecision {
    /// Thinks until `pause` says so. Returns whether it is done.
    pub fn advance(&mut self, pause: &mut impl FnMut() -> bool) -> bool {
        self.inspection.advance(u64::MAX, pause)
    }

    /// Its move. If its skill allows none, it plays the agent's best.
    pub fn choice(&mut self) -> Option<Move> {
        let mut ranked: Vec<Candidate> = self.inspection.explanation().candidates;
        ranked.sort_by_key(|candidate| candidate.rank);
        let mut random = self.mistake_seed.stream();
        let passed_over =
            if random.chance(self.skill.mistake_rate) { 1 + random.below(RUNNERS_UP) } else { 0 };
        let mut moves = ranked.iter().map(|candidate| candidate.play);
        let allowed = moves.clone().filter(|&play| self.skill.allow(play, self.inspection.turn()));
        allowed.take(passed_over + 1).last().or(moves.next())
    }
}

/// Plays a match between two opponents, each at its own pace, for at most `limit` seconds. Returns it with the seconds
/// that it lasted.
pub fn play_paced_match(
    players: [&Opponent; 2],
    ruleset: Ruleset,
    seed: Seed,
    limit: f64,
) -> Result<(Match, f64)> {
    let mut state = Match::new(&players.map(|player| player.agent.clone()), ruleset, seed)?;
    loop {
        let due = Side::BOTH.map(|side| (state.side(side).pieces() + 1) as f64 / players[side as usize].pace);
        let side = Side::BOTH[usize::from(due[1] < due[0])];
        if due[side as usize] > limit {
            return Ok((state, limit));
        }
        let mut decision =
            players[side as usize].begin_decision(state.side(side), side).expect("the match is on");
        decision.advance(&mut || false);
        let play = decision.choice().expect("a side with no move has lost");
        state.play_move(side, play, decision.inspection.turn().best_spin(play.placement))?;
        if state.outcome().is_some() {
            return Ok((state, due[side as usize]));
        }
    }
}
