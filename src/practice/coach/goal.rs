//! What each goal means for the coach: the network that judges moves, and how much a move may cost.

use super::shape::ragged_rows;
use crate::{
    Result,
    agents::planning::{Child, MoveEvaluator, find_perfect_clear},
    eval::shipped,
    game::{
        Goal, Mode, Move, Rules,
        modern::{Position, Spin},
    },
    quoted, refuse,
};

/// A stack with this many ragged rows is a mess.
const RAGGED_ROWS: usize = 4;

/// The costs, in the network's own unit, from which a move is faulted.
#[derive(Clone, Copy)]
pub struct Tolerances {
    /// A mistake, with a fault that a person could see.
    pub seen: f32,
    /// A mistake, with none. Most such moves are sound, and only less ambitious than the coach's.
    pub unseen: f32,
    /// A blunder, with a fault that a person could see.
    pub blunder: f32,
}

/// Refuses a goal that has no network in this mode. The risk network judges survival in every mode.
pub fn parse_goal(text: &str, mode: Mode) -> Result<Goal> {
    let Ok(goal) = text.parse::<Goal>() else {
        refuse!(
            "unknown_goal",
            "{text} is no goal; the goals are survive, score, attack and dig",
            quoted(text)
        );
    };
    if goal != Goal::Survive {
        goal.model_kind(mode)?;
    }
    Ok(goal)
}

pub fn evaluator(goal: Goal, rules: &Rules) -> Result<MoveEvaluator> {
    match if goal == Goal::Survive { None } else { goal.model_kind(rules.mode)? } {
        Some(model_kind) => shipped::value(model_kind.under(rules.ruleset)).map(MoveEvaluator::new),
        None => shipped::risk().map(MoveEvaluator::of_risk),
    }
}

/// Whether a stack must be cleaned up before it is built on. The networks for points and attack learnt from their
/// own tidy games, and on a beginner's stack they pile up more. The way to a perfect clear only looks like a mess.
pub fn needs_cleaning(goal: Goal, position: &Position) -> Result<bool> {
    let is_messy = values_wells(goal) && ragged_rows(&position.stack.field) >= RAGGED_ROWS;
    Ok(is_messy && perfect_clear(goal, &mut evaluator(goal, &position.rules)?, position, None).is_none())
}

/// The line to a perfect clear, if the goal has a use for one. It begins with `first`, if that is given.
pub fn perfect_clear(
    goal: Goal,
    evaluator: &mut MoveEvaluator,
    position: &Position,
    first: Option<(Move, Spin)>,
) -> Option<Vec<Child>> {
    values_spins(goal, position).then(|| find_perfect_clear(evaluator, position, first, usize::MAX))?
}

/// Each is set so that tidy stacking passes, and most holes do not.
pub fn tolerances(goal: Goal, mode: Mode) -> Tolerances {
    match (goal, mode) {
        (Goal::Survive, _) => Tolerances { seen: 0.15, unseen: 5.0, blunder: 2.0 },
        (Goal::Dig, _) => Tolerances { seen: 0.7, unseen: 1.75, blunder: 3.0 },
        (Goal::Score, Mode::Research) => Tolerances { seen: 0.5, unseen: 2.5, blunder: 5.0 },
        (Goal::Score, _) => Tolerances { seen: 1.5, unseen: 7.5, blunder: 5.0 },
        (Goal::Attack, _) => Tolerances { seen: 1.0, unseen: 5.0, blunder: 3.5 },
    }
}

/// Whether a tetris is worth building a well for.
pub fn values_wells(goal: Goal) -> bool {
    matches!(goal, Goal::Attack | Goal::Score)
}

/// Whether a T-spin is worth building a slot for.
pub fn values_spins(goal: Goal, position: &Position) -> bool {
    values_wells(goal) && position.rules.is_modern()
}
