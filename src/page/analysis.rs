//! An agent's best moves in the Positions view.

use serde::Serialize;

use super::positions;
use crate::{
    Message, Result,
    agents::{AgentSpec, Candidate, Explanation, planning::PlannedLine},
    game::{Goal, modern::Clear},
    message,
    practice::coach::comparison,
    session::Inspection,
};

const MOVES_SHOWN: usize = 3;

/// An agent's best moves, and the reason for the first.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct PositionAnalysis {
    pub moves: Vec<RankedMove>,
    /// There is none if no move fits.
    reason: Option<Message>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct RankedMove {
    pub candidate: Candidate,
    /// In a modern game, the move's clear, and the garbage rows that it sends.
    effect: Option<(Clear, u8)>,
    /// The moves that follow, if the agent plans.
    planned_line: Option<PlannedLine>,
}

/// An agent's search of a position, which can be paused.
pub struct PendingAnalysis {
    agent: AgentSpec,
    pub inspection: Inspection,
}

impl PendingAnalysis {
    /// Takes the settings of [`positions::read`].
    pub fn new(settings: &[(&str, &str)], agent: &str) -> Result<Self> {
        let (mut position, _) = positions::read(settings)?;
        position.setup.start.queue.truncate(1 + usize::from(position.setup.rules.preview));
        let agent = agent.parse::<AgentSpec>()?.in_game(&position.setup.rules)?;
        Ok(Self { inspection: position.inspect(&agent)?, agent })
    }

    /// Searches until it has a result, or until `pause` says so.
    pub fn advance(&mut self, pause: &mut impl FnMut() -> bool) -> Option<PositionAnalysis> {
        if !self.inspection.advance(u64::MAX, pause) {
            return None;
        }
        let Explanation { candidates, note, .. } = self.inspection.explanation();
        let mut planned_lines = self.inspection.planned_lines().into_iter();
        let mut ranked: Vec<_> =
            candidates.into_iter().map(|candidate| (candidate, planned_lines.next())).collect();
        ranked.sort_by_key(|(candidate, _)| candidate.rank);
        let describe = |(candidate, planned_line)| RankedMove {
            effect: self.effect(&candidate),
            candidate,
            planned_line,
        };
        let moves: Vec<_> = ranked.into_iter().take(MOVES_SHOWN).map(describe).collect();
        let reason = moves.first().map(|best| note.unwrap_or_else(|| self.reason(best, moves.get(1))));
        Some(PositionAnalysis { moves, reason })
    }

    fn effect(&self, candidate: &Candidate) -> Option<(Clear, u8)> {
        let (turn, placement) = (self.inspection.turn(), candidate.play.placement);
        let clear = turn.stack().map(|_| turn.lock_of(placement, turn.best_spin(placement)).clear)?;
        Some((clear, clear.attack()))
    }

    fn reason(&self, best: &RankedMove, runner_up: Option<&RankedMove>) -> Message {
        let unit = match self.agent.goal() {
            Goal::Attack => Some(message!("rows_sent", "garbage rows sent")),
            Goal::Dig => Some(message!("rows_dug", "garbage rows cleared")),
            Goal::Score => Some(message!("points_unit", "units of 200 points")),
            Goal::Survive => None,
        };
        match best.planned_line.as_ref().zip(unit) {
            _ if self.agent.schema().name == "random" => {
                message!("no_reasons", "This AI chooses its move at random.")
            }
            Some((PlannedLine { reward, planned, beyond, finish_bonus, .. }, unit)) => {
                let [now, later, bonus] =
                    [*reward, planned + beyond, *finish_bonus].map(|value| format!("{value:.1}"));
                let rewards = message!(
                    "earns_and_expects",
                    "This move earns {now} now, and the AI expects {later} more later (in {unit}).",
                    now,
                    later,
                    unit
                );
                match *finish_bonus > 0.0 {
                    true => rewards.then(message!(
                        "finish_bonus",
                        "The rest of the move's value, {bonus}, is a bonus for finishing the race soon.",
                        bonus
                    )),
                    false => rewards,
                }
            }
            None => comparison::for_hint(&best.candidate, runner_up.map(|next| &next.candidate)),
        }
    }
}

export! {
    class PendingAnalysis(self::PendingAnalysis);
    new(position: &Settings, agent: &str) = position.with(|settings| self::PendingAnalysis::new(settings, agent))?;
    fn advance(&mut self) -> Json as "Rust.PositionAnalysis | null" = self.0.advance(&mut slice());
}
