//! Agents that plan over the pieces in view, in any mode, by a network's values.

mod beam;
mod beam_agent;
mod evaluator;
#[cfg(feature = "modern")]
mod mcts;
mod planned_line;
mod threat;

pub(super) use self::beam_agent::{AGENT as BEAM, BeamAgent};
#[cfg(feature = "modern")]
pub(super) use self::mcts::PreviewMcts;
pub use self::{
    beam::Beam,
    evaluator::{Child, MoveEvaluator},
    planned_line::{PlannedLine, PlannedPiece},
};
