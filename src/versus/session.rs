//! A match that is being watched: two agents play it, or it is the record of a person's.

use super::{MAX_MATCH_MOVES, Match, MatchRecord, Players, Side};
use crate::{
    Result,
    agents::{AgentSpec, Player, SearchStatus},
    game::Move,
    refuse,
    session::Inspection,
};

/// A [`Match`], and the players that continue it.
pub struct MatchSession {
    state: Match,
    /// Each [for its side's game](AgentSpec::for_one_game).
    agents: [AgentSpec; 2],
    /// There are none for a person's match, which is only replayed.
    players: Option<[Player; 2]>,
    /// The moves of the round so far.
    chosen: Vec<Option<Move>>,
}

impl MatchSession {
    /// Sets the match up, with the moves that its record lists.
    pub fn open(record: &MatchRecord) -> Result<Self> {
        let agents = record.agents();
        agents.iter().try_for_each(|agent| agent.check_models())?;
        let agents = agents.map(|agent| agent.for_one_game(MAX_MATCH_MOVES));
        let has_rounds = matches!(record.players, Players::Agents(_));
        let players = has_rounds.then(|| agents.each_ref().map(|agent| Player::new(agent, record.seed)));
        Ok(Self { state: record.to_match()?, agents, players, chosen: Vec::new() })
    }

    /// The match as far as it has come.
    pub fn state(&self) -> &Match {
        &self.state
    }

    /// Whether it has no further step.
    pub fn is_played_out(&self) -> bool {
        self.players.is_none() || self.state.outcome().is_some()
    }

    /// Plays until there are `target` steps or no more, and returns true; or until `pause`, asked after each move and
    /// iteration, says so, and returns false.
    pub fn advance(&mut self, target: usize, pause: &mut impl FnMut() -> bool) -> bool {
        let Some(players) = &mut self.players else { return true };
        while self.state.steps() < target && self.state.outcome().is_none() {
            if pause() {
                return false;
            }
            let side = self.chosen.len();
            match self.state.sides[side].ask(&mut players[side], pause) {
                SearchStatus::Paused => return false,
                SearchStatus::Play(play) => self.chosen.push(Some(play)),
                SearchStatus::Lost | SearchStatus::OutOfPieces => self.chosen.push(None),
            }
            if let [first, second] = self.chosen[..] {
                self.chosen.clear();
                self.state.play_round([first, second]);
            }
        }
        true
    }

    /// Starts to repeat a side's decision after `pieces` pieces.
    pub fn inspect(&self, side: Side, pieces: u64) -> Result<Inspection> {
        let game = self.state.side(side);
        let turn_state = game.turn_state(pieces)?;
        let Some(turn) = turn_state.game.turn() else { refuse!("no_move", "there is no move") };
        let agent = if self.players.is_some() { &self.agents[side as usize] } else { &*turn_state.agent };
        Ok(Inspection::new(agent, game.setup().seed, turn, turn_state.grid))
    }
}
