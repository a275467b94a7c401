//! Agents that plan over the pieces in view, in any mode, by a network's values.

mod beam;
mod beam_agent;
mod caution;
mod evaluator;
#[cfg(feature = "modern")]
mod mcts;
#[cfg(feature = "modern")]
mod perfect_clear;
mod planned_line;
mod threat;

pub(super) use self::beam_agent::{AGENT as BEAM, BeamAgent};
#[cfg(feature = "modern")]
pub use self::perfect_clear::find_perfect_clear;
pub use self::{
    beam::Beam,
    evaluator::{Child, MoveEvaluator, SHORTLIST},
    planned_line::{PlannedLine, PlannedPiece},
};
#[cfg(feature = "modern")]
pub(super) use self::{mcts::PreviewMcts, perfect_clear::WithPerfectClears};
