//! Agents that plan over the pieces in view, in any mode, by a network's values.

mod beam;
mod beam_agent;
mod judge;
#[cfg(feature = "modern")]
mod mcts;
mod prospect;
mod threat;

pub(super) use self::beam_agent::{AGENT as BEAM, BeamAgent};
#[cfg(feature = "modern")]
pub(super) use self::mcts::PreviewMcts;
pub use self::{
    beam::Beam,
    judge::{Child, Judge},
    prospect::{PlannedPiece, Prospect},
};
