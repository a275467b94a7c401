//! Asks an agent or the coach about one turn of a person's game, in a worker.

use serde::Serialize;

use crate::{
    Result,
    agents::{AgentSpec, Explanation},
    game::modern::Spin,
    practice::{
        TurnRecord,
        coach::{self, AgentFeedback},
    },
    record::Moves,
    session::{HISTORY, Inspection},
};

/// An agent's decision on a turn, and the advice that follows from it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct AgentDecision {
    pub advice: Option<AgentFeedback>,
    pub explanation: Explanation,
    /// The move that it chose, as [`Moves`] spells it.
    pub play: Option<String>,
}

impl AgentDecision {
    pub fn new(turn: &TurnRecord, explanation: Explanation) -> Result<Self> {
        let play =
            explanation.choice.map(|index| Moves(vec![(explanation.candidates[index].play, Spin::None)]));
        Ok(Self {
            advice: AgentFeedback::new(turn, &explanation)?,
            play: play.map(|play| play.to_string()),
            explanation,
        })
    }
}

export! {
    /// An agent that is deciding a turn.
    class AgentQuery((Inspection, TurnRecord));
    new(turn: Json as "Rust.TurnRecord", agent: &str) = {
        let turn: TurnRecord = from_js(turn)?;
        (turn.inspect(&agent.parse()?)?, turn)
    };
    fn advance(&mut self) -> Json as "Rust.AgentDecision | null" = {
        let (inspection, turn) = &mut self.0;
        let is_done = inspection.advance(u64::MAX, &mut slice());
        is_done.then(|| AgentDecision::new(turn, inspection.explanation())).transpose()?
    };
}

export! {
    /// An agent in JavaScript. One instance answers all turns of a game, since the code may remember earlier turns.
    class CodeAgentQuery(AgentSpec);
    new(agent: &str) = agent.parse::<AgentSpec>()?.for_one_game(HISTORY);
    fn answer(&self, turn: Json as "Rust.TurnRecord") -> Json as "Rust.AgentDecision" = {
        let turn: TurnRecord = from_js(turn)?;
        AgentDecision::new(&turn, turn.inspect(&self.0)?.explanation())?
    };
}

export! {
    class Coach(coach::Coach);
    new(turn: Json as "Rust.TurnRecord") = coach::Coach::new(&from_js(turn)?)?;
    fn advance(&mut self) -> Json as "Rust.CoachFeedback | null" = self.0.advance(&mut slice());
}
