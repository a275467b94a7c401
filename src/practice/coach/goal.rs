//! What the coach plays for, and how much a move may lose of it before that is worth a word.

use super::shape::ragged_rows;
use crate::{
    Result,
    agents::planning::MoveEvaluator,
    eval::{shipped, value::ModelKind},
    game::{Goal, Mode, modern::Field},
    quoted, refuse,
};

/// A stack with this many ragged rows is a mess.
const RAGGED_ROWS: usize = 4;

/// A goal in a mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A low, clean stack, which the risk network judges in any mode.
    Safety,
    /// A value network's reward.
    Reward(ModelKind),
}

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

impl Purpose {
    pub fn read(goal: &str, mode: Mode) -> Result<Self> {
        let Ok(goal) = goal.parse::<Goal>() else {
            refuse!(
                "unknown_goal",
                "{text} is no goal; the goals are survive, score, attack and dig",
                quoted(goal)
            );
        };
        let model_kind = if goal == Goal::Survive { None } else { goal.model_kind(mode)? };
        Ok(model_kind.map_or(Self::Safety, Self::Reward))
    }

    /// Whether a stack must be cleaned up before it is built on. The networks for points and attack learnt from their
    /// own tidy games, and on a beginner's stack they pile up more.
    pub fn needs_cleaning(self, field: &Field) -> bool {
        self.values_wells() && ragged_rows(field) >= RAGGED_ROWS
    }

    pub fn evaluator(self) -> Result<MoveEvaluator> {
        match self {
            Self::Safety => shipped::risk().map(MoveEvaluator::of_risk),
            Self::Reward(model_kind) => shipped::value(model_kind).map(MoveEvaluator::new),
        }
    }

    /// Each is set so that tidy stacking passes, and most holes do not.
    pub fn tolerances(self) -> Tolerances {
        match self {
            Self::Safety => Tolerances { seen: 0.15, unseen: 5.0, blunder: 2.0 },
            Self::Reward(ModelKind::Dig) => Tolerances { seen: 0.7, unseen: 1.75, blunder: 3.0 },
            Self::Reward(ModelKind::Score) => Tolerances { seen: 1.5, unseen: 7.5, blunder: 5.0 },
            Self::Reward(ModelKind::Classic) => Tolerances { seen: 0.5, unseen: 2.5, blunder: 5.0 },
            Self::Reward(_) => Tolerances { seen: 1.0, unseen: 5.0, blunder: 3.5 },
        }
    }

    /// Whether a tetris is worth building a well for.
    pub fn values_wells(self) -> bool {
        self.values_spins() || self == Self::Reward(ModelKind::Classic)
    }

    /// Whether a T-spin is worth building a slot for.
    pub fn values_spins(self) -> bool {
        matches!(self, Self::Reward(ModelKind::Attack | ModelKind::Score))
    }
}
