//! Coaching by an agent's ranking of the moves, in the research game.

use serde::Serialize;

use super::comparison;
use crate::{
    Message, Result,
    agents::{Candidate, Explanation, Step},
    eval::{network::Network, plain},
    game::{Move, Observation},
    message,
    practice::TurnRecord,
};

/// An agent's feedback on a turn.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct AgentFeedback {
    /// One line on why it chose its move, if it has one.
    pub reason: Option<Message>,
    /// How the person's move compares, if one was made.
    pub judgement: Option<MoveRanking>,
}

/// How a person's move compares with an agent's.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct MoveRanking {
    /// Its place in the agent's order, from 1. A tuck is placed by the risk of the board that it leaves.
    pub rank: usize,
    /// How many moves were ranked.
    pub moves: usize,
    /// Whether it is a tuck or a spin, which no straight drop reaches.
    pub tuck: bool,
    /// The risk that it leaves, over that of the agent's move. At or under 1, it cost nothing. It is infinite
    /// for a move that lost the game while another would have fitted.
    pub cost: f32,
    /// The move.
    pub played: Step,
    /// The agent's move, if it had one.
    pub best: Option<Step>,
    /// What the agent's move does better, if a feature shows it.
    pub reason: Option<Message>,
}

impl AgentFeedback {
    /// The hint and the ranking that follow from an agent's decision on a turn. Only the research game has them.
    pub fn new(turn: &TurnRecord, explanation: &Explanation) -> Result<Option<Self>> {
        let timeline = turn.open()?;
        let Some(seen) = timeline.turn().filter(|seen| !seen.rules.is_modern()) else { return Ok(None) };
        let candidates = &explanation.candidates;
        let ranked = |rank| candidates.iter().find(|candidate| candidate.rank == rank);
        let played = turn.played_move(&timeline)?;
        Ok(Some(Self {
            reason: ranked(1).map(|best| comparison::for_hint(best, ranked(2))),
            judgement: played.map(|(played, _)| rank(&seen.observation(), candidates, ranked(1), played)),
        }))
    }
}

fn rank(turn: &Observation, candidates: &[Candidate], best: Option<&Candidate>, played: Move) -> MoveRanking {
    let steps = (Step::new(turn, played), best.map(|best| Step::new(turn, best.play)));
    // A move that locks above the top ranks below every move that fits.
    if played.placement.top() > turn.position.board.rows() {
        let moves = candidates.len() + 1;
        let cost = if best.is_some() { f32::INFINITY } else { 1.0 };
        let reason =
            best.map(|_| message!("fits_under_top", "The AI's move stays below the top of the board."));
        return MoveRanking { rank: moves, moves, tuck: false, cost, played: steps.0, best: steps.1, reason };
    }
    let network = Network::shipped();
    let log_risk = |play: Move| network.log_risk(&turn.after(play).0.board);
    let listed = candidates.iter().find(|candidate| candidate.play == played);
    let safer = || candidates.iter().filter(|other| log_risk(other.play) < log_risk(played)).count();
    let rank = listed.map_or_else(|| 1 + safer(), |candidate| candidate.rank);
    let features = plain::features(&turn.position.board, played.placement, turn.position.clearing);
    let names = [message!("agent_move", "The AI's move"), message!("your_move", "yours")];
    MoveRanking {
        rank,
        moves: candidates.len() + usize::from(listed.is_none()),
        tuck: listed.is_none(),
        cost: best.map_or(1.0, |best| libm::expf(log_risk(played) - log_risk(best.play))),
        played: steps.0,
        best: steps.1,
        reason: best
            .filter(|_| rank > 1)
            .and_then(|best| comparison::advantage(&best.features, &features, names)),
    }
}
