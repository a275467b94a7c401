//! The counts of a game.

use serde::{Deserialize, Serialize};

/// What a game has achieved so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Totals {
    /// Pieces placed.
    pub pieces: u64,
    /// Rows cleared.
    pub lines: u64,
    /// Points won.
    pub score: u64,
}

/// What a modern game has achieved, beyond its [`Totals`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Tally {
    /// Garbage rows sent, those that cancelled waiting rows included.
    pub attack: u64,
    /// Spins, full or mini, that cleared a line.
    pub spins: u64,
    /// Clears that left the field empty.
    pub perfect_clears: u64,
    /// In a cheese race, the rows that are still to be dug.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub garbage_left: Option<u32>,
}
