//! Two players on the same pieces, who send each other garbage.
//!
//! The [`referee`] has the rules. A [`MatchRecord`] is a match as plain data, and a [`Match`] is one in play.

mod history;
mod ladder;
mod opponent;
mod packing;
mod record;
pub mod referee;
#[cfg(feature = "lab")]
pub mod series;
mod session;
mod state;

pub use self::{
    history::{MAX_MATCH_MOVES, MoveHistory},
    ladder::{LADDER, Level},
    opponent::{Opponent, PendingDecision, Skill, play_paced_match},
    record::{MatchRecord, Players},
    referee::{MAX_ROUNDS, MatchOutcome, Side},
    session::MatchSession,
    state::{Match, MatchView, SideView},
};
