//! Two players on the same pieces, who send each other garbage.
//!
//! The [`referee`] has the rules. A [`MatchRecord`] is a match as plain data, and a [`Match`] is one in play.

mod ladder;
mod locks;
mod opponent;
mod packing;
mod record;
pub mod referee;
#[cfg(feature = "lab")]
pub mod series;
mod session;
mod state;

pub use self::{
    ladder::{LADDER, Level},
    locks::{Locks, MAX_LOCKS},
    opponent::{Habits, Opponent, PendingDecision, spar},
    record::{MatchRecord, Players},
    referee::{MAX_ROUNDS, Outcome, Side},
    session::MatchSession,
    state::{Match, MatchView, SideView},
};
